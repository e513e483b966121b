//! `--batch`: answers to a list, on standard output.

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::Args;
use whowins::table::{Batch, Format};
use whowins::{Error, Result};

use super::context::{Context, Style};

/// How the columns of a list are taken.
#[derive(Args)]
pub(super) struct ListColumns {
    /// What each column of the list holds, in order, with _ to pass one over; overrides a header
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<String>,
    /// Start each answer with the list's other columns
    #[arg(long)]
    keep: bool,

    /// With --batch: pass over the first N lines, and take no other for a title or a count
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = super::parsers::line_count)]
    skip: Option<u64>,
}

impl ListColumns {
    /// Refuses these flags where there is no list.
    pub(super) fn require_unused(&self) -> Result<()> {
        if self.keep || self.skip.is_some() || !self.columns.is_empty() {
            return Err(Error::invalid(
                "--columns, --keep and --skip are for a list; give one with --batch",
            ));
        }
        Ok(())
    }

    pub(super) fn answer(&self, batch: Batch, list: &Path, context: &Context) -> Result<()> {
        let mut batch = batch.columns(&self.columns);
        if let Some(lines) = self.skip {
            batch = batch.skip(lines);
        }
        if self.keep {
            batch = batch.keep();
        }
        if io::stdout().is_terminal() {
            batch = batch.printable();
        }
        match context.style {
            Style::Text => print_answers(&batch, Format::Csv, list, context),
            Style::Json => print_answers(&batch.detailed(), Format::Json, list, context),
        }
    }
}

fn print_answers(batch: &Batch, format: Format, list: &Path, context: &Context) -> Result<()> {
    let answers = batch.read(list, &context.job, |note| context.console.warn(note))?;
    context.console.hand_over_stdout();
    answers.write(format, None)
}
