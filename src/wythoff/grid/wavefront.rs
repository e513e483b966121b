//! Solves a slab in parallel, as a wavefront of tiles.
//!
//! A move goes up, to the left, or both. So a tile needs only the tiles above it and to its left,
//! and the tiles of one anti-diagonal, a *front*, can run together once the front before is done:
//!
//! ```text
//!   +---+---+---+---+---+---+
//!   | 0 | 1 | 2 | 3 | 4 | 5 |
//!   +---+---+---+---+---+---+
//!   | 1 | 2 | 3 | 4 | 5 | 6 |      the front of each tile in a slab
//!   +---+---+---+---+---+---+
//!   | 2 | 3 | 4 | 5 | 6 | 7 |
//!   +---+---+---+---+---+---+
//! ```
//!
//! Of two tiles in a front, one is above the other and to its right. So they have no move between
//! them, and share no line. Each line has its own lock, which no thread ever waits for; and each
//! line meets its cells in order, so that no value depends on the number of threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::kernel::{Pass, Tile};
use super::options::{CellValue, Options};
use super::surface::Surface;
use super::tiles::Tiles;
use crate::error::Result;
use crate::job::{Job, map_each};
use crate::simd::{Level, dispatch};
use crate::value::{Cells, Numbers};

impl<L: Options> Tiles<L> {
    fn sweep(&mut self, slab: Range<usize>, pass: Pass, job: &Job) -> Result<()> {
        self.make_room(slab.end)?;
        let side = self.shape.tile_side;
        let tiles_down = slab.len().div_ceil(side);
        let tiles_across = self.shape.columns.div_ceil(side);
        let first_front = if self.shape.upper_only {
            slab.start / side
        } else {
            0
        };
        for front in first_front..tiles_down + tiles_across - 1 {
            job.check_cancelled()?;
            let depths = front.saturating_sub(tiles_across - 1)..tiles_down.min(front + 1);
            map_each(depths, |down| {
                let tile = self.tile_at(&slab, down, front - down);
                self.run_tile(&tile, pass, job.level);
            });
        }
        Ok(())
    }

    /// The tile at these offsets, in tiles, from the slab's first.
    fn tile_at(&self, slab: &Range<usize>, down: usize, across: usize) -> Tile {
        let side = self.shape.tile_side;
        let n = slab.start + down * side;
        let m = across * side;
        Tile {
            rows: n..slab.end.min(n + side),
            columns: m..self.shape.columns.min(m + side),
        }
    }

    fn run_tile(&self, tile: &Tile, pass: Pass, level: Level) {
        if self.shape.upper_only && tile.columns.start < tile.rows.start {
            return;
        }
        if pass == Pass::Solve && self.has_classic_moves() {
            dispatch!(level, |_| self.tile::<false>(tile, Pass::Solve));
        } else {
            dispatch!(level, |_| self.tile::<true>(tile, pass));
        }
    }

    #[inline(always)]
    fn value_in(cell: &AtomicU32) -> CellValue {
        L::decode(cell.load(Relaxed))
    }
}

impl<L: Options> Surface for Tiles<L> {
    fn solve(&mut self, slab: Range<usize>, job: &Job) -> Result<()> {
        self.sweep(slab, Pass::Solve, job)
    }

    fn replay(
        &mut self,
        slab: Range<usize>,
        cells: &Cells,
        plane: &Numbers,
        job: &Job,
    ) -> Result<()> {
        // No true value is this large, and a false one must still fit in a mark.
        let largest = (slab.end + self.shape.columns) as u64;
        let marks = slab.clone().flat_map(|n| self.marks.row(n));
        for (at, cell) in marks.enumerate() {
            let value = CellValue {
                number: plane.get(at).unwrap_or(0).min(largest),
                is_loss: cells.is_loss(at),
            };
            cell.store(L::encode(value), Relaxed);
        }
        self.sweep(slab, Pass::Replay, job)
    }

    fn read(&self, n: usize, columns: Range<usize>, values: &mut Vec<CellValue>) {
        values.extend(self.marks.row(n)[columns].iter().map(Self::value_in));
    }

    fn copy(&self, n: usize, columns: Range<usize>, numbers: &mut [u32]) {
        for (number, cell) in numbers.iter_mut().zip(&self.marks.row(n)[columns]) {
            // A mark has 32 bits, and so has no room for a larger number.
            *number = Self::value_in(cell).number as u32;
        }
    }

    fn tally(&self, n: usize, counts: &mut [u64]) {
        let row = self.marks.row(n);
        counts[Self::value_in(&row[n]).number as usize] += 1;
        for cell in &row[n + 1..] {
            counts[Self::value_in(cell).number as usize] += 2;
        }
    }
}
