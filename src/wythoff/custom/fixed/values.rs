//! Distances and Grundy values from a grid of moves, by its [decomposition](super::decomposition).
//!
//! Each sweep keeps a summary of its options for every line of positions p, p + d, p + 2d and so
//! on. A position adds to that what the sweep's starts reach, and then reads it.

use bytemuck::cast;

use super::decomposition::{Decomposition, Sweep, take_sweeps};
use crate::error::Result;
use crate::job::Job;
use crate::math::bits::{self, WORD_BITS};
use crate::value::code::{Code, Distance};
use crate::wythoff::custom::bit_grid::BitGrid;
use crate::wythoff::custom::domain::Domain;
use crate::wythoff::piles::Piles;

/// How some options are summed up in a few words. Positions hold *marks*, in a code that suits it.
trait Summary {
    const EMPTY: u64;

    fn add(words: &mut [u64], mark: u32);

    fn join(word: u64, other: u64) -> u64;

    /// The mark of a position with these options.
    fn pick(words: &[u64], misere: bool) -> u32;

    /// The words that a summary needs once this mark has been seen.
    fn words_after(mark: u32) -> usize;
}

/// The code of the best distance, in one word.
struct Best;

impl Summary for Best {
    const EMPTY: u64 = u32::MAX as u64;

    #[inline(always)]
    fn add(words: &mut [u64], mark: u32) {
        words[0] = words[0].min(mark.into());
    }

    #[inline(always)]
    fn join(word: u64, other: u64) -> u64 {
        word.min(other)
    }

    fn pick(words: &[u64], misere: bool) -> u32 {
        let best: Distance<u32> = cast(words[0] as u32);
        cast(best.finish(Code::encode(0, !misere)))
    }

    fn words_after(_: u32) -> usize {
        1
    }
}

/// A bit for each Grundy value.
struct Seen;

impl Summary for Seen {
    const EMPTY: u64 = 0;

    #[inline(always)]
    fn add(words: &mut [u64], mark: u32) {
        bits::set(words, mark as usize);
    }

    #[inline(always)]
    fn join(word: u64, other: u64) -> u64 {
        word | other
    }

    fn pick(words: &[u64], _: bool) -> u32 {
        let full = words.iter().take_while(|&&word| word == u64::MAX).count();
        (full * WORD_BITS) as u32 + words.get(full).map_or(0, |word| word.trailing_ones())
    }

    fn words_after(mark: u32) -> usize {
        mark as usize / WORD_BITS + 1
    }
}

/// The moves of a game, decomposed but not yet listed.
pub(in crate::wythoff::custom) struct Decomposed {
    singles: BitGrid,
    sweeps: Vec<Sweep>,
    /// The words that hold any Grundy value.
    grundy_words: usize,
}

impl Decomposed {
    pub(in crate::wythoff::custom) fn new(mut grid: BitGrid, job: &Job) -> Result<Self> {
        // A Grundy value is at most the sum of the piles, and at most the number of moves.
        let largest = (grid.rows + grid.columns).min(grid.count() as usize);
        let sweeps = take_sweeps(&mut grid, 0, job)?;
        Ok(Self {
            singles: grid,
            sweeps,
            grundy_words: largest / WORD_BITS + 1,
        })
    }

    /// The memory that solving takes, beside the values themselves.
    pub(in crate::wythoff::custom) fn bytes(&self, wants_grundy: bool) -> u128 {
        let words = if wants_grundy { self.grundy_words } else { 1 };
        let singles = u128::from(self.singles.count()) * size_of::<Piles<u32>>() as u128;
        singles + bytes_of(&self.sweeps, self.singles.columns, words)
    }

    pub(in crate::wythoff::custom) fn into_solver(self) -> Solver {
        Solver {
            decomposition: Decomposition::new(&self.singles, self.sweeps),
            grundy_words: self.grundy_words,
        }
    }
}

fn bytes_of(sweeps: &[Sweep], columns: usize, words: usize) -> u128 {
    let mut bytes = 0;
    for Sweep { step, starts } in sweeps {
        bytes += line_count(*step, columns) as u128 * (words * size_of::<u64>()) as u128;
        bytes += size_of_val(&starts.singles[..]) as u128;
        bytes += bytes_of(&starts.sweeps, columns, words);
    }
    bytes
}

/// The lines with this step that are under way at once.
fn line_count(step: Piles<usize>, columns: usize) -> usize {
    if step.n == 0 {
        step.m
    } else {
        step.n * columns
    }
}

pub(in crate::wythoff::custom) struct Solver {
    decomposition: Decomposition,
    grundy_words: usize,
}

impl Solver {
    /// Row after row.
    pub(in crate::wythoff::custom) fn grundy_values(
        &self,
        domain: &Domain,
        job: &Job,
    ) -> Result<Vec<u32>> {
        self.marks::<Seen>(domain, self.grundy_words, job)
    }

