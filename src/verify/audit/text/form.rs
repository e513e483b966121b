//! Decides how a file is to be read, from what the user says and from how it starts. Whatever
//! could be read in two ways is refused.

use super::content::Content;
use super::kind::{TableKind, is_value};
use super::layout::{Shape, Term, TextLayout};
use crate::error::{Error, Remedy, Result};
use crate::export::Sequence;
use crate::input::grid::Grid;
use crate::input::terms::Terms;
use crate::input::{Dialect, ReadOptions, Row, Sheet, groups, items};
use crate::value::{Outcome, Value};

/// The rows that tell pairs from a b-file.
const TELLING_ROWS: usize = 1000;

/// How a file's records are got from its text.
pub(super) enum Form {
    /// Rows under a header, or under these columns.
    Rows(Option<Vec<String>>),
    /// Pairs with no header, perhaps several to a line.
    Pairs,
    /// With no header, cards and then a winner or an outcome.
    Histories,
    /// Rows of an index and a term. The index is `offset` where the sequence's own is 0.
    Bfile {
        offset: u64,
    },
    /// The terms of a sequence with no indexes. Pairs can be numbered by their first term.
    Terms {
        first_index: Option<u64>,
    },
    Grid {
        labels: &'static str,
    },
    Npy {
        rows: u64,
        columns: u64,
    },
}

/// A file's form, and the columns that its records have.
pub(super) struct Plan {
    pub form: Form,
    pub kind: TableKind,
    pub columns: Vec<String>,
    /// What the file calls each column.
    pub labels: Vec<String>,
    /// What the reader had to say on its way to the first record.
    pub notes: Vec<String>,
}

impl Plan {
    fn new(form: Form, kind: TableKind, columns: &[&str], notes: &[String]) -> Self {
        let columns: Vec<String> = columns.iter().map(|&name| name.into()).collect();
        Self {
            form,
            kind,
            labels: columns.clone(),
            columns,
            notes: notes.to_vec(),
        }
    }

    fn of_sheet(form: Form, kind: TableKind, mut sheet: Sheet) -> Self {
        Self {
            form,
            kind,
            columns: sheet.columns().to_vec(),
            labels: sheet.labels().to_vec(),
            notes: sheet.notes().clone(),
        }
    }

    fn has(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column == name)
    }

    /// Whether its rows are two piles a and b, with no number.
    pub(super) fn has_unnumbered_pairs(&self) -> bool {
        self.kind == TableKind::Pairs
            && self.has("a")
            && self.has("b")
            && !self.has("k")
            && !self.has("m")
    }

    pub(super) fn take_pairs_as_positions(&mut self) {
        self.kind = TableKind::Square;
        for column in &mut self.columns {
            match column.as_str() {
                "a" => *column = "n".into(),
                "b" => *column = "m".into(),
                _ => {}
            }
        }
    }
}

/// A file, with what the user says of it.
pub(super) struct Source {
    pub content: Content,
    pub layout: TextLayout,
}

impl Source {
    pub(super) fn sheet(&self, columns: Option<&[String]>) -> Result<Sheet> {
        let is_header: fn(&[String]) -> bool = match self.layout.only {
            Some(_) => |columns| TableKind::of_positions(columns).is_some(),
            None => |columns| TableKind::of_header(columns).is_some(),
        };
        let is_of_cards = self.layout.is_of_cards;
        self.content.sheet(&ReadOptions {
            dialect: Dialect::Table {
                is_header,
                is_of_cards,
            },
            columns: columns.map(<[String]>::to_vec),
            skip: self.layout.skip,
        })
    }

    pub(super) fn grid(&self) -> Result<Grid> {
        Grid::new(
            self.content.lines(self.layout.skip)?,
            self.layout.orientation.is_upside_down,
        )
    }

    pub(super) fn terms(&self) -> Result<Option<Terms>> {
        Terms::new(self.content.lines(self.layout.skip)?)
    }

