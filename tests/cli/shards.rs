//! Shards, reports and merging.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use crate::folder::{Folder, assert_contains};

/// The whole run ends with `status`, and three shards of it merge to the same verdict.
#[track_caller]
fn assert_shards_add_up(run: &str, status: i32) {
    let folder = Folder::new();
    for shard in 1..=3 {
        let flags = format!("--shard {shard}/3 --report {shard}.json");
        let ran = folder.run(&format!("verify wythoff {run} {flags}"));
        assert!(ran.status == 0 || ran.status == status, "{ran:?}");
    }
    let verdict = |arguments: &str| -> Value {
        let ran = folder.ending(status, &format!("verify {arguments} --json"));
        ran.out.parse().unwrap()
    };
    let whole = verdict(&format!("wythoff {run}"));
    let merged = verdict("merge 3.json 1.json 2.json");
    assert_eq!(whole["holds"], status == 0);
    assert!(whole["checked"].is_u64(), "{whole}");
    for field in ["holds", "checked", "counterexample"] {
        assert_eq!(merged[field], whole[field], "{field}");
    }
}

#[test]
fn shards_add_up_to_the_whole_run() {
    assert_shards_add_up("--pairs 1e7", 0);
    assert_shards_add_up("--pairs 1", 0);
    assert_shards_add_up("1e6 --band 2", 0);
    assert_shards_add_up("--pairs 3000 --ray 1,2 --claim 'a <= 2*k'", 0);
    assert_shards_add_up("500 --claim 'loss implies 2*n >= m'", 0);
    assert_shards_add_up("300 --claim 'grundy <= n + m'", 0);
    assert_shards_add_up("200 --claim 'grundy == grundy_at(m, n) and n != 150'", 1);
    assert_shards_add_up("9000 --row 4 --claim 'grundy < 7000'", 1);
}

#[test]
fn a_merge_fails_on_a_gap_an_overlap_or_mixed_claims() {
    let folder = Folder::new();
    let run = |flags: &str| folder.ok(&format!("verify wythoff --pairs 99 {flags}"));
    run("--report first --shard 1/2");
    run("--report second --shard 2/2");
    run("--report middle --shard 2/3");
    run("--report other-claim --shard 2/2 --claim b>=a");
    run("--report other-rules --shard 2/2 --band 2");

    let merge = |reports: &str| folder.ending(1, &format!("verify merge {reports}")).out;
    assert_contains(&merge("first"), "gap: no report covers k = 50..99");
    assert_contains(&merge("second"), "gap: no report covers k = 0..49");
    assert_contains(&merge("first second middle"), "overlap");
    assert_contains(&merge("first first second"), "overlap");
    assert_contains(&merge("first other-claim"), "mixed");
    assert_contains(&merge("first other-rules"), "mixed");
}

#[test]
fn a_merge_repeats_the_error_that_stopped_a_shard() {
    let folder = Folder::new();
    let line = "verify wythoff --pairs 20 --claim b/a>0 --report r.json";
    folder.refuses(line, "division by zero");
    let merged = folder.ending(1, "verify merge r.json");
    assert_contains(&merged.out, "division by zero");
}

#[test]
fn a_report_is_resumed_and_never_overwritten_by_another_run() {
    let folder = Folder::new();
    let line = "verify wythoff --pairs 99 --claim k!=10 --report r.json";
    folder.ending(1, line);

    // As if an earlier run had got past the counterexample: it is not met again.
    let mut saved = folder.read_unsealed_report("r.json");
    saved["covered"]["end"] = json!(20);
    saved["checked"] = json!(20);
    saved["verdict"] = json!("unfinished");
    saved["counterexample"] = Value::Null;
    folder.write("r.json", saved.to_string());
    for _ in 0..2 {
        let ran = folder.ending(0, line);
        assert_contains(&ran.err, "resuming");
        assert_contains(&ran.out, "100 pairs");
    }

    let finished = folder.read_json("r.json");
    folder.refuses(&format!("{line} --shard 1/2"), "shard 1/1");
    folder.refuses("verify wythoff --pairs 99 --report r.json", "another run");
    assert_eq!(folder.read_json("r.json"), finished);

    folder.write("notes.txt", "mine");
    folder.refuses(
        "verify wythoff --pairs 99 --report notes.txt",
        "not a whowins report",
    );
    assert_eq!(folder.read("notes.txt"), b"mine");
}

