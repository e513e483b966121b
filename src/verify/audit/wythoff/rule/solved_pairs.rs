//! The pairs under a rule: solved afresh, and then audited.

use serde_json::json;

use super::solution::RuleSolution;
use crate::error::Result;
use crate::job::Job;
use crate::verify::audit::finding::solver_disagrees;
use crate::wythoff::custom::first_pairs;
use crate::wythoff::{Pair, Piles, Rules};

/// The pairs numbered from 0 to `last`. Nothing says how far out they lie, so the solver finds
/// them first, and the auditor then derives every loss of the rectangle that they span.
/// It trusts the solver in one thing: that a row with no loss there has none further out.
pub(crate) fn audited_pairs(rules: &Rules, last: u64, job: &Job) -> Result<Vec<Pair>> {
    rules.check_pairs()?;
    let solved = first_pairs(&rules.moves_as_rule()?, last, job)?;
    let mut corner = Piles::<u64>::default();
    for pair in &solved {
        corner = Piles::new(pair.a, corner.m.max(pair.b as u64));
    }
    let truth = RuleSolution::derive(rules, corner, &[], job)?;
    let mut derived = Vec::new();
    for Piles { n, m } in truth.losses().filter(|loss| loss.n <= loss.m) {
        derived.push(Pair {
            a: n as u64,
            b: m as u128,
        });
    }
    if derived != solved {
        let agreed = derived.iter().zip(&solved).take_while(|(x, y)| x == y);
        let position = json!({"k": agreed.count()}).to_string();
        return Err(solver_disagrees(&position));
    }
    Ok(derived)
}
