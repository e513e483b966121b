//! Pairs that are read by number or by pile, in any order, against those that are solved in order.

use crate::job::Job;
use crate::wythoff::{Extent, Pair, PairReader, PairStore, Rules, Solving, Source, Step};

const LAST: u64 = 50_000;

fn in_order(rules: &Rules, job: &Job) -> Vec<Pair> {
    let source = Solving::new(rules, Extent::Pairs(0..=LAST), &[], job).unwrap();
    source.pairs().unwrap().flat_map(Result::unwrap).collect()
}

#[test]
fn every_order_of_reading_gives_the_same_pairs() {
    let leap = [Step { p: 1, q: 2 }];
    let games = [
        Rules::new(1, &[], &[], true),
        Rules::new(3, &[], &[], true),
        Rules::new(1, &[], &leap, false),
    ];
    let job = Job::with_limits(Some(1), None).unwrap();
    for rules in games.map(Result::unwrap) {
        let expected = in_order(&rules, &job);
        let store = PairStore::new(&rules, 1500, &job).unwrap();
        let mut reader = PairReader::new(&store);
        let at_three_speeds = (0..LAST / 5).flat_map(|k| [k / 2, k + 1, 5 * k]);
        let backwards = (0..=LAST).rev().step_by(7);
        let scattered = (0..2000).map(|k| k * k * k % LAST);
        for k in at_three_speeds
            .chain(backwards.clone())
            .chain(scattered.clone())
        {
            assert_eq!(reader.pair(k).unwrap(), expected[k as usize], "{rules}");
        }
        for pile in (0..3000).chain(backwards).chain(scattered) {
            let found = expected.binary_search_by_key(&pile, |pair| pair.a);
            let partner = found.ok().map(|k| expected[k].b);
            assert_eq!(reader.larger_partner(pile).unwrap(), partner, "{rules}");
        }
    }
}
