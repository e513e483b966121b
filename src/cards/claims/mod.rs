//! Claims about every state of some totals.
//!
//! | File | Job |
//! |---|---|
//! | `provider`, `scan` | The variables, and what both kinds of deck share |
//! | `sums` | A deck with unlimited cards, as rows of its table |
//! | `tiers` | A finite deck, checked while it is solved |
//! | `columns`, `masks` | The states of a finite deck in lanes, and as bit masks |

mod columns;
mod masks;
mod provider;
mod scan;
mod sums;
#[cfg(test)]
mod tests;
mod tiers;

pub(crate) use self::provider::StateClaims;
