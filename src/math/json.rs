//! Integers in JSON. Those above 2^53 are strings, because most readers would round them.

use std::fmt::Display;

use serde_json::Value;

/// Up to here, every integer is a 64-bit float too.
pub(crate) const LARGEST_NUMBER: u64 = 1 << f64::MANTISSA_DIGITS;

/// An integer as whowins writes it in JSON: a number up to 2^53, and a string above.
pub(crate) fn integer(number: impl Display) -> Value {
    let digits = number.to_string();
    match digits.parse::<i64>() {
        Ok(small) if small.unsigned_abs() <= LARGEST_NUMBER => small.into(),
        _ => digits.into(),
    }
}
