//! The card game as a [`Ruleset`]. A position is the sum, then the copies left of each finite card.

use super::position::Position;
use super::rules::Rules;
use crate::error::Result;
use crate::interface::Ruleset;
use crate::job::Job;

impl Ruleset for Rules {
    fn coordinates(&self) -> Vec<String> {
        let mut names = vec!["sum".into()];
        for card in self.deck().values() {
            names.push(format!("left_{card}"));
        }
        names
    }

    fn is_misere(&self) -> bool {
        Rules::is_misere(self)
    }

    fn options(
        &self,
        position: &[u64],
        job: &Job,
        mut visit: impl FnMut(&[&[u64]]) -> Result<()>,
    ) -> Result<()> {
        let from = Position::with_left(self, None, Some(position[0]), &position[1..])?;
        for card in from.moves(self, job)? {
            let to = from.after(self, card);
            let Ok(sum) = u64::try_from(to.sum()) else {
                // This card and all later ones go below 0, and so have the same option.
                return visit(&[]);
            };
            visit(&[&[&[sum], to.left()].concat()])?;
        }
        Ok(())
    }
}
