//! Solves one position of any [`Ruleset`], by a memoised depth-first search.
//!
//! By the Sprague-Grundy theorem, a position's Grundy value is the least number that no option has
//! (the *mex*), and that of a sum is the XOR of its parts' values. Misère play has no such rule for
//! sums, so there the value is only 0 for a loss and 1 for a win.
//!
//! The search keeps its own stack, since a game can last for millions of moves.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::ruleset::Ruleset;
use crate::error::{Error, Result};
use crate::job::{Job, Reservation};
use crate::value::{Outcome, Valuation};

/// What a position takes beside its coordinates, in the memo or on the stack. It allows for the
/// allocator's header, and for a table or a vector that is being doubled.
const OVERHEAD_BYTES: usize = 192;

type Position = Box<[u64]>;

/// A position whose options are being solved.
struct Frame {
    position: Position,
    /// The parts of all its options, one option after another.
    parts: Vec<Position>,
    /// How many of `parts` each option has.
    lengths: Vec<usize>,
    /// The values of the first few `parts`.
    values: Vec<u64>,
}

struct Search<'a, R> {
    ruleset: &'a R,
    job: &'a Job,
    /// A position has `None` while it is on the stack.
    memo: HashMap<Position, Option<u64>, FixedState>,
    bytes_each: usize,
    /// The positions in the memo, and the parts and options on the stack.
    held: usize,
    memory: Reservation,
}

/// The outcome of `position`, and in normal play its Grundy value.
pub(crate) fn solve(ruleset: &impl Ruleset, position: &[u64], job: &Job) -> Result<Valuation> {
    let mut search = Search {
        ruleset,
        job,
        memo: HashMap::default(),
        bytes_each: size_of_val(position) + OVERHEAD_BYTES,
        held: 0,
        memory: job.reserve(0, the_work)?,
    };
    let value = search.value_of(position.into())?;
    Ok(Valuation {
        grundy: (!ruleset.is_misere()).then_some(value),
        ..Valuation::of(Outcome::of_loss(value == 0))
    })
}

fn the_work() -> String {
    "searching every position that can follow".into()
}

impl<R: Ruleset> Search<'_, R> {
    fn value_of(&mut self, root: Position) -> Result<u64> {
        let mut parents = Vec::new();
        let mut frame = self.open(root)?;
        loop {
            if let Some(part) = frame.parts.get(frame.values.len()) {
                match self.memo.get(part) {
                    Some(&Some(value)) => frame.values.push(value),
                    Some(None) => return Err(self.cycle_through(part)),
                    None => {
                        let child = self.open(part.clone())?;
                        parents.push(frame);
                        frame = child;
                    }
                }
                continue;
            }
            let value = self.close(frame);
            match parents.pop() {
                Some(parent) => frame = parent,
                None => return Ok(value),
            }
        }
    }

    /// Lists the options of a position that is new to the search.
    fn open(&mut self, position: Position) -> Result<Frame> {
        // The memo and the frame each have a copy of the position.
        self.hold(2)?;
        self.memo.insert(position.clone(), None);
        let ruleset = self.ruleset;
        let mut parts = Vec::new();
        let mut lengths = Vec::new();
        ruleset.options(&position, self.job, |option| {
            if option.len() > 1 && ruleset.is_misere() {
                return Err(Error::invalid(
                    "a move that leaves a sum of positions can be solved in normal play only",
                ));
            }
            self.hold(option.len() + 1)?;
            parts.extend(option.iter().map(|&part| Position::from(part)));
            lengths.push(option.len());
            Ok(())
        })?;
        Ok(Frame {
            position,
            parts,
            lengths,
            values: Vec::new(),
        })
    }

    /// Stores and returns the value of a position whose options are all solved.
    fn close(&mut self, frame: Frame) -> u64 {
        let mut parts = frame.values.iter();
        let mut options = Vec::new();
        for &length in &frame.lengths {
            options.push(parts.by_ref().take(length).fold(0, |sum, part| sum ^ part));
        }
        let value = if self.ruleset.is_misere() {
            // A move that ends the game outright loses.
            let mut moves = frame.lengths.iter().zip(&options);
            let can_win = moves.any(|(&length, &value)| length == 1 && value == 0);
            u64::from(can_win || options.is_empty())
        } else {
            mex(options)
        };
        self.held -= 1 + frame.parts.len() + frame.lengths.len();
        self.memo.insert(frame.position, Some(value));
        value
    }

    /// Accounts for `count` more positions or options. Fails once the job is cancelled.
    fn hold(&mut self, count: usize) -> Result<()> {
        self.job.check_cancelled()?;
        self.held += count;
        let bytes = self.held as u128 * self.bytes_each as u128;
        self.memory.grow(bytes, the_work)
    }

    fn cycle_through(&self, position: &[u64]) -> Error {
        let mut place = Vec::new();
        for (name, number) in self.ruleset.coordinates().iter().zip(position) {
            place.push(format!("{name} = {number}"));
        }
        let place = place.join(", ");
        Error::invalid(format!("play must end, but it can return to {place}"))
    }
}

/// The least number that is not among `values`.
fn mex(mut values: Vec<u64>) -> u64 {
    values.sort_unstable();
    let mut least = 0;
    for value in values {
        least += u64::from(value == least);
    }
    least
}
