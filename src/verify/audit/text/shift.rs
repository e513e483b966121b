//! Finds out whether a wrong table would be right with its index moved by one.

use dashu_int::UBig;

use crate::error::{Error, Result};
use crate::verify::verdict::Verdict;

/// Fewer rows than this may fit by chance.
const FEWEST_ROWS: u128 = 3;

/// What is added to each index before its row is checked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shift {
    None,
    Down,
    Up,
}

impl Shift {
    pub(super) fn of(self, index: UBig) -> Result<UBig> {
        match self {
            Self::None => Ok(index),
            Self::Up => Ok(index + 1u8),
            Self::Down if index.is_zero() => Err(Error::invalid("an index cannot be negative")),
            Self::Down => Ok(index - 1u8),
        }
    }
}

/// A hint, if `audit` finds every row right under a shift. `index` is what the hint calls it.
pub(super) fn hint(
    index: &str,
    mut audit: impl FnMut(Shift) -> Result<Verdict>,
) -> Result<Option<String>> {
    for (shift, direction) in [(Shift::Down, "lower"), (Shift::Up, "higher")] {
        match audit(shift) {
            Ok(verdict) if verdict.holds() && verdict.checked >= FEWEST_ROWS => {
                return Ok(Some(format!(
                    "The index looks shifted by one: the table fits with {index} one {direction}."
                )));
            }
            Ok(_) => {}
            // What cannot be checked under a shift is no reason to withhold the verdict.
            Err(error) if error.is_refusal() => {}
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}
