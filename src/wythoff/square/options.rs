//! What a line remembers of the cells on it: enough to value a cell that can move to them all.

use bytemuck::{cast, cast_slice, cast_slice_mut};

use crate::simd::{Isa, LANES, Vector};
use crate::value::code::{Code, Distance};

/// What the lines of a square have in common.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub misere: bool,
    /// Grundy sets hold the values from `base` on; every column already has the smaller ones.
    pub base: u32,
    pub vectors: usize,
}

/// A summary of some options. Cells hold *marks*: values in whatever code suits the summary.
pub(super) trait Options: Clone + Send {
    const NEEDS_WINDOW: bool;

    fn empty(frame: Frame) -> Self;
    fn clear(&mut self);
    fn add(&mut self, mark: u32, frame: Frame);
    fn merge(&mut self, other: &Self);
    /// The mark of a cell with these options.
    fn pick(isa: impl Isa, lines: [&Self; 3], frame: Frame) -> u32;
    /// Picks a mark, and adds it to all three lines.
    #[inline(always)]
    fn settle(isa: impl Isa, [row, column, diagonal]: [&mut Self; 3], frame: Frame) -> u32 {
        let mark = Self::pick(isa, [row, column, diagonal], frame);
        for line in [row, column, diagonal] {
            line.add(mark, frame);
        }
        mark
    }
    /// A mark's value, and whether it is a loss.
    fn decode(mark: u32) -> (u64, bool);
    fn encode(value: u64, is_loss: bool) -> u32;

    /// How many vectors at the start of the window are full.
    fn settled(&self) -> usize {
        0
    }

    /// Drops the first vectors of the window, and gives it the frame's length.
    fn slide(&mut self, _dropped: usize, _frame: Frame) {}
}

/// The best option so far.
impl Options for Distance<u32> {
    const NEEDS_WINDOW: bool = false;

    fn empty(_: Frame) -> Self {
        Self::NONE
    }

    #[inline(always)]
    fn clear(&mut self) {
        *self = Self::NONE;
    }

    #[inline(always)]
    fn add(&mut self, mark: u32, _: Frame) {
        *self = self.join(cast(mark));
    }

    #[inline(always)]
    fn merge(&mut self, other: &Self) {
        *self = self.join(*other);
    }

    #[inline(always)]
    fn pick(_: impl Isa, [row, column, diagonal]: [&Self; 3], frame: Frame) -> u32 {
        cast(column.join(*diagonal).join(*row).finish(Code::encode(0, !frame.misere)))
    }

    #[inline(always)]
    fn decode(mark: u32) -> (u64, bool) {
        (Code::decode(cast::<_, Self>(mark)), mark <= u32::MAX / 2)
    }

    fn encode(value: u64, is_loss: bool) -> u32 {
        cast::<Self, _>(Code::encode(value, is_loss))
    }
}

/// The Grundy values seen so far.
#[derive(Clone)]
pub(super) struct Seen {
    values: Vec<Vector>,
    /// The first vector with a value missing.
    open: usize,
}

impl Seen {
    /// The first vector in which the lines together lack a value, and what they have there.
    #[inline(always)]
    fn first_gap(isa: impl Isa, [row, column, diagonal]: [&Self; 3]) -> (usize, Vector) {
        let from = row.open.max(column.open).max(diagonal.open);
        let row = &row.values[..];
        let (column, diagonal) = (&column.values[..row.len()], &diagonal.values[..row.len()]);
        for at in from..row.len() {
            let seen = isa.or(isa.or(row[at], column[at]), diagonal[at]);
            if !isa.is_full(seen) {
                return (at, seen);
            }
        }
        unreachable!("the window has room for n + m, which no Grundy value exceeds")
    }

    #[inline(always)]
    fn insert(&mut self, isa: impl Isa, at: usize, bit: Vector) {
        let values = isa.or(self.values[at], bit);
        self.values[at] = values;
        if isa.is_full(values) {
            self.reopen();
        }
    }

    #[inline(always)]
    fn reopen(&mut self) {
        while self.values.get(self.open) == Some(&Vector([u64::MAX; 4])) {
            self.open += 1;
        }
    }
}

impl Options for Seen {
    const NEEDS_WINDOW: bool = true;

    fn empty(frame: Frame) -> Self {
        Self { values: vec![Vector::default(); frame.vectors], open: 0 }
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.values.fill(Vector::default());
        self.open = 0;
    }

    #[inline(always)]
    fn add(&mut self, mark: u32, frame: Frame) {
        let at = mark.wrapping_sub(frame.base) as usize;
        if let Some(word) = cast_slice_mut::<_, u64>(&mut self.values).get_mut(at / 64) {
            *word |= 1 << (at % 64);
            if *word == u64::MAX {
                self.reopen();
            }
        }
    }

    #[inline(always)]
    fn merge(&mut self, other: &Self) {
        let words = cast_slice_mut::<_, u64>(&mut self.values).iter_mut();
        words.zip(cast_slice::<_, u64>(&other.values)).for_each(|(word, other)| *word |= other);
        self.open = self.open.max(other.open);
    }

    #[inline(always)]
    fn pick(isa: impl Isa, lines: [&Self; 3], frame: Frame) -> u32 {
        let (at, seen) = Self::first_gap(isa, lines);
        frame.base + (at * LANES) as u32 + isa.lowest_clear(seen).0
    }

    /// Storing whole vectors, at a place known before the value is, lets the next cell start early.
    #[inline(always)]
    fn settle(isa: impl Isa, [row, column, diagonal]: [&mut Self; 3], frame: Frame) -> u32 {
        let (at, seen) = Self::first_gap(isa, [row, column, diagonal]);
        let (place, bit) = isa.lowest_clear(seen);
        row.insert(isa, at, bit);
        column.insert(isa, at, bit);
        diagonal.insert(isa, at, bit);
        frame.base + (at * LANES) as u32 + place
    }

    #[inline(always)]
    fn decode(mark: u32) -> (u64, bool) {
        (mark.into(), mark == 0)
    }

    fn encode(value: u64, _: bool) -> u32 {
        value as u32
    }

    fn settled(&self) -> usize {
        self.open
    }

    fn slide(&mut self, dropped: usize, frame: Frame) {
        self.values.drain(..dropped);
        self.values.resize(frame.vectors, Vector::default());
        self.open = self.open.saturating_sub(dropped);
    }
}
