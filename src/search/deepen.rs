//! Iterative deepening at the root: alpha-beta to depth 1, 2, 3 and on, whose scores become proofs here.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Mutex;

use super::alpha_beta::{Searcher, Tree, Width};
use super::coordinator::{Coordinator, Stopped, no_move_error};
use super::root_move::RootMove;
use super::score::{Assessment, Bounds, DECIDED, WIN, Window};
use super::{DEEPEST, InnerLoops, Limits, ScoredMove};
use crate::error::Result;
use crate::game::{AnyMove, AnyPosition};
use crate::runtime::Job;
use crate::runtime::clock::Deadline;
use crate::runtime::parallel::{lock, unlocked};

/// Depths up to this one are searched before any thread is started, as they take less time than that.
const SHALLOW: u32 = 3;

/// Whether to go on after this many whole depths.
type Poll<'a> = &'a dyn Fn(u32) -> Result<(), Stopped>;

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    Best,
    /// Of the moves that are proven best, the one that the [`TieBreak`] puts first.
    Favourite,
    EveryMove,
}

/// The state of a search from one live position.
#[derive(Clone)]
pub(super) struct Root {
    aim: Aim,
    width: Width,
    /// The legal moves in the game's order, as far as there was time to play them.
    legal: Vec<AnyMove>,
    /// The others.
    pub(super) unsearched: Vec<String>,
    /// The best first, if that is the aim.
    moves: Vec<RootMove>,
    /// The last depth that was searched to its end.
    pub(super) depth: u32,
    /// How many moves of the next depth were.
    searched: usize,
    pub(super) nodes: u64,
}

/// How a player chooses among moves that search finds equal.
#[derive(Default)]
pub(super) struct TieBreak<'a> {
    /// The places of all legal moves, the most wanted first. Empty for the game's own order.
    pub(super) order: Vec<usize>,
    /// Whether a move to this position invites a draw by repetition.
    pub(super) repeats: Option<&'a dyn Fn(&AnyPosition) -> bool>,
}

impl Root {
    pub(super) fn new(
        rules: &dyn InnerLoops,
        position: &AnyPosition,
        aim: Aim,
        TieBreak { order, repeats }: TieBreak,
        deadline: Deadline,
        job: &Job,
    ) -> Result<Self> {
        let unplayed = rules.unplayed_moves(position);
        let (mut legal, mut kinds) = (Vec::new(), Vec::new());
        for played in unplayed.in_time(deadline, job) {
            let after = &played.after;
            // A game need not fold its finished positions.
            let result = rules.result(after);
            let class = if result.is_none() { rules.class_identity(after) } else { Vec::new() };
            kinds.push((class, result, rules.player_to_move(after), repeats.is_some_and(|test| test(after))));
            legal.push(played);
        }
        if legal.is_empty() {
            return Err(no_move_error(&rules.write_position(position)));
        }
        let mut moves: Vec<RootMove> = Vec::new();
        let mut classes = HashMap::new();
        for place in if order.is_empty() { (0..legal.len()).collect() } else { order } {
            let Some(kind @ &(.., repeats)) = kinds.get(place) else { continue };
            let index = *classes.entry(kind).or_insert(moves.len());
            if index == moves.len() {
                moves.push(RootMove {
                    places: vec![],
                    repeats,
                    preference: index,
                    bounds: Bounds::UNKNOWN,
                    score: 0,
                    line: vec![],
                });
            }
            moves[index].places.push(place);
        }
        let unsearched = unplayed.texts[legal.len()..].to_vec();
        Ok(Self { aim, width: Width::Full, legal, unsearched, moves, depth: 0, searched: 0, nodes: 0 })
    }

    /// Searches deeper and deeper from the first ply, until all is proven or a limit is reached.
    /// What an earlier call proved is kept.
    pub(super) fn deepen(
        mut self,
        tree: &dyn Tree,
        limits: &Limits,
        deadline: Deadline,
        job: &Job,
    ) -> Result<Self> {
        let deepest = limits.depth.unwrap_or(DEEPEST).clamp(1, DEEPEST);
        let coordinator = Coordinator::new(limits, deadline, job);
        (self.width, self.depth, self.searched) = (tree.width(), 0, 0);
        if self.deepen_alone(tree, &coordinator, deepest.min(SHALLOW)).is_ok() && !self.is_done(deepest) {
            let furthest = Mutex::new(self.clone());
            coordinator.run(&|| {
                let mut own = self.clone();
                // Being stopped is the usual end, and what was learnt until then stands.
                let _ = own.deepen_alone(tree, &coordinator, deepest);
                let mut furthest = lock(&furthest);
                if own.headway() >= furthest.headway() {
                    *furthest = own;
                }
            });
            self = unlocked(furthest);
        }
        self.nodes += coordinator.nodes();
        coordinator.check().map(|()| self)
    }

    fn headway(&self) -> (bool, bool, u32, usize) {
        (self.is_proven(), self.lacks_only_remoteness(), self.depth, self.searched)
    }

    fn is_done(&self, deepest: u32) -> bool {
        let needs_full_width = self.width == Width::Selective && self.lacks_only_remoteness();
        self.depth >= deepest || self.is_proven() || needs_full_width
    }

