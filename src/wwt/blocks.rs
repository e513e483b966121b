//! Packs blocks, and reads them back with every check. It serves finished and partial files alike.

use std::fs::File;
use std::io;
use std::path::Path;

use zstd::bulk::{Compressor, Decompressor};

use super::cells::decode_cells;
use super::entry::{Entry, Label};
use super::limits::{MAX_CONTENT_BYTES, MAX_STORED_BYTES};
use crate::error::{Error, Result};
use crate::job::positioned::read_at;
use crate::value::{Cells, Planes};

/// Not part of the digest, so it is free to change.
const ZSTD_LEVEL: i32 = 2;

/// A block that is ready to be appended.
pub(super) struct Packed {
    /// Its offset is not yet set.
    pub entry: Entry,
    pub stored: Vec<u8>,
}

/// What a thread keeps from one block to the next. Under a tight limit the allocator keeps nothing,
/// and fresh memory for each block would cost as much as compressing it.
#[derive(Default)]
pub(super) struct Codec {
    compressor: Option<Compressor<'static>>,
    decompressor: Option<Decompressor<'static>>,
    stored: Vec<u8>,
    content: Vec<u8>,
}

impl Codec {
    pub(super) fn pack(&mut self, label: Label, content: &[u8]) -> Result<Packed> {
        let stored = self
            .compress(content)
            .map_err(Error::io("compress", "a block"))?;
        let entry = Entry {
            hash: label.hash(content),
            label,
            offset: 0,
            stored_bytes: stored.len() as u32,
            stored_checksum: crc32fast::hash(&stored),
        };
        Ok(Packed { entry, stored })
    }

    fn compress(&mut self, content: &[u8]) -> io::Result<Vec<u8>> {
        let compressor = match &mut self.compressor {
            Some(compressor) => compressor,
            none => none.insert(Compressor::new(ZSTD_LEVEL)?),
        };
        compressor.compress(content)
    }

    /// Fills `content`; `None` unless `stored` is just one zstd frame, which states a possible
    /// size.
    fn decompress(&mut self) -> Option<()> {
        let stored = &self.stored;
        let length = zstd::zstd_safe::get_frame_content_size(stored).ok()??;
        if length > MAX_CONTENT_BYTES as u64 {
            return None;
        }
        if zstd::zstd_safe::find_frame_compressed_size(stored).ok()? != stored.len() {
            return None;
        }
        self.content.clear();
        self.content.reserve(length as usize);
        let decompressor = self.decompressor.get_or_insert_default();
        decompressor
            .decompress_to_buffer(stored, &mut self.content)
            .ok()?;
        Some(())
    }
}

pub(super) fn pack(label: Label, content: &[u8]) -> Result<Packed> {
    Codec::default().pack(label, content)
}

/// A file that any thread can read blocks from.
pub(super) struct BlockFile {
    pub name: String,
    /// Its size when it was opened.
    pub length: u64,
    file: File,
}

