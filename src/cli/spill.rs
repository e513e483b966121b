//! Where tiers go that do not fit in memory, and the note that says so.

use std::path::{Path, PathBuf};
use std::sync::Once;

use whowins::text::size;
use whowins::{Error, Result, Spill, scratch_folder};

use super::console::Console;

/// The folder that was `given`, or else one on a disk, beside the `output` if it can be.
pub(super) fn folder(given: Option<&Path>, output: Option<&Path>) -> Result<Option<PathBuf>> {
    if let Some(given) = given {
        if !given.is_dir() {
            let given = given.display();
            return Err(Error::invalid(format!(
                "--scratch needs a folder, and {given} is none"
            )));
        }
        return Ok(Some(given.into()));
    }
    Ok(scratch_folder(output.and_then(folder_beside).as_deref()))
}

/// `None` for standard output, a pipe or a device, whose folders have no room.
fn folder_beside(output: &Path) -> Option<PathBuf> {
    let is_special = output.exists() && !output.is_file();
    let is_descriptor = ["/dev/stdout", "/dev/fd", "/proc"]
        .iter()
        .any(|name| output.starts_with(name));
    if output == Path::new("-") || is_special || is_descriptor {
        return None;
    }
    let folder = output
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    Some(folder.unwrap_or(Path::new(".")).into())
}

/// Tells of the first spill only, since a range of totals or a line of play may have many.
pub(super) fn announcer(console: Console) -> impl Fn(Spill) + Send + Sync {
    let once = Once::new();
    move |spill| {
        once.call_once(|| {
            console.note(format_args!(
                "note: the tiers of total {} do not fit in memory, so they stream through disk, \
                 in up to {} of scratch files in {}",
                spill.total(),
                size(spill.bytes()),
                spill.folder().display()
            ));
        });
    }
}
