//! A table whose records can be read more than once, whatever form they have in its file.
//!
//! Most audits go through the records twice: first to learn how much must be derived, then to
//! check.

use std::path::Path;
use std::sync::Mutex;

use dashu_int::UBig;

use super::content::{Content, file_changed};
use super::form::{Form, Plan, Source};
use super::layout::{Orientation, TextLayout};
use super::record::{Field, Record};
use crate::error::{Error, ErrorKind, Result};
use crate::input::{Row, groups, items};
use crate::job::{Job, lock};
use crate::math::json::integer;
use crate::value::Outcome;
use crate::verify::audit::finding::Mismatch;
use crate::verify::verdict::{Counterexample, Verdict};
use crate::words::counted;

/// If the whole table is too large, its first rows are still audited while they need no more than
/// so many positions.
const FEW_POSITIONS: u128 = 1 << 18;

/// What an audit found.
pub(super) struct Covered {
    pub verdict: Verdict,
    /// In words, what the rows cover, if none is wrong.
    pub coverage: String,
    /// What may be the matter with a table that is wrong.
    pub hint: Option<String>,
}

impl Covered {
    pub(super) fn holding(verdict: Verdict, coverage: String) -> Self {
        Self {
            verdict,
            coverage,
            hint: None,
        }
    }

    pub(super) fn failing(verdict: Verdict, hint: Option<String>) -> Self {
        Self {
            verdict,
            coverage: String::new(),
            hint,
        }
    }
}

/// How far the truth must be derived for some rows, such as their greatest total.
pub(super) trait Reach: Copy + Default + PartialEq {
    fn join(self, other: Self) -> Self;
    fn positions(self) -> u128;
}

impl Reach for u64 {
    fn join(self, other: Self) -> Self {
        self.max(other)
    }

    fn positions(self) -> u128 {
        self.into()
    }
}

pub(super) struct TextFile {
    pub plan: Plan,
    pub source: Source,
    /// What the reader had to say after its first record, such as that it skipped a row.
    later_notes: Mutex<Vec<String>>,
    /// Why the truth was derived for the first rows only.
    too_large: Mutex<Option<Error>>,
}

/// Is handed each record, and answers whether to go on.
type Visitor<'a> = dyn FnMut(&Record) -> Result<bool> + 'a;

impl TextFile {
    pub(super) fn open(path: &Path, layout: &TextLayout) -> Result<Self> {
        let mut file = Self::of(Content::of(path)?, layout.clone())?;
        if file.plan.has_unnumbered_pairs() && file.has_a_mirror_image()? {
            file.plan.take_pairs_as_positions();
            file.source.layout.only = Some(Outcome::Loss);
        }
        Ok(file)
    }

    fn of(content: Content, layout: TextLayout) -> Result<Self> {
        let source = Source { content, layout };
        Ok(Self {
            plan: source.plan()?,
            source,
            later_notes: Mutex::default(),
            too_large: Mutex::default(),
        })
    }

    /// The same grid, read another way.
    pub(super) fn turned(&self, orientation: Orientation) -> Result<Self> {
        let layout = TextLayout {
            orientation,
            ..self.layout().clone()
        };
        Self::of(self.source.content.clone(), layout)
    }

    /// Whether some row has a above b, which no numbered pair has.
    fn has_a_mirror_image(&self) -> Result<bool> {
        let a = self.required_column("a")?;
        let b = self.required_column("b")?;
        let mut has_image = false;
        self.survey(&mut |row| {
            has_image = row.number(a)? > row.number(b)?;
            Ok(!has_image)
        })?;
        Ok(has_image)
    }

    pub(super) fn name(&self) -> &str {
        &self.source.content.name
    }

    pub(super) fn layout(&self) -> &TextLayout {
        &self.source.layout
    }

    pub(super) fn later_notes(&self) -> Vec<String> {
        lock(&self.later_notes).clone()
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        self.plan.columns.iter().position(|column| column == name)
    }

