//! Trouble with a solve that is split over a cluster.

use std::fmt;

use super::kind::ErrorKind;
use crate::words::joined;

/// Why a solve cannot be planned, worked on or merged in its folder.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClusterError {
    /// The folder has no plan.
    #[error("{folder} holds no plan for a solve")]
    NoPlan {
        /// The folder's path.
        folder: String,
    },
    /// A split is chosen for a solve that keeps its table.
    #[error("a table's split is fixed, so that its digest is; only a count can have another")]
    SplitOfTable,
    /// A table is asked of a solve that only counts.
    #[error("the solve in {folder} only counts, so it has no table")]
    CountOnly {
        /// The folder's path.
        folder: String,
    },
    /// Some pieces that are needed must be made again.
    #[error("{}", joined(.faults, "; "))]
    Pieces {
        /// The folder's path.
        folder: String,
        /// The first few, in order.
        faults: Vec<PieceFault>,
        /// Whether there may be more.
        is_cut_short: bool,
    },
    /// A solve that only counts needs a step that it has deleted.
    #[error(
        "step {step} in {folder} is needed again, but has been deleted; remove the folder, and \
         start afresh"
    )]
    Deleted {
        /// The folder's path.
        folder: String,
        /// The step.
        step: u64,
    },
}

impl ClusterError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::Pieces { .. } | Self::Deleted { .. } => ErrorKind::Damaged,
            _ => ErrorKind::Input,
        }
    }
}

/// A piece that cannot be used. Running its shard again mends it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PieceFault {
    /// The piece's path.
    pub file: String,
    /// The step that makes it.
    pub step: u64,
    /// The shard that makes it, from 1.
    pub shard: u64,
    /// The number of shards in that step.
    pub shards: u64,
    /// What is wrong.
    pub problem: PieceProblem,
}

/// What is wrong with a piece.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PieceProblem {
    /// It is not there.
    Missing,
    /// It fails a check.
    Damaged {
        /// The part that is wrong.
        part: String,
    },
    /// It is whole, but of another solve, step or shard.
    Foreign,
}

impl fmt::Display for PieceFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = &self.file;
        match &self.problem {
            PieceProblem::Missing => write!(f, "{file} is missing"),
            PieceProblem::Damaged { part } => write!(f, "{file} is damaged: {part}"),
            PieceProblem::Foreign => {
                write!(
                    f,
                    "{file} is foreign: it is of another solve, step or shard"
                )
            }
        }
    }
}
