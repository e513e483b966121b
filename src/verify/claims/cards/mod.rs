//! A claim about every state of some card totals.
//!
//! States are checked while their total is solved, so a claim takes no more memory than a count.
//! [`sweep`] takes each piece from the solver. Where it can, it checks a segment against [`masks`];
//! elsewhere [`columns`] turns the states into batches. Tiers are solved from the last, so states
//! come in no useful order, and [`findings`] keeps what comes first in table order.

mod columns;
mod findings;
mod masks;
mod sweep;
#[cfg(test)]
mod tests;

use std::ops::{Range, RangeInclusive};

use self::columns::{LEADING_NAMES, LONGEST_SEGMENT, Pattern, has_many_keys};
use self::findings::{State, Summary};
use self::sweep::{Sweep, Swept, takes_masks};
use super::inquiry::Inquiry;
use super::variables::{shown_values, values_used, with_flag, with_value_names};
use crate::cards::{Keep, Layout, Rules, Segments, TierPlan, states_before};
use crate::error::Result;
use crate::expr::Vocabulary;
use crate::job::Job;
use crate::math::json::integer;
use crate::value::Value;
use crate::verify::checker::{Checker, Domain, Finding, Recorder};
use crate::verify::tally::{Extras, Tally};
use crate::verify::verdict::{Counterexample, Verdict};
use crate::words::joined;

/// Masks do best with segments of about the square root of the states over this.
const SEGMENT_BALANCE: u128 = 256;
const SHORT_SEGMENT: usize = 256;

pub(crate) struct CardClaim<'a> {
    inquiry: Inquiry,
    /// The claim's variables, by column.
    names: Vec<String>,
    values: Vec<Value>,
    rules: Rules,
    totals: Range<u64>,
    job: &'a Job,
}

impl<'a> CardClaim<'a> {
    pub(crate) fn new(
        text: &str,
        extras: &Extras,
        rules: &Rules,
        totals: &RangeInclusive<u64>,
        job: &'a Job,
    ) -> Result<Self> {
        let mut names = Vec::from(LEADING_NAMES.map(String::from));
        for value in rules.deck().values() {
            names.push(format!("left_{value}"));
        }
        let vocabulary = Vocabulary {
            variables: with_value_names(names),
            ..Vocabulary::default()
        };
        let inquiry = Inquiry::new(text, extras, &vocabulary)?;
        let values = values_used(&inquiry);
        // If the largest total does not fit, say so before any work is done.
        TierPlan::for_last_of(rules, totals, &values, Keep::Working, job)?;
        Ok(Self {
            inquiry,
            names: vocabulary.variables,
            values,
            rules: rules.clone(),
            totals: *totals.start()..totals.end() + 1,
            job,
        })
    }

    fn check_total(&self, total: u64) -> Result<Finding> {
        let plan = TierPlan::fastest(&self.rules, total, &self.values, Keep::Working, self.job)?;
        let segments = Segments::new(&plan.layout, self.longest_segment(&plan));
        Ok(Finding {
            next: total + 1,
            verdict: self.check_layout(&plan.layout, segments)?,
        })
    }

    /// A key's masks cost as much as a few segments, and each segment costs a look-up. Masks pay
    /// only if keys return, so a claim with many keys wants many short segments.
    fn longest_segment(&self, plan: &TierPlan) -> usize {
        if !takes_masks(&self.inquiry, &self.values)
            || !has_many_keys(&self.inquiry.uses, &plan.layout)
        {
            return LONGEST_SEGMENT;
        }
        let balanced = (plan.states / SEGMENT_BALANCE).isqrt();
        balanced.clamp(SHORT_SEGMENT as u128, LONGEST_SEGMENT as u128) as usize
    }

    fn check_layout(&self, layout: &Layout, segments: Segments) -> Result<Verdict> {
        let inquiry = &self.inquiry;
        let pattern = Pattern::new(layout, segments, &inquiry.uses, &self.values);
        let Swept { findings, states } = Sweep::run(inquiry, &pattern, &self.values, self.job)?;
        let checked = match findings.end(inquiry.goes_on()) {
            Some(end) => states_before(layout, &end.played, self.job)? + 1,
            None => states,
        };
        let Summary { sighting, states } = findings.summarise(inquiry.goes_on());
        let describe = |index: u64| Ok(self.describe(layout, &states[index as usize]));
        Ok(Verdict {
            checked,
            ..inquiry.conclude(sighting, describe)?
        })
    }

    fn describe(&self, layout: &Layout, state: &State) -> Counterexample {
        let mut left = Vec::new();
        let mut sum = layout.total;
        for (digit, count) in layout.digits.iter().zip(&state.played) {
            left.push(digit.copies - count);
            sum -= count * digit.value;
        }
        let turns: u64 = state.played.iter().sum();
        let mut numbers = vec![layout.total, sum, turns];
        numbers.extend(&left);
        let mut variables = Vec::new();
        for (name, number) in self.names.iter().zip(numbers) {
            variables.push((name.as_str(), integer(number)));
        }
        for variable in shown_values(&state.valuation) {
            variables.push(variable);
        }

        let mut command = format!("whowins cards {}", layout.total);
        if turns > 0 {
            command += &format!(" --left {}", joined(&left, ","));
        }
        command += &with_flag(&self.values);
        command += &self.rules.flags();
        Counterexample::new(variables, command)
    }
}

impl Checker for CardClaim<'_> {
    fn domain(&self) -> Domain {
        Domain {
            range: self.totals.clone(),
            variable: "total",
            unit: "state",
        }
    }

    fn statement(&self) -> String {
        self.inquiry.claim.text.clone()
    }

    fn blank_tally(&self) -> Tally {
        self.inquiry.blank_tally()
    }

    fn run(&self, range: Range<u64>, record: Recorder) -> Result<()> {
        for total in self.job.progress.each_total(range.start..=range.end - 1) {
            if !record(self.check_total(total?)?)? {
                break;
            }
        }
        Ok(())
    }
}
