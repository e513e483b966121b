//! Counts the states that each total can reach, from one solve.
//! In a range, later totals build on earlier counts, as `listing` explains.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::listing::{MOST_KEPT, SumListing};
use super::periodic::listed_game;
use super::played::PlayedCards;
use super::spending::spendable_bytes;
use super::store::SumStore;
use super::table::{SumTable, TablePlan};
use crate::cards::method::SupplyGame;
use crate::cards::sums;
use crate::error::Result;
use crate::job::Job;
use crate::math::bits::{self, WORD_BITS};
use crate::value::{Census, Value};

type Visit<'a> = &'a mut (dyn FnMut(u64, Census) -> Result<()> + Send);

/// Hands `visit` the census of each total.
pub(crate) fn each(
    game: &SupplyGame,
    totals: RangeInclusive<u64>,
    values: &[Value],
    job: &Job,
    visit: Visit,
) -> Result<()> {
    if totals.is_empty() {
        return Ok(());
    }
    let mut values = Value::each_once(values);
    values.retain(|value| matches!(value, Value::Distance | Value::Grundy));
    if !game.finite.is_empty() {
        return of_mixed(game, totals, &values, job, visit);
    }
    let listed = listed_game(game, *totals.end(), 0, job)?;
    sums::census_each(&listed, totals, &values, job, visit)
}

/// For a deck that has finite cards too. `values` are those that have a histogram.
fn of_mixed(
    game: &SupplyGame,
    totals: RangeInclusive<u64>,
    values: &[Value],
    job: &Job,
    visit: Visit,
) -> Result<()> {
    let last = *totals.end();
    let step = game.supply.least().unwrap_or(u64::MAX);
    let is_stepping = step <= MOST_KEPT.min(last - totals.start());
    let counts_held = if is_stepping { step + 2 } else { 1 };
    let plan = TablePlan {
        game,
        last,
        values,
        other_bytes: spendable_bytes(last) + u128::from(counts_held) * bytes(game, last, values),
    };
    let table = plan.solve(job)?;
    let listing = SumListing::new(&table, job)?;
    let counter = Counter {
        listing: &listing,
        table: &table,
        values,
        job,
    };
    let mut firsts = Vec::new();
    if is_stepping {
        firsts = listing.first_amounts();
    }
    let mut kept = VecDeque::new();
    for total in job.progress.each_total(totals) {
        let total = total?;
        let census = if kept.len() as u64 == step
            && let Some(earlier) = kept.pop_front()
        {
            counter.extended(earlier, total, &firsts)?
        } else {
            counter.whole(total)?
        };
        if is_stepping {
            kept.push_back(census.clone());
        }
        visit(total, census)?;
    }
    Ok(())
}

/// A bound on the memory of one census.
fn bytes(game: &SupplyGame, last: u64, values: &[Value]) -> u128 {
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

struct Counter<'a> {
    table: &'a SumTable,
    listing: &'a SumListing<'a>,
    values: &'a [Value],
    job: &'a Job,
}

impl Counter<'_> {
    /// Calls `count` with the budget of each hand within `total`, and the cell of that sum.
    fn for_each_row(&self, total: u64, mut count: impl FnMut(usize, usize)) -> Result<()> {
        let grid = self.table.grid();
        let mut hand = PlayedCards::first(&grid.game.finite, total);
        loop {
            self.job.check_cancelled()?;
            let budget = hand.budget as usize;
            count(budget, grid.row_start(&hand.played) + budget);
            if !hand.advance(&grid.game.finite) {
                return Ok(());
            }
        }
    }

    fn whole(&self, total: u64) -> Result<Census> {
        let mut census = Census::default();
        self.for_each_row(total, |budget, top| {
            for spent in (0..=budget).step_by(WORD_BITS) {
                let length = WORD_BITS.min(budget + 1 - spent);
                let amounts = bits::window(&self.listing.spendable, spent) & bits::low_mask(length);
                // Amounts rise as sums fall, so their bits go in reverse.
                let reachable = amounts.reverse_bits() >> (WORD_BITS - length);
                self.add_word(&mut census, top - spent + 1 - length, reachable);
            }
        })?;
        Ok(census)
    }

    fn extended(&self, mut census: Census, total: u64, firsts: &[u64]) -> Result<Census> {
        self.for_each_row(total, |budget, top| {
            for &amount in firsts.iter().take_while(|&&first| first <= budget as u64) {
                self.add_word(&mut census, top - amount as usize, 1);
            }
        })?;
        Ok(census)
    }

    /// Counts the cells from `first` on whose bits are set in `chosen`.
    #[inline(always)]
    fn add_word(&self, census: &mut Census, first: usize, chosen: u64) {
        let cells = &self.table.cells;
        let losses = chosen & bits::window(&cells.losses, first);
        census.states += u128::from(chosen.count_ones());
        census.losses += u128::from(losses.count_ones());
        for &value in self.values {
            let offsets = (0..WORD_BITS - chosen.leading_zeros() as usize)
                .filter(|offset| (chosen >> offset) & 1 == 1);
            let numbers =
                offsets.filter_map(|offset| cells.get(first + offset).number(Some(value)));
            census.add_counts(value, numbers.map(|number| (number as usize, 1)));
        }
    }
}
