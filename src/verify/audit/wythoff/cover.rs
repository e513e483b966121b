//! Derives the losing pairs under any rules, by covering the board with the moves to each loss.
//!
//! Position (n, m) is the cell in row n and column m. A row has at most one loss, since taking
//! from one pile is a move. By symmetry only the cells with m >= n are searched: if an earlier
//! pair has n as its larger pile, its mirror image is the row's loss, and the row is passed over.
//! In any other row, the loss is the first cell that has no move to an earlier loss.
//!
//! Each loss L *covers* the cells that can move to it. Those lie on lines, so one bit for each
//! line is enough, and a row is searched by joining those bits, 64 cells at a time.
//!
//! ```text
//!            b
//!   row a    L . . . . . . .     |   its column
//!            | \ \ r . . . .     \   the diagonals of its band, here of width 2
//!            | \ \ \ . . r .     r   a ray, here (1, 3)
//!            | . \ \ \ . . .
//! ```
//!
//! A band move takes something from both piles, so it covers only cells to the right of the
//! loss. Its own diagonal and those above are right of it from the next row on, and are marked at
//! once. The lower diagonals start to its left. Until they have all passed it, the loss is
//! *young*, and each candidate cell is tested against it directly. Leaps and long rays are also
//! tested cell by cell.
//!
//! The mirror image of a loss need only be marked for rays. Its column is left of every later
//! cell, and a cell with m >= n that has a band move to (b, a) has one to (a, b) too.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::own_rules::AuditPileRules;
use crate::math::bits;
use crate::wythoff::{Pair, Piles, Step};

/// A ray whose two amounts add up to at most this has a bit for each of its lines. A longer one
/// has far more lines than losses, so only the lines with a loss are kept.
const SHORT_RAY_SUM: u64 = 32;

/// The lines of one ray that meet the same rows: a line meets only every p-th.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RayClass {
    ray: Step,
    /// The rows' number modulo p.
    residue: u64,
}

/// One line of a ray.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Line {
    class: RayClass,
    /// Its column in the last row that it meets. Named so, no line is negative, and neighbours in
    /// a row are on neighbouring lines.
    last_column: u128,
}

/// Bits that cover a row's cells in order.
struct Layer<'a> {
    words: &'a [u64],
    /// The bit for the cell where the search starts.
    first: usize,
}

/// Yields the losing pairs in order.
pub(super) struct Cover {
    own_rules: AuditPileRules,
    next_row: u64,
    last_row: u64,
    last_column: u64,
    /// The most rows that a leap spans.
    longest_leap: u64,
    /// The columns that have a loss.
    columns: Vec<u64>,
    /// The diagonals, by m - n, on which every later cell has a band move to a loss.
    diagonals: Vec<u64>,
    /// All diagonals below this one are covered, so a row's search starts on it.
    first_open_diagonal: u64,
    /// The losses whose lower diagonals are not yet marked.
    young: Vec<Piles<u64>>,
    /// The lines that have a loss, as bits by their last column.
    short_rays: HashMap<RayClass, Vec<u64>>,
    long_rays: HashSet<Line>,
    /// The losses that a leap can still reach, in order.
    recent: VecDeque<Piles<u64>>,
}

impl Cover {
    /// For the pairs with `a <= last_row` and `b <= last_column`.
    pub(super) fn new(own_rules: &AuditPileRules, last_row: u64, last_column: u64) -> Self {
        Self {
            own_rules: own_rules.clone(),
            next_row: 0,
            last_row,
            last_column,
            longest_leap: own_rules.leaps.iter().map(|leap| leap.p).max().unwrap_or(0),
            columns: Vec::new(),
            diagonals: Vec::new(),
            first_open_diagonal: 0,
            young: Vec::new(),
            short_rays: HashMap::new(),
            long_rays: HashSet::new(),
            recent: VecDeque::new(),
        }
    }

    /// Brings the marks up to date for a search of row `n`.
    fn enter_row(&mut self, n: u64) {
        let band = self.own_rules.band;
        let first_open = self.first_open_diagonal;
        // Either its lowest diagonal has passed it, or the search starts to its right.
        let is_grown = |loss: &mut Piles<u64>| n - loss.n >= band || n + first_open > loss.m;
        for loss in self.young.extract_if(.., is_grown) {
            let own = loss.m - loss.n;
            let lowest = own.saturating_sub(band - 1).max(first_open).min(own);
            mark(&mut self.diagonals, lowest..own);
        }
        loop {
            let ahead = bits::window(&self.diagonals, self.first_open_diagonal as usize);
            if ahead.trailing_ones() == 0 {
                break;
            }
            self.first_open_diagonal += u64::from(ahead.trailing_ones());
        }
        while let Some(oldest) = self.recent.front()
            && oldest.n + self.longest_leap < n
        {
            self.recent.pop_front();
        }
    }

    /// The line of `ray` through a cell.
    #[inline]
    fn line(&self, ray: Step, cell: Piles<u64>) -> Line {
        let steps_to_last_row = (self.last_row - cell.n) / ray.p;
        Line {
            class: RayClass {
                ray,
                residue: cell.n % ray.p,
            },
            last_column: u128::from(cell.m) + u128::from(steps_to_last_row) * u128::from(ray.q),
        }
    }

