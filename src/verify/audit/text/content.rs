//! The bytes of a table, which can be read more than once.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use super::kind::CsvKind;
use crate::error::{Error, Result};
use crate::input::grid::Grid;
use crate::input::npy::{self, Npy};
#[cfg(feature = "parquet")]
use crate::input::parquet::{self, ParquetText};
use crate::input::{Dialect, Sheet, list_name, open_list};
use crate::wwt::Scope;
#[cfg(feature = "parquet")]
use crate::wwt::{STATEMENT_KEY, scope_stated_in};

pub(super) struct Content {
    pub name: String,
    bytes: Bytes,
}

enum Bytes {
    AtPath(Box<Path>),
    /// A pipe can be read only once, so it is copied to a temporary file.
    Copied(File),
}

impl Content {
    pub(super) fn of(path: &Path) -> Result<Self> {
        let name = list_name(path);
        if path != Path::new("-") && path.is_file() {
            let bytes = Bytes::AtPath(path.into());
            return Ok(Self { name, bytes });
        }
        let mut copy = tempfile::tempfile_in(crate::job::temporary_folder())
            .map_err(Error::io("make", "a temporary file"))?;
        io::copy(&mut open_list(path)?, &mut copy).map_err(Error::io("read", &name))?;
        let bytes = Bytes::Copied(copy);
        Ok(Self { name, bytes })
    }

    /// A reader that starts from the top. It ends the use of any earlier one.
    fn reader(&self) -> Result<Box<File>> {
        let opened = match &self.bytes {
            Bytes::AtPath(path) => File::open(path),
            Bytes::Copied(copy) => copy.try_clone(),
        };
        let mut file = opened.map_err(Error::io("read", &self.name))?;
        file.rewind().map_err(Error::io("read", &self.name))?;
        Ok(Box::new(file))
    }

    fn starts_with(&self, magic: &[u8]) -> Result<bool> {
        let mut opening = Vec::new();
        let mut start = self.reader()?.take(magic.len() as u64);
        let read = start.read_to_end(&mut opening);
        read.map_err(Error::io("read", &self.name))?;
        Ok(opening == magic)
    }

    pub(super) fn is_npy(&self) -> Result<bool> {
        self.starts_with(npy::MAGIC)
    }

    #[cfg(feature = "parquet")]
    fn parquet(&self) -> Result<Option<ParquetText>> {
        if !self.starts_with(parquet::MAGIC)? {
            return Ok(None);
        }
        ParquetText::new(*self.reader()?, &self.name).map(Some)
    }

    /// The rules and bounds that the file says it has, as our own Parquet files do.
    pub(super) fn stated_scope(&self) -> Result<Option<Scope>> {
        #[cfg(feature = "parquet")]
        if let Some(parquet) = self.parquet()? {
            return Ok(parquet.metadata(STATEMENT_KEY).and_then(scope_stated_in));
        }
        Ok(None)
    }

    fn text(&self) -> Result<Box<dyn Read + Send>> {
        #[cfg(feature = "parquet")]
        if let Some(parquet) = self.parquet()? {
            return Ok(Box::new(parquet));
        }
        Ok(self.reader()?)
    }

    pub(super) fn sheet(&self, columns: Option<&[String]>) -> Result<Sheet> {
        let dialect = Dialect::Table(|columns| CsvKind::of_header(columns).is_some());
        Sheet::new(self.text()?, &self.name, dialect, columns)
    }

    pub(super) fn grid(&self) -> Result<Grid> {
        Grid::new(self.text()?, &self.name)
    }

    pub(super) fn npy(&self) -> Result<Npy> {
        let file = self.reader()?;
        let metadata = file.metadata().map_err(Error::io("read", &self.name))?;
        Npy::new(file, &self.name, metadata.len())
    }
}
