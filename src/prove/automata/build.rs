//! Makes an automaton from a description of its states.

use std::hash::Hash;

use super::minimise::minimise;
use super::numbering::Numbering;
use super::set::{Layer, LayeredDfa, Set, State, Track};
use super::space::Space;
use crate::error::{Error, Result};
use crate::job::Reservation;
use crate::words::grouped;

/// The states of one automaton, in all its layers, before it is minimised.
const MOST_STATES: usize = 4_000_000;
/// Limits are looked at once in this many states.
const STATES_PER_REPORT: usize = 256;
/// A new state costs as much time as this many visits to a transition, and so does starting a
/// build.
const STEPS_PER_STATE: usize = 8;
const STEPS_PER_BUILD: usize = 1000;
/// Beside a state itself: its hash, its slot, and its class while minimising.
const BYTES_PER_ENTRY: usize = 32;
/// While a vector grows, the old and the new are both alive.
const GROWTH: usize = 3;
/// The allocations of an automaton, however small it is.
const BYTES_PER_LAYER: usize = 256;

/// A DFA that is given by its transition function, on states of any type.
pub(super) trait ImplicitDfa {
    type State: Clone + Eq + Hash;

    /// Adds to `next` the state after each digit of the track of one layer.
    fn step(&self, layer: usize, state: &Self::State, next: &mut Vec<Self::State>);

    /// Asked between columns only.
    fn accepts(&self, state: &Self::State) -> bool;

    /// The numbers that a state holds on the heap.
    fn weight(_: &Self::State) -> usize {
        0
    }
}

impl Space<'_> {
    /// The minimal automaton of an implicit DFA. `tracks` descend, and there is at least one.
    pub(super) fn build<B: ImplicitDfa>(
        &self,
        tracks: &[Track],
        start: B::State,
        implicit: &B,
    ) -> Result<Set> {
        self.spend(STEPS_PER_BUILD)?;
        let mut meter = GrowthMeter::new::<B>(self);
        let mut states: Vec<Numbering<B::State>> = vec![Numbering::default(); tracks.len()];
        states[0].insert(start);
        let empty_layer = |&track| Layer {
            track,
            next: Vec::new(),
        };
        let mut layers: Vec<Layer> = tracks.iter().map(empty_layer).collect();
        let mut row = Vec::new();
        while layers[0].next.len() < states[0].len() * self.radix() {
            for (index, layer) in layers.iter_mut().enumerate() {
                let following = (index + 1) % tracks.len();
                while let Some(state) = states[index].get_index(layer.next.len() / self.radix()) {
                    implicit.step(index, state, &mut row);
                    for next in row.drain(..) {
                        let weight = B::weight(&next);
                        let (number, is_new) = states[following].insert_full(next);
                        meter.count(weight, is_new)?;
                        layer.next.push(number as State);
                    }
                }
            }
        }
        meter.report()?;
        let verdicts = states[0].iter().map(|state| implicit.accepts(state));
        let mut accepting = verdicts.collect();
        drop(states);
        minimise(self, &mut layers, &mut accepting)?;
        self.finish(layers, accepting, meter.memory)
    }

    fn finish(
        &self,
        layers: Vec<Layer>,
        accepting: Vec<bool>,
        mut memory: Reservation,
    ) -> Result<Set> {
        if let [truth] = accepting[..] {
            return Ok(Set::constant(truth));
        }
        let mut bytes = accepting.capacity();
        for layer in &layers {
            bytes += BYTES_PER_LAYER + layer.next.capacity() * size_of::<State>();
        }
        memory.resize(bytes as u128, an_automaton)?;
        Ok(Set::of(LayeredDfa {
            layers,
            accepting,
            _memory: memory,
        }))
    }
}

fn an_automaton() -> String {
    "an automaton of this proof".into()
}

/// Measures an automaton as it grows, and fails at the limit on states, work or memory.
struct GrowthMeter<'a> {
    space: &'a Space<'a>,
    bytes_per_state: usize,
    states: usize,
    heap_bytes: usize,
    unreported_steps: usize,
    memory: Reservation,
}

impl<'a> GrowthMeter<'a> {
    fn new<B: ImplicitDfa>(space: &'a Space) -> Self {
        let row_bytes = space.radix() * size_of::<State>();
        Self {
            space,
            bytes_per_state: GROWTH * (size_of::<B::State>() + BYTES_PER_ENTRY + row_bytes),
            states: 0,
            heap_bytes: 0,
            unreported_steps: 0,
            memory: Reservation::default(),
        }
    }

    /// Counts one transition, to a state of this weight.
    fn count(&mut self, weight: usize, is_new: bool) -> Result<()> {
        self.unreported_steps += 1 + weight;
        if !is_new {
            return Ok(());
        }
        self.unreported_steps += STEPS_PER_STATE;
        self.heap_bytes += weight * size_of::<State>();
        self.states += 1;
        if self.states.is_multiple_of(STATES_PER_REPORT) {
            self.report()?;
        }
        Ok(())
    }

    fn report(&mut self) -> Result<()> {
        if self.states > MOST_STATES {
            return Err(Error::ProofLimit(format!(
                "an automaton passes {} states",
                grouped(MOST_STATES)
            )));
        }
        let bytes = self.states * self.bytes_per_state + self.heap_bytes;
        self.memory.resize(bytes as u128, an_automaton)?;
        self.space.spend(std::mem::take(&mut self.unreported_steps))
    }
}
