//! Counts how many states have each distance or Grundy value.
//!
//! A code is *short* if its values fit in a byte with room to spare. The low byte of a void cell
//! then decodes to more than any value, so such cells are counted like the rest, without a branch,
//! and dropped at the end.

use crate::value::code::Code;
use crate::value::{Census, Value};

/// The values of a byte.
const SHORT_LENGTH: usize = 256;
/// Each short count is split over this many counters, so that equal neighbours do not wait on one.
const WAYS: usize = 4;
/// For a code of at most this many values, a vector pass for each value is twice as fast. Only
/// Grundy codes have so few.
const FEW_VALUES: u64 = 16;
/// Those passes need rows of at least this many cells.
const FEWEST_CELLS_FOR_PASSES: usize = 256;
/// The cells in one pass, few enough to be counted in lanes of 16 bits.
const CELLS_PER_PASS: usize = 1 << 12;

type Counters = [u64; WAYS];

/// What every histogram takes, beside its long counts.
pub(super) const SHORT_BYTES: usize = SHORT_LENGTH * size_of::<Counters>();

pub(super) struct Histogram {
    /// For short codes, by the low byte of the value.
    short_counts: Vec<Counters>,
    /// For other codes, by value.
    long_counts: Vec<u64>,
}

impl Default for Histogram {
    fn default() -> Self {
        Self {
            short_counts: vec![[0; WAYS]; SHORT_LENGTH],
            long_counts: Vec::new(),
        }
    }
}

#[inline(always)]
fn is_short<C: Code>() -> bool {
    C::LARGEST < u64::from(u8::MAX)
}

#[inline(always)]
fn low_byte<C: Code>(code: C) -> usize {
    usize::from(code.decode() as u8)
}

impl Histogram {
    /// Call before counting values up to `largest`.
    pub(super) fn make_room<C: Code>(&mut self, largest: u64) {
        if !is_short::<C>() {
            self.long_counts.resize(largest as usize + 1, 0);
        }
    }

    #[inline(always)]
    pub(super) fn count<C: Code>(&mut self, cells: &[C], largest: u64) {
        if !is_short::<C>() {
            self.count_long(cells);
        } else if C::LARGEST < FEW_VALUES && cells.len() >= FEWEST_CELLS_FOR_PASSES {
            self.count_value_by_value(cells, largest);
        } else {
            self.count_short(cells);
        }
    }

    #[inline(always)]
    fn count_long<C: Code>(&mut self, cells: &[C]) {
        for &code in cells {
            if code != C::NONE {
                self.long_counts[code.decode() as usize] += 1;
            }
        }
    }

    #[inline(always)]
    fn count_value_by_value<C: Code>(&mut self, cells: &[C], largest: u64) {
        for piece in cells.chunks(CELLS_PER_PASS) {
            for value in 0..=largest {
                // A Grundy code does not depend on the outcome.
                let code = C::encode(value, true);
                let mut count: u16 = 0;
                for &cell in piece {
                    count = count.wrapping_add(u16::from(cell == code));
                }
                self.short_counts[value as usize][0] += u64::from(count);
            }
        }
    }

    #[inline(always)]
    fn count_short<C: Code>(&mut self, cells: &[C]) {
        // With the length known, a byte is an index that needs no check.
        let counts = &mut self.short_counts[..SHORT_LENGTH];
        let (batches, rest) = cells.as_chunks::<WAYS>();
        for batch in batches {
            for (way, &code) in batch.iter().enumerate() {
                counts[low_byte(code)][way] += 1;
            }
        }
        for &code in rest {
            counts[low_byte(code)][0] += 1;
        }
    }

    pub(super) fn add_to<C: Code>(&self, census: &mut Census, value: Value) {
        if is_short::<C>() {
            let of_states = &self.short_counts[..=C::LARGEST as usize];
            let counts = of_states.iter().map(|ways| ways.iter().sum());
            census.add_counts(value, counts.enumerate());
        } else {
            census.add_counts(value, self.long_counts.iter().copied().enumerate());
        }
    }
}
