//! Joins the reports of shards into one verdict.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::report::Report;
use super::subject::Subject;
use crate::error::{Error, Result};
use crate::verify::verdict::{Counterexample, Verdict};

/// What the reports of some shards show together.
#[derive(Clone, Debug)]
pub struct Merged {
    subject: Subject,
    verdict: Verdict,
    problems: Vec<Problem>,
}

impl Merged {
    /// Whether the reports cover the whole run exactly once, and none has a counterexample.
    pub fn holds(&self) -> bool {
        self.verdict.holds() && self.problems.is_empty()
    }

    /// What the first report is about.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// The pairs, positions or states checked, up to and including the counterexample.
    pub fn checked(&self) -> u128 {
        self.verdict.checked()
    }

    /// The first counterexample that any report has.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.verdict.counterexample()
    }

    /// The verdict on the whole run, with its count and its extremes, unless there are problems.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.problems.is_empty().then_some(&self.verdict)
    }

    /// Why the reports do not add up to the whole run, in the order of the range.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

/// A reason why some reports do not add up to a whole run.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// Two reports are about different runs. Nothing else is looked at then.
    MixedClaims {
        /// The first report, which is about [`Merged::subject`].
        first: PathBuf,
        /// A report that is about something else.
        other: PathBuf,
        /// What that one is about.
        other_subject: Subject,
    },
    /// Some numbers are in no report's shard.
    Gap {
        /// The numbers.
        numbers: Range<u64>,
    },
    /// Some numbers of a report's shard are in an earlier shard too.
    Overlap {
        /// The report.
        file: PathBuf,
        /// The numbers.
        numbers: Range<u64>,
    },
    /// A shard has not run to its end.
    Unfinished {
        /// Its report.
        file: PathBuf,
        /// The numbers that it has yet to check.
        numbers: Range<u64>,
        /// What stopped it, if an error did.
        error: Option<String>,
    },
}

struct NamedReport {
    path: PathBuf,
    report: Report,
}

/// Reads the reports of shards, in any order, and joins them.
///
/// ```
/// use whowins::verify::{self, Check, Problem, Shard, ShardRun};
/// use whowins::{Job, wythoff};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let folder = folder.path();
/// let job = Job::new()?;
/// let check = Check::pairs("b == a + k", &wythoff::Rules::default(), 0..=999);
/// let first = folder.join("1.json");
/// let second = folder.join("2.json");
///
/// ShardRun::prepare(&check, Shard::new(1, 2)?, Some(&first), &job)?.finish()?;
/// assert_eq!(verify::merge(&[&first])?.problems(), [Problem::Gap { numbers: 500..1000 }]);
///
/// ShardRun::prepare(&check, Shard::new(2, 2)?, Some(&second), &job)?.finish()?;
/// assert!(verify::merge(&[&first, &second])?.holds());
/// # Ok::<(), whowins::Error>(())
/// ```
pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Merged> {
    let mut files = Vec::new();
    for path in paths {
        let path = path.as_ref().to_path_buf();
        let report = Report::load(&path)?;
        files.push(NamedReport { path, report });
    }
    let Some(first) = files.first() else {
        return Err(Error::invalid("name at least one report"));
    };
    let subject = first.report.subject.clone();
    if let Some(problem) = mixed_claims(first, &files) {
        return Ok(Merged {
            subject,
            verdict: Verdict::default(),
            problems: vec![problem],
        });
    }
    files.sort_by_key(|file| (file.report.range.start, file.report.range.end));
    Ok(Merged {
        verdict: joint_verdict(&files),
        problems: coverage_problems(subject.whole(), &files),
        subject,
    })
}

fn mixed_claims(first: &NamedReport, files: &[NamedReport]) -> Option<Problem> {
    let subject = &first.report.subject;
    let other = files
        .iter()
        .find(|file| !file.report.subject.is_same(subject))?;
    Some(Problem::MixedClaims {
        first: first.path.clone(),
        other: other.path.clone(),
        other_subject: other.report.subject.clone(),
    })
}

/// Stops where one run over the whole range would.
fn joint_verdict(in_order: &[NamedReport]) -> Verdict {
    let mut reports = in_order.iter().map(|file| &file.report);
    let mut verdict = reports.next().map(Report::verdict).unwrap_or_default();
    for report in reports {
        if verdict.holds() || report.subject.options.goes_on() {
            verdict.extend(report.verdict());
        }
    }
    verdict
}

fn coverage_problems(whole: Range<u64>, in_order: &[NamedReport]) -> Vec<Problem> {
    let mut problems = Vec::new();
    // Where the shards so far end.
    let mut reached = whole.start;
    for NamedReport { path, report } in in_order {
        let Range { start, end } = report.range;
        let missed = reached..start;
        if !missed.is_empty() {
            problems.push(Problem::Gap { numbers: missed });
        }
        let repeated = start..reached.min(end);
        if !repeated.is_empty() {
            problems.push(Problem::Overlap {
                file: path.clone(),
                numbers: repeated,
            });
        }
        if !report.is_finished() {
            problems.push(Problem::Unfinished {
                file: path.clone(),
                numbers: report.rest(),
                error: report.error.clone(),
            });
        }
        reached = reached.max(end);
    }
    let missed = reached..whole.end;
    if !missed.is_empty() {
        problems.push(Problem::Gap { numbers: missed });
    }
    problems
}
