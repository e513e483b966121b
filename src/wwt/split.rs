//! Which cards of a stored table are low. The choice is part of format version 1, and is frozen.
//!
//! Each split gets a score, and the first with the least score is taken. The score is a rough time
//! in nanoseconds for a solver that works on 256 rows at once. It is the format's own definition:
//! it must not follow the solver's planner when that is tuned, or every digest would change.
//! `data/released/layouts.tsv` pins its choices.

use super::frozen::{COUNTING, ROW_PADDING};
use crate::cards::{Digit, Layout, RowEstimate, Rules, rows_by_split};
use crate::value::Value;

const PER_ROW: f64 = 25.0;
const PER_LINK: f64 = 3.0;
const PER_VECTOR: f64 = 6.0;
const PER_RUN: f64 = 12.0;
const PER_FRESH_BYTE: f64 = 0.6;
const VECTOR_CELLS: usize = 256;
const WIDEST_VECTOR_ROW: usize = 1 << 14;
const WIDEST_CACHED_ROW: usize = 8192;
const UNCACHED_PENALTY: f64 = 1.5;

/// How many of the deck's values are low in a table whose last total is `total`.
pub(super) fn low_cards(rules: &Rules, total: u64, values: &[Value]) -> usize {
    let further_values = values.iter().filter(|value| value.is_plane()).count();
    let splits = rows_by_split(&Digit::all(rules, total), total, COUNTING);
    let mut best_low = 0;
    let mut best_score = f64::INFINITY;
    for (low, rows) in splits.iter().enumerate() {
        let Some(layout) = Layout::padded(rules, total, low, ROW_PADDING) else {
            break;
        };
        let score = score(&layout, rows, further_values as f64);
        if score < best_score {
            best_low = low;
            best_score = score;
        }
    }
    best_low
}

/// The order of these operations matters too: doubles round at each one.
fn score(layout: &Layout, counted: &RowEstimate, further_values: f64) -> f64 {
    let rows = counted.all as f64;
    let tiers = counted.tiers as f64;
    let width = layout.width as f64;
    let playable = &layout.high()[..layout.high().partition_point(|digit| digit.cap > 0)];
    let links = (playable.len() as f64).min(tiers);
    let walking = rows * (PER_ROW + PER_LINK * (links + retraced_links(playable, rows, tiers)));

    let runs = width / layout.run_length() as f64;
    let per_run = if layout.low().is_empty() {
        0.0
    } else {
        PER_RUN
    };
    let mut outcomes = rows * (runs * per_run + (runs + width / 64.0) * (1.0 + links));
    if layout.stride.is_multiple_of(VECTOR_CELLS) && layout.width <= WIDEST_VECTOR_ROW {
        let vectors = (layout.stride / VECTOR_CELLS) as f64;
        let penalty = if layout.width > WIDEST_CACHED_ROW {
            UNCACHED_PENALTY
        } else {
            1.0
        };
        let swept_rows = rows + tiers * VECTOR_CELLS as f64 / 2.0;
        outcomes = outcomes.min(vectors * (swept_rows * (PER_VECTOR * penalty) + rows * links));
    }

    let fresh_bytes = counted.two_tiers as f64 * (layout.stride / 8) as f64;
    outcomes
        + walking * (1.0 + further_values)
        + further_values * rows * width
        + fresh_bytes * PER_FRESH_BYTE
}

/// The links that a walk through a tier follows again, for each row.
fn retraced_links(playable: &[Digit], rows: f64, tiers: f64) -> f64 {
    let mut retraced = tiers / (rows / tiers).clamp(1.0, VECTOR_CELLS as f64);
    let mut period = 1.0;
    for digit in playable.iter().take(playable.len().saturating_sub(1)) {
        retraced = retraced.max(digit.cap as f64 / period);
        period *= digit.cap as f64 + 1.0;
    }
    retraced
}
