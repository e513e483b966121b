//! Where the states of one total lie in a file.

use crate::cards::{Layout, Rules};
use crate::error::{Error, Result};
use crate::wwt::frozen::ROW_PADDING;

/// The layout with `low` values in the low part, and the format's padding.
pub(crate) fn stored_layout(rules: &Rules, total: u64, low: usize) -> Result<Layout> {
    let Some(layout) = Layout::padded(rules, total, low, ROW_PADDING) else {
        return Err(Error::invalid(format!(
            "total {total} has rows too wide to store"
        )));
    };
    Ok(layout)
}
