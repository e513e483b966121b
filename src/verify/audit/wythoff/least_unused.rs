//! Derives the losing pairs of a game with only a band, in next to no memory.
//!
//! Once the first pairs are past, the earlier losses cover exactly their own piles, and every
//! diagonal below the last one's plus the band. So the next loss has the least unused pile as its
//! a, and lies on the first free diagonal.
//!
//! The piles used so far are all the earlier a's, which are below it anyway, and the earlier b's.
//! Those ascend, so only the next b that a will run into is needed. A slower copy of this same
//! sequence supplies it, that copy has a slower one of its own, and so on. Each runs at a fixed
//! fraction of the pace of the one before, so k pairs take about log k copies.

use super::cover::Cover;
use super::own_rules::AuditPileRules;
use crate::wythoff::Pair;

/// The pairs that are found by search, since misère play changes how the sequence starts.
const OPENING_PAIRS: usize = 3;
/// The first k pairs use at most 2k piles, so a(k) <= 2k.
const LAST_OPENING_ROW: u64 = 2 * (OPENING_PAIRS as u64 - 1);

/// Yields the losing pairs in order, without end.
pub(super) struct LeastUnused {
    opening: [Pair; OPENING_PAIRS],
    band: u64,
    yielded: usize,
    last: Pair,
    /// The latest b from `slower`.
    next_used: u128,
    slower: Option<Box<Self>>,
}

impl LeastUnused {
    pub(super) fn new(own_rules: &AuditPileRules) -> Self {
        let mut opening = [Pair::default(); OPENING_PAIRS];
        let searched = Cover::new(own_rules, LAST_OPENING_ROW, u64::MAX);
        for (slot, pair) in opening.iter_mut().zip(searched) {
            *slot = pair;
        }
        Self::starting_with(opening, own_rules.band)
    }

    fn starting_with(opening: [Pair; OPENING_PAIRS], band: u64) -> Self {
        Self {
            opening,
            band,
            yielded: 0,
            last: opening[OPENING_PAIRS - 1],
            next_used: 0,
            slower: None,
        }
    }
}

impl Iterator for LeastUnused {
    type Item = Pair;

    fn next(&mut self) -> Option<Pair> {
        let k = self.yielded;
        self.yielded += 1;
        if let Some(&pair) = self.opening.get(k) {
            return Some(pair);
        }
        let mut a = self.last.a + 1;
        while self.next_used <= a.into() {
            a += u64::from(self.next_used == a.into());
            let start_again = || Box::new(Self::starting_with(self.opening, self.band));
            self.next_used = self.slower.get_or_insert_with(start_again).next()?.b;
        }
        let b = self.last.b + u128::from(a - self.last.a + self.band);
        self.last = Pair { a, b };
        Some(self.last)
    }
}
