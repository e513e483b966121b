//! Solves a rectangle slab by slab, and hands out its values as cells, a matrix or histograms.

use std::iter;
use std::ops::Range;

use rayon::prelude::*;

use super::options::CellValue;
use super::pile_sum::{MAX_PILE_SUM, piles_too_large, planes};
use super::rectangle::Rectangle;
use super::seen::Seen;
use super::surface::Surface;
use super::tiles::Tiles;
use crate::error::Result;
use crate::job::{Job, Lease, PerThread, Reservation, Task};
use crate::math::bits;
use crate::value::code::Distance;
use crate::value::{Cells, Census, Numbers, Planes, Valuation, Value};
use crate::words::grouped;
use crate::wythoff::custom::{RuleTable, rule_piles};
use crate::wythoff::method::{LineMoves, Method};
use crate::wythoff::piles::Piles;
use crate::wythoff::rules::Rules;

/// About how many cells are handed out at a time.
const CELLS_PER_PIECE: usize = 1 << 16;

/// One position's distance, Grundy value or both, from solving only its own rectangle.
pub(crate) fn valuation(
    rules: &Rules,
    n: u64,
    m: u64,
    values: &[Value],
    job: &Job,
) -> Result<Valuation> {
    if let Some(moves) = Method::of(rules).custom() {
        let position = Piles::new(n, m);
        let board = RuleTable::solve(&moves, position, values, job)?;
        return Ok(board.valuation(rule_piles(&position)?));
    }
    let long = n.max(m);
    let short = n.min(m);
    let shape = if n == m {
        Rectangle::half_square(n)
    } else {
        Rectangle::up_to(long, short)
    };
    let mut square = SlabSolver::new(rules, shape, values, job)?;
    while !square.is_solved() {
        square.solve_slab()?;
    }
    let corner = square.read(only(long as usize), only(short as usize));
    Ok(corner.get(0))
}

fn only(index: usize) -> Range<usize> {
    index..index + 1
}

/// The values that a grid can solve.
#[derive(Clone, Copy)]
enum Kind {
    Distance,
    Grundy,
}

impl Kind {
    fn value(self) -> Value {
        match self {
            Self::Distance => Value::Distance,
            Self::Grundy => Value::Grundy,
        }
    }
}

struct Layer {
    kind: Kind,
    surface: Box<dyn Surface>,
}

/// A rectangle, square or not, that is solved down to its latest slab.
pub(crate) struct SlabSolver<'a> {
    shape: Rectangle,
    planes: Planes,
    layers: Vec<Layer>,
    /// The rows of the latest slab.
    slab: Range<usize>,
    job: &'a Job,
    task: Task<'a>,
    _memory: Memory,
}

/// What a solver takes: a reservation for the shallowest slabs, and a lease for deeper ones.
struct Memory {
    _least: Reservation,
    _deeper: Lease,
}

impl Memory {
    /// Makes the slabs of `shape` shallower until they fit.
    fn fit(shape: &mut Rectangle, moves: &LineMoves, values: &[Value], job: &Job) -> Result<Self> {
        let bytes = |shape| Self::bytes(shape, moves, values);
        let shapes: Vec<_> = iter::successors(Some(*shape), |shape| shape.shallower()).collect();
        let shallowest = shapes[shapes.len() - 1];
        let least_bytes = bytes(shallowest);
        let least = job.reserve(least_bytes, || {
            let rows = grouped(shape.rows);
            let columns = grouped(shape.columns);
            format!("valuing {rows} by {columns} positions")
        })?;
        let more = |shape| bytes(shape).saturating_sub(least_bytes);
        let on_offer = Lease::on_offer() as u128;
        let deepest = shapes.into_iter().find(|&shape| more(shape) <= on_offer);
        *shape = deepest.unwrap_or(shallowest);
        Ok(Self {
            _least: least,
            _deeper: Lease::up_to(more(*shape) as usize),
        })
    }

