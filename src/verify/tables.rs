//! The public face of the auditor: a `.wwt` table, or a table in text, against the rules.

use std::fmt;
use std::path::Path;

use super::audit::{Covered, CsvTable, TextLayout, audit_file};
use super::verdict::Verdict;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::wwt::{Scope, TableFile};
use crate::{cards, wythoff};

/// Checks a table's checksums and its digest, but none of its values. A mismatch is an
/// [`Error::Damaged`](crate::Error::Damaged).
///
/// ```
/// use whowins::{Job, TableFile, verify};
///
/// let table = TableFile::open("data/released/leap.wwt".as_ref())?;
/// verify::check_integrity(&table, &Job::new()?)?;
/// # Ok::<(), whowins::Error>(())
/// ```
pub fn check_integrity(table: &TableFile, job: &Job) -> Result<()> {
    job.run(|| table.check_integrity(job))
}

/// Checks a table's integrity, and then derives each of its values again from the table's own
/// rules. The auditor shares no logic with the solvers.
///
/// ```
/// use whowins::{Job, TableFile, verify};
///
/// let table = TableFile::open("data/released/leap.wwt".as_ref())?;
/// assert!(verify::audit_table(&table, &Job::new()?)?.verdict().holds());
/// # Ok::<(), whowins::Error>(())
/// ```
pub fn audit_table(table: &TableFile, job: &Job) -> Result<TableAudit> {
    let (verdict, authority) = job.run(|| audit_file(table, job))?;
    Ok(TableAudit { verdict, authority })
}

/// What [`audit_table`] found.
#[derive(Clone, Debug)]
pub struct TableAudit {
    verdict: Verdict,
    authority: &'static str,
}

impl TableAudit {
    /// The states checked, or the first wrong value.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// What the values were checked against, in words, such as `the rules`.
    pub fn authority(&self) -> &str {
        self.authority
    }
}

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
    table: CsvTable,
}

impl TextTable {
    /// Reads the table's header. The path `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_as(path, &TextLayout::default())
    }

    /// Like [`TextTable::open`], for a file that does not say what it holds. See [`TextLayout`].
    pub fn open_as(path: &Path, layout: &TextLayout) -> Result<Self> {
        let table = CsvTable::open(path, layout)?;
        Ok(Self { table })
    }

    /// The path, as messages show it.
    pub fn name(&self) -> &str {
        self.table.name()
    }

    /// The rules and bounds that the file says it has. Only a Parquet file of ours does.
    pub fn stated_scope(&self) -> Option<&Scope> {
        self.table.stated_scope()
    }

    /// Whether it is about a card game, and not Wythoff's.
    pub fn is_card_table(&self) -> bool {
        self.table.is_of_cards()
    }

    /// Whether it is a grid or an npy file, of which an audit counts cells and not rows.
    pub fn is_grid(&self) -> bool {
        self.table.is_grid()
    }

    /// What the reader has to say about how it took the text, such as a title that it passed over.
    pub fn notes(&self) -> &[String] {
        self.table.notes()
    }

    /// The named columns that an audit does not check. [`TextAudit::unchecked`] has them all.
    pub fn ignored_columns(&self) -> &[String] {
        &self.table.ignored
    }

    /// The greatest total of a card table, if it names any. A named set with finite copies needs it
    /// to become a deck; see [`DeckSpec::deck`](cards::DeckSpec::deck).
    pub fn greatest_total(&self, job: &Job) -> Result<Option<u64>> {
        self.table.greatest_total(job)
    }

    /// Checks each row of a card table under these rules.
    pub fn audit_cards(&self, rules: &cards::Rules, job: &Job) -> Result<TextAudit> {
        if !self.is_card_table() {
            let file = self.name();
            return Err(Error::invalid(format!(
                "{file} is a Wythoff table, so the rules of a card game do not apply"
            )));
        }
        job.run(|| self.report(self.table.audit_cards(rules, job)?, job))
    }

    /// Checks each row of a table of Wythoff pairs or positions under these rules.
    pub fn audit_wythoff(&self, rules: &wythoff::Rules, job: &Job) -> Result<TextAudit> {
        if self.is_card_table() {
            let file = self.name();
            return Err(Error::invalid(format!(
                "{file} is a card table, so the rules of Wythoff's game do not apply"
            )));
        }
        job.run(|| self.report(self.table.audit_wythoff(rules, job)?, job))
    }

    fn report(&self, covered: Covered, job: &Job) -> Result<TextAudit> {
        Ok(TextAudit {
            verdict: covered.verdict,
            coverage: covered.coverage,
            hint: covered.hint,
            unchecked: self.table.unchecked(job)?,
            notes: self.table.later_notes(),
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
