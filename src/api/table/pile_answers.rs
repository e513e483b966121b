//! Answers a list of Wythoff positions, solving at most once.

use std::sync::Arc;

use dashu_int::{IBig, UBig};

use super::question::Question;
use super::rounds::{pack_valuation, send_answers, unpack_valuation};
use crate::error::Result;
use crate::input::listing::Piece;
use crate::input::packing::{Unpacker, pack_number};
use crate::input::pile_list::PileList;
use crate::input::sorter::{Sorted, Sorter};
use crate::interface::{
    CellCursor, ColumnKind, Columns, Consumer, Integer, IntegerType, RowWriter, Table,
};
use crate::job::Job;
use crate::math::integer;
use crate::math::number::at_most;
use crate::value::Valuation;
use crate::wwt::StoredWythoff;
use crate::wythoff::custom::RuleTable;
use crate::wythoff::grid::{Rectangle, SlabSolver, pile};
use crate::wythoff::{LossIndex, MAX_BOUND, Method, Oracle, Pair, Piles, Rules, Source, Stream};

/// Indexing a file's pairs pays for itself only if the list is long for the rows that it spans: if
/// it has a position for about every so many rows.
const INDEXED_ROWS_PER_POSITION: usize = 1 << 14;
/// About the most that a winning move takes, while it is found and as text.
const BYTES_PER_MOVE: usize = 80;

pub(super) struct PileAnswers<'a> {
    pub piles: PileList,
    pub rules: Rules,
    pub stored: Option<StoredWythoff<'a>>,
    pub question: &'a Question,
}

impl Table for PileAnswers<'_> {
    fn schema(&self) -> Columns {
        let mut fixed = vec![
            ("n", ColumnKind::ANY_INTEGER),
            ("m", ColumnKind::ANY_INTEGER),
            ("outcome", ColumnKind::Outcome),
            ("moves", ColumnKind::Pairs(IntegerType::I64)),
        ];
        if self.question.is_detailed {
            fixed.push(("source", ColumnKind::Text));
        }
        self.question.schema(&self.piles.listing, &fixed)
    }

    fn scan(&self, consumer: &mut dyn Consumer, job: &Job) -> Result<()> {
        let board = self.board(job)?;
        let valuations = self.valuations(board.clone(), job)?;
        let found = valuations.as_ref();
        let oracle = self.oracle(board, job)?;
        let source = self.source_name(&oracle);
        let question = self.question;
        let listing = &self.piles.listing;
        let pieces = self.pieces(&oracle, job)?;
        send_answers(listing, pieces, found, consumer, job, |unit, rows| {
            let mut packed = Unpacker::new(&unit.piece.packed);
            let mut values = Unpacker::new(&unit.found);
            for _ in 0..unit.piece.rows {
                let mut row = question.start_row(listing, &mut packed, rows);
                answer(&oracle, PileList::unpack(&mut packed), &mut row)?;
                if question.is_detailed {
                    row.text(source);
                }
                if found.is_some() {
                    row.values(&question.values, &unpack_valuation(&mut values), |_| {});
                }
                row.end();
            }
            Ok(())
        })
    }
}

