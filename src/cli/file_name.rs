//! The format that the name of an output file promises.

use std::path::Path;

use clap::ValueEnum;
use whowins::table::{Compression, Format};
use whowins::{Error, Result};

/// Extensions that other programs trust, and that no table of ours could honour.
const FOREIGN_FORMATS: &str = "arrow avro db doc docx dta duckdb feather gif h5 hdf5 htm html jpeg \
    jpg mat nc npz numbers ods orc pdf pickle pkl png rds sav sqlite sqlite3 svg xls xlsb xlsm \
    xlsx xml";
const FOREIGN_ARCHIVES: &str = "7z br bz2 lz4 lzma rar tar tgz xz zip";

/// The extension that says what a file holds: `csv` in both `t.csv` and `t.csv.gz`.
pub(super) struct Extension(String);

impl Extension {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let unpacked = match Compression::of_path(path) {
            Some(_) => Path::new(path.file_stem()?),
            None => path,
        };
        Some(Self(unpacked.extension()?.to_string_lossy().into_owned()))
    }

    pub(super) fn text(&self) -> &str {
        &self.0
    }

    pub(super) fn format(&self) -> Option<Format> {
        let ignore_case = true;
        Format::from_str(&self.0, ignore_case).ok()
    }

    /// Refuses a name that promises anything but a `.wwt` table.
    pub(super) fn require_wwt(path: &Path) -> Result<()> {
        let extension = Self::of(path);
        let format = extension.as_ref().and_then(Self::format);
        if format.is_some_and(|format| format != Format::Wwt)
            || Compression::of_path(path).is_some()
        {
            return Err(Error::invalid(
                "this writes a .wwt table; name it so, and `whowins export` it to other formats",
            ));
        }
        extension.map_or(Ok(()), |extension| extension.require_ours())
    }

    /// Refuses a name that would mislead.
    pub(super) fn require_ours(&self) -> Result<()> {
        let extension = self.text();
        let is_among = |names: &str| {
            let mut names = names.split_whitespace();
            names.any(|name| name.eq_ignore_ascii_case(extension))
        };
        let advice = if is_among(FOREIGN_ARCHIVES) {
            "for a small file, name it .parquet, .csv.gz or .csv.zst"
        } else if is_among(FOREIGN_FORMATS) {
            "name the table .csv, which spreadsheets open, or .tsv, .jsonl, .parquet, .npy or .wwt"
        } else {
            return Ok(());
        };
        Err(Error::invalid(format!(
            "whowins writes no table as .{extension}; {advice}"
        )))
    }
}
