//! The multisets of finite cards that can be played within a total, in table order.

use crate::cards::method::Card;

/// Some finite cards, played. Table order counts through them with the lowest card turning
/// fastest, so one more card always gives a later hand.
#[derive(Clone, Debug)]
pub(crate) struct PlayedCards {
    /// The copies played of each finite card.
    pub played: Vec<u64>,
    /// The total less their sum.
    pub budget: u64,
}

impl PlayedCards {
    /// The hand of no cards.
    pub(crate) fn first(cards: &[Card], total: u64) -> Self {
        Self {
            played: vec![0; cards.len()],
            budget: total,
        }
    }

    pub(super) fn last(cards: &[Card], total: u64) -> Self {
        let mut hand = Self::first(cards, total);
        hand.fill(cards);
        hand
    }

    /// Moves to the next hand, if there is one.
    pub(crate) fn advance(&mut self, cards: &[Card]) -> bool {
        for (card, count) in cards.iter().zip(&mut self.played) {
            if *count < card.copies && card.value <= self.budget {
                *count += 1;
                self.budget -= card.value;
                return true;
            }
            self.budget += *count * card.value;
            *count = 0;
        }
        false
    }

    /// Moves to the hand before, if there is one.
    pub(super) fn retreat(&mut self, cards: &[Card]) -> bool {
        let Some(lowest) = self.played.iter().position(|&count| count > 0) else {
            return false;
        };
        self.played[lowest] -= 1;
        self.budget += cards[lowest].value;
        self.fill(&cards[..lowest]);
        true
    }

    /// Plays as many of `cards` as fit, the highest first. None of them is played yet.
    fn fill(&mut self, cards: &[Card]) {
        for (card, count) in cards.iter().zip(&mut self.played).rev() {
            *count = card.most_within(self.budget);
            self.budget -= *count * card.value;
        }
    }
}
