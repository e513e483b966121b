//! Losing pairs in memory, sorted by each kind of line, so that many positions can be answered.

use rayon::prelude::*;

use super::rules::both_ways;
use super::{Losses, Pair, Rules, Stream};
use crate::error::Result;
use crate::job::Job;
use crate::words::grouped;

/// The pairs in order of `p·b - q·a`, which is the same all along a line of direction (p, q).
struct Direction {
    step: (i128, i128),
    sorted: Vec<(i128, Pair)>,
}

impl Direction {
    fn within(&self, n: i128, m: i128, slack: i128) -> impl Iterator<Item = Pair> + '_ {
        let key = self.step.0 * m - self.step.1 * n;
        let from = self.sorted.partition_point(|entry| entry.0 < key - slack);
        self.sorted[from..].iter().take_while(move |entry| entry.0 <= key + slack).map(|entry| entry.1)
    }
}

pub(crate) struct LossIndex {
    rules: Rules,
    /// By a, by b, by diagonal, then by each ray.
    directions: Vec<Direction>,
}

impl LossIndex {
    /// `pairs` are those of the rows up to `last_row`.
    pub(crate) fn new(rules: &Rules, last_row: u64, pairs: Stream<'_, Vec<Pair>>, job: &Job) -> Result<Self> {
        let steps = [(0, 1), (1, 0), (1, 1)].into_iter().chain(both_ways(&rules.rays));
        let mut directions: Vec<_> =
            steps.map(|(p, q)| Direction { step: (p.into(), q.into()), sorted: Vec::new() }).collect();
        let bytes = u128::from(last_row) / 3 * (directions.len() * size_of::<(i128, Pair)>()) as u128;
        job.require(bytes, || format!("an index of the losses in {} rows", grouped(last_row)))?;
        for chunk in pairs {
            let chunk = chunk?;
            for Direction { step: (p, q), sorted } in &mut directions {
                sorted.extend(chunk.iter().map(|&pair| (*p * pair.b as i128 - *q * i128::from(pair.a), pair)));
            }
        }
        directions.par_iter_mut().for_each(|direction| direction.sorted.sort_unstable_by_key(|entry| entry.0));
        Ok(Self { rules: rules.clone(), directions })
    }
}

impl Losses for LossIndex {
    fn near(&self, n: u64, m: u128) -> Result<Vec<Pair>> {
        let (n, m, mut pairs) = (i128::from(n), m as i128, Vec::with_capacity(8));
        let (by_a, by_b, by_diagonal) = (&self.directions[0], &self.directions[1], &self.directions[2]);
        pairs.extend(by_a.within(n, 0, 0).chain(by_b.within(0, n, 0)).chain(by_b.within(0, m, 0)));
        pairs.extend(by_diagonal.within(n, m, i128::from(self.rules.band) - 1));
        for ray in &self.directions[3..] {
            pairs.extend(ray.within(n, m, 0).chain(ray.within(m, n, 0)));
        }
        for (p, q) in both_ways(&self.rules.leaps) {
            pairs.extend(by_a.within((n - i128::from(p)).min(m - i128::from(q)), 0, 0));
        }
        Ok(pairs)
    }
}
