//! Solves the outcomes of 256 rows at once, by bit slicing (Biham, 1997).
//!
//! A high card is cheap while a row lies along a vector: it leads to the same cells of another
//! row, so one operation deals with 256 states. A low card is not, since it leads to other bits of
//! the same row, which must be solved first. But the rows of a tier do not depend on each other.
//! After a transpose each vector holds the same cell of 256 rows, and a low card too leads from
//! one whole vector to another:
//!
//! ```text
//!               cells 0 to 255   256 to 511                  rows 0 to 255
//!   row 0      [    vector    ] [  vector  ] ...    cell 0  [    vector   ]
//!   row 1      [    vector    ] [  vector  ] ...    cell 1  [    vector   ]
//!   ...                                             ...
//!              high cards are played here           low cards are played here
//! ```
//!
//! 1. Start each row from its [mask](super::masks) of open states, and clear the losses of its
//!    child rows. What is left are the *candidates*: the states that only a low card can win.
//! 2. [Transpose](super::transpose).
//! 3. [Sweep](super::low_moves) the cells downwards, clearing the losses of the cells that a low
//!    card leads to.
//! 4. Transpose back.
//!
//! A chunk of fewer than 256 rows leaves old bits in the other lanes. They are swept like the
//! rest, but no lane affects another, and they are never counted or read.

use bytemuck::{cast_slice, cast_slice_mut};

use super::counts::Counts;
use super::low_moves::LowMoves;
use super::masks::Masks;
use super::transpose::{GROUP, group_from_tiles, group_into_tiles, transpose_tiles};
use crate::cards::kernels::tier_pair::Chunk;
use crate::cards::tiers::layout::Layout;
use crate::cards::tiers::row::Row;
use crate::math::bits;
use crate::simd::{Isa, LANES, Vector};

/// The mask table is quadratic in the width at worst: 32 MB here.
const MAX_WIDTH: usize = 1 << 14;
/// With this many rows, this kernel is the faster however long the runs are.
const ALWAYS_ENOUGH_ROWS: usize = 64;
/// A row has a child for each high card at most, and a deck has fewer values than this.
const MOST_CHILDREN: usize = 256;
/// Child rows that are read in one pass over a row.
const CHILDREN_PER_PASS: usize = 4;

pub(crate) fn suits_wide_kernel(layout: &Layout) -> bool {
    layout.stride.is_multiple_of(LANES) && layout.width <= MAX_WIDTH
}

/// This kernel takes as long for one row as for 256; the narrow one pays for each run of each row.
pub(super) fn is_faster(layout: &Layout, rows: usize) -> bool {
    suits_wide_kernel(layout) && rows >= layout.run_length().min(ALWAYS_ENOUGH_ROWS)
}

/// What is worked out once for a layout, and shared by all threads.
pub(super) struct Tables {
    masks: Masks,
    low_moves: LowMoves,
}

impl Tables {
    pub(super) fn new(layout: &Layout) -> Self {
        Self {
            masks: Masks::new(layout),
            low_moves: LowMoves::new(layout),
        }
    }
}

/// One thread's working space.
#[derive(Default)]
pub(super) struct Scratch {
    /// A group of rows, and one more for a mask.
    rows: Vec<Vector>,
    /// A vector for each cell.
    cells: Vec<Vector>,
}

#[inline(always)]
pub(super) fn solve(
    isa: impl Isa,
    layout: &Layout,
    tables: &Tables,
    chunk: Chunk<'_, u64>,
    scratch: &mut Scratch,
) -> Counts {
    let mut rows = chunk.rows;
    let output: &mut [Vector] = cast_slice_mut(chunk.items);
    let children: &[Vector] = cast_slice(chunk.children);
    let row_count = rows.count;
    let groups = row_count.div_ceil(GROUP);
    let row_length = layout.stride / LANES;

    let empty = Vector::default();
    scratch.rows.resize((GROUP + 1) * row_length, empty);
    scratch.cells.resize(layout.stride, empty);
    let (group, spare) = scratch.rows.split_at_mut(GROUP * row_length);
    let cells = &mut scratch.cells[..];

    let masks = &tables.masks;
    let mut states = 0;
    let mut buffer = [0; MOST_CHILDREN];
    for index in 0..groups {
        let rows_to_go = row_count - index * GROUP;
        for candidates in group.chunks_exact_mut(row_length).take(rows_to_go) {
            let row = rows.next();
            states += masks.states(row.budget);
            let open = masks.open(isa, layout, row.budget, row.left(), spare);
            let starts = child_starts(&row, row_length, &mut buffer);
            play_high_cards(isa, candidates, open, children, starts);
        }
        group_into_tiles(isa, group, row_length, index, cells);
    }

    transpose_tiles(isa, cells);
    tables.low_moves.sweep(isa, layout, cells);
    transpose_tiles(isa, cells);

    let mut losses = 0;
    let solved_groups = output.chunks_exact_mut(GROUP * row_length).take(groups);
    for (index, solved) in solved_groups.enumerate() {
        group_from_tiles(isa, group, row_length, index, cells);
        // One sequential copy costs less than scattering vectors over rows that are not in cache.
        solved.copy_from_slice(group);
        let rows_in_group = (row_count - index * GROUP).min(GROUP);
        losses += bits::count_ones(cast_slice(&group[..rows_in_group * row_length]));
    }
    Counts { states, losses }
}

/// Where each child of `row` starts among the vectors of the next tier.
#[inline(always)]
fn child_starts<'a>(
    row: &Row,
    row_length: usize,
    buffer: &'a mut [usize; MOST_CHILDREN],
) -> &'a [usize] {
    // Unlike `for`, a fold runs the two parts of the chain of children as two plain loops.
    let count = row.children().fold(0, |count, child| {
        buffer[count] = child.row * row_length;
        count + 1
    });
    &buffer[..count]
}

/// `candidates = open & !(any child)`, for the rows of `children` that begin at `starts`.
#[inline(always)]
fn play_high_cards(
    isa: impl Isa,
    candidates: &mut [Vector],
    open: &[Vector],
    children: &[Vector],
    starts: &[usize],
) {
    // Every row is cut to this one length, so that the inner loop checks no bounds.
    let length = candidates.len();
    let open = &open[..length];
    if starts.is_empty() {
        candidates.copy_from_slice(open);
    }
    for (pass, batch) in starts.chunks(CHILDREN_PER_PASS).enumerate() {
        // A short batch repeats its last child, which changes nothing.
        let child = |index: usize| &children[batch[index.min(batch.len() - 1)]..][..length];
        let a = child(0);
        let b = child(1);
        let c = child(2);
        let d = child(3);
        for at in 0..length {
            let before = if pass == 0 { open[at] } else { candidates[at] };
            let any_loss = isa.or(isa.or(a[at], b[at]), isa.or(c[at], d[at]));
            candidates[at] = isa.without(before, any_loss);
        }
    }
}