    /// A column that this kind of table always has.
    pub(super) fn required_column(&self, name: &str) -> Result<usize> {
        self.column(name).ok_or_else(|| self.source.unknown_table())
    }

    /// Names a record's line in an error about its content.
    pub(super) fn blame(&self, line: Option<u64>, error: Error) -> Error {
        match line {
            Some(line) if !matches!(error, Error::AtLine { .. }) => {
                error.at_line(self.name(), line)
            }
            _ => error,
        }
    }

    /// A first look at the records, as far as they can be read. The audit meets a bad one too,
    /// unless a wrong one comes first.
    pub(super) fn survey(&self, visit: &mut Visitor) -> Result<()> {
        match self.visit(visit) {
            Err(error) if error.is_refusal() => Ok(()),
            visited => visited,
        }
    }

    /// The index of a list's very first term: the one that the user gave, or else the file's own.
    pub(super) fn offset(&self, index_column: usize) -> Result<u64> {
        let mut offset = self.layout().offset;
        self.survey(&mut |record| {
            offset.get_or_insert(record.index(index_column)?);
            Ok(false)
        })?;
        Ok(offset.unwrap_or(0))
    }

    /// Derives the truth for all the rows. If that is too large, it is derived for the first few,
    /// since one of them may be wrong, and [`TextFile::out_of_reach`] refuses the rest.
    pub(super) fn derive<R: Reach, T>(
        &self,
        job: &Job,
        mut reach_of: impl FnMut(&Record) -> Result<R>,
        derive: impl Fn(R) -> Result<T>,
    ) -> Result<T> {
        let mut all = R::default();
        let mut few = R::default();
        let mut furthest_line = None;
        self.survey(&mut |record| {
            job.check_cancelled()?;
            let reach = all.join(reach_of(record)?);
            if reach != all {
                all = reach;
                furthest_line = record.line();
            }
            if all.positions() <= FEW_POSITIONS {
                few = all;
            }
            Ok(true)
        })?;
        let refusal = match derive(all) {
            Err(error) if error.kind() == ErrorKind::TooLarge => self.blame(furthest_line, error),
            derived => return derived,
        };
        let Ok(truth) = derive(few) else {
            return Err(refusal);
        };
        *lock(&self.too_large) = Some(refusal);
        Ok(truth)
    }

    /// The error for a row that the derived truth does not hold.
    pub(super) fn out_of_reach(&self) -> Error {
        lock(&self.too_large).take().unwrap_or_else(file_changed)
    }

    /// Hands each record to `check`, until it finds one wrong. A table with none is refused.
    pub(super) fn check_rows(
        &self,
        job: &Job,
        mut check: impl FnMut(&Record) -> Result<Option<Counterexample>>,
    ) -> Result<Verdict> {
        let mut verdict = Verdict::default();
        let mut next_index = None;
        let task = job.progress.start("bytes", self.source.content.length());
        let mut bytes_shown = 0;
        self.visit(&mut |record| {
            let bytes = self.source.content.bytes_read();
            task.advance(bytes.saturating_sub(bytes_shown))?;
            bytes_shown = bytes;
            verdict.checked += 1;
            let blame = |error| self.blame(record.line(), error);
            let mut found = check(record).map_err(blame)?;
            if let Form::Bfile { offset } = self.plan.form
                && found.is_none()
            {
                let index = record.number(0).map_err(blame)? + offset;
                found = out_of_turn(&index, next_index.replace(&index + 1u8));
            }
            verdict.counterexample = found.map(|found| on_line(found, record.line()));
            Ok(verdict.holds())
        })?;
        if verdict.checked == 0 {
            let file = self.name();
            return Err(Error::invalid(format!(
                "{file} has no rows, so there is nothing to check"
            )));
        }
        Ok(verdict)
    }

