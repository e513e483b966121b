//! A batch of rows, kept column by column.

use std::ops::Range;

use super::column::Column;
use super::column_kind::ColumnKind;
use crate::error::{Error, Result};

/// What a field takes as an item or as text, on average at most, with what it was made from.
const FIELD_BYTES: usize = 28;

/// Consecutive rows of a table, column by column, as NumPy, Arrow and Parquet keep them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    pub(crate) columns: Vec<Column>,
}

impl Columns {
    /// With no rows.
    pub(crate) fn new(columns: &[(&str, ColumnKind)]) -> Self {
        let mut empty = Self::default();
        for &(name, kind) in columns {
            empty.add(name, kind);
        }
        empty
    }

    /// Adds a column, while there are no rows.
    pub(crate) fn add(&mut self, name: impl Into<String>, kind: ColumnKind) {
        self.columns.push(Column::new(name.into(), kind));
    }

    /// Adds a column of text from a user's file, under a name in that file's encoding.
    pub(crate) fn add_kept(&mut self, name: Vec<u8>) {
        let mut column = Column::new(String::from_utf8_lossy(&name).into(), ColumnKind::Text);
        column.raw_name = str::from_utf8(&name).is_err().then_some(name);
        self.columns.push(column);
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, Column::rows)
    }

    /// The columns, in the order of the CSV.
    pub fn all(&self) -> &[Column] {
        &self.columns
    }

    /// The column with this name, if there is one.
    pub fn get(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.name() == name)
    }

    /// The columns, to be kept.
    pub fn into_all(self) -> Vec<Column> {
        self.columns
    }

    /// The memory that the rows take.
    #[inline(always)]
    pub(crate) fn bytes(&self) -> usize {
        self.columns.iter().map(Column::memory).sum()
    }

    /// The least memory that one row takes.
    pub(crate) fn least_row_bytes(&self) -> usize {
        let least = |column: &Column| match column.kind() {
            kind if kind.is_list() => size_of::<usize>(),
            kind => kind.item_bytes(),
        };
        self.columns.iter().map(least).sum()
    }

    /// About the most memory for a row on its way to any format, if its lists have so many items.
    pub(crate) fn working_row_bytes(&self, list_items: usize) -> usize {
        let names: usize = self.columns.iter().map(|column| column.name().len()).sum();
        names + (self.columns.len() + list_items) * FIELD_BYTES
    }

    /// Appends some rows of another batch of the same table.
    pub(crate) fn append(&mut self, other: &Self, rows: Range<usize>) -> Result<()> {
        for (column, source) in self.columns.iter_mut().zip(&other.columns) {
            if column.kind() != source.kind() {
                return Err(Error::invalid(format!(
                    "the column {} has a number that its game cannot give",
                    column.name()
                )));
            }
            column.append(source, rows.clone());
        }
        Ok(())
    }

    /// Removes the rows, and keeps their memory.
    #[cfg(feature = "parquet")]
    pub(crate) fn clear(&mut self) {
        self.columns.iter_mut().for_each(Column::clear);
    }
}
