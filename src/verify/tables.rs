//! The audit of a `.wwt` table against its own rules.

use super::audit::audit_file;
use super::verdict::Verdict;
use crate::error::Result;
use crate::job::Job;
use crate::wwt::TableFile;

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
