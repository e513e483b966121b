//! Answers a list of card positions, solving each of its totals once.

use super::question::Question;
use super::rounds::{Unit, pack_valuation, send_answers, unpack_valuation};
use crate::api::origin::Origin;
use crate::cards::{Answer, Evaluator, Keep, Position, Source, TierSolution, TierStore};
use crate::error::Result;
use crate::input::card_list::CardList;
use crate::input::packing::{Unpacker, pack_number, pack_numbers};
use crate::input::sorter::{Sorted, Sorter};
use crate::interface::{ColumnKind, Columns, Consumer, IntegerType, Rows, Table};
use crate::job::Job;
use crate::wwt::StoredCards;

pub(super) struct CardAnswers<'a> {
    pub games: CardList,
    pub origin: CardOrigin<'a>,
    /// The word in the column `source`.
    pub source: &'static str,
    pub question: &'a Question,
}

pub(super) enum CardOrigin<'a> {
    /// The list's one total.
    Solved(Box<TierSolution>),
    Stored(StoredCards<'a>),
    /// The answer to each row of a list with many totals, or whose states go by their sum.
    Found(Sorted),
}

impl CardOrigin<'_> {
    /// Sorts the rows by total, answers them with one total in memory at a time, and sorts the
    /// answers back into the list's order.
    pub(super) fn find_all(
        games: &CardList,
        source: &dyn Source,
        keep: Keep,
        job: &Job,
    ) -> Result<Self> {
        let by_total = sorted_by_total(games, job)?;
        let mut rows = by_total.merge()?;
        let mut by_index = Sorter::new();
        let mut position = Position::start(games.rules(), 0)?;
        let mut body = Vec::new();
        let mut evaluator = Evaluator::of_source(source, keep);
        while let Some(record) = rows.next_record()? {
            job.check_cancelled()?;
            let mut packed = Unpacker::new(record.body);
            let index = packed.number();
            position.total = record.key;
            position.sum = packed.number().cast_signed();
            position.turns = packed.number();
            packed.numbers(&mut position.left);

            let answer = evaluator.answer(&position)?;
            body.clear();
            pack_valuation(&mut body, &answer.valuation);
            pack_numbers(&mut body, &answer.moves);
            pack_number(&mut body, answer.is_from_period.into());
            by_index.push(index, &body)?;
        }
        drop(evaluator);
        by_index.finish(job).map(Self::Found)
    }
}

/// Each row's number and position. The cards played stay behind, since they may be very many.
fn sorted_by_total(games: &CardList, job: &Job) -> Result<Sorted> {
    let mut sorter = Sorter::new();
    let mut game = games.columns.new_game()?;
    let mut body = Vec::new();
    games.listing.for_each_position(job, |index, packed| {
        games.unpack(packed, &mut game)?;
        let position = &game.position;
        body.clear();
        pack_number(&mut body, index);
        pack_number(&mut body, position.sum.cast_unsigned());
        pack_number(&mut body, position.turns);
        pack_numbers(&mut body, &position.left);
        sorter.push(position.total, &body)
    })?;
    sorter.finish(job)
}

fn unpack_answer(packed: &mut Unpacker) -> Answer {
    let valuation = unpack_valuation(packed);
    let mut moves = Vec::new();
    packed.numbers(&mut moves);
    let is_from_period = packed.number() > 0;
    Answer {
        valuation,
        moves,
        is_from_period,
    }
}

impl Table for CardAnswers<'_> {
    fn schema(&self) -> Columns {
        let cards = ColumnKind::List(IntegerType::I64);
        let total = ("total", ColumnKind::ANY_INTEGER);
        let left = ("left", cards);
        let mut fixed = Vec::new();
        if self.leads_with_total() {
            fixed.push(total);
        }
        fixed.extend([
            if self.games.columns.has_only_left() {
                left
            } else {
                ("played", cards)
            },
            ("sum", ColumnKind::ANY_INTEGER),
            ("outcome", ColumnKind::Outcome),
            ("winner", ColumnKind::Text),
            ("moves", cards),
        ]);
        if self.question.is_detailed {
            for detail in [
                total,
                left,
                ("over", ColumnKind::Flag),
                ("source", ColumnKind::Text),
            ] {
                if !fixed.contains(&detail) {
                    fixed.push(detail);
                }
            }
        }
        self.question.schema(&self.games.listing, &fixed)
    }

    fn scan(&self, consumer: &mut dyn Consumer, job: &Job) -> Result<()> {
        let listing = &self.games.listing;
        let mut send = |store: Option<&dyn TierStore>, found| {
            let fill = |unit: &Unit, rows: &mut Rows| self.fill(store, unit, rows);
            send_answers(listing, listing.pieces(), found, consumer, job, fill)
        };
        match &self.origin {
            CardOrigin::Solved(solution) => send(Some(&**solution), None),
            CardOrigin::Stored(stored) => {
                let store = stored.store(self.games.largest_total, Keep::Everything)?;
                send(Some(&*store), None)
            }
            CardOrigin::Found(found) => send(None, Some(found)),
        }
    }
}

impl CardAnswers<'_> {
    /// Games from one total have no column for it, unless the list's columns are to be kept.
    fn leads_with_total(&self) -> bool {
        let columns = &self.games.columns;
        self.games.has_many_totals
            || !columns.has_history()
            || (self.question.keeps_others && columns.has_total())
    }

    /// Takes the answers from `store`, or else from what was found beforehand.
    fn fill(&self, store: Option<&dyn TierStore>, unit: &Unit, rows: &mut Rows) -> Result<()> {
        let games = &self.games;
        let question = self.question;
        let leads_with_total = self.leads_with_total();
        let has_only_left = games.columns.has_only_left();
        let mut evaluator = store.map(Evaluator::of_store);
        let mut game = games.columns.new_game()?;
        let mut packed = Unpacker::new(&unit.piece.packed);
        let mut found = Unpacker::new(&unit.found);
        for _ in 0..unit.piece.rows {
            let mut row = question.start_row(&games.listing, &mut packed, rows);
            games.unpack(&mut packed, &mut game)?;
            let position = &game.position;
            let answer = match &mut evaluator {
                Some(evaluator) => evaluator.answer(position)?,
                None => unpack_answer(&mut found),
            };

            if leads_with_total {
                row.integer(position.total);
            }
            if has_only_left {
                row.list(&position.left);
            } else {
                row.list(&game.played);
            }
            row.integer(&i128::from(position.sum));
            row.outcome(answer.outcome());
            row.text(position.winner_name(answer.outcome()));
            row.list(&answer.moves);
            if question.is_detailed {
                if !leads_with_total {
                    row.integer(position.total);
                }
                if !has_only_left {
                    row.list(&position.left);
                }
                row.flag(position.is_over(games.rules()));
                let period = answer.is_from_period.then(|| Origin::Period.name());
                row.text(period.unwrap_or(self.source));
            }
            row.values(&question.values, &answer.valuation, |_| {});
            row.end();
        }
        Ok(())
    }
}
