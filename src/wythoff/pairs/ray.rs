//! The lines in one direction that hold a loss.
//!
//! A line of direction (p, q) visits every p-th row, and moves q columns to the right each time.
//! So it is known by its *residue*, n mod p, and by the column that it has in the last stretch of p
//! rows. That handles a common factor of p and q too, and no column is ever negative. Neighbouring
//! cells of a row lie on lines with one residue and neighbouring columns, so if each residue has a
//! set of bits, a row's taken cells are a run of those bits.

use std::collections::HashSet;

use super::bit_set::BitSet;
use crate::wythoff::piles::Step;

/// A ray with a longer step has too many lines to keep as bits, so its lines are hashed.
const LONGEST_DENSE_STEP: u64 = 16;
/// What a loss costs in a ray that is hashed.
const BITS_PER_HASHED_LOSS: u128 = 256;

#[derive(PartialEq, Eq, Hash)]
struct Line {
    residue: u64,
    column: u128,
}

/// The taken lines of one direction.
pub(super) struct Ray {
    step: Step,
    last_row: u64,
    /// For each residue, the columns of its taken lines. Empty if the ray is hashed.
    dense: Vec<BitSet>,
    hashed: HashSet<Line>,
}

fn is_short(step: Step) -> bool {
    step.p.max(step.q) <= LONGEST_DENSE_STEP
}

impl Ray {
    pub(super) fn new(step: Step, last_row: u64) -> Self {
        let residues = if is_short(step) { step.p as usize } else { 0 };
        Self {
            step,
            last_row,
            dense: vec![BitSet::default(); residues],
            hashed: HashSet::new(),
        }
    }

    /// About how many bits a ray grows to, over a rectangle that has at most `losses` losses.
    pub(super) fn bits(step: Step, rows: u128, columns: u128, losses: u128) -> u128 {
        if is_short(step) {
            u128::from(step.p) * columns + u128::from(step.q) * rows
        } else {
            BITS_PER_HASHED_LOSS * losses
        }
    }

    #[inline(always)]
    fn is_hashed(&self) -> bool {
        self.dense.is_empty()
    }

    #[inline(always)]
    fn line_through(&self, n: u64, m: u64) -> Line {
        let Step { p, q } = self.step;
        let steps_left = self.last_row / p - n / p;
        Line {
            residue: n % p,
            column: u128::from(m) + u128::from(q) * u128::from(steps_left),
        }
    }

    /// Takes the line through (n, m).
    #[inline]
    pub(super) fn take(&mut self, n: u64, m: u64) {
        let line = self.line_through(n, m);
        if self.is_hashed() {
            self.hashed.insert(line);
        } else {
            self.dense[line.residue as usize].insert(line.column as u64, 1);
        }
    }

    /// Sets bit `i` of `taken` wherever the line through (n, from + i) is taken, unless the ray is
    /// hashed.
    #[inline(always)]
    pub(super) fn merge_dense_into(&self, taken: &mut [u64], n: u64, from: u64) {
        if !self.is_hashed() {
            let line = self.line_through(n, from);
            self.dense[line.residue as usize].merge_into(taken, line.column as u64);
        }
    }

    /// Whether the ray is hashed, and the line through (n, m) is taken.
    #[inline(always)]
    pub(super) fn has_hashed(&self, n: u64, m: u64) -> bool {
        self.is_hashed() && self.hashed.contains(&self.line_through(n, m))
    }
}
