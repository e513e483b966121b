//! `verify table` on tables as people publish them: a verdict covers just what it says.

use serde_json::json;

use crate::Folder;
use crate::auditing::{D, audit, correct, refused, verdict, wrong};
use crate::folder::assert_contains;

#[test]
fn columns_are_read_under_the_names_that_people_use() {
    correct("n,A,B / 1,1,2 / 10,16,26", "", 2);
    correct("Index;a_n;B(k) / 1;1;2", "", 1);
    correct("n m P/N / 1 2 P / 2 2 N", "", 2);
    correct("n,m,winner / 1,2,B / 2,2,first", "", 2);
    wrong("k,a,b_k / 1,1,9", "", 2, "b");
    wrong("n,m,outcome,grundy_value / 0,0,loss,7", "", 2, "grundy");
    wrong("total,played,outcome / 24,1,win", "", 2, "outcome");
}

#[test]
fn columns_can_be_named() {
    correct("1,1,2 / 2,3,5", "--columns k,a,b", 2);
    correct("x,y / 1,2 / 3,5", "--columns a,b", 2);
    correct("2 / 5 / 7", "--columns b", 3);
    wrong("k,a,b / 1,1,2", "--columns k,b,a", 2, "a");
    refused("1,1,2", "--columns k,_,_", "nothing to check");
    refused("1,1,2", "--columns n,m,_", "says nothing");
    refused("1,1,2", "--columns k,a,c", "names no column");
}

#[test]
fn a_shifted_index_gets_a_hint() {
    let hint = |text, flags, line, value| wrong(text, flags, line, value)["hint"].to_string();
    let pairs = "n,A,B / 1,0,0 / 2,1,2 / 3,3,5";
    assert_contains(&hint(pairs, "", 2, "a"), "one lower");
    assert_contains(&audit(pairs, "").out, "shifted by one");
    assert_contains(
        &hint("0 1 / 1 3 / 2 4", "--sequence a", 1, "a"),
        "one higher",
    );
    let row = "1 3 / 2 4 / 3 5 / 4 6 / 5 2";
    assert_contains(
        &hint(row, "--sequence row:3 --with grundy", 1, "grundy"),
        "one lower",
    );
    let totals = "1 0 / 2 1 / 3 1 / 4 0 / 5 1";
    assert_contains(
        &hint(totals, "--sequence outcome --deck 1-2x9", 1, "outcome"),
        "one lower",
    );
    assert_eq!(hint("k,a,b / 1,0,0 / 2,1,2 / 3,4,7", "", 2, "a"), "null");
}

#[test]
fn every_unchecked_column_is_in_the_verdict() {
    for (status, outcome) in [(0, "loss"), (1, "win")] {
        let text = format!("n,m,outcome,remark / 0,0,{outcome},x");
        assert_eq!(verdict(status, &text, "")["unchecked"], json!(["remark"]));
        assert_contains(&audit(&text, "--quiet").out, "not checked: remark");
    }
    let unchecked = |text, flags| verdict(0, text, flags)["unchecked"].take();
    assert_eq!(unchecked(",k,a,b, / 0,1,1,2,", ""), json!(["column 1"]));
    assert_eq!(unchecked("k,a,B / 1,1,9", "--columns k,a,_"), json!(["B"]));
    assert_eq!(unchecked("1,1,9", "--columns k,a,_"), json!(["column 3"]));
    assert_eq!(unchecked("name,k,a,b / a,1,1,2", ""), json!(["name"]));
}

