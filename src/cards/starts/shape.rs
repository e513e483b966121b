//! Where the states of several totals lie when they are solved side by side, and what that costs.
//!
//! The digits of a multiset are cut into three groups, from the lowest card up:
//!
//! ```text
//!   lane digits    tell the bits of a vector apart. What room they leave holds further totals:
//!                  | the first total's 125 multisets | the next total's 125 | unused |
//!   block digits   tell the vectors of a block apart. A block fits in the first-level cache.
//!   outer digits   tell the blocks apart. Blocks are solved in turn, from the last to the first.
//! ```
//!
//! Void states take room and time like any other, unless a whole block is void.

use std::ops::RangeInclusive;

use crate::cards::rules::Rules;
use crate::cards::tiers::estimate::rows_by_split;
use crate::cards::tiers::layout::{Digit, Layout, Padding};
use crate::cards::tiers::plan::{COUNTING, TierPlan};
use crate::cards::tiers::runs::Extremes;
use crate::job::Lease;
use crate::simd::{LANES, Vector};

/// Vectors that stay in registers while all their children are read.
pub(super) const PIECE: usize = 4;
/// A block takes further digits up to this many vectors.
const USUAL_BLOCK: usize = 1 << 10;
/// The lowest of its digits alone may take this many.
const BLOCK_PADDING: Padding = Padding {
    from_width: 1,
    multiple: PIECE,
    widest: 1 << 14,
};
/// There is a mask for each sum up to that of the lane digits, so those must be small.
const GREATEST_LANE_SUM: u64 = 1 << 12;

/// Rough times in nanoseconds, in the scale of [`TierPlan::time`]. No answer depends on them.
const PER_STEP: f64 = 20.0;
const PER_OUTER_DIGIT: f64 = 4.0;
const PER_MASK: f64 = 0.3;
/// For each vector: reading one child, shifting it, and fetching it from past the caches.
const PER_CHILD: f64 = 0.5;
const PER_SHIFT: f64 = 1.2;
const PER_FAR_CHILD: f64 = 2.0;
const CACHED_BYTES: usize = 8 << 20;
const PER_FRESH_BYTE: f64 = 0.3;

/// The cards played of one group of digits.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub spent: u64,
    pub turns: usize,
    pub left: Extremes,
}

impl Part {
    /// The multiset with this number, in mixed radix with the lowest card fastest. Its counts are
    /// left in `played`.
    #[inline(always)]
    pub(super) fn numbered(digits: &[Digit], mut number: usize, played: &mut [u64]) -> Self {
        let mut spent = 0;
        let mut turns = 0;
        for (digit, count) in digits.iter().zip(played.iter_mut()) {
            let radix = digit.cap as usize + 1;
            *count = (number % radix) as u64;
            number /= radix;
            spent += *count * digit.value;
            turns += *count as usize;
        }
        Self {
            spent,
            turns,
            left: Extremes::left(digits, played),
        }
    }
}

#[derive(Clone)]
pub(super) struct Shape {
    /// Its low digits are the lane digits, and its total is the last.
    pub lanes: Layout,
    /// It has all the other digits: the block's are low, and the outer ones high.
    pub block: Layout,
    /// For each outer digit, the distance in blocks that one more such card moves.
    pub outer_steps: Vec<usize>,
    pub blocks: usize,
    /// The blocks that are kept: as many as the longest move passes.
    pub ring_blocks: usize,
}

impl Shape {
    /// The shape for these totals with the least time, among those whose ring fits in `memory`.
    pub(super) fn quickest(
        rules: &Rules,
        totals: RangeInclusive<u64>,
        memory: usize,
    ) -> Option<Self> {
        let last = *totals.end();
        let shapes =
            (0..).map_while(|lane_digits| Self::new(rules, last, lane_digits, USUAL_BLOCK));
        let time = |shape: &Self| shape.time_per_total(&totals, shape.blocks as f64, memory);
        shapes
            .filter(|shape| shape.ring_bytes() <= memory)
            .min_by(|a, b| time(a).total_cmp(&time(b)))
    }

