//! Claims about the losing pairs, and about the positions of a square.

mod lookups;
mod pairs;
mod sieved;
mod square;
mod square_chunk;

pub(crate) use self::pairs::{PairClaims, domain_of_pairs};
pub(crate) use self::sieved::pair_command;
pub(crate) use self::square::SquareClaims;
