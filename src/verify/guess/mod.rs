//! Guesses a law from solved data. A guess is tested on data that it has not seen, and is still no
//! proof; only a period of finitely many unlimited cards is one. Each comes as
//! a claim that a [`Check`](crate::verify::Check) can test further.

mod beatty;
mod cards;
mod law;
mod period;
mod result;

pub use self::beatty::beatty;
pub use self::cards::card_period;
pub use self::period::period;
pub use self::result::Guess;
