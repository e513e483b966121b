//! Counts of the states that each total can reach.
//!
//! In the unit of the cards' greatest common divisor, a total reaches every sum below it but for a
//! few gaps. So one running count serves all totals, and each takes off its own gaps. Where a period
//! is proved early, whole periods are counted without being solved.

use std::ops::{Range, RangeInclusive};

use super::game::{SumGame, largest, require, reserve, up_to};
use super::gaps::Gaps;
use super::period::{Period, search, search_bytes};
use super::sequence::{CHUNK, Sequence};
use super::sieve::Extent;
use super::solve::{solve, solve_bytes};
use crate::error::Result;
use crate::job::{Job, Task, spans};
use crate::math::bits;
use crate::simd::{Level, dispatch};
use crate::value::{Census, Numbers, Value};

/// A period is sought among one in so many of the sums, which bounds the work if there is none.
const SEARCH_SHARE: u64 = 128;
/// The copies of a histogram alive at a time: the running one, a total's, and the census's.
const HISTOGRAMS: u128 = 3;
/// Where the count of outcomes keeps the losses.
const LOSSES: usize = 0;

/// Hands `visit` the census of the states reachable from each total, in one pass. `values` are
/// distances or Grundy values, each once.
pub(crate) fn census_each(
    game: &SumGame,
    totals: RangeInclusive<u64>,
    values: &[Value],
    job: &Job,
    visit: &mut (dyn FnMut(u64, Census) -> Result<()> + Send),
) -> Result<()> {
    job.run(|| {
        let scaled = game.scaled(*totals.end());
        let game = &*scaled.game;
        let sums = scaled.sum(*totals.start())..=scaled.sum(*totals.end());
        let last = *sums.end();
        let gaps = Gaps::new(&game.cards, last, scaled.bytes(), job)?;
        let mut bytes = scaled.bytes() + gaps.bytes();
        let plans = plan(game, values, sums, &gaps, &mut bytes, job)?;
        let mut counters = Vec::new();
        for plan in plans {
            counters.push(Counter::new(game, plan, &mut bytes, job)?);
        }
        let _memory = reserve(bytes, last, job)?;
        let work: u128 = counters.iter().map(Counter::sums_to_solve).sum();
        let task = job.progress.start("values", work);
        for counter in &mut counters {
            counter.skip_periods(&task)?;
        }
        for total in totals {
            job.check_cancelled()?;
            let sum = scaled.sum(total);
            // A remainder is never spent exactly, so the scaled game's 0 is then no state.
            let lacks_zero = game.overshoots && total % scaled.unit > 0 && !gaps.contains(sum);
            let unreached = gaps.unreached(sum);
            let mut census = Census::default();
            let missing = bits::count_ones(&unreached) + u64::from(lacks_zero);
            census.states = (sum + 1 - missing).into();
            for counter in &mut counters {
                let mut counts = counter.reached(gaps.first(sum)..sum + 1, &unreached, &task)?;
                if let Some(value) = counter.plan.value {
                    counts[0] -= u64::from(lacks_zero);
                    census.add_counts(value, counts.into_iter().enumerate());
                } else {
                    census.losses = (counts[LOSSES] - u64::from(lacks_zero && !game.misere)).into();
                }
            }
            visit(total, census)?;
        }
        Ok(())
    })
}

fn histogram_bytes(length: usize) -> u128 {
    HISTOGRAMS * (length * size_of::<u64>()) as u128
}

/// How one value is counted. No `value` stands for the outcome.
struct CountPlan {
    value: Option<Value>,
    /// The sums of one period, and how many further periods are counted without being solved.
    period: Range<u64>,
    skipped_periods: u64,
    extent: Extent,
}

/// Plans the outcomes and each of `values`. Adds what they take to `bytes`, and requires that.
fn plan(
    game: &SumGame,
    values: &[Value],
    sums: RangeInclusive<u64>,
    gaps: &Gaps,
    bytes: &mut u128,
    job: &Job,
) -> Result<Vec<CountPlan>> {
    let held = *bytes;
    let (first, last) = sums.into_inner();
    if values.contains(&Value::Grundy) {
        // An overshoot is one more option, and a value is at most the number of options.
        *bytes += histogram_bytes(up_to(&game.cards, last).len() + 2);
    }
    if values.contains(&Value::Distance) {
        *bytes += solve_bytes(game, last, &[Value::Distance]);
    }
    require(*bytes, last, job)?;

    let limit = first / SEARCH_SHARE;
    let span = gaps.length.max(CHUNK);
    let mut plans = Vec::new();
    for value in std::iter::once(None).chain(values.iter().copied().map(Some)) {
        let mut plan = CountPlan {
            value,
            period: 0..0,
            skipped_periods: 0,
            extent: Extent { last, span },
        };
        if value != Some(Value::Distance) {
            // One period, and then the gaps, must be left below the first sum.
            if largest(&game.cards) < limit
                && job.fits(held + search_bytes(game, value, limit))
                && let Some(Period { period, start }) = search(game, value, limit, job)?
                && let Some(spare) = first.checked_sub(start + period + gaps.length)
            {
                plan.period = start..start + period;
                plan.skipped_periods = spare / period;
                plan.extent.last -= plan.skipped_periods * period;
            }
            *bytes += Sequence::bytes(game, value, plan.extent) + Sequence::read_bytes(None, span);
        }
        plans.push(plan);
    }
    require(*bytes, last, job)?;
    Ok(plans)
}

