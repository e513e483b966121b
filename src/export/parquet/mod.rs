//! Writes a table as Parquet.
//!
//! Rows gather until they fill a row group, whose columns are then encoded side by side. Where
//! a group ends depends on the rows alone, so the file is the same at any thread count and under
//! any memory limit.

mod chunk;
mod schema;

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use parquet::errors::ParquetError;
use parquet::file::writer::SerializedFileWriter;
use rayon::prelude::*;

use self::chunk::Chunk;
use super::by_column::Consumer;
use super::columns::Columns;
use super::metadata::Metadata;
use crate::error::{Error, Result};
use crate::job::output::Output;
use crate::job::{Job, PerThread, Reservation};

const MOST_ROWS_IN_GROUP: usize = 1 << 20;
/// A group ends with the row that brings it to this size in memory.
const GROUP_BYTES: usize = 8 << 20;
/// A group is held beside its encoded form, which is no larger.
const COPIES_OF_GROUP: usize = 2;
/// A page, its compressed form and the compressor.
const ENCODER_BYTES: usize = 4 << 20;
/// A list is encoded whole: each item as a wide value with its levels, and again in a page.
const ENCODER_BYTES_PER_LIST_ITEM: usize = 64;
/// What the writer keeps of each column of each group, until it writes the footer.
const FOOTER_BYTES_PER_CHUNK: u128 = 1200;

pub(crate) struct ParquetWriter<'a> {
    output: &'a mut Output,
    metadata: Option<Metadata>,
    job: &'a Job,
    begun: Option<Begun>,
}

/// What is known once the columns are.
struct Begun {
    /// It writes to memory, and what it has written is passed on after each group.
    file: SerializedFileWriter<Vec<u8>>,
    group: Columns,
    /// The most rows that a group can have.
    rows_in_group: usize,
    memory: Reservation,
}

fn trouble(error: ParquetError) -> Error {
    Error::io("write", "Parquet")(error.into())
}

impl<'a> ParquetWriter<'a> {
    pub(crate) fn new(output: &'a mut Output, metadata: Option<Metadata>, job: &'a Job) -> Self {
        Self {
            output,
            metadata,
            job,
            begun: None,
        }
    }

    /// Writes the last group and the footer.
    pub(crate) fn finish(self) -> Result<()> {
        let mut begun = self.begun.expect("every table begins");
        if begun.group.rows() > 0 {
            begun.write_group(self.output)?;
        }
        let rest = begun.file.into_inner().map_err(trouble)?;
        self.output.write(&rest)
    }
}

impl Consumer for ParquetWriter<'_> {
    fn begin(&mut self, empty: &Columns) -> Result<()> {
        let schema = schema::of(empty).map_err(trouble)?;
        let properties = schema::properties(empty, &schema, self.metadata.take());
        let file = SerializedFileWriter::new(Vec::new(), schema.root_schema_ptr(), properties);
        let mut begun = Begun {
            file: file.map_err(trouble)?,
            group: empty.clone(),
            rows_in_group: MOST_ROWS_IN_GROUP.min(GROUP_BYTES.div_ceil(empty.least_row_bytes())),
            memory: self.job.reserve(0, String::new)?,
        };
        begun.reserve(1)?;
        self.begun = Some(begun);
        Ok(())
    }

    fn expect_at_least(&mut self, rows: u128) -> Result<()> {
        let begun = self.begun.as_mut().expect("every table begins");
        let groups = rows.div_ceil(begun.rows_in_group as u128);
        begun.reserve(groups)
    }

    fn take(&mut self, columns: &Columns) -> Result<()> {
        let begun = self.begun.as_mut().expect("every table begins");
        let mut taken = 0;
        while taken < columns.rows() {
            let end = begun.end_of_group(columns, taken);
            begun.group.append(columns, taken..end);
            taken = end;
            if begun.is_full_with(columns, end..end) {
                begun.write_group(self.output)?;
            }
        }
        Ok(())
    }
}

impl Begun {
    /// Whether the group would be full with these rows of `columns` added.
    fn is_full_with(&self, columns: &Columns, rows: Range<usize>) -> bool {
        self.group.rows() + rows.len() >= self.rows_in_group
            || self.group.bytes() + columns.bytes_of(rows) >= GROUP_BYTES
    }

    /// Where the rows from `first` on fill the group, or else their end.
    fn end_of_group(&self, columns: &Columns, first: usize) -> usize {
        if !self.is_full_with(columns, first..columns.rows()) {
            return columns.rows();
        }
        let mut end = first + 1;
        while !self.is_full_with(columns, first..end) {
            end += 1;
        }
        end
    }

    /// Holds the memory for a full group, and for the footer of so many groups.
    fn reserve(&mut self, groups: u128) -> Result<()> {
        let has_lists = self.group.all().iter().any(|it| it.kind().is_list());
        let mut usual = GROUP_BYTES;
        if !has_lists {
            usual = self.rows_in_group * self.group.least_row_bytes();
        }
        let encoder = ENCODER_BYTES + ENCODER_BYTES_PER_LIST_ITEM * self.group.longest_list();
        let working = COPIES_OF_GROUP * usual.max(self.group.bytes()) + encoder;
        let chunks = groups.saturating_mul(self.group.all().len() as u128);
        let footer = chunks.saturating_mul(FOOTER_BYTES_PER_CHUNK);
        let bytes = footer.saturating_add(working as u128);
        self.memory.grow(bytes, || "writing Parquet".into())
    }

    fn write_group(&mut self, output: &mut Output) -> Result<()> {
        let groups = self.file.flushed_row_groups().len() + 1;
        self.reserve(groups as u128)?;
        let chunks = self.encode_columns().map_err(trouble)?;
        let mut group = self.file.next_row_group().map_err(trouble)?;
        for chunk in chunks {
            chunk.append_to(&mut group).map_err(trouble)?;
        }
        group.close().map_err(trouble)?;
        for column in &mut self.group.columns {
            column.clear();
        }
        self.file.flush().map_err(Error::io("write", "Parquet"))?;
        output.write(&mem::take(self.file.inner_mut()))
    }

    fn encode_columns(&self) -> Result<Vec<Chunk>, ParquetError> {
        let properties = self.file.properties();
        let leaves = self.file.schema_descr().columns();
        let turns = PerThread::<()>::sized(ENCODER_BYTES);
        let columns = self.group.all().par_iter().zip(leaves).with_max_len(1);
        let chunks = columns.map(|(column, leaf)| {
            let _turn = turns.mine();
            Chunk::encode(column, Arc::clone(leaf), Arc::clone(properties))
        });
        chunks.collect()
    }
}
