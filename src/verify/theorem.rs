//! The sieve against the formula, for every k.
//!
//! Each side gives its first pair of a chunk in full, and then every step from one a to the
//! next as a bit: 0 for a step of one, and 1 for a step of two. Equal starts and equal steps are
//! equal pairs.

use std::ops::Range;

use dashu_int::IBig;

use super::checker::{Checker, Recorder, Statement};
use super::statistics::CheckOptions;
use super::verdict::{Counterexample, Verdict};
use crate::error::{Error, Remedy, Result};
use crate::interface::claims::Domain;
use crate::job::{Job, in_order, spans};
use crate::math::bits::low_mask;
use crate::math::json::integer;
use crate::simd::Level;
use crate::wythoff::{Extent, Formula, FormulaSteps, Rules, Sieve, domain_of_pairs, pair_command};

/// The pairs that a thread takes at a time.
const PAIRS_PER_EXACT_CHUNK: u64 = 1 << 24;
const PAIRS_PER_CHUNK_IN_DOUBLES: u64 = 1 << 20;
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

#[derive(Debug)]
pub(super) struct Theorem {
    rules: Rules,
    extent: Extent,
    arithmetic: Arithmetic,
}

/// The two sides of the theorem.
struct Sides {
    sieve: Sieve,
    formula: Formula,
    steps: FormulaSteps,
    level: Level,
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

impl Theorem {
    pub(super) fn new(rules: &Rules, extent: Extent, arithmetic: Arithmetic) -> Self {
        Self {
            rules: rules.clone(),
            extent,
            arithmetic,
        }
    }

    fn sides(&self, level: Level) -> Result<Sides> {
        let no_theorem = || {
            Remedy::GiveClaim.refuse(format!(
                "no theorem is built in for {}, only for a band in normal play and for classic \
                 misère play",
                self.rules
            ))
        };
        let formula = Formula::for_rules(&self.rules).ok_or_else(no_theorem)?;
        Ok(Sides {
            sieve: Sieve::new(&self.rules).ok_or_else(no_theorem)?,
            formula,
            steps: FormulaSteps::new(formula),
            level,
        })
    }

    /// Unless it `counts`, the verdict ends at the first disagreement.
    fn check(&self, sides: &Sides, chunk: Range<u64>, counts: bool) -> Verdict {
        let found = match self.arithmetic {
            Arithmetic::Exact => sides.compare_exactly(chunk.clone()),
            Arithmetic::Doubles => sides.compare_in_doubles(chunk.clone()).next(),
        };
        let mut verdict = Verdict::new((chunk.end - chunk.start).into(), None);
        verdict.statistics.failures = counts.then_some(0);
        let Some(Disagreement {
            k,
            formula_a,
            formula_b,
        }) = found
        else {
            return verdict;
        };
        let rest = chunk.end.min(k + 1)..chunk.end;
        if counts {
            let later = match self.arithmetic {
                Arithmetic::Exact => rest.filter_map(|k| sides.compare_in_full(k)).count(),
                Arithmetic::Doubles => sides.compare_in_doubles(rest).count(),
            };
            verdict.statistics.failures = Some(1 + later as u128);
        } else {
            verdict.checked = (rest.start - chunk.start).into();
        }
        let sieved = sides.sieve.pair(k);
        let variables = [
            ("k", integer(k)),
            ("a", integer(sieved.a)),
            ("b", integer(sieved.b)),
            ("formula_a", integer(formula_a)),
            ("formula_b", integer(formula_b)),
        ];
        let command = pair_command(&self.rules, k);
        verdict.counterexample = Some(Counterexample::new(variables, command));
        verdict
    }
}

impl Checker for Theorem {
    fn prepare(&self, options: &CheckOptions, job: &Job) -> Result<Statement> {
        self.extent.check()?;
        if options.extremes.is_some() {
            return Err(Error::invalid(
                "the built-in theorem has no extremes; measure beside a claim, such as 'True'",
            ));
        }
        let sides = self.sides(job.level)?;
        let domain = match &self.extent {
            Extent::Pairs(numbers) => domain_of_pairs(&self.rules, numbers),
            Extent::Bound(bound) => Domain {
                numbers: 0..sides.sieve.pairs_within(*bound),
                extent: format!("wythoff {bound}"),
                ..domain_of_pairs(&self.rules, &(0..=*bound))
            },
        };
        let formula = sides.formula.describe();
        let text = match self.arithmetic {
            Arithmetic::Exact => formula,
            Arithmetic::Doubles => format!("{formula}, evaluated in doubles"),
        };
        Ok(Statement {
            text,
            has_premise: false,
            domain,
        })
    }

