//! Sequences whose terms are totals of a card game: those of one outcome, and the first of each
//! Grundy value. They also say something of the totals between their terms, so each is solved.

use std::collections::BTreeMap;

use super::solved::Solved;
use super::solved_sums::SolvedSums;
use crate::cards::{MAX_NUMBER, Rules};
use crate::error::Result;
use crate::job::Job;
use crate::math::json::integer;
use crate::value::{Outcome, Valuation, Value};
use crate::verify::audit::cards::Unlimited;
use crate::verify::audit::finding::Mismatch;
use crate::verify::audit::text::file::{Covered, TextFile};
use crate::verify::audit::text::record::Record;
use crate::verify::verdict::Counterexample;

pub(super) fn audit_totals(
    file: &TextFile,
    outcome: Outcome,
    rules: &Rules,
    job: &Job,
) -> Result<Covered> {
    let index_column = file.required_column("k")?;
    let term_column = file.required_column("total")?;
    let starts = Starts::new(file, rules, &[], job)?;
    let mut walk: Option<Walk> = None;
    let mut first_term = None;
    let verdict = file.check_rows(job, |row: &Record| {
        let index = row.small(index_column, MAX_NUMBER)?;
        let term = row.small(term_column, MAX_NUMBER)?;
        row.place(index_column, file.layout().offset.unwrap_or(0))?;
        first_term.get_or_insert(term);
        let walk = match &mut walk {
            Some(walk) => walk,
            None => walk.insert(Walk::new(file, &starts, outcome, index, term)),
        };
        walk.check(index, term)
    })?;
    let last = walk.map_or(0, |walk| walk.next_total.saturating_sub(1));
    let first = first_term.unwrap_or_default();
    if verdict.holds() {
        let kind = if outcome.is_loss() {
            "losing"
        } else {
            "winning"
        };
        let words = format!("every {kind} total from {first} to {last} ({rules})");
        return Ok(Covered::holding(verdict, words));
    }
    // A list that was made from a later range of totals is wrong in its first term.
    let may_start_later = verdict.checked == 1 && last < first && file.layout().total.is_none();
    let hint = may_start_later.then(|| {
        format!("If the list leaves out the totals below {first} on purpose, give --total {first}.")
    });
    Ok(Covered::failing(verdict, hint))
}

pub(super) fn audit_first_totals(file: &TextFile, rules: &Rules, job: &Job) -> Result<Covered> {
    let index_column = file.required_column("k")?;
    let term_column = file.required_column("total")?;
    let offset = file.offset(index_column)?;
    let starts = Starts::new(file, rules, &[Value::Grundy], job)?;
    let first_total = file.layout().total.unwrap_or(0);
    let mut next_total = first_total;
    let mut firsts = BTreeMap::new();
    let verdict = file.check_rows(job, |row| {
        let grundy = row.place(index_column, offset)?;
        let term = row.small(term_column, MAX_NUMBER)?;
        while !firsts.contains_key(&grundy) && next_total <= term {
            let value = starts.valuation(next_total)?.grundy.unwrap_or(0);
            firsts.entry(value).or_insert(next_total);
            next_total = starts.next_game(next_total);
        }
        let mismatch = match firsts.get(&grundy) {
            Some(&first) if first == term => return Ok(None),
            Some(&first) => Mismatch::new("term", integer(term), integer(first)),
            None => Mismatch::new("term", integer(term), "a later total"),
        };
        let command = format!("whowins cards {term} --with grundy{}", rules.flags());
        Ok(Some(mismatch.at([("grundy", integer(grundy))], command)))
    })?;
    if !verdict.holds() {
        let hint = "If the list looks only at later totals, give the first of them with --total.";
        let hint = file.layout().total.is_none().then(|| hint.into());
        return Ok(Covered::failing(verdict, hint));
    }
    let words = format!("the first total from {first_total} on of each value listed ({rules})");
    Ok(Covered::holding(verdict, words))
}

/// Where the values of the totals come from.
struct Starts<'a> {
    file: &'a TextFile,
    rules: &'a Rules,
    values: &'a [Value],
    job: &'a Job,
    /// With no unlimited cards, each total is solved in its turn instead.
    unlimited: Option<SolvedUpTo>,
}

