//! `whowins info` and `whowins export`: what a `.wwt` table holds.

use std::path::PathBuf;

use clap::Args;
use whowins::table::Table;
use whowins::{Result, TableFile, results};

use super::context::Context;
use super::table::TableOptions;

/// Say what a .wwt table holds
#[derive(Args)]
#[command(after_help = "\
Examples:
  whowins info big.wwt
  whowins info big.wwt --json")]
pub(super) struct Info {
    /// The table
    file: PathBuf,
}

impl Info {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        context.show(&results::Info::new(&TableFile::open(&self.file)?))
    }
}

/// Write a .wwt table out in another format
#[derive(Args)]
#[command(after_help = "\
Examples:
  whowins export big.wwt --only loss -o losses.csv
  whowins export square.wwt --with grundy -o grundy.npy")]
pub(super) struct Export {
    /// The table
    file: PathBuf,
    /// Cards: only the start position of each total
    #[arg(long)]
    starts: bool,
    #[command(flatten)]
    options: TableOptions,
}

impl Export {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let file = TableFile::open(&self.file)?;
        let format = self.options.format(context)?;
        let table = self.options.select(Table::stored(&file), self.starts);
        self.options.write(&table, format, context)
    }
}
