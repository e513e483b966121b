//! Card states as columns or as text.
//!
//! These tables reach billions of rows, and neighbouring rows differ in little. So most fields are
//! given once, for their total, their slice or their run, and then copied:
//!
//! ```text
//!   | total | sum | lowest card | other low cards | high cards | outcome | further values |
//!     total   row   row           run               slice        slice     row
//! ```

use std::mem;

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
    /// Sets the copies left of the cards of a group, for the states that follow. The high group must
    /// be set before the first state, even if it has no cards.
    fn set_left(&mut self, group: Group, first_card: usize, left: impl Iterator<Item = u64>);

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
    fn set_left(&mut self, _: Group, first_card: usize, left: impl Iterator<Item = u64>) {
        for (card, copies) in (first_card..).zip(left) {
            let before = mem::replace(&mut self.left[card], copies);
            if before != copies {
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
    text: Vec<u8>,
    outcome_column: usize,
    total: Padded,
    has_values: bool,
    low_cards: Padded,
    high_cards: Padded,
    /// The high cards and the outcome, for a win and then for a loss; with the end of the row,
    /// unless further values follow.
    endings: [Padded; 2],
}

impl<'a> TextWriter<'a> {
    pub(super) fn new(
        format: &'a TextFormat,
        text: Vec<u8>,
        total: u64,
        cards: usize,
        has_values: bool,
    ) -> Self {
        Self {
            format,
            text,
            outcome_column: FIRST_CARD_COLUMN + cards,
            total: Padded::new(|text| RowWriter::Text(format, text, TOTAL_COLUMN).integer(total)),
            has_values,
            low_cards: Padded::default(),
            high_cards: Padded::default(),
            endings: Default::default(),
        }
    }

    pub(super) fn finish(self) -> Vec<u8> {
        self.text
    }

    fn set_endings(&mut self) {
        for outcome in [Outcome::Win, Outcome::Loss] {
            self.endings[usize::from(outcome.is_loss())].set(|text| {
                self.high_cards.append_to(text);
                RowWriter::Text(self.format, text, self.outcome_column).outcome(outcome);
                if !self.has_values {
                    self.format.end_row(text);
                }
            });
        }
    }
}

impl StateWriter for TextWriter<'_> {
    #[inline(always)]
    fn set_left(&mut self, group: Group, first_card: usize, left: impl Iterator<Item = u64>) {
        let format = self.format;
        let group_text = match group {
            Group::Low => &mut self.low_cards,
            Group::High => &mut self.high_cards,
        };
        group_text.set(
            #[inline(always)]
            |text| {
                let mut row = RowWriter::Text(format, text, FIRST_CARD_COLUMN + first_card);
                for copies in left {
                    row.integer(copies);
                }
            },
        );
        if let Group::High = group {
            self.set_endings();
        }
    }

    #[inline(always)]
    fn state(&mut self, sum: u64, lowest_left: Option<u64>, outcome: Outcome) {
        let format = self.format;
        let text = &mut self.text;
        self.total.append_to(text);
        RowWriter::Text(format, text, SUM_COLUMN).integer(sum);
        if let Some(left) = lowest_left {
            RowWriter::Text(format, text, FIRST_CARD_COLUMN).integer(left);
        }
        self.low_cards.append_to(text);
        self.endings[usize::from(outcome.is_loss())].append_to(text);
    }

    #[inline(always)]
    fn rest_of_row(&mut self) -> RowWriter<'_> {
        RowWriter::Text(self.format, &mut self.text, self.outcome_column + 1)
    }
}
