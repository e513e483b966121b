//! Mistakes that only a command line can make, such as flags that contradict each other.

use std::fmt::Display;

use whowins::wythoff::Rules;
use whowins::{Error, Result, TableFile};

/// Refuses flags that contradict a table. `asked` is its rules with the flags laid over them.
pub(super) fn require_same_rules<R: PartialEq + Display>(
    asked: &R,
    stored: &R,
    table: &TableFile,
) -> Result<()> {
    if asked == stored {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "the flags ask for {asked}, which contradicts {}: it holds {}; \
         drop the flags to use its rules",
        table.name(),
        table.description()
    )))
}

/// Refuses flags that contradict a proof. `asked` is its rules with the flags laid over them.
pub(super) fn require_rules_of_proof(asked: &Rules, proved: &Rules) -> Result<()> {
    if asked == proved {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "the flags ask for {asked}, but the proof is for {proved}; drop the flags to use its rules"
    )))
}

/// The parser's refusal, with only an excerpt of what was typed.
pub(super) fn shortened(mut error: clap::Error) -> clap::Error {
    use clap::error::{ContextKind, ContextValue};

    for kind in [
        ContextKind::InvalidValue,
        ContextKind::InvalidArg,
        ContextKind::InvalidSubcommand,
    ] {
        if let Some(ContextValue::String(typed)) = error.get(kind) {
            error.insert(kind, ContextValue::String(whowins::text::excerpt(typed)));
        }
    }
    error
}
