//! One thing that a table says: a row under its header, or a cell of a grid with its place.

use std::borrow::Cow;

use dashu_int::{IBig, UBig};

use crate::error::{Error, Result};
use crate::input::{Row, read_number, read_number_in};
use crate::math::number::at_most;

/// The greatest index of a term.
const MOST_INDEX: u64 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy)]
pub(super) enum Field<'a> {
    Text(&'a str),
    Integer(i128),
}

pub(super) enum Record<'a> {
    Row(&'a Row<'a>),
    /// Put together from a file that has no row like it. An npy file has no lines.
    Made {
        line: Option<u64>,
        fields: &'a [Field<'a>],
    },
    /// Only some fields of a row, each after its column, ascending.
    Sparse {
        line: u64,
        fields: &'a [(usize, Field<'a>)],
    },
}

impl<'a> Record<'a> {
    pub(super) fn line(&self) -> Option<u64> {
        match self {
            Self::Row(row) => Some(row.line()),
            Self::Made { line, .. } => *line,
            Self::Sparse { line, .. } => Some(*line),
        }
    }

    /// The number of columns up to its last.
    pub(super) fn length(&self) -> usize {
        match self {
            Self::Row(row) => row.length(),
            Self::Made { fields, .. } => fields.len(),
            Self::Sparse { fields, .. } => fields.last().map_or(0, |(column, _)| column + 1),
        }
    }

    pub(super) fn field(&self, column: usize) -> Field<'a> {
        match self {
            Self::Row(row) => Field::Text(row.field(column)),
            Self::Made { fields, .. } => fields[column],
            Self::Sparse { fields, .. } => match fields.binary_search_by_key(&column, |it| it.0) {
                Ok(index) => fields[index].1,
                Err(_) => Field::Text(""),
            },
        }
    }

    pub(super) fn text(&self, column: usize) -> Cow<'a, str> {
        match self.field(column) {
            Field::Text(text) => text.into(),
            Field::Integer(number) => number.to_string().into(),
        }
    }

    pub(super) fn number(&self, column: usize) -> Result<UBig> {
        match self.field(column) {
            Field::Text(text) => read_number_in(column, text),
            Field::Integer(number) => match u128::try_from(number) {
                Ok(number) => Ok(number.into()),
                Err(_) => read_number(&number.to_string()),
            },
        }
    }

    /// A number that may be negative.
    pub(super) fn integer(&self, column: usize) -> Result<IBig> {
        match self.field(column) {
            Field::Integer(number) => Ok(number.into()),
            Field::Text(text) => match text.strip_prefix(['-', '−']) {
                Some(size) => Ok(-IBig::from(read_number(size)?)),
                None => Ok(self.number(column)?.into()),
            },
        }
    }

    pub(super) fn small(&self, column: usize, limit: u64) -> Result<u64> {
        at_most(&self.number(column)?, limit, "this number")
    }

    pub(super) fn index(&self, column: usize) -> Result<u64> {
        self.small(column, MOST_INDEX)
    }

    /// How many terms of a list come before this one, whose index is in `column`.
    pub(super) fn place(&self, column: usize, offset: u64) -> Result<u64> {
        let index = self.index(column)?;
        let below = || Error::invalid(format!("the index {index} is below the offset {offset}"));
        index.checked_sub(offset).ok_or_else(below)
    }
}
