//! The Wythoff square as a matrix.

use proptest::prelude::*;

use crate::api::table::Table;
use crate::job::Job;
use crate::testing::{all_values, seeded, wythoff_game};
use crate::value::Value;
use crate::wythoff::Extent;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn both_halves_agree_with_the_naive_solver(
        (rules, game) in wythoff_game(),
        bound in 0..140u64,
    ) {
        let solved = game.table(bound, bound).into_iter().flatten().collect::<Vec<_>>();
        let job = Job::with_limits(Some(2), None).unwrap();
        for value in [Value::Distance, Value::Grundy] {
            if !all_values(game.misere, false).contains(&value) {
                continue;
            }
            let mut matrix = vec![u32::MAX; solved.len()];
            let table = Table::wythoff(&rules, Extent::Bound(bound)).values(&[value]);
            table.fill_matrix(&mut matrix, &job).unwrap();
            for (&found, position) in matrix.iter().zip(&solved) {
                let expected = match value {
                    Value::Distance => position.distance,
                    _ => position.grundy,
                };
                prop_assert_eq!(u64::from(found), expected);
            }
        }
    }
}
