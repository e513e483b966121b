//! Distances and Grundy values: the outcome's sweep, on integer lanes.

use std::ops::Range;

use bytemuck::{cast, cast_slice, cast_slice_mut};

use super::{Chunk, Layer, Tier, TierPair};
use crate::cards::layout::Layout;
use crate::cards::runs::Runs;
use crate::cards::tree::{RowCursor, RowTree};
use crate::error::Result;
use crate::job::PerThread;
use crate::simd::{Isa, Vector, dispatch};
use crate::value::code::Code;
use crate::value::{Cells, Census, Numbers, Planes, Value};

/// Rows that are swept side by side.
const GROUP: usize = 32;
/// Wider rows are swept one at a time, in place.
const MAX_GROUPED_WIDTH: usize = 1 << 15;

pub(super) struct NumberLayer<C> {
    value: Value,
    tiers: TierPair<C>,
    threads: PerThread<Scratch>,
}

fn suits_groups<C>(layout: &Layout) -> bool {
    layout.stride.is_multiple_of(GROUP) && layout.width <= MAX_GROUPED_WIDTH && size_of::<C>() <= 8
}

struct Scratch {
    side_by_side: Vec<[Vector; GROUP]>,
    /// Short histograms are four times over, so that equal neighbours do not wait on one counter.
    short_counts: Vec<[u64; 4]>,
    long_counts: Vec<u64>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { side_by_side: Vec::new(), short_counts: vec![[0; 4]; 256], long_counts: Vec::new() }
    }
}

fn is_short<C: Code>() -> bool {
    C::LARGEST < 255
}

impl Scratch {
    #[inline(always)]
    fn count<C: Code>(&mut self, cells: &[C], largest: u64) {
        if !is_short::<C>() {
            return cells
                .iter()
                .filter(|&&code| code != C::NONE)
                .for_each(|code| self.long_counts[code.decode() as usize] += 1);
        }
        // Only Grundy codes are this short. A vector pass for each of so few values is twice as fast.
        if C::LARGEST < 16 && cells.len() >= 256 {
            for piece in cells.chunks(1 << 12) {
                for value in 0..=largest {
                    let code = C::encode(value, true);
                    let count = piece.iter().fold(0u16, |count, &cell| count.wrapping_add(u16::from(cell == code)));
                    self.short_counts[value as usize][0] += u64::from(count);
                }
            }
            return;
        }
        let (counts, (fours, rest)) = (&mut self.short_counts[..256], cells.as_chunks::<4>());
        for four in fours {
            for (way, code) in four.iter().enumerate() {
                counts[usize::from(code.decode() as u8)][way] += 1;
            }
        }
        rest.iter().for_each(|code| counts[usize::from(code.decode() as u8)][0] += 1);
    }
}

impl<C: Code> NumberLayer<C> {
    pub(super) fn new(layout: &Layout, tree: &RowTree, value: Value) -> Result<Self> {
        let group = if suits_groups::<C>(layout) { GROUP } else { 1 };
        Ok(Self { value, tiers: TierPair::of_cells(layout, tree, group)?, threads: PerThread::new() })
    }

    #[inline(always)]
    fn solve_chunk(isa: impl Isa, layout: &Layout, largest: u64, chunk: Chunk<'_, C>, scratch: &mut Scratch) {
        let (Chunk { mut rows, items, children }, width, stride) = (chunk, layout.width, layout.stride);
        let (mut runs, terminal) = (Runs::last(layout), C::encode(0, !layout.rules.misere));
        for group in items[..rows.count * stride].chunks_mut(GROUP * stride) {
            for cells in group.chunks_exact_mut(stride) {
                let row = rows.next();
                start_row(layout, row, &mut runs, cells, terminal);
                for (_, child) in row.children() {
                    join(&mut cells[..width], &children[child * stride..]);
                }
            }
            if group.len() == GROUP * stride && suits_groups::<C>(layout) {
                let squares = &mut scratch.side_by_side;
                squares.resize((width * size_of::<C>()).div_ceil(GROUP), [Vector::default(); GROUP]);
                to_side_by_side::<C>(isa, cast_slice(group), squares);
                sweep::<C, GROUP>(layout, &mut runs, &mut cast_slice_mut(squares)[..width], terminal);
                to_rows::<C>(isa, squares, cast_slice_mut(group));
            } else {
                for cells in group.chunks_exact_mut(stride) {
                    sweep::<C, 1>(layout, &mut runs, cells[..width].as_chunks_mut().0, terminal);
                }
            }
            group.chunks_exact(stride).for_each(
                #[inline(always)]
                |cells| scratch.count(&cells[..width], largest),
            );
        }
    }

    fn plane<'a>(&self, cells: &'a Cells) -> &'a Numbers {
        if self.value == Value::Distance { &cells.distance } else { &cells.grundy }
    }
}

/// Marks the void cells, and gives each state that can overshoot that option.
#[inline(always)]
fn start_row<C: Code>(layout: &Layout, row: &RowCursor, runs: &mut Runs, cells: &mut [C], terminal: C) {
    cells.fill(C::NONE);
    let (budget, left, length) = (row.budget(), row.left(), layout.run_length());
    let lowest = layout.low().first().map_or(0, |digit| digit.cap * digit.value);
    let overshoot = layout.digits.last().filter(|_| layout.rules.reaches()).map_or(0, |digit| digit.value);
    if budget >= runs.spent + lowest + overshoot {
        return;
    }
    loop {
        let (shape, run) = (runs.shape(budget, left), &mut cells[runs.start..][..length]);
        run[shape.live..].fill(C::VOID);
        run[shape.calm..shape.live.saturating_sub(usize::from(!shape.last_overshoots))].fill(terminal);
        if !runs.retreat() {
            break;
        }
    }
}

