//! The states that are *open*: those that lose unless one of their children does.
//!
//! This is all that the outcome kernels need to know of the rules. In normal play a state is open
//! unless it can win by an overshoot. In misère play it is open if it has a move; an overshoot is
//! one, but never wins. A void cell is never open, so it stays 0, and a card that leads to it is
//! rightly no winning move.

use crate::cards::method::Endgame;
use crate::cards::tiers::runs::Shape;

/// The open states of a run.
#[derive(Clone, Copy)]
pub(super) struct OpenStates {
    /// How many states are open at the start of the run, not counting its last state.
    pub leading: usize,
    /// Whether the last state is open too.
    pub last: bool,
}

impl OpenStates {
    #[inline(always)]
    pub(super) fn of(shape: Shape, endgame: Endgame) -> Self {
        if endgame.misere {
            Self {
                leading: shape.live.saturating_sub(1),
                last: shape.last_has_move,
            }
        } else {
            Self {
                leading: shape.no_overshoot,
                last: shape.live > 0 && !shape.last_overshoots,
            }
        }
    }
}
