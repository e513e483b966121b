//! Intersections and unions, by the product construction: two automata run side by side.

use super::build::ImplicitDfa;
use super::set::{Layer, START, Set, State, Track};
use super::space::Space;
use crate::error::Result;

struct Product<'a> {
    sides: [Side<'a>; 2],
    radix: usize,
}

struct Side<'a> {
    set: &'a Set,
    /// For each track of the product, the layer that reads it. With none, this side waits.
    layers: Vec<Option<&'a Layer>>,
}

impl<'a> Side<'a> {
    fn new(set: &'a Set, tracks: &[Track]) -> Self {
        let layer_of = |&track: &Track| set.layers().iter().find(|layer| layer.track == track);
        let layers = tracks.iter().map(layer_of).collect();
        Self { set, layers }
    }

    fn after(&self, layer: usize, state: State, digit: usize, radix: usize) -> State {
        match self.layers[layer] {
            Some(layer) => layer.row(state, radix)[digit],
            None => state,
        }
    }
}

impl ImplicitDfa for Product<'_> {
    type State = [State; 2];

    fn step(&self, layer: usize, &[one, other]: &Self::State, next: &mut Vec<Self::State>) {
        let [left, right] = &self.sides;
        for digit in 0..self.radix {
            next.push([
                left.after(layer, one, digit, self.radix),
                right.after(layer, other, digit, self.radix),
            ]);
        }
    }

    fn accepts(&self, &[one, other]: &Self::State) -> bool {
        let [left, right] = &self.sides;
        left.set.accepts(one) && right.set.accepts(other)
    }
}

/// Accepts the greedy numerals of one variable.
struct Numerals<'a>(&'a Space<'a>);

impl ImplicitDfa for Numerals<'_> {
    /// The number of digits that may come next; 0 after one that was not allowed.
    type State = u8;

    fn step(&self, _: usize, &allowed: &u8, next: &mut Vec<u8>) {
        let Self(space) = self;
        for digit in 0..space.numeration.radix() {
            if digit < allowed {
                next.push(space.numeration.digits_after(digit));
            } else {
                next.push(0);
            }
        }
    }

    fn accepts(&self, &allowed: &u8) -> bool {
        allowed > 0
    }
}

impl Space<'_> {
    pub(crate) fn and(&self, left: &Set, right: &Set) -> Result<Set> {
        for [one, other] in [[left, right], [right, left]] {
            match one.as_constant() {
                Some(true) => return Ok(other.clone()),
                Some(false) => return Ok(one.clone()),
                None => {}
            }
        }
        let mut tracks = [left.tracks(), right.tracks()].concat();
        tracks.sort_unstable_by(|one, other| other.cmp(one));
        tracks.dedup();
        let product = Product {
            sides: [left, right].map(|set| Side::new(set, &tracks)),
            radix: self.radix(),
        };
        self.build(&tracks, [START; 2], &product)
    }

    pub(crate) fn or(&self, left: &Set, right: &Set) -> Result<Set> {
        Ok(self.minus(&left.complement(), right)?.complement())
    }

    pub(crate) fn minus(&self, left: &Set, right: &Set) -> Result<Set> {
        self.and(left, &right.complement())
    }

    /// The same set, by an automaton that accepts only numerals on these tracks.
    pub(super) fn only_numerals(&self, set: &Set, tracks: &[Track]) -> Result<Set> {
        let mut kept = set.clone();
        for &track in tracks {
            let numerals = self.build(&[track], self.numeration.radix(), &Numerals(self))?;
            kept = self.and(&kept, &numerals)?;
        }
        Ok(kept)
    }

    pub(crate) fn is_empty(&self, set: &Set) -> Result<bool> {
        let numerals = self.only_numerals(set, &set.tracks())?;
        Ok(numerals.as_constant() == Some(false))
    }
}
