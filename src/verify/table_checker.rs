//! The audit of a `.wwt` table as a [`Checker`], so that it can be cut into shards and resumed.

use std::ops::Range;

use super::audit::{Audited, audit_blocks, audit_file};
use super::checker::{Checker, Recorder, Statement};
use super::statistics::CheckOptions;
use super::verdict::Verdict;
use crate::error::Result;
use crate::interface::claims::Domain;
use crate::job::Job;
use crate::wwt::{TableFile, TableShape};

#[derive(Debug)]
pub(super) struct TableChecker<'a> {
    pub table: &'a TableFile,
}

impl TableChecker<'_> {
    /// Each value of a Wythoff table is checked against all that come before it, so that audit is
    /// one piece of work. So is that of a table with no blocks, which no shard would look at.
    fn is_divisible(&self) -> bool {
        matches!(self.table.header.game, TableShape::Cards { .. }) && self.table.blocks() > 0
    }
}

impl Checker for TableChecker<'_> {
    fn prepare(&self, _options: &CheckOptions, _job: &Job) -> Result<Statement> {
        let mut domain = Domain {
            numbers: 0..1,
            variable: "part",
            unit: "state",
            extent: self.table.description(),
            rules: String::new(),
        };
        if self.is_divisible() {
            domain.numbers = 0..self.table.blocks();
            domain.variable = "block";
        }
        let digest = self.table.digest();
        Ok(Statement {
            text: format!("the table with the digest {digest} is correct"),
            has_premise: false,
            domain,
        })
    }

    /// A report names its table by the digest that the file states, and damage leaves that as it is.
    fn check_unchanged(&self, covered: Range<u64>, job: &Job) -> Result<()> {
        if covered.is_empty() {
            return Ok(());
        }
        if !self.is_divisible() {
            return self.table.check_integrity(job);
        }
        self.table.check_hashes(covered, job)
    }

    fn run(
        &self,
        range: Range<u64>,
        _options: &CheckOptions,
        job: &Job,
        record: Recorder,
    ) -> Result<()> {
        if !self.is_divisible() {
            let (verdict, _) = audit_file(self.table, job)?;
            record(u64::from(verdict.holds()), verdict)?;
            return Ok(());
        }
        let mut next = range.start;
        // A recorder stops only at a counterexample or at the end, and so does the audit.
        let audited = audit_blocks(self.table, range, job, |leg| {
            next += leg.blocks;
            record(next, Verdict::new(leg.counts.states, None))?;
            Ok(())
        })?;
        if let Audited::Wrong(found) = audited {
            record(next, Verdict::new(0, Some(found)))?;
        }
        Ok(())
    }
}
