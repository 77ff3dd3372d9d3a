//! Playing and analysing with or without a table.
//!
//! An [`Oracle`] is the one way to ask what a position is worth: it answers from a table or another
//! [`ValueSource`] where it can, and else by search. Every game has the methods of [`Search`], which are
//! iterative deepening alpha-beta, and a [`Prover`] searches until it is sure. All answers keep proofs apart from
//! estimates: see [`Assessment`].

mod alpha_beta;
mod coordinator;
mod deepen;
mod entry;
mod exact;
mod opponent;
mod oracle;
mod ply;
mod prover;
mod quiet;
mod repetition;
mod results;
mod root_move;
mod score;
mod transposition;
mod trial;
mod unplayed;

use std::time::Duration;

use alpha_beta::{GameTree, Tree, Width};
use deepen::{Aim, Root, TieBreak};
pub use exact::ExactSearch;
pub use opponent::{Level, Opponent};
pub use oracle::{Oracle, ValueSource};
pub use prover::Prover;
pub use repetition::{Occurrences, is_third_occurrence};
pub use results::{Branch, MoveScores, ScoredMove, SearchResult};
pub use score::{Assessment, Wdl};
use unplayed::UnplayedMoves;

use crate::error::Result;
use crate::game::{AnyPosition, AnyRules, Game};
use crate::margin::FindMargins;
pub use crate::margin::Margins;
pub use crate::prove::Precision;
use crate::prove::Provable;
use crate::runtime::Job;
use crate::runtime::clock::{Deadline, Instant};
use crate::sums::AddParts;
pub use crate::sums::{Part, Sum};

/// The most plies that alpha-beta looks ahead.
pub const DEEPEST: u32 = 250;

/// When a search stops, and what it may use. It also stops once its answer is exact, and by default
/// nothing else stops it. It may take 0.3 s more than its time to look one ply ahead.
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
}

/// The searches that every [`Game`] has. Cancelling the job makes them fail; reaching a limit does not.
pub trait Search: AnyRules + AddParts + FindMargins {
    /// The best move, by iterative deepening alpha-beta.
    fn search(&self, position: &AnyPosition, limits: &Limits, job: &Job) -> Result<SearchResult> {
        self.inner_loops().search(position, limits, Deadline::after(limits.time), job)
    }

    /// The worth of every move. That costs more than finding the best, so it sees less far.
    fn score_moves(&self, position: &AnyPosition, limits: &Limits, job: &Job) -> Result<MoveScores> {
        self.inner_loops().score_moves(position, limits, job)
    }

    /// Whether the position is won, drawn or lost, seldom with its remoteness. A depth limit applies
    /// only to a brief first look by alpha-beta.
    ///
    /// A [`Prover`] also finds the remoteness, and keeps its table for the next position.
    fn prove(&self, position: &AnyPosition, limits: &Limits, job: &Job) -> Result<SearchResult> {
        self.inner_loops().prove(position, limits, job)
    }

    /// The exact margin of a position of a scored game, and with `every_move` of each move.
    /// It is `None` if the game has no scores, or if the limit on time or positions is reached first.
    fn margins(
        &self,
        position: &AnyPosition,
        every_move: bool,
        limits: &Limits,
        job: &Job,
    ) -> Result<Option<Margins>> {
        job.begin("searching for the margin", None);
        self.find_margins(position, every_move, &mut limits.allowance(job))
    }

    /// A position as the sum of its parts, and with `every_move` the Grundy value that each move leads to.
    /// It is `None` if the game has no parts, or if the limit on time or positions is reached first.
    fn sum(
        &self,
        position: &AnyPosition,
        every_move: bool,
        limits: &Limits,
        job: &Job,
    ) -> Result<Option<Sum>> {
        job.begin("solving the parts", None);
        self.add_parts(position, every_move, &mut Default::default(), &mut limits.allowance(job))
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
trait InnerLoops: Provable {
    fn alpha_beta<'a>(&'a self, root: &'a AnyPosition, width: Width, memory: u64) -> Box<dyn Tree + 'a>;
    fn unplayed_moves<'a>(&'a self, position: &'a AnyPosition) -> UnplayedMoves<'a>;
}

impl<G: Game> InnerLoops for G {
    fn alpha_beta<'a>(&'a self, root: &'a AnyPosition, width: Width, memory: u64) -> Box<dyn Tree + 'a> {
        Box::new(GameTree::new(self, root.of::<G>(), width, memory))
    }

    fn unplayed_moves<'a>(&'a self, position: &'a AnyPosition) -> UnplayedMoves<'a> {
        UnplayedMoves::of(self, position.of::<G>())
    }
}

#[doc(hidden)]
pub struct Engine<'a>(&'a dyn InnerLoops);

impl<'a> Engine<'a> {
    pub(crate) fn rules(&self) -> &'a dyn Provable {
        self.0
    }

