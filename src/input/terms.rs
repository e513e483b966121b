//! Reads a sequence with no indexes: a run of terms, whatever parts them.

use super::cells::items;
use super::classify::{OUTCOME_LETTERS, comment_start, is_value};
use super::lines::{Line, Lines};
use super::markup::is_ellipsis;
use super::plain::PlainLines;
use crate::error::Result;

/// In the OEIS's own format, these lines have the terms, each after the sequence's A-number.
const OEIS_TERM_LINES: [&str; 3] = ["%S", "%T", "%U"];

pub(crate) struct Terms {
    lines: PlainLines,
}

/// The part of a line that may have terms.
fn data_in(line: &str) -> &str {
    if line.starts_with('%') {
        let mut words = line.splitn(3, ' ');
        let has_terms = words
            .next()
            .is_some_and(|tag| OEIS_TERM_LINES.contains(&tag));
        return words.nth(1).filter(|_| has_terms).unwrap_or("");
    }
    let uncommented = &line[..comment_start(line).unwrap_or(line.len())];
    // A program names its list, as in `a = [0, 1, 3]`.
    match uncommented.split_once(" = [") {
        Some((_, list)) => list,
        None => uncommented,
    }
}

fn terms_in(line: &str) -> Vec<&str> {
    let mut terms = Vec::new();
    for item in items(data_in(line)) {
        if item.trim_matches(OUTCOME_LETTERS).is_empty() {
            // Letters need no gaps between them.
            terms.extend(item.matches(OUTCOME_LETTERS));
        } else {
            terms.push(item);
        }
    }
    terms.pop_if(|last| is_ellipsis(last) || *last == ".");
    terms
}

impl Terms {
    /// `None` for a b-file, which has an index and a term on each line.
    pub(crate) fn new(lines: Lines) -> Result<Option<Self>> {
        const TELLING_LINES: usize = 2;
        let mut lines = PlainLines::new(lines, false);
        let mut opening: Vec<Line> = Vec::new();
        let mut counts = Vec::new();
        let mut is_indexed = true;
        while counts.len() < TELLING_LINES
            && let Some(line) = lines.next()?
        {
            let text = line.text();
            let terms = terms_in(&text);
            let Some(first) = terms.first() else { continue };
            if opening.is_empty()
                && !terms.iter().take(2).all(|term| is_value(term))
                && !first.starts_with(char::is_numeric)
                && lines.allows_title()
            {
                lines.note_title(&line);
                continue;
            }
            // A bracket that is left open carries a list on to the next line.
            let data = data_in(&text).trim();
            is_indexed &= data.matches(['[', '(', '{']).count()
                == data.matches([']', ')', '}']).count()
                && !text.starts_with('%');
            counts.push(terms.len());
            opening.push(line);
        }
        // A lone number above a b-file is its count.
        if is_indexed && matches!(counts[..], [] | [2, ..] | [1, 2]) {
            return Ok(None);
        }
        lines.put_back(opening);
        Ok(Some(Self { lines }))
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.lines.notes
    }

    /// Hands each term to `visit`, after its line, for as long as it answers true.
    pub(crate) fn visit(&mut self, mut visit: impl FnMut(u64, &str) -> Result<bool>) -> Result<()> {
        while let Some(line) = self.lines.next()? {
            for term in terms_in(&line.text()) {
                if !visit(line.number, term)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