    /// All the marks that bear on a row, from the cell `start` on.
    fn layers(&self, start: Piles<u64>) -> Vec<Layer<'_>> {
        let by_column = Layer {
            words: &self.columns,
            first: start.m as usize,
        };
        let by_diagonal = Layer {
            words: &self.diagonals,
            first: (start.m - start.n) as usize,
        };
        let mut layers = vec![by_column, by_diagonal];
        for &ray in &self.own_rules.rays {
            let line = self.line(ray, start);
            if let Some(words) = self.short_rays.get(&line.class) {
                let first = line.last_column as usize;
                layers.push(Layer { words, first });
            }
        }
        layers
    }

    /// The first cell of row `n`, from the diagonal on, with no move to a loss.
    fn loss_in_row(&self, n: u64) -> Option<Piles<u64>> {
        // In misère play, (0, 0) is a win though it has no move to a loss.
        let least_column = u64::from(self.own_rules.misere);
        let start = (n + self.first_open_diagonal).max(least_column);
        let layers = self.layers(Piles { n, m: start });
        for first_column in (start..=self.last_column).step_by(64) {
            let offset = (first_column - start) as usize;
            let mut covered = 0;
            for layer in &layers {
                covered |= bits::window(layer.words, layer.first + offset);
            }
            let mut open = !covered;
            while open != 0 {
                let m = first_column + u64::from(open.trailing_zeros());
                if m > self.last_column {
                    return None;
                }
                let cell = Piles { n, m };
                if !self.has_unmarked_move(cell) {
                    return Some(cell);
                }
                open &= open - 1;
            }
        }
        None
    }

    /// Whether a cell has a move to a loss, of the kinds that no layer shows.
    fn has_unmarked_move(&self, cell: Piles<u64>) -> bool {
        self.reaches_young_loss(cell) || self.leaps_to_loss(cell) || self.is_on_long_ray(cell)
    }

    fn reaches_young_loss(&self, cell: Piles<u64>) -> bool {
        self.young.iter().any(|loss| {
            loss.m < cell.m && (cell.m - loss.m).abs_diff(cell.n - loss.n) < self.own_rules.band
        })
    }

    fn leaps_to_loss(&self, cell: Piles<u64>) -> bool {
        for leap in &self.own_rules.leaps {
            if leap.p > cell.n || leap.q > cell.m {
                continue;
            }
            let n = cell.n - leap.p;
            let m = cell.m - leap.q;
            let landing = Piles::new(n.min(m), n.max(m));
            if self.recent.binary_search(&landing).is_ok() {
                return true;
            }
        }
        false
    }

    fn is_on_long_ray(&self, cell: Piles<u64>) -> bool {
        if self.long_rays.is_empty() {
            return false;
        }
        let mut rays = self.own_rules.rays.iter();
        rays.any(|&ray| self.long_rays.contains(&self.line(ray, cell)))
    }

    /// Covers the cells that can move to a new loss.
    fn record(&mut self, loss: Piles<u64>) {
        let diagonal = loss.m - loss.n;
        mark(&mut self.columns, loss.m..loss.m + 1);
        mark(
            &mut self.diagonals,
            diagonal..diagonal + self.own_rules.band,
        );
        self.young.push(loss);
        self.recent.push_back(loss);
        self.record_rays(loss);
        // The mirror image lies in a later row. Yet its lines can be marked now: every cell still
        // to be searched is to its right, and so comes after it on any of them.
        if loss.m <= self.last_row {
            self.record_rays(loss.mirrored());
        }
    }

    fn record_rays(&mut self, loss: Piles<u64>) {
        for &ray in &self.own_rules.rays {
            let line = self.line(ray, loss);
            if ray.p + ray.q <= SHORT_RAY_SUM {
                let at = line.last_column as u64;
                mark(self.short_rays.entry(line.class).or_default(), at..at + 1);
            } else {
                self.long_rays.insert(line);
            }
        }
    }
}

impl Iterator for Cover {
    type Item = Pair;

    fn next(&mut self) -> Option<Pair> {
        while self.next_row <= self.last_row {
            let n = self.next_row;
            self.next_row += 1;
            self.enter_row(n);
            let has_mirror_image = bits::window(&self.columns, n as usize) & 1 == 1;
            if has_mirror_image {
                continue;
            }
            if let Some(loss) = self.loss_in_row(n) {
                self.record(loss);
                let b = loss.m.into();
                return Some(Pair { a: n, b });
            }
        }
        None
    }
}

/// Sets a range of bits, and grows `words` to hold them.
fn mark(words: &mut Vec<u64>, range: Range<u64>) {
    let end = range.end as usize;
    if words.len() < end.div_ceil(64) {
        words.resize(end.div_ceil(64), 0);
    }
    for at in (range.start as usize..end).step_by(64) {
        bits::merge(words, at, bits::low_mask(end - at));
    }
}
