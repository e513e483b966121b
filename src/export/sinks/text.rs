//! The formats that are text: CSV, TSV, JSON lines, OEIS b-files, and terms on one line.

use std::ops::Range;
use std::sync::Mutex;

use super::csv;
use crate::error::Result;
use crate::export::compression::Outlet;
use crate::interface::{Chunks, Column, ColumnKind, Columns, Consumer, Table, TextFormat};
use crate::job::{Job, PieceSize, lock, spans};

/// A batch of more rows than this is encoded on all threads, so many rows at a time.
const ROWS_PER_PIECE: usize = 1 << 14;

/// Writes a line for each row.
pub(crate) fn write(
    table: &dyn Table,
    format: TextFormat,
    has_header: bool,
    outlet: &mut Outlet,
    job: &Job,
) -> Result<()> {
    let schema = table.schema();
    let mut header = Vec::new();
    if has_header {
        for column in schema.all() {
            csv::any_text(&mut header, column.heading(), format.separator);
        }
        format.end_row(&mut header);
    }
    outlet.reserve(table.least_rows(), shortest_row(&schema, &format))?;
    let mut sink = TextSink {
        format,
        schema,
        header,
        outlet,
    };
    table.scan(&mut sink, job)?;
    sink.write_header()
}

/// Writes the last column on one line, with a comma and a space between the terms.
pub(crate) fn write_terms(table: &dyn Table, outlet: &mut Outlet, job: &Job) -> Result<()> {
    let format = TextFormat::separated_by(b' ');
    let mut before_term: &[u8] = b"";
    table.for_each_batch(job, |batch| {
        let terms = batch.all().last().expect("a table has columns");
        let mut text = Vec::new();
        for row in 0..batch.rows() {
            text.extend_from_slice(before_term);
            before_term = b", ";
            format.integer(&mut text, 0, terms.integer(row));
            text.pop();
        }
        outlet.write(&text)
    })?;
    outlet.write(b"\n")
}

/// No row takes fewer bytes than this.
pub(super) fn shortest_row(schema: &Columns, format: &TextFormat) -> usize {
    let mut text = Vec::new();
    for column in 0..schema.all().len() {
        format.integer(&mut text, column, 0u64.into());
    }
    text.len()
}

struct TextSink<'a> {
    format: TextFormat,
    schema: Columns,
    /// It waits for the first rows, so that a refusal leaves the output empty.
    header: Vec<u8>,
    outlet: &'a mut Outlet,
}

impl TextSink<'_> {
    fn write_header(&mut self) -> Result<()> {
        self.outlet.write(&std::mem::take(&mut self.header))
    }
}

impl Consumer for TextSink<'_> {
    fn take(&mut self, batch: Columns) -> Result<()> {
        self.write_header()?;
        let format = &self.format;
        if batch.rows() <= ROWS_PER_PIECE {
            let mut text = Vec::new();
            encode(&batch, 0..batch.rows(), format, &mut text);
            return self.outlet.write(&text);
        }
        let pieces = spans(0..batch.rows() as u64, ROWS_PER_PIECE as u64).map(Ok);
        self.outlet
            .write_each(PieceSize::USUAL_BYTES, pieces, |text, rows| {
                encode(&batch, rows.start as usize..rows.end as usize, format, text);
                Ok(())
            })
    }

    fn take_chunks(&mut self, bytes_each: usize, chunks: Chunks) -> Result<()> {
        self.write_header()?;
        // Batches go round, since fresh memory costs page faults.
        let spare = Mutex::new(Vec::new());
        self.outlet.write_each(bytes_each, chunks, |text, chunk| {
            if chunk.write_text(&self.format, text)? {
                return Ok(());
            }
            let mut batch = lock(&spare).pop().unwrap_or_else(|| self.schema.clone());
            chunk.fill(&mut batch)?;
            encode(&batch, 0..batch.rows(), &self.format, text);
            batch.clear();
            lock(&spare).push(batch);
            Ok(())
        })
    }
}

/// Appends some rows of a batch.
pub(super) fn encode(batch: &Columns, rows: Range<usize>, format: &TextFormat, text: &mut Vec<u8>) {
    for row in rows {
        for (index, column) in batch.all().iter().enumerate() {
            match column.kind() {
                ColumnKind::Integer(_) => format.integer(text, index, column.integer(row)),
                ColumnKind::Outcome => format.outcome(text, index, column.bytes()[row] == 0),
                _ => encode_rare_field(column, index, row, format, text),
            }
        }
        format.end_row(text);
    }
}

/// It is out of line, to keep the loop over numbers and outcomes small.
#[inline(never)]
fn encode_rare_field(
    column: &Column,
    index: usize,
    row: usize,
    format: &TextFormat,
    text: &mut Vec<u8>,
) {
    match column.kind() {
        ColumnKind::Flag => format.flag(text, index, column.bytes()[row] == 1),
        ColumnKind::Strength => format.strength(text, index, column.strength(row)),
        ColumnKind::Text if format.is_json() => {
            format.key(text, index);
            // Writing a string to memory cannot fail.
            let _ = serde_json::to_writer(&mut *text, &String::from_utf8_lossy(column.text(row)));
            text.push(format.separator);
        }
        ColumnKind::Text => csv::any_text(text, column.text(row), format.separator),
        kind => format.list(
            text,
            index,
            column.list(row),
            matches!(kind, ColumnKind::Pairs(_)),
        ),
    }
}
