//! Checks each cell of a rectangle against its options, row after row, in constant time for a line.
//!
//! A cell's options along a line are the cell one step back, and that cell's own options along
//! it. So a checker keeps one summary for each line that crosses the present row: the row
//! itself, each column, each diagonal, and each line of a short ray. A cell is checked against the
//! union of the summaries of its lines, and then added to each.
//!
//! The summaries of a direction are kept in the order of the columns where their lines cross the
//! row. From one row to the next, the diagonals move one column to the right, so their queue is
//! shifted by one. A ray (p, q) meets only every p-th row, so it has p queues, each shifted by q
//! when its turn comes.
//!
//! A band's moves are kept in the summaries of the diagonals.
//! A band move from (n, m) that takes at least 2 from each pile is
//! also a band move from (n - 1, m - 1), so only those that take exactly 1 from a pile are new:
//!
//! ```text
//!     c c c . .     X   the cell, under a band of 3
//!     c c c n .     n   new options, which join its diagonal's summary
//!     c c c n .     d   the cell before it on the diagonal
//!     . n n d .     c   options that d had too
//!     . . . . X
//! ```
//!
//! Leaps and long rays are *single* moves, which are looked up one by one in the latest rows.

use std::collections::VecDeque;

use super::own_rules::AuditPileRules;
use super::recurrence::{Cell, Recurrence};
use crate::verify::audit::finding::Mismatch;
use crate::wythoff::{Piles, Step};

/// Rays with longer steps have few cells, and are followed cell by cell.
const LONGEST_CARRIED_STEP: usize = 8;

/// A number of rows and of columns: the size of a rectangle, or what a move takes.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub rows: usize,
    pub columns: usize,
}

impl Span {
    fn of(step: Step) -> Self {
        Self {
            rows: step.p as usize,
            columns: step.q as usize,
        }
    }
}

/// The moves on both piles within a rectangle, sorted by how a checker follows them.
pub(super) struct Moves {
    pub band: usize,
    /// The rays whose lines have summaries.
    pub carried: Vec<Span>,
    /// The leaps, and every multiple of the other rays that fits.
    pub singles: Vec<Span>,
}

impl Moves {
    pub(super) fn new(own_rules: &AuditPileRules, size: Span) -> Self {
        let mut carried = Vec::new();
        let mut singles = Vec::new();
        for &ray in &own_rules.rays {
            let step = Span::of(ray);
            if step.rows.max(step.columns) <= LONGEST_CARRIED_STEP {
                carried.push(step);
                continue;
            }
            let mut multiple = step;
            while multiple.rows < size.rows && multiple.columns < size.columns {
                singles.push(multiple);
                multiple.rows += step.rows;
                multiple.columns += step.columns;
            }
        }
        singles.extend(own_rules.leaps.iter().copied().map(Span::of));
        Self {
            band: own_rules.band as usize,
            carried,
            singles,
        }
    }

    /// The most rows that a checker looks back.
    pub(super) fn reach(&self) -> usize {
        let by_singles = self.singles.iter().map(|single| single.rows);
        by_singles.fold(self.band, usize::max)
    }
}

/// The latest rows.
#[derive(Default)]
pub(super) struct History {
    /// The number of the oldest.
    first: usize,
    rows: VecDeque<Vec<Cell>>,
}

impl History {
    /// The number of the row to come.
    pub(super) fn end(&self) -> usize {
        self.first + self.rows.len()
    }

    pub(super) fn push(&mut self, row: Vec<Cell>) {
        self.rows.push_back(row);
    }

    pub(super) fn keep_latest(&mut self, count: usize) {
        let stale = self.rows.len().saturating_sub(count);
        self.rows.drain(..stale);
        self.first += stale;
    }

    #[inline]
    fn row(&self, n: usize) -> &[Cell] {
        &self.rows[n - self.first]
    }
}

/// A wrong value, and where it is.
pub(super) struct Fault {
    pub position: Piles<u64>,
    pub mismatch: Mismatch,
}

/// A [`CellChecker`] of any recurrence.
pub(super) trait CheckRows: Send {
    /// The first fault in row `n`. Rows must be checked in order, from 0.
    fn check_row(&mut self, n: usize, history: &History) -> Option<Fault>;
}

/// The summaries of one ray's lines.
struct CarriedRay<Options> {
    /// The columns that a line moves on between two rows that it meets.
    shift: usize,
    /// The lines that meet row n are in queue n mod p.
    queues: Vec<VecDeque<Options>>,
}

pub(super) struct CellChecker<'a, A: Recurrence> {
    recurrence: A,
    moves: &'a Moves,
    columns: Vec<A::Options>,
    diagonals: VecDeque<A::Options>,
    rays: Vec<CarriedRay<A::Options>>,
}

impl<'a, A: Recurrence> CellChecker<'a, A> {
    pub(super) fn new(recurrence: A, moves: &'a Moves, columns: usize) -> Self {
        let empty_lines = || vec![A::Options::default(); columns];
        let mut rays = Vec::new();
        for step in &moves.carried {
            rays.push(CarriedRay {
                shift: step.columns,
                queues: vec![empty_lines().into(); step.rows],
            });
        }
        Self {
            recurrence,
            moves,
            columns: empty_lines(),
            diagonals: empty_lines().into(),
            rays,
        }
    }
}

impl<A: Recurrence> CheckRows for CellChecker<'_, A> {
    fn check_row(&mut self, n: usize, history: &History) -> Option<Fault> {
        shift_right(&mut self.diagonals, 1);
        let mut rays = Vec::with_capacity(self.rays.len());
        for ray in &mut self.rays {
            let turn = n % ray.queues.len();
            let queue = &mut ray.queues[turn];
            shift_right(queue, ray.shift);
            rays.push(queue);
        }

        let recurrence = &self.recurrence;
        let band = self.moves.band;
        let singles = &self.moves.singles[..];
        let first_column = recurrence.least_pile_sum().saturating_sub(n);
        let lines = self.columns.iter_mut().zip(&mut self.diagonals);
        let cells = history.row(n).iter().zip(lines).enumerate();
        let mut row = A::Options::default();
        for (m, (&cell, (column, diagonal))) in cells.skip(first_column) {
            if band > 1 && n > 0 && m > 0 {
                for more in 2..=band.min(m) {
                    recurrence.add(diagonal, history.row(n - 1)[m - more]);
                }
                for more in 2..=band.min(n) {
                    recurrence.add(diagonal, history.row(n - more)[m - 1]);
                }
            }
            let mut options = A::union(A::union(row, column), diagonal);
            for ray in &rays {
                options = A::union(options, &ray[m]);
            }
            for single in singles {
                if single.rows <= n && single.columns <= m {
                    let option = history.row(n - single.rows)[m - single.columns];
                    recurrence.add(&mut options, option);
                }
            }
            if let Some(mismatch) = recurrence.mismatch(options, cell) {
                let position = Piles::new(n as u64, m as u64);
                return Some(Fault { position, mismatch });
            }
            recurrence.add(&mut row, cell);
            recurrence.add(column, cell);
            recurrence.add(diagonal, cell);
            for ray in &mut rays {
                recurrence.add(&mut ray[m], cell);
            }
        }
        None
    }
}

/// Lines leave the rectangle on the right, and new ones enter on the left.
fn shift_right<Options: Default>(lines: &mut VecDeque<Options>, columns: usize) {
    for _ in 0..columns {
        lines.pop_back();
        lines.push_front(Options::default());
    }
}
