//! Guesses a law from solved data. A guess is tested on data it has not seen, and is still no proof.

mod beatty;
mod period;

pub(crate) use self::beatty::{Beatty, beatty};
pub(crate) use self::period::{Period, period};

/// Why no law is offered.
pub(crate) struct NoFit {
    pub needs_more_data: bool,
    pub reason: String,
}

pub(crate) type Guessed<T> = crate::error::Result<Result<T, NoFit>>;
