//! `whowins cluster`: one solve, split into tasks that share a folder.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::json;
use whowins::Result;
use whowins::cluster::{Forecast, Plan, Run, Todo};
use whowins::text::{counted, grouped, joined, json_integer, parse_up_to, size};
use whowins::verify::ShardChoice;

use super::args::{self, CardRules, With};
use super::context::{Context, Style};
use super::count::Counted;
use super::file_name::Extension;
use super::usage::mistake;

/// No list of shards is longer.
const MOST_SHARDS: u64 = 1_000_000;

/// Split one card solve into tasks that share only a folder
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  whowins cluster plan run cards 450 --deck 1-16x4
  whowins cluster work run --step 1 --shard 3/8
  whowins cluster merge run -o big.wwt

examples/table.sbatch submits all of it to Slurm.")]
pub(super) enum Cluster {
    /// Make the folder, and say what the solve will need
    #[command(after_help = "Examples:\n  whowins cluster plan run cards 450 --deck 1-16x4")]
    Plan {
        /// A folder that every task can reach
        folder: PathBuf,
        #[command(subcommand)]
        game: Game,
    },
    /// Run one shard of one step, unless that is done
    #[command(after_help = "\
Examples:
  whowins cluster work run --step 1 --shard 3/8
  whowins cluster work run --step 20 --shard slurm:1-64")]
    Work {
        /// The folder of the plan
        folder: PathBuf,
        /// The step, from 1; the one before it must be finished
        #[arg(long, value_name = "J", allow_hyphen_values = true, value_parser = step)]
        step: u64,
        /// Part I of N of the step, or the part of this Slurm array task
        ///
        /// N may differ from step to step. slurm:A-B names the whole array, for when only some of
        /// its tasks are submitted.
        #[arg(long, value_name = "I/N|slurm", default_value = "1/1")]
        shard: ShardChoice,
    },
    /// List the unfinished steps: each with its number of shards, and those still to run
    #[command(after_help = "Examples:\n  whowins cluster todo run --shards 64")]
    Todo {
        /// The folder of the plan
        folder: PathBuf,
        /// The most shards for a step that is not begun
        #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = shards)]
        #[arg(default_value = "1")]
        shards: u64,
    },
    /// Check the pieces, add up their counts, and write the table
    #[command(after_help = "\
Examples:
  whowins cluster merge run --json
  whowins cluster merge run -o big.wwt")]
    Merge {
        /// The folder of the plan
        folder: PathBuf,
        /// Write the .wwt table to this file
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

#[derive(Subcommand)]
pub(super) enum Game {
    Cards(Cards),
}

/// Every state that a total can reach
#[derive(Args)]
#[command(after_help = "\
Examples:
  whowins cluster plan run cards 300 --deck 1-13x4 --with distance
  whowins cluster plan run cards 520 --deck 1-17x4,18 --count-only")]
pub(super) struct Cards {
    /// The total
    #[arg(allow_negative_numbers = true, value_parser = args::total)]
    total: u64,
    #[command(flatten)]
    with: With,
    /// Keep no table, and delete old steps as the solve goes on
    #[arg(long)]
    count_only: bool,
    /// Put the N lowest values within a row, to check a count by other rows and tiers
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = split)]
    split: Option<u64>,
    #[command(flatten)]
    rules: CardRules,
}

fn step(text: &str) -> Result<u64> {
    parse_up_to(text, u64::MAX, "a step")
}

fn split(text: &str) -> Result<u64> {
    parse_up_to(text, u32::MAX.into(), "the split")
}

fn shards(text: &str) -> Result<u64> {
    match parse_up_to(text, MOST_SHARDS, "the number of shards")? {
        0 => Err(mistake("a step needs at least one shard")),
        count => Ok(count),
    }
}

impl Cluster {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Plan { folder, game } => {
                let Game::Cards(cards) = game;
                let forecast = cards.plan(context)?.create(&folder, &context.job)?;
                show_forecast(&Run::open(&folder)?, &forecast, context)
            }
            Self::Work {
                folder,
                step,
                shard,
            } => work(&Run::open(&folder)?, step, shard, context),
            Self::Todo { folder, shards } => {
                Run::open(&folder)?.todo(shards, &context.job, |todo| show_todo(&todo, context))
            }
            Self::Merge { folder, output } => {
                merge(&Run::open(&folder)?, output.as_deref(), context)
            }
        }
    }
}

