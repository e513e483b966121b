//! Audits a table in text, npy or Parquet, whoever wrote it: its kind, and each row against the truth.
//!
//! The truth is a closed form, or pairs that the auditor derives, or a fresh solution that has
//! itself passed an audit. So no row is accepted on the solver's word.
//!
//! `form` decides how a file is read. `file` turns every form into records under our own column
//! names, and has the one loop over them. Each game's folder says what a record should be.

mod cards;
mod content;
mod distinct;
mod file;
mod form;
mod kind;
mod layout;
mod record;
mod shift;
mod table;
mod values;
mod wythoff;

pub use self::layout::TextLayout;
pub use self::table::{TextAudit, TextTable};
