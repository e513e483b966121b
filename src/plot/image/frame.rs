//! Where things lie in an image, in pixels from its top left.
//!
//! ```text
//! +---------------------------------------+
//! |        title, subtitle          TOP   |
//! |       +----------------+              |
//! | LEFT  |     frame      |  RIGHT       |
//! |       |                |  legend      |
//! |       +----------------+              |
//! |        ticks, name           BOTTOM   |
//! +---------------------------------------+
//! ```

use crate::plot::axis::Axis;
use crate::plot::chart::Chart;

pub(super) const LEFT: i32 = 160;
pub(super) const TOP: i32 = 110;
const RIGHT: i32 = 310;
const BOTTOM: i32 = 100;

const SQUARE_SIDE: i32 = 800;
/// A chart with a row for each move is wide, and as tall as its rows need, within limits.
const STRIP_WIDTH: i32 = 1260;
const ROW_HEIGHT: i32 = 60;
const LEAST_STRIP_HEIGHT: i32 = 240;
const MOST_STRIP_HEIGHT: i32 = 780;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub(super) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(super) fn moved(self, right: i32, down: i32) -> Self {
        Self::new(self.x + right, self.y + down)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Size {
    pub width: u32,
    pub height: u32,
}

/// The rectangle that the bins fill.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub width: i32,
    pub height: i32,
    pub is_square: bool,
}

impl Frame {
    pub(super) const TOP_LEFT: Point = Point::new(LEFT, TOP);

    pub(super) fn of(chart: &Chart) -> Self {
        // Rows that are not named one by one are numbers, on the same scale as the columns.
        if chart.y.chosen_ticks.is_none() {
            return Self {
                width: SQUARE_SIDE,
                height: SQUARE_SIDE,
                is_square: true,
            };
        }
        let rows_height = ROW_HEIGHT * chart.y.bins as i32;
        Self {
            width: STRIP_WIDTH,
            height: rows_height.clamp(LEAST_STRIP_HEIGHT, MOST_STRIP_HEIGHT),
            is_square: false,
        }
    }

    pub(super) fn right(self) -> i32 {
        LEFT + self.width
    }

    pub(super) fn bottom(self) -> i32 {
        TOP + self.height
    }

    pub(super) fn size(self) -> Size {
        Size {
            width: self.width as u32,
            height: self.height as u32,
        }
    }

    /// The size of the whole image, with its margins.
    pub(super) fn image_size(self) -> Size {
        Size {
            width: (self.right() + RIGHT) as u32,
            height: (self.bottom() + BOTTOM) as u32,
        }
    }

    /// The point at these shares of the frame's width and height, from its bottom left.
    pub(super) fn point(self, across: f64, up: f64) -> Point {
        Point {
            x: LEFT + (across * f64::from(self.width)).round() as i32,
            y: self.bottom() - (up * f64::from(self.height)).round() as i32,
        }
    }
}

/// How far along an axis the middle of a number's cell is, from 0 to 1.
pub(super) fn share_along(axis: &Axis, number: f64) -> f64 {
    (number - axis.first as f64 + 0.5) / axis.length() as f64
}
