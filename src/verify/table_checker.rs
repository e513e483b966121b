//! The audit of a `.wwt` table as a [`Checker`], so that it can be cut into shards and resumed.

use std::ops::Range;

use super::audit::{Audited, audit_blocks, audit_file};
use super::checker::{Checker, Domain, Finding, Recorder};
use super::tally::Tally;
use super::verdict::Verdict;
use crate::error::Result;
use crate::job::Job;
use crate::wwt::{Game, TableFile};

pub(super) struct TableChecker<'a> {
    table: &'a TableFile,
    job: &'a Job,
}

impl<'a> TableChecker<'a> {
    pub(super) fn new(table: &'a TableFile, job: &'a Job) -> Self {
        Self { table, job }
    }

    /// Each value of a Wythoff table is checked against all that come before it, so that audit is
    /// one piece of work. So is that of a table with no blocks, which no shard would look at.
    fn is_divisible(&self) -> bool {
        matches!(self.table.header.game, Game::Cards { .. }) && self.table.blocks() > 0
    }
}

impl Checker for TableChecker<'_> {
    fn domain(&self) -> Domain {
        let unit = "state";
        if self.is_divisible() {
            let range = 0..self.table.blocks();
            return Domain {
                range,
                variable: "block",
                unit,
            };
        }
        Domain {
            range: 0..1,
            variable: "part",
            unit,
        }
    }

    fn statement(&self) -> String {
        format!(
            "the table with the digest {} is correct",
            self.table.digest()
        )
    }

    fn blank_tally(&self) -> Tally {
        Tally::default()
    }

    /// A report names its table by the digest that the file states, and damage leaves that as it is.
    fn check_unchanged(&self, covered: Range<u64>) -> Result<()> {
        if covered.is_empty() {
            return Ok(());
        }
        if !self.is_divisible() {
            return self.table.check_integrity(self.job);
        }
        self.table.check_hashes(covered, self.job)
    }

    fn run(&self, range: Range<u64>, record: Recorder) -> Result<()> {
        if !self.is_divisible() {
            let (verdict, _) = audit_file(self.table, self.job)?;
            record(Finding {
                next: u64::from(verdict.holds()),
                verdict,
            })?;
            return Ok(());
        }
        let mut next = range.start;
        // A recorder stops only at a counterexample or at the end, and so does the audit.
        let audited = audit_blocks(self.table, range, self.job, |leg| {
            next += leg.blocks;
            record(Finding {
                next,
                verdict: Verdict::new(leg.counts.states, None),
            })?;
            Ok(())
        })?;
        if let Audited::Wrong(found) = audited {
            record(Finding {
                next,
                verdict: Verdict::new(0, Some(found)),
            })?;
        }
        Ok(())
    }
}
