//! Notices when the lines of a card list with no header start with an id, and not with a card.

use super::cells::{is_separator, items};

/// So many lines that start with 1, 2, 3 and so on may well be numbered.
const FEWEST_NUMBERED_LINES: u64 = 3;

/// What the first numbers of the lines have in common so far.
#[derive(Default)]
pub(super) struct RowIds {
    is_ruled_out: bool,
    lines: u64,
    first: u64,
    latest: u64,
    /// Whether a line has more than its first number.
    has_more: bool,
    /// Whether one is parted from the rest in a way of its own, as in `1,3 5`.
    is_set_apart: bool,
    /// Whether one is followed by a whole game run together, as in `1 35`.
    has_run: bool,
}

impl RowIds {
    pub(super) fn take(&mut self, line: &str, has_single_digits: bool) {
        if self.is_ruled_out {
            return;
        }
        let mut numbers = items(line);
        let Some(first) = numbers.next() else { return };
        let number = first.parse::<u64>().ok();
        let Some(number) = number.filter(|&it| self.lines == 0 || it > self.latest) else {
            self.is_ruled_out = true;
            return;
        };
        if self.lines == 0 {
            self.first = number;
        }
        self.lines += 1;
        self.latest = number;
        let Some(second) = numbers.next() else { return };
        self.has_more = true;
        self.is_set_apart |= is_set_apart(line);
        let is_run = second.len() > 1 && second.bytes().all(|byte| byte.is_ascii_digit());
        self.has_run |= has_single_digits && is_run && numbers.next().is_none();
    }

    fn count_by_one(&self) -> bool {
        self.latest - self.first == self.lines - 1
    }

    /// Whether the first numbers look too much like ids to be played.
    pub(super) fn are_likely(&self) -> bool {
        if self.is_ruled_out || self.lines == 0 {
            return false;
        }
        if self.lines == 1 {
            return self.is_set_apart && self.first <= 1;
        }
        let count_the_lines =
            self.has_more && self.first <= 1 && self.lines >= FEWEST_NUMBERED_LINES;
        self.is_set_apart || ((self.has_run || count_the_lines) && self.count_by_one())
    }
}

/// Whether what follows the first number of a line stands nowhere else between its numbers.
fn is_set_apart(line: &str) -> bool {
    let inner = line.trim_matches(is_separator);
    let parts = inner.split(|character| !is_separator(character));
    let mut gaps = parts.filter(|gap| !gap.is_empty());
    let Some(first) = gaps.next() else {
        return false;
    };
    let mut later = gaps.peekable();
    if later.peek().is_none() {
        // As in `1,[3]`, but not `[1],[3]`.
        return first.contains(['[', '(']) && !first.contains([']', ')']);
    }
    let mark = first.trim_matches(' ');
    let is_same = |gap: &str| {
        let is_narrower = mark.is_empty() && gap.len() < first.len();
        gap.trim_matches(' ') == mark && !is_narrower
    };
    !later.any(is_same)
}
