//! The rows of a table of losing pairs, against the formula or against pairs derived from the
//! rules.

use dashu_int::{IBig, UBig};

use crate::error::Result;
use crate::job::Job;
use crate::math::json::integer;
use crate::math::number::at_most;
use crate::verify::audit::finding::Mismatch;
use crate::verify::audit::text::distinct::Distinct;
use crate::verify::audit::text::file::{Covered, TextFile};
use crate::verify::audit::text::record::Record;
use crate::verify::audit::text::shift::{self, Shift};
use crate::verify::audit::wythoff::{
    ClosedForm, audited_pairs, authority, list_pairs, trusted_formula, wrong_in_pair,
};
use crate::verify::verdict::Verdict;
use crate::words::{excerpt, grouped};
use crate::wythoff::{Extent, MAX_BOUND, Pair, Rules};

/// Where a closed form is known but is not the built-in formula, pairs up to this one are derived
/// from the rules all the same.
const LAST_WORTH_DERIVING: u64 = 100_000;
const COUNTED_HINT: &str =
    "With no index, its rows are taken as the pairs in order from the first.";

pub(super) fn audit_pair_rows(file: &TextFile, rules: &Rules, job: &Job) -> Result<Covered> {
    let auditor = Auditor {
        file,
        rules,
        job,
        truth: Truth::for_rows_of(file, rules, job)?,
    };
    let mut coverage = Coverage::new(job);
    let verdict = auditor.audit(Shift::None, |k| coverage.add(k))?;
    if verdict.holds() {
        let mut covered = coverage.in_words()?;
        if file.column("a").is_none() {
            covered += " in b alone";
        } else if file.column("b").is_none() {
            covered += " in a alone";
        }
        let against = auditor.truth.in_words(rules);
        let words = format!("{covered} ({rules}), checked against {against}");
        return Ok(Covered::holding(verdict, words));
    }
    let hint = match file.column("k") {
        Some(_) => shift::hint("each index", |shift| auditor.audit(shift, |_| Ok(())))?,
        None => Some(COUNTED_HINT.into()),
    };
    Ok(Covered::failing(verdict, hint))
}

struct Auditor<'a> {
    file: &'a TextFile,
    rules: &'a Rules,
    job: &'a Job,
    truth: Truth,
}

impl Auditor<'_> {
    /// Tells `cover` the number of each pair that it checks.
    fn audit(&self, shift: Shift, mut cover: impl FnMut(&UBig) -> Result<()>) -> Result<Verdict> {
        let a_column = self.file.column("a");
        let b_column = self.file.column("b");
        let mut numbering = Numbering::of(self.file)?;
        self.file.check_rows(self.job, |row| {
            let k = shift.of(numbering.number_of(row)?)?;
            let (a, b) = self
                .truth
                .pair(&k)
                .ok_or_else(|| self.file.out_of_reach())?;
            cover(&k)?;
            let mismatch = match wrong_pile(row, "a", a_column, a)? {
                Some(mismatch) => Some(mismatch),
                None => wrong_pile(row, "b", b_column, b)?,
            };
            Ok(mismatch.map(|mismatch| wrong_in_pair(self.rules, &k, mismatch)))
        })
    }
}

/// What is wrong with one pile of a row, if the table has a column for it.
fn wrong_pile(
    row: &Record,
    name: &'static str,
    column: Option<usize>,
    expected: IBig,
) -> Result<Option<Mismatch>> {
    let Some(column) = column else {
        return Ok(None);
    };
    let stated = row.number(column)?;
    if *stated.as_ibig() == expected {
        return Ok(None);
    }
    let mismatch = Mismatch::new(name, integer(stated), integer(expected));
    Ok(Some(mismatch))
}

/// Tells which pair each row is, in one pass over the table.
enum Numbering {
    Stated {
        k_column: usize,
    },
    /// With no k, rows count up from pair 0, or from pair 1 if the first row has an a above 0, or
    /// only a b above 1.
    Counted {
        pile_column: usize,
        /// The most that this pile is in pair 0.
        most_in_first: u8,
        previous: Option<u64>,
    },
}

impl Numbering {
    fn of(file: &TextFile) -> Result<Self> {
        if let Some(k_column) = file.column("k") {
            return Ok(Self::Stated { k_column });
        }
        let a_column = file.column("a");
        Ok(Self::Counted {
            pile_column: a_column.map_or_else(|| file.required_column("b"), Ok)?,
            most_in_first: a_column.is_none().into(),
            previous: None,
        })
    }

