//! A statement to check, with the rules and the positions that it is about.

use std::ops::RangeInclusive;

use super::checker::Checker;
use super::claims::cards::CardClaim;
use super::claims::pairs::PairClaim;
use super::claims::positions::PositionClaim;
use super::claims::region::Region;
use super::claims::sums::SumClaim;
use super::tally::Extras;
use super::theorem::{Arithmetic, Theorem};
use super::verdict::Verdict;
use crate::cards::{self, MAX_NUMBER};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::math::number::at_most;
use crate::wythoff::{self, Extent, MAX_BOUND};

/// The built-in theorem or a claim of your own, over some positions.
///
/// A claim is an expression with Python's operators and `implies`, evaluated exactly;
/// `docs/claims.md` describes the language. Making a check never fails: a malformed claim, or a
/// range that descends or is too large, is an error when the check is run.
///
/// ```
/// use whowins::verify::Check;
/// use whowins::{Job, cards};
///
/// let claim = "loss == (grundy == 0)";
/// let verdict = Check::cards(claim, &cards::Rules::default(), 24..=24).run(&Job::new()?)?;
/// assert!(verdict.holds());
/// assert_eq!(verdict.checked(), 1086);
/// # Ok::<(), whowins::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Check {
    question: Question,
    extras: Extras,
}

#[derive(Clone, Debug)]
enum Question {
    Theorem {
        rules: wythoff::Rules,
        extent: Extent,
        arithmetic: Arithmetic,
    },
    Pairs {
        claim: String,
        rules: wythoff::Rules,
        numbers: RangeInclusive<u64>,
    },
    Positions {
        claim: String,
        rules: wythoff::Rules,
        region: Region,
    },
    Cards {
        claim: String,
        rules: cards::Rules,
        totals: RangeInclusive<u64>,
    },
}

impl Check {
    /// That the sieve and the built-in formula give the same losing pairs. A formula is built in
    /// for a band in normal play, and for the classic moves in misère play.
    ///
    /// ```
    /// use whowins::Job;
    /// use whowins::verify::Check;
    /// use whowins::wythoff::{Extent, Rules};
    ///
    /// let check = Check::theorem(&Rules::default(), Extent::Pairs(0..=1_000_000));
    /// assert!(check.run(&Job::new()?)?.holds());
    /// # Ok::<(), whowins::Error>(())
    /// ```
    pub fn theorem(rules: &wythoff::Rules, extent: Extent) -> Self {
        Self::theorem_with(rules, extent, Arithmetic::Exact)
    }

    /// Like [`Check::theorem`], with the formula evaluated in doubles, to see where that fails.
    pub fn theorem_in_doubles(rules: &wythoff::Rules, extent: Extent) -> Self {
        Self::theorem_with(rules, extent, Arithmetic::Doubles)
    }

    /// A claim about the losing pairs with these numbers. Its variables are `k`, `a` and `b`.
    pub fn pairs(claim: &str, rules: &wythoff::Rules, numbers: RangeInclusive<u64>) -> Self {
        let question = Question::Pairs {
            claim: claim.into(),
            rules: rules.clone(),
            numbers,
        };
        Self::of(question)
    }

    /// A claim about every position with both piles at most `bound`. Its variables are `n`, `m`,
    /// `win`, `loss`, `distance` and `grundy`, and it may call `loss_at`, `distance_at` and
    /// `grundy_at` with two piles.
    ///
    /// ```
    /// use whowins::verify::Check;
    /// use whowins::{Job, wythoff};
    ///
    /// let check = Check::square("grundy <= n + m", &wythoff::Rules::default(), 99);
    /// assert_eq!(check.run(&Job::new()?)?.checked(), 10_000);
    /// # Ok::<(), whowins::Error>(())
    /// ```
    pub fn square(claim: &str, rules: &wythoff::Rules, bound: u64) -> Self {
        Self::positions(claim, rules, Region { bound, row: None })
    }

    /// Like [`Check::square`], but only where `n` is `row`. It solves only the strip up to there.
    pub fn row(claim: &str, rules: &wythoff::Rules, bound: u64, row: u64) -> Self {
        let row = Some(row);
        Self::positions(claim, rules, Region { bound, row })
    }

    /// A claim about every state that these totals can reach. Its variables are `total`, `sum`,
    /// `turns`, `left_V` for each card value V, `win`, `loss`, `distance` and `grundy`.
    pub fn cards(claim: &str, rules: &cards::Rules, totals: RangeInclusive<u64>) -> Self {
        let question = Question::Cards {
            claim: claim.into(),
            rules: rules.clone(),
            totals,
        };
        Self::of(question)
    }

    /// Goes on past the first counterexample, and counts them all in [`Verdict::failures`].
    ///
    /// ```
    /// use whowins::verify::Check;
    /// use whowins::{Job, wythoff};
    ///
    /// let check = Check::square("win", &wythoff::Rules::default(), 10).counting();
    /// assert_eq!(check.run(&Job::new()?)?.failures(), Some(9));
    /// # Ok::<(), whowins::Error>(())
    /// ```
    #[must_use]
    pub fn counting(mut self) -> Self {
        self.extras.count = true;
        self
    }

