//! What the theorem, a claim and an audit have in common: they work through a range of numbers in
//! order, and tell what they find as they go. So each can be cut into shards, and resumed.

use std::fmt::Debug;
use std::ops::Range;

use super::statistics::{CheckOptions, Statistics};
use super::verdict::Verdict;
use crate::error::Result;
use crate::interface::claims::Domain;
use crate::job::Job;

/// Call its methods on the job's threads, whose stacks have room for the deepest claim.
pub(super) trait Checker: Debug + Send + Sync {
    /// Refuses what cannot be checked. It is called first.
    fn prepare(&self, options: &CheckOptions, job: &Job) -> Result<Statement>;

    /// Checks some numbers of the domain, in order, until `record` says to stop.
    fn run(
        &self,
        numbers: Range<u64>,
        options: &CheckOptions,
        job: &Job,
        record: Recorder,
    ) -> Result<()>;

    /// Refuses if what an earlier run `covered` is no longer what it was then.
    fn check_unchanged(&self, _covered: Range<u64>, _job: &Job) -> Result<()> {
        Ok(())
    }
}

/// What a checker is about to check.
pub(super) struct Statement {
    pub text: String,
    pub has_premise: bool,
    pub domain: Domain,
}

impl Statement {
    /// The verdict on no positions at all, to [`extend`](Verdict::extend).
    pub(super) fn blank_verdict(&self, options: &CheckOptions) -> Verdict {
        let statistics = Statistics {
            failures: options.count.then_some(0),
            vacuous: self.has_premise.then_some(true),
            ..Statistics::default()
        };
        Verdict {
            statistics,
            ..Verdict::default()
        }
    }
}

/// Takes the first number that is not yet covered, and the verdict on the positions since the last
/// call. Says whether to go on.
pub(super) type Recorder<'a> = &'a mut (dyn FnMut(u64, Verdict) -> Result<bool> + Send);
