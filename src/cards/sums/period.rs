//! Periods of the outcomes and of the Grundy values.
//!
//! From the largest card on, every ending and misère follow one recurrence, in which a window of
//! that many values decides the next. So a window that comes again proves a period. Brent's search
//! takes the window at sum 1, 2, 4 and so on, and looks for it as far again; the first return is
//! the least period. Two readers, a period apart, then find the last sum that breaks it.

use std::ops::Range;

use bytemuck::cast_slice;
use memchr::memmem::Finder;

use super::game::{SumGame, card_bytes, largest, reserve};
use super::sequence::{CHUNK, Sequence};
use super::sieve::Extent;
use crate::error::Result;
use crate::job::{Job, Task, spans};
use crate::math::bits;
use crate::value::Value;

const BYTE_BITS: usize = u8::BITS as usize;
/// No search could get this far, and below it no sum overflows.
const FURTHEST: u64 = 1 << 60;
/// An apparent period must come this many times in the last half of the sums.
const REPEATS: u64 = 4;
/// Fewer sums than this show nothing convincingly.
const LEAST_EVIDENCE: u64 = 24;
/// The reads alive at a time: a window, the sums searched for it, and a shifted copy of those.
const READS: u128 = 3;

/// From `start` on, each sum has the value of the sum `period` above it. Both are least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub period: u64,
    pub start: u64,
}

/// The values that decide the next.
fn window(game: &SumGame) -> u64 {
    largest(&game.cards).max(1)
}

fn search_extent(game: &SumGame, limit: u64) -> Extent {
    let length = window(game).next_multiple_of(BYTE_BITS as u64);
    Extent {
        last: 2 * limit + length,
        span: length + length.max(CHUNK),
    }
}

/// The most that [`search`] takes. The largest card is at most `limit`.
pub(super) fn search_bytes(game: &SumGame, value: Option<Value>, limit: u64) -> u128 {
    let extent = search_extent(game, limit);
    2 * Sequence::bytes(game, value, extent) + READS * Sequence::read_bytes(value, extent.span)
}

/// Finds the period if its start and its length add up to at most `limit`, and maybe if not.
pub(super) fn search(
    game: &SumGame,
    value: Option<Value>,
    limit: u64,
    job: &Job,
) -> Result<Option<Period>> {
    let extent = search_extent(game, limit);
    let task = job.progress.start("sums", extent.last + 1);
    let reader = || Reader {
        sequence: Sequence::new(game, value, extent, job),
        width: Sequence::width(value),
        task: &task,
    };
    let mut ahead = reader();
    let mut from = window(game).min(limit);
    let period = loop {
        // The next window must not lie behind what this search reads.
        let next = limit.min(2 * from);
        let distance = if from == limit { limit } else { next - from };
        if let Some(period) = ahead.first_return(from, window(game), distance)? {
            break period;
        }
        if from == limit {
            return Ok(None);
        }
        from = next;
    };
    drop(ahead);
    let mut ahead = reader();
    let mut behind = reader();
    let start = least_start(from, ahead.width, |sums| {
        let later = ahead.read(sums.start + period..sums.end + period)?;
        Ok(last_difference(&behind.read(sums)?, &later))
    })?;
    Ok(Some(Period { period, start }))
}

/// For a game whose `cards` are the whole deck: the proved period of the outcomes (`value` is
/// `None`) or of the Grundy values, or `None` if the proof needs sums past `limit`.
pub(crate) fn proved_period(
    game: &SumGame,
    value: Option<Value>,
    limit: u64,
    job: &Job,
) -> Result<Option<Period>> {
    let limit = limit.min(FURTHEST);
    if window(game) > limit {
        return Ok(None);
    }
    job.run(|| {
        let scaled = game.scaled(largest(&game.cards));
        let reach = limit / scaled.unit;
        let bytes = scaled.bytes() + search_bytes(&scaled.game, value, reach);
        let _memory = reserve(bytes, limit, job)?;
        let found = search(&scaled.game, value, reach, job)?.map(|found| Period {
            // Values change only from one unit to the next, if they change at all.
            period: if found.period == 1 {
                1
            } else {
                found.period * scaled.unit
            },
            start: scaled.first_sum(found.start),
        });
        Ok(found.filter(|found| found.start + found.period + window(game) - 1 <= limit))
    })
}

