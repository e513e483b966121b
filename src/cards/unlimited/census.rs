//! Counts the states that each total can reach, from one solve.
//! In a range, later totals build on earlier counts, as `listing` explains.

use std::ops::RangeInclusive;

use super::listing::{EarlierTotals, SumListing, step_between};
use super::played::PlayedCards;
use super::spending::spendable_bytes;
use super::table::{TablePlan, listed_game};
use crate::cards::method::SupplyGame;
use crate::cards::sums;
use crate::error::Result;
use crate::job::Job;
use crate::math::bits::{self, WORD_BITS};
use crate::value::{Cells, Census, Value};

/// Hands `visit` the census of each total.
pub(crate) fn each(
    game: &SupplyGame,
    totals: RangeInclusive<u64>,
    values: &[Value],
    job: &Job,
    visit: &mut (dyn FnMut(u64, Census) -> Result<()> + Send),
) -> Result<()> {
    if totals.is_empty() {
        return Ok(());
    }
    let last = *totals.end();
    let mut values = Value::each_once(values);
    values.retain(|value| matches!(value, Value::Distance | Value::Grundy));
    if game.finite.is_empty() {
        let listed = listed_game(game, last, 0, job)?;
        return sums::census_each(&listed, totals, &values, job, visit);
    }

    let step = step_between(game, &totals);
    let censuses_held = u128::from(step.map_or(1, |step| step + 2));
    let plan = TablePlan {
        game,
        last,
        values: &values,
        other_bytes: spendable_bytes(last) + censuses_held * census_bytes(game, last, &values),
    };
    let table = plan.solve(job)?;
    let listing = SumListing::new(&table, job)?;
    let mut earlier = EarlierTotals::<Census>::new(&listing, step);
    for total in job.progress.each_total(totals) {
        let total = total?;
        let base = earlier.take();
        let amounts = base.as_ref().map(|_| &earlier.apery_set[..]);
        let mut census = base.unwrap_or_default();
        for_each_word(&listing, total, amounts, job, |first, chosen| {
            add_word(&mut census, &table.cells, &values, first, chosen);
        })?;
        earlier.keep(&census);
        visit(total, census)?;
    }
    Ok(())
}

/// Visits the states that `total` reaches, a word at a time: its first cell, and a bit for each
/// state. With `amounts`, it visits only those where the unlimited cards have taken one of them.
fn for_each_word(
    listing: &SumListing,
    total: u64,
    amounts: Option<&[u64]>,
    job: &Job,
    mut visit: impl FnMut(usize, u64),
) -> Result<()> {
    let grid = listing.store.grid();
    let mut hand = PlayedCards::first(&grid.game.finite, total);
    loop {
        job.check_cancelled()?;
        let budget = hand.budget as usize;
        let top = grid.row_start(&hand.played) + budget;
        if let Some(amounts) = amounts {
            for &amount in amounts.iter().take_while(|&&amount| amount <= hand.budget) {
                visit(top - amount as usize, 1);
            }
        } else {
            for spent in (0..=budget).step_by(WORD_BITS) {
                let length = WORD_BITS.min(budget + 1 - spent);
                // Amounts rise as sums fall, so their bits go in reverse.
                let reached = bits::window(&listing.spendable, spent).reverse_bits();
                visit(top - spent + 1 - length, reached >> (WORD_BITS - length));
            }
        }
        if !hand.advance(&grid.game.finite) {
            return Ok(());
        }
    }
}

/// A bound on the memory of one census.
fn census_bytes(game: &SupplyGame, last: u64, values: &[Value]) -> u128 {
    let mut entries = 0;
    if values.contains(&Value::Distance) {
        entries += game.largest_distance(last) + 1;
    }
    if values.contains(&Value::Grundy) {
        entries += game.largest_grundy(last) + 1;
    }
    // A vector that grows may take twice what it holds.
    2 * u128::from(entries) * size_of::<u64>() as u128
}

/// Counts the cells from `first` on whose bits are set in `chosen`.
#[inline(always)]
fn add_word(census: &mut Census, cells: &Cells, values: &[Value], first: usize, chosen: u64) {
    let losses = chosen & bits::window(&cells.losses, first);
    census.states += u128::from(chosen.count_ones());
    census.losses += u128::from(losses.count_ones());
    for &value in values {
        let word = [chosen];
        let offsets = bits::ones(&word, 0..WORD_BITS);
        let numbers = offsets.filter_map(|offset| cells.get(first + offset).number(Some(value)));
        census.add_counts(value, numbers.map(|number| (number as usize, 1)));
    }
}
