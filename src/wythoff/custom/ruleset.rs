//! Wythoff's game as a [`Ruleset`]. Any rules become one through `Rules::moves_as_rule`.

use super::domain::Domain;
use super::rule::{CustomMoves, rule_piles};
use crate::error::Result;
use crate::interface::Ruleset;
use crate::job::Job;
use crate::math::bits::ones;
use crate::wythoff::piles::Piles;

impl Ruleset for CustomMoves {
    fn coordinates(&self) -> Vec<String> {
        vec!["n".into(), "m".into()]
    }

    fn is_misere(&self) -> bool {
        self.misere
    }

    /// Evaluates the rule on every pair of amounts.
    fn options(
        &self,
        position: &[u64],
        job: &Job,
        mut visit: impl FnMut(&[&[u64]]) -> Result<()>,
    ) -> Result<()> {
        let from = Piles::<u64>::new(position[0], position[1]);
        let domain = Domain::new(self, rule_piles(&from)?, job);
        let mut evaluator = domain.evaluator();
        let task = job.progress.start("rows", domain.rows());
        for i in 0..domain.rows() {
            for amounts in evaluator.batches(usize::from(i == 0)..domain.columns()) {
                let legal = evaluator.legal_moves_in_run(domain.last, i, amounts.clone())?;
                for lane in ones(legal, 0..amounts.len()) {
                    let j = amounts.start + lane;
                    visit(&[&[from.n - i as u64, from.m - j as u64]])?;
                }
            }
            task.advance(1)?;
        }
        Ok(())
    }
}
