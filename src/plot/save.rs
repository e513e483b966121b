//! Pictures as PNG and SVG, in memory or in a file.

use std::fmt;
use std::path::Path;

use super::image;
use super::picture::{Picture, Resolution};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::job::output::Output;

/// Each bin is at least two pixels wide.
const IMAGE: Resolution = Resolution {
    across: 630,
    side: 400,
    values: 390,
};

impl Picture {
    /// The picture as the bytes of a PNG file.
    ///
    /// ```
    /// use whowins::plot::{Picture, Show};
    ///
    /// let picture = Picture::wythoff(&Default::default(), 20, Show::Grundy)?;
    /// assert!(picture.png(&whowins::Job::new()?)?.starts_with(b"\x89PNG"));
    /// # Ok::<(), whowins::Error>(())
    /// ```
    pub fn png(&self, job: &Job) -> Result<Vec<u8>> {
        image::png(&self.chart(IMAGE, job)?)
    }

    /// The picture as an SVG document.
    ///
    /// ```
    /// use whowins::plot::{Picture, Show};
    ///
    /// let picture = Picture::wythoff(&Default::default(), 1_000_000, Show::Outcome)?;
    /// assert!(picture.svg(&whowins::Job::new()?)?.contains("slope φ"));
    /// # Ok::<(), whowins::Error>(())
    /// ```
    pub fn svg(&self, job: &Job) -> Result<String> {
        image::svg(&self.chart(IMAGE, job)?)
    }

    /// Writes the picture to a `.png` or `.svg` file, which appears whole or not at all.
    ///
    /// ```
    /// use whowins::plot::{Picture, Show};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// let path = folder.path().join("cards.svg");
    /// let picture = Picture::cards(&Default::default(), 1..=63, Show::Outcome)?;
    /// picture.save(&path, &whowins::Job::new()?)?;
    /// assert!(path.exists());
    /// # Ok::<(), whowins::Error>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>, job: &Job) -> Result<()> {
        ImageFile::create(path)?.write(self, job)
    }
}

/// [`Picture::save`] in two steps, to learn that a path is bad before the picture is chosen.
/// Dropping the file unwritten leaves nothing behind.
///
/// ```
/// assert!(whowins::plot::ImageFile::create("cards.gif").is_err());
/// ```
pub struct ImageFile {
    format: Format,
    output: Output,
}

#[derive(Debug)]
enum Format {
    Png,
    Svg,
}

impl ImageFile {
    /// Fails unless `path` ends in `.png` or `.svg`, and can be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let format = Format::of(path)?;
        let output = Output::create(Some(path))?;
        Ok(Self { format, output })
    }

    /// Draws the picture, and puts the file in place.
    pub fn write(mut self, picture: &Picture, job: &Job) -> Result<()> {
        let bytes = match self.format {
            Format::Png => picture.png(job)?,
            Format::Svg => picture.svg(job)?.into_bytes(),
        };
        self.output.write(&bytes)?;
        self.output.finish()
    }
}

impl fmt::Debug for ImageFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ImageFile")
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("png") {
            return Ok(Self::Png);
        }
        if extension.eq_ignore_ascii_case("svg") {
            return Ok(Self::Svg);
        }
        let path = path.display();
        Err(Error::invalid(format!(
            "{path} names no picture format; end it in .png or .svg"
        )))
    }
}
