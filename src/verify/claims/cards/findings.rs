//! Adds up what the pieces of a total show, in whatever order they come.

use std::cmp::Ordering;

use crate::cards::Segment;
use crate::expr::{Extremes, Extremum};
use crate::value::Valuation;
use crate::verify::claims::sighting::{Sighting, Undefined};

/// A state of the game, with its values.
#[derive(Clone)]
pub(super) struct State {
    /// The copies played of each card value.
    pub played: Vec<u64>,
    pub valuation: Valuation,
}

impl State {
    /// In table order, the highest card is the leading digit.
    fn precedes(&self, other: &Self) -> bool {
        self.played.iter().rev().lt(other.played.iter().rev())
    }

    /// Whether it comes before every state of a segment.
    pub(super) fn precedes_all_of(&self, segment: &Segment) -> bool {
        let first = segment.low.iter().chain(segment.high);
        self.played.iter().rev().lt(first.rev())
    }
}

/// Something found, and where.
struct At<T> {
    state: State,
    what: T,
}

#[derive(Default)]
pub(super) struct Findings {
    first_false: Option<State>,
    failures: u64,
    undefined: Option<At<Undefined>>,
    least: Option<At<Extremum>>,
    greatest: Option<At<Extremum>>,
}

/// The findings of a whole total, as if it were one piece with only these states in it.
pub(super) struct Summary {
    pub sighting: Sighting,
    pub states: Vec<State>,
}

impl Findings {
    /// `state_at` gives the state with an index in the piece that was sighted.
    pub(super) fn add(&mut self, sighting: Sighting, state_at: impl Fn(u64) -> State) {
        self.failures += sighting.failures;
        if let Some(state) = sighting.first_false.map(&state_at)
            && self
                .first_false
                .as_ref()
                .is_none_or(|first| state.precedes(first))
        {
            self.first_false = Some(state);
        }
        if let Some(what) = sighting.undefined {
            let state = state_at(what.index);
            if self
                .undefined
                .as_ref()
                .is_none_or(|first| state.precedes(&first.state))
            {
                self.undefined = Some(At { state, what });
            }
        }
        if let Some(Extremes { least, greatest }) = sighting.extremes {
            improve(&mut self.least, least, Ordering::Less, &state_at);
            improve(&mut self.greatest, greatest, Ordering::Greater, &state_at);
        }
    }

    pub(super) fn first_false(&self) -> Option<&State> {
        self.first_false.as_ref()
    }

    /// The first state so far at which a check in table order would stop.
    pub(super) fn end(&self, goes_on: bool) -> Option<&State> {
        let undefined = self.undefined.as_ref().map(|first| &first.state);
        match self.first_false.as_ref().filter(|_| !goes_on) {
            Some(state) if undefined.is_none_or(|other| state.precedes(other)) => Some(state),
            _ => undefined,
        }
    }

    /// Leaves out what a check in table order would not have come to.
    pub(super) fn summarise(mut self, goes_on: bool) -> Summary {
        let end = self.end(goes_on).cloned();
        let is_reached = |state: &State| end.as_ref().is_none_or(|end| !end.precedes(state));
        self.undefined = self.undefined.filter(|first| is_reached(&first.state));

        let mut states = Vec::new();
        let mut index_of = |state: State| {
            states.push(state);
            states.len() as u64 - 1
        };
        let mut sighting = Sighting {
            failures: self.failures,
            first_false: self.first_false.map(&mut index_of),
            ..Sighting::default()
        };
        if let Some(At { state, what }) = self.undefined {
            let index = index_of(state);
            sighting.undefined = Some(Undefined { index, ..what });
        }
        if let Some(least) = self.least
            && let Some(greatest) = self.greatest
        {
            let mut reading = |record: At<Extremum>| Extremum {
                index: index_of(record.state),
                ..record.what
            };
            sighting.extremes = Some(Extremes {
                least: reading(least),
                greatest: reading(greatest),
            });
        }
        Summary { sighting, states }
    }
}

/// Of two equal values, the record is the one that comes first in table order.
fn improve(
    record: &mut Option<At<Extremum>>,
    what: Extremum,
    better: Ordering,
    state_at: impl Fn(u64) -> State,
) {
    let ordering = match record {
        Some(record) => what.value.compare(&record.what.value),
        None => better,
    };
    if ordering == better.reverse() {
        return;
    }
    let state = state_at(what.index);
    if ordering == better
        || record
            .as_ref()
            .is_some_and(|old| state.precedes(&old.state))
    {
        *record = Some(At { state, what });
    }
}
