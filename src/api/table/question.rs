//! What is asked about each position.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use crate::input::listing::Listing;
use crate::input::packing::Unpacker;
use crate::interface::{ColumnKind, Columns, RowWriter, Rows};
use crate::value::Value;

/// The columns that the answers to a list have, beyond the usual ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Question {
    /// Without the moves, which are a usual column.
    pub values: Vec<Value>,
    pub is_detailed: bool,
    pub keeps_others: bool,
    /// Whether kept text loses its control characters.
    pub is_printable: bool,
}

/// Names that differ only in case, or in the mark that keeps a spreadsheet's text, are one.
fn identity(name: &[u8]) -> String {
    String::from_utf8_lossy(name)
        .trim_start_matches('\'')
        .to_lowercase()
}

impl Question {
    /// The kept columns, then `fixed`, then the further values. No two have the same name.
    pub(super) fn schema(&self, listing: &Listing, fixed: &[(&str, ColumnKind)]) -> Columns {
        let mut ours = fixed.to_vec();
        for &value in &self.values {
            ours.push(match value {
                Value::Strength => (value.name(), ColumnKind::Strength),
                _ => (value.name(), ColumnKind::ANY_INTEGER),
            });
        }
        let mut taken: HashSet<String> = ours.iter().map(|&(name, _)| name.into()).collect();
        let mut clashes = HashMap::new();
        let mut schema = Columns::default();
        for kept in &listing.kept {
            let mut label = self.shown(&kept.label).into_owned();
            if label.is_empty() {
                label = format!("column {}", kept.column + 1).into();
            }
            let mut name = label.clone();
            while !taken.insert(identity(&name)) {
                let count = clashes.entry(identity(&label)).or_insert(0);
                *count += 1;
                name = [b"input_", &label[..]].concat();
                if *count > 1 {
                    name.extend(format!("_{count}").bytes());
                }
            }
            schema.add_kept(name);
        }
        for (name, kind) in ours {
            schema.add(name, kind);
        }
        schema
    }

    fn shown<'t>(&self, text: &'t [u8]) -> Cow<'t, [u8]> {
        if self.is_printable {
            return String::from_utf8_lossy(text)
                .replace(char::is_control, " ")
                .into_bytes()
                .into();
        }
        text.into()
    }

    /// Takes a row's kept text, and starts its answer with it.
    #[inline(always)]
    pub(super) fn start_row<'w>(
        &self,
        listing: &Listing,
        packed: &mut Unpacker,
        rows: &'w mut Rows,
    ) -> RowWriter<'w> {
        let mut row = rows.row();
        let mut texts = Unpacker::new(packed.bytes());
        for _ in &listing.kept {
            row.text(self.shown(texts.bytes()));
        }
        row
    }
}
