//! A claim, read and ready to evaluate.

use dashu_int::UBig;

use super::compile::compile;
use super::failure::Failure;
use super::interpret::Interpreter;
use super::parse::parse;
use super::program::Program;
use super::syntax::{Expr, SyntaxTree};
use super::vocabulary::{Lookup, Query, Vocabulary};
use crate::error::Result;

/// An expression that should be true at every position. Threads share it, each with a batch.
pub(crate) struct Claim {
    pub text: String,
    /// For each variable of the vocabulary, whether the claim names it.
    pub uses: Vec<bool>,
    /// What it asks of the caller, each once.
    pub queries: Vec<Query>,
    pub(super) formula: SyntaxTree,
    pub(super) program: Program,
}

impl Claim {
    pub(crate) fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Self> {
        let parsed = parse(text, vocabulary)?;
        let program = compile(&parsed.formula, &parsed.uses);
        Ok(Self {
            text: text.trim().into(),
            uses: parsed.uses,
            queries: parsed.queries,
            formula: parsed.formula,
            program,
        })
    }

    /// For a claim `P implies Q`, the claim `not P`: it is false just where the premise holds.
    pub(crate) fn denial_of_premise(&self) -> Option<Self> {
        let formula = SyntaxTree {
            expr: denial_of_premises(&self.formula.expr)?,
            field: self.formula.field.clone(),
        };
        Some(Self {
            text: self.text.clone(),
            uses: self.uses.clone(),
            queries: self.queries.clone(),
            program: compile(&formula, &self.uses),
            formula,
        })
    }

    pub(crate) fn formula(&self) -> &SyntaxTree {
        &self.formula
    }

    /// Its truth at one position, whose values may be of any size.
    pub(crate) fn truth_at(&self, values: &[UBig], lookup: Lookup) -> Result<bool, Failure> {
        let interpreter = Interpreter {
            field: &self.formula.field,
            values,
            lookup,
        };
        interpreter.truth(&self.formula.expr)
    }
}

/// `P implies Q implies R` has the premise `P and Q`, whose denial is `P implies not Q`.
fn denial_of_premises(expr: &Expr) -> Option<Expr> {
    let Expr::Implies {
        premise,
        conclusion,
    } = expr
    else {
        return None;
    };
    let premise = premise.clone();
    Some(match denial_of_premises(conclusion) {
        Some(denial) => Expr::Implies {
            premise,
            conclusion: Box::new(denial),
        },
        None => Expr::Not(premise),
    })
}
