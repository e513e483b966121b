//! Shows that a rule fails on no move within a rectangle, or finds the first move where it does.
//!
//! Interval analysis clears most rules at once. Where it cannot, the box of moves is halved, by n,
//! then m, then i and then j, until each part is either cleared or small enough to evaluate. So the
//! failure that is found is the first in that order, whichever solver was to run.

use std::sync::atomic::AtomicU64;

use super::evaluator::{Move, RuleEvaluator};
use super::rule::{CustomMoves, I, J, M, MoveBox, N, Rule, all_moves};
use crate::error::Result;
use crate::expr::Interval;
use crate::job::Job;
use crate::wythoff::piles::Piles;

impl CustomMoves {
    /// Refuses a rule that fails on some move from a position up to `last`.
    pub(crate) fn require_sound(&self, last: Piles<usize>, job: &Job) -> Result<()> {
        check(&self.rule, last, job)
    }
}

fn check(rule: &Rule, last: Piles<usize>, job: &Job) -> Result<()> {
    let whole = all_moves(last);
    if is_cleared(rule, whole) {
        return Ok(());
    }
    let canceller = job.canceller();
    let steps = AtomicU64::new(0);
    let mut evaluator =
        RuleEvaluator::new(rule, rule.analyse(&whole), job.level, &canceller, &steps);
    let outermost = if rule.uses(N) { N } else { I };
    let task = job.progress.start("rows", last.n + 1);
    for row in 0..=last.n {
        let moves = with(whole, outermost, Interval::only(row as i128));
        search(rule, moves, &mut evaluator, job)?;
        task.advance(1)?;
    }
    Ok(())
}

fn with(mut moves: MoveBox, variable: usize, interval: Interval) -> MoveBox {
    moves[variable] = interval;
    moves
}

/// Without the amounts that are above every pile of the box; `None` if no move is left.
fn trimmed(mut moves: MoveBox) -> Option<MoveBox> {
    moves[I].high = moves[I].high.min(moves[N].high);
    moves[J].high = moves[J].high.min(moves[M].high);
    let is_empty = moves[I].low > moves[I].high || moves[J].low > moves[J].high;
    let takes_nothing = moves[I].high == 0 && moves[J].high == 0;
    (!is_empty && !takes_nothing).then_some(moves)
}

/// Most guards tell 0 from the rest, so each variable is tried as 0 and as positive.
fn is_cleared(rule: &Rule, moves: MoveBox) -> bool {
    let Some(moves) = trimmed(moves) else {
        return true;
    };
    if rule.analyse(&moves).cannot_fail {
        return true;
    }
    for (variable, interval) in moves.into_iter().enumerate() {
        if interval.low == 0 && interval.high > 0 {
            let positive = Interval::new(1, interval.high);
            return is_cleared(rule, with(moves, variable, positive))
                && is_cleared(rule, with(moves, variable, Interval::only(0)));
        }
    }
    false
}

fn search(rule: &Rule, moves: MoveBox, evaluator: &mut RuleEvaluator, job: &Job) -> Result<()> {
    job.check_cancelled()?;
    let Some(moves) = trimmed(moves).filter(|&moves| !is_cleared(rule, moves)) else {
        return Ok(());
    };
    let is_to_split = |&variable: &usize| {
        let Interval { low, high } = moves[variable];
        match variable {
            I => low < high,
            J => high - low >= evaluator.capacity() as i128,
            _ => low < high && rule.uses(variable),
        }
    };
    let Some(variable) = [N, M, I, J].into_iter().find(is_to_split) else {
        return evaluate(rule, moves, evaluator);
    };
    let Interval { low, high } = moves[variable];
    let middle = low.midpoint(high);
    for half in [Interval::new(low, middle), Interval::new(middle + 1, high)] {
        search(rule, with(moves, variable, half), evaluator, job)?;
    }
    Ok(())
}

/// Only j varies. A pile that the rule does not name is taken to be the least that allows the move.
fn evaluate(rule: &Rule, moves: MoveBox, evaluator: &mut RuleEvaluator) -> Result<()> {
    let least = |variable: usize| moves[variable].low as u32;
    let i = least(I);
    let amounts = least(J).max((i == 0).into())..moves[J].high as u32 + 1;
    let uses_m = rule.uses(M);
    let n = if rule.uses(N) { least(N) } else { i };
    evaluator.legal_moves(amounts.map(|j| {
        let m = if uses_m { least(M) } else { j };
        Move { n, m, i, j }
    }))?;
    Ok(())
}
