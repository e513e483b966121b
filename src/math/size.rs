//! Amounts of memory, as people type them.

use dashu_int::UBig;

use super::number::{at_most, parse_big};
use crate::error::{Error, Result};
use crate::words::excerpt;

/// Bytes, with an optional unit: `kB` to `TB` are decimal, and `K` to `T` or `KiB` to `TiB` binary.
///
/// ```
/// assert_eq!(whowins::text::parse_size("1.5 GiB")?, 3 << 29);
/// # Ok::<(), whowins::Error>(())
/// ```
pub fn parse_size(text: &str) -> Result<u64> {
    let number = text
        .trim()
        .trim_end_matches(|last: char| last.is_ascii_alphabetic());
    let unit: u64 = match text.trim()[number.len()..].to_ascii_lowercase().as_str() {
        "" | "b" | "ib" => 1,
        "kb" => 1_000,
        "mb" => 1_000_000,
        "gb" => 1_000_000_000,
        "tb" => 1_000_000_000_000,
        "k" | "kib" => 1 << 10,
        "m" | "mib" => 1 << 20,
        "g" | "gib" => 1 << 30,
        "t" | "tib" => 1 << 40,
        _ => {
            let text = excerpt(text);
            return Err(Error::invalid(format!(
                "'{text}' is no size; write it like 500MB, 8G or 1.5GiB"
            )));
        }
    };
    at_most(&(thousandths(number)? * unit / 1000u32), u64::MAX, "a size")
}

/// Lets `1.5` through without any rounding of what was typed.
fn thousandths(number: &str) -> Result<UBig> {
    match parse_big(number) {
        Ok(whole) => Ok(whole * 1000u32),
        Err(error) => parse_big(&format!("{}e3", number.trim())).or(Err(error)),
    }
}

#[cfg(test)]
mod tests {
    use super::parse_size;

    #[test]
    fn sizes_take_decimal_and_binary_units() {
        let cases = [
            ("123", 123),
            ("1e6", 1_000_000),
            ("500 MB", 500_000_000),
            ("1.5G", 3 << 29),
            ("2KiB", 2048),
        ];
        for (text, bytes) in cases {
            assert_eq!(parse_size(text).unwrap(), bytes, "{text}");
        }
    }

    #[test]
    fn bad_sizes_are_named() {
        let cases = [
            ("", "not a whole number"),
            ("G", "not a whole number"),
            ("5 parsecs", "no size"),
            ("-1G", "negative"),
            ("1e30", "at most"),
        ];
        for (text, reason) in cases {
            let message = parse_size(text).unwrap_err().to_string();
            assert!(message.contains(reason), "{text}: {message}");
        }
    }
}
