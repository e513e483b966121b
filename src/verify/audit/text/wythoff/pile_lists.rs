//! Sequences whose terms are piles of Wythoff's game: the partner of each pile, and the positions
//! of one Grundy value.

use super::places::Bounds;
use super::solved_truth::Truth;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::math::json::integer;
use crate::math::number::at_most;
use crate::value::Value;
use crate::verify::audit::finding::Mismatch;
use crate::verify::audit::text::file::{Covered, TextFile};
use crate::verify::audit::text::record::Record;
use crate::verify::audit::wythoff::{audited_pairs, authority};
use crate::verify::verdict::{Counterexample, Verdict};
use crate::words::grouped;
use crate::wythoff::{Extent, MAX_BOUND, Piles, Rules};

pub(super) fn audit_partners(file: &TextFile, rules: &Rules, job: &Job) -> Result<Covered> {
    let n_column = file.required_column("n")?;
    let m_column = file.required_column("m")?;
    let position_of = |row: &Record| -> Result<Piles<u64>> {
        Ok(Piles::new(
            row.small(n_column, MAX_BOUND)?,
            row.small(m_column, MAX_BOUND)?,
        ))
    };
    let derive = |bounds| Truth::new(rules, bounds, &[], job);
    let truth = file.derive(job, |row| position_of(row).map(Bounds::of), derive)?;
    let mut last_pile = 0;
    let verdict = file.check_rows(job, |row| {
        let Piles { n, m: stated } = position_of(row)?;
        last_pile = last_pile.max(n);
        // Without a rule a row has one loss, so no earlier one need be sought.
        let first = if rules.rule().is_some() { 0 } else { stated };
        let mut mismatch = Mismatch::new("term", integer(stated), "a pile that makes a loss");
        for m in first..=stated {
            let valuation = truth.valuation(Piles::new(n, m));
            if valuation
                .ok_or_else(|| file.out_of_reach())?
                .outcome
                .is_loss()
            {
                if m == stated {
                    return Ok(None);
                }
                mismatch = Mismatch::new("term", integer(stated), integer(m));
                break;
            }
        }
        let command = format!("whowins wythoff {n} {stated}{}", rules.flags());
        Ok(Some(mismatch.at([("index", integer(n))], command)))
    })?;
    let words = format!("partners of piles up to {} ({rules})", grouped(last_pile));
    Ok(covered(verdict, words))
}

/// `is_larger` tells which pile of each position the terms are.
pub(super) fn audit_positions_of(
    file: &TextFile,
    grundy: u64,
    is_larger: bool,
    rules: &Rules,
    job: &Job,
) -> Result<Covered> {
    rules.check_values(&[Value::Grundy])?;
    rules.check_pairs()?;
    let index_column = file.required_column("k")?;
    let term_column = file.required_column(if is_larger { "b" } else { "a" })?;
    let offset = file.offset(index_column)?;
    let derive = |last_place| first_positions(grundy, last_place, rules, job);
    let positions = file.derive(job, |row| row.place(index_column, offset), derive)?;
    let mut last_place = 0;
    let verdict = file.check_rows(job, |row| {
        let place = row.place(index_column, offset)?;
        let position = positions.get(place as usize);
        let position = position.ok_or_else(|| file.out_of_reach())?;
        last_place = last_place.max(place);
        let expected = if is_larger { position.m } else { position.n };
        let stated = row.number(term_column)?;
        if stated == expected.into() {
            return Ok(None);
        }
        let mismatch = Mismatch::new("term", integer(stated), integer(expected));
        Ok(Some(wrong_term(mismatch, offset + place, *position, rules)))
    })?;
    let first = grouped(last_place + 1);
    let mut words = format!("positions of Grundy value {grundy} among the first {first} ({rules})");
    if grundy == 0 && rules.rule().is_some() {
        words += &format!(
            ", checked against {}",
            authority(rules, &Extent::Pairs(0..=last_place))
        );
    }
    Ok(covered(verdict, words))
}

/// The positions n ≤ m of a Grundy value, by n, at least up to the one at `last_place`. The square
/// grows until its first rows each have that value, which a row has at most once.
fn first_positions(
    grundy: u64,
    last_place: u64,
    rules: &Rules,
    job: &Job,
) -> Result<Vec<Piles<u64>>> {
    /// The classic game needs a square of about 2.6 times the number of positions.
    const FIRST_SIDE_PER_PLACE: u64 = 3;
    /// Under a rule a row may never have the value, so the square grows only to so many times that.
    const PATIENCE: u64 = 4;
    const SMALL_SIDE: u64 = 32;
    if grundy == 0 && rules.rule().is_some() {
        let pairs = audited_pairs(rules, last_place, job)?;
        return Ok(pairs
            .iter()
            .map(|pair| Piles::new(pair.a, pair.b as u64))
            .collect());
    }
    let first_side = (FIRST_SIDE_PER_PLACE * last_place)
        .saturating_add(grundy)
        .saturating_add(1);
    let mut last = at_most(&first_side.into(), MAX_BOUND, "the side of a square")?;
    loop {
        let truth = Truth::new(
            rules,
            Bounds::of(Piles::new(last, last)),
            &[Value::Grundy],
            job,
        )?;
        let has_value = |at: &Piles<u64>| {
            truth
                .valuation(*at)
                .is_some_and(|it| it.grundy == Some(grundy))
        };
        let mut positions = Vec::new();
        let mut n = 0;
        while let Some(position) = (0..=last).map(|m| Piles { n, m }).find(has_value) {
            job.check_cancelled()?;
            if n <= position.m {
                positions.push(position);
            }
            n += 1;
        }
        if positions.len() as u64 > last_place {
            return Ok(positions);
        }
        if rules.rule().is_some() && last > PATIENCE * first_side.max(SMALL_SIDE) {
            return Err(Error::too_large(format!(
                "row {n} has no position of Grundy value {grundy} up to m = {last}, so the terms \
                 after it cannot be numbered"
            )));
        }
        last += last.div_ceil(2);
    }
}

fn wrong_term(mismatch: Mismatch, index: u64, at: Piles<u64>, rules: &Rules) -> Counterexample {
    let Piles { n, m } = at;
    let command = format!("whowins wythoff {n} {m} --with grundy{}", rules.flags());
    mismatch.at([("index", integer(index))], command)
}

fn covered(verdict: Verdict, words: String) -> Covered {
    if verdict.holds() {
        return Covered::holding(verdict, words);
    }
    Covered::failing(verdict, None)
}
