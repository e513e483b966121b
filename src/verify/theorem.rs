//! The sieve against the formula, for every k.
//!
//! Each side gives its first pair of a stretch in full, and then every step from one a to the
//! next as a bit: 0 for a step of one, and 1 for a step of two. Equal starts and equal steps are
//! equal pairs.

use std::ops::Range;

use dashu_int::IBig;

use super::checker::{Checker, Domain, Finding, Recorder};
use super::tally::{Extras, Tally};
use super::verdict::{Counterexample, Verdict};
use crate::error::{Error, Remedy, Result};
use crate::job::{Job, in_order, spans};
use crate::math::bits::low_mask;
use crate::math::json::integer;
use crate::wythoff::{Extent, Formula, FormulaSteps, Rules, Sieve};

/// The pairs that a thread takes at a time.
const PAIRS_PER_EXACT_STRETCH: u64 = 1 << 24;
const PAIRS_PER_STRETCH_IN_DOUBLES: u64 = 1 << 20;
const STEPS_PER_WORD: usize = u64::BITS as usize;
/// Both sides' steps stay in the first-level cache.
const WORDS_PER_BLOCK: usize = 1024;
const STEPS_PER_BLOCK: u64 = (STEPS_PER_WORD * WORDS_PER_BLOCK) as u64;
/// So many pairs at the start are compared in full, since in misère play b - a is irregular there.
const OPENING_PAIRS: u64 = 3;

/// How the formula is evaluated.
#[derive(Clone, Copy, Debug)]
pub(super) enum Arithmetic {
    Exact,
    Doubles,
}

pub(super) struct Theorem<'a> {
    rules: Rules,
    sieve: Sieve,
    formula: Formula,
    steps: FormulaSteps,
    numbers: Range<u64>,
    arithmetic: Arithmetic,
    counts: bool,
    job: &'a Job,
}

/// A pair as the formula gives it, where the sieve gives another.
#[derive(Debug, PartialEq)]
struct Disagreement {
    k: u64,
    formula_a: IBig,
    formula_b: IBig,
}

/// The first step on which the sides differ.
#[derive(Debug, PartialEq)]
struct WrongStep {
    /// The pair that it leads to.
    k: u64,
    /// How far the formula's `a` is above the sieve's there: 1 or -1.
    excess: i64,
}

impl<'a> Theorem<'a> {
    pub(super) fn new(
        rules: &Rules,
        extent: &Extent,
        arithmetic: Arithmetic,
        extras: &Extras,
        job: &'a Job,
    ) -> Result<Self> {
        if extras.extremes.is_some() {
            return Err(Error::invalid(
                "the built-in theorem has no extremes; measure beside a claim, such as 'True'",
            ));
        }
        let no_theorem = || {
            Remedy::GiveClaim.refuse(format!(
                "no theorem is built in for {rules}, only for a band in normal play and for \
                 classic misère play"
            ))
        };
        let formula = Formula::for_rules(rules).ok_or_else(no_theorem)?;
        let sieve = Sieve::new(rules).ok_or_else(no_theorem)?;
        let numbers = match extent {
            Extent::Bound(bound) => 0..sieve.pairs_within(*bound),
            Extent::Pairs(numbers) => *numbers.start()..numbers.end() + 1,
        };
        Ok(Self {
            rules: rules.clone(),
            sieve,
            formula,
            steps: FormulaSteps::new(formula),
            numbers,
            arithmetic,
            counts: extras.count,
            job,
        })
    }

    fn check(&self, stretch: Range<u64>) -> Finding {
        let found = match self.arithmetic {
            Arithmetic::Exact => self.compare_exactly(stretch.clone()),
            Arithmetic::Doubles => self.compare_in_doubles(stretch.clone()),
        };
        let mut verdict = Verdict::blank(self.blank_tally());
        let mut end = stretch.end;
        if let Some(disagreement) = found {
            let after = end.min(disagreement.k + 1);
            if self.counts {
                verdict.tally.failures = Some(1 + self.disagreements(after..end) as u128);
            } else {
                end = after;
            }
            verdict.counterexample = Some(self.describe(disagreement));
        }
        verdict.checked = (end - stretch.start).into();
        Finding::of_pairs(stretch.start, verdict)
    }

