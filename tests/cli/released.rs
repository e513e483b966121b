//! Files that the first release wrote: they open, resume, and are made again with the same digest.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::fixtures::{data, records};
use crate::folder::{Folder, assert_contains};

/// A line of `data/released/tables.tsv`.
struct ReleasedTable {
    name: String,
    arguments: String,
    digest: String,
    export_hash: String,
    export_flags: String,
}

fn released_tables() -> Vec<ReleasedTable> {
    let mut tables = Vec::new();
    for [name, arguments, digest, export_hash, export_flags] in records("released/tables.tsv") {
        tables.push(ReleasedTable {
            name,
            arguments,
            digest,
            export_hash,
            export_flags,
        });
    }
    tables
}

/// Copies a released file, or a folder with all that is in it.
fn copy_in(folder: &Folder, name: &str) {
    let path = data("released").join(name);
    if path.is_file() {
        return folder.write(name, fs::read(path).unwrap());
    }
    fs::create_dir(folder.path(name)).unwrap();
    for entry in fs::read_dir(path).unwrap() {
        let inner = entry.unwrap().file_name();
        copy_in(folder, &format!("{name}/{}", inner.display()));
    }
}

#[test]
fn released_tables_open_whole() {
    let folder = Folder::new();
    for table in released_tables() {
        let name = &table.name;
        copy_in(&folder, name);
        let verdict = folder.json(&format!("verify table {name}"));
        assert_eq!(verdict["holds"], true, "{name}");
        assert_eq!(verdict["digest"], table.digest, "{name}");
        let rows = folder.ok(&format!("export {name} {}", table.export_flags));
        let hash = blake3::hash(rows.as_bytes());
        assert_eq!(hash.to_string(), table.export_hash, "{name}");
    }
}

#[test]
fn the_same_command_gives_the_same_digest() {
    let folder = Folder::new();
    for table in released_tables() {
        folder.ok(&format!("{} -o again.wwt", table.arguments));
        let info = folder.json("info again.wwt");
        assert_eq!(info["digest"], table.digest, "{}", table.name);
    }
}

#[test]
fn released_partial_tables_resume() {
    let folder = Folder::new();
    let mut resumed = 0;
    for table in released_tables() {
        let name = &table.name;
        let partial = format!("{name}.partial");
        if !data("released").join(&partial).exists() {
            continue;
        }
        copy_in(&folder, &partial);
        let ran = folder.ending(0, &format!("{} -o {name}", table.arguments));
        assert_contains(&ran.err, &format!("resuming from {partial}"));
        let verdict = folder.json(&format!("verify table {name}"));
        assert_eq!(verdict["digest"], table.digest, "{name}");
        resumed += 1;
    }
    assert_eq!(resumed, 4);
}

/// The description in the header of the table that `arguments` make. The solve is not waited for.
fn description(folder: &Folder, arguments: &str) -> Value {
    let mut command = folder.command(arguments);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut table = child.stdout.take().unwrap();
    let mut magic_and_version = [0; 12];
    table.read_exact(&mut magic_and_version).unwrap();
    let mut length = [0; 4];
    table.read_exact(&mut length).unwrap();
    let mut json = vec![0; u32::from_le_bytes(length) as usize];
    table.read_exact(&mut json).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    serde_json::from_slice(&json).unwrap()
}

#[test]
fn card_tables_keep_their_released_layouts() {
    let folder = Folder::new();
    for [deck, total, values, low, block_cells] in records("released/layouts.tsv") {
        let line =
            format!("table cards {total} --deck {deck} --with {values} --format wwt --memory 8G");
        let layout = &description(&folder, &line)["layout"];
        assert_eq!(layout["low"].to_string(), low, "{line}");
        assert_eq!(layout["block_cells"].to_string(), block_cells, "{line}");
    }
}

#[test]
fn released_reports_merge_and_resume() {
    let folder = Folder::new();
    for name in ["1", "2", "fails", "unfinished"] {
        copy_in(&folder, &format!("report-{name}.json"));
    }
    let merged = folder.json("verify merge report-1.json report-2.json");
    assert_eq!(merged["checked"], 1000);

    let failed = folder.failing("verify merge report-fails.json");
    assert_eq!(failed["counterexample"]["grundy"], 250);
    assert_eq!(failed["command"], "whowins wythoff 88 199 --with grundy");

    let line = "verify wythoff --pairs 2e9 --report report-unfinished.json";
    let resumed = folder.ending(0, line);
    assert_contains(&resumed.err, "has covered k = 0..402,653,183");
    assert_contains(&resumed.out, "2,000,000,001 pairs");
}

#[test]
fn released_reports_that_count_merge_and_resume() {
    let folder = Folder::new();
    copy_in(&folder, "report-count-1.json");
    copy_in(&folder, "report-count-2.json");
    let merged = folder.failing("verify merge report-count-1.json report-count-2.json");
    assert_eq!(merged["checked"], 10_201);
    assert_eq!(merged["failures"], 39);

    let check = "verify wythoff 100 --claim 'win or n < m' --count --shard 1/2";
    let resumed = folder.ending(1, &format!("{check} --report report-count-1.json"));
    assert_contains(&resumed.err, "resuming from report-count-1.json");
    assert_contains(&resumed.out, "20 of 5,050 positions");
}

#[test]
fn released_certificates_verify() {
    let folder = Folder::new();
    for name in ["proof-cards.json", "proof-wythoff.json"] {
        copy_in(&folder, name);
        let verdict = folder.json(&format!("verify proof {name}"));
        assert_eq!(verdict["holds"], true, "{name}");
    }
}

#[test]
fn a_released_parquet_table_passes_its_audit() {
    let folder = Folder::new();
    copy_in(&folder, "cards.parquet");
    let verdict = folder.json("verify table cards.parquet");
    assert_eq!(verdict["checked"], 1086);
    assert_eq!(verdict["unchecked"], json!([]));
}

#[test]
fn a_released_cluster_folder_is_finished_and_merged() {
    let folder = Folder::new();
    copy_in(&folder, "cluster");
    let todo = folder.ok("cluster todo cluster");
    assert_eq!(todo, "5 1 1\n6 1 1\n7 1 1\n8 1 1\n");
    for step in 5..=8 {
        folder.ok(&format!("cluster work cluster --step {step} --shard 1/1"));
    }
    folder.ok("cluster merge cluster -o merged.wwt");
    let verdict = folder.json("verify table merged.wwt");
    let digest = "ab5e92b8480c9a6d9760fe272e1b254f111496f5582a48ada0425080a6186b14";
    assert_eq!(verdict["digest"], digest);
}
