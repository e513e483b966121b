//! Evaluates a claim on one chunk of positions, a batch at a time.

use super::batch::BatchEvaluator;
use super::chunk_result::{ChunkResult, Undefined};
use super::claim::Claim;
use super::compiled_claim::CompiledClaim;
use super::failure::FailedLane;
use super::interval_analysis::Interval;
use super::min_max::MinMaxTracker;
use super::positions::Positions;
use super::vocabulary::Lookup;
use crate::simd::Level;

/// It knows each position by its *index*: the number of lanes that it took before that one.
pub(crate) struct ClaimEvaluator<'a> {
    claim: &'a CompiledClaim,
    batch: BatchEvaluator<'a>,
    /// Dropped once the premise has held.
    denial_of_premise: Option<BatchEvaluator<'a>>,
    tracker: Option<MinMaxTracker<'a>>,
    result: ChunkResult<u64>,
}

impl<'a> ClaimEvaluator<'a> {
    /// For positions whose variables are within `bounds`.
    pub(crate) fn new(claim: &'a CompiledClaim, bounds: &[Interval], level: Level) -> Self {
        let batch_for = |claim| BatchEvaluator::new(claim, Claim::analyse(claim, bounds), level);
        let measure = claim.measure.as_ref();
        Self {
            claim,
            batch: batch_for(&claim.claim),
            denial_of_premise: claim.denial_of_premise().map(batch_for),
            tracker: measure.map(|measure| MinMaxTracker::new(measure, bounds, level)),
            result: ChunkResult::EMPTY,
        }
    }

    /// The most positions in a batch.
    pub(crate) fn capacity(&self) -> usize {
        let mut capacity = self.batch.capacity();
        if let Some(denial) = &self.denial_of_premise {
            capacity = capacity.min(denial.capacity());
        }
        if let Some(tracker) = &self.tracker {
            capacity = capacity.min(tracker.capacity());
        }
        capacity
    }

    /// The index of the next position.
    pub(crate) fn next_index(&self) -> u64 {
        self.result.checked as u64
    }

    pub(crate) fn has_met_false(&self) -> bool {
        self.result.first_false.is_some()
    }

    /// Whether the later positions of the chunk make no difference.
    pub(crate) fn is_done(&self) -> bool {
        self.claim.stops_after(&self.result)
    }

    /// Takes the next positions.
    pub(crate) fn evaluate(&mut self, positions: impl Positions + Copy, lookup: Lookup) {
        let mut checked = positions.length();
        if self.is_done() || checked == 0 {
            return;
        }
        self.evaluate_premise(positions, lookup);
        let first = self.next_index();
        let undefined = |failed: FailedLane, is_measure| Undefined {
            position: first + failed.lane as u64,
            failure: failed.failure,
            is_measure,
        };
        let mut failed = self.batch.run(positions, lookup).err();
        if let Some(lane) = self.batch.first_false() {
            self.result.first_false.get_or_insert(first + lane as u64);
            for falsehoods in self.batch.falsehoods() {
                self.result.failures += u128::from(falsehoods.count_ones());
            }
            if !self.claim.goes_on {
                checked = lane + 1;
                failed = None;
            }
        }
        if let Some(failed) = failed {
            checked = failed.lane;
            self.result.undefined = Some(undefined(failed, false));
        }
        // Any failure of the measure that is found here comes before that of the claim.
        if let Some(tracker) = &mut self.tracker
            && let Err(failed) = tracker.read(positions, checked, lookup)
        {
            self.result.undefined = Some(undefined(failed, true));
        }
        self.result.checked += checked as u128;
    }

    pub(crate) fn finish(self) -> ChunkResult<u64> {
        ChunkResult {
            extremes: self.tracker.and_then(MinMaxTracker::into_extremes),
            ..self.result
        }
    }

    /// Where the premise has no value, neither has the claim, which reports that.
    fn evaluate_premise(&mut self, positions: impl Positions, lookup: Lookup) {
        let Some(denial) = &mut self.denial_of_premise else {
            return;
        };
        let _ = denial.run(positions, lookup);
        if denial.first_false().is_some() {
            self.claim.premise_holds();
            self.denial_of_premise = None;
        }
    }
}
