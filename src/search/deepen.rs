//! Iterative deepening at the root, where scores become proofs.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Mutex;

use super::alpha_beta::{Tree, Walker, Width};
use super::score::{Assessment, Bounds, DECIDED, WIN, Window};
use super::team::{Stopped, Team, no_move_error};
use super::{DEEPEST, Limits, ScoredMove};
use crate::error::Result;
use crate::game::{AnyMove, AnyPosition, AnyRules};
use crate::runtime::Job;
use crate::runtime::parallel::{lock, unlocked};

/// Depths up to this one are searched before any thread is started, as they take less time than that.
const SHALLOW: u32 = 3;

/// A move of the root that stands for all that lead to symmetric positions.
#[derive(Clone)]
struct RootMove {
    /// Its place among the legal moves, followed by those of its equals.
    places: Vec<usize>,
    /// Whether it invites a draw by repetition, and so is estimated at no more than 0.
    repeats: bool,
    /// Its place in the order that the search began with.
    rank: usize,
    bounds: Bounds,
    score: i32,
    line: Vec<u32>,
}

impl RootMove {
    fn assessment(&self) -> Assessment {
        self.bounds.assessment(self.score)
    }

    /// Searches the move, keeps what that proves, and returns the score.
    fn search(&mut self, walker: &mut dyn Walker, depth: u32, window: Window) -> Result<i32, Stopped> {
        let found = walker.score_move(self.places[0], depth, window)?;
        self.bounds.learn(found, window, walker.full_depth(depth));
        // An earlier proof stands even if the table has since forgotten it.
        let score = found.score.max(self.bounds.lower).min(self.bounds.upper);
        let score = if self.repeats && score < DECIDED { score.min(0) } else { score };
        if !window.is_null() && score > window.alpha {
            self.score = score;
            self.line = walker.line().to_vec();
        }
        Ok(score)
    }
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    Best,
    /// Of the moves that are proven best, the one that the [`Leaning`] puts first.
    Favourite,
    EveryMove,
}

/// The state of a search from one live position.
#[derive(Clone)]
pub(super) struct Root {
    aim: Aim,
    width: Width,
    legal: Vec<AnyMove>,
    /// The best first, if that is the aim.
    moves: Vec<RootMove>,
    /// The last depth that was searched to its end.
    pub(super) depth: u32,
    /// How many moves of the next depth were.
    searched: usize,
    pub(super) nodes: u64,
}

/// How a player leans among moves that search finds equal.
#[derive(Default)]
pub(super) struct Leaning {
    /// The places of all legal moves, the most wanted first. Empty for the game's own order.
    pub(super) order: Vec<usize>,
    /// The places of the moves that invite a draw by repetition.
    pub(super) repeating: Vec<usize>,
}

impl Root {
    pub(super) fn new(
        rules: &dyn AnyRules,
        position: &AnyPosition,
        aim: Aim,
        leaning: Leaning,
    ) -> Result<Self> {
        let legal = rules.legal_moves(position);
        if legal.is_empty() {
            return Err(no_move_error(&rules.write_position(position)));
        }
        let Leaning { order, repeating } = leaning;
        let mut moves: Vec<RootMove> = Vec::new();
        let mut classes = HashMap::new();
        for place in if order.is_empty() { (0..legal.len()).collect() } else { order } {
            let (after, repeats) = (&legal[place].after, repeating.contains(&place));
            // A game need not fold its finished positions.
            let result = rules.result(after);
            let class = if result.is_none() { rules.class_identity(after) } else { Vec::new() };
            let index =
                *classes.entry((class, result, rules.player_to_move(after), repeats)).or_insert(moves.len());
            if index == moves.len() {
                moves.push(RootMove {
                    places: vec![],
                    repeats,
                    rank: index,
                    bounds: Bounds::UNKNOWN,
                    score: 0,
                    line: vec![],
                });
            }
            moves[index].places.push(place);
        }
        Ok(Self { aim, width: Width::Full, legal, moves, depth: 0, searched: 0, nodes: 0 })
    }

