//! What is wanted of a table, and which of those choices go together.

use super::format::Shape;
use super::sequence::Sequence;
use crate::cards::Keep;
use crate::error::{Error, ExportError, Result};
use crate::value::{Outcome, Value};
use crate::wythoff::Extent;

/// What is wanted of a table.
#[derive(Clone, Debug)]
pub(crate) struct Selection {
    pub shape: Shape,
    pub values: Vec<Value>,
    pub only: Option<Outcome>,
    /// Cards: only the start position of each total.
    pub starts: bool,
    pub sequence: Option<Sequence>,
    /// The index of a sequence's first term, in place of its own.
    pub offset: Option<u64>,
}

/// A sequence along the totals of a card game.
#[derive(Clone, Copy)]
pub(crate) enum TotalTerm {
    /// The totals that have this outcome.
    Total(Outcome),
    /// The least total of each Grundy value.
    First,
    /// A value at each total; `None` for the outcome.
    Value(Option<Value>),
}

/// One pile of each losing pair.
#[derive(Clone, Copy)]
pub(crate) enum PairTerm {
    A,
    B,
}

/// A line across the Wythoff square.
#[derive(Clone, Copy)]
pub(crate) enum Line {
    Diagonal,
    Row(u64),
    Column(u64),
}

/// A way to read the Wythoff square as a sequence. A value of `None` is the outcome.
#[derive(Clone, Copy)]
pub(crate) enum Reading {
    Line(Line, Option<Value>),
    Triangle(Option<Value>),
    Antidiagonals { value: Option<Value>, is_up: bool },
    Partner,
    PositionsOf { grundy: u64, pile: PairTerm },
}

impl Selection {
    #[inline(always)]
    pub(super) fn keeps(&self, outcome: Outcome) -> bool {
        self.only.is_none_or(|only| only == outcome)
    }

    pub(super) fn needs_planes(&self) -> bool {
        self.values.iter().any(Value::is_plane)
    }

    pub(crate) fn needs_moves(&self) -> bool {
        self.values.contains(&Value::Moves)
    }

    /// How much of each total has to stay in memory.
    pub(crate) fn keep(&self) -> Keep {
        if self.starts {
            Keep::Working
        } else {
            Keep::Everything
        }
    }

    /// Refuses, before any work, what a card table cannot give.
    pub(crate) fn check_cards(&self) -> Result<()> {
        self.check_any_game()?;
        match self.shape {
            Shape::Matrix => Err(ExportError::MatrixOfCards.into()),
            Shape::Blocks if self.starts => Err(ExportError::StartsInBlocks.into()),
            Shape::Sequence => self.total_term().map(drop),
            Shape::Rows | Shape::Blocks => Ok(()),
        }
    }

    /// Refuses, before any work, what a Wythoff table cannot give.
    pub(crate) fn check_wythoff(&self, extent: &Extent) -> Result<()> {
        self.check_any_game()?;
        if self.starts {
            return Err(ExportError::StartsOfWythoff.into());
        }
        match *extent {
            Extent::Pairs(_) => self.check_pairs(),
            Extent::Bound(bound) => self.check_square(bound),
        }
    }

    fn check_any_game(&self) -> Result<()> {
        if self.sequence.is_some() && self.shape != Shape::Sequence {
            return Err(ExportError::SequenceNeedsBfile.into());
        }
        if self.offset.is_some() && self.shape != Shape::Sequence {
            return Err(ExportError::OffsetNeedsSequence.into());
        }
        if self.only.is_some() && self.shape != Shape::Rows {
            return Err(ExportError::OnlyNeedsRows.into());
        }
        Ok(())
    }

    fn check_pairs(&self) -> Result<()> {
        if self.only == Some(Outcome::Win) {
            return Err(Error::invalid(
                "every pair is a loss; for wins, give a bound",
            ));
        }
        match self.shape {
            Shape::Matrix => Err(ExportError::MatrixOfPairs.into()),
            Shape::Sequence => {
                self.sequence_value()?;
                self.pair_term().map(drop)
            }
            Shape::Rows | Shape::Blocks => Ok(()),
        }
    }

