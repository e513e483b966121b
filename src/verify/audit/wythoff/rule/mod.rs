//! Derives a game under a rule again.
//!
//! The auditor parses the rule's text itself, gives `standard` its own meaning, and evaluates the
//! syntax tree as it stands. So it shares with the solver only the parser, and the interpreter that
//! defines the language. `amounts` lists the moves, `solution` derives every value from them, and
//! `compare` checks a table against those.

mod amounts;
mod compare;
mod solution;
mod solved_pairs;
#[cfg(test)]
mod tests;

pub(crate) use self::compare::audit_square;
pub(crate) use self::solution::RuleSolution;
pub(crate) use self::solved_pairs::audited_pairs;
