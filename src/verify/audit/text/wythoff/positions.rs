//! The rows of a table of Wythoff positions, and what they cover.

use dashu_int::UBig;

use super::places::{Bounds, Path, Place, Places};
use super::solved_truth::Truth;
use crate::error::{Remedy, Result};
use crate::job::Job;
use crate::value::{Outcome, Player, Valuation};
use crate::verify::audit::text::distinct::Distinct;
use crate::verify::audit::text::file::{Covered, TextFile};
use crate::verify::audit::text::form::Form;
use crate::verify::audit::text::layout::Orientation;
use crate::verify::audit::text::record::Record;
use crate::verify::audit::text::shift::{self, Shift};
use crate::verify::audit::text::values::{ValueColumns, WinningMoves};
use crate::verify::audit::wythoff::{ClosedForm, wrong_in_position};
use crate::verify::verdict::{Counterexample, Verdict};
use crate::words::{counted, grouped};
use crate::wythoff::{Piles, Rules};

/// To say whether a list of losses is whole, this many rows are derived in any case,
const ROWS_WORTH_DERIVING: u128 = 1000;
/// and this many more for each loss listed. A sparser list is not meant to be whole.
const ROWS_WORTH_DERIVING_PER_LOSS: u128 = 100;

pub(super) fn audit_position_rows(file: &TextFile, rules: &Rules, job: &Job) -> Result<Covered> {
    let value_columns = ValueColumns::of(file);
    let values = value_columns.values();
    rules.check_values(&values)?;
    if value_columns.is_empty() {
        return Err(Remedy::NameValueColumn.refuse(format!(
            "{} lists positions but says nothing of them; it needs an outcome, moves, distance or \
             grundy column",
            file.name()
        )));
    }
    let places = Places::of(file, rules, &values)?;
    let derive = |bounds| Ok((bounds, Truth::new(rules, bounds, &values, job)?));
    let (mut bounds, truth) = match file.plan.form {
        Form::Npy { rows, columns } if rows > 0 && columns > 0 => {
            derive(Bounds::of(Piles::new(rows - 1, columns - 1)))?
        }
        _ => file.derive(job, |row| places.bounds_of(row), derive)?,
    };
    // A list of losses need not give their mirror images.
    let has_implied_images = file.layout().only == Some(Outcome::Loss) && rules.rule().is_none();
    if has_implied_images {
        bounds.n = bounds.larger;
        bounds.m = bounds.larger;
    }
    let auditor = Auditor {
        file,
        rules,
        job,
        truth,
        places,
        value_columns,
    };
    let mut coverage = Coverage::new(rules, has_implied_images, job);
    // An npy file has each cell once, so there is nothing to count.
    let is_whole = matches!(file.plan.form, Form::Npy { .. });
    let verdict = auditor.audit(Shift::None, (!is_whole).then_some(&mut coverage))?;
    if !verdict.holds() {
        let shifted = shift::hint("each pile", |shift| auditor.audit(shift, None))?;
        return Ok(Covered::failing(verdict, shifted.or(grid_hint(file))));
    }

    let mut parts = Vec::new();
    let far_rows = coverage.far_rows;
    if verdict.checked > far_rows {
        let last_n = grouped(bounds.n);
        let last_m = grouped(bounds.m);
        let within = format!("with n up to {last_n} and m up to {last_m}");
        parts.push(match auditor.places.path {
            Path::Stated { .. } if is_whole => {
                format!("{} {within}", some_of(verdict.checked, verdict.checked))
            }
            Path::Stated { .. } => format!("{} {within}", coverage.in_words(&auditor, bounds)?),
            Path::Runs { .. } => format!("{} {within}", counted(coverage.count()?, "position")),
            Path::Row(n) => {
                let listed = coverage.of_line(bounds.m)?;
                format!("{listed} with n = {n} and m up to {last_m}")
            }
            Path::Column(m) => {
                let listed = coverage.of_line(bounds.n)?;
                format!("{listed} with n up to {last_n} and m = {m}")
            }
            Path::Diagonal => {
                let listed = coverage.of_line(bounds.m)?;
                format!("{listed} with n = m and m up to {last_m}")
            }
        });
    }
    if let Some(closed_form) = auditor.places.closed_form.filter(|_| far_rows > 0) {
        let rows = counted(far_rows, "row");
        parts.push(format!(
            "{rows} of far positions, checked against {}",
            closed_form.describe()
        ));
    }
    let orientation = file.layout().orientation;
    if orientation != Orientation::default() {
        parts.push(format!("read with {}", orientation.in_words()));
    }
    let words = format!("{} ({rules})", parts.join(", and "));
    Ok(Covered::holding(verdict, words))
}

fn grid_hint(file: &TextFile) -> Option<String> {
    let Form::Grid { labels } = file.plan.form else {
        return None;
    };
    let orientation = file.layout().orientation.in_words();
    Some(format!(
        "It is read as a grid with {labels}, and {orientation}."
    ))
}

