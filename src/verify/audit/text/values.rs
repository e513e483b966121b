//! Compares the values in a row, as people write them, with the truth.

use dashu_int::UBig;
use serde_json::Value as Json;

use super::file::TextFile;
use super::record::{Field, Record};
use crate::error::{Error, Remedy, Result};
use crate::input::{groups, items, read_number};
use crate::math::json::integer;
use crate::value::{Outcome, Player, Valuation, Value};
use crate::verify::audit::finding::Mismatch;
use crate::words::excerpt;

/// In the order in which they are checked.
const FURTHER_VALUES: [Value; 4] = [
    Value::Moves,
    Value::Distance,
    Value::Grundy,
    Value::Strength,
];
/// Half a unit of the sixth decimal, and a little for the error of reading a number.
const STRENGTH_TOLERANCE: f64 = 0.500_001e-6;

/// A position's winning moves, ascending. Each is some numbers: a card, or the two piles left.
pub(super) struct WinningMoves {
    numbers_per_move: usize,
    numbers: Vec<UBig>,
}

impl WinningMoves {
    pub(super) fn of_numbers(moves: Vec<u64>) -> Self {
        Self {
            numbers_per_move: 1,
            numbers: moves.into_iter().map(UBig::from).collect(),
        }
    }

    pub(super) fn of_pairs(moves: impl IntoIterator<Item = [impl Into<UBig>; 2]>) -> Self {
        Self {
            numbers_per_move: 2,
            numbers: moves.into_iter().flatten().map(Into::into).collect(),
        }
    }

    /// Whether `text` has just these moves, in any order. It is an error if it is no list of moves.
    fn are_listed_in(&self, text: &str) -> Result<bool> {
        let text = if text == "-" { "" } else { text };
        let mut numbers = Vec::new();
        for group in groups(text) {
            // No card is 0, so `3,0` has a decimal comma.
            let bare = group
                .strip_suffix(",0")
                .filter(|_| self.numbers_per_move == 1);
            for item in items(bare.unwrap_or(group)) {
                numbers.push(read_number(item)?);
            }
            if !numbers.len().is_multiple_of(self.numbers_per_move) {
                let found = excerpt(text);
                return Err(Error::invalid(format!(
                    "'{found}' is no list of moves, each of two piles"
                )));
            }
        }
        let mut stated: Vec<&[UBig]> = numbers.chunks(self.numbers_per_move).collect();
        stated.sort_unstable();
        Ok(self.numbers.chunks(self.numbers_per_move).eq(stated))
    }

    fn to_json(&self) -> Json {
        let numbers: Vec<Json> = self.numbers.iter().map(integer).collect();
        if self.numbers_per_move == 1 {
            return numbers.into();
        }
        numbers.chunks(self.numbers_per_move).collect()
    }
}

struct FurtherColumn {
    value: Value,
    column: usize,
}

/// Where a table's rows have their values.
pub(super) struct ValueColumns {
    /// What the user says of every row.
    only: Option<Outcome>,
    outcome: Option<usize>,
    win: Option<usize>,
    loss: Option<usize>,
    winner: Option<usize>,
    further: Vec<FurtherColumn>,
}

