//! The outcome and the winning moves of one position.

use super::piles::Piles;
use super::rules::Rules;
use crate::math::integer::Integer;
use crate::value::Outcome;

#[derive(Debug)]
pub(crate) struct PileAnswer<T> {
    pub outcome: Outcome,
    /// The losses one move away, ascending.
    pub moves: Vec<Piles<T>>,
    /// Whether any move at all is left.
    pub has_move: bool,
}

impl<T: Integer> PileAnswer<T> {
    /// Answers a position from some losses. With their mirror images, they must include every loss
    /// that it is or can move to; repeats and other losses do no harm.
    pub(super) fn among(
        rules: &Rules,
        position: &Piles<T>,
        losses: impl IntoIterator<Item = Piles<T>>,
    ) -> Self {
        let mut outcome = Outcome::Win;
        let mut moves = Vec::new();
        for given in losses {
            for loss in [given.clone().mirrored(), given] {
                if loss == *position {
                    outcome = Outcome::Loss;
                } else if rules.is_standard_move(position, &loss) {
                    moves.push(loss);
                }
            }
        }
        moves.sort_unstable();
        moves.dedup();
        Self {
            outcome,
            moves,
            has_move: *position.larger() != T::of(0),
        }
    }

    /// The same in a type that holds the position's piles. A move only shrinks them, so each fits.
    pub(super) fn narrowed<U: TryFrom<T>>(self) -> PileAnswer<U> {
        let narrow = |piles: Piles<T>| {
            Some(Piles {
                n: U::try_from(piles.n).ok()?,
                m: U::try_from(piles.m).ok()?,
            })
        };
        PileAnswer {
            outcome: self.outcome,
            moves: self.moves.into_iter().filter_map(narrow).collect(),
            has_move: self.has_move,
        }
    }
}
