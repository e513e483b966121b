//! Claims that read other pairs and positions, and what a run tallies.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_contains};
use crate::naive::{cards, wythoff};

const FRAENKEL: &str = "--rule 'i == 0 or j == 0 or abs(i-j) < min(i,j) + 2'";

/// The JSON of a run, whether its claim holds or fails.
fn verdict(folder: &Folder, line: &str) -> Value {
    let ran = folder.run(&format!("verify {line} --json"));
    assert!(ran.status < 2, "{line}: {}", ran.err);
    ran.out.parse().unwrap()
}

fn holds(over: &str, claim: &str) {
    let line = format!("verify {over} --claim '{claim}'");
    assert_eq!(Folder::new().json(&line)["vacuous"], false, "{line}");
}

fn naive_game() -> wythoff::Game {
    wythoff::Game {
        band: 1,
        rays: Vec::new(),
        leaps: Vec::new(),
        misere: false,
    }
}

#[test]
fn other_pairs_are_read_near_and_far() {
    let claim = "a(k+1) == floor((k+1)*phi) and b(k//3) == floor(k//3*phi**2) and \
                 a(a) == b - (k > 0) and (k in a) == (k == 0 or zeck_zeros(k) % 2 == 0)";
    holds("wythoff --pairs 5000", claim);
    holds("wythoff --pairs 999999999999999000..1e18", claim);
    holds(
        "wythoff --pairs 2000",
        "a(k**5) == floor(k**5*phi) and k*phi + 0.5 not in a",
    );
    holds(
        "wythoff --pairs 50 --band 1e6",
        "b(10**18 + k) == a(10**18 + k) + 10**6*(10**18 + k)",
    );
}

#[test]
fn sequences_agree_with_the_square_under_every_kind_of_rule() {
    for rules in [
        "",
        "--misere",
        "--band 2 --misere",
        "--leap 1,2",
        "--ray 1,2",
        FRAENKEL,
    ] {
        let over = format!("wythoff 40 {rules}");
        holds(&over, "loss implies min(n, m) in a and max(n, m) in b");
        holds(
            &over,
            "loss and n != m implies min(n, m) not in b and max(n, m) not in a",
        );
        holds(
            &over,
            "b(n) <= 40 implies distance_at(a(n), b(n)) >= 0 and loss_at(b(n), a(n))",
        );
        holds(&over, "loss_at(m, n) == loss and -1 - n not in b");
        holds(&format!("{over} --row 9"), "loss_at(m, 9) == loss");
        holds(
            &format!("{over} --row 9"),
            "distance_at(m, 9) == distance <= distance_at(20, m) + 99",
        );
        holds(
            &format!("wythoff --pairs 3..40 {rules}"),
            "a(k) == a < a(k+1) and b(k) == b",
        );
    }
    holds(
        "wythoff 1000000000000 --row 999999999999 --shard 7/1000000000",
        "not loss_at(n - 1, m)",
    );
    let no_pairs = "verify wythoff 9 --rule 'i == 0 or j == 1' --claim 'n in a'";
    Folder::new().refuses(no_pairs, "--only loss");
}

#[test]
fn rules_take_the_new_forms() {
    let classic = "loss == (min(n, m) == floor(abs(n - m)*phi))";
    let rules = [
        "0 in {i, j, i - j}",
        "i == j if i*j else True",
        "int(i*j / (i*j + 1) + 0.5) == 0 or isqrt(i*i + i) == j",
    ];
    for rule in rules {
        holds(&format!("wythoff 40 --rule '{rule}'"), classic);
    }
    holds(
        "wythoff --pairs 20 --rule 'i*j == 0 or i - j in {-1, 0, 1}'",
        "b == a + 2*k",
    );
    // Taking a power of two from one pile.
    holds(
        "wythoff 30 --rule 'i*j == 0 and popcount(i + j) == 1'",
        "loss == (n % 3 == m % 3)",
    );
}

