//! The grid of the amounts that may be taken.
//!
//! Moves mostly form lines and cones, so a survey settles most tiles of the grid as a whole. The
//! rule is evaluated only in the others.

use std::ops::Range;

use crate::error::Result;
use crate::expr::Interval;
use crate::job::Job;
use crate::math::bits::{self, WORD_BITS, low_mask};
use crate::wythoff::custom::arena::Arena;
use crate::wythoff::custom::bit_grid::BitGrid;
use crate::wythoff::custom::rule::{I, J, all_moves};
use crate::wythoff::piles::Piles;

/// A tile is one word wide.
const TILE_ROWS: usize = 32;

/// What surveys tell of one row of tiles. It holds for each of its rows of amounts.
struct Tiles {
    legal: Vec<u64>,
    /// The runs of amounts j that are left to evaluate.
    unsettled: Vec<Range<usize>>,
}

impl Tiles {
    fn analyse(arena: &Arena, rows: &Range<usize>) -> Self {
        let interval = |run: &Range<usize>| Interval::new(run.start as i128, run.end as i128 - 1);
        let mut moves = all_moves(arena.last);
        moves[I] = interval(rows);
        let mut legal = Vec::new();
        let mut unsettled: Vec<Range<usize>> = Vec::new();
        for first in (0..arena.columns()).step_by(WORD_BITS) {
            let tile = first..arena.columns().min(first + WORD_BITS);
            moves[J] = interval(&tile);
            let truth = arena.rule.analyse(&moves).truth;
            let legal_count = if truth == Some(true) { tile.len() } else { 0 };
            legal.push(low_mask(legal_count));
            if truth.is_none() {
                match unsettled.last_mut() {
                    Some(run) if run.end == first => run.end = tile.end,
                    _ => unsettled.push(tile),
                }
            }
        }
        Self { legal, unsettled }
    }
}

/// For a rule that is known to fail on no move.
pub(in crate::wythoff::custom) fn legal_amounts(arena: &Arena, job: &Job) -> Result<BitGrid> {
    let mut grid = BitGrid::up_to(arena.last);
    let mut evaluator = arena.evaluator();
    let task = job.progress.start("rows", arena.rows());
    for first in (0..arena.rows()).step_by(TILE_ROWS) {
        let rows = first..arena.rows().min(first + TILE_ROWS);
        let tiles = Tiles::analyse(arena, &rows);
        for i in rows {
            grid.row_mut(i).copy_from_slice(&tiles.legal);
            for run in &tiles.unsettled {
                for amounts in evaluator.batches(run.start.max((i == 0).into())..run.end) {
                    let legal = evaluator.legal_moves_in_run(arena.last, i, amounts.clone())?;
                    bits::merge_range(grid.row_mut(i), amounts.start, legal, 0..amounts.len());
                }
            }
            task.advance(1)?;
        }
    }
    // Taking nothing is no move, whatever the rule says.
    grid.unset(Piles::default());
    Ok(grid)
}