enum Source<'a> {
    Streamed(Sequence<'a>),
    Distances(Numbers),
}

/// A running count of the losses, or of the sums with each distance or Grundy value.
struct Counter<'a> {
    plan: CountPlan,
    source: Source<'a>,
    counts: Vec<u64>,
    /// The sums below this are counted, and so are the skipped periods.
    end: u64,
    level: Level,
}

impl<'a> Counter<'a> {
    /// Only the distances tell how long their histogram is, so that is added to `bytes` here.
    fn new(game: &'a SumGame, plan: CountPlan, bytes: &mut u128, job: &'a Job) -> Result<Self> {
        let last = plan.extent.last;
        let source = if plan.value == Some(Value::Distance) {
            let distances = solve(game, last, &[Value::Distance], job)?.distance;
            let each = (0..=last as usize).filter_map(|sum| distances.get(sum));
            *bytes += histogram_bytes(each.max().unwrap_or(0) as usize + 1);
            Source::Distances(distances)
        } else {
            Source::Streamed(Sequence::new(game, plan.value, plan.extent, job))
        };
        Ok(Self {
            plan,
            source,
            counts: vec![0],
            end: 0,
            level: job.level,
        })
    }

    fn sums_to_solve(&self) -> u128 {
        match self.source {
            Source::Streamed(_) => u128::from(self.plan.extent.last) + 1,
            Source::Distances(_) => 0,
        }
    }

    fn skip_periods(&mut self, task: &Task) -> Result<()> {
        self.count_to(self.plan.period.start, task)?;
        let before = self.counts.clone();
        self.count_to(self.plan.period.end, task)?;
        for (number, count) in self.counts.iter_mut().enumerate() {
            *count += (*count - before.get(number).unwrap_or(&0)) * self.plan.skipped_periods;
        }
        Ok(())
    }

    fn count_to(&mut self, end: u64, task: &Task) -> Result<()> {
        for sums in spans(self.end..end, CHUNK) {
            task.advance(0)?;
            self.end = sums.end;
            let mut count = |number: usize| {
                if number >= self.counts.len() {
                    self.counts.resize(number + 1, 0);
                }
                self.counts[number] += 1;
            };
            match &mut self.source {
                Source::Streamed(Sequence::Outcomes(sieve)) => {
                    let losses = sieve.read(sums, task)?;
                    self.counts[LOSSES] += dispatch!(self.level, |_| bits::count_ones(&losses));
                }
                Source::Streamed(Sequence::Grundy(grundy)) => {
                    for &number in grundy.read(sums, task)? {
                        count(number as usize);
                    }
                }
                Source::Distances(distances) => {
                    for number in sums.filter_map(|sum| distances.get(sum as usize)) {
                        count(number as usize);
                    }
                }
            }
        }
        Ok(())
    }

    /// The counts up to the last of the sums `near`, without those that are set in `unreached`.
    fn reached(&mut self, near: Range<u64>, unreached: &[u64], task: &Task) -> Result<Vec<u64>> {
        let skipped = self.plan.skipped_periods * (self.plan.period.end - self.plan.period.start);
        let near = near.start - skipped..near.end - skipped;
        self.count_to(near.end, task)?;
        let mut counts = self.counts.clone();
        let offsets = bits::ones(unreached, 0..(near.end - near.start) as usize);
        match &mut self.source {
            Source::Streamed(Sequence::Outcomes(sieve)) => {
                for (losses, unreached) in sieve.read(near, task)?.iter().zip(unreached) {
                    counts[LOSSES] -= u64::from((losses & unreached).count_ones());
                }
            }
            Source::Streamed(Sequence::Grundy(grundy)) => {
                let numbers = grundy.read(near, task)?;
                offsets.for_each(|at| counts[numbers[at] as usize] -= 1);
            }
            Source::Distances(distances) => {
                for number in offsets.filter_map(|at| distances.get(near.start as usize + at)) {
                    counts[number as usize] -= 1;
                }
            }
        }
        Ok(counts)
    }
}