    fn bytes(shape: Rectangle, moves: &LineMoves, values: &[Value]) -> u128 {
        let mut bytes = 0;
        if values.contains(&Value::Grundy) {
            bytes += Tiles::<Seen>::bytes(moves, shape);
        }
        if values.contains(&Value::Distance) {
            bytes += Tiles::<Distance<u32>>::bytes(moves, shape);
        }
        // A slab is read out as a whole, with a piece of it in a wider form on each thread.
        let cells = shape.rows.min(shape.slab_rows) as u128 * shape.columns as u128;
        let bits_per_cell = 1 + 8 * planes(values, shape.pile_sum()).bytes() as u128;
        let being_read = CELLS_PER_PIECE.max(shape.columns) as u128;
        let being_read = cells.min(being_read * rayon::current_num_threads() as u128);
        bytes + cells * bits_per_cell / 8 + being_read * size_of::<CellValue>() as u128
    }
}

/// Whether the cells with n <= m can be solved alone. A wider band, a ray or a leap has moves that
/// cross the diagonal.
fn can_skip_mirror_images(method: &Method) -> bool {
    match method {
        Method::Formula(band) | Method::Sieve(band) => band.width() == 1,
        Method::Lines(_) | Method::Custom(_) => false,
    }
}

impl<'a> SlabSolver<'a> {
    pub(crate) fn new(
        rules: &Rules,
        mut shape: Rectangle,
        values: &[Value],
        job: &'a Job,
    ) -> Result<Self> {
        if shape.pile_sum() > MAX_PILE_SUM {
            return Err(piles_too_large());
        }
        let method = Method::of(rules);
        shape.upper_only &= can_skip_mirror_images(&method);
        let moves = method.line_moves()?;
        let memory = Memory::fit(&mut shape, &moves, values, job)?;

        let mut layers = Vec::new();
        if values.contains(&Value::Grundy) {
            layers.push(Layer {
                kind: Kind::Grundy,
                surface: Box::new(Tiles::<Seen>::new(&moves, shape)),
            });
        }
        if values.contains(&Value::Distance) {
            layers.push(Layer {
                kind: Kind::Distance,
                surface: Box::new(Tiles::<Distance<u32>>::new(&moves, shape)),
            });
        }

        let mut positions = shape.rows as u64 * shape.columns as u64;
        if shape.upper_only {
            positions /= 2;
        }
        Ok(Self {
            shape,
            planes: planes(values, shape.pile_sum()),
            layers,
            slab: 0..0,
            job,
            task: job.progress.start("positions", positions),
            _memory: memory,
        })
    }

    fn is_solved(&self) -> bool {
        self.slab.end == self.shape.rows
    }

    /// Moves on to a slab of at most `rows` rows.
    fn enter_slab(&mut self, rows: usize) -> Result<()> {
        self.slab = self.slab.end..self.shape.rows.min(self.slab.end + rows);
        let mut cells_per_row = self.shape.columns;
        if self.shape.upper_only {
            cells_per_row -= self.slab.start.midpoint(self.slab.end);
        }
        self.task.advance((self.slab.len() * cells_per_row) as u64)
    }

    fn solve_slab(&mut self) -> Result<()> {
        self.enter_slab(self.shape.slab_rows)?;
        for layer in &mut self.layers {
            layer.surface.solve(self.slab.clone(), self.job)?;
        }
        Ok(())
    }

    /// Takes the whole rows of `cells` as the next rows, with no search, and returns the rest.
    ///
    /// Once the job is cancelled it drops the cells. A job stays cancelled, so the next slab to be
    /// solved reports that.
    pub(crate) fn replay(&mut self, cells: &Cells) -> Cells {
        match self.replay_rows(cells) {
            Ok(taken) => cells.slice(taken..cells.length),
            Err(_) => Cells::default(),
        }
    }

