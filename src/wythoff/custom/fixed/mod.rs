//! Rules in i and j alone. Their moves are the same everywhere, so the rule is evaluated once for
//! each pair of amounts, into a grid with a row for each i and a column for each j.

pub(super) mod decomposition;
pub(super) mod moves;
pub(super) mod outcomes;
pub(super) mod values;