    pub(super) fn lacks_only_remoteness(&self) -> bool {
        matches!(self.assessment(), Assessment::Won { .. } | Assessment::Lost { .. })
    }

    fn is_proven(&self) -> bool {
        match self.aim {
            Aim::Best | Aim::Favourite => self.bounds().is_exact(),
            Aim::EveryMove => self.moves.iter().all(|root_move| root_move.bounds.is_exact()),
        }
    }

    fn deepen_alone(
        &mut self,
        tree: &dyn Tree,
        coordinator: &Coordinator,
        deepest: u32,
    ) -> Result<(), Stopped> {
        let mut searcher = tree.searcher(coordinator);
        let poll = |depth: u32| if depth == 0 { coordinator.poll_first_ply() } else { coordinator.poll() };
        while !self.is_done(deepest) {
            match self.aim {
                Aim::Best | Aim::Favourite => self.find_best(&mut *searcher, &poll)?,
                Aim::EveryMove => self.score_all(&mut *searcher, &poll)?,
            }
            (self.depth, self.searched) = (self.depth + 1, 0);
            coordinator.begin_depth(self.depth + 1);
        }
        if self.aim == Aim::Favourite && self.is_proven() {
            self.find_favourite(&mut *searcher, deepest.min(self.depth + 1))?;
        }
        Ok(())
    }

    fn find_favourite(&mut self, searcher: &mut dyn Searcher, depth: u32) -> Result<(), Stopped> {
        let value = self.bounds().lower;
        self.moves.sort_by_key(|each| each.preference);
        for each in self.moves.iter_mut().filter(|each| each.bounds.upper >= value) {
            if each.bounds.lower < value {
                each.search(searcher, depth, Window::above(value - 1))?;
            }
            if each.bounds.lower == value {
                break;
            }
        }
        Ok(())
    }

    fn find_best(&mut self, searcher: &mut dyn Searcher, poll: Poll) -> Result<(), Stopped> {
        let depth = self.depth + 1;
        let mut alpha = self.moves[0].search(searcher, depth, Window::FULL)?;
        for index in 1..self.moves.len() {
            self.searched = index;
            poll(self.depth)?;
            let rival = &mut self.moves[index];
            if rival.bounds.upper > alpha
                && rival.search(searcher, depth, Window::above(alpha))? > alpha
                && rival.search(searcher, depth, Window { alpha, beta: WIN })? > alpha
            {
                alpha = rival.score;
                self.moves[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Proofs count at once, but estimates only when a depth is whole, as those of two depths do not compare.
    fn score_all(&mut self, searcher: &mut dyn Searcher, poll: Poll) -> Result<(), Stopped> {
        let mut deeper = Vec::new();
        for root_move in &mut self.moves {
            let mut searched = root_move.clone();
            if !searched.bounds.is_exact() {
                poll(self.depth)?;
                searched.search(searcher, self.depth + 1, Window::FULL)?;
            }
            root_move.bounds = searched.bounds;
            deeper.push(searched);
        }
        self.moves = deeper;
        Ok(())
    }

    pub(super) fn bounds(&self) -> Bounds {
        let most = |bound: fn(&RootMove) -> i32| self.moves.iter().map(bound).max().unwrap_or(-WIN);
        let upper = if self.unsearched.is_empty() { most(|each| each.bounds.upper) } else { WIN };
        Bounds { lower: most(|each| each.bounds.lower), upper }
    }

    /// The move to play. A search that was cut short may not yet have put it first.
    fn best(&self) -> &RootMove {
        let Bounds { lower, upper } = self.bounds();
        let fit = |each: &&RootMove| match (lower == upper || lower >= DECIDED, upper <= -DECIDED) {
            (true, _) => each.bounds.lower == lower,
            (_, lost) => lost || each.bounds.upper > -DECIDED,
        };
        self.moves.iter().find(fit).unwrap_or(&self.moves[0])
    }

    pub(super) fn legal_moves(&self) -> &[AnyMove] {
        &self.legal
    }

    pub(super) fn best_move(&self) -> &AnyMove {
        &self.legal[self.best().places[0]]
    }

    pub(super) fn assessment(&self) -> Assessment {
        self.bounds().assessment(self.best().score)
    }

    /// The best move and the best play after it.
    pub(super) fn line(&self, rules: &dyn InnerLoops) -> Vec<String> {
        let mut line = vec![self.best_move().clone()];
        for &place in &self.best().line {
            let next = rules.unplayed_moves(&line[line.len() - 1].after).play(place as usize);
            line.push(next);
        }
        line.into_iter().map(|played| played.text).collect()
    }

    /// The moves, the best first and equals in the game's order.
    pub(super) fn ranking(&self) -> Vec<ScoredMove> {
        let mut ranked = Vec::new();
        for root_move in &self.moves {
            ranked.extend(root_move.places.iter().map(|&place| (place, root_move.assessment())));
        }
        ranked.sort_by_key(|&(place, assessment)| (Reverse(assessment.score()), place));
        let scored =
            |(place, assessment): (usize, Assessment)| ScoredMove::new(self.legal[place].clone(), assessment);
        ranked.into_iter().map(scored).collect()
    }
}
