//! Trouble with a check or a guess.

use super::expr::ExprError;
use super::kind::ErrorKind;

/// Why a check or a guess cannot be made as asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The theorem is asked for under rules that have none.
    #[error(
        "no theorem is built in for {rules}, only for a band in normal play and for classic \
         misère play"
    )]
    NoTheorem {
        /// The rules.
        rules: String,
    },
    /// At some position the claim is neither true nor false, as when it divides by zero.
    #[error("the claim cannot be evaluated at {position}: {reason}")]
    Undefined {
        /// The variables there, as in `k = 0, a = 0, b = 0`.
        position: String,
        /// What went wrong.
        reason: String,
    },
    /// The expression whose extremes are wanted cannot be read.
    #[error("{}", .0.worded_for("measure"))]
    BadMeasure(ExprError),
    /// At some position the expression whose extremes are wanted has no value.
    #[error("the measure cannot be evaluated at {position}: {reason}")]
    UndefinedMeasure {
        /// The variables there, as in `k = 0, a = 0, b = 0`.
        position: String,
        /// What went wrong.
        reason: String,
    },
}

impl CheckError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::BadMeasure(mistake) => mistake.kind(),
            _ => ErrorKind::Input,
        }
    }
}
