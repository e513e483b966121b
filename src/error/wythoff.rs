//! Trouble with the rules or the piles of Wythoff's game.

use super::kind::ErrorKind;
use crate::words::grouped;

/// What is wrong with the rules or the piles of Wythoff's game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WythoffError {
    /// The band is 0.
    #[error("a band of 0 has no meaning: amounts must differ by less than it, so it starts at 1")]
    ZeroBand,
    /// A ray takes nothing from either pile.
    #[error("a ray of 0,0 has no meaning: a move must take something")]
    ZeroRay,
    /// A leap takes nothing from either pile.
    #[error("a leap of 0,0 has no meaning: a move must take something")]
    ZeroLeap,
    /// Grundy values are asked for under misère rules.
    #[error("Sprague-Grundy values decide normal play only, and have no meaning in misère play")]
    MisereGrundy,
    /// A band, a ray or a leap is given with a rule that takes no notice of it.
    #[error("the rule does not name 'standard', so a band, a ray or a leap would have no effect")]
    StandardUnused,
    /// The search for a pair gave up. There may be no such pair.
    #[error(
        "pair {k} was not found among the positions up to n = {}, m = {}",
        grouped(.last_row),
        grouped(.last_column)
    )]
    PairNotFound {
        /// The pair's number.
        k: u64,
        /// The last row that was searched.
        last_row: u64,
        /// How far it was searched.
        last_column: u64,
    },
}

impl WythoffError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::PairNotFound { .. } => ErrorKind::TooLarge,
            _ => ErrorKind::Input,
        }
    }
}
