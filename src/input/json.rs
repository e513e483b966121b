//! Reads JSON records as rows: one a line, or in an array however it is laid out.

use std::io::{self, BufRead, BufReader, Read};

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::cells::Cells;
use super::lines::{Lines, MAX_LINE_BYTES};
use super::markup::is_fence;
use super::open::Input;
use super::row::wrong_length;
use crate::error::{Error, Result};
use crate::words::excerpt;

/// From here on, a double does not tell whole numbers apart.
const FIRST_INEXACT: f64 = (1u64 << 53) as f64;

type Object = Map<String, Value>;

pub(super) struct JsonRows {
    /// Those of the first record.
    pub keys: IndexSet<String>,
    name: String,
    text: CountingLines,
    /// The next record, and the line on which it starts.
    next: Option<(u64, Object)>,
    open_arrays: i64,
}

struct CountingLines {
    input: BufReader<Input>,
    line: u64,
}

impl Read for CountingLines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.line += buffer[..length]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count() as u64;
        Ok(length)
    }
}

/// If the text is JSON records, perhaps within a Markdown fence, the number of lines above them.
pub(super) fn lines_above_json(lines: &Lines) -> Option<u64> {
    let mut above = lines.number as usize;
    if let Some(fence) = lines.opening.lines().skip(above).position(is_fence) {
        above += fence + 1;
    }
    let characters = lines.opening.lines().skip(above).flat_map(str::chars);
    let mut shown = characters.filter(|it| !it.is_whitespace()).peekable();
    shown.next_if_eq(&'[');
    let is_json =
        shown.next() == Some('{') && shown.next() == Some('"') && shown.next()?.is_alphabetic();
    is_json.then_some(above as u64)
}

impl JsonRows {
    /// `lines` stand at the first record.
    pub(super) fn new(lines: Lines) -> Result<Self> {
        let mut rows = Self {
            keys: IndexSet::new(),
            name: lines.name.clone(),
            text: CountingLines {
                line: lines.number + 1,
                input: lines.into_rest(),
            },
            next: None,
            open_arrays: 0,
        };
        rows.next = rows.read_object()?;
        if let Some((_, first)) = &rows.next {
            rows.keys = first.keys().cloned().collect();
        }
        Ok(rows)
    }

    /// Fills `cells` with the next record's values, and gives its line. A list keeps its brackets.
    pub(super) fn read(&mut self, cells: &mut Cells) -> Result<Option<u64>> {
        let next = match self.next.take() {
            Some(first) => Some(first),
            None => self.read_object()?,
        };
        let Some((line, object)) = next else {
            return Ok(None);
        };
        self.fill(cells, &object)
            .map_err(|error| error.at_line(&self.name, line))?;
        Ok(Some(line))
    }

    fn fill(&self, cells: &mut Cells, object: &Object) -> Result<()> {
        if object.len() != self.keys.len() {
            return Err(wrong_length(object.len(), self.keys.len()));
        }
        cells.0.clear();
        for key in &self.keys {
            let refusal = |reason| Error::invalid(format!("'{}' {reason}", excerpt(key)));
            match object.get(key) {
                None => return Err(refusal("is missing, though the first record has it")),
                Some(Value::Number(number)) if is_rounded(number) => {
                    return Err(refusal(
                        "is too large for a JSON number to be exact; write it in quotes",
                    ));
                }
                Some(Value::Null) => cells.0.push_field(b""),
                Some(Value::String(text)) => cells.0.push_field(text.as_bytes()),
                Some(other) => cells.0.push_field(other.to_string().as_bytes()),
            }
        }
        Ok(())
    }

    fn read_object(&mut self) -> Result<Option<(u64, Object)>> {
        let has_more = self
            .skip_to_object()
            .map_err(Error::io("read", &self.name))?;
        let line = self.text.line;
        let refusal = |reason: &str| Error::invalid(reason).at_line(&self.name, line);
        if !has_more && self.open_arrays != 0 {
            return Err(refusal(
                "the array of records is not closed, so the file may be cut short",
            ));
        }
        if !has_more {
            return Ok(None);
        }
        let bytes = (&mut self.text).take(MAX_LINE_BYTES as u64);
        match Object::deserialize(&mut serde_json::Deserializer::from_reader(bytes)) {
            Ok(object) => Ok(Some((line, object))),
            Err(error) if error.is_io() => Err(Error::io("read", &self.name)(error.into())),
            Err(_) => Err(refusal("no whole JSON object of at most 1 MB starts here")),
        }
    }

    /// Passes over what stands between records; false at their end, or at a closing fence.
    fn skip_to_object(&mut self) -> io::Result<bool> {
        loop {
            match self.text.input.fill_buf()?.first() {
                None | Some(b'`') => return Ok(false),
                Some(b'[') => self.open_arrays += 1,
                Some(b']') => self.open_arrays -= 1,
                Some(byte) if *byte == b',' || byte.is_ascii_whitespace() => {}
                Some(_) => return Ok(true),
            }
            self.text.read_exact(&mut [0])?;
        }
    }
}

fn is_rounded(number: &serde_json::Number) -> bool {
    number.is_f64() && number.as_f64().is_some_and(|it| it.abs() >= FIRST_INEXACT)
}
