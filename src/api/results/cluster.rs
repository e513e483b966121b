//! The results of `cluster plan`, `cluster work` and `cluster todo`.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::words::{counted, grouped, joined, size};
use crate::wwt::cluster::{Forecast, Todo, Worked};

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.states_exact { "" } else { "at least " };
        let step = self.widest_step;
        let bytes = size(self.widest_bytes);
        let blocks = counted(self.widest_blocks, "block");
        let mut disk = format!("up to {} at its peak, before compression", size(self.disk));
        if let Some(table) = self.table_bytes {
            disk += &format!("; the merged table is {} of that", size(table));
        }
        writeln!(f, "Game:    {}", self.game)?;
        writeln!(f, "States:  {bound}{}", grouped(self.states))?;
        writeln!(f, "Steps:   {}", grouped(self.steps))?;
        writeln!(f, "Widest:  step {step}, with {bytes} in {blocks}")?;
        writeln!(f, "Disk:    {disk}")?;
        write!(f, "Memory:  {} for each task", size(self.memory))
    }
}

impl fmt::Display for Worked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Step {} of {}, ", self.step, self.steps)?;
        write!(f, "shard {} of {}: ", self.shard, self.shards)?;
        if self.already_done {
            return f.write_str("already done.");
        }
        write!(f, "solved {}.", counted(self.states, "state"))
    }
}

impl Todo {
    fn shard_count(&self) -> u64 {
        self.shards().first().map_or(0, |shard| shard.count())
    }

    fn shard_numbers(&self) -> Vec<u64> {
        self.shards().iter().map(|shard| shard.number()).collect()
    }
}

impl Serialize for Todo {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Todo", 3)?;
        fields.serialize_field("step", &self.step())?;
        fields.serialize_field("shards", &self.shard_count())?;
        fields.serialize_field("todo", &self.shard_numbers())?;
        fields.end()
    }
}

/// The last column is what `sbatch --array` takes.
impl fmt::Display for Todo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = self.shard_numbers();
        let runs = numbers.chunk_by(|number, next| number + 1 == *next);
        let spans = runs.map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => joined(run, ""),
        });
        let spans = joined(spans, ",");
        write!(f, "{} {} {spans}", self.step(), self.shard_count())
    }
}
