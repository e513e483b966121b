//! Consecutive positions, as the variables of a claim.

use std::ops::Range;

use super::provider::ClaimResult;
use crate::expr::{
    ClaimEvaluator, CompiledClaim, Counterexample, Interval, Lookup, Positions, Registers, Word,
};
use crate::simd::Level;

/// Consecutive positions, each known by its index. They are evaluated in batches, with one position
/// in each lane.
pub(crate) trait ClaimChunk: Sized {
    fn length(&self) -> usize;

    /// An interval for each variable.
    fn bounds(&self) -> Vec<Interval>;

    /// The most positions that a batch may have if it starts at this index.
    fn longest_batch(&self, _start: usize) -> usize {
        usize::MAX
    }

    /// Sets every variable that is used. Mark it `#[inline(always)]`, to have it vectorised.
    fn write<T: Word>(&self, batch: Range<usize>, variables: &mut Registers<T>);

    fn describe(&self, index: usize) -> Counterexample;

    fn evaluate(&self, claim: &CompiledClaim, lookup: Lookup, level: Level) -> ClaimResult {
        let mut evaluator = ClaimEvaluator::new(claim, &self.bounds(), level);
        let mut start = 0;
        while start < self.length() && !evaluator.is_done() {
            let longest = evaluator.capacity().min(self.longest_batch(start));
            let length = longest.min(self.length() - start);
            let batch = Batch {
                chunk: self,
                start,
                length,
            };
            evaluator.evaluate(&batch, lookup);
            start += length;
        }
        evaluator
            .finish()
            .map(|index| self.describe(index as usize))
    }
}

struct Batch<'a, C> {
    chunk: &'a C,
    start: usize,
    length: usize,
}

impl<C: ClaimChunk> Positions for &Batch<'_, C> {
    #[inline(always)]
    fn length(&self) -> usize {
        self.length
    }

    #[inline(always)]
    fn write<T: Word>(self, variables: &mut Registers<T>) {
        let batch = self.start..self.start + self.length;
        self.chunk.write(batch, variables);
    }
}
