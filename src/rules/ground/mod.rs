//! Grounding: each rule is expanded over the board, for each player, into *these slots must hold this,
//! and then hold that*. Everything else is derived from the result, and never from the text.

mod declarations;
mod ends;
mod evaluate;
mod formula;
mod functions;
mod pattern;
mod pieces;
mod rewrite;
mod rows;
mod start;
mod turn;

use serde::Serialize;

pub(super) use formula::{Formula, Formulas, Group, Term, Values, values_in};
pub(super) use pieces::{Look, Pieces};
pub(super) use rows::{read_cells, rows};

use super::board::{Board, Slot};
use super::source::{Checked, Span};
use super::syntax::tree::Line;
use crate::game::{Player, Text};
use evaluate::Grounder;

/// One variant of a game, with no option, direction or definition left in it.
#[derive(Debug)]
pub(super) struct Ground {
    pub board: Board,
    /// The cells that are drawn as bars.
    pub bars: Vec<Slot>,
    pub pieces: Pieces,
    /// In the order of their slots, which follow the cells'.
    pub counters: Vec<Counter>,
    pub formulas: Formulas,
    /// What each slot holds at the start.
    pub start: Vec<u8>,
    /// A turn is a path through these, from its player's root.
    pub stages: Vec<Stage>,
    pub roots: [usize; 2],
    /// By the player to move. The first that holds ends the game.
    pub ends: [Vec<End>; 2],
    /// Likewise, for a player to move who has no move. If none holds, that player has lost.
    pub ends_with_no_move: [Vec<End>; 2],
    pub reasons: Vec<Reason>,
}

#[derive(Debug, Clone)]
pub(super) struct Counter {
    pub name: String,
    pub label: Option<Text>,
    /// The first player's counter comes right before the second's.
    pub owner: Option<Player>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(super) struct End {
    pub condition: Formula,
    pub winner: Option<Player>,
    /// A place in [`Ground::reasons`].
    #[serde(skip)]
    pub reason: usize,
}

/// Why a game has ended: in the words of an end, or else by its lines.
#[derive(Debug)]
pub(super) struct Reason {
    pub words: Option<Text>,
    pub lines: Vec<Span>,
    /// What is counted, if the end is a score.
    pub lead: Option<Lead>,
}

/// The first player's points less the second's: the weights of the formulas that hold. It is sorted.
pub(super) type Lead = Vec<(Formula, i64)>;

/// A point within a turn.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Stage {
    pub player: Player,
    /// Stages of one family differ only in where the last step ended.
    #[serde(skip)]
    pub family: usize,
    #[serde(skip)]
    pub span: Span,
    pub action: Action,
}

