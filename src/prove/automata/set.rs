//! A set of tuples, as a deterministic automaton in layers.

use std::rc::Rc;

use crate::job::Reservation;

/// A variable. Within a column, the digit of the newest is read first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Track(pub(super) u64);

/// States are numbered within their layer.
pub(super) type State = u32;
/// In the first layer.
pub(super) const START: State = 0;

/// The states that wait for one track's digit. They lead to the next layer's, and those of the last
/// layer to the first's.
pub(super) struct Layer {
    pub track: Track,
    /// For each state, where each digit leads.
    pub next: Vec<State>,
}

impl Layer {
    pub(super) fn row(&self, state: State, radix: usize) -> &[State] {
        &self.next[state as usize * radix..][..radix]
    }
}

pub(super) struct LayeredDfa {
    /// By descending track. There are none if the set is everything or nothing.
    pub layers: Vec<Layer>,
    /// For each state of the first layer. Every state can be reached.
    pub accepting: Vec<bool>,
    pub _memory: Reservation,
}

/// The tuples whose numerals an automaton accepts. A variable that it does not read may be
/// anything.
///
/// Leading zeros never change its answer. What it says of digits that are no numeral is arbitrary,
/// so an operation that searches through digits must first keep to numerals.
#[derive(Clone)]
pub(crate) struct Set {
    automaton: Rc<LayeredDfa>,
    is_complement: bool,
}

impl Set {
    pub(super) fn of(automaton: LayeredDfa) -> Self {
        Self {
            automaton: Rc::new(automaton),
            is_complement: false,
        }
    }

    /// Every tuple if `truth`, and otherwise none.
    pub(crate) fn constant(truth: bool) -> Self {
        Self::of(LayeredDfa {
            layers: Vec::new(),
            accepting: vec![truth],
            _memory: Reservation::default(),
        })
    }

    #[must_use]
    pub(crate) fn complement(&self) -> Self {
        Self {
            automaton: self.automaton.clone(),
            is_complement: !self.is_complement,
        }
    }

    /// The variables that it reads, newest first.
    pub(crate) fn tracks(&self) -> Vec<Track> {
        self.layers().iter().map(|layer| layer.track).collect()
    }

    /// Its one answer, if it gives the same to all digits.
    pub(crate) fn as_constant(&self) -> Option<bool> {
        (self.states() == 1).then(|| self.accepts(START))
    }

    /// The state after one digit, in a set that reads at most one variable. It starts in state 0.
    pub(crate) fn after(&self, state: State, digit: u8, radix: usize) -> State {
        match self.layers() {
            [] => state,
            [layer] => layer.row(state, radix)[usize::from(digit)],
            _ => unreachable!("the set reads several variables"),
        }
    }

    pub(crate) fn accepts(&self, state: State) -> bool {
        self.automaton.accepting[state as usize] != self.is_complement
    }

    pub(super) fn layers(&self) -> &[Layer] {
        &self.automaton.layers
    }

    /// The number of states between columns.
    pub(super) fn states(&self) -> usize {
        self.automaton.accepting.len()
    }

    /// For each layer, the state from which nothing is accepted, if the set has one. Since the
    /// automaton is minimal, such states form one cycle that every digit follows.
    pub(super) fn dead_states(&self, radix: usize) -> Option<Vec<State>> {
        let cycle_from = |first: State| {
            let mut cycle = Vec::new();
            let mut state = first;
            for layer in self.layers() {
                let row = layer.row(state, radix);
                if row.iter().any(|&next| next != row[0]) {
                    return None;
                }
                cycle.push(state);
                state = row[0];
            }
            (state == first).then_some(cycle)
        };
        let rejecting = (0..self.states() as State).filter(|&state| !self.accepts(state));
        rejecting.into_iter().find_map(cycle_from)
    }
}
