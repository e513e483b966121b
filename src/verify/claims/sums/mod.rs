//! A claim about every state of some totals, in a card game with unlimited cards.
//!
//! One solve serves all the totals. A total has every state of the total that is the least card
//! below it, so a claim that does not name the total is checked only on the few that are new.

mod lanes;

use std::ops::{Range, RangeInclusive};

use self::lanes::{LEADING_NAMES, Lanes, SAME_GRUNDY, State, TABLES, TOTAL_COLUMN};
use super::inquiry::Inquiry;
use super::variables::{shown_values, values_named, with_flag, with_value_names};
use crate::cards::{
    EarlierTotals, Keep, PlayedCards, Rules, Solving, Source, SumListing, SumSlice, step_between,
};
use crate::error::{Error, Result};
use crate::expr::Vocabulary;
use crate::job::{Job, in_order};
use crate::math::json::integer;
use crate::value::Value;
use crate::verify::checker::{Checker, Domain, Finding, Recorder};
use crate::verify::tally::{Extras, Tally};
use crate::verify::verdict::{Counterexample, Verdict};
use crate::words::joined;

const PIECE_CELLS: u64 = 1 << 13;

pub(crate) struct SumClaim<'a> {
    inquiry: Inquiry,
    /// The claim's variables, by column.
    names: Vec<String>,
    values: Vec<Value>,
    rules: Rules,
    totals: RangeInclusive<u64>,
    job: &'a Job,
}

/// What a total passes on to the one that is the least card above it.
#[derive(Clone, Copy)]
struct Inherited {
    checked: u128,
    failures: Option<u128>,
}

/// Says why a variable of other decks is missing, which is more help than calling it unknown.
fn require_meaning(text: &str, rules: &Rules) -> Result<()> {
    for word in text.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
        if word == "turns" {
            return Err(Error::invalid(
                "turns has no meaning with unlimited cards: one sum is reached after different \
                 numbers of them. A state's values do not depend on its total, so a claim about \
                 sum covers the starts",
            ));
        }
        if let Some(Ok(card)) = word.strip_prefix("left_").map(str::parse)
            && rules.deck().is_unlimited(card)
        {
            return Err(Error::invalid(format!(
                "left_{card} has no meaning: the {card} never runs out"
            )));
        }
    }
    Ok(())
}

impl<'a> SumClaim<'a> {
    pub(crate) fn new(
        text: &str,
        extras: &Extras,
        rules: &Rules,
        totals: &RangeInclusive<u64>,
        job: &'a Job,
    ) -> Result<Self> {
        require_meaning(text, rules)?;
        if let Some(measure) = &extras.extremes {
            require_meaning(measure, rules)?;
        }
        let finite = rules.deck().values();
        let mut names = Vec::from(LEADING_NAMES.map(String::from));
        names.extend(finite.iter().map(|value| format!("left_{value}")));
        let vocabulary = Vocabulary {
            variables: with_value_names(names),
            tables: if finite.is_empty() { TABLES } else { &[] },
            ..Vocabulary::default()
        };
        let inquiry = Inquiry::new(text, extras, &vocabulary)?;
        let mut values = values_named(&inquiry);
        if inquiry.queries.contains(&SAME_GRUNDY) {
            values.push(Value::Grundy);
        }
        let values = Value::each_once(&values);
        // If the largest total does not fit, say so before any work is done.
        Solving::new(rules, totals.clone(), &values, Keep::Everything, job)?;
        Ok(Self {
            inquiry,
            names: vocabulary.variables,
            values,
            rules: rules.clone(),
            totals: totals.clone(),
            job,
        })
    }

    fn check_total(&self, listing: &SumListing, total: u64) -> Result<Verdict> {
        let task = self.job.progress.start("cells", listing.cells(total));
        let check = |piece: Vec<SumSlice>| {
            let mut lanes = Lanes::new(&self.inquiry, listing.store, total, self.job.level);
            for slice in &piece {
                task.advance(slice.length())?;
                lanes.push_row(&slice.hand, listing.sums(slice))?;
            }
            lanes.conclude(|state| self.describe(total, state))
        };
        let mut whole = Verdict::blank(self.blank_tally());
        in_order(listing.pieces(total, PIECE_CELLS), check, |verdict| {
            whole.extend(verdict);
            Ok(whole.holds() || self.inquiry.goes_on())
        })?;
        Ok(whole)
    }

    /// Checks the states that the total adds to the one that is the least card below it. It gives
    /// `None` if the run ends among them: only a whole pass tells how many states come before that.
    fn check_added(
        &self,
        listing: &SumListing,
        total: u64,
        firsts: &[u64],
        earlier: Inherited,
    ) -> Result<Option<Verdict>> {
        let finite = &listing.store.grid().game.finite;
        let mut verdict = Verdict::blank(self.blank_tally());
        verdict.checked = earlier.checked;
        verdict.tally.failures = earlier.failures;
        let mut hand = PlayedCards::first(finite, total);
        let mut has_hand = true;
        while has_hand {
            self.job.check_cancelled()?;
            let mut lanes = Lanes::new(&self.inquiry, listing.store, total, self.job.level);
            while has_hand && lanes.length() < PIECE_CELLS as usize {
                let sums = firsts
                    .iter()
                    .map_while(|&first| hand.budget.checked_sub(first));
                lanes.push_row(&hand, sums)?;
                has_hand = hand.advance(finite);
            }
            verdict.extend(lanes.conclude(|state| self.describe(total, state))?);
            if !verdict.holds() && !self.inquiry.goes_on() {
                return Ok(None);
            }
        }
        Ok(Some(verdict))
    }

    fn describe(&self, total: u64, state: &State) -> Counterexample {
        let mut numbers = vec![total, state.sum];
        numbers.extend(state.left);
        let mut variables = Vec::new();
        for (name, number) in self.names.iter().zip(numbers) {
            variables.push((name.as_str(), integer(number)));
        }
        for variable in shown_values(&state.valuation) {
            variables.push(variable);
        }

        let mut command = format!("whowins cards {total}");
        if state.sum != total {
            command += &format!(" --sum {}", state.sum);
            if !state.left.is_empty() {
                command += &format!(" --left {}", joined(state.left, ","));
            }
        }
        command += &with_flag(&self.values);
        command += &self.rules.flags();
        Counterexample::new(variables, command)
    }
}

impl Checker for SumClaim<'_> {
    fn domain(&self) -> Domain {
        Domain {
            range: *self.totals.start()..self.totals.end() + 1,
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
        let job = self.job;
        let totals = self.totals.clone();
        let source = Solving::new(&self.rules, totals, &self.values, Keep::Everything, job)?;
        let Some(sums) = source.by_sum()? else {
            unreachable!("a deck with unlimited cards goes by its sums");
        };
        let listing = SumListing::new(&*sums.store, job)?;
        let step = step_between(&sums.store.grid().game, &(range.start..=range.end - 1));
        let step = step.filter(|_| !self.inquiry.uses[TOTAL_COLUMN]);
        let mut totals = EarlierTotals::new(&listing, step);
        for total in job.progress.each_total(range.start..=range.end - 1) {
            let total = total?;
            let mut built_on = None;
            if let Some(earlier) = totals.take() {
                built_on = self.check_added(&listing, total, &totals.apery_set, earlier)?;
            }
            let verdict = match built_on {
                Some(verdict) => verdict,
                None => self.check_total(&listing, total)?,
            };
            totals.keep(&Inherited {
                checked: verdict.checked,
                failures: verdict.tally.failures,
            });
            let next = total + 1;
            if !record(Finding { next, verdict })? {
                break;
            }
        }
        Ok(())
    }
}