#[test]
fn markdown_latex_and_tables_on_their_side_are_audited() {
    let markdown = "| n | a_n | b_n | / |---|--:|--:| / | 1 | 1 | 2 | / | 2 | 3 | 5 |";
    correct(markdown, "", 2);
    wrong(&markdown.replace('5', "6"), "", 4, "b");
    let latex = concat!(
        r"\begin{tabular}{c|cc} / $n$ & $a_n$ & $b_n$ \\ \hline / 1 & 1 & 2 \\ / ",
        r"\vdots & \vdots & \vdots \\ / 4 & 6 & 10 / \end{tabular}"
    );
    correct(latex, "", 2);
    wrong(&latex.replace("1 & 2", "1 & 3"), "", 3, "b");
    let sideways = "n 0 1 2 3 / A_n 0 1 3 4 / B_n 0 2 5 7";
    correct(sideways, "", 4);
    wrong(&sideways.replace('7', "8"), "", 1, "b");
    let markdown = "| n | 1 | 2 | 3 | ... | / |--|--|--|--|--| / | a(n) | 1 | 3 | 4 | ... |";
    correct(markdown, "", 3);
}

#[test]
fn pairs_need_no_header() {
    correct("(1, 2) / (3, 5) / (4, 7)", "", 3);
    correct("The losses / (0,0), (1,2), (3,5), / (4,7), ...", "", 4);
    correct("0 0 / 1 2 / 3 5", "", 3);
    wrong("(1, 2) / (3, 5) / (4, 8)", "", 3, "b");
    wrong("(1, 2) / (4, 7)", "", 2, "a");
    refused("(1, 2) / (3, 5, 6)", "", "line 2");
}

#[test]
fn what_is_ambiguous_names_the_flag_that_settles_it() {
    refused("# lower / 1 1 / 2 3 / 3 4", "", "--sequence");
    refused("x,y / 1,2 / 3,5", "", "--columns");
    refused("0 1 2 / 1 2 0 / 2 0 1", "", "--grid");
    refused("0 1 2 / 1 2 0 / 2 0 1", "--grid", "--with grundy");
    refused("356656 B", "", "--total");
    refused("n,m,outcome / 0,0,2", "", "no outcome");
    refused("k,a,b / 1,1,2", "--total 31", "drop --total");
    refused("k,a,b / 1,1,2", "--with grundy", "--with is for");
    refused("1 1", "--sequence a --offset 1", "drop --offset");
}

#[test]
fn a_b_file_is_audited_by_its_own_indexes() {
    correct("# lower / 1 1 / 2 3 / 3 4", "--sequence a", 3);
    correct(
        "# A001950 /  / 999 2615 / 1000 2618 # far",
        "--sequence b",
        2,
    );
    wrong("1 2 / 1000 2618", "--sequence b", 2, "numbering");
    wrong("1 2 / 2 5 / 2 5", "--sequence b", 3, "numbering");
    wrong(
        "0 0 / 1 0 / 0 0",
        &format!("{D} --sequence grundy"),
        3,
        "numbering",
    );
    wrong("# lower / 1 1 / 2 3 / 3 5", "--sequence a", 4, "a");
}

#[test]
fn a_list_may_miss_no_term() {
    let flags = "--sequence losses --deck 1-2x9";
    correct("1 0 / 2 3 / 3 6", flags, 3);
    correct("0 3 / 1 6 / 2 9", flags, 3);
    correct("3 6 / 4 9", &format!("{flags} --offset 1"), 2);
    correct("1 9 / 2 12", &format!("{flags} --total 7"), 2);
    wrong("1 0 / 2 3 / 3 9", flags, 3, "term");
    wrong("1 0 / 2 3 / 4 9", flags, 3, "term");
    wrong("1 0 / 2 3 / 4 6", flags, 3, "numbering");
    wrong("1 0 / 2 3 / 3 5", flags, 3, "term");
    wrong("1 0 / 2 3 / 3 3", flags, 3, "term");
    wrong("4 6", &format!("{flags} --offset 1"), 1, "numbering");
    let late = wrong("1 9 / 2 12", flags, 1, "term");
    assert_contains(&late["hint"].to_string(), "--total 9");
    wrong(
        "1 0 / 2 1000000000",
        "--sequence losses --deck 1",
        2,
        "term",
    );
}

