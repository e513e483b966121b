//! What the user says about a table that does not speak for itself.

use crate::export::Sequence;
use crate::value::{Outcome, Value};

#[derive(Clone, Debug, Default)]
pub(super) enum Shape {
    #[default]
    Evident,
    Columns(Vec<String>),
    Sequence(Sequence),
    Grid,
}

/// What each term of a sequence, or each cell of a grid, is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Term {
    Outcome,
    Further(Value),
}

impl Term {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Outcome => "outcome",
            Self::Further(value) => value.name(),
        }
    }
}

/// How a grid lies. Usually it has a row for each n, from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Orientation {
    pub is_upside_down: bool,
    pub is_transposed: bool,
}

impl Orientation {
    pub(super) const UNUSUAL: [Self; 3] = [
        Self::new(true, false),
        Self::new(false, true),
        Self::new(true, true),
    ];

    const fn new(is_upside_down: bool, is_transposed: bool) -> Self {
        Self {
            is_upside_down,
            is_transposed,
        }
    }

    pub(super) fn in_words(self) -> String {
        let corner = if self.is_upside_down { "bottom" } else { "top" };
        let pile = if self.is_transposed { "m" } else { "n" };
        format!("a row for each {pile}, from the {corner} left")
    }
}

/// How to read a [`TextTable`](crate::verify::TextTable), where the file alone does not tell. Of
/// `columns`, `sequence` and `grid`, the last one given counts.
///
/// ```
/// use whowins::verify::{TextLayout, TextTable};
/// use whowins::{Job, Value, wythoff};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("square.txt");
/// std::fs::write(&path, "0 1 2\n1 2 0\n2 0 1\n").unwrap();
/// let table = TextTable::open_as(&path, &TextLayout::default().grid().of_value(Value::Grundy))?;
/// assert!(table.audit_wythoff(&wythoff::Rules::default(), &Job::new()?)?.verdict().holds());
/// # Ok::<(), whowins::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TextLayout {
    pub(super) shape: Shape,
    pub(super) term: Option<Term>,
    pub(super) offset: Option<u64>,
    pub(super) total: Option<u64>,
    pub(super) skip: Option<u64>,
    pub(super) only: Option<Outcome>,
    pub(super) is_of_cards: bool,
    pub(super) orientation: Orientation,
}

impl TextLayout {
    /// Says what each column holds, in order, with `_` for one to pass over. It overrides a header.
    pub fn columns(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.shape = Shape::Columns(names.into_iter().map(Into::into).collect());
        self
    }

    /// The file is a b-file of this sequence.
    pub fn sequence(mut self, sequence: Sequence) -> Self {
        self.shape = Shape::Sequence(sequence);
        self
    }

    /// The file is the Wythoff square, with a row for each n and a column for each m.
    pub fn grid(mut self) -> Self {
        self.shape = Shape::Grid;
        self
    }

    /// The cells of a grid, or the terms of a sequence, are this value.
    pub fn of_value(mut self, value: Value) -> Self {
        self.term = Some(Term::Further(value));
        self
    }

    /// The cells of a grid, or the terms of a sequence, are outcomes, with 1 for a win.
    pub fn of_outcomes(mut self) -> Self {
        self.term = Some(Term::Outcome);
        self
    }

    /// The index of the first term of a list, such as the losing totals, if the file starts later.
    pub fn offset(mut self, index: u64) -> Self {
        self.offset = Some(index);
        self
    }

    /// The total that the games of a card table start from, or that a list of totals starts at.
    pub fn total(mut self, total: u64) -> Self {
        self.total = Some(total);
        self
    }

    /// Passes over the first so many lines, and takes no other line for a title or a count.
    pub fn skip(mut self, lines: u64) -> Self {
        self.skip = Some(lines);
        self
    }

    /// Every row is a position with this outcome. They may come in any order.
    pub fn only(mut self, outcome: Outcome) -> Self {
        self.only = Some(outcome);
        self
    }

    /// The table is about cards, so a column `n` is the total.
    pub fn of_cards(mut self) -> Self {
        self.is_of_cards = true;
        self
    }
}
