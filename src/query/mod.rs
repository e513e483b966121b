//! Lists of positions that users bring: reading them, and answering them in one run.

mod card_batch;
mod fields;
mod lines;
mod sheet;
mod wythoff_batch;

pub(crate) use self::card_batch::CardBatch;
pub(crate) use self::lines::{list_name, open_list};
pub(crate) use self::sheet::{Dialect, Row, Sheet};
pub(crate) use self::wythoff_batch::WythoffBatch;

/// Positions that one thread answers at a time.
const POSITIONS_PER_PIECE: usize = 4096;
