//! Card solves and audits whose tiers do not fit in `--memory`.

use std::fs;

use crate::Folder;
use crate::folder::assert_contains;

const NOTE: &str = "stream through disk";
/// Two of its tiers take 1.5 MB, and its table has a few blocks in each.
const GAME: &str = "200 --deck 1-11x4";
const TIGHT: &str = "--memory 1MB";

#[test]
fn going_through_disk_is_said_and_changes_no_answer() {
    let folder = Folder::new();
    fs::create_dir(folder.path("scratch")).unwrap();
    for line in [
        "count cards 200 --deck 1-11x4",
        "count cards 149..150 --deck 1-9x4 --ending reach --with distance,grundy",
        "count cards 150 --deck 1-22x1 --misere --with distance",
        "cards 150 --deck 1-9x4 --played 9 --with strength --json",
        "table cards 159..160 --deck 1-9x4 --starts --with strength",
    ] {
        let in_memory = folder.ending(0, line);
        assert!(!in_memory.err.contains(NOTE), "{line}");
        let through_disk = folder.ending(0, &format!("{line} --memory 400kB --scratch scratch"));
        assert_eq!(through_disk.err.matches(NOTE).count(), 1, "{line}");
        assert_contains(&through_disk.err, "of scratch files in scratch");
        assert_eq!(through_disk.out, in_memory.out, "{line}");
    }
    assert_eq!(fs::read_dir(folder.path("scratch")).unwrap().count(), 0);
    assert_eq!(
        folder
            .ending(0, &format!("count cards {GAME} --memory 400kB -q"))
            .err,
        ""
    );
}

#[test]
fn a_table_through_disk_is_the_same_and_resumes() {
    let folder = Folder::new();
    fs::create_dir(folder.path("out")).unwrap();
    folder.ok(&format!("table cards {GAME} -o whole.wwt"));
    let whole = folder.read("whole.wwt");

    let line = format!("table cards {GAME} -o out/t.wwt {TIGHT}");
    assert_contains(&folder.ending(0, &line).err, "of scratch files in out");
    assert!(folder.read("out/t.wwt") == whole);

    folder.write("out/t.wwt.partial", &whole[..whole.len() * 3 / 4]);
    assert_contains(&folder.ending(0, &line).err, "resuming");
    assert!(folder.read("out/t.wwt") == whole);
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 1);

    let piped = folder
        .command(&format!("table cards {GAME} --format wwt {TIGHT}"))
        .output();
    assert!(piped.unwrap().stdout == whole);
}

#[test]
fn what_fits_nowhere_is_refused_at_once() {
    let folder = Folder::new();
    for line in [
        "count cards 900 --deck 1-30x4",
        "cards 900 --deck 1-30x4",
        "table cards 1..900 --deck 1-30x4 -o t.wwt",
    ] {
        folder.refuses(line, "through disk it needs at least");
    }
    // Its one row cannot be cut up.
    folder.refuses(
        "count cards 1e9 --deck 1x1e9 --memory 10MB",
        "of memory, and the limit is",
    );
    folder.refuses(
        "count cards 24 --scratch nowhere",
        "--scratch needs a folder",
    );
    assert_eq!(folder.files(), [""; 0]);
}

#[test]
fn shards_of_an_audit_merge_and_resume() {
    let folder = Folder::new();
    folder.ok("table cards 150 --deck 1-10x4 -o t.wwt");
    let states = folder.json("info t.wwt")["states"].clone();
    let shard =
        |number| format!("verify table t.wwt --shard {number}/3 --report {number}.json {TIGHT}");
    assert_contains(&folder.ok(&shard(1)), "has no fault in shard 1 of 3");
    folder.ok(&shard(3));
    assert_contains(&folder.ending(1, "verify merge 1.json 3.json").out, "gap");
    folder.ok(&shard(2));
    assert_eq!(
        folder.json("verify merge 1.json 2.json 3.json")["checked"],
        states
    );
    assert_contains(&folder.ending(0, &shard(2)).err, "nothing is redone");

    folder.ok("table cards 24 -o t.wwt");
    folder.refuses(&shard(1), "another run");
    folder.refuses(
        "verify table t.wwt --quick --shard 1/2",
        "cannot be used with",
    );
    folder.ok("table cards 24 -o t.csv");
    folder.refuses("verify table t.csv --shard 1/2", "are for .wwt tables");
}

#[test]
fn shards_of_a_wythoff_audit_leave_it_to_the_last() {
    let folder = Folder::new();
    folder.ok("table wythoff 99 --with grundy -o t.wwt");
    assert_eq!(
        folder.json("verify table t.wwt --shard 1/2 --report 1.json")["checked"],
        0
    );
    folder.ending(1, "verify merge 1.json");
    folder.ok("verify table t.wwt --shard 2/2 --report 2.json");
    assert_eq!(folder.json("verify merge 1.json 2.json")["checked"], 10_000);
}

#[cfg(target_os = "linux")]
#[test]
fn tiers_pass_over_a_folder_that_is_in_memory() {
    let line = format!("TMPDIR=/dev/shm count cards {GAME} {TIGHT}");
    let ran = Folder::new().ending(0, &line);
    assert_contains(&ran.err, NOTE);
    assert!(!ran.err.contains("/dev/shm"), "{}", ran.err);
}
