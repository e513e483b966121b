//! A claim about Wythoff positions: the whole square, or one row of it.
//!
//! The values stream past in row order and are checked piece by piece, so little is held at once.
//! A claim that calls `grundy_at` or `distance_at` is the exception: it reads rows that are kept in
//! memory. For one row, only that row is kept at first. If the claim looks elsewhere, the attempt
//! stops, a wider strip is solved, and the check goes on from where it had got.

use std::mem;
use std::ops::Range;

use super::examiner::Examiner;
use super::inquiry::Inquiry;
use super::kept::KeptRows;
use super::region::Region;
use super::row_part::{self, RowPart};
use super::sighting::Sighting;
use super::surroundings::{Surroundings, needs_pairs, needs_rows};
use super::variables::{
    TABLES, ValueColumns, shown_values, values_used, with_flag, with_value_names,
};
use crate::error::{Error, Result};
use crate::expr::{Failure, Lookup, Vocabulary};
use crate::job::{Job, in_order, spans};
use crate::math::bits;
use crate::math::json::integer;
use crate::value::{Cells, Valuation, Value};
use crate::verify::checker::{Checker, Domain, Finding, Recorder};
use crate::verify::tally::{Extras, Tally};
use crate::verify::verdict::{Counterexample, Verdict};
use crate::wythoff::custom::RuleTable;
use crate::wythoff::grid::{Rectangle, SlabSolver};
use crate::wythoff::{
    Extent, Method, Oracle, PairStore, Piles, Rules, SEQUENCES, Solving, Stream, Terms, outcomes,
};

const POSITIONS_PER_PIECE: u64 = 1 << 16;

pub(crate) struct PositionClaim<'a> {
    inquiry: Inquiry,
    values: Vec<Value>,
    rules: Rules,
    /// `None` unless the claim needs the pairs.
    store: Option<PairStore<'a>>,
    region: Region,
    job: &'a Job,
}

/// The values of consecutive positions, as they are solved or read.
struct ValueStream<'a> {
    /// The place of the first.
    start: u128,
    pieces: Stream<'a, Cells>,
}

/// The values of some consecutive positions.
struct Piece {
    /// The place of the first.
    start: u128,
    cells: Cells,
}

/// What the check of a piece found.
enum Checked {
    Judged(Box<Verdict>),
    NeedsRow(u64),
}

/// Where an attempt stopped because the claim asked for a row that is not kept.
struct Shortfall {
    /// The first number that is not yet checked.
    next: u64,
    needed_row: u64,
}

impl<'a> PositionClaim<'a> {
    pub(crate) fn new(
        text: &str,
        extras: &Extras,
        rules: &Rules,
        region: Region,
        job: &'a Job,
    ) -> Result<Self> {
        let vocabulary = Vocabulary {
            variables: with_value_names(vec!["n".into(), "m".into()]),
            tables: TABLES,
            sequences: SEQUENCES,
        };
        let inquiry = Inquiry::new(text, extras, &vocabulary)?;
        let values = values_used(&inquiry);
        rules.check_values(&values)?;
        let bound = region.bound;
        if let Some(row) = region.row
            && row > bound
        {
            return Err(Error::invalid(format!(
                "row {row} is past the bound of {bound}"
            )));
        }
        let mut store = None;
        if needs_pairs(&inquiry.queries, rules) {
            store = Some(PairStore::new(rules, 0, job)?);
        }
        Ok(Self {
            store,
            inquiry,
            values,
            rules: rules.clone(),
            region,
            job,
        })
    }

