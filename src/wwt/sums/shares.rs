//! Each block's share of the trailer's counts.
//!
//! The trailer counts the rows of the table as text, where a state comes once for each total that
//! reaches it. The last total reaches a state if unlimited cards can add up to its *slack*: its
//! row's budget less its sum. Each smaller total has one less to spend. So a cell counts once for
//! each such amount in a window that ends at its slack, and that is as long as the totals are many.

use std::ops::{Range, RangeInclusive};

use crate::cards::{SumGrid, spendable};
use crate::error::Result;
use crate::job::{Job, Reservation};
use crate::math::bits::{self, WORD_BITS};

/// The amounts between two running counts.
const STRIDE: usize = 4096;

/// A block has at most 2^21 cells and a table under 2^40 totals, so these cannot overflow.
#[derive(Default)]
pub(super) struct Share {
    pub states: u64,
    pub losses: u64,
}

pub(crate) struct Shares {
    spendable: Vec<u64>,
    /// How many amounts can be spent below each multiple of [`STRIDE`].
    ranks: Vec<u64>,
    totals: usize,
    _memory: Reservation,
}

impl Shares {
    pub(crate) fn bytes(last: u64) -> u128 {
        u128::from(last / u64::from(u8::BITS) + last / STRIDE as u64 * size_of::<u64>() as u64)
    }

    pub(super) fn new(grid: &SumGrid, totals: &RangeInclusive<u64>, job: &Job) -> Result<Self> {
        let spendable = spendable(grid.cards_within(grid.last), grid.last, job)?;
        let mut ranks = Vec::new();
        let mut rank = 0;
        for words in spendable.chunks(STRIDE / WORD_BITS) {
            ranks.push(rank);
            rank += bits::count_ones(words);
        }
        Ok(Self {
            spendable,
            ranks,
            totals: (totals.end() - totals.start()) as usize + 1,
            _memory: job.reserve(Self::bytes(grid.last), || "counting the states".into())?,
        })
    }

    /// The share of `cells`, where `losses` has a bit for every cell of the grid.
    pub(super) fn of(&self, grid: &SumGrid, losses: &[u64], cells: Range<usize>) -> Share {
        let mut share = Share::default();
        let mut first = cells.start;
        while first < cells.end {
            let row_end = grid.row_end(first);
            let end = row_end.min(cells.end);
            let slacks = row_end - end..row_end - first;
            if self.totals == 1 {
                self.add_words(&mut share, losses, row_end, slacks);
            } else {
                self.add_cells(&mut share, losses, row_end, slacks);
            }
            first = end;
        }
        share
    }

    fn add_words(&self, share: &mut Share, losses: &[u64], row_end: usize, slacks: Range<usize>) {
        for slack in slacks.clone().step_by(WORD_BITS) {
            let length = WORD_BITS.min(slacks.end - slack);
            // Slack rises as the sum falls.
            let reached =
                bits::window(&self.spendable, slack).reverse_bits() >> (WORD_BITS - length);
            let lost = reached & bits::window(losses, row_end - slack - length);
            share.states += u64::from(reached.count_ones());
            share.losses += u64::from(lost.count_ones());
        }
    }

    fn add_cells(&self, share: &mut Share, losses: &[u64], row_end: usize, slacks: Range<usize>) {
        let window_start = slacks.start.saturating_sub(self.totals);
        let mut times = self.rank(slacks.start) - self.rank(window_start);
        for slack in slacks {
            times += u64::from(bits::get(&self.spendable, slack));
            if let Some(leaving) = slack.checked_sub(self.totals) {
                times -= u64::from(bits::get(&self.spendable, leaving));
            }
            share.states += times;
            share.losses += times * u64::from(bits::get(losses, row_end - 1 - slack));
        }
    }

    /// How many amounts below this one can be spent.
    fn rank(&self, amount: usize) -> u64 {
        let stride = amount / STRIDE;
        let rest = bits::extract(&self.spendable, stride * STRIDE..amount);
        self.ranks[stride] + bits::count_ones(&rest)
    }
}