/// The least period that the sums `0..=limit` show convincingly: it holds over their last half,
/// and comes at least four times there. For an infinite deck this is only a conjecture.
pub(crate) fn apparent_period(
    game: &SumGame,
    value: Option<Value>,
    limit: u64,
    job: &Job,
) -> Result<Option<Period>> {
    if limit < LEAST_EVIDENCE {
        return Ok(None);
    }
    job.run(|| {
        let extent = Extent::whole(limit);
        let half = limit / 2;
        let longest = half / REPEATS;
        let reads = READS * Sequence::read_bytes(value, 2 * longest + CHUNK);
        let bytes = card_bytes(&game.cards) + Sequence::bytes(game, value, extent) + reads;
        let _memory = reserve(bytes, limit, job)?;
        let task = job.progress.start("sums", limit + 1);
        let mut reader = Reader {
            sequence: Sequence::new(game, value, extent, job),
            width: Sequence::width(value),
            task: &task,
        };
        // By Fine and Wilf's theorem, a window as long as a period cannot return before it.
        let Some(period) = reader.first_return(half, longest, longest)? else {
            return Ok(None);
        };
        let start = least_start(limit + 1 - period, reader.width, |sums| {
            let later = reader.read(sums.start + period..sums.end + period)?;
            Ok(last_difference(&reader.read(sums)?, &later))
        })?;
        Ok((start <= half).then_some(Period { period, start }))
    })
}

fn last_difference(one: &[u64], other: &[u64]) -> Option<usize> {
    bits::last_one(one.iter().zip(other).map(|(one, other)| one ^ other))
}

/// The sum after the last one below `end` that breaks a period. `last_break` gives the last bit at
/// which the values of some sums differ from those a period later.
fn least_start(
    end: u64,
    width: usize,
    mut last_break: impl FnMut(Range<u64>) -> Result<Option<usize>>,
) -> Result<u64> {
    let mut start = 0;
    for sums in spans(0..end, CHUNK) {
        if let Some(bit) = last_break(sums.clone())? {
            start = sums.start + (bit / width) as u64 + 1;
        }
    }
    Ok(start)
}

struct Reader<'a> {
    sequence: Sequence<'a>,
    /// The bits of a value.
    width: usize,
    task: &'a Task<'a>,
}

impl Reader<'_> {
    fn read(&mut self, sums: Range<u64>) -> Result<Vec<u64>> {
        self.task.advance(0)?;
        self.sequence.read(sums, self.task)
    }

    /// The least shift, up to `distance`, at which the `length` values from `from` on come again.
    /// The length is rounded up to whole bytes, and each bit of a byte is tried as the first.
    fn first_return(&mut self, from: u64, length: u64, distance: u64) -> Result<Option<u64>> {
        let width = self.width;
        let length = length.next_multiple_of(BYTE_BITS as u64);
        let window = little_endian(self.read(from..from + length)?);
        let finder = Finder::new(&cast_slice(&window)[..length as usize * width / BYTE_BITS]);
        for shifts in spans(1..distance + 1, length.max(CHUNK)) {
            let sums = from + shifts.start..from + shifts.end - 1 + length;
            let end = (sums.end - sums.start) as usize * width;
            let words = self.read(sums)?;
            let places = (0..BYTE_BITS).step_by(width).filter_map(|offset| {
                let shifted = little_endian(bits::extract(&words, offset..end));
                let bytes = &cast_slice(&shifted)[..(end - offset) / BYTE_BITS];
                Some(offset + find_aligned(&finder, bytes, width.div_ceil(BYTE_BITS))? * BYTE_BITS)
            });
            if let Some(place) = places.min() {
                return Ok(Some(shifts.start + (place / width) as u64));
            }
        }
        Ok(None)
    }
}

fn little_endian(words: Vec<u64>) -> Vec<u64> {
    words.into_iter().map(u64::to_le).collect()
}

/// The first match at a multiple of `alignment`.
fn find_aligned(finder: &Finder, bytes: &[u8], alignment: usize) -> Option<usize> {
    let mut from = 0;
    loop {
        let found = from + finder.find(bytes.get(from..)?)?;
        from = found.next_multiple_of(alignment);
        if from == found {
            return Some(found);
        }
    }
}
