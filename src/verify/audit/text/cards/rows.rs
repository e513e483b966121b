//! The rows of a card table in text, against a fresh solution that has passed its own audit.
//!
//! One total is in memory at a time, and each is solved once: rows that do not come total by total
//! are sorted first. With unlimited cards, one solution serves all the totals.

use std::ops::RangeInclusive;

use super::by_total::check_rows_by_total;
use super::solved::Solved;
use super::solved_sums::SolvedSums;
use super::states::{State, StateColumns};
use super::truth::Truth;
use crate::cards::Rules;
use crate::error::Result;
use crate::job::Job;
use crate::value::{Outcome, Valuation, Value};
use crate::verify::audit::finding::{Audited, Mismatch};
use crate::verify::audit::text::distinct::Distinct;
use crate::verify::audit::text::file::{Covered, TextFile};
use crate::verify::audit::text::form::Form;
use crate::verify::audit::text::record::Record;
use crate::verify::audit::text::shift::{self, Shift};
use crate::verify::audit::text::values::{ValueColumns, WinningMoves, read_flag};
use crate::verify::verdict::{Counterexample, Verdict};
use crate::words::{counted, grouped};

pub(super) fn audit_card_rows(file: &TextFile, rules: &Rules, job: &Job) -> Result<Covered> {
    let value_columns = ValueColumns::of(file);
    let values = value_columns.values();
    rules.check_values(&values)?;
    let mut state_columns = StateColumns::of(file, rules)?;
    let has_only_starts = state_columns.has_only_starts();
    let is_finite = state_columns.unlimited.is_empty();
    let mut survey = Survey::default();
    let total_of = |row: &Record| survey.add(row, &mut state_columns);
    let (greatest, sums) = file.derive(job, total_of, |greatest| {
        let sums = if is_finite {
            Solved::require_room(rules, greatest, &values, job)?;
            None
        } else if has_only_starts {
            // A hint tries the totals one higher.
            Some(SolvedSums::of_starts(rules, greatest + 1, &values, job)?)
        } else {
            Some(SolvedSums::new(rules, greatest, &values, job)?)
        };
        Ok((greatest, sums))
    })?;
    // A b-file whose totals are out of order is wrong where that starts.
    let is_bfile = matches!(file.plan.form, Form::Bfile { .. });
    let auditor = Auditor {
        file,
        rules,
        job,
        over_column: file.column("over"),
        is_in_order: is_bfile || !(survey.rises && survey.falls),
        state_columns,
        value_columns,
        values,
        sums: sums.as_ref(),
        greatest,
    };
    let mut coverage = Coverage::default();
    let verdict = auditor.audit(Shift::None, &mut coverage)?;
    if verdict.holds() {
        let words = format!("{} ({rules})", coverage.in_words(has_only_starts)?);
        return Ok(Covered::holding(verdict, words));
    }
    let hint = if has_only_starts {
        let shifted = |shift| auditor.audit(shift, &mut Coverage::default());
        shift::hint("each total", shifted)?
    } else if survey.has_implied_total {
        Some(format!(
            "Its first row shows that its games start from {greatest}."
        ))
    } else {
        None
    };
    Ok(Covered::failing(verdict, hint))
}

/// What a first look at the totals shows, as far as the rows can be read.
#[derive(Default)]
struct Survey {
    latest: Option<u64>,
    rises: bool,
    falls: bool,
    has_implied_total: bool,
}

impl Survey {
    /// Gives the row's total.
    fn add(&mut self, row: &Record, columns: &mut StateColumns) -> Result<u64> {
        self.has_implied_total |= columns.take_total_from(row)?;
        let total = columns.total(row)?;
        let before = self.latest.replace(total).unwrap_or(total);
        self.rises |= total > before;
        self.falls |= total < before;
        Ok(total)
    }
}

/// How much the rows have covered.
#[derive(Default)]
struct Coverage<'a> {
    /// The total that the rows are now about. Its states are not yet in the counts.
    current: Option<Truth<'a>>,
    totals: u64,
    span: Option<RangeInclusive<u64>>,
    states: u128,
    states_seen: u128,
}

