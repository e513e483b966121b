//! Proofs for all positions, and their certificates.

use std::path::PathBuf;

use pyo3::prelude::*;
use whowins::WythoffAnswer;
use whowins::prove::{Certificate, Checked};
use whowins::results::{ProofCheck, ProofSearch, ProofSummary, to_json};
use whowins::wythoff::Piles;

use crate::convert::Natural;
use crate::errors::OrRaise;
use crate::limits::Limits;
use crate::rules::{CardRules, WythoffRules};

#[derive(FromPyObject)]
pub(crate) enum Rules {
    Cards(CardRules),
    Wythoff(WythoffRules),
}

/// A proof that has passed its check.
#[pyclass(frozen, module = "whowins._native")]
pub(crate) struct Proof(whowins::prove::Proof);

#[pymethods]
impl Proof {
    fn claim(&self) -> Option<&str> {
        self.0.certificate().claim()
    }

    fn summary(&self) -> String {
        let proof = Some(&self.0);
        to_json(&match self.0.certificate().period() {
            Some(_) => ProofSummary::period(proof),
            None => ProofSummary::automaton(proof),
        })
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.write_certificate(&path).or_raise()
    }

    fn save_dot(&self, path: PathBuf) -> PyResult<()> {
        self.0.write_dot(&path).or_raise()
    }

    fn save_walnut(&self, py: Python<'_>, folder: PathBuf, limits: &Limits) -> PyResult<()> {
        limits.run(py, |job| self.0.write_walnut(&folder, job))
    }

    fn pair(&self, py: Python<'_>, k: Natural, limits: &Limits) -> PyResult<(Natural, Natural)> {
        let pair = limits.run(py, |job| self.0.pair(&k.0, job))?;
        Ok(Natural::pair_of(&pair))
    }

    fn answer(&self, py: Python<'_>, n: Natural, m: Natural, limits: &Limits) -> PyResult<String> {
        let position = Piles { n: n.0, m: m.0 };
        limits.json(py, |job| WythoffAnswer::from_proof(&self.0, &position, job))
    }
}

/// The result, and as much as was proved.
#[pyfunction]
pub(crate) fn prove(
    py: Python<'_>,
    rules: Rules,
    claim: Option<&str>,
    limits: &Limits,
) -> PyResult<(String, Option<Proof>)> {
    let finding = limits.run(py, |job| match &rules {
        Rules::Cards(rules) => whowins::prove::cards(&rules.0, claim, job),
        Rules::Wythoff(rules) => whowins::prove::wythoff(&rules.0, claim, job),
    })?;
    let proof = finding.proof();
    let summary = match rules {
        Rules::Cards(_) => ProofSummary::period(proof),
        Rules::Wythoff(_) => ProofSummary::automaton(proof),
    };
    let json = to_json(&ProofSearch::new(&finding, claim, summary));
    Ok((json, proof.cloned().map(Proof)))
}

/// The result, and the proof if it holds.
#[pyfunction]
pub(crate) fn check_certificate(
    py: Python<'_>,
    path: PathBuf,
    limits: &Limits,
) -> PyResult<(String, Option<Proof>)> {
    limits.run(py, |job| {
        let certificate = Certificate::read(&path, job)?;
        let checked = certificate.check(job)?;
        let json = to_json(&ProofCheck::new(&certificate, &checked));
        Ok(match checked {
            Checked::Holds(proof) => (json, Some(Proof(*proof))),
            Checked::Fails(_) => (json, None),
        })
    })
}
