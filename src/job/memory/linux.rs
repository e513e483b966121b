//! Reads the limits on memory from `/proc` and the control groups. `root` is `/`, but for tests.

use std::fs;
use std::path::{Path, PathBuf};

const KIBIBYTE: u64 = 1024;

/// A resource limit, and the line of the process's status that counts against it.
struct ResourceLimit {
    name: &'static str,
    usage: &'static str,
}

const RESOURCE_LIMITS: [ResourceLimit; 2] = [
    ResourceLimit {
        name: "Max address space",
        usage: "VmSize:",
    },
    ResourceLimit {
        name: "Max data size",
        usage: "VmData:",
    },
];

/// What one version of the control groups calls things.
struct Version {
    file_system: &'static str,
    /// Its name in a list of controllers. Version 2 has one hierarchy, with an empty list.
    controller: &'static str,
    /// The files that hold a limit. Past `memory.high`, the group is throttled almost to a stop.
    limits: &'static [&'static str],
    usage: &'static str,
    /// The lines of `memory.stat` for caches, which give way on demand.
    caches: &'static [&'static str],
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: "memory",
        limits: &["memory.limit_in_bytes"],
        usage: "memory.usage_in_bytes",
        caches: &["total_active_file ", "total_inactive_file "],
    },
    Version {
        file_system: "cgroup2",
        controller: "",
        limits: &["memory.max", "memory.high"],
        usage: "memory.current",
        caches: &["active_file ", "inactive_file ", "slab_reclaimable "],
    },
];

pub(super) fn free(root: &Path) -> Option<u64> {
    let machine = number_after(&read(root, "proc/meminfo"), "MemAvailable:");
    let mut amounts = Vec::from_iter(machine.map(|free| free * KIBIBYTE));
    let groups = read(root, "proc/self/cgroup");
    let mounts = read(root, "proc/self/mountinfo");
    for version in &VERSIONS {
        for folder in version.enclosing_groups(&groups, &mounts) {
            let folder = root.join(folder.strip_prefix("/").unwrap_or(&folder));
            amounts.extend(version.left_in(&folder));
        }
    }
    amounts.into_iter().min()
}

pub(super) fn address_space(root: &Path) -> Option<u64> {
    let limits = read(root, "proc/self/limits");
    let left = |resource: &ResourceLimit| {
        let limit = number_after(&limits, resource.name)?;
        let used = number_after(&read(root, "proc/self/status"), resource.usage);
        Some(limit.saturating_sub(used.unwrap_or(0) * KIBIBYTE))
    };
    RESOURCE_LIMITS.iter().filter_map(left).min()
}

impl Version {
    /// The folders of this process's group and of those above it, as far up as they are mounted.
    fn enclosing_groups(&self, groups: &str, mounts: &str) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        let Some(own) = groups.lines().find_map(|line| self.group_in(line)) else {
            return folders;
        };
        for mount in mounts.lines().filter_map(|line| self.mount_in(line)) {
            // A container may show its own group as the top, under a name that says nothing.
            let below_top = own.strip_prefix(&mount.top).unwrap_or(Path::new(""));
            folders.extend(below_top.ancestors().map(|group| mount.point.join(group)));
        }
        folders
    }

    /// Reads a line such as `4:cpu,memory:/slurm/job_7`.
    fn group_in<'a>(&self, line: &'a str) -> Option<&'a Path> {
        let (_number, rest) = line.split_once(':')?;
        let (controllers, group) = rest.split_once(':')?;
        self.is_among(controllers).then_some(Path::new(group))
    }

    /// Reads a line such as `36 25 0:31 /top /sys/fs/cgroup/memory rw - cgroup none rw,memory`.
    fn mount_in(&self, line: &str) -> Option<Mount> {
        const FIELDS_BEFORE_TOP: usize = 3;
        let (place, kind) = line.split_once(" - ")?;
        let (file_system, rest) = kind.split_once(' ')?;
        let (_source, options) = rest.split_once(' ')?;
        let has_memory = self.controller.is_empty() || self.is_among(options);
        if file_system != self.file_system || !has_memory {
            return None;
        }
        let mut paths = place.split(' ').skip(FIELDS_BEFORE_TOP).map(unescaped);
        Some(Mount {
            top: paths.next()?,
            point: paths.next()?,
        })
    }

    fn is_among(&self, list: &str) -> bool {
        list.split(',').any(|name| name == self.controller)
    }

    /// `None` for a group with no limit.
    fn left_in(&self, folder: &Path) -> Option<u64> {
        let limit_in = |file: &&str| number_after(&read(folder, file), "");
        let own_limit = self.limits.iter().filter_map(limit_in).min()?;
        let statistics = read(folder, "memory.stat");
        // Version 1 also tells of the groups above that are out of sight.
        let inherited = number_after(&statistics, "hierarchical_memory_limit ");
        let limit = own_limit.min(inherited.unwrap_or(u64::MAX));
        let mut used = number_after(&read(folder, self.usage), "").unwrap_or(0);
        for cache in self.caches {
            used = used.saturating_sub(number_after(&statistics, cache).unwrap_or(0));
        }
        Some(limit.saturating_sub(used))
    }
}

