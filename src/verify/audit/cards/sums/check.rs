//! Checks every cell against its children: outcomes a word at a time, further values one by one.

use std::cmp::Reverse;
use std::iter::{from_fn, repeat_n};
use std::ops::Range;

use rayon::prelude::*;

use super::game::{AuditSumRules, FiniteMove};
use super::marks::{Marks, PIECE, set_bits};
use super::rows::RowSpan;
use crate::cards::Rules;
use crate::error::Result;
use crate::job::Job;
use crate::math::bits::{self, WORD_BITS};
use crate::value::{Cells, Outcome, Valuation};
use crate::verify::audit::cards::row::mismatch;
use crate::verify::audit::cards::state::StateName;
use crate::verify::audit::finding::{Audited, Mismatch};

/// Further values take far longer than outcomes, so threads share them in smaller pieces.
const PIECE_WITH_VALUES: usize = 1 << 12;

/// A cell that disagrees with its children.
struct Fault {
    row: RowSpan,
    sum: u64,
    mismatch: Mismatch,
}

/// Checks all the cells of a game. Of several wrong ones it names the
/// nearest to the end of the game, since that one can make the others look wrong.
pub(crate) fn audit_cells(
    game: &AuditSumRules,
    rules: &Rules,
    cells: &Cells,
    job: &Job,
) -> Result<Audited<()>> {
    if cells.strength.width > 0 {
        // Strength goes through every card, so it is refused where no solver could list them.
        let cards = game.own_rules.unlimited.count().unwrap_or(u64::MAX);
        let bytes = u128::from(cards) * size_of::<u64>() as u128;
        job.require(bytes, || "auditing strength under so many cards".into())?;
    }
    let has_values = cells.planes().iter().any(|plane| plane.width > 0);
    let piece = if has_values { PIECE_WITH_VALUES } else { PIECE };
    let task = job.progress.start("cells", cells.length);
    let check_piece = |first: usize| -> Result<Option<Fault>> {
        let range = first..cells.length.min(first + piece);
        let mut fault = None;
        for row in game.row_index.rows_in(range.clone()) {
            let sums = row.sums_in(&range);
            let checker = RowChecker::new(game, cells, row, job);
            fault = checker.first_fault(sums, has_values)?.or(fault);
        }
        task.advance(range.len() as u64)?;
        Ok(fault)
    };
    let nearer_the_end = |one: Option<Fault>, other: Option<Fault>| {
        let faults = one.into_iter().chain(other);
        Ok(faults.min_by_key(|fault| (Reverse(fault.row.start), fault.sum)))
    };
    let pieces = (0..cells.length).into_par_iter().step_by(piece);
    let checked = pieces.map(check_piece);
    let Some(Fault { row, sum, mismatch }) = checked.try_reduce(|| None, nearer_the_end)? else {
        return Ok(Audited::Sound(()));
    };

    let slack = row.budget - sum;
    let unspent = if game.can_spend(slack) { 0 } else { slack };
    let counts = game.own_rules.cards.iter().zip(&row.played);
    let left: Vec<u64> = counts.map(|(card, count)| card.copies - count).collect();
    let name = StateName {
        total: game.own_rules.total - unspent,
        sum: sum.into(),
        left: &left,
    };
    Ok(Audited::Wrong(name.with_wrong(mismatch, rules)))
}

struct RowChecker<'a> {
    game: &'a AuditSumRules,
    cells: &'a Cells,
    job: &'a Job,
    row: RowSpan,
    finite_moves: Vec<FiniteMove>,
}

impl<'a> RowChecker<'a> {
    fn new(game: &'a AuditSumRules, cells: &'a Cells, row: RowSpan, job: &'a Job) -> Self {
        let finite_moves = game.finite_moves(&row.played, row.budget);
        Self {
            game,
            cells,
            job,
            row,
            finite_moves,
        }
    }

