//! Derives every state of a game with unlimited cards again from its children.
//!
//! Each multiset of finite cards played has a *row* of cells, one for every sum from 0 to the row's
//! *budget*: the last total less the sum of those cards. An unlimited card leads to an earlier
//! cell of the same row, and a finite one into a later row.
//!
//! Each value is checked against stored values only. That is enough, by induction from the end of
//! the game: if no cell disagrees with its children, every cell is right.

mod check;
mod game;
mod marks;
mod rows;
mod solved_amounts;
#[cfg(test)]
mod tests;

pub(crate) use self::check::audit_cells;
pub(crate) use self::game::AuditSumRules;
