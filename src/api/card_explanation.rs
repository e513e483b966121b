//! Why a card position is won or lost.

use std::cmp::Reverse;

use crate::cards::{Answer, Evaluator, Position};
use crate::error::Result;
use crate::job::Job;
use crate::value::{Outcome, Player};

/// A line of play is cut off after this many moves.
const LONGEST_LINE: usize = 40;
/// The most cards that are gone through one by one. Only unlimited cards can be more.
const MOST_CHOICES: usize = 255;

/// Why a card position is won or lost. See [`CardSolver::explain`](crate::CardSolver::explain).
#[derive(Clone, Debug)]
pub struct CardExplanation {
    answer: Answer,
    choices: Vec<CardChoice>,
    has_more_choices: bool,
    line: Vec<Position>,
    winner: Player,
}

/// What one card leads to.
#[derive(Clone, Debug)]
pub struct CardChoice {
    card: u64,
    after: Option<Position>,
    reply: Answer,
}

impl CardChoice {
    /// The card's value.
    pub fn card(&self) -> u64 {
        self.card
    }

    /// The position after it; `None` if the rules do not let it be put down.
    pub fn after(&self) -> Option<&Position> {
        self.after.as_ref()
    }

    /// The answer for the opponent, after it.
    pub fn reply(&self) -> &Answer {
        &self.reply
    }
}

impl CardExplanation {
    pub(super) fn new(evaluator: &mut Evaluator, position: &Position, job: &Job) -> Result<Self> {
        let answer = evaluator.answer(position)?;
        let mut explanation = Self {
            winner: position.winner(answer.outcome()),
            answer,
            choices: Vec::new(),
            has_more_choices: false,
            line: Vec::new(),
        };
        if !position.is_over(evaluator.rules) {
            let mut cards = position.lowest_cards(evaluator.rules, MOST_CHOICES + 1);
            explanation.has_more_choices = cards.len() > MOST_CHOICES;
            cards.truncate(MOST_CHOICES);
            explanation.choices = choices(evaluator, position, &cards)?;
            explanation.line = best_line(evaluator, position, job)?;
        }
        Ok(explanation)
    }

    /// Who wins, and with which cards.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Each different card left, ascending; none if the game is over. There are at most 255, and
    /// those of an infinite set end with the first above the sum.
    pub fn choices(&self) -> &[CardChoice] {
        &self.choices
    }

    /// Whether the limit of 255 cut [`CardExplanation::choices`] short.
    pub fn has_more_choices(&self) -> bool {
        self.has_more_choices
    }

    /// The position after each move of one line of best play, for at most 40 moves.
    pub fn line(&self) -> &[Position] {
        &self.line
    }

    /// Who wins that line.
    pub fn winner(&self) -> Player {
        self.winner
    }
}

fn choices(
    evaluator: &mut Evaluator,
    position: &Position,
    cards: &[u64],
) -> Result<Vec<CardChoice>> {
    let rules = evaluator.rules;
    evaluator.look_ahead(position, 2)?;
    let mut choices = Vec::new();
    for &card in cards {
        let next = position.after(rules, card);
        choices.push(CardChoice {
            card,
            reply: evaluator.answer(&next)?,
            after: position.accepts(rules, card).then_some(next),
        });
    }
    Ok(choices)
}

fn best_line(evaluator: &mut Evaluator, start: &Position, job: &Job) -> Result<Vec<Position>> {
    let mut line = Vec::new();
    while line.len() < LONGEST_LINE {
        let Some(next) = best_move(evaluator, line.last().unwrap_or(start), job)? else {
            break;
        };
        line.push(next);
    }
    Ok(line)
}

/// How much the mover likes an option; the greatest is best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Appeal {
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
    let mut best_appeal = None;
    for card in position.moves(rules, job)? {
        let next = position.after(rules, card);
        let reply = evaluator.valuation(&next)?;
        let distance = reply.distance.unwrap_or(0);
        let appeal = Some(match reply.outcome {
            Outcome::Win => Appeal::Loses { after: distance },
            Outcome::Loss => Appeal::Wins {
                after: Reverse(distance),
            },
        });
        if appeal > best_appeal {
            best = Some(next);
            best_appeal = appeal;
        }
    }
    Ok(best)
}
