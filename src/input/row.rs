//! One row of a list or a table.

use dashu_int::UBig;

use super::cells::Cells;
use super::lines::Line;
use super::number::read_number_in;
use crate::error::{Error, Result};
use crate::math::number::at_most;

pub(crate) struct Row<'a> {
    pub(super) file: &'a str,
    /// It has no bytes in JSON or Parquet.
    pub(super) line: &'a Line,
    pub(super) cells: &'a Cells,
}

impl Row<'_> {
    pub(crate) fn line(&self) -> u64 {
        self.line.number
    }

    pub(crate) fn length(&self) -> usize {
        self.cells.len()
    }

    /// A cell's value; empty past the last.
    pub(crate) fn field(&self, column: usize) -> &str {
        self.cells.get(column)
    }

    /// A cell as the bytes that came in, with any quotes that are part of its text.
    pub(super) fn bytes(&self, column: usize) -> &[u8] {
        self.cells.0.get(column).unwrap_or_default().trim_ascii()
    }

    /// The whole line, where no header parts it into columns.
    pub(crate) fn whole(&self) -> std::borrow::Cow<'_, str> {
        self.line.text()
    }

    pub(crate) fn number(&self, column: usize) -> Result<UBig> {
        read_number_in(column, self.field(column))
    }

    pub(crate) fn small(&self, column: usize, limit: u64) -> Result<u64> {
        at_most(&self.number(column)?, limit, "this number")
    }

    /// Names this row in an error about its content.
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.at_line(self.file, self.line())
    }
}

pub(super) fn wrong_length(found: usize, expected: usize) -> Error {
    let found = crate::words::counted(found, "field");
    Error::invalid(format!(
        "it has {found}, where each row should have {expected}"
    ))
}
