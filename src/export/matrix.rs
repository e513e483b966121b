//! The Wythoff square of one value, straight into a caller's memory.

use rayon::prelude::*;

use super::producers::square::square_cells;
use super::selection::Selection;
use crate::error::{Error, ExportError, Result};
use crate::job::Job;
use crate::math::bits;
use crate::value::Value;
use crate::wythoff::{Extent, Source};

/// So many rows are mirrored together, which keeps a cache line of each in the first-level cache.
const ROWS_IN_BAND: usize = 64;

/// `selection` has passed [`Selection::check_wythoff`] as a matrix.
pub(crate) fn fill_matrix(
    source: &dyn Source,
    selection: &Selection,
    matrix: &mut [u32],
    job: &Job,
) -> Result<()> {
    let Extent::Bound(bound) = *source.extent() else {
        return Err(ExportError::MatrixOfPairs.into());
    };
    let cells = u128::from(bound + 1).pow(2);
    let room = matrix.len();
    if cells != room as u128 {
        return Err(Error::invalid(format!(
            "the matrix has {cells} cells, and there is room for {room}"
        )));
    }
    // Fresh memory is not resident until it is written.
    let _memory = job.reserve(size_of_val(matrix) as u128, || "the matrix".into())?;
    let value = selection.matrix_value()?;
    if let Some(value) = value
        && source.fill_upper_half(value, matrix)?
    {
        return mirror(matrix, bound as usize + 1, job);
    }
    let task = job.progress.start("positions", cells);
    let mut filled = 0;
    for piece in square_cells(source, bound, value.is_some())? {
        let piece = piece?;
        let slots = &mut matrix[filled..][..piece.length];
        // No value passes n + m, and a side that fits in memory is far below 2^31.
        let narrow = |number: u64| number as u32;
        match value {
            None => bits::unpack(&piece.losses, 0, slots, |is_loss| u32::from(!is_loss)),
            Some(Value::Distance) => piece.distance.unpack(0, slots, narrow),
            Some(_) => piece.grundy.unpack(0, slots, narrow),
        }
        filled += piece.length;
        task.advance(piece.length as u64)?;
    }
    Ok(())
}

/// Copies each cell with n < m to its mirror image.
fn mirror(matrix: &mut [u32], side: usize, job: &Job) -> Result<()> {
    let mut lefts: Vec<&mut [u32]> = Vec::new();
    let mut rights: Vec<&[u32]> = Vec::new();
    for (n, row) in matrix.chunks_mut(side).enumerate() {
        let (left, from_diagonal) = row.split_at_mut(n);
        lefts.push(left);
        rights.push(from_diagonal);
    }
    let bands = lefts.par_chunks_mut(ROWS_IN_BAND).with_max_len(1);
    bands.try_for_each(|band| {
        // The left part of row n has n cells.
        let first = band[0].len();
        let last = first + band.len() - 1;
        for (m, right) in rights[..last].iter().enumerate() {
            let first_below = first.max(m + 1);
            let images = &right[first_below - m..];
            for (left, &image) in band[first_below - first..].iter_mut().zip(images) {
                left[m] = image;
            }
        }
        job.check_cancelled()
    })
}
