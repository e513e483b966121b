//! Every state of a card game, in table order.
//!
//! These tables reach billions of rows, and neighbouring rows differ in little. The states come in
//! slices that have played the same high cards, and within a slice in runs that differ only in the
//! lowest card. So most of a row is encoded once, for its total, its slice or its run, and copied:
//!
//! ```text
//!   | total | sum | lowest card | other low cards | high cards | outcome | further values |
//!     total   row   row           run               slice        total     row
//! ```

use super::kinds;
use super::sum_states;
use crate::cards::listing::{self, RowSlice};
use crate::cards::{Keep, Source, TierStore};
use crate::error::Result;
use crate::export::column_kind::ColumnKind;
use crate::export::field::Field;
use crate::export::pipe::{Pipe, Producer, column_names};
use crate::export::selection::Selection;
use crate::export::sink::{RowWriter, Sink, Snippet};
use crate::value::Outcome;

const TOTAL_COLUMN: usize = 0;
/// The copies left of the lowest card; those of the other cards follow.
const LOWEST_CARD_COLUMN: usize = 2;

pub(crate) struct CardStates<'a> {
    pub source: &'a dyn Source,
    pub selection: &'a Selection,
}

impl Producer for CardStates<'_> {
    fn columns(&self) -> Vec<String> {
        let mut fixed = vec!["total".to_owned(), "sum".to_owned()];
        for card in self.source.rules().deck().values() {
            fixed.push(format!("left_{card}"));
        }
        fixed.push("outcome".to_owned());
        column_names(&fixed, &self.selection.values)
    }

    fn kinds(&self) -> Option<Vec<ColumnKind>> {
        let up_to_total = ColumnKind::up_to(*self.source.totals().end());
        let mut kinds = vec![up_to_total, up_to_total];
        for &copies in self.source.rules().deck().copies() {
            kinds.push(ColumnKind::up_to(copies));
        }
        kinds.push(ColumnKind::Outcome);
        kinds.extend(kinds::of_card_values(self.source, &self.selection.values));
        Some(kinds)
    }

    fn produce<S: Sink>(&self, pipe: &mut Pipe<S>) -> Result<()> {
        if self.selection.only.is_none() {
            pipe.reserve(self.source.least_states())?;
        }
        let mut fields = self.columns().len();
        if self.selection.needs_moves() {
            fields += self.source.rules().deck().values().len();
        }
        if let Some(sums) = self.source.by_sum()? {
            return sum_states::send(&sums, self.source.totals(), self.selection, pipe);
        }
        let progress = &pipe.job().progress;
        for total in progress.each_total(self.source.totals()) {
            let total = total?;
            let store = self.source.store(total, Keep::Everything)?;
            if total == *self.source.totals().start() {
                pipe.header();
            }
            let task = progress.start("cells", store.cells()?);
            let rows = TotalRows::new(pipe.sink(), &*store, self.selection);
            let size = listing::piece_size(store.layout(), pipe.row_bytes(fields));
            let pieces = listing::pieces_of(&*store, size);
            pipe.send_sized(size.bytes, pieces, |buffer, piece| {
                let cells: usize = piece.iter().map(RowSlice::length).sum();
                task.advance(cells as u64)?;
                for slice in &piece {
                    rows.encode_slice(buffer, slice)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Encodes the states of one total.
struct TotalRows<'a, S: Sink> {
    sink: &'a S,
    store: &'a dyn TierStore,
    selection: &'a Selection,
    total: Snippet<S>,
    /// For a win, then for a loss; with the end of the row, unless further values follow. An index
    /// picks one, because a branch on the outcome would be mispredicted.
    outcomes: [Snippet<S>; 2],
}

impl<'a, S: Sink> TotalRows<'a, S> {
    fn new(sink: &'a S, store: &'a dyn TierStore, selection: &'a Selection) -> Self {
        let layout = store.layout();
        let total = Snippet::new(sink, TOTAL_COLUMN, |row| row.integer(layout.total));
        let outcome_column = LOWEST_CARD_COLUMN + layout.digits.len();
        let outcomes = [Outcome::Win, Outcome::Loss].map(|outcome| {
            Snippet::new(sink, outcome_column, |row| {
                row.outcome(outcome);
                if selection.values.is_empty() {
                    row.end();
                }
            })
        });
        Self {
            sink,
            store,
            selection,
            total,
            outcomes,
        }
    }

    fn encode_slice(&self, buffer: &mut Vec<S::Item>, slice: &RowSlice) -> Result<()> {
        let sink = self.sink;
        let selection = self.selection;
        let layout = self.store.layout();
        let digits = &layout.digits;
        let cells = slice.read(self.store)?;
        let children = if selection.needs_moves() {
            Some(slice.children(self.store)?)
        } else {
            None
        };

        // The lowest card has a field of its own in each row, even where the layout counts it high.
        let other_low = 1..layout.steps.len();
        let high = layout.steps.len().max(1)..digits.len();
        let mut played = slice.all_played(layout);
        let lowest_left = digits[0].copies - played[0];
        let high_cards = Snippet::new(sink, LOWEST_CARD_COLUMN + high.start, |row| {
            for index in high {
                row.integer(digits[index].copies - played[index]);
            }
        });
        let low_column = LOWEST_CARD_COLUMN + other_low.start;
        let mut low_cards = Snippet::new(sink, low_column, |_| {});
        let mut winning = Vec::new();

        slice.for_each_run(layout, |run| {
            low_cards.set(sink, low_column, |row| {
                for index in other_low.clone() {
                    row.integer(digits[index].copies - run.played[index]);
                }
            });
            for (count, sum, at) in run.states() {
                let is_loss = cells.is_loss(at);
                if !selection.keeps(Outcome::of_loss(is_loss)) {
                    continue;
                }
                let mut row = RowWriter::new(sink, buffer);
                row.repeat(&self.total);
                row.integer(sum);
                row.integer(lowest_left - count);
                row.repeat(&low_cards);
                row.repeat(&high_cards);
                row.repeat(&self.outcomes[usize::from(is_loss)]);
                if selection.values.is_empty() {
                    continue;
                }
                if let Some(children) = &children {
                    run.copy_played(count, &mut played);
                    winning.clear();
                    winning.extend(children.winning(layout, &played, (sum, at)));
                }
                row.values(&selection.values, &cells.get(at), Field::Cards(&winning));
                row.end();
            }
        });
        Ok(())
    }
}