    /// Also finds [`Verdict::least`] and [`Verdict::greatest`] for an expression in the claim's
    /// variables, over every position, even past a counterexample. Written `E if C`, it takes E only
    /// where C holds. To measure and claim nothing, let the claim be `True`.
    ///
    /// ```
    /// use whowins::verify::Check;
    /// use whowins::{Job, wythoff};
    ///
    /// let check = Check::pairs("True", &wythoff::Rules::default(), 0..=1000);
    /// let verdict = check.measuring("b / a if k > 0").run(&Job::new()?)?;
    /// let greatest = verdict.greatest().unwrap();
    /// assert_eq!(greatest.value(), "2");
    /// assert_eq!(greatest.variables()["k"], 1);
    /// # Ok::<(), whowins::Error>(())
    /// ```
    #[must_use]
    pub fn measuring(mut self, expression: &str) -> Self {
        self.extras.extremes = Some(expression.trim().into());
        self
    }

    /// Checks every position in table order, up to the first counterexample unless the check is
    /// counting or measuring.
    pub fn run(&self, job: &Job) -> Result<Verdict> {
        job.run(|| self.checker(job)?.verdict(&self.extras))
    }

    fn of(question: Question) -> Self {
        let extras = Extras::default();
        Self { question, extras }
    }

    pub(super) fn extras(&self) -> &Extras {
        &self.extras
    }

    fn theorem_with(rules: &wythoff::Rules, extent: Extent, arithmetic: Arithmetic) -> Self {
        let question = Question::Theorem {
            rules: rules.clone(),
            extent,
            arithmetic,
        };
        Self::of(question)
    }

    fn positions(claim: &str, rules: &wythoff::Rules, region: Region) -> Self {
        let question = Question::Positions {
            claim: claim.into(),
            rules: rules.clone(),
            region,
        };
        Self::of(question)
    }

    /// Refuses what cannot be checked, and compiles the claim. Call it on the job's threads, whose
    /// stacks have room for the deepest claim.
    pub(super) fn checker<'a>(&self, job: &'a Job) -> Result<Box<dyn Checker + 'a>> {
        let extras = &self.extras;
        match &self.question {
            Question::Theorem {
                rules,
                extent,
                arithmetic,
            } => {
                match extent {
                    Extent::Bound(bound) => check_bound(*bound)?,
                    Extent::Pairs(numbers) => check_pair_numbers(numbers)?,
                }
                Ok(Box::new(Theorem::new(
                    rules,
                    extent,
                    *arithmetic,
                    extras,
                    job,
                )?))
            }
            Question::Pairs {
                claim,
                rules,
                numbers,
            } => {
                check_pair_numbers(numbers)?;
                Ok(Box::new(PairClaim::new(
                    claim, extras, rules, numbers, job,
                )?))
            }
            Question::Positions {
                claim,
                rules,
                region,
            } => {
                check_bound(region.bound)?;
                Ok(Box::new(PositionClaim::new(
                    claim, extras, rules, *region, job,
                )?))
            }
            Question::Cards {
                claim,
                rules,
                totals,
            } => {
                check_totals(totals)?;
                if rules.deck().has_unlimited() {
                    return Ok(Box::new(SumClaim::new(claim, extras, rules, totals, job)?));
                }
                Ok(Box::new(CardClaim::new(claim, extras, rules, totals, job)?))
            }
        }
    }

    /// The rules as a report records them.
    pub(super) fn recorded_rules(&self) -> String {
        let flags = match &self.question {
            Question::Theorem { rules, .. }
            | Question::Pairs { rules, .. }
            | Question::Positions { rules, .. } => rules.flags(),
            Question::Cards { rules, .. } => rules.flags(),
        };
        flags.trim().into()
    }

    /// The game and its positions as a report records them.
    pub(super) fn recorded_extent(&self) -> String {
        match &self.question {
            Question::Theorem { extent, .. } => match extent {
                Extent::Bound(bound) => format!("wythoff {bound}"),
                Extent::Pairs(numbers) => recorded_pairs(numbers),
            },
            Question::Pairs { numbers, .. } => recorded_pairs(numbers),
            Question::Positions { region, .. } => match region.row {
                Some(row) => format!("wythoff {} --row {row}", region.bound),
                None => format!("wythoff {}", region.bound),
            },
            Question::Cards { totals, .. } => format!("cards {}..{}", totals.start(), totals.end()),
        }
    }
}

fn recorded_pairs(numbers: &RangeInclusive<u64>) -> String {
    format!("wythoff --pairs {}..{}", numbers.start(), numbers.end())
}

fn check_bound(bound: u64) -> Result<()> {
    at_most(&bound.into(), MAX_BOUND, "a bound")?;
    Ok(())
}

fn check_pair_numbers(numbers: &RangeInclusive<u64>) -> Result<()> {
    let first = *numbers.start();
    let last = at_most(&(*numbers.end()).into(), MAX_BOUND, "a pair number")?;
    if first > last {
        return Err(Error::invalid(format!(
            "the range of pairs {first}..{last} descends"
        )));
    }
    Ok(())
}

fn check_totals(totals: &RangeInclusive<u64>) -> Result<()> {
    let first = *totals.start();
    let last = at_most(&(*totals.end()).into(), MAX_NUMBER, "a total")?;
    if first > last {
        return Err(Error::invalid(format!(
            "the range of totals {first}..{last} descends"
        )));
    }
    Ok(())
}
