//! The variables that hold a position's values. They come after its coordinates.

use std::ops::Range;

use serde_json::Value as Json;

use crate::expr::{CompiledClaim, Counterexample, Interval, Registers, Word};
use crate::math::bits;
use crate::math::json::integer;
use crate::value::{Cells, Planes, Valuation, Value};
use crate::words::joined;

const VALUE_NAMES: [&str; 4] = ["win", "loss", "distance", "grundy"];

/// All the variables of a position, given the names of its coordinates.
pub(crate) fn with_value_names(mut names: Vec<String>) -> Vec<String> {
    names.extend(VALUE_NAMES.map(String::from));
    names
}

/// The further values that a claim names as variables.
pub(crate) fn values_named(claim: &CompiledClaim) -> Vec<Value> {
    let used = ValueVariables::new(&claim.uses);
    let distance = used.distance.and(Some(Value::Distance));
    let grundy = used.grundy.and(Some(Value::Grundy));
    distance.into_iter().chain(grundy).collect()
}

/// The bounds of these variables: a further value is at most what its plane can hold.
pub(crate) fn plane_bounds(planes: Planes) -> [Interval; VALUE_NAMES.len()] {
    let truth = Interval::new(0, 1);
    let number = |bytes: usize| Interval::new(0, (1 << (8 * bytes)) - 1);
    [truth, truth, number(planes.distance), number(planes.grundy)]
}

/// The number of each of these variables, if it is used.
#[derive(Clone, Copy)]
pub(crate) struct ValueVariables {
    win: Option<usize>,
    loss: Option<usize>,
    distance: Option<usize>,
    grundy: Option<usize>,
}

impl ValueVariables {
    pub(crate) fn new(uses: &[bool]) -> Self {
        let first = uses.len() - VALUE_NAMES.len();
        let column = |index: usize| uses[first + index].then_some(first + index);
        let [win, loss, distance, grundy] = std::array::from_fn(column);
        Self {
            win,
            loss,
            distance,
            grundy,
        }
    }

    /// Gives every lane the same outcome.
    #[inline(always)]
    pub(crate) fn set_outcome<T: Word>(self, variables: &mut Registers<T>, is_loss: bool) {
        if let Some(win) = self.win {
            variables.set_line(win, (!is_loss).into(), 0);
        }
        if let Some(loss) = self.loss {
            variables.set_line(loss, is_loss.into(), 0);
        }
    }

    /// Gives some lanes the values of consecutive cells, from `first_cell` on.
    #[inline(always)]
    pub(crate) fn write<T: Word>(
        self,
        variables: &mut Registers<T>,
        lanes: Range<usize>,
        cells: &Cells,
        first_cell: usize,
    ) {
        for (column, is_loss) in [(self.win, false), (self.loss, true)] {
            if let Some(column) = column {
                let slots = &mut variables.column(column)[lanes.clone()];
                bits::unpack(&cells.losses, first_cell, slots, |bit| {
                    T::from(bit == is_loss)
                });
            }
        }
        self.write_planes(variables, lanes, cells, first_cell);
    }

    /// [`Self::write`], but for the outcome.
    #[inline(always)]
    pub(crate) fn write_planes<T: Word>(
        self,
        variables: &mut Registers<T>,
        lanes: Range<usize>,
        cells: &Cells,
        first_cell: usize,
    ) {
        for (column, plane) in [
            (self.distance, &cells.distance),
            (self.grundy, &cells.grundy),
        ] {
            if let Some(column) = column {
                let slots = &mut variables.column(column)[lanes.clone()];
                plane.unpack(first_cell, slots, |number| T::wrap(number.into()));
            }
        }
    }
}

/// A position as a verdict lists it: its coordinates, and then the values that were solved.
pub(crate) fn describe(
    claim: &CompiledClaim,
    coordinates: &[u64],
    valuation: &Valuation,
    command: String,
) -> Counterexample {
    let names = claim.variables.iter().map(String::as_str);
    let mut shown: Vec<_> = names.zip(coordinates.iter().map(integer)).collect();
    shown.extend(shown_outcome(valuation.outcome.is_loss()));
    shown.extend(
        valuation
            .distance
            .map(|number| ("distance", integer(number))),
    );
    shown.extend(valuation.grundy.map(|number| ("grundy", integer(number))));
    Counterexample::new(shown, command)
}

pub(crate) fn shown_outcome(is_loss: bool) -> [(&'static str, Json); 2] {
    [("win", (!is_loss).into()), ("loss", is_loss.into())]
}

/// The part of a counterexample's look-up command that asks for further values.
pub(crate) fn with_flag(values: &[Value]) -> String {
    if values.is_empty() {
        return String::new();
    }
    let names = values.iter().map(|value| value.name());
    format!(" --with {}", joined(names, ","))
}
