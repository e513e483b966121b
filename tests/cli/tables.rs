//! Tables in text and as matrices, against the naive solvers.

use serde::Serialize;
use whowins::text::joined;

use crate::folder::Folder;
use crate::naive;

/// A list as one field of a CSV row.
fn list(items: impl Serialize) -> String {
    let text = serde_json::to_string(&items).unwrap();
    if text.contains(',') {
        return format!("\"{text}\"");
    }
    text
}

fn outcome(wins: bool) -> &'static str {
    if wins { "win" } else { "loss" }
}

#[test]
fn card_rows_are_the_naive_solvers() {
    let mut game = naive::cards::Game::new(&[2, 3, 7, 40], true, false);
    let mut expected = String::new();
    expected += "total,sum,left_2,left_3,left_7,left_40,outcome,strength,moves,grundy,distance\n";
    for total in 30..=32 {
        for (sum, left, solved) in game.table(total, &[12, 2, 3, 1]) {
            expected += &format!(
                "{total},{sum},{},{},{:.6},{},{},{}\n",
                joined(left, ","),
                outcome(solved.wins),
                solved.strength,
                list(solved.moves),
                solved.grundy,
                solved.distance
            );
        }
    }
    let line = "table cards 30..32 --deck '7X3, 2×10, 2..3 x 2, 40' --ending reach \
                --with strength,moves,grundy,distance";
    assert_eq!(Folder::new().ok(line), expected);
}

#[test]
fn wythoff_rows_are_the_naive_solvers() {
    let game = naive::wythoff::Game {
        band: 3,
        rays: vec![(2, 6)],
        leaps: vec![(1, 5)],
        misere: false,
    };
    let mut with_values = String::from("n,m,outcome,distance,moves,grundy\n");
    let mut outcomes = String::from("n,m,outcome\n");
    let mut losses = outcomes.clone();
    for (n, row) in game.table(40, 40).iter().enumerate() {
        for (m, solved) in row.iter().enumerate() {
            let start = format!("{n},{m},{}", outcome(solved.wins));
            let moves = list(&solved.moves);
            with_values += &format!("{start},{},{moves},{}\n", solved.distance, solved.grundy);
            outcomes += &format!("{start}\n");
            if !solved.wins {
                losses += &format!("{start}\n");
            }
        }
    }

    let folder = Folder::new();
    let line = "table wythoff 40 --band 3 --ray 2,6 --leap 1,5";
    let table = |flags: &str| folder.ok(&format!("{line} {flags}"));
    assert_eq!(table("--with distance,moves,grundy"), with_values);
    assert_eq!(table(""), outcomes);
    assert_eq!(table("--only loss"), losses);
}

#[test]
fn the_bytes_depend_on_no_thread_count_or_instruction_set() {
    let folder = Folder::new();
    let bytes_of = |line: &str| {
        let output = folder.command(line).output().unwrap();
        assert!(output.status.success(), "{line}");
        output.stdout
    };
    for line in [
        "table cards 70 --deck 1-9x3 --with distance",
        "table wythoff 700 --with grundy",
        "table cards 150 --deck 1-11x4 --format wwt",
    ] {
        let one_thread = bytes_of(&format!("{line} --threads 1"));
        let portable = bytes_of(&format!("WHOWINS_SIMD=portable {line} --threads 5"));
        assert!(one_thread.len() > 1_000_000, "{line}");
        assert!(one_thread == portable, "{line}");
    }
}

/// The bytes of the entries, row by row, for piles up to 2. `.ci/python` has NumPy read such files.
fn matrix(flags: &str, dtype: &str) -> Vec<u8> {
    let folder = Folder::new();
    folder.ok(&format!("table wythoff 2 {flags} -o t.npy"));
    let bytes = folder.read("t.npy");
    let framed = bytes.strip_prefix(b"\x93NUMPY\x01\x00").unwrap();
    let (length, rest) = framed.split_first_chunk().unwrap();
    let (header, entries) = rest.split_at(u16::from_le_bytes(*length).into());
    let expected = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': (3, 3, ), }}");
    assert_eq!(String::from_utf8_lossy(header).trim_end(), expected);
    entries.to_vec()
}

#[test]
fn npy_is_the_matrix() {
    let grundy: [u32; 9] = [0, 1, 2, 1, 2, 0, 2, 0, 1];
    let numbers = grundy.map(u32::to_le_bytes).concat();
    assert_eq!(matrix("--with grundy", "<i4"), numbers);
    assert_eq!(matrix("", "|b1"), grundy.map(|value| u8::from(value != 0)));
}

#[test]
fn a_b_file_of_losses_says_if_it_passes_over_earlier_totals() {
    let folder = Folder::new();
    let losses = "--starts --format bfile --sequence losses";
    folder.ok("table cards 20..22 -o t.wwt");
    for table in ["table cards 20..22", "export t.wwt"] {
        let ran = folder.ending(0, &format!("{table} {losses}"));
        assert_eq!(ran.out, "1 21\n");
        assert!(ran.err.contains("from 20 on"), "{ran:?}");
    }
    let from_the_start = folder.ending(0, &format!("table cards 1..22 {losses}"));
    assert_eq!(from_the_start.err, "");
}

#[test]
fn b_files_are_indexed_as_documented() {
    let folder = Folder::new();
    let b_file = |table: &str, sequence: &str| {
        folder.ok(&format!(
            "table {table} --format bfile --sequence {sequence}"
        ))
    };
    assert_eq!(
        b_file("cards 1..21 --starts", "losses"),
        "1 7\n2 14\n3 21\n"
    );
    assert_eq!(b_file("wythoff --pairs 2", "b"), "0 0\n1 2\n2 5\n");
    assert_eq!(b_file("wythoff 3", "row:1"), "0 1\n1 1\n2 0\n3 1\n");
    assert_eq!(b_file("wythoff 2 --misere", "diagonal"), "0 1\n1 1\n2 0\n");

    let mut game = naive::cards::Game::new(&[1, 2, 3, 4, 5, 6], false, false);
    let distance = game.solve(23, &[3; 6]).distance;
    assert_eq!(
        b_file("cards 23..24 --starts", "distance"),
        format!("23 {distance}\n24 7\n")
    );
}
