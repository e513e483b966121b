//! Every line that a person can play, with every reply that the computer can choose.

use std::collections::HashSet;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::game::{Game, Side};
use super::record::{History, Record};
use crate::cards::board::{CardBoard, TOLERANCE};
use crate::cards::{Position, Rules};
use crate::error::Error;
use crate::interface::Board;
use crate::job::Job;
use crate::testing::{assert_invalid, card_game, naive, naive_cards, seeded, wythoff_game};
use crate::wythoff::Piles;
use crate::wythoff::board::PileBoard;

fn job() -> &'static Job {
    &Job::every_kind()[0]
}

/// Walks through a card game, and checks the computer's choices against the naive solver.
struct Explorer<'a> {
    rules: &'a Rules,
    board: CardBoard<'a>,
    naive: naive::cards::Game,
}

impl Explorer<'_> {
    fn persons_moves(&self, position: &Position) -> Vec<Position> {
        let cards = self.rules.deck().values().iter();
        cards
            .filter_map(|card| self.board.read_move(position, &card.to_string()).ok())
            .collect()
    }

    fn checked_replies(&mut self, position: &Position) -> Vec<Position> {
        let truth = self.naive.solve(position.sum(), position.left());
        let mut replies = self.board.winning_moves(position).unwrap();
        let card = |next: &Position| (position.sum() - next.sum()) as u64;
        assert_eq!(replies.iter().map(card).collect::<Vec<_>>(), truth.moves);
        if !truth.wins {
            replies = self.checked_defences(position);
        }
        assert!(!replies.is_empty(), "{position:?}");
        for next in &replies {
            let spelled = self.board.spell_move(position, next);
            assert_eq!(self.board.read_move(position, &spelled).unwrap(), *next);
        }
        replies
    }

    fn checked_defences(&mut self, position: &Position) -> Vec<Position> {
        let mut weakest: f64 = 1.0;
        for card in position.moves(self.rules, job()).unwrap() {
            weakest = weakest.min(self.strength(&position.after(self.rules, card)));
        }
        let defences = self.board.best_defences(position).unwrap();
        for next in &defences {
            assert!(self.strength(next) <= weakest + TOLERANCE, "{next:?}");
        }
        defences
    }

    fn strength(&mut self, position: &Position) -> f64 {
        if position.sum() < 0 {
            return 1.0;
        }
        self.naive.solve(position.sum(), position.left()).strength
    }
}

/// Returns how many positions the computer had to move in.
fn explore(rules: &Rules, total: u64, person_starts: bool) -> usize {
    let start = Position::start(rules, total).unwrap();
    let mut explorer = Explorer {
        rules,
        board: CardBoard::new(rules, &start, job()).unwrap(),
        naive: naive_cards(rules),
    };
    let mut waiting = vec![start];
    let mut seen = HashSet::new();
    let mut replies = 0;
    while let Some(position) = waiting.pop() {
        if position.is_over(rules) || !seen.insert(position.left().to_vec()) {
            continue;
        }
        if position.turns().is_multiple_of(2) == person_starts {
            waiting.extend(explorer.persons_moves(&position));
        } else {
            waiting.extend(explorer.checked_replies(&position));
            replies += 1;
        }
    }
    replies
}

/// How many games the person won and lost.
#[derive(Default)]
struct Score {
    won: usize,
    lost: usize,
}

/// Plays every line of the default deck to its end.
fn play_every_line(game: &mut Game, had_the_win: bool, score: &mut Score) {
    if let Some(winner) = game.winner().unwrap() {
        let lost = winner == Side::Computer;
        assert_eq!(game.slip().unwrap().is_some(), had_the_win && lost);
        score.won += usize::from(!lost);
        score.lost += usize::from(lost);
        return;
    }
    let position = game.describe();
    for card in 1..=6 {
        if game.play(&card.to_string()).is_ok() {
            if game.winner().unwrap().is_none() {
                game.respond().unwrap();
            }
            play_every_line(game, had_the_win, score);
            assert!(game.undo());
        }
        assert_eq!(game.describe(), position);
    }
}

#[test]
fn from_24_the_computer_never_lets_a_win_slip() {
    let rules = Rules::default();
    let start = Position::start(&rules, 24).unwrap();
    for first in [Side::Person, Side::Computer] {
        let person_starts = first == Side::Person;
        assert!(explore(&rules, 24, person_starts) > 100);

        let game = Game::cards(&rules, &start, job()).unwrap();
        let mut game = game.first(first).seed(1);
        if !person_starts {
            game.respond().unwrap();
        }
        let mut score = Score::default();
        job().run(|| play_every_line(&mut game, person_starts, &mut score));
        assert!(score.lost > 50);
        assert_eq!(score.won > 0, person_starts);
        assert!(!game.undo());
    }
}

#[test]
fn no_side_moves_out_of_turn_or_after_the_end() {
    let rules = Rules::default();
    let start = Position::start(&rules, 4).unwrap();
    let mut game = Game::cards(&rules, &start, job()).unwrap();
    let out_of_turn = |error: Error| error.to_string() == "it is the other side's turn";
    let too_late = |error: Error| error.to_string() == "the game is over";

    assert!(game.respond().is_err_and(out_of_turn));
    game.play("1").unwrap();
    assert!(out_of_turn(game.play("1").unwrap_err()));
    assert_eq!(game.respond().unwrap(), "3");
    assert!(game.respond().is_err_and(too_late));
    assert!(too_late(game.play("1").unwrap_err()));
}

#[test]
fn a_position_from_another_deck_is_refused() {
    let start = Position::start(&Rules::default(), 24).unwrap();
    let other = Rules::new("1-9x3".parse().unwrap());
    let game = Game::cards(&other, &start, job());
    assert_invalid(game.unwrap_err(), "the deck 1-9x3 has 9 values");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn card_replies_are_best_under_any_rules(
        (rules, total) in card_game(500),
        person_starts in any::<bool>(),
    ) {
        let replies = explore(&rules, total, person_starts);
        let is_over = Position::start(&rules, total).unwrap().is_over(&rules);
        prop_assert!(replies > 0 || person_starts || is_over);
    }

    #[test]
    fn pile_replies_are_legal_and_keep_the_win(
        (rules, naive) in wythoff_game(),
        n in 0..25usize,
        m in 1..25usize,
        seed in any::<u64>(),
    ) {
        let new_game = || {
            let board = PileBoard::new(&rules, &Piles::new(24u8, 24u8), job()).unwrap();
            History::new(board, Piles::new(n, m))
        };
        // The computer plays both sides. Each move is typed into a second game, which checks it.
        let mut game = new_game();
        let mut typed = new_game();
        let mut rng = StdRng::seed_from_u64(seed);
        while !game.is_over() {
            let spelled = game.play_best(&mut rng).unwrap();
            prop_assert!(typed.play(&spelled).is_ok(), "{spelled}");
        }
        let first_is_to_move = game.turns().is_multiple_of(2);
        let mover_has_won = !game.outcome(game.turns()).unwrap().is_loss();
        let first_has_won = first_is_to_move == mover_has_won;
        prop_assert_eq!(first_has_won, naive.table(24, 24)[n][m].wins);
    }
}
