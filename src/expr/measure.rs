//! An expression whose value is wanted, and not only its truth.

use super::compile::{ValueProgram, compile_value};
use super::failure::Failure;
use super::interpret::{Evaluated, Interpreter};
use super::parse::parse_filtered;
use super::syntax::{Expr, SyntaxTree};
use super::vocabulary::{Lookup, Query, Vocabulary};
use crate::error::{Error, Result};
use crate::math::quadratic::MAX_BITS;
use crate::math::surd::Surd;

/// Written `E`, or `E if C` to take E only where C holds. Threads share it, each with a tracker.
pub(crate) struct Measure {
    /// For each variable of the vocabulary, whether it is named.
    pub uses: Vec<bool>,
    /// What it asks of the caller, each once.
    pub queries: Vec<Query>,
    pub(super) formula: SyntaxTree,
    pub(super) filter: Option<Expr>,
    pub(super) compiled: ValueProgram,
}

impl Measure {
    pub(crate) fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Self> {
        let parsed = parse_filtered(text, vocabulary).map_err(|error| match error {
            Error::Expr(mistake) => Error::BadMeasure(mistake),
            other => other,
        })?;
        if matches!(parsed.formula.expr, Expr::Implies { .. }) {
            return Err(Error::invalid(
                "'P implies E' is only true or false; to take E where P holds, write 'E if P'",
            ));
        }
        Ok(Self {
            compiled: compile_value(&parsed.formula, parsed.filter.as_ref(), &parsed.uses),
            uses: parsed.uses,
            queries: parsed.queries,
            formula: parsed.formula,
            filter: parsed.filter,
        })
    }

    /// `None` where the filter does not hold.
    pub(super) fn interpret(&self, values: &[i128], lookup: Lookup) -> Evaluated<Option<Surd>> {
        let formula = &self.formula;
        let interpreter = Interpreter {
            field: &formula.field,
            values,
            lookup,
        };
        if let Some(filter) = &self.filter
            && !interpreter.truth(filter)?
        {
            return Ok(None);
        }
        let number = interpreter.value(&formula.expr)?;
        if number.bits() > MAX_BITS {
            return Err(Failure::Domain(
                "its value is too long to report (over 4,900 digits)",
            ));
        }
        Ok(Some(number))
    }
}
