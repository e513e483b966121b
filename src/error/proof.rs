//! Trouble with a proof or its certificate.

use dashu_int::UBig;

use super::kind::ErrorKind;
use crate::words::grouped;

/// Why a proof cannot be sought, or a certificate cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// Part of a claim or a rule is beyond what automata can decide.
    #[error("the {subject} is outside what can be proved: '{part}' {reason}")]
    Outside {
        /// `claim` or `rule`.
        subject: &'static str,
        /// The part, written out again.
        part: String,
        /// What is wrong with it.
        reason: Undecidable,
    },
    /// A claim or a rule has a square root that the numeration cannot multiply by.
    #[error(
        "the {subject} is outside what can be proved: 'sqrt({radicand})' has no automaton in \
         {numeration}"
    )]
    ForeignRoot {
        /// `claim` or `rule`.
        subject: &'static str,
        /// The number under the root.
        radicand: UBig,
        /// The numeration, in words.
        numeration: String,
    },
    /// A deck has a card that can run out, or infinitely many values.
    #[error("a proof needs finitely many values, each unlimited, and the deck is {deck}")]
    UnprovableDeck {
        /// The deck.
        deck: String,
    },
    /// The period of a card game is too long, or starts too late.
    #[error("no period shows within the first {} sums", grouped(.limit))]
    TooManySums {
        /// The most sums that a proof may rest on.
        limit: u64,
    },
    /// An automaton has too many states.
    #[error("an automaton passes {} states", grouped(.limit))]
    TooManyStates {
        /// The most states, before minimising.
        limit: u64,
    },
    /// The automata of a proof take too much work in all.
    #[error("the automata take more than {} steps", grouped(.limit))]
    TooManySteps {
        /// The most transitions that may be visited.
        limit: u64,
    },
    /// A variable is multiplied or divided by too large a number.
    #[error("a variable's factor passes {}", grouped(.limit))]
    FactorTooLarge {
        /// The largest factor.
        limit: u64,
    },
    /// A constant is too long.
    #[error("a constant has more than {} bits", grouped(.limit))]
    NumberTooLong {
        /// The most bits.
        limit: u64,
    },
    /// A certificate is to be relied on, but its proof fails.
    #[error("the proof in {file} fails: {flaw}")]
    Fails {
        /// The file's path.
        file: String,
        /// What is wrong, in words.
        flaw: String,
    },
    /// A proof is asked for an automaton that it does not have.
    #[error("the proof has no automaton for {wanted}")]
    NoAutomaton {
        /// What the automaton would accept, such as `the pairs`.
        wanted: &'static str,
    },
    /// A rule cannot be written as a formula of Walnut's.
    #[error("the rule cannot be written for Walnut: {reason}")]
    NotForWalnut {
        /// Why not.
        reason: &'static str,
    },
    /// The automata and the solver disagree, which is a bug in one of them.
    #[error("the automata and the solver disagree at {place}; this is a bug in whowins")]
    Contradiction {
        /// The variables there, as in `k = 3, a = 4, b = 7`.
        place: String,
    },
}

/// Why automata cannot decide a part of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undecidable {
    /// Neither factor is a constant.
    #[error("multiplies two parts that vary")]
    Product,
    /// A divisor is no constant.
    #[error("divides by a part that varies")]
    Divisor,
    /// A divisor is 0.
    #[error("divides by zero")]
    ZeroDivisor,
    /// A power is no constant.
    #[error("is a power that is no constant")]
    Power,
    /// A function such as `gcd` is used on other than constants.
    #[error("is allowed only where it is a constant")]
    Function,
    /// A value such as `distance` has no automaton.
    #[error("is a value that proofs do not cover")]
    Value,
}

impl ProofError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::TooManySums { .. }
            | Self::TooManyStates { .. }
            | Self::TooManySteps { .. }
            | Self::FactorTooLarge { .. }
            | Self::NumberTooLong { .. } => ErrorKind::TooLarge,
            Self::Fails { .. } => ErrorKind::Damaged,
            _ => ErrorKind::Input,
        }
    }
}