    fn check_square(&self, bound: u64) -> Result<()> {
        match self.shape {
            Shape::Matrix => self.matrix_value().map(drop),
            Shape::Sequence => self.reading(bound).map(drop),
            Shape::Rows | Shape::Blocks => Ok(()),
        }
    }

    /// The value in a matrix; `None` for the outcome.
    pub(super) fn matrix_value(&self) -> Result<Option<Value>> {
        self.single_value("an npy matrix")
    }

    /// The value in a sequence; `None` for the outcome.
    pub(super) fn sequence_value(&self) -> Result<Option<Value>> {
        self.single_value("a b-file")
    }

    fn single_value(&self, holder: &'static str) -> Result<Option<Value>> {
        match self.values[..] {
            [] => Ok(None),
            [value @ (Value::Distance | Value::Grundy)] => Ok(Some(value)),
            _ => Err(ExportError::NeedsOneNumber {
                holder,
                found: self.values.iter().map(|value| value.name()).collect(),
            }
            .into()),
        }
    }

    pub(super) fn total_term(&self) -> Result<TotalTerm> {
        let value = self.sequence_value()?;
        if !self.starts {
            return Err(ExportError::SequenceNeedsStarts.into());
        }
        if self.contradicts_sequence() {
            return Err(ExportError::NoSequenceOfTotals.into());
        }
        match self.sequence {
            Some(Sequence::Losses) => Ok(TotalTerm::Total(Outcome::Loss)),
            Some(Sequence::Wins) => Ok(TotalTerm::Total(Outcome::Win)),
            Some(Sequence::Firsts) => Ok(TotalTerm::First),
            Some(Sequence::Outcome | Sequence::Distance | Sequence::Grundy) => {
                Ok(TotalTerm::Value(value))
            }
            // A lone further value says enough.
            None if value.is_some() => Ok(TotalTerm::Value(value)),
            _ => Err(ExportError::NoSequenceOfTotals.into()),
        }
    }

    /// Whether the further values are others than the sequence is made from.
    fn contradicts_sequence(&self) -> bool {
        let own_values = self.sequence.and_then(Sequence::own_values);
        own_values.is_some_and(|own| own != self.values)
    }

    pub(super) fn pair_term(&self) -> Result<PairTerm> {
        match self.sequence {
            Some(Sequence::A) => Ok(PairTerm::A),
            Some(Sequence::B) => Ok(PairTerm::B),
            _ => Err(ExportError::NoSequenceOfPairs.into()),
        }
    }

    pub(super) fn reading(&self, bound: u64) -> Result<Reading> {
        let value = self.sequence_value()?;
        let antidiagonals = |is_up| Reading::Antidiagonals { value, is_up };
        let positions_of = |grundy, pile| Reading::PositionsOf { grundy, pile };
        let reading = match self.sequence {
            Some(Sequence::Row(row)) if row > bound => {
                return Err(Error::invalid(format!(
                    "row {row} is past the bound of {bound}"
                )));
            }
            Some(Sequence::Column(column)) if column > bound => {
                return Err(Error::invalid(format!(
                    "column {column} is past the bound of {bound}"
                )));
            }
            Some(Sequence::Row(row)) => Reading::Line(Line::Row(row), value),
            Some(Sequence::Column(column)) => Reading::Line(Line::Column(column), value),
            Some(Sequence::Diagonal) => Reading::Line(Line::Diagonal, value),
            Some(Sequence::Triangle) => Reading::Triangle(value),
            Some(Sequence::Antidiagonals) => antidiagonals(false),
            Some(Sequence::AntidiagonalsUp) => antidiagonals(true),
            Some(Sequence::Partner) => Reading::Partner,
            Some(Sequence::AOfValue(grundy)) => positions_of(grundy, PairTerm::A),
            Some(Sequence::BOfValue(grundy)) => positions_of(grundy, PairTerm::B),
            _ => return Err(ExportError::NoSequenceOfSquare.into()),
        };
        if self.contradicts_sequence() {
            return Err(ExportError::ValueBesideSequence.into());
        }
        Ok(reading)
    }
}
