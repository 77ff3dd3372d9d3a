//! Playing and analysing without a table: alpha-beta, proofs, and the computer opponents.
//!
//! Every game has the methods of [`Search`]. Their answers keep proofs apart from estimates:
//! see [`Assessment`].

mod alpha_beta;
mod deepen;
mod entry;
mod memo;
mod opponent;
mod prove;
mod results;
mod score;
mod team;

use std::time::{Duration, Instant};

use alpha_beta::{GameTree, Tree, Width};
use deepen::{Aim, Leaning, Root};
pub use opponent::{Level, Opponent, is_third_occurrence};
use prove::{Attempt, Ending};
pub use results::{Branch, MoveScores, ScoredMove, SearchResult};
pub use score::Assessment;

use crate::error::Result;
use crate::game::{AnyPosition, AnyRules, Game, Value};
use crate::runtime::Job;

/// The most plies that alpha-beta looks ahead.
pub const DEEPEST: u32 = 250;

/// When a search stops, and what it may use. It also stops once its answer is exact, and it always
/// looks one ply ahead. By default nothing else stops it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The time that it may take.
    pub time: Option<Duration>,
    /// The plies that it may look ahead, up to [`DEEPEST`]. With a depth it misses nothing within
    /// that depth. Without one it sees further, by looking less far after unpromising moves.
    pub depth: Option<u32>,
    /// About how many positions it may visit.
    pub nodes: Option<u64>,
    /// The bytes to which its table may grow. It never takes more than three quarters of the job's memory.
    pub memory: Option<u64>,
    /// Its threads, by default as many as the current rayon pool has. With one thread and no time
    /// limit, a search always gives the same answer.
    pub threads: Option<usize>,
}

impl Limits {
    /// A search that takes this long.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// A search that looks this many plies ahead.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// The same search with a table of at most this many bytes.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// The same search on this many threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    fn table_bytes(&self, job: &Job) -> u64 {
        self.memory.unwrap_or(u64::MAX).min(job.memory() / 4 * 3)
    }

    fn left_since(&self, began: Instant) -> Self {
        Self { time: self.time.map(|time| time.saturating_sub(began.elapsed())), ..*self }
    }
}

/// The searches that every [`Game`] has. Cancelling the job makes them fail; reaching a limit does not.
pub trait Search: AnyRules {
    /// The best move, by iterative deepening alpha-beta.
    fn search(&self, position: &AnyPosition, limits: &Limits, job: &Job) -> Result<SearchResult> {
        self.inner_loops().search(position, limits, job)
    }

    /// The worth of every move. That costs more than finding the best, so it sees less far.
    fn score_moves(&self, position: &AnyPosition, limits: &Limits, job: &Job) -> Result<MoveScores> {
        self.inner_loops().score_moves(position, limits, job)
    }

    /// Whether the position is won, drawn or lost, seldom with its remoteness. A depth limit applies
    /// only to a brief first look by alpha-beta.
    ///
    /// In a game whose positions repeat it is [`Search::search`], which cannot prove a draw by endless play.
    fn prove(&self, position: &AnyPosition, limits: &Limits, job: &Job) -> Result<SearchResult> {
        self.inner_loops().prove(position, limits, job)
    }

    #[doc(hidden)]
    fn inner_loops(&self) -> Engine<'_>;
}

impl<G: Game> Search for G {
    fn inner_loops(&self) -> Engine<'_> {
        Engine(self)
    }
}

/// The little that is compiled for each game.
trait InnerLoops: AnyRules {
    fn tree<'a>(&'a self, root: &'a AnyPosition, width: Width, memory: u64) -> Box<dyn Tree + 'a>;
    fn attempt_proof(&self, root: &AnyPosition, limits: &Limits, job: &Job) -> Result<Attempt>;
}

impl<G: Game> InnerLoops for G {
    fn tree<'a>(&'a self, root: &'a AnyPosition, width: Width, memory: u64) -> Box<dyn Tree + 'a> {
        Box::new(GameTree::new(self, root.of::<G>(), width, memory))
    }

    fn attempt_proof(&self, root: &AnyPosition, limits: &Limits, job: &Job) -> Result<Attempt> {
        prove::attempt(self, root.of::<G>(), limits, job)
    }
}

