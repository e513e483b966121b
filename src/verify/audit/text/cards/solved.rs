//! A fresh solution of one card total that has passed its own audit.

use crate::cards::{Keep, Rules, TierPlan, TierSolution, TierStore};
use crate::error::Result;
use crate::job::{Job, Reservation};
use crate::math::bits::{self, WORD_BITS};
use crate::value::{Valuation, Value};
use crate::verify::audit::cards::{AuditCardRules, audit_total};

pub(super) struct Solved {
    pub total: u64,
    pub states: u128,
    /// How many of the states have been looked up.
    pub states_seen: u128,
    solution: TierSolution,
    reading: AuditCardRules,
    /// For each tier, a bit for each cell that has been looked up.
    seen: Vec<Vec<u64>>,
    _seen_memory: Reservation,
}

impl Solved {
    /// Refuses a total that cannot be solved, without solving it.
    pub(super) fn require_room(rules: &Rules, total: u64, with: &[Value], job: &Job) -> Result<()> {
        TierPlan::fastest(rules, total, with, Keep::Everything, job)?;
        Ok(())
    }

    pub(super) fn new(rules: &Rules, total: u64, values: &[Value], job: &Job) -> Result<Self> {
        let solution = TierSolution::whole(rules, total, values, job)?;
        let mut tiers = Vec::new();
        for tier in 0..=solution.layout().last_tier() {
            tiers.push(solution.cells_in(tier)?);
        }
        let cells: u128 = tiers.iter().map(|&cells| cells as u128).sum();
        let counts = audit_total(&solution, "the solution", job)?.or_solver_fault()?;
        let memory = job.reserve(cells / 8, || format!("auditing the rows of total {total}"))?;
        let no_bits = |&cells: &usize| vec![0; cells.div_ceil(WORD_BITS)];
        Ok(Self {
            total,
            states: counts.states,
            states_seen: 0,
            solution,
            reading: AuditCardRules::of(rules, total),
            seen: tiers.iter().map(no_bits).collect(),
            _seen_memory: memory,
        })
    }

    /// The values of the state with these copies left, whose sum is not negative.
    pub(super) fn look_up(&mut self, left: &[u64]) -> Result<Valuation> {
        let (tier, cell) = self.solution.place(&self.reading.played(left))?;
        if !bits::get(&self.seen[tier], cell) {
            bits::set(&mut self.seen[tier], cell);
            self.states_seen += 1;
        }
        self.solution.get(tier, cell)
    }

    pub(super) fn winning_cards(&self, left: &[u64]) -> Result<Vec<u64>> {
        let outcome_of = |state: &[u64]| Ok(self.solution.lookup(state)?.outcome);
        let played = self.reading.played(left);
        self.reading.winning_cards(&played, outcome_of)
    }
}
