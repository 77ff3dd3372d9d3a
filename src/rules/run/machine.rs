//! All the tables of one variant, and the rules that they play.

use super::condition::{Compiler, Tests};
use super::ends::Ends;
use super::images::Images;
use super::lookup::Lookup;
use super::parts::Regions;
use super::scores::{BankTables, Tally, margin_for};
use super::screen::Screen;
use super::turn::{Lister, Move, StepTaken, Turn, Until, Visitor};
use crate::game::{Outcome, Player};
use crate::rules::derive::{Bank, Domains, Heuristic, Locality, Potential, Symmetries, hop_stages};
use crate::rules::ground::{Ground, Reason};
use crate::rules::limits::MOST_STEPS_TRIED;
use crate::rules::packing::{Packing, State};
use crate::rules::source::Checked;

pub(in crate::rules) struct Machine<const W: usize> {
    pub ground: Ground,
    pub symmetries: Symmetries,
    pub domains: Domains,
    pub potential: Potential,
    pub packing: Packing,
    pub start: State<W>,
    pub tests: Tests<W>,
    pub turn: Turn<W>,
    pub images: Images<W>,
    pub tiers: Lookup<i64>,
    pub bank: Option<BankTables<W>>,
    /// Or else why positions are not split into parts.
    pub regions: Result<Regions<W>, &'static str>,
    /// By reason, in a scored game.
    tallies: Vec<Option<Tally>>,
    /// By the player to move.
    screens: [Screen; 2],
    ends: [Ends; 2],
    ends_with_no_move: [Ends; 2],
    /// The heuristic's.
    weights: Lookup<i64>,
    mobility: i64,
    /// The size of the tables of the moves and conditions.
    rule_bytes: usize,
}

/// Counts the work of listing a position's moves, and picks one.
struct Trial<'a, const W: usize> {
    steps: usize,
    last_stage: usize,
    moves: u32,
    picked: State<W>,
    rng: &'a mut fastrand::Rng,
}

impl<const W: usize> Visitor<W> for Trial<'_, W> {
    fn finish(&mut self, after: &State<W>) -> bool {
        self.moves += 1;
        if self.rng.u32(..self.moves) == 0 {
            self.picked = *after;
        }
        true
    }

    fn try_step(&mut self, [stage, ..]: StepTaken, _: usize, tests: u32) -> bool {
        (self.steps, self.last_stage) = (self.steps + 1 + tests as usize / 256, stage);
        self.steps <= MOST_STEPS_TRIED
    }
}

impl<const W: usize> Machine<W> {
    pub(in crate::rules) fn new(
        ground: Ground,
        symmetries: Symmetries,
        domains: Domains,
        packing: Packing,
    ) -> Checked<Self> {
        let (hops, potential) = (hop_stages(&ground)?, Potential::of(&ground, &symmetries));
        let Heuristic { weights, mobility } = Heuristic::of(&ground, &potential);
        let mut compiler = Compiler::new(&ground.formulas, &packing);
        let mut compiled = |ends: &[Vec<_>; 2]| ends.each_ref().map(|ends| Ends::new(&mut compiler, ends));
        let (ends, ends_with_no_move) = (compiled(&ground.ends), compiled(&ground.ends_with_no_move));
        let turn = Turn::new(&mut compiler, &ground, &hops);
        let tally =
            |reason: &Reason| reason.lead.as_ref().map(|lead| Tally::new(&mut compiler, &ground, lead));
        let tallies = ground.reasons.iter().map(tally).collect();
        let machine = Self {
            tallies,
            bank: Bank::of(&ground).map(|bank| BankTables::new(&ground, &packing, bank)),
            regions: Locality::of(&ground, &symmetries)
                .map(|locality| Regions::new(&ground, &packing, locality)),
            rule_bytes: compiler.bytes(),
            tests: compiler.finish(),
            screens: Player::BOTH.map(|mover| Screen::new(&ground, &packing, mover)),
            start: packing.pack(&ground.start),
            images: Images::new(&ground, &packing, &symmetries.all, &domains),
            tiers: Lookup::of_weights(&packing, &potential.weights, 8),
            weights: Lookup::of_weights(&packing, &weights, 8),
            ground,
            symmetries,
            domains,
            potential,
            packing,
            turn,
            ends,
            ends_with_no_move,
            mobility,
        };
        machine.check_turns_are_few().map(|()| machine)
    }

