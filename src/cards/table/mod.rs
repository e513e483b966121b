//! A card game as a [`Table`](crate::interface::Table), whether it is solved or stored.

mod chunk;
mod starts;
mod states;
mod writer;

pub(crate) use self::starts::StartTable;
pub(crate) use self::states::{StateTable, visit_opening};
