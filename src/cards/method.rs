//! Picks the solver for some rules. No other code may make that choice.
//!
//! A solver takes its own description of the game, never the rules, and only [`Method::of`] makes
//! one. So a solver cannot be handed moves that it was not written for.

use super::rules::{Family, Rules};
use super::supply::Supply;

/// A card value, and how many copies of it the deck has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Card {
    pub value: u64,
    pub copies: u64,
}

impl Card {
    /// The most copies that can be played within `sum`.
    #[inline]
    pub(crate) fn most_within(self, sum: u64) -> u64 {
        self.copies.min(sum / self.value)
    }
}

/// How a game ends, and who has then won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Endgame {
    /// Whether a card above a positive sum is a move, which ends the game.
    pub overshoot: bool,
    /// Whether the player with no move has won.
    pub misere: bool,
}

impl Endgame {
    /// Whether a solver must know which cards are left. If not, a state is a loss exactly when
    /// none of the states that it leads to is one.
    #[inline(always)]
    pub(crate) fn depends_on_cards_left(self) -> bool {
        self.overshoot || self.misere
    }

    /// Whether a card above a positive sum wins on the spot.
    #[inline(always)]
    pub(crate) fn overshoot_wins(self) -> bool {
        self.overshoot && !self.misere
    }
}

/// A game in which every move uses up a card, so that the cards played tell the whole state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FiniteGame {
    /// Ascending by value.
    pub cards: Vec<Card>,
    pub endgame: Endgame,
}

impl FiniteGame {
    pub(super) fn with_no_supply(self) -> SupplyGame {
        SupplyGame {
            finite: self.cards,
            supply: Supply::default(),
            endgame: self.endgame,
        }
    }
}

/// A game with cards that never run out, so that a state is the sum and the finite cards left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SupplyGame {
    /// Ascending by value.
    pub finite: Vec<Card>,
    /// Not empty in a game that is solved.
    pub supply: Supply,
    pub endgame: Endgame,
}

impl SupplyGame {
    pub(crate) fn of(rules: &Rules) -> Self {
        match Method::of(rules) {
            Method::Tiers(game) => game.with_no_supply(),
            Method::Sums(game) => game,
        }
    }

    /// A bound on the moves of a game from any sum up to `last`. The last may overshoot.
    pub(crate) fn largest_distance(&self, last: u64) -> u64 {
        let finite = self.finite.first().map(|card| card.value);
        let least = finite.into_iter().chain(self.supply.least()).min();
        last / least.unwrap_or(1) + 1
    }

    /// A bound on the Grundy values up to `last`: the options that a state can have.
    pub(crate) fn largest_grundy(&self, last: u64) -> u64 {
        self.finite.len() as u64 + self.supply.most_up_to(last) + 1
    }
}

/// The way to solve a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Every multiset of cards is solved, tier by tier.
    Tiers(FiniteGame),
    /// Every sum is solved, once for each multiset of the finite cards.
    Sums(SupplyGame),
}

impl Method {
    pub(crate) fn of(rules: &Rules) -> Self {
        let families = rules.families();
        let mut cards = Vec::with_capacity(families.len());
        let mut unlimited = None;
        let mut overshoot = false;
        for family in families {
            match family {
                Family::Subtract { value, copies } => cards.push(Card { value, copies }),
                Family::Unlimited(supply) => unlimited = Some(supply),
                Family::Overshoot => overshoot = true,
            }
        }
        let endgame = Endgame {
            overshoot,
            misere: rules.is_misere(),
        };
        match unlimited {
            None => Self::Tiers(FiniteGame { cards, endgame }),
            Some(supply) => Self::Sums(SupplyGame {
                finite: cards,
                supply: supply.clone(),
                endgame,
            }),
        }
    }

    /// Whether a state includes its sum. If not, the cards played tell the whole state. It is quick
    /// enough to ask for each row.
    pub(crate) fn goes_by_sum(rules: &Rules) -> bool {
        rules.deck().has_unlimited()
    }
}
