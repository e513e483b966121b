//! The result of `plot` in a terminal.

use std::fmt;

use serde::Serialize;

/// A picture made of characters.
#[derive(Clone, Debug, Serialize)]
pub struct TextPicture {
    /// Its lines, from [`Picture::text`](crate::plot::Picture::text).
    pub picture: String,
}

impl fmt::Display for TextPicture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.picture)
    }
}