/// The group `top`, and all below it, are in the folder `point`.
struct Mount {
    top: PathBuf,
    point: PathBuf,
}

fn unescaped(path: &str) -> PathBuf {
    path.replace(r"\040", " ").replace(r"\134", r"\").into()
}

/// A file that cannot be read sets no limit.
fn read(folder: &Path, name: &str) -> String {
    let bytes = fs::read(folder.join(name)).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The first word after `start`, in the first line that has it; `None` for one such as `max`.
fn number_after(text: &str, start: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(start))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    /// A machine with 1,024,000 bytes free. Each line of `files` is a path, `=` and its content,
    /// in which `|` ends a line.
    fn machine(files: &str) -> TempDir {
        let root = tempfile::tempdir().unwrap();
        let meminfo = "proc/meminfo = MemFree: 1 kB|MemAvailable:  1000 kB";
        for line in files.lines().chain([meminfo]) {
            let (name, content) = line.trim().split_once(" = ").unwrap();
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content.replace('|', "\n") + "\n").unwrap();
        }
        root
    }

    #[test]
    fn with_no_limit_the_machine_decides() {
        let root = machine(
            "proc/self/cgroup = 0::/a
             proc/self/mountinfo = 1 1 0:1 / /cg rw shared:4 - cgroup2 cgroup2 rw
             proc/self/limits = Max address space  unlimited  unlimited  bytes
             cg/a/memory.max = max",
        );
        assert_eq!(free(root.path()), Some(1_024_000));
        assert_eq!(address_space(root.path()), None);
        assert_eq!(free(&root.path().join("nothing")), None);
    }

    #[test]
    fn a_version_2_limit_above_the_leaf_counts_less_its_use() {
        let root = machine(
            r"proc/self/cgroup = 0::/job/step/task
              proc/self/mountinfo = 1 1 0:1 / /c\040g rw shared:4 - cgroup2 cgroup2 rw
              c g/job/memory.max = 9000
              c g/job/memory.current = 8000
              c g/job/memory.stat = file 3500|shmem 500|inactive_file 1000|active_file 2000
              c g/job/step/memory.max = 5000
              c g/job/step/memory.current = 100
              c g/job/step/task/memory.max = max",
        );
        assert_eq!(free(root.path()), Some(4000));
    }

    #[test]
    fn a_version_1_parent_counts_what_its_other_children_use() {
        let root = machine(
            "proc/self/cgroup = 5:cpu:/other|4:blkio,memory:/box/job|0::/
             proc/self/mountinfo = 1 1 0:1 /box /cg rw - cgroup none rw,blkio,memory
             cg/memory.limit_in_bytes = 9000
             cg/memory.usage_in_bytes = 8000
             cg/memory.stat = inactive_file 7|total_inactive_file 500
             cg/job/memory.limit_in_bytes = 5000
             cg/job/memory.usage_in_bytes = 100",
        );
        assert_eq!(free(root.path()), Some(1500));
    }

    #[test]
    fn a_container_sees_only_its_own_group() {
        let root = machine(
            "proc/self/cgroup = 4:memory:/
             proc/self/mountinfo = 1 1 0:1 /docker/7 /cg rw - cgroup none rw,memory
             cg/memory.limit_in_bytes = 9223372036854771712
             cg/memory.usage_in_bytes = 100
             cg/memory.stat = hierarchical_memory_limit 3000",
        );
        assert_eq!(free(root.path()), Some(2900));
    }

    #[test]
    fn the_tighter_soft_limit_counts_less_its_use() {
        let root = machine(
            "proc/self/limits = Max data size  9000  unlimited|Max address space  10000  20000
             proc/self/status = VmSize:  3 kB|VmData:  1 kB",
        );
        assert_eq!(address_space(root.path()), Some(10_000 - 3 * 1024));
    }

    #[test]
    fn the_throttling_limit_counts_as_the_hard_one_does() {
        let root = machine(
            "proc/self/cgroup = 0::/a
             proc/self/mountinfo = 1 1 0:1 / /cg rw - cgroup2 cgroup2 rw
             cg/a/memory.max = max
             cg/a/memory.high = 7000
             cg/a/memory.current = 1000",
        );
        assert_eq!(free(root.path()), Some(6000));
    }
}
