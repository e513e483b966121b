//! What a proof consists of, before anyone has checked it.

use super::automata::{Dfa, Numeration};
use crate::{cards, wythoff};

/// Rules, a claim, and the automata or the period that are said to prove it. Nothing in it is
/// trusted until [`Certificate::check`] has passed it.
#[derive(Clone, Debug)]
pub struct Certificate {
    pub(super) claim: Option<String>,
    pub(super) evidence: Evidence,
}

#[derive(Clone, Debug)]
pub(super) enum Evidence {
    Wythoff(Automata),
    Cards { rules: cards::Rules, period: Period },
}

/// From some sum on, each sum has the outcome, or the Grundy value, of the sum one period above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub(super) is_of_grundy: bool,
    pub(super) start: u64,
    pub(super) length: u64,
}

impl Period {
    /// Whether the Grundy values repeat, and not only the outcomes.
    pub fn is_of_grundy(self) -> bool {
        self.is_of_grundy
    }

    /// The sum from which it holds.
    pub fn start(self) -> u64 {
        self.start
    }

    /// The period.
    pub fn length(self) -> u64 {
        self.length
    }

    /// The least sum that it gives the value of this one.
    pub(super) fn reduce(self, sum: u64) -> u64 {
        match sum.checked_sub(self.start) {
            Some(excess) => self.start + excess % self.length,
            None => sum,
        }
    }
}

/// Each DFA accepts pairs of numbers.
#[derive(Clone, Debug)]
pub(super) struct Automata {
    pub rules: wythoff::Rules,
    pub numeration: Numeration,
    /// The losing positions.
    pub losses: Dfa,
    pub pairs: Option<Pairs>,
    /// (x, ⌊x·β⌋), where β is the root of the numeration's recurrence.
    pub beta: Option<Dfa>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pairs {
    /// (k, a(k)).
    pub a: Dfa,
    /// (k, b(k)).
    pub b: Dfa,
}

impl Certificate {
    /// The claim, if there is one beside the automaton of the losses.
    pub fn claim(&self) -> Option<&str> {
        self.claim.as_deref()
    }

    /// The rules, if the game is Wythoff's.
    pub fn wythoff_rules(&self) -> Option<&wythoff::Rules> {
        self.automata().map(|automata| &automata.rules)
    }

    /// The rules, if the game is one of cards.
    pub fn card_rules(&self) -> Option<&cards::Rules> {
        match &self.evidence {
            Evidence::Wythoff(_) => None,
            Evidence::Cards { rules, .. } => Some(rules),
        }
    }

    /// The period, if the game is one of cards.
    pub fn period(&self) -> Option<Period> {
        match self.evidence {
            Evidence::Wythoff(_) => None,
            Evidence::Cards { period, .. } => Some(period),
        }
    }

    pub(super) fn automata(&self) -> Option<&Automata> {
        match &self.evidence {
            Evidence::Wythoff(automata) => Some(automata),
            Evidence::Cards { .. } => None,
        }
    }
}

/// A DFA, with the name that a certificate gives it.
#[derive(Clone, Copy)]
pub(super) struct Named<'a> {
    pub name: &'static str,
    pub dfa: &'a Dfa,
}

impl Automata {
    pub(super) fn named(&self) -> impl Iterator<Item = Named<'_>> {
        let pairs = self.pairs.as_ref();
        let named = |name, dfa: Option<_>| dfa.map(|dfa| Named { name, dfa });
        let all = [
            named("loss", Some(&self.losses)),
            named("a", pairs.map(|pairs| &pairs.a)),
            named("b", pairs.map(|pairs| &pairs.b)),
            named("beta", self.beta.as_ref()),
        ];
        all.into_iter().flatten()
    }
}
