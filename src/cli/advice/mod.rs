//! Errors as a user of the command reads them. The library says what is wrong; only this module
//! knows which flag or command would put it right.

mod cards;
mod check;
mod cluster;
mod export;
mod expr;
mod job;
mod proof;
mod remedy;
mod shard;
mod table;
mod wythoff;

use whowins::Error;

/// The whole message for an error.
pub(super) fn message(error: &Error) -> String {
    match error {
        Error::AtLine { file, line, source } => format!("{file}, line {line}: {}", message(source)),
        Error::Cards(error) => cards::message(error),
        Error::Check(error) => check::message(error),
        Error::Cluster(error) => cluster::message(error),
        Error::Export(error) => export::message(error),
        Error::Expr(mistake) => expr::with_hint(error.to_string(), mistake),
        Error::Job(error) => job::message(error),
        Error::Unclear { reason, remedy } => format!("{reason}; {}", remedy::in_flags(*remedy)),
        Error::Proof(error) => proof::message(error),
        Error::Shard(error) => shard::message(error),
        Error::Table(error) => table::message(error),
        Error::Wythoff(error) => wythoff::message(error),
        _ => error.to_string(),
    }
}
