//! Certificates as files. docs/proofs.md describes the format.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroU32;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::automata::{self, Dfa, DfaState, Numeration};
use super::certificate::{Automata, Certificate, Evidence, Named, Pairs, Period};
use super::strict::{Object, word};
use crate::cards::{self, Ending};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::words::{excerpt, joined, size};
use crate::wythoff::{self, Family, Step};

const FORMAT: &str = "whowins-proof-1";
/// Far more than any proof that can be found.
const MOST_BYTES: u64 = 4_000_000;
const MOST_STATES: usize = 10_000;
/// What a byte of the file can take once it is parsed.
const BYTES_PER_BYTE: u128 = 32;

/// What is read first, so that another kind of file is named as such.
#[derive(Deserialize)]
struct Head {
    format: String,
    game: String,
}

/// No other field is allowed, since a reader would take it for something that was checked.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WythoffFile {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "game")]
    _game: IgnoredAny,
    rules: Object<WythoffRules>,
    claim: Option<String>,
    numeration: Object<Recurrence>,
    automata: Object<AutomataFile>,
}

#[derive(Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
struct WythoffRules {
    band: u64,
    ray: Vec<[u64; 2]>,
    leap: Vec<[u64; 2]>,
    rule: Option<String>,
    misere: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recurrence {
    p: u8,
    q: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AutomataFile {
    loss: Object<DfaFile>,
    a: Option<Object<DfaFile>>,
    b: Option<Object<DfaFile>>,
    beta: Option<Object<DfaFile>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DfaFile {
    accepting: Vec<usize>,
    transitions: Vec<Transition>,
}

/// From a state, on a column, to a state.
#[derive(Deserialize)]
struct Transition(usize, [u8; 2], usize);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CardsFile {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "game")]
    _game: IgnoredAny,
    rules: Object<CardRules>,
    claim: Option<String>,
    period: Object<PeriodFile>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct CardRules {
    deck: String,
    #[serde(default, deserialize_with = "word")]
    ending: Ending,
    #[serde(default)]
    misere: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PeriodFile {
    #[serde(deserialize_with = "word")]
    of: Repeating,
    start: u32,
    length: NonZeroU32,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Repeating {
    Outcome,
    Grundy,
}

/// What is wrong with a file, in words.
type Parsed<T> = Result<T, String>;

impl Default for WythoffRules {
    fn default() -> Self {
        Self {
            band: 1,
            ray: Vec::new(),
            leap: Vec::new(),
            rule: None,
            misere: false,
        }
    }
}

impl WythoffRules {
    fn of(rules: &wythoff::Rules) -> Self {
        let mut flags = Self {
            rule: rules.rule().map(String::from),
            misere: rules.is_misere(),
            ..Self::default()
        };
        for &family in rules.families() {
            match family {
                Family::Band(width) => flags.band = width,
                Family::Ray(Step { p, q }) => flags.ray.push([p, q]),
                Family::Leap(Step { p, q }) => flags.leap.push([p, q]),
                Family::Custom => {}
            }
        }
        flags
    }

    fn rules(&self) -> Result<wythoff::Rules> {
        let steps = |pairs: &[[u64; 2]]| -> Vec<Step> {
            pairs.iter().map(|&[p, q]| Step { p, q }).collect()
        };
        let rays = steps(&self.ray);
        let rules = wythoff::Rules::new(self.band, &rays, &steps(&self.leap), self.misere)?;
        match &self.rule {
            Some(rule) => rules.with_rule(rule),
            None => Ok(rules),
        }
    }
}

impl DfaFile {
    /// It may yet have a column twice, or mind leading zeros. The check finds that.
    fn dfa(self) -> Parsed<Dfa> {
        let mut last = self.accepting.iter().copied().max().unwrap_or(0);
        for &Transition(from, _, to) in &self.transitions {
            last = last.max(from).max(to);
        }
        if last >= MOST_STATES {
            return Err(format!(
                "it has a state {last}, and states end below {MOST_STATES}"
            ));
        }
        let mut states = vec![DfaState::default(); last + 1];
        for state in self.accepting {
            states[state].is_accepting = true;
        }
        for Transition(from, column, to) in self.transitions {
            let column = column.into();
            states[from]
                .transitions
                .push(automata::Transition { column, to });
        }
        for state in &mut states {
            state.transitions.sort_unstable();
        }
        Ok(Dfa { states })
    }
}

impl WythoffFile {
    fn certificate(self) -> Parsed<Certificate> {
        let Recurrence { p, q } = self.numeration.0;
        let Some(numeration) = Numeration::new(p, q) else {
            return Err(format!("no numeration has p = {p} and q = {q}"));
        };
        let AutomataFile { loss, a, b, beta } = self.automata.0;
        let pairs = match (a, b) {
            (Some(a), Some(b)) => Some(Pairs {
                a: a.0.dfa()?,
                b: b.0.dfa()?,
            }),
            (None, None) => None,
            _ => return Err("it has only one of the automata a and b".into()),
        };
        let automata = Automata {
            rules: self.rules.0.rules().map_err(|error| error.to_string())?,
            numeration,
            losses: loss.0.dfa()?,
            pairs,
            beta: beta.map(|beta| beta.0.dfa()).transpose()?,
        };
        Ok(Certificate {
            claim: self.claim,
            evidence: Evidence::Wythoff(automata),
        })
    }
}

impl CardRules {
    fn of(rules: &cards::Rules) -> Self {
        Self {
            deck: rules.deck().to_string(),
            ending: if rules.allows_overshoot() {
                Ending::Reach
            } else {
                Ending::Exact
            },
            misere: rules.is_misere(),
        }
    }
}

impl CardsFile {
    fn certificate(self) -> Parsed<Certificate> {
        let Object(flags) = self.rules;
        let Object(period) = self.period;
        // A second checker need not know every way to spell a deck.
        if !flags
            .deck
            .chars()
            .all(|it| it.is_ascii_digit() || ",-xinf".contains(it))
        {
            return Err("its deck is not written as in 1-3xinf,5xinf".into());
        }
        let deck = flags
            .deck
            .parse()
            .map_err(|error: Error| error.to_string())?;
        let rules = cards::Rules::new(deck)
            .ending(flags.ending)
            .misere(flags.misere);
        let period = Period {
            is_of_grundy: period.of == Repeating::Grundy,
            start: period.start.into(),
            length: period.length.get().into(),
        };
        Ok(Certificate {
            claim: self.claim,
            evidence: Evidence::Cards { rules, period },
        })
    }
}

fn parse<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Parsed<T> {
    let Object(parsed) = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    Ok(parsed)
}

impl Certificate {
    /// Reads a file that [`Proof::write_certificate`](super::Proof::write_certificate) wrote, or
    /// anyone else did. See [`Certificate::check`] for an example.
    pub fn read(path: &Path, job: &Job) -> Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)
            .map(|file| DecodeReaderBytesBuilder::new().strip_bom(true).build(file))
            .and_then(|text| text.take(MOST_BYTES + 1).read_to_end(&mut bytes))
            .map_err(Error::io("read", path.display()))?;
        let refusal = |reason| {
            Error::invalid(format!(
                "{} is no certificate of a proof: {reason}",
                path.display()
            ))
        };
        if bytes.len() as u64 > MOST_BYTES {
            return Err(refusal(format!(
                "it is longer than {}",
                size(MOST_BYTES.into())
            )));
        }
        let parsed_bytes = bytes.len() as u128 * BYTES_PER_BYTE;
        job.require(parsed_bytes, || "reading the certificate".into())?;
        Self::parse(&bytes).map_err(refusal)
    }

    pub(super) fn parse(bytes: &[u8]) -> Parsed<Self> {
        let Head { format, game } = parse(bytes)?;
        if format != FORMAT {
            return Err(format!(
                "its format is '{}', not '{FORMAT}'",
                excerpt(format)
            ));
        }
        match game.as_str() {
            "wythoff" => parse::<WythoffFile>(bytes)?.certificate(),
            "cards" => parse::<CardsFile>(bytes)?.certificate(),
            _ => Err(format!("there is no game '{}'", excerpt(game))),
        }
    }

    /// With a line for each field and each transition, for people to read.
    pub(super) fn to_json(&self) -> String {
        let claim = json!(self.claim);
        let fields = match &self.evidence {
            Evidence::Wythoff(automata) => {
                let numeration = automata.numeration;
                vec![
                    field("game", json!("wythoff")),
                    field("rules", json!(WythoffRules::of(&automata.rules))),
                    field("claim", claim),
                    field(
                        "numeration",
                        json!({"p": numeration.p(), "q": numeration.q()}),
                    ),
                    field("automata", block('{', automata.named().map(dfa_field), '}')),
                ]
            }
            Evidence::Cards { rules, period } => {
                let of = if period.is_of_grundy {
                    "grundy"
                } else {
                    "outcome"
                };
                let period = json!({"of": of, "start": period.start, "length": period.length});
                vec![
                    field("game", json!("cards")),
                    field("rules", json!(CardRules::of(rules))),
                    field("claim", claim),
                    field("period", period),
                ]
            }
        };
        let all = [field("format", json!(FORMAT))].into_iter().chain(fields);
        block('{', all, '}') + "\n"
    }
}

fn dfa_field(Named { name, dfa }: Named) -> String {
    let mut accepting = Vec::new();
    let mut transitions = Vec::new();
    for (from, state) in dfa.states.iter().enumerate() {
        if state.is_accepting {
            accepting.push(from);
        }
        for transition in &state.transitions {
            transitions.push(json!([from, transition.column, transition.to]).to_string());
        }
    }
    let fields = [
        field("accepting", json!(accepting)),
        field("transitions", block('[', transitions, ']')),
    ];
    field(name, block('{', fields, '}'))
}

fn field(name: &str, value: impl std::fmt::Display) -> String {
    format!("\"{name}\": {value}")
}

fn block(open: char, items: impl IntoIterator<Item = String>, close: char) -> String {
    let indented = joined(items, ",\n").replace('\n', "\n  ");
    format!("{open}\n  {indented}\n{close}")
}
