//! What the rows of a table of Wythoff positions are compared with.
//!
//! Outcomes and moves are the auditor's own. So is everything under a rule; otherwise distances and
//! Grundy values are from a fresh solution that has passed its audit.

use super::places::Bounds;
use crate::error::Result;
use crate::job::{Job, Reservation};
use crate::value::{Cells, Planes, Valuation, Value};
use crate::verify::audit::wythoff::{KnownLosses, RuleSolution, audit_rectangle, derive_pairs};
use crate::wythoff::grid::{Rectangle, SlabSolver};
use crate::wythoff::{Piles, Rules};

/// The solver and its auditor together take up to twice the memory of the values that are kept.
const MEMORY_PER_KEPT_BYTE: u128 = 3;

pub(super) enum Truth {
    Symmetric(Box<Symmetric>),
    UnderRule(Box<RuleSolution>),
}

impl Truth {
    pub(super) fn new(rules: &Rules, bounds: Bounds, values: &[Value], job: &Job) -> Result<Self> {
        if rules.rule().is_none() {
            let truth = Symmetric::new(rules, bounds, values, job)?;
            return Ok(Self::Symmetric(Box::new(truth)));
        }
        let last = Piles::new(bounds.n, bounds.m);
        let solution = RuleSolution::derive(rules, last, values, job)?;
        Ok(Self::UnderRule(Box::new(solution)))
    }

    pub(super) fn holds(&self, position: Piles<u64>) -> bool {
        match self {
            Self::Symmetric(truth) => truth.bounds.hold(position),
            Self::UnderRule(truth) => truth.holds(position),
        }
    }

    /// `None` for a position that it does not hold.
    pub(super) fn valuation(&self, position: Piles<u64>) -> Option<Valuation> {
        self.holds(position).then(|| match self {
            Self::Symmetric(truth) => truth.valuation(position),
            Self::UnderRule(truth) => truth.valuation(position),
        })
    }

    /// The losses one move from a position that it holds, ascending.
    pub(super) fn winning_moves(&self, position: Piles<u64>) -> Result<Vec<Piles<u64>>> {
        match self {
            Self::Symmetric(truth) => Ok(truth.losses.winning_moves(position)),
            Self::UnderRule(truth) => truth.winning_moves(position),
        }
    }

    /// The losing positions with each pile within its column's bound.
    pub(super) fn count_losses(&self, rules: &Rules, bounds: Bounds, job: &Job) -> Result<u128> {
        match self {
            Self::Symmetric(_) => count_mirrored_losses(rules, bounds, job),
            Self::UnderRule(truth) => Ok(truth.loss_count()),
        }
    }
}

pub(super) struct Symmetric {
    bounds: Bounds,
    losses: KnownLosses,
    /// The distances and Grundy values, if the table has any, with a row for each larger pile and
    /// a column for each smaller.
    cells: Option<Cells>,
    _memory: Reservation,
}

impl Symmetric {
    fn new(rules: &Rules, bounds: Bounds, values: &[Value], job: &Job) -> Result<Self> {
        let losses = KnownLosses::new(rules, bounds.smaller, job)?;
        let mut memory = Reservation::default();
        let cells = if values.iter().any(Value::is_plane) {
            let last = Piles::new(bounds.larger, bounds.smaller);
            memory = reserve_for_cells(last, values, job)?;
            Some(solve_and_audit(rules, last, values, job)?)
        } else {
            None
        };
        Ok(Self {
            bounds,
            losses,
            cells,
            _memory: memory,
        })
    }

    fn valuation(&self, position: Piles<u64>) -> Valuation {
        let outcome = self.losses.outcome(position);
        let Some(cells) = &self.cells else {
            return Valuation::of(outcome);
        };
        let cell = position.larger() * (self.bounds.smaller + 1) + position.smaller();
        Valuation {
            outcome,
            ..cells.get(cell as usize)
        }
    }
}

fn reserve_for_cells(last: Piles<u64>, values: &[Value], job: &Job) -> Result<Reservation> {
    let positions = u128::from(last.n + 1) * u128::from(last.m + 1);
    let planes = Planes::new(values, last.n + last.m, last.n + last.m);
    let bytes = positions
        .saturating_mul(planes.bytes() as u128)
        .saturating_add(positions / 8);
    job.reserve(bytes.saturating_mul(MEMORY_PER_KEPT_BYTE), || {
        "valuing these positions".into()
    })
}

/// The values of all positions up to `last`, row after row. They are kept as they pass from the
/// solver to the auditor.
fn solve_and_audit(rules: &Rules, last: Piles<u64>, values: &[Value], job: &Job) -> Result<Cells> {
    let square = SlabSolver::new(rules, Rectangle::up_to(last.n, last.m), values, job)?;
    let mut kept = Cells::default();
    let pieces = square.into_cells(None).inspect(|piece| {
        if let Ok(piece) = piece {
            kept.append(piece, 0..piece.length);
        }
    });
    audit_rectangle(rules, last, values, Box::new(pieces), job)?.or_solver_fault()?;
    Ok(kept)
}

fn count_mirrored_losses(rules: &Rules, bounds: Bounds, job: &Job) -> Result<u128> {
    let is_inside = |n: u128, m: u128| n <= bounds.n.into() && m <= bounds.m.into();
    let mut count = 0;
    for pair in derive_pairs(rules, bounds.n.min(bounds.m), bounds.larger.into(), job)? {
        job.check_cancelled()?;
        let a = u128::from(pair.a);
        if is_inside(a, pair.b) {
            count += 1;
        }
        if a != pair.b && is_inside(pair.b, a) {
            count += 1;
        }
    }
    Ok(count)
}
