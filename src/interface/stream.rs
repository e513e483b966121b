//! Results that arrive a chunk at a time.

use std::iter;
use std::ops::Range;

use crate::error::Result;

/// Items that are solved or read as they are asked for. A reader stops at the first error.
pub(crate) type Stream<'a, T> = Box<dyn Iterator<Item = Result<T>> + Send + 'a>;

/// Cuts each chunk that has more than `most` items. `cut` copies some items of a chunk.
pub(crate) fn in_pieces<'a, T: Send + 'a>(
    mut chunks: Stream<'a, T>,
    most: usize,
    length_of: fn(&T) -> usize,
    cut: fn(&T, Range<usize>) -> T,
) -> Stream<'a, T> {
    let mut long_chunk = None;
    let mut start = 0;
    Box::new(iter::from_fn(move || {
        let chunk = match long_chunk.take() {
            Some(chunk) => chunk,
            None => match chunks.next()? {
                Ok(chunk) if length_of(&chunk) > most => chunk,
                short_or_failed => return Some(short_or_failed),
            },
        };
        let end = length_of(&chunk).min(start + most);
        let piece = cut(&chunk, start..end);
        start = 0;
        if end < length_of(&chunk) {
            start = end;
            long_chunk = Some(chunk);
        }
        Some(Ok(piece))
    }))
}
