//! Who wins one position.

use pyo3::prelude::*;
use pyo3::types::PyInt;
use whowins::cards::{Answer, MAX_NUMBER, Position};
use whowins::wythoff::{self, Piles};
use whowins::{CardSolver, Job, Origin, TableFile, UBig, Value, WythoffAnswer, WythoffSolver};

use crate::convert::{Natural, further_values};
use crate::errors::InputError;
use crate::limits::Limits;
use crate::rules::{CardRules, WythoffRules};
use crate::tables::Source;

/// What answers a question about cards.
#[derive(FromPyObject)]
pub(crate) enum CardBasis {
    Rules(CardRules),
    Table(Source),
}

/// What answers a question about Wythoff's game.
#[derive(FromPyObject)]
pub(crate) enum WythoffBasis {
    Rules(WythoffRules),
    Table(Source),
}

impl WythoffBasis {
    fn solver<'a>(&'a self, values: &[Value], job: &'a Job) -> whowins::Result<WythoffSolver<'a>> {
        match self {
            Self::Rules(rules) => WythoffSolver::new(&rules.0, values, job),
            Self::Table(source) => WythoffSolver::from_table(stored(source)?, values, job),
        }
    }
}

fn stored(source: &Source) -> whowins::Result<&TableFile> {
    let no_file = || whowins::Error::invalid("only a stored table answers queries");
    source.file.as_deref().ok_or_else(no_file)
}

/// Where a card game stands.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Standing<'py> {
    total: Bound<'py, PyAny>,
    played: Bound<'py, PyAny>,
    sum: Bound<'py, PyAny>,
    left: Bound<'py, PyAny>,
}

#[derive(IntoPyObject)]
pub(crate) struct CardFields {
    total: Natural,
    /// The sum is this, less `overshoot`.
    sum: Natural,
    overshoot: u64,
    left: Vec<u64>,
    outcome: &'static str,
    winner: &'static str,
    over: bool,
    moves: Vec<u64>,
    source: &'static str,
    deck_below_total: bool,
    distance: Option<u64>,
    grundy: Option<u64>,
    strength: Option<f64>,
}

impl CardFields {
    fn new(solver: &CardSolver, position: &Position, answer: &Answer, values: &[Value]) -> Self {
        let deck = solver.rules().deck();
        let valuation = answer.valuation();
        let is_wanted = |value| values.contains(&value);
        Self {
            total: Natural(position.total().into()),
            sum: Natural(position.sum().max(0).unsigned_abs().into()),
            overshoot: position.sum().min(0).unsigned_abs(),
            left: position.left().to_vec(),
            outcome: answer.outcome().name(),
            winner: position.winner_name(answer.outcome()),
            over: position.is_over(solver.rules()),
            moves: answer.winning_cards().to_vec(),
            source: solver.origin_of(answer).name(),
            deck_below_total: !deck.has_unlimited() && deck.sum() < position.total().into(),
            distance: valuation.distance().filter(|_| is_wanted(Value::Distance)),
            grundy: valuation.grundy().filter(|_| is_wanted(Value::Grundy)),
            strength: valuation.strength().filter(|_| is_wanted(Value::Strength)),
        }
    }
}

fn counts(numbers: Vec<Natural>) -> PyResult<Vec<u64>> {
    let count = |number: &Natural| number.up_to(MAX_NUMBER, "a card or a count");
    numbers.iter().map(count).collect()
}