impl ValueColumns {
    pub(super) fn of(file: &TextFile) -> Self {
        let mut further = Vec::new();
        for value in FURTHER_VALUES {
            if let Some(column) = file.column(value.name()) {
                further.push(FurtherColumn { value, column });
            }
        }
        Self {
            outcome: file.column("outcome"),
            only: file.layout().only,
            win: file.column("win"),
            loss: file.column("loss"),
            winner: file.column("winner"),
            further,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        let columns = [self.outcome, self.win, self.loss, self.winner];
        self.only.is_none() && columns == [None; 4] && self.further.is_empty()
    }

    /// The further values that the table has columns for.
    pub(super) fn values(&self) -> Vec<Value> {
        self.further.iter().map(|further| further.value).collect()
    }

    fn outcomes_in(&self, row: &Record) -> Result<[Option<Outcome>; 4]> {
        let flag_in = |column: Option<usize>| column.map(|it| read_flag(&row.text(it))).transpose();
        Ok([
            self.only,
            self.outcome
                .map(|column| read_outcome(row.field(column)))
                .transpose()?,
            flag_in(self.win)?.map(|wins| Outcome::of_loss(!wins)),
            flag_in(self.loss)?.map(Outcome::of_loss),
        ])
    }

    /// The first of a row's values that is wrong. `moves` is called only if the table has them.
    /// There is no `mover` if the row does not tell whose turn it is.
    pub(super) fn first_mismatch(
        &self,
        row: &Record,
        truth: &Valuation,
        mover: Option<Player>,
        moves: impl Fn() -> Result<WinningMoves>,
    ) -> Result<Option<Mismatch>> {
        for stated in self.outcomes_in(row)?.into_iter().flatten() {
            if stated != truth.outcome {
                return Ok(Some(Mismatch::of_outcome(stated, truth.outcome)));
            }
        }
        if let Some(column) = self.winner
            && (mover.is_some() || row.text(column) != "unknown")
        {
            let mover = mover.ok_or_else(|| {
                Error::invalid(
                    "it names a winner, but without the cards played nothing says whose turn it is",
                )
            })?;
            let stated = read_winner(&row.text(column))?;
            let winner = match truth.outcome {
                Outcome::Win => mover,
                Outcome::Loss => mover.opponent(),
            };
            if stated != winner {
                return Ok(Some(Mismatch::new("winner", stated.name(), winner.name())));
            }
        }
        for &FurtherColumn { value, column } in &self.further {
            let text = || row.text(column);
            let correction = match value {
                Value::Moves => correct_moves(&text(), &moves()?)?,
                Value::Distance => correct_number(row, column, truth.distance)?,
                Value::Grundy => correct_number(row, column, truth.grundy)?,
                Value::Strength => correct_strength(&text(), truth.strength.unwrap_or(0.0))?,
            };
            if let Some(expected) = correction {
                let stated: Json = text().parse().unwrap_or_else(|_| text().into());
                return Ok(Some(Mismatch::new(value.name(), stated, expected)));
            }
        }
        Ok(None)
    }
}

fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// A P-position is one that the previous player wins, and an N-position one that the next does.
fn read_outcome(field: Field) -> Result<Outcome> {
    let text = match field {
        Field::Integer(number @ (0 | 1)) => return Ok(Outcome::of_loss(number == 0)),
        Field::Integer(number) => &number.to_string(),
        Field::Text(text) => text,
    };
    if is_one_of(text, &["win", "w", "won", "n"]) {
        Ok(Outcome::Win)
    } else if is_one_of(text, &["loss", "l", "lose", "p"]) {
        Ok(Outcome::Loss)
    } else if let Ok(wins) = read_flag(text) {
        Ok(Outcome::of_loss(!wins))
    } else if text.is_empty() {
        Err(Error::invalid("the outcome is missing"))
    } else {
        Err(Remedy::NameOtherValue.refuse(format!(
            "'{}' is no outcome; write win or loss, or N or P, for the player to move",
            excerpt(text)
        )))
    }
}

fn read_winner(text: &str) -> Result<Player> {
    if is_one_of(text, &["first", "a", "1", "1.0"]) {
        Ok(Player::First)
    } else if is_one_of(text, &["second", "b", "2", "2.0"]) {
        Ok(Player::Second)
    } else {
        Err(Remedy::PassOverColumn.refuse(format!(
            "'{}' is no winner; write first or second, A or B, or 1 or 2",
            excerpt(text)
        )))
    }
}

pub(super) fn read_flag(text: &str) -> Result<bool> {
    if is_one_of(text, &["true", "yes", "1", "1.0"]) {
        Ok(true)
    } else if is_one_of(text, &["false", "no", "0", "0.0"]) {
        Ok(false)
    } else {
        Err(Remedy::PassOverColumn.refuse(format!("'{}' is neither true nor false", excerpt(text))))
    }
}

/// What the field should say, unless it does.
fn correct_moves(text: &str, moves: &WinningMoves) -> Result<Option<Json>> {
    Ok((!moves.are_listed_in(text)?).then(|| moves.to_json()))
}

/// What the field should say, unless it does. It is an error if it has no number at all.
fn correct_number(row: &Record, column: usize, truth: Option<u64>) -> Result<Option<Json>> {
    let Some(truth) = truth else {
        return Ok(None);
    };
    if row.integer(column)? == truth.into() {
        return Ok(None);
    }
    Ok(Some(truth.into()))
}

/// What the field should say, unless it does to six decimals. Spreadsheets drop final zeros, so a
/// shorter number is taken as exact.
fn correct_strength(text: &str, truth: f64) -> Result<Option<Json>> {
    let plain = text.replace(',', ".").replace('−', "-");
    let Some(stated) = plain.parse::<f64>().ok().filter(|it| it.is_finite()) else {
        return Err(Error::invalid(format!(
            "'{}' is no strength",
            excerpt(text)
        )));
    };
    if (stated - truth).abs() <= STRENGTH_TOLERANCE {
        return Ok(None);
    }
    Ok(Some(format!("{truth:.6}").into()))
}
