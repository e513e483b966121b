//! The moves of a game, and the condition that only its true losses meet.

use super::flaw::Flaw;
use crate::error::{Error, Result};
use crate::expr::Vocabulary;
use crate::prove::automata::{Dfa, Numeration, Set, Space, Test, Track};
use crate::prove::logic::{Beta, Form, Meaning, Statement, Translator};
use crate::wythoff::{Piles, Rules};

/// Rules whose moves lie within the fragment.
pub(crate) struct DecidableRules {
    pub rules: Rules,
    /// In n, m, i and j, with `standard` written out.
    pub rule: Statement,
}

impl DecidableRules {
    pub(crate) fn new(rules: &Rules) -> Result<Self> {
        let vocabulary = Vocabulary {
            variables: ["n", "m", "i", "j"].map(String::from).into(),
            ..Vocabulary::default()
        };
        let moves = rules.moves_as_rule()?;
        Ok(Self {
            rules: rules.clone(),
            rule: Statement::parse(moves.rule.written_out(), "rule", &vocabulary, &[])?,
        })
    }
}

/// Moves from one position to another.
pub(crate) struct Moves<'a> {
    space: &'a Space<'a>,
    game: &'a DecidableRules,
    beta: Option<&'a Dfa>,
    pub from: Piles<Track>,
    /// Newer than `from`.
    pub to: Piles<Track>,
}

impl<'a> Moves<'a> {
    /// `beta` has been checked.
    pub(crate) fn new(
        space: &'a Space<'a>,
        game: &'a DecidableRules,
        beta: Option<&'a Dfa>,
    ) -> Self {
        Self {
            space,
            game,
            beta,
            from: Piles::new(space.track(), space.track()),
            to: Piles::new(space.track(), space.track()),
        }
    }

    /// The moves that end within `ends`, which is a set of the positions `to`.
    fn ending_in(&self, ends: &Set) -> Result<Set> {
        let space = self.space;
        let i = Form::variable(self.from.n).minus(&Form::variable(self.to.n));
        let j = Form::variable(self.from.m).minus(&Form::variable(self.to.m));
        let mut below = ends.clone();
        for amount in [&i, &j] {
            below = space.and(&below, &space.linear(&amount.cleared(), Test::NotNegative)?)?;
        }
        let no_i = space.linear(&i.cleared(), Test::Zero)?;
        let no_j = space.linear(&j.cleared(), Test::Zero)?;
        below = space.minus(&below, &space.and(&no_i, &no_j)?)?;

        let piles = [self.from.n, self.from.m].map(Meaning::of);
        let translator = Translator {
            space,
            variables: &[piles, [i, j].map(Meaning::Form)].concat(),
            sequences: &[],
            losses: None,
        };
        let rule = &self.game.rule;
        let beta = beta_for(rule, self.beta, space.numeration)?;
        Ok(translator.read(rule, beta, &below)?.holds)
    }

    /// The moves to a position that `losses` accepts.
    pub(crate) fn winning(&self, losses: &Dfa) -> Result<Set> {
        self.ending_in(&self.space.set_of(losses, &[self.to.n, self.to.m])?)
    }

    /// The positions `from` that have any move.
    pub(crate) fn open_positions(&self) -> Result<Set> {
        let moves = self.ending_in(&Set::constant(true))?;
        self.space.exists_from(&moves, self.to.n)
    }

    /// A position must be accepted exactly if it has no move to one that is accepted; under misère
    /// play, only if it has some move too. Every move makes a pile smaller, so by induction only
    /// the true losses pass, and at the first position that fails the automaton is wrong.
    pub(crate) fn losses_flaw(&self, losses: &Dfa) -> Result<Option<Flaw>> {
        let space = self.space;
        let mut wins = space.exists_from(&self.winning(losses)?, self.to.n)?;
        if self.game.rules.is_misere() {
            wins = space.or(&wins, &self.open_positions()?.complement())?;
        }
        let piles = [self.from.n, self.from.m];
        let accepted = space.set_of(losses, &piles)?;
        let both = space.and(&accepted, &wins)?;
        let neither = space.or(&accepted, &wins)?.complement();
        let Some([n, m]) = space.least(&space.or(&both, &neither)?, piles)? else {
            return Ok(None);
        };
        let position = Piles { n, m };
        Ok(Some(Flaw::WrongOutcome {
            is_called_loss: space.is_member(losses, [&position.n, &position.m])?,
            position,
        }))
    }
}

/// What a statement needs to multiply by its root, if it has one.
pub(super) fn beta_for<'a>(
    statement: &Statement,
    graph: Option<&'a Dfa>,
    numeration: Numeration,
) -> Result<Option<Beta<'a>>> {
    let Some(ratio) = statement.root_in(numeration)? else {
        return Ok(None);
    };
    let graph = graph.ok_or_else(|| Error::no_automaton("floor(x·β)"))?;
    Ok(Some(Beta { graph, ratio }))
}
