//! How much memory this process can count on.

#[cfg(any(target_os = "linux", test))]
mod linux;
mod slurm;

use std::env;
#[cfg(target_os = "linux")]
use std::path::Path;

/// The memory that is free, and that no scheduler withholds.
pub(super) fn free() -> Option<u64> {
    let granted = slurm::granted(|name| env::var(name).ok());
    granted.into_iter().chain(free_in_system()).min()
}

/// The memory that is free, on the machine and in every control group that holds this process.
#[cfg(target_os = "linux")]
fn free_in_system() -> Option<u64> {
    linux::free(Path::new("/"))
}

#[cfg(not(target_os = "linux"))]
fn free_in_system() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    // On macOS, "available" memory includes the active pages of other programs.
    let total = system.total_memory();
    (total > 0).then(|| total.saturating_sub(system.used_memory()))
}

/// What `ulimit -v` and `ulimit -d` leave, if either is set. They count what is never touched too.
#[cfg(target_os = "linux")]
pub(super) fn address_space() -> Option<u64> {
    linux::address_space(Path::new("/"))
}

#[cfg(not(target_os = "linux"))]
pub(super) fn address_space() -> Option<u64> {
    None
}
