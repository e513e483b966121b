//! Decks with unlimited cards, in every command.

use serde_json::json;

use crate::folder::{Folder, assert_contains};

#[test]
fn copies_go_to_the_items_that_have_none() {
    let folder = Folder::new();
    let spelled = folder.ok("table cards 9 --deck 1x2,3x2,4x1");
    assert_eq!(
        folder.ok("table cards 9 --deck 1,3,4x1 --copies 2"),
        spelled
    );
    let listed = folder.ok("table cards 10 --deck 1x2,4x2,9x2");
    assert_eq!(
        folder.ok("table cards 10 --deck squares --copies 2"),
        listed
    );
    let reach = folder.ok("table cards 9 --deck squaresx1 --ending reach");
    assert_contains(&reach, "left_9,left_16,outcome");

    let lone = folder.ending(0, "cards 9 --deck 1,3,4x100");
    assert_contains(&lone.err, "100 copies go only to the 4");
    for flags in ["--deck 1,3,4x100 --copies 2", "--deck 1-9x4,10x16"] {
        assert_eq!(folder.ending(0, &format!("cards 9 {flags}")).err, "");
    }
}

#[test]
fn copies_that_last_are_unlimited_in_queries_but_not_in_counts() {
    let folder = Folder::new();
    let answer = folder.json("cards 1000 --deck 1-10x1000 --played 3");
    assert_eq!(answer["moves"], json!([997 % 11]));
    assert_eq!(answer["left"][2], 999);
    folder.write("games.txt", "3\n10 10\n");
    let answers = folder.ok("cards 1000 --deck 1-10x1000 --batch games.txt");
    assert_contains(&answers, "[3],997,win,second,[7]");
    folder.refuses("count cards 1000 --deck 1-10x1000", "states");
    assert_eq!(folder.json("count cards 4 --deck 1-2x9")["states"], 9);
    assert_eq!(folder.json("count cards 4 --deck 1-2xinf")["states"], 5);
}

#[test]
fn unlimited_values_may_be_very_many() {
    let folder = Folder::new();
    assert_eq!(
        folder.json("cards 3000 --deck 1-1000xinf")["moves"],
        json!([3000 % 1001])
    );
    assert_eq!(
        folder.json("cards 7 --deck 1-1e12xinf")["moves"],
        json!([7])
    );
    folder.refuses("cards 7 --deck 1-1e12xinf --ending reach", "memory");
    assert_contains(
        &folder.ok("cards 999 --deck 1-1000xinf --explain"),
        "not shown",
    );
}

#[test]
fn huge_totals_come_from_a_period() {
    let folder = Folder::new();
    // 10^6 is 1 modulo 7, so 10^99999 is 10^3, which is 6.
    let answer = folder.json("cards 1e99999 --deck 1-6xinf --played 2 --with grundy");
    assert_eq!(answer["source"], "period");
    assert_eq!(answer["winner"], "second");
    assert_eq!(answer["moves"], json!([4]));
    assert_eq!(answer["grundy"], 4);
    assert_eq!(answer["sum"], "9".repeat(99_998) + "8");
    assert_eq!(folder.json("cards 24 --copies inf")["source"], "solved");
}

#[test]
fn a_table_can_be_given_back_as_a_list() {
    let folder = Folder::new();
    for deck in ["2-3xinf,7x2", "primes"] {
        let table = folder.ok(&format!(
            "table cards 15..16 --deck {deck} --with moves --json"
        ));
        folder.ok(&format!("table cards 15..16 --deck {deck} -o t.csv"));
        let answers = folder.ok(&format!("cards --deck {deck} --batch t.csv --json"));
        assert_eq!(answers.lines().count(), table.lines().count());
        for (row, answer) in table.lines().zip(answers.lines()) {
            let row: serde_json::Value = row.parse().unwrap();
            let answer: serde_json::Value = answer.parse().unwrap();
            for field in ["total", "sum", "outcome", "moves"] {
                assert_eq!(answer[field], row[field], "{deck}: {row}");
            }
        }
    }
    folder.write("totals.csv", "total\n1e12\n7\n");
    let answers = folder.ok("cards --copies inf --batch totals.csv --json");
    assert_contains(
        &answers,
        r#""moves":[1],"left":[],"over":false,"source":"period""#,
    );
}