    fn finished(&self, position: &AnyPosition) -> Option<Assessment> {
        let outcome = self.0.result(position)?;
        Some(Assessment::Exact(outcome.value_for(self.0.player_to_move(position))))
    }

    fn deepen(
        &self,
        position: &AnyPosition,
        aim: Aim,
        tie_break: TieBreak,
        limits: &Limits,
        deadline: Deadline,
        job: &Job,
    ) -> Result<Root> {
        let tree = |width| self.0.alpha_beta(position, width, limits.table_bytes(job));
        let mut root = Root::new(self.0, position, aim, tie_break, deadline, job)?;
        if aim != Aim::EveryMove && limits.depth.is_none() {
            root = root.deepen(&*tree(Width::Selective), limits, deadline, job)?;
            if !root.lacks_only_remoteness() {
                return Ok(root);
            }
        }
        // Only a search of full width, with a table of its own, can show that no win is quicker.
        root.deepen(&*tree(Width::Full), limits, deadline, job)
    }

    fn search(
        &self,
        position: &AnyPosition,
        limits: &Limits,
        deadline: Deadline,
        job: &Job,
    ) -> Result<SearchResult> {
        if let Some(assessment) = self.finished(position) {
            return Ok(SearchResult::finished(assessment));
        }
        let root = self.deepen(position, Aim::Best, TieBreak::default(), limits, deadline, job)?;
        Ok(SearchResult {
            best: Some(root.best_move().text.clone()),
            depth: root.depth,
            nodes: root.nodes,
            line: root.line(self.0),
            ..SearchResult::finished(root.assessment())
        })
    }

    fn score_moves(&self, position: &AnyPosition, limits: &Limits, job: &Job) -> Result<MoveScores> {
        if let Some(assessment) = self.finished(position) {
            return Ok(MoveScores { is_searched: true, ..MoveScores::new(assessment, Vec::new()) });
        }
        let root = self.deepen(
            position,
            Aim::EveryMove,
            TieBreak::default(),
            limits,
            Deadline::after(limits.time),
            job,
        )?;
        let moves = root.ranking();
        let assessment = root.bounds().assessment(moves[0].assessment.score());
        let Root { depth, nodes, unsearched, .. } = root;
        Ok(MoveScores { depth, nodes, unsearched, is_searched: true, ..MoveScores::new(assessment, moves) })
    }

    fn prove(&self, position: &AnyPosition, limits: &Limits, job: &Job) -> Result<SearchResult> {
        /// Enough to find a short win, which a depth-first search might pass by, and to settle a small game.
        const FIRST_LOOK_NODES: u64 = 1_000_000;
        let (began, deadline) = (Instant::now(), Deadline::after(limits.time));
        let nodes = Some(limits.nodes.unwrap_or(u64::MAX).min(FIRST_LOOK_NODES));
        let result = self.search(
            position,
            &Limits { nodes, depth: limits.depth.or(Some(DEEPEST)), ..*limits },
            deadline,
            job,
        )?;
        if result.assessment.wdl().is_some() {
            return Ok(result);
        }
        let rest = Limits { time: limits.time.map(|time| time.saturating_sub(began.elapsed())), ..*limits };
        if deadline.has_passed() {
            return Ok(result);
        }
        let proof = Prover::of(self.0, true, &rest, &job.alone()).prove(position, Precision::Value)?;
        Ok(proof.or_guess(result))
    }
}
