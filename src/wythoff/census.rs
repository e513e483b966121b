//! Counts the positions of a square by outcome and by value.

use super::custom::RuleTable;
use super::extent::Extent;
use super::grid::{Rectangle, SlabSolver};
use super::method::{Method, needs_lines};
use super::pairs::chunks;
use super::pairs::lines::Limits;
use super::pairs::sieve::{OPENING_PAIRS, Sieve};
use super::piles::{Pair, Piles};
use super::rules::Rules;
use crate::error::Result;
use crate::job::Job;
use crate::value::{Census, Value};

/// Counts the positions with both piles at most `bound`, and how many of them are lost. The census
/// has a histogram for [`Value::Distance`] and for [`Value::Grundy`], if they are among `values`.
///
/// The bound can be at most 10^18. Histograms need every position solved, so with them, or under
/// a rule, the time grows at least as its square.
///
/// ```
/// use whowins::wythoff::{self, Rules};
/// use whowins::{Job, Value};
///
/// let census = wythoff::census(&Rules::default(), 2, &[Value::Grundy], &Job::new()?)?;
/// assert_eq!(census.states(), 9);
/// assert_eq!(census.losses(), 3);
/// assert_eq!(census.histogram(Value::Grundy).unwrap(), [3, 3, 3]);
/// # Ok::<(), whowins::Error>(())
/// ```
pub fn census(rules: &Rules, bound: u64, values: &[Value], job: &Job) -> Result<Census> {
    Extent::Bound(bound).check()?;
    rules.check_values(values)?;
    job.check_cancelled()?;
    job.run(|| {
        if let Some(moves) = Method::of(rules).custom() {
            return Ok(RuleTable::solve(&moves, Piles::new(bound, bound), values, job)?.census());
        }
        let mut census = Census {
            states: (u128::from(bound) + 1).pow(2),
            ..Census::default()
        };
        if values.iter().any(Value::is_plane) {
            let square = SlabSolver::new(rules, Rectangle::half_square(bound), values, job)?;
            square.tally(&mut census)?;
        }
        census.losses = count_losses(rules, bound, job)?;
        Ok(census)
    })
}

fn count_losses(rules: &Rules, bound: u64, job: &Job) -> Result<u128> {
    match Method::of(rules) {
        Method::Formula(band) | Method::Sieve(band) => {
            let sieve = Sieve::of_band(band);
            let count = sieve.pairs_within(bound);
            // Only the opening pairs can have equal piles.
            let opening = count.min(OPENING_PAIRS);
            Ok(positions_of(sieve.pairs(0..opening)) + 2 * u128::from(count - opening))
        }
        Method::Lines(moves) => {
            let lines = chunks::line_solver(rules, moves, Limits::square(bound), job)?;
            let mut losses = 0;
            for chunk in chunks::searched(lines, chunks::ALL_PAIRS, job) {
                losses += positions_of(chunk?);
            }
            Ok(losses)
        }
        Method::Custom(_) => Err(needs_lines()),
    }
}

/// A pair stands for two positions, unless its piles are equal.
fn positions_of(pairs: impl IntoIterator<Item = Pair>) -> u128 {
    let positions = |pair: Pair| if pair.b == pair.a.into() { 1 } else { 2 };
    pairs.into_iter().map(positions).sum()
}
