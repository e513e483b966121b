//! Wythoff's game as a [`Table`](crate::interface::Table), whether it is solved or stored.

mod pairs;
mod square;

pub(crate) use self::pairs::PairTable;
pub(crate) use self::square::SquareTable;
