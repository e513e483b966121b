//! Distances and Grundy values, one [`Code`] per cell.
//!
//! Both are coded so that a state's value is `finish` of the `join` of its options, in any order.
//! So one kernel serves both, at each width of code.

mod histogram;
mod side_by_side;
mod sweep;

use std::ops::Range;

use self::histogram::Histogram;
use self::sweep::Worker;
use super::kernel::{Capacity, Kernel, Page, SlotWriter, Slots, Tier};
use super::tier_pair::TierPair;
use crate::cards::tiers::layout::Layout;
use crate::cards::tiers::runs::Runs;
use crate::error::Result;
use crate::job::{PerThread, Task};
use crate::simd::{Level, dispatch};
use crate::value::code::Code;
use crate::value::{Cells, Census, Numbers, Planes, Value};

pub(super) struct NumberKernel<C> {
    /// The distance or the Grundy value.
    value: Value,
    /// A bound on that value.
    largest: u64,
    /// Void cells and padding hold [`Code::NONE`].
    tiers: TierPair<C>,
    threads: PerThread<Worker>,
}

impl<C: Code> NumberKernel<C> {
    pub(super) fn new(layout: &Layout, capacity: Capacity, value: Value) -> Result<Self> {
        let largest = if value == Value::Distance {
            layout.largest_distance()
        } else {
            layout.largest_grundy()
        };
        let group = if sweep::suits_groups::<C>(layout) {
            side_by_side::GROUP
        } else {
            1
        };
        let histogram_bytes = (largest as usize).saturating_mul(size_of::<u64>());
        let mut scratch_bytes = histogram_bytes.saturating_add(histogram::SHORT_BYTES);
        if group > 1 {
            scratch_bytes += group * layout.stride * size_of::<C>();
        }
        Ok(Self {
            value,
            largest,
            tiers: TierPair::of_cells(layout, capacity, group)?,
            threads: PerThread::sized(scratch_bytes),
        })
    }
}

impl<C: Code> Kernel for NumberKernel<C> {
    fn solve(&mut self, tier: Tier, level: Level, task: &Task) -> Result<()> {
        let layout = tier.layout;
        let largest = self.largest;
        self.tiers.fill(tier, task, |chunk| {
            let worker = &mut *self.threads.mine();
            worker.histogram.make_room::<C>(largest);
            dispatch!(level, |isa| worker.solve(isa, layout, largest, chunk));
        })
    }

    fn export(&self, tier: usize, range: Range<usize>, planes: Planes, cells: &mut Cells) {
        let codes = self.tiers.get(tier)[range].iter();
        let numbers = codes.map(|&code| if code == C::NONE { 0 } else { code.decode() });
        if self.value == Value::Distance {
            cells.distance = Numbers::new(planes.distance, numbers);
        } else {
            cells.grundy = Numbers::new(planes.grundy, numbers);
        }
    }

    fn slot_writers<'a>(&'a mut self, slots: Slots<'a>) -> Vec<SlotWriter<'a>> {
        let layout = slots.layout;
        let value = self.value;
        let copy = move |page: &Page, codes: &mut [C]| encode_page(layout, page, value, codes);
        self.tiers
            .slot_writers(slots, slots.page_rows * layout.stride, copy)
    }

    fn forget_counts(&mut self) {
        for mut worker in self.threads.all() {
            worker.histogram = Histogram::default();
        }
    }

    fn add_to(&self, census: &mut Census) {
        for worker in self.threads.all() {
            worker.histogram.add_to::<C>(census, self.value);
        }
    }
}

/// Turns one plane of a page into codes.
fn encode_page<C: Code>(layout: &Layout, page: &Page, value: Value, codes: &mut [C]) {
    let cells = &page.cells;
    let plane = if value == Value::Distance {
        &cells.distance
    } else {
        &cells.grundy
    };
    let codes = &mut codes[..cells.length];
    // A file may hold any number, even one that the code cannot.
    let encode = |at: usize, number: u64| C::encode(number.min(C::LARGEST), cells.is_loss(at));
    if plane.width == 1 {
        // The usual width, in a loop that asks for it only once.
        for (at, (code, &number)) in codes.iter_mut().zip(&plane.bytes).enumerate() {
            *code = encode(at, number.into());
        }
    } else {
        for (at, code) in codes.iter_mut().enumerate() {
            *code = encode(at, plane.get(at).unwrap_or(0));
        }
    }

    // A stored 0 may be a value or a void cell, and only the row's budget tells which.
    let mut runs = Runs::last(layout);
    let ample_budget = sweep::ample_budget(layout, &runs);
    for (row, &budget) in codes.chunks_exact_mut(layout.stride).zip(&page.budgets) {
        row[layout.width..].fill(C::NONE);
        if budget >= ample_budget {
            continue;
        }
        loop {
            let run = &mut row[runs.start..][..layout.run_length()];
            run[runs.live(budget)..].fill(C::NONE);
            if !runs.retreat() {
                break;
            }
        }
    }
}
