//! Holds a table under a rule to what the auditor derives.

use serde_json::json;

use super::solution::RuleSolution;
use crate::error::Result;
use crate::job::Job;
use crate::value::{Cells, Valuation, Value};
use crate::verify::audit::finding::solver_disagrees;
use crate::verify::audit::finding::{Audited, Counts, Mismatch};
use crate::verify::audit::wythoff::place::wrong_in_position;
use crate::wythoff::custom::first_pairs;
use crate::wythoff::{Pair, Piles, Rules, Stream};

/// `cells` are the square up to `bound`, row after row, cut anywhere.
pub(crate) fn audit_square(
    rules: &Rules,
    bound: u64,
    values: &[Value],
    cells: Stream<'_, Cells>,
    job: &Job,
) -> Result<Audited<Counts>> {
    let truth = RuleSolution::derive(rules, Piles::new(bound, bound), values, job)?;
    let side = bound + 1;
    let task = job.progress.start("positions", side * side);
    let mut checked = 0;
    for piece in cells {
        let piece = piece?;
        for at in 0..piece.length {
            let position = Piles::new(checked / side, checked % side);
            if let Some(mismatch) = first_mismatch(piece.get(at), truth.valuation(position)) {
                return Ok(Audited::Wrong(wrong_in_position(rules, position, mismatch)));
            }
            checked += 1;
        }
        task.advance(piece.length as u64)?;
    }
    Ok(Audited::Sound(Counts {
        states: checked.into(),
        losses: truth.loss_count(),
    }))
}

fn first_mismatch(stored: Valuation, truth: Valuation) -> Option<Mismatch> {
    if stored.outcome != truth.outcome {
        Some(Mismatch::of_outcome(stored.outcome, truth.outcome))
    } else if stored.distance != truth.distance {
        Some(Mismatch::new("distance", stored.distance, truth.distance))
    } else if stored.grundy != truth.grundy {
        Some(Mismatch::new("grundy", stored.grundy, truth.grundy))
    } else {
        None
    }
}

/// The pairs numbered from 0 to `last`. Nothing says how far out they lie, so the solver finds
/// them first, and the auditor then derives every loss of the rectangle that they span.
/// That a row with no loss there has none further out is the one thing that it does not derive.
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
