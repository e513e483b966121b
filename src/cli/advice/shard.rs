//! Advice on a [`ShardError`].

use whowins::error::ShardError;

const NO_SLURM_TASK: &str = "--shard slurm needs SLURM_ARRAY_TASK_ID; run it in a job array \
    (sbatch --array=0-7), or give --shard I/N";

pub(super) fn message(error: &ShardError) -> String {
    match error {
        ShardError::OtherRun { .. } => format!("{error}; choose another --report, or remove it"),
        ShardError::OtherShard { .. } => format!("{error}; give each shard its own --report"),
        ShardError::ReportInUse { .. } => {
            format!("{error}; wait for it, or give each shard its own --report")
        }
        ShardError::NoSlurmTask => NO_SLURM_TASK.into(),
        ShardError::UnknownArray { .. } => {
            format!("{error}; name that array, as in --shard slurm:0-7")
        }
    }
}