    /// Checks a range of numbers, unless it falls short of a row that the claim looks at.
    fn attempt(
        &self,
        range: Range<u64>,
        kept: Option<&KeptRows>,
        record: Recorder,
    ) -> Result<Option<Shortfall>> {
        let region = self.region;
        let wanted = region.first_place(range.start)..region.first_place(range.end);
        let source = Solving::new(&self.rules, Extent::Bound(region.bound), &[], self.job)?;
        // Further values depend on all the positions before the wanted ones.
        let skipped = if self.values.is_empty() || self.rules.rule().is_some() {
            wanted.start
        } else {
            0
        };
        let task = self.job.progress.start("positions", wanted.end - skipped);
        let pieces = self.stream(&range, kept, &source)?.before(wanted.end);
        let check = |piece: Piece| {
            task.advance(piece.cells.length as u64)?;
            // Only whole numbers are recorded, so a part must end where the last of them does.
            let cut = region
                .first_place(region.number_at(piece.end()))
                .clamp(wanted.start, wanted.end);
            let parts = [wanted.start..cut, cut..wanted.end];
            Ok(parts.map(|places| self.check(&piece.within(&places), kept)))
        };

        let mut next = range.start;
        let mut unrecorded = Verdict::blank(self.blank_tally());
        let mut shortfall = None;
        in_order(pieces, check, |parts| {
            for checked in parts {
                let verdict = match checked? {
                    Checked::Judged(verdict) => *verdict,
                    Checked::NeedsRow(needed_row) => {
                        shortfall = Some(Shortfall { next, needed_row });
                        return Ok(false);
                    }
                };
                unrecorded.extend(verdict);
                let end = region.first_place(next) + unrecorded.checked;
                if !unrecorded.holds() && !self.inquiry.goes_on() {
                    next = region.number_at(end - 1);
                } else if region.number_at(end) > next {
                    next = region.number_at(end);
                } else {
                    continue;
                }
                let verdict = mem::replace(&mut unrecorded, Verdict::blank(self.blank_tally()));
                if !record(Finding { next, verdict })? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        Ok(shortfall)
    }

    /// The lowest row that would have answered a look at another position, if the failure is only
    /// that it is not kept.
    fn row_needed_by(&self, failure: &Failure) -> Option<u64> {
        let Failure::NoSuchCell(n, m) = failure else {
            return None;
        };
        let n = u64::try_from(n).ok()?;
        let m = u64::try_from(m).ok()?;
        if n.max(m) > self.region.bound {
            return None;
        }
        let is_symmetric = self.rules.rule().is_none();
        Some(if is_symmetric { n.min(m) } else { n })
    }

    /// The values of a range of numbers by the quickest way, perhaps with others around them.
    fn stream<'s>(
        &'s self,
        range: &Range<u64>,
        kept: Option<&'s KeptRows>,
        source: &'s Solving,
    ) -> Result<ValueStream<'s>> {
        let Region { bound, row } = self.region;
        let start = self.region.first_place(range.start);
        if let Some(kept) = kept {
            let pieces = self.kept_pieces(range, kept);
            return Ok(ValueStream { start, pieces });
        }
        if let Some(moves) = Method::of(&self.rules).custom() {
            let last_row = row.unwrap_or(range.end - 1);
            let board = RuleTable::solve_rows(&moves, last_row, bound, &self.values, self.job)?;
            let cells = board.row(row.unwrap_or(0)).start + start as u64..board.cell_count();
            let pieces = board.stream(cells);
            return Ok(ValueStream { start, pieces });
        }
        if self.values.is_empty() {
            let pieces = match row {
                Some(row) => self.outcomes_of_row(row, range.clone())?,
                None => outcomes(source, bound, range.start)?,
            };
            return Ok(ValueStream { start, pieces });
        }
        // The game is symmetric, so a row is solved as the last column of a narrow strip.
        let rectangle = Rectangle::up_to(range.end - 1, row.unwrap_or(bound));
        let square = SlabSolver::new(&self.rules, rectangle, &self.values, self.job)?;
        let only_column = row.map(|row| row as usize);
        Ok(ValueStream {
            start: 0,
            pieces: Box::new(square.into_cells(only_column)),
        })
    }

    fn kept_pieces<'s>(&self, range: &Range<u64>, kept: &'s KeptRows) -> Stream<'s, Cells> {
        let region = self.region;
        // These positions are all in memory, so their places are small.
        let places = region.first_place(range.start) as u64..region.first_place(range.end) as u64;
        let read = move |places| match region.row {
            Some(row) => Ok(kept.row_piece(row, places)),
            None => Ok(kept.square_piece(places)),
        };
        Box::new(spans(places, POSITIONS_PER_PIECE).map(read))
    }

    /// A row has at most one loss. If it is within the bound, the position just past the bound
    /// wins by moving there, so one query gives the outcomes of the whole row.
    fn outcomes_of_row(&self, row: u64, columns: Range<u64>) -> Result<Stream<'static, Cells>> {
        let past_bound = self.region.bound + 1;
        let answer = Oracle::for_one(&self.rules, self.job).answer_small(row, past_bound)?;
        let move_along_row = answer.moves.iter().find(|to| to.n == row.into());
        let loss_column = move_along_row.map(|to| to.m as u64);
        let fill = move |columns: Range<u64>| {
            let mut cells = Cells::wins((columns.end - columns.start) as usize);
            if let Some(column) = loss_column
                && columns.contains(&column)
            {
                bits::set(&mut cells.losses, (column - columns.start) as usize);
            }
            Ok(cells)
        };
        Ok(Box::new(spans(columns, POSITIONS_PER_PIECE).map(fill)))
    }

    fn check(&self, piece: &Piece, kept: Option<&KeptRows>) -> Result<Checked> {
        let surroundings = Surroundings {
            bound: self.region.bound,
            kept,
            terms: self.store.as_ref().map(Terms::new),
        };
        let sighting = self.examine(piece, &|query, piles| surroundings.answer(query, piles));
        if let Some(terms) = &surroundings.terms {
            terms.explain(sighting.undefined.is_some())?;
        }
        if let Some(undefined) = &sighting.undefined
            && let Some(row) = self.row_needed_by(&undefined.failure)
        {
            return Ok(Checked::NeedsRow(row));
        }
        let start = piece.start;
        let describe = |index: u64| {
            Ok(self.describe(start + u128::from(index), &piece.cells.get(index as usize)))
        };
        let verdict = self.inquiry.conclude(sighting, describe)?;
        Ok(Checked::Judged(Box::new(verdict)))
    }

    fn examine(&self, piece: &Piece, lookup: Lookup) -> Sighting {
        let region = self.region;
        let cells = &piece.cells;
        if cells.length == 0 {
            return Sighting::default();
        }
        let mut start = region.position_at(piece.start);
        let last = region.position_at(piece.end() - 1);
        let bounds = row_part::bounds(start, last, region.bound, cells);
        let mut examiner = Examiner::new(&self.inquiry, &bounds, self.job.level);
        let columns = ValueColumns::new(&self.inquiry.uses);
        let mut first_cell = 0;
        while first_cell < cells.length && !examiner.is_done() {
            let most = examiner.capacity().min(cells.length - first_cell);
            let length = (region.bound - start.m + 1).min(most as u64);
            let part = RowPart {
                start,
                length: length as usize,
                columns: &columns,
                cells,
                first_cell,
            };
            examiner.examine(part, lookup);
            first_cell += part.length;
            start = region.after(Piles::new(start.n, start.m + length - 1));
        }
        examiner.finish()
    }

    fn describe(&self, place: u128, valuation: &Valuation) -> Counterexample {
        let Piles { n, m } = self.region.position_at(place);
        let mut variables = vec![("n", integer(n)), ("m", integer(m))];
        variables.extend(shown_values(valuation));
        let with = with_flag(&self.values);
        let command = format!("whowins wythoff {n} {m}{with}{}", self.rules.flags());
        Counterexample::new(variables, command)
    }
}

