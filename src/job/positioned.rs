//! Reads and writes a file by position. A file's own offset is shared with every thread, and with
//! every process forked since it was opened, so nothing that they might share relies on it.

use std::fs::File;
use std::io;

#[cfg(unix)]
pub(crate) fn read_at(file: &File, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

#[cfg(unix)]
pub(crate) fn write_at(file: &File, offset: u64, bytes: &[u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, offset)
}

/// Elsewhere there is no `fork`, and threads take turns.
#[cfg(not(unix))]
fn at_position<T>(
    mut file: &File,
    offset: u64,
    access: impl FnOnce(&File) -> io::Result<T>,
) -> io::Result<T> {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = super::parallel::lock(&TURN);
    io::Seek::seek(&mut file, io::SeekFrom::Start(offset))?;
    access(file)
}

#[cfg(not(unix))]
pub(crate) fn read_at(file: &File, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
    at_position(file, offset, |mut file| {
        io::Read::read_exact(&mut file, bytes)
    })
}

#[cfg(not(unix))]
pub(crate) fn write_at(file: &File, offset: u64, bytes: &[u8]) -> io::Result<()> {
    at_position(file, offset, |mut file| {
        io::Write::write_all(&mut file, bytes)
    })
}
