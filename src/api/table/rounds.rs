//! Sends the answers to a list a few megabytes at a time, however many threads there are.

use std::iter;

use crate::error::Result;
use crate::input::listing::{Listing, Piece};
use crate::input::packing::{Unpacker, pack_number};
use crate::input::sorter::{Merge, Sorted};
use crate::interface::{Consumer, Rows};
use crate::job::{Job, PieceSize};
use crate::value::{Outcome, Valuation};

/// The weight of the rows whose answers may be in memory together.
const ROUND_WEIGHT: usize = 6 << 20;

/// Some rows, and what was found for them beforehand.
pub(super) struct Unit {
    pub piece: Piece,
    pub found: Vec<u8>,
}

fn unit_of(piece: Piece, findings: Option<&mut Merge>) -> Result<Unit> {
    let mut found = Vec::new();
    if let Some(findings) = findings {
        for _ in 0..piece.rows {
            if let Some(record) = findings.next_record()? {
                found.extend_from_slice(record.body);
            }
        }
    }
    Ok(Unit { piece, found })
}

/// Sends the rows that `fill` makes of the listing's `pieces`. `found` has a
/// record for each row, keyed by its number.
pub(super) fn send_answers(
    listing: &Listing,
    pieces: impl Iterator<Item = Result<Piece>>,
    found: Option<&Sorted>,
    consumer: &mut dyn Consumer,
    job: &Job,
    fill: impl Fn(&Unit, &mut Rows) -> Result<()> + Sync,
) -> Result<()> {
    let task = job.progress.start("positions", listing.rows);
    let mut findings = found.map(Sorted::merge).transpose()?;
    let mut pieces = pieces.peekable();
    while pieces.peek().is_some() {
        let mut weight = 0;
        let round = iter::from_fn(|| {
            let piece = pieces.next_if(|_| weight < ROUND_WEIGHT)?;
            weight += piece.as_ref().map_or(0, |piece| piece.weight);
            Some(piece.and_then(|piece| unit_of(piece, findings.as_mut())))
        });
        consumer.take_each(PieceSize::USUAL_BYTES, round, |unit, rows| {
            fill(&unit, rows)?;
            task.advance(unit.piece.rows as u64)
        })?;
    }
    Ok(())
}

/// A value that was not solved comes back as 0, and is not shown.
pub(super) fn pack_valuation(packed: &mut Vec<u8>, valuation: &Valuation) {
    pack_number(packed, valuation.outcome.is_loss().into());
    pack_number(packed, valuation.distance.unwrap_or(0));
    pack_number(packed, valuation.grundy.unwrap_or(0));
    pack_number(packed, valuation.strength.unwrap_or(0.0).to_bits());
}

pub(super) fn unpack_valuation(packed: &mut Unpacker) -> Valuation {
    Valuation {
        outcome: match packed.number() {
            0 => Outcome::Win,
            _ => Outcome::Loss,
        },
        distance: Some(packed.number()),
        grundy: Some(packed.number()),
        strength: Some(f64::from_bits(packed.number())),
    }
}
