//! The fields of a row as text.
//!
//! Every item is written with the separator that follows it, and whatever ends a row or an array
//! overwrites the last separator. So no item has to ask whether it is the first, and a small number
//! and its separator are one store.

use std::io::Write;

use super::integer::Integer;
use super::padded::Padded;
use crate::math::json::LARGEST_NUMBER;
use crate::value::Outcome;

const COMMA: u8 = b',';
const QUOTE: u8 = b'"';

/// How fields are set apart: by a separator alone, or as the members of a JSON object.
pub(crate) struct TextFormat {
    pub separator: u8,
    /// In JSON, the text before each column's field. Empty in any other format.
    keys: Vec<Padded>,
    /// For a win, then for a loss. An index picks one, because a branch would be mispredicted.
    outcomes: [Padded; 2],
}

impl TextFormat {
    pub(crate) fn separated_by(separator: u8) -> Self {
        Self::new(separator, Vec::new(), "")
    }

    /// One object for each row, with these keys.
    pub(crate) fn json<'n>(names: impl Iterator<Item = &'n str>) -> Self {
        let mut keys = Vec::new();
        for name in names {
            let brace = if keys.is_empty() { "{" } else { "" };
            let key = format!("{brace}{}:", serde_json::Value::from(name));
            keys.push(Padded::new(|text| text.extend(key.bytes())));
        }
        Self::new(COMMA, keys, "\"")
    }

    fn new(separator: u8, keys: Vec<Padded>, quote: &str) -> Self {
        let outcomes = [Outcome::Win, Outcome::Loss].map(|outcome| {
            Padded::new(|text| push_word(text, &format!("{quote}{outcome}{quote}"), separator))
        });
        Self {
            separator,
            keys,
            outcomes,
        }
    }

    #[inline(always)]
    pub(crate) fn is_json(&self) -> bool {
        !self.keys.is_empty()
    }

    /// Appends what comes before the field of a column. The methods below do so themselves.
    #[inline(always)]
    pub(crate) fn key(&self, text: &mut Vec<u8>, column: usize) {
        if let Some(key) = self.keys.get(column) {
            key.append_to(text);
        }
    }

    #[inline(always)]
    pub(crate) fn integer(&self, text: &mut Vec<u8>, column: usize, number: Integer) {
        self.key(text, column);
        self.push_integer(text, number, self.separator);
    }

    #[inline(always)]
    pub(crate) fn outcome(&self, text: &mut Vec<u8>, column: usize, is_loss: bool) {
        self.key(text, column);
        self.outcomes[usize::from(is_loss)].append_to(text);
    }

    pub(crate) fn flag(&self, text: &mut Vec<u8>, column: usize, flag: bool) {
        self.key(text, column);
        push_word(text, if flag { "true" } else { "false" }, self.separator);
    }

    /// To six places.
    pub(crate) fn strength(&self, text: &mut Vec<u8>, column: usize, strength: f64) {
        self.key(text, column);
        // Writing to memory cannot fail.
        let _ = write!(text, "{strength:.6}");
        text.push(self.separator);
    }

    /// A JSON array, such as `[1,2,5]`, or `[[4,7],[5,3]]` if the items are in pairs. CSV quotes
    /// one that has a comma.
    pub(crate) fn list<'n>(
        &self,
        text: &mut Vec<u8>,
        column: usize,
        items: impl ExactSizeIterator<Item = Integer<'n>>,
        is_in_pairs: bool,
    ) {
        self.key(text, column);
        if items.len() == 0 {
            return push_word(text, "[]", self.separator);
        }
        let is_quoted = items.len() > 1 && self.separator == COMMA && !self.is_json();
        if is_quoted {
            text.push(QUOTE);
        }
        text.push(b'[');
        for (index, item) in items.enumerate() {
            if is_in_pairs && index % 2 == 0 {
                text.push(b'[');
            }
            self.push_integer(text, item, COMMA);
            if is_in_pairs && index % 2 == 1 {
                close(text, b']');
                text.push(COMMA);
            }
        }
        close(text, b']');
        if is_quoted {
            text.push(QUOTE);
        }
        text.push(self.separator);
    }

    /// Ends a row, whose last field is at the end of `text`.
    #[inline(always)]
    pub(crate) fn end_row(&self, text: &mut Vec<u8>) {
        if self.is_json() {
            close(text, b'}');
            text.push(b'\n');
        } else {
            close(text, b'\n');
        }
    }

    #[inline(always)]
    fn push_integer(&self, text: &mut Vec<u8>, number: Integer, separator: u8) {
        let digit = |number: u64| b'0' + (number % 10) as u8;
        match number.to_u64() {
            Some(n @ 0..10) => text.extend_from_slice(&[digit(n), separator]),
            Some(n @ 10..100) => text.extend_from_slice(&[digit(n / 10), digit(n), separator]),
            Some(n @ 100..1000) => {
                text.extend_from_slice(&[digit(n / 100), digit(n / 10), digit(n), separator]);
            }
            Some(n @ 1000..100_000_000) => push_digits(text, n, separator),
            _ => self.push_long_integer(text, number, separator),
        }
    }

    /// In JSON, an integer above 2^53 is a string, because most readers would round it.
    fn push_long_integer(&self, text: &mut Vec<u8>, number: Integer, separator: u8) {
        let is_exact = matches!(number, Integer::Small(small) if small <= LARGEST_NUMBER.into());
        if self.is_json() && !is_exact {
            push_word(text, &format!("\"{number}\""), separator);
        } else if let Some(small) = number.to_u64() {
            push_word(text, itoa::Buffer::new().format(small), separator);
        } else {
            push_word(text, &number.to_string(), separator);
        }
    }
}

/// Appends a number from 1 to 10^8 - 1, and `separator`.
///
/// The digits are found side by side in one word (SWAR): the number is split into two lanes of four
/// digits, those into lanes of two, and those into bytes. Within a lane, multiplying by 10486 / 2^20
/// divides by 100, and by 103 / 2^10 divides by 10.
#[inline(always)]
fn push_digits(text: &mut Vec<u8>, number: u64, separator: u8) {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = tens | ((twos - 10 * tens) << 8);
    let leading_zeros = digits.trailing_zeros() as usize / 8;
    let characters = (digits | 0x3030_3030_3030_3030) >> (8 * leading_zeros);
    let end = text.len() + 8 - leading_zeros;
    text.extend_from_slice(&characters.to_le_bytes());
    text.truncate(end);
    text.push(separator);
}

#[inline(always)]
fn push_word(text: &mut Vec<u8>, word: &str, separator: u8) {
    text.extend_from_slice(word.as_bytes());
    text.push(separator);
}

/// Puts `closing` in place of the separator after the last item.
#[inline(always)]
fn close(text: &mut [u8], closing: u8) {
    if let Some(separator) = text.last_mut() {
        *separator = closing;
    }
}
