//! Finds the moves from one position.

use std::mem;
use std::ops::{ControlFlow, Range};

use super::domain::Domain;
use super::evaluator::{Move, RuleEvaluator};
use super::position_set::PositionSet;
use crate::error::Result;
use crate::math::bits::ones;
use crate::wythoff::piles::Piles;

pub(super) struct MoveGenerator<'a> {
    pub evaluator: RuleEvaluator<'a>,
    domain: &'a Domain,
    /// Room for a batch of positions to move to.
    targets: Vec<Piles<u32>>,
}

fn narrowed(piles: Piles<usize>) -> Piles<u32> {
    Piles::new(piles.n as u32, piles.m as u32)
}

impl<'a> MoveGenerator<'a> {
    pub(super) fn new(domain: &'a Domain) -> Self {
        let evaluator = domain.evaluator();
        let targets = vec![Piles::default(); evaluator.capacity()];
        Self {
            evaluator,
            domain,
            targets,
        }
    }

    /// Some position that is one move from `from`; one of `among`, if that is given.
    pub(super) fn find(
        &mut self,
        from: Piles<usize>,
        among: Option<&PositionSet>,
    ) -> Result<Option<Piles<usize>>> {
        let mut found = None;
        self.visit(from, among, |to| {
            found = Some(to);
            ControlFlow::Break(())
        })?;
        Ok(found)
    }

    /// Visits every position that is one move from `from`; only those of `among`, if that is given.
    pub(super) fn for_each(
        &mut self,
        from: Piles<usize>,
        among: Option<&PositionSet>,
        mut visit: impl FnMut(Piles<usize>),
    ) -> Result<()> {
        self.visit(from, among, |to| {
            visit(to);
            ControlFlow::Continue(())
        })
    }

    /// The nearest rows come first. A sparse set is gone through member by member; for a dense one
    /// it is quicker to go through the moves.
    fn visit(
        &mut self,
        from: Piles<usize>,
        among: Option<&PositionSet>,
        mut visit: impl FnMut(Piles<usize>) -> ControlFlow<()>,
    ) -> Result<()> {
        let start = narrowed(from);
        let capacity = self.targets.len();
        let mut count = 0;
        if let Some(list) = among.and_then(PositionSet::list) {
            let earlier = &list[..list.partition_point(|&member| member < start)];
            for &member in earlier.iter().rev() {
                // With no branch, since members fall on either side at random.
                self.targets[count] = member;
                count += usize::from(member.m <= start.m);
                if count == capacity && self.legal_moves(start, &mut count, &mut visit)?.is_break()
                {
                    return Ok(());
                }
            }
            return self.legal_moves(start, &mut count, &mut visit).map(drop);
        }
        let reach = self.domain.reach()?;
        for i in 0..=from.n {
            let n = from.n - i;
            for run in reach.runs(i, from.m) {
                let mut columns = from.m + 1 - run.end..from.m + 1 - run.start;
                while let Some(m) = next_target(n, &mut columns, among) {
                    self.targets[count] = narrowed(Piles { n, m });
                    count += 1;
                    if count == capacity
                        && self.legal_moves(start, &mut count, &mut visit)?.is_break()
                    {
                        return Ok(());
                    }
                }
            }
        }
        self.legal_moves(start, &mut count, &mut visit).map(drop)
    }

    /// Visits those of the first `count` targets that a move leads to, and sets `count` to 0.
    fn legal_moves(
        &mut self,
        from: Piles<u32>,
        count: &mut usize,
        visit: &mut impl FnMut(Piles<usize>) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let targets = &self.targets[..mem::take(count)];
        let moves = targets.iter().map(|&to| Move::between(from, to));
        let legal = self.evaluator.legal_moves(moves)?;
        Ok(ones(legal, 0..targets.len()).try_for_each(|lane| {
            let Piles { n, m } = targets[lane];
            visit(Piles::new(n as usize, m as usize))
        }))
    }
}

/// Takes the first of `columns`, or the first that is of `among` in row `n`, and all before it.
#[inline(always)]
fn next_target(n: usize, columns: &mut Range<usize>, among: Option<&PositionSet>) -> Option<usize> {
    if let Some(set) = among {
        columns.start = ones(set.grid.row(n), columns.clone()).next()?;
    }
    columns.next()
}
