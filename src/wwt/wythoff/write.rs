//! Solves Wythoff's game into a table, and carries on from the blocks of an earlier run.

use std::iter;

use super::bounds::BlockBounds;
use super::pairs::{pack_pairs, read_pairs};
use super::parts::{PAIRS, SQUARE};
use super::recut::{CellBlock, CellBlocks, PairBlock, PairBlocks};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::math::bits;
use crate::value::{Cells, Planes};
use crate::wwt::blocks::{Packed, pack};
use crate::wwt::cells::encode_cells;
use crate::wwt::entry::{Entry, Label};
use crate::wwt::saved::{Saved, Stretch};
use crate::wwt::shape::TableShape;
use crate::wwt::writer::Writer;
use crate::wythoff::grid::SlabSolver;
use crate::wythoff::{Extent, Pair, Solving, Stream};

pub(crate) fn write_wythoff(writer: &mut Writer, job: &Job) -> Result<()> {
    let header = writer.header.clone();
    let TableShape::Wythoff { rules, extent } = &header.game else {
        return Err(Error::invalid("this is no Wythoff table"));
    };
    let solving = Solving::new(rules, extent.clone(), &header.values, job)?;
    if !header.has_pairs() {
        return write_board(writer, &solving, job);
    }
    // Made first, so that a square that cannot fit is refused before any work.
    let square = if header.has_square() {
        Some(solving.square()?)
    } else {
        None
    };
    let saved = writer.take_saved();
    write_pairs(writer, &solving, extent, saved.as_ref(), job)?;
    if let Some(square) = square {
        write_square(writer, square, saved.as_ref(), job)?;
    }
    Ok(())
}

fn write_pairs(
    writer: &mut Writer,
    solving: &Solving,
    extent: &Extent,
    saved: Option<&Saved>,
    job: &Job,
) -> Result<()> {
    let mut written = 0;
    let mut earlier: Stream<Vec<Pair>> = Box::new(iter::empty());
    if let Some(saved) = saved {
        written = end_of(saved, PAIRS);
        earlier = Box::new(entries_of(saved, PAIRS).map(|entry| {
            job.check_cancelled()?;
            read_pairs(&saved.file, &entry?, extent)
        }));
    }
    let blocks = PairBlocks::new(solving.pairs_after(written, earlier)?, written);
    let pack = |block: PairBlock| pack_pairs(block.first, &block.pairs, extent);
    writer.append_each(blocks, pack, job)
}

/// The solver takes saved cells back in whole rows, but a block may end within a row. That row is
/// solved again, and its cells that are in the file already are left out.
fn write_square(
    writer: &mut Writer,
    mut square: SlabSolver,
    saved: Option<&Saved>,
    job: &Job,
) -> Result<()> {
    let planes = writer.header.planes;
    let mut written = 0;
    let mut unfinished_row = Cells::default();
    if let Some(saved) = saved {
        written = end_of(saved, SQUARE);
        for entry in entries_of(saved, SQUARE) {
            job.check_cancelled()?;
            let cells = saved.file.cells(&entry?, planes)?;
            unfinished_row.append(&cells, 0..cells.length);
            unfinished_row = square.replay(&unfinished_row);
        }
    }
    let blocks = CellBlocks::new(
        square.into_cells(None),
        unfinished_row.length,
        written,
        writer.header.block_cells,
    );
    writer.append_each(blocks, |block| pack_cells(&block, 0, planes), job)
}

/// Under a rule, the square is solved as a whole. So saved blocks spare only their own packing.
fn write_board(writer: &mut Writer, solving: &Solving, job: &Job) -> Result<()> {
    let planes = writer.header.planes;
    let saved = writer.take_saved();
    let written = saved.map_or(0, |saved| end_of(&saved, SQUARE));
    let table = solving.table()?;
    let unsaved = written..table.cell_count();
    let blocks = CellBlocks::new(table.stream(unsaved), 0, written, writer.header.block_cells);
    let pack = |block: CellBlock| {
        let losses = bits::count_ones(&block.cells.losses);
        pack_cells(&block, losses, planes)
    };
    writer.append_each(blocks, pack, job)
}

/// `losses` is the block's share of the table's, which is 0 if pairs have counted them.
fn pack_cells(block: &CellBlock, losses: u64, planes: Planes) -> Result<Packed> {
    let label = Label {
        part: SQUARE,
        first: block.first,
        losses,
        count: block.cells.length as u32,
        key: vec![0; BlockBounds::KEY_BYTES],
        ..Label::default()
    };
    pack(label, &encode_cells(&block.cells, planes))
}

fn stretch_of(saved: &Saved, part: u64) -> Option<&Stretch> {
    let mut stretches = saved.latest.iter();
    stretches.rfind(|stretch| stretch.last.label.part == part)
}

fn entries_of(saved: &Saved, part: u64) -> impl Iterator<Item = Result<Entry>> {
    let stretch = stretch_of(saved, part);
    stretch
        .into_iter()
        .flat_map(|stretch| saved.entries(stretch))
}

/// How many pairs or cells of a part are saved.
fn end_of(saved: &Saved, part: u64) -> u64 {
    stretch_of(saved, part).map_or(0, |stretch| stretch.last.label.end())
}
