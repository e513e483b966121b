//! Why a card position is won or lost, in words.

use std::cmp::Reverse;

use super::results::cards::{any_of, ending};
use crate::cards::{Evaluator, Position};
use crate::error::Result;
use crate::job::Job;
use crate::value::{Outcome, Player};

/// A line of play is cut off after this many moves.
const LONGEST_LINE: usize = 40;
/// The most cards that are gone through one by one. Only unlimited cards can be more.
const MOST_CHOICES: usize = 255;

/// What each card leads to, and one line of best play.
pub(super) fn explain(
    evaluator: &mut Evaluator,
    position: &Position,
    winner: Player,
    job: &Job,
) -> Result<Vec<String>> {
    let rules = evaluator.rules;
    if position.is_over(rules) {
        return Ok(Vec::new());
    }
    let mover = position.mover();
    let mut lines = vec![
        String::new(),
        format!("The {mover} player's choices ({rules}):"),
    ];
    let cards = position.lowest_cards(rules, MOST_CHOICES + 1);
    evaluator.look_ahead(position, 2)?;
    for &card in cards.iter().take(MOST_CHOICES) {
        lines.push(format!("  {card} {}.", effect(evaluator, position, card)?));
    }
    if cards.len() > MOST_CHOICES {
        lines.push("  The larger cards are not shown.".into());
    } else if rules.deck().is_infinite() {
        lines.push("  So it is with every other card above the sum.".into());
    }

    let mut moves = Vec::new();
    let mut last = position.clone();
    while moves.len() < LONGEST_LINE
        && let Some(next) = best_move(evaluator, &last, job)?
    {
        moves.push(format!("{} (to {})", last.sum() - next.sum(), next.sum()));
        last = next;
    }
    if moves.is_empty() {
        return Ok(lines);
    }
    lines.push(String::new());
    lines.push(format!("One line of best play: {}.", moves.join(", ")));
    lines.push(if last.has_move(rules) {
        format!("And so on, until the {winner} player wins.")
    } else {
        let ending = ending(rules, &last);
        format!("Then {ending}, and the {winner} player wins.")
    });
    Ok(lines)
}

/// What playing a card does, to follow its value in a sentence.
fn effect(evaluator: &mut Evaluator, position: &Position, card: u64) -> Result<String> {
    let rules = evaluator.rules;
    if !position.accepts(rules, card) {
        return Ok("cannot be played: it is above the sum".into());
    }
    let next = &position.after(rules, card);
    let reply = evaluator.answer(next)?;
    let verdict = if reply.outcome().is_loss() {
        "wins"
    } else {
        "loses"
    };
    let opponent = next.mover();
    Ok(match next.sum() {
        0 => format!("{verdict}: it reaches 0"),
        ..0 => format!("{verdict}: it goes below 0"),
        sum if !next.has_move(rules) => {
            let lack = if next.has_cards(rules) {
                "no card that fits"
            } else {
                "no card left"
            };
            let result = if rules.is_misere() { "wins" } else { "loses" };
            format!("{verdict}: it leaves {sum} and {lack}, and the player with no move {result}")
        }
        sum if reply.winning_cards().is_empty() => {
            format!("wins: it leaves {sum}, where every card of the {opponent} player loses")
        }
        sum => format!(
            "loses: it leaves {sum}, and the {opponent} player wins by answering {}",
            any_of(reply.winning_cards(), rules, next)
        ),
    })
}

/// How much the mover likes an option; the greatest is best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Preference {
    Loses { after: u64 },
    Wins { after: Reverse<u64> },
}

/// The quickest win, or else the slowest loss. Among equals, the lowest card.
fn best_move(
    evaluator: &mut Evaluator,
    position: &Position,
    job: &Job,
) -> Result<Option<Position>> {
    let rules = evaluator.rules;
    evaluator.look_ahead(position, 1)?;
    let mut best = None;
    let mut best_preference = None;
    for card in position.moves(rules, job)? {
        let next = position.after(rules, card);
        let reply = evaluator.valuation(&next)?;
        let distance = reply.distance.unwrap_or(0);
        let preference = Some(match reply.outcome {
            Outcome::Win => Preference::Loses { after: distance },
            Outcome::Loss => Preference::Wins {
                after: Reverse(distance),
            },
        });
        if preference > best_preference {
            best = Some(next);
            best_preference = preference;
        }
    }
    Ok(best)
}