    fn number_of(&mut self, row: &Record) -> Result<UBig> {
        match self {
            Self::Stated { k_column } => row.number(*k_column),
            Self::Counted {
                pile_column,
                most_in_first,
                previous,
            } => {
                let k = match *previous {
                    Some(previous) => previous + 1,
                    None if row.number(*pile_column)? <= (*most_in_first).into() => 0,
                    None => 1,
                };
                *previous = Some(k);
                Ok(k.into())
            }
        }
    }
}

/// What the rows are compared with.
enum Truth {
    ClosedForm(ClosedForm),
    /// The pairs from 0 to one past the last that the table names.
    Derived(Vec<Pair>),
}

impl Truth {
    fn for_rows_of(file: &TextFile, rules: &Rules, job: &Job) -> Result<Self> {
        let closed_form = ClosedForm::of(rules);
        if let Some(closed_form) = closed_form.filter(|_| trusted_formula(rules).is_some()) {
            return Ok(Self::ClosedForm(closed_form));
        }
        rules.check_pairs()?;
        let mut numbering = Numbering::of(file)?;
        let number_of = |row: &Record| {
            let k = numbering.number_of(row)?;
            match closed_form {
                Some(_) => Ok(u64::try_from(k).unwrap_or(u64::MAX)),
                None => at_most(&k, MAX_BOUND, "k"),
            }
        };
        file.derive(job, number_of, |last| match closed_form {
            Some(closed_form) if last > LAST_WORTH_DERIVING => Ok(Self::ClosedForm(closed_form)),
            // One more, in case the index is shifted.
            _ => Self::derived(rules, last + 1, job),
        })
    }

    fn derived(rules: &Rules, last: u64, job: &Job) -> Result<Self> {
        if rules.rule().is_some() {
            return audited_pairs(rules, last, job).map(Self::Derived);
        }
        // The first k pairs use at most 2k piles, so a(k) <= 2k.
        let pairs = list_pairs(rules, 2 * last, last as usize + 1, job)?;
        Ok(Self::Derived(pairs))
    }

    /// The piles a and b of pair `k`.
    fn pair(&self, k: &UBig) -> Option<(IBig, IBig)> {
        match self {
            Self::ClosedForm(closed_form) => Some(closed_form.pair(k.as_ibig())),
            Self::Derived(pairs) => {
                let pair = pairs.get(usize::try_from(k).ok()?)?;
                Some((pair.a.into(), pair.b.into()))
            }
        }
    }

    fn in_words(&self, rules: &Rules) -> String {
        match self {
            Self::ClosedForm(closed_form) => closed_form.describe(),
            Self::Derived(pairs) if leave_no_row_empty(pairs) => "the rules".into(),
            Self::Derived(_) => authority(rules, &Extent::Pairs(0..=0)).into(),
        }
    }
}

/// Whether every row up to the last pair's has its loss among these pairs or their mirror images.
fn leave_no_row_empty(pairs: &[Pair]) -> bool {
    let last_row = pairs.last().map_or(0, |pair| pair.a);
    let is_image_within = |pair: &&Pair| pair.b != pair.a.into() && pair.b <= last_row.into();
    let losses = pairs.len() + pairs.iter().filter(is_image_within).count();
    losses as u64 > last_row
}

/// The pairs that the rows were about.
struct Coverage<'a> {
    seen: Distinct<'a>,
    first: Option<UBig>,
    last: UBig,
}

impl<'a> Coverage<'a> {
    fn new(job: &'a Job) -> Self {
        Self {
            seen: Distinct::new(job),
            first: None,
            last: UBig::ZERO,
        }
    }

    fn add(&mut self, k: &UBig) -> Result<()> {
        if self.first.as_ref().is_none_or(|first| k < first) {
            self.first = Some(k.clone());
        }
        if *k > self.last {
            self.last = k.clone();
        }
        self.seen.add(k)
    }

    fn in_words(self) -> Result<String> {
        let first = self.first.unwrap_or_default();
        let range = format!("k = {}..{}", excerpt(&first), excerpt(&self.last));
        let count = self.seen.count()?;
        Ok(if UBig::from(count) > self.last - first {
            format!("every pair {range}")
        } else {
            format!("{} of the pairs {range}", grouped(count))
        })
    }
}
