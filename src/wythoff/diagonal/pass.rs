//! 64 consecutive Grundy values, and which of them each line has so far.
//!
//! Cell (n, n + d) is on column n + d and on diagonal d, and is known in its row by d.

use crate::math::bits::{self, WORD_BITS};

/// A row is searched this many words at a time, in vectors.
const STRIP_WORDS: usize = 8;
pub(super) const STRIP_CELLS: usize = STRIP_WORDS * WORD_BITS;

/// A bit for each of some cells of a row, set if the cell has its value.
pub(super) type Strip = [u64; STRIP_WORDS];
pub(super) const FULL_STRIP: Strip = [u64::MAX; STRIP_WORDS];

pub(super) struct Pass {
    first_value: u32,
    /// For each line, a bit for each value that it has.
    columns: Vec<u64>,
    diagonals: Vec<u64>,
    /// A bit for each line that has them all. Most cells are passed over by these alone.
    full_columns: Vec<u64>,
    full_diagonals: Vec<u64>,
    /// The diagonals before this one are full.
    first_open_diagonal: usize,
}

impl Pass {
    pub(super) const VALUES: u32 = u64::BITS;

    pub(super) fn bytes(bound: u64) -> u128 {
        let lines = u128::from(bound) + 2 * STRIP_CELLS as u128;
        2 * lines * (WORD_BITS as u128 + 1) / 8
    }

    /// A row's last strip runs past the side, so there are lines to spare.
    pub(super) fn new(first_value: u32, side: usize) -> Self {
        let lines = side + 2 * STRIP_CELLS;
        Self {
            first_value,
            columns: vec![0; lines],
            diagonals: vec![0; lines],
            full_columns: vec![0; lines / WORD_BITS],
            full_diagonals: vec![0; lines / WORD_BITS],
            first_open_diagonal: 0,
        }
    }

    /// Assigns values in row `n`, whose strips before `first_open` are full.
    #[inline(always)]
    pub(super) fn assign(&mut self, n: usize, row: &mut [Strip], first_open: usize) -> Assigned {
        while self.diagonals[self.first_open_diagonal] == u64::MAX {
            self.first_open_diagonal += 1;
        }
        let above = self.columns[n];
        let mut lacking = !above;
        let first = first_open.max(self.first_open_diagonal / STRIP_CELLS);
        for (index, strip) in row.iter_mut().enumerate().skip(first) {
            if lacking == 0 {
                break;
            }
            let start = index * STRIP_CELLS;
            let open = self.open_cells(n, start, strip);
            let mut open_words = nonzero_words(&open);
            while open_words != 0 && lacking != 0 {
                let word = open_words.trailing_zeros() as usize % STRIP_WORDS;
                open_words &= open_words - 1;
                strip[word] |= self.offer(n, start + word * WORD_BITS, open[word], &mut lacking);
            }
        }
        // Of this row's cells, only (n, n) is on column n.
        let on_diagonal = self.columns[n] ^ above;
        Assigned {
            cells: (!above ^ lacking).count_ones().into(),
            diagonal: (on_diagonal != 0).then(|| self.first_value + on_diagonal.trailing_zeros()),
        }
    }

    /// The cells of a strip that have no value, and lie on no full line.
    #[inline(always)]
    fn open_cells(&self, n: usize, start: usize, strip: &Strip) -> Strip {
        let columns = &self.full_columns[(n + start) / WORD_BITS..][..=STRIP_WORDS];
        let diagonals = &self.full_diagonals[start / WORD_BITS..][..STRIP_WORDS];
        let mut open = [0; STRIP_WORDS];
        for word in 0..STRIP_WORDS {
            let on_column = bits::straddle(columns[word], columns[word + 1], n % WORD_BITS);
            open[word] = !(strip[word] | diagonals[word] | on_column);
        }
        open
    }

    /// Offers the values that row `n` is `lacking` to the `open` cells of the word from `start`.
    /// Returns those that took one. About half do, so the loop has no branch on that.
    #[inline(always)]
    fn offer(&mut self, n: usize, start: usize, mut open: u64, lacking: &mut u64) -> u64 {
        let columns = &mut self.columns[n + start..][..WORD_BITS];
        let diagonals = &mut self.diagonals[start..][..WORD_BITS];
        let mut valued = 0;
        let mut filled_columns = 0;
        let mut filled_diagonals = 0;
        while open != 0 {
            let cell = open.trailing_zeros() as usize % WORD_BITS;
            open &= open - 1;
            let free = *lacking & !(columns[cell] | diagonals[cell]);
            let least = free & free.wrapping_neg();
            *lacking ^= least;
            columns[cell] |= least;
            diagonals[cell] |= least;
            valued |= u64::from(least != 0) << cell;
            filled_columns |= u64::from(columns[cell] == u64::MAX) << cell;
            filled_diagonals |= u64::from(diagonals[cell] == u64::MAX) << cell;
        }
        bits::merge(&mut self.full_columns, n + start, filled_columns);
        self.full_diagonals[start / WORD_BITS] |= filled_diagonals;
        valued
    }
}

/// What a pass gave to one row.
pub(super) struct Assigned {
    pub cells: u64,
    /// The value of (n, n), if that cell was among them.
    pub diagonal: Option<u32>,
}

/// A bit for each word that is not 0. In most strips none is, which one test in vectors shows.
#[inline(always)]
fn nonzero_words(strip: &Strip) -> u32 {
    let mut any = 0;
    for word in strip {
        any |= word;
    }
    if any == 0 {
        return 0;
    }
    let mut words = 0;
    for (index, &word) in strip.iter().enumerate() {
        words |= u32::from(word != 0) << index;
    }
    words
}
