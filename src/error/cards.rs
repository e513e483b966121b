//! Trouble with a deck, a position or a move of the card game.

use super::kind::ErrorKind;
use crate::words::{counted, grouped};

/// What is wrong with a deck, a position or a move of the card game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CardsError {
    /// A deck has the value 0, or no copies of a value.
    #[error("values and copies start at 1")]
    ZeroItem,
    /// A named set has finite copies, and no total tells where it may stop.
    #[error("with finite copies, the {set} stop at the total, and here no one total is given")]
    SetNeedsTotal {
        /// The set's name.
        set: String,
    },
    /// The cards left do not have one count for each value.
    #[error(
        "the cards left are given as {}, but the deck {deck} has {}",
        counted(.found, "count"),
        counted(.expected, "value")
    )]
    CountsLeft {
        /// The deck.
        deck: String,
        /// Its number of values.
        expected: usize,
        /// The number of counts.
        found: usize,
    },
    /// More copies of a card are left than the deck has.
    #[error("{left} copies of {card} cannot be left: the deck {deck} has {copies}")]
    TooManyLeft {
        /// The card's value.
        card: u64,
        /// The copies said to be left.
        left: u64,
        /// The copies in the deck.
        copies: u64,
        /// The deck.
        deck: String,
    },
    /// The sum and the cards played do not add up to the total.
    #[error(
        "the cards played add up to {spent}, so a sum of {sum} belongs to total {}, not {total}",
        .spent + u128::from(*.sum)
    )]
    WrongSum {
        /// What the cards played add up to.
        spent: u128,
        /// The sum given.
        sum: u64,
        /// The total given.
        total: u64,
    },
    /// The cards played add up to more than the total.
    #[error("the cards played add up to {spent}, more than the total of {total}")]
    Overspent {
        /// What they add up to.
        spent: u128,
        /// The total.
        total: u64,
    },
    /// No cards lead from the total to the sum.
    #[error("no unlimited cards of the deck {deck} add up to the {amount} between sum and total")]
    Unspendable {
        /// What the unlimited cards played would have to add up to.
        amount: u64,
        /// The deck.
        deck: String,
    },
    /// A position was made under other rules than those that it is used with.
    #[error("this position does not come from the deck {deck}")]
    ForeignPosition {
        /// The deck that it is used with.
        deck: String,
    },
    /// The deck has no such card.
    #[error("there is no {card} in the deck {deck}")]
    NoSuchCard {
        /// The card's value.
        card: u64,
        /// The deck.
        deck: String,
    },
    /// A card is played after the end.
    #[error("{card} is played after the game has ended, at sum {sum}")]
    GameOver {
        /// The card's value.
        card: u64,
        /// The final sum.
        sum: i64,
    },
    /// Every copy of the card is already played.
    #[error("no {card} is left: the deck has {copies} of them")]
    NoneLeft {
        /// The card's value.
        card: u64,
        /// The copies in the deck.
        copies: u64,
    },
    /// Misère play with the exact ending has no card above the sum.
    #[error("{card} is above the sum of {sum}, which misère play with the exact ending forbids")]
    AboveSum {
        /// The card's value.
        card: u64,
        /// The sum.
        sum: i64,
    },
    /// Grundy values are asked for under misère rules.
    #[error("Sprague-Grundy values decide normal play only, and have no meaning in misère play")]
    MisereGrundy,
    /// A period is sought in a deck whose state is more than the sum.
    #[error("a period needs every card to be unlimited, and the deck {deck} has some that run out")]
    PeriodOfFiniteCards {
        /// The deck.
        deck: String,
    },
    /// A tier has more rows than the solver can number.
    #[error("this game has a tier of more than {} rows", grouped(.limit))]
    TooManyRows {
        /// The most that a tier can have.
        limit: u64,
    },
}

impl CardsError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::TooManyRows { .. } => ErrorKind::TooLarge,
            _ => ErrorKind::Input,
        }
    }
}
