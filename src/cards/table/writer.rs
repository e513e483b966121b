//! Card states as columns or as text.
//!
//! These tables reach billions of rows, and neighbouring rows differ in little. So most fields are
//! given once, for their total, their slice or their run, and then copied:
//!
//! ```text
//!   | total | sum | lowest card | other low cards | high cards | outcome | further values |
//!     total   row   row           run               slice        row       row
//! ```

use std::mem;
use std::ops::Range;

use crate::interface::{Column, Columns, Padded, RowWriter, TextFormat};
use crate::value::Outcome;

const TOTAL_COLUMN: usize = 0;
const SUM_COLUMN: usize = 1;
/// The copies left of the lowest card; those of the other cards follow.
const FIRST_CARD_COLUMN: usize = 2;

/// Neighbouring cards whose copies change together.
#[derive(Clone, Copy)]
pub(super) enum Group {
    Low,
    High,
}

pub(super) trait StateWriter {
    /// Sets the copies left of the `cards` of a group, for the states that follow.
    fn set_left(&mut self, group: Group, cards: Range<usize>, left: impl Fn(usize) -> u64);

    /// Adds a state. `lowest_left` is for the lowest card, unless that is in a group.
    fn state(&mut self, sum: u64, lowest_left: Option<u64>, outcome: Outcome);

    /// For the further values of the latest state. Call it just if the table has some.
    fn rest_of_row(&mut self) -> RowWriter<'_>;
}

/// The column of a card in a group is filled in only when its copies change, and at the end.
pub(super) struct ColumnWriter<'a> {
    columns: &'a mut [Column],
    rows: usize,
    left: Vec<u64>,
}

impl<'a> ColumnWriter<'a> {
    pub(super) fn new(batch: &'a mut Columns, cards: usize) -> Self {
        Self {
            columns: &mut batch.columns,
            rows: 0,
            left: vec![0; cards],
        }
    }

    pub(super) fn finish(self, total: u64) {
        self.columns[TOTAL_COLUMN].fill_to(self.rows, total);
        for (column, left) in self.columns[FIRST_CARD_COLUMN..].iter_mut().zip(self.left) {
            column.fill_to(self.rows, left);
        }
    }
}

impl StateWriter for ColumnWriter<'_> {
    #[inline(always)]
    fn set_left(&mut self, _: Group, cards: Range<usize>, left: impl Fn(usize) -> u64) {
        for card in cards {
            let before = mem::replace(&mut self.left[card], left(card));
            if before != self.left[card] {
                self.columns[FIRST_CARD_COLUMN + card].fill_to(self.rows, before);
            }
        }
    }

    #[inline(always)]
    fn state(&mut self, sum: u64, lowest_left: Option<u64>, outcome: Outcome) {
        self.rows += 1;
        self.columns[SUM_COLUMN].push(sum);
        if let Some(left) = lowest_left {
            self.columns[FIRST_CARD_COLUMN].push(left);
        }
        self.columns[FIRST_CARD_COLUMN + self.left.len()].push_outcome(outcome);
    }

    #[inline(always)]
    fn rest_of_row(&mut self) -> RowWriter<'_> {
        RowWriter::Columns(self.columns[FIRST_CARD_COLUMN + self.left.len() + 1..].iter_mut())
    }
}

/// Keeps the text of the fields that rows share.
pub(super) struct TextWriter<'a> {
    format: &'a TextFormat,
    text: &'a mut Vec<u8>,
    outcome_column: usize,
    total: Padded,
    groups: [Padded; 2],
    /// For a win, then for a loss; with the end of the row, unless further values follow.
    outcomes: [Padded; 2],
}

impl<'a> TextWriter<'a> {
    pub(super) fn new(
        format: &'a TextFormat,
        text: &'a mut Vec<u8>,
        total: u64,
        cards: usize,
        has_values: bool,
    ) -> Self {
        let outcome_column = FIRST_CARD_COLUMN + cards;
        let outcomes = [Outcome::Win, Outcome::Loss].map(|outcome| {
            Padded::new(|text| {
                RowWriter::Text(format, text, outcome_column).outcome(outcome);
                if !has_values {
                    format.end_row(text);
                }
            })
        });
        Self {
            format,
            text,
            outcome_column,
            total: Padded::new(|text| RowWriter::Text(format, text, TOTAL_COLUMN).integer(total)),
            groups: [Padded::new(|_| {}), Padded::new(|_| {})],
            outcomes,
        }
    }
}

impl StateWriter for TextWriter<'_> {
    #[inline(always)]
    fn set_left(&mut self, group: Group, cards: Range<usize>, left: impl Fn(usize) -> u64) {
        let format = self.format;
        self.groups[group as usize].set(
            #[inline(always)]
            |text| {
                for card in cards {
                    RowWriter::Text(format, text, FIRST_CARD_COLUMN + card).integer(left(card));
                }
            },
        );
    }

    #[inline(always)]
    fn state(&mut self, sum: u64, lowest_left: Option<u64>, outcome: Outcome) {
        let format = self.format;
        let text = &mut *self.text;
        self.total.append_to(text);
        RowWriter::Text(format, text, SUM_COLUMN).integer(sum);
        if let Some(left) = lowest_left {
            RowWriter::Text(format, text, FIRST_CARD_COLUMN).integer(left);
        }
        self.groups[Group::Low as usize].append_to(text);
        self.groups[Group::High as usize].append_to(text);
        self.outcomes[usize::from(outcome.is_loss())].append_to(text);
    }

    #[inline(always)]
    fn rest_of_row(&mut self) -> RowWriter<'_> {
        RowWriter::Text(self.format, self.text, self.outcome_column + 1)
    }
}
