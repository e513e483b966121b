//! `whowins verify`: checks.

use clap::Subcommand;
use serde_json::json;

use super::args::{BoundOrPairs, WythoffRules};
use super::{Context, Status};
use crate::error::Result;
use crate::exact::json::integer;
use crate::verify::{self, Check, Theorem};
use crate::words::counted;

/// Check a theorem
#[derive(Subcommand)]
pub(super) enum Verify {
    /// The sieve against the formula
    Wythoff {
        #[command(flatten)]
        extent: BoundOrPairs,
        /// Evaluate the formula in doubles, to see where that goes wrong
        #[arg(long)]
        float: bool,
        #[command(flatten)]
        rules: WythoffRules,
    },
}

impl Verify {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let Self::Wythoff { extent, float, rules } = self;
        let check = Theorem::new(&rules.rules()?, &extent.extent(), float, &context.job)?;
        let (verdict, range) = (verify::run(&check)?, check.range());
        let variables = verdict.counterexample.as_ref().map(|found| &found.variables);
        let report =
            json!({"holds": variables.is_none(), "checked": integer(verdict.checked), "counterexample": variables});
        context.console.announce(match &verdict.counterexample {
            _ if context.json => report.to_string(),
            None => format!(
                "Holds for {} = {}..{} ({}): {}",
                check.variable(),
                range.start,
                range.end - 1,
                counted(verdict.checked, check.noun()),
                check.statement()
            ),
            Some(found) => format!("Fails: {}\n{}", report["counterexample"], found.command),
        })?;
        Ok(if variables.is_none() { Status::Done } else { Status::CheckFailed })
    }
}
