//! The outcomes of one row of a mixed deck, a word of sums at a time.
//!
//! A finite card wins wherever it leads to a loss, so the losses of its row, moved up by the card,
//! are wins here. That leaves the unlimited cards, which stay within the row. Going up through the
//! sums, one that is not yet a win is a loss, and makes a win of each sum that is a card above it.

use super::grid::{Links, SumGrid};
use crate::error::Result;
use crate::job::Task;
use crate::math::bits::{self, WORD_BITS};

/// Progress is reported after this many words.
const WORDS_PER_REPORT: usize = 1 << 10;

pub(super) struct Outcomes<'a> {
    grid: &'a SumGrid,
    /// The unlimited cards below a word's width, as bits.
    small_mask: u64,
    /// The others.
    large: &'a [u64],
    /// All of them as bits, if that is ever the quicker way to mark; else empty.
    mask: Vec<u64>,
    /// A bit for each sum of the row.
    wins: Vec<u64>,
}

impl<'a> Outcomes<'a> {
    /// Two bits for each sum, and a few words.
    pub(super) fn bytes(last: u64) -> u128 {
        2 * (u128::from(last) / u128::from(u8::BITS))
    }

    pub(super) fn new(grid: &'a SumGrid) -> Self {
        let cards = grid.cards_within(grid.last);
        let small = cards.partition_point(|&card| card < WORD_BITS as u64);
        let large = &cards[small..];
        let mask_words = cards
            .last()
            .map_or(0, |&card| card as usize / WORD_BITS + 1);
        let mut mask = Vec::new();
        if mask_words < large.len() {
            mask.resize(mask_words, 0);
            for &card in cards {
                bits::set(&mut mask, card as usize);
            }
        }
        Self {
            grid,
            small_mask: cards[..small].iter().map(|card| 1 << card).sum(),
            large,
            mask,
            wins: Vec::new(),
        }
    }

    /// Sets the row's bits in `losses`, which has those of the rows that it links to.
    pub(super) fn solve(
        &mut self,
        links: &Links,
        budget: u64,
        losses: &mut [u64],
        task: &Task,
    ) -> Result<()> {
        let length = budget as usize + 1;
        let words = length.div_ceil(WORD_BITS);
        self.wins.clear();
        // A spare word takes the marks that run past the end.
        self.wins.resize(words + 1, 0);
        self.mark_endings(links, budget);
        for link in &links.within {
            let card = link.card as usize;
            let child = link.start..link.start + length - card;
            bits::merge_range(&mut self.wins, card, losses, child);
        }

        for word in 0..words {
            let first = word * WORD_BITS;
            let found = self.settle(word) & bits::low_mask(length - first);
            if found != 0 {
                bits::merge(losses, links.start + first, found);
                self.mark_large(first, found, length);
            }
            if (word + 1).is_multiple_of(WORDS_PER_REPORT) {
                task.advance((WORDS_PER_REPORT * WORD_BITS) as u64)?;
            }
        }
        task.advance((length % (WORDS_PER_REPORT * WORD_BITS)) as u64)
    }

    /// Marks the sums that are won with no move, or with a card above them.
    fn mark_endings(&mut self, links: &Links, budget: u64) {
        let game = &self.grid.game;
        let within = links.within.iter().map(|link| link.card);
        let finite = within.chain(links.above.iter().copied());
        let won = match (game.endgame.overshoot, game.endgame.misere) {
            (false, false) => return,
            (false, true) => 0..finite.chain(game.supply.least()).min().unwrap_or(1),
            (true, false) => 1..finite.fold(game.supply.largest().unwrap_or(u64::MAX), u64::max),
            (true, true) => 0..1,
        };
        bits::fill(&mut self.wins, 0, won.start..won.end.min(budget + 1));
    }

    /// The losses in a word that has all its marks from earlier words. It marks the next word for
    /// the small cards.
    #[inline(always)]
    fn settle(&mut self, word: usize) -> u64 {
        let mut open = !self.wins[word];
        if self.small_mask == 0 {
            return open;
        }
        let mut found = 0;
        let mut next_word = 0;
        while open != 0 {
            let loss = open.trailing_zeros();
            let marks = u128::from(self.small_mask) << loss;
            found |= 1 << loss;
            open &= (open - 1) & !(marks as u64);
            next_word |= (marks >> WORD_BITS) as u64;
        }
        self.wins[word + 1] |= next_word;
        found
    }

    /// Marks for the large cards, from the losses `found` in the word that starts at sum `first`:
    /// loss by loss where they are few and the cards dense, and otherwise card by card.
    #[inline(always)]
    fn mark_large(&mut self, first: usize, mut found: u64, length: usize) {
        let room = length - first;
        let cards = &self.large[..self.large.partition_point(|&card| card < room as u64)];
        let mask_bits = room.min(self.mask.len() * WORD_BITS);
        let by_loss = found.count_ones() as usize * mask_bits.div_ceil(WORD_BITS);
        if self.mask.is_empty() || by_loss >= cards.len() {
            for &card in cards {
                bits::merge(&mut self.wins, first + card as usize, found);
            }
            return;
        }
        while found != 0 {
            let loss = first + found.trailing_zeros() as usize;
            bits::merge_range(&mut self.wins, loss, &self.mask, 0..mask_bits);
            found &= found - 1;
        }
    }
}
