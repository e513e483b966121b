//! The amounts that no cards add up to: the *gaps* of the cards' numerical semigroup. They keep
//! some sums near a total from being reached.

use super::game::{require, up_to};
use super::sequence::CHUNK;
use super::sieve::{Extent, Sieve};
use crate::error::Result;
use crate::job::{Job, spans};
use crate::math::bits::{self, WORD_BITS, low_mask};

#[derive(Default)]
pub(super) struct Gaps {
    /// One more than the largest gap: the Frobenius number, unless the last sum comes first.
    pub length: u64,
    /// A bit for each amount, from a whole number of words down to 0, set for a gap.
    descending: Vec<u64>,
}

impl Gaps {
    /// The gaps up to `last`. How many there are is known only by finding them, so this requires
    /// its memory as it goes, on top of `held` bytes.
    pub(super) fn new(cards: &[u64], last: u64, held: u128, job: &Job) -> Result<Self> {
        let cards = up_to(cards, last);
        let least = cards.first().copied().unwrap_or(u64::MAX);
        let mut gaps = Self::default();
        if least == 1 {
            return Ok(gaps);
        }
        let extent = Extent { last, span: CHUNK };
        let held = held + Sieve::bytes(cards, extent);
        require(held, last, job)?;
        let task = job.progress.start("sums", u128::from(last) + 1);
        let mut sieve = Sieve::of_amounts(cards, extent, job);
        let mut ascending = Vec::new();
        for chunk in spans(0..last + 1, CHUNK) {
            let mut words = sieve.read(chunk.clone(), &task)?;
            for (index, word) in words.iter_mut().enumerate() {
                *word ^= low_mask((chunk.end - chunk.start) as usize - index * WORD_BITS);
            }
            if let Some(bit) = bits::last_one(words.iter().copied()) {
                gaps.length = chunk.start + bit as u64 + 1;
                require(held + gaps.bytes(), last, job)?;
                ascending.resize(chunk.start as usize / WORD_BITS, 0);
                ascending.extend(words);
            }
            // After so many amounts in a row, the least card makes every later one.
            if chunk.end - gaps.length >= least {
                break;
            }
        }
        ascending.reverse();
        gaps.descending = ascending.into_iter().map(u64::reverse_bits).collect();
        Ok(gaps)
    }

    /// With the copy that `unreached` makes.
    pub(super) fn bytes(&self) -> u128 {
        2 * u128::from(self.length / 8)
    }

    fn end(&self) -> usize {
        self.descending.len() * WORD_BITS
    }

    pub(super) fn contains(&self, amount: u64) -> bool {
        amount < self.length && bits::get(&self.descending, self.end() - 1 - amount as usize)
    }

    /// The first sum that may be out of the reach of `total`.
    pub(super) fn first(&self, total: u64) -> u64 {
        (total + 1).saturating_sub(self.length)
    }

    /// A bit for each sum from that one up to `total`, set if it cannot be reached.
    pub(super) fn unreached(&self, total: u64) -> Vec<u64> {
        let sums = self.length.min(total + 1) as usize;
        bits::extract(&self.descending, self.end() - sums..self.end())
    }
}