    fn disagreements(&self, numbers: Range<u64>) -> usize {
        match self.arithmetic {
            Arithmetic::Exact => numbers.filter_map(|k| self.compare_in_full(k)).count(),
            Arithmetic::Doubles => {
                let pairs = numbers.clone().zip(self.sieve.pairs(numbers));
                pairs
                    .filter(|(k, pair)| self.formula.lower_in_doubles(*k) != pair.a)
                    .count()
            }
        }
    }

    fn compare_exactly(&self, stretch: Range<u64>) -> Option<Disagreement> {
        let opening_end = stretch.end.min(OPENING_PAIRS).max(stretch.start + 1);
        for k in stretch.start..opening_end {
            if let Some(disagreement) = self.compare_in_full(k) {
                return Some(disagreement);
            }
        }
        if let Some(disagreement) = self.compare_by_steps(stretch.clone()) {
            return Some(disagreement);
        }
        // The pair after the stretch shows that a bound leaves out no pair.
        self.compare_in_full(stretch.end)
    }

    fn compare_in_full(&self, k: u64) -> Option<Disagreement> {
        let sieved = self.sieve.pair(k);
        let (formula_a, formula_b) = self.formula.pair(IBig::from(k));
        if formula_a == sieved.a.into() && formula_b == sieved.b.into() {
            return None;
        }
        Some(Disagreement {
            k,
            formula_a,
            formula_b,
        })
    }

    fn compare_by_steps(&self, stretch: Range<u64>) -> Option<Disagreement> {
        let WrongStep { k, excess } = first_wrong_step(
            stretch,
            |first, steps| self.sieve.fill(first, steps),
            |first, steps| self.steps.fill(self.job.level, first, steps),
        )?;
        let sieved = self.sieve.pair(k);
        Some(Disagreement {
            k,
            formula_a: IBig::from(sieved.a) + excess,
            formula_b: IBig::from(sieved.b) + excess,
        })
    }

    fn compare_in_doubles(&self, stretch: Range<u64>) -> Option<Disagreement> {
        for (k, sieved) in stretch.clone().zip(self.sieve.pairs(stretch)) {
            let a = self.formula.lower_in_doubles(k);
            if a != sieved.a {
                return Some(Disagreement {
                    k,
                    formula_a: a.into(),
                    formula_b: IBig::from(sieved.b) - sieved.a + a,
                });
            }
        }
        None
    }

    fn describe(&self, disagreement: Disagreement) -> Counterexample {
        let k = disagreement.k;
        let sieved = self.sieve.pair(k);
        let variables = [
            ("k", integer(k)),
            ("a", integer(sieved.a)),
            ("b", integer(sieved.b)),
            ("formula_a", integer(disagreement.formula_a)),
            ("formula_b", integer(disagreement.formula_b)),
        ];
        let command = format!("whowins wythoff --pair {k}{}", self.rules.flags());
        Counterexample::new(variables, command)
    }
}

/// Compares the steps that lead to each pair of `stretch` after its first. Each side fills some
/// words with the steps from a given pair on.
fn first_wrong_step(
    stretch: Range<u64>,
    sieve: impl Fn(u64, &mut [u64]),
    formula: impl Fn(u64, &mut [u64]),
) -> Option<WrongStep> {
    let mut sieved = [0; WORDS_PER_BLOCK];
    let mut evaluated = [0; WORDS_PER_BLOCK];
    for block in spans(stretch.start..stretch.end - 1, STEPS_PER_BLOCK) {
        let steps = (block.end - block.start) as usize;
        let words = steps.div_ceil(STEPS_PER_WORD);
        let sieved = &mut sieved[..words];
        let evaluated = &mut evaluated[..words];
        sieve(block.start, sieved);
        formula(block.start, evaluated);
        if sieved == evaluated {
            continue;
        }
        for word in 0..words {
            let steps_before = STEPS_PER_WORD * word;
            // The last word may run past the stretch, and those steps do not count.
            let differing = (sieved[word] ^ evaluated[word]) & low_mask(steps - steps_before);
            if differing != 0 {
                let bit = differing.trailing_zeros();
                let formula_steps_further = evaluated[word] >> bit & 1 == 1;
                return Some(WrongStep {
                    k: block.start + steps_before as u64 + u64::from(bit) + 1,
                    excess: if formula_steps_further { 1 } else { -1 },
                });
            }
        }
    }
    None
}

