//! Which shard to run: one that is named, or that of this task of a Slurm array.
//!
//! When failed tasks are submitted again, Slurm describes the new, smaller array. The original one
//! is then taken from the choice itself, from this task's report, or from a report beside it.

use std::fs;
use std::path::Path;
use std::str::FromStr;

use super::report::Report;
use super::subject::Subject;
use crate::error::{Error, Remedy, Result};
use crate::job::draft::folder_of;
use crate::job::shard::Shard;
use crate::job::slurm::{Array, ArrayTask, Tasks};

/// Which shard to run. Make one from a [`Shard`], or from text:
///
/// | Text | Shard |
/// |---|---|
/// | `3/8` | the third of eight |
/// | `slurm` | that of this task of a Slurm job array |
/// | `slurm:0-7` | the same, with the whole array named, for when only some of its tasks run |
/// | `slurm:0,6,16-32` | likewise, in any form that `sbatch --array` takes |
///
/// ```
/// use whowins::verify::{Shard, ShardChoice};
///
/// assert_eq!("3/8".parse::<ShardChoice>()?, Shard::new(3, 8)?.into());
/// assert!("slurm:0-7".parse::<ShardChoice>().is_ok());
/// # Ok::<(), whowins::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ShardChoice {
    way: Way,
}

#[derive(Clone, Debug, PartialEq)]
enum Way {
    Named(Shard),
    Slurm { named_array: Option<Tasks> },
}

/// The shard that a choice comes to.
pub(crate) struct Chosen {
    pub shard: Shard,
    pub slurm_array: Option<Array>,
    /// Whether reports made this task part of an earlier array, of another size than its own.
    pub reruns_an_array: bool,
}

impl ShardChoice {
    /// `saved` is the report at `path`, if there is one.
    pub(super) fn resolve(
        self,
        subject: &Subject,
        saved: Option<&Report>,
        path: Option<&Path>,
    ) -> Result<Chosen> {
        self.resolve_with(|task| {
            let of_report = saved.and_then(|saved| array_of(saved, task));
            Ok(of_report.or_else(|| array_beside(path?, subject, task)))
        })
    }

    /// For work that any whole array can do. Only what cannot be an array of its own, or is one
    /// task alone, is taken as part of one of the `earlier` arrays.
    pub(crate) fn resolve_among(
        self,
        earlier: impl FnOnce() -> Result<Vec<Array>>,
    ) -> Result<Chosen> {
        self.resolve_with(|task| {
            if task.whole_array().is_some() && task.count != Some(1) {
                return Ok(None);
            }
            Ok(earlier()?
                .into_iter()
                .find(|&array| task.may_belong_to(array)))
        })
    }

    /// `rerun` finds the earlier array that a task runs part of again, if there is one.
    fn resolve_with(
        self,
        rerun: impl FnOnce(&ArrayTask) -> Result<Option<Array>>,
    ) -> Result<Chosen> {
        let named_array = match self.way {
            Way::Slurm { named_array } => named_array,
            Way::Named(shard) => {
                return Ok(Chosen {
                    shard,
                    slurm_array: None,
                    reruns_an_array: false,
                });
            }
        };
        let task = ArrayTask::from_environment()?;
        if let Some(tasks) = named_array {
            return Ok(Chosen {
                shard: tasks.shard_of(task.id)?,
                slurm_array: tasks.array(),
                reruns_an_array: false,
            });
        }
        let array = rerun(&task)?
            .or_else(|| task.whole_array())
            .ok_or_else(|| unknown_array(task.id))?;
        let shard = array.shard_of(task.id)?;
        let differs_in_size = task.count.is_some_and(|count| count != shard.count());
        Ok(Chosen {
            shard,
            slurm_array: Some(array),
            reruns_an_array: differs_in_size,
        })
    }
}

/// A report's array, if `task` could be running part of it again.
fn array_of(report: &Report, task: &ArrayTask) -> Option<Array> {
    let array = report.slurm_array?;
    if !task.may_belong_to(array) {
        return None;
    }
    Some(array)
}

/// Such an array from any report of the same run in the folder of `path`.
fn array_beside(path: &Path, subject: &Subject, task: &ArrayTask) -> Option<Array> {
    for entry in fs::read_dir(folder_of(path)).ok()?.flatten() {
        let other = entry.path();
        if other.extension() == path.extension()
            && other.is_file()
            && let Ok(report) = Report::load(&other)
            && report.subject.is_same(subject)
            && let Some(array) = array_of(&report, task)
        {
            return Some(array);
        }
    }
    None
}

impl From<Shard> for ShardChoice {
    fn from(shard: Shard) -> Self {
        let way = Way::Named(shard);
        Self { way }
    }
}

impl FromStr for ShardChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let way = if text == "slurm" {
            Way::Slurm { named_array: None }
        } else if let Some(array) = text.strip_prefix("slurm:") {
            let named_array = Some(array.parse()?);
            Way::Slurm { named_array }
        } else {
            Way::Named(text.parse()?)
        };
        Ok(Self { way })
    }
}

fn unknown_array(task: u64) -> Error {
    Remedy::NameArray.refuse(format!(
        "task {task} is not in a whole array from 0 or 1, and no report tells which array it reruns"
    ))
}
