//! Every sum of a finite set of unlimited cards, from one proved period.

use dashu_int::UBig;

use super::grid::SumGrid;
use super::store::SumStore;
use super::table::{moves_bytes, unlimited_part};
use crate::cards::method::SupplyGame;
use crate::cards::sums::{self, Period, SumGame};
use crate::error::Result;
use crate::job::{Job, Reservation};
use crate::value::{Cells, Valuation, Value};

/// Above every sum that a position can have.
const ANY_SUM: u64 = i64::MAX as u64;

/// The sums up to the end of the first period, which stand for all.
pub(crate) struct Periodic {
    grid: SumGrid,
    period: Period,
    cells: Cells,
    _memory: Reservation,
}

impl Periodic {
    pub(crate) fn repeats(value: Value) -> bool {
        matches!(value, Value::Moves | Value::Grundy)
    }

    /// Whether these values of this game are sure to repeat in the end.
    pub(crate) fn suits(game: &SupplyGame, values: &[Value]) -> bool {
        let repeats = |&value: &Value| Self::repeats(value);
        game.finite.is_empty() && !game.supply.is_infinite() && values.iter().all(repeats)
    }

    /// For a game and values that [`Periodic::suits`]. `None` if a proof needs sums past `limit`.
    pub(crate) fn prove(
        game: &SupplyGame,
        values: &[Value],
        limit: u64,
        job: &Job,
    ) -> Result<Option<Self>> {
        // A window as long as the largest card has to repeat.
        let Some(largest) = game.supply.largest().filter(|&largest| largest <= limit) else {
            return Ok(None);
        };
        let whole = listed_game(game, largest, moves_bytes(game, largest, values), job)?;
        // The losses are the sums of Grundy value 0, so they repeat with those values.
        let value = values.iter().copied().find(Value::is_plane);
        let Some(period) = sums::proved_period(&whole, value, limit, job)? else {
            return Ok(None);
        };
        let cells = sums::solve(&whole, period.start + period.period - 1, values, job)?;
        let planes = cells.planes().map(|plane| plane.bytes.len());
        let held = size_of_val(&cells.losses[..]) + planes.iter().sum::<usize>();
        let listed = game.supply.bytes_up_to(largest) + moves_bytes(game, largest, values);
        Ok(Some(Self {
            _memory: job.reserve(held as u128 + listed, || "keeping one period".into())?,
            grid: SumGrid::new(game.clone(), ANY_SUM, whole.cards),
            period,
            cells,
        }))
    }

    /// A total that plays just as `total` does, while cards worth `spent` and then one more are
    /// played. It is `total` itself if that is too small to be shortened.
    pub(crate) fn stand_in(&self, total: &UBig, spent: u128) -> UBig {
        let largest = self.grid.cards.last().copied().unwrap_or(0);
        let least = UBig::from(spent) + self.period.start + self.period.period + largest;
        if *total <= least {
            return total.clone();
        }
        let excess = (total - &least) % self.period.period;
        least + excess
    }

    fn solved_cell(&self, cell: usize) -> usize {
        if cell < self.cells.length {
            return cell;
        }
        let start = self.period.start as usize;
        start + (cell - start) % self.period.period as usize
    }
}

impl SumStore for Periodic {
    fn grid(&self) -> &SumGrid {
        &self.grid
    }

    fn get(&self, cell: usize) -> Result<Valuation> {
        Ok(self.cells.get(self.solved_cell(cell)))
    }

    fn is_loss(&self, cell: usize) -> Result<bool> {
        Ok(self.cells.is_loss(self.solved_cell(cell)))
    }

    fn is_from_period(&self, cell: usize) -> bool {
        cell >= self.cells.length
    }
}

/// The unlimited cards up to `last_card` as a game, if they fit in memory beside `other_bytes`.
pub(crate) fn listed_game(
    game: &SupplyGame,
    last_card: u64,
    other_bytes: u128,
    job: &Job,
) -> Result<SumGame> {
    let bytes = game.supply.bytes_up_to(last_card) + other_bytes;
    job.require(bytes, || format!("listing the cards up to {last_card}"))?;
    unlimited_part(game, last_card, job)
}
