//! Distances and Grundy values.

use proptest::prelude::*;

use super::{append_all, losses_of};
use crate::job::Job;
use crate::testing::naive::wythoff::{Game, Solved};
use crate::testing::{all_values, seeded, steps_of, wythoff_game};
use crate::value::{Cells, Census, Value};
use crate::wythoff::grid::{Rectangle, SlabSolver};
use crate::wythoff::{Extent, Method, Piles, Rules, Solving, Source};

/// Solves the rectangle of `expected` on every kind of job: whole, and resumed part of the way.
pub(super) fn check_rectangle(rules: &Rules, expected: &[Vec<Solved>], tile_side: usize) {
    let values = all_values(rules.is_misere(), false);
    let last_row = expected.len() as u64 - 1;
    let last_column = expected[0].len() as u64 - 1;
    let shape = Rectangle::up_to(last_row, last_column).with_tile(tile_side);
    for job in Job::every_kind() {
        let square = || SlabSolver::new(rules, shape, &values, job).unwrap();
        job.run(|| {
            let mut cells = Cells::default();
            append_all(&mut cells, square().into_cells(None));
            check_cells(rules, &cells, expected);
            check_resuming(square(), &cells);
        });
    }
}

fn check_cells(rules: &Rules, cells: &Cells, expected: &[Vec<Solved>]) {
    assert_eq!(cells.length, expected.iter().flatten().count());
    for (at, solved) in expected.iter().flatten().enumerate() {
        let found = cells.get(at);
        assert_eq!(found.outcome.is_loss(), !solved.wins, "{rules} at {at}");
        assert_eq!(found.distance, Some(solved.distance), "{rules} at {at}");
        if rules.is_misere() {
            assert_eq!(found.grundy, None, "{rules} at {at}");
        } else {
            assert_eq!(found.grundy, Some(solved.grundy), "{rules} at {at}");
        }
    }
}

fn check_resuming(mut square: SlabSolver, whole: &Cells) {
    let saved = whole.length * 2 / 3;
    let unfinished_row = square.replay(&whole.slice(0..saved));
    let mut cells = whole.slice(0..saved - unfinished_row.length);
    append_all(&mut cells, square.into_cells(None));
    assert_eq!(&cells, whole);
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn pairs_are_the_losses_of_the_square_of_distances((rules, _) in wythoff_game()) {
        const BOUND: u64 = 300;
        let job = &Job::every_kind()[1];
        let band = Method::of(&rules).line_moves().unwrap().band.min(6);
        let rules = rules.amended(Some(band), None, None, false).unwrap();
        let source = Solving::new(&rules, Extent::Bound(BOUND), &[Value::Distance], job).unwrap();
        let mut cells = Cells::default();
        job.run(|| append_all(&mut cells, source.cells().unwrap()));

        let mut losses = Vec::new();
        for n in 0..=BOUND {
            for m in 0..=BOUND {
                if cells.is_loss((n * (BOUND + 1) + m) as usize) {
                    losses.push(Piles { n, m });
                }
            }
        }
        prop_assert_eq!(losses_of(&source), losses);
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    /// Long enough that the Grundy sets slide several times.
    #[test]
    fn strips_agree_with_the_naive_solver((_, mut game) in wythoff_game()) {
        game.misere = false;
        let rays = steps_of(&game.rays);
        let leaps = steps_of(&game.leaps);
        let rules = Rules::new(game.band, &rays, &leaps, game.misere).unwrap();
        check_rectangle(&rules, &game.table(1100, 3), 16);
    }
}

#[test]
fn the_half_square_has_the_histograms_of_the_whole() {
    let values = all_values(false, false);
    for job in Job::every_kind() {
        let tally = |shape: Rectangle| {
            let square =
                SlabSolver::new(&Rules::default(), shape.with_tile(16), &values, job).unwrap();
            let mut census = Census::default();
            square.tally(&mut census).unwrap();
            census
        };
        let half = job.run(|| tally(Rectangle::half_square(700)));
        let whole = job.run(|| tally(Rectangle::square(700)));
        assert_eq!(half, whole);
        let counts = whole.histogram(Value::Grundy).unwrap();
        assert_eq!(counts.iter().sum::<u64>(), 701 * 701);
    }
}

fn diagonal(bound: u64, job: &Job) -> Vec<u64> {
    let source = Solving::new(&Rules::default(), Extent::Bound(bound), &[], job).unwrap();
    let values = job.run(|| source.grundy_diagonal()).unwrap().unwrap();
    values.into_iter().map(u64::from).collect()
}

#[test]
fn the_grundy_diagonal_agrees_with_the_naive_solver() {
    let game = Game {
        band: 1,
        rays: Vec::new(),
        leaps: Vec::new(),
        misere: false,
    };
    let table = game.table(70, 70);
    for bound in [0, 1, 2, 31, 63, 64, 70] {
        let expected: Vec<u64> = (0..=bound).map(|n| table[n][n].grundy).collect();
        for job in Job::every_kind() {
            assert_eq!(diagonal(bound as u64, job), expected);
        }
    }
}

/// These rows are several strips long, and some end just where a strip does.
#[test]
fn the_grundy_diagonal_agrees_with_the_square() {
    const BOUND: u64 = 1100;
    let job = &Job::every_kind()[1];
    let extent = Extent::Bound(BOUND);
    let source = Solving::new(&Rules::default(), extent, &[Value::Grundy], job).unwrap();
    let mut cells = Cells::default();
    job.run(|| append_all(&mut cells, source.cells().unwrap()));
    let at = |n: u64| cells.grundy.get((n * (BOUND + 2)) as usize).unwrap();
    for (job, bound) in Job::every_kind()
        .iter()
        .cycle()
        .zip([511, BOUND, 512, 1023])
    {
        assert_eq!(
            diagonal(bound, job),
            (0..=bound).map(at).collect::<Vec<_>>()
        );
    }
}