    /// The size of its look-up tables.
    pub(in crate::rules) fn bytes(&self) -> usize {
        self.rule_bytes + self.images.bytes() + self.tiers.bytes() + self.weights.bytes()
    }

    /// Refuses rules whose steps multiply past all use, as far as a few random games show.
    fn check_turns_are_few(&self) -> Checked<()> {
        const PLIES: usize = 400;
        let (mut rng, mut state, mut steps) = (fastrand::Rng::with_seed(0), self.start, 0);
        for _ in 0..PLIES {
            let mut trial = Trial { steps: 0, last_stage: 0, moves: 0, picked: self.start, rng: &mut rng };
            let has_ended =
                self.ends[self.packing.mover(&state).index()].first(&self.tests, &state).is_some();
            if !has_ended && !self.turn.walk(&self.tests, &state, &mut trial) {
                let message = format!("listing one position's moves takes over {MOST_STEPS_TRIED} steps");
                return Err(self.ground.stages[trial.last_stage]
                    .span
                    .fault(message, "give a turn fewer steps, or each step fewer choices"));
            }
            (state, steps) = (trial.picked, steps + trial.steps);
            if steps > MOST_STEPS_TRIED / 2 {
                break;
            }
        }
        Ok(())
    }

    /// It is compiled once, and not for each engine.
    #[inline(never)]
    pub(in crate::rules) fn each_move(&self, state: &State<W>, visit: &mut dyn FnMut(Move<W>)) {
        self.turn.walk(&self.tests, state, &mut Lister { before: state, order: [0; 2], visit });
    }

    #[inline]
    pub(in crate::rules) fn outcome(&self, state: &State<W>) -> Option<Outcome> {
        match self.screens[self.packing.mover(state).index()].sift(state) {
            (false, true) => None,
            (may_end, has_move) => self.outcome_in_full(state, may_end, has_move),
        }
    }

    #[inline(never)]
    fn outcome_in_full(&self, state: &State<W>, may_end: bool, has_move: bool) -> Option<Outcome> {
        let mover = self.packing.mover(state);
        if may_end && let Some((outcome, _)) = self.ends[mover.index()].first(&self.tests, state) {
            return Some(outcome);
        }
        (!has_move && !self.turn.has_move(&self.tests, state)).then(|| self.with_no_move(state, mover))
    }

    #[inline(never)]
    pub(in crate::rules) fn wins_at_once(&self, state: &State<W>) -> bool {
        let won = Some(Outcome::Winner(self.packing.mover(state)));
        !self.turn.walk(&self.tests, state, &mut Until(|after: &State<W>| self.outcome(after) == won))
    }

    #[cold]
    fn with_no_move(&self, state: &State<W>, mover: Player) -> Outcome {
        self.ends_with_no_move[mover.index()]
            .first(&self.tests, state)
            .map_or(Outcome::Winner(mover.opponent()), |(outcome, _)| outcome)
    }

    /// A finished position's margin for its player to move. An end that is no score is won by 1.
    pub(in crate::rules) fn margin(&self, state: &State<W>) -> i32 {
        let mover = self.packing.mover(state);
        let first = |ends: &[Ends; 2]| ends[mover.index()].first(&self.tests, state);
        let Some((outcome, reason)) = first(&self.ends).or_else(|| first(&self.ends_with_no_move)) else {
            return -1;
        };
        match &self.tallies[reason] {
            Some(tally) => margin_for(mover, tally.lead(&self.tests, state)),
            None => outcome.winner().map_or(0, |winner| if winner == mover { 1 } else { -1 }),
        }
    }

    /// Why a finished game is over, unless that is only for want of a move.
    pub(in crate::rules) fn reason(&self, state: &State<W>) -> Option<&Reason> {
        let first = |ends: &[Ends; 2]| ends[self.packing.mover(state).index()].first(&self.tests, state);
        let reason = |(_, reason): (Outcome, usize)| &self.ground.reasons[reason];
        first(&self.ends)
            .map(reason)
            .or(first(&self.ends_with_no_move).map(reason).filter(|reason| reason.words.is_some()))
    }

    #[inline]
    pub(in crate::rules) fn heuristic(&self, state: &State<W>) -> i32 {
        let moves =
            |player| if self.mobility == 0 { 0 } else { i64::from(self.turn.mobility(state, player)) };
        let lead = self.weights.sum(state) + self.mobility * (moves(Player::First) - moves(Player::Second));
        (if self.packing.mover(state) == Player::First { lead } else { -lead }).clamp(-10_000, 10_000) as i32
    }
}
