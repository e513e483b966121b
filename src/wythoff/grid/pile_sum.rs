//! No distance or Grundy value exceeds n + m, so that sum sets the limits and the sizes of a grid.

use dashu_int::UBig;

use crate::error::{Error, Result};
use crate::value::{Planes, Value};
use crate::words::grouped;

/// Values are kept in 31 bits.
pub(crate) const MAX_PILE_SUM: u64 = 2_000_000_000;

/// The planes that hold `values` for piles that add up to at most `pile_sum`.
pub(crate) fn planes(values: &[Value], pile_sum: u64) -> Planes {
    Planes::new(values, pile_sum, pile_sum)
}

/// A pile as a machine number, unless it alone passes the limit on the sum. The sum itself is
/// checked when a square is made.
pub(crate) fn pile(size: &UBig) -> Result<u64> {
    match u64::try_from(size) {
        Ok(size) if size <= MAX_PILE_SUM => Ok(size),
        _ => Err(piles_too_large()),
    }
}

pub(crate) fn piles_too_large() -> Error {
    let limit = MAX_PILE_SUM;
    Error::too_large(format!(
        "distance and grundy need piles that add up to at most {}",
        grouped(limit)
    ))
}