    /// Returns how many cells it took.
    fn replay_rows(&mut self, cells: &Cells) -> Result<usize> {
        let columns = self.shape.columns;
        let mut taken = 0;
        while cells.length - taken >= columns && !self.is_solved() {
            let whole_rows = (cells.length - taken) / columns;
            self.enter_slab(whole_rows.min(self.shape.slab_rows))?;
            let saved = cells.slice(taken..taken + self.slab.len() * columns);
            for Layer { kind, surface } in &mut self.layers {
                let plane = match kind {
                    Kind::Distance => &saved.distance,
                    Kind::Grundy => &saved.grundy,
                };
                surface.replay(self.slab.clone(), &saved, plane, self.job)?;
            }
            taken += saved.length;
        }
        Ok(taken)
    }

    /// Some cells of the latest slab, row after row.
    fn read(&self, rows: Range<usize>, columns: Range<usize>) -> Cells {
        let length = rows.len() * columns.len();
        let mut cells = Cells::wins(length);
        for Layer { kind, surface } in &self.layers {
            let mut values = Vec::with_capacity(length);
            for n in rows.clone() {
                surface.read(n, columns.clone(), &mut values);
            }
            for (at, value) in values.iter().enumerate() {
                if value.is_loss {
                    bits::set(&mut cells.losses, at);
                }
            }
            let numbers = values.iter().map(|value| value.number);
            match kind {
                Kind::Distance => cells.distance = Numbers::new(self.planes.distance, numbers),
                Kind::Grundy => cells.grundy = Numbers::new(self.planes.grundy, numbers),
            }
        }
        cells
    }

    /// These columns of the latest slab, in pieces of whole rows.
    fn read_slab(&self, columns: &Range<usize>) -> Vec<Result<Cells>> {
        let rows_per_piece = (CELLS_PER_PIECE / columns.len()).max(1);
        let first_rows = self.slab.clone().into_par_iter().step_by(rows_per_piece);
        let pieces = first_rows.map(|first| {
            let end = self.slab.end.min(first + rows_per_piece);
            Ok(self.read(first..end, columns.clone()))
        });
        pieces.collect()
    }

    /// The rows not yet solved, in order, some at a time; only one column of them, if given.
    pub(crate) fn into_cells(
        mut self,
        column: Option<usize>,
    ) -> impl Iterator<Item = Result<Cells>> + Send + 'a {
        let columns = column.map_or(0..self.shape.columns, only);
        let slabs = iter::from_fn(move || {
            if self.is_solved() {
                return None;
            }
            match self.solve_slab() {
                Ok(()) => Some(self.read_slab(&columns)),
                Err(error) => Some(vec![Err(error)]),
            }
        });
        slabs.flatten()
    }

    /// Solves a square of one value into the cells of `matrix` that have n <= m.
    pub(crate) fn fill_upper_half(mut self, matrix: &mut [u32]) -> Result<()> {
        let side = self.shape.columns;
        while !self.is_solved() {
            self.solve_slab()?;
            let surface = &self.layers[0].surface;
            let rows = matrix[self.slab.start * side..].par_chunks_mut(side);
            rows.zip(self.slab.clone())
                .for_each(|(row, n)| surface.copy(n, n..side, &mut row[n..]));
        }
        Ok(())
    }

    /// Solves a square and adds its histograms to `census`.
    pub(crate) fn tally(mut self, census: &mut Census) -> Result<()> {
        let bytes = (self.shape.rows + self.shape.columns) * size_of::<u64>();
        let histograms: Vec<PerThread<Vec<u64>>> = self
            .layers
            .iter()
            .map(|_| PerThread::sized(bytes))
            .collect();
        while !self.is_solved() {
            self.solve_slab()?;
            for (layer, histogram) in self.layers.iter().zip(&histograms) {
                self.tally_slab(layer, histogram);
            }
        }
        for (layer, histogram) in self.layers.iter().zip(&histograms) {
            for counts in histogram.all() {
                census.add_counts(layer.kind.value(), counts.iter().copied().enumerate());
            }
        }
        Ok(())
    }

    fn tally_slab(&self, layer: &Layer, histogram: &PerThread<Vec<u64>>) {
        self.slab.clone().into_par_iter().for_each(|n| {
            let counts = &mut *histogram.mine();
            counts.resize(self.shape.rows + self.shape.columns, 0);
            layer.surface.tally(n, counts);
        });
    }
}
