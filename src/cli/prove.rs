//! `whowins prove`: from the rules to a theorem for all positions.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use whowins::prove::{self, Finding};
use whowins::results::{ProofSearch, ProofSummary};
use whowins::{Error, Result};

use super::args::{CardRules, WythoffRules};
use super::context::{Context, Status};

/// Prove who wins, and a claim of your own, for all positions
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  whowins prove wythoff --claim 'a == floor(k*phi) and b == a + k'
  whowins prove cards --deck 1-6xinf --claim 'loss == (sum % 7 == 0)'")]
pub(super) enum Prove {
    Wythoff(Wythoff),
    Cards(Cards),
}

/// The period of some unlimited cards, and a claim about every sum
#[derive(Args)]
#[command(after_help = "\
Variables: sum, win, loss, grundy. The status is 0 if it is proved, and 1 if it is refuted or unknown.

Examples:
  whowins prove cards --deck 1,3,4 --copies inf --claim 'loss == (sum % 7 in {0, 2})'
  whowins prove cards --deck 1-3xinf --claim 'grundy == sum % 4' --certificate proof.json")]
pub(super) struct Cards {
    #[command(flatten)]
    goal: Goal,
    #[command(flatten)]
    rules: CardRules,
}

/// An automaton for the losses, and a claim about every pair or every position
#[derive(Args)]
#[command(after_help = "\
Variables: k, a, b for every pair, or n, m, win, loss for every position; a(k), b(k) and
loss_at(n, m) in either. The status is 0 if it is proved, and 1 if it is refuted or unknown.

Examples:
  whowins prove wythoff --claim 'a == floor(k*phi) and b == a + k'
  whowins prove wythoff --band 2 --misere --certificate proof.json
  whowins prove wythoff --rule 'standard and n + m > 2' --dot losses.dot")]
pub(super) struct Wythoff {
    #[command(flatten)]
    goal: Goal,
    /// Draw the automaton of the losses here, for Graphviz
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Write the automaton, and the two formulas that prove it, here for Walnut
    #[arg(long, value_name = "FOLDER")]
    walnut: Option<PathBuf>,
    #[command(flatten)]
    rules: WythoffRules,
}

#[derive(Args)]
struct Goal {
    /// What should hold: sums, constant multiples, comparisons, min, max, abs, floor, % and //
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    claim: Option<String>,
    /// Write the proof here as JSON, for `whowins verify proof`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

impl Prove {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        match self {
            Self::Wythoff(wythoff) => wythoff.run(context),
            Self::Cards(Cards { goal, rules }) => {
                let rules = rules.rules(None, &context.console)?;
                let finding = prove::cards(&rules, goal.claim.as_deref(), &context.job)?;
                goal.certify(&finding, context)?;
                goal.announce(&finding, ProofSummary::period(finding.proof()), context)
            }
        }
    }
}

impl Wythoff {
    fn run(self, context: &Context) -> Result<Status> {
        let goal = &self.goal;
        if self.dot.is_some() && self.dot == goal.certificate {
            return Err(Error::invalid("--dot and --certificate name the same file"));
        }
        let finding = prove::wythoff(&self.rules.rules()?, goal.claim.as_deref(), &context.job)?;
        goal.certify(&finding, context)?;
        if let Some(proof) = finding.proof() {
            if let Some(path) = &self.dot {
                proof.write_dot(path)?;
            }
            if let Some(folder) = &self.walnut {
                proof.write_walnut(folder, &context.job)?;
            }
        } else if self.dot.is_some() || self.walnut.is_some() {
            context.console.warn("note: there is no automaton to write");
        }
        goal.announce(&finding, ProofSummary::automaton(finding.proof()), context)
    }
}

impl Goal {
    fn certify(&self, finding: &Finding, context: &Context) -> Result<()> {
        let Some(path) = &self.certificate else {
            return Ok(());
        };
        if let Some(proof) = finding.proof().filter(|_| finding.is_proved()) {
            return proof.write_certificate(path);
        }
        let note = "note: no certificate is written, since there is no proof";
        context.console.warn(note);
        Ok(())
    }

    fn announce(
        &self,
        finding: &Finding,
        summary: ProofSummary,
        context: &Context,
    ) -> Result<Status> {
        let search = ProofSearch::new(finding, self.claim.as_deref(), summary);
        context.announce(&search, finding.is_proved())
    }
}
