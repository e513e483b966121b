//! What a solve will need, worked out before any of it is done.

use super::folder::Folder;
use crate::cards::{Sizing, TierPlan, TierSizes};
use crate::error::Result;
use crate::job::Job;

/// While a solve that only counts writes one step, it still has the two before.
const STEPS_ON_DISK: usize = 3;
/// Beside its two entries and its cells, a block takes less than this and a share of its cells.
const FRAME_BYTES: u128 = 128;
const WORST_GROWTH_SHARE: u128 = 128;
/// Blocks that a task packs or unpacks at one time, if memory allows.
const BLOCKS_IN_FLIGHT: u128 = 8;

/// What a solve on a cluster will need.
#[derive(Clone, Debug)]
pub struct Forecast {
    steps: u64,
    states: u128,
    is_exact: bool,
    folder_bytes: u128,
    table_bytes: Option<u128>,
    widest_step: u64,
    widest_blocks: u64,
    widest_bytes: u128,
    task_memory: u128,
}

impl Forecast {
    pub(crate) fn of(folder: &Folder, job: &Job) -> Result<Self> {
        let layout = &folder.layout;
        let header = &folder.header;
        let sizes = TierSizes::of(layout, job)?;
        let bytes_of = |rows: usize| {
            let cells = header.planes.bytes_of(rows as u128, layout.stride);
            let per_block = 2 * header.entry_bytes() as u128 + FRAME_BYTES;
            cells + cells / WORST_GROWTH_SHARE + u128::from(folder.blocks_in(rows)) * per_block
        };
        let sum_of = |tiers: &[usize]| tiers.iter().map(|&rows| bytes_of(rows)).sum::<u128>();
        let all_bytes = sum_of(&sizes.rows) + header.encode().len() as u128 + FRAME_BYTES;
        let mut folder_bytes = all_bytes;
        if folder.count_only {
            let neighbours = sizes.rows.windows(STEPS_ON_DISK);
            folder_bytes = neighbours.map(sum_of).max().unwrap_or(all_bytes);
        }

        let widest = sizes.widest();
        let tiers_after = sizes.rows.iter().rev().take_while(|&&rows| rows < widest);
        // A streamer borrows half of what is spare.
        let streaming = 2 * Sizing::new(layout, &header.values, widest).ample_bytes(1);
        let packing = BLOCKS_IN_FLIGHT * header.block_bytes() as u128;
        let offsets = u128::from(folder.blocks_in(widest)) * size_of::<u64>() as u128;
        let plan = TierPlan::of_layout(layout.clone());
        Ok(Self {
            steps: folder.steps(),
            states: plan.states,
            is_exact: plan.has_exact_states(),
            folder_bytes,
            table_bytes: (!folder.count_only).then_some(all_bytes),
            widest_step: tiers_after.count() as u64 + 1,
            widest_blocks: folder.blocks_in(widest),
            widest_bytes: bytes_of(widest),
            task_memory: streaming + packing + offsets + sizes.diagram_bytes as u128,
        })
    }

    /// The number of steps, which run one after another.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The states, or a lower bound on them if they are not [exact](Forecast::is_exact).
    pub fn states(&self) -> u128 {
        self.states
    }

    /// Whether the states were counted exactly, as they are unless the total or the game is huge.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The bytes that the blocks in the folder take at their peak, if none of them compresses.
    pub fn folder_bytes(&self) -> u128 {
        self.folder_bytes
    }

    /// Likewise for the merged table; `None` if the solve only counts.
    pub fn table_bytes(&self) -> Option<u128> {
        self.table_bytes
    }

    /// The step with the most cells.
    pub fn widest_step(&self) -> u64 {
        self.widest_step
    }

    /// The blocks of that step. Shards beyond that number would have nothing to do.
    pub fn widest_blocks(&self) -> u64 {
        self.widest_blocks
    }

    /// The bytes of that step, if none of them compresses.
    pub fn widest_bytes(&self) -> u128 {
        self.widest_bytes
    }

    /// The memory in which a task runs at full speed on one thread, whatever its share of a step.
    /// With less it is slower, or refused; with more it reads less.
    pub fn task_memory(&self) -> u128 {
        self.task_memory
    }
}
