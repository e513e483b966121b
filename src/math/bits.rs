//! Strings of bits in `u64` words, lowest bit first, addressed at any offset.

use std::iter;
use std::ops::Range;

/// Bits in a word.
pub(crate) const WORD_BITS: usize = u64::BITS as usize;
const HALF_WORD: usize = WORD_BITS / 2;

/// A word with its `count` lowest bits set; 64 or more sets all.
#[inline(always)]
pub(crate) fn low_mask(count: usize) -> u64 {
    if count >= WORD_BITS {
        u64::MAX
    } else {
        (1 << count) - 1
    }
}

#[inline(always)]
pub(crate) fn get(words: &[u64], at: usize) -> bool {
    (words[at / WORD_BITS] >> (at % WORD_BITS)) & 1 == 1
}

#[inline(always)]
pub(crate) fn set(words: &mut [u64], at: usize) {
    words[at / WORD_BITS] |= 1 << (at % WORD_BITS);
}

#[inline(always)]
pub(crate) fn assign(words: &mut [u64], at: usize, bit: bool) {
    let word = &mut words[at / WORD_BITS];
    *word = *word & !(1 << (at % WORD_BITS)) | u64::from(bit) << (at % WORD_BITS);
}

/// The 64 bits that start `shift` bits into `low` and run on into `high`. `shift` is below 64.
///
/// ```text
/// |         low         |        high         |
/// |<-shift->|        result       |
/// ```
#[inline(always)]
pub(crate) fn straddle(low: u64, high: u64, shift: usize) -> u64 {
    // Two steps, because a shift by all 64 bits at once overflows.
    (low >> shift) | (high << 1 << (WORD_BITS - 1 - shift))
}

/// The 64 bits from `at` on. Bits past the end read as zero.
#[inline(always)]
pub(crate) fn window(words: &[u64], at: usize) -> u64 {
    let index = at / WORD_BITS;
    let low = words.get(index).copied().unwrap_or(0);
    let high = words.get(index + 1).copied().unwrap_or(0);
    straddle(low, high, at % WORD_BITS)
}

/// Sets the bits of `piece`, moved up to `at`. The next word need exist only if a bit lands in it.
#[inline(always)]
pub(crate) fn merge(words: &mut [u64], at: usize, piece: u64) {
    let index = at / WORD_BITS;
    let shift = at % WORD_BITS;
    words[index] |= piece << shift;
    // Two steps, as in `straddle`.
    let spill = piece >> 1 >> (WORD_BITS - 1 - shift);
    if spill != 0 {
        words[index + 1] |= spill;
    }
}

/// Sets in `target`, from `at` on, the bits that `source` has in `range`.
///
/// The bits go in three parts, cut where the target's words meet, so that the long one in the
/// middle needs no masks:
///
/// ```text
/// target  |..........|..........|..........|..........|
///            at^ head|         body        |tail|
/// ```
#[inline(always)]
pub(crate) fn merge_range(target: &mut [u64], at: usize, source: &[u64], range: Range<usize>) {
    let to_next_word = at.wrapping_neg() % WORD_BITS;
    let head = to_next_word.min(range.len());
    if head > 0 {
        merge(target, at, window(source, range.start) & low_mask(head));
    }

    let at = at + head;
    let from = range.start + head;
    let rest = range.len() - head;
    let body_words = rest / WORD_BITS;
    merge_windows(&mut target[at / WORD_BITS..][..body_words], source, from);

    let body = body_words * WORD_BITS;
    if body < rest {
        let tail = window(source, from + body) & low_mask(rest - body);
        merge(target, at + body, tail);
    }
}

/// Merges consecutive windows of `source`, from bit `from` on, into all of `target`.
#[inline(always)]
pub(crate) fn merge_windows(target: &mut [u64], source: &[u64], from: usize) {
    let source = source.get(from / WORD_BITS..).unwrap_or(&[]);
    let shift = from % WORD_BITS;
    // These windows have both their words in the source, so the loop needs no checks.
    let paired = target.len().min(source.len().saturating_sub(1));
    if paired > 0 {
        for ((word, &low), &high) in target[..paired].iter_mut().zip(source).zip(&source[1..]) {
            *word |= straddle(low, high, shift);
        }
    }
    if let Some(word) = target.get_mut(paired)
        && let Some(last) = source.get(paired)
    {
        *word |= last >> shift;
    }
}

