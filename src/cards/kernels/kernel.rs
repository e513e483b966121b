//! What the solver asks of each kernel.

use std::ops::Range;

use crate::cards::tiers::layout::Layout;
use crate::cards::tiers::row::RowList;
use crate::cards::tiers::tree::RowTree;
use crate::error::Result;
use crate::job::Task;
use crate::simd::Level;
use crate::value::{Cells, Census, Planes};

/// Rows of one tier of a layout.
#[derive(Clone, Copy)]
pub(crate) struct Tier<'a> {
    pub layout: &'a Layout,
    pub rows: TierRows<'a>,
    /// A kernel has one buffer for the even numbers, and one for the odd.
    pub number: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum TierRows<'a> {
    /// All of them. The other buffer holds all of the next tier.
    Whole(&'a RowTree),
    /// A few. The other buffer holds their children, where the list says.
    Listed(&'a RowList),
}

/// The rows that each of a kernel's buffers has room for.
#[derive(Clone, Copy)]
pub(crate) struct Capacity {
    pub even: usize,
    pub odd: usize,
}

/// Consecutive rows that were solved earlier.
pub(crate) struct Page {
    pub cells: Cells,
    /// The budget of each row. It may be empty if the cells hold outcomes alone.
    pub budgets: Vec<u64>,
}

/// Places for pages in one of a kernel's buffers.
#[derive(Clone, Copy)]
pub(crate) struct Slots<'a> {
    pub layout: &'a Layout,
    /// Which buffer, as in [`Tier::number`].
    pub tier: usize,
    /// The rows of a page, which fill whole words of outcomes. Slot `n` starts `n` pages in.
    pub page_rows: usize,
    /// Ascending.
    pub numbers: &'a [usize],
}

/// Copies a page into one slot.
pub(super) type SlotWriter<'a> = Box<dyn FnOnce(&Page) + Send + 'a>;

/// Solves one kind of value, and holds it for the two latest tiers, or for parts of them.
pub(super) trait Kernel: Send + Sync {
    /// Solves rows of the tier before the latest, and counts their cells off on `task`. If the job
    /// is cancelled it fails, and leaves them unfinished.
    fn solve(&mut self, tier: Tier, level: Level, task: &Task) -> Result<()>;

    /// Copies cells of the latest tier, number `tier`, into this kernel's plane of `cells`.
    fn export(&self, tier: usize, range: Range<usize>, planes: Planes, cells: &mut Cells);

    /// A writer for each of the slots, so that threads can fill them side by side.
    fn slot_writers<'a>(&'a mut self, slots: Slots<'a>) -> Vec<SlotWriter<'a>>;

    /// Adds what this kernel has counted in the rows that it solved.
    fn add_to(&self, census: &mut Census);

    /// Starts counting afresh.
    fn forget_counts(&mut self);
}
