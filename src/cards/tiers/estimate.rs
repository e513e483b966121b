//! Counts a game's rows before any is made, by knapsack counting.
//!
//! A row is a multiset of high cards whose sum is within the total. Give a card the weight
//! z = t·x^value. In the product of 1 + z + ... + z^cap over the high digits, the coefficient of
//! t^k·x^s is then the number of rows in tier k with sum s. The coefficients are kept in a grid,
//! with a level for each tier and a column for each sum. The digits are multiplied in from the
//! highest down, so one pass gives the figures of every split.
//!
//! Totals reach 10^12, so two things keep the grid small:
//!
//! - A column stands for `unit` sums, and each value is rounded up to whole columns. Rounding up
//!   can only push a multiset past the total, so each figure is a lower bound. Small totals have
//!   a unit of 1, and are counted exactly.
//! - If a game is too long to have a level for each tier, all tiers share one level, and the
//!   figures about tiers are averages, which are lower bounds too.
//!
//! The figures follow from the arguments alone, and stored tables take their layout from them:
//! tune the [`Precision`] that you pass, never the method or the constants of this file.

use super::layout::{Digit, longest_game, playable};

/// Counting stops here. One more digit multiplies by at most 2^40, so nothing overflows.
const ASTRONOMICAL: u128 = 1 << 80;
/// Tiers are counted apart only if the effort leaves each of them this many columns.
const FEWEST_COLUMNS: u64 = 256;
/// A row has at most 255 extensions, so at least one row in this many has any.
const ROWS_PER_INNER_ROW: u128 = 256;

/// How hard to count.
#[derive(Clone, Copy)]
pub(crate) struct Precision {
    /// Cell updates to spend.
    pub effort: u64,
    /// The most columns in the grid of sums.
    pub finest_grid: u64,
}

/// Lower bounds for the rows that some high digits make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowEstimate {
    pub all: u128,
    pub tiers: u128,
    /// The most in two neighbouring tiers.
    pub two_tiers: u128,
    /// The rows outside the last tier.
    pub inner: u128,
}

impl RowEstimate {
    /// With no high digit there is one row.
    const ONE: Self = Self {
        all: 1,
        tiers: 1,
        two_tiers: 1,
        inner: 0,
    };
}

/// Entry `i` describes the rows whose high part is `digits[i..]`, so entry 0 counts the states.
pub(crate) fn rows_by_split(
    digits: &[Digit],
    total: u64,
    precision: Precision,
) -> Vec<RowEstimate> {
    let mut grid = Grid::new(digits, total, precision);
    let mut rows = RowEstimate::ONE;
    let mut splits = vec![rows];
    for (index, digit) in digits.iter().enumerate().rev() {
        if digit.cap > 0 && rows.all <= ASTRONOMICAL {
            grid.add_digit(digit);
            rows = grid.rows(&digits[index..], rows);
        }
        splits.push(rows);
    }
    splits.reverse();
    splits
}

/// Whether [`rows_by_split`] counts all the rows of each split exactly, unless they are
/// astronomically many.
pub(super) fn is_exact(digits: &[Digit], total: u64, precision: Precision) -> bool {
    Grid::new(digits, total, precision).unit == 1
}

/// How many multisets of the digits added so far have each size and each sum.
struct Grid {
    total: u64,
    /// Whether each tier has a level of its own.
    by_tier: bool,
    /// What every card is worth at least, if the level tells the number of cards; otherwise 0.
    /// The columns need only cover what cards add beyond this.
    base: u64,
    /// The sums that one column stands for.
    unit: u64,
    levels: usize,
    columns: usize,
    /// Level after level.
    counts: Vec<u128>,
}

/// A move across the grid.
#[derive(Clone, Copy)]
struct Shift {
    levels: usize,
    columns: usize,
}

impl Shift {
    fn times(self, factor: usize) -> Self {
        Self {
            levels: self.levels.saturating_mul(factor),
            columns: self.columns.saturating_mul(factor),
        }
    }
}

