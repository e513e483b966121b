//! Every position of the Wythoff square, as rows or as a matrix.

use super::kinds;
use crate::error::{Error, Result};
use crate::export::column_kind::ColumnKind;
use crate::export::field::{Field, PileSize};
use crate::export::pipe::{Matrix, Pipe, Producer, column_names};
use crate::export::selection::Selection;
use crate::export::sink::{RowWriter, Sink};
use crate::job::{Job, PieceSize};
use crate::value::{Cells, Outcome, Valuation, Value};
use crate::wythoff::{
    Method, Oracle, Piles, Source, Stream, in_pieces, losses_by_row, outcomes,
    require_losses_by_row,
};

/// As many as in a stored block.
const CELLS_PER_PIECE: usize = 1 << 17;
/// A move is the two piles that it leaves.
const FIELDS_PER_MOVE: usize = 2;

/// A row for each position, in order of n and then of m.
pub(crate) struct SquareRows<'a> {
    pub source: &'a dyn Source,
    pub bound: u64,
    pub selection: &'a Selection,
}

/// Consecutive cells of the square, and the position of the first.
struct Span {
    first: Piles<u64>,
    cells: Cells,
}

impl Producer for SquareRows<'_> {
    fn columns(&self) -> Vec<String> {
        column_names(&["n", "m", "outcome"], &self.selection.values)
    }

    fn kinds(&self) -> Option<Vec<ColumnKind>> {
        let pile = ColumnKind::up_to(self.bound);
        let mut kinds = vec![pile, pile, ColumnKind::Outcome];
        for &value in &self.selection.values {
            kinds.push(kinds::of_square_value(self.bound, value));
        }
        Some(kinds)
    }

    fn produce<S: Sink>(&self, pipe: &mut Pipe<S>) -> Result<()> {
        pipe.reserve(self.least_rows()?)?;
        if self.wants_only_losses() && !self.selection.needs_planes() {
            self.send_losses(pipe)
        } else {
            self.send_cells(pipe)
        }
    }
}

