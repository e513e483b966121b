//! One column of a batch of rows.

use std::ops::Range;

use dashu_int::IBig;

use super::column_kind::{ColumnKind, IntegerType};
use super::integer::Integer;
use crate::value::Outcome;

/// One column of [`Columns`](crate::table::Columns).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    name: String,
    /// The name as a user's file had it, if that was not UTF-8.
    pub(super) raw_name: Option<Vec<u8>>,
    kind: ColumnKind,
    item_bytes: usize,
    /// The largest `u64` that an item can be.
    largest: u64,
    items: Vec<u8>,
    /// For lists: how many items the rows up to and including each have.
    list_ends: Vec<usize>,
    /// The numbers that are too large for any item. Each has `i128::MIN` plus its index as its item.
    big: Vec<IBig>,
}

impl Column {
    pub(super) fn new(name: String, kind: ColumnKind) -> Self {
        let item_bytes = kind.item_bytes();
        let largest = match kind {
            ColumnKind::Strength => u64::MAX,
            _ => u64::try_from((1u128 << (8 * item_bytes - 1)) - 1).unwrap_or(u64::MAX),
        };
        Self {
            name,
            raw_name: None,
            kind,
            item_bytes,
            largest,
            items: Vec::new(),
            list_ends: Vec::new(),
            big: Vec::new(),
        }
    }

    /// Its name in the header of the CSV.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The bytes that head it in CSV.
    pub(crate) fn heading(&self) -> &[u8] {
        self.raw_name.as_deref().unwrap_or(self.name.as_bytes())
    }

    /// What its rows hold.
    #[inline(always)]
    pub fn kind(&self) -> ColumnKind {
        self.kind
    }

