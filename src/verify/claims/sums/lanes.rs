//! Puts an inquiry to states that go by their sum, a batch at a time.

use crate::cards::{PlayedCards, SumStore};
use crate::error::Result;
use crate::expr::{Interval, Positions, Query, Registers, Word};
use crate::simd::Level;
use crate::value::{Valuation, Value};
use crate::verify::claims::examiner::Examiner;
use crate::verify::claims::inquiry::Inquiry;
use crate::verify::claims::variables::ValueColumns;
use crate::verify::verdict::{Counterexample, Verdict};

pub(super) const LEADING_NAMES: [&str; 2] = ["total", "sum"];
pub(super) const TOTAL_COLUMN: usize = 0;
const SUM_COLUMN: usize = 1;
/// From here on there is a `left_V` for each finite card, ascending.
const FIRST_LEFT_COLUMN: usize = LEADING_NAMES.len();

/// Functions that compare two sums, where every card is unlimited.
pub(super) const TABLES: &[&str] = &["same_outcome", "same_grundy"];
pub(super) const SAME_GRUNDY: Query = Query::Cell(1);

/// One state of a total, with its values.
pub(super) struct State<'a> {
    pub sum: u64,
    /// The copies left of each finite card.
    pub left: &'a [u64],
    pub valuation: Valuation,
}

/// Some states of one total, in table order. A verdict may name any of them, so all are kept.
pub(super) struct Lanes<'a> {
    inquiry: &'a Inquiry,
    store: &'a dyn SumStore,
    total: u64,
    level: Level,
    sums: Vec<u64>,
    valuations: Vec<Valuation>,
    /// For each state, where its cards start in `left`.
    hands: Vec<usize>,
    left: Vec<u64>,
}

impl<'a> Lanes<'a> {
    pub(super) fn new(
        inquiry: &'a Inquiry,
        store: &'a dyn SumStore,
        total: u64,
        level: Level,
    ) -> Self {
        Self {
            inquiry,
            store,
            total,
            level,
            sums: Vec::new(),
            valuations: Vec::new(),
            hands: Vec::new(),
            left: Vec::new(),
        }
    }

    pub(super) fn push_row(
        &mut self,
        hand: &PlayedCards,
        sums: impl Iterator<Item = u64>,
    ) -> Result<()> {
        let grid = self.store.grid();
        let row_start = grid.row_start(&hand.played);
        let hand_start = self.left.len();
        for (card, played) in grid.game.finite.iter().zip(&hand.played) {
            self.left.push(card.copies - played);
        }
        for sum in sums {
            self.sums.push(sum);
            self.valuations
                .push(self.store.get(row_start + sum as usize)?);
            self.hands.push(hand_start);
        }
        Ok(())
    }

    pub(super) fn length(&self) -> usize {
        self.sums.len()
    }

    pub(super) fn conclude(&self, describe: impl Fn(&State) -> Counterexample) -> Result<Verdict> {
        let mut examiner = Examiner::new(self.inquiry, &self.bounds(), self.level);
        let mut first = 0;
        while first < self.length() && !examiner.is_done() {
            let length = examiner.capacity().min(self.length() - first);
            let batch = Batch {
                lanes: self,
                first,
                length,
            };
            examiner.examine(batch, &|query, sums| self.are_same(query, sums));
            first += length;
        }
        let describe_index = |index: u64| Ok(describe(&self.state(index as usize)));
        self.inquiry.conclude(examiner.finish(), describe_index)
    }

    fn state(&self, index: usize) -> State<'_> {
        let cards = self.store.grid().game.finite.len();
        State {
            sum: self.sums[index],
            left: &self.left[self.hands[index]..][..cards],
            valuation: self.valuations[index],
        }
    }

    /// An interval for each variable.
    fn bounds(&self) -> Vec<Interval> {
        let game = &self.store.grid().game;
        let up_to = |most: u64| Interval::new(0, most.into());
        let mut bounds = vec![Interval::only(self.total.into()), up_to(self.total)];
        bounds.extend(game.finite.iter().map(|card| up_to(card.copies)));
        let distance = game.largest_distance(self.total);
        let grundy = game.largest_grundy(self.total);
        bounds.extend([1, 1, distance, grundy].map(up_to));
        bounds
    }

    /// Answers `same_outcome` or `same_grundy`.
    fn are_same(&self, query: Query, [one, other]: [i128; 2]) -> Option<i128> {
        let compared = (query == SAME_GRUNDY).then_some(Value::Grundy);
        let last = self.store.grid().last;
        let number_at = |sum: i128| {
            let sum = u64::try_from(sum).ok().filter(|&sum| sum <= last)?;
            self.store.get(sum as usize).ok()?.number(compared)
        };
        Some((number_at(one)? == number_at(other)?).into())
    }
}

/// Consecutive states.
#[derive(Clone, Copy)]
struct Batch<'a> {
    lanes: &'a Lanes<'a>,
    first: usize,
    length: usize,
}

impl Positions for Batch<'_> {
    fn length(&self) -> usize {
        self.length
    }

    #[inline(always)]
    fn write<T: Word>(self, variables: &mut Registers<T>) {
        let lanes = self.lanes;
        let uses = &lanes.inquiry.uses;
        let states = self.first..self.first + self.length;
        variables.set_line(TOTAL_COLUMN, lanes.total.into(), 0);
        let column = variables.column(SUM_COLUMN);
        for (slot, &sum) in column.iter_mut().zip(&lanes.sums[states.clone()]) {
            *slot = T::wrap(sum.into());
        }
        let cards = lanes.store.grid().game.finite.len();
        for card in (0..cards).filter(|card| uses[FIRST_LEFT_COLUMN + card]) {
            let column = variables.column(FIRST_LEFT_COLUMN + card);
            for (slot, &hand) in column.iter_mut().zip(&lanes.hands[states.clone()]) {
                *slot = T::wrap(lanes.left[hand + card].into());
            }
        }
        ValueColumns::new(uses).write_each(variables, &lanes.valuations[states]);
    }
}
