//! A request for a picture.

use std::fmt;
use std::sync::Arc;

use super::chart::Chart;
use super::text;
use crate::error::Result;
use crate::job::Job;

/// The most bins that a medium has room for.
#[derive(Clone, Copy)]
pub(crate) struct Resolution {
    /// Across a chart of start positions, or of an expression.
    pub across: usize,
    /// Along each side of a square.
    pub side: usize,
    /// Up a chart of an expression's values.
    pub values: usize,
}

const TERMINAL: Resolution = Resolution {
    across: 100,
    side: 41,
    values: 25,
};

type Draw = dyn Fn(Resolution, &Job) -> Result<Chart> + Send + Sync;

/// What to draw. The game is solved each time that it is drawn, as finely as the medium can show.
#[derive(Clone)]
pub struct Picture(Arc<Draw>);

impl Picture {
    pub(crate) fn new(
        draw: impl Fn(Resolution, &Job) -> Result<Chart> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(draw))
    }

    /// The picture as lines for a terminal, with no line end after the last.
    pub fn text(&self, job: &Job) -> Result<String> {
        Ok(text::draw(&self.chart(TERMINAL, job)?))
    }

    pub(super) fn chart(&self, most: Resolution, job: &Job) -> Result<Chart> {
        job.run(|| (self.0)(most, job))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").finish_non_exhaustive()
    }
}
