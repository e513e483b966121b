//! Audits a `.wwt` file of either game.

use std::ops::RangeInclusive;

use super::cards::{AuditSumRules, audit_cells};
use super::finding::{Audited, Counts};
use super::stored_cards::audit_blocks;
use super::wythoff::{audit_pairs, audit_rectangle, audit_square, authority};
use crate::cards::Rules;
use crate::error::Result;
use crate::job::{Job, in_order};
use crate::value::Value;
use crate::verify::verdict::Verdict;
use crate::wwt::{StoredWythoff, SumBlocks, TableFile, TableShape};
use crate::wythoff::{Extent, Piles, Source as _};

/// Checks a table's checksums and digest, then all of its values; and says against what.
pub(crate) fn audit_file(table: &TableFile, job: &Job) -> Result<(Verdict, &'static str)> {
    table.check_integrity(job)?;
    let (audited, against) = match &table.header.game {
        TableShape::Cards { .. } => (audit_cards(table, job)?, "the rules"),
        TableShape::Sums { rules, totals } => (audit_sums(table, rules, totals, job)?, "the rules"),
        TableShape::Wythoff { rules, extent } => {
            (audit_wythoff(table, job)?, authority(rules, extent))
        }
    };
    let verdict = match audited {
        Audited::Sound(counts) => {
            check_trailer(table, counts)?;
            Verdict::new(counts.states, None)
        }
        Audited::Wrong(found) => Verdict::new(0, Some(found)),
    };
    Ok((verdict, against))
}

fn check_trailer(table: &TableFile, Counts { states, losses }: Counts) -> Result<()> {
    let stated = &table.trailer;
    if states == stated.states && losses == stated.losses {
        return Ok(());
    }
    Err(table.damaged(format!(
        "it has {states} states and {losses} losses, but says {} and {}",
        stated.states, stated.losses
    )))
}

fn audit_cards(table: &TableFile, job: &Job) -> Result<Audited<Counts>> {
    let mut counts = Counts::default();
    let audited = audit_blocks(table, 0..table.blocks(), job, |leg| {
        counts += leg.counts;
        Ok(())
    })?;
    Ok(audited.with(counts))
}

fn audit_sums(
    table: &TableFile,
    rules: &Rules,
    totals: &RangeInclusive<u64>,
    job: &Job,
) -> Result<Audited<Counts>> {
    let blocks = SumBlocks::new(table)?;
    let loaded = blocks.load(job)?;
    let Some(game) = AuditSumRules::new(rules, *totals.end(), blocks.length, job)? else {
        return Err(table.wrong_number_of_cells());
    };
    if let Audited::Wrong(found) = audit_cells(&game, rules, &loaded.cells, job)? {
        return Ok(Audited::Wrong(found));
    }
    let count_block = |number| {
        job.check_cancelled()?;
        let block = blocks.block(number)?;
        let counts = game.shares(&loaded.cells, block.cells, *totals.start());
        if counts.states != block.states.into() || counts.losses != block.losses.into() {
            return Err(table.damaged(format!("the counts of block {number} are wrong")));
        }
        Ok(counts)
    };
    let mut all = Counts::default();
    in_order((0..table.blocks()).map(Ok), count_block, |counts| {
        all += counts;
        Ok(true)
    })?;
    Ok(Audited::Sound(all))
}

fn audit_wythoff(table: &TableFile, job: &Job) -> Result<Audited<Counts>> {
    let source = StoredWythoff::new(table)?;
    let rules = source.rules();
    let values = &table.header.values;
    if let &Extent::Bound(bound) = source.extent()
        && rules.rule().is_some()
    {
        let audited = audit_square(rules, bound, values, source.cells()?, job)?;
        // These labels count the losses, and a wrong outcome is the more useful thing to name.
        if matches!(audited, Audited::Sound(_)) {
            source.check_square_labels(job)?;
        }
        return Ok(audited);
    }
    source.check_square_labels(job)?;
    let counted = match audit_pairs(rules, source.extent(), source.pairs()?, job)? {
        Audited::Sound(counted) => counted,
        Audited::Wrong(found) => return Ok(Audited::Wrong(found)),
    };
    let &Extent::Bound(bound) = source.extent() else {
        return Ok(Audited::Sound(Counts {
            states: counted.pairs,
            losses: counted.pairs,
        }));
    };
    if values.iter().any(Value::is_plane) {
        let last = Piles::new(bound, bound);
        if let Audited::Wrong(found) = audit_rectangle(rules, last, values, source.cells()?, job)? {
            return Ok(Audited::Wrong(found));
        }
    }
    Ok(Audited::Sound(Counts {
        states: (u128::from(bound) + 1).pow(2),
        losses: counted.positions,
    }))
}
