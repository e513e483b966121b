//! What an audit finds: counts if all is well, or else the first value that is wrong.

use std::ops::AddAssign;

use serde_json::Value as Json;

use crate::error::{Error, Result};
use crate::value::Outcome;
use crate::verify::verdict::Counterexample;

/// The values that a look-up shows only when it is asked to.
const SHOWN_ON_REQUEST: [&str; 3] = ["distance", "grundy", "strength"];

/// The result of an audit that could be carried out.
pub(crate) enum Audited<T> {
    /// Every value follows from the rules; with what was counted on the way.
    Sound(T),
    /// Where the table first departs from the rules.
    Wrong(Counterexample),
}

impl<T> Audited<T> {
    /// The same verdict, with something else counted.
    pub(super) fn with<U>(self, counted: U) -> Audited<U> {
        match self {
            Self::Sound(_) => Audited::Sound(counted),
            Self::Wrong(found) => Audited::Wrong(found),
        }
    }

    /// For the audit of a fresh solution. If that is wrong, the solver or the auditor has a bug,
    /// which must not pass for a mistake in the user's table.
    pub(super) fn or_solver_fault(self) -> Result<T> {
        match self {
            Self::Sound(counts) => Ok(counts),
            Self::Wrong(found) => {
                let position = Json::Object(found.variables).to_string();
                Err(solver_disagrees(&position))
            }
        }
    }
}

/// The size of a table, or of a part of one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub states: u128,
    pub losses: u128,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.states += other.states;
        self.losses += other.losses;
    }
}

/// A value that is not what the rules give.
pub(crate) struct Mismatch {
    /// What the table calls the value.
    value: &'static str,
    stored: Json,
    expected: Json,
}

impl Mismatch {
    pub(super) fn new(
        value: &'static str,
        stored: impl Into<Json>,
        expected: impl Into<Json>,
    ) -> Self {
        Self {
            value,
            stored: stored.into(),
            expected: expected.into(),
        }
    }

    pub(super) fn of_outcome(stored: Outcome, expected: Outcome) -> Self {
        Self::new("outcome", stored.name(), expected.name())
    }

    /// The same, with something else said of what was expected.
    pub(super) fn expecting(self, expected: &str) -> Self {
        Self {
            expected: expected.into(),
            ..self
        }
    }

    /// The counterexample at the position with these variables, which `command` looks up.
    pub(super) fn at<'a>(
        self,
        position: impl IntoIterator<Item = (&'a str, Json)>,
        mut command: String,
    ) -> Counterexample {
        if SHOWN_ON_REQUEST.contains(&self.value) {
            command += " --with ";
            command += self.value;
        }
        let details = [
            ("value", self.value.into()),
            ("stored", self.stored),
            ("expected", self.expected),
        ];
        Counterexample::new(position.into_iter().chain(details), command)
    }
}

pub(super) fn solver_disagrees(position: &str) -> Error {
    Error::invalid(format!(
        "the solver and the auditor disagree at {position}; please report this"
    ))
}