impl Checker for PositionClaim<'_> {
    fn domain(&self) -> Domain {
        self.region.domain()
    }

    fn statement(&self) -> String {
        self.inquiry.claim.text.clone()
    }

    fn blank_tally(&self) -> Tally {
        self.inquiry.blank_tally()
    }

    fn run(&self, mut range: Range<u64>, record: Recorder) -> Result<()> {
        let bound = self.region.bound;
        let mut rows = self.region.rows();
        loop {
            let solve =
                || KeptRows::solve(&self.rules, rows.clone(), bound, &self.values, self.job);
            let needs_rows = needs_rows(&self.inquiry.queries, &self.rules);
            let kept = needs_rows.then(solve).transpose()?;
            let Some(shortfall) = self.attempt(range.clone(), kept.as_ref(), record)? else {
                return Ok(());
            };
            range.start = shortfall.next;
            // Twice what is needed, so that a claim that looks ever further causes few attempts.
            let last_row = bound.min(2 * shortfall.needed_row);
            rows = 0..rows.end.max(last_row + 1);
        }
    }
}

impl ValueStream<'_> {
    /// The pieces that start before the place `end`.
    fn before(self, end: u128) -> impl Iterator<Item = Result<Piece>> {
        let mut next_start = self.start;
        self.pieces.map_while(move |cells| {
            let start = next_start;
            if start >= end {
                return None;
            }
            if let Ok(cells) = &cells {
                next_start += cells.length as u128;
            }
            Some(cells.map(|cells| Piece { start, cells }))
        })
    }
}

impl Piece {
    fn end(&self) -> u128 {
        self.start + self.cells.length as u128
    }

    /// The part of this piece that is at these places, which may be empty.
    fn within(&self, places: &Range<u128>) -> Self {
        let start = places.start.clamp(self.start, self.end());
        let end = places.end.clamp(self.start, self.end());
        let indices = (start - self.start) as usize..(end - self.start) as usize;
        Self {
            start,
            cells: self.cells.slice(indices),
        }
    }
}
