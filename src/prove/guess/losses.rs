//! Searches for a numeration and an automaton that are a game's losses.
//!
//! Ever larger squares are solved. In each numeration that a square gives one more digit, an
//! automaton is learnt, and the smallest are put to the check. A check that fails gives a position
//! with its true outcome, which may lie far outside the square. Later guesses must agree with it,
//! as in any learning that is guided by counterexamples.

use dashu_int::UBig;

use super::functions::guess_beta;
use super::learn::{Point, Sample, accepts_all, tidied};
use crate::error::{Error, Result};
use crate::job::{Job, Reservation};
use crate::prove::automata::{Dfa, Numeration, Space};
use crate::prove::certificate::Automata;
use crate::prove::check::{DecidableRules, Flaw, Moves};
use crate::prove::finding::Search;
use crate::prove::logic::Statement;
use crate::wythoff::{Extent, Method, Piles, Solving, Source, losses_by_row};

/// Numerations and bases are tried up to this p.
const LARGEST_P: u8 = 12;
const FIRST_SIDE: u64 = 1 << 8;
/// Under a rule every position is solved. Without one, only the losses are.
const LAST_SIDE_UNDER_RULE: u64 = 1 << 15;
const LAST_SIDE: u64 = 1 << 21;
/// Where losses are dense, a small square is data enough.
const MOST_LOSSES: usize = 1 << 21;
/// What a square costs depends on the rule. A square that takes this many steps is the last.
const STEPS_OF_LAST_SQUARE: u64 = 1_000_000_000;
/// For all checks together. Each may take half of what is left.
const STEPS: u64 = 400_000_000;
/// Enough states fit any data, and are slow to refute. A guess with more than this is checked only
/// once a further digit has left it as it was.
const FEW_STATES: usize = 32;
const CHECKS_PER_SQUARE: usize = 3;
/// Once the losses are proved, a numeration that suits the claim is sought in squares of up to this
/// many times the side that proved them.
const SIDE_FACTOR_FOR_CLAIM: u64 = 8;

pub(crate) enum SearchResult {
    /// With no pairs, and with beta only if the rule needs it.
    Found(Box<Automata>),
    Nothing(Search),
}

struct Guess {
    numeration: Numeration,
    dfa: Dfa,
}

/// A position whose outcome a failed check has shown.
struct Example {
    position: Piles<UBig>,
    is_loss: bool,
}

/// A numeration, the digits that the last square gave it, and what was learnt from them.
struct Candidate {
    numeration: Numeration,
    length: usize,
    learnt: Option<Dfa>,
}

struct Searcher<'a> {
    game: &'a DecidableRules,
    job: &'a Job,
    candidates: Vec<Candidate>,
    examples: Vec<Example>,
    steps_left: u64,
    report: Search,
}

/// Many sets are regular in several numerations. One that suits the claim's root is preferred.
pub(crate) fn search(
    game: &DecidableRules,
    claim: Option<&Statement>,
    job: &Job,
) -> Result<SearchResult> {
    let mut searcher = Searcher::new(game, job)?;
    let suits = |numeration| claim.is_none_or(|claim| claim.root_in(numeration).is_ok());
    let mut last_side = match Method::of(&game.rules) {
        Method::Custom(_) => LAST_SIDE_UNDER_RULE,
        Method::Formula(_) | Method::Sieve(_) | Method::Lines(_) => LAST_SIDE,
    };
    let mut found = None;
    let mut side = FIRST_SIDE;
    while side <= last_side && !searcher.candidates.is_empty() {
        let Some(square) = Square::solve(game, side, job)? else {
            break;
        };
        if let Some(automata) = searcher.try_square(&square, &suits)? {
            if suits(automata.numeration) {
                return Ok(SearchResult::Found(automata.into()));
            }
            found = Some(automata);
            last_side = last_side.min(SIDE_FACTOR_FOR_CLAIM * side);
            searcher.candidates.retain(|each| suits(each.numeration));
        }
        if square.steps > STEPS_OF_LAST_SQUARE {
            break;
        }
        side *= 2;
    }
    Ok(match found {
        Some(automata) => SearchResult::Found(automata.into()),
        None => SearchResult::Nothing(searcher.report),
    })
}

/// The losses with both piles below `side`.
struct Square {
    side: u64,
    losses: Vec<Point>,
    /// What it took to solve under a rule. Other moves take little at any side.
    steps: u64,
    _memory: Reservation,
}

