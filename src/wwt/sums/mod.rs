//! Games with unlimited cards in a table. Since version 2.
//!
//! A state's values do not depend on its total, so all the totals share one run of cells: a row for
//! each multiset of finite cards, in table order, with every sum from 0 up. A block needs no key,
//! since the rules alone tell a state's cell.

pub(super) mod read;
pub(super) mod shares;
pub(super) mod write;
