//! Tells where a claim holds among many positions. What no machine can settle, the interpreter
//! does.

use super::claim::Claim;
use super::failure::{FailedLane, Failure};
use super::interpret::Interpreter;
use super::interval_analysis::IntervalAnalysis;
use super::machines::Machines;
use super::positions::Positions;
use super::vocabulary::Lookup;
use crate::math::bits::{self, WORD_BITS, low_mask};
use crate::simd::Level;

/// Room to evaluate a claim in.
pub(crate) struct BatchEvaluator<'a> {
    claim: &'a Claim,
    machines: Machines<'a>,
    /// The lanes of the latest run whose truth is known.
    known: usize,
}

impl<'a> BatchEvaluator<'a> {
    /// For positions within the box that `analysis` was made of.
    pub(crate) fn new(claim: &'a Claim, analysis: IntervalAnalysis, level: Level) -> Self {
        Self {
            claim,
            machines: Machines::new(&claim.program, analysis, level),
            known: 0,
        }
    }

    /// The most positions in a batch.
    pub(crate) fn capacity(&self) -> usize {
        self.claim.program.lanes()
    }

    /// Evaluates the claim. If it fails in some lane, only the truths before that lane are known.
    #[inline(always)]
    pub(crate) fn run(
        &mut self,
        positions: impl Positions,
        lookup: Lookup,
    ) -> Result<(), FailedLane> {
        self.known = positions.length();
        self.machines.run(positions, lookup);
        if self.machines.undecided.iter().all(|&word| word == 0) {
            return Ok(());
        }
        self.interpret_undecided(lookup)
    }

    /// A bit for each position of the latest run, set where the claim holds.
    pub(crate) fn truths(&self) -> &[u64] {
        &self.machines.verdicts
    }

    /// The positions of the latest run where the claim is known to be false, 64 lanes to a word.
    #[inline(always)]
    pub(crate) fn falsehoods(&self) -> impl Iterator<Item = u64> + '_ {
        let machines = &self.machines;
        (0..self.known.div_ceil(WORD_BITS)).map(|word| {
            let known = low_mask(self.known - word * WORD_BITS);
            known & !machines.verdicts[word] & !machines.voids[word]
        })
    }

    /// The lane of the first of them.
    #[inline(always)]
    pub(crate) fn first_false(&self) -> Option<usize> {
        let (word, lanes) = self
            .falsehoods()
            .enumerate()
            .find(|&(_, lanes)| lanes != 0)?;
        Some(word * WORD_BITS + lanes.trailing_zeros() as usize)
    }

    /// A variable's value in one lane of the latest run, if it was set.
    pub(crate) fn variable(&self, variable: usize, lane: usize) -> i128 {
        self.machines.variable(variable, lane)
    }

    #[cold]
    fn interpret_undecided(&mut self, lookup: Lookup) -> Result<(), FailedLane> {
        for lane in 0..self.known {
            if !bits::get(&self.machines.undecided, lane) {
                continue;
            }
            match self.interpret(lane, lookup) {
                Ok(holds) => bits::assign(&mut self.machines.verdicts, lane, holds),
                Err(failure) => {
                    self.known = lane;
                    return Err(FailedLane { lane, failure });
                }
            }
        }
        Ok(())
    }

    fn interpret(&self, lane: usize, lookup: Lookup) -> Result<bool, Failure> {
        let formula = &self.claim.formula;
        let interpreter = Interpreter {
            field: &formula.field,
            values: &self.machines.variables(lane),
            lookup,
        };
        interpreter.truth(&formula.expr)
    }
}