/// A bit for each of up to 64 items, set for those that are chosen.
///
/// With a known length, and bits gathered in words as wide as the items, this takes only a few
/// vector steps.
#[inline(always)]
pub(crate) fn pack<T: Copy>(items: &[T], is_chosen: impl Fn(T) -> bool) -> u64 {
    let mut word = 0;
    match items.first_chunk::<WORD_BITS>() {
        Some(items) if size_of::<T>() <= size_of::<u32>() => {
            let (halves, _) = items.as_chunks::<HALF_WORD>();
            for (index, half) in halves.iter().enumerate() {
                let mut bits = 0;
                for (at, &item) in half.iter().enumerate() {
                    bits |= u32::from(is_chosen(item)) << at;
                }
                word |= u64::from(bits) << (index * HALF_WORD);
            }
        }
        Some(items) => {
            for (at, &item) in items.iter().enumerate() {
                word |= u64::from(is_chosen(item)) << at;
            }
        }
        None => {
            for (at, &item) in items.iter().enumerate() {
                word |= u64::from(is_chosen(item)) << at;
            }
        }
    }
    word
}

/// Fills `slots` from the bits that start at `from`.
#[inline(always)]
pub(crate) fn unpack<T>(words: &[u64], from: usize, slots: &mut [T], convert: impl Fn(bool) -> T) {
    let (halves, rest) = slots.as_chunks_mut::<HALF_WORD>();
    let mut from = from;
    for half in halves {
        let bits = window(words, from) as u32;
        for (at, slot) in half.iter_mut().enumerate() {
            *slot = convert(bits >> at & 1 == 1);
        }
        from += HALF_WORD;
    }
    for (at, slot) in rest.iter_mut().enumerate() {
        *slot = convert(get(words, from + at));
    }
}

/// How many bits in `range` are set.
#[inline(always)]
pub(crate) fn count_in(words: &[u64], range: Range<usize>) -> u64 {
    let mut count = 0;
    for start in range.clone().step_by(WORD_BITS) {
        count += (window(words, start) & low_mask(range.end - start)).count_ones();
    }
    count.into()
}

/// The bits in `range`, as a string of their own.
pub(crate) fn extract(source: &[u64], range: Range<usize>) -> Vec<u64> {
    let mut words = vec![0; range.len().div_ceil(WORD_BITS)];
    merge_range(&mut words, 0, source, range);
    words
}

#[inline(always)]
pub(crate) fn count_ones(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// The set bits within `range`, ascending.
#[inline(always)]
pub(crate) fn ones(words: &[u64], range: Range<usize>) -> impl Iterator<Item = usize> + '_ {
    let read = move |start: usize| window(words, start) & low_mask(range.end.saturating_sub(start));
    let mut start = range.start;
    let mut word = read(start);
    iter::from_fn(move || {
        while word == 0 {
            start += WORD_BITS;
            if start >= range.end {
                return None;
            }
            word = read(start);
        }
        let one = start + word.trailing_zeros() as usize;
        word &= word - 1;
        Some(one)
    })
}

/// The place of the last set bit.
pub(crate) fn last_one(words: impl Iterator<Item = u64>) -> Option<usize> {
    let (index, word) = words.enumerate().filter(|&(_, word)| word != 0).last()?;
    Some(index * WORD_BITS + word.ilog2() as usize)
}

/// Sets the bits of those `places` that lie in `words`, which begin at the place `first`.
#[inline(always)]
pub(crate) fn fill(words: &mut [u64], first: u64, places: Range<u64>) {
    let length = (words.len() * WORD_BITS) as u64;
    let from = places.start.saturating_sub(first).min(length) as usize;
    let to = places.end.saturating_sub(first).min(length) as usize;
    if from >= to {
        return;
    }
    let head = !low_mask(from % WORD_BITS);
    let tail = low_mask((to - 1) % WORD_BITS + 1);
    match &mut words[from / WORD_BITS..to.div_ceil(WORD_BITS)] {
        [] => {}
        [only] => *only |= head & tail,
        [low, body @ .., high] => {
            *low |= head;
            body.fill(u64::MAX);
            *high |= tail;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its multiples have no pattern that could hide a wrong shift.
    const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

    fn assert_copied(source: &[u64], from: usize, at: usize, length: usize) {
        let mut target = vec![0; (at + length).div_ceil(WORD_BITS).max(2)];
        merge_range(&mut target, at, source, from..from + length);
        for bit in 0..target.len() * WORD_BITS {
            let is_inside = (at..at + length).contains(&bit);
            assert_eq!(get(&target, bit), is_inside && get(source, from + bit - at));
        }
        assert_eq!(count_in(source, from..from + length), count_ones(&target));
    }

    #[test]
    fn ranges_are_copied_at_every_offset_and_length() {
        let source = [1, 2, 3, 4].map(|factor| SCRAMBLER.wrapping_mul(factor));
        for from in 0..70 {
            let to_the_end = source.len() * WORD_BITS - from;
            for at in 0..70 {
                for length in [0, 1, 63, 64, 65, 128, to_the_end] {
                    assert_copied(&source, from, at, length);
                }
            }
        }
    }
}
