//! The rules of an impartial game, with no way to solve it.

use crate::error::Result;
use crate::job::Job;

/// An impartial game. A *position* is a whole number for each coordinate.
pub(crate) trait Ruleset {
    /// The name of each coordinate of a position.
    fn coordinates(&self) -> Vec<String>;

    /// Whether the player with no move has won.
    fn is_misere(&self) -> bool;

    /// Visits each option of `position` once, and stops at the first error of `visit`.
    ///
    /// An *option* is what one move leaves: the disjunctive sum of a list of positions. The list
    /// has several if the move splits a heap, and none if the move ends the game outright.
    fn options(
        &self,
        position: &[u64],
        job: &Job,
        visit: impl FnMut(&[&[u64]]) -> Result<()>,
    ) -> Result<()>;
}
