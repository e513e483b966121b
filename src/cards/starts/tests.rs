//! Totals side by side against the naive solver, in every shape.

use proptest::prelude::*;

use super::pass::{Ring, Tables};
use super::shape::Shape;
use super::{Starts, Strategy};
use crate::cards::answer::Answer;
use crate::cards::evaluator::Evaluator;
use crate::cards::position::Position;
use crate::cards::rules::{Ending, Rules};
use crate::job::Job;
use crate::testing::{card_game, naive_cards, seeded};
use crate::value::Value;

#[derive(Debug, PartialEq)]
struct Start {
    wins: bool,
    moves: Vec<u64>,
}

impl Start {
    fn of(answer: &Answer) -> Self {
        Self {
            wins: !answer.outcome().is_loss(),
            moves: answer.moves.clone(),
        }
    }

    fn naive(rules: &Rules, total: u64) -> Self {
        let solved = naive_cards(rules).solve(total as i64, rules.deck().copies());
        Self {
            wins: solved.wins,
            moves: solved.moves,
        }
    }
}

fn every_ending(deck: &str) -> Vec<Rules> {
    let mut games = Vec::new();
    for ending in [Ending::Exact, Ending::Reach] {
        for misere in [false, true] {
            games.push(
                Rules::new(deck.parse().unwrap())
                    .ending(ending)
                    .misere(misere),
            );
        }
    }
    games
}

/// Solves the totals from `first` to `last` in every shape, each on one ring that is never cleared.
fn check_every_shape(rules: &Rules, first: u64, last: u64) {
    let expected: Vec<Start> = (first..=last)
        .map(|total| Start::naive(rules, total))
        .collect();
    for usual_block in [1, 20] {
        for shape in
            (0..).map_while(|lane_digits| Shape::new(rules, last, lane_digits, usual_block))
        {
            let lane_digits = shape.lanes.low().len();
            let step = shape.totals_per_pass();
            let mut ring = Ring::new(&shape).unwrap();
            let tables = Tables::new(shape);
            // A pass takes one thread, so one job for each instruction set will do.
            for job in Job::every_kind().iter().step_by(2) {
                let mut found = Vec::new();
                for total in (first..=last).step_by(step) {
                    found.extend(
                        ring.solve(&tables, total, job)
                            .unwrap()
                            .iter()
                            .map(Start::of),
                    );
                }
                assert_eq!(
                    found, expected,
                    "{rules:?} to {last}, {lane_digits} in lanes"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_games_agree_with_the_naive_solver((rules, last) in card_game(400)) {
        check_every_shape(&rules, last.saturating_sub(6), last);
    }
}

/// These fill a whole vector, shift by a word and by more, and leave cards that never fit.
#[test]
fn every_total_agrees_under_every_ending() {
    for deck in ["1-10x1", "1-6x2", "2x70,3x2,5x1,400x1"] {
        for rules in every_ending(deck) {
            let last = rules.deck().sum().min(160) as u64;
            check_every_shape(&rules, last / 2, last + 1);
        }
    }
    for rules in every_ending("1-4x3,9") {
        check_every_shape(&rules, 0, 42);
    }
}

#[test]
fn a_range_passes_from_tiers_to_passes_to_the_whole_deck() {
    let rules = Rules::new("1-8x3".parse().unwrap());
    let totals = 0..=115;
    for job in Job::every_kind().iter().rev().take(2) {
        job.run(|| {
            let mut starts = Starts::new(&rules, &totals, &[], job);
            let mut alone = Evaluator::solving(&rules, &[], 1, job);
            for total in totals.clone() {
                let expected = alone.answer(&Position::start(&rules, total).unwrap());
                let found = starts.answer(total).unwrap();
                assert_eq!(Start::of(&found), Start::of(&expected.unwrap()), "{total}");
            }
            assert!(matches!(starts.strategy, Strategy::SideBySide(_)));
        });
    }
}

#[test]
fn totals_past_the_deck_keep_their_further_values() {
    let job = &Job::every_kind()[0];
    let values = [Value::Distance, Value::Strength];
    for rules in every_ending("1-3x2,5x1") {
        let mut starts = job.run(|| Starts::new(&rules, &(15..=20), &values, job));
        for total in 15..=20 {
            let found = job.run(|| starts.answer(total)).unwrap();
            let expected = naive_cards(&rules).solve(total as i64, rules.deck().copies());
            assert_eq!(found.moves, expected.moves);
            assert_eq!(found.valuation.distance, Some(expected.distance));
            assert_eq!(found.valuation.strength, Some(expected.strength));
        }
    }
}
