//! The Grundy values G(n, n) of the classic game, with one bit of memory for each position.
//!
//! Solving row by row, every column and diagonal has to remember a set of up to 2N values. Here
//! the order is turned round. The values are assigned 64 at a time, lowest first, each 64 in one
//! *pass* over the rows. A line then remembers one word: which of those 64 it has. All
//! that lasts from pass to pass is whether a cell has a value yet.
//!
//! A cell that has none was refused every lower value, so it takes the least of the 64 that its
//! row, its column and its diagonal all lack, if there is one. That is the mex. By symmetry only
//! the cells with n <= m are solved, and row n starts with the values of column n.
//!
//! The rows are cut into slabs, and the passes follow each other down them, one slab apart:
//!
//! ```text
//!            step 0   step 1   step 2   step 3
//!   slab 0   pass 0   pass 1   pass 2   pass 3
//!   slab 1            pass 0   pass 1   pass 2        one step's sweeps run in parallel
//!   slab 2                     pass 0   pass 1
//! ```

mod pass;
mod slab;

use std::collections::VecDeque;

use self::pass::Pass;
use self::slab::Slab;
use super::grid::{MAX_PILE_SUM, piles_too_large};
use crate::error::Result;
use crate::job::{Job, Lease, map_each, spans};
use crate::simd::dispatch;
use crate::words::grouped;

/// Slabs differ much in their work, so each thread needs several.
const SLABS_PER_THREAD: usize = 8;

/// G(n, n) for each n up to `bound`.
pub(crate) fn grundy_values(bound: u64, job: &Job) -> Result<Vec<u32>> {
    if bound > MAX_PILE_SUM / 2 {
        return Err(piles_too_large());
    }
    let what = || format!("the Grundy diagonal up to {}", grouped(bound));
    let _memory = job.reserve(Slab::bytes_of_all(bound) + Pass::bytes(bound), what)?;
    let side = bound as usize + 1;
    let mut further_passes = Lease::default();
    let most_slabs = SLABS_PER_THREAD * rayon::current_num_threads();
    let slab_count = further_passes.renew_for(most_slabs, Pass::bytes(bound) as usize);
    let rows_per_slab = side.div_ceil(slab_count) as u64;
    let mut slabs: Vec<Slab> = spans(0..bound + 1, rows_per_slab)
        .map(|rows| Slab::new(rows.start as usize..rows.end as usize, side))
        .collect();

    let task = job
        .progress
        .start("positions", side as u128 * (side as u128 + 1) / 2);
    // The newest is in front.
    let mut passes = VecDeque::new();
    let mut next_value = 0;
    while !slabs.iter().all(Slab::has_its_diagonal) {
        passes.truncate(slabs.len() - 1);
        passes.push_front(Pass::new(next_value, side));
        next_value += Pass::VALUES;
        let sweeps = slabs.iter_mut().zip(&mut passes);
        let valued = map_each(sweeps, |(slab, pass)| {
            dispatch!(job.level, |_| slab.sweep(pass))
        });
        task.advance(valued.iter().sum())?;
    }
    Ok(slabs.into_iter().flat_map(Slab::into_diagonal).collect())
}
