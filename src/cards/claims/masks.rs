//! Checks a claim about outcomes a word at a time.
//!
//! Such a claim knows a segment only by its *key*: its sum, its turns and the cards that it names,
//! as far as it uses each. Very many segments have the same key. So the claim is evaluated for each
//! key just twice, as if every state were a win and as if every state were a loss:
//!
//! ```text
//!   false if a win     0 0 1 0 0 1 0 0
//!   false if a loss    0 1 0 0 0 1 0 0
//!   a segment's losses 1 0 1 1 0 0 0 1
//!   false there        0 0 0 0 0 1 0 0
//! ```
//!
//! A key gets its masks when it is met for the second time, so keys that never return cost little.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::columns::{BatchBuilder, SegmentPattern, Values};
use crate::cards::tiers::segments::Segment;
use crate::expr::{BatchEvaluator, Claim};
use crate::math::bits::{self, WORD_BITS};
use crate::simd::{Level, dispatch};
use crate::value::Cells;

/// What the map takes for each key, beside the key's numbers, with its room to grow.
const BYTES_PER_ENTRY: usize = 256;

/// One thread's masks for one claim.
pub(super) struct MaskCache<'a> {
    pattern: &'a SegmentPattern<'a>,
    evaluator: BatchEvaluator<'a>,
    level: Level,
    entries: HashMap<Vec<u64>, Entry, FixedState>,
    /// Once the entries take more than `room`, they are all dropped.
    bytes: usize,
    room: usize,
    /// Scratch space.
    key: Vec<u64>,
    batch: BatchBuilder,
}

enum Entry {
    MetOnce,
    /// Neither mask has a bit set, so the outcomes do not matter.
    AlwaysTrue,
    Masks(Masks),
    /// The claim has no value at some state under one outcome, which may not be its true one.
    Undefined,
}

/// A bit for each cell, set where the claim would be false. Void cells have none set.
struct Masks {
    if_win: Vec<u64>,
    if_loss: Vec<u64>,
}

impl<'a> MaskCache<'a> {
    /// `claim` must use no value but the outcome.
    pub(super) fn new(
        claim: &'a Claim,
        pattern: &'a SegmentPattern,
        room: usize,
        level: Level,
    ) -> Self {
        Self {
            pattern,
            evaluator: BatchEvaluator::new(claim, claim.analyse(&pattern.bounds), level),
            level,
            entries: HashMap::default(),
            bytes: 0,
            room,
            key: Vec::new(),
            batch: BatchBuilder::default(),
        }
    }

    /// The number of states of a segment where the claim is false, if its masks can tell. It then
    /// has a value at every state.
    pub(super) fn failures(&mut self, segment: &Segment, cells: &Cells) -> Option<u64> {
        self.pattern.key_of(segment, &mut self.key);
        match self.entries.get(&self.key) {
            Some(Entry::Masks(masks)) => Some(masks.failures(segment, cells, self.level)),
            Some(Entry::AlwaysTrue) => Some(0),
            Some(Entry::Undefined) => None,
            None => {
                self.remember(Entry::MetOnce, 0);
                None
            }
            Some(Entry::MetOnce) => {
                let Some(masks) = self.masks_of(segment) else {
                    self.remember(Entry::Undefined, 0);
                    return None;
                };
                let mut words = masks.if_win.iter().chain(&masks.if_loss);
                if words.all(|&word| word == 0) {
                    self.remember(Entry::AlwaysTrue, 0);
                    return Some(0);
                }
                let failures = masks.failures(segment, cells, self.level);
                let bytes = 2 * size_of_val(&masks.if_win[..]);
                self.remember(Entry::Masks(masks), bytes);
                Some(failures)
            }
        }
    }

    fn remember(&mut self, entry: Entry, bytes: usize) {
        if self.bytes > self.room {
            self.entries.clear();
            self.bytes = 0;
        }
        self.bytes += bytes;
        if self.entries.insert(self.key.clone(), entry).is_none() {
            self.bytes += BYTES_PER_ENTRY + size_of_val(&self.key[..]);
        }
    }

    fn masks_of(&mut self, segment: &Segment) -> Option<Masks> {
        let length = segment.cells.len();
        let mut masks = Masks {
            if_win: vec![0; length.div_ceil(WORD_BITS)],
            if_loss: vec![0; length.div_ceil(WORD_BITS)],
        };
        let capacity = self.evaluator.capacity();
        for start in (0..length).step_by(capacity) {
            let batch = &mut self.batch;
            batch.clear();
            let offsets = start..length.min(start + capacity);
            dispatch!(self.level, |_| batch.add(self.pattern, segment, offsets));
            self.mark_falsehoods(Values::AllWins, &mut masks.if_win, start)?;
            self.mark_falsehoods(Values::AllLosses, &mut masks.if_loss, start)?;
        }
        Some(masks)
    }

    /// Evaluates the states of the batch, the first of which is bit `start` of the mask.
    fn mark_falsehoods(&mut self, values: Values, mask: &mut [u64], start: usize) -> Option<()> {
        let states = self.batch.states(self.pattern, values);
        self.evaluator.run(states, &|_, _| None).ok()?;
        for (index, lanes) in self.evaluator.falsehoods().enumerate() {
            bits::merge(mask, start + index * WORD_BITS, lanes);
        }
        Some(())
    }
}

impl Masks {
    fn failures(&self, segment: &Segment, cells: &Cells, level: Level) -> u64 {
        let start = segment.cells.start;
        dispatch!(level, |_| {
            let mut failures = 0;
            for (index, (if_win, if_loss)) in self.if_win.iter().zip(&self.if_loss).enumerate() {
                let losses = bits::window(&cells.losses, start + index * WORD_BITS);
                failures += u64::from((if_win & !losses | if_loss & losses).count_ones());
            }
            failures
        })
    }
}
