//! Trouble with a shard or its report.

/// What is wrong with a shard, its report, or the Slurm array that it belongs to.
#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    /// The report to resume from is about another claim, other rules or other positions.
    #[error("{file} reports on another run ({found})")]
    OtherRun {
        /// The report's path.
        file: String,
        /// The run, as the report records it.
        found: String,
    },
    /// The report to resume from is about another shard of the same run.
    #[error(
        "{file} reports on shard {found_number}/{found_count}, \
         not {expected_number}/{expected_count}"
    )]
    OtherShard {
        /// The report's path.
        file: String,
        /// The number of the shard to run.
        expected_number: u64,
        /// The number of shards that it is one of.
        expected_count: u64,
        /// The number of the report's shard.
        found_number: u64,
        /// The number of shards that it is one of.
        found_count: u64,
    },
    /// Another run is writing the report, or has written it since this one read it.
    #[error("another run is writing {file}")]
    ReportInUse {
        /// The report's path.
        file: String,
    },
    /// The shard is left to Slurm, but the process is no task of a job array.
    #[error("SLURM_ARRAY_TASK_ID is not set, so this is no task of a Slurm job array")]
    NoSlurmTask,
    /// Slurm describes only part of an array, and nothing tells what the whole is.
    #[error(
        "task {task} is not in a whole array from 0 or 1, and no report tells which array it reruns"
    )]
    UnknownArray {
        /// This task's number.
        task: u64,
    },
}
