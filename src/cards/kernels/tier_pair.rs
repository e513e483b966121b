//! The two tiers that a kernel has in memory, and the chunks in which threads fill one of them.

use bytemuck::Pod;
use rayon::prelude::*;

use super::kernel::{Capacity, Page, SlotWriter, Slots, Tier, TierRows};
use crate::cards::tiers::cursor::RowCursor;
use crate::cards::tiers::layout::Layout;
use crate::cards::tiers::row::{Row, RowList};
use crate::error::Result;
use crate::job::Task;
use crate::simd::Buffer;

/// About the cells in a chunk, where each cell is an item.
const CELLS_PER_CHUNK: usize = 1 << 17;
/// Batches of several chunks keep a thread on neighbouring rows, which share children.
const MOST_CHUNKS_PER_BATCH: usize = 16;

/// Even tiers use one buffer, and odd tiers the other. An item is a cell, or a word of cells.
pub(super) struct TierPair<T> {
    even: Buffer<T>,
    odd: Buffer<T>,
    rows_per_chunk: usize,
    items_per_chunk: usize,
}

impl<T: Pod + Send + Sync> TierPair<T> {
    /// `items_in(rows)` is the room that `rows` rows take.
    pub(super) fn new(
        capacity: Capacity,
        rows_per_chunk: usize,
        items_in: impl Fn(usize) -> usize,
    ) -> Result<Self> {
        Ok(Self {
            even: Buffer::zeroed(items_in(capacity.even))?,
            odd: Buffer::zeroed(items_in(capacity.odd))?,
            rows_per_chunk,
            items_per_chunk: items_in(rows_per_chunk),
        })
    }

    /// One item per cell, in chunks that are a multiple of `group` rows.
    pub(super) fn of_cells(layout: &Layout, capacity: Capacity, group: usize) -> Result<Self> {
        let rows = (CELLS_PER_CHUNK / layout.stride).max(1);
        let rows_per_chunk = rows.next_multiple_of(group);
        Self::new(capacity, rows_per_chunk, |rows| rows * layout.stride)
    }

    pub(super) fn get(&self, tier: usize) -> &[T] {
        if tier.is_multiple_of(2) {
            &self.even
        } else {
            &self.odd
        }
    }

    /// A writer for each slot, which has `items_per_page`. It runs `copy` on the page and the slot.
    pub(super) fn slot_writers<'a>(
        &'a mut self,
        slots: Slots,
        items_per_page: usize,
        copy: impl Fn(&Page, &mut [T]) + Copy + Send + 'a,
    ) -> Vec<SlotWriter<'a>> {
        let buffer = if slots.tier.is_multiple_of(2) {
            &mut self.even
        } else {
            &mut self.odd
        };
        let mut later_slots = buffer.chunks_mut(items_per_page);
        let mut passed = 0;
        let mut slot_writers: Vec<SlotWriter> = Vec::with_capacity(slots.numbers.len());
        for &number in slots.numbers {
            let slot = later_slots.nth(number - passed);
            let slot = slot.expect("every slot lies within the buffer");
            slot_writers.push(Box::new(move |page| copy(page, slot)));
            passed = number + 1;
        }
        slot_writers
    }

    /// Runs `solve` on the chunks of a tier, in parallel. Once the job is cancelled, each thread
    /// stops at the end of its chunk.
    pub(super) fn fill(
        &mut self,
        tier: Tier,
        task: &Task,
        solve: impl Fn(Chunk<'_, T>) + Sync,
    ) -> Result<()> {
        let buffer: &mut [T];
        let children: &[T];
        if tier.number.is_multiple_of(2) {
            buffer = &mut self.even;
            children = &self.odd;
        } else {
            buffer = &mut self.odd;
            children = &self.even;
        }
        let tier_rows = match tier.rows {
            TierRows::Whole(tree) => tree.rows(tier.number),
            TierRows::Listed(list) => list.length(),
        };
        let rows_per_chunk = self.rows_per_chunk;
        let chunks = buffer
            .par_chunks_mut(self.items_per_chunk)
            .take(tier_rows.div_ceil(rows_per_chunk))
            .enumerate()
            .with_max_len(MOST_CHUNKS_PER_BATCH);
        chunks.try_for_each(|(index, items)| {
            let first = index * rows_per_chunk;
            let count = rows_per_chunk.min(tier_rows - first);
            let layout = tier.layout;
            let walk = match tier.rows {
                TierRows::Whole(tree) => {
                    Walk::Tree(RowCursor::new(layout, tree, tier.number, first))
                }
                TierRows::Listed(list) => Walk::List {
                    layout,
                    list,
                    first,
                },
            };
            let rows = ChunkRows {
                walk,
                count,
                visited: 0,
            };
            solve(Chunk {
                rows,
                items,
                children,
            });
            task.advance((count * layout.width) as u64)
        })
    }
}

/// Consecutive rows to solve.
pub(super) struct Chunk<'a, T> {
    pub rows: ChunkRows<'a>,
    /// Room for those rows, or for more. It still holds an older tier.
    pub items: &'a mut [T],
    /// Rows of the next tier, which include all their children.
    pub children: &'a [T],
}

pub(super) struct ChunkRows<'a> {
    walk: Walk<'a>,
    pub count: usize,
    visited: usize,
}

enum Walk<'a> {
    Tree(RowCursor<'a>),
    List {
        layout: &'a Layout,
        list: &'a RowList,
        first: usize,
    },
}

impl ChunkRows<'_> {
    /// The next row; call it at most `count` times.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Row<'_> {
        let index = self.visited;
        self.visited += 1;
        match &mut self.walk {
            Walk::Tree(cursor) => {
                if index > 0 {
                    cursor.advance();
                }
                cursor.row()
            }
            Walk::List {
                layout,
                list,
                first,
            } => list.row(layout, *first + index),
        }
    }
}