    /// Row after row.
    pub(in crate::wythoff::custom) fn distances(
        &self,
        domain: &Domain,
        job: &Job,
    ) -> Result<Vec<u32>> {
        let mut marks = self.marks::<Best>(domain, 1, job)?;
        for mark in &mut marks {
            *mark = cast::<u32, Distance<u32>>(*mark).decode() as u32;
        }
        Ok(marks)
    }

    fn marks<S: Summary>(&self, domain: &Domain, words: usize, job: &Job) -> Result<Vec<u32>> {
        let columns = domain.columns();
        let mut solved = Solved {
            marks: Vec::with_capacity(domain.rows() * columns),
            next: Piles::default(),
            columns,
            words,
        };
        let mut collector = OptionCollector::new::<S>(&self.decomposition, columns, words);
        let mut summary = vec![S::EMPTY; words];
        let mut words_in_use = 1;
        let task = job.progress.start("rows", domain.rows());
        for n in 0..domain.rows() {
            collector.start_row(n, columns);
            for m in 0..columns {
                job.check_cancelled()?;
                solved.next = Piles { n, m };
                let options = &mut summary[..words_in_use];
                options.fill(S::EMPTY);
                collector.gather::<S>(&solved, options);
                let mark = S::pick(options, domain.misere);
                words_in_use = words_in_use.max(S::words_after(mark));
                solved.marks.push(mark);
            }
            task.advance(1)?;
        }
        Ok(solved.marks)
    }
}

/// The positions before the next.
struct Solved {
    marks: Vec<u32>,
    next: Piles<usize>,
    columns: usize,
    /// The room that each line has for its summary.
    words: usize,
}

/// A decomposition, with the summaries of its sweeps.
struct OptionCollector<'a> {
    singles: &'a [Piles<u32>],
    /// How many of them take no more than the first pile of the present row.
    singles_in_use: usize,
    sweeps: Vec<Lines<'a>>,
}

/// The lines of a sweep. Those that cross one row lie in a ring, which turns by the step from one
/// of their rows to the next. So a summary stays in place, and one that leaves the rectangle on the
/// right makes room for one that enters on the left.
struct Lines<'a> {
    step: Piles<usize>,
    starts: OptionCollector<'a>,
    summaries: Vec<u64>,
    ring_start: usize,
    ring_length: usize,
    /// The next position's line, within the ring.
    cursor: usize,
}

impl<'a> OptionCollector<'a> {
    fn new<S: Summary>(decomposition: &'a Decomposition, columns: usize, words: usize) -> Self {
        let lines = |Sweep { step, starts }: &'a Sweep| Lines {
            step: *step,
            starts: Self::new::<S>(starts, columns, words),
            summaries: vec![S::EMPTY; line_count(*step, columns) * words],
            ring_start: 0,
            ring_length: if step.n == 0 { step.m } else { columns },
            cursor: 0,
        };
        Self {
            singles: &decomposition.singles,
            singles_in_use: 0,
            sweeps: decomposition.sweeps.iter().map(lines).collect(),
        }
    }

    fn start_row(&mut self, n: usize, columns: usize) {
        self.singles_in_use = self.singles.partition_point(|taken| taken.n as usize <= n);
        for lines in &mut self.sweeps {
            lines.cursor = 0;
            if let Some(turns) = n.checked_div(lines.step.n) {
                lines.ring_start = n % lines.step.n * columns;
                lines.cursor = (columns - turns * lines.step.m % columns) % columns;
            }
            lines.starts.start_row(n, columns);
        }
    }

    /// Adds the options of the next position to `summary`.
    #[inline(always)]
    fn gather<S: Summary>(&mut self, solved: &Solved, summary: &mut [u64]) {
        let here = solved.marks.len();
        for taken in &self.singles[..self.singles_in_use] {
            if taken.m as usize <= solved.next.m {
                let back = taken.n as usize * solved.columns + taken.m as usize;
                S::add(summary, solved.marks[here - back]);
            }
        }
        for lines in &mut self.sweeps {
            lines.gather::<S>(solved, summary);
        }
    }
}

impl Lines<'_> {
    fn gather<S: Summary>(&mut self, solved: &Solved, summary: &mut [u64]) {
        let start = (self.ring_start + self.cursor) * solved.words;
        let line = &mut self.summaries[start..][..summary.len()];
        if solved.next.m < self.step.m {
            line.fill(S::EMPTY);
        }
        self.starts.gather::<S>(solved, line);
        for (word, &other) in summary.iter_mut().zip(&*line) {
            *word = S::join(*word, other);
        }
        self.cursor += 1;
        if self.cursor == self.ring_length {
            self.cursor = 0;
        }
    }
}
