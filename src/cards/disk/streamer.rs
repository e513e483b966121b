//! Solves a stretch of one tier in batches, and reads back the pages of the next that each needs.

use std::ops::Range;

use super::diagram::Diagram;
use super::lister::Lister;
use super::room::{Room, Sizing};
use crate::cards::kernels::{Capacity, Kernels, Page, Slots, Tier, TierRows};
use crate::cards::tiers::layout::Layout;
use crate::error::Result;
use crate::job::{Job, Lease, PerThread, Reservation, Task};
use crate::value::{Cells, Planes, Value};

/// The kernels' buffers, by the tier numbers that select them.
const BATCH: usize = 0;
const WINDOW: usize = 1;

/// A tier that was solved earlier, wherever it is kept.
pub(crate) trait SolvedTier: Sync {
    fn diagram(&self) -> &Diagram;

    /// Threads call this side by side, each mostly going forwards.
    fn read(&self, cells: Range<usize>) -> Result<Cells>;
}

/// Consecutive blocks of a tier to solve.
pub(crate) struct BlockRange<'a> {
    pub diagram: &'a Diagram,
    /// They start with a block, and end with one or with the tier. They need not be whole rows.
    pub cells: Range<usize>,
    pub block_cells: usize,
    pub planes: Planes,
    /// `None` for the last tier.
    pub next: Option<&'a dyn SolvedTier>,
}

pub(crate) struct Streamer {
    pub layout: Layout,
    /// They count each row in the stretch that has its first cell.
    pub kernels: Kernels,
    room: Room,
    /// A turn to bring a page in. When pages are huge, there are fewer than threads.
    turns: PerThread<()>,
    /// Whether pages need their budgets.
    has_numbers: bool,
    _memory: Reservation,
    _lease: Lease,
}

impl Streamer {
    /// A streamer for tiers of up to `widest` rows. It borrows half of the memory that is spare.
    pub(crate) fn new(layout: Layout, values: &[Value], widest: usize, job: &Job) -> Result<Self> {
        let sizing = Sizing::new(&layout, values, widest);
        let least = sizing.least_bytes();
        let memory = job.reserve(least, || format!("total {}", layout.total))?;

        let room = sizing.within(
            least + Lease::on_offer() as u128,
            rayon::current_num_threads(),
        );
        let lease = Lease::up_to(sizing.bytes(room).saturating_sub(least) as usize);
        Ok(Self {
            _memory: memory,
            _lease: lease,
            ..Self::in_room(layout, values, room, job)?
        })
    }

    /// A streamer with just this room, which the budget does not hear of.
    pub(super) fn in_room(layout: Layout, values: &[Value], room: Room, job: &Job) -> Result<Self> {
        let capacity = Capacity {
            even: room.batch_rows,
            odd: room.slots * room.page_rows,
        };
        let transit_bytes = Sizing::new(&layout, values, room.batch_rows).transit_bytes(room);
        Ok(Self {
            kernels: Kernels::new(&layout, capacity, values, job.level)?,
            layout,
            room,
            turns: PerThread::sized(transit_bytes as usize),
            has_numbers: values.iter().any(Value::is_plane),
            _memory: Reservation::default(),
            _lease: Lease::default(),
        })
    }

    /// Solves a stretch, and shows `take` its blocks in order, a few at a time.
    pub(crate) fn solve(
        &mut self,
        stretch: &BlockRange,
        task: &Task,
        mut take: impl FnMut(&Blocks) -> Result<()>,
    ) -> Result<()> {
        let cells = &stretch.cells;
        if cells.is_empty() {
            return Ok(());
        }
        let layout = &self.layout;
        let stride = layout.stride;
        let end_row = cells.end.div_ceil(stride);
        let mut row = cells.start / stride;
        let first_row = stretch.diagram.odometer_at(layout, row);
        let next_diagram = stretch.next.map(SolvedTier::diagram);
        let mut lister = Lister::new(layout, first_row, next_diagram, self.room);
        let mut carried = Cells::default();
        let mut first_untaken = cells.start;
        while row < end_row {
            // A row that starts in an earlier stretch is solved alone, so that it can go uncounted.
            let is_borrowed = row * stride < cells.start;
            let most_rows = if is_borrowed { 1 } else { self.room.batch_rows };
            lister.list_batch(most_rows.min(end_row - row));
            let missing = lister.window.end_batch();
            if let Some(next) = stretch.next {
                let numbers: Vec<usize> = missing.iter().map(|placed| placed.slot).collect();
                let pages: Vec<usize> = missing.iter().map(|placed| placed.page).collect();
                let slots = Slots {
                    layout,
                    tier: WINDOW,
                    page_rows: self.room.page_rows,
                    numbers: &numbers,
                };
                self.kernels.import(slots, &pages, |page, take_in| {
                    let _turn = self.turns.mine();
                    take_in(&read_page(slots, next, page, self.has_numbers)?);
                    Ok(())
                })?;
            }
            let tier = Tier {
                layout,
                rows: TierRows::Listed(&lister.list),
                number: BATCH,
            };
            self.kernels.solve(tier, task)?;
            if is_borrowed {
                self.kernels.forget_counts();
            }

            let batch_start = row * stride;
            row += lister.list.length();
            let solved_end = cells.end.min(row * stride);
            let mut taken_end = solved_end;
            if solved_end < cells.end {
                taken_end -= solved_end % stretch.block_cells;
            }
            let blocks = Blocks {
                range: first_untaken..taken_end,
                stretch,
                kernels: &self.kernels,
                batch_start,
                carried: &carried,
            };
            if !blocks.range.is_empty() {
                take(&blocks)?;
            }
            carried = blocks.cells(taken_end..solved_end);
            first_untaken = taken_end;
        }
        Ok(())
    }
}

fn read_page(slots: Slots, tier: &dyn SolvedTier, page: usize, with_budgets: bool) -> Result<Page> {
    let layout = slots.layout;
    let first = page * slots.page_rows;
    let end = tier.diagram().rows().min(first + slots.page_rows);
    let cells = tier.read(first * layout.stride..end * layout.stride)?;
    let mut budgets = Vec::new();
    if with_budgets {
        let mut row = tier.diagram().odometer_at(layout, first);
        for _ in first..end {
            budgets.push(row.budget);
            row.advance_in_tier();
        }
    }
    Ok(Page { cells, budgets })
}

/// Whole blocks that have just been solved.
pub(crate) struct Blocks<'a> {
    /// Their cells, numbered within the tier.
    pub range: Range<usize>,
    stretch: &'a BlockRange<'a>,
    kernels: &'a Kernels,
    /// The first cell that the kernels hold.
    batch_start: usize,
    /// The cells from the start of `range` up to there, which earlier batches left.
    carried: &'a Cells,
}

impl Blocks<'_> {
    pub(crate) fn cells(&self, range: Range<usize>) -> Cells {
        let start = range.start.max(self.batch_start) - self.batch_start;
        let end = range.end.max(self.batch_start) - self.batch_start;
        let fresh = self.kernels.cells(BATCH, start..end, self.stretch.planes);
        if range.start >= self.batch_start {
            return fresh;
        }
        let from = range.start - self.range.start;
        let mut cells = self.carried.slice(from..from + range.len() - fresh.length);
        cells.append(&fresh, 0..fresh.length);
        cells
    }
}