impl Cards {
    fn plan(&self, context: &Context) -> Result<Plan> {
        let rules = self.rules.rules(Some(self.total), &context.console)?;
        let mut plan = Plan::cards(&rules, self.total).values(&self.with.values());
        if self.count_only {
            plan = plan.count_only();
        }
        if let Some(split) = self.split {
            plan = plan.split(split as usize);
        }
        Ok(plan)
    }
}

fn show_forecast(run: &Run, forecast: &Forecast, context: &Context) -> Result<()> {
    let disk = forecast.folder_bytes() + forecast.table_bytes().unwrap_or(0);
    if context.style == Style::Json {
        return context.console.print(json!({
            "steps": json_integer(forecast.steps()),
            "states": json_integer(forecast.states()),
            "states_exact": forecast.is_exact(),
            "disk": json_integer(disk),
            "table_bytes": forecast.table_bytes().map(json_integer),
            "widest_step": json_integer(forecast.widest_step()),
            "widest_blocks": json_integer(forecast.widest_blocks()),
            "widest_bytes": json_integer(forecast.widest_bytes()),
            "memory": json_integer(forecast.task_memory()),
        }));
    }
    let bound = if forecast.is_exact() { "" } else { "at least " };
    let mut disk = format!("up to {} at its peak, before compression", size(disk));
    if let Some(table) = forecast.table_bytes() {
        disk += &format!("; the merged table is {} of that", size(table));
    }
    let lines = [
        format!("Game:    {run}"),
        format!("States:  {bound}{}", grouped(forecast.states())),
        format!("Steps:   {}", grouped(forecast.steps())),
        format!(
            "Widest:  step {}, with {} in {}",
            forecast.widest_step(),
            size(forecast.widest_bytes()),
            counted(forecast.widest_blocks(), "block")
        ),
        format!("Disk:    {disk}"),
        format!("Memory:  {} for each task", size(forecast.task_memory())),
    ];
    context.console.print(lines.join("\n"))
}

fn work(run: &Run, step: u64, choice: ShardChoice, context: &Context) -> Result<()> {
    let worked = run.work(step, choice, &context.job)?;
    let number = worked.shard().number();
    let count = worked.shard().count();
    if context.style == Style::Json {
        return context.console.print(json!({
            "step": json_integer(step),
            "shard": json_integer(number),
            "shards": json_integer(count),
            "already_done": worked.states().is_none(),
            "states": json_integer(worked.states().unwrap_or(0)),
        }));
    }
    let result = match worked.states() {
        Some(states) => format!("solved {}", counted(states, "state")),
        None => "already done".into(),
    };
    let steps = run.steps();
    let line = format!("Step {step} of {steps}, shard {number} of {count}: {result}.");
    context.console.print(line)
}

/// In text, the last column is what `sbatch --array` takes.
fn show_todo(todo: &Todo, context: &Context) -> Result<()> {
    let shards = todo.shards();
    let count = shards.first().map_or(0, |shard| shard.count());
    if context.style == Style::Json {
        let numbers: Vec<u64> = shards.iter().map(|shard| shard.number()).collect();
        let line = json!({"step": json_integer(todo.step()), "shards": count, "todo": numbers});
        return context.console.print(line);
    }
    let mut spans = Vec::new();
    for run in shards.chunk_by(|shard, next| shard.number() + 1 == next.number()) {
        spans.push(match run {
            [first, .., last] => format!("{}-{}", first.number(), last.number()),
            _ => joined(run.iter().map(|shard| shard.number()), ""),
        });
    }
    context
        .console
        .print(format_args!("{} {count} {}", todo.step(), spans.join(",")))
}

fn merge(run: &Run, output: Option<&Path>, context: &Context) -> Result<()> {
    if output == Some(Path::new("-")) {
        return Err(mistake(
            "standard output takes the counts; name a file with -o",
        ));
    }
    output.map(Extension::require_wwt).transpose()?;
    let merged = run.merge(output, &context.job)?;
    let counted = Counted {
        name: "Total",
        size: run.total(),
        digest: merged.digest(),
    };
    counted.show(merged.census(), run.values(), context)?;
    context.state_card_rules(run.rules())
}