#[pyfunction]
pub(crate) fn card_answer(
    py: Python<'_>,
    basis: CardBasis,
    standing: Standing<'_>,
    values: Vec<String>,
    limits: &Limits,
) -> PyResult<CardFields> {
    let values = further_values(&values)?;
    let total: Option<Natural> = standing.total.extract()?;
    let played = counts(standing.played.extract()?)?;
    let sum: Option<Natural> = standing.sum.extract()?;
    let sum = sum.map(|sum| sum.up_to(MAX_NUMBER, "a sum")).transpose()?;
    let left: Option<Vec<Natural>> = standing.left.extract()?;
    let left = left.map(counts).transpose()?;
    if !played.is_empty() && (sum.is_some() || left.is_some()) {
        return Err(InputError::new_err(
            "give the cards played, or else the sum and those left",
        ));
    }

    if let CardBasis::Rules(CardRules(rules)) = &basis
        && let Some(total) = total.clone().filter(|total| total.0 > MAX_NUMBER.into())
        && sum.is_none()
        && left.is_none()
    {
        return limits.run(py, |job| {
            let solver = CardSolver::new(rules, &values, job)?;
            let huge = solver.answer_huge(&total.0, &played)?;
            Ok(CardFields {
                total,
                sum: Natural(huge.sum().clone()),
                ..CardFields::new(&solver, huge.stand_in(), huge.answer(), &values)
            })
        });
    }
    let total = total
        .map(|total| total.up_to(MAX_NUMBER, "a total"))
        .transpose()?;
    limits.run(py, |job| {
        let solver = match &basis {
            CardBasis::Rules(rules) => CardSolver::new(&rules.0, &values, job)?,
            CardBasis::Table(source) => CardSolver::from_table(stored(source)?, &values, job)?,
        };
        let rules = solver.rules();
        let left = left.as_deref().unwrap_or(rules.deck().copies());
        let mut position = Position::with_left(rules, total, sum, left)?;
        for &card in &played {
            position.play(rules, card)?;
        }
        let answer = solver.answer(&position)?;
        Ok(CardFields::new(&solver, &position, &answer, &values))
    })
}

#[derive(IntoPyObject)]
pub(crate) struct WythoffFields {
    n: Natural,
    m: Natural,
    outcome: &'static str,
    moves: Vec<(Natural, Natural)>,
    source: &'static str,
    distance: Option<u64>,
    grundy: Option<u64>,
    more_moves: bool,
}

impl WythoffFields {
    pub(crate) fn new(
        position: Piles<UBig>,
        answer: &WythoffAnswer,
        origin: Origin,
        values: &[Value],
    ) -> Self {
        let valuation = answer.valuation();
        let is_wanted = |value| values.contains(&value);
        Self {
            n: Natural(position.n),
            m: Natural(position.m),
            outcome: answer.outcome().name(),
            moves: answer
                .winning_moves()
                .iter()
                .map(Natural::pair_of)
                .collect(),
            source: origin.name(),
            distance: valuation.distance().filter(|_| is_wanted(Value::Distance)),
            grundy: valuation.grundy().filter(|_| is_wanted(Value::Grundy)),
            more_moves: answer.has_more_winning_moves(),
        }
    }
}

#[pyfunction]
pub(crate) fn wythoff_answer(
    py: Python<'_>,
    basis: WythoffBasis,
    n: Natural,
    m: Natural,
    values: Vec<String>,
    limits: &Limits,
) -> PyResult<WythoffFields> {
    let values = further_values(&values)?;
    let position = Piles { n: n.0, m: m.0 };
    limits.run(py, |job| {
        let solver = basis.solver(&values, job)?;
        let answer = solver.answer(&position)?;
        Ok(WythoffFields::new(
            position,
            &answer,
            solver.origin(),
            &values,
        ))
    })
}

/// The winning moves of the classic game, with no threads started. `None` unless both piles are
/// plain integers that fit in a word.
#[pyfunction]
pub(crate) fn classic_answer(
    n: &Bound<'_, PyAny>,
    m: &Bound<'_, PyAny>,
) -> Option<Vec<(u64, u64)>> {
    let word = |pile: &Bound<'_, PyAny>| pile.cast_exact::<PyInt>().ok()?.extract().ok();
    Some(wythoff::winning_moves(word(n)?, word(m)?))
}

#[pyfunction]
pub(crate) fn pair(
    py: Python<'_>,
    basis: WythoffBasis,
    k: Natural,
    limits: &Limits,
) -> PyResult<(Natural, Natural)> {
    let pair = limits.run(py, |job| basis.solver(&[], job)?.pair(&k.0))?;
    Ok(Natural::pair_of(&pair))
}
