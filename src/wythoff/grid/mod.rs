//! Distances and Grundy values of Wythoff positions, over a square, a strip or any rectangle.
//!
//! Position (n, m) is the cell in row n and column m. A [`SlabSolver`] solves its rectangle from the
//! top, a *slab* of rows at a time, and cuts each slab into square *tiles* that run in parallel.

mod kernel;
mod marks;
mod moves;
mod options;
mod pile_sum;
mod rectangle;
mod ring;
mod seen;
mod solver;
mod surface;
mod tiles;
mod wavefront;

pub(crate) use self::pile_sum::{MAX_PILE_SUM, pile, piles_too_large, planes};
pub(crate) use self::rectangle::Rectangle;
pub(crate) use self::solver::{SlabSolver, valuation};
