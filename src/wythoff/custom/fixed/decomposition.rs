//! Decomposes a grid of moves into a few arithmetic progressions.
//!
//! A *chain* is the moves s, s + d, s + 2d and so on, to the edge of the grid. A *sweep* is all the
//! chains with one step d. Its options from a position p are its options from p - d, and those that
//! its chains' starts reach from p. So a sweep costs a position only as much as its starts do, and
//! they can be written as sweeps in turn:
//!
//! ```text
//!   j
//!   │ . . s # # #       a cone is one sweep with the step (1, 1);
//!   │ . . s # # #       its starts s lie along two edges,
//!   │ . s # # s s       and each edge is a sweep with a start or two
//!   │ . s s s . .
//!   └──────────── i
//! ```
//!
//! Steps are picked greedily. Any choice gives the same moves, so a poor one costs only time.

use crate::error::Result;
use crate::job::Job;
use crate::math::bits::ones;
use crate::wythoff::custom::bit_grid::BitGrid;
use crate::wythoff::piles::Piles;

/// Sweeps nest this deep, each with a grid of its own while it is decomposed.
pub(in crate::wythoff::custom) const DEEPEST: usize = 2;
const MOST_SWEEPS_SIDE_BY_SIDE: usize = 12;
const LONGEST_STEP: usize = 12;
/// Steps are ranked by how they do in a corner of the grid with this side.
const CORNER: usize = 96;
/// A sweep costs about as much as this many single moves.
const LEAST_SAVING: usize = 8;

/// Some moves, each as the amounts that it takes.
pub(super) struct Decomposition {
    /// Ascending.
    pub singles: Vec<Piles<u32>>,
    pub sweeps: Vec<Sweep>,
}

pub(super) struct Sweep {
    pub step: Piles<usize>,
    pub starts: Decomposition,
}

struct Chain {
    start: Piles<usize>,
    length: usize,
}

/// Takes sweeps out of `grid`, and leaves it the moves that are in none.
pub(super) fn take_sweeps(grid: &mut BitGrid, depth: usize, job: &Job) -> Result<Vec<Sweep>> {
    let mut sweeps = Vec::new();
    while depth < DEEPEST && sweeps.len() < MOST_SWEEPS_SIDE_BY_SIDE {
        job.check_cancelled()?;
        let Some(step) = best_step(grid) else {
            break;
        };
        let mut starts = BitGrid::up_to(grid.last());
        let mut rest = grid.clone();
        visit_chains(grid, grid.last(), step, |Chain { start, length }| {
            starts.set(start);
            for t in 0..length {
                rest.unset(Piles::new(start.n + t * step.n, start.m + t * step.m));
            }
        });
        *grid = rest;
        let inner = take_sweeps(&mut starts, depth + 1, job)?;
        let starts = Decomposition::new(&starts, inner);
        sweeps.push(Sweep { step, starts });
    }
    Ok(sweeps)
}

impl Decomposition {
    pub(super) fn new(singles: &BitGrid, sweeps: Vec<Sweep>) -> Self {
        let mut list = Vec::with_capacity(singles.count() as usize);
        for Piles { n, m } in singles.places() {
            list.push(Piles::new(n as u32, m as u32));
        }
        Self {
            singles: list,
            sweeps,
        }
    }
}

fn best_step(grid: &BitGrid) -> Option<Piles<usize>> {
    let last = grid.last();
    let corner = Piles::new(last.n.min(CORNER), last.m.min(CORNER));
    let mut steps = Vec::new();
    for n in 0..=LONGEST_STEP.min(last.n) {
        for m in usize::from(n == 0)..=LONGEST_STEP.min(last.m) {
            steps.push(Piles { n, m });
        }
    }
    steps.sort_by_cached_key(|&step| std::cmp::Reverse(saving(grid, corner, step)));
    let is_worthwhile = |&step: &Piles<usize>| saving(grid, last, step) >= LEAST_SAVING;
    steps.into_iter().find(is_worthwhile)
}

/// How many fewer starts than moves a sweep has, in the grid up to `last`.
fn saving(grid: &BitGrid, last: Piles<usize>, step: Piles<usize>) -> usize {
    let mut saving = 0;
    visit_chains(grid, last, step, |chain| saving += chain.length - 1);
    saving
}

/// Finds each chain of two moves or more by walking back from the edge of the grid up to `last`.
fn visit_chains(
    grid: &BitGrid,
    last: Piles<usize>,
    step: Piles<usize>,
    mut visit: impl FnMut(Chain),
) {
    for n in 0..=last.n {
        let first_at_edge = if n + step.n > last.n {
            0
        } else {
            last.m + 1 - step.m
        };
        for m in ones(grid.row(n), first_at_edge..last.m + 1) {
            let mut start = Piles { n, m };
            let mut length = 1;
            while start.n >= step.n && start.m >= step.m {
                let before = Piles::new(start.n - step.n, start.m - step.m);
                if !grid.get(before) {
                    break;
                }
                start = before;
                length += 1;
            }
            if length > 1 {
                visit(Chain { start, length });
            }
        }
    }
}