#[inline(always)]
fn join<C: Code>(cells: &mut [C], children: &[C]) {
    cells.iter_mut().zip(children).for_each(|(cell, &child)| *cell = cell.join(child));
}

/// Transposes a square of 32 by 32 bytes.
#[inline(always)]
fn transpose(isa: impl Isa, square: [Vector; GROUP]) -> [Vector; GROUP] {
    let [top, bottom]: [[Vector; 16]; 2] = cast(square);
    let (mut left, mut right) = (isa.transpose_bytes(top), isa.transpose_bytes(bottom));
    for (left, right) in left.iter_mut().zip(&mut right) {
        [*left, *right] = isa.transpose_halves(*left, *right);
    }
    cast([left, right])
}

/// Turns a vector for each byte of a cell into vectors of whole cells, or back. It shuffles the
/// lanes, but every cell's alike.
#[inline(always)]
fn regroup<C>(isa: impl Isa, square: &mut [Vector; GROUP]) {
    if size_of::<C>() >= 2 {
        isa.swap_round::<8>(square, 1);
    }
    if size_of::<C>() >= 4 {
        isa.swap_round::<16>(square, 2);
    }
    if size_of::<C>() >= 8 {
        isa.swap_round::<32>(square, 4);
    }
}

#[inline(always)]
fn to_side_by_side<C>(isa: impl Isa, rows: &[Vector], squares: &mut [[Vector; GROUP]]) {
    for (column, square) in squares.iter_mut().enumerate() {
        let mut gathered = [Vector::default(); GROUP];
        for (row, vector) in gathered.iter_mut().enumerate() {
            *vector = rows[row * (rows.len() / GROUP) + column];
        }
        *square = transpose(isa, gathered);
        regroup::<C>(isa, square);
    }
}

#[inline(always)]
fn to_rows<C>(isa: impl Isa, squares: &mut [[Vector; GROUP]], rows: &mut [Vector]) {
    let row_length = rows.len() / GROUP;
    for (column, square) in squares.iter_mut().enumerate() {
        regroup::<C>(isa, square);
        for (row, vector) in transpose(isa, *square).into_iter().enumerate() {
            rows[row * row_length + column] = vector;
        }
    }
}

/// A function of its own, so that the compiler knows the two apart and uses whole vectors.
#[inline(always)]
fn settle<C: Code, const N: usize>(cell: &mut [C; N], above: &[C; N], terminal: C) {
    for lane in 0..N {
        cell[lane] = cell[lane].join(above[lane]).finish(terminal);
    }
}

/// Applies the low cards to `N` rows side by side.
#[inline(always)]
fn sweep<C: Code, const N: usize>(layout: &Layout, runs: &mut Runs, cells: &mut [[C; N]], terminal: C) {
    let length = layout.run_length();
    loop {
        let (run, later) = cells[runs.start..].split_at_mut(length);
        for step in runs.steps() {
            join(run.as_flattened_mut(), later[step - length..].as_flattened());
        }
        let mut above = &[C::NONE; N];
        for cell in run.iter_mut().rev() {
            settle(cell, above, terminal);
            above = cell;
        }
        if !runs.retreat() {
            break;
        }
    }
}

impl<C: Code> Layer for NumberLayer<C> {
    fn solve(&mut self, tier: &Tier) {
        let layout = tier.layout;
        let largest = if self.value == Value::Distance { layout.largest_distance() } else { layout.largest_grundy() };
        self.tiers.fill(tier, |chunk| {
            let scratch = &mut *self.threads.mine();
            scratch.long_counts.resize(if is_short::<C>() { 0 } else { largest as usize + 1 }, 0);
            dispatch!(tier.level, |isa| Self::solve_chunk(isa, layout, largest, chunk, scratch));
        });
    }

    fn export(&self, tier: usize, range: Range<usize>, planes: Planes, cells: &mut Cells) {
        let numbers = self.tiers.get(tier)[range].iter().map(|&code| if code == C::NONE { 0 } else { code.decode() });
        match self.value {
            Value::Distance => cells.distance = Numbers::new(planes.distance, numbers),
            _ => cells.grundy = Numbers::new(planes.grundy, numbers),
        }
    }

    fn import(&mut self, tier: &Tier, cells: &Cells) {
        let (layout, plane) = (tier.layout, self.plane(cells));
        let (mut row, mut runs) = (RowCursor::new(layout, tier.tree, tier.number, 0), Runs::last(layout));
        let codes = &mut self.tiers.get_mut(tier.number)[..cells.length];
        codes.fill(C::NONE);
        for origin in (0..cells.length).step_by(layout.stride) {
            if origin > 0 {
                row.advance();
            }
            loop {
                for at in (origin + runs.start..).take(runs.live(row.budget())) {
                    codes[at] = C::encode(plane.get(at).unwrap_or(0).min(C::LARGEST), cells.is_loss(at));
                }
                if !runs.retreat() {
                    break;
                }
            }
        }
    }

    fn add_to(&self, census: &mut Census) {
        for scratch in self.threads.all() {
            let short = scratch.short_counts.iter().map(|ways| ways.iter().sum());
            census.add_counts(self.value, short.enumerate().take_while(|&(value, _)| value as u64 <= C::LARGEST));
            census.add_counts(self.value, scratch.long_counts.iter().copied().enumerate());
        }
    }
}
