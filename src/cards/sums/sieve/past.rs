//! The settled sums, as the kernels read them.

use crate::math::bits::{self, WORD_BITS};

/// The most sums that are marked as one piece: a byte for each fits the fastest cache.
pub(super) const TILE: usize = 1 << 15;
pub(super) const TILE_WORDS: usize = TILE / WORD_BITS;

/// One bit per sum, set for a source. A tile of zeros stands before sum 0, so that a card which
/// reaches only the end of a piece needs no special case.
#[derive(Clone, Copy)]
pub(super) struct Past<'a> {
    pub words: &'a [u64],
    /// How many bits have been dropped from the front.
    pub dropped: u64,
}

impl<'a> Past<'a> {
    #[inline(always)]
    pub(super) fn new(words: &'a [u64], dropped: u64) -> Self {
        Self { words, dropped }
    }

    /// The bit of the sum that is `card` below `sum`.
    #[inline(always)]
    pub(super) fn place(self, sum: u64, card: u64) -> usize {
        (sum + TILE as u64 - card - self.dropped) as usize
    }

    /// Marks the sums of `marks`, which begin at `first`, that are `card` above a source.
    #[inline(always)]
    pub(super) fn shift(self, marks: &mut [u64], first: u64, card: u64) {
        let from = self.place(first, card);
        if let [word] = marks {
            *word |= bits::window(self.words, from);
        } else {
            bits::merge_windows(marks, self.words, from);
        }
    }
}

/// The sum after the last of `marks`, which begin at `first`.
#[inline(always)]
pub(super) fn end_of(marks: &[u64], first: u64) -> u64 {
    first + (marks.len() * WORD_BITS) as u64
}
