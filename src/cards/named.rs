//! Infinite sets of card values that go by a name.

use std::fmt;

use crate::error::{Error, Result};
use crate::math::bits::{self, WORD_BITS};
use crate::math::number::parse_up_to;
use crate::words::excerpt;

/// With this base, the first power above any total still fits in an `i64`.
const LARGEST_BASE: u64 = 1_000_000;
/// The term of this number is above any total, for squares, cubes and triangular numbers alike.
const LAST_TERM: u64 = 1 << 21;

/// An infinite set of card values. Its methods take numbers up to the largest total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NamedSet {
    Squares,
    Cubes,
    Triangular,
    Primes,
    Fibonacci,
    Factorials,
    /// From 1 on.
    Powers {
        base: u64,
    },
}

impl NamedSet {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        if let Some(base) = name.strip_prefix("powers:") {
            let base = parse_up_to(base, LARGEST_BASE, "the base of powers")?;
            if base < 2 {
                return Err(Error::invalid("the base of powers starts at 2"));
            }
            return Ok(Self::Powers { base });
        }
        match name.as_str() {
            "squares" => Ok(Self::Squares),
            "cubes" => Ok(Self::Cubes),
            "triangular" => Ok(Self::Triangular),
            "primes" => Ok(Self::Primes),
            "fibonacci" => Ok(Self::Fibonacci),
            "factorials" => Ok(Self::Factorials),
            _ => {
                let found = excerpt(text.trim());
                Err(Error::invalid(format!(
                    "'{found}' is no number, and none of the sets squares, cubes, triangular, \
                     primes, fibonacci, factorials and powers:B"
                )))
            }
        }
    }

    pub(super) fn contains(self, value: u64) -> bool {
        match self {
            Self::Primes => is_prime(value),
            _ => value > 0 && self.least_above(value - 1) == value,
        }
    }

    /// The least member that is greater than `number`.
    pub(super) fn least_above(self, number: u64) -> u64 {
        match self {
            Self::Squares => least_term_above(number, |n| n * n),
            Self::Cubes => least_term_above(number, |n| n * n * n),
            Self::Triangular => least_term_above(number, |n| n * (n + 1) / 2),
            Self::Primes => {
                let mut candidate = number + 1;
                while !is_prime(candidate) {
                    candidate += 1;
                }
                candidate
            }
            Self::Fibonacci => {
                let mut before = 1;
                least_grown_above(number, |member| {
                    member + std::mem::replace(&mut before, member)
                })
            }
            Self::Factorials => {
                let mut factor = 1;
                least_grown_above(number, |member| {
                    factor += 1;
                    member * factor
                })
            }
            Self::Powers { base } => least_grown_above(number, |member| member * base),
        }
    }

    /// A bound on the number of members up to `last`.
    pub(super) fn most_up_to(self, last: u64) -> u64 {
        match self {
            // Rosser and Schoenfeld: fewer than 1.26 x / ln x, which is 1.82 x / log2 x.
            Self::Primes => 2 * last / u64::from(last.max(2).ilog2()),
            Self::Squares | Self::Cubes | Self::Triangular => (2 * last).isqrt(),
            Self::Fibonacci | Self::Factorials | Self::Powers { .. } => u64::BITS.into(),
        }
    }

    /// The memory that [`NamedSet::append_up_to`] works in.
    pub(super) fn scratch_bytes(self, last: u64) -> u64 {
        match self {
            Self::Primes => last / 2 / u64::from(u8::BITS),
            _ => 0,
        }
    }

    /// Appends the members up to `last`, ascending.
    pub(super) fn append_up_to(self, last: u64, members: &mut Vec<u64>) {
        if self == Self::Primes {
            return append_primes(last as usize, members);
        }
        let mut member = self.least_above(0);
        while member <= last {
            members.push(member);
            member = self.least_above(member);
        }
    }
}

impl fmt::Display for NamedSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Squares => f.write_str("squares"),
            Self::Cubes => f.write_str("cubes"),
            Self::Triangular => f.write_str("triangular"),
            Self::Primes => f.write_str("primes"),
            Self::Fibonacci => f.write_str("fibonacci"),
            Self::Factorials => f.write_str("factorials"),
            Self::Powers { base } => write!(f, "powers:{base}"),
        }
    }
}

/// By bisection. The terms must rise, from 0 at 0.
fn least_term_above(number: u64, term: impl Fn(u64) -> u64) -> u64 {
    let mut within = 0;
    let mut above = LAST_TERM;
    while above - within > 1 {
        let middle = within.midpoint(above);
        if term(middle) > number {
            above = middle;
        } else {
            within = middle;
        }
    }
    term(above)
}

/// For members that start at 1 and grow so fast that it is quick to go through them.
fn least_grown_above(number: u64, mut next: impl FnMut(u64) -> u64) -> u64 {
    let mut member = 1;
    while member <= number {
        member = next(member);
    }
    member
}

fn is_prime(number: u64) -> bool {
    number >= 2 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

/// The sieve of Eratosthenes, in which bit `n / 2` stands for the odd number `n`.
fn append_primes(last: usize, primes: &mut Vec<u64>) {
    if last >= 2 {
        primes.push(2);
    }
    let mut composite = vec![0; last / 2 / WORD_BITS + 1];
    for number in (3..=last).step_by(2) {
        if bits::get(&composite, number / 2) {
            continue;
        }
        primes.push(number as u64);
        for multiple in (number.saturating_mul(number)..=last).step_by(2 * number) {
            bits::set(&mut composite, multiple / 2);
        }
    }
}
