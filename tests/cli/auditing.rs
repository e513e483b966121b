//! Runs `verify table` on a few lines of text, and looks at its verdict.

use serde_json::{Value, json};

use crate::Folder;
use crate::folder::{Ran, assert_contains};

/// Its Grundy values from 0 are 0 0 1 1 2 2 3 0 0 1.
pub const D: &str = "--deck 2,3,5 --copies inf";

/// Audits a file in which ` / ` ends a line.
pub fn audit(text: &str, flags: &str) -> Ran {
    let lines = text.replace(" / ", "\n") + "\n";
    Folder::new().feed(&format!("verify table - {flags}"), lines)
}

#[track_caller]
pub fn verdict(status: i32, text: &str, flags: &str) -> Value {
    let ran = audit(text, &format!("{flags} --quiet --json"));
    assert_eq!(ran.status, status, "{text} {flags}: {ran:?}");
    ran.out.parse().unwrap()
}

#[track_caller]
pub fn correct(text: &str, flags: &str, checked: u64) {
    let verdict = verdict(0, text, flags);
    assert_eq!(verdict["checked"], checked, "{text}");
    assert_eq!(verdict["unchecked"], json!([]), "{text}");
}

#[track_caller]
pub fn wrong(text: &str, flags: &str, line: u64, value: &str) -> Value {
    let verdict = verdict(1, text, flags);
    assert_eq!(verdict["counterexample"]["line"], line, "{verdict}");
    assert_eq!(verdict["counterexample"]["value"], value, "{verdict}");
    verdict
}

#[track_caller]
pub fn refused(text: &str, flags: &str, reason: &str) {
    let ran = audit(text, flags);
    assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{text}: {ran:?}");
    assert_contains(&ran.err, reason);
}
