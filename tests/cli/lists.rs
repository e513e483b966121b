//! `--batch`, on lists as people save them.

use crate::Folder;

const ANSWERS: &str = "n,m,outcome,moves\n5,8,win,\"[[4,7],[5,3]]\"\n6,10,loss,[]\n";

#[test]
fn every_saved_form_gives_the_same_answers() {
    let forms = [
        "5 8\n6 10",
        "\u{feff}5,8\r\n6,10\r\n",
        "5\t8\r6\t10\r",
        "5;8;\r\r\n;;\r\r\n6,0;10,0;\r\r\n\x1a",
        "(5, 8),\n\n[6, 1e1] # lost\n",
        "\"5\",\"8\"\n=\"6\",=\"10\"\n",
        "# mine\nTest cases, set 1\n2\n5.0 8.0\n6\u{a0}10\n",
        "Id,M,Note,N\n1,8,\"a, b\nc\",5\n2,10,# 2,6\n",
        "sep=;\nN ; M\n5;8\nn;m\n6;10\n",
        "| n | m |\n|---|---|\n| 5 | 8 |\n| 6 | 10 |\n",
        "#,n,m\n1,5,8\n2,6,10\n",
        "2\nn m\n5 8\n6,10\n",
        "```csv\nn,m\n5,8\n6,10\n```\nThat is all.\n",
        "name, n, m\n \"a, b\", 5, 8\nc, 6, 10 # lost\n",
        ANSWERS,
    ];
    let folder = Folder::new();
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let encoded = [
        utf16("\u{feff}5 8\r\n6 10", u16::to_le_bytes),
        utf16("\u{feff}5 8\n6 10", u16::to_be_bytes),
        b"Donn\xe9es\n5 8\n6 10".into(),
    ];
    for input in forms.map(Vec::from).into_iter().chain(encoded) {
        let ran = folder.feed("wythoff --batch -", input.clone());
        assert_eq!(
            ran.out,
            ANSWERS,
            "{:?}: {}",
            String::from_utf8_lossy(&input),
            ran.err
        );
    }
    assert!(
        folder
            .feed("wythoff --batch -", forms[6])
            .err
            .contains("line 2 of standard input is taken as a title")
    );
}

#[test]
fn a_bad_line_stops_the_run_and_is_named() {
    let folder = Folder::new();
    let long = format!("1 2\n3 {}", "4".repeat(1 << 20));
    let cases = [
        ("1 2\n3\n", "line 2"),
        ("1 2\n\n3 4 5\n", "line 3"),
        ("1 2\nthree 4\n", "line 2"),
        ("-1 2\n3 4\n", "negative"),
        ("1x 2\n3 4\n", "line 1"),
        ("1.5 2\n", "fraction"),
        ("3\n1 2\n3 4\n", "count"),
        ("1 1.23457E+17\n", "rounded"),
        ("n,m\n1,\n", "line 2"),
        ("n,m\n1,2,3\n", "line 2"),
        ("just words\n", "no positions"),
        ("n,m\n3,5\n#REF!,#REF!\n4,7\n", "line 3"),
        ("#N/A,5\n4,7\n", "line 1"),
        ("n,m\n2,\n3,5\n4,7\n", "line 2: field 2 is empty"),
        ("NaN,8\n3,5\n", "line 1"),
        ("A,5,8\n3,5\n", "line 1"),
        ("{\"n\":5,\"m\":8}\n", "JSON"),
        (&long, "1 MB"),
    ];
    for (text, reason) in cases {
        folder.write("list", text);
        folder.refuses("wythoff --batch list", reason);
    }
    folder.write("list", "12\n17\n");
    folder.refuses("cards --batch list", "line 2: there is no 7");
}

#[test]
fn card_histories_may_be_run_together() {
    let folder = Folder::new();
    let expected = "played,sum,outcome,winner,moves\n\
        \"[3,5,6,6,5]\",6,win,second,[6]\n\
        [],31,win,first,\"[1,2,5]\"\n";
    for text in [
        "35665\n\n",
        "3 5 6 6 5\r\n[]",
        "Games\n\n35665.0\n,,\n\n",
        "game,card1,card2,card3,card4,card5\n1,3,5,6,6,5\n2,,,,,\n",
        "2\nPlayed\n3;5;6;6;5\n\n",
        expected,
    ] {
        assert_eq!(
            folder.feed("cards 31 --deck 1-6x4 --batch -", text).out,
            expected,
            "{text:?}"
        );
    }
    assert!(
        folder
            .feed("cards 30 --deck 1-12 --batch -", "12\n")
            .out
            .contains("[12],18,")
    );
    // 7 is no card of this deck, so it can only count the rows.
    let answers = folder.feed("cards 24 --batch -", "7\n1\n2\n3\n4\n5\n6\n11\n");
    let expected = "played,sum,outcome,winner,moves\n\
        [1],23,loss,first,[]\n\
        [2],22,loss,first,[]\n\
        [3],21,win,second,\"[3,4]\"\n\
        [4],20,win,second,\"[3,6]\"\n\
        [5],19,loss,first,[]\n\
        [6],18,win,second,[4]\n\
        \"[1,1]\",22,win,first,[6]\n";
    assert_eq!(answers.out, expected);
}

#[test]
fn a_list_is_answered_as_its_table_has_it() {
    let folder = Folder::new();
    for rules in ["", "--band 2 --misere", "--ray 1,2 --leap 1,3"] {
        folder.ok(&format!(
            "table wythoff 90 {rules} --with moves,distance -o t.csv"
        ));
        folder.ok(&format!(
            "table wythoff 90 {rules} --with distance -o t.wwt"
        ));
        for source in [rules, "--table t.wwt"] {
            assert!(
                folder
                    .ok(&format!("wythoff --batch t.csv --with distance {source}"))
                    .as_bytes()
                    == folder.read("t.csv"),
                "{source}"
            );
        }
    }
}

#[test]
fn a_file_that_is_no_text_is_named_for_what_it_is() {
    let folder = Folder::new();
    let cases: [(&[u8], &str); 5] = [
        (b"BZh91AY&SY", "bzip2"),
        (b"\xfd7zXZ\0\0", "xz"),
        (b"ARROW1\0\0", "Feather"),
        (b"5\0 \08\0", "UTF-16 with no byte order mark"),
        (
            b"1 2\n\x935\x94\xa08\n",
            "line 2: a number has bytes in or beside it that are not UTF-8",
        ),
    ];
    for (bytes, reason) in cases {
        folder.write("list", bytes);
        folder.refuses("wythoff --batch list", reason);
    }
}

#[test]
fn kept_text_goes_out_as_the_bytes_that_came_in() {
    let folder = Folder::new();
    folder.write("list", b"Pr\xe9nom;n;m\n\"Ren\xe9, fils\";6;10\n");
    let output = folder
        .command("wythoff --batch list --keep")
        .output()
        .unwrap();
    assert_eq!(
        output.stdout,
        b"Pr\xe9nom,n,m,outcome,moves\n\"Ren\xe9, fils\",6,10,loss,[]\n"
    );
}