struct SolvedUpTo {
    solved: SolvedSums,
    last: u64,
}

impl<'a> Starts<'a> {
    fn new(
        file: &'a TextFile,
        rules: &'a Rules,
        values: &'a [Value],
        job: &'a Job,
    ) -> Result<Self> {
        rules.check_values(values)?;
        let mut unlimited = None;
        if !Unlimited::of(rules).is_empty() {
            let column = file.required_column("total")?;
            let solve = |last| {
                let solved = SolvedSums::of_starts(rules, last, values, job)?;
                Ok(SolvedUpTo { solved, last })
            };
            unlimited = Some(file.derive(job, |row| row.small(column, MAX_NUMBER), solve)?);
        }
        Ok(Self {
            file,
            rules,
            values,
            job,
            unlimited,
        })
    }

    fn valuation(&self, total: u64) -> Result<Valuation> {
        self.job.check_cancelled()?;
        let copies = self.rules.deck().copies();
        match &self.unlimited {
            None => Solved::new(self.rules, total, self.values, self.job)?.look_up(copies),
            Some(SolvedUpTo { solved, last }) if total <= *last => {
                Ok(solved.look_up(copies, total))
            }
            Some(_) => Err(self.file.out_of_reach()),
        }
    }

    /// The next total that may play otherwise. Those that the whole deck cannot reach are all one
    /// game, so after them it is past any total.
    fn next_game(&self, total: u64) -> u64 {
        if self.unlimited.is_none() && u128::from(total) > self.rules.deck().sum() {
            return MAX_NUMBER + 1;
        }
        total + 1
    }
}

/// Goes through the totals in step with the list.
struct Walk<'a> {
    starts: &'a Starts<'a>,
    outcome: Outcome,
    next_total: u64,
    /// The index of the next total that has that outcome.
    next_index: u64,
    /// The index of the file's first term. The terms before it are only counted.
    first_index: u64,
}

impl<'a> Walk<'a> {
    /// `index` and `term` are the file's first.
    fn new(file: &TextFile, starts: &'a Starts, outcome: Outcome, index: u64, term: u64) -> Self {
        let offset = file.layout().offset.unwrap_or(index);
        // Lists differ on whether 0, a game that is over, is a term.
        let omits_zero = index == offset && term > 0;
        Self {
            starts,
            outcome,
            next_total: file.layout().total.unwrap_or(omits_zero.into()),
            next_index: offset,
            first_index: index,
        }
    }

    /// The next total up to `last` that has the list's outcome.
    fn next_match(&mut self, last: u64) -> Result<Option<u64>> {
        while self.next_total <= last {
            let total = self.next_total;
            if self.starts.valuation(total)?.outcome == self.outcome {
                self.next_total = total + 1;
                return Ok(Some(total));
            }
            self.next_total = self.starts.next_game(total).min(last + 1);
        }
        Ok(None)
    }

    fn check(&mut self, index: u64, term: u64) -> Result<Option<Counterexample>> {
        while self.next_index < self.first_index && term > 0 && self.next_match(term - 1)?.is_some()
        {
            self.next_index += 1;
        }
        let wrong = |mismatch: Mismatch, total: u64, rules: &Rules| {
            let command = format!("whowins cards {total}{}", rules.flags());
            Ok(Some(mismatch.at([("index", integer(index))], command)))
        };
        let is_in_turn = index == self.next_index;
        let is_passed = term < self.next_total;
        let mismatch = match self.next_match(term)? {
            Some(earlier) if earlier < term => {
                let mismatch = Mismatch::new("term", integer(term), integer(earlier));
                return wrong(mismatch, earlier, self.starts.rules);
            }
            Some(_) if is_in_turn => {
                self.next_index += 1;
                return Ok(None);
            }
            Some(_) => Mismatch::new("numbering", integer(index), integer(self.next_index)),
            None if is_passed => Mismatch::new("term", integer(term), "a later total"),
            None if self.outcome.is_loss() => {
                Mismatch::new("term", integer(term), "a total that loses")
            }
            None => Mismatch::new("term", integer(term), "a total that wins"),
        };
        wrong(mismatch, term, self.starts.rules)
    }
}
