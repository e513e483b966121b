//! What a game offers to the code that is written once for all games. It names no game.

mod board;
pub(crate) mod plain_solver;
mod ruleset;
#[cfg(test)]
mod tests;

pub(crate) use self::board::Board;
pub(crate) use self::ruleset::Ruleset;
