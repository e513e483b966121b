//! Colours that stay distinct under colour blindness.

use plotters::style::RGBColor;
use plotters::style::colors::colormaps::ViridisRGB;

use crate::plot::chart::Mark;

pub(super) type Colour = RGBColor;

/// These four are from Okabe and Ito's palette.
const BLUE: Colour = RGBColor(0, 114, 178);
const VERMILION: Colour = RGBColor(213, 94, 0);
pub(super) const ORANGE: Colour = RGBColor(230, 159, 0);
pub(super) const GREEN: Colour = RGBColor(0, 158, 115);

const PALE: Colour = RGBColor(226, 226, 226);
pub(super) const PAPER: Colour = RGBColor(255, 255, 255);
pub(super) const INK: Colour = RGBColor(34, 34, 34);

pub(super) fn of_mark(mark: Mark) -> Colour {
    match mark {
        Mark::Found | Mark::Point => BLUE,
        Mark::LosingMove => PALE,
        Mark::Start | Mark::Loss => VERMILION,
        Mark::NoMove | Mark::Background => PAPER,
    }
}

/// Viridis, whose lightness rises evenly, for a share from 0 to 1.
pub(super) fn of_heat(share: f64) -> Colour {
    ViridisRGB::get_color(share.clamp(0.0, 1.0))
}

/// The ink that can be read on a colour.
pub(super) fn ink_on(RGBColor(red, green, blue): Colour) -> Colour {
    // The weights of ITU-R BT.601, in thousandths.
    let lightness = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
    if lightness > 1000 * u32::from(u8::MAX) / 2 {
        INK
    } else {
        PAPER
    }
}
