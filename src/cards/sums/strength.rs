//! Strengths, added up in card order, so that they have the bits that a finite deck's would.

use super::game::{SumGame, up_to};
use crate::error::Result;
use crate::job::{Task, spans};
use crate::math::bits;
use crate::value::Numbers;

/// Marks a loss. It is only ever stored and compared, so no rounding decides an outcome.
pub(crate) const LOSS: f64 = -1.0;
/// A win that cannot be missed.
const SURE_WIN: f64 = 1.0;
/// About how many options are looked at between two reports of progress.
const OPTIONS_PER_STEP: usize = 1 << 20;

type Bytes = [u8; size_of::<f64>()];

/// The strengths of the sums `0..=last`. The game's cards are its whole deck.
pub(super) fn strengths(game: &SumGame, last: u64, losses: &[u64], task: &Task) -> Result<Numbers> {
    let mut all: Vec<Bytes> = Vec::with_capacity(last as usize + 1);
    let step = OPTIONS_PER_STEP / (game.cards.len() + 1) + 1;
    for sums in spans(0..last + 1, step as u64) {
        for sum in sums.clone() {
            let mut strength = LOSS;
            if !bits::get(losses, sum as usize) {
                let within = up_to(&game.cards, sum);
                let option = |card| f64::from_le_bytes(all[(sum - card) as usize]);
                let above = game.cards.len() - within.len();
                let overshoot_wins = game.overshoots && !game.misere;
                strength = strength_of_win(within.iter().map(option), above, overshoot_wins);
            }
            all.push(strength.to_le_bytes());
        }
        task.advance(sums.end - sums.start)?;
    }
    Ok(Numbers {
        width: size_of::<Bytes>(),
        bytes: all.into_flattened(),
    })
}

/// The strength of a win. `options` are the strengths that its cards lead to, and `above` more
/// cards are above its sum.
#[inline(always)]
pub(crate) fn strength_of_win(
    options: impl Iterator<Item = f64>,
    above: usize,
    overshoot_wins: bool,
) -> f64 {
    let mut winning = 0;
    let mut others = 0.0;
    for opponent in options {
        winning += usize::from(opponent == LOSS);
        others += opponent.max(0.0);
    }
    if overshoot_wins {
        winning += above;
    } else {
        // Each addition rounds, so this is not one addition of `above`.
        for _ in 0..above {
            others += SURE_WIN;
        }
    }
    if winning == 0 {
        return SURE_WIN;
    }
    winning as f64 / (winning as f64 + others)
}
