//! The auditor's own numbering of a tier's rows.
//!
//! A row is a multiset of high cards. In table order, rows compare by their copies of the highest
//! card, then of the next highest, and so on. The solver finds a row's number by counting the rows
//! before it. The auditor does no such arithmetic: it lists the tier's rows in order, one *key*
//! each, and finds a row by binary search.
//!
//! A key packs the copies played into words, with the highest card in the top bits of the first
//! word, so that keys compare as their rows do. No field straddles two words.
//!
//! ```text
//!    word 0                                    word 1
//!   +---------+-------------+-----+--------+  +-----+--------+-----------+
//!   | highest | the next    | ... | unused |  | ... | lowest | unused    |
//!   +---------+-------------+-----+--------+  +-----+--------+-----------+
//!    bit 63                           bit 0    bit 63               bit 0
//! ```
//!
//! One more copy of a card adds 1 to its field, and that is the key of the child row.

use super::own_rules::Card;

/// Where a key holds the copies of one card.
#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

impl Field {
    #[inline]
    fn of(self, key: &[u64]) -> u64 {
        (key[self.word] >> self.shift) & self.mask
    }
}

/// How the high cards played are packed into keys.
pub(super) struct Numbering<'a> {
    cards: &'a [Card],
    /// One for each card.
    fields: Vec<Field>,
    words_per_key: usize,
}

/// Rows of one tier, in table order.
#[derive(Default)]
pub(super) struct Rows {
    keys: Vec<u64>,
    /// For each row, the total less its high cards.
    pub budgets: Vec<u64>,
}

/// A row, as it is listed.
pub(super) struct ListedRow<'a> {
    key: &'a [u64],
    budget: u64,
}

impl Rows {
    #[inline]
    pub(super) fn push(&mut self, row: ListedRow) {
        self.keys.extend_from_slice(row.key);
        self.budgets.push(row.budget);
    }

    pub(super) fn count(&self) -> usize {
        self.budgets.len()
    }
}

impl<'a> Numbering<'a> {
    pub(super) fn new(cards: &'a [Card]) -> Self {
        let mut fields = Vec::new();
        let mut word = 0;
        let mut free_bits = u64::BITS;
        for card in cards.iter().rev() {
            let width = (u64::BITS - card.most.leading_zeros()).max(1);
            if width > free_bits {
                word += 1;
                free_bits = u64::BITS;
            }
            free_bits -= width;
            fields.push(Field {
                word,
                shift: free_bits,
                mask: (1 << width) - 1,
            });
        }
        fields.reverse();
        Self {
            cards,
            fields,
            words_per_key: word + 1,
        }
    }

    /// The memory for a row's key and its budget.
    pub(super) fn bytes_per_row(&self) -> usize {
        size_of::<u64>() * (self.words_per_key + 1)
    }

    /// The number of tiers that have a row within `total`.
    pub(super) fn tier_count(&self, total: u64) -> usize {
        (0..)
            .take_while(|&tier| can_deal(self.cards, tier, total))
            .count()
    }

    /// Shows `visit` the rows with `tier` cards within `total`, in order, until it says to stop.
    /// They start at the row with the key `from`, if one is given.
    pub(super) fn enumerate(
        &self,
        tier: usize,
        total: u64,
        from: Option<&[u64]>,
        visit: impl FnMut(ListedRow) -> bool,
    ) {
        let mut enumerator = Enumerator {
            numbering: self,
            key: vec![0; self.words_per_key],
            visit,
        };
        if can_deal(self.cards, tier as u64, total) {
            enumerator.enumerate(self.cards, tier as u64, total, from);
        }
    }

    /// The rows with `tier` cards within `total`. The list stops once it has more than `limit`, so
    /// that a small file with a false header cannot take all the memory.
    pub(super) fn rows(&self, tier: usize, total: u64, limit: usize) -> Rows {
        let mut rows = Rows::default();
        self.enumerate(tier, total, None, |row| {
            rows.push(row);
            rows.count() <= limit
        });
        rows
    }

    #[inline]
    pub(super) fn key<'r>(&self, rows: &'r Rows, row: usize) -> &'r [u64] {
        &rows.keys[row * self.words_per_key..][..self.words_per_key]
    }

    /// The copies played of each high card in a row.
    #[inline]
    pub(super) fn played<'r>(&'r self, rows: &'r Rows, row: usize) -> impl Iterator<Item = u64> {
        let key = self.key(rows, row);
        self.fields.iter().map(|field| field.of(key))
    }

    /// The row of `next` that has one more of `card` than `row`, or else the last row before that.
    #[inline]
    pub(super) fn child(&self, rows: &Rows, row: usize, card: usize, next: &Rows) -> usize {
        let field = self.fields[card];
        let words = self.key(rows, row).iter().enumerate();
        let sought = words.map(|(at, word)| word + (u64::from(at == field.word) << field.shift));
        let mut first = 0;
        let mut length = next.count();
        while length > 1 {
            let half = length / 2;
            let middle = self.key(next, first + half).iter().copied();
            first += if middle.le(sought.clone()) { half } else { 0 };
            length -= half;
        }
        first
    }
}

/// Whether some `count` of `cards` add up to at most `budget`. The lowest ones do, if any do.
#[inline]
fn can_deal(cards: &[Card], mut count: u64, budget: u64) -> bool {
    let mut cards = cards.iter();
    let mut sum = 0;
    while count > 0 {
        let Some(card) = cards.next() else {
            return false;
        };
        let taken = count.min(card.most);
        sum += card.value * taken;
        count -= taken;
    }
    sum <= budget
}

/// Lists rows by recursion.
struct Enumerator<'a, V> {
    numbering: &'a Numbering<'a>,
    /// The cards chosen by the calls that are under way.
    key: Vec<u64>,
    visit: V,
}

impl<V: FnMut(ListedRow) -> bool> Enumerator<'_, V> {
    /// Lists every way to add `count` of `cards`, which are the lowest, within `budget`.
    ///
    /// Table order is by the highest card present, and then by its copies. So choose those two in
    /// ascending order, and choose the rest from the cards below. A choice is followed only if the
    /// rest can be chosen, so every call yields a row and the work is in proportion to the list.
    ///
    /// While the cards chosen are those of the key `from`, choices before its own are passed over.
    /// Returns whether the visitor wants more.
    fn enumerate(&mut self, cards: &[Card], count: u64, budget: u64, from: Option<&[u64]>) -> bool {
        if count == 0 {
            let key = &self.key;
            return (self.visit)(ListedRow { key, budget });
        }
        let fields = &self.numbering.fields[..cards.len()];
        let first_top = from.and_then(|key| fields.iter().rposition(|field| field.of(key) > 0));
        let mut room_below = 0;
        for (top, card) in cards.iter().enumerate() {
            if card.value > budget {
                break;
            }
            let below = &cards[..top];
            let field = fields[top];
            let mut fewest = count.saturating_sub(room_below).max(1);
            room_below += card.most;
            if first_top.is_some_and(|first_top| top < first_top) {
                continue;
            }
            let mut from = from.filter(|_| first_top == Some(top));
            if let Some(key) = from {
                fewest = field.of(key);
            }
            for copies in fewest..=count.min(card.most) {
                // More copies of the top card only make the row dearer.
                let Some(rest) = budget.checked_sub(copies * card.value) else {
                    break;
                };
                if !can_deal(below, count - copies, rest) {
                    break;
                }
                self.key[field.word] += copies << field.shift;
                if !self.enumerate(below, count - copies, rest, from.take()) {
                    return false;
                }
                self.key[field.word] -= copies << field.shift;
            }
        }
        true
    }
}
