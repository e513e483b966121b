//! Sets of tuples of natural numbers, as finite automata. It knows no game and no expression.
//!
//! A tuple is written as one numeral for each variable, padded with zeros to one length, and read
//! from the most significant column. A [`Set`] reads a column one digit at a time, so its size does
//! not grow with the number of possible columns. A [`Dfa`] reads whole columns, as people and
//! certificates do.

mod build;
mod completions;
mod dfa;
mod least;
mod linear;
mod minimise;
mod numbering;
mod numeration;
mod product;
mod project;
mod set;
mod space;
#[cfg(test)]
mod tests;

pub(super) use self::completions::{Completions, Known, Listable};
pub(super) use self::dfa::{Dfa, DfaState, Transition};
pub(super) use self::linear::{Linear, Test};
pub use self::numeration::Numeration;
pub(super) use self::set::{Set, Track};
pub(super) use self::space::Space;
