//! The losses and the outcomes of a square in the order of its rows, made from its pairs if it
//! has any.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::{self, Peekable};
use std::ops::Range;

use super::extent::Extent;
use super::method::Method;
use super::piles::{Pair, Piles};
use super::rules::Rules;
use super::source::Source;
use super::stream::Stream;
use crate::error::Result;
use crate::job::{Job, Reservation};
use crate::math::bits;
use crate::value::Cells;
use crate::words::grouped;

const CELLS_PER_PIECE: u128 = 1 << 15;
/// The reservation for the mirror images that wait grows by this many at a time.
const MIRRORS_PER_STEP: usize = 1 << 14;
/// If the pairs lie near a line through the origin, at most about one mirror image waits for every
/// 6 rows. The worst slope is 1 + √2.
const ROWS_PER_WAITING_MIRROR: u64 = 6;

/// Refuses early if [`losses_by_row`] would run out of memory before the last row.
pub(crate) fn require_losses_by_row(rules: &Rules, bound: u64, job: &Job) -> Result<()> {
    let Method::Lines(moves) = Method::of(rules) else {
        return Ok(());
    };
    let waiting = bound / moves.band.max(ROWS_PER_WAITING_MIRROR);
    job.require(bytes_of_mirrors(waiting.into()), || {
        format!("sorting the losses of {} rows", grouped(bound))
    })
}

fn bytes_of_mirrors(count: u128) -> u128 {
    count * size_of::<Piles<u64>>() as u128
}

/// Every losing position (n, m) of a source's square, in order of n and then of m.
pub(crate) fn losses_by_row(source: &dyn Source) -> Result<Stream<'_, (u64, u64)>> {
    if let Extent::Bound(bound) = source.extent()
        && !source.extent().has_pairs(source.rules())
    {
        return Ok(losses_among(source.cells()?, bound + 1));
    }
    let upper = upper_losses(source)?.peekable();
    let lagging = match Method::of(source.rules()) {
        Method::Formula(_) | Method::Sieve(_) => Some(upper_losses(source)?.fuse()),
        Method::Lines(_) | Method::Custom(_) => None,
    };
    let merged = Merged {
        upper,
        lagging,
        mirrors: BinaryHeap::new(),
        room: MIRRORS_PER_STEP,
        memory: Reservation::default(),
    };
    Ok(Box::new(
        merged.map(|loss| loss.map(|Piles { n, m }| (n, m))),
    ))
}

/// The losses among the cells of a square with this side.
pub(super) fn losses_among(mut pieces: Stream<'_, Cells>, side: u64) -> Stream<'_, (u64, u64)> {
    let mut piece = Cells::default();
    let mut first_cell = 0;
    let mut next = 0;
    Box::new(iter::from_fn(move || {
        loop {
            if let Some(at) = bits::ones(&piece.losses, next..piece.length).next() {
                next = at + 1;
                let cell = first_cell + at as u64;
                return Some(Ok((cell / side, cell % side)));
            }
            first_cell += piece.length as u64;
            next = 0;
            piece = match pieces.next()? {
                Ok(piece) => piece,
                Err(error) => return Some(Err(error)),
            };
        }
    }))
}

/// The losses with `n <= m`, one at a time.
fn upper_losses(source: &dyn Source) -> Result<impl Iterator<Item = Result<Piles<u64>>> + Send> {
    // Within a square, b fits in a word.
    let position = |pair: Pair| Ok(Piles::new(pair.a, pair.b as u64));
    Ok(source.pairs()?.flat_map(move |chunk| match chunk {
        Ok(pairs) => pairs.into_iter().map(position).collect(),
        Err(error) => vec![Err(error)],
    }))
}

/// Merges the losses (a, b) with their mirror images (b, a).
///
/// Pairs come in order of a, so each mirror image has to wait until its row b is reached. In
/// general they wait in a heap. Where b ascends too, a second reader of the same pairs lags behind
/// the first and gives them in order, so that the heap never holds more than one.
struct Merged<I: Iterator> {
    upper: Peekable<I>,
    lagging: Option<iter::Fuse<I>>,
    mirrors: BinaryHeap<Reverse<Piles<u64>>>,
    /// How many may wait before more memory is reserved.
    room: usize,
    memory: Reservation,
}

impl<I: Iterator<Item = Result<Piles<u64>>>> Merged<I> {
    fn queue_mirror(&mut self, loss: Piles<u64>) -> Result<()> {
        if self.mirrors.len() == self.room {
            let what = || format!("sorting the losses of {} rows", grouped(loss.n));
            self.memory
                .resize(bytes_of_mirrors(self.room as u128), what)?;
            self.room += MIRRORS_PER_STEP;
        }
        if loss.n != loss.m {
            self.mirrors.push(Reverse(loss.mirrored()));
        }
        Ok(())
    }

    /// Reads from the second reader, if there is one, until a mirror image waits.
    fn catch_up(&mut self) -> Result<()> {
        while self.mirrors.is_empty() {
            let Some(loss) = self.lagging.as_mut().and_then(Iterator::next) else {
                break;
            };
            self.queue_mirror(loss?)?;
        }
        Ok(())
    }

    fn mirror_is_next(&mut self) -> bool {
        let upper = self.upper.peek();
        let Some(Reverse(mirror)) = self.mirrors.peek() else {
            return false;
        };
        match upper {
            Some(Ok(loss)) => mirror <= loss,
            Some(Err(_)) => false,
            None => true,
        }
    }
}

impl<I: Iterator<Item = Result<Piles<u64>>>> Iterator for Merged<I> {
    type Item = Result<Piles<u64>>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Err(error) = self.catch_up() {
            return Some(Err(error));
        }
        if self.mirror_is_next() {
            let Reverse(mirror) = self.mirrors.pop()?;
            return Some(Ok(mirror));
        }
        let next = self.upper.next()?;
        if let Ok(loss) = next
            && self.lagging.is_none()
            && let Err(error) = self.queue_mirror(loss)
        {
            return Some(Err(error));
        }
        Some(next)
    }
}

/// The outcomes of a source's square, row after row from `first_row`, filled in from its losses.
pub(crate) fn outcomes(
    source: &dyn Source,
    bound: u64,
    first_row: u64,
) -> Result<Stream<'_, Cells>> {
    // Cells are numbered row after row.
    let side = u128::from(bound) + 1;
    let mut losses = losses_by_row(source)?
        .map(move |loss| {
            let (n, m) = loss?;
            Ok(u128::from(n) * side + u128::from(m))
        })
        .peekable();
    let mut start = u128::from(first_row) * side;
    Ok(Box::new(iter::from_fn(move || {
        let end = (start + CELLS_PER_PIECE).min(side * side);
        let piece = outcomes_in(start..end, &mut losses);
        start = end;
        match piece {
            Ok(cells) if cells.length == 0 => None,
            piece => Some(piece),
        }
    })))
}

/// The cells with these numbers. Takes from `losses` every number before the end of the range.
fn outcomes_in(
    numbers: Range<u128>,
    losses: &mut Peekable<impl Iterator<Item = Result<u128>>>,
) -> Result<Cells> {
    let mut cells = Cells::wins((numbers.end - numbers.start) as usize);
    let is_later = |loss: &Result<u128>| matches!(loss, Ok(number) if *number >= numbers.end);
    while let Some(loss) = losses.next_if(|loss| !is_later(loss)) {
        let number = loss?;
        if number >= numbers.start {
            bits::set(&mut cells.losses, (number - numbers.start) as usize);
        }
    }
    Ok(cells)
}