fn as_pairs(moves: Vec<Piles<impl Into<UBig>>>) -> WinningMoves {
    WinningMoves::of_pairs(moves.into_iter().map(|to| [to.n, to.m]))
}

fn some_of(listed: u128, positions: u128) -> String {
    let all = counted(positions, "position");
    if listed == positions {
        format!("all {all}")
    } else {
        format!("{} of the {all}", grouped(listed))
    }
}

struct Auditor<'a> {
    file: &'a TextFile,
    rules: &'a Rules,
    job: &'a Job,
    places: Places,
    value_columns: ValueColumns,
    truth: Truth,
}

impl Auditor<'_> {
    fn audit(&self, shift: Shift, mut coverage: Option<&mut Coverage>) -> Result<Verdict> {
        let mut passed_over = 0;
        let mut verdict = self.file.check_rows(self.job, |row| {
            let position = match self.places.read(row, shift)? {
                Place::Near(position) => position,
                Place::Far(position, closed_form) => {
                    if let Some(coverage) = &mut coverage {
                        coverage.far_rows += 1;
                    }
                    return self.check_far(row, position, closed_form);
                }
            };
            // A shift takes the last row and column past what was solved.
            if shift == Shift::Up && !self.truth.holds(position) {
                passed_over += 1;
                return Ok(None);
            }
            let truth = self
                .truth
                .valuation(position)
                .ok_or_else(|| self.file.out_of_reach())?;
            if let Some(coverage) = &mut coverage {
                coverage.add(position, truth.outcome)?;
            }
            let moves = || Ok(as_pairs(self.truth.winning_moves(position)?));
            let mismatch =
                self.value_columns
                    .first_mismatch(row, &truth, Some(Player::First), moves)?;
            Ok(mismatch.map(|mismatch| wrong_in_position(self.rules, position, mismatch)))
        })?;
        // Too many, and the rest say nothing of a shift.
        if 2 * passed_over > verdict.checked {
            verdict.checked = 0;
        }
        Ok(verdict)
    }

    fn check_far(
        &self,
        row: &Record,
        position: Piles<UBig>,
        closed_form: ClosedForm,
    ) -> Result<Option<Counterexample>> {
        let truth = Valuation::of(Outcome::of_loss(closed_form.is_loss(&position)));
        let moves = || Ok(as_pairs(closed_form.winning_moves(&position)));
        let mismatch =
            self.value_columns
                .first_mismatch(row, &truth, Some(Player::First), moves)?;
        Ok(mismatch.map(|mismatch| wrong_in_position(self.rules, position, mismatch)))
    }
}

/// The positions that the rows were about.
struct Coverage<'a> {
    wins: Distinct<'a>,
    losses: Distinct<'a>,
    far_rows: u128,
    has_rule: bool,
    has_implied_images: bool,
}

impl<'a> Coverage<'a> {
    fn new(rules: &Rules, has_implied_images: bool, job: &'a Job) -> Self {
        Self {
            wins: Distinct::new(job),
            losses: Distinct::new(job),
            far_rows: 0,
            has_implied_images,
            has_rule: rules.rule().is_some(),
        }
    }

    fn add(&mut self, Piles { n, m }: Piles<u64>, outcome: Outcome) -> Result<()> {
        if self.has_implied_images {
            self.losses.add(&m.into())?;
        }
        match outcome {
            Outcome::Win => self.wins.add_to_group(n, &m.into()),
            Outcome::Loss if self.has_rule => self.losses.add_to_group(n, &m.into()),
            // Otherwise there is one loss for each n, so that alone tells losses apart.
            Outcome::Loss => self.losses.add(&n.into()),
        }
    }

    fn count(self) -> Result<u128> {
        Ok(self.wins.count()? + self.losses.count()?)
    }

    /// In words, for a line whose piles go from 0 to `last`.
    fn of_line(self, last: u64) -> Result<String> {
        Ok(some_of(self.count()?, u128::from(last) + 1))
    }

    fn in_words(self, auditor: &Auditor, bounds: Bounds) -> Result<String> {
        let wins = self.wins.count()?;
        let listed = wins + self.losses.count()?;
        let positions = u128::from(bounds.n + 1) * u128::from(bounds.m + 1);
        let worth_deriving = ROWS_WORTH_DERIVING + ROWS_WORTH_DERIVING_PER_LOSS * listed;
        if listed == positions || wins > 0 || u128::from(bounds.smaller) > worth_deriving {
            return Ok(some_of(listed, positions));
        }
        // A long list of losses alone is meant to be all of them, so say whether it is.
        let losses = auditor
            .truth
            .count_losses(auditor.rules, bounds, auditor.job)?;
        let all = counted(losses, "loss");
        if listed == losses {
            Ok(format!("all {all}"))
        } else {
            Ok(format!("only {} of the {all}", grouped(listed)))
        }
    }
}
