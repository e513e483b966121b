//! Every sum of a finite set of unlimited cards, from one proved period.

use dashu_int::UBig;

use super::grid::SumGrid;
use super::table::{SumTable, listed_game, moves_bytes};
use crate::cards::method::SupplyGame;
use crate::cards::sums::{self, Period};
use crate::error::Result;
use crate::job::Job;
use crate::value::Value;

/// Above every sum that a position can have.
const ANY_SUM: u64 = i64::MAX as u64;

pub(crate) fn repeats(value: Value) -> bool {
    matches!(value, Value::Moves | Value::Grundy)
}

/// Whether these values of this game are sure to repeat in the end.
pub(crate) fn is_periodic(game: &SupplyGame, values: &[Value]) -> bool {
    game.finite.is_empty() && !game.supply.is_infinite() && values.iter().copied().all(repeats)
}

/// The sums up to the end of the first period, which stand for all, of a game that
/// [`is_periodic`]. `None` if a proof needs sums past `limit`.
pub(crate) fn solve_one_period(
    game: &SupplyGame,
    values: &[Value],
    limit: u64,
    job: &Job,
) -> Result<Option<SumTable>> {
    // A window as long as the largest card has to repeat.
    let Some(largest) = game.supply.largest().filter(|&largest| largest <= limit) else {
        return Ok(None);
    };
    let for_moves = moves_bytes(game, largest, values);
    let whole = listed_game(game, largest, for_moves, job)?;
    // The losses are the sums of Grundy value 0, so they repeat with those values.
    let value = values.iter().copied().find(Value::is_plane);
    let Some(period) = sums::proved_period(&whole, value, limit, job)? else {
        return Ok(None);
    };
    let cells = sums::solve(&whole, period.start + period.period - 1, values, job)?;
    let held = size_of_val(&cells.losses[..]) + cells.grundy.bytes.len();
    let bytes = held as u128 + game.supply.bytes_up_to(largest) + for_moves;
    Ok(Some(SumTable {
        _memory: job.reserve(bytes, || "keeping one period".into())?,
        grid: SumGrid::new(game.clone(), ANY_SUM, whole.cards),
        cells,
        period: Some(period),
    }))
}

/// A total that plays just as `total` does, while cards worth `spent` and then one more are played.
/// It is `total` itself if the table's period cannot shorten that.
pub(crate) fn stand_in(table: &SumTable, total: &UBig, spent: u128) -> UBig {
    let Some(Period { period, start }) = table.period else {
        return total.clone();
    };
    let largest = table.grid.cards.last().copied().unwrap_or(0);
    let least = UBig::from(spent) + start + period + largest;
    if *total <= least {
        return total.clone();
    }
    (total - &least) % period + least
}
