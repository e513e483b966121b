//! The shards that have yet to run.

use super::folder::Folder;
use super::step::{PieceSet, open_piece};
use crate::cards::Diagram;
use crate::error::Result;
use crate::job::Job;
use crate::job::shard::Shard;

/// A step that is not finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Todo {
    step: u64,
    shards: Vec<Shard>,
}

impl Todo {
    /// The step, from 1.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// The shards of it to run, in order. There is at least one, and all have the same count.
    pub fn shards(&self) -> &[Shard] {
        &self.shards
    }
}

/// Shows `visit` each unfinished step in order. A step that is begun keeps its number of shards;
/// any other gets `most_shards`, or one for each block if it has fewer.
pub(crate) fn todo(
    folder: &Folder,
    most_shards: u64,
    job: &Job,
    mut visit: impl FnMut(Todo) -> Result<()>,
) -> Result<()> {
    for step in (1..=folder.steps()).filter(|&step| !folder.is_retired(step)) {
        job.check_cancelled()?;
        let mut sets = PieceSet::all(folder, step)?;
        if sets.is_empty() {
            let rows = Diagram::new(&folder.layout, folder.tier_of(step), job)?.rows();
            sets.push(PieceSet {
                shards: folder.blocks_in(rows).min(most_shards).max(1),
                ..PieceSet::default()
            });
        }
        let mut fewest: Option<Vec<Shard>> = None;
        for set in &sets {
            let lacking = lacking_in(set, folder, step, job)?;
            if fewest
                .as_ref()
                .is_none_or(|fewest| lacking.len() < fewest.len())
            {
                fewest = Some(lacking);
            }
        }
        if let Some(shards) = fewest.filter(|shards| !shards.is_empty()) {
            visit(Todo { step, shards })?;
        }
    }
    Ok(())
}

fn lacking_in(set: &PieceSet, folder: &Folder, step: u64, job: &Job) -> Result<Vec<Shard>> {
    let bytes = u128::from(set.shards) * 2 * size_of::<Shard>() as u128;
    job.require(bytes, || format!("a list of {} shards", set.shards))?;
    let mut lacking = Vec::new();
    for shard in set.each_shard() {
        let number = shard.number();
        let may_be_sound = set.present.contains(&number) && !set.marked.contains(&number);
        if !may_be_sound || open_piece(folder, step, shard)?.is_err() {
            lacking.push(shard);
        }
    }
    Ok(lacking)
}
