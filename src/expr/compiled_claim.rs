//! All that a check evaluates at each position: a claim, its premise, and a measure.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::chunk_result::ChunkResult;
use super::claim::Claim;
use super::measure::Measure;
use super::vocabulary::{Query, Vocabulary};
use crate::error::Result;

/// A claim as all the threads of one check share it.
pub(crate) struct CompiledClaim {
    pub claim: Claim,
    pub measure: Option<Measure>,
    /// The name of each variable, and whether the claim or the measure uses it.
    pub variables: Vec<String>,
    pub uses: Vec<bool>,
    /// What the claim and the measure look up.
    pub queries: Vec<Query>,
    /// Whether the check goes on past a position where the claim is false.
    pub goes_on: bool,
    denial_of_premise: Option<Claim>,
    /// One position anywhere in the check settles this, and no thread need look after that.
    premise_has_held: AtomicBool,
}

impl CompiledClaim {
    pub(crate) fn new(
        text: &str,
        measure: Option<&str>,
        goes_on: bool,
        vocabulary: Vocabulary,
    ) -> Result<Self> {
        let claim = Claim::parse(text, &vocabulary)?;
        let parse = |text| Measure::parse(text, &vocabulary);
        let measure = measure.map(parse).transpose()?;
        let mut uses = claim.uses.clone();
        let mut queries = claim.queries.clone();
        if let Some(measure) = &measure {
            for (is_used, &is_measured) in uses.iter_mut().zip(&measure.uses) {
                *is_used |= is_measured;
            }
            queries.extend(&measure.queries);
        }
        Ok(Self {
            denial_of_premise: claim.denial_of_premise(),
            premise_has_held: AtomicBool::new(false),
            claim,
            measure,
            variables: vocabulary.variables,
            uses,
            queries,
            goes_on,
        })
    }

    /// Whether the positions after those of `result` make no difference.
    pub(crate) fn stops_after<P>(&self, result: &ChunkResult<P>) -> bool {
        result.undefined.is_some() || (result.first_false.is_some() && !self.goes_on)
    }

    /// While the premise has yet to hold, the claim that it does not. Evaluate that on each chunk
    /// too, and call [`Self::premise_holds`] if it is false anywhere.
    pub(crate) fn denial_of_premise(&self) -> Option<&Claim> {
        let denial = self.denial_of_premise.as_ref();
        denial.filter(|_| !self.premise_has_held.load(Relaxed))
    }

    pub(crate) fn premise_holds(&self) {
        self.premise_has_held.store(true, Relaxed);
    }

    /// Whether the premise has yet to hold, if the claim has one.
    pub(crate) fn is_vacuous(&self) -> Option<bool> {
        let has_held = self.premise_has_held.load(Relaxed);
        self.denial_of_premise.as_ref().map(|_| !has_held)
    }
}
