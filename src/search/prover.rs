//! Proofs for callers: values, best moves and lines, from one table that is kept between positions.

use std::path::Path;

use super::{Assessment, Branch, Limits, MoveScores, ScoredMove, Search, SearchResult};
use crate::error::{Error, Result};
use crate::game::{AnyPosition, Value};
use crate::prove::certificate::Adviser;
use crate::prove::{Budget, Halt, Precision, Provable, Range, Reply, Score, Session};
use crate::runtime::Job;
use crate::runtime::clock::Deadline;

/// Proves what the positions of one game are worth. What it learns of one position helps with the next.
///
/// The time and the positions of its [`Limits`] are for each call, and their depth does not apply.
/// A call that reaches a limit gives what it has proven by then, or else an [`Assessment::Estimate`] of 0.
///
/// ```
/// use retrograde::search::{Limits, Precision, Prover};
/// use retrograde::{Job, Value};
///
/// let game = retrograde::games::built_in().game("connect4")?;
/// let mut prover = Prover::new(&*game, &Limits::default(), &Job::new());
/// let found = prover.prove(&game.after_moves("4455")?, Precision::Exact)?;
/// assert_eq!(found.assessment.exact(), Some(Value::Win(3)));
/// # Ok::<(), retrograde::Error>(())
/// ```
pub struct Prover<'a> {
    game: &'a dyn Provable,
    session: Session<'a>,
    has_hints: bool,
    limits: Limits,
    job: Job,
}

impl<'a> Prover<'a> {
    /// A prover with an empty table. If the job has ranks, each must make the same calls and then
    /// [`Prover::finish`], and only the first one's answers count.
    pub fn new(game: &'a dyn Search, limits: &Limits, job: &Job) -> Self {
        Self::of(game.inner_loops().0, true, limits, job)
    }

    /// Like [`Prover::new`], but it takes no [hints](crate::game::capability::ProofHints) from the game.
    pub fn without_hints(game: &'a dyn Search, limits: &Limits, job: &Job) -> Self {
        Self::of(game.inner_loops().0, false, limits, job)
    }

    pub(super) fn of(game: &'a dyn Provable, use_hints: bool, limits: &Limits, job: &Job) -> Self {
        let threads = limits.threads.unwrap_or_else(rayon::current_num_threads);
        let memory = limits.memory.unwrap_or(u64::MAX).min(job.room());
        let hinted = use_hints.then(|| game.hinted_tree()).flatten();
        let has_hints = hinted.is_some();
        let session = Session::new(hinted.unwrap_or_else(|| game.plain_tree()), memory, threads, job);
        Self { game, session, has_hints, limits: *limits, job: job.clone() }
    }

    /// The same prover, for which finding that the game has cycles counts as reaching a limit.
    pub(super) fn shunning_cycles(mut self) -> Self {
        self.session.shuns_cycles = true;
        self
    }

    /// Whether the game has given it hints.
    pub fn has_hints(&self) -> bool {
        self.has_hints
    }

    /// Changes the time and the positions that each later call may take.
    pub fn set_limits(&mut self, limits: &Limits) {
        self.limits = *limits;
    }

    /// Goes on from the results in `file`, and saves those that take much work there from now on.
    /// `rules` must tell these rules from any others, as a game's full name and revision do.
    /// The file is made only if the proof takes a second or is stopped, and stays until [`Prover::finish`].
    pub fn resume_from(&mut self, file: &Path, rules: &str) -> Result<()> {
        self.session.resume(file, rules)
    }

    /// Lets any other ranks go. If all that was asked `is_proven`, it also removes the file of [`Prover::resume_from`].
    pub fn finish(mut self, is_proven: bool) -> Result<()> {
        self.session.dismiss_ranks()?;
        if is_proven {
            self.session.discard_journal();
        }
        Ok(())
    }

    /// Starts a call's budget, and gives the positions visited before it.
    fn begin(&mut self) -> Result<u64> {
        self.job.check()?;
        let nodes = self.limits.nodes.unwrap_or(u64::MAX);
        self.session.allow(Budget { deadline: Deadline::after(self.limits.time), nodes });
        Ok(self.session.nodes())
    }

    fn finished(&self, position: &AnyPosition) -> Option<Value> {
        Some(self.game.result(position)?.value_for(self.game.player_to_move(position)))
    }

    /// The position's worth for the player to move, and a move that keeps it.
    pub fn prove(&mut self, position: &AnyPosition, precision: Precision) -> Result<SearchResult> {
        let (before, mut range) = (self.begin()?, Range::UNKNOWN);
        if let Some(value) = self.finished(position) {
            return Ok(SearchResult::finished(Assessment::Exact(value)));
        }
        within_limits(self.session.settle(position, precision, &mut range))?;
        let branch = |&(refuted, moves)| Branch { refuted, moves };
        let progress = self.session.branches.iter().filter(|_| range.sign().is_none()).map(branch).collect();
        let depth = self.session.longest_line();
        let best = self.best_reply(position, range)?.map(|place| self.game.reply_text(position, place));
        Ok(SearchResult {
            line: best.iter().cloned().collect(),
            best,
            depth,
            nodes: self.session.nodes() - before,
            progress,
            no_win_within: range.level_for(),
            ..SearchResult::finished(assessment_of(range))
        })
    }

