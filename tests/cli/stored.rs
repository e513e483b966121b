//! `.wwt` tables from the command line.

use serde_json::json;

use crate::Desk;

#[test]
fn a_table_answers_as_the_solver_does() {
    let desk = Desk::new();
    let cases = [
        (
            "cards 60..64 --deck 1-9x3 --ending reach",
            "cards 62 --played 9,1,4 --with distance",
            "--deck 1-9x3 --ending reach",
        ),
        ("wythoff 300 --ray 1,2", "wythoff 290 77 --with distance", "--ray 2,1"),
    ];
    for (table, query, rules) in cases {
        desk.ok(&format!("table {table} --with distance -o t.wwt"));
        let (mut stored, solved) =
            (desk.json(&format!("{query} --explain --table t.wwt")), desk.json(&format!("{query} --explain {rules}")));
        assert_eq!(std::mem::replace(&mut stored["source"], "solved".into()), "table");
        assert_eq!(stored, solved);
        desk.ok(&format!("{query} --table t.wwt {rules}"));
        desk.refuses(&format!("{query} --table t.wwt --misere"), "contradicts");
        desk.refuses(&format!("{query},grundy --table t.wwt"), "does not hold grundy");
        for form in ["--with outcome", "--with moves --only win", "--with distance --json"] {
            assert!(desk.ok(&format!("export t.wwt {form}")) == desk.ok(&format!("table {table} {form}")));
        }
    }
    desk.refuses("wythoff 301 5 --table t.wwt", "outside");
    desk.refuses("cards --table t.wwt", "not a card table");
}

#[test]
fn info_describes_the_table() {
    let desk = Desk::new();
    desk.ok("table cards 24 --with grundy -o t.wwt");
    let info = desk.json("info t.wwt");
    let expected = json!([1, "cards", {"deck": "1-6x3", "ending": "exact", "misere": false}, ["grundy"], 1086, 306]);
    assert_eq!(json!(["format", "game", "rules", "values", "states", "losses"].map(|field| &info[field])), expected);
    desk.refuses("cards 25 --table t.wwt", "outside");
}

#[test]
fn pairs_are_looked_up_by_number() {
    let desk = Desk::new();
    desk.ok("table wythoff --pairs 999999999999900000..1e18 --band 1e6 -o t.wwt");
    assert_eq!(desk.json("wythoff --pair 1e18 --table t.wwt")["b"], desk.json("wythoff --pair 1e18 --band 1e6")["b"]);
    assert_eq!(desk.json("verify table t.wwt")["checked"], 100_001);
    desk.refuses("wythoff --pair 5 --table t.wwt", "outside");
}

#[test]
fn damage_is_status_1_and_a_stranger_status_2() {
    let desk = Desk::new();
    desk.ok("table cards 24 -o t.wwt");
    let mut bytes = desk.read("t.wwt");
    desk.write("cut.wwt", &bytes[..bytes.len() - 1]);
    bytes[300] ^= 4;
    desk.write("flipped.wwt", bytes);
    for line in
        ["info cut.wwt", "verify table flipped.wwt --quick", "verify table flipped.wwt", "export flipped.wwt -o t.csv"]
    {
        assert!(desk.ending(1, line).err.contains("is damaged"));
    }
    assert!(!desk.path("t.csv").exists());
    desk.write("text.wwt", "k,a,b\n0,0,0\n");
    desk.refuses("verify table text.wwt", "not a whowins table");
}
