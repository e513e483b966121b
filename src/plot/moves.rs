//! The chart of the moves from one Wythoff position.

use super::axis::Axis;
use super::chart::{Bin, Chart, Key, Legend, Mark};
use crate::error::Result;
use crate::interface::Ruleset;
use crate::job::Job;
use crate::words::counted;
use crate::wythoff::{Piles, Rules};

/// Every pair of amounts is tried, and this many take a few seconds.
pub(super) const MAX_POSITIONS: u64 = 1_000_000_000;

/// A bin shows a move if it holds any.
pub(super) fn chart_of_moves(
    rules: &Rules,
    from: Piles<u64>,
    most_bins: usize,
    job: &Job,
) -> Result<Chart> {
    let x = Axis::new("first pile, n", 0..=from.n, most_bins);
    let y = Axis::new("second pile, m", 0..=from.m, most_bins);
    let place = |Piles { n, m }| y.bin(m) * x.bins + x.bin(n);
    let mut bins = vec![Bin::Mark(Mark::Unreached); x.bins * y.bins];
    let mut count = 0u64;
    let ruleset = rules.moves_as_rule()?;
    ruleset.options(&[from.n, from.m], job, |option| {
        for to in option {
            bins[place(Piles::new(to[0], to[1]))] = Bin::Mark(Mark::Reached);
        }
        count += 1;
        Ok(())
    })?;
    bins[place(from)] = Bin::Mark(Mark::Start);
    let reached = if x.is_binned() || y.is_binned() {
        "has a position one move away"
    } else {
        "one move away"
    };
    Ok(Chart {
        title: format!("Wythoff's game: moves from {from}"),
        rules: rules.to_string(),
        remarks: vec![counted(count, "move")],
        bins,
        legend: Legend::Marks(vec![
            Key::new(Mark::Start, "the position"),
            Key::new(Mark::Reached, reached),
            Key::new(Mark::Unreached, "out of reach"),
        ]),
        beams: None,
        x,
        y,
    })
}
