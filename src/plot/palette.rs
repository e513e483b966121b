//! Colours that stay distinct under colour blindness.

pub(super) type Colour = [u8; 3];

/// From Okabe and Ito's palette.
pub(super) const BLUE: Colour = [0, 114, 178];
pub(super) const VERMILION: Colour = [213, 94, 0];
pub(super) const ORANGE: Colour = [230, 159, 0];
pub(super) const GREEN: Colour = [0, 158, 115];
pub(super) const PALE: Colour = [226, 226, 226];
pub(super) const WHITE: Colour = [255; 3];

/// Viridis, whose lightness rises evenly, for a share from 0 to 1.
pub(super) fn heat(share: f64) -> Colour {
    let colour = plotters::style::colors::colormaps::ViridisRGB::get_color(share.clamp(0.0, 1.0));
    [colour.0, colour.1, colour.2]
}
