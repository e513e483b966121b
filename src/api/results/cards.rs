//! The result of `cards`.

use std::fmt;

use dashu_int::{IBig, UBig};
use serde::Serialize;

use super::further::Further;
use super::json::big;
use crate::api::origin::Origin;
use crate::cards::{Answer, Position, Rules};
use crate::value::{Valuation, Value};
use crate::words::{joined, listed};

/// Who wins a card position, from [`CardSolver::describe`](crate::CardSolver::describe).
#[derive(Clone, Debug, Serialize)]
pub struct CardAnswer<'a> {
    #[serde(serialize_with = "big")]
    pub(in crate::api) total: UBig,
    #[serde(serialize_with = "big")]
    pub(in crate::api) sum: IBig,
    left: Vec<u64>,
    outcome: &'static str,
    winner: &'static str,
    over: bool,
    moves: Vec<u64>,
    source: &'static str,
    deck_below_total: bool,
    #[serde(flatten)]
    pub(in crate::api) further: Further,
    #[serde(skip)]
    rules: &'a Rules,
    /// For a huge total, a position that is a whole number of periods lower.
    #[serde(skip)]
    position: Position,
}

impl<'a> CardAnswer<'a> {
    pub(in crate::api) fn new(
        rules: &'a Rules,
        position: &Position,
        answer: &Answer,
        origin: Origin,
        values: &[Value],
    ) -> Self {
        let deck = rules.deck();
        Self {
            total: position.total().into(),
            sum: position.sum().into(),
            left: position.left().to_vec(),
            outcome: answer.outcome().name(),
            winner: position.winner_name(answer.outcome()),
            over: position.is_over(rules),
            moves: answer.winning_cards().to_vec(),
            source: origin.name(),
            deck_below_total: deck.runs_out_before(&position.total().into()),
            further: Further::new(answer.valuation(), values),
            rules,
            position: position.clone(),
        }
    }

    /// The outcome for the player to move, with the further values that were solved.
    pub fn valuation(&self) -> Valuation {
        self.further.valuation
    }

    /// As [`Answer::winning_cards`].
    pub fn winning_cards(&self) -> &[u64] {
        &self.moves
    }

    /// The line above the [rows](Self::row) of answers with these further values.
    pub fn heading(values: &[Value]) -> String {
        let mut heading = String::from("  total  outcome  winner");
        for value in values.iter().filter(|value| value.is_plane()) {
            heading += &format!("{:>10}", value.name());
        }
        heading + "  winning cards"
    }

    /// The answer on one line, for a range of totals.
    pub fn row(&self) -> String {
        let total = self.position.total();
        let mut row = format!("{total:>7}  {:<7}  {:<6}", self.outcome, self.winner);
        for number in self.further.numbers() {
            row += &format!("{:>10}", number.digits);
        }
        row += &match &self.moves[..] {
            [] => "  -".into(),
            cards => format!("  {}", joined(cards, " ")),
        };
        if self.deck_below_total {
            row += "  (deck below the total: the last card decides)";
        }
        row
    }

    /// Who wins, in one sentence.
    fn headline(&self) -> String {
        let Self {
            rules,
            position,
            sum,
            ..
        } = self;
        let winner = position.winner(self.valuation().outcome);
        if self.over {
            let ending = ending(rules, position);
            return format!("The game is over: {ending}, and the {winner} player wins.");
        }
        let opening = match position.turns() {
            0 if position.knows_turns() => format!("The {winner} player wins from {sum}"),
            _ => format!("The {winner} player wins from sum {sum}"),
        };
        let mover = position.mover();
        if !position.has_move(rules) {
            format!(
                "{opening}: every card left is above the sum, and the {mover} player is to move."
            )
        } else if self.moves.is_empty() {
            format!("{opening}, whichever card the {mover} player plays.")
        } else {
            let cards = any_of(&self.moves, rules, position);
            format!("{opening}, by playing {cards}.")
        }
    }
}

impl fmt::Display for CardAnswer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        if !self.position.knows_turns() {
            f.write_str(
                "\nThe sum does not tell how many cards were played, so the player to move is \
                 called first.",
            )?;
        }
        if self.deck_below_total {
            write!(
                f,
                "\nThe whole deck adds up to {}, below the total, so the last card decides the \
                 game.",
                self.rules.deck().sum()
            )?;
        }
        self.further.fmt(f)
    }
}

/// As in `1, 2 or 5`. An infinite set's least card above the sum stands for the rest.
pub(in crate::api) fn any_of(cards: &[u64], rules: &Rules, position: &Position) -> String {
    let overshoots = cards
        .last()
        .is_some_and(|&card| card as i64 > position.sum());
    if overshoots && rules.deck().is_infinite() {
        let named = cards.iter().map(u64::to_string);
        return listed(named.chain(["any larger card".into()]), "or");
    }
    listed(cards, "or")
}

/// Why a position has no move.
pub(in crate::api) fn ending(rules: &Rules, position: &Position) -> String {
    let last = position.mover().opponent();
    match position.sum() {
        0 if position.turns() == 0 => "the sum is already 0".into(),
        0 => format!("the {last} player has reached 0"),
        sum @ ..0 => format!("the {last} player has gone below 0, to {sum}"),
        sum if !position.has_cards(rules) => format!("the cards have run out at sum {sum}"),
        sum => format!("every card left is above the sum of {sum}"),
    }
}
