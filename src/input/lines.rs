//! Cuts text into lines, whatever ends them.

use std::borrow::Cow;
use std::io::{BufRead, BufReader};

use super::open::{Input, text_of};
use crate::error::{Error, Result};
use crate::job::Reservation;

pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
const BUFFER_BYTES: usize = 1 << 16;
/// What readers may make of a line: some copies of its text, and names and places for each cell.
const COPIES_OF_LINE: usize = 16;
const BYTES_PER_CELL: usize = 256;
/// Lines that need no more than this count as part of the program.
const UNCOUNTED_BYTES: usize = 2 << 20;
/// DOS ends a file with Ctrl-Z.
const END_OF_FILE: u8 = 0x1a;
/// Files that were joined have one in the middle.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Default)]
pub(super) struct Line {
    /// From 1.
    pub number: u64,
    pub bytes: Vec<u8>,
}

impl Line {
    pub(super) fn new(number: u64, text: String) -> Self {
        let bytes = text.into_bytes();
        Self { number, bytes }
    }

    pub(super) fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// Nearly every line of data does, and then it needs no closer look.
    pub(super) fn starts_with_digit(&self) -> bool {
        self.bytes.first().is_some_and(u8::is_ascii_digit)
    }
}

pub(super) fn long_line() -> Error {
    Error::too_large("a line can be at most 1 MB long")
}

pub(crate) struct Lines {
    pub(super) name: String,
    /// The text's first few thousand bytes.
    pub(super) opening: String,
    /// The number of the last line read.
    pub(super) number: u64,
    /// Whether the user has said where the data start, so that no line is a title or a count.
    pub(super) starts_at_data: bool,
    input: BufReader<Input>,
    /// Empty lines already consumed while looking for the end of a run of carriage returns.
    owed: u64,
    /// For the widest line so far.
    memory: Reservation,
}

impl Lines {
    /// The lines after the first `skip`.
    pub(crate) fn new(input: Input, name: &str, skip: Option<u64>) -> Result<Self> {
        let text = text_of(input, name)?;
        let mut lines = Self {
            name: name.into(),
            opening: String::from_utf8_lossy(&text.opening).into_owned(),
            number: 0,
            starts_at_data: skip.is_some(),
            input: BufReader::with_capacity(BUFFER_BYTES, text.whole),
            owed: 0,
            memory: Reservation::default(),
        };
        lines.skip_to(skip.unwrap_or(0))?;
        Ok(lines)
    }

    /// Passes over the lines up to and including this one.
    pub(super) fn skip_to(&mut self, number: u64) -> Result<()> {
        let mut skipped = Line::default();
        while self.number < number && self.read(&mut skipped)? {}
        Ok(())
    }

    /// The bytes after the last line read.
    pub(super) fn into_rest(self) -> BufReader<Input> {
        self.input
    }

    /// Replaces `line` by the next; false at the end.
    pub(super) fn read(&mut self, line: &mut Line) -> Result<bool> {
        self.number += 1;
        line.number = self.number;
        let bytes = &mut line.bytes;
        bytes.clear();
        if self.owed > 0 {
            self.owed -= 1;
            return Ok(true);
        }
        let has_line_end = self.read_to_line_end(bytes)?;
        self.skip_line_end()?;
        self.reserve_for(bytes)?;
        bytes.pop_if(|last| *last == END_OF_FILE);
        if bytes.starts_with(BYTE_ORDER_MARK) {
            bytes.drain(..BYTE_ORDER_MARK.len());
        }
        Ok(has_line_end || !bytes.is_empty())
    }

    fn reserve_for(&mut self, bytes: &[u8]) -> Result<()> {
        if bytes.len() * (COPIES_OF_LINE + BYTES_PER_CELL) <= UNCOUNTED_BYTES {
            return Ok(());
        }
        let gaps = bytes.iter().filter(|it| !it.is_ascii_alphanumeric());
        let needed = COPIES_OF_LINE * bytes.len() + BYTES_PER_CELL * gaps.count();
        let counted = needed.saturating_sub(UNCOUNTED_BYTES) as u128;
        let what = || format!("reading line {} of {}", self.number, self.name);
        self.memory.grow(counted, what)
    }

    /// Appends bytes up to a line end; false if the input ends first.
    fn read_to_line_end(&mut self, bytes: &mut Vec<u8>) -> Result<bool> {
        loop {
            let buffered = self.input.fill_buf();
            let buffered = buffered.map_err(Error::io("read", &self.name))?;
            let is_exhausted = buffered.is_empty();
            let end = memchr::memchr2(b'\n', b'\r', buffered);
            let length = end.unwrap_or(buffered.len());
            bytes.extend_from_slice(&buffered[..length]);
            self.input.consume(length);
            if bytes.len() > MAX_LINE_BYTES {
                return Err(long_line().at_line(&self.name, self.number));
            }
            if end.is_some() || is_exhausted {
                return Ok(end.is_some());
            }
        }
    }

    /// Any number of carriage returns before a line feed is one line end. With no line feed after
    /// them, each is a line end of its own.
    fn skip_line_end(&mut self) -> Result<()> {
        let mut returns = 0u64;
        while self.skip(b'\r')? {
            returns += 1;
        }
        if !self.skip(b'\n')? {
            self.owed = returns.saturating_sub(1);
        }
        Ok(())
    }

    fn skip(&mut self, byte: u8) -> Result<bool> {
        let buffered = self.input.fill_buf();
        let is_next = buffered.map_err(Error::io("read", &self.name))?.first() == Some(&byte);
        if is_next {
            self.input.consume(1);
        }
        Ok(is_next)
    }
}
