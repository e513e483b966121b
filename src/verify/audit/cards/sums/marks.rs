//! Finds the sums that are one card above a set bit: a loss, or an amount that can be spent.
//!
//! That is every bit shifted by every card. It can be had as the bits shifted by each card, or as
//! the cards shifted by each bit, and the one with less work is taken.

use std::ops::Range;

use crate::error::Result;
use crate::job::{Job, Reservation};
use crate::math::bits::{self, WORD_BITS};
use crate::simd::dispatch;
use crate::verify::audit::cards::unlimited::Unlimited;

/// The sums that are marked at a time.
pub(super) const PIECE: usize = 1 << 16;

/// The unlimited cards up to some sum.
pub(super) struct CardList {
    /// Ascending.
    pub values: Vec<u64>,
    /// A bit for each number up to the greatest of them.
    bits: Vec<u64>,
    _memory: Reservation,
}

impl CardList {
    pub(super) fn new(unlimited: &Unlimited, last: u64, job: &Job) -> Result<Self> {
        let last = last.min(unlimited.greatest().unwrap_or(0));
        let work = || "listing the cards for an audit".into();
        let bit_bytes = u128::from(last / u64::from(u8::BITS));
        let mut memory = job.reserve(bit_bytes, work)?;
        let bits = unlimited.bits_up_to(last, job)?;
        let count = bits::count_ones(&bits) as usize;
        memory.resize(bit_bytes + (count * size_of::<u64>()) as u128, work)?;
        let mut values = Vec::with_capacity(count);
        values.extend(set_bits(&bits, 0..last as usize + 1).map(|value| value as u64));
        Ok(Self {
            values,
            bits,
            _memory: memory,
        })
    }

    pub(super) fn up_to(&self, sum: u64) -> &[u64] {
        &self.values[..self.values.partition_point(|&card| card <= sum)]
    }
}

/// A bit for each of some consecutive sums.
pub(super) struct Marks {
    sums: Range<u64>,
    /// The bits past the last sum are set.
    words: Vec<u64>,
}

impl Marks {
    pub(super) fn none(sums: Range<u64>) -> Self {
        let length = (sums.end - sums.start) as usize;
        let mut words = vec![0; length / WORD_BITS + 1];
        words[length / WORD_BITS] = !bits::low_mask(length % WORD_BITS);
        Self { sums, words }
    }

    /// Marks each sum that is `shift` above a set bit of `row`, counted from the row's start.
    #[inline(always)]
    pub(super) fn add_shifted(&mut self, words: &[u64], row: Range<usize>, shift: u64) {
        let first = self.sums.start.max(shift);
        let end = self.sums.end.min(shift + row.len() as u64);
        if first < end {
            let place = |sum: u64| row.start + (sum - shift) as usize;
            let at = (first - self.sums.start) as usize;
            bits::merge_range(&mut self.words, at, words, place(first)..place(end));
        }
    }

    /// Marks each sum that is one of `cards` above a set bit of the row that begins at `start`.
    pub(super) fn add_moves(
        &mut self,
        words: &[u64],
        start: usize,
        cards: &CardList,
        job: &Job,
    ) -> Result<()> {
        let within = cards.up_to(self.sums.end - 1);
        let Some(&greatest) = within.last() else {
            return Ok(());
        };
        let row = start..start + self.sums.end as usize;
        let in_reach = start + self.sums.start.saturating_sub(greatest) as usize..row.end;
        let work_by_cards = within.len() * self.words.len();
        let words_per_bit = self.words.len().min(greatest as usize / WORD_BITS + 1);
        let bits_for_that_work = work_by_cards / words_per_bit;
        let has_few_bits = in_reach.len() / WORD_BITS < work_by_cards
            && count_roughly(words, &in_reach) < bits_for_that_work;
        dispatch!(job.level, |_| {
            if has_few_bits {
                let shifts = set_bits(words, in_reach).map(|bit| (bit - start) as u64);
                self.add_each(&cards.bits, 0..greatest as usize + 1, shifts, job)
            } else {
                self.add_each(words, row, within.iter().copied(), job)
            }
        })
    }

    #[inline(always)]
    fn add_each(
        &mut self,
        words: &[u64],
        row: Range<usize>,
        shifts: impl Iterator<Item = u64>,
        job: &Job,
    ) -> Result<()> {
        // The words before this one are marked in full.
        let mut open = 0;
        for shift in shifts {
            job.check_cancelled()?;
            self.add_shifted(words, row.clone(), shift);
            while self.words.get(open) == Some(&u64::MAX) {
                open += 1;
            }
            if open == self.words.len() {
                break;
            }
        }
        Ok(())
    }

    /// The least sum whose bit in the row at `start` is not as `expected` says. That is given a sum
    /// and the marks from there on, and gives the bits from there on.
    pub(super) fn first_difference(
        &self,
        words: &[u64],
        start: usize,
        expected: impl Fn(u64, u64) -> u64,
    ) -> Option<u64> {
        for (sum, &marked) in self.sums.clone().step_by(WORD_BITS).zip(&self.words) {
            let stored = bits::window(words, start + sum as usize);
            let within = bits::low_mask((self.sums.end - sum) as usize);
            let difference = (stored ^ expected(sum, marked)) & within;
            if difference != 0 {
                return Some(sum + u64::from(difference.trailing_zeros()));
            }
        }
        None
    }
}

/// The set bits of the whole words that `range` touches.
fn count_roughly(words: &[u64], range: &Range<usize>) -> usize {
    bits::count_ones(&words[range.start / WORD_BITS..range.end.div_ceil(WORD_BITS)]) as usize
}

/// The places of the set bits within `range`, ascending.
pub(super) fn set_bits(words: &[u64], range: Range<usize>) -> impl Iterator<Item = usize> {
    let mut place = range.start;
    std::iter::from_fn(move || {
        while place < range.end {
            let zeros = bits::window(words, place).trailing_zeros() as usize;
            place += zeros;
            if zeros < WORD_BITS && place < range.end {
                place += 1;
                return Some(place - 1);
            }
        }
        None
    })
}
