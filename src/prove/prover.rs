//! From rules and a claim to a verdict: guesses, and then hands the guesses to the check.

use super::automata::Space;
use super::certificate::{Automata, Evidence, Period};
use super::check::{
    CardGame, Checked, DecidableRules, MOST_SUMS, Place, Proof, SumClaim, WythoffClaim,
    require_symmetry,
};
use super::confirm;
use super::finding::{Finding, Obstacle, Refutation, Verdict};
use super::guess::{SearchResult, guess_beta, guess_pairs, search};
use crate::cards::{PeriodSearch, Rules};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::value::Value;

/// Proves which positions of Wythoff's game are losses under `rules`, and decides `claim`.
///
/// A claim in `k`, `a` and `b` is about every pair, and one in `n`, `m`, `win` and `loss` about
/// every position. A rule or a claim that automata cannot decide is an error. See the
/// [module](crate::prove) for an example.
pub fn wythoff(rules: &crate::wythoff::Rules, claim: Option<&str>, job: &Job) -> Result<Finding> {
    job.run(|| {
        let game = DecidableRules::new(rules)?;
        let parsed = claim.map(WythoffClaim::parse).transpose()?;
        let statement = parsed.as_ref().map(|claim| &claim.statement);
        let mut automata = match search(&game, statement, job)? {
            SearchResult::Found(automata) => *automata,
            SearchResult::Nothing(search) => return Ok(unknown(Obstacle::NoLosses(search))),
        };
        let mut obstacle = None;
        if let Some(claim) = &parsed {
            obstacle = complete(&mut automata, claim, job).or_else(|e| too_large(e).map(Some))?;
        }
        let confirm = |place: &Place| match statement {
            Some(statement) => confirm::wythoff(rules, statement, place, job),
            None => unreachable!("only a claim can be false"),
        };
        let claim = claim.filter(|_| obstacle.is_none());
        let mut finding = conclude(Evidence::Wythoff(automata), claim, confirm, job)?;
        if let Some(obstacle) = obstacle {
            finding.verdict = Verdict::Unknown(obstacle);
        }
        if matches!(finding.verdict, Verdict::Unknown(_))
            && let Some(claim) = parsed.as_ref().filter(|claim| claim.is_of_pairs)
            && let Some(refutation) = confirm::among_first_pairs(rules, &claim.statement, job)?
        {
            finding.verdict = Verdict::Refuted(refutation);
        }
        Ok(finding)
    })
}

/// Proves the period of a game with finitely many cards, each unlimited, and decides `claim`.
///
/// A claim is about every sum, in `sum`, `win`, `loss` and `grundy`.
///
/// ```
/// use whowins::{Job, cards::Rules, prove};
///
/// let rules = Rules::new("1-6xinf".parse()?);
/// assert!(prove::cards(&rules, Some("loss == (sum % 7 == 0)"), &Job::new()?)?.is_proved());
/// # Ok::<(), whowins::Error>(())
/// ```
pub fn cards(rules: &Rules, claim: Option<&str>, job: &Job) -> Result<Finding> {
    job.run(|| {
        let parsed = claim.map(SumClaim::parse).transpose()?;
        let is_of_grundy = parsed.as_ref().is_some_and(SumClaim::needs_grundy);
        let period = match find_period(rules, is_of_grundy, job) {
            Ok(period) => period,
            Err(error) => return too_large(error).map(unknown),
        };
        let confirm = |place: &Place| match &parsed {
            Some(claim) => confirm::cards(rules, &claim.statement, place, job),
            None => unreachable!("only a claim can be false"),
        };
        let rules = rules.clone();
        conclude(Evidence::Cards { rules, period }, claim, confirm, job)
    })
}

/// The solver's word for it, which the check does not take.
fn find_period(rules: &Rules, is_of_grundy: bool, job: &Job) -> Result<Period> {
    CardGame::new(rules)?;
    let value = is_of_grundy.then_some(Value::Grundy);
    let found = PeriodSearch::new(rules, value.as_slice())?.run(MOST_SUMS - 1, job)?;
    let found = found.ok_or_else(|| Error::no_period_within(MOST_SUMS))?;
    Ok(Period {
        is_of_grundy,
        start: found.start,
        length: found.period,
    })
}

/// Adds the automata that a claim needs, or says which could not be found.
fn complete(automata: &mut Automata, claim: &WythoffClaim, job: &Job) -> Result<Option<Obstacle>> {
    let space = Space::new(automata.numeration, job);
    if claim.statement.root_in(space.numeration)?.is_some() && automata.beta.is_none() {
        automata.beta = guess_beta(&space)?;
        if automata.beta.is_none() {
            return Ok(Some(Obstacle::NoBeta));
        }
    }
    if claim.needs_pairs() {
        require_symmetry(&space, &automata.losses)?;
        automata.pairs = guess_pairs(&space, &automata.losses)?;
        if automata.pairs.is_none() {
            return Ok(Some(Obstacle::NoPairs));
        }
    }
    Ok(None)
}

/// Checks the evidence afresh, just as a certificate is checked, and then the claim.
fn conclude(
    evidence: Evidence,
    claim: Option<&str>,
    confirm: impl FnOnce(&Place) -> Result<Refutation>,
    job: &Job,
) -> Result<Finding> {
    let mut proof = match Proof::of_evidence(evidence, job) {
        Ok(Checked::Holds(proof)) => *proof,
        Ok(Checked::Fails(flaw)) => {
            return Err(Error::contradiction(format!("the check: {flaw}")));
        }
        Err(error) => return too_large(error).map(unknown),
    };
    let verdict = match claim.map_or(Ok(None), |claim| proof.adopt(claim, job)) {
        Ok(None) => Verdict::Proved,
        Ok(Some(place)) => Verdict::Refuted(confirm(&place)?),
        Err(error) => Verdict::Unknown(too_large(error)?),
    };
    Ok(Finding {
        verdict,
        is_vacuous: proof
            .is_vacuous(job)
            .or_else(|error| too_large(error).map(|_| false))?,
        proof: Some(proof),
    })
}

fn unknown(obstacle: Obstacle) -> Finding {
    Finding {
        verdict: Verdict::Unknown(obstacle),
        proof: None,
        is_vacuous: false,
    }
}

/// A limit of the method gives the verdict `unknown`. A limit of the job stays an error.
fn too_large(error: Error) -> Result<Obstacle> {
    match error {
        Error::ProofLimit(reason) => Ok(Obstacle::TooLarge { reason }),
        other => Err(other),
    }
}