#[doc(hidden)]
pub struct Engine<'a>(&'a dyn InnerLoops);

impl Engine<'_> {
    fn finished(&self, position: &AnyPosition) -> Option<Assessment> {
        let outcome = self.0.result(position)?;
        Some(Assessment::Exact(outcome.value_for(self.0.player_to_move(position))))
    }

    fn deepen(
        &self,
        position: &AnyPosition,
        aim: Aim,
        leaning: Leaning,
        limits: &Limits,
        job: &Job,
    ) -> Result<Root> {
        let began = Instant::now();
        let tree = |width| self.0.tree(position, width, limits.table_bytes(job));
        let mut root = Root::new(self.0, position, aim, leaning)?;
        if aim != Aim::EveryMove && limits.depth.is_none() {
            root = root.deepen(&*tree(Width::Selective), limits, job)?;
            if !root.lacks_only_remoteness() {
                return Ok(root);
            }
        }
        // Only a search of full width, with a table of its own, can show that no win is quicker.
        root.deepen(&*tree(Width::Full), &limits.left_since(began), job)
    }

    fn search(&self, position: &AnyPosition, limits: &Limits, job: &Job) -> Result<SearchResult> {
        if let Some(assessment) = self.finished(position) {
            return Ok(SearchResult {
                best: None,
                depth: 0,
                nodes: 0,
                line: vec![],
                assessment,
                progress: vec![],
            });
        }
        let root = self.deepen(position, Aim::Best, Leaning::default(), limits, job)?;
        Ok(SearchResult {
            best: Some(root.best_move().text.clone()),
            depth: root.depth,
            nodes: root.nodes,
            line: root.line(self.0),
            assessment: root.assessment(),
            progress: Vec::new(),
        })
    }

    fn score_moves(&self, position: &AnyPosition, limits: &Limits, job: &Job) -> Result<MoveScores> {
        if let Some(assessment) = self.finished(position) {
            return Ok(MoveScores { depth: 0, nodes: 0, assessment, moves: Vec::new() });
        }
        let root = self.deepen(position, Aim::EveryMove, Leaning::default(), limits, job)?;
        let moves = root.ranking();
        let assessment = root.bounds().assessment(moves[0].assessment.score());
        Ok(MoveScores { depth: root.depth, nodes: root.nodes, assessment, moves })
    }

    fn prove(&self, position: &AnyPosition, limits: &Limits, job: &Job) -> Result<SearchResult> {
        /// Enough to find a short win, which a depth-first search might pass by, and to settle a small game.
        const FIRST_LOOK_NODES: u64 = 1_000_000;
        let began = Instant::now();
        let nodes = Some(limits.nodes.unwrap_or(u64::MAX).min(FIRST_LOOK_NODES));
        let mut result =
            self.search(position, &Limits { nodes, depth: limits.depth.or(Some(DEEPEST)), ..*limits }, job)?;
        if result.assessment.value_name().is_some() {
            return Ok(result);
        }
        job.begin("Proving, positions", None);
        let attempt = self.0.attempt_proof(position, &limits.left_since(began), job)?;
        result.nodes += attempt.nodes;
        match attempt.ending {
            Ending::Proven(sign, place) => {
                result.assessment = match sign {
                    1 => Assessment::Won { within: None },
                    0 => Assessment::Exact(Value::Draw),
                    _ => Assessment::Lost { within: None },
                };
                if let Some(place) = place {
                    result.best = Some(self.0.legal_moves(position).swap_remove(place).text);
                }
                result.line = result.best.iter().cloned().collect();
                result.depth = attempt.longest_line;
            }
            Ending::Stopped(progress) => result.progress = progress,
            Ending::Endless => {
                let deeper =
                    self.search(position, &Limits { depth: Some(DEEPEST), ..limits.left_since(began) }, job)?;
                let nodes = result.nodes + deeper.nodes;
                if deeper.depth >= result.depth || deeper.assessment.value_name().is_some() {
                    result = deeper;
                }
                result.nodes = nodes;
            }
        }
        Ok(result)
    }
}
