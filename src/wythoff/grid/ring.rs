//! The slanted lines of one direction, in slots that are used again and again.
//!
//! A line of direction (p, q) visits every p-th row, and moves q columns to the right each time. So
//! along it neither n mod p nor m - q·floor(n / p) changes, and those two numbers name it. Going
//! down the rectangle, new lines enter at the left edge, each with a lower second number, and old
//! ones leave at the right edge for good:
//!
//! ```text
//!   m - n, for the diagonals           its slot, in a ring of 6
//!     0  1  2  3                         0  1  2  3
//!    -1  0  1  2                         5  0  1  2
//!    -2 -1  0  1                         4  5  0  1
//!    -3 -2 -1  0                         3  4  5  0     slot 3 again: its line has left
//! ```
//!
//! A bounded number of lines cross one slab. Each n mod p has a ring of that many slots, and a line
//! lives in the slot of its second number, modulo the ring's length. No line is ever moved: its
//! first cell clears what the slot held. Memory then depends on the columns, and not on the rows.

use std::sync::{Mutex, MutexGuard};

use rayon::prelude::*;

use super::moves::Offset;
use super::options::{Frame, Options};
use super::rectangle::Rectangle;
use crate::job::lock;

pub(super) struct Ring<L> {
    step: Offset,
    /// The slots for each n mod p.
    length: usize,
    slots: Vec<Mutex<L>>,
}

/// How many lines with one n mod p can cross a slab, and a few to spare.
fn ring_length(step: Offset, shape: Rectangle) -> usize {
    shape.columns + step.q * (shape.slab_rows / step.p + 2)
}

/// How many lines are kept for a direction.
pub(super) fn slot_count(step: Offset, shape: Rectangle) -> usize {
    step.p * ring_length(step, shape)
}

pub(super) fn empty_lines<L: Options>(count: usize, frame: Frame) -> Vec<Mutex<L>> {
    let places = (0..count).into_par_iter();
    places.map(|_| Mutex::new(L::empty(frame))).collect()
}

impl<L: Options> Ring<L> {
    pub(super) fn new(step: Offset, shape: Rectangle, frame: Frame) -> Self {
        Self {
            step,
            length: ring_length(step, shape),
            slots: empty_lines(slot_count(step, shape), frame),
        }
    }

    pub(super) fn slots(&self) -> &[Mutex<L>] {
        &self.slots
    }

    /// Whether (n, m) is the first cell of its line.
    #[inline(always)]
    pub(super) fn starts_at(&self, n: usize, m: usize) -> bool {
        !self.step.fits(n, m)
    }

    /// The line through (n, m).
    #[inline(always)]
    pub(super) fn line(&self, n: usize, m: usize) -> MutexGuard<'_, L> {
        let Offset { p, q } = self.step;
        let drift = q * (n / p) % self.length;
        let slot = (m + self.length - drift) % self.length;
        lock(&self.slots[n % p * self.length + slot])
    }
}
