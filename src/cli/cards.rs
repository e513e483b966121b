//! `whowins cards`: who wins, and with which cards.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use whowins::cards::{Answer, Position, Rules};
use whowins::table::Batch;
use whowins::text::{joined, json_integer};
use whowins::{CardSolver, Result, Scope, TableFile, UBig};

use super::args::{CardRules, DEFAULT_TOTAL, MidGame, With};
use super::batch::ListColumns;
use super::context::{Context, Style};
use super::explain::{self, values};
use super::parsers::{self, Asked};
use super::usage::{mistake, require_same_rules};

/// Who wins the card game, and with which cards
///
/// Players take turns subtracting a card of a shared deck from the total. Whoever reaches exactly
/// 0 wins; whoever goes below 0 loses.
#[derive(Args)]
#[command(after_help = "\
Examples:
  whowins cards 24
  whowins cards 31 --deck 1-6x4 --played 3,5,6 --explain
  whowins cards 1..63 --with distance,grundy
  whowins cards 1e100 --deck 1,3,4 --copies inf
  whowins cards --sum 14 --left 2,3,2,3,3,2 --json
  whowins cards 31 --deck 1-6x4 --batch games.txt")]
pub(super) struct Query {
    /// A total, or a range such as 1..63 [default: 24]
    #[arg(allow_negative_numbers = true, value_parser = parsers::asked)]
    totals: Option<Asked>,
    /// Say what each card leads to, and show one line of best play
    #[arg(long)]
    explain: bool,
    /// Answer from this .wwt table, under its rules
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Answer a list: a game a line, or columns such as total and played; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["explain", "played", "sum", "left"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    columns: ListColumns,
    #[command(flatten)]
    with: With,
    #[command(flatten)]
    position: MidGame,
    #[command(flatten)]
    rules: CardRules,
}

impl Query {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let totals = match &self.totals {
            Some(Asked::Huge(total)) => return self.show_huge(total, context),
            Some(Asked::Totals(totals)) => Some(totals),
            None => None,
        };
        let table = self.table.as_deref().map(TableFile::open).transpose()?;
        let values = self.with.values();
        let solver = match &table {
            Some(table) => self.solver_from(table, totals, context)?,
            None => CardSolver::new(&self.card_rules(totals, context)?, &values, &context.job)?,
        };
        let rules = solver.rules();
        let usual = table.as_ref().and_then(only_total).unwrap_or(DEFAULT_TOTAL);
        let range = totals
            .cloned()
            .filter(|totals| totals.start() < totals.end());
        let total = totals.map(|totals| *totals.start());

        if let Some(list) = &self.batch {
            if range.is_some() {
                return Err(mistake("--batch is for one total at a time"));
            }
            let mut batch = match &table {
                Some(table) => Batch::stored_cards(table, total.unwrap_or(usual)),
                None => Batch::cards(rules, total.unwrap_or(usual)),
            };
            if total.is_none() {
                batch = batch.any_total();
            }
            return self.columns.answer(batch.values(&values), list, context);
        }
        self.columns.require_unused()?;
        if let Some(totals) = range {
            self.show_range(&solver, totals, context)?;
            return context.state_card_rules(rules);
        }
        let position = self.position.position(rules, total, usual)?;
        if !self.explain {
            self.show(&solver, &position, &solver.answer(&position)?, &[], context)?;
            return context.state_card_rules(rules);
        }
        let why = solver.explain(&position)?;
        let lines = explain::cards::lines(rules, &position, &why);
        self.show(&solver, &position, why.answer(), &lines, context)
    }

    fn card_rules(&self, totals: Option<&RangeInclusive<u64>>, context: &Context) -> Result<Rules> {
        let mut last = totals.map(|totals| *totals.end());
        // The rows of a list may have totals of their own.
        if self.batch.is_none() {
            last = Some(self.position.last_total(last));
        }
        self.rules.rules(last, &context.console)
    }

    fn show_huge(&self, total: &UBig, context: &Context) -> Result<()> {
        let is_plain = !self.explain && self.table.is_none() && self.batch.is_none();
        let Some(played) = self.position.only_played().filter(|_| is_plain) else {
            return Err(mistake(
                "with --explain, --table, --batch, --sum or --left, a total can be at most 10^12",
            ));
        };
        self.columns.require_unused()?;
        let rules = self.rules.rules(None, &context.console)?;
        let solver = CardSolver::new(&rules, &self.with.values(), &context.job)?;
        let huge = solver.answer_huge(total, played)?;
        let answer = huge.answer();
        let shown = values::shown(&answer.valuation(), &self.with.values());
        if context.style == Style::Json {
            let mut object = as_json(&solver, huge.stand_in(), answer);
            object["total"] = json_integer(total);
            object["sum"] = json_integer(huge.sum());
            return context.console.print(values::as_json(object, &shown, &[]));
        }
        let opening = explain::cards::verdict(&rules, huge.stand_in(), huge.sum(), answer);
        context
            .console
            .print(values::as_text(opening, &shown, &[]))?;
        context.state_card_rules(&rules)
    }

