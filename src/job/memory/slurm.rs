//! The memory that Slurm has granted this task. Many clusters enforce it with no control group,
//! by killing the job.

const MEBIBYTE: u64 = 1 << 20;

/// `variable` gives the value of an environment variable. `None` outside a job with a limit.
pub(super) fn granted(variable: impl Fn(&str) -> Option<String>) -> Option<u64> {
    // A count of tasks is a list such as `2(x3),1`. A limit of 0 asks for the whole node.
    let number = |name: &str| {
        let value = variable(name)?;
        let first: u64 = value.split(['(', ',']).next()?.parse().ok()?;
        (first > 0).then_some(first)
    };
    // The tasks that one `srun` starts on a node share its memory.
    let tasks = number("SLURM_STEP_TASKS_PER_NODE").unwrap_or(1);
    if let Some(per_node) = number("SLURM_MEM_PER_NODE") {
        return Some(per_node.saturating_mul(MEBIBYTE) / tasks);
    }
    let per_cpu = number("SLURM_MEM_PER_CPU")?;
    let cpus = number("SLURM_CPUS_ON_NODE").unwrap_or(1);
    Some(per_cpu.saturating_mul(cpus).saturating_mul(MEBIBYTE) / tasks)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `settings` are `NAME=VALUE` words, each less its `SLURM_`.
    fn mebibytes(settings: &str) -> Option<u64> {
        let variable = |name: &str| {
            let start = format!("{}=", name.strip_prefix("SLURM_")?);
            let mut words = settings.split(' ');
            words.find_map(|word| word.strip_prefix(&start).map(String::from))
        };
        granted(variable).map(|bytes| bytes / MEBIBYTE)
    }

    #[test]
    fn a_limit_is_for_the_node_or_for_each_cpu() {
        assert_eq!(mebibytes("MEM_PER_NODE=500"), Some(500));
        assert_eq!(mebibytes("MEM_PER_CPU=100 CPUS_ON_NODE=4"), Some(400));
        assert_eq!(mebibytes("MEM_PER_CPU=100"), Some(100));
    }

    #[test]
    fn the_tasks_of_a_step_share_it() {
        let settings = "MEM_PER_NODE=500 STEP_TASKS_PER_NODE=2(x3),1";
        assert_eq!(mebibytes(settings), Some(250));
    }

    #[test]
    fn zero_and_nonsense_set_no_limit() {
        for settings in ["", "MEM_PER_NODE=0", "MEM_PER_CPU=much", "CPUS_ON_NODE=4"] {
            assert_eq!(mebibytes(settings), None, "{settings}");
        }
    }
}
