//! Finds a = floor(k·α + γ) from the pairs alone.
//!
//! Once b - a rises evenly, only one such formula is possible. What remains is to see from where,
//! and whether, it holds: it is checked as a claim, from just past each exception in turn, and on
//! well beyond the pairs that it was fitted to.

use super::law::{Law, gap};
use super::result::{Details, Guess};
use crate::error::Result;
use crate::job::Job;
use crate::math::number::at_most;
use crate::verify::check::Check;
use crate::words::grouped;
use crate::wythoff::{Extent, MAX_BOUND, Method, Pair, Rules, Solving, Source};

/// A pattern must hold for this many pairs, and for half of them all, to count as one.
const LEAST_EVIDENCE: u64 = 8;
/// An even rise over at least one in so many of the pairs may be the start of a pattern.
const HINT_ONE_IN: u64 = 10;
/// A formula with more exceptions than this, once b - a has settled, does not fit.
const MOST_EXCEPTIONS: usize = 64;
/// A formula is tested on this many times the pairs that it was fitted to; and where more pairs
/// are needed, this many times as many are suggested.
const GROWTH: u64 = 4;
/// A formula is tested on at least this many pairs that it was not fitted to.
const LEAST_UNSEEN_PAIRS: u64 = 1000;
/// Under a wide band the a's jump only every δ pairs. A test must see this many jumps.
const LEAST_UNSEEN_JUMPS: u64 = 8;
/// How many times further a later test is suggested to go. Rays make each pair dearer than the
/// one before.
const FURTHER: u64 = 1000;
const FURTHER_WITH_RAYS: u64 = 10;
/// Under a rule, every position is solved.
const FURTHER_WITH_RULE: u64 = 2;

const NEEDS_MORE: &str = "more pairs are needed";

/// Fits a Beatty formula, a = floor(k·α + γ) with b - a linear in k, to
/// the losing pairs k = 0 to `last`.
///
/// ```
/// use whowins::{Job, verify::guess, wythoff};
///
/// let guess = guess::beatty(&wythoff::Rules::default(), 100, &Job::new()?)?;
/// assert_eq!(guess.claim.unwrap(), "a == floor(k*phi) and b == a + k");
/// # Ok::<(), whowins::Error>(())
/// ```
pub fn beatty(rules: &Rules, last: u64, job: &Job) -> Result<Guess> {
    at_most(&last.into(), MAX_BOUND, "a pair number")?;
    rules.check_pairs()?;
    let least = 2 * LEAST_EVIDENCE;
    if last < least {
        let reason = format!("{NEEDS_MORE} to see a pattern: give at least --pairs {least}");
        return Ok(Guess::no_fit(reason, true));
    }
    job.run(|| {
        let tail = EvenTail::find(rules, last, job)?;
        match tail.shortcoming() {
            Some(no_fit) => Ok(no_fit),
            None => fit_and_test(rules, &tail, job),
        }
    })
}

/// The last stretch of some pairs over which b - a rises evenly.
struct EvenTail {
    start: u64,
    last: u64,
    last_pair: Pair,
    /// What b - a grows by from pair to pair.
    rise: i128,
}

impl EvenTail {
    fn find(rules: &Rules, last: u64, job: &Job) -> Result<Self> {
        let mut tail = Self {
            start: 0,
            last,
            last_pair: Pair::default(),
            rise: 0,
        };
        let source = Solving::new(rules, Extent::Pairs(0..=last), &[], job)?;
        let mut k = 0u64;
        for chunk in source.pairs()? {
            for pair in chunk? {
                let rise = gap(pair) - gap(tail.last_pair);
                if rise != tail.rise {
                    tail.start = k.saturating_sub(1);
                    tail.rise = rise;
                }
                tail.last_pair = pair;
                k += 1;
            }
        }
        Ok(tail)
    }

    /// Why this is too little to build a formula on, if it is.
    fn shortcoming(&self) -> Option<Guess> {
        let Self { start, last, .. } = *self;
        if self.rise > 0 && start <= last / 2 {
            return None;
        }
        if self.rise <= 0 || last - start < LEAST_EVIDENCE.max(last / HINT_ONE_IN) {
            return Some(no_formula(last, "b - a does not settle to an even rise"));
        }
        let sign = format!("b - a rises evenly only from k = {start}");
        Some(needs_more_than(last, &sign))
    }
}

fn no_formula(last: u64, cause: &str) -> Guess {
    let last = grouped(last);
    let reason = format!("no Beatty formula fits the pairs up to k = {last}: {cause}");
    Guess::no_fit(reason, false)
}

/// `sign` is what suggests that a formula starts, or another takes over, past pair `k`.
fn needs_more_than(k: u64, sign: &str) -> Guess {
    Guess::no_fit(
        format!("{NEEDS_MORE}: {sign}; try --pairs {}", GROWTH * k),
        true,
    )
}

fn fit_and_test(rules: &Rules, tail: &EvenTail, job: &Job) -> Result<Guess> {
    let method = Method::of(rules);
    let last = tail.last;
    let law = Law::through(last, tail.last_pair, tail.rise);
    let tested_to = end_of_test(&method, tail);
    let mut start = tail.start;
    for _ in 0..MOST_EXCEPTIONS {
        let verdict = Check::pairs(&law.claim, rules, start..=tested_to).run(job)?;
        if verdict.holds() {
            let claim = claim_from(start, &law);
            let text = format!(
                "Conjecture: {claim}\n\
                 Fitted to k = 0..{}; it also holds up to k = {}. That is evidence, not proof.\n\
                 Test it further: whowins verify wythoff --pairs {}{} --claim '{claim}'",
                grouped(last),
                grouped(tested_to),
                end_of_next_test(&method, tested_to),
                rules.flags()
            );
            let details = Details::Beatty {
                conjecture: true,
                alpha: law.alpha,
                gamma: law.gamma,
                start,
                tested_to,
            };
            return Ok(Guess::law(claim, details, text));
        }
        let exception = start + verdict.checked() as u64 - 1;
        if exception > last {
            let sign = format!("{} fits these, but fails at k = {exception}", law.claim);
            return Ok(needs_more_than(exception, &sign));
        }
        if exception >= last / 2 {
            break;
        }
        start = exception + 1;
    }
    let cause = "b - a rises evenly, but a strays from the only formula possible";
    Ok(no_formula(last, cause))
}

fn claim_from(start: u64, law: &Law) -> String {
    if start == 0 {
        return law.claim.clone();
    }
    format!("k >= {start} implies {}", law.claim)
}

fn end_of_test(method: &Method, tail: &EvenTail) -> u64 {
    let unseen = match method.band() {
        Some(_) => LEAST_UNSEEN_PAIRS.max(LEAST_UNSEEN_JUMPS * tail.rise as u64),
        None => LEAST_UNSEEN_PAIRS,
    };
    (GROWTH * tail.last).max(tail.last + unseen).min(MAX_BOUND)
}

fn end_of_next_test(method: &Method, tested_to: u64) -> u64 {
    let factor = match method {
        Method::Lines(moves) if !moves.rays.is_empty() => FURTHER_WITH_RAYS,
        Method::Custom(_) => FURTHER_WITH_RULE,
        Method::Formula(_) | Method::Sieve(_) | Method::Lines(_) => FURTHER,
    };
    tested_to.saturating_mul(factor).min(MAX_BOUND)
}
