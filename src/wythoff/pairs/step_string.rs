//! The steps a(k + 1) - a(k) of the sieve for a band A, as a Sturmian word: a string of bits that
//! a substitution generates.
//!
//! Write each step as a bit, 0 for 1 and 1 for 2. A step of 2 jumps over a b, and the b's are A
//! further apart than the a's. So each step says how many a's lie between the next two b's, and
//! *expands* to the steps that lead from the one to the other:
//!
//! ```text
//!   0  ->  A - 1 zeros, then 1          1  ->  A zeros, then 1
//!   steps = s, expand(s), expand(expand(s)), ...         with s the first step
//! ```
//!
//! Expansions of up to 32 kB are kept, and copied a word at a time. Longer ones are known by their
//! lengths and their numbers of ones, so counting alone reaches any k.

use crate::math::bits;
use crate::wythoff::piles::MAX_BOUND;

const KEPT_BITS: u64 = 1 << 18;

/// Something about a 0, and the same about a 1.
#[derive(Clone, Copy)]
struct ByBit<T> {
    zero: T,
    one: T,
}

impl<T> ByBit<T> {
    #[inline(always)]
    fn of(&self, bit: bool) -> &T {
        if bit { &self.one } else { &self.zero }
    }
}

/// What a bit becomes after some rounds of expansion. Counts saturate far above any k in use.
#[derive(Clone, Copy)]
struct Size {
    length: u64,
    ones: u64,
}

/// A place within the expansion of `bit` after `round` rounds.
struct Place {
    round: usize,
    bit: bool,
    offset: u64,
    /// The ones of the whole string before that expansion.
    ones_before: u64,
}

pub(super) struct StepString {
    band: u64,
    first_step: bool,
    /// By round.
    sizes: Vec<ByBit<Size>>,
    /// The bits themselves, for the first rounds.
    kept: Vec<ByBit<Vec<u64>>>,
}

impl StepString {
    pub(super) fn new(band: u64, first_step: bool) -> Self {
        let unexpanded = ByBit {
            zero: Size { length: 1, ones: 0 },
            one: Size { length: 1, ones: 1 },
        };
        let mut string = Self {
            band,
            first_step,
            sizes: vec![unexpanded],
            kept: vec![ByBit {
                zero: vec![0],
                one: vec![1],
            }],
        };
        let mut round = 0;
        while string.sizes[round].zero.length <= 2 * MAX_BOUND {
            round += 1;
            string.add_round(round);
        }
        string
    }

    fn add_round(&mut self, round: usize) {
        self.sizes.push(ByBit {
            zero: self.measure(round, false),
            one: self.measure(round, true),
        });
        // The first round is always kept, or a wide band would be copied a bit at a time.
        if round == 1 || self.sizes[round].one.length <= KEPT_BITS {
            self.kept.push(ByBit {
                zero: self.spell_out(round, false),
                one: self.spell_out(round, true),
            });
        }
    }

    /// How many zeros come before the 1 when `bit` is expanded once.
    #[inline(always)]
    fn zeros_in(&self, bit: bool) -> u64 {
        self.band - 1 + u64::from(bit)
    }

    /// The size of an expansion, from those of the round before.
    fn measure(&self, round: usize, bit: bool) -> Size {
        let ByBit { zero, one } = self.sizes[round - 1];
        let zeros = self.zeros_in(bit);
        Size {
            length: zero.length.saturating_mul(zeros).saturating_add(one.length),
            ones: zero.ones.saturating_mul(zeros).saturating_add(one.ones),
        }
    }

    /// The bits of an expansion, from those of the round before.
    fn spell_out(&self, round: usize, bit: bool) -> Vec<u64> {
        let ByBit { zero, one } = self.sizes[round - 1];
        let parts = &self.kept[round - 1];
        let zeros = self.zeros_in(bit) as usize;
        let stride = zero.length as usize;
        let mut words = vec![0; self.sizes[round].of(bit).length.div_ceil(64) as usize];
        if zero.ones > 0 {
            for part in 0..zeros {
                bits::merge_range(&mut words, part * stride, &parts.zero, 0..stride);
            }
        }
        let last_part = 0..one.length as usize;
        bits::merge_range(&mut words, zeros * stride, &parts.one, last_part);
        words
    }

    /// Finds step `k` in an expansion of at most `rounds` rounds.
    ///
    /// The string is the first step after 0, 1, 2, ... rounds, laid end to end. So the search first
    /// goes up, passing whole expansions until it meets the one that holds step k. Then it goes
    /// down. An expansion of r rounds is a row of expansions of r - 1 rounds: several of a 0, all
    /// alike, and one of a 1.
    ///
    /// ```text
    ///   round r       |<--------------------- bit --------------------->|
    ///   round r - 1   |   0   |   0   |   0   |    ...    |      1      |
    ///                 |<-- passed --->|   ^ offset
    /// ```
    ///
    /// One division tells which part holds the offset, and the search goes on in that part. The
    /// ones in all that it passes are added up on the way. Lengths grow by about φ or more
    /// with each round, so there are fewer than a hundred rounds.
    fn locate(&self, k: u64, rounds: usize) -> Place {
        let mut place = Place {
            round: 0,
            bit: self.first_step,
            offset: k,
            ones_before: 0,
        };
        loop {
            let whole = self.sizes[place.round].of(self.first_step);
            if place.offset < whole.length {
                break;
            }
            place.offset -= whole.length;
            place.ones_before += whole.ones;
            place.round += 1;
        }
        while place.round > rounds {
            place.round -= 1;
            let zero = self.sizes[place.round].zero;
            let zeros = self.zeros_in(place.bit);
            let passed = (place.offset / zero.length).min(zeros);
            place.offset -= passed * zero.length;
            place.ones_before += passed * zero.ones;
            place.bit = passed == zeros;
        }
        place
    }

    /// How many of the first `k` steps are 2.
    #[inline]
    pub(super) fn ones_before(&self, k: u64) -> u64 {
        self.locate(k, 0).ones_before
    }

    /// Merges step `first + i` into bit `i` of `words`, for each `i` from `start` to their end.
    #[inline]
    pub(super) fn merge_into(&self, words: &mut [u64], first: u64, start: usize) {
        let wanted = 64 * words.len();
        let last_kept_round = self.kept.len() - 1;
        let mut done = start;
        while done < wanted {
            let place = self.locate(first + done as u64, last_kept_round);
            let expansion = self.kept[place.round].of(place.bit);
            let length = self.sizes[place.round].of(place.bit).length as usize;
            let from = place.offset as usize;
            let end = length.min(from + wanted - done);
            bits::merge_range(words, done, expansion, from..end);
            done += end - from;
        }
    }
}
