//! A table of two coordinates, n and m, that both run from 0 to a bound.

use std::ops::ControlFlow;

use super::stream::Stream;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::value::{Cells, Valuation, Value};

/// Takes the next term of a sequence.
pub(crate) type Emit<'a> = &'a mut dyn FnMut(u64) -> Result<()>;

pub(crate) type BinOf<'a> = &'a dyn Fn(u64) -> usize;

/// A line across a square.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Line {
    Diagonal,
    /// The positions with this n.
    Row(u64),
    /// The positions with this m.
    Column(u64),
}

/// The values of a square without their coordinates, and the short cuts that its game allows.
pub(crate) trait Square: Sync {
    fn bound(&self) -> u64;

    /// The table's one further value. `None` stands for the outcome, as 1 for a win.
    fn value(&self) -> Option<Value>;

    /// Every position, in order of n and then of m, cut anywhere.
    fn cells(&self) -> Result<Stream<'_, Cells>>;

    /// Emits the value along a line, if there is a quicker way than probing. Tells whether it did.
    fn emit_line(&self, line: Line, job: &Job, emit: Emit) -> Result<bool>;

    /// Emits, for each n, the least m at which (n, m) is a loss. That m may lie past the bound.
    fn emit_partners(&self, job: &Job, emit: Emit) -> Result<()>;

    /// Visits the column and the row of each bin that holds a loss, at least once. `bin_of` gives
    /// the bin of a coordinate, and never descends.
    fn bin_losses(
        &self,
        bin_of: BinOf,
        job: &Job,
        visit: &mut dyn FnMut(usize, usize),
    ) -> Result<()>;

    /// The limit of m / n over the losses with n < m, if it is known.
    fn slope_of_losses(&self) -> Option<f64>;

    /// Refuses unless each Grundy value comes at most once in a row.
    fn require_distinct_in_rows(&self) -> Result<()>;

    /// Puts the value of each position with n <= m in its place in a matrix of the whole square,
    /// if the game is symmetric and that is quicker than [`Square::cells`]. Tells whether it did.
    fn fill_upper_half(&self, matrix: &mut [u32]) -> Result<bool>;
}

impl dyn Square + '_ {
    /// The number of positions.
    pub(crate) fn area(&self) -> u128 {
        u128::from(self.bound() + 1).pow(2)
    }

    /// Visits each n and m in order, with the values there.
    pub(crate) fn for_each_cell(
        &self,
        job: &Job,
        mut visit: impl FnMut(u64, u64, Valuation) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let task = job.progress.start("positions", self.area());
        let bound = self.bound();
        let mut n = 0;
        let mut m = 0;
        for cells in self.cells()? {
            let cells = cells?;
            for at in 0..cells.length {
                if visit(n, m, cells.get(at))?.is_break() {
                    return Ok(());
                }
                m += 1;
                if m > bound {
                    n += 1;
                    m = 0;
                }
            }
            task.advance(cells.length as u64)?;
        }
        Ok(())
    }
}

/// Looks up cells of a stream by their places in it, going forwards.
pub(crate) struct CellCursor<'a> {
    stream: Stream<'a, Cells>,
    cells: Cells,
    /// The place of the first of `cells`.
    start: u128,
}

impl<'a> CellCursor<'a> {
    pub(crate) fn new(stream: Stream<'a, Cells>) -> Self {
        Self {
            stream,
            cells: Cells::default(),
            start: 0,
        }
    }

    pub(crate) fn has_passed(&self, place: u128) -> bool {
        place < self.start
    }

    /// The cell at a place that the cursor has not passed.
    pub(crate) fn seek(&mut self, place: u128, job: &Job) -> Result<Valuation> {
        while place - self.start >= self.cells.length as u128 {
            job.check_cancelled()?;
            self.start += self.cells.length as u128;
            let past_the_end = || Err(Error::invalid("the position is outside the table"));
            self.cells = self.stream.next().unwrap_or_else(past_the_end)?;
        }
        Ok(self.cells.get((place - self.start) as usize))
    }
}