impl SquareRows<'_> {
    fn side(&self) -> u128 {
        u128::from(self.bound) + 1
    }

    fn wants_only_losses(&self) -> bool {
        self.selection.only == Some(Outcome::Loss)
    }

    /// The rows that the disk must have room for.
    fn least_rows(&self) -> Result<u128> {
        let side = self.side();
        let method = Method::of(self.source.rules());
        Ok(if method.custom().is_some() {
            // Any share of the positions may be losses.
            self.selection.only.map_or(side * side, |_| 0)
        } else if self.wants_only_losses() {
            // The larger pile of a loss is at most about band + 1 times the smaller.
            let band = method.line_moves()?.band;
            side / u128::from(band + 1)
        } else {
            // Each n has at most one loss.
            side * (side - 1)
        })
    }

    /// Sends the losses straight from the pairs, without a look at the wins between them.
    fn send_losses<S: Sink>(&self, pipe: &mut Pipe<S>) -> Result<()> {
        let losses = losses_by_row(self.source)?;
        require_losses_by_row(self.source.rules(), self.bound, pipe.job())?;
        let task = pipe.job().progress.start("rows", self.side());
        let valuation = Valuation::of(Outcome::Loss);
        let mut reported = 0;
        pipe.header();
        for loss in losses {
            let (n, m) = loss?;
            self.write_row(pipe.row(), Piles { n, m }, &valuation, &[]);
            if pipe.is_full() {
                pipe.flush()?;
                task.advance(n.saturating_sub(reported))?;
                reported = n;
            }
        }
        Ok(())
    }

    fn send_cells<S: Sink>(&self, pipe: &mut Pipe<S>) -> Result<()> {
        let sink = pipe.sink();
        let job = pipe.job();
        let side = self.side();
        let oracle = self.oracle_for_moves(job)?;
        let task = job.progress.start("positions", side * side);
        let stream = square_cells(self.source, self.bound, self.selection.needs_planes())?;
        let mut fields = self.columns().len();
        if let Some(oracle) = &oracle {
            fields += FIELDS_PER_MOVE * oracle.room_for_moves()?;
        }
        let size = PieceSize::up_to(CELLS_PER_PIECE, pipe.row_bytes(fields));
        let stream = cut(stream, size);
        let mut next_cell = 0;
        let spans = stream.map(|cells| {
            let cells = cells?;
            let first = Piles {
                n: (next_cell / side) as u64,
                m: (next_cell % side) as u64,
            };
            next_cell += cells.length as u128;
            Ok(Span { first, cells })
        });
        pipe.header();
        pipe.send_sized(size.bytes, spans, |buffer, span| {
            self.encode_span(sink, buffer, &span, oracle.as_ref())?;
            task.advance(span.cells.length as u64)
        })
    }

    /// What finds the winning moves, if they are wanted.
    fn oracle_for_moves<'j>(&self, job: &'j Job) -> Result<Option<Oracle<'j>>> {
        if !self.selection.needs_moves() {
            return Ok(None);
        }
        Oracle::of_square(self.source, self.bound, job).map(Some)
    }

    fn encode_span<S: Sink>(
        &self,
        sink: &S,
        buffer: &mut Vec<S::Item>,
        span: &Span,
        oracle: Option<&Oracle>,
    ) -> Result<()> {
        let mut position = span.first;
        for at in 0..span.cells.length {
            let valuation = span.cells.get(at);
            if self.selection.keeps(valuation.outcome) {
                let moves = match oracle {
                    Some(oracle) => oracle.answer(&Piles::new(position.n, position.m))?.moves,
                    None => Vec::new(),
                };
                self.write_row(RowWriter::new(sink, buffer), position, &valuation, &moves);
            }
            if position.m == self.bound {
                position.n += 1;
                position.m = 0;
            } else {
                position.m += 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn write_row<S: Sink>(
        &self,
        mut row: RowWriter<S>,
        position: Piles<u64>,
        valuation: &Valuation,
        moves: &[Piles<i128>],
    ) {
        row.integer(position.n);
        row.integer(position.m);
        row.outcome(valuation.outcome);
        let moves = Field::Piles(PileSize::as_list(moves));
        row.values(&self.selection.values, valuation, moves);
        row.end();
    }
}

/// One whole number for each position, with no other column.
pub(crate) struct SquareMatrix<'a> {
    pub source: &'a dyn Source,
    pub bound: u64,
    /// `None` for the outcome, as 1 for a win.
    pub value: Option<Value>,
}

impl Producer for SquareMatrix<'_> {
    fn columns(&self) -> Vec<String> {
        column_names(&["value"], &[])
    }

    fn matrix(&self) -> Option<Matrix> {
        Some(Matrix {
            side: self.bound + 1,
            is_boolean: self.value.is_none(),
        })
    }

    fn produce<S: Sink>(&self, pipe: &mut Pipe<S>) -> Result<()> {
        let sink = pipe.sink();
        let value = self.value;
        let side = self.bound + 1;
        pipe.reserve(u128::from(side).pow(2))?;
        let Some(positions) = side.checked_mul(side) else {
            return Err(Error::too_large(format!(
                "a matrix of {side} by {side} has more cells than NumPy can index"
            )));
        };
        let task = pipe.job().progress.start("positions", positions);
        let stream = square_cells(self.source, self.bound, value.is_some())?;
        let size = PieceSize::up_to(CELLS_PER_PIECE, pipe.row_bytes(1));
        pipe.header();
        pipe.send_sized(size.bytes, cut(stream, size), |buffer, cells| {
            let numbers = (0..cells.length).map(|at| cells.get(at).number(value).unwrap_or(0));
            sink.single_fields(buffer, numbers.map(|number| Field::Integer(number.into())));
            task.advance(cells.length as u64)
        })
    }
}

fn cut(cells: Stream<'_, Cells>, size: PieceSize) -> Stream<'_, Cells> {
    in_pieces(cells, size.items, |cells| cells.length, Cells::slice)
}

/// The square, row after row. Outcomes alone follow from the pairs, which is much quicker.
pub(crate) fn square_cells(
    source: &dyn Source,
    bound: u64,
    needs_planes: bool,
) -> Result<Stream<'_, Cells>> {
    if needs_planes {
        source.cells()
    } else {
        outcomes(source, bound, 0)
    }
}