#[test]
fn a_report_whose_count_does_not_fit_its_span_is_damaged() {
    for run in [
        "--pairs 99",
        "--pairs 99 --claim k!=10",
        "30 --claim n>=0",
        "30 --claim n+m<50",
        "30 --row 2 --claim m>=0",
        "30 --row 2 --claim m<9",
    ] {
        let folder = Folder::new();
        let line = format!("verify wythoff {run} --report r.json");
        let status = folder.run(&line).status;
        assert_eq!(folder.ending(status, "verify merge r.json").err, "");

        let mut report = folder.read_unsealed_report("r.json");
        let checked = report["checked"].as_u64().unwrap();
        for wrong in [0, checked + 1] {
            report["checked"] = json!(wrong);
            folder.write("r.json", report.to_string());
            for line in ["verify merge r.json", &line] {
                assert_contains(&folder.ending(1, line).err, "contradicts itself");
            }
        }
    }
}

#[test]
fn a_shard_with_no_numbers_fills_an_empty_report() {
    let folder = Folder::new();
    for shard in 1..=3 {
        folder.write(&shard.to_string(), "");
        folder.ok(&format!(
            "verify wythoff --pairs 0 --shard {shard}/3 --report {shard}"
        ));
    }
    assert_eq!(folder.json("verify merge 1 2 3")["checked"], 1);
}

/// The command line of task `id` of a Slurm array.
fn task(id: u64, array: RangeInclusive<u64>, shard: &str) -> String {
    let (min, max) = array.into_inner();
    let count = max - min + 1;
    format!(
        "SLURM_ARRAY_TASK_ID={id} SLURM_ARRAY_TASK_COUNT={count} \
         SLURM_ARRAY_TASK_MIN={min} SLURM_ARRAY_TASK_MAX={max} \
         verify wythoff --pairs 999 --shard {shard} --report {id}.json"
    )
}

#[test]
fn slurm_tasks_find_their_shard() {
    for first in [0, 1] {
        let last = first + 3;
        let folder = Folder::new();
        folder.refuses(&task(3, 3..=3, "slurm"), "slurm:0-7");
        folder.ok(&task(3, 3..=3, &format!("slurm:{first}-{last}")));
        folder.ok(&task(2, first..=last, "slurm"));
        // Tasks that left no report are run again by themselves.
        for id in first..=last {
            if !folder.path(&format!("{id}.json")).exists() {
                folder.ok(&task(id, id..=id, "slurm"));
            }
        }
        for id in first..=last {
            let report = folder.read_json(&format!("{id}.json"));
            assert_eq!(report["shard"], json!([id - first + 1, 4]));
        }
        let reports = folder.files().join(" ");
        assert_eq!(
            folder.json(&format!("verify merge {reports}"))["checked"],
            1000
        );
    }
}

#[test]
fn slurm_tasks_may_be_listed() {
    for (list, ids) in [("1,3,5,7", [1, 3, 5, 7]), ("0,6,16-17%2", [0, 6, 16, 17])] {
        let folder = Folder::new();
        let shard = format!("slurm:{list}");
        folder.refuses(&task(2, 2..=2, &shard), "task 2 is not");
        for id in ids {
            folder.ok(&task(id, id..=id, &shard));
        }
        let merged = folder.ok(&format!("verify merge {}", folder.files().join(" ")));
        assert_contains(&merged, "1,000 pairs, in 4 shards");
    }
}

#[test]
fn an_old_report_does_not_vouch_for_a_table_that_is_damaged_since() {
    for game in ["cards 40 --deck 1-7x4", "wythoff 300 --with grundy"] {
        let folder = Folder::new();
        folder.ok(&format!("table {game} -o t.wwt"));
        let audit = "verify table t.wwt --report r.json";
        folder.ok(audit);
        folder.ok(audit);
        let mut table = folder.read("t.wwt");
        let within_a_block = table.len() / 3;
        table[within_a_block] ^= 1;
        folder.write("t.wwt", table);
        let ran = folder.run(audit);
        assert_ne!(ran.status, 0, "{game}");
        assert_contains(&format!("{}{}", ran.out, ran.err), "damaged");
    }
}

#[test]
fn a_report_with_an_altered_count_is_damaged() {
    let folder = Folder::new();
    folder.ok("verify cards 20..24 --claim 'sum >= 0' --report r.json");
    let mut report = folder.read_json("r.json");
    folder.write("r.json", report.to_string());
    folder.ok("verify merge r.json");
    report["checked"] = json!(100);
    folder.write("r.json", report.to_string());
    let ran = folder.run("verify merge r.json");
    assert_ne!(ran.status, 0);
    assert_contains(&format!("{}{}", ran.out, ran.err), "damaged");
}
