//! The chart of an expression against the number of the pair.

use std::ops::RangeInclusive;

use super::axis::Axis;
use super::chart::{Bin, Chart, Key, Legend, Mark, reserve_bins};
use super::scale::Scale;
use crate::error::{Error, Result};
use crate::expr::{Interval, Measure, Positions, Registers, Sampler, Vocabulary, Word};
use crate::job::{Job, in_order_sized};
use crate::words::{excerpt, joined};
use crate::wythoff::{
    CHUNK_BYTES, Extent, Pair, PairStore, Rules, SEQUENCES, Solving, Source, Terms, numbered,
};

const NAMES: [&str; 3] = ["k", "a", "b"];

/// What to plot, and over which pairs.
#[derive(Clone, Debug)]
pub(super) struct PairPlot {
    pub rules: Rules,
    pub numbers: RangeInclusive<u64>,
    pub expression: String,
}

/// The values at consecutive pairs: `None` where the expression's condition does not hold.
struct Samples {
    first: u64,
    values: Vec<Option<f64>>,
}

impl PairPlot {
    pub(super) fn measure(&self) -> Result<Measure> {
        let vocabulary = Vocabulary {
            variables: NAMES.map(String::from).into(),
            sequences: SEQUENCES,
            ..Vocabulary::default()
        };
        Measure::parse(&self.expression, &vocabulary)
    }

    /// Every pair is plotted. One pass finds the scale, and a second fills the bins.
    pub(super) fn chart(&self, columns: usize, rows: usize, job: &Job) -> Result<Chart> {
        let x = Axis::new("pair number, k", self.numbers.clone(), columns);
        let task = job.progress.start("values", 2 * x.length());
        let mut least = f64::INFINITY;
        let mut greatest = f64::NEG_INFINITY;
        self.sample(job, |samples| {
            for &value in samples.values.iter().flatten() {
                least = least.min(value);
                greatest = greatest.max(value);
            }
            task.advance(samples.values.len() as u64)
        })?;
        let scale = Scale::over(least, greatest, rows).ok_or(Error::invalid(
            "there is nothing to plot: the expression has no value at these pairs, or one past \
             1e308",
        ))?;

        let y = scale.axis();
        let _memory = reserve_bins(x.bins * y.bins, size_of::<Bin>(), job)?;
        let mut bins = vec![Bin::Empty; x.bins * y.bins];
        self.sample(job, |samples| {
            for (k, value) in (samples.first..).zip(&samples.values) {
                if let Some(value) = *value {
                    bins[scale.row(value) * x.bins + x.bin(k)] = Bin::Mark(Mark::Point);
                }
            }
            task.advance(samples.values.len() as u64)
        })?;
        let meaning = if x.is_binned() {
            "has a pair"
        } else {
            "a pair"
        };
        Ok(Chart {
            title: excerpt(joined(self.expression.split_whitespace(), " ")),
            rules: self.rules.to_string(),
            remarks: Vec::new(),
            x,
            y,
            bins,
            legend: Legend::Marks(vec![Key::new(Mark::Point, meaning)]),
            beams: None,
        })
    }

    /// Shows `visit` the values at all the pairs, in order.
    fn sample(&self, job: &Job, mut visit: impl FnMut(Samples) -> Result<()> + Send) -> Result<()> {
        let measure = self.measure()?;
        let store = PairStore::new(&self.rules, *self.numbers.end(), job)?;
        let source = Solving::new(&self.rules, Extent::Pairs(self.numbers.clone()), &[], job)?;
        let chunks = numbered(source.pairs()?, *self.numbers.start());
        let evaluate = |(first, pairs): (u64, Vec<Pair>)| {
            let pairs = &pairs;
            Run { first, pairs }.samples(&measure, &store, job)
        };
        // A chunk's values take no more than its pairs.
        in_order_sized(2 * CHUNK_BYTES, chunks, evaluate, |samples| {
            visit(samples).map(|()| true)
        })
    }
}

/// Consecutive pairs.
#[derive(Clone, Copy)]
struct Run<'a> {
    first: u64,
    pairs: &'a [Pair],
}

impl Run<'_> {
    fn samples(self, measure: &Measure, store: &PairStore, job: &Job) -> Result<Samples> {
        let end = self.first + self.pairs.len() as u64;
        let largest = self.pairs.iter().map(|pair| pair.b).max().unwrap_or(0);
        let pile = Interval::new(0, largest as i128);
        let bounds = [Interval::new(self.first.into(), end.into()), pile, pile];
        let mut sampler = Sampler::new(measure, &bounds, job.level);
        let terms = Terms::new(store);
        let lookup = |query, [argument, _]: [i128; 2]| terms.answer(query, argument);
        let mut values = Vec::with_capacity(self.pairs.len());
        for pairs in self.pairs.chunks(sampler.capacity()) {
            let first = self.first + values.len() as u64;
            if let Err(failed) = sampler.read(Run { first, pairs }, &lookup, &mut values) {
                terms.explain(true)?;
                let Pair { a, b } = pairs[failed.lane];
                return Err(Error::undefined(
                    "measure",
                    format!("k = {}, a = {a}, b = {b}", first + failed.lane as u64),
                    failed.failure.in_a_measure(),
                ));
            }
        }
        let first = self.first;
        Ok(Samples { first, values })
    }
}

impl Positions for Run<'_> {
    fn length(&self) -> usize {
        self.pairs.len()
    }

    #[inline(always)]
    fn write<T: Word>(self, variables: &mut Registers<T>) {
        let [k, a, b] = variables.columns(0);
        for (lane, pair) in self.pairs.iter().enumerate() {
            k[lane] = T::wrap(i128::from(self.first) + lane as i128);
            a[lane] = T::wrap(pair.a.into());
            b[lane] = T::wrap(pair.b as i128);
        }
    }
}
