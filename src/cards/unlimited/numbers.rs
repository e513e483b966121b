//! Distances, Grundy values and strengths of one row of a mixed deck, once its outcomes are known.

use super::grid::{Link, Links, SumGrid};
use crate::cards::sums::strength::{LOSS, strength_of_win};
use crate::error::Result;
use crate::job::Job;
use crate::value::{Cells, Numbers};

pub(super) struct RowNumbers<'a> {
    grid: &'a SumGrid,
    /// Each card of the row that is within its budget, ascending.
    options: Vec<Link>,
    /// For each Grundy value, one more than the last cell that had it among its options.
    seen_at: Vec<usize>,
}

/// The cards of one state.
struct Choices<'a> {
    cell: usize,
    sum: u64,
    within: &'a [Link],
    /// How many are above the sum. It is exact for strength, and otherwise tells only if any is.
    above: usize,
    /// Whether those are moves.
    overshoots: bool,
}

impl<'a> RowNumbers<'a> {
    pub(super) const BYTES_PER_CARD: u128 = (size_of::<Link>() + size_of::<usize>()) as u128;

    pub(super) fn new(grid: &'a SumGrid) -> Self {
        let cards = grid.cards_within(grid.last).len() + grid.game.finite.len();
        Self {
            grid,
            options: Vec::with_capacity(cards),
            // With an overshoot there is one more option, and the mex is at most their number.
            seen_at: vec![0; cards + 2],
        }
    }

    /// Fills the row in each plane that `cells` has.
    pub(super) fn solve(
        &mut self,
        links: &Links,
        budget: u64,
        cells: &mut Cells,
        job: &Job,
    ) -> Result<()> {
        let grid = self.grid;
        let start = links.start;
        let unlimited = grid.cards_within(budget).iter();
        self.options.clear();
        self.options.extend(&links.within);
        self.options
            .extend(unlimited.map(|&card| Link { card, start }));
        self.options.sort_unstable_by_key(|link| link.card);

        let largest = grid.game.supply.largest();
        let has_unlisted = largest.is_none() || largest.as_ref() != grid.cards.last();
        let finite = links.within.len() + links.above.len();
        let cards = finite + grid.cards.len() + usize::from(has_unlisted);
        let endgame = grid.game.endgame;
        let mut within = 0;
        for sum in 0..=budget {
            job.check_cancelled()?;
            if self
                .options
                .get(within)
                .is_some_and(|link| link.card == sum)
            {
                within += 1;
            }
            let choices = Choices {
                cell: start + sum as usize,
                sum,
                within: &self.options[..within],
                above: cards - within,
                overshoots: endgame.overshoot && sum > 0 && within < cards,
            };
            let overshoot_wins = choices.overshoots && !endgame.misere;
            if cells.distance.width > 0 {
                let distance = choices.distance(cells, overshoot_wins);
                put(&mut cells.distance, choices.cell, distance);
            }
            if cells.grundy.width > 0 {
                let grundy = choices.grundy(&cells.grundy, &mut self.seen_at);
                put(&mut cells.grundy, choices.cell, grundy);
            }
            if cells.strength.width > 0 {
                let strength = choices.strength(cells, overshoot_wins);
                put(&mut cells.strength, choices.cell, strength.to_bits());
            }
        }
        Ok(())
    }
}

impl Choices<'_> {
    #[inline(always)]
    fn next_cells(&self) -> impl Iterator<Item = usize> + '_ {
        self.within.iter().map(|link| link.cell_from(self.sum))
    }

    fn distance(&self, cells: &Cells, overshoot_wins: bool) -> u64 {
        if self.within.is_empty() || overshoot_wins {
            return self.overshoots.into();
        }
        let distance = |cell| cells.distance.get(cell).unwrap_or(0);
        let after = if cells.is_loss(self.cell) {
            self.next_cells().map(distance).max()
        } else {
            let losses = self.next_cells().filter(|&cell| cells.is_loss(cell));
            losses.map(distance).min()
        };
        after.unwrap_or(0) + 1
    }

    fn grundy(&self, plane: &Numbers, seen_at: &mut [usize]) -> u64 {
        let stamp = self.cell + 1;
        for cell in self.next_cells() {
            seen_at[plane.get(cell).unwrap_or(0) as usize] = stamp;
        }
        // An overshoot leads to a position of value 0.
        let mut mex = usize::from(self.overshoots);
        while seen_at[mex] == stamp {
            mex += 1;
        }
        mex as u64
    }

    fn strength(&self, cells: &Cells, overshoot_wins: bool) -> f64 {
        if cells.is_loss(self.cell) {
            return LOSS;
        }
        let option = |cell| f64::from_bits(cells.strength.get(cell).unwrap_or(0));
        strength_of_win(self.next_cells().map(option), self.above, overshoot_wins)
    }
}

#[inline(always)]
fn put(plane: &mut Numbers, cell: usize, number: u64) {
    let width = plane.width;
    plane.bytes[cell * width..][..width].copy_from_slice(&number.to_le_bytes()[..width]);
}
