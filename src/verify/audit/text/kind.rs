//! The kinds of table in text, and the headers that tell them apart.

use crate::input::names::holds_cards;
use crate::value::Outcome;

/// The columns that say something about a position of either game.
const VALUE_COLUMNS: [&str; 7] = [
    "outcome", "win", "loss", "moves", "distance", "grundy", "strength",
];
/// The copies left of card V are in the column with this prefix and V.
pub(super) const LEFT_PREFIX: &str = "left_";

/// What a table's rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TableKind {
    /// States of the card game, or only its start positions.
    Cards,
    /// The totals of the card game that have one outcome, numbered.
    Totals(Outcome),
    /// The least total of the card game that has each Grundy value.
    FirstTotals,
    /// Losing pairs of Wythoff's game.
    Pairs,
    /// Positions of Wythoff's game.
    Square,
    /// The first loss in each row of Wythoff's game.
    Partners,
    /// One pile of each of its positions that has some Grundy value, numbered.
    PositionsOf { grundy: u64, is_larger: bool },
}

/// Whether a column helps to say which card state a row is about.
fn names_a_state(column: &str) -> bool {
    matches!(column, "total" | "sum" | "left")
        || column.starts_with(LEFT_PREFIX)
        || holds_cards(column)
}

pub(super) fn is_value(column: &str) -> bool {
    VALUE_COLUMNS.contains(&column) || column == "winner"
}

impl TableKind {
    pub(super) fn of_header(columns: &[String]) -> Option<Self> {
        let has = |name: &str| columns.iter().any(|column| column == name);
        // Beside two piles, a lone total is their sum.
        let states = columns.iter().filter(|column| names_a_state(column));
        let is_sum_of_piles = has("n") && has("m") && states.count() == 1;
        if has("total") && !is_sum_of_piles && VALUE_COLUMNS.into_iter().any(has) {
            return Some(Self::Cards);
        }
        if has("n") && has("m") {
            return Some(Self::Square);
        }
        let pair_columns = ["k", "a", "b"].into_iter().filter(|name| has(name));
        if pair_columns.count() >= 2 {
            return Some(Self::Pairs);
        }
        let has_state = columns.iter().any(|column| names_a_state(column));
        let has_value = columns.iter().any(|column| is_value(column));
        (has_state && has_value).then_some(Self::Cards)
    }

    /// For a file of positions that all have one outcome, and so need no column for it.
    pub(super) fn of_positions(columns: &[String]) -> Option<Self> {
        Self::of_header(&[columns, &["outcome".into()]].concat())
    }

    /// For columns that the user names. One pile is enough then, since no title can pass for it.
    pub(super) fn of_given(columns: &[String], has_one_outcome: bool) -> Option<Self> {
        let has_pile = columns.iter().any(|column| column == "a" || column == "b");
        let kind = if has_one_outcome {
            Self::of_positions(columns)
        } else {
            Self::of_header(columns)
        };
        kind.or(has_pile.then_some(Self::Pairs))
    }

    pub(super) fn is_of_cards(self) -> bool {
        match self {
            Self::Cards | Self::Totals(_) | Self::FirstTotals => true,
            Self::Pairs | Self::Square | Self::Partners | Self::PositionsOf { .. } => false,
        }
    }

    /// Whether the audit of such a table reads this column.
    pub(super) fn uses(self, column: &str) -> bool {
        match self {
            Self::Cards => names_a_state(column) || is_value(column) || column == "over",
            Self::Totals(_) | Self::FirstTotals => matches!(column, "k" | "total"),
            Self::Pairs | Self::PositionsOf { .. } => matches!(column, "k" | "a" | "b"),
            Self::Partners => matches!(column, "n" | "m"),
            Self::Square => matches!(column, "n" | "m") || is_value(column),
        }
    }
}
