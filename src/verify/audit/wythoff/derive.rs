//! The losing pairs, from the rules alone, by whichever derivation the rules allow.

use std::iter;

use super::cover::Cover;
use super::least_unused::LeastUnused;
use super::own_rules::AuditPileRules;
use crate::error::Result;
use crate::job::Job;
use crate::words::grouped;
use crate::wythoff::{Pair, Rules};

pub(super) type Derived = Box<dyn Iterator<Item = Pair> + Send>;

/// The pairs with `a <= last_row` and `b <= last_column`, in order.
pub(crate) fn derive_pairs(
    rules: &Rules,
    last_row: u64,
    last_column: u128,
    job: &Job,
) -> Result<Derived> {
    let own_rules = AuditPileRules::of(rules);
    if own_rules.has_only_a_band {
        let is_within = move |pair: &Pair| pair.b <= last_column && pair.a <= last_row;
        return Ok(Box::new(LeastUnused::new(&own_rules).take_while(is_within)));
    }
    let memory = job.reserve(bytes_of_cover(&own_rules, last_row, last_column), || {
        format!("deriving {} rows again", grouped(last_row))
    })?;
    let last_column = u64::try_from(last_column).unwrap_or(u64::MAX);
    let mut cover = Cover::new(&own_rules, last_row, last_column);
    Ok(Box::new(iter::from_fn(move || {
        let _held_by_this_closure = &memory;
        cover.next()
    })))
}

/// The memory for the lines that the pairs up to `last_row` cover.
fn bytes_of_cover(own_rules: &AuditPileRules, last_row: u64, last_column: u128) -> u128 {
    if own_rules.has_only_a_band {
        return 0;
    }
    // At least half the rows have a pair, and each takes up a band of diagonals.
    let columns = last_column.min(u128::from(last_row) * u128::from(own_rules.band + 1) / 2);
    // Bits for the columns and the diagonals, and for each ray in its two orders.
    let pairs_of_layers = 1 + own_rules.rays.len() as u128 / 2;
    columns / 4 * pairs_of_layers
}

/// The pairs with `a <= last_row` in memory, but no more than `limit` of them.
pub(crate) fn list_pairs(
    rules: &Rules,
    last_row: u64,
    limit: usize,
    job: &Job,
) -> Result<Vec<Pair>> {
    // Every row may have a pair.
    let most = (u128::from(last_row) + 1).min(limit as u128);
    let cover = bytes_of_cover(&AuditPileRules::of(rules), 2 * most as u64, u128::MAX);
    job.require(most * size_of::<Pair>() as u128 + cover, || {
        format!("deriving the pairs of {} rows", grouped(last_row))
    })?;
    let mut pairs = Vec::new();
    for pair in derive_pairs(rules, last_row, u128::MAX, job)?.take(limit) {
        job.check_cancelled()?;
        pairs.push(pair);
    }
    Ok(pairs)
}

/// A lower bound on the memory for the pairs with `a <= last_row`: a pair takes up two rows at
/// most.
pub(super) fn least_bytes_of_pairs(last_row: u64) -> u128 {
    u128::from(last_row) / 2 * size_of::<Pair>() as u128
}
