//! Runs a program in the narrowest machine that is enough for nearly all of a batch.

use super::interval_analysis::{IntervalAnalysis, Width};
use super::machine::Machine;
use super::positions::Positions;
use super::program::Program;
use super::vocabulary::Lookup;
use super::word::Word;
use crate::math::bits::{self, WORD_BITS};
use crate::simd::{Level, dispatch};

/// This many undecided lanes go straight to the interpreter; more are worth a run in 128 bits.
const FEW_UNDECIDED: u64 = 2;

pub(super) struct Machines<'a> {
    program: &'a Program,
    level: Level,
    first: AnyMachine<'a>,
    /// For what overflows the first. It is made when it is first needed.
    wide: Option<AnyMachine<'a>>,
    has_run_wide: bool,
    /// A bit for each lane of the latest run, set where its verdict is not 0. It means nothing in
    /// a lane that is undecided or void.
    pub verdicts: Vec<u64>,
    /// Likewise, the lanes that hold a position and that only the interpreter can settle.
    pub undecided: Vec<u64>,
    /// And those that hold none.
    pub voids: Vec<u64>,
}

pub(super) enum AnyMachine<'a> {
    Narrow(Machine<'a, i32>),
    Usual(Machine<'a, i64>),
    Wide(Machine<'a, i128>),
}

/// Evaluates `$body` with `$machine` bound to whichever machine it is.
macro_rules! with_machine {
    ($any:expr, |$machine:ident| $body:expr) => {
        match $any {
            $crate::expr::machines::AnyMachine::Narrow($machine) => $body,
            $crate::expr::machines::AnyMachine::Usual($machine) => $body,
            $crate::expr::machines::AnyMachine::Wide($machine) => $body,
        }
    };
}
pub(super) use with_machine;

impl<'a> Machines<'a> {
    /// For positions within the box that `analysis` was made of.
    pub(super) fn new(program: &'a Program, analysis: IntervalAnalysis, level: Level) -> Self {
        let is_proved = analysis.cannot_overflow;
        let first = match analysis.width {
            Width::Bits32 => AnyMachine::Narrow(Machine::new(program, is_proved)),
            Width::Bits64 => AnyMachine::Usual(Machine::new(program, is_proved)),
            Width::Bits128 => AnyMachine::Wide(Machine::new(program, is_proved)),
        };
        let no_lanes = vec![0; program.lanes().div_ceil(WORD_BITS)];
        Self {
            program,
            level,
            first,
            wide: None,
            has_run_wide: false,
            verdicts: no_lanes.clone(),
            undecided: no_lanes.clone(),
            voids: no_lanes,
        }
    }

    #[inline(always)]
    pub(super) fn run(&mut self, positions: impl Positions, lookup: Lookup) {
        let length = positions.length();
        let mut voids = positions.voids().iter();
        self.voids.fill_with(|| voids.next().copied().unwrap_or(0));
        with_machine!(&mut self.first, |machine| {
            machine.registers.start(length);
            dispatch!(self.level, |_| positions.write(&mut machine.registers));
        });
        self.evaluate(lookup);
    }

    /// The machine that has the results of the latest run.
    pub(super) fn latest(&self) -> &AnyMachine<'a> {
        let wide = self.wide.as_ref().filter(|_| self.has_run_wide);
        wide.unwrap_or(&self.first)
    }

    /// A variable's value in one lane of the latest run, if it was set.
    pub(super) fn variable(&self, variable: usize, lane: usize) -> i128 {
        with_machine!(&self.first, |machine| {
            machine.registers.value(variable, lane).widened()
        })
    }

    /// All the variables of one lane, for the interpreter.
    pub(super) fn variables(&self, lane: usize) -> Vec<i128> {
        let variables = 0..self.program.uses.len();
        variables
            .map(|variable| self.variable(variable, lane))
            .collect()
    }

    fn evaluate(&mut self, lookup: Lookup) {
        self.has_run_wide = false;
        self.run_latest(lookup);
        let is_wide = matches!(self.first, AnyMachine::Wide(_));
        let is_clean = self.undecided.iter().all(|&word| word == 0);
        if !is_clean && !is_wide && bits::count_ones(&self.undecided) > FEW_UNDECIDED {
            self.widen();
            self.run_latest(lookup);
        }
    }

    fn run_latest(&mut self, lookup: Lookup) {
        let wide = self.wide.as_mut().filter(|_| self.has_run_wide);
        with_machine!(wide.unwrap_or(&mut self.first), |machine| {
            machine.run(self.level, lookup, &mut self.verdicts, &mut self.undecided);
        });
        for (undecided, voids) in self.undecided.iter_mut().zip(&self.voids) {
            *undecided &= !voids;
        }
    }

    /// Hands the variables to the wide machine.
    fn widen(&mut self) {
        let program = self.program;
        let made = || AnyMachine::Wide(Machine::new(program, false));
        if let AnyMachine::Wide(wide) = self.wide.get_or_insert_with(made) {
            with_machine!(&self.first, |first| {
                wide.registers
                    .copy_variables(&first.registers, &program.uses);
            });
            self.has_run_wide = true;
        }
    }
}
