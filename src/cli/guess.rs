//! `whowins guess`: a formula or a period from the data.

use clap::{ArgGroup, Subcommand};
use serde_json::{Value as Json, json};
use whowins::text::{grouped, json_integer};
use whowins::verify::guess::{self, Beatty, CardPeriod, NoFit, Period};
use whowins::wythoff::Rules;
use whowins::{Job, Result, Value, cards};

use super::args::{self, CardRules, With, WythoffRules};
use super::context::{Context, Status, Style};

/// How many times further a later test of a card period is suggested to go.
const FURTHER: u64 = 10;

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
        match self {
            Self::Cards { limit, with, rules } => {
                let rules = rules.rules(limit, &context.console)?;
                let status = guess_cards(limit, &with.values(), &rules, job)?.announce(context)?;
                context.state_card_rules(&rules)?;
                Ok(status)
            }
            Self::Wythoff { pairs, row, rules } => {
                let rules = rules.rules()?;
                let status = guess_wythoff(pairs, row, &rules, job)?.announce(context)?;
                context.state_wythoff_rules(&rules)?;
                Ok(status)
            }
        }
    }
}

fn guess_cards(
    limit: Option<u64>,
    values: &[Value],
    rules: &cards::Rules,
    job: &Job,
) -> Result<Reply> {
    let limit = limit.unwrap_or_else(|| guess::usual_card_limit(rules));
    let subject = if values.contains(&Value::Grundy) {
        "Grundy values"
    } else {
        "outcomes"
    };
    Ok(match guess::card_period(rules, values, limit, job)? {
        Some(period) => Reply::of_card_period(&period, subject, rules),
        None => Reply::of_no_card_period(limit, subject, rules),
    })
}

fn guess_wythoff(pairs: Option<u64>, row: Option<u64>, rules: &Rules, job: &Job) -> Result<Reply> {
    Ok(match row {
        Some(row) => match guess::period(rules, row, job)? {
            guess::Guess::Fits(period) => Reply::of_period(&period, rules),
            guess::Guess::NoFit(reason) => Reply::of_no_fit(&reason),
        },
        None => match guess::beatty(rules, pairs.unwrap_or(0), job)? {
            guess::Guess::Fits(formula) => Reply::of_formula(&formula, rules),
            guess::Guess::NoFit(reason) => Reply::of_no_fit(&reason),
        },
    })
}

/// The result in both styles.
struct Reply {
    text: String,
    json: Json,
    status: Status,
}

impl Reply {
    fn announce(self, context: &Context) -> Result<Status> {
        match context.style {
            Style::Text => context.console.announce(self.text)?,
            Style::Json => context.console.announce(self.json)?,
        }
        Ok(self.status)
    }

    fn of_card_period(period: &CardPeriod, subject: &str, rules: &cards::Rules) -> Self {
        let claim = period.claim();
        let law = format!(
            "the {subject} have period {} from sum {} on, and no shorter period or earlier start",
            grouped(period.length()),
            grouped(period.start())
        );
        let tested_to = grouped(period.tested_to());
        let text = if period.is_proved() {
            format!(
                "Proved: {law}.\n\
                 A window as long as the largest card decides all that follows, and by sum \
                 {tested_to} one has repeated.\n\
                 As a claim: {claim}"
            )
        } else {
            format!(
                "Conjecture: {law}.\n\
                 Tested up to sum {tested_to}. The deck is infinite, so that is evidence, not \
                 proof.\n\
                 Test it further: whowins verify cards {}{} --claim '{claim}'",
                period
                    .tested_to()
                    .saturating_mul(FURTHER)
                    .min(cards::MAX_NUMBER),
                rules.flags()
            )
        };
        let json = json!({
            "claim": claim,
            "conjecture": !period.is_proved(),
            "proved": period.is_proved(),
            "period": period.length(),
            "start": period.start(),
            "tested_to": period.tested_to(),
        });
        let status = Status::Done;
        Self { text, json, status }
    }

    fn of_no_card_period(limit: u64, subject: &str, rules: &cards::Rules) -> Self {
        let sums = format!("the {subject} up to sum {}", grouped(limit));
        let has_period = !rules.deck().is_infinite();
        let reason = if has_period {
            format!("{sums} prove no period; a finite set has one, so give a larger limit")
        } else {
            format!("{sums} show no period")
        };
        Self {
            text: format!("No guess: {reason}."),
            json: json!({
                "claim": null,
                "proved": false,
                "period": null,
                "start": null,
                "tested_to": limit,
                "needs_more_data": has_period,
                "reason": reason,
            }),
            status: Status::CheckFailed,
        }
    }

    fn of_formula(formula: &Beatty, rules: &Rules) -> Self {
        let claim = formula.claim();
        let text = format!(
            "Conjecture: {claim}\n\
             Fitted to k = 0..{}; it also holds up to k = {}. That is evidence, not proof.\n\
             Test it further: whowins verify wythoff --pairs {}{} --claim '{claim}'",
            grouped(formula.fitted_to()),
            grouped(formula.tested_to()),
            formula.next_test(),
            rules.flags()
        );
        let json = json!({
            "claim": claim,
            "conjecture": true,
            "alpha": formula.alpha(),
            "gamma": formula.gamma(),
            "start": formula.start(),
            "tested_to": json_integer(formula.tested_to()),
        });
        let status = Status::Done;
        Self { text, json, status }
    }

    fn of_period(period: &Period, rules: &Rules) -> Self {
        let claim = period.claim();
        let row = period.row();
        let length = period.length();
        let start = period.start();
        let text = format!(
            "Conjecture: G({row}, m + {length}) = G({row}, m) + {length} for every m >= {start}, \
             and no shorter period does.\n\
             Fitted to m below {}; it also holds below {}. That is evidence, not proof.\n\
             Test it further: whowins verify wythoff {} --row {row}{} --claim '{claim}'",
            grouped(period.fitted_below()),
            grouped(period.tested_below()),
            period.next_test(),
            rules.flags()
        );
        let json = json!({
            "claim": claim,
            "conjecture": true,
            "row": row,
            "period": length,
            "start": start,
            "tested_to": period.tested_below() - 1,
        });
        let status = Status::Done;
        Self { text, json, status }
    }

    fn of_no_fit(no_fit: &NoFit) -> Self {
        let reason = in_words(no_fit);
        Self {
            text: format!("No guess: {reason}."),
            json: json!({
                "claim": null,
                "needs_more_data": no_fit.needs_more_data(),
                "reason": reason,
            }),
            status: Status::CheckFailed,
        }
    }
}

fn in_words(no_fit: &NoFit) -> String {
    match no_fit {
        NoFit::TooFewPairs { least } => format!("{no_fit}: give at least --pairs {least}"),
        NoFit::LateRise { try_up_to, .. } | NoFit::FailsLater { try_up_to, .. } => {
            format!("{no_fit}; try --pairs {try_up_to}")
        }
        NoFit::UnevenRise { .. } | NoFit::Strays { .. } | NoFit::NoPeriod { .. } => {
            no_fit.to_string()
        }
    }
}
