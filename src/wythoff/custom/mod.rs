//! Games whose moves are given by a rule: an expression in the piles n, m and the amounts i, j.
//!
//! Nothing is assumed of such a game. It need not be symmetric, a row may have any number of
//! losses, and any position may have no move. So a [`RuleTable`] solves a whole rectangle in
//! memory.
//!
//! ```text
//!                     outcomes          Grundy values       distances
//!   in i and j alone  fixed/outcomes    fixed/values        fixed/values
//!   any other rule    witnesses         witnesses, peeled   distances
//! ```
//!
//! Each of those tries only some moves, so `soundness` first shows that the rule fails on none.

mod bit_grid;
mod distances;
mod domain;
mod evaluator;
mod fixed;
mod move_generator;
mod pairs;
mod position_set;
mod reach;
pub(super) mod rule;
mod ruleset;
mod soundness;
mod table;
#[cfg(test)]
mod tests;
mod witnesses;

pub(crate) use self::pairs::first_pairs;
pub(crate) use self::rule::{CustomMoves, rule_piles};
pub(crate) use self::table::RuleTable;
