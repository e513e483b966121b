//! Solved states that can be looked up, whether they are in memory or in a file.

use std::ops::Range;

use super::layout::Layout;
use super::plan::{Keep, TierPlan, kept_bytes};
use super::solver::{Solver, tree_of};
use super::solving::TierSolver;
use super::tree::{RowNumber, RowTree};
use crate::cards::disk::spill::{Shortage, SpillingSolver};
use crate::cards::position::Position;
use crate::cards::rules::Rules;
use crate::error::Result;
use crate::job::{Job, Reservation};
use crate::value::{Cells, Valuation, Value};

/// Where a row starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowAt {
    pub tier: usize,
    pub cell: usize,
}

/// What the index of a file says of one block of a tier.
pub(crate) struct BlockLabel {
    pub cells: Range<usize>,
    /// The high cards played in the row that has its first cell.
    pub first_row: Vec<u64>,
    /// Those of the whole tier in its last block, and 0 in the others.
    pub states: u64,
    pub losses: u64,
}

/// The solved states of one total. Cells are numbered within their tier, padding included.
pub(crate) trait TierStore: Send + Sync {
    fn layout(&self) -> &Layout;

    /// The row with these high cards played, which must exist.
    fn find(&self, played: &[u64]) -> Result<RowAt>;

    fn read(&self, tier: usize, cells: Range<usize>) -> Result<Cells>;

    fn get(&self, tier: usize, cell: usize) -> Result<Valuation>;

    fn cells_in(&self, tier: usize) -> Result<usize>;

    /// The cells of all rows, padding aside.
    fn cells(&self) -> Result<usize> {
        let layout = self.layout();
        let mut cells = 0;
        for tier in 0..=layout.last_tier() {
            let rows = self.cells_in(tier)? / layout.stride;
            cells += rows * layout.width;
        }
        Ok(cells)
    }

    /// One for each block of a stored tier that should have any of these cells.
    fn block_labels(&self, _tier: usize, _cells: Range<usize>) -> Result<Vec<BlockLabel>> {
        Ok(Vec::new())
    }

    /// The tier and cell of the state with these cards played, which are within the total.
    fn place(&self, played: &[u64]) -> Result<(usize, usize)> {
        let layout = self.layout();
        let (low, high) = played.split_at(layout.low().len());
        let row = self.find(high)?;
        Ok((row.tier, row.cell + layout.cell_of(low.iter().copied())))
    }

    /// The values of the state with these cards played, which are within the total.
    fn lookup(&self, played: &[u64]) -> Result<Valuation> {
        let (tier, cell) = self.place(played)?;
        self.get(tier, cell)
    }

    /// The values of a position of this store's game, even one past 0.
    fn valuation(&self, position: &Position) -> Result<Valuation> {
        let rules = &self.layout().rules;
        if position.sum() < 0 {
            return Ok(position.final_valuation(rules));
        }
        self.lookup(&position.played(rules))
    }
}

/// The first tiers of a solved total, or all of them, in memory.
pub(crate) struct TierSolution {
    layout: Layout,
    tree: RowTree,
    tiers: Vec<Cells>,
    _tree_memory: Reservation,
    _kept_memory: Reservation,
}

impl TierSolution {
    /// Solves a total and keeps every state.
    pub(crate) fn whole(rules: &Rules, total: u64, values: &[Value], job: &Job) -> Result<Self> {
        let plan = TierPlan::fastest(rules, total, values, Keep::Everything, job)?;
        Self::of_layout(plan.layout, values, usize::MAX, job)
    }

    /// Solves a total and keeps the states within `moves` moves of the start, at least.
    pub(crate) fn opening(
        rules: &Rules,
        total: u64,
        values: &[Value],
        moves: usize,
        job: &Job,
    ) -> Result<Self> {
        let plan = TierPlan::fastest(rules, total, values, Keep::Working, job)?;
        Self::opening_of(plan.layout, values, moves, job)
    }

