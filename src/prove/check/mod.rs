//! Checks a certificate from the rules. It imports nothing from the guesser, and calls no solver.

mod cards;
mod claim;
mod conditions;
mod flaw;
mod game;
mod place;
mod proof;

pub(super) use self::cards::{CardGame, MOST_SUMS, SumClaim};
pub(super) use self::claim::WythoffClaim;
pub(super) use self::conditions::{beta_flaw, pairs_flaw, require_symmetry, value_at};
pub use self::flaw::Flaw;
pub(super) use self::game::{DecidableRules, Moves};
pub(super) use self::place::Place;
pub use self::proof::{Checked, Proof};
