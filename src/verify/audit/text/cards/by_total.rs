//! Checks the rows of a card table total by total, whatever order the file has them in.
//!
//! The rows are sorted through temporary files. The verdict is still about the first bad row of the
//! file: each that is found replaces any later one, and rows after it are no longer checked.

use crate::error::Result;
use crate::input::packing::{Unpacker, pack_number};
use crate::input::sorter::Sorter;
use crate::job::Job;
use crate::verify::audit::text::file::{TextFile, on_line};
use crate::verify::audit::text::record::{Field, Record};
use crate::verify::verdict::{Counterexample, Verdict};

/// Ends each field of a sorted row. No UTF-8 has this byte.
const FIELD_END: u8 = 0xff;

/// A row that is wrong, or that cannot be read.
struct Fault {
    row: u64,
    found: Result<Counterexample>,
}

/// As [`TextFile::check_rows`], but `check` gets the rows in order of `total_of`.
pub(super) fn check_rows_by_total(
    file: &TextFile,
    job: &Job,
    total_of: impl Fn(&Record) -> Result<u64>,
    mut check: impl FnMut(&Record) -> Result<Option<Counterexample>>,
) -> Result<Verdict> {
    let plan = &file.plan;
    let mut used: Vec<usize> = (0..plan.columns.len()).collect();
    used.retain(|&column| plan.kind.uses(&plan.columns[column]));

    let mut sorter = Sorter::new();
    let mut bytes = Vec::new();
    let mut rows = 0;
    let read = file.check_rows(job, |record| {
        let total = total_of(record)?;
        rows += 1;
        bytes.clear();
        pack_number(&mut bytes, rows);
        pack_number(&mut bytes, record.line().unwrap_or_default());
        for &column in &used {
            bytes.extend(record.text(column).as_bytes());
            bytes.push(FIELD_END);
        }
        sorter.push(total, &bytes)?;
        Ok(None)
    });
    let mut first = match read {
        Ok(_) => None,
        Err(error) if error.is_refusal() => Some(Fault {
            row: rows + 1,
            found: Err(error),
        }),
        Err(error) => return Err(error),
    };

    let sorted = sorter.finish(job)?;
    let mut merge = sorted.merge()?;
    while let Some(record) = merge.next_record()? {
        job.check_cancelled()?;
        let mut packed = Unpacker::new(record.body);
        let row = packed.number();
        let line = packed.number();
        if first.as_ref().is_some_and(|fault| fault.row < row) {
            continue;
        }
        let texts = packed.rest.split(|&byte| byte == FIELD_END);
        let mut fields = Vec::with_capacity(used.len());
        for (&column, text) in used.iter().zip(texts) {
            fields.push((
                column,
                Field::Text(str::from_utf8(text).unwrap_or_default()),
            ));
        }
        let found = match check(&Record::Sparse {
            line,
            fields: &fields,
        }) {
            Ok(None) => continue,
            Ok(Some(found)) => Ok(on_line(found, Some(line))),
            Err(error) if error.is_refusal() => Err(file.blame(Some(line), error)),
            Err(error) => return Err(file.blame(Some(line), error)),
        };
        first = Some(Fault { row, found });
    }
    let checked = first.as_ref().map_or(rows, |fault| fault.row);
    let counterexample = first.map(|fault| fault.found).transpose()?;
    Ok(Verdict::new(checked.into(), counterexample))
}