impl Square {
    /// `None` if it has too many losses.
    fn solve(game: &DecidableRules, side: u64, job: &Job) -> Result<Option<Self>> {
        let solving = Solving::new(&game.rules, Extent::Bound(side - 1), &[], job)?;
        let mut losses: Vec<Point> = Vec::new();
        let mut memory = Reservation::default();
        for loss in losses_by_row(&solving as &dyn Source)? {
            if losses.len() == MOST_LOSSES {
                return Ok(None);
            }
            if losses.len() == losses.capacity() {
                // The list doubles, and for a moment the old one is alive too.
                let bytes = 3 * size_of_val(&losses[..]);
                memory.resize(bytes as u128, || "listing the losses to guess from".into())?;
            }
            losses.push(loss?.into());
        }
        Ok(Some(Self {
            side,
            losses,
            steps: solving.steps_under_rule(),
            _memory: memory,
        }))
    }
}

impl<'a> Searcher<'a> {
    fn new(game: &'a DecidableRules, job: &'a Job) -> Result<Self> {
        let mut candidates = Vec::new();
        for p in 1..=LARGEST_P {
            for numeration in (0..=p).filter_map(|q| Numeration::new(p, q)) {
                if game.rule.root_in(numeration).is_ok() {
                    candidates.push(Candidate {
                        numeration,
                        length: 0,
                        learnt: None,
                    });
                }
            }
        }
        if candidates.is_empty() {
            game.rule.root_in(Numeration::ZECKENDORF)?;
        }
        Ok(Self {
            game,
            job,
            report: Search::new(candidates.len(), LARGEST_P),
            candidates,
            examples: Vec::new(),
            steps_left: STEPS,
        })
    }

    fn try_square(
        &mut self,
        square: &Square,
        suits: &dyn Fn(Numeration) -> bool,
    ) -> Result<Option<Automata>> {
        self.report.bound = square.side - 1;
        let mut guesses = self.guesses(square)?;
        guesses.sort_by_key(|Guess { numeration, dfa }| {
            let size = dfa.states.len() * usize::from(numeration.radix());
            (!suits(*numeration), size)
        });
        let mut checks = 0;
        for guess in guesses {
            if checks < CHECKS_PER_SQUARE && self.fits_examples(&guess)? {
                checks += 1;
                if let Some(automata) = self.check(&guess)? {
                    return Ok(Some(automata));
                }
            }
        }
        Ok(None)
    }

    fn guesses(&mut self, square: &Square) -> Result<Vec<Guess>> {
        let sample = Sample {
            points: &square.losses,
            side: square.side,
        };
        let task = self
            .job
            .progress
            .start("numerations", self.candidates.len());
        let mut guesses = Vec::new();
        for candidate in &mut self.candidates {
            task.advance(1)?;
            let numeration = candidate.numeration;
            let length = sample.length(numeration);
            if std::mem::replace(&mut candidate.length, length) == length {
                continue;
            }
            let learnt = sample.learn(numeration, self.job)?;
            let is_repeated = std::mem::replace(&mut candidate.learnt, learnt.clone()) == learnt;
            if let Some(dfa) = learnt
                && (is_repeated || dfa.states.len() <= FEW_STATES)
                && accepts_all(&dfa, numeration, &square.losses)
            {
                guesses.push(Guess { numeration, dfa });
            }
        }
        Ok(guesses)
    }

    fn fits_examples(&self, guess: &Guess) -> Result<bool> {
        for Example { position, is_loss } in &self.examples {
            let n = guess.numeration.digits(&position.n, self.job)?;
            let m = guess.numeration.digits(&position.m, self.job)?;
            if guess.dfa.accepts(&[&n, &m]) != *is_loss {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn check(&mut self, guess: &Guess) -> Result<Option<Automata>> {
        let space = Space::with_steps(guess.numeration, self.steps_left / 2, self.job);
        let checked = self.check_in(&space, &guess.dfa);
        self.steps_left = self.steps_left.saturating_sub(space.steps());
        match checked {
            Err(Error::ProofLimit(_)) => {
                self.report.abandoned += 1;
                Ok(None)
            }
            checked => checked,
        }
    }

    fn check_in(&mut self, space: &Space, dfa: &Dfa) -> Result<Option<Automata>> {
        let mut beta = None;
        if self.game.rule.radicand.is_some() {
            beta = guess_beta(space)?;
            if beta.is_none() {
                self.report.abandoned += 1;
                return Ok(None);
            }
        }
        let losses = tidied(dfa, space)?;
        let flaw = Moves::new(space, self.game, beta.as_ref()).losses_flaw(&losses)?;
        if let Some(Flaw::WrongOutcome {
            position,
            is_called_loss,
        }) = flaw
        {
            self.report.refuted += 1;
            self.report.last_counterexample = Some(position.clone());
            let is_loss = !is_called_loss;
            self.examples.push(Example { position, is_loss });
            return Ok(None);
        }
        Ok(Some(Automata {
            rules: self.game.rules.clone(),
            numeration: space.numeration,
            losses,
            pairs: None,
            beta,
        }))
    }
}