    fn first_fault(self, sums: Range<u64>, has_values: bool) -> Result<Option<Fault>> {
        if !has_values {
            let Some(sum) = self.first_wrong_outcome(sums)? else {
                return Ok(None);
            };
            let is_loss = self.cells.is_loss(self.row.start + sum as usize);
            let stored = Outcome::of_loss(is_loss);
            let mismatch = Mismatch::of_outcome(stored, Outcome::of_loss(!is_loss));
            let row = self.row;
            return Ok(Some(Fault { row, sum, mismatch }));
        }
        let mut grundy_values = Vec::new();
        for sum in sums {
            self.job.check_cancelled()?;
            let stored = self.cells.get(self.row.start + sum as usize);
            if let Some(mismatch) = mismatch(&stored, &self.derive(sum, &mut grundy_values)) {
                let row = self.row;
                return Ok(Some(Fault { row, sum, mismatch }));
            }
        }
        Ok(None)
    }

    /// A sum is *beaten* if some card leads to a stored loss. It must be a loss exactly if it is
    /// not beaten and the rules let it lose at all.
    fn first_wrong_outcome(&self, sums: Range<u64>) -> Result<Option<u64>> {
        let losses = &self.cells.losses;
        let mut beaten = Marks::none(sums);
        beaten.add_moves(losses, self.row.start, &self.game.unlimited, self.job)?;
        for option in &self.finite_moves {
            if let Some(budget) = self.row.budget.checked_sub(option.card) {
                let child_row = option.start..option.start + budget as usize + 1;
                beaten.add_shifted(losses, child_row, option.card);
            }
        }

        let own_rules = &self.game.own_rules;
        let unlimited = [own_rules.unlimited.least(), own_rules.unlimited.greatest()];
        let finite = [self.finite_moves.first(), self.finite_moves.last()];
        let mut extremes: Vec<u64> = unlimited.into_iter().flatten().collect();
        extremes.extend(finite.into_iter().flatten().map(|option| option.card));
        let expected_losses = |first: u64, beaten: u64| {
            let mut losses = !beaten;
            if own_rules.depends_on_cards_left() {
                for bit in set_bits(&[!beaten], 0..WORD_BITS) {
                    let may_lose = own_rules.may_lose(first + bit as u64, extremes.iter().copied());
                    losses ^= u64::from(!may_lose) << bit;
                }
            }
            losses
        };
        Ok(beaten.first_difference(losses, self.row.start, expected_losses))
    }

    /// All the values of a sum, from its children. `grundy_values` is scratch space.
    fn derive(&self, sum: u64, grundy_values: &mut Vec<u64>) -> Valuation {
        let own_rules = &self.game.own_rules;
        let unlimited = self.game.unlimited.up_to(sum);
        let finite = &self.finite_moves[..self
            .finite_moves
            .partition_point(|option| option.card <= sum)];
        let all_unlimited = own_rules.unlimited.count().unwrap_or(u64::MAX) as usize;
        let finite_above = self.finite_moves.len() - finite.len();
        let mut above = (all_unlimited - unlimited.len()).saturating_add(finite_above);
        // The cards above the sum all do the same, and only strength counts them.
        if self.cells.strength.width == 0 {
            above = above.min(1);
        }

        // The fixed set of Grundy values in `AuditCardRules` is too small for these cards. No value
        // above the number of options can matter.
        let options = unlimited.len() + finite.len() + 1;
        grundy_values.clear();
        grundy_values.resize((options + 1) / WORD_BITS + 1, 0);
        let mut note = |child: &Valuation| {
            let value = child.grundy.unwrap_or(0).min(options as u64 + 1);
            bits::set(grundy_values, value as usize);
        };
        if above > 0 {
            own_rules.after_card_above(sum).inspect(&mut note);
        }
        let within = self.children(sum, unlimited, finite).inspect(note);
        let valuation = own_rules.valuation(sum, within.map(Some).chain(repeat_n(None, above)));
        Valuation {
            grundy: (0..).find(|&value| !bits::get(grundy_values, value as usize)),
            ..valuation
        }
    }

    /// The states that these cards lead to, in order of the cards.
    fn children(
        &self,
        sum: u64,
        mut unlimited: &[u64],
        mut finite: &[FiniteMove],
    ) -> impl Iterator<Item = Valuation> {
        from_fn(move || {
            let is_next =
                |option: &FiniteMove| unlimited.first().is_none_or(|&card| option.card < card);
            let cell = if finite.first().is_some_and(is_next) {
                let option = finite.split_off_first()?;
                option.start + (sum - option.card) as usize
            } else {
                self.row.start + (sum - unlimited.split_off_first()?) as usize
            };
            Some(self.cells.get(cell))
        })
    }
}
