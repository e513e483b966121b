//! The sieve's pairs as the variables of a claim, made straight from its string of steps.

use std::ops::Range;

use crate::expr::{Counterexample, Interval, Registers, Word};
use crate::interface::claims::ClaimChunk;
use crate::math::bits::{self, WORD_BITS};
use crate::math::json::integer;
use crate::wythoff::pairs::sieve::{OPENING_PAIRS, Sieve};
use crate::wythoff::piles::Pair;
use crate::wythoff::rules::Rules;

pub(super) const VARIABLES: [&str; 3] = ["k", "a", "b"];
const K_COLUMN: usize = 0;
const A_COLUMN: usize = 1;

const STEPS_PER_BYTE: usize = u8::BITS as usize;
/// For eight steps, a bit each, how far a has risen before each of them.
const RISES: [[u8; STEPS_PER_BYTE]; 256] = {
    let mut rises = [[0; STEPS_PER_BYTE]; 256];
    let mut steps: usize = 0;
    while steps < rises.len() {
        let mut step = 1;
        while step < STEPS_PER_BYTE {
            let is_long = (steps >> (step - 1) & 1) as u8;
            rises[steps][step] = rises[steps][step - 1] + 1 + is_long;
            step += 1;
        }
        steps += 1;
    }
    rises
};

/// The command that looks a pair up.
pub(crate) fn pair_command(rules: &Rules, k: u64) -> String {
    format!("whowins wythoff --pair {k}{}", rules.flags())
}

/// Consecutive pairs of the sieve.
pub(super) struct SievedPairs<'a> {
    sieve: &'a Sieve,
    rules: &'a Rules,
    numbers: Range<u64>,
    /// How many of them are in the sieve's opening, where b - a may be irregular.
    opening: usize,
    /// The first pair past the opening.
    first_regular: Pair,
    /// From that pair on: set where a rises by 2, and clear where it rises by 1.
    steps: Vec<u64>,
    /// The set bits before each word of `steps`.
    ranks: Vec<u64>,
}

impl<'a> SievedPairs<'a> {
    pub(super) fn new(sieve: &'a Sieve, rules: &'a Rules, numbers: Range<u64>) -> Self {
        let first = OPENING_PAIRS.clamp(numbers.start, numbers.end);
        let mut steps = vec![0; ((numbers.end - first) as usize).div_ceil(WORD_BITS)];
        sieve.fill(first, &mut steps);
        let mut ranks = Vec::with_capacity(steps.len());
        let mut ones = 0;
        for word in &steps {
            ranks.push(ones);
            ones += u64::from(word.count_ones());
        }
        Self {
            sieve,
            rules,
            opening: (first - numbers.start) as usize,
            numbers,
            first_regular: sieve.pair(first),
            steps,
            ranks,
        }
    }
}

impl ClaimChunk for SievedPairs<'_> {
    fn length(&self) -> usize {
        (self.numbers.end - self.numbers.start) as usize
    }

    fn bounds(&self) -> Vec<Interval> {
        // Neither of the sieve's piles ever falls.
        let greatest = self.sieve.pair(self.numbers.end);
        vec![
            Interval::new(self.numbers.start.into(), self.numbers.end.into()),
            Interval::new(0, greatest.a.into()),
            Interval::new(0, greatest.b as i128),
        ]
    }

    /// Each pair of the opening is a batch of its own.
    fn longest_batch(&self, start: usize) -> usize {
        if start < self.opening { 1 } else { usize::MAX }
    }

    #[inline(always)]
    fn write<T: Word>(&self, batch: Range<usize>, variables: &mut Registers<T>) {
        let k = self.numbers.start + batch.start as u64;
        variables.set_line(K_COLUMN, k.into(), 1);
        let [a_column, b_column] = variables.columns::<2>(A_COLUMN);
        let Some(first_step) = batch.start.checked_sub(self.opening) else {
            let pair = self.sieve.pair(k);
            a_column[0] = T::wrap(pair.a.into());
            b_column[0] = T::wrap(pair.b as i128);
            return;
        };
        let word = first_step / WORD_BITS;
        let long_steps =
            self.ranks[word] + bits::count_in(&self.steps, word * WORD_BITS..first_step);
        let mut a = T::wrap((self.first_regular.a + first_step as u64 + long_steps).into());
        for (index, slots) in a_column.chunks_mut(WORD_BITS).enumerate() {
            let steps = bits::window(&self.steps, first_step + index * WORD_BITS);
            if let Some(slots) = slots.first_chunk_mut() {
                a = climb(a, steps, slots);
            } else {
                let mut whole = [T::ZERO; WORD_BITS];
                climb(a, steps, &mut whole);
                slots.copy_from_slice(&whole[..slots.len()]);
            }
        }
        // From pair to pair, b - a grows by the width of the band.
        let band = i128::from(self.sieve.band());
        let first_gap = self.first_regular.b as i128 - i128::from(self.first_regular.a);
        let mut gap = T::wrap(first_gap + band * first_step as i128);
        let band = T::wrap(band);
        for (b, &a) in b_column.iter_mut().zip(&*a_column) {
            *b = a.wrapping_add(gap);
            gap = gap.wrapping_add(band);
        }
    }

    fn describe(&self, index: usize) -> Counterexample {
        let k = self.numbers.start + index as u64;
        let pair = self.sieve.pair(k);
        let values = [integer(k), integer(pair.a), integer(pair.b)];
        Counterexample::new(
            VARIABLES.into_iter().zip(values),
            pair_command(self.rules, k),
        )
    }
}

/// Writes the a before each of a word's steps, and gives the one after them all.
#[inline(always)]
fn climb<T: Word>(mut a: T, steps: u64, slots: &mut [T; WORD_BITS]) -> T {
    let (groups, _) = slots.as_chunks_mut::<STEPS_PER_BYTE>();
    for (group, steps) in groups.iter_mut().zip(steps.to_le_bytes()) {
        for (slot, &rise) in group.iter_mut().zip(&RISES[usize::from(steps)]) {
            *slot = a.wrapping_add(T::wrap(rise.into()));
        }
        a = a.wrapping_add(T::wrap((u8::BITS + steps.count_ones()).into()));
    }
    a
}
