//! The outcome and the winning moves of single positions, with none of the solvers' moves.
//!
//! A few pairs are gathered that may be in reach, from the formula or from an index of derived
//! pairs. The auditor's own reading of the rules then decides which of them are.

use dashu_int::IBig;

use super::index::PairIndex;
use super::own_rules::{AuditPileRules, trusted_formula};
use crate::error::Result;
use crate::job::Job;
use crate::value::Outcome;
use crate::wythoff::{Formula, Pair, Piles, Rules};

/// Misère play changes this many pairs of the classic game, but not the piles that they use.
const MISERE_PAIRS: u64 = 2;

enum Source {
    Formula(Formula),
    Derived(PairIndex),
}

/// Answers positions whose piles are at most 10^18.
pub(crate) struct KnownLosses {
    own_rules: AuditPileRules,
    source: Source,
}

impl KnownLosses {
    /// For positions whose smaller pile is at most `last_row`. No move makes that pile larger, so
    /// the pairs up to that row are all that can matter.
    pub(crate) fn new(rules: &Rules, last_row: u64, job: &Job) -> Result<Self> {
        let source = match trusted_formula(rules) {
            Some(formula) => Source::Formula(formula),
            None => Source::Derived(PairIndex::derive(rules, last_row, job)?),
        };
        Ok(Self {
            own_rules: AuditPileRules::of(rules),
            source,
        })
    }

    pub(crate) fn outcome(&self, Piles { n, m }: Piles<u64>) -> Outcome {
        let a = n.min(m);
        let b = n.max(m).into();
        let in_row = match &self.source {
            Source::Formula(formula) => Some(pair_with_pile(*formula, a)),
            Source::Derived(index) => index.in_row(a),
        };
        Outcome::of_loss(in_row == Some(Pair { a, b }))
    }

    /// The losses one move away, ascending.
    pub(crate) fn winning_moves(&self, position: Piles<u64>) -> Vec<Piles<u64>> {
        let mut moves = Vec::new();
        for pair in self.candidates(position) {
            let Ok(b) = u64::try_from(pair.b) else {
                continue;
            };
            let loss = Piles { n: pair.a, m: b };
            for to in [loss, loss.mirrored()] {
                if self.own_rules.allows(position, to) {
                    moves.push(to);
                }
            }
        }
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// Some pairs, among them all that `position` can move to, in either order of their piles.
    fn candidates(&self, position: Piles<u64>) -> Vec<Pair> {
        match &self.source {
            Source::Formula(formula) => candidates_by_formula(*formula, position),
            Source::Derived(index) => {
                let mut found = Vec::new();
                index.gather(position, &mut found);
                // A move to (b, a) is the mirror image of a move to (a, b).
                index.gather(position.mirrored(), &mut found);
                found
            }
        }
    }
}

/// Taking from one pile leads to the pair that has the other. Pair k lies on diagonal A·k, so a
/// move in a band of A can reach only the nearest pair on either side of the position's diagonal.
fn candidates_by_formula(formula: Formula, Piles { n, m }: Piles<u64>) -> Vec<Pair> {
    let mut found = vec![pair_with_pile(formula, n), pair_with_pile(formula, m)];
    let diagonal = n.abs_diff(m);
    for k in diagonal / formula.band..=diagonal.div_ceil(formula.band) {
        found.push(pair_number(formula, k));
    }
    if formula.misere {
        for k in 0..MISERE_PAIRS {
            found.push(pair_number(formula, k));
        }
    }
    found
}

/// The one pair that has `pile`, found from the formula's own pairs.
///
/// Pair k is a = floor(k·α), b = a + A·k, where α² + (A - 2)·α = A. So x/α = (x·α + (A - 2)·x)/A,
/// and its floor is that of (b(x) - 2x)/A. With x = `pile` + 1, this counts the a's from 1 to
/// `pile`. Either the last of them is `pile`, or else `pile` is a b. The other numbers up to it are
/// all b's too, which gives its pair's number.
fn pair_with_pile(formula: Formula, pile: u64) -> Pair {
    if formula.misere {
        for k in 0..MISERE_PAIRS {
            let pair = pair_number(formula, k);
            if pair.a == pile || pair.b == pile.into() {
                return pair;
            }
        }
    }
    let x = pile + 1;
    let scaled = pair_number(formula, x).b - 2 * u128::from(x);
    let smaller_piles = (scaled / u128::from(formula.band)) as u64;
    let last = pair_number(formula, smaller_piles);
    if last.a == pile {
        return last;
    }
    pair_number(formula, pile - smaller_piles)
}

/// The formula's pair `k`, for a `k` no more than just past 10^18.
fn pair_number(formula: Formula, k: u64) -> Pair {
    if formula.fits_machine(k) {
        let (a, b) = formula.pair(i128::from(k));
        return Pair {
            a: a as u64,
            b: b as u128,
        };
    }
    // Only the square under the root is too large: a <= 2k, and b <= (A + 2)·k.
    let (a, b) = formula.pair(IBig::from(k));
    Pair {
        a: a.try_into().unwrap_or(u64::MAX),
        b: b.try_into().unwrap_or(u128::MAX),
    }
}
