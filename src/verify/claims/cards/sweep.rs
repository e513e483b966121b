//! Puts an inquiry to every state of one total, piece by piece as the solver hands them over.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::columns::{Gatherer, Pattern, Values};
use super::findings::{Findings, State};
use super::masks::MaskCache;
use crate::cards::{Segment, TierChunk, TierStream};
use crate::error::Result;
use crate::job::{Job, Lease, lock};
use crate::simd::dispatch;
use crate::value::Value;
use crate::verify::claims::examiner::Examiner;
use crate::verify::claims::inquiry::Inquiry;

/// Shorter segments share their batches, and are not worth a mask.
const LONG_SEGMENT: usize = 32;
/// The most that a thread keeps in masks.
const MASK_BYTES_PER_THREAD: usize = 8 << 20;

pub(super) struct Sweep<'a> {
    inquiry: &'a Inquiry,
    pattern: &'a Pattern<'a>,
    job: &'a Job,
    /// The bytes for each cache of masks, if masks can answer the inquiry.
    mask_room: Option<usize>,
    findings: Mutex<Findings>,
}

/// What one thread keeps from piece to piece.
#[derive(Default)]
struct Worker<'a> {
    claim_masks: Option<MaskCache<'a>>,
    denial_masks: Option<MaskCache<'a>>,
    gatherer: Gatherer,
    examined: Vec<Examined>,
}

/// A segment that went to the examiner.
struct Examined {
    /// How many cells went before it.
    index: u64,
    /// Its first cell in the piece.
    cell: usize,
}

/// What a sweep found, and among how many states.
pub(super) struct Swept {
    pub findings: Findings,
    pub states: u128,
}

/// Whether masks can answer an inquiry that needs these values.
pub(super) fn takes_masks(inquiry: &Inquiry, values: &[Value]) -> bool {
    values.is_empty() && inquiry.measure.is_none()
}

impl<'a> Sweep<'a> {
    pub(super) fn run(
        inquiry: &'a Inquiry,
        pattern: &'a Pattern<'a>,
        values: &[Value],
        job: &'a Job,
    ) -> Result<Swept> {
        let stream = TierStream::new(pattern.layout.clone(), pattern.segments, values, job)?;
        let is_long = pattern.segments.length >= LONG_SEGMENT;
        let has_masks = is_long && takes_masks(inquiry, values);
        let threads = rayon::current_num_threads();
        let memory = has_masks.then(|| Lease::up_to(threads * MASK_BYTES_PER_THREAD));
        let sweep = Self {
            inquiry,
            pattern,
            job,
            // A claim with a premise has two caches.
            mask_room: memory.as_ref().map(|lease| lease.bytes() / threads / 2),
            findings: Mutex::default(),
        };
        let states = stream.run(|worker, piece| sweep.visit(worker, piece))?;
        let findings = std::mem::take(&mut *lock(&sweep.findings));
        Ok(Swept { findings, states })
    }

    fn visit(&self, worker: &mut Worker<'a>, piece: &TierChunk) {
        let findings = lock(&self.findings);
        let end = findings.end(self.inquiry.goes_on()).cloned();
        let first_false = findings.first_false().cloned();
        drop(findings);
        let is_past = |state: &Option<State>, segment: &Segment| {
            state
                .as_ref()
                .is_some_and(|state| state.precedes_all_of(segment))
        };

        let mut examiner = Examiner::new(self.inquiry, &self.pattern.bounds, self.job.level);
        let mut masked_failures = 0;
        worker.examined.clear();
        piece.for_each_segment(|segment| {
            // A slow claim would keep a cancelled job waiting for the end of the piece.
            let is_cancelled = self.job.check_cancelled().is_err();
            if is_cancelled || examiner.is_done() || is_past(&end, segment) {
                return ControlFlow::Break(());
            }
            // Masks only count failures, so the examiner must find any that may be the first.
            match self.failures_by_masks(worker, segment, piece) {
                Some(0) => {}
                Some(failures) if examiner.has_met_false() || is_past(&first_false, segment) => {
                    masked_failures += failures;
                }
                _ => self.gather(worker, &mut examiner, segment, piece),
            }
            ControlFlow::Continue(())
        });
        self.flush(worker, &mut examiner, piece);

        let mut sighting = examiner.finish();
        sighting.failures += masked_failures;
        lock(&self.findings).add(sighting, |index| self.state_at(worker, piece, index));
    }

    /// The states of a segment where the claim is false, if masks settle all that is asked of it.
    fn failures_by_masks(
        &self,
        worker: &mut Worker<'a>,
        segment: &Segment,
        piece: &TierChunk,
    ) -> Option<u64> {
        let room = self.mask_room?;
        let cache_for = |claim| MaskCache::new(claim, self.pattern, room, self.job.level);
        let masks = worker
            .claim_masks
            .get_or_insert_with(|| cache_for(&self.inquiry.claim));
        let failures = masks.failures(segment, &piece.cells);
        if let Some(denial) = self.inquiry.denial_of_premise() {
            let masks = worker.denial_masks.get_or_insert_with(|| cache_for(denial));
            if masks.failures(segment, &piece.cells)? > 0 {
                self.inquiry.premise_holds();
            }
        }
        failures
    }

    /// Hands a segment to the examiner, but for what does not yet fill a batch.
    fn gather(
        &self,
        worker: &mut Worker,
        examiner: &mut Examiner,
        segment: &Segment,
        piece: &TierChunk,
    ) {
        worker.examined.push(Examined {
            index: examiner.checked() + worker.gatherer.length() as u64,
            cell: segment.cells.start,
        });
        let length = segment.cells.len();
        let capacity = examiner.capacity();
        let mut done = 0;
        while done < length {
            let end = length.min(done + capacity - worker.gatherer.length());
            let gatherer = &mut worker.gatherer;
            dispatch!(self.job.level, |_| gatherer.add(
                self.pattern,
                segment,
                done..end
            ));
            done = end;
            // A batch within one segment has its high cards as flat lines, which cost nothing.
            if gatherer.length() == capacity || length >= capacity {
                self.flush(worker, examiner, piece);
            }
        }
    }

    fn flush(&self, worker: &mut Worker, examiner: &mut Examiner, piece: &TierChunk) {
        let states = worker
            .gatherer
            .states(self.pattern, Values::Solved(&piece.cells));
        examiner.examine(states, &|_, _| None);
        worker.gatherer.clear();
    }

    /// The state that the examiner knows by this index.
    fn state_at(&self, worker: &Worker, piece: &TierChunk, index: u64) -> State {
        let later = worker
            .examined
            .partition_point(|segment| segment.index <= index);
        let examined = &worker.examined[later - 1];
        let offset = (index - examined.index) as usize;
        let mut played = Vec::new();
        piece.for_each_segment(|segment| {
            if segment.cells.start < examined.cell {
                return ControlFlow::Continue(());
            }
            played = segment.played_at(self.pattern.layout, offset);
            ControlFlow::Break(())
        });
        let valuation = piece.cells.get(examined.cell + offset);
        State { played, valuation }
    }
}
