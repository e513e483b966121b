//! Trouble with what a job runs on: threads, memory and files.

use super::kind::ErrorKind;
use crate::words::size;

/// Why a job cannot start, or cannot have what it needs.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JobError {
    /// The system would not start the threads.
    #[error("cannot start {threads} threads: {reason}")]
    ThreadStart {
        /// The number asked for.
        threads: usize,
        /// The system's reason.
        reason: String,
    },
    /// The work does not fit in the memory budget.
    #[error(
        "{work} needs at least {} of memory, and the limit is {}",
        size(*.needed),
        size((*.limit).into())
    )]
    Memory {
        /// What was to be done.
        work: String,
        /// A lower bound on the bytes that it takes.
        needed: u128,
        /// The budget, in bytes.
        limit: u64,
    },
    /// The work fits neither in the memory budget nor in the scratch folder.
    #[error(
        "{work} needs at least {} of memory, and the limit is {}; through disk it needs at least \
         {} in {folder}, and {} is free",
        size(*.memory_needed),
        size((*.limit).into()),
        size(*.needed),
        size((*.free).into())
    )]
    Scratch {
        /// What was to be done.
        work: String,
        /// A lower bound on the bytes that it takes in memory.
        memory_needed: u128,
        /// The budget, in bytes.
        limit: u64,
        /// The scratch folder's path.
        folder: String,
        /// A lower bound on the bytes that it takes there.
        needed: u128,
        /// The free bytes there.
        free: u64,
    },
}

impl JobError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::Memory { .. } | Self::Scratch { .. } => ErrorKind::TooLarge,
            _ => ErrorKind::Input,
        }
    }
}