#[derive(Debug, Clone, Serialize)]
pub(super) enum Action {
    /// The player applies one rule, of the first list that has any by which the turn can be finished.
    Choose(Vec<Vec<Rule>>),
    /// All the rules that match are found, and then all are applied. Counters stop at their limits.
    ApplyAll(Vec<Rule>, Next),
    Branch {
        condition: Formula,
        yes: Next,
        no: Next,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(super) enum Next {
    Stage(usize),
    Done { moves_again: bool },
    Illegal,
}

/// A ground rule. Its tests and writes are in the order of their slots.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Rule {
    pub tests: Vec<(Slot, Values)>,
    /// What else must hold.
    pub guard: Formula,
    pub writes: Vec<(Slot, Write)>,
    pub next: Next,
    /// The cells by which a move names this step.
    #[serde(skip)]
    pub named: Vec<Slot>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(super) enum Write {
    Put(u8),
    /// What this cell held. It is written too, and no other cell takes from it.
    From(Slot),
    /// The tests keep the counter in its range, except in [`Action::ApplyAll`].
    Add(i16),
}

/// The conditions under which a rewrite or an end of the text applies, by which one that cannot is found.
#[derive(Debug)]
pub(super) struct Use {
    pub span: Span,
    pub role: Role,
    pub conditions: Vec<Formula>,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Role {
    Rewrite,
    End,
    /// A step's condition about a cell, which can never fail since it does not say which cell.
    CellTest,
}

/// `option` gives each option's value.
pub(super) fn ground<'a>(lines: &'a [Line], option: &dyn Fn(&str) -> &'a str) -> Checked<(Ground, Vec<Use>)> {
    let mut grounder = Grounder::default();
    grounder.declare(lines, option)?;
    let (bars, start) = (grounder.bars()?, grounder.start()?);
    let (stages, roots) = turn::stages(&mut grounder)?;
    let ([ends, ends_with_no_move], reasons) = grounder.ends()?;
    let Grounder { board, pieces, counters, formulas, uses, .. } = grounder;
    let ground = Ground {
        board,
        bars,
        pieces,
        counters,
        formulas,
        start,
        stages,
        roots,
        ends,
        ends_with_no_move,
        reasons,
    };
    Ok((ground, uses.into_values().collect()))
}

impl Ground {
    pub(super) fn cell_count(&self) -> usize {
        self.board.cells.len()
    }

    pub(super) fn is_cell(&self, slot: Slot) -> bool {
        usize::from(slot) < self.cell_count()
    }

    pub(super) fn slots(&self) -> std::ops::Range<Slot> {
        0..self.start.len() as Slot
    }

    pub(super) fn counter_slots(&self) -> impl Iterator<Item = (Slot, &Counter)> {
        (self.cell_count() as Slot..).zip(&self.counters)
    }

    /// The slot that holds 0 when the first player is to move, and 1 when the second is.
    pub(super) fn mover_slot(&self) -> Slot {
        self.start.len() as Slot - 1
    }

    pub(super) fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.stages.iter().flat_map(Stage::rules)
    }

    pub(super) fn all_ends(&self) -> impl Iterator<Item = &End> {
        self.ends.iter().chain(&self.ends_with_no_move).flatten()
    }

    /// The conditions of some ends, but for the cases into which a score is split by who is ahead.
    pub(super) fn whole_ends<'a>(&'a self, ends: &'a [End]) -> impl Iterator<Item = Formula> + 'a {
        let is_whole = |end: &&End| end.winner.is_none() || self.reasons[end.reason].lead.is_none();
        ends.iter().filter(is_whole).map(|end| end.condition)
    }

    pub(super) fn is_scored(&self) -> bool {
        self.reasons.iter().any(|reason| reason.lead.is_some())
    }

    /// The formulas that a rule, a branch or an end depends on, each after its parts.
    pub(super) fn formulas_in_use(&self) -> Vec<Formula> {
        let counted = self.all_ends().filter_map(|end| self.reasons[end.reason].lead.as_ref()).flatten();
        self.formulas_beside(self.all_ends().map(|end| end.condition).chain(counted.map(|&(part, _)| part)))
    }

    /// Those that a rule, a branch or one of `ends` depends on.
    pub(super) fn formulas_beside(&self, ends: impl Iterator<Item = Formula>) -> Vec<Formula> {
        let branches = self.stages.iter().filter_map(|stage| {
            if let Action::Branch { condition, .. } = stage.action { Some(condition) } else { None }
        });
        let mut waiting: Vec<Formula> =
            self.rules().map(|rule| rule.guard).chain(branches).chain(ends).collect();
        let (mut is_seen, mut found) = (vec![false; self.formulas.terms().len()], Vec::new());
        while let Some(formula) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[formula.index()], true) {
                found.push(formula);
                waiting.extend(self.formulas.term(formula).parts());
            }
        }
        found.sort_unstable();
        found
    }

    /// What a slot may hold when a rule applies.
    pub(super) fn tested(&self, rule: &Rule, slot: Slot) -> Values {
        let test = rule.tests.iter().find(|(tested, _)| *tested == slot);
        test.map_or(self.formulas.range(slot), |&(_, values)| values)
    }
}

impl Stage {
    pub(super) fn rules(&self) -> impl Iterator<Item = &Rule> {
        let lists = match &self.action {
            Action::Choose(lists) => lists,
            Action::ApplyAll(rules, _) => std::slice::from_ref(rules),
            Action::Branch { .. } => &[],
        };
        lists.iter().flatten()
    }

    /// Where it can lead with no rule applied.
    pub(super) fn exits(&self) -> Vec<Next> {
        match self.action {
            Action::Choose(_) => Vec::new(),
            Action::ApplyAll(_, next) => vec![next],
            Action::Branch { yes, no, .. } => vec![yes, no],
        }
    }
}

impl Rule {
    /// The cell to which it moves what this one held.
    pub(super) fn destination(&self, cell: Slot) -> Option<Slot> {
        self.writes.iter().find(|(_, write)| *write == Write::From(cell)).map(|&(to, _)| to)
    }
}
