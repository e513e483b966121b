//! The checks of the card game.

use std::ops::RangeInclusive;

use super::check::Check;
use crate::cards::{self, StateClaims};

impl Check {
    /// A claim about every state that these totals can reach. Its variables are `total`, `sum`,
    /// `turns`, `left_V` for each card value V, `win`, `loss`, `distance` and `grundy`.
    pub fn cards(claim: &str, rules: &cards::Rules, totals: RangeInclusive<u64>) -> Self {
        let rules = rules.clone();
        Self::of_claim(claim, StateClaims { rules, totals })
    }
}
