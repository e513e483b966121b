//! `whowins count`: solve everything, write nothing.

use clap::Subcommand;
use whowins::text::{counted, grouped, joined, json_integer, listed};
use whowins::{Census, Result, Value, cards, wythoff};

use super::args::{self, CardRules, Totals, With, WythoffRules};
use super::context::{Context, Style};

/// In JSON a histogram may have millions of counts, so it is printed this many at a time.
const COUNTS_AT_A_TIME: usize = 4096;
const MOST_HISTOGRAM_LINES: usize = 40;
const LEAST_LABEL_WIDTH: usize = 10;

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

/// What was counted: a total, or the square up to a bound.
pub(super) struct Counted<'a> {
    /// As a sentence starts with it; JSON has it in lower case.
    pub name: &'static str,
    pub size: u64,
    /// That of a table that was written on the way.
    pub digest: Option<&'a str>,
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
                cards::census_each(&rules, totals.range(), &values, job, |size, census| {
                    let counted = Counted {
                        name: "Total",
                        size,
                        digest: None,
                    };
                    counted.show(&census, &values, context)
                })?;
                context.state_card_rules(&rules)
            }
            Self::Wythoff { bound, with, rules } => {
                let rules = rules.rules()?;
                rules.check_values(&with.values())?;
                let values = countable(&with, context);
                let census = wythoff::census(&rules, bound, &values, job)?;
                let counted = Counted {
                    name: "Bound",
                    size: bound,
                    digest: None,
                };
                counted.show(&census, &values, context)?;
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

impl Counted<'_> {
    pub(super) fn show(&self, census: &Census, values: &[Value], context: &Context) -> Result<()> {
        if context.style == Style::Json {
            return self.print_json(census, values, context);
        }
        context.console.print(format_args!(
            "{} {}: {}, {}, {}.",
            self.name,
            self.size,
            counted(census.states(), "state"),
            counted(census.wins(), "win"),
            counted(census.losses(), "loss")
        ))?;
        for &value in values {
            if let Some(counts) = census.histogram(value) {
                context.console.print(histogram(value, counts))?;
            }
        }
        if let Some(digest) = self.digest {
            context.console.print(format_args!("Digest: {digest}"))?;
        }
        Ok(())
    }

    /// The histograms are written by hand, since they may be too large to hold a second time.
    fn print_json(&self, census: &Census, values: &[Value], context: &Context) -> Result<()> {
        let mut text = format!(
            r#"{{"{}":{},"states":{},"wins":{},"losses":{}"#,
            self.name.to_lowercase(),
            json_integer(self.size),
            json_integer(census.states()),
            json_integer(census.wins()),
            json_integer(census.losses()),
        );
        let mut has_histogram = false;
        for &value in values {
            let Some(counts) = census.histogram(value) else {
                continue;
            };
            text += if has_histogram {
                ","
            } else {
                r#","histogram":{"#
            };
            has_histogram = true;
            text += &format!(r#""{}":["#, value.name());
            for (number, count) in counts.iter().enumerate() {
                if number > 0 {
                    text.push(',');
                }
                text += &json_integer(count).to_string();
                if (number + 1).is_multiple_of(COUNTS_AT_A_TIME) {
                    context.console.print_part(&text)?;
                    text.clear();
                }
            }
            text.push(']');
        }
        if has_histogram {
            text.push('}');
        }
        if let Some(digest) = self.digest {
            text += &format!(r#","digest":"{digest}""#);
        }
        text.push('}');
        context.console.print(text)
    }
}

/// A line for each value, or for each of some equal ranges of them if there are many.
fn histogram(value: Value, counts: &[u64]) -> String {
    let width = bin_width(counts.len());
    let mut rows = vec![[value.name().into(), "states".into()]];
    for (first, bin) in (0..).step_by(width).zip(counts.chunks(width)) {
        let label = match bin.len() {
            1 => format!("{first}"),
            length => format!("{first}..{}", first + length - 1),
        };
        let states: u128 = bin.iter().map(|&count| u128::from(count)).sum();
        rows.push([label, grouped(states)]);
    }
    let longest_label = rows.iter().map(|[label, _]| label.len()).max();
    let margin = longest_label.unwrap_or(0).max(LEAST_LABEL_WIDTH);
    let line = |[label, states]: &[String; 2]| format!("{label:>margin$}  {states:>15}");
    joined(rows.iter().map(line), "\n")
}

/// The least of 1, 2, 5, 10, 20 and so on that leaves few enough lines.
fn bin_width(values: usize) -> usize {
    let mut power = 1;
    loop {
        for digit in [1, 2, 5] {
            if values.div_ceil(digit * power) <= MOST_HISTOGRAM_LINES {
                return digit * power;
            }
        }
        power *= 10;
    }
}
