//! A position, as a verdict names it.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::words::{excerpt, joined};

/// A sentence shorter than this is listed whole. Anything else is cut to an excerpt.
const SENTENCE_BYTES: usize = 400;

/// The first place where a check fails. It displays as its variables, as in `k = 3, a = 4, b = 7`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    pub(crate) variables: Map<String, Value>,
    /// The command that looks the position up; empty if there is no such position.
    pub(crate) command: String,
}

impl Counterexample {
    pub(crate) fn new<'a>(
        variables: impl IntoIterator<Item = (&'a str, Value)>,
        command: String,
    ) -> Self {
        let variables = variables
            .into_iter()
            .map(|(name, value)| (name.into(), value))
            .collect();
        Self { variables, command }
    }

    /// Each variable by name, in order. Integers above 2^53 are strings, as in all JSON that
    /// whowins writes.
    pub fn variables(&self) -> &Map<String, Value> {
        &self.variables
    }

    /// The `whowins` command that looks the position up, if there is such a position.
    pub fn command(&self) -> Option<&str> {
        if self.command.is_empty() {
            return None;
        }
        Some(&self.command)
    }

    /// The variables on one line, as in `k = 3, a = 4, b = 7`.
    pub(crate) fn listing(&self) -> String {
        let assignments = self
            .variables
            .iter()
            .map(|(name, value)| format!("{name} = {}", plain_text(value)));
        joined(assignments, ", ")
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.listing())
    }
}

fn plain_text(value: &Value) -> String {
    match value.as_str() {
        Some(text) if text.contains(' ') && text.len() < SENTENCE_BYTES => text.into(),
        _ => excerpt(value.to_string().replace('"', "")),
    }
}
