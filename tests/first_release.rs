//! A program written against the first release's Rust items, which must keep working as it is.

use std::error::Error as _;

use whowins::cards::{self, Answer, Deck, Ending, Rules};
use whowins::{Census, Error, Job, Outcome, wythoff};

fn is_plain_data<T: Clone + std::fmt::Debug + Send + Sync + std::panic::UnwindSafe>() {}
fn is_shareable<T: std::fmt::Debug + Send + Sync>() {}

#[test]
fn its_types_keep_their_traits() {
    is_plain_data::<(Answer, Deck, Ending, Rules, Census, Outcome)>();
    is_shareable::<(Job, Error)>();
    assert_eq!(Rules::default(), Rules::new(Deck::default()));
    assert_eq!(serde_json::to_string(&Ending::Reach).unwrap(), "\"reach\"");
    assert_eq!(format!("{:>5}", Outcome::Win), "  win");
}

#[test]
fn its_functions_give_the_same_answers() -> Result<(), Error> {
    let job = Job::with_limits(Some(2), Some(1 << 30))?;
    let deck: Deck = "1-6x4".parse()?;
    assert_eq!(deck.values(), [1, 2, 3, 4, 5, 6]);
    assert_eq!(deck.copies(), [4; 6]);
    let rules = Rules::new(deck).ending(Ending::Exact).misere(false);
    let answer = cards::solve(&rules, 31, &[3, 5, 6, 6], &job)?;
    assert_eq!(answer.outcome(), Outcome::Win);
    assert_eq!(answer.winning_cards(), [4]);
    let census = cards::count(&Rules::default(), 24, &job)?;
    assert_eq!(
        [census.states(), census.wins(), census.losses()],
        [1086, 780, 306]
    );

    assert!(!wythoff::first_player_wins(3, 5));
    assert_eq!(wythoff::winning_moves(5, 8), [(4, 7), (5, 3)]);
    assert_eq!(wythoff::pair(4), (6, 10));
    Ok(())
}

fn input(error: Error) -> String {
    match error {
        Error::Input(message) => message,
        other => panic!("{other:?}"),
    }
}

fn too_large(error: Error) -> String {
    match error {
        Error::TooLarge(message) => message,
        other => panic!("{other:?}"),
    }
}

#[test]
fn its_functions_fail_with_the_same_variants() {
    let job = Job::with_limits(None, Some(1 << 20)).unwrap();
    let usual = Rules::default();
    let huge = Rules::new("1-30x4".parse().unwrap());
    let deck = |text: &str| text.parse::<Deck>().unwrap_err();

    assert!(input(deck("1-6x")).starts_with("bad deck '1-6x'"));
    assert!(input(deck("2.5")).contains("is a fraction"));
    assert!(input(Job::with_limits(Some(0), None).unwrap_err()).contains("from 1 to 1024"));
    let bad_card = cards::solve(&usual, 24, &[7], &job).unwrap_err();
    assert!(bad_card.source().is_none());
    assert_eq!(input(bad_card), "there is no 7 in the deck 1-6x3");

    assert!(too_large(deck("1-999")).contains("at most 255"));
    assert!(too_large(deck("1e13")).contains("at most 10^12"));
    assert!(too_large(cards::count(&usual, u64::MAX, &job).unwrap_err()).contains("a total"));
    assert!(too_large(cards::count(&huge, 900, &job).unwrap_err()).contains("of memory"));
    assert!(too_large(cards::solve(&huge, 900, &[], &job).unwrap_err()).contains("of memory"));
}