    /// Hands each record to `visit`, for as long as it answers true.
    fn visit(&self, visit: &mut Visitor) -> Result<()> {
        let mut visit_made = |line, fields: &[Field]| visit(&Record::Made { line, fields });
        match &self.plan.form {
            Form::Rows(given) => self.visit_rows(given.as_deref(), |row| visit(&Record::Row(row))),
            Form::Pairs => self.visit_rows(None, |row| {
                for pair in pairs_in(&row.whole()) {
                    let pair = pair.map_err(|error| row.blame(error))?;
                    if !visit_made(Some(row.line()), &pair.map(Field::Text))? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }),
            Form::Histories => self.visit_rows(None, |row| {
                let last = row.length().saturating_sub(1);
                let cards: Vec<&str> = (0..last).map(|column| row.field(column)).collect();
                visit_made(
                    Some(row.line()),
                    &[Field::Text(&cards.join(" ")), Field::Text(row.field(last))],
                )
            }),
            Form::Bfile { offset } => self.visit_rows(Some(&self.plan.columns), |row| {
                if *offset == 0 {
                    return visit(&Record::Row(row));
                }
                let place = Record::Row(row)
                    .place(0, *offset)
                    .map_err(|error| row.blame(error))?;
                let fields = &[Field::Integer(place.into()), Field::Text(row.field(1))];
                visit(&Record::Made {
                    line: Some(row.line()),
                    fields,
                })
            }),
            Form::Terms { first_index } => {
                let mut index = i128::from(first_index.unwrap_or(0));
                let mut terms = self.source.terms()?.ok_or_else(file_changed)?;
                terms.visit(|line, term| {
                    let fields = [Field::Integer(index), Field::Text(term)];
                    index += 1;
                    visit_made(Some(line), &fields[usize::from(first_index.is_none())..])
                })
            }
            Form::Grid { .. } => self.source.grid()?.visit(|cell| {
                let mut fields = cell_fields(cell.row, cell.column, Field::Text(cell.text));
                if self.layout().orientation.is_transposed {
                    fields.swap(0, 1);
                }
                visit_made(Some(cell.line), &fields)
            }),
            Form::Npy { .. } => {
                let mut npy = self.source.content.npy()?;
                while let Some(cell) = npy.next_cell()?
                    && visit_made(
                        None,
                        &cell_fields(cell.row, cell.column, Field::Integer(cell.value)),
                    )?
                {}
                Ok(())
            }
        }
    }

    fn visit_rows(
        &self,
        given: Option<&[String]>,
        mut visit: impl FnMut(&Row) -> Result<bool>,
    ) -> Result<()> {
        let mut sheet = self.source.sheet(given)?;
        while let Some(row) = sheet.next_row()? {
            if !visit(&row)? {
                break;
            }
        }
        let mut later = lock(&self.later_notes);
        for note in sheet.notes().drain(..) {
            if !self.plan.notes.contains(&note) && !later.contains(&note) {
                later.push(note);
            }
        }
        Ok(())
    }
}

/// Puts the line first among a counterexample's variables.
pub(super) fn on_line(mut found: Counterexample, line: Option<u64>) -> Counterexample {
    if let Some(line) = line {
        found.variables.shift_insert(0, "line".into(), line.into());
    }
    found
}

fn cell_fields(n: u64, m: u64, value: Field) -> [Field; 3] {
    [Field::Integer(n.into()), Field::Integer(m.into()), value]
}

/// The OEIS needs the indexes of a b-file consecutive.
fn out_of_turn(index: &UBig, expected: Option<UBig>) -> Option<Counterexample> {
    let expected = expected.filter(|expected| expected != index)?;
    let mismatch = Mismatch::new("numbering", integer(index), integer(expected));
    Some(mismatch.at([("index", integer(index))], String::new()))
}

fn pairs_in(line: &str) -> impl Iterator<Item = Result<[&str; 2]>> {
    // A list in prose ends with a full stop, or with dots.
    let line = line.trim_end().trim_end_matches(['.', '…']);
    groups(line).map(|group| {
        let piles: Vec<&str> = items(group).collect();
        let found = piles.len();
        let not_a_pair = |_| {
            Error::invalid(format!(
                "it has {}, but a pair has 2",
                counted(found, "field")
            ))
        };
        piles.try_into().map_err(not_a_pair)
    })
}
