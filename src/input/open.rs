//! Opens a file, unpacks it, and turns its bytes into text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::error::{Error, Remedy, Result};

pub(super) type Input = Box<dyn Read + Send>;

/// The bytes that are looked at to tell what a file is.
const OPENING_BYTES: u64 = 4096;
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const ZSTD_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";
const WWT_MAGIC: &[u8] = b"\x89WWT";
/// 8 MB, which is what zstd uses up to level 19. A larger window would break the memory limit.
const ZSTD_WINDOW_BITS: u32 = 23;
/// How files start that are no text, and what they are.
const OTHER_FORMATS: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a workbook or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "an .xls workbook"),
    (b"BZh", "bzip2 (.bz2)"),
    (b"\xfd7zXZ", "xz"),
    (b"ARROW1", "Feather (Arrow)"),
    (b"FEA1", "Feather"),
    (b"PAR1\x15", "Parquet"),
    (b"\x89PNG", "a PNG picture"),
    (b"\x93NUMPY", "NumPy's npy"),
];

/// What messages call the file at `path`.
pub(crate) fn list_name(path: &Path) -> String {
    if path == Path::new("-") {
        return "standard input".into();
    }
    path.display().to_string()
}

/// Opens a file, or standard input for `-`.
pub(crate) fn open_list(path: &Path) -> Result<Input> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(Error::io("read", path.display()))?;
    Ok(Box::new(file))
}

/// An input whose first bytes have been looked at.
pub(super) struct Peeked {
    pub opening: Vec<u8>,
    /// All of the input, from its start.
    pub whole: Input,
}

impl Peeked {
    fn new(mut input: Input) -> io::Result<Self> {
        let mut opening = Vec::new();
        (&mut input).take(OPENING_BYTES).read_to_end(&mut opening)?;
        let whole = Box::new(io::Cursor::new(opening.clone()).chain(input));
        Ok(Self { opening, whole })
    }

    fn unpacked(self) -> io::Result<Self> {
        if self.opening.starts_with(GZIP_MAGIC) {
            return Self::new(Box::new(MultiGzDecoder::new(self.whole)));
        }
        if self.opening.starts_with(ZSTD_MAGIC) {
            let mut decoder = zstd::Decoder::new(self.whole)?;
            decoder.window_log_max(ZSTD_WINDOW_BITS)?;
            return Self::new(Box::new(decoder));
        }
        Ok(self)
    }
}

/// A file as text. UTF-16 with a byte order mark becomes UTF-8, and other bytes stay as they are.
pub(super) fn text_of(input: Input, name: &str) -> Result<Peeked> {
    let unpacked = Peeked::new(input).and_then(Peeked::unpacked);
    let bytes = unpacked.map_err(Error::io("read", name))?.whole;
    let mut decoder = DecodeReaderBytesBuilder::new();
    let decoded = decoder.utf8_passthru(true).strip_bom(true).build(bytes);
    let text = Peeked::new(Box::new(decoded)).map_err(Error::io("read", name))?;
    require_text(&text.opening, name)?;
    Ok(text)
}

fn require_text(opening: &[u8], name: &str) -> Result<()> {
    if opening.starts_with(WWT_MAGIC) {
        let reason =
            format!("{name} is a .wwt table, which is no list and cannot be read from a pipe");
        return Err(Remedy::NameStoredTable.refuse(reason));
    }
    for (magic, format) in OTHER_FORMATS {
        if opening.starts_with(magic) {
            return Err(Error::invalid(format!(
                "{name} is a binary file, {format}, which whowins does not read here; save it as \
                 CSV or plain text"
            )));
        }
    }
    if opening.contains(&0) {
        return Err(Error::invalid(format!(
            "{name} has zero bytes, as a binary file has, or UTF-16 with no byte order mark; save \
             it as UTF-8 text"
        )));
    }
    Ok(())
}
