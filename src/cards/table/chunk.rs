//! Consecutive states of one total, as rows.

use std::mem;

use super::writer::{ColumnWriter, Group, StateWriter, TextWriter};
use crate::cards::tiers::layout::Digit;
use crate::cards::tiers::listing::RowSlice;
use crate::cards::tiers::store::TierStore;
use crate::cards::unlimited::listing::{SumListing, SumSlice};
use crate::error::Result;
use crate::interface::{Rows, Selection};
use crate::value::Outcome;

/// Slices of a listing. The states of one slice have played the same high cards.
pub(super) enum Slices<'a> {
    Tiers(&'a dyn TierStore, Vec<RowSlice>),
    Sums(&'a SumListing<'a>, Vec<SumSlice>),
}

pub(super) struct StateChunk<'a> {
    pub total: u64,
    pub slices: Slices<'a>,
    pub selection: &'a Selection,
}

impl StateChunk<'_> {
    /// Writes the rows, and gives the number of cells that it has gone through.
    pub(super) fn fill(&self, rows: &mut Rows) -> Result<u64> {
        let cards = match self.slices {
            Slices::Tiers(store, _) => store.layout().digits.len(),
            Slices::Sums(listing, _) => listing.store.grid().game.finite.len(),
        };
        if let Some(format) = &rows.format {
            let has_values = !self.selection.values.is_empty();
            let text = mem::take(&mut rows.text);
            let mut writer = TextWriter::new(format, text, self.total, cards, has_values);
            let cells = self.write(&mut writer)?;
            rows.text = writer.finish();
            return Ok(cells);
        }
        let mut writer = ColumnWriter::new(&mut rows.columns, cards);
        let cells = self.write(&mut writer)?;
        writer.finish(self.total);
        Ok(cells)
    }

    fn write(&self, writer: &mut impl StateWriter) -> Result<u64> {
        let mut cells = 0;
        match &self.slices {
            Slices::Tiers(store, slices) => {
                for slice in slices {
                    self.write_tier_slice(*store, slice, writer)?;
                    cells += slice.length() as u64;
                }
            }
            Slices::Sums(listing, slices) => {
                for slice in slices {
                    self.write_sum_slice(listing, slice, writer)?;
                    cells += slice.length();
                }
            }
        }
        Ok(cells)
    }

    /// Its loop is quicker in a function of its own.
    #[inline(never)]
    fn write_tier_slice(
        &self,
        store: &dyn TierStore,
        slice: &RowSlice,
        writer: &mut impl StateWriter,
    ) -> Result<()> {
        let selection = self.selection;
        let layout = store.layout();
        let digits = &layout.digits;
        let cells = slice.read(store)?;
        let children = selection.needs_moves().then(|| slice.children(store));
        let children = children.transpose()?;

        // The lowest card is written with each state, even where the layout counts it high.
        let first_high = layout.steps.len().max(1);
        let mut played = slice.all_played(layout);
        let lowest_left = digits[0].copies - played[0];
        let high_left = copies_left(digits, &played, first_high);
        writer.set_left(Group::High, first_high, high_left);
        let has_values = !selection.values.is_empty();
        let mut winning = Vec::new();

        slice.for_each_run(layout, |run| {
            writer.set_left(Group::Low, 1, copies_left(digits, run.played, 1));
            for (count, sum, at) in run.states() {
                let outcome = Outcome::of_loss(cells.is_loss(at));
                if !selection.keeps(outcome) {
                    continue;
                }
                writer.state(sum, Some(lowest_left - count), outcome);
                if !has_values {
                    continue;
                }
                if let Some(children) = &children {
                    run.copy_played(count, &mut played);
                    winning.clear();
                    winning.extend(children.winning(layout, &played, (sum, at)));
                }
                let mut row = writer.rest_of_row();
                row.values(&selection.values, &cells.get(at), |row| row.list(&winning));
                row.end();
            }
        });
        Ok(())
    }

    fn write_sum_slice(
        &self,
        listing: &SumListing,
        slice: &SumSlice,
        writer: &mut impl StateWriter,
    ) -> Result<()> {
        let selection = self.selection;
        let needs_moves = selection.needs_moves();
        let store = listing.store;
        let links = listing.links(slice);
        let left = listing.left(slice);
        writer.set_left(Group::High, 0, left.iter().copied());
        let mut winning = Vec::new();
        for sum in listing.sums(slice) {
            let valuation = store.get(links.start + sum as usize)?;
            if !selection.keeps(valuation.outcome) {
                continue;
            }
            writer.state(sum, None, valuation.outcome);
            if needs_moves {
                store.winning_cards(&links, sum, &mut winning)?;
            }
            if !selection.values.is_empty() {
                let mut row = writer.rest_of_row();
                row.values(&selection.values, &valuation, |row| row.list(&winning));
                row.end();
            }
        }
        Ok(())
    }
}

/// The copies left of each card from `first` on, as far as `played` goes.
#[inline(always)]
fn copies_left(digits: &[Digit], played: &[u64], first: usize) -> impl Iterator<Item = u64> {
    let played = played.get(first..).unwrap_or_default();
    let cards = digits[first..].iter().zip(played);
    cards.map(|(digit, played)| digit.copies - played)
}
