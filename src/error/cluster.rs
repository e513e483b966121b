//! Trouble with a piece of a solve that is split over a cluster.

use std::fmt;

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
