//! Automata for linear equations and inequalities, as in Frougny's normalisation (1992).
//!
//! The state is a pair: what the sum of the terms is worth on the digits so far, and what it would
//! be worth after one more column of zeros. The recurrence of the weights gives the next pair.
//!
//! Let no column add or take away more than `most`, and let B ≥ 2·most / (p + q − 1). If the first
//! of the pair is at least B and the second at least B + most, the same is true after any column.
//! With B beyond the constant too, the answer is settled, so all such pairs are one state. The same
//! goes for their negatives. docs/mathematics.md shows that only finitely many others are reached.

use dashu_base::{DivEuclid, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::build::ImplicitDfa;
use super::dfa::Dfa;
use super::set::{Set, Track};
use super::space::Space;
use crate::error::{Error, Result};
use crate::words::grouped;

/// An expression has at most a few thousand terms, so no state comes near overflow.
const LARGEST_FACTOR: u32 = 1_000_000_000;
/// The states grow with the constant. One that is past this and the factors gets a track of its
/// own.
const SMALL_CONSTANT: i64 = 64;

/// What is asked of a sum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Test {
    Zero,
    NotNegative,
}

/// `constant` plus the sum of each factor times its variable.
#[derive(Clone, Debug)]
pub(crate) struct Linear {
    /// No factor is 0.
    pub factors: std::collections::BTreeMap<Track, IBig>,
    pub constant: IBig,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Sum {
    now: i64,
    shifted: i64,
}

struct Adder {
    /// For each layer.
    factors: Vec<i64>,
    constant: i64,
    test: Test,
    p: i64,
    q: i64,
    radix: i64,
    /// The least pair that is settled as positive.
    settled: Sum,
}

impl Adder {
    fn merged(&self, sum: Sum) -> Sum {
        for sign in [1, -1] {
            if sign * sum.now >= self.settled.now && sign * sum.shifted >= self.settled.shifted {
                return Sum {
                    now: sign * self.settled.now,
                    shifted: sign * self.settled.shifted,
                };
            }
        }
        sum
    }
}

impl ImplicitDfa for Adder {
    type State = Sum;

    fn step(&self, layer: usize, sum: &Sum, next: &mut Vec<Sum>) {
        let mut before = *sum;
        if layer == 0 {
            before = Sum {
                now: sum.shifted,
                shifted: self.p * sum.shifted + self.q * sum.now,
            };
        }
        let ends_column = layer + 1 == self.factors.len();
        for digit in 0..self.radix {
            let term = digit * self.factors[layer];
            let after = Sum {
                now: before.now + term,
                shifted: before.shifted + term * self.radix,
            };
            next.push(if ends_column {
                self.merged(after)
            } else {
                after
            });
        }
    }

    fn accepts(&self, sum: &Sum) -> bool {
        match self.test {
            Test::Zero => sum.now + self.constant == 0,
            Test::NotNegative => sum.now + self.constant >= 0,
        }
    }
}

impl Space<'_> {
    /// The tuples at which `linear` passes `test`.
    pub(crate) fn linear(&self, linear: &Linear, test: Test) -> Result<Set> {
        let mut factors = linear.factors.values();
        let Some(first) = factors.next() else {
            return Ok(Set::constant(match test {
                Test::Zero => linear.constant.is_zero(),
                Test::NotNegative => linear.constant >= IBig::ZERO,
            }));
        };
        // A common divisor only adds states.
        let divisor = factors.fold(first.unsigned_abs(), |divisor, factor| divisor.gcd(factor));
        let divisor = IBig::from(divisor);
        if test == Test::Zero && !(&linear.constant % &divisor).is_zero() {
            return Ok(Set::constant(false));
        }
        let constant = (&linear.constant).div_euclid(&divisor);
        let mut tracks = Vec::new();
        let mut factors = Vec::new();
        for (&track, factor) in linear.factors.iter().rev() {
            tracks.push(track);
            factors.push(small_factor(factor / &divisor)?);
        }

        let small = SMALL_CONSTANT.max(self.most_per_column(&factors));
        if let Ok(constant) = i64::try_from(&constant)
            && (-small..=small).contains(&constant)
        {
            return self.add_up(&tracks, factors, constant, test);
        }
        let spelled = self.track();
        tracks.insert(0, spelled);
        factors.insert(0, if constant < IBig::ZERO { -1 } else { 1 });
        let wider = self.add_up(&tracks, factors, 0, test)?;
        let fixed = self.and(&wider, &self.only(spelled, &constant.unsigned_abs())?)?;
        self.exists_from(&fixed, spelled)
    }

    /// The tuples in which one variable is `number`.
    pub(crate) fn only(&self, track: Track, number: &UBig) -> Result<Set> {
        let digits = self.numeration.digits(number, self.job)?;
        self.set_of(&Dfa::of_numeral(&digits), &[track])
    }

    /// The tuples in which one variable is less than another.
    pub(crate) fn less(&self, smaller: Track, larger: Track) -> Result<Set> {
        let gap = Linear {
            factors: [(smaller, IBig::NEG_ONE), (larger, IBig::ONE)].into(),
            constant: IBig::NEG_ONE,
        };
        self.linear(&gap, Test::NotNegative)
    }

    fn most_per_column(&self, factors: &[i64]) -> i64 {
        let largest_digit = i64::from(self.numeration.radix()) - 1;
        largest_digit * factors.iter().map(|factor| factor.abs()).sum::<i64>()
    }

    fn add_up(
        &self,
        tracks: &[Track],
        factors: Vec<i64>,
        constant: i64,
        test: Test,
    ) -> Result<Set> {
        let p = i64::from(self.numeration.p());
        let q = i64::from(self.numeration.q());
        let most = self.most_per_column(&factors);
        let bound = (2 * most / (p + q - 1)).max(constant.abs()) + 1;
        let adder = Adder {
            factors,
            constant,
            test,
            p,
            q,
            radix: self.numeration.radix().into(),
            settled: Sum {
                now: bound,
                shifted: bound + most,
            },
        };
        self.build(tracks, Sum::default(), &adder)
    }
}

fn small_factor(factor: IBig) -> Result<i64> {
    match i64::try_from(&factor) {
        Ok(small) if small.unsigned_abs() <= LARGEST_FACTOR.into() => Ok(small),
        _ => Err(Error::ProofLimit(format!(
            "a variable's factor passes {}",
            grouped(LARGEST_FACTOR)
        ))),
    }
}
