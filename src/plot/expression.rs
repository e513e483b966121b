//! The chart of an expression over a table's columns, against the first of them.

use std::ops::{Range, RangeInclusive};

use super::axis::Axis;
use super::chart::{Bin, Caption, Chart, Key, Legend, Mark, reserve_bins};
use super::picture::Resolution;
use super::scale::Scale;
use crate::error::{Error, Result};
use crate::expr::{Interval, Lookup, Measure, Positions, Registers, Sampler, Word};
use crate::interface::{Column, Columns, Table};
use crate::job::Job;
use crate::words::{excerpt, joined};

/// The values at some rows: `None` where the expression's condition does not hold.
type Samples = Vec<Option<f64>>;

/// Samples one batch, with a look-up for the sequences that the expression names.
pub(crate) type Sample<'a> = &'a dyn Fn(Lookup) -> Result<Samples>;

pub(crate) struct ExpressionPlot<'a> {
    /// Its columns are the variables of `measure`.
    pub table: &'a dyn Table,
    /// The first column, which numbers the rows.
    pub numbers: RangeInclusive<u64>,
    /// What a row is, such as `pair`.
    pub noun: &'static str,
    pub text: &'a str,
    pub measure: &'a Measure,
    /// Calls its argument with a look-up for the present thread.
    pub with_lookup: &'a (dyn Fn(Sample) -> Result<Samples> + Sync),
}

impl ExpressionPlot<'_> {
    /// Every row is plotted. One pass finds the scale, and a second fills the bins.
    pub(crate) fn chart(&self, caption: Caption, most: Resolution, job: &Job) -> Result<Chart> {
        let noun = self.noun;
        let x = Axis::new(caption.x, self.numbers.clone(), most.across);
        let task = job.progress.start("values", 2 * x.length());
        let mut least = f64::INFINITY;
        let mut greatest = f64::NEG_INFINITY;
        self.sample(job, |samples| {
            for &value in samples.iter().flatten() {
                least = least.min(value);
                greatest = greatest.max(value);
            }
            task.advance(samples.len() as u64)
        })?;
        let scale = Scale::over(least, greatest, most.values).ok_or(Error::invalid(format!(
            "there is nothing to plot: the expression has no value at these {noun}s, or one past \
             1e308"
        )))?;

        let y = scale.axis(caption.y);
        let _memory = reserve_bins(x.bins * y.bins, size_of::<Bin>(), job)?;
        let mut bins = vec![Bin::Empty; x.bins * y.bins];
        let mut number = x.first;
        self.sample(job, |samples| {
            for value in &samples {
                if let Some(value) = *value {
                    bins[scale.row(value) * x.bins + x.bin(number)] = Bin::Mark(Mark::Point);
                }
                number += 1;
            }
            task.advance(samples.len() as u64)
        })?;
        let verb = if x.is_binned() { "has " } else { "" };
        Ok(Chart {
            title: excerpt(joined(self.text.split_whitespace(), " ")),
            bins,
            legend: Legend::Marks(vec![Key::new(Mark::Point, format!("{verb}a {noun}"))]),
            ..Chart::new(caption, "", x, y)
        })
    }

    /// Shows `visit` the values at all the rows, in order.
    fn sample(&self, job: &Job, mut visit: impl FnMut(Samples) -> Result<()> + Send) -> Result<()> {
        let work = |batch| (self.with_lookup)(&|lookup| self.sample_batch(&batch, lookup, job));
        self.table
            .map_batches(job, work, |samples| visit(samples).map(|()| true))
    }

    fn sample_batch(&self, batch: &Columns, lookup: Lookup, job: &Job) -> Result<Samples> {
        let bounds_of = |column: &Column| {
            let largest = (0..batch.rows()).map(|row| column.item(row)).max();
            Interval::new(0, largest.unwrap_or(0))
        };
        let bounds = Vec::from_iter(batch.all().iter().map(bounds_of));
        let mut sampler = Sampler::new(self.measure, &bounds, job.level);
        let mut samples = Vec::with_capacity(batch.rows());
        for first in (0..batch.rows()).step_by(sampler.capacity()) {
            let rows = first..batch.rows().min(first + sampler.capacity());
            if let Err(failed) = sampler.read(Lanes { batch, rows }, lookup, &mut samples) {
                let row = first + failed.lane;
                let field = |column: &Column| format!("{} = {}", column.name(), column.item(row));
                let position = joined(batch.all().iter().map(field), ", ");
                let reason = failed.failure.in_a_measure();
                return Err(Error::undefined("measure", position, reason));
            }
        }
        Ok(samples)
    }
}

/// Some rows of a batch, one in each lane.
struct Lanes<'a> {
    batch: &'a Columns,
    rows: Range<usize>,
}

impl Positions for Lanes<'_> {
    fn length(&self) -> usize {
        self.rows.len()
    }

    #[inline(always)]
    fn write<T: Word>(self, variables: &mut Registers<T>) {
        for (index, column) in self.batch.all().iter().enumerate() {
            for (lane, row) in variables.column(index).iter_mut().zip(self.rows.clone()) {
                *lane = T::wrap(column.item(row));
            }
        }
    }
}
