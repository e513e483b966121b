//! Sums of constant multiples of variables.

use std::collections::BTreeMap;

use dashu_base::Gcd;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::error::{Error, Result};
use crate::math::surd::{Field, Surd};
use crate::prove::automata::{Linear, Track};
use crate::words::grouped;

const MOST_BITS: usize = 1 << 14;

/// A constant, plus a multiple of each of some variables. The numbers may be irrational.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Form {
    /// No factor is 0.
    factors: BTreeMap<Track, Surd>,
    constant: Surd,
}

impl Form {
    pub(crate) fn of(constant: Surd) -> Self {
        Self {
            factors: BTreeMap::new(),
            constant,
        }
    }

    pub(crate) fn whole(number: impl Into<IBig>) -> Self {
        Self::of(Surd::of(number.into()))
    }

    pub(crate) fn variable(track: Track) -> Self {
        Self {
            factors: [(track, Surd::of(1))].into(),
            constant: Surd::default(),
        }
    }

    pub(crate) fn as_constant(&self) -> Option<&Surd> {
        self.factors.is_empty().then_some(&self.constant)
    }

    pub(crate) fn as_variable(&self) -> Option<Track> {
        let track = *self.factors.keys().next()?;
        (*self == Self::variable(track)).then_some(track)
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        let mut factors = self.factors.clone();
        for (&track, factor) in &other.factors {
            let sum = factors.entry(track).or_default();
            *sum = sum.plus(factor);
        }
        factors.retain(|_, factor| !factor.is_zero());
        let constant = self.constant.plus(&other.constant);
        Self { factors, constant }
    }

    pub(crate) fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    pub(crate) fn negated(&self) -> Self {
        self.map(Surd::negated)
    }

    /// -1 minus this. It takes the natural numbers to the negative ones.
    pub(crate) fn flipped(&self) -> Self {
        Self::whole(-1).minus(self)
    }

    /// Within the fragment, one of the two is constant.
    pub(crate) fn product(&self, other: &Self, field: &Field) -> Self {
        match [self, other].map(Self::as_constant) {
            [_, Some(factor)] => self.times(factor, field),
            [Some(factor), _] => other.times(factor, field),
            [None, None] => unreachable!("variables are multiplied"),
        }
    }

    /// Within the fragment, a divisor is a constant other than 0.
    pub(crate) fn quotient(&self, divisor: &Self, field: &Field) -> Self {
        let inverse = divisor
            .as_constant()
            .and_then(|number| field.inverse(number));
        self.times(&inverse.expect("the divisor has an inverse"), field)
    }

    fn times(&self, factor: &Surd, field: &Field) -> Self {
        self.map(|number| field.times(number, factor))
    }

    pub(crate) fn scaled(&self, factor: &RBig) -> Self {
        self.times(&Surd::of(factor.clone()), &Field::default())
    }

    /// The form is `rational_part + root_part·√D`.
    pub(crate) fn rational_part(&self) -> Self {
        self.map(|number| Surd::of(number.rational.clone()))
    }

    pub(crate) fn root_part(&self) -> Self {
        self.map(|number| Surd::of(number.root.clone()))
    }

    /// The least number that makes every rational part whole.
    pub(crate) fn denominator(&self) -> UBig {
        let mut multiple = UBig::ONE;
        for number in self.factors.values().chain([&self.constant]) {
            let denominator = number.rational.denominator();
            multiple *= denominator / denominator.gcd(&multiple);
        }
        multiple
    }

    /// A positive multiple of the rational part, in whole numbers.
    pub(crate) fn cleared(&self) -> Linear {
        let cleared = self.rational_part().scaled(&self.denominator().into());
        let whole = |number: &Surd| number.rational.numerator().clone();
        let factors = cleared.factors.iter();
        Linear {
            factors: factors
                .map(|(&track, factor)| (track, whole(factor)))
                .collect(),
            constant: whole(&cleared.constant),
        }
    }

    /// Refuses numbers that no automaton could hold, before repeated products make them enormous.
    pub(crate) fn check_size(&self) -> Result<()> {
        let mut numbers = self.factors.values().chain([&self.constant]);
        if numbers.any(|number| number.bits() > MOST_BITS) {
            return Err(Error::ProofLimit(format!(
                "a constant has more than {} bits",
                grouped(MOST_BITS)
            )));
        }
        Ok(())
    }

    fn map(&self, change: impl Fn(&Surd) -> Surd) -> Self {
        let mut factors = BTreeMap::new();
        for (&track, factor) in &self.factors {
            let changed = change(factor);
            if !changed.is_zero() {
                factors.insert(track, changed);
            }
        }
        let constant = change(&self.constant);
        Self { factors, constant }
    }
}
