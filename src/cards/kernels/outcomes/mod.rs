//! Wins and losses, one bit per state, set for a loss.
//!
//! A state is a loss if it is [open] and none of its children is a loss. Two kernels work that out
//! and give the same bits: the [wide] one takes 256 rows at once, and the [narrow] one any row.

mod counts;
mod low_moves;
mod masks;
mod narrow;
mod open;
mod transpose;
mod wide;

use std::ops::Range;
use std::sync::OnceLock;

pub(crate) use self::low_moves::LowMoves;
pub(crate) use self::wide::suits_wide_kernel;
use super::kernel::{Capacity, Kernel, Page, SlotWriter, Slots, Tier};
use super::tier_pair::TierPair;
use crate::cards::tiers::layout::{Digit, Layout};
use crate::error::Result;
use crate::job::{PerThread, Task};
use crate::math::bits;
use crate::simd::{LANES, Level, dispatch};
use crate::value::{Cells, Census, Planes};

const CELLS_PER_WORD: usize = u64::BITS as usize;
/// About the cells in a chunk of the narrow kernel, if each row starts on a word.
const CELLS_PER_ALIGNED_CHUNK: usize = 1 << 18;
/// The rows in a chunk otherwise. Chunks must start on a word, so this is a multiple of 64.
const ROWS_PER_UNALIGNED_CHUNK: usize = 4096;
/// So much of the tables counts as part of the program, and not of the job.
const USUAL_TABLE_BYTES: u128 = 1 << 20;

pub(super) struct OutcomeKernel {
    tiers: TierPair<u64>,
    /// Made when a chunk first has enough rows for the wide kernel.
    tables: OnceLock<wide::Tables>,
    threads: PerThread<Worker>,
}

/// What one thread keeps from chunk to chunk.
#[derive(Default)]
struct Worker {
    scratch: wide::Scratch,
    states: u128,
    losses: u128,
}

impl OutcomeKernel {
    pub(super) const BITS_PER_CELL: usize = 1;

    /// The wide kernel has a mask for each sum that the low cards can make.
    pub(super) fn table_bytes(layout: &Layout) -> u128 {
        if !suits_wide_kernel(layout) {
            return 0;
        }
        let worth = |digit: &Digit| u128::from(digit.value) * u128::from(digit.cap);
        let largest_sum: u128 = layout.low().iter().map(worth).sum();
        let mut masks = (largest_sum + 1).min(layout.width as u128);
        if layout.endgame.misere && !layout.endgame.overshoot {
            masks *= 2;
        }
        (masks * layout.stride as u128 / 8).saturating_sub(USUAL_TABLE_BYTES)
    }

    pub(super) fn new(layout: &Layout, capacity: Capacity) -> Result<Self> {
        // The wide kernel writes whole groups of rows, even past the end of a tier.
        let group = if suits_wide_kernel(layout) {
            transpose::GROUP
        } else {
            1
        };
        let words_in = |rows: usize| {
            let cells = rows.next_multiple_of(group) * layout.stride;
            cells.div_ceil(CELLS_PER_WORD)
        };
        Ok(Self {
            tiers: TierPair::new(capacity, rows_per_chunk(layout), words_in)?,
            tables: OnceLock::new(),
            threads: PerThread::new(),
        })
    }
}

fn rows_per_chunk(layout: &Layout) -> usize {
    if suits_wide_kernel(layout) {
        LANES
    } else if layout.stride.is_multiple_of(CELLS_PER_WORD) {
        (CELLS_PER_ALIGNED_CHUNK / layout.stride).max(1)
    } else {
        ROWS_PER_UNALIGNED_CHUNK
    }
}

impl Kernel for OutcomeKernel {
    fn solve(&mut self, tier: Tier, level: Level, task: &Task) -> Result<()> {
        let layout = tier.layout;
        self.tiers.fill(tier, task, |chunk| {
            let worker = &mut *self.threads.mine();
            let counts = if wide::is_faster(layout, chunk.rows.count) {
                let tables = self.tables.get_or_init(|| wide::Tables::new(layout));
                let scratch = &mut worker.scratch;
                dispatch!(level, |isa| wide::solve(
                    isa, layout, tables, chunk, scratch
                ))
            } else {
                dispatch!(level, |_| narrow::solve(layout, chunk))
            };
            worker.states += u128::from(counts.states);
            worker.losses += u128::from(counts.losses);
        })
    }

    fn export(&self, tier: usize, range: Range<usize>, _: Planes, cells: &mut Cells) {
        cells.losses = bits::extract(self.tiers.get(tier), range);
    }

    fn slot_writers<'a>(&'a mut self, slots: Slots<'a>) -> Vec<SlotWriter<'a>> {
        let words_per_page = slots.page_rows * slots.layout.stride / CELLS_PER_WORD;
        let copy = |page: &Page, words: &mut [u64]| {
            let losses = &page.cells.losses;
            words[..losses.len()].copy_from_slice(losses);
        };
        self.tiers.slot_writers(slots, words_per_page, copy)
    }

    fn forget_counts(&mut self) {
        for mut worker in self.threads.all() {
            worker.states = 0;
            worker.losses = 0;
        }
    }

    fn add_to(&self, census: &mut Census) {
        for worker in self.threads.all() {
            census.states += worker.states;
            census.losses += worker.losses;
        }
    }
}
