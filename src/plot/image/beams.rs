//! The dashed lines along which the losses of some games lie.

use plotters::backend::DrawingBackend;

use super::canvas::Canvas;
use super::frame::{Frame, share_along};
use super::palette::{Colour, GREEN, ORANGE};
use crate::error::Result;
use crate::plot::chart::Chart;

const DASHES: u32 = 40;
const DASH_WIDTH: u32 = 2;

/// A line through the origin.
pub(super) struct Beam {
    slope: f64,
    pub name: String,
    pub colour: Colour,
}

/// The steep beam and its mirror image, if the chart has them.
pub(super) fn of(chart: &Chart) -> Vec<Beam> {
    let Some(slope) = chart.beam_slope else {
        return Vec::new();
    };
    let name = if slope == (1.0 + 5f64.sqrt()) / 2.0 {
        "φ".into()
    } else {
        format!("{slope:.3}")
    };
    let steep = Beam {
        slope,
        name: format!("slope {name}"),
        colour: ORANGE,
    };
    let shallow = Beam {
        slope: 1.0 / slope,
        name: format!("slope 1/{name}"),
        colour: GREEN,
    };
    vec![steep, shallow]
}

pub(super) fn draw(
    canvas: &Canvas<impl DrawingBackend>,
    chart: &Chart,
    frame: Frame,
) -> Result<()> {
    let bound = chart.x.last as f64;
    // A dash and the gap after it are one unit long. The last dash has no gap.
    let length = f64::from(DASHES) - 0.5;
    for beam in of(chart) {
        // The line ends where its larger coordinate reaches the bound.
        let point_at = |distance: f64| {
            let larger = distance / length * bound;
            let n = larger / beam.slope.max(1.0);
            let m = larger * beam.slope.min(1.0);
            frame.point(share_along(&chart.x, n), share_along(&chart.y, m))
        };
        for dash in (0..DASHES).map(f64::from) {
            let from = point_at(dash);
            let to = point_at(dash + 0.5);
            canvas.line(from, to, beam.colour, DASH_WIDTH)?;
        }
    }
    Ok(())
}
