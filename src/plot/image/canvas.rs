//! The few shapes that a chart is made of, on either of plotters' backends.

use std::fmt::Display;

use plotters::backend::{DrawingBackend, RGBPixel};
use plotters::coord::Shift;
use plotters::drawing::{DrawingArea, IntoDrawingArea};
use plotters::element::{BitMapElement, PathElement, Rectangle};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{
    Color, FontDesc, FontStyle, FontTransform, IntoFont, ShapeStyle, register_font,
};

use super::frame::{Point, Size};
use super::palette::{Colour, INK, PAPER};
use crate::error::{Error, Result};

/// SVG names fallbacks, for viewers that lack the font.
const FONT: &str = "DejaVu Sans, Verdana, sans-serif";

/// A rectangle of pixels.
pub(super) struct Raster {
    pub size: Size,
    /// Red, green and blue for each pixel, row by row from the top.
    pub bytes: Vec<u8>,
}

impl Raster {
    pub(super) const PIXEL_BYTES: usize = 3;

    pub(super) fn black(size: Size) -> Self {
        let bytes = vec![0; Self::PIXEL_BYTES * (size.width * size.height) as usize];
        Self { size, bytes }
    }
}

pub(super) fn failure(reason: impl Display) -> Error {
    Error::invalid(format!("cannot draw the picture: {reason}"))
}

pub(super) struct Canvas<B: DrawingBackend> {
    area: DrawingArea<B, Shift>,
}

impl<B: DrawingBackend> Canvas<B> {
    pub(super) fn blank(backend: B) -> Result<Self> {
        if register_font(FONT, FontStyle::Normal, dejavu::sans::regular()).is_err() {
            return Err(failure("the built-in font is unreadable"));
        }
        let area = backend.into_drawing_area();
        area.fill(&PAPER).map_err(failure)?;
        Ok(Self { area })
    }

    pub(super) fn finish(self) -> Result<()> {
        self.area.present().map_err(failure)
    }

    /// Writes a line whose `side` is at `at`, halfway up its letters.
    pub(super) fn text(&self, text: &str, at: Point, size: u32, side: HPos) -> Result<()> {
        self.write(text, at, (FONT, size).into_font(), INK, side)
    }

    /// Writes a line that reads upwards, centred on `at`.
    pub(super) fn upright_text(&self, text: &str, at: Point, size: u32) -> Result<()> {
        let font = (FONT, size).into_font().transform(FontTransform::Rotate270);
        self.write(text, at, font, INK, HPos::Center)
    }

    /// Writes a line that is centred on `at`.
    pub(super) fn coloured_text(
        &self,
        text: &str,
        at: Point,
        size: u32,
        ink: Colour,
    ) -> Result<()> {
        self.write(text, at, (FONT, size).into_font(), ink, HPos::Center)
    }

    fn write(&self, text: &str, at: Point, font: FontDesc, ink: Colour, side: HPos) -> Result<()> {
        let style = font.color(&ink).pos(Pos::new(side, VPos::Center));
        let drawn = self.area.draw_text(text, &style, (at.x, at.y));
        drawn.map_err(failure)
    }

    pub(super) fn line(&self, from: Point, to: Point, colour: Colour, width: u32) -> Result<()> {
        let ends = [(from.x, from.y), (to.x, to.y)];
        let line = PathElement::new(ends, colour.stroke_width(width));
        self.area.draw(&line).map_err(failure)
    }

    pub(super) fn fill(&self, top_left: Point, bottom_right: Point, colour: Colour) -> Result<()> {
        self.rectangle(top_left, bottom_right, colour.filled())
    }

    pub(super) fn outline(&self, top_left: Point, bottom_right: Point) -> Result<()> {
        self.rectangle(top_left, bottom_right, INK.stroke_width(1))
    }

    fn rectangle(&self, top_left: Point, bottom_right: Point, style: ShapeStyle) -> Result<()> {
        let corners = [(top_left.x, top_left.y), (bottom_right.x, bottom_right.y)];
        let rectangle = Rectangle::new(corners, style);
        self.area.draw(&rectangle).map_err(failure)
    }

    /// Not for the SVG backend, which would write a rectangle for each pixel.
    pub(super) fn paste(&self, raster: Raster, top_left: Point) -> Result<()> {
        let Raster { size, bytes } = raster;
        let element = BitMapElement::<_, RGBPixel>::with_owned_buffer(
            (top_left.x, top_left.y),
            (size.width, size.height),
            bytes,
        );
        let element = element.ok_or_else(|| failure("a heat map lacks some of its pixels"))?;
        self.area.draw(&element).map_err(failure)
    }
}
