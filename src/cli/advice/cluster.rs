//! The commands that make a cluster's pieces again.

use whowins::error::PieceFault;

pub(super) fn message(folder: &str, faults: &[PieceFault], is_cut_short: bool) -> String {
    let mut lines = Vec::new();
    for fault in faults {
        lines.push(fault.to_string());
        lines.push(format!("  make it again: {}", command_for(fault, folder)));
    }
    if is_cut_short {
        lines.push("There may be more; `whowins cluster todo` lists them.".into());
    }
    lines.join("\n")
}

fn command_for(fault: &PieceFault, folder: &str) -> String {
    // A name that starts with a dash would be taken for a flag.
    let here = if folder.starts_with('-') { "./" } else { "" };
    let folder = shlex::try_quote(folder).unwrap_or(folder.into());
    format!(
        "whowins cluster work {here}{folder} --step {} --shard {}/{}",
        fault.step, fault.shard, fault.shards
    )
}
