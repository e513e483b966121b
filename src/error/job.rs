//! Trouble with what a job runs on: memory and disk.

use crate::words::size;

/// Why a job cannot have the room that it needs.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JobError {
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
