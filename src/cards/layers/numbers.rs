//! Distances and Grundy values: the outcome's sweep, on integer lanes.

use std::ops::Range;

use super::{Chunk, Layer, Tier, TierPair};
use crate::cards::layout::Layout;
use crate::cards::runs::Runs;
use crate::cards::tree::{RowCursor, RowTree};
use crate::error::Result;
use crate::job::PerThread;
use crate::simd::dispatch;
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

struct Scratch<C> {
    side_by_side: Vec<[C; GROUP]>,
    /// Four counters per value, taken in turn, so that equal neighbours do not wait on one.
    counts: Vec<u64>,
}

impl<C> Default for Scratch<C> {
    fn default() -> Self {
        Self { side_by_side: Vec::new(), counts: Vec::new() }
    }
}

impl<C: Code> NumberLayer<C> {
    /// Counters per value. Wide codes mean long histograms, and get one.
    const WAYS: usize = if size_of::<C>() <= 2 { 4 } else { 1 };

    pub(super) fn new(layout: &Layout, tree: &RowTree, value: Value) -> Result<Self> {
        let group = if layout.width <= MAX_GROUPED_WIDTH { GROUP } else { 1 };
        Ok(Self { value, tiers: TierPair::of_cells(layout, tree, group)?, threads: PerThread::new() })
    }

    #[inline(always)]
    fn solve_chunk(layout: &Layout, Chunk { mut rows, items, children }: Chunk<'_, C>, scratch: &mut Scratch<C>) {
        let (width, stride) = (layout.width, layout.stride);
        let (mut runs, terminal) = (Runs::last(layout), C::encode(0, !layout.rules.misere));
        for group in items[..rows.count * stride].chunks_mut(GROUP * stride) {
            for cells in group.chunks_exact_mut(stride) {
                let row = rows.next();
                start_row(layout, row, &mut runs, cells, terminal);
                row.children().for_each(
                    #[inline(always)]
                    |(_, child)| join(&mut cells[..width], &children[child * stride..]),
                );
            }
            if group.len() == GROUP * stride && width <= MAX_GROUPED_WIDTH {
                scratch.side_by_side.resize(width, [C::NONE; GROUP]);
                // Blocks of cells keep both sides of the transpose in the first-level cache.
                for (index, block) in scratch.side_by_side.chunks_mut(128).enumerate() {
                    for lane in 0..GROUP {
                        let cells = &group[lane * stride + index * 128..];
                        block.iter_mut().zip(cells).for_each(|(lanes, &cell)| lanes[lane] = cell);
                    }
                }
                sweep(layout, &mut runs, &mut scratch.side_by_side, terminal);
                for (index, block) in scratch.side_by_side.chunks(128).enumerate() {
                    for lane in 0..GROUP {
                        let cells = &mut group[lane * stride + index * 128..];
                        block.iter().zip(cells).for_each(|(lanes, cell)| *cell = lanes[lane]);
                    }
                }
            } else {
                for cells in group.chunks_exact_mut(stride) {
                    sweep::<C, 1>(layout, &mut runs, cells[..width].as_chunks_mut().0, terminal);
                }
            }
            for cells in group.chunks_exact(stride) {
                for (at, &code) in cells[..width].iter().enumerate() {
                    if code != C::NONE {
                        scratch.counts[code.decode() as usize * Self::WAYS + at % Self::WAYS] += 1;
                    }
                }
            }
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
            scratch.counts.resize((largest as usize + 1) * Self::WAYS, 0);
            dispatch!(tier.level, |_| Self::solve_chunk(layout, chunk, scratch));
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
            census
                .add_counts(self.value, scratch.counts.iter().enumerate().map(|(at, &count)| (at / Self::WAYS, count)));
        }
    }
}
