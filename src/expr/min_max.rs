//! Finds the least and the greatest value of a measure, and where each first occurs.
//!
//! A machine leaves each lane's value as three integers. Those are compared exactly with the two
//! records so far, in 128 bits where that is enough and in big integers where it is not.

use std::cmp::Ordering;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::chunk_result::{Extremes, Extremum};
use super::failure::FailedLane;
use super::interval_analysis::Interval;
use super::machine::Registers;
use super::machines::{Machines, with_machine};
use super::measure::Measure;
use super::positions::Positions;
use super::root::Root;
use super::vocabulary::Lookup;
use super::word::Word;
use crate::math::bits;
use crate::math::quadratic::Quadratic;
use crate::math::surd::Surd;
use crate::simd::Level;

pub(crate) struct MinMaxTracker<'a> {
    machines: Machines<'a>,
    records: Records<'a>,
}

/// (p + q·√D) / r, with r > 0.
#[derive(Clone, Copy)]
struct Small {
    p: i128,
    q: i128,
    r: i128,
}

#[derive(Clone)]
enum Value {
    Small(Small),
    Large(Box<Surd>),
}

struct Record {
    index: u64,
    value: Value,
}

struct Records<'a> {
    measure: &'a Measure,
    /// The positions before the current batch.
    passed: u64,
    least: Option<Record>,
    greatest: Option<Record>,
}

impl<'a> MinMaxTracker<'a> {
    /// For positions whose variables are within `bounds`.
    pub(crate) fn new(measure: &'a Measure, bounds: &[Interval], level: Level) -> Self {
        let program = &measure.compiled.program;
        Self {
            machines: Machines::new(program, program.analyse(bounds), level),
            records: Records {
                measure,
                passed: 0,
                least: None,
                greatest: None,
            },
        }
    }

    /// The most positions at a time.
    pub(crate) fn capacity(&self) -> usize {
        self.records.measure.compiled.program.lanes()
    }

    /// Reads the first `length` of some positions.
    pub(crate) fn read(
        &mut self,
        positions: impl Positions,
        length: usize,
        lookup: Lookup,
    ) -> Result<(), FailedLane> {
        self.machines.run(positions, lookup);
        let machines = &self.machines;
        with_machine!(machines.latest(), |machine| {
            self.records
                .read(machines, &machine.registers, length, lookup)?;
        });
        self.records.passed += length as u64;
        Ok(())
    }

    /// Each position is given by how many were read before it. `None` if the filter let none
    /// through.
    pub(crate) fn into_extremes(self) -> Option<Extremes<u64>> {
        let field = &self.records.measure.formula.field;
        let extremum = |record: Record| Extremum {
            position: record.index,
            value: Quadratic {
                number: record.value.exact(),
                field: field.clone(),
            },
        };
        Some(Extremes {
            least: extremum(self.records.least?),
            greatest: extremum(self.records.greatest?),
        })
    }
}

impl Records<'_> {
    fn read<T: Word>(
        &mut self,
        machines: &Machines,
        registers: &Registers<T>,
        length: usize,
        lookup: Lookup,
    ) -> Result<(), FailedLane> {
        let compiled = &self.measure.compiled;
        let p = &registers.lanes(compiled.p)[..length];
        let q = &registers.lanes(compiled.q)[..length];
        let r = &registers.lanes(compiled.r)[..length];
        let value_in = |lane: usize| {
            Value::Small(Small {
                p: p[lane].into(),
                q: q[lane].into(),
                r: r[lane].into(),
            })
        };
        let is_plain = |word: usize| {
            let plain = machines.verdicts[word] & !machines.undecided[word] & !machines.voids[word];
            !plain & bits::low_mask(length - word * bits::WORD_BITS) == 0
        };
        if compiled.is_ordered_by_p && (0..length.div_ceil(bits::WORD_BITS)).all(is_plain) {
            for extreme in [p.iter().copied().min(), p.iter().copied().max()] {
                if let Some(lane) = p.iter().position(|&number| Some(number) == extreme) {
                    self.offer(lane, value_in(lane));
                }
            }
            return Ok(());
        }
        for lane in 0..length {
            if bits::get(&machines.undecided, lane) {
                match self.measure.interpret(&machines.variables(lane), lookup) {
                    Ok(Some(number)) => self.offer(lane, Value::of(number)),
                    Ok(None) => {}
                    Err(failure) => return Err(FailedLane { lane, failure }),
                }
            } else if bits::get(&machines.verdicts, lane) && !bits::get(&machines.voids, lane) {
                self.offer(lane, value_in(lane));
            }
        }
        Ok(())
    }

    /// A value that only equals a record leaves it standing.
    #[inline(always)]
    fn offer(&mut self, lane: usize, value: Value) {
        let index = self.passed + lane as u64;
        if self.beats(&value, &self.least, Ordering::Less) {
            let value = value.clone();
            self.least = Some(Record { index, value });
        }
        if self.beats(&value, &self.greatest, Ordering::Greater) {
            self.greatest = Some(Record { index, value });
        }
    }

    #[inline(always)]
    fn beats(&self, value: &Value, record: &Option<Record>, better: Ordering) -> bool {
        let Some(record) = record else {
            return true;
        };
        if let Value::Small(ours) = value
            && let Value::Small(theirs) = &record.value
            && let Some(ordering) = ours.compare(*theirs, self.measure.compiled.program.root)
        {
            return ordering == better;
        }
        let field = &self.measure.formula.field;
        field.compare(&value.exact(), &record.value.exact()) == better
    }
}

impl Small {
    /// `None` if 128 bits are not enough to tell.
    #[inline(always)]
    fn compare(self, other: Self, root: Option<Root>) -> Option<Ordering> {
        // The parts of the difference, less its denominator, which is positive.
        let difference = |ours: i128, theirs: i128| {
            if self.r == other.r {
                return ours.checked_sub(theirs);
            }
            product(ours, other.r)?.checked_sub(product(theirs, self.r)?)
        };
        let p = difference(self.p, other.p)?;
        let q = difference(self.q, other.q)?;
        if q == 0 {
            return Some(p.cmp(&0));
        }
        // An irrational number is not 0, and it is negative just if its floor is.
        if p.checked_add(root?.floor_times(q)?)? < 0 {
            Some(Ordering::Less)
        } else {
            Some(Ordering::Greater)
        }
    }
}

/// A checked product of 128 bits is slow, and factors of 64 need no check.
#[inline(always)]
fn product(x: i128, y: i128) -> Option<i128> {
    if let Ok(x) = i64::try_from(x)
        && let Ok(y) = i64::try_from(y)
    {
        return Some(i128::from(x) * i128::from(y));
    }
    x.checked_mul(y)
}

impl Value {
    fn of(number: Surd) -> Self {
        match number.over_one_denominator().map(i128::try_from) {
            [Ok(p), Ok(q), Ok(r)] => Self::Small(Small { p, q, r }),
            _ => Self::Large(Box::new(number)),
        }
    }

    #[cold]
    fn exact(&self) -> Surd {
        let small = match self {
            Self::Small(small) => small,
            Self::Large(number) => return Surd::clone(number),
        };
        let over_r =
            |part: i128| RBig::from_parts(IBig::from(part), UBig::from(small.r.unsigned_abs()));
        Surd {
            rational: over_r(small.p),
            root: over_r(small.q),
        }
    }
}