impl BlockFile {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string().replace(char::is_control, " ");
        let file = File::open(path).map_err(Error::io("read", &name))?;
        Self::new(file, name)
    }

    pub(super) fn new(file: File, name: String) -> Result<Self> {
        let length = file.metadata().map_err(Error::io("read", &name))?.len();
        Ok(Self { name, length, file })
    }

    /// The open file, at no particular offset.
    pub(super) fn handle(&self) -> &File {
        &self.file
    }

    /// The bytes at `offset`; `None` if the file ends before they do.
    pub(super) fn read(&self, offset: u64, length: usize) -> Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        Ok(self.fill(offset, length, &mut bytes)?.then_some(bytes))
    }

    /// Like [`BlockFile::read`], into `bytes`. Tells whether they were all there.
    fn fill(&self, offset: u64, length: usize, bytes: &mut Vec<u8>) -> Result<bool> {
        let end = offset.checked_add(length as u64);
        if end.is_none_or(|end| end > self.length) {
            return Ok(false);
        }
        bytes.resize(length, 0);
        match read_at(&self.file, offset, bytes) {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
            Err(error) => Err(Error::io("read", &self.name)(error)),
        }
    }

    /// The first `length` bytes, or all that the file has.
    pub(super) fn read_start(&self, length: usize) -> Result<Vec<u8>> {
        let length = self.length.min(length as u64) as usize;
        Ok(self.read(0, length)?.unwrap_or_default())
    }

    /// The last `length` bytes; `None` if the file is shorter.
    pub(super) fn read_end(&self, length: usize) -> Result<Option<Vec<u8>>> {
        self.read(self.length.saturating_sub(length as u64), length)
    }

    /// The entry at `offset`; `None` if it is cut short or fails its checksum.
    pub(super) fn entry_at(&self, offset: u64, entry_bytes: usize) -> Result<Option<Entry>> {
        let bytes = self.read(offset, entry_bytes)?;
        Ok(bytes.and_then(|bytes| Entry::decode(&bytes)))
    }

    /// A block's compressed bytes, checked against its entry.
    pub(super) fn stored(&self, entry: &Entry) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_stored(entry, &mut bytes)?;
        Ok(bytes)
    }

    fn read_stored(&self, entry: &Entry, bytes: &mut Vec<u8>) -> Result<()> {
        let impossible_length = || self.bad_block(entry, "has an impossible length");
        let length = entry.stored_bytes as usize;
        if length > MAX_STORED_BYTES {
            return Err(impossible_length());
        }
        let encoded_entry = entry.encode();
        if !self.fill(entry.offset, encoded_entry.len() + length, bytes)? {
            return Err(impossible_length());
        }
        if !bytes.starts_with(&encoded_entry) {
            return Err(self.bad_block(entry, "has an entry that differs from the index"));
        }
        bytes.drain(..encoded_entry.len());

        let found = crc32fast::hash(bytes);
        let expected = entry.stored_checksum;
        if found != expected {
            let fault = format!("has the checksum {found:08x}, where {expected:08x} is expected");
            return Err(self.bad_block(entry, &fault));
        }
        Ok(())
    }

    /// A block's bytes as they were packed, checked against its hash.
    pub(super) fn content(&self, entry: &Entry) -> Result<Vec<u8>> {
        let mut codec = Codec::default();
        self.read_content(entry, &mut codec)?;
        Ok(codec.content)
    }

    fn read_content(&self, entry: &Entry, codec: &mut Codec) -> Result<()> {
        self.read_stored(entry, &mut codec.stored)?;
        if codec.decompress().is_none() {
            return Err(self.bad_block(entry, "cannot be decompressed"));
        }
        if entry.label.hash(&codec.content) != entry.hash {
            return Err(self.bad_block(entry, "does not match its BLAKE3 hash"));
        }
        Ok(())
    }

    pub(super) fn cells(&self, entry: &Entry, planes: Planes) -> Result<Cells> {
        self.cells_with(&mut Codec::default(), entry, planes)
    }

    pub(super) fn cells_with(
        &self,
        codec: &mut Codec,
        entry: &Entry,
        planes: Planes,
    ) -> Result<Cells> {
        self.read_content(entry, codec)?;
        decode_cells(&codec.content, entry.label.count as usize, planes)
            .ok_or_else(|| self.bad_block(entry, "has the wrong size or padding for its cells"))
    }

    pub(super) fn damaged(&self, part: impl Into<String>) -> Error {
        Error::Damaged {
            file: self.name.clone(),
            part: part.into(),
        }
    }

    pub(super) fn bad_block(&self, entry: &Entry, fault: &str) -> Error {
        self.damaged(format!("the block at byte {} {fault}", entry.offset))
    }

    pub(super) fn out_of_place(&self, entry: &Entry) -> Error {
        self.bad_block(entry, "is out of place")
    }
}