impl PileAnswers<'_> {
    /// Under a rule, and with no file to read, the solved rectangle that holds every position.
    fn board(&self, job: &Job) -> Result<Option<Arc<RuleTable>>> {
        match Method::of(&self.rules).custom() {
            Some(moves) if self.stored.is_none() => {
                RuleTable::solve(&moves, self.last_cell()?, &self.question.values, job).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The last row and column of one rectangle that holds every position. Without a rule the game
    /// is symmetric, so the larger pile serves as the row.
    fn last_cell(&self) -> Result<Piles<u64>> {
        let piles = &self.piles;
        if !Method::goes_by_lines(&self.rules) {
            return self.cell_of(&piles.corner);
        }
        Ok(Piles::new(
            pile(&piles.long_side)?,
            pile(&piles.short_side)?,
        ))
    }

    /// A position's row and column in that rectangle.
    fn cell_of(&self, position: &Piles<UBig>) -> Result<Piles<u64>> {
        if !Method::goes_by_lines(&self.rules) {
            return Ok(Piles::new(pile(&position.n)?, pile(&position.m)?));
        }
        Ok(Piles::new(
            pile(position.larger())?,
            pile(position.smaller())?,
        ))
    }

    /// What finds each position's outcome and winning moves.
    fn oracle<'o>(&'o self, board: Option<Arc<RuleTable>>, job: &'o Job) -> Result<Oracle<'o>> {
        let rules = &self.rules;
        if let Some(moves) = Method::of(rules).custom() {
            return match &self.stored {
                Some(stored) => stored.oracle(&self.piles.corner, job),
                None => Ok(Oracle::of_rule(rules, moves, board, job)),
            };
        }
        let short_side = &self.piles.short_side;
        let Some(stored) = &self.stored else {
            return Oracle::for_many(rules, short_side, job);
        };
        if *short_side > UBig::from(self.piles.listing.rows) * INDEXED_ROWS_PER_POSITION {
            return Ok(Oracle::of_losses(rules, stored.clone()));
        }
        let last_row = at_most(short_side, MAX_BOUND, "a pile")?;
        let is_past = |pairs: &Vec<Pair>| pairs.first().is_some_and(|pair| pair.a > last_row);
        let chunks = stored.pairs()?;
        let needed = chunks.take_while(|chunk| !chunk.as_ref().is_ok_and(is_past));
        let index = LossIndex::new(rules, last_row, Box::new(needed), job)?;
        Ok(Oracle::of_losses(rules, index))
    }

    /// The list in pieces. Under a rule a position can have any number of winning moves, so they
    /// are cut smaller.
    fn pieces(&self, oracle: &Oracle, job: &Job) -> Result<Stream<'_, Piece>> {
        let pieces = self.piles.listing.pieces();
        if Method::goes_by_lines(&self.rules) {
            return Ok(Box::new(pieces));
        }
        let moves_weight = BYTES_PER_MOVE * oracle.room_for_moves()?;
        job.require(moves_weight as u128, || "listing the winning moves".into())?;
        let skip_position = |packed: &mut Unpacker| drop(PileList::unpack(packed));
        Ok(Box::new(pieces.flat_map(move |piece| match piece {
            Ok(piece) => Vec::from_iter(piece.cut(moves_weight, skip_position).into_iter().map(Ok)),
            Err(error) => vec![Err(error)],
        })))
    }

    /// The word in the column `source`.
    fn source_name(&self, oracle: &Oracle) -> &'static str {
        if self.stored.is_some() {
            "table"
        } else if oracle.uses_formula() && self.question.values.is_empty() {
            "formula"
        } else {
            "solved"
        }
    }

    /// Each position's distance or Grundy value; none at all if no such value is asked for.
    ///
    /// Sorted by their cells, the positions are all met in one pass over their rectangle.
    fn valuations(&self, board: Option<Arc<RuleTable>>, job: &Job) -> Result<Option<Sorted>> {
        let values = &self.question.values;
        if values.is_empty() {
            return Ok(None);
        }
        let last = self.last_cell()?;
        let width = last.m + 1;
        let by_cell = self.sorted_by_cell(width, job)?;
        let mut places = by_cell.merge()?;
        let mut valuation_at: Box<dyn FnMut(u64) -> Result<Valuation>> = match &self.stored {
            Some(stored) => Box::new(|cell| {
                let valuation = stored.valuation(cell / width, cell % width)?;
                Ok(valuation.unwrap_or(Valuation::terminal(false)))
            }),
            None => {
                let rectangle = Rectangle::up_to(last.n, last.m);
                let mut cursor = CellCursor::new(match board {
                    Some(board) => board.rows_from(0),
                    None => Box::new(
                        SlabSolver::new(&self.rules, rectangle, values, job)?.into_cells(None),
                    ),
                });
                Box::new(move |cell| cursor.seek(cell.into(), job))
            }
        };
        let mut by_index = Sorter::new();
        let mut body = Vec::new();
        while let Some(place) = places.next_record()? {
            job.check_cancelled()?;
            body.clear();
            pack_valuation(&mut body, &valuation_at(place.key)?);
            by_index.push(Unpacker::new(place.body).number(), &body)?;
        }
        by_index.finish(job).map(Some)
    }

    /// The number of each row, under its position's cell.
    fn sorted_by_cell(&self, width: u64, job: &Job) -> Result<Sorted> {
        let mut sorter = Sorter::new();
        let mut body = Vec::new();
        self.piles.listing.for_each_position(job, |index, packed| {
            let Piles { n, m } = self.cell_of(&PileList::unpack(packed))?;
            body.clear();
            pack_number(&mut body, index);
            sorter.push(n * width + m, &body)
        })?;
        sorter.finish(job)
    }
}

/// Adds a position, its outcome and its winning moves to a row. It works in machine integers
/// wherever they are safe.
fn answer(oracle: &Oracle, position: Piles<UBig>, row: &mut RowWriter) -> Result<()> {
    if let Ok(n) = u64::try_from(&position.n)
        && let Ok(m) = u64::try_from(&position.m)
        && oracle.fits_machine(n.max(m))
    {
        return answer_as::<i128>(oracle, &Piles::new(n, m), row);
    }
    answer_as::<IBig>(oracle, &Piles::new(position.n, position.m), row)
}

fn answer_as<T>(oracle: &Oracle, position: &Piles<T>, row: &mut RowWriter) -> Result<()>
where
    T: integer::Integer,
    for<'n> &'n T: Into<Integer<'n>>,
{
    let answer = oracle.answer(position)?;
    row.integer(&position.n);
    row.integer(&position.m);
    row.outcome(answer.outcome);
    row.pairs(answer.moves.iter().flat_map(|to| [&to.n, &to.m]));
    Ok(())
}