    pub(super) fn plan(&self) -> Result<Plan> {
        let layout = &self.layout;
        let file = &self.content.name;
        let is_npy = self.content.is_npy();
        let mut plan = match &layout.shape {
            Shape::Evident | Shape::Grid if is_npy && layout.skip.is_none() => self.plan_npy()?,
            _ if is_npy => {
                return Err(Error::invalid(format!(
                    "{file} is an npy file, which is read as a square, with no lines, no columns \
                     and no sequence"
                )));
            }
            Shape::Grid => self.plan_grid()?,
            Shape::Sequence(sequence) => self.plan_sequence(*sequence)?,
            Shape::Evident | Shape::Columns(_) if layout.term.is_some() => {
                return Err(needless_value());
            }
            Shape::Columns(columns) => self.plan_columns(columns)?,
            Shape::Evident => self.plan_evident()?,
        };
        let has_value = layout.only.is_some() || plan.columns.iter().any(|column| is_value(column));
        if has_value && plan.has_unnumbered_pairs() {
            plan.take_pairs_as_positions();
        }
        if layout.only == Some(Outcome::Win) && plan.kind == TableKind::Pairs {
            return Err(Error::invalid(format!(
                "{file} has numbered pairs, which are losses"
            )));
        }
        let is_list = matches!(layout.shape, Shape::Sequence(sequence) if is_list(sequence));
        let takes_offset = match layout.shape {
            Shape::Sequence(sequence) => {
                is_list || starts_at_zero(sequence) || matches!(plan.form, Form::Terms { .. })
            }
            _ => false,
        };
        if layout.offset.is_some() && !takes_offset {
            return Err(Remedy::DropOffset.refuse(
                "only a list such as the losing totals has an offset; other indexes count as they are",
            ));
        }
        let lacks_totals = plan.kind == TableKind::Cards && !plan.has("total");
        let lists_totals = is_list && plan.kind.is_of_cards();
        if layout.total.is_some() && !lists_totals && !lacks_totals {
            let reason = format!("{file} has totals of its own, or is not about cards");
            return Err(Remedy::DropTotal.refuse(reason));
        }
        Ok(plan)
    }

    fn plan_npy(&self) -> Result<Plan> {
        let npy = self.content.npy()?;
        let term = self.cell_term(self.layout.term, !npy.is_boolean())?;
        let form = Form::Npy {
            rows: npy.rows,
            columns: npy.columns,
        };
        Ok(Plan::new(
            form,
            TableKind::Square,
            &["n", "m", term.name()],
            &[],
        ))
    }

    fn plan_grid(&self) -> Result<Plan> {
        let grid = self.grid()?;
        let term = self.cell_term(self.layout.term, grid.has_numbers)?;
        let form = Form::Grid {
            labels: grid.labels_in_words(),
        };
        Ok(Plan::new(
            form,
            TableKind::Square,
            &["n", "m", term.name()],
            grid.notes(),
        ))
    }

    fn plan_sequence(&self, sequence: Sequence) -> Result<Plan> {
        let stated = self.layout.term;
        let positions_of = |grundy, is_larger| TableKind::PositionsOf { grundy, is_larger };
        let (kind, index, term) = match sequence {
            Sequence::A => (TableKind::Pairs, "k", "a"),
            Sequence::B => (TableKind::Pairs, "k", "b"),
            Sequence::Diagonal
            | Sequence::Row(_)
            | Sequence::Column(_)
            | Sequence::Antidiagonals
            | Sequence::AntidiagonalsUp
            | Sequence::Triangle => {
                let term = self.cell_term(stated.or(Some(Term::Outcome)), true)?;
                (TableKind::Square, "m", term.name())
            }
            Sequence::Partner => (TableKind::Partners, "n", "m"),
            Sequence::AOfValue(grundy) => (positions_of(grundy, false), "k", "a"),
            Sequence::BOfValue(grundy) => (positions_of(grundy, true), "k", "b"),
            Sequence::Losses => (TableKind::Totals(Outcome::Loss), "k", "total"),
            Sequence::Wins => (TableKind::Totals(Outcome::Win), "k", "total"),
            Sequence::Firsts => (TableKind::FirstTotals, "k", "total"),
            Sequence::Outcome => (TableKind::Cards, "total", "outcome"),
            Sequence::Distance => (TableKind::Cards, "total", "distance"),
            Sequence::Grundy => (TableKind::Cards, "total", "grundy"),
        };
        if let Some(Term::Further(value)) = stated
            && value.name() != term
            && sequence.own_values() != Some(&[value])
        {
            return Err(needless_value());
        }
        let offset = self.layout.offset;
        if self.sheet(None)?.columns().is_empty()
            && let Some(terms) = self.terms()?
        {
            let notes = terms.notes().to_vec();
            let offset = match offset {
                Some(given) => Some(given),
                None => terms.stated_offset()?,
            };
            let own_first_index = u64::from(matches!(kind, TableKind::Totals(_)));
            let first_index = offset.or((kind != TableKind::Pairs).then_some(own_first_index));
            let columns = &[index, term][usize::from(first_index.is_none())..];
            return Ok(Plan::new(
                Form::Terms { first_index },
                kind,
                columns,
                &notes,
            ));
        }
        let offset = offset.filter(|_| starts_at_zero(sequence)).unwrap_or(0);
        let sheet = self.sheet(Some(&[index.into(), term.into()]))?;
        Ok(Plan::of_sheet(Form::Bfile { offset }, kind, sheet))
    }

    fn plan_columns(&self, columns: &[String]) -> Result<Plan> {
        let sheet = self.sheet(Some(columns))?;
        let Some(kind) = TableKind::of_given(sheet.columns(), self.layout.only.is_some()) else {
            return Err(Error::invalid(
                "these columns leave nothing to check: a table needs a or b, or a position and a value",
            ));
        };
        Ok(Plan::of_sheet(
            Form::Rows(Some(columns.to_vec())),
            kind,
            sheet,
        ))
    }

