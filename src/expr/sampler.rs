//! The value of a measure at each of many positions, rounded to be drawn.

use super::failure::FailedLane;
use super::interval_analysis::Interval;
use super::machines::{Machines, with_machine};
use super::measure::Measure;
use super::positions::Positions;
use super::vocabulary::Lookup;
use super::word::Word;
use crate::math::bits;
use crate::math::quadratic::Quadratic;
use crate::simd::Level;

pub(crate) struct Sampler<'a> {
    measure: &'a Measure,
    machines: Machines<'a>,
    /// The D of √D, unless it is huge.
    radicand: Option<i128>,
}

impl<'a> Sampler<'a> {
    /// For positions whose variables are within `bounds`.
    pub(crate) fn new(measure: &'a Measure, bounds: &[Interval], level: Level) -> Self {
        let program = &measure.compiled.program;
        Self {
            measure,
            machines: Machines::new(program, program.analyse(bounds), level),
            radicand: i128::try_from(&measure.formula.field.radicand).ok(),
        }
    }

    /// The most positions at a time.
    pub(crate) fn capacity(&self) -> usize {
        self.measure.compiled.program.lanes()
    }

    /// Appends the value at each position to `values`: `None` where the filter does not hold.
    pub(crate) fn read(
        &mut self,
        positions: impl Positions,
        lookup: Lookup,
        values: &mut Vec<Option<f64>>,
    ) -> Result<(), FailedLane> {
        let length = positions.length();
        self.machines.run(positions, lookup);
        for lane in 0..length {
            let is_settled = !bits::get(&self.machines.undecided, lane);
            if is_settled && !bits::get(&self.machines.verdicts, lane) {
                values.push(None);
            } else if is_settled && let Some(value) = self.rounded(lane) {
                values.push(Some(value));
            } else {
                values.push(self.interpreted(lane, lookup)?);
            }
        }
        Ok(())
    }

    /// A machine's (p + q·√D) / r. Where the terms would cancel, as in `a - k*phi`, their sum is
    /// found as (p² − q²·D) / (p − q·√D), whose top is exact. `None` if 128 bits are too few for
    /// that.
    fn rounded(&self, lane: usize) -> Option<f64> {
        let compiled = &self.measure.compiled;
        let [p, q, r] = with_machine!(self.machines.latest(), |machine| {
            [compiled.p, compiled.q, compiled.r]
                .map(|register| machine.registers.lanes(register)[lane].widened())
        });
        let radicand = self.radicand?;
        let root_term = q as f64 * (radicand as f64).sqrt();
        let mut sum = p as f64 + root_term;
        if p.signum() * q.signum() < 0 {
            let top = p.checked_mul(p)? - q.checked_mul(q)?.checked_mul(radicand)?;
            sum = top as f64 / (p as f64 - root_term);
        }
        Some(sum / r as f64)
    }

    fn interpreted(&self, lane: usize, lookup: Lookup) -> Result<Option<f64>, FailedLane> {
        let exact = self
            .measure
            .interpret(&self.machines.variables(lane), lookup);
        let exact = exact.map_err(|failure| FailedLane { lane, failure })?;
        let field = self.measure.formula.field.clone();
        Ok(exact.map(|number| Quadratic { number, field }.approximately()))
    }
}
