//! What the rows of one card total are compared with, whatever the deck.

use super::solved::Solved;
use super::solved_sums::SolvedSums;
use super::states::State;
use crate::error::Result;
use crate::value::Valuation;
use crate::verify::audit::text::distinct::Distinct;

pub(super) enum Truth<'a> {
    /// A deck of finite cards is solved for each total.
    Finite(Box<Solved>),
    Unlimited {
        solved: &'a SolvedSums,
        total: u64,
        /// The cells that have been looked up; `None` if only the start can be.
        seen: Option<Box<Distinct<'a>>>,
    },
}

/// How many states some totals have, and how many of them were looked up.
#[derive(Default)]
pub(super) struct Seen {
    pub states: u128,
    pub looked_up: u128,
}

impl Truth<'_> {
    pub(super) fn total(&self) -> u64 {
        match self {
            Self::Finite(solved) => solved.total,
            Self::Unlimited { total, .. } => *total,
        }
    }

    /// The values of a state whose sum is not negative.
    pub(super) fn look_up(&mut self, state: &State) -> Result<Valuation> {
        match self {
            Self::Finite(solved) => solved.look_up(&state.left),
            Self::Unlimited { solved, seen, .. } => {
                let sum = state.sum as u64;
                if let Some(seen) = seen {
                    seen.add(&solved.game.cell(&state.left, sum).into())?;
                }
                Ok(solved.look_up(&state.left, sum))
            }
        }
    }

    pub(super) fn winning_cards(&self, state: &State) -> Result<Vec<u64>> {
        match self {
            Self::Finite(solved) => solved.winning_cards(&state.left),
            Self::Unlimited { solved, .. } => {
                Ok(solved.winning_cards(&state.left, state.sum as u64))
            }
        }
    }

    pub(super) fn seen(self) -> Result<Seen> {
        Ok(match self {
            Self::Finite(solved) => Seen {
                states: solved.states,
                looked_up: solved.states_seen,
            },
            Self::Unlimited {
                solved,
                total,
                seen: Some(seen),
            } => Seen {
                states: solved.game.states_of(total),
                looked_up: seen.count()?,
            },
            Self::Unlimited { seen: None, .. } => Seen::default(),
        })
    }
}
