//! What can go wrong: one [`Error`], and an enum with the details for each subject.
//!
//! ```
//! use whowins::error::{Error, JobError};
//! use whowins::{Job, cards};
//!
//! let job = Job::with_limits(None, Some(1_000_000))?;
//! let rules = cards::Rules::new("1-30x4".parse()?);
//! match cards::census(&rules, 900, &[], &job) {
//!     Err(Error::Job(JobError::Memory { needed, limit, .. })) => assert!(needed > limit.into()),
//!     other => panic!("{other:?}"),
//! }
//! # Ok::<(), Error>(())
//! ```

mod cards;
mod check;
mod cluster;
mod export;
mod expr;
mod job;
mod kind;
mod play;
mod proof;
mod remedy;
mod shard;
mod table;
mod wythoff;

use std::fmt::Display;
use std::io;

pub use self::cards::CardsError;
pub use self::check::CheckError;
pub use self::cluster::{ClusterError, PieceFault, PieceProblem};
pub use self::export::ExportError;
pub use self::expr::{ExprError, SyntaxProblem};
pub use self::job::JobError;
pub use self::kind::ErrorKind;
pub use self::play::PlayError;
pub use self::proof::{ProofError, Undecidable};
pub use self::remedy::Remedy;
pub use self::shard::ShardError;
pub use self::table::TableError;
pub use self::wythoff::WythoffError;

/// Why a job could not be done. [`Error::kind`] sorts the variants broadly.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is refused for a reason that needs no fields.
    #[error("{reason}")]
    Refused {
        /// [`ErrorKind::Input`] or [`ErrorKind::TooLarge`].
        kind: ErrorKind,
        /// What is wrong, in words.
        reason: String,
    },
    /// Reading or writing failed.
    #[error("cannot {action}: {source}")]
    Io {
        /// What was being done, such as `write out.csv`.
        action: String,
        /// The operating system's reason.
        source: io::Error,
    },
    /// A stored table fails its checksums or contradicts itself.
    #[error("{file} is damaged: {part}")]
    Damaged {
        /// The table's path.
        file: String,
        /// The part that is wrong.
        part: String,
    },
    /// The job was stopped through its [`Canceller`](crate::Canceller).
    #[error("the job was cancelled")]
    Cancelled,
    /// A line of a list or a table is at fault.
    #[error("{file}, line {line}: {source}")]
    AtLine {
        /// The file's name.
        file: String,
        /// The line's number, from 1.
        line: u64,
        /// What is wrong there.
        source: Box<Error>,
    },
    /// A deck, a position or a move of the card game is wrong.
    #[error(transparent)]
    Cards(#[from] CardsError),
    /// A check or a guess cannot be made as asked.
    #[error(transparent)]
    Check(#[from] CheckError),
    /// A solve that is split over a cluster cannot go on.
    #[error(transparent)]
    Cluster(#[from] ClusterError),
    /// A table, or the answers to a list, cannot be given as asked.
    #[error(transparent)]
    Export(#[from] ExportError),
    /// An expression cannot be read.
    #[error(transparent)]
    Expr(#[from] ExprError),
    /// The job cannot have the threads, memory or disk that it needs.
    #[error(transparent)]
    Job(#[from] JobError),
    /// A list or a table cannot be read until more is said about it.
    #[error("{reason}")]
    Unclear {
        /// What is unclear.
        reason: String,
        /// What would settle it.
        remedy: Remedy,
    },
    /// What a person typed is no move.
    #[error(transparent)]
    Play(#[from] PlayError),
    /// A proof cannot be sought, or a certificate cannot be used.
    #[error(transparent)]
    Proof(#[from] ProofError),
    /// A shard or its report is wrong.
    #[error(transparent)]
    Shard(#[from] ShardError),
    /// A `.wwt` table cannot be opened, or does not hold what was asked.
    #[error(transparent)]
    Table(#[from] TableError),
    /// The rules or piles of Wythoff's game are wrong.
    #[error(transparent)]
    Wythoff(#[from] WythoffError),
}

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Whether it is about what was asked, and not about the machine or the job.
    pub(crate) fn is_refusal(&self) -> bool {
        matches!(self.kind(), ErrorKind::Input | ErrorKind::TooLarge)
    }

    /// The broad kind of this error.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Refused { kind, .. } => *kind,
            Self::Io { .. } => ErrorKind::Io,
            Self::Damaged { .. } => ErrorKind::Damaged,
            Self::Cancelled => ErrorKind::Cancelled,
            Self::AtLine { source, .. } => source.kind(),
            Self::Unclear { .. } => ErrorKind::Input,
            Self::Cards(error) => error.kind(),
            Self::Check(error) => error.kind(),
            Self::Cluster(error) => error.kind(),
            Self::Export(_) => ErrorKind::Input,
            Self::Expr(error) => error.kind(),
            Self::Job(error) => error.kind(),
            Self::Play(_) => ErrorKind::Input,
            Self::Proof(error) => error.kind(),
            Self::Shard(_) => ErrorKind::Input,
            Self::Table(_) => ErrorKind::Input,
            Self::Wythoff(error) => error.kind(),
        }
    }

    /// A request that is malformed or has no meaning.
    pub fn invalid(reason: impl Into<String>) -> Self {
        Self::Refused {
            kind: ErrorKind::Input,
            reason: reason.into(),
        }
    }

    /// A request that is past a limit.
    pub(crate) fn too_large(reason: impl Into<String>) -> Self {
        Self::Refused {
            kind: ErrorKind::TooLarge,
            reason: reason.into(),
        }
    }

    /// For `map_err`: says what was being done to what.
    pub(crate) fn io(verb: &str, object: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io {
            action: format!("{verb} {object}"),
            source,
        }
    }

    /// Names the line whose content caused this error. Other trouble is not the line's fault.
    pub(crate) fn at_line(self, file: &str, line: u64) -> Self {
        match self.kind() {
            ErrorKind::Input | ErrorKind::TooLarge => Self::AtLine {
                file: file.into(),
                line,
                source: Box::new(self),
            },
            _ => self,
        }
    }
}
