//! The auditor's own reading of the card game's rules: what is a move, and what follows for a
//! state from its children.

use super::unlimited::Unlimited;
use crate::cards::{Family, Rules};
use crate::error::Result;
use crate::math::bits;
use crate::value::{Outcome, Valuation};

/// No Grundy value of a finite deck reaches this, since it has fewer different cards.
const GRUNDY_LIMIT: usize = 256;
/// The strength of every loss.
const LOSS_STRENGTH: f64 = -1.0;

/// One value of the deck.
#[derive(Clone, Copy)]
pub(super) struct Card {
    pub value: u64,
    pub copies: u64,
    /// The most copies that fit in the total.
    pub most: u64,
}

/// The rules of the games that start from one total.
pub(crate) struct AuditCardRules {
    pub(super) total: u64,
    /// The finite ones, ascending by value.
    pub(super) cards: Vec<Card>,
    pub(super) unlimited: Unlimited,
    /// Whether a card above a positive sum is a move, which ends the game.
    overshoot: bool,
    misere: bool,
}

impl AuditCardRules {
    pub(crate) fn of(rules: &Rules, total: u64) -> Self {
        let mut own_rules = Self {
            total,
            cards: Vec::new(),
            unlimited: Unlimited::default(),
            overshoot: false,
            misere: rules.is_misere(),
        };
        for family in rules.families() {
            match family {
                Family::Subtract { value, copies } => own_rules.cards.push(Card {
                    value,
                    copies,
                    most: copies.min(total / value),
                }),
                Family::Unlimited(supply) => own_rules.unlimited = Unlimited::new(supply),
                Family::Overshoot => own_rules.overshoot = true,
            }
        }
        own_rules
    }

    /// The copies played of each card, in the state with these copies left.
    pub(crate) fn played(&self, left: &[u64]) -> Vec<u64> {
        let counts = self.cards.iter().zip(left);
        counts.map(|(card, left)| card.copies - left).collect()
    }

    /// The value of each card that leads to a loss, ascending, from the state with these cards
    /// played. `outcome_of` looks up any state within the total by its cards played.
    pub(crate) fn winning_cards(
        &self,
        played: &[u64],
        outcome_of: impl Fn(&[u64]) -> Result<Outcome>,
    ) -> Result<Vec<u64>> {
        let sum = self.total - worth(&self.cards, played);
        let mut child = played.to_vec();
        let mut winning = Vec::new();
        for (index, card) in self.cards.iter().enumerate() {
            if played[index] == card.copies {
                continue;
            }
            let outcome = if card.value <= sum {
                child[index] += 1;
                let outcome = outcome_of(&child)?;
                child[index] -= 1;
                Some(outcome)
            } else {
                self.after_card_above(sum).map(|ended| ended.outcome)
            };
            if outcome == Some(Outcome::Loss) {
                winning.push(card.value);
            }
        }
        Ok(winning)
    }

    /// What a card above the sum leaves to the opponent; `None` if such a card is no move.
    #[inline]
    pub(super) fn after_card_above(&self, sum: u64) -> Option<Valuation> {
        if self.overshoot && sum > 0 {
            Some(Valuation::terminal(self.misere))
        } else {
            None
        }
    }

    /// Whether [`AuditCardRules::may_lose`] looks at the cards left at all.
    #[inline]
    pub(super) fn depends_on_cards_left(&self) -> bool {
        self.overshoot || self.misere
    }

    /// Whether a state loses if no card within its sum leads to a loss. It may still win by a
    /// card above the sum, or in misère play by having no move. Of the values `left`, only the
    /// least and the greatest matter.
    #[inline]
    pub(super) fn may_lose(&self, sum: u64, mut left: impl Iterator<Item = u64>) -> bool {
        if self.misere && self.overshoot {
            sum > 0 && left.next().is_some()
        } else if self.misere {
            left.any(|card| card <= sum)
        } else if self.overshoot {
            sum == 0 || left.all(|card| card <= sum)
        } else {
            true
        }
    }

    /// All the values of a state. `children` has, for each different card left, ascending, the
    /// state that it leads to; or `None` if the card is above the sum.
    ///
    /// Strength is the winning cards' share of all the cards left, where a card that is no move
    /// counts as 1, and a losing move as the strength that it leaves to the opponent. The order of
    /// that sum matters, because strengths are compared bit for bit.
    #[inline]
    pub(super) fn valuation(
        &self,
        sum: u64,
        children: impl Iterator<Item = Option<Valuation>>,
    ) -> Valuation {
        let after_card_above = self.after_card_above(sum);
        let mut quickest_win: Option<u64> = None;
        let mut slowest = None;
        let mut grundy_values = [0u64; GRUNDY_LIMIT / 64 + 1];
        let mut winning = 0.0;
        let mut others = 0.0;
        for child in children {
            let Some(child) = child.or(after_card_above) else {
                others += 1.0;
                continue;
            };
            let distance = child.distance.unwrap_or(0).saturating_add(1);
            slowest = slowest.max(Some(distance));
            let grundy = child.grundy.unwrap_or(0).min(GRUNDY_LIMIT as u64);
            bits::set(&mut grundy_values, grundy as usize);
            if child.outcome.is_loss() {
                quickest_win = Some(quickest_win.unwrap_or(distance).min(distance));
                winning += 1.0;
            } else {
                others += child.strength.unwrap_or(0.0);
            }
        }
        let Some(slowest) = slowest else {
            return Valuation::terminal(self.misere);
        };
        let strength = match quickest_win {
            Some(_) => winning / (winning + others),
            None => LOSS_STRENGTH,
        };
        Valuation {
            outcome: Outcome::of_loss(quickest_win.is_none()),
            distance: Some(quickest_win.unwrap_or(slowest)),
            grundy: (0..).find(|&value| !bits::get(&grundy_values, value as usize)),
            strength: Some(strength),
        }
    }
}

/// What these counts of `cards` add up to.
pub(super) fn worth(cards: &[Card], counts: &[u64]) -> u64 {
    let played = cards.iter().zip(counts);
    played.map(|(card, count)| card.value * count).sum()
}
