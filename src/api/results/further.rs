//! How an answer ends in either game: with its further values, and any explanation.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Number;

use crate::value::{Valuation, Value};

#[derive(Clone, Debug)]
pub(in crate::api) struct Further {
    pub valuation: Valuation,
    /// The values to show, in order.
    values: Vec<Value>,
    /// Lines of text, of which some are blank or indented.
    pub explanation: Vec<String>,
}

/// A further value that is a number.
pub(super) struct Shown {
    name: &'static str,
    label: &'static str,
    pub digits: String,
}

impl Further {
    pub(super) fn new(valuation: Valuation, values: &[Value]) -> Self {
        Self {
            valuation,
            values: values.to_vec(),
            explanation: Vec::new(),
        }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = Shown> {
        let valuation = self.valuation;
        self.values.iter().filter_map(move |&value| {
            let (label, digits) = match value {
                Value::Distance => ("Distance", valuation.distance.unwrap_or(0).to_string()),
                Value::Grundy => ("Grundy value", valuation.grundy.unwrap_or(0).to_string()),
                Value::Strength => (
                    "Strength",
                    format!("{:.6}", valuation.strength.unwrap_or(0.0)),
                ),
                Value::Moves => return None,
            };
            let name = value.name();
            Some(Shown {
                name,
                label,
                digits,
            })
        })
    }
}

/// Each line starts with a line break, so that the whole can follow a sentence.
impl fmt::Display for Further {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for number in self.numbers() {
            write!(f, "\n{}: {}", number.label, number.digits)?;
        }
        for line in &self.explanation {
            write!(f, "\n{line}")?;
        }
        Ok(())
    }
}

impl Serialize for Further {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        for number in self.numbers() {
            // Through the text, so that a strength has the same six decimals everywhere.
            fields.serialize_entry(number.name, &number.digits.parse::<Number>().ok())?;
        }
        if !self.explanation.is_empty() {
            let lines = self.explanation.iter().map(|line| line.trim());
            let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
            fields.serialize_entry("explanation", &lines)?;
        }
        fields.end()
    }
}
