//! Settles how many threads a job starts, and how much memory it has.

use super::memory;
use crate::simd::heap;

/// Room for the deepest expression that the parser accepts.
pub(crate) const STACK_BYTES: usize = 16 << 20;
/// How far the process may go past its limit.
const ALLOWANCE_BYTES: u64 = 16_000_000;
/// Jobs this small are tried however little is free.
const SMALL_JOB_BYTES: u64 = 16 << 20;
/// A thread is only worth starting if there is this much for it to work in.
const WORKING_BYTES_PER_THREAD: u64 = 4 << 20;
/// What a thread touches of its stack, and keeps of the heap, when it has no work.
const IDLE_BYTES_PER_THREAD: u64 = 96 << 10;
/// This many threads fit in the fixed allowance above the memory limit.
const FREE_THREADS: usize = 2;
/// The address space that the C library sets aside for each thread's heap.
const ARENA_BYTES: u64 = 64 << 20;
/// The address space for the threads that catch signals and show progress.
const OTHER_STACKS_BYTES: u64 = 8 << 20;
/// Stacks may take 1/4 of the address space, and the allocator's arenas 1/8.
const STACKS_SHARE: u64 = 4;
const ARENAS_SHARE: u64 = 8;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub threads: usize,
    pub memory: u64,
}

impl Limits {
    /// At most `threads`, and `memory` or else what the system has to give.
    pub(super) fn settle(threads: usize, memory: Option<u64>) -> Self {
        let mut most = Self {
            threads,
            memory: u64::MAX,
        };
        if let Some(bytes) = memory::address_space() {
            most = Self::in_address_space(threads, bytes);
        }
        let by_default = || {
            let free = most.memory.min(memory::free().unwrap_or(u64::MAX));
            free.saturating_sub(ALLOWANCE_BYTES).max(SMALL_JOB_BYTES)
        };
        let memory = memory.unwrap_or_else(by_default);
        let worthwhile = (memory / WORKING_BYTES_PER_THREAD).max(FREE_THREADS as u64);
        Self {
            threads: worthwhile.min(most.threads as u64) as usize,
            memory,
        }
    }

    fn in_address_space(threads: usize, bytes: u64) -> Self {
        let stack = STACK_BYTES as u64;
        let mut threads = (bytes / STACKS_SHARE / stack).clamp(1, threads as u64);
        let mut arenas = (bytes / ARENAS_SHARE / ARENA_BYTES).min(threads);
        if !heap::limit_arenas(arenas as usize) {
            arenas = arenas.max(1);
            threads = arenas;
        }
        let set_aside = threads * stack + arenas * ARENA_BYTES + OTHER_STACKS_BYTES;
        Self {
            threads: threads as usize,
            memory: bytes.saturating_sub(set_aside),
        }
    }

    pub(super) fn bytes_of_threads(self) -> u64 {
        self.threads.saturating_sub(FREE_THREADS) as u64 * IDLE_BYTES_PER_THREAD
    }
}
