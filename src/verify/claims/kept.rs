//! The values that a claim reads at other positions.

use std::ops::Range;
use std::sync::Arc;

use crate::error::Result;
use crate::job::{Job, Reservation};
use crate::value::{Cells, Valuation, Value};
use crate::words::grouped;
use crate::wythoff::custom::{RuleTable, rule_piles};
use crate::wythoff::grid::{self, Rectangle, SlabSolver};
use crate::wythoff::{Method, Piles, Rules};

/// Some whole rows of the square, in memory: either one row, or all from row 0 up to some row.
///
/// Without a rule the game is symmetric, so they are kept as columns. For rows 0 to 2, those are
///
/// ```text
///   (0,0) (1,0) (2,0) | (0,1) (1,1) (2,1) | ... | (0,bound) (1,bound) (2,bound)
/// ```
#[derive(Default)]
pub(super) struct KeptRows {
    rows: Range<u64>,
    cells: Cells,
    _memory: Reservation,
    /// Under a rule, this holds every row up to the last, and the rest is empty.
    board: Option<Arc<RuleTable>>,
}

impl KeptRows {
    pub(super) fn solve(
        rules: &Rules,
        rows: Range<u64>,
        bound: u64,
        values: &[Value],
        job: &Job,
    ) -> Result<Self> {
        if let Some(moves) = Method::of(rules).custom() {
            let board = RuleTable::solve_rows(&moves, rows.end - 1, bound, values, job)?;
            return Ok(Self {
                board: Some(board),
                ..Self::default()
            });
        }
        let positions = u128::from(rows.end - rows.start) * (u128::from(bound) + 1);
        let bits_each = 1 + 8 * grid::planes(values, bound + rows.end).bytes();
        let memory = job.reserve(positions.saturating_mul(bits_each as u128) / 8, || {
            format!(
                "keeping {} positions for the claim to look up",
                grouped(positions)
            )
        })?;
        let strip = SlabSolver::new(rules, Rectangle::up_to(bound, rows.end - 1), values, job)?;
        let only_column = match rows.start {
            0 => None,
            row => Some(row as usize),
        };
        let mut cells = Cells::default();
        for piece in strip.into_cells(only_column) {
            let piece = piece?;
            cells.append(&piece, 0..piece.length);
        }
        Ok(Self {
            rows,
            cells,
            _memory: memory,
            board: None,
        })
    }

    /// The values of a position, if it or its mirror image is kept.
    #[inline]
    pub(super) fn valuation(&self, n: u64, m: u64) -> Option<Valuation> {
        if let Some(board) = &self.board {
            let position = rule_piles(&Piles::<u64>::new(n, m)).ok()?;
            if !board.holds(position) {
                return None;
            }
            Some(board.valuation(position))
        } else if self.rows.contains(&n) {
            Some(self.cells.get(self.index(n, m)?))
        } else if self.rows.contains(&m) {
            Some(self.cells.get(self.index(m, n)?))
        } else {
            None
        }
    }

    /// The values at some places of the square, all of which must be kept. By symmetry, its
    /// columns in order are its rows in order.
    pub(super) fn square_piece(&self, places: Range<u64>) -> Cells {
        if let Some(board) = &self.board {
            return board.cells(places);
        }
        let mut piece = Cells::default();
        piece.append(&self.cells, places.start as usize..places.end as usize);
        piece
    }

    /// The values at some columns of a row that is kept.
    pub(super) fn row_piece(&self, row: u64, columns: Range<u64>) -> Cells {
        if let Some(board) = &self.board {
            let first = board.row(row).start;
            return board.cells(first + columns.start..first + columns.end);
        }
        let mut piece = Cells::default();
        if self.height() == 1 {
            piece.append(&self.cells, columns.start as usize..columns.end as usize);
            return piece;
        }
        for index in columns.filter_map(|column| self.index(row, column)) {
            piece.append(&self.cells, index..index + 1);
        }
        piece
    }

    fn height(&self) -> u64 {
        self.rows.end - self.rows.start
    }

    /// Where a position of a kept row is among the cells, unless it is past the bound.
    #[inline]
    fn index(&self, row: u64, column: u64) -> Option<usize> {
        let column_start = column.checked_mul(self.height())?;
        let index = column_start.checked_add(row - self.rows.start)?;
        if index >= self.cells.length as u64 {
            return None;
        }
        Some(index as usize)
    }
}
