//! Trouble with a `.wwt` table, other than damage.

use crate::words::listed;

/// Why a `.wwt` table cannot be opened or written, or does not hold what was asked.
///
/// A table that fails its checks gives [`Error::Damaged`](crate::Error::Damaged) instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The file neither begins nor ends as a table does.
    #[error("{file} is not a whowins table")]
    NotATable {
        /// The file's path.
        file: String,
    },
    /// The file is the partial file of a table that is not finished.
    #[error("{file} is an unfinished table ({holds})")]
    Unfinished {
        /// The file's path.
        file: String,
        /// The game and the extent that it is to hold.
        holds: String,
    },
    /// The table is of the other game.
    #[error("{file} is not a {expected} table: it holds {holds}")]
    WrongGame {
        /// The table's path.
        file: String,
        /// The kind of table that is needed: `card` or `Wythoff`.
        expected: &'static str,
        /// The game and the extent that it holds.
        holds: String,
    },
    /// The table was made without some further values.
    #[error("{file} does not hold {}", listed(.missing, "or"))]
    MissingValues {
        /// The table's path.
        file: String,
        /// The [names](crate::Value::name) of the values.
        missing: Vec<&'static str>,
    },
    /// A pair is asked for by its number, of a table whose bound leaves out earlier pairs.
    #[error("under {rules} a table with a bound skips some pairs, so it cannot number them")]
    UnnumberedPairs {
        /// The rules.
        rules: String,
    },
    /// A table that was begun for one game is to be filled with the other.
    #[error("this is no {expected} table")]
    WrongHeader {
        /// The kind of table that is needed: `card` or `Wythoff`.
        expected: &'static str,
    },
    /// The partial file of the table to write is the start of another table.
    #[error("{file} holds an unfinished table of other rules or values ({holds})")]
    OtherPartial {
        /// The partial file's path.
        file: String,
        /// The game, the extent and the values of that table.
        holds: String,
    },
    /// The partial file of the table to write is the start of no table that can be read.
    #[error("{file} holds something else")]
    ForeignPartial {
        /// The partial file's path.
        file: String,
    },
    /// Another run is writing the same table.
    #[error("another run is writing {file}; wait for it, or choose another output")]
    Locked {
        /// The partial file's path.
        file: String,
    },
}
