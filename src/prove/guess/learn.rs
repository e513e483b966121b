//! The minimal automaton that agrees with a square of data, by the state merging of Trakhtenbrot
//! and Barzdin (1973).
//!
//! If the square's side is U(L), it tells of every word of up to L columns whether it is accepted.
//! Prefixes are taken shortest first. One of d columns joins the first state from which the same
//! suffixes of up to L − d columns are accepted, and otherwise becomes a new state.
//!
//! The words with one prefix and j more columns are the points of one box, so no point is ever
//! written in digits: the suffixes are the points' offsets in the box. Only a hash of them is kept.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use crate::error::Result;
use crate::job::Job;
use crate::prove::automata::{Dfa, DfaState, Numeration, Space, Transition};

/// A guess with more states than this is taken to be no pattern.
pub(super) const MOST_STATES: usize = 400;

pub(super) type Point = [u64; 2];

/// Every point of a set whose coordinates are both below `side`, ascending. There may be others.
pub(super) struct Sample<'a> {
    pub points: &'a [Point],
    pub side: u64,
}

/// A prefix that has become a state.
struct Prefix {
    columns: Vec<[u8; 2]>,
    /// For each length of suffix, a hash of those that are accepted; 0 if there are none.
    futures: Vec<u64>,
}

struct Learner<'a> {
    numeration: Numeration,
    weights: Vec<u64>,
    points: &'a [Point],
    /// The longest words that are all known.
    length: usize,
}

impl Sample<'_> {
    /// The number of columns up to which every word is known.
    pub(super) fn length(&self, numeration: Numeration) -> usize {
        let weights = numeration.weights();
        weights
            .partition_point(|&weight| weight <= self.side)
            .max(1)
            - 1
    }

    /// `None` if the sample shows no small automaton: there are too many states, or the last of
    /// them appear where too few suffixes are known to judge them.
    pub(super) fn learn(&self, numeration: Numeration, job: &Job) -> Result<Option<Dfa>> {
        let learner = Learner {
            numeration,
            weights: numeration.weights(),
            points: self.points,
            length: self.length(numeration),
        };
        learner.run(job)
    }
}

impl Learner<'_> {
    fn run(&self, job: &Job) -> Result<Option<Dfa>> {
        let mut prefixes = vec![self.empty_prefix()];
        let mut states = Vec::new();
        while let Some(state) = prefixes.get(states.len()) {
            job.check_cancelled()?;
            if prefixes.len() > MOST_STATES || state.columns.len() + 2 > self.length {
                return Ok(None);
            }
            let mut learnt = DfaState {
                is_accepting: state.futures[0] != 0,
                transitions: Vec::new(),
            };
            for longer in self.extensions(state) {
                let column = longer.columns[longer.columns.len() - 1].to_vec();
                let is_leading_zeros = longer.columns == [[0, 0]];
                if !is_leading_zeros && longer.futures.iter().all(|&hash| hash == 0) {
                    continue;
                }
                let is_alike = |state: &Prefix| state.futures.starts_with(&longer.futures);
                let to = prefixes.iter().position(is_alike).unwrap_or(prefixes.len());
                if to == prefixes.len() {
                    prefixes.push(longer);
                }
                learnt.transitions.push(Transition { column, to });
            }
            states.push(learnt);
        }
        Ok(Some(Dfa { states }))
    }

    fn empty_prefix(&self) -> Prefix {
        let future = |suffix| {
            self.offsets(&[], suffix)
                .map(hash)
                .fold(0, u64::wrapping_add)
        };
        Prefix {
            columns: Vec::new(),
            futures: (0..=self.length).map(future).collect(),
        }
    }

    /// The prefix with each column after it, ascending.
    fn extensions(&self, prefix: &Prefix) -> Vec<Prefix> {
        let radix = self.numeration.radix();
        let suffixes = self.length - prefix.columns.len();
        let mut extensions = Vec::new();
        for first in 0..radix {
            for second in 0..radix {
                extensions.push(Prefix {
                    columns: [&prefix.columns[..], &[[first, second]]].concat(),
                    futures: vec![0; suffixes],
                });
            }
        }
        for suffix in 0..suffixes {
            let weight = self.weights[suffix];
            for [x, y] in self.offsets(&prefix.columns, suffix + 1) {
                let column = x / weight * u64::from(radix) + y / weight;
                let future = &mut extensions[column as usize].futures[suffix];
                *future = future.wrapping_add(hash([x % weight, y % weight]));
            }
        }
        extensions
    }

    /// The values of the suffixes of `suffix` columns that are accepted after a prefix.
    fn offsets(&self, prefix: &[[u8; 2]], suffix: usize) -> impl Iterator<Item = Point> {
        let [xs, ys] = [0, 1].map(|track| {
            let digits: Vec<u8> = prefix.iter().map(|column| column[track]).collect();
            self.numbers_starting(&digits, suffix)
        });
        let first = self.points.partition_point(|&[x, _]| x < xs.start);
        let end = self.points.partition_point(|&[x, _]| x < xs.end);
        self.points[first..end]
            .iter()
            .filter(move |[_, y]| (ys.start..ys.end).contains(y))
            .map(move |&[x, y]| [x - xs.start, y - ys.start])
    }

    /// The numbers whose numerals are these digits and then `more` others.
    fn numbers_starting(&self, digits: &[u8], more: usize) -> std::ops::Range<u64> {
        let places = digits.iter().rev().zip(&self.weights[more..]);
        let first: u64 = places
            .map(|(&digit, weight)| u64::from(digit) * weight)
            .sum();
        let count = match digits.last() {
            Some(&last) if last == self.numeration.p() && more > 0 => {
                u64::from(self.numeration.q()) * self.weights[more - 1]
            }
            _ => self.weights[more],
        };
        first..first + count
    }
}

fn hash(offset: Point) -> u64 {
    FixedState::default().hash_one(offset) | 1
}

/// Whether a DFA accepts every one of some points. The largest are tried first, since a guess
/// has not seen them.
pub(super) fn accepts_all(dfa: &Dfa, numeration: Numeration, points: &[Point]) -> bool {
    let weights = numeration.weights();
    points.iter().rev().all(|&[mut x, mut y]| {
        let length = weights.partition_point(|&weight| weight <= x.max(y));
        let mut state = 0;
        for &weight in weights[..length].iter().rev() {
            let Some(next) = dfa.after(state, &[(x / weight) as u8, (y / weight) as u8]) else {
                return false;
            };
            state = next;
            x %= weight;
            y %= weight;
        }
        dfa.states[state].is_accepting
    })
}

/// The minimal DFA that accepts the same numerals, so that a certificate depends on its game only.
pub(super) fn tidied(dfa: &Dfa, space: &Space) -> Result<Dfa> {
    let tracks = [space.track(), space.track()];
    space.dfa_of(&space.set_of(dfa, &tracks)?, &tracks)
}
