//! What a claim comes to on some positions. `P` is how a position is given.

use std::cmp::Ordering;

use super::failure::Failure;
use crate::math::quadratic::Quadratic;

pub(crate) struct ChunkResult<P> {
    /// The positions up to and including the one that stopped the check, if one did.
    pub checked: u128,
    /// The first position where the claim is false.
    pub first_false: Option<P>,
    /// How many such positions there are, in a check that goes on past the first.
    pub failures: u128,
    pub undefined: Option<Undefined<P>>,
    pub extremes: Option<Extremes<P>>,
}

/// The first position where an expression has no value. It ends the check with an error.
pub(crate) struct Undefined<P> {
    pub position: P,
    pub failure: Failure,
    /// Whether that expression is the measure, and not the claim.
    pub is_measure: bool,
}

pub(crate) struct Extremes<P> {
    pub least: Extremum<P>,
    pub greatest: Extremum<P>,
}

/// A value of the measure, and where it first occurs.
pub(crate) struct Extremum<P> {
    pub position: P,
    pub value: Quadratic,
}

impl<P> ChunkResult<P> {
    /// The result of no positions at all.
    pub(crate) const EMPTY: Self = Self {
        checked: 0,
        first_false: None,
        failures: 0,
        undefined: None,
        extremes: None,
    };

    /// The same result, with its positions given another way.
    pub(crate) fn map<Q>(self, convert: impl Fn(P) -> Q) -> ChunkResult<Q> {
        let extremum = |extremum: Extremum<P>| Extremum {
            position: convert(extremum.position),
            value: extremum.value,
        };
        ChunkResult {
            checked: self.checked,
            first_false: self.first_false.map(&convert),
            failures: self.failures,
            undefined: self.undefined.map(|undefined| Undefined {
                position: convert(undefined.position),
                failure: undefined.failure,
                is_measure: undefined.is_measure,
            }),
            extremes: self.extremes.map(|extremes| Extremes {
                least: extremum(extremes.least),
                greatest: extremum(extremes.greatest),
            }),
        }
    }

    /// Takes in the result of the positions that come next.
    pub(crate) fn extend(&mut self, later: Self) {
        self.merge(later, |_, _| false);
    }

    /// Takes in the result of any other positions. `precedes` tells whether one of those comes
    /// before one of these in table order.
    pub(crate) fn merge(&mut self, other: Self, precedes: impl Fn(&P, &P) -> bool) {
        self.checked += other.checked;
        self.failures += other.failures;
        keep_better(&mut self.first_false, other.first_false, &precedes);
        keep_better(&mut self.undefined, other.undefined, |theirs, ours| {
            precedes(&theirs.position, &ours.position)
        });
        let improve = |ours: &mut Extremum<P>, theirs: Extremum<P>, better: Ordering| {
            let ordering = theirs.value.compare(&ours.value);
            let wins_tie = ordering.is_eq() && precedes(&theirs.position, &ours.position);
            if ordering == better || wins_tie {
                *ours = theirs;
            }
        };
        match (&mut self.extremes, other.extremes) {
            (Some(ours), Some(theirs)) => {
                improve(&mut ours.least, theirs.least, Ordering::Less);
                improve(&mut ours.greatest, theirs.greatest, Ordering::Greater);
            }
            (None, theirs) => self.extremes = theirs,
            (Some(_), None) => {}
        }
    }
}

fn keep_better<T>(ours: &mut Option<T>, theirs: Option<T>, is_better: impl Fn(&T, &T) -> bool) {
    if let Some(theirs) = theirs
        && ours.as_ref().is_none_or(|ours| is_better(&theirs, ours))
    {
        *ours = Some(theirs);
    }
}
