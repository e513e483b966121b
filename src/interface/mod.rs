//! What a game offers to the code that is written once for all games. It names no game.

mod board;

pub(crate) use self::board::Board;
