//! The file that one shard makes: consecutive blocks of a tier, each as a table stores it.
//!
//! ```text
//!   entry, block | entry, block | ... | offsets | summary (JSON) | CRC-32 | length | magic
//!                                       8 each                      4        4        8
//! ```
//!
//! The offsets are those of the entries, and the length is that of the summary with its CRC-32.
//! Every byte is checked, the offsets by the entries that they lead to. No label has its share of
//! the states yet, since a table gives all of a tier's to its last block.

use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::Folder;
use crate::error::{Error, Result};
use crate::job::Reservation;
use crate::job::output::Output;
use crate::job::shard::Shard;
use crate::job::slurm::Array;
use crate::value::{Census, Value};
use crate::wwt::blocks::{BlockFile, Packed};
use crate::wwt::entry::Entry;
use crate::wwt::fields::{field, sealed, unsealed};
use crate::wwt::open::open_ordinary;

const MAGIC: [u8; 8] = *b"\x89WWP\r\n\x1a\n";
const OFFSET_BYTES: usize = size_of::<u64>();
const LENGTH_BYTES: usize = size_of::<u32>();
const END_BYTES: usize = LENGTH_BYTES + MAGIC.len();
/// A summary takes far less than this, but for the histogram of a long game's distances.
const USUAL_SUMMARY_BYTES: u64 = 1 << 20;
/// The most that a count in a histogram takes in JSON.
const BYTES_PER_COUNT: u64 = 21;

/// What a piece says of itself.
#[derive(Serialize, Deserialize)]
pub(super) struct Summary {
    identity: String,
    step: u64,
    shard: u64,
    shards: u64,
    /// The array whose task made it, so that another of its tasks can run again alone.
    pub slurm_array: Option<Array>,
    /// Numbered within the tier.
    pub blocks: Range<u64>,
    /// The counts of the rows that start in those blocks.
    states: u64,
    losses: u64,
    distance: Vec<u64>,
    grundy: Vec<u64>,
}

impl Summary {
    pub(super) fn new(folder: &Folder, step: u64, shard: Shard, census: &Census) -> Self {
        let histogram = |value| census.histogram(value).unwrap_or_default().to_vec();
        Self {
            identity: folder.identity.clone(),
            step,
            shard: shard.number(),
            shards: shard.count(),
            slurm_array: None,
            blocks: 0..0,
            // The counts of one tier fit in 64 bits.
            states: census.states as u64,
            losses: census.losses as u64,
            distance: histogram(Value::Distance),
            grundy: histogram(Value::Grundy),
        }
    }

    pub(super) fn is_of(&self, folder: &Folder, step: u64, shard: Shard) -> bool {
        self.identity == folder.identity
            && self.step == step
            && self.shard == shard.number()
            && self.shards == shard.count()
    }

    /// Adds its counts, with a histogram for each of `values` that has one.
    pub(super) fn add_to(&self, census: &mut Census, values: &[Value]) {
        census.states += u128::from(self.states);
        census.losses += u128::from(self.losses);
        for &value in values {
            let counts = match value {
                Value::Distance => &self.distance,
                Value::Grundy => &self.grundy,
                Value::Moves | Value::Strength => continue,
            };
            census.add_counts(value, counts.iter().copied().enumerate());
        }
    }
}

/// A piece while it is written. Dropping it leaves nothing behind.
pub(super) struct PieceWriter {
    output: Output,
    length: u64,
    offsets: Vec<u8>,
    _memory: Reservation,
}

impl PieceWriter {
    pub(super) fn create(path: &Path, blocks: u64) -> Result<Self> {
        let bytes = u128::from(blocks) * OFFSET_BYTES as u128;
        let mut memory = Reservation::default();
        memory.resize(bytes, || format!("a piece of {blocks} blocks"))?;
        Ok(Self {
            output: Output::create(Some(path))?,
            length: 0,
            offsets: Vec::with_capacity(bytes as usize),
            _memory: memory,
        })
    }

    pub(super) fn append(&mut self, mut block: Packed) -> Result<()> {
        block.entry.offset = self.length;
        self.offsets.extend(self.length.to_le_bytes());
        let entry = block.entry.encode();
        self.output.write(&entry)?;
        self.output.write(&block.stored)?;
        self.length += (entry.len() + block.stored.len()) as u64;
        Ok(())
    }

