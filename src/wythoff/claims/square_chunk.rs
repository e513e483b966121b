//! Consecutive positions of a square, as the variables of a claim.

use std::ops::Range;

use crate::expr::{CompiledClaim, Counterexample, Interval, Registers, Word};
use crate::interface::claims::ClaimChunk;
use crate::interface::claims::values::{ValueVariables, describe, plane_bounds};
use crate::math::bits;
use crate::value::{Cells, Planes};
use crate::wythoff::piles::Piles;

const N_COLUMN: usize = 0;
const M_COLUMN: usize = 1;

/// At least one position, in row order.
pub(super) struct SquareChunk<'a> {
    pub claim: &'a CompiledClaim,
    pub values: ValueVariables,
    /// What follows the piles in the command that looks a position up.
    pub flags: &'a str,
    pub bound: u64,
    pub first: Piles<u64>,
    pub cells: Cells,
}

impl SquareChunk<'_> {
    #[inline(always)]
    fn position(&self, index: usize) -> Piles<u64> {
        let m = self.first.m + index as u64;
        let side = self.bound + 1;
        Piles::new(self.first.n + m / side, m % side)
    }
}

impl ClaimChunk for SquareChunk<'_> {
    fn length(&self) -> usize {
        self.cells.length
    }

    fn bounds(&self) -> Vec<Interval> {
        let last = self.position(self.length() - 1);
        let n = Interval::new(self.first.n.into(), last.n.into());
        let m = if n.is_single() {
            Interval::new(self.first.m.into(), last.m.into())
        } else {
            Interval::new(0, self.bound.into())
        };
        let planes = Planes {
            distance: self.cells.distance.width,
            grundy: self.cells.grundy.width,
            ..Planes::default()
        };
        [&[n, m], &plane_bounds(planes)[..]].concat()
    }

    /// A batch stays within one row.
    fn longest_batch(&self, start: usize) -> usize {
        (self.bound + 1 - self.position(start).m) as usize
    }

    /// Both piles are lines, and so is the outcome, unless the batch holds one of the rare losses.
    #[inline(always)]
    fn write<T: Word>(&self, batch: Range<usize>, variables: &mut Registers<T>) {
        let start = self.position(batch.start);
        variables.set_line(N_COLUMN, start.n.into(), 0);
        variables.set_line(M_COLUMN, start.m.into(), 1);
        let Self { values, cells, .. } = self;
        let lanes = 0..batch.len();
        if bits::count_in(&cells.losses, batch.clone()) > 0 {
            values.write(variables, lanes, cells, batch.start);
        } else {
            values.set_outcome(variables, false);
            values.write_planes(variables, lanes, cells, batch.start);
        }
    }

    fn describe(&self, index: usize) -> Counterexample {
        let Piles { n, m } = self.position(index);
        let command = format!("whowins wythoff {n} {m}{}", self.flags);
        describe(self.claim, &[n, m], &self.cells.get(index), command)
    }
}
