//! The first loss in each of some rows, however far along it lies.

use super::by_row::{losses_among, losses_by_row};
use super::custom::RuleTable;
use super::extent::Extent;
use super::method::Method;
use super::piles::MAX_BOUND;
use super::rules::Rules;
use super::solving::Solving;
use crate::error::{Error, Result};
use crate::job::Job;

const LEAST_REACH: u64 = 64;
/// Under a rule a row may have no loss at all, so the search gives up at this multiple of its
/// first bound.
const SEARCH_FACTOR_UNDER_RULE: u64 = 32;

/// Visits, for each n up to `last_row`, the least m at which (n, m) is a loss. The rows are solved
/// twice as far each time, until each has shown one.
pub(crate) fn for_each_partner(
    rules: &Rules,
    last_row: u64,
    job: &Job,
    visit: &mut dyn FnMut(u64) -> Result<()>,
) -> Result<()> {
    let custom = Method::of(rules).custom();
    let mut reach = (2 * last_row).clamp(LEAST_REACH, MAX_BOUND);
    let furthest = match custom {
        Some(_) => reach
            .saturating_mul(SEARCH_FACTOR_UNDER_RULE)
            .min(MAX_BOUND),
        None => MAX_BOUND,
    };
    let mut row = 0;
    loop {
        let square = Solving::new(rules, Extent::Bound(reach), &[], job)?;
        let losses = match &custom {
            Some(moves) => {
                let strip = RuleTable::solve_rows(moves, last_row, reach, &[], job)?;
                losses_among(strip.rows_from(0), reach + 1)
            }
            None => losses_by_row(&square)?,
        };
        for loss in losses {
            job.check_cancelled()?;
            let (n, m) = loss?;
            if n > row {
                break;
            }
            if n == row {
                visit(m)?;
                if row == last_row {
                    return Ok(());
                }
                row += 1;
            }
        }
        if reach == furthest {
            return Err(Error::invalid(format!(
                "the pile {row} has no partner: no ({row}, m) is a loss for m up to {reach}"
            )));
        }
        reach = furthest.min(2 * reach);
    }
}
