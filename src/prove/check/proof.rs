//! The one way to make a [`Proof`].

use std::path::Path;

use super::cards::{SumClaim, Values};
use super::claim::WythoffClaim;
use super::conditions::{beta_flaw, pairs_flaw, shape_flaw};
use super::flaw::Flaw;
use super::game::{DecidableRules, Moves};
use super::place::Place;
use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;
use crate::prove::automata::{Numeration, Space};
use crate::prove::certificate::{Automata, Certificate, Evidence};
use crate::prove::logic::Statement;
use crate::words::joined;

/// A certificate that has passed its check.
#[derive(Clone, Debug)]
pub struct Proof {
    certificate: Certificate,
}

/// How a check turned out.
#[derive(Clone, Debug)]
pub enum Checked {
    /// All that the certificate says is true.
    Holds(Box<Proof>),
    /// It proves nothing.
    Fails(Flaw),
}

impl Certificate {
    /// Checks every condition of the proof from the rules, for all positions.
    ///
    /// ```
    /// use whowins::prove::{self, Certificate, Checked};
    ///
    /// let job = whowins::Job::new()?;
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("proof.json");
    /// let finding = prove::wythoff(&Default::default(), Some("b == a + k"), &job)?;
    /// finding.proof().unwrap().write_certificate(&path)?;
    /// assert!(matches!(Certificate::read(&path, &job)?.check(&job)?, Checked::Holds(_)));
    ///
    /// std::fs::write(&path, std::fs::read_to_string(&path)?.replace("a + k", "a + 1"))?;
    /// assert!(matches!(Certificate::read(&path, &job)?.check(&job)?, Checked::Fails(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, job: &Job) -> Result<Checked> {
        match job.run(|| self.check_all(job)) {
            Err(error) if error.kind() == ErrorKind::Input => {
                let reason = error.to_string();
                Ok(Checked::Fails(Flaw::Undecided { reason }))
            }
            checked => checked,
        }
    }

    fn check_all(&self, job: &Job) -> Result<Checked> {
        let checked = Proof::of_evidence(self.evidence.clone(), job)?;
        let Checked::Holds(mut proof) = checked else {
            return Ok(checked);
        };
        if let Some(claim) = &self.claim
            && let Some(place) = proof.adopt(claim, job)?
        {
            return Ok(Checked::Fails(Flaw::FalseClaim(place.counterexample())));
        }
        Ok(Checked::Holds(proof))
    }
}

impl Proof {
    /// Reads a certificate and checks it. One that fails is an error here.
    pub fn open(path: &Path, job: &Job) -> Result<Self> {
        match Certificate::read(path, job)?.check(job)? {
            Checked::Holds(proof) => Ok(*proof),
            Checked::Fails(flaw) => Err(Error::unsound(format!(
                "the proof in {} fails: {flaw}",
                path.display()
            ))),
        }
    }

    /// A proof of the losses, with no claim yet.
    pub(in crate::prove) fn of_evidence(evidence: Evidence, job: &Job) -> Result<Checked> {
        let flaw = match &evidence {
            Evidence::Wythoff(automata) => automata_flaw(automata, job)?,
            Evidence::Cards { rules, period } => {
                let space = Space::new(Numeration::BINARY, job);
                Values::derive(rules, *period, &space)?.period_flaw()
            }
        };
        if let Some(flaw) = flaw {
            return Ok(Checked::Fails(flaw));
        }
        let certificate = Certificate {
            claim: None,
            evidence,
        };
        Ok(Checked::Holds(Box::new(Self { certificate })))
    }

    /// Makes a claim part of the proof if it is true, and else gives its first failure.
    pub(in crate::prove) fn adopt(&mut self, claim: &str, job: &Job) -> Result<Option<Place>> {
        let failure = self.first_failure(claim, Some, job)?;
        if failure.is_none() {
            // The language has no token that holds a space or a control character.
            self.certificate.claim = Some(joined(claim.split_whitespace(), " "));
        }
        Ok(failure)
    }

    /// Whether its claim is `P implies Q`, and P is proved to hold nowhere.
    pub(in crate::prove) fn is_vacuous(&self, job: &Job) -> Result<bool> {
        let Some(claim) = &self.certificate.claim else {
            return Ok(false);
        };
        let mut has_premise = false;
        let deny = |statement: Statement| {
            let denial = statement.denial_of_premise();
            has_premise = denial.is_some();
            denial
        };
        Ok(self.first_failure(claim, deny, job)?.is_none() && has_premise)
    }

    /// The first failure of what `amend` makes of a claim, if it makes anything.
    fn first_failure(
        &self,
        claim: &str,
        amend: impl FnOnce(Statement) -> Option<Statement>,
        job: &Job,
    ) -> Result<Option<Place>> {
        let space = Space::new(self.numeration(), job);
        match &self.certificate.evidence {
            Evidence::Wythoff(automata) => {
                let parsed = WythoffClaim::parse(claim)?;
                let Some(statement) = amend(parsed.statement) else {
                    return Ok(None);
                };
                WythoffClaim {
                    statement,
                    ..parsed
                }
                .first_failure(&space, automata)
            }
            Evidence::Cards { rules, period } => {
                let Some(statement) = amend(SumClaim::parse(claim)?.statement) else {
                    return Ok(None);
                };
                let values = Values::derive(rules, *period, &space)?;
                SumClaim { statement }.first_failure(&space, &values)
            }
        }
    }

    /// The rules and the claim that it proves.
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// How its automata write numbers.
    pub fn numeration(&self) -> Numeration {
        match &self.certificate.evidence {
            Evidence::Wythoff(automata) => automata.numeration,
            Evidence::Cards { .. } => Numeration::BINARY,
        }
    }

    /// The states of the automaton for the losses, if the game is Wythoff's. The state that rejects
    /// everything is not counted.
    pub fn states(&self) -> Option<usize> {
        Some(self.certificate.automata()?.losses.states.len())
    }
}

/// Each check relies on those before it.
fn automata_flaw(automata: &Automata, job: &Job) -> Result<Option<Flaw>> {
    let space = Space::new(automata.numeration, job);
    let game = DecidableRules::new(&automata.rules)?;
    if let Some(flaw) = automata.named().find_map(shape_flaw) {
        return Ok(Some(flaw));
    }
    if let Some(beta) = &automata.beta
        && let Some(flaw) = beta_flaw(&space, beta)?
    {
        return Ok(Some(flaw));
    }
    let moves = Moves::new(&space, &game, automata.beta.as_ref());
    if let Some(flaw) = moves.losses_flaw(&automata.losses)? {
        return Ok(Some(flaw));
    }
    match &automata.pairs {
        Some(pairs) => pairs_flaw(&space, &automata.losses, pairs),
        None => Ok(None),
    }
}
