//! The plain solver against the naive ones, and on games that neither of ours resembles.

use proptest::prelude::*;

use super::Ruleset;
use super::plain_solver::solve;
use crate::cards;
use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;
use crate::testing::random_rule::{NAMED, rules_of};
use crate::testing::{assert_invalid, card_game, naive, naive_cards, seeded, wythoff_game};
use crate::value::Valuation;

fn job() -> &'static Job {
    &Job::every_kind()[0]
}

#[track_caller]
fn assert_solved(solved: Valuation, wins: bool, grundy: u64, misere: bool) {
    assert_eq!(solved.outcome.is_loss(), !wins);
    assert_eq!(solved.grundy, (!misere).then_some(grundy));
}

/// A game on one heap, in which each option is a list of heaps.
struct Heaps {
    options: fn(u64) -> Vec<Vec<u64>>,
    misere: bool,
}

impl Heaps {
    fn new(options: fn(u64) -> Vec<Vec<u64>>) -> Self {
        Self {
            options,
            misere: false,
        }
    }

    fn take_one() -> Self {
        Self::new(|n| {
            n.checked_sub(1)
                .into_iter()
                .map(|rest| vec![rest])
                .collect()
        })
    }

    fn kayles() -> Self {
        Self::new(|n| {
            let mut options = Vec::new();
            for taken in 1..=n.min(2) {
                let rest = n - taken;
                options.extend((0..=rest / 2).map(|part| vec![part, rest - part]));
            }
            options
        })
    }
}

impl Ruleset for Heaps {
    fn coordinates(&self) -> Vec<String> {
        vec!["n".into()]
    }

    fn is_misere(&self) -> bool {
        self.misere
    }

    fn options(
        &self,
        position: &[u64],
        _job: &Job,
        mut visit: impl FnMut(&[&[u64]]) -> Result<()>,
    ) -> Result<()> {
        for heaps in (self.options)(position[0]) {
            visit(&heaps.chunks(1).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}

#[test]
fn heaps_that_split_have_the_values_of_kayles() {
    let expected = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7];
    for (n, grundy) in (0..).zip(expected) {
        let solved = solve(&Heaps::kayles(), &[n], job()).unwrap();
        assert_solved(solved, grundy > 0, grundy, false);
    }
}

#[test]
fn a_long_game_needs_no_deep_call_stack() {
    let solved = solve(&Heaps::take_one(), &[100_001], job()).unwrap();
    assert_solved(solved, true, 1, false);
}

#[test]
fn cycles_and_misere_sums_are_refused() {
    let circle = Heaps::new(|n| vec![vec![(n + 1) % 3]]);
    assert_invalid(solve(&circle, &[7], job()).unwrap_err(), "return to n = 2");

    let mut kayles = Heaps::kayles();
    kayles.misere = true;
    assert_invalid(solve(&kayles, &[5], job()).unwrap_err(), "normal play");
}

#[test]
fn a_search_ends_at_the_memory_limit_or_when_cancelled() {
    let job = Job::with_limits(Some(1), Some(32 << 20)).unwrap();
    let endless = || solve(&Heaps::take_one(), &[u64::MAX], &job).unwrap_err();
    assert_eq!(endless().kind(), ErrorKind::TooLarge);
    job.canceller().cancel();
    assert!(matches!(endless(), Error::Cancelled));
}

#[test]
fn unlimited_cards_agree_with_the_naive_solver() {
    for (reach, misere) in [(false, false), (false, true), (true, false), (true, true)] {
        let ending = if reach {
            cards::Ending::Reach
        } else {
            cards::Ending::Exact
        };
        let rules = cards::Rules::new("squares".parse().unwrap());
        let rules = rules.ending(ending).misere(misere);
        let truths = naive::sums::solve(&[1, 4, 9, 16, 25, 36], reach, misere, 30);
        for (sum, truth) in (0..).zip(truths) {
            let solved = solve(&rules, &[sum], job()).unwrap();
            assert_solved(solved, truth.wins, truth.grundy, misere);
        }
    }
}

#[test]
fn rules_agree_with_the_naive_solver() {
    for (text, is_legal) in NAMED {
        for misere in [false, true] {
            let ruleset = rules_of(text, misere).moves_as_rule().unwrap();
            let truth = &naive::rule::table(is_legal, misere, 7, 9)[7][9];
            let solved = solve(&ruleset, &[7, 9], job()).unwrap();
            assert_solved(solved, truth.wins, truth.grundy, misere);
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn finite_cards_agree_with_the_naive_solver((rules, total) in card_game(500)) {
        let left = rules.deck().copies();
        let position = [&[total], left].concat();
        prop_assert_eq!(rules.coordinates().len(), position.len());
        let truth = naive_cards(&rules).solve(total as i64, left);
        let solved = solve(&rules, &position, job()).unwrap();
        assert_solved(solved, truth.wins, truth.grundy, rules.is_misere());
    }

    #[test]
    fn piles_agree_with_the_naive_solver(
        (rules, naive) in wythoff_game(),
        n in 0..12u64,
        m in 0..12u64,
    ) {
        let truth = &naive.table(n, m)[n as usize][m as usize];
        let solved = solve(&rules.moves_as_rule().unwrap(), &[n, m], job()).unwrap();
        assert_solved(solved, truth.wins, truth.grundy, rules.is_misere());
    }
}
