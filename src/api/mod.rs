//! The public face: a question in, a typed answer out. It joins the solvers to the files.

mod card_explanation;
mod card_solver;
pub mod cluster;
mod origin;
mod play;
pub mod table;
#[cfg(test)]
mod tests;
pub mod text;
mod wythoff_answer;
mod wythoff_solver;

pub use self::card_explanation::{CardChoice, CardExplanation};
pub use self::card_solver::CardSolver;
pub use self::origin::Origin;
pub use self::wythoff_answer::{Attempt, WythoffAnswer, WythoffExplanation};
pub use self::wythoff_solver::WythoffSolver;
