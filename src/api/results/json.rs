//! Results as JSON. Integers above 2^53 are strings, because most readers would round them.

use std::fmt::Display;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

use crate::math::json::{LARGEST_NUMBER, integer};

/// Writes a result as one JSON object, without holding its text.
pub fn write_json(writer: impl Write, result: &impl Serialize) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(writer, QuoteLargeIntegers);
    Ok(result.serialize(&mut serializer)?)
}

/// The text that [`write_json`] writes.
pub fn to_json(result: &impl Serialize) -> String {
    let mut text = Vec::new();
    write_json(&mut text, result).expect("the keys of a result are strings");
    String::from_utf8(text).expect("JSON is UTF-8")
}

struct QuoteLargeIntegers;

impl Formatter for QuoteLargeIntegers {
    fn write_u64<W: Write + ?Sized>(&mut self, writer: &mut W, number: u64) -> io::Result<()> {
        self.write_u128(writer, number.into())
    }

    fn write_u128<W: Write + ?Sized>(&mut self, writer: &mut W, number: u128) -> io::Result<()> {
        if number > LARGEST_NUMBER.into() {
            return write!(writer, "\"{number}\"");
        }
        CompactFormatter.write_u64(writer, number as u64)
    }
}

/// For `serialize_with`: an integer of any size, for which serde has no type.
pub(super) fn big<S: Serializer>(number: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    integer(number).serialize(serializer)
}
