//! Answers positions of any size from a proof.

use dashu_int::UBig;

use super::automata::{Completions, Known, Listable, Space, Track};
use super::certificate::Automata;
use super::check::{DecidableRules, Moves, Proof, require_symmetry, value_at};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::value::Outcome;
use crate::wythoff::Piles;

/// A position can have about as many winning moves as it has tokens. They are listed until their
/// numerals have this many columns in all.
const COLUMNS_LISTED: usize = 200_000;

/// The outcome of a position, and its first winning moves.
pub(crate) struct Reply {
    pub outcome: Outcome,
    /// Ascending.
    pub moves: Vec<Piles<UBig>>,
    pub has_more_moves: bool,
    pub has_move: bool,
}

impl Proof {
    pub(super) fn automata(&self) -> Result<&Automata> {
        let automata = self.certificate().automata();
        automata.ok_or_else(|| Error::no_automaton("positions of Wythoff's game"))
    }

    /// Losing pair `k`, counted from 0, if the proof's claim needed the pairs.
    ///
    /// ```
    /// use whowins::{Job, prove, wythoff::Piles};
    ///
    /// let job = Job::new()?;
    /// let finding = prove::wythoff(&Default::default(), Some("b == a + k"), &job)?;
    /// assert_eq!(finding.proof().unwrap().pair(&4u8.into(), &job)?, Piles::new(6u8, 10u8));
    /// # Ok::<(), whowins::Error>(())
    /// ```
    pub fn pair(&self, k: &UBig, job: &Job) -> Result<Piles<UBig>> {
        let automata = self.automata()?;
        let pairs = automata.pairs.as_ref();
        let pairs = pairs.ok_or_else(Error::no_pair_automata)?;
        job.run(|| {
            let space = Space::new(automata.numeration, job);
            require_symmetry(&space, &automata.losses)?;
            Ok(Piles {
                n: value_at(&space, &pairs.a, k)?,
                m: value_at(&space, &pairs.b, k)?,
            })
        })
    }

    /// To be called on the job's threads.
    pub(crate) fn reply(&self, position: &Piles<UBig>, job: &Job) -> Result<Reply> {
        let automata = self.automata()?;
        let numeration = automata.numeration;
        let space = Space::new(numeration, job);
        let game = DecidableRules::new(&automata.rules)?;
        let moves = Moves::new(&space, &game, automata.beta.as_ref());
        let n = numeration.digits(&position.n, job)?;
        let m = numeration.digits(&position.m, job)?;
        let length = n.len().max(m.len());
        let from = [known(moves.from.n, &n), known(moves.from.m, &m)];

        let open = space.dfa_of(&moves.open_positions()?, &[moves.from.n, moves.from.m])?;
        let mut reply = Reply {
            outcome: Outcome::of_loss(automata.losses.accepts(&[&n, &m])),
            moves: Vec::new(),
            has_more_moves: false,
            has_move: open.accepts(&[&n, &m]),
        };
        if reply.outcome.is_loss() {
            return Ok(reply);
        }
        let winning = Listable::new(&space, &moves.winning(&automata.losses)?)?;
        let mut firsts = Completions::new(&space, &winning, &from, moves.to.n, length)?;
        while let Some(first) = firsts.next()? {
            let given = [from[0], from[1], known(moves.to.n, &first)];
            let mut seconds = Completions::new(&space, &winning, &given, moves.to.m, length)?;
            while let Some(second) = seconds.next()? {
                if reply.moves.len() * length >= COLUMNS_LISTED {
                    reply.has_more_moves = true;
                    return Ok(reply);
                }
                reply.moves.push(Piles {
                    n: numeration.value(&first, job)?,
                    m: numeration.value(&second, job)?,
                });
            }
        }
        Ok(reply)
    }
}

fn known(track: Track, digits: &[u8]) -> Known<'_> {
    Known { track, digits }
}
