//! `whowins count`: solve everything, write nothing.

use clap::Subcommand;
use whowins::results::{self, Counted};
use whowins::text::listed;
use whowins::{Result, Value, cards, wythoff};

use super::args::{self, CardRules, Totals, With, WythoffRules};
use super::context::Context;

/// Solve every position and count the wins and losses
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  whowins count cards 300 --deck 1-13x4
  whowins count wythoff 10000 --with grundy --json")]
pub(super) enum Count {
    /// Count every state that a total can reach
    #[command(after_help = "\
Examples:
  whowins count cards 300 --deck 1-13x4
  whowins count cards 1..63 --with distance --json")]
    Cards {
        #[command(flatten)]
        totals: Totals,
        #[command(flatten)]
        with: With,
        #[command(flatten)]
        rules: CardRules,
    },
    /// Count every position up to a bound
    #[command(after_help = "\
Examples:
  whowins count wythoff 1e8 --leap 1,2
  whowins count wythoff 100 --with grundy")]
    Wythoff {
        /// Every position with both piles at most this
        #[arg(allow_negative_numbers = true, value_parser = args::bound)]
        bound: u64,
        #[command(flatten)]
        with: With,
        #[command(flatten)]
        rules: WythoffRules,
    },
}

impl Count {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let job = &context.job;
        match self {
            Self::Cards {
                totals,
                with,
                rules,
            } => {
                let values = countable(&with, context);
                let rules = rules.rules(Some(totals.last()), &context.console)?;
                cards::census_each(&rules, totals.range(), &values, job, |total, census| {
                    context.show(&results::Count::new(
                        Counted::Total(total),
                        &census,
                        &values,
                    ))
                })?;
                context.state_card_rules(&rules)
            }
            Self::Wythoff { bound, with, rules } => {
                let rules = rules.rules()?;
                rules.check_values(&with.values())?;
                let values = countable(&with, context);
                let census = wythoff::census(&rules, bound, &values, job)?;
                context.show(&results::Count::new(
                    Counted::Bound(bound),
                    &census,
                    &values,
                ))?;
                context.state_wythoff_rules(&rules)
            }
        }
    }
}

/// The values that have a histogram.
fn countable(with: &With, context: &Context) -> Vec<Value> {
    let mut countable = Vec::new();
    let mut others = Vec::new();
    for value in with.values() {
        match value {
            Value::Distance | Value::Grundy => countable.push(value),
            _ => others.push(value.name()),
        }
    }
    if !others.is_empty() {
        let others = listed(others, "and");
        context.console.note(format_args!(
            "note: only distance and grundy have a histogram; for {others}, use `whowins table`"
        ));
    }
    countable
}