    /// Searches deeper and deeper from the first ply, until all is proven or a limit is reached.
    /// What an earlier call proved is kept.
    pub(super) fn deepen(mut self, tree: &dyn Tree, limits: &Limits, job: &Job) -> Result<Self> {
        let deepest = limits.depth.unwrap_or(DEEPEST).clamp(1, DEEPEST);
        let team = Team::new(limits, job);
        (self.width, self.depth, self.searched) = (tree.width(), 0, 0);
        if self.deepen_alone(tree, &team, deepest.min(SHALLOW)).is_ok() && !self.is_done(deepest) {
            let furthest = Mutex::new(self.clone());
            team.run(&|| {
                let mut own = self.clone();
                // Being stopped is the usual end, and what was learnt until then stands.
                let _ = own.deepen_alone(tree, &team, deepest);
                let mut furthest = lock(&furthest);
                if own.headway() >= furthest.headway() {
                    *furthest = own;
                }
            });
            self = unlocked(furthest);
        }
        self.nodes += team.nodes();
        team.check().map(|()| self)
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

    fn deepen_alone(&mut self, tree: &dyn Tree, team: &Team, deepest: u32) -> Result<(), Stopped> {
        let mut walker = tree.walker(team);
        while !self.is_done(deepest) {
            match self.aim {
                Aim::Best | Aim::Favourite => self.find_best(&mut *walker)?,
                Aim::EveryMove => self.score_all(&mut *walker)?,
            }
            (self.depth, self.searched) = (self.depth + 1, 0);
            team.begin_depth(self.depth + 1);
        }
        if self.aim == Aim::Favourite && self.is_proven() {
            self.find_favourite(&mut *walker, deepest.min(self.depth + 1))?;
        }
        Ok(())
    }

    fn find_favourite(&mut self, walker: &mut dyn Walker, depth: u32) -> Result<(), Stopped> {
        let value = self.bounds().lower;
        self.moves.sort_by_key(|each| each.rank);
        for each in self.moves.iter_mut().filter(|each| each.bounds.upper >= value) {
            if each.bounds.lower < value {
                each.search(walker, depth, Window::above(value - 1))?;
            }
            if each.bounds.lower == value {
                break;
            }
        }
        Ok(())
    }

    fn find_best(&mut self, walker: &mut dyn Walker) -> Result<(), Stopped> {
        let depth = self.depth + 1;
        let mut alpha = self.moves[0].search(walker, depth, Window::FULL)?;
        for index in 1..self.moves.len() {
            self.searched = index;
            let rival = &mut self.moves[index];
            if rival.bounds.upper > alpha
                && rival.search(walker, depth, Window::above(alpha))? > alpha
                && rival.search(walker, depth, Window { alpha, beta: WIN })? > alpha
            {
                alpha = rival.score;
                self.moves[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Proofs count at once, but estimates only when a depth is whole, as those of two depths do not compare.
    fn score_all(&mut self, walker: &mut dyn Walker) -> Result<(), Stopped> {
        let mut deeper = Vec::new();
        for root_move in &mut self.moves {
            let mut searched = root_move.clone();
            if !searched.bounds.is_exact() {
                searched.search(walker, self.depth + 1, Window::FULL)?;
            }
            root_move.bounds = searched.bounds;
            deeper.push(searched);
        }
        self.moves = deeper;
        Ok(())
    }

    pub(super) fn bounds(&self) -> Bounds {
        let most = |bound: fn(&RootMove) -> i32| self.moves.iter().map(bound).max().unwrap_or(-WIN);
        Bounds { lower: most(|each| each.bounds.lower), upper: most(|each| each.bounds.upper) }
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

    pub(super) fn best_move(&self) -> &AnyMove {
        &self.legal[self.best().places[0]]
    }

    pub(super) fn assessment(&self) -> Assessment {
        self.bounds().assessment(self.best().score)
    }

    /// The best move and the best play after it.
    pub(super) fn line(&self, rules: &dyn AnyRules) -> Vec<String> {
        let mut line = vec![self.best_move().clone()];
        for &place in &self.best().line {
            line.push(rules.legal_moves(&line[line.len() - 1].after).swap_remove(place as usize));
        }
        line.into_iter().map(|played| played.text).collect()
    }

    /// Every legal move, the best first and equals in the game's order.
    pub(super) fn ranking(&self) -> Vec<ScoredMove> {
        let mut ranked = Vec::new();
        for root_move in &self.moves {
            ranked.extend(root_move.places.iter().map(|&place| (place, root_move.assessment())));
        }
        ranked.sort_by_key(|&(place, assessment)| (Reverse(assessment.score()), place));
        let scored = |(place, assessment): (usize, Assessment)| {
            let AnyMove { text, after } = self.legal[place].clone();
            ScoredMove { text, assessment, after }
        };
        ranked.into_iter().map(scored).collect()
    }
}
