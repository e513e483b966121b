//! The rows and lists of the card game.

mod by_total;
mod rows;
mod solved;
mod solved_sums;
mod states;
mod total_lists;
mod truth;

use super::file::{Covered, TextFile};
use super::kind::TableKind;
use crate::cards::Rules;
use crate::error::Result;
use crate::job::Job;

pub(super) fn audit(file: &TextFile, rules: &Rules, job: &Job) -> Result<Covered> {
    match file.plan.kind {
        TableKind::Totals(outcome) => total_lists::audit_totals(file, outcome, rules, job),
        TableKind::FirstTotals => total_lists::audit_first_totals(file, rules, job),
        _ => rows::audit_card_rows(file, rules, job),
    }
}