    fn run(
        &self,
        numbers: Range<u64>,
        options: &CheckOptions,
        job: &Job,
        record: Recorder,
    ) -> Result<()> {
        let sides = self.sides(job.level)?;
        let task = job.progress.start("pairs", numbers.end - numbers.start);
        let pairs_per_chunk = match self.arithmetic {
            Arithmetic::Exact => PAIRS_PER_EXACT_CHUNK,
            Arithmetic::Doubles => PAIRS_PER_CHUNK_IN_DOUBLES,
        };
        let check = |chunk: Range<u64>| {
            let verdict = self.check(&sides, chunk.clone(), options.count);
            task.advance(chunk.end - chunk.start)?;
            Ok(verdict)
        };
        let mut next = numbers.start;
        in_order(spans(numbers, pairs_per_chunk).map(Ok), check, |verdict| {
            next += verdict.checked as u64;
            record(next, verdict)
        })
    }
}

impl Sides {
    fn compare_exactly(&self, chunk: Range<u64>) -> Option<Disagreement> {
        let opening_end = chunk.end.min(OPENING_PAIRS).max(chunk.start + 1);
        for k in chunk.start..opening_end {
            if let Some(disagreement) = self.compare_in_full(k) {
                return Some(disagreement);
            }
        }
        if let Some(disagreement) = self.compare_by_steps(chunk.clone()) {
            return Some(disagreement);
        }
        // The pair after the chunk shows that a bound leaves out no pair.
        self.compare_in_full(chunk.end)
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

    fn compare_by_steps(&self, chunk: Range<u64>) -> Option<Disagreement> {
        let WrongStep { k, excess } = first_wrong_step(
            chunk,
            |first, steps| self.sieve.fill(first, steps),
            |first, steps| self.steps.fill(self.level, first, steps),
        )?;
        let sieved = self.sieve.pair(k);
        Some(Disagreement {
            k,
            formula_a: IBig::from(sieved.a) + excess,
            formula_b: IBig::from(sieved.b) + excess,
        })
    }

    /// Every disagreement, in order.
    fn compare_in_doubles(&self, chunk: Range<u64>) -> impl Iterator<Item = Disagreement> {
        let pairs = chunk.clone().zip(self.sieve.pairs(chunk));
        pairs.filter_map(|(k, sieved)| {
            let a = self.formula.lower_in_doubles(k);
            (a != sieved.a).then(|| Disagreement {
                k,
                formula_a: a.into(),
                formula_b: (sieved.b - u128::from(sieved.a) + u128::from(a)).into(),
            })
        })
    }
}

/// Compares the steps that lead to each pair of `chunk` after its first. Each side fills some
/// words with the steps from a given pair on.
fn first_wrong_step(
    chunk: Range<u64>,
    sieve: impl Fn(u64, &mut [u64]),
    formula: impl Fn(u64, &mut [u64]),
) -> Option<WrongStep> {
    let mut sieved = [0; WORDS_PER_BLOCK];
    let mut evaluated = [0; WORDS_PER_BLOCK];
    for block in spans(chunk.start..chunk.end - 1, STEPS_PER_BLOCK) {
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
            // The last word may run past the chunk, and those steps do not count.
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

#[cfg(test)]
mod tests {
    use super::*;

    const CHUNK: Range<u64> = 1_000_000_007..1_000_200_000;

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

    fn sides(rules: &Rules, job: &Job) -> Sides {
        let theorem = Theorem::new(rules, Extent::Pairs(0..=100), Arithmetic::Exact);
        theorem.sides(job.level).unwrap()
    }

    #[test]
    fn one_wrong_bit_on_either_side_is_caught_and_located() {
        let edges = [
            CHUNK.start,
            CHUNK.start + STEPS_PER_WORD as u64 - 1,
            CHUNK.start + STEPS_PER_BLOCK - 1,
            CHUNK.start + STEPS_PER_BLOCK,
            CHUNK.end - 2,
        ];
        for job in Job::every_kind() {
            let Sides { sieve, steps, .. } = sides(&Rules::default(), job);
            let sieved = |first, words: &mut [u64]| sieve.fill(first, words);
            let evaluated = |first, words: &mut [u64]| steps.fill(job.level, first, words);
            assert_eq!(first_wrong_step(CHUNK, sieved, evaluated), None);
            for wrong in edges {
                let k = wrong + 1;
                let is_long_step = sieve.pair(k).a - sieve.pair(wrong).a == 2;
                let excess = if is_long_step { 1 } else { -1 };
                let found = first_wrong_step(CHUNK, spoiled(sieved, wrong), evaluated);
                assert_eq!(found, Some(WrongStep { k, excess }));
                let found = first_wrong_step(CHUNK, sieved, spoiled(evaluated, wrong));
                assert_eq!(found, Some(WrongStep { k, excess: -excess }));
            }
        }
    }

    #[test]
    fn the_sieve_of_another_game_is_caught() {
        let job = &Job::every_kind()[0];
        let other_rules = Rules::new(2, &[], &[], false).unwrap();
        let mismatched = Sides {
            sieve: sides(&other_rules, job).sieve,
            ..sides(&Rules::default(), job)
        };
        let expected = Disagreement {
            k: 1,
            formula_a: 1.into(),
            formula_b: 2.into(),
        };
        assert_eq!(mismatched.compare_exactly(0..100), Some(expected));
    }
}