    /// `None` if the lane digits do not fit in a vector, or the rest is too large or too small.
    pub(super) fn new(
        rules: &Rules,
        last: u64,
        lane_digits: usize,
        usual_block: usize,
    ) -> Option<Self> {
        let unpadded = Padding {
            from_width: 1,
            multiple: 1,
            widest: LANES,
        };
        let lanes = Layout::padded(rules, last, lane_digits, unpadded)?;
        if sum_of(lanes.low()) > GREATEST_LANE_SUM || lanes.high().first()?.cap == 0 {
            return None;
        }
        let rest = Layout {
            digits: lanes.high().to_vec(),
            ..lanes.clone()
        };
        let mut block = rest.clone().split(1, BLOCK_PADDING)?;
        while let Some(wider) = rest.clone().split(block.steps.len() + 1, BLOCK_PADDING)
            && wider.width <= usual_block
        {
            block = wider;
        }

        let mut outer_steps = Vec::new();
        let mut blocks: usize = 1;
        let mut ring_blocks = 1;
        for digit in block.high() {
            outer_steps.push(blocks);
            if digit.cap > 0 {
                ring_blocks = blocks;
            }
            blocks = blocks.checked_mul(usize::try_from(digit.cap + 1).ok()?)?;
        }
        // With room to count them all in bytes, nothing later can overflow.
        blocks.checked_mul(2 * block.stride * size_of::<Vector>())?;
        Some(Self {
            lanes,
            block,
            outer_steps,
            blocks,
            ring_blocks,
        })
    }

    pub(super) fn totals_per_pass(&self) -> usize {
        LANES / self.lanes.width
    }

    /// The most lane cards that can be played.
    pub(super) fn lag(&self) -> usize {
        self.lanes
            .low()
            .iter()
            .map(|digit| digit.cap as usize)
            .sum()
    }

    pub(super) fn ring_bytes(&self) -> usize {
        self.ring_blocks * self.block.stride * size_of::<Vector>()
    }

    /// How many passes over `totals` can run at once.
    pub(super) fn rings_for(&self, totals: &RangeInclusive<u64>, memory: usize) -> usize {
        let most = rayon::current_num_threads().min(memory / self.ring_bytes());
        most.min(self.passes_for(totals) as usize).max(1)
    }

    /// Whether it solves the plan's total sooner than the plan does, as one of the totals from
    /// `first` on.
    pub(super) fn beats(&self, plan: &TierPlan, first: u64) -> bool {
        let outer_rows = rows_by_split(self.block.high(), plan.layout.total, COUNTING);
        let live_blocks = outer_rows[0].all as f64;
        let totals = first..=self.lanes.total;
        let alone = plan.time(&[]) / rayon::current_num_threads() as f64;
        self.time_per_total(&totals, live_blocks, Lease::on_offer()) < alone
    }

    fn passes_for(&self, totals: &RangeInclusive<u64>) -> u64 {
        (totals.end() - totals.start()) / self.totals_per_pass() as u64 + 1
    }

    fn time_per_total(&self, totals: &RangeInclusive<u64>, live_blocks: f64, memory: usize) -> f64 {
        let stride = self.block.stride;
        let is_far = |&&step: &&usize| step * stride * size_of::<Vector>() > CACHED_BYTES;
        let per_vector = PER_CHILD * self.lanes.digits.len() as f64
            + PER_SHIFT * self.lanes.low().len() as f64
            + PER_FAR_CHILD * self.outer_steps.iter().filter(is_far).count() as f64;
        let different_sums = stride.min(sum_of(self.block.low()) as usize + 1);
        let masks = (self.lag() + 1) * (different_sums + self.outer_steps.len());
        let per_block = per_vector * stride as f64 + PER_MASK * masks as f64;
        let per_step = PER_STEP + PER_OUTER_DIGIT * self.outer_steps.len() as f64;
        let lag = self.lag() as f64;
        let per_pass = (self.blocks as f64 + lag) * per_step + (live_blocks + lag) * per_block;

        let rings = self.rings_for(totals, memory) as u64;
        let rounds = self.passes_for(totals).div_ceil(rings);
        let time = rounds as f64 * per_pass + PER_FRESH_BYTE * self.ring_bytes() as f64;
        time / (totals.end() - totals.start() + 1) as f64
    }
}

/// The sum of all the cards of `digits` that can be played.
pub(super) fn sum_of(digits: &[Digit]) -> u64 {
    digits.iter().map(|digit| digit.cap * digit.value).sum()
}
