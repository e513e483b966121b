//! Compares a table under a rule with what the auditor derives.

use super::solution::RuleSolution;
use crate::error::Result;
use crate::job::Job;
use crate::value::{Cells, Valuation, Value};
use crate::verify::audit::finding::{Audited, Counts, Mismatch};
use crate::verify::audit::wythoff::place::wrong_in_position;
use crate::wythoff::{Piles, Rules, Stream};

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