    fn solver_from<'a>(
        &self,
        table: &'a TableFile,
        totals: Option<&RangeInclusive<u64>>,
        context: &'a Context,
    ) -> Result<CardSolver<'a>> {
        if let Scope::Cards { rules, totals } = table.scope() {
            let asked = self
                .rules
                .over(&rules, Some(*totals.end()), &context.console)?;
            require_same_rules(&asked, &rules, table)?;
        }
        let solver = CardSolver::from_table(table, &self.with.values(), &context.job)?;
        if let Some(totals) = totals {
            solver.require_total(*totals.start())?;
            solver.require_total(*totals.end())?;
        }
        Ok(solver)
    }

    fn show_range(
        &self,
        solver: &CardSolver,
        totals: RangeInclusive<u64>,
        context: &Context,
    ) -> Result<()> {
        let position_at = |total| self.position.position(solver.rules(), Some(total), total);
        if self.table.is_none() {
            solver.require_room(&position_at(*totals.end())?)?;
        }
        if self.explain {
            return Err(mistake("--explain is for one total at a time"));
        }
        // Cards that cannot be played fail soonest at the least total; say so before any output.
        position_at(*totals.start())?;
        if context.style == Style::Text {
            context.console.print(self.range_heading())?;
        }
        solver.answer_each(totals, position_at, |position, answer| {
            match context.style {
                Style::Text => {
                    context
                        .console
                        .print(self.range_row(solver.rules(), position, answer))
                }
                Style::Json => self.show(solver, position, answer, &[], context),
            }
        })
    }

    fn range_heading(&self) -> String {
        let mut heading = String::from("  total  outcome  winner");
        for value in self.with.values().iter().filter(|value| value.is_plane()) {
            heading += &format!("{:>10}", value.name());
        }
        heading + "  winning cards"
    }

    fn range_row(&self, rules: &Rules, position: &Position, answer: &Answer) -> String {
        let outcome = answer.outcome();
        let winner = position.winner_name(outcome);
        let mut row = format!("{:>7}  {outcome:<7}  {winner:<6}", position.total());
        for value in values::shown(&answer.valuation(), &self.with.values()) {
            row += &format!("{:>10}", value.text);
        }
        row += &match answer.winning_cards() {
            [] => "  -".into(),
            cards => format!("  {}", joined(cards, " ")),
        };
        if deck_falls_short(rules, position) {
            row += "  (deck below the total: the last card decides)";
        }
        row
    }

    fn show(
        &self,
        solver: &CardSolver,
        position: &Position,
        answer: &Answer,
        explanation: &[String],
        context: &Context,
    ) -> Result<()> {
        let rules = solver.rules();
        let shown = values::shown(&answer.valuation(), &self.with.values());
        if context.style == Style::Json {
            let object = as_json(solver, position, answer);
            return context
                .console
                .print(values::as_json(object, &shown, explanation));
        }
        let mut opening = explain::cards::headline(rules, position, answer);
        if !position.knows_turns() {
            opening += "\nThe sum does not tell how many cards were played, so the player to move \
                        is called first.";
        }
        if deck_falls_short(rules, position) {
            opening += &format!(
                "\nThe whole deck adds up to {}, below the total, so the last card decides the \
                 game.",
                rules.deck().sum()
            );
        }
        context
            .console
            .print(values::as_text(opening, &shown, explanation))
    }
}

fn as_json(solver: &CardSolver, position: &Position, answer: &Answer) -> serde_json::Value {
    json!({
        "total": position.total(),
        "sum": position.sum(),
        "left": position.left(),
        "outcome": answer.outcome().name(),
        "winner": position.winner_name(answer.outcome()),
        "over": position.is_over(solver.rules()),
        "moves": answer.winning_cards(),
        "source": solver.origin_of(answer).name(),
        "deck_below_total": deck_falls_short(solver.rules(), position),
    })
}

/// A table of one total needs no total in the query.
fn only_total(table: &TableFile) -> Option<u64> {
    match table.scope() {
        Scope::Cards { totals, .. } if totals.start() == totals.end() => Some(*totals.start()),
        _ => None,
    }
}

fn deck_falls_short(rules: &Rules, position: &Position) -> bool {
    !rules.deck().has_unlimited() && rules.deck().sum() < position.total().into()
}
