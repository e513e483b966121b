//! All that a run asks about each position: its claim, that claim's premise, and its measure.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::sighting::{Part, Sighting, Undefined};
use crate::error::{Error, Result};
use crate::expr::{Claim, Extremum, Measure, Query, Vocabulary};
use crate::verify::extreme::Extreme;
use crate::verify::tally::{Extras, Tally};
use crate::verify::verdict::{Counterexample, Verdict};

pub(super) struct Inquiry {
    pub claim: Claim,
    pub measure: Option<Measure>,
    /// For each variable, whether the claim or the measure names it.
    pub uses: Vec<bool>,
    /// What the claim and the measure ask.
    pub queries: Vec<Query>,
    extras: Extras,
    denial_of_premise: Option<Claim>,
    /// One position anywhere in the run settles this, and no thread need look after that.
    premise_has_held: AtomicBool,
}

impl Inquiry {
    pub(super) fn new(text: &str, extras: &Extras, vocabulary: &Vocabulary) -> Result<Self> {
        let claim = Claim::parse(text, vocabulary)?;
        let mut uses = claim.uses.clone();
        let mut queries = claim.queries.clone();
        let mut measure = None;
        if let Some(text) = &extras.extremes {
            let parsed = Measure::parse(text, vocabulary)?;
            for (is_used, &is_measured) in uses.iter_mut().zip(&parsed.uses) {
                *is_used |= is_measured;
            }
            queries.extend(&parsed.queries);
            measure = Some(parsed);
        }
        Ok(Self {
            denial_of_premise: claim.denial_of_premise(),
            premise_has_held: AtomicBool::new(false),
            claim,
            measure,
            uses,
            queries,
            extras: extras.clone(),
        })
    }

    /// Whether a piece goes on past a position where the claim is false.
    pub(super) fn goes_on(&self) -> bool {
        self.extras.need_every_position()
    }

    /// While the premise has yet to hold, the claim that it does not. Each piece must check that
    /// too before it is concluded, and call [`Self::premise_holds`] if it is false anywhere.
    pub(super) fn denial_of_premise(&self) -> Option<&Claim> {
        let denial = self.denial_of_premise.as_ref();
        denial.filter(|_| !self.premise_has_held.load(Relaxed))
    }

    pub(super) fn premise_holds(&self) {
        self.premise_has_held.store(true, Relaxed);
    }

    /// The tally of no positions at all.
    pub(super) fn blank_tally(&self) -> Tally {
        Tally {
            failures: self.extras.count.then_some(0),
            vacuous: self.denial_of_premise.as_ref().map(|_| true),
            ..Tally::default()
        }
    }

    /// The verdict on a piece. `describe` gives the position with an index in it.
    pub(super) fn conclude(
        &self,
        sighting: Sighting,
        describe: impl Fn(u64) -> Result<Counterexample>,
    ) -> Result<Verdict> {
        if let Some(undefined) = sighting.undefined {
            return Err(error_of(&undefined, &describe(undefined.index)?));
        }
        let extreme = |reading: Extremum| -> Result<Extreme> {
            Ok(Extreme {
                value: reading.value,
                position: describe(reading.index)?,
            })
        };
        let mut tally = self.blank_tally();
        tally.failures = tally.failures.map(|_| sighting.failures.into());
        tally.vacuous = tally.vacuous.map(|_| self.denial_of_premise().is_some());
        if let Some(extremes) = sighting.extremes {
            tally.least = Some(extreme(extremes.least)?);
            tally.greatest = Some(extreme(extremes.greatest)?);
        }
        Ok(Verdict {
            checked: sighting.checked.into(),
            counterexample: sighting.first_false.map(&describe).transpose()?,
            tally,
        })
    }
}

fn error_of(undefined: &Undefined, position: &Counterexample) -> Error {
    let position = position.listing();
    match undefined.part {
        Part::Claim => Error::undefined("claim", position, &undefined.failure),
        Part::Measure => Error::undefined("measure", position, undefined.failure.in_a_measure()),
    }
}
