//! Puts an inquiry to the positions of one piece, a batch at a time.

use super::inquiry::Inquiry;
use super::sighting::{Part, Sighting, Undefined};
use crate::expr::{BatchEvaluator, Claim, FailedLane, Interval, Lookup, MinMaxTracker, Positions};
use crate::simd::Level;

pub(super) struct Examiner<'a> {
    inquiry: &'a Inquiry,
    batch: BatchEvaluator<'a>,
    /// Dropped once the premise has held.
    denial_of_premise: Option<BatchEvaluator<'a>>,
    tracker: Option<MinMaxTracker<'a>>,
    sighting: Sighting,
}

impl<'a> Examiner<'a> {
    /// For positions whose variables are within `bounds`.
    pub(super) fn new(inquiry: &'a Inquiry, bounds: &[Interval], level: Level) -> Self {
        let batch_for = |claim| BatchEvaluator::new(claim, Claim::analyse(claim, bounds), level);
        let measure = inquiry.measure.as_ref();
        Self {
            inquiry,
            batch: batch_for(&inquiry.claim),
            denial_of_premise: inquiry.denial_of_premise().map(batch_for),
            tracker: measure.map(|measure| MinMaxTracker::new(measure, bounds, level)),
            sighting: Sighting::default(),
        }
    }

    /// The most positions in a batch.
    pub(super) fn capacity(&self) -> usize {
        let mut capacity = self.batch.capacity();
        if let Some(denial) = &self.denial_of_premise {
            capacity = capacity.min(denial.capacity());
        }
        if let Some(tracker) = &self.tracker {
            capacity = capacity.min(tracker.capacity());
        }
        capacity
    }

    /// The lanes that it has taken so far.
    pub(super) fn checked(&self) -> u64 {
        self.sighting.checked
    }

    pub(super) fn has_met_false(&self) -> bool {
        self.sighting.first_false.is_some()
    }

    /// Whether the later positions of the piece make no difference.
    pub(super) fn is_done(&self) -> bool {
        let stops = self.sighting.first_false.is_some() && !self.inquiry.goes_on();
        stops || self.sighting.undefined.is_some()
    }

    /// Takes the next positions.
    pub(super) fn examine(&mut self, positions: impl Positions + Copy, lookup: Lookup) {
        let mut checked = positions.length();
        if self.is_done() || checked == 0 {
            return;
        }
        self.watch_premise(positions, lookup);
        if let Err(failed) = self.check_claim(positions, &mut checked, lookup) {
            checked = failed.lane;
            self.give_up(failed, Part::Claim);
        }
        // Any failure of the measure that is found here comes before that of the claim.
        if let Some(tracker) = &mut self.tracker
            && let Err(failed) = tracker.read(positions, checked, lookup)
        {
            self.give_up(failed, Part::Measure);
        }
        self.sighting.checked += checked as u64;
    }

    pub(super) fn finish(self) -> Sighting {
        Sighting {
            extremes: self.tracker.and_then(MinMaxTracker::into_extremes),
            ..self.sighting
        }
    }

    /// Where the premise has no value, neither has the claim, which reports that.
    fn watch_premise(&mut self, positions: impl Positions, lookup: Lookup) {
        let Some(denial) = &mut self.denial_of_premise else {
            return;
        };
        let _ = denial.run(positions, lookup);
        if denial.first_false().is_some() {
            self.inquiry.premise_holds();
            self.denial_of_premise = None;
        }
    }

    /// Cuts `lanes` short after a counterexample that ends the run.
    fn check_claim(
        &mut self,
        positions: impl Positions,
        lanes: &mut usize,
        lookup: Lookup,
    ) -> Result<(), FailedLane> {
        let evaluated = self.batch.run(positions, lookup);
        let Some(lane) = self.batch.first_false() else {
            return evaluated;
        };
        let index = self.index_of(lane);
        self.sighting.first_false.get_or_insert(index);
        if !self.inquiry.goes_on() {
            *lanes = lane + 1;
            return Ok(());
        }
        for falsehoods in self.batch.falsehoods() {
            self.sighting.failures += u64::from(falsehoods.count_ones());
        }
        evaluated
    }

    fn give_up(&mut self, failed: FailedLane, part: Part) {
        self.sighting.undefined = Some(Undefined {
            index: self.index_of(failed.lane),
            failure: failed.failure,
            part,
        });
    }

    fn index_of(&self, lane: usize) -> u64 {
        self.sighting.checked + lane as u64
    }
}
