//! A table in text that is ready to be audited under some rules.

use std::fmt;
use std::path::Path;

use super::file::{Covered, TextFile};
use super::form::Form;
use super::layout::TextLayout;
use crate::error::{Error, Result};
use crate::input::names::SKIPPED;
use crate::job::Job;
use crate::verify::verdict::Verdict;
use crate::wwt::Scope;
use crate::{cards, wythoff};

/// A table in text, npy or Parquet, whoever wrote it. Its header tells which game it is about, but not the
/// rules.
///
/// ```
/// use whowins::verify::TextTable;
/// use whowins::{Job, wythoff};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("pairs.csv");
/// std::fs::write(&path, "k,a,b\n0,0,0\n1,1,2\n2,3,6\n").unwrap();
/// let audit = TextTable::open(&path)?.audit_wythoff(&wythoff::Rules::default(), &Job::new()?)?;
/// assert_eq!(audit.wrong_line(), Some(4));
/// # Ok::<(), whowins::Error>(())
/// ```
pub struct TextTable {
    file: TextFile,
    stated_scope: Option<Scope>,
    ignored: Vec<String>,
}

impl TextTable {
    /// Reads the table's header. The path `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_as(path, &TextLayout::default())
    }

    /// Like [`TextTable::open`], for a file that does not say what it holds. See [`TextLayout`].
    pub fn open_as(path: &Path, layout: &TextLayout) -> Result<Self> {
        let file = TextFile::open(path, layout)?;
        let plan = &file.plan;
        let mut ignored = Vec::new();
        for (column, label) in plan.columns.iter().zip(&plan.labels) {
            if column == SKIPPED {
                ignored.push(label.clone());
            } else if !column.is_empty() && !plan.kind.uses(column) {
                ignored.push(column.clone());
            }
        }
        let stated_scope = file.source.content.stated_scope()?;
        Ok(Self {
            file,
            stated_scope,
            ignored,
        })
    }

    /// The path, as messages show it.
    pub fn name(&self) -> &str {
        self.file.name()
    }

    /// The rules and bounds that the file says it has. Only a Parquet file of ours does.
    pub fn stated_scope(&self) -> Option<&Scope> {
        self.stated_scope.as_ref()
    }

    /// Whether it is about a card game, and not Wythoff's.
    pub fn is_card_table(&self) -> bool {
        self.file.plan.kind.is_of_cards()
    }

    /// Whether it is a grid or an npy file, of which an audit counts cells and not rows.
    pub fn is_grid(&self) -> bool {
        matches!(self.file.plan.form, Form::Grid { .. } | Form::Npy { .. })
    }

    /// What the reader has to say about how it took the text, such as a title that it passed over.
    pub fn notes(&self) -> &[String] {
        &self.file.plan.notes
    }

    /// The named columns that an audit does not check. [`TextAudit::unchecked`] has them all.
    pub fn ignored_columns(&self) -> &[String] {
        &self.ignored
    }

    /// The greatest total of a card table, if it names any. A named set with finite copies needs it
    /// to become a deck; see [`DeckSpec::deck`](cards::DeckSpec::deck).
    pub fn greatest_total(&self, job: &Job) -> Result<Option<u64>> {
        let Some(column) = self.file.column("total") else {
            return Ok(self.file.layout().total);
        };
        self.file.derive(
            job,
            |row| row.small(column, cards::MAX_NUMBER),
            |total| Ok(Some(total)),
        )
    }

    /// Checks each row of a card table under these rules.
    pub fn audit_cards(&self, rules: &cards::Rules, job: &Job) -> Result<TextAudit> {
        if !self.is_card_table() {
            let file = self.name();
            return Err(Error::invalid(format!(
                "{file} is a Wythoff table, so the rules of a card game do not apply"
            )));
        }
        job.run(|| self.report(super::cards::audit(&self.file, rules, job), job))
    }

    /// Checks each row of a table of Wythoff pairs or positions under these rules.
    pub fn audit_wythoff(&self, rules: &wythoff::Rules, job: &Job) -> Result<TextAudit> {
        if self.is_card_table() {
            let file = self.name();
            return Err(Error::invalid(format!(
                "{file} is a card table, so the rules of Wythoff's game do not apply"
            )));
        }
        job.run(|| self.report(super::wythoff::audit(&self.file, rules, job), job))
    }

    /// Every column that an audit does not check, as the file calls it. One with no name goes by
    /// its number, and counts only if some row has something in it.
    fn unchecked(&self, job: &Job) -> Result<Vec<String>> {
        let plan = &self.file.plan;
        let empty = self.empty_columns(job)?;
        let mut unchecked = Vec::new();
        for (index, (column, label)) in plan.columns.iter().zip(&plan.labels).enumerate() {
            if plan.kind.uses(column) || empty.binary_search(&index).is_ok() {
                continue;
            }
            if label.is_empty() {
                unchecked.push(format!("column {}", index + 1));
            } else {
                unchecked.push(label.clone());
            }
        }
        Ok(unchecked)
    }

    /// The columns with no name and no content, which a spreadsheet leaves beside a table.
    fn empty_columns(&self, job: &Job) -> Result<Vec<usize>> {
        let columns = &self.file.plan.columns;
        let mut empty: Vec<usize> = (0..columns.len()).collect();
        empty.retain(|&index| columns[index].is_empty());
        if empty.is_empty() {
            return Ok(empty);
        }
        self.file.survey(&mut |record| {
            job.check_cancelled()?;
            // Only as far as the row goes, or short rows under a wide header would take long.
            let within = empty.partition_point(|&index| index < record.length());
            let is_filled = |index: &usize| !record.text(*index).is_empty();
            if empty[..within].iter().any(is_filled) {
                empty.retain(|index| !is_filled(index));
            }
            Ok(!empty.is_empty())
        })?;
        Ok(empty)
    }

    fn report(&self, covered: Result<Covered>, job: &Job) -> Result<TextAudit> {
        let unchecked = self.unchecked(job);
        // Whatever was found, it says nothing of a file that is another by now.
        self.file.source.content.require_unchanged()?;
        let covered = covered?;
        Ok(TextAudit {
            verdict: covered.verdict,
            coverage: covered.coverage,
            hint: covered.hint,
            unchecked: unchecked?,
            notes: self.file.later_notes(),
        })
    }
}

impl fmt::Debug for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextTable")
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}

/// What the audit of a [`TextTable`] found.
#[derive(Clone, Debug)]
pub struct TextAudit {
    verdict: Verdict,
    coverage: String,
    hint: Option<String>,
    unchecked: Vec<String>,
    notes: Vec<String>,
}

impl TextAudit {
    /// The rows checked, and the first wrong one.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// Which positions the rows cover, in words, if no row is wrong.
    pub fn coverage(&self) -> Option<&str> {
        if !self.verdict.holds() {
            return None;
        }
        Some(&self.coverage)
    }

    /// The columns that the verdict says nothing about, as the file calls them.
    pub fn unchecked(&self) -> &[String] {
        &self.unchecked
    }

    /// A sentence on what may be the matter with a wrong table, such as an index that is shifted.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// What the reader had to say beyond [`TextTable::notes`], such as that it skipped a row.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The line of the first wrong row, from 1. An npy file has no lines.
    pub fn wrong_line(&self) -> Option<u64> {
        let counterexample = self.verdict.counterexample()?;
        counterexample.variables().get("line")?.as_u64()
    }
}
