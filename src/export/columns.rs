//! Rows of a table, kept column by column.

use std::ops::Range;

use super::column_kind::ColumnKind;

/// Consecutive rows of a table, column by column, as NumPy, Arrow and Parquet keep them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    pub(super) columns: Vec<Column>,
}

/// One column of [`Columns`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    name: String,
    kind: ColumnKind,
    pub(super) items: Vec<u8>,
    /// For lists: how many items the rows up to and including each have.
    pub(super) list_ends: Vec<usize>,
}

impl Columns {
    /// With no rows.
    pub(super) fn new(names: Vec<String>, kinds: Vec<ColumnKind>) -> Self {
        assert_eq!(names.len(), kinds.len(), "each column has one kind");
        let mut columns = Vec::new();
        for (name, kind) in names.into_iter().zip(kinds) {
            columns.push(Column {
                name,
                kind,
                items: Vec::new(),
                list_ends: Vec::new(),
            });
        }
        Self { columns }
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
        self.columns.iter().find(|column| column.name == name)
    }

    /// The columns, to be kept.
    pub fn into_all(self) -> Vec<Column> {
        self.columns
    }

    /// The memory that the rows take.
    pub(super) fn bytes(&self) -> usize {
        self.bytes_of(0..self.rows())
    }

    /// The memory that some of the rows take.
    pub(super) fn bytes_of(&self, rows: Range<usize>) -> usize {
        let mut bytes = 0;
        for column in &self.columns {
            bytes += column.bytes_of(rows.clone()).len();
            if column.kind.is_list() {
                bytes += rows.len() * size_of::<usize>();
            }
        }
        bytes
    }

    /// The most items that any one list has.
    #[cfg(feature = "parquet")]
    pub(super) fn longest_list(&self) -> usize {
        let mut longest = 0;
        for column in &self.columns {
            for row in 0..column.list_ends.len() {
                longest = longest.max(column.items_of(row..row + 1).len());
            }
        }
        longest
    }

    /// The least memory that one row takes.
    pub(super) fn least_row_bytes(&self) -> usize {
        let mut bytes = 0;
        for Column { kind, .. } in &self.columns {
            if kind.is_list() {
                bytes += size_of::<usize>();
            } else {
                bytes += kind.item_bytes();
            }
        }
        bytes
    }

    /// Appends some rows of `other`, which has the same columns.
    pub(super) fn append(&mut self, other: &Self, rows: Range<usize>) {
        for (column, source) in self.columns.iter_mut().zip(&other.columns) {
            column.append(source, rows.clone());
        }
    }
}

impl Column {
    /// Its name in the header of the CSV.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What its rows hold.
    pub fn kind(&self) -> ColumnKind {
        self.kind
    }

    /// The items of all its rows, little-endian, each of [`ColumnKind::item_bytes`].
    pub fn bytes(&self) -> &[u8] {
        &self.items
    }

    /// [`Column::bytes`], to be kept.
    pub fn into_bytes(self) -> Vec<u8> {
        self.items
    }

    /// Its items as numbers, unless they are strengths.
    pub fn integers(&self) -> Option<impl ExactSizeIterator<Item = i128>> {
        if self.kind == ColumnKind::Strength {
            return None;
        }
        let items = self.items.chunks_exact(self.kind.item_bytes());
        // No table has a negative number, so there is no sign to extend.
        Some(items.map(|item| {
            let mut wide = [0; size_of::<i128>()];
            wide[..item.len()].copy_from_slice(item);
            i128::from_le_bytes(wide)
        }))
    }

    /// Which items belong to these rows. Outside lists, each row has one.
    ///
    /// # Panics
    ///
    /// If the column is a list, and lacks some of the rows.
    pub fn items_of(&self, rows: Range<usize>) -> Range<usize> {
        if !self.kind.is_list() {
            return rows;
        }
        let items_before = |row: usize| row.checked_sub(1).map_or(0, |last| self.list_ends[last]);
        items_before(rows.start)..items_before(rows.end)
    }

    /// The bytes of the items of these rows.
    pub(super) fn bytes_of(&self, rows: Range<usize>) -> &[u8] {
        let items = self.items_of(rows);
        let size = self.kind.item_bytes();
        &self.items[items.start * size..items.end * size]
    }

    pub(super) fn item_count(&self) -> usize {
        self.items.len() / self.kind.item_bytes()
    }

    pub(super) fn rows(&self) -> usize {
        if self.kind.is_list() {
            self.list_ends.len()
        } else {
            self.item_count()
        }
    }

    fn append(&mut self, source: &Self, rows: Range<usize>) {
        if self.kind.is_list() {
            let here = self.item_count();
            let there = source.items_of(rows.clone()).start;
            let ends = source.list_ends[rows.clone()].iter();
            self.list_ends.extend(ends.map(|end| end - there + here));
        }
        self.items.extend_from_slice(source.bytes_of(rows));
    }

    #[cfg(feature = "parquet")]
    pub(super) fn clear(&mut self) {
        self.items.clear();
        self.list_ends.clear();
    }
}
