//! Distances and Grundy values: the outcome's sweep, on integer lanes.

use std::ops::Range;

use bytemuck::{bytes_of, bytes_of_mut, cast, cast_slice, cast_slice_mut};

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
    threads: PerThread<Scratch<C>>,
}

fn suits_groups(layout: &Layout) -> bool {
    layout.stride.is_multiple_of(GROUP) && layout.width <= MAX_GROUPED_WIDTH
}

struct Scratch<C> {
    side_by_side: Vec<[C; GROUP]>,
    /// Short histograms are four times over, so that equal neighbours do not
    /// wait on one counter.
    short_counts: Vec<[u64; 4]>,
    long_counts: Vec<u64>,
}

impl<C> Default for Scratch<C> {
    fn default() -> Self {
        Self { side_by_side: Vec::new(), short_counts: vec![[0; 4]; 256], long_counts: Vec::new() }
    }
}

impl<C: Code> Scratch<C> {
    const IS_SHORT: bool = C::LARGEST < 255;

    #[inline(always)]
    fn count(&mut self, cells: &[C]) {
        if !Self::IS_SHORT {
            return cells
                .iter()
                .filter(|&&code| code != C::NONE)
                .for_each(|code| self.long_counts[code.decode() as usize] += 1);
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
        let group = if suits_groups(layout) { GROUP } else { 1 };
        Ok(Self { value, tiers: TierPair::of_cells(layout, tree, group)?, threads: PerThread::new() })
    }

    #[inline(always)]
    fn solve_chunk(isa: impl Isa, layout: &Layout, chunk: Chunk<'_, C>, scratch: &mut Scratch<C>) {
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
            if group.len() == GROUP * stride && suits_groups(layout) {
                scratch.side_by_side.resize(width.next_multiple_of(GROUP), [C::NONE; GROUP]);
                to_side_by_side(isa, cast_slice(group), &mut scratch.side_by_side);
                sweep(layout, &mut runs, &mut scratch.side_by_side[..width], terminal);
                to_rows(isa, &scratch.side_by_side, cast_slice_mut(group));
            } else {
                for cells in group.chunks_exact_mut(stride) {
                    sweep::<C, 1>(layout, &mut runs, cells[..width].as_chunks_mut().0, terminal);
                }
            }
            group.chunks_exact(stride).for_each(
                #[inline(always)]
                |cells| scratch.count(&cells[..width]),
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
fn transpose(isa: impl Isa, square: &[[u8; GROUP]; GROUP]) -> [[u8; GROUP]; GROUP] {
    let [top, bottom]: [[Vector; 16]; 2] = cast(*square);
    let (mut left, mut right) = (isa.transpose_bytes(top), isa.transpose_bytes(bottom));
    for (left, right) in left.iter_mut().zip(&mut right) {
        [*left, *right] = isa.transpose_halves(*left, *right);
    }
    cast([left, right])
}

/// A transpose of bytes leaves each byte of a cell in a vector of its own; this interleaves them.
#[inline(always)]
fn to_side_by_side<C: Code>(isa: impl Isa, rows: &[[u8; GROUP]], cells: &mut [[C; GROUP]]) {
    let (size, row_length, mut square) = (size_of::<C>(), rows.len() / GROUP, [[0; GROUP]; GROUP]);
    for (column, cells) in cells.chunks_exact_mut(GROUP / size).enumerate() {
        for (row, bytes) in square.iter_mut().enumerate() {
            *bytes = rows[row * row_length + column];
        }
        for (cell, planes) in cells.iter_mut().zip(transpose(isa, &square).chunks_exact(size)) {
            let bytes = bytes_of_mut(cell);
            for lane in 0..GROUP {
                for byte in 0..size {
                    bytes[lane * size + byte] = planes[byte][lane];
                }
            }
        }
    }
}

#[inline(always)]
fn to_rows<C: Code>(isa: impl Isa, cells: &[[C; GROUP]], rows: &mut [[u8; GROUP]]) {
    let (size, row_length, mut square) = (size_of::<C>(), rows.len() / GROUP, [[0; GROUP]; GROUP]);
    for (column, cells) in cells.chunks_exact(GROUP / size).enumerate() {
        for (cell, planes) in cells.iter().zip(square.chunks_exact_mut(size)) {
            let bytes = bytes_of(cell);
            for byte in 0..size {
                for lane in 0..GROUP {
                    planes[byte][lane] = bytes[lane * size + byte];
                }
            }
        }
        for (row, bytes) in transpose(isa, &square).iter().enumerate() {
            rows[row * row_length + column] = *bytes;
        }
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
        let mut above = [C::NONE; N];
        for cell in run.iter_mut().rev() {
            for lane in 0..N {
                above[lane] = cell[lane].join(above[lane]).finish(terminal);
            }
            *cell = above;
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
            scratch.long_counts.resize(if Scratch::<C>::IS_SHORT { 0 } else { largest as usize + 1 }, 0);
            dispatch!(tier.level, |isa| Self::solve_chunk(isa, layout, chunk, scratch));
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
