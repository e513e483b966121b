//! One card solve, split into tasks that share nothing but a folder.
//!
//! A *step* is a tier, from the last to the first. A *shard* of a step is a range of the blocks
//! that the tier has in a table, and its *piece* is a file of those blocks. So a merge only copies
//! them in order, and the table has the digest that one machine would give it.
//!
//! ```text
//!   plan.json                        what is solved
//!   step-0007/shard-3-of-8.piece     appears whole or not at all
//!   step-0007/shard-3-of-8.damaged   left by a reader that found damage deep within that piece
//!   step-0005.counts                 all that is left of an old step, if the solve only counts
//! ```
//!
//! Nothing is locked. A shard always gives the same blocks, so it does no harm if two run at once.

mod folder;
mod forecast;
mod inputs;
mod merge;
mod piece;
mod step;
mod todo;
mod work;

pub(crate) use self::folder::Folder;
pub use self::forecast::Forecast;
pub use self::merge::Merged;
pub(crate) use self::merge::merge;
pub(crate) use self::step::earlier_arrays;
pub use self::todo::Todo;
pub(crate) use self::todo::todo;
pub use self::work::Worked;
pub(crate) use self::work::work;