#[test]
fn the_square_is_counted_and_measured_as_the_naive_solver_does() {
    let table = naive_game().table(40, 40);
    let mut failures = Vec::new();
    let mut values = Vec::new();
    for (n, row) in (0..).zip(&table) {
        for (m, solved) in (0..).zip(row) {
            if solved.grundy % 5 == 3 {
                failures.push([n, m]);
            }
            if solved.wins {
                values.push((solved.grundy as i64 - n - solved.distance as i64, [n, m]));
            }
        }
    }
    let line = "wythoff 40 --claim 'grundy % 5 != 3' --count \
                --extremes 'grundy - n - distance if win'";
    let found = verdict(&Folder::new(), line);
    let piles = |at: &Value| json!([at["n"], at["m"]]);
    assert_eq!(found["checked"], 41 * 41);
    assert_eq!(found["failures"], failures.len());
    assert_eq!(piles(&found["counterexample"]), json!(failures[0]));
    for (name, sign) in [("least", 1), ("greatest", -1)] {
        let (value, at) = values.iter().min_by_key(|(value, _)| sign * value).unwrap();
        assert_eq!(found[name]["value"], value.to_string());
        assert_eq!(piles(&found[name]["at"]), json!(at));
    }
}

#[test]
fn cards_are_counted_and_measured_as_the_naive_solver_does() {
    let mut game = cards::Game::new(&[1, 2, 3, 4, 5, 6], false, false);
    let table = game.table(24, &[3; 6]);
    let failures = table
        .iter()
        .filter(|(sum, _, solved)| solved.wins == (sum % 7 == 0));
    let longest = table
        .iter()
        .map(|(_, _, solved)| solved.distance)
        .max()
        .unwrap();
    let line = "cards 24 --claim 'loss == (sum % 7 == 0)' --count --extremes distance";
    let found = verdict(&Folder::new(), line);
    assert_eq!(found["checked"], table.len());
    assert_eq!(found["failures"], failures.count());
    assert_eq!(found["greatest"]["value"], longest.to_string());
    assert_eq!(found["greatest"]["at"]["distance"], longest);
}

#[test]
fn extremes_are_exact_where_doubles_cannot_tell() {
    // F(87) times phi falls just past F(88).
    let line = "wythoff --pairs 679891637638612000..679891637638613000 --extremes 'k*phi - a'";
    let least = &verdict(&Folder::new(), line)["least"];
    assert_eq!(least["at"]["k"], "679891637638612258");
    assert_eq!(
        least["value"],
        "339945818819306129*sqrt(5) - 760141959546795802"
    );
    let expected = 1.0 / (679_891_637_638_612_258.0 * 5f64.sqrt());
    assert!((least["approx"].as_f64().unwrap() / expected - 1.0).abs() < 1e-12);
}

#[test]
fn shards_add_up_to_the_whole_run() {
    let runs = [
        "wythoff --pairs 6e5 --claim 'a % 7 != 3' --count --extremes 'a - k*phi'",
        "wythoff --pairs 3000 --leap 1,2 --claim 'b(k+1) > b' --count --extremes 'b/a if k'",
        "wythoff 299 --claim 'n > 250 implies win' --count --extremes '(n + m) % 400'",
        "wythoff 90 --row 2 --claim 'grundy_at(m, m) > m' --count",
        "wythoff 30 --claim 'n > 28 implies m < 31'",
        "wythoff 30 --claim 'n > 30 implies False' --extremes 'n if n == 15'",
        "cards 1..25 --claim 'turns != 3 or win' --count --extremes 'sum / total'",
    ];
    for line in runs {
        let folder = Folder::new();
        let whole = verdict(&folder, &format!("{line} --threads 1"));
        for shard in 1..=3 {
            verdict(
                &folder,
                &format!("{line} --shard {shard}/3 --report {shard}.json"),
            );
        }
        let mut merged = verdict(&folder, "merge 3.json 1.json 2.json");
        let problems = merged.as_object_mut().unwrap().shift_remove("problems");
        assert_eq!(problems, Some(json!([])));
        assert_eq!(merged, whole, "{line}");

        let part = verdict(&folder, "merge 1.json 2.json");
        assert!(part["failures"].is_null() && part["least"].is_null());
        assert_eq!(part["vacuous"], false);
    }
}