impl Checker for Theorem<'_> {
    fn domain(&self) -> Domain {
        Domain::of_pairs(&self.numbers)
    }

    fn statement(&self) -> String {
        let formula = self.formula.describe();
        match self.arithmetic {
            Arithmetic::Exact => formula,
            Arithmetic::Doubles => format!("{formula}, evaluated in doubles"),
        }
    }

    fn blank_tally(&self) -> Tally {
        Tally {
            failures: self.counts.then_some(0),
            ..Tally::default()
        }
    }

    fn run(&self, range: Range<u64>, record: Recorder) -> Result<()> {
        let task = self.job.progress.start("pairs", range.end - range.start);
        let pairs_per_stretch = match self.arithmetic {
            Arithmetic::Exact => PAIRS_PER_EXACT_STRETCH,
            Arithmetic::Doubles => PAIRS_PER_STRETCH_IN_DOUBLES,
        };
        let check = |stretch: Range<u64>| {
            let finding = self.check(stretch.clone());
            task.advance(stretch.end - stretch.start)?;
            Ok(finding)
        };
        in_order(spans(range, pairs_per_stretch).map(Ok), check, record)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STRETCH: Range<u64> = 1_000_000_007..1_000_200_000;

    /// A side that is honest but for the step from pair `wrong` to the next.
    fn spoiled(honest: impl Fn(u64, &mut [u64]), wrong: u64) -> impl Fn(u64, &mut [u64]) {
        move |first, words| {
            honest(first, words);
            let steps = (STEPS_PER_WORD * words.len()) as u64;
            if (first..first + steps).contains(&wrong) {
                let step = (wrong - first) as usize;
                words[step / STEPS_PER_WORD] ^= 1 << (step % STEPS_PER_WORD);
            }
        }
    }

    fn theorem<'a>(rules: &Rules, job: &'a Job) -> Theorem<'a> {
        let extent = Extent::Pairs(0..=100);
        Theorem::new(rules, &extent, Arithmetic::Exact, &Extras::default(), job).unwrap()
    }

    #[test]
    fn one_wrong_bit_on_either_side_is_caught_and_located() {
        let edges = [
            STRETCH.start,
            STRETCH.start + STEPS_PER_WORD as u64 - 1,
            STRETCH.start + STEPS_PER_BLOCK - 1,
            STRETCH.start + STEPS_PER_BLOCK,
            STRETCH.end - 2,
        ];
        for job in Job::every_kind() {
            let Theorem { sieve, steps, .. } = theorem(&Rules::default(), job);
            let sieved = |first, words: &mut [u64]| sieve.fill(first, words);
            let evaluated = |first, words: &mut [u64]| steps.fill(job.level, first, words);
            assert_eq!(first_wrong_step(STRETCH, sieved, evaluated), None);
            for wrong in edges {
                let k = wrong + 1;
                let is_long_step = sieve.pair(k).a - sieve.pair(wrong).a == 2;
                let excess = if is_long_step { 1 } else { -1 };
                let found = first_wrong_step(STRETCH, spoiled(sieved, wrong), evaluated);
                assert_eq!(found, Some(WrongStep { k, excess }));
                let found = first_wrong_step(STRETCH, sieved, spoiled(evaluated, wrong));
                assert_eq!(found, Some(WrongStep { k, excess: -excess }));
            }
        }
    }

    #[test]
    fn the_sieve_of_another_game_is_caught() {
        let job = &Job::every_kind()[0];
        let other_rules = Rules::new(2, &[], &[], false).unwrap();
        let mismatched = Theorem {
            sieve: theorem(&other_rules, job).sieve,
            ..theorem(&Rules::default(), job)
        };
        let expected = Disagreement {
            k: 1,
            formula_a: 1.into(),
            formula_b: 2.into(),
        };
        assert_eq!(mismatched.compare_exactly(0..100), Some(expected));
    }
}
