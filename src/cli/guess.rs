//! `whowins guess`: a formula or a period from the data.

use clap::{ArgGroup, Subcommand};
use whowins::Result;
use whowins::verify::guess;

use super::args::{self, CardRules, With, WythoffRules};
use super::context::{Context, Status};

const EXAMPLES: &str = "\
Examples:
  whowins guess wythoff --pairs 1000 --band 3 --misere
  whowins guess wythoff --row 5";

/// Guess a formula or a period from solved data
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  whowins guess cards --deck 1,3,4 --copies inf
  whowins guess wythoff --pairs 1000 --band 3 --misere")]
pub(super) enum Guess {
    /// The least period of unlimited cards: proved for a finite set, conjectured for a named one
    #[command(after_help = "\
Examples:
  whowins guess cards --deck 2,5,7 --copies inf --with grundy
  whowins guess cards 1e6 --deck powers:4")]
    Cards {
        /// Search the sums up to this [default: 2^32; for a named set, 100000]
        #[arg(allow_negative_numbers = true, value_parser = args::total)]
        limit: Option<u64>,
        #[command(flatten)]
        with: With,
        #[command(flatten)]
        rules: CardRules,
    },
    /// A Beatty formula for the losing pairs, or the additive period of a row of Grundy values
    #[command(after_help = EXAMPLES, group = ArgGroup::new("data").required(true))]
    Wythoff {
        /// Fit floor(k·α + γ) to the pairs k = 0..K
        #[arg(long, value_name = "K", group = "data")]
        #[arg(allow_hyphen_values = true, value_parser = args::bound)]
        pairs: Option<u64>,
        /// Find the least p with G(R, m + p) = G(R, m) + p from some m on
        #[arg(long, value_name = "R", group = "data")]
        #[arg(allow_hyphen_values = true, value_parser = args::bound)]
        row: Option<u64>,
        #[command(flatten)]
        rules: WythoffRules,
    },
}

impl Guess {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let job = &context.job;
        let announce = |guess: guess::Guess| context.announce(&guess, guess.claim.is_some());
        match self {
            Self::Cards { limit, with, rules } => {
                let rules = rules.rules(limit, &context.console)?;
                let status = announce(guess::card_period(&rules, &with.values(), limit, job)?)?;
                context.state_card_rules(&rules)?;
                Ok(status)
            }
            Self::Wythoff { pairs, row, rules } => {
                let rules = rules.rules()?;
                let status = announce(match row {
                    Some(row) => guess::period(&rules, row, job)?,
                    None => guess::beatty(&rules, pairs.unwrap_or(0), job)?,
                })?;
                context.state_wythoff_rules(&rules)?;
                Ok(status)
            }
        }
    }
}
