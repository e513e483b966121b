//! The result of `guess`.

use std::fmt;

use serde::Serialize;

use crate::error::Result;
use crate::job::Job;
use crate::value::Value;
use crate::verify::guess::{self, NoFit};
use crate::words::grouped;
use crate::{cards, wythoff};

/// How many times further a later test of a card period is suggested to go.
const FURTHER: u64 = 10;

/// A law that fits the solved data, or the reason why none does.
#[derive(Clone, Debug, Serialize)]
pub struct Guess {
    /// The law as a claim, if one fits.
    pub claim: Option<String>,
    #[serde(flatten)]
    details: Details,
    #[serde(skip)]
    text: String,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Details {
    CardPeriod {
        conjecture: bool,
        proved: bool,
        period: u64,
        start: u64,
        tested_to: u64,
    },
    NoCardPeriod {
        proved: bool,
        period: (),
        start: (),
        tested_to: u64,
        needs_more_data: bool,
        reason: String,
    },
    Beatty {
        conjecture: bool,
        alpha: String,
        gamma: String,
        start: u64,
        tested_to: u64,
    },
    RowPeriod {
        conjecture: bool,
        row: u64,
        period: u64,
        start: u64,
        tested_to: u64,
    },
    NoFit {
        needs_more_data: bool,
        reason: String,
    },
}

impl Guess {
    /// Runs [`guess::card_period`], up to the sum `limit` or else the usual one.
    pub fn card_period(
        rules: &cards::Rules,
        values: &[Value],
        limit: Option<u64>,
        job: &Job,
    ) -> Result<Self> {
        let limit = limit.unwrap_or_else(|| guess::usual_card_limit(rules));
        let subject = if values.contains(&Value::Grundy) {
            "Grundy values"
        } else {
            "outcomes"
        };
        let Some(period) = guess::card_period(rules, values, limit, job)? else {
            return Ok(Self::no_card_period(limit, subject, rules));
        };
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
        let details = Details::CardPeriod {
            conjecture: !period.is_proved(),
            proved: period.is_proved(),
            period: period.length(),
            start: period.start(),
            tested_to: period.tested_to(),
        };
        Ok(Self::law(claim, details, text))
    }

    /// Runs [`guess::beatty`] on the pairs up to number `last`.
    pub fn beatty(rules: &wythoff::Rules, last: u64, job: &Job) -> Result<Self> {
        let formula = match guess::beatty(rules, last, job)? {
            guess::Guess::Fits(formula) => formula,
            guess::Guess::NoFit(no_fit) => return Ok(Self::no_fit(&no_fit)),
        };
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
        let details = Details::Beatty {
            conjecture: true,
            alpha: formula.alpha().into(),
            gamma: formula.gamma().into(),
            start: formula.start(),
            tested_to: formula.tested_to(),
        };
        Ok(Self::law(claim, details, text))
    }

    /// Runs [`guess::period`] on a row of Grundy values.
    pub fn row_period(rules: &wythoff::Rules, row: u64, job: &Job) -> Result<Self> {
        let period = match guess::period(rules, row, job)? {
            guess::Guess::Fits(period) => period,
            guess::Guess::NoFit(no_fit) => return Ok(Self::no_fit(&no_fit)),
        };
        let claim = period.claim();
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
        let details = Details::RowPeriod {
            conjecture: true,
            row,
            period: length,
            start,
            tested_to: period.tested_below() - 1,
        };
        Ok(Self::law(&claim, details, text))
    }

    fn law(claim: &str, details: Details, text: String) -> Self {
        Self {
            claim: Some(claim.into()),
            details,
            text,
        }
    }

    fn no_card_period(limit: u64, subject: &str, rules: &cards::Rules) -> Self {
        let sums = format!("the {subject} up to sum {}", grouped(limit));
        let has_period = !rules.deck().is_infinite();
        let reason = if has_period {
            format!("{sums} prove no period; a finite set has one, so give a larger limit")
        } else {
            format!("{sums} show no period")
        };
        Self {
            claim: None,
            text: format!("No guess: {reason}."),
            details: Details::NoCardPeriod {
                proved: false,
                period: (),
                start: (),
                tested_to: limit,
                needs_more_data: has_period,
                reason,
            },
        }
    }

    fn no_fit(no_fit: &NoFit) -> Self {
        let reason = match no_fit {
            NoFit::TooFewPairs { least } => format!("{no_fit}: give at least --pairs {least}"),
            NoFit::LateRise { try_up_to, .. } | NoFit::FailsLater { try_up_to, .. } => {
                format!("{no_fit}; try --pairs {try_up_to}")
            }
            NoFit::UnevenRise { .. } | NoFit::Strays { .. } | NoFit::NoPeriod { .. } => {
                no_fit.to_string()
            }
        };
        Self {
            claim: None,
            text: format!("No guess: {reason}."),
            details: Details::NoFit {
                needs_more_data: no_fit.needs_more_data(),
                reason,
            },
        }
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
