//! A request for a picture, and the solving that it needs.

use std::ops::RangeInclusive;

use super::cards::chart_of_leads;
use super::chart::Chart;
use super::moves::{MAX_POSITIONS, chart_of_moves};
use super::pairs::PairPlot;
use super::show::Show;
use super::text;
use super::wythoff::chart_of_square;
use crate::cards::{self, MAX_NUMBER};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::math::number::at_most;
use crate::words::grouped;
use crate::wythoff::{self, Extent, MAX_BOUND, Piles};

/// The most bins that a medium has room for.
pub(super) struct Resolution {
    /// Across a chart of totals, or of pairs.
    pub totals: usize,
    /// Along each side of a square of piles.
    pub piles: usize,
    /// Up a chart of an expression's values.
    pub values: usize,
}

const TERMINAL: Resolution = Resolution {
    totals: 100,
    piles: 41,
    values: 25,
};

/// What to draw. The game is solved each time that it is drawn, as finely as the medium can show.
#[derive(Clone, Debug)]
pub struct Picture {
    subject: Subject,
    show: Show,
}

#[derive(Clone, Debug)]
enum Subject {
    Cards {
        rules: cards::Rules,
        totals: RangeInclusive<u64>,
    },
    Wythoff {
        rules: wythoff::Rules,
        bound: u64,
    },
    Moves {
        rules: wythoff::Rules,
        from: Piles<u64>,
    },
    Pairs(PairPlot),
}

impl Picture {
    /// Each of the `totals` against each first card, showing what that card leads to.
    ///
    /// ```
    /// use whowins::plot::{Picture, Show};
    ///
    /// let picture = Picture::cards(&Default::default(), 1..=8, Show::Outcome)?;
    /// let text = picture.text(&whowins::Job::new()?)?;
    /// assert!(text.contains("1 │ ● · · · · · x ●"));
    /// # Ok::<(), whowins::Error>(())
    /// ```
    pub fn cards(rules: &cards::Rules, totals: RangeInclusive<u64>, show: Show) -> Result<Self> {
        let first = *totals.start();
        let last = at_most(&(*totals.end()).into(), MAX_NUMBER, "a total")?;
        if totals.is_empty() {
            return Err(Error::invalid(format!(
                "the range {first}..{last} has no totals to draw"
            )));
        }
        if show == Show::Moves {
            return Err(Error::invalid(
                "only a Wythoff position has its moves drawn; a picture of cards shows every \
                 first card",
            ));
        }
        let rules = rules.clone();
        let subject = Subject::Cards { rules, totals };
        Ok(Self { subject, show })
    }

    /// Every position of Wythoff's game with both piles at most `bound`. The [module](super) has
    /// an example. [`Show::Moves`] shows those of the position (`bound`, `bound`).
    pub fn wythoff(rules: &wythoff::Rules, bound: u64, show: Show) -> Result<Self> {
        let bound = at_most(&bound.into(), MAX_BOUND, "a bound")?;
        if show == Show::Moves {
            return Self::wythoff_moves(rules, Piles::new(bound, bound));
        }
        let rules = rules.clone();
        let subject = Subject::Wythoff { rules, bound };
        Ok(Self { subject, show })
    }

    /// The positions that one move can reach from a position of Wythoff's game.
    ///
    /// ```
    /// use whowins::plot::Picture;
    /// use whowins::wythoff::{Piles, Rules};
    ///
    /// let rules = Rules::default().with_rule("j == 0 and i % 2 == 0")?;
    /// let picture = Picture::wythoff_moves(&rules, Piles::new(4u8, 1u8))?;
    /// assert!(picture.text(&whowins::Job::new()?)?.contains("1 │ ● · ● · x"));
    /// # Ok::<(), whowins::Error>(())
    /// ```
    pub fn wythoff_moves(rules: &wythoff::Rules, from: Piles<u64>) -> Result<Self> {
        let limit = MAX_POSITIONS;
        let positions = (u128::from(from.n) + 1).saturating_mul(u128::from(from.m) + 1);
        if positions > limit.into() {
            return Err(Error::too_large(format!(
                "moves are drawn only from a position with at most {} positions below it",
                grouped(limit)
            )));
        }
        let rules = rules.clone();
        Ok(Self {
            subject: Subject::Moves { rules, from },
            show: Show::Moves,
        })
    }

    /// An expression in `k`, `a` and `b` against k, for the losing pairs with these `numbers`.
    /// `E if C` plots E only where C holds.
    ///
    /// ```
    /// use whowins::plot::Picture;
    ///
    /// let picture = Picture::pairs(&Default::default(), 0..=7, "a(k + 1) - a")?;
    /// assert!(picture.text(&whowins::Job::new()?)?.contains("2.0 │   ●   ● ●   ●"));
    /// # Ok::<(), whowins::Error>(())
    /// ```
    pub fn pairs(
        rules: &wythoff::Rules,
        numbers: RangeInclusive<u64>,
        expression: &str,
    ) -> Result<Self> {
        Extent::Pairs(numbers.clone()).check()?;
        rules.check_pairs()?;
        let plot = PairPlot {
            rules: rules.clone(),
            numbers,
            expression: expression.into(),
        };
        plot.measure()?;
        Ok(Self {
            subject: Subject::Pairs(plot),
            show: Show::Outcome,
        })
    }

    /// The picture as lines for a terminal, with no line end after the last.
    pub fn text(&self, job: &Job) -> Result<String> {
        Ok(text::draw(&self.chart(TERMINAL, job)?))
    }

    pub(super) fn chart(&self, most: Resolution, job: &Job) -> Result<Chart> {
        job.run(|| match &self.subject {
            Subject::Cards { rules, totals } => {
                chart_of_leads(rules, totals.clone(), self.show, most.totals, job)
            }
            Subject::Wythoff { rules, bound } => {
                chart_of_square(rules, *bound, self.show, most.piles, job)
            }
            Subject::Moves { rules, from } => chart_of_moves(rules, *from, most.piles, job),
            Subject::Pairs(plot) => plot.chart(most.totals, most.values, job),
        })
    }
}