    /// [`TierSolution::opening`], in a layout that is chosen already.
    pub(crate) fn opening_of(
        layout: Layout,
        values: &[Value],
        moves: usize,
        job: &Job,
    ) -> Result<Self> {
        // A move goes at most one tier on.
        let last_kept = moves.min(layout.last_tier());
        match Self::of_layout(layout.clone(), values, last_kept, job) {
            Ok(solution) => Ok(solution),
            Err(error) => {
                let shortage = Shortage::of(error, job)?;
                Self::through_disk(layout, values, last_kept, &shortage, job)
            }
        }
    }

    fn through_disk(
        layout: Layout,
        values: &[Value],
        last_kept: usize,
        shortage: &Shortage,
        job: &Job,
    ) -> Result<Self> {
        let tree = RowTree::down_to(last_kept, &layout, 0.0, job)?;
        let tree_memory = job.reserve(tree.bytes(), || format!("total {}", layout.total))?;
        let kept_memory = reserve_kept(&layout, &tree, values, last_kept, job)?;
        let mut solver = SpillingSolver::new(layout.clone(), values, shortage)?;
        Ok(Self {
            tiers: first_tiers(&mut solver, values, last_kept)?,
            layout,
            tree,
            _tree_memory: tree_memory,
            _kept_memory: kept_memory,
        })
    }

    /// Solves a layout and keeps the tiers up to `last_kept`.
    pub(crate) fn of_layout(
        layout: Layout,
        values: &[Value],
        last_kept: usize,
        job: &Job,
    ) -> Result<Self> {
        let last_kept = last_kept.min(layout.last_tier());
        let tree = tree_of(&layout, values, job)?;
        let kept_memory = reserve_kept(&layout, &tree, values, last_kept, job)?;
        let mut solver = Solver::of_tree(layout, tree, values, job)?;
        let tiers = first_tiers(&mut solver, values, last_kept)?;
        Ok(Self {
            layout: solver.layout,
            tree: solver.tree,
            tiers,
            _tree_memory: solver.tree_memory,
            _kept_memory: kept_memory,
        })
    }

    /// Whether the state with these cards played is kept, with all up to `ahead` moves later.
    pub(crate) fn holds(&self, played: &[u64], ahead: usize) -> bool {
        let high = &played[self.layout.low().len()..];
        let tier = high.iter().sum::<u64>() as usize;
        let last_needed = (tier + ahead).min(self.layout.last_tier());
        last_needed < self.tiers.len()
    }
}

/// Call it before making the solver, whose threads borrow what is left.
fn reserve_kept(
    layout: &Layout,
    tree: &RowTree,
    values: &[Value],
    last_kept: usize,
    job: &Job,
) -> Result<Reservation> {
    let bytes = kept_bytes(layout, tree, values, last_kept + 1);
    job.reserve(bytes, || {
        format!("keeping the states of total {}", layout.total)
    })
}

/// Solves to the end, and gives the tiers up to `last_kept`.
fn first_tiers(
    solver: &mut dyn TierSolver,
    values: &[Value],
    last_kept: usize,
) -> Result<Vec<Cells>> {
    let planes = solver.layout().planes(values);
    let mut tiers = Vec::with_capacity(last_kept + 1);
    while let Some(tier) = solver.step()? {
        if tier <= last_kept {
            tiers.push(solver.read(0..solver.cells_in(tier), planes)?);
        }
    }
    tiers.reverse();
    Ok(tiers)
}

impl TierStore for TierSolution {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn find(&self, played: &[u64]) -> Result<RowAt> {
        let RowNumber { tier, row } = self.tree.find(played);
        Ok(RowAt {
            tier,
            cell: row * self.layout.stride,
        })
    }

    fn read(&self, tier: usize, cells: Range<usize>) -> Result<Cells> {
        Ok(self.tiers[tier].slice(cells))
    }

    fn get(&self, tier: usize, cell: usize) -> Result<Valuation> {
        Ok(self.tiers[tier].get(cell))
    }

    fn cells_in(&self, tier: usize) -> Result<usize> {
        Ok(self.tiers[tier].length)
    }
}