    fn plan_evident(&self) -> Result<Plan> {
        let mut sheet = self.sheet(None)?;
        if !sheet.columns().is_empty() {
            let kind = TableKind::of_given(sheet.columns(), self.layout.only.is_some());
            let kind = kind.ok_or_else(|| self.unknown_table())?;
            return Ok(Plan::of_sheet(Form::Rows(None), kind, sheet));
        }
        let notes = sheet.notes().clone();
        let row = sheet.next_row()?.ok_or_else(|| self.unknown_table())?;
        if let Some(last) = history_ending(&row, self.layout.total.is_some()) {
            return Ok(Plan::new(
                Form::Histories,
                TableKind::Cards,
                &["played", last],
                &notes,
            ));
        }
        let line = row.whole();
        let is_bracketed = line.contains(['(', '[', '{'])
            && groups(&line)
                .next()
                .is_some_and(|pair| items(pair).count() == 2);
        // Text above two bare columns may be a header that says that they are something else.
        let is_said = self.layout.only.is_some();
        let is_bare = row.length() == 2 && (notes.is_empty() || is_said);
        let is_numeric = row.number(0).is_ok() && row.number(1).is_ok();
        if !is_numeric || !(is_bracketed || is_bare) || self.layout.is_of_cards {
            return Err(self.unknown_table());
        }
        if !is_bracketed && !is_said && is_indexed(self.sheet(None)?)? {
            return Err(Remedy::PairsOrSequence.refuse(format!(
                "{} has no header, and may be losing pairs or a sequence with its index",
                self.content.name
            )));
        }
        Ok(Plan::new(
            Form::Pairs,
            TableKind::Pairs,
            &["a", "b"],
            &notes,
        ))
    }

    pub(super) fn unknown_table(&self) -> Error {
        let mut remedy = Remedy::DescribeTable;
        let mut headers = "k,a,b or n,m,outcome or total,sum,left_1,...,outcome";
        if self.layout.is_of_cards {
            remedy = Remedy::DescribeCardTable;
            headers = "total,outcome or played,winner";
        }
        remedy.refuse(format!(
            "{} is not a table that whowins knows: it is no .wwt file, and has no header like {headers}",
            self.content.name
        ))
    }

    /// What the cells of a square are. Numbers may be any of three things, so they need `stated`.
    fn cell_term(&self, stated: Option<Term>, has_numbers: bool) -> Result<Term> {
        let file = &self.content.name;
        match stated {
            None if has_numbers => Err(Remedy::NameValue.refuse(format!(
                "{file} is a square of numbers, but does not say of which value"
            ))),
            None | Some(Term::Outcome) => Ok(Term::Outcome),
            Some(term @ Term::Further(Value::Distance | Value::Grundy)) if has_numbers => Ok(term),
            Some(term) => Err(Error::invalid(format!(
                "the entries of {file} cannot be the value {}",
                term.name()
            ))),
        }
    }
}

fn needless_value() -> Error {
    Remedy::DropValue.refuse("this kind of table says by itself which values it holds")
}

/// Whether a sequence always starts at the pile 0. Pairs and totals may start anywhere, so an offset
/// would not tell which their first term is.
fn starts_at_zero(sequence: Sequence) -> bool {
    matches!(
        sequence,
        Sequence::Diagonal | Sequence::Row(_) | Sequence::Column(_) | Sequence::Partner
    )
}

/// Whether a sequence's indexes only count its terms, and say nothing else.
fn is_list(sequence: Sequence) -> bool {
    matches!(
        sequence,
        Sequence::Losses
            | Sequence::Wins
            | Sequence::Firsts
            | Sequence::Antidiagonals
            | Sequence::AntidiagonalsUp
            | Sequence::Triangle
            | Sequence::AOfValue(_)
            | Sequence::BOfValue(_)
    )
}

/// The column that the last field is, if the row is a history. Without a total, only the words
/// for a winner show that: `3 5 2` and `3 5 loss` may as well be about piles.
fn history_ending(row: &Row, has_total: bool) -> Option<&'static str> {
    let last = row.field(row.length().checked_sub(1)?).to_lowercase();
    match last.as_str() {
        "a" | "b" | "first" | "second" => Some("winner"),
        "1" | "2" if has_total => Some("winner"),
        "win" | "loss" | "w" | "l" | "p" | "n" if has_total => Some("outcome"),
        _ => None,
    }
}

/// Whether the first column counts up by one, as a b-file's does.
fn is_indexed(mut sheet: Sheet) -> Result<bool> {
    let mut next = None;
    for _ in 0..TELLING_ROWS {
        let Some(row) = sheet.next_row()? else {
            break;
        };
        let index = row.number(0).map_err(|error| row.blame(error))?;
        if next.is_some_and(|next| next != index) {
            return Ok(false);
        }
        next = Some(index + 1u8);
    }
    Ok(true)
}