    /// The items of all its rows, little-endian, each of [`ColumnKind::item_bytes`].
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.items
    }

    /// [`Column::bytes`], to be kept.
    pub fn into_bytes(self) -> Vec<u8> {
        self.items
    }

    /// Its items as numbers, unless they are strengths.
    pub fn integers(&self) -> Option<impl ExactSizeIterator<Item = i128>> {
        let items = (0..self.item_count()).map(|index| self.item(index));
        (self.kind != ColumnKind::Strength).then_some(items)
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
    pub(crate) fn bytes_of(&self, rows: Range<usize>) -> &[u8] {
        let items = self.items_of(rows);
        &self.items[items.start * self.item_bytes..items.end * self.item_bytes]
    }

    pub(crate) fn rows(&self) -> usize {
        if self.kind.is_list() {
            self.list_ends.len()
        } else {
            self.item_count()
        }
    }

    fn item_count(&self) -> usize {
        self.items.len() >> self.item_bytes.trailing_zeros()
    }

    /// The memory that its rows take.
    #[inline(always)]
    pub(super) fn memory(&self) -> usize {
        self.items.len() + size_of_val(&self.list_ends[..])
    }

    #[inline(always)]
    pub(crate) fn item(&self, index: usize) -> i128 {
        match self.item_bytes {
            1 => self.items[index].cast_signed().into(),
            2 => i16::from_le_bytes(self.items.as_chunks().0[index]).into(),
            4 => i32::from_le_bytes(self.items.as_chunks().0[index]).into(),
            8 => i64::from_le_bytes(self.items.as_chunks().0[index]).into(),
            _ => i128::from_le_bytes(self.items.as_chunks().0[index]),
        }
    }

    /// The greatest of its items, if it has any.
    pub(super) fn greatest(&self) -> Option<i128> {
        let bytes = &self.items;
        match self.item_bytes {
            1 => decoded(bytes, i8::from_le_bytes).max().map(i128::from),
            2 => decoded(bytes, i16::from_le_bytes).max().map(i128::from),
            4 => decoded(bytes, i32::from_le_bytes).max().map(i128::from),
            8 => decoded(bytes, i64::from_le_bytes).max().map(i128::from),
            _ => decoded(bytes, i128::from_le_bytes).max(),
        }
    }

    /// Fills `slots` from the items of these rows. A loop for each width can be vectorised.
    #[inline(always)]
    pub(super) fn copy_to<T>(
        &self,
        rows: Range<usize>,
        slots: &mut [T],
        convert: impl Fn(i128) -> T,
    ) {
        let bytes = self.bytes_of(rows);
        match self.item_bytes {
            1 => fill(slots, decoded(bytes, i8::from_le_bytes), convert),
            2 => fill(slots, decoded(bytes, i16::from_le_bytes), convert),
            4 => fill(slots, decoded(bytes, i32::from_le_bytes), convert),
            8 => fill(slots, decoded(bytes, i64::from_le_bytes), convert),
            _ => fill(slots, decoded(bytes, i128::from_le_bytes), convert),
        }
    }

    #[inline(always)]
    pub(crate) fn integer(&self, index: usize) -> Integer<'_> {
        let item = self.item(index);
        if item >= i64::MIN.into() {
            return Integer::Small(item);
        }
        Integer::Big(&self.big[(item - i128::MIN) as usize])
    }

    /// The numbers in one row of a list.
    pub(crate) fn list(&self, row: usize) -> impl ExactSizeIterator<Item = Integer<'_>> + Clone {
        self.items_of(row..row + 1).map(|item| self.integer(item))
    }

    pub(crate) fn text(&self, row: usize) -> &[u8] {
        self.bytes_of(row..row + 1)
    }

    pub(crate) fn strength(&self, row: usize) -> f64 {
        f64::from_le_bytes(self.items.as_chunks().0[row])
    }

    /// Appends an item. One that does not fit makes the column as wide as can be.
    #[inline(always)]
    pub(crate) fn push<'n>(&mut self, number: impl Into<Integer<'n>>) {
        let number = number.into();
        let Some(small) = number.to_u64() else {
            return self.push_wide(number);
        };
        if small > self.largest {
            // To pass on `number` itself would put it in memory for every item.
            return self.push_wide(small.into());
        }
        // A copy of fixed size that is then cut short needs no branch on the width.
        let end = self.items.len() + self.item_bytes;
        self.items
            .extend_from_slice(&u128::from(small).to_le_bytes());
        self.items.truncate(end);
    }

    #[inline(never)]
    fn push_wide(&mut self, number: Integer) {
        let widest = self.kind.with_type(IntegerType::I128);
        if self.kind != widest {
            let items = (0..self.item_count()).flat_map(|index| self.item(index).to_le_bytes());
            self.items = items.collect();
            self.kind = widest;
            self.item_bytes = widest.item_bytes();
            self.largest = u64::MAX;
        }
        let item = match number {
            Integer::Small(small) if small >= i64::MIN.into() => small,
            _ => {
                self.big.push(number.to_big());
                i128::MIN + (self.big.len() - 1) as i128
            }
        };
        self.items.extend_from_slice(&item.to_le_bytes());
    }

    /// Appends `number` until the column has so many rows.
    #[inline(always)]
    pub(crate) fn fill_to(&mut self, rows: usize, number: u64) {
        if self.item_bytes == 1 && number <= self.largest {
            return self.items.resize(rows, number as u8);
        }
        if self.item_count() >= rows {
            return;
        }
        self.push(number);
        let first = self.items.len() - self.item_bytes;
        let end = rows * self.item_bytes;
        // Each round doubles the copies.
        while self.items.len() < end {
            let length = (self.items.len() - first).min(end - self.items.len());
            self.items.extend_from_within(first..first + length);
        }
    }

    #[inline(always)]
    pub(crate) fn push_outcome(&mut self, outcome: Outcome) {
        self.items.push((outcome == Outcome::Win).into());
    }

    pub(super) fn push_list<'n>(&mut self, items: impl Iterator<Item = Integer<'n>>) {
        items.for_each(|item| self.push(item));
        self.list_ends.push(self.item_count());
    }

    pub(super) fn push_text(&mut self, text: &[u8]) {
        self.items.extend_from_slice(text);
        self.list_ends.push(self.items.len());
    }

    /// Appends some rows of `source`, which is of the same kind.
    pub(super) fn append(&mut self, source: &Self, rows: Range<usize>) {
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
        self.big.clear();
    }
}

#[inline(always)]
fn decoded<T, const BYTES: usize>(
    bytes: &[u8],
    decode: impl Fn([u8; BYTES]) -> T,
) -> impl Iterator<Item = T> {
    bytes.as_chunks().0.iter().copied().map(decode)
}

#[inline(always)]
fn fill<T>(slots: &mut [T], items: impl Iterator<Item: Into<i128>>, convert: impl Fn(i128) -> T) {
    for (slot, item) in slots.iter_mut().zip(items) {
        *slot = convert(item.into());
    }
}
