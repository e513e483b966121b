//! Holds the memory for each page of a column before the decoder unpacks it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

use crate::error::Error;
use crate::job::positioned::{PositionedReader, read_at};
use crate::job::{Reservation, lock};

/// A decompressor, and the decoder's buffers.
const DECODER_BYTES: u128 = 256 << 10;
/// Enough for the header of most pages.
const HEADER_BYTES: usize = 256;
/// The type of a dictionary page, in Thrift's zigzag form.
const DICTIONARY_PAGE: u64 = 4;
/// A dictionary is kept decoded, where a short string takes many times its bytes.
const COPIES_OF_DICTIONARY: u128 = 2;
const COPIES_OF_TEXT_DICTIONARY: u128 = 8;

/// The file, as the reader of one column sees it. That reader asks for each page's header with
/// `get_read`, and then for the page with `get_bytes`.
pub(super) struct MeteredFile {
    file: Arc<File>,
    name: String,
    is_text: bool,
    held: Mutex<HeldPages>,
}

#[derive(Default)]
struct HeldPages {
    dictionary: u128,
    /// It is still alive while the next page is unpacked.
    latest: u128,
    memory: Reservation,
}

/// The first three fields of a page's header, which the parquet crate does not show.
struct PageSizes {
    kind: u64,
    unpacked: u128,
    packed: u128,
}

impl PageSizes {
    /// In Thrift's compact protocol each is a byte of type, and a varint of twice the number.
    fn read(header: impl BufRead) -> Option<Self> {
        let mut bytes = header.bytes().map_while(|byte| byte.ok());
        let mut field = || {
            bytes.next()?;
            let mut number = 0;
            for shift in (0..u32::BITS).step_by(7) {
                let byte = bytes.next()?;
                number |= u64::from(byte & 0x7f) << shift;
                if byte < 0x80 {
                    break;
                }
            }
            Some(number)
        };
        Some(Self {
            kind: field()?,
            unpacked: (field()? / 2).into(),
            packed: (field()? / 2).into(),
        })
    }
}

impl MeteredFile {
    pub(super) fn new(file: &Arc<File>, name: &str, is_text: bool) -> Self {
        Self {
            file: Arc::clone(file),
            name: name.into(),
            is_text,
            held: Mutex::default(),
        }
    }

    fn reserve(&self, page: &PageSizes) -> Result<()> {
        let mut held = lock(&self.held);
        if page.kind == DICTIONARY_PAGE {
            let copies = if self.is_text {
                COPIES_OF_TEXT_DICTIONARY
            } else {
                COPIES_OF_DICTIONARY
            };
            held.dictionary = copies * page.unpacked;
        }
        let bytes = DECODER_BYTES + held.dictionary + held.latest + page.unpacked + page.packed;
        held.latest = page.unpacked;
        let what = || format!("reading the pages of {}", self.name);
        held.memory.grow(bytes, what).map_err(boxed)
    }
}

impl Length for MeteredFile {
    fn len(&self) -> u64 {
        self.file.len()
    }
}

impl ChunkReader for MeteredFile {
    type T = BufReader<PositionedReader>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        let from_start = PositionedReader::new(&self.file, start..self.len());
        let reader = || BufReader::with_capacity(HEADER_BYTES, from_start.clone());
        if let Some(page) = PageSizes::read(reader()) {
            self.reserve(&page)?;
        }
        Ok(reader())
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        let mut bytes = vec![0; length];
        read_at(&self.file, start, &mut bytes)?;
        Ok(bytes.into())
    }
}

/// One of our errors, on its way through the decoder.
pub(super) fn boxed(error: Error) -> ParquetError {
    ParquetError::External(Box::new(error))
}