#[test]
fn grids_are_read_with_or_without_labels() {
    let grids = [
        "0 1 2 / 1 2 0 / 2 0 1",
        "Table 1: Grundy values / 0,1,2 / 1,2,0 / 2,0,1",
        "[[0, 1, 2], /  [1, 2, 0], /  [2, 0, 1]]",
        "  0 1 2 / 0 0 1 2 / 1 1 2 0 / 2 2 0 1",
        ",0,1,2 / 0,0,1,2 / 1,1,2,0 / 2,2,0,1",
        "0,1,2 / 0,1,2 / 1,2,0 / 2,0,1",
        "0 0 1 2 / 1 1 2 0 / 2 2 0 1",
        "0: 0 1 2 / 1: 1 2 0 / 2: 2 0 1",
        r"n\m | 0 1 2 / ----+------ / 0 | 0 1 2 / 1 | 1 2 0 / 2 | 2 0 1",
        "| | 0 | 1 | 2 | / |--|--|--|--| / | **0** | 0 | 1 | 2 | / |1|1|2|0| / |2|2|0|1|",
        r"\begin{tabular}{c|ccc} / &0&1&2\\ \hline / 0&0&1&2\\ / 1&1&2&0\\ / 2&2&0&1",
    ];
    for grid in grids {
        correct(grid, "--grid --with grundy", 9);
        let (before, after) = grid.rsplit_once('1').unwrap();
        let found = verdict(1, &format!("{before}4{after}"), "--grid --with grundy");
        assert_eq!(
            found["command"], "whowins wythoff 2 2 --with grundy",
            "{grid}"
        );
    }
    correct("0 / 1 2 / 2 0 1", "--grid --with grundy", 6);
    correct("x,3,4 / 4,2,7 / 3,6,", "--grid --with grundy", 3);
    refused("x,0 / 0,0 / 1,1,2", "--grid --with grundy", "more cells");
}

#[test]
fn grids_of_outcomes_are_read_in_any_words() {
    correct("P N N / N N P / N P N", "--grid", 9);
    correct("PNN / NNP / NPN", "--grid", 9);
    correct("n 0 1 2 / 0 L W W / 1 W W L", "--grid", 6);
    correct("0,1 / loss,win / win,win", "--grid", 4);
    correct("0 1 1 / 1 1 0", "--grid --with outcome", 6);
    wrong("P N N / N P P", "--grid", 2, "outcome");
    refused("P N N / N x P", "--grid", "line 2");
    refused(
        "P N / N N",
        "--grid --with grundy",
        "cannot be the value grundy",
    );
}

#[test]
fn histories_are_followed_by_their_winner() {
    let flags = "--deck 1-6x4 --total 31";
    correct("356656 B / 3566 A", flags, 2);
    correct("3 5 6 6 5 6 second / 3,5,6,6,first", flags, 2);
    correct("356656 2 / 3566 1", flags, 2);
    correct("cards,winner / 356656,B", flags, 1);
    let found = wrong("356656 B / 3566 B", flags, 2, "winner");
    assert_eq!(
        found["command"],
        "whowins cards 31 --played 3,5,6,6 --deck 1-6x4"
    );
    wrong("11111 A", flags, 1, "position");
    wrong("3566561 A", flags, 1, "position");
    wrong("played,sum,winner / 3566,12,A", flags, 2, "sum");
    refused("356656 B / 3566 C", flags, "no winner");
}

#[test]
fn the_first_bad_row_is_found_among_interleaved_totals() {
    let rows = "total,outcome / 9,loss / 4,win / 7,win / 3,loss / 9,loss";
    let flags = "--deck 1-2x9";
    assert_contains(&audit(rows, flags).out, "4 totals from 3 to 9");
    wrong(
        &format!("{rows} / 8,loss / 1,loss / 2,x / x,win"),
        flags,
        7,
        "outcome",
    );
    refused(&format!("{rows} / 8,x / 1,loss"), flags, "line 7");
    refused(&format!("{rows} / x,win"), flags, "line 7");
}

