//! How each kind of value follows from a cell's options, and what must be remembered of them.

use crate::value::{Outcome, Valuation};
use crate::verify::audit::finding::Mismatch;

/// The Grundy values that one checker takes.
pub(super) const SLICE_VALUES: u32 = 512;
const SLICE_WORDS: usize = SLICE_VALUES as usize / 64;
/// Larger stored numbers are cut down to this. No true value comes near it, and adding to it
/// cannot overflow.
const LARGEST_NUMBER: u32 = u32::MAX / 2;

/// What a table stores for one position; 0 for a value that it lacks.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    is_loss: bool,
    distance: u32,
    grundy: u32,
}

impl Cell {
    #[inline]
    pub(super) fn of(stored: Valuation) -> Self {
        let narrow = |number: Option<u64>| number.unwrap_or(0).min(LARGEST_NUMBER.into()) as u32;
        Self {
            is_loss: stored.outcome.is_loss(),
            distance: narrow(stored.distance),
            grundy: narrow(stored.grundy),
        }
    }

    #[inline]
    fn wrong_outcome(self, is_loss: bool) -> Option<Mismatch> {
        if self.is_loss == is_loss {
            return None;
        }
        let stored = Outcome::of_loss(self.is_loss);
        Some(Mismatch::of_outcome(stored, Outcome::of_loss(is_loss)))
    }
}

/// The rule that gives one kind of value from the values of a cell's options.
pub(super) trait Recurrence: Send + Sync {
    /// A summary of a set of cells. The default is that of no cells, and a cell that is added
    /// twice counts once.
    type Options: Copy + Default + Send;

    fn add(&self, options: &mut Self::Options, cell: Cell);

    fn union(options: Self::Options, other: &Self::Options) -> Self::Options;

    /// What is wrong with a cell that has these options.
    fn mismatch(&self, options: Self::Options, cell: Cell) -> Option<Mismatch>;

    /// Cells whose piles add up to less than this are of no concern.
    fn least_pile_sum(&self) -> usize {
        0
    }
}

/// The moves to the end: the winner takes the quickest way, and the loser the slowest.
pub(super) struct Distances {
    pub misere: bool,
}

/// Both fields are 0 for no cells, and both are joined by taking the greater.
#[derive(Clone, Copy, Default)]
pub(super) struct DistanceOptions {
    /// The least distance of a loss, with its bits inverted.
    quickest_loss_inverted: u32,
    /// One more than the greatest distance.
    slowest_way: u32,
}

impl Recurrence for Distances {
    type Options = DistanceOptions;

    #[inline]
    fn add(&self, options: &mut DistanceOptions, cell: Cell) {
        let alone = DistanceOptions {
            quickest_loss_inverted: if cell.is_loss { !cell.distance } else { 0 },
            slowest_way: cell.distance + 1,
        };
        *options = Self::union(*options, &alone);
    }

    #[inline]
    fn union(options: DistanceOptions, other: &DistanceOptions) -> DistanceOptions {
        let quickest = options.quickest_loss_inverted;
        DistanceOptions {
            quickest_loss_inverted: quickest.max(other.quickest_loss_inverted),
            slowest_way: options.slowest_way.max(other.slowest_way),
        }
    }

    #[inline]
    fn mismatch(&self, options: DistanceOptions, cell: Cell) -> Option<Mismatch> {
        let has_move = options.slowest_way > 0;
        let reaches_loss = options.quickest_loss_inverted > 0;
        let is_loss = !reaches_loss && (has_move || !self.misere);
        if let Some(mismatch) = cell.wrong_outcome(is_loss) {
            return Some(mismatch);
        }
        let distance = if reaches_loss {
            !options.quickest_loss_inverted + 1
        } else {
            options.slowest_way
        };
        if distance != cell.distance {
            return Some(Mismatch::new("distance", cell.distance, distance));
        }
        None
    }
}

/// The Grundy values from `first` on, [`SLICE_VALUES`] of them.
///
/// A cell has value g if its options have every value below g, and not g. Each slice checks its
/// own part of that: a slice wholly below g must be full, and the slice with g must have its first
/// gap there. The slices above g have nothing to say.
pub(super) struct GrundySlice {
    pub first: u32,
}

impl Recurrence for GrundySlice {
    /// One bit for each value of the slice.
    type Options = [u64; SLICE_WORDS];

    #[inline]
    fn add(&self, options: &mut Self::Options, cell: Cell) {
        // A value below the slice wraps round, and falls outside it as one above does.
        let place = cell.grundy.wrapping_sub(self.first);
        if let Some(word) = options.get_mut((place / 64) as usize) {
            *word |= 1 << (cell.grundy % 64);
        }
    }

    #[inline]
    fn union(options: Self::Options, other: &Self::Options) -> Self::Options {
        std::array::from_fn(|word| options[word] | other[word])
    }

    #[inline]
    fn mismatch(&self, options: Self::Options, cell: Cell) -> Option<Mismatch> {
        let place = cell.grundy.checked_sub(self.first)?;
        let first_gap = match options.iter().position(|&word| word != u64::MAX) {
            Some(word) => 64 * word as u32 + options[word].trailing_ones(),
            None => SLICE_VALUES,
        };
        if first_gap == place.min(SLICE_VALUES) {
            return cell.wrong_outcome(cell.grundy == 0);
        }
        Some(self.wrong_value(cell, first_gap))
    }

    /// Every move lowers the sum of the piles, so no Grundy value is above that sum.
    fn least_pile_sum(&self) -> usize {
        self.first as usize
    }
}

impl GrundySlice {
    #[cold]
    fn wrong_value(&self, cell: Cell, first_gap: u32) -> Mismatch {
        let least = self.first + first_gap;
        if first_gap < SLICE_VALUES {
            Mismatch::new("grundy", cell.grundy, least)
        } else {
            Mismatch::new("grundy", cell.grundy, format!("at least {least}"))
        }
    }
}