    /// Who wins a position. The limits stay lifted until the next public call.
    pub(crate) fn settle_without_limit(&mut self, position: &AnyPosition) -> Result<Range> {
        let mut range = Range::UNKNOWN;
        self.session.allow(Budget::UNLIMITED);
        match self.finished(position) {
            Some(value) => Ok(Range::exactly(value)),
            None => {
                without_limit(self.session.settle(position, Precision::Value, &mut range)).map(|()| range)
            }
        }
    }

    /// The place of a move that keeps what is proven of its position, unless nothing is.
    fn best_reply(&mut self, position: &AnyPosition, range: Range) -> Result<Option<usize>> {
        if range.sign().is_none() {
            return Ok(None);
        }
        // The proof has found the move, so finding it again is short and needs no limit.
        let budget = self.session.replace_budget(Budget::UNLIMITED);
        let chosen = self.session.choose(&self.game.replies(position), range.least);
        self.session.replace_budget(budget);
        Ok(within_limits(chosen)?.map(|(place, _)| place))
    }

    /// The worth of the position and of every move. Moves that a limit left open are `unsearched`.
    pub fn prove_moves(&mut self, position: &AnyPosition, precision: Precision) -> Result<MoveScores> {
        let before = self.begin()?;
        if let Some(value) = self.finished(position) {
            return Ok(MoveScores::new(Assessment::Exact(value), Vec::new()));
        }
        let (replies, legal) = (self.game.replies(position), self.game.legal_moves(position));
        let mut ranges = vec![Range::UNKNOWN; replies.len()];
        within_limits(self.session.settle_moves(&replies, precision, &mut ranges))?;
        let whole = ranges.iter().copied().reduce(Range::or).unwrap_or(Range::UNKNOWN);
        let (mut moves, mut unsearched) = (Vec::new(), Vec::new());
        for (played, range) in legal.into_iter().zip(ranges) {
            match range.sign() {
                Some(_) => moves.push(ScoredMove::new(played, assessment_of(range))),
                None => unsearched.push(played.text),
            }
        }
        let (depth, nodes) = (self.session.longest_line(), self.session.nodes() - before);
        Ok(MoveScores { depth, nodes, unsearched, ..MoveScores::new(assessment_of(whole), moves) })
    }

    /// Best play from a position whose exact value is known, up to the end of the game, a repetition or a limit.
    pub fn principal_variation(&mut self, position: &AnyPosition, value: Value) -> Result<Vec<String>> {
        const LONGEST_DRAWN_LINE: usize = 100;
        self.begin()?;
        let (mut position, mut goal, mut line) = (position.clone(), Range::exactly(value), Vec::new());
        let mut seen = vec![self.game.identity(&position)];
        while self.finished(&position).is_none() && (value != Value::Draw || line.len() < LONGEST_DRAWN_LINE)
        {
            let mut replies = self.game.replies(&position);
            let Some((place, _)) = within_limits(self.session.choose(&replies, goal.least))? else { break };
            line.push(self.game.reply_text(&position, place));
            let Reply::Live { after, same_player } = replies.swap_remove(place) else { break };
            if seen.contains(&self.game.identity(&after)) {
                break;
            }
            seen.push(self.game.identity(&after));
            (position, goal) = (after, goal.after_best_move(same_player));
        }
        Ok(line)
    }
}

impl Adviser for Prover<'_> {
    fn choose(&mut self, replies: &[Reply], goal: Score) -> Result<(usize, Range)> {
        without_limit(self.session.choose(replies, goal))
    }
}

/// Only the first rank can then stop the work.
fn without_limit<T>(outcome: Result<T, Halt>) -> Result<T> {
    within_limits(outcome)?.ok_or(Error::Cancelled)
}

/// `None` where a limit was reached.
fn within_limits<T>(outcome: Result<T, Halt>) -> Result<Option<T>> {
    match outcome {
        Ok(found) => Ok(Some(found)),
        Err(Halt::Failed(error)) => Err(error),
        Err(Halt::DeadEnd) => {
            Err(Error::BrokenRules("play reaches a position that is not finished, yet has no move".into()))
        }
        Err(_) => Ok(None),
    }
}

fn assessment_of(range: Range) -> Assessment {
    match (range.exact(), range.sign()) {
        (Some(value), _) => Assessment::Exact(value),
        (_, Some(1)) => Assessment::Won { within: range.within() },
        (_, Some(_)) => Assessment::Lost { within: range.within() },
        (_, None) => Assessment::Estimate(0),
    }
}
