//! The formats that are written row by row.

mod csv;
pub(super) mod npy;
#[cfg(test)]
mod tests;
pub(super) mod text;
