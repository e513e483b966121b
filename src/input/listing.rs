//! The rows of a list that has been read and checked, packed and set aside until they are answered.

use std::iter;

use super::packing::{Unpacker, pack_bytes, pack_number};
use super::row::Row;
use super::sheet::Sheet;
use super::spool::Spool;
use crate::error::Result;
use crate::job::Job;

/// One thread answers rows of about this weight at a time.
const PIECE_WEIGHT: usize = 1 << 18;
/// What any answer weighs: its words, and its keys in JSON.
const ROW_WEIGHT: usize = 100;
/// A packed byte is some digits, which recur in the winning moves, or text that may be escaped.
const WEIGHT_PER_BYTE: usize = 10;

/// Each row is the text that is kept of it, and then its position. Its *weight* is a generous guess
/// at the bytes of its answer.
pub(crate) struct Listing {
    pub kept: Vec<Kept>,
    pub rows: usize,
    spool: Spool,
    row_weight: usize,
    piece: Piece,
    text: Vec<u8>,
}

/// A column that is carried through to the answers.
pub(crate) struct Kept {
    pub column: usize,
    pub label: Vec<u8>,
}

/// Some consecutive rows.
#[derive(Default)]
pub(crate) struct Piece {
    pub rows: usize,
    pub weight: usize,
    pub packed: Vec<u8>,
}

impl Piece {
    /// The same rows in pieces of the usual weight, once each is known to weigh `further_weight`
    /// more. `skip_position` takes a row's position.
    pub(crate) fn cut(&self, further_weight: usize, skip_position: fn(&mut Unpacker)) -> Vec<Self> {
        let row_weight = self.weight / self.rows.max(1) + further_weight;
        let most_rows = (PIECE_WEIGHT / row_weight.max(1)).max(1);
        let mut packed = Unpacker::new(&self.packed);
        let mut pieces = Vec::new();
        for first in (0..self.rows).step_by(most_rows) {
            let rows = most_rows.min(self.rows - first);
            let from_first = packed.rest;
            for _ in 0..rows {
                let _kept_text = packed.bytes();
                skip_position(&mut packed);
            }
            pieces.push(Self {
                rows,
                weight: rows * row_weight,
                packed: from_first[..from_first.len() - packed.rest.len()].to_vec(),
            });
        }
        pieces
    }
}

/// The sheet's columns, but for those whose name `is_read`.
pub(super) fn other_columns(sheet: &Sheet, is_read: impl Fn(&str) -> bool) -> Vec<Kept> {
    let mut kept = Vec::new();
    for column in sheet.inner_columns() {
        if !is_read(&sheet.columns()[column]) {
            let label = sheet.label_bytes(column).to_vec();
            kept.push(Kept { column, label });
        }
    }
    kept
}

impl Listing {
    /// `further_weight` is what the game adds to each row's weight.
    pub(super) fn new(kept: Vec<Kept>, further_weight: usize) -> Self {
        let keys = kept.iter().map(|it| it.label.len() + 2 * WEIGHT_PER_BYTE);
        Self {
            row_weight: ROW_WEIGHT + further_weight + keys.sum::<usize>(),
            kept,
            rows: 0,
            spool: Spool::new(),
            piece: Piece::default(),
            text: Vec::new(),
        }
    }

    /// Adds a row, whose position `pack` appends.
    pub(super) fn push(
        &mut self,
        row: &Row,
        job: &Job,
        pack: impl FnOnce(&mut Vec<u8>),
    ) -> Result<()> {
        self.text.clear();
        for kept in self.kept.iter().take_while(|it| it.column < row.length()) {
            pack_bytes(&mut self.text, row.bytes(kept.column));
        }
        let piece = &mut self.piece;
        let start = piece.packed.len();
        pack_bytes(&mut piece.packed, &self.text);
        pack(&mut piece.packed);
        piece.weight += self.row_weight + WEIGHT_PER_BYTE * (piece.packed.len() - start);
        piece.rows += 1;
        self.rows += 1;
        if piece.weight >= PIECE_WEIGHT {
            job.check_cancelled()?;
            self.end_piece()?;
        }
        Ok(())
    }

    fn end_piece(&mut self) -> Result<()> {
        let mut body = Vec::new();
        pack_number(&mut body, self.piece.weight as u64);
        body.append(&mut self.piece.packed);
        self.spool.push(self.piece.rows as u64, &body)?;
        self.piece.rows = 0;
        self.piece.weight = 0;
        Ok(())
    }

    /// Call after the last row.
    pub(super) fn finish(&mut self) -> Result<()> {
        self.end_piece()?;
        self.spool.flush().map(drop)
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = Result<Piece>> {
        let mut records = self.spool.all_records();
        iter::from_fn(move || {
            let rows = records.advance().transpose()?;
            Some(rows.map(|rows| {
                let mut body = Unpacker::new(records.body());
                Piece {
                    rows: rows as usize,
                    weight: body.number() as usize,
                    packed: body.rest.to_vec(),
                }
            }))
        })
    }

    /// Lets `unpack` take the position of each row in turn, and tells it the row's number.
    pub(crate) fn for_each_position(
        &self,
        job: &Job,
        mut unpack: impl FnMut(u64, &mut Unpacker) -> Result<()>,
    ) -> Result<()> {
        let mut index = 0;
        for piece in self.pieces() {
            job.check_cancelled()?;
            let piece = piece?;
            let mut packed = Unpacker::new(&piece.packed);
            for _ in 0..piece.rows {
                let _kept_text = packed.bytes();
                unpack(index, &mut packed)?;
                index += 1;
            }
        }
        Ok(())
    }
}