impl Coverage<'_> {
    /// Counts the current total, and frees its memory.
    fn close_total(&mut self) -> Result<()> {
        let Some(truth) = self.current.take() else {
            return Ok(());
        };
        let total = truth.total();
        let span = self.span.take().unwrap_or(total..=total);
        self.span = Some(total.min(*span.start())..=total.max(*span.end()));
        self.totals += 1;
        let seen = truth.seen()?;
        self.states += seen.states;
        self.states_seen += seen.looked_up;
        Ok(())
    }

    fn in_words(mut self, has_only_starts: bool) -> Result<String> {
        self.close_total()?;
        let (first, last) = self.span.unwrap_or(0..=0).into_inner();
        let totals = if first == last {
            format!("total {first}")
        } else {
            format!("{} from {first} to {last}", counted(self.totals, "total"))
        };
        let all = counted(self.states, "state");
        Ok(if has_only_starts {
            format!("the start positions of {totals}")
        } else if self.states_seen == self.states {
            format!("all {all} of {totals}")
        } else {
            format!("{} of the {all} of {totals}", grouped(self.states_seen))
        })
    }
}

struct Auditor<'a> {
    file: &'a TextFile,
    rules: &'a Rules,
    job: &'a Job,
    state_columns: StateColumns<'a>,
    value_columns: ValueColumns,
    over_column: Option<usize>,
    values: Vec<Value>,
    /// Whether the rows of each total come together.
    is_in_order: bool,
    /// `None` for a deck of finite cards.
    sums: Option<&'a SolvedSums>,
    greatest: u64,
}

impl<'a> Auditor<'a> {
    fn audit(&self, shift: Shift, coverage: &mut Coverage<'a>) -> Result<Verdict> {
        let check = |row: &Record| self.check(row, shift, coverage);
        if self.is_in_order {
            return self.file.check_rows(self.job, check);
        }
        let total_of = |row: &Record| self.state_columns.total(row);
        check_rows_by_total(self.file, self.job, total_of, check)
    }

    fn check(
        &self,
        row: &Record,
        shift: Shift,
        coverage: &mut Coverage<'a>,
    ) -> Result<Option<Counterexample>> {
        let total = self.state_columns.total(row)?;
        if total > self.greatest {
            return Err(self.file.out_of_reach());
        }
        let total = u64::try_from(shift.of(total.into())?).unwrap_or(u64::MAX);
        let state = match self.state_columns.state(row, total)? {
            Audited::Sound(state) => state,
            Audited::Wrong(found) => return Ok(Some(found)),
        };
        if let Some(sums) = self.sums
            && !sums.game.can_spend(state.untold)
        {
            return Ok(Some(state.out_of_reach(self.rules)));
        }
        let solved = match &mut coverage.current {
            Some(solved) if solved.total() == total => solved,
            _ => {
                coverage.close_total()?;
                coverage.current.insert(self.truth_of(total)?)
            }
        };
        let mismatch = self.first_mismatch(row, &state, solved)?;
        Ok(mismatch.map(|mismatch| state.with_wrong(mismatch, self.rules)))
    }

    fn truth_of(&self, total: u64) -> Result<Truth<'a>> {
        let Some(solved) = self.sums else {
            let solved = Solved::new(self.rules, total, &self.values, self.job)?;
            return Ok(Truth::Finite(Box::new(solved)));
        };
        let seen =
            (!self.state_columns.has_only_starts()).then(|| Box::new(Distinct::new(self.job)));
        Ok(Truth::Unlimited {
            solved,
            total,
            seen,
        })
    }

    fn first_mismatch(
        &self,
        row: &Record,
        state: &State,
        solved: &mut Truth,
    ) -> Result<Option<Mismatch>> {
        let is_past_zero = state.sum < 0;
        let truth = if is_past_zero {
            self.valuation_past_zero()
        } else {
            solved.look_up(state)?
        };
        let moves = || {
            if is_past_zero {
                return Ok(WinningMoves::of_numbers(Vec::new()));
            }
            Ok(WinningMoves::of_numbers(solved.winning_cards(state)?))
        };
        let mover = state.mover(self.rules);
        let mismatch = self
            .value_columns
            .first_mismatch(row, &truth, mover, moves)?;
        if mismatch.is_none()
            && let Some(column) = self.over_column
        {
            let stated = read_flag(&row.text(column))?;
            let is_over = state.is_over(self.rules, &self.state_columns.unlimited);
            return Ok((stated != is_over).then(|| Mismatch::new("over", stated, is_over)));
        }
        Ok(mismatch)
    }

    /// A card above the sum either ends the game as reaching 0 does, or loses it on the spot.
    fn valuation_past_zero(&self) -> Valuation {
        if self.rules.allows_overshoot() {
            return Valuation::terminal(self.rules.is_misere());
        }
        Valuation {
            outcome: Outcome::Win,
            distance: Some(0),
            grundy: Some(0),
            strength: Some(1.0),
        }
    }
}
