//! Strength: how easy a win is to find.
//!
//! A loss has strength -1, and a win with no move 1. Any other win has W / (W + S), where W counts
//! the different cards that win, and S adds up the opponent's strength after each other card left.
//! A card above the sum counts 1 there. Doubles round at each addition, so S is always added up in
//! card order: every split then gives the same bits.

use std::ops::Range;

use super::kernel::{Capacity, Kernel, Page, SlotWriter, Slots, Tier};
use super::tier_pair::{Chunk, TierPair};
use crate::cards::method::Endgame;
use crate::cards::tiers::layout::Layout;
use crate::cards::tiers::row::Row;
use crate::cards::tiers::runs::Runs;
use crate::error::Result;
use crate::job::Task;
use crate::simd::Level;
use crate::value::{Cells, Census, Numbers, Planes};

/// Marks a loss. It is only ever stored and compared, so no rounding decides an outcome.
const LOSS: f64 = -1.0;
/// A win that cannot be missed.
const SURE_WIN: f64 = 1.0;
/// What a cell holds if it is no state.
const VOID: f64 = 0.0;

pub(super) struct StrengthKernel {
    tiers: TierPair<f64>,
}

impl StrengthKernel {
    pub(super) fn new(layout: &Layout, capacity: Capacity) -> Result<Self> {
        let tiers = TierPair::of_cells(layout, capacity, 1)?;
        Ok(Self { tiers })
    }
}

impl Kernel for StrengthKernel {
    fn solve(&mut self, tier: Tier, _: Level, task: &Task) -> Result<()> {
        self.tiers
            .fill(tier, task, |chunk| solve_chunk(tier.layout, chunk))
    }

    fn export(&self, tier: usize, range: Range<usize>, planes: Planes, cells: &mut Cells) {
        let strengths = &self.tiers.get(tier)[range];
        let bits = strengths.iter().map(|strength| strength.to_bits());
        cells.strength = Numbers::new(planes.strength, bits);
    }

    fn slot_writers<'a>(&'a mut self, slots: Slots<'a>) -> Vec<SlotWriter<'a>> {
        let copy = |page: &Page, strengths: &mut [f64]| {
            let cells = &page.cells;
            for (at, strength) in strengths[..cells.length].iter_mut().enumerate() {
                *strength = cells.strength.get(at).map_or(VOID, f64::from_bits);
            }
        };
        self.tiers
            .slot_writers(slots, slots.page_rows * slots.layout.stride, copy)
    }

    /// Strengths have no histogram.
    fn add_to(&self, _: &mut Census) {}

    fn forget_counts(&mut self) {}
}

fn solve_chunk(layout: &Layout, chunk: Chunk<'_, f64>) {
    let mut rows = chunk.rows;
    let mut runs = Runs::last(layout);
    let mut high_moves = Vec::new();
    for cells in chunk.items.chunks_exact_mut(layout.stride).take(rows.count) {
        let row = rows.next();
        high_moves.clear();
        high_moves.extend(row.children().map(|child| HighMove {
            value: layout.high()[child.card].value,
            row_start: child.row * layout.stride,
        }));
        let current = CurrentRow {
            layout,
            budget: row.budget,
            high_moves: &high_moves,
            high_left: high_values_left(layout, &row),
            children: chunk.children,
        };
        current.solve(&mut runs, cells);
    }
}

#[inline(always)]
fn high_values_left(layout: &Layout, row: &Row) -> usize {
    let counts = layout.high().iter().zip(row.played);
    counts
        .filter(|&(digit, &count)| count < digit.copies)
        .count()
}

/// A high card, and where the row that it leads to starts in the next tier.
struct HighMove {
    value: u64,
    row_start: usize,
}

/// What the cells of a row have in common.
struct CurrentRow<'a> {
    layout: &'a Layout,
    budget: u64,
    /// The high cards left that are within the budget, ascending.
    high_moves: &'a [HighMove],
    /// How many different high cards are left, within the budget or not.
    high_left: usize,
    /// The next tier.
    children: &'a [f64],
}

impl CurrentRow<'_> {
    /// `runs` is at the last run, before and after.
    #[inline(always)]
    fn solve(&self, runs: &mut Runs, cells: &mut [f64]) {
        cells.fill(VOID);
        loop {
            for offset in (0..runs.live(self.budget)).rev() {
                cells[runs.start + offset] = self.strength(runs, offset, cells);
            }
            if !runs.retreat() {
                break;
            }
        }
    }

    /// The strength of the state `offset` cells into a run. All later `cells` are solved.
    #[inline(always)]
    fn strength(&self, runs: &Runs, offset: usize, cells: &[f64]) -> f64 {
        let layout = self.layout;
        let cell = runs.start + offset;
        let sum = self.budget - runs.spent - layout.lowest_value() * offset as u64;
        let mut sums = StrengthSums::default();
        let mut values_left = self.high_left;
        for (index, digit) in layout.low().iter().enumerate() {
            let played = if index == 0 {
                offset as u64
            } else {
                runs.played[index]
            };
            if played < digit.copies {
                values_left += 1;
                if digit.value <= sum {
                    sums.add(cells[cell + layout.steps[index]]);
                }
            }
        }
        for high in self.high_moves {
            if high.value > sum {
                break;
            }
            sums.add(self.children[high.row_start + cell]);
        }
        sums.finish(layout.endgame, sum, values_left)
    }
}

/// The cards of one state that have been tried so far.
#[derive(Default)]
struct StrengthSums {
    cards: usize,
    winning: u32,
    /// The opponent's strengths after the cards that do not win, added up.
    others: f64,
}

impl StrengthSums {
    /// Adds a card, by the opponent's strength after it.
    #[inline(always)]
    fn add(&mut self, opponent: f64) {
        self.cards += 1;
        self.winning += u32::from(opponent == LOSS);
        self.others += opponent.max(0.0);
    }

    /// The state's strength, once every card up to its sum is added. The rest of the
    /// `values_left` are above the sum.
    #[inline(always)]
    fn finish(mut self, endgame: Endgame, sum: u64, values_left: usize) -> f64 {
        let has_move = self.cards > 0 || (endgame.overshoot && sum > 0 && values_left > 0);
        if !has_move {
            return if endgame.misere { SURE_WIN } else { LOSS };
        }
        let after_overshoot = if endgame.overshoot_wins() {
            LOSS
        } else {
            SURE_WIN
        };
        for _ in self.cards..values_left {
            self.add(after_overshoot);
        }
        if self.winning == 0 {
            return LOSS;
        }
        let winning = f64::from(self.winning);
        winning / (winning + self.others)
    }
}
