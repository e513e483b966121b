//! Labels and packs the blocks of a tier, on any thread.

use super::key::KeyFormat;
use crate::cards::Layout;
use crate::error::Result;
use crate::job::PerThread;
use crate::math::bits::count_ones;
use crate::value::{Cells, Planes};
use crate::wwt::blocks::{Codec, Packed};
use crate::wwt::cells::encode_cells;
use crate::wwt::entry::Label;

/// Where a block of card states belongs.
pub(in crate::wwt) struct BlockPlace {
    pub tier: usize,
    /// Its first cell, and the high cards played in the row that has it.
    pub first: usize,
    pub first_row: Vec<u64>,
}

pub(in crate::wwt) struct BlockEncoder {
    keys: KeyFormat,
    planes: Planes,
    codecs: PerThread<Codec>,
}

impl BlockEncoder {
    pub(in crate::wwt) fn new(keys: KeyFormat, planes: Planes) -> Self {
        Self {
            keys,
            planes,
            codecs: PerThread::new(),
        }
    }

    /// `states` is the block's share of them. A table gives all of a tier's to its last block.
    pub(in crate::wwt) fn pack(
        &self,
        layout: &Layout,
        place: BlockPlace,
        cells: &Cells,
        states: u64,
    ) -> Result<Packed> {
        let label = Label {
            part: layout.total,
            tier: place.tier as u64,
            first: place.first as u64,
            states,
            losses: count_ones(&cells.losses),
            count: cells.length as u32,
            key: self.keys.encode(&place.first_row),
        };
        let content = encode_cells(cells, self.planes);
        self.codecs.mine().pack(label, &content)
    }
}
