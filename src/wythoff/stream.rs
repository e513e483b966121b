//! Pairs that arrive a chunk at a time.

use super::piles::Pair;
pub(crate) use crate::interface::Stream;

/// Gives each chunk of pairs the number of its first, counting from `first`.
pub(crate) fn numbered(chunks: Stream<'_, Vec<Pair>>, first: u64) -> Stream<'_, (u64, Vec<Pair>)> {
    let mut next_number = first;
    Box::new(chunks.map(move |chunk| {
        let pairs = chunk?;
        let number = next_number;
        next_number += pairs.len() as u64;
        Ok((number, pairs))
    }))
}
