//! The classic game, answered from its formula.

use dashu_int::IBig;

use super::answer::PileAnswer;
use super::pairs::formula::Formula;
use super::piles::Piles;
use super::rules::Rules;

/// Whether the player to move wins from piles of `n` and `m`.
///
/// ```
/// assert!(whowins::wythoff::first_player_wins(3, 4));
/// ```
pub fn first_player_wins(n: u64, m: u64) -> bool {
    !answer_at(n, m).outcome.is_loss()
}

/// Every position that the player to move can leave to win, ascending. Piles keep their order.
///
/// ```
/// assert_eq!(whowins::wythoff::winning_moves(3, 4), [(1, 2)]);
/// ```
pub fn winning_moves(n: u64, m: u64) -> Vec<(u64, u64)> {
    let moves = answer_at(n, m).narrowed::<u64>().moves;
    moves.into_iter().map(|Piles { n, m }| (n, m)).collect()
}

/// Losing pair `k`, counted from (0, 0): floor(k·φ), and that plus `k`.
///
/// ```
/// assert_eq!(whowins::wythoff::pair(2), (3, 5));
/// ```
pub fn pair(k: u64) -> (u128, u128) {
    // Both piles are below 2^66.
    let narrow = |pile: IBig| u128::try_from(pile).unwrap_or(u128::MAX);
    let (a, b) = Formula::CLASSIC.pair(IBig::from(k));
    (narrow(a), narrow(b))
}

fn answer_at(n: u64, m: u64) -> PileAnswer<IBig> {
    let position = Piles::new(n, m);
    let losses = Formula::CLASSIC.near(&position);
    PileAnswer::among(&Rules::default(), &position, losses)
}