impl Grid {
    /// A grid with room for all of `digits`, which so far holds only the empty multiset.
    fn new(digits: &[Digit], total: u64, precision: Precision) -> Self {
        let playable = playable(digits);
        let most_cards = longest_game(digits, total);
        let effort_per_digit = precision.effort / playable.len().max(1) as u64;

        let by_tier = (most_cards + 1) * FEWEST_COLUMNS <= effort_per_digit;
        let levels = if by_tier { most_cards + 1 } else { 1 };
        let base = match playable.first() {
            Some(lowest) if by_tier => lowest.value,
            _ => 0,
        };

        let span = largest_excess(playable, base, most_cards).min(total);
        let affordable_columns = (effort_per_digit / levels).min(precision.finest_grid);
        let unit = span.div_ceil(affordable_columns).max(1);
        let columns = (span.div_ceil(unit) + 1) as usize;

        let mut counts = vec![0; levels as usize * columns];
        counts[0] = 1;
        Self {
            total,
            by_tier,
            base,
            unit,
            levels: levels as usize,
            columns,
            counts,
        }
    }

    /// Multiplies the counts by 1 + z + ... + z^cap, which is (1 - z^(cap + 1)) / (1 - z). That
    /// takes two passes whatever the cap. The negative terms in between wrap, and cancel.
    fn add_digit(&mut self, digit: &Digit) {
        let one_card = Shift {
            levels: usize::from(self.by_tier),
            columns: (digit.value - self.base).div_ceil(self.unit) as usize,
        };
        self.multiply_by_one_minus(one_card.times(digit.cap as usize + 1));
        self.divide_by_one_minus(one_card);
    }

    /// Goes backwards, so that each count is read before it changes.
    fn multiply_by_one_minus(&mut self, shift: Shift) {
        let columns = self.columns;
        let counts = &mut self.counts[..];
        for level in (shift.levels.min(self.levels)..self.levels).rev() {
            let first = level * columns + shift.columns.min(columns);
            for at in (first..(level + 1) * columns).rev() {
                let source = at - shift.levels * columns - shift.columns;
                counts[at] = counts[at].wrapping_sub(counts[source]);
            }
        }
    }

    /// Goes forwards, so that each count is read after it changes, and adds up all before it.
    fn divide_by_one_minus(&mut self, shift: Shift) {
        let columns = self.columns;
        let counts = &mut self.counts[..];
        for level in shift.levels..self.levels {
            let first = level * columns + shift.columns.min(columns);
            for at in first..(level + 1) * columns {
                let source = at - shift.levels * columns - shift.columns;
                counts[at] = counts[at].wrapping_add(counts[source]);
            }
        }
    }

    /// The multisets of each level that are within the total.
    fn level_sizes(&self) -> Vec<u128> {
        let mut sizes = Vec::with_capacity(self.levels);
        for (level, counts) in self.counts.chunks(self.columns).enumerate() {
            let room = self.total - level as u64 * self.base;
            let columns_within = (room / self.unit) as usize + 1;
            sizes.push(counts.iter().take(columns_within).sum());
        }
        sizes
    }

    /// The figures for `high`, the digits added so far. `fewer` has those for one digit less.
    fn rows(&self, high: &[Digit], fewer: RowEstimate) -> RowEstimate {
        let sizes = self.level_sizes();
        let tiers = u128::from(longest_game(high, self.total)) + 1;
        // Rounding may lose rows, but each tier has one, and one more digit removes none.
        let all = sizes.iter().sum::<u128>().max(tiers).max(fewer.all);

        let mut two_tiers = all / tiers;
        for neighbours in sizes.windows(2) {
            two_tiers = two_tiers.max(neighbours.iter().sum());
        }
        let inner = if self.by_tier {
            sizes.iter().take(tiers as usize - 1).sum()
        } else {
            all / ROWS_PER_INNER_ROW
        };
        RowEstimate {
            all,
            tiers,
            two_tiers,
            inner: inner.max(tiers - 1),
        }
    }
}

/// A bound on what up to `most_cards` cards add up to, counting only each one's excess over `base`.
fn largest_excess(playable: &[Digit], base: u64, most_cards: u64) -> u64 {
    let mut of_every_card = 0;
    for digit in playable {
        of_every_card += digit.cap * (digit.value - base);
    }
    let of_highest_card = playable.last().map_or(0, |digit| digit.value - base);
    of_every_card.min(most_cards.saturating_mul(of_highest_card))
}
