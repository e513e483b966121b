//! Trouble with a move in a game against the computer.

use crate::words::excerpt;

/// Why a move cannot be made. A card that the rules refuse is a
/// [`CardsError`](super::CardsError) instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The text is not the value of a card.
    #[error("'{}' is no card; type a card's value", excerpt(.text))]
    NotACard {
        /// What was typed.
        text: String,
    },
    /// The text is not two piles.
    #[error("'{}' is no move; type the two piles that you leave", excerpt(.text))]
    NotTwoPiles {
        /// What was typed.
        text: String,
    },
    /// A move is made by the side that is not to move.
    #[error("it is the other side's turn")]
    OutOfTurn,
    /// A move is made after the end.
    #[error("the game is over")]
    GameOver,
}