    pub(super) fn finish(mut self, summary: &Summary) -> Result<()> {
        // Only a map whose keys are not strings can fail, and a summary has none.
        let mut end = sealed(serde_json::to_vec(summary).unwrap_or_default());
        end.extend((end.len() as u32).to_le_bytes());
        end.extend(MAGIC);
        self.output.write(&self.offsets)?;
        self.output.write(&end)?;
        self.output.finish()
    }
}

/// A piece, open for reading. Any fault in it is an [`Error::Damaged`].
pub(super) struct Piece {
    pub file: BlockFile,
    pub summary: Summary,
    /// Where the offsets start.
    offsets_at: u64,
}

impl Piece {
    /// Reads and checks only the summary.
    pub(super) fn open(path: &Path, folder: &Folder) -> Result<Self> {
        let file = open_ordinary(path)?;
        let cut_short = || file.damaged("it is cut short, or its summary fails its checksum");
        let end = file.read_end(END_BYTES)?;
        let end = end
            .filter(|end| end.ends_with(&MAGIC))
            .ok_or_else(cut_short)?;
        let length = u32::from_le_bytes(field(&end, 0));
        let most_counts = folder.layout.largest_distance();
        if u64::from(length) > USUAL_SUMMARY_BYTES + BYTES_PER_COUNT * most_counts {
            return Err(cut_short());
        }
        let bytes = file
            .read_end(length as usize + END_BYTES)?
            .ok_or_else(cut_short)?;
        let json = unsealed(&bytes[..length as usize]).ok_or_else(cut_short)?;
        let summary: Summary = serde_json::from_slice(json).map_err(|_| cut_short())?;

        let blocks = summary.blocks.end.checked_sub(summary.blocks.start);
        let offset_bytes = blocks.and_then(|blocks| blocks.checked_mul(OFFSET_BYTES as u64));
        let summary_at = file.length - bytes.len() as u64;
        let offsets_at = offset_bytes.and_then(|bytes| summary_at.checked_sub(bytes));
        let offsets_at = offsets_at.ok_or_else(cut_short)?;
        if summary.blocks.is_empty() && offsets_at > 0 {
            return Err(file.damaged("it has bytes that belong to no block"));
        }
        Ok(Self {
            file,
            summary,
            offsets_at,
        })
    }

    /// The entry of one of its blocks, in a tier of `length` cells.
    pub(super) fn entry(&self, block: u64, length: usize, folder: &Folder) -> Result<Entry> {
        let header = &folder.header;
        let offset = self.offset_of(block)?;
        let Some(entry) = self.file.entry_at(offset, header.entry_bytes())? else {
            return Err(self.lacks(block));
        };
        let block_cells = header.block_cells as u64;
        let first = block.saturating_mul(block_cells);
        let end = first.saturating_add(block_cells).min(length as u64);
        let next_offset = offset + header.entry_bytes() as u64 + u64::from(entry.stored_bytes);
        let label = &entry.label;
        let is_in_place = entry.offset == offset
            && next_offset == self.offset_of(block + 1)?
            && label.tier == folder.tier_of(self.summary.step) as u64
            && label.first == first
            && label.end() == end;
        if !is_in_place {
            return Err(self.file.out_of_place(&entry));
        }
        Ok(entry)
    }

    /// Where a block starts; for the one after the last, where that ends.
    fn offset_of(&self, block: u64) -> Result<u64> {
        let blocks = &self.summary.blocks;
        if block == blocks.end {
            return Ok(self.offsets_at);
        }
        if !blocks.contains(&block) {
            return Err(self.lacks(block));
        }
        let at = self.offsets_at + (block - blocks.start) * OFFSET_BYTES as u64;
        match self.file.read(at, OFFSET_BYTES)? {
            Some(bytes) => Ok(u64::from_le_bytes(field(&bytes, 0))),
            None => Err(self.lacks(block)),
        }
    }

    fn lacks(&self, block: u64) -> Error {
        self.file
            .damaged(format!("the entry of block {block} fails its checksum"))
    }
}