#[test]
fn a_sum_alone_does_not_name_the_winner() {
    let answer = Folder::new().json("cards 30 --sum 9 --copies inf");
    assert_eq!(answer["moves"], json!([2]));
    assert_eq!(answer["winner"], "unknown");
}

#[test]
fn a_conjecture_is_not_called_a_proof() {
    let folder = Folder::new();
    let early = folder.json("guess cards 5000 --deck factorials --with grundy");
    assert_eq!(early["period"], 25);
    assert_eq!(early["proved"], false);
    let claim = early["claim"].as_str().unwrap();
    let refuted = folder.failing(&format!(
        "verify cards 0..6000 --deck factorials --claim '{claim}'"
    ));
    assert_eq!(refuted["counterexample"]["sum"], 5050);
    assert_eq!(
        folder.failing("guess cards 5000 --deck squares")["period"],
        json!(null)
    );
}

#[test]
fn the_claim_of_a_long_period_can_be_checked() {
    let folder = Folder::new();
    let deck = "--deck 1,3,12,21,23,24 --copies inf";
    for with in ["outcome", "grundy"] {
        let found = folder.json(&format!("guess cards {deck} --with {with}"));
        assert_eq!(found["proved"], true);
        let claim = found["claim"].as_str().unwrap();
        let last = 2 * found["tested_to"].as_u64().unwrap();
        folder.ok(&format!("verify cards {last} {deck} --claim '{claim}'"));
        let other = claim.replace("sum - ", "sum + 1 - ");
        folder.failing(&format!("verify cards {last} {deck} --claim '{other}'"));
    }
    folder.failing(&format!("guess cards 1000 {deck}"));
}

#[test]
fn plots_and_games_take_unlimited_cards() {
    let folder = Folder::new();
    let below_title = |line: &str| folder.ok(line).split_once('\n').unwrap().1.to_owned();
    let lasting = below_title("plot cards 12 --deck 1x12,4x3,9x1,16x1");
    assert_eq!(below_title("plot cards 12 --deck squares"), lasting);

    let game = folder.feed("play cards 7 --deck squares --first you", "3\n4\n1\n");
    assert_contains(&game.out, "There is no 3 in the deck squares");
    assert_contains(&game.out, "Sum 2, cards left: squares");
    assert_contains(&game.out, "The computer wins");
}

#[test]
fn what_has_no_meaning_is_refused_with_the_reason() {
    let table = "cards 9 --deck sqares | none of the sets
        cards 9 --deck powers:1 | starts at 2
        cards 9 --copies 0 | start at 1
        cards 9 --deck primes --with strength | infinitely many
        cards 9 --sum 8 --deck primes | add up to the 1
        cards 1e13 | at most 10^12
        cards 1e13 --deck squares | finite set of unlimited cards
        cards 1e13 --deck 1xinf,2x1 | finite set of unlimited cards
        cards 1e13 --copies inf --with distance | not for distance
        cards 1e13 --copies inf --played 7 | there is no 7
        cards 1e12 --deck primes | memory
        guess cards | every card to be unlimited
        guess cards --copies inf --misere --with grundy | no meaning
        verify cards 9 --copies inf --claim turns>=0 | turns has no meaning
        verify cards 9 --deck 1xinf,2x1 --claim left_1>left_2 | never runs out";
    let folder = Folder::new();
    for row in table.lines() {
        let (line, reason) = row.trim().split_once(" | ").unwrap();
        folder.refuses(line, reason);
    }
}
