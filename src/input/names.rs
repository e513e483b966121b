//! The names that people give to columns, and what each stands for.
//!
//! A label is first made *plain*: lower case, with no markup, and `_` between words. Some plain
//! names are ours, such as `grundy`. Others stand for one of ours: `G(n, m)`, `nim value`. Such a
//! name is taken only if no column has ours outright, so it never displaces one.

use std::collections::HashSet;

/// A column that is to be passed over.
pub(crate) const SKIPPED: &str = "_";

/// Each name of ours, with the others that mean the same, the surest first.
const MEANINGS: [(&str, &[&str]); 18] = [
    ("k", &[]),
    ("a", &["lower"]),
    ("b", &["upper"]),
    ("n", &[]),
    ("m", &[]),
    (
        "total",
        &[
            "starting_total",
            "start_total",
            "initial_total",
            "totals",
            "target",
            "goal",
            "start",
            "initial_sum",
            "starting_sum",
        ],
    ),
    ("sum", &[]),
    ("left", &["cards_left"]),
    ("played", &["cards_played", "history", "cards"]),
    ("outcome", &["result", "p/n", "n/p", "win/loss", "w/l"]),
    ("win", &["is_win"]),
    ("loss", &["is_loss"]),
    ("winner", &[]),
    ("moves", &["winning_moves", "winning_cards"]),
    ("distance", &["remoteness", "dist"]),
    ("grundy", &["sprague_grundy", "nimber", "nim", "sg", "g"]),
    ("strength", &[]),
    ("over", &[]),
];
/// Beside a column for a or b, these are k.
const PAIR_INDEXES: [&str; 3] = ["n", "i", "index"];
/// Words after a name that do not change it.
const FILLERS: [&str; 6] = ["value", "values", "number", "numbers", "term", "sequence"];
/// Subscripts that do not change a name.
const SUBSCRIPTS: [&str; 7] = ["n", "k", "i", "j", "nm", "n,m", "n,_m"];
/// What people call a column that only tells rows apart.
const IDENTIFIERS: [&str; 13] = [
    "#", "id", "no", "no.", "nr", "num", "number", "index", "row", "game", "case", "test", "name",
];

/// The flags that set the rules, as people would head a column of them.
const RULES: [&str; 13] = [
    "deck", "copies", "ending", "misere", "misère", "band", "ray", "rays", "leap", "leaps", "rule",
    "rules", "decks",
];

/// Whether a column would give each row rules of its own.
pub(super) fn is_rule(name: &str) -> bool {
    let mut words = name.split(|it: char| !it.is_alphabetic());
    words.any(|word| RULES.contains(&word))
}

/// Whether `name` is one that whowins reads, in some kind of list or table.
pub(crate) fn is_ours(name: &str) -> bool {
    MEANINGS.iter().any(|(ours, _)| name == *ours) || holds_cards(name) || left_of(name).is_some()
}

/// Whether a column only tells rows apart, as an id or a running number does.
pub(crate) fn is_identifier(name: &str) -> bool {
    IDENTIFIERS.contains(&name) || name.ends_with("_id") || name.ends_with("_no")
}

/// `played` has a whole game; `card1`, `card2` and so on have a card each.
pub(crate) fn holds_cards(name: &str) -> bool {
    match name.strip_prefix("card") {
        Some(number) => number.trim_start_matches('_').parse::<u32>().is_ok(),
        None => name == "played",
    }
}

/// The card whose copies a column such as `left_6` counts.
pub(crate) fn left_of(name: &str) -> Option<u64> {
    name.strip_prefix("left_")?.parse().ok()
}

/// A label in lower case, with `_` for each space or dash.
pub(super) fn plain(label: &str) -> String {
    label.to_lowercase().replace([' ', '-'], "_")
}

/// A plain name without brackets, subscripts and filler words at its end.
fn stem(plain: &str) -> String {
    let bare = plain.replace(['{', '}', '$', 'ₙ', 'ₖ', 'ᵢ'], "");
    let mut stem = bare.as_str();
    if stem.ends_with([')', ']'])
        && let Some((name, arguments)) = stem.split_once(['(', '['])
        // `a(n+1)` is another column than `a(n)`.
        && arguments.chars().all(|it| it.is_alphabetic() || ",_)]".contains(it))
    {
        stem = name.trim_end_matches('_');
    }
    while let Some((name, last)) = stem.rsplit_once('_')
        && (FILLERS.contains(&last) || SUBSCRIPTS.contains(&last))
    {
        stem = name;
    }
    stem.into()
}

/// The name of each column: ours where its label stands for one, and otherwise the plain label.
pub(super) fn resolve(labels: &[String]) -> Vec<String> {
    let mut names: Vec<String> = labels.iter().map(|label| plain(label)).collect();
    let stems: Vec<String> = names.iter().map(|name| stem(name)).collect();
    let mut taken: HashSet<&str> = HashSet::new();
    for (ours, others) in MEANINGS {
        let mut spellings = [ours].into_iter().chain(others.iter().copied());
        if names.iter().any(|name| name == ours) {
            taken.insert(ours);
        } else if let Some(column) = spellings.find_map(|spelling| only_one(&stems, spelling)) {
            names[column] = ours.into();
            taken.insert(ours);
        }
    }
    let has_pairs = taken.contains("a") || taken.contains("b");
    if has_pairs && !taken.contains("k") && !taken.contains("m") {
        let mut indexes = PAIR_INDEXES.into_iter();
        if let Some(column) = indexes.find_map(|index| only_one(&stems, index)) {
            names[column] = "k".into();
        }
    }
    names
}

/// The column with this stem, unless there are several, of which none can be preferred.
fn only_one(stems: &[String], wanted: &str) -> Option<usize> {
    let first = stems.iter().position(|stem| stem == wanted)?;
    let last = stems.iter().rposition(|stem| stem == wanted)?;
    (first == last).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::resolve;

    #[test]
    fn labels_stand_for_our_names() {
        let cases = [
            ("n;A;B", "k;a;b"),
            ("Index;a_n;B(k)", "k;a;b"),
            ("i;$a_{i}$;bₙ", "k;a;b"),
            ("index;n;lower;upper", "index;k;a;b"),
            ("k;n;a;b_k", "k;n;a;b"),
            ("n;m;Grundy value;outcome", "n;m;grundy;outcome"),
            ("n;m;G(n, m)", "n;m;grundy"),
            ("n;m;grundy;g", "n;m;grundy;g"),
            ("n;m;a;b", "n;m;a;b"),
            ("n;a(n);a(n+1)", "k;a;a(n+1)"),
            ("k;a_n;a_k", "k;a_n;a_k"),
            ("game;Cards played;left_3", "game;played;left_3"),
        ];
        for (labels, names) in cases {
            let labels: Vec<String> = labels.split(';').map(String::from).collect();
            assert_eq!(resolve(&labels).join(";"), names);
        }
    }
}