/// An npy file of version 1.
fn npy(dtype: &str, by_column: bool, shape: &str, cells: &[u8]) -> Vec<u8> {
    let order = if by_column { "True" } else { "False" };
    let dict = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    let length = (dict.len() as u16).to_le_bytes();
    [b"\x93NUMPY\x01\x00", &length[..], dict.as_bytes(), cells].concat()
}

#[test]
fn npy_files_of_any_integer_type_and_order_are_audited() {
    let folder = Folder::new();
    let check = "verify table t.npy --with grundy";
    for (by_column, values) in [(false, [0, 1, 2, 1, 2, 0]), (true, [0, 1, 1, 2, 2, 0])] {
        for dtype in ["|u1", "|i1", "<i2", ">u2", "<u4", ">i4", "<i8", ">u8"] {
            let size: usize = dtype[2..].parse().unwrap();
            let lowest = if dtype.starts_with('>') { size - 1 } else { 0 };
            let mut cells = vec![0; size * values.len()];
            for (index, value) in values.into_iter().enumerate() {
                cells[index * size + lowest] = value;
            }
            folder.write("t.npy", npy(dtype, by_column, "(2, 3)", &cells));
            assert_contains(
                &folder.ok(check),
                "all 6 positions with n up to 1 and m up to 2",
            );

            cells[5 * size..].fill(0xff);
            folder.write("t.npy", npy(dtype, by_column, "(2, 3)", &cells));
            let found = folder.failing(check)["counterexample"].take();
            assert_eq!((&found["n"], &found["m"]), (&json!(1), &json!(2)));
            assert_eq!(found["stored"] == -1, dtype.contains('i'), "{dtype}");
        }
    }
}

#[test]
fn other_npy_files_are_refused_with_the_reason() {
    let folder = Folder::new();
    let refuses = |bytes: Vec<u8>, reason| {
        folder.write("t.npy", bytes);
        folder.refuses("verify table t.npy", reason);
    };
    refuses(npy("<f8", false, "(1, 1)", &[0; 8]), "type <f8");
    refuses(npy("|b1", false, "(2,)", &[0; 2]), "1 dimension");
    refuses(npy("|b1", false, "(2, 2)", &[0; 3]), "needs 4");
    refuses(npy("|b1", false, "(1, 1)", &[0; 2]), "needs 1");
    refuses(npy("|b1", false, "(0, 9)", &[]), "nothing to check");
    refuses(npy("|b1", false, "(-1, 9)", &[]), "no header");
    refuses(npy("|u1", false, "(1, 1)", &[0]), "--with grundy");
}

#[test]
fn piles_with_a_value_are_positions() {
    correct("a,b,outcome / 1,2,P / 1,1,N", "", 2);
    wrong("a,b,outcome / 1,2,N / 3,5,N", "", 2, "outcome");
    let summed = verdict(0, "n,m,total,outcome / 1,2,3,loss", "");
    assert_eq!(summed["unchecked"], json!(["total"]));
}

#[test]
fn a_verdict_owns_up_to_what_it_left_out() {
    let lower = verdict(0, "Lower / n,a / 1,1 / 2,3", "");
    assert_contains(lower["covers"].as_str().unwrap(), "in a alone");
    assert_contains(lower["notes"][0].as_str().unwrap(), "title: Lower");
    refused("l 9 / 2 3 / 3 4", "--sequence a", "line 1");
    refused("P1: (1, 9) / (1,2) / (3,5)", "", "no header");
}

#[test]
fn marks_that_only_look_like_separators_are_not() {
    correct("|k|a|b| / |:-:|-:|:-| / |1|1|2|", "", 1);
    refused("n,a(n+1),b(n+1) / 0,1,2", "", "no header");
}
