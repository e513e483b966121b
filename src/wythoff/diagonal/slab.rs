//! Some consecutive rows of the triangle n <= m: which of their cells have a value so far.

use std::ops::Range;

use super::pass::{FULL_STRIP, Pass, STRIP_CELLS, Strip};
use crate::math::bits;

pub(super) struct Slab {
    rows: Vec<SlabRow>,
    /// The rows' strips, one row after another.
    strips: Vec<Strip>,
}

struct SlabRow {
    n: usize,
    /// Its part of the slab's strips.
    strips: Range<usize>,
    /// How many strips at its start are known to be full.
    full_strips: usize,
    /// G(n, n).
    diagonal: Option<u32>,
}

impl Slab {
    /// The memory of all the slabs of a triangle, with the values that they yield.
    pub(super) fn bytes_of_all(bound: u64) -> u128 {
        let side = u128::from(bound) + 1;
        let besides_per_row = size_of::<SlabRow>() + size_of::<Strip>() + size_of::<u32>();
        side * side / 2 / u128::from(u8::BITS) + side * besides_per_row as u128
    }

    pub(super) fn new(numbers: Range<usize>, side: usize) -> Self {
        let mut rows = Vec::with_capacity(numbers.len());
        let mut end = 0;
        for n in numbers {
            let start = end;
            end += (side - n).div_ceil(STRIP_CELLS);
            rows.push(SlabRow {
                n,
                strips: start..end,
                full_strips: 0,
                diagonal: None,
            });
        }
        let mut strips = vec![Strip::default(); end];
        // The cells past the side count as having a value, so that they never take one.
        for row in &rows {
            let words = strips[row.strips.clone()].as_flattened_mut();
            for cell in side - row.n..row.strips.len() * STRIP_CELLS {
                bits::set(words, cell);
            }
        }
        Self { rows, strips }
    }

    /// Assigns the pass's values to each row in turn. Returns how many cells took a value.
    #[inline(always)]
    pub(super) fn sweep(&mut self, pass: &mut Pass) -> u64 {
        let mut cells = 0;
        for row in &mut self.rows {
            let strips = &mut self.strips[row.strips.clone()];
            while strips.get(row.full_strips) == Some(&FULL_STRIP) {
                row.full_strips += 1;
            }
            let assigned = pass.assign(row.n, strips, row.full_strips);
            cells += assigned.cells;
            row.diagonal = row.diagonal.or(assigned.diagonal);
        }
        cells
    }

    pub(super) fn has_its_diagonal(&self) -> bool {
        self.rows.iter().all(|row| row.diagonal.is_some())
    }

    /// G(n, n) for each row, once the slab has its diagonal.
    pub(super) fn into_diagonal(self) -> impl Iterator<Item = u32> {
        self.rows.into_iter().filter_map(|row| row.diagonal)
    }
}
