//! Distances under any rule, once the losses are known.

use super::domain::Domain;
use super::move_generator::MoveGenerator;
use super::position_set::PositionSet;
use crate::error::Result;
use crate::job::Job;
use crate::wythoff::piles::Piles;

/// The distances, row after row. A winner looks only at the losses, so where those are few, few
/// positions have to look at every move.
pub(super) fn distances(domain: &Domain, losses: &PositionSet, job: &Job) -> Result<Vec<u32>> {
    let columns = domain.columns();
    let mut distances: Vec<u32> = Vec::with_capacity(domain.rows() * columns);
    let mut generator = MoveGenerator::new(domain);
    let task = job.progress.start("rows", domain.rows());
    for n in 0..domain.rows() {
        for m in 0..columns {
            let from = Piles { n, m };
            let is_loss = losses.grid.get(from);
            let mut best: Option<u32> = None;
            generator.for_each(from, (!is_loss).then_some(losses), |to| {
                let distance = distances[to.n * columns + to.m] + 1;
                best = Some(match best {
                    Some(best) if is_loss => best.max(distance),
                    Some(best) => best.min(distance),
                    None => distance,
                });
            })?;
            distances.push(best.unwrap_or(0));
        }
        task.advance(1)?;
    }
    Ok(distances)
}
