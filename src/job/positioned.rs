//! Reads and writes a file by position. A file's own offset is shared with every thread, and with
//! every process forked since it was opened, so nothing that they might share relies on it.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Reads some of a file in order, and fails if the file no longer has those bytes.
#[derive(Clone)]
pub(crate) struct PositionedReader {
    file: Arc<File>,
    unread: Range<u64>,
    told: Option<Arc<AtomicU64>>,
}

impl PositionedReader {
    pub(crate) fn new(file: &Arc<File>, unread: Range<u64>) -> Self {
        let file = Arc::clone(file);
        Self {
            file,
            unread,
            told: None,
        }
    }

    /// Keeps its position in `told`, for another to show progress.
    pub(crate) fn telling(self, told: &Arc<AtomicU64>) -> Self {
        let told = Some(Arc::clone(told));
        Self { told, ..self }
    }
}

impl io::Read for PositionedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.unread.end.saturating_sub(self.unread.start);
        let count = left.min(buffer.len() as u64);
        read_at(&self.file, self.unread.start, &mut buffer[..count as usize])?;
        self.unread.start += count;
        if let Some(told) = &self.told {
            told.store(self.unread.start, Relaxed);
        }
        Ok(count as usize)
    }
}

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
