//! What the theorem and every kind of claim have in common: they work through a range of numbers
//! in order, and tell what they find as they go. So each can be cut into shards, and resumed.

use std::ops::Range;

use super::tally::{Extras, Tally};
use super::verdict::Verdict;
use crate::error::Result;

/// Checks a statement about a range of numbered things: pairs, rows of a square, or totals.
pub(super) trait Checker: Send + Sync {
    fn domain(&self) -> Domain;

    fn statement(&self) -> String;

    /// The tally of no positions at all.
    fn blank_tally(&self) -> Tally;

    /// Checks part of the domain, in order, until `record` says to stop.
    fn run(&self, range: Range<u64>, record: Recorder) -> Result<()>;

    /// Refuses if what an earlier run `covered` is no longer what it was then.
    fn check_unchanged(&self, _covered: Range<u64>) -> Result<()> {
        Ok(())
    }

    /// Checks the whole domain, up to the first counterexample unless `extras` need the rest.
    fn verdict(&self, extras: &Extras) -> Result<Verdict> {
        let mut verdict = Verdict::blank(self.blank_tally());
        self.run(self.domain().range, &mut |finding| {
            verdict.extend(finding.verdict);
            Ok(verdict.holds() || extras.need_every_position())
        })?;
        Ok(verdict)
    }
}

/// Everything that a checker covers.
pub(super) struct Domain {
    pub range: Range<u64>,
    /// What the numbers of the range are called.
    pub variable: &'static str,
    /// What is counted, in the singular.
    pub unit: &'static str,
}

impl Domain {
    pub(super) fn of_pairs(numbers: &Range<u64>) -> Self {
        Self {
            range: numbers.clone(),
            variable: "k",
            unit: "pair",
        }
    }
}

/// What a checker found in one stretch of its range.
pub(super) struct Finding {
    /// The first number that is not yet wholly checked.
    pub next: u64,
    /// On this stretch alone.
    pub verdict: Verdict,
}

impl Finding {
    /// The verdict is on consecutive pairs from number `first` on.
    pub(super) fn of_pairs(first: u64, verdict: Verdict) -> Self {
        let next = first + verdict.checked as u64;
        Self { next, verdict }
    }
}

/// Takes findings in order, and says whether to go on.
pub(super) type Recorder<'a> = &'a mut (dyn FnMut(Finding) -> Result<bool> + Send);
