//! Trouble with the rules or the piles of Wythoff's game.

use super::expr::ExprError;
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
    /// Further values are asked of a list of pairs.
    #[error("a table of pairs has only k, a and b")]
    ValuesOfPairs,
    /// The square is asked of a list of pairs.
    #[error("a table of pairs has no square")]
    SquareOfPairs,
    /// A range of pairs ends before it starts.
    #[error("the range of pairs {first}..{last} descends")]
    DescendingPairs {
        /// Its first number.
        first: u64,
        /// Its last number.
        last: u64,
    },
    /// A rule cannot be read.
    #[error("{}", of_a_rule(.0))]
    BadRule(ExprError),
    /// A rule has no value for some move, as when it divides by zero.
    #[error(
        "the rule cannot be evaluated at position ({n}, {m}), for the move i = {i}, j = {j}: \
         {reason}"
    )]
    RuleFails {
        /// The first pile.
        n: u64,
        /// The second pile.
        m: u64,
        /// The amount taken from the first.
        i: u64,
        /// The amount taken from the second.
        j: u64,
        /// What went wrong.
        reason: String,
    },
    /// A band, a ray or a leap is given with a rule that takes no notice of it.
    #[error("the rule does not name 'standard', so a band, a ray or a leap would have no effect")]
    StandardUnused,
    /// Pairs are asked of a rule whose losses may not come in pairs.
    #[error(
        "pairs need a symmetric rule that allows every move on one pile, and that is not evident \
         of this one"
    )]
    NoPairs,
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
            Self::BadRule(mistake) => mistake.kind(),
            _ => ErrorKind::Input,
        }
    }
}

/// A mistake in the claim language, in the words for a rule.
fn of_a_rule(mistake: &ExprError) -> String {
    let message = mistake.worded_for("rule");
    match mistake {
        ExprError::TooLong { .. } => format!("{message}, with 'standard' written out"),
        ExprError::Syntax { .. } => message,
    }
}
