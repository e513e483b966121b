//! Merges the states that no input tells apart, by the partition refinement of Moore (1956).
//!
//! The states between columns start in two classes, accepting and not. A round goes backwards
//! through the layers: two states stay together if each digit leads them to one class of the next
//! layer. Once a round splits no class of the first layer, the classes are the states of the least
//! automaton. Classes are numbered in order of their first members, so the start stays state 0.

use std::hash::Hash;

use super::numbering::Numbering;
use super::set::{Layer, State};
use super::space::Space;
use crate::error::Result;

/// The states of one layer, sorted into classes.
struct Partition {
    class_of: Vec<State>,
    /// The first state of each class.
    representatives: Vec<usize>,
}

impl Partition {
    fn by<K: Eq + Hash>(keys: impl Iterator<Item = K>) -> Self {
        let mut classes = Numbering::default();
        let mut class_of = Vec::new();
        let mut representatives = Vec::new();
        for (state, key) in keys.enumerate() {
            let (class, is_new) = classes.insert_full(key);
            class_of.push(class as State);
            if is_new {
                representatives.push(state);
            }
        }
        Self {
            class_of,
            representatives,
        }
    }

    fn classes_of(&self, states: &[State]) -> Vec<State> {
        let class_of = |&state: &State| self.class_of[state as usize];
        states.iter().map(class_of).collect()
    }
}

pub(super) fn minimise(
    space: &Space,
    layers: &mut [Layer],
    accepting: &mut Vec<bool>,
) -> Result<()> {
    let radix = space.radix();
    let mut first = Partition::by(accepting.iter());
    let partitions = loop {
        let mut partitions = refine(space, layers, &first)?;
        if partitions[0].representatives.len() == first.representatives.len() {
            break partitions;
        }
        first = partitions.swap_remove(0);
    };
    for (index, layer) in layers.iter_mut().enumerate() {
        let following = &partitions[(index + 1) % partitions.len()];
        let representatives = &partitions[index].representatives;
        let mut next = Vec::with_capacity(representatives.len() * radix);
        for &representative in representatives {
            next.extend(following.classes_of(layer.row(representative as State, radix)));
        }
        layer.next = next;
    }
    let verdicts = first
        .representatives
        .iter()
        .map(|&representative| accepting[representative]);
    *accepting = verdicts.collect();
    Ok(())
}

/// One round: a partition for each layer.
fn refine(space: &Space, layers: &[Layer], first: &Partition) -> Result<Vec<Partition>> {
    let mut partitions: Vec<Partition> = Vec::new();
    for (index, layer) in layers.iter().enumerate().rev() {
        space.spend(layer.next.len())?;
        let targets = partitions.last().unwrap_or(first).classes_of(&layer.next);
        let rows = targets.chunks(space.radix());
        partitions.push(match index {
            0 => Partition::by(rows.zip(&first.class_of)),
            _ => Partition::by(rows),
        });
    }
    partitions.reverse();
    Ok(partitions)
}
