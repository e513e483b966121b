//! The auditor's own numbering of the cells within a row.
//!
//! A cell's number is its low cards played, in mixed radix with the lowest card fastest. With up
//! to two 1s and one 2:
//!
//! ```text
//!   cell        0  1  2  3  4  5
//!   1s played   0  1  2  0  1  2     another 1 is one cell on, from cells 0, 1, 3 and 4
//!   2s played   0  0  0  1  1  1     another 2 is three cells on, from cells 0, 1 and 2
//! ```

use super::own_rules::Card;
use crate::math::bits;

/// Rows of this many cells or more are padded.
const PADDED_FROM: usize = 128;
/// A padded row has a multiple of this many cells.
const PADDED_TO: usize = 256;

/// What playing one low card does within a row.
pub(super) struct LowMove {
    /// How many cells later the child is.
    pub step: usize,
    /// One bit for each cell, set where another copy has a cell of its own.
    pub from_cells: Vec<u64>,
}

/// What all the rows of a total have in common.
pub(super) struct RowShape<'a> {
    pub low: &'a [Card],
    /// One for each low card.
    pub moves: Vec<LowMove>,
    /// The cells that stand for some low cards played.
    pub width: usize,
    /// The cells from one row to the next: the width and the padding.
    pub stride: usize,
}

impl<'a> RowShape<'a> {
    pub(super) fn new(low: &'a [Card]) -> Self {
        let width: usize = low.iter().map(|card| card.most as usize + 1).product();
        let stride = if width < PADDED_FROM {
            width
        } else {
            width.next_multiple_of(PADDED_TO)
        };
        let mut moves = Vec::new();
        let mut step = 1;
        for card in low {
            // The card's count repeats with this period, and is at its most in the last `step`.
            let period = step * (card.most as usize + 1);
            let mut from_cells = vec![0; stride.div_ceil(64)];
            for first in (0..width).step_by(period) {
                let end = first + period - step;
                for at in (first..end).step_by(64) {
                    bits::merge(&mut from_cells, at, bits::low_mask(end - at));
                }
            }
            moves.push(LowMove { step, from_cells });
            step = period;
        }
        Self {
            low,
            moves,
            width,
            stride,
        }
    }

    /// The words that hold one bit for each cell of a row.
    #[inline]
    pub(super) fn words(&self) -> usize {
        self.stride.div_ceil(64)
    }

    /// The copies played of each low card in a cell.
    pub(super) fn played(&self, cell: usize) -> Vec<u64> {
        let cards = self.low.iter().zip(&self.moves);
        cards
            .map(|(card, low_move)| (cell / low_move.step) as u64 % (card.most + 1))
            .collect()
    }

    /// Visits each cell but the padding, with the low cards played in it and their sum.
    #[inline]
    pub(super) fn for_each_cell(&self, mut visit: impl FnMut(usize, &[u64], u64)) {
        let mut played = vec![0; self.low.len()];
        let mut spent = 0;
        for cell in 0..self.width {
            visit(cell, &played, spent);
            for (count, card) in played.iter_mut().zip(self.low) {
                if *count < card.most {
                    *count += 1;
                    spent += card.value;
                    break;
                }
                spent -= *count * card.value;
                *count = 0;
            }
        }
    }
}
