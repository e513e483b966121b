//! A batch of rows, kept column by column.

use std::ops::Range;
use std::slice;

use super::column::Column;
use super::column_kind::ColumnKind;
use super::integer::Integer;
use crate::error::{Error, Result};
use crate::value::{Outcome, Valuation, Value};

/// What a field takes as an item and as text, on average at most, with what it was made from.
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

    /// Starts a new row.
    #[inline(always)]
    pub(crate) fn row(&mut self) -> RowWriter<'_> {
        RowWriter::new(&mut self.columns)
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
    pub(crate) fn clear(&mut self) {
        self.columns.iter_mut().for_each(Column::clear);
    }
}

/// Adds the fields of one row to some columns, from left to right.
pub(crate) struct RowWriter<'a>(slice::IterMut<'a, Column>);

impl<'a> RowWriter<'a> {
    #[inline(always)]
    pub(crate) fn new(columns: &'a mut [Column]) -> Self {
        Self(columns.iter_mut())
    }

    #[inline(always)]
    fn next_column(&mut self) -> &mut Column {
        self.0.next().expect("the schema has every column")
    }

    #[inline(always)]
    pub(crate) fn integer<'n>(&mut self, number: impl Into<Integer<'n>>) {
        self.next_column().push(number);
    }

    #[inline(always)]
    pub(crate) fn flag(&mut self, flag: bool) {
        self.integer(u64::from(flag));
    }

    #[inline(always)]
    pub(crate) fn outcome(&mut self, outcome: Outcome) {
        self.flag(outcome == Outcome::Win);
    }

    pub(crate) fn text(&mut self, text: impl AsRef<[u8]>) {
        self.next_column().push_text(text.as_ref());
    }

    pub(crate) fn list<'n>(&mut self, items: impl IntoIterator<Item: Into<Integer<'n>>>) {
        let column = self.next_column();
        for item in items {
            column.push(item);
        }
        column.end_list();
    }

    /// A field for each of `values`; `moves` are the items of [`Value::Moves`].
    #[inline(always)]
    pub(crate) fn values(&mut self, values: &[Value], valuation: &Valuation, moves: &[u64]) {
        for value in values {
            match value {
                Value::Moves => self.list(moves),
                Value::Distance => self.integer(valuation.distance.unwrap_or(0)),
                Value::Grundy => self.integer(valuation.grundy.unwrap_or(0)),
                Value::Strength => self.integer(valuation.strength.unwrap_or(0.0).to_bits()),
            }
        }
    }
}
