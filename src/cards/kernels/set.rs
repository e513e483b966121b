//! The kernels of one solve, which all work on the same rows.

use std::ops::Range;

use rayon::prelude::*;

use super::choice::for_values;
use super::kernel::{Capacity, Kernel, Page, SlotWriter, Slots, Tier};
use crate::cards::tiers::layout::Layout;
use crate::error::Result;
use crate::job::Task;
use crate::simd::Level;
use crate::value::{Cells, Census, Planes, Value};

pub(crate) struct Kernels {
    /// The outcome's kernel, then one for each further value.
    each: Vec<Box<dyn Kernel>>,
    level: Level,
}

/// A page on its way into every kernel.
struct PageCopy<'a> {
    page: usize,
    slot_writers: Vec<SlotWriter<'a>>,
}

impl Kernels {
    pub(crate) fn new(
        layout: &Layout,
        capacity: Capacity,
        values: &[Value],
        level: Level,
    ) -> Result<Self> {
        let each = for_values(layout, capacity, values)?;
        Ok(Self { each, level })
    }

    /// The units of progress in solving `rows` rows: one for each cell and kernel.
    pub(crate) fn work(&self, layout: &Layout, rows: u128) -> u128 {
        rows * layout.width as u128 * self.each.len() as u128
    }

    pub(crate) fn solve(&mut self, tier: Tier, task: &Task) -> Result<()> {
        for kernel in &mut self.each {
            kernel.solve(tier, self.level, task)?;
        }
        Ok(())
    }

    /// Cells of the rows solved last, which are of the tier with this number.
    pub(crate) fn cells(&self, tier: usize, range: Range<usize>, planes: Planes) -> Cells {
        let mut cells = Cells {
            length: range.len(),
            ..Cells::default()
        };
        for kernel in &self.each {
            kernel.export(tier, range.clone(), planes, &mut cells);
        }
        cells
    }

    /// Fills each of the `slots` with the page that has the same place in `pages`. `deliver` is
    /// called on all threads, with a page's number and the means to take that page in.
    pub(crate) fn import(
        &mut self,
        slots: Slots,
        pages: &[usize],
        deliver: impl Fn(usize, &mut dyn FnMut(&Page)) -> Result<()> + Sync,
    ) -> Result<()> {
        let mut page_copies = Vec::with_capacity(pages.len());
        for &page in pages {
            let slot_writers = Vec::with_capacity(self.each.len());
            page_copies.push(PageCopy { page, slot_writers });
        }
        for kernel in &mut self.each {
            for (page_copy, writer) in page_copies.iter_mut().zip(kernel.slot_writers(slots)) {
                page_copy.slot_writers.push(writer);
            }
        }
        // Each thread then reads forwards.
        page_copies.sort_unstable_by_key(|page_copy| page_copy.page);
        page_copies.into_par_iter().try_for_each(|mut page_copy| {
            deliver(page_copy.page, &mut |page| {
                for writer in page_copy.slot_writers.drain(..) {
                    writer(page);
                }
            })
        })
    }

    /// The states solved so far. Unlike the census, this adds up no histogram.
    pub(crate) fn states(&self) -> u128 {
        let outcomes = &self.each[0];
        let mut census = Census::default();
        outcomes.add_to(&mut census);
        census.states
    }

    /// Counts over the rows solved so far.
    pub(crate) fn census(&self) -> Census {
        let mut census = Census::default();
        for kernel in &self.each {
            kernel.add_to(&mut census);
        }
        census
    }

    pub(crate) fn forget_counts(&mut self) {
        for kernel in &mut self.each {
            kernel.forget_counts();
        }
    }
}
