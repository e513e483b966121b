//! The amounts that a rule might allow from some position: all that interval analysis cannot rule
//! out.
//!
//! For a game such as Euclid's they are a few lines, and only those need ever be tried.

use std::ops::Range;

use super::rule::{I, J, M, N, Rule, all_moves};
use crate::error::Result;
use crate::expr::Interval;
use crate::job::Canceller;
use crate::wythoff::piles::Piles;

/// Enough to single out a few lines, by halving.
const ANALYSES_PER_ROW: usize = 128;
const RUNS_PER_ROW: usize = 6;

/// Runs of amounts j, ascending. Those not in use are empty, and come last.
type Runs = [Range<u32>; RUNS_PER_ROW];

pub(super) struct Reach {
    /// For each amount i.
    rows: Vec<Runs>,
}

impl Reach {
    pub(super) fn bytes(last: Piles<usize>) -> u128 {
        (last.n as u128 + 1) * size_of::<Runs>() as u128
    }

    pub(super) fn of(rule: &Rule, last: Piles<usize>, canceller: &Canceller) -> Result<Self> {
        let mut rows = Vec::with_capacity(last.n + 1);
        for i in 0..=last.n {
            canceller.check()?;
            rows.push(runs_of(rule, last, i));
        }
        Ok(Self { rows })
    }

    /// How many pairs of amounts there are.
    pub(super) fn count(&self) -> usize {
        self.rows.iter().flatten().map(Range::len).sum()
    }

    /// The runs of amounts j up to `most` that might go with the amount `i`.
    #[inline(always)]
    pub(super) fn runs(&self, i: usize, most: usize) -> impl Iterator<Item = Range<usize>> + '_ {
        let runs = self.rows[i].iter();
        runs.map(move |run| run.start as usize..(run.end as usize).min(most + 1))
            .take_while(|run| !run.is_empty())
    }
}

fn runs_of(rule: &Rule, last: Piles<usize>, i: usize) -> Runs {
    let mut moves = all_moves(last);
    moves[N].low = i as i128;
    moves[I] = Interval::only(i as i128);
    let mut runs = Runs::default();
    let mut used = 0;
    let mut analyses = 0;
    let mut pending = Vec::new();
    pending.push(u32::from(i == 0)..last.m as u32 + 1);
    while let Some(run) = pending.pop() {
        if run.is_empty() {
            continue;
        }
        if analyses < ANALYSES_PER_ROW {
            analyses += 1;
            moves[M].low = run.start.into();
            moves[J] = Interval::new(run.start.into(), (run.end - 1).into());
            let truth = rule.analyse(&moves).truth;
            if truth == Some(false) {
                continue;
            }
            if truth.is_none() && run.len() > 1 {
                let middle = run.start.midpoint(run.end);
                pending.extend([middle..run.end, run.start..middle]);
                continue;
            }
        }
        if used == RUNS_PER_ROW || (used > 0 && runs[used - 1].end == run.start) {
            runs[used - 1].end = run.end;
        } else {
            runs[used] = run;
            used += 1;
        }
    }
    runs
}
