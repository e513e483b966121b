//! The rows, grids and lists of Wythoff's game.

mod pairs;
mod pile_lists;
mod places;
mod positions;
mod solved_truth;

use super::file::{Covered, TextFile};
use super::form::Form;
use super::kind::TableKind;
use super::layout::Orientation;
use crate::error::{ErrorKind, Result};
use crate::job::Job;
use crate::wythoff::Rules;

pub(super) fn audit(file: &TextFile, rules: &Rules, job: &Job) -> Result<Covered> {
    match file.plan.kind {
        TableKind::Pairs => pairs::audit_pair_rows(file, rules, job),
        TableKind::Partners => pile_lists::audit_partners(file, rules, job),
        TableKind::PositionsOf { grundy, is_larger } => {
            pile_lists::audit_positions_of(file, grundy, is_larger, rules, job)
        }
        _ if matches!(file.plan.form, Form::Grid { .. }) => audit_grid(file, rules, job),
        _ => positions::audit_position_rows(file, rules, job),
    }
}

/// A grid is right if it is so in any orientation. Otherwise the usual one names what is wrong,
/// unless another gets further.
fn audit_grid(file: &TextFile, rules: &Rules, job: &Job) -> Result<Covered> {
    let mut best = positions::audit_position_rows(file, rules, job);
    for orientation in Orientation::UNUSUAL {
        let checked = match &best {
            Ok(covered) if !covered.verdict.holds() => covered.verdict.checked,
            Err(error) if error.kind() == ErrorKind::Input => u128::MAX,
            _ => break,
        };
        let turned = file.turned(orientation);
        match turned.and_then(|turned| positions::audit_position_rows(&turned, rules, job)) {
            Ok(covered) if covered.verdict.holds() || covered.verdict.checked > checked => {
                best = Ok(covered);
            }
            Err(error) if !error.is_refusal() => return Err(error),
            _ => {}
        }
    }
    best
}
