//! The closed forms of the games with only a band, for numbers of any size.
//!
//! Normal play, and classic misère play, have the built-in formula. For misère play from band A = 2
//! up, Fraenkel (1984) proved a = floor(k·α + 1/α) and b = a + A·k + 1, with the α of normal play.
//! No solver uses that form: they sieve. With D = A² + 4, α = (2 - A + √D)/2 and
//! 1/α = (A - 2 + √D)/2A, so
//!
//! ```text
//!   a = floor(((A·k + 1)·√D - (A - 2)·(A·k - 1)) / 2A)
//! ```
//!
//! and the floor may be taken of the root first, since all else is whole.

use dashu_base::{SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::own_rules::{AuditPileRules, trusted_formula};
use crate::wythoff::{Formula, Piles, Rules};

/// An estimate of a pair's number is off by no more than this.
const SLACK: i8 = 2;

#[derive(Clone, Copy)]
pub(crate) struct ClosedForm {
    band: u64,
    /// `None` for Fraenkel's misère form.
    formula: Option<Formula>,
}

impl ClosedForm {
    pub(crate) fn of(rules: &Rules) -> Option<Self> {
        let own_rules = AuditPileRules::of(rules);
        let formula = trusted_formula(rules);
        let is_misere_band = own_rules.has_only_a_band && own_rules.misere && own_rules.band > 1;
        (formula.is_some() || is_misere_band).then_some(Self {
            band: own_rules.band,
            formula,
        })
    }

    /// floor(x·√D).
    fn times_root(self, x: &IBig) -> IBig {
        (x.sqr() * (self.band * self.band + 4)).sqrt().into()
    }

    /// The piles a and b of pair `k`, which is not negative.
    pub(crate) fn pair(self, k: &IBig) -> (IBig, IBig) {
        if let Some(formula) = self.formula {
            return formula.pair(k.clone());
        }
        let gap = k * self.band + 1u8;
        let a = (self.times_root(&gap) - (&gap - 2u8) * (self.band - 2)) / (2 * self.band);
        (a.clone(), a + gap)
    }

    pub(crate) fn describe(self) -> String {
        if let Some(formula) = self.formula {
            return formula.describe();
        }
        let band = self.band;
        let alpha = match band {
            2 => "√2".into(),
            _ => format!("(√{} - {})/2", band * band + 4, band - 2),
        };
        format!("Fraenkel's misère formula a = floor(k·α + 1/α), b = a + {band}·k + 1, α = {alpha}")
    }

    /// The losses one move from `position`, ascending.
    ///
    /// A move keeps one pile, which is an a near number pile/α or a b near number pile/(α + A); or
    /// it changes the gap by less than A, and pair k has a gap of about A·k.
    pub(crate) fn winning_moves(self, position: &Piles<UBig>) -> Vec<Piles<UBig>> {
        let mut moves = self.losses_near(position);
        moves.retain(|to| self.allows(position, to));
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    pub(crate) fn is_loss(self, position: &Piles<UBig>) -> bool {
        self.losses_near(position).contains(position)
    }

    fn losses_near(self, position: &Piles<UBig>) -> Vec<Piles<UBig>> {
        let gap = position.larger() - position.smaller();
        let mut estimates = vec![IBig::from(gap / self.band)];
        for pile in [&position.n, &position.m] {
            let pile = IBig::from(pile.clone());
            let root = self.times_root(&pile);
            estimates.push((&pile * self.band - &pile * 2u8 + &root) / (2 * self.band));
            estimates.push((&pile * self.band + &pile * 2u8 - &root) / (2 * self.band));
        }
        let mut losses = Vec::new();
        for estimate in estimates {
            for offset in -SLACK..=SLACK {
                let (a, b) = self.pair(&(&estimate + offset).max(IBig::ZERO));
                let loss = Piles::new(a.unsigned_abs(), b.unsigned_abs());
                losses.extend([loss.clone().mirrored(), loss]);
            }
        }
        losses
    }

    fn allows(self, from: &Piles<UBig>, to: &Piles<UBig>) -> bool {
        if to.n > from.n || to.m > from.m || to == from {
            return false;
        }
        let taken: Piles<UBig> = Piles::new(&from.n - &to.n, &from.m - &to.m);
        taken.smaller().is_zero() || taken.larger() - taken.smaller() < self.band.into()
    }
}
