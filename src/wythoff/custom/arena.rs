//! A rule together with the rectangle that it is used in.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use super::evaluator::RuleEvaluator;
use super::reach::Reach;
use super::rule::{CustomMoves, Rule, all_moves, rule_piles};
use crate::error::Result;
use crate::expr::IntervalAnalysis;
use crate::job::{Canceller, Job};
use crate::math::bits::ones;
use crate::simd::Level;
use crate::wythoff::piles::Piles;

pub(super) struct Arena {
    pub rule: Arc<Rule>,
    pub misere: bool,
    /// The position with the largest piles.
    pub last: Piles<usize>,
    analysis: IntervalAnalysis,
    /// Worked out when it is first needed; most games never need it.
    reach: OnceLock<Reach>,
    level: Level,
    canceller: Canceller,
    /// The work done so far. Testing one move under a short rule is one step.
    pub steps: AtomicU64,
}

impl Arena {
    pub(super) fn new(moves: &CustomMoves, last: Piles<usize>, job: &Job) -> Self {
        Self {
            rule: moves.rule.clone(),
            misere: moves.misere,
            last,
            analysis: moves.rule.analyse(&all_moves(last)),
            reach: OnceLock::new(),
            level: job.level,
            canceller: job.canceller(),
            steps: AtomicU64::new(0),
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.last.n + 1
    }

    pub(super) fn columns(&self) -> usize {
        self.last.m + 1
    }

    pub(super) fn evaluator(&self) -> RuleEvaluator<'_> {
        RuleEvaluator::new(
            &self.rule,
            self.analysis,
            self.level,
            &self.canceller,
            &self.steps,
        )
    }

    pub(super) fn reach(&self) -> Result<&Reach> {
        if let Some(reach) = self.reach.get() {
            return Ok(reach);
        }
        let reach = Reach::of(&self.rule, self.last, &self.canceller)?;
        Ok(self.reach.get_or_init(|| reach))
    }
}

/// Visits each position that is one move from `from`. It solves nothing, and keeps nothing.
pub(crate) fn visit_moves(
    moves: &CustomMoves,
    from: Piles<u64>,
    job: &Job,
    mut visit: impl FnMut(Piles<u64>),
) -> Result<()> {
    let arena = Arena::new(moves, rule_piles(&from)?, job);
    let mut evaluator = arena.evaluator();
    let task = job.progress.start("rows", arena.rows());
    for i in 0..arena.rows() {
        for amounts in evaluator.batches(usize::from(i == 0)..arena.columns()) {
            let legal = evaluator.legal_moves_in_run(arena.last, i, amounts.clone())?;
            for lane in ones(legal, 0..amounts.len()) {
                let j = amounts.start + lane;
                visit(Piles::new(from.n - i as u64, from.m - j as u64));
            }
        }
        task.advance(1)?;
    }
    Ok(())
}