#[test]
fn a_count_resumes_past_its_counterexample() {
    let folder = Folder::new();
    let line = "wythoff --pairs 999 --claim 'k % 10 != 3' --count --extremes 'k % 700'";
    verdict(&folder, &format!("{line} --shard 1/2 --report r.json"));
    // The first of two shards is what the whole run is half way through.
    let mut report = folder.read_unsealed_report("r.json");
    report["shard"] = json!([1, 1]);
    report["range"]["end"] = json!(1000);
    report["verdict"] = json!("unfinished");
    folder.write("r.json", report.to_string());
    let resumed = verdict(&folder, &format!("{line} --report r.json"));
    assert_eq!(resumed["failures"], 100);
    assert_eq!(resumed, verdict(&folder, line));

    let plain = "verify wythoff --pairs 999 --claim 'k % 10 != 3' --report r.json";
    folder.refuses(plain, "counting failures");
    for (pointer, damage) in [
        ("/failures", json!(0)),
        ("/least/value/denominator", json!("0")),
    ] {
        let mut damaged = report.clone();
        *damaged.pointer_mut(pointer).unwrap() = damage;
        folder.write("r.json", damaged.to_string());
        assert_contains(&folder.run("verify merge r.json").err, "contradicts itself");
    }
}

#[test]
fn a_premise_that_never_holds_is_reported() {
    let folder = Folder::new();
    for (over, last) in [
        ("wythoff --pairs 3e5", "k - 3e5"),
        ("wythoff 20", "n*m - 400"),
        ("cards 9..12", "sum - 12"),
    ] {
        let never = format!("verify {over} --claim '{last} > 0 implies False'");
        assert_eq!(folder.json(&never)["vacuous"], true);
        assert_contains(&folder.ok(&never), "the premise never holds");
        holds(over, &format!("{last} == 0 implies True"));
    }
}

/// The first release did not watch premises, so nothing is known of the part that it covered.
#[test]
fn a_report_that_did_not_watch_its_premise_is_not_called_vacuous() {
    let folder = Folder::new();
    let line = "verify wythoff --pairs 99 --claim 'k < 10 implies a < 20'";
    folder.ok(&format!("{line} --shard 1/2 --report 1.json"));
    assert_eq!(
        folder.json(&format!("{line} --shard 2/2 --report 2.json"))["vacuous"],
        true
    );
    let mut report = folder.read_unsealed_report("1.json");
    report.as_object_mut().unwrap().remove("vacuous").unwrap();
    folder.write("1.json", report.to_string());
    assert_eq!(folder.json("verify merge 1.json 2.json")["vacuous"], false);
}

#[test]
fn the_failures_of_doubles_can_be_counted() {
    let line = "wythoff --pairs 102334150..102334160 --float --count";
    let found = verdict(&Folder::new(), line);
    assert_eq!(found["checked"], 11);
    assert_eq!(found["failures"], 1);
}

#[test]
fn a_measure_is_guarded_with_if() {
    let folder = Folder::new();
    folder.refuses("verify wythoff --pairs 9 --extremes a/k", "'b/a if k > 0'");
    folder.refuses(
        "verify wythoff --pairs 9 --extremes 'k > 0 implies a/k'",
        "'E if P'",
    );
}

#[test]
fn a_chain_of_premises_is_vacuous_unless_all_hold_together() {
    let vacuous = |last: u32| {
        let claim = "--claim 'k % 2 == 0 implies k > 98 implies a > 0'";
        Folder::new().json(&format!("verify wythoff --pairs {last} {claim}"))["vacuous"].take()
    };
    assert_eq!(vacuous(99), true);
    assert_eq!(vacuous(100), false);
}

#[test]
fn a_name_that_is_no_set_is_not_told_to_multiply() {
    Folder::new().refuses(
        "verify wythoff --pairs 9 --claim 'k in A'",
        "a or b, found 'A'\n",
    );
}
