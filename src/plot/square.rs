//! The chart of a square of positions.

use std::ops::ControlFlow;

use super::axis::Axis;
use super::chart::{Bin, Caption, Chart, Key, Legend, Mark, Tally, reserve_bins};
use super::show::Show;
use crate::error::Result;
use crate::interface::Square;
use crate::job::Job;

/// In at most `most_bins` bins a side. The square has the value that `show` asks for.
pub(crate) fn chart_of_square(
    square: &dyn Square,
    caption: Caption,
    show: Show,
    most_bins: usize,
    job: &Job,
) -> Result<Chart> {
    let x = Axis::new(caption.x, 0..=square.bound(), most_bins);
    let y = Axis::new(caption.y, 0..=square.bound(), most_bins);
    let _memory = reserve_bins(x.bins * y.bins, size_of::<Tally>() + size_of::<Bin>(), job)?;
    if let Some(name) = show.heat_name() {
        let tallies = tallies(square, &x, job)?;
        return Ok(Chart::new(caption, &format!("{name}s"), x, y).with_means(name, &tallies));
    }

    // A bin shows a loss if it holds any, so that no beam is averaged away.
    let mut bins = vec![Bin::Mark(Mark::Background); x.bins * y.bins];
    square.bin_losses(&|number| x.bin(number), job, &mut |column, row| {
        bins[row * x.bins + column] = Bin::Mark(Mark::Found);
    })?;
    let [loss, win] = if x.is_binned() {
        ["has a losing position", "only wins"]
    } else {
        ["player to move loses", "player to move wins"]
    };
    Ok(Chart {
        bins,
        legend: Legend::Marks(vec![
            Key::new(Mark::Found, loss),
            Key::new(Mark::Background, win),
        ]),
        beam_slope: square.slope_of_losses(),
        ..Chart::new(caption, "losing positions", x, y)
    })
}

fn tallies(square: &dyn Square, axis: &Axis, job: &Job) -> Result<Vec<Tally>> {
    let mut tallies = vec![Tally::default(); axis.bins * axis.bins];
    let value = square.value();
    // It grows along the first row, so a square that is too large is refused before it does.
    let mut bin_of = Vec::new();
    square.for_each_cell(job, |n, m, valuation| {
        if n == 0 {
            bin_of.push(axis.bin(m));
        }
        let bin = bin_of[m as usize] * axis.bins + bin_of[n as usize];
        tallies[bin].add(&valuation, value);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(tallies)
}
