//! A table and the threads that fill it, for any number of questions about one game.

use super::crew::{Budget, Crew, Halt, Pace, Watch};
use super::depth_first::{Shared, Worker};
use super::fixed_point::Graph;
use super::keeper::Keeper;
use super::key_shape::KeyShape;
use super::score::{Range, Score, has_no_horizon};
use super::table::Table;
use super::tree::Tree;
use crate::game::AnyPosition;
use crate::runtime::Job;

/// A question that takes fewer positions than this is not worth starting threads for.
const NODES_ALONE: u64 = 4_000;

pub(crate) struct Session<'a> {
    tree: Box<dyn Tree<'a> + 'a>,
    pub(super) table: Table,
    pub(super) shape: KeyShape,
    pub(super) crew: Crew,
    pub(super) keeper: Keeper,
    /// The first is the calling thread's.
    workers: Vec<Worker<'a>>,
    memory: u64,
    pub(super) job: Job,
    pub(super) budget: Budget,
    /// The positions visited when the table last grew.
    grown_at: u64,
    /// Whether a search with no horizon has failed to end.
    pub(super) has_cycles: bool,
    /// Whether it then gives up, with [`Halt::Endless`].
    pub(crate) shuns_cycles: bool,
    /// For each ply of the last search that was cut short, the moves refuted and the moves in all.
    pub(crate) branches: Vec<(u32, u32)>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(tree: Box<dyn Tree<'a> + 'a>, memory: u64, threads: usize, job: &Job) -> Self {
        let shape = KeyShape::UNSET;
        Self {
            table: Table::new(shape.words, memory),
            workers: (0..threads.max(1)).map(|_| Worker::new(tree.walker(), shape)).collect(),
            crew: Crew::new(&job.ranks),
            keeper: Keeper::new(job),
            tree,
            shape,
            memory,
            job: job.clone(),
            budget: Budget::UNLIMITED,
            grown_at: 0,
            has_cycles: false,
            shuns_cycles: false,
            branches: Vec::new(),
        }
    }

    /// The positions visited so far, by all threads.
    pub(crate) fn nodes(&self) -> u64 {
        self.crew.nodes()
    }

    /// The longest line that was followed since the last call of [`Session::allow`].
    pub(crate) fn longest_line(&self) -> u32 {
        self.workers.iter().map(|worker| worker.longest_line as u32).max().unwrap_or(0)
    }

    /// Sets the budget of the questions that follow, from now.
    pub(crate) fn allow(&mut self, budget: Budget) {
        self.budget = Budget { nodes: self.nodes().saturating_add(budget.nodes), ..budget };
        self.branches.clear();
        self.workers.iter_mut().for_each(|worker| worker.longest_line = 0);
    }

    /// Sets the budget, whose positions count from the session's beginning, and gives the old one.
    pub(crate) fn replace_budget(&mut self, budget: Budget) -> Budget {
        std::mem::replace(&mut self.budget, budget)
    }

    /// The memory that the table leaves.
    pub(super) fn spare_memory(&self) -> u64 {
        self.memory.saturating_sub(self.table.bytes())
    }

    /// Starts afresh with keys of another shape.
    pub(super) fn reshape(&mut self, shape: KeyShape) {
        self.table = Table::new(shape.words, self.memory);
        (self.shape, self.grown_at) = (shape, self.nodes());
        self.workers.iter_mut().for_each(|worker| *worker = Worker::new(self.tree.walker(), shape));
    }

    /// Does some work, and again with wider keys for as long as one does not fit.
    fn with_fitting_keys<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        loop {
            match work(self) {
                Err(Halt::Misfit(shape)) => self.reshape(shape),
                outcome => return outcome,
            }
        }
    }

    /// What is known of a live position without search.
    pub(crate) fn known(&mut self, position: &AnyPosition) -> Range {
        let known = self.with_fitting_keys(|session| session.workers[0].begin(position, &session.table));
        known.map_or(Range::UNKNOWN, |(_, range)| range)
    }

    /// Whether a live position reaches `goal`, by depth-first search on all threads.
    pub(super) fn search(
        &mut self,
        position: &AnyPosition,
        goal: Score,
        allowance: u64,
    ) -> Result<Range, Halt> {
        self.job.check()?;
        let began = self.nodes();
        self.with_fitting_keys(|session| {
            let (root, known) = session.workers[0].begin(position, &session.table)?;
            if known.answer(goal).is_some() {
                return Ok(known);
            }
            session.workers[0].ask(root, goal);
            let outcome = session.run(position, goal, began.saturating_add(allowance));
            if matches!(outcome, Err(Halt::Limit | Halt::Allowance)) && has_no_horizon(goal) {
                let paths = session.workers.iter().map(Worker::branches);
                session.branches = paths.max().unwrap_or_default();
            }
            session.workers.iter_mut().for_each(|worker| worker.abandon(&session.crew));
            Ok(known.and(Range::of_answer(outcome?, goal)))
        })
    }

    /// Searches in rounds, between which the table may grow and the other threads may join.
    fn run(&mut self, position: &AnyPosition, goal: Score, last_node: u64) -> Result<Score, Halt> {
        let (mut threads, join_at) = (1, self.nodes() + NODES_ALONE);
        loop {
            self.grow_if_due();
            if self.nodes() >= last_node {
                return Err(Halt::Allowance);
            }
            if threads < self.workers.len() && self.nodes() >= join_at {
                threads = self.workers.len();
                for worker in &mut self.workers[1..] {
                    let root = worker.begin(position, &self.table)?.0;
                    worker.ask(root, goal);
                }
            }
            let grow_at = self.table.comfortable_load().map_or(u64::MAX, |load| self.grown_at + load);
            let pause_at =
                last_node.min(grow_at).min(if threads < self.workers.len() { join_at } else { u64::MAX });
            if let Some(answer) = self.round(threads, pause_at)? {
                return Ok(answer);
            }
        }
    }

    fn grow_if_due(&mut self) {
        if self.table.comfortable_load().is_some_and(|load| self.nodes() >= self.grown_at + load) {
            self.table.grow();
            self.grown_at = self.nodes();
        }
    }

    /// The threads are not rayon's, so that a proof with a deadline never queues behind a solve.
    fn round(&mut self, threads: usize, pause_at: u64) -> Result<Option<Score>, Halt> {
        let is_alone = threads == 1 && self.job.ranks.is_alone();
        let (table, crew) = (&self.table, &self.crew);
        let (budget, job, keeper, shape) = (self.budget, &self.job, &mut self.keeper, self.shape);
        let work = |worker: &mut Worker, chores: &mut dyn FnMut(&Worker) -> Result<(), Halt>| {
            let (_pause_the_others, mut pace) = (crew.pause_on_drop(), Pace::new());
            while !crew.is_paused() && crew.nodes() < pause_at {
                let shared = Shared { table, crew, is_alone, watch: Watch::new(job, budget, &pace) };
                let before = worker.visited;
                let answer =
                    worker.advance(pace.stride_within(crew.nodes(), pause_at.min(budget.nodes)), shared);
                let within_budget = crew.report(worker.visited - before, &mut worker.news, budget, job);
                if let Some(answer) = answer? {
                    return Ok(Some(answer));
                }
                within_budget?;
                pace.adjust();
                chores(worker)?;
            }
            Ok(None)
        };
        let (own, others) = self.workers[..threads].split_first_mut().expect("there is a worker");
        let mut chores = |worker: &Worker| keeper.do_chores(table, shape, crew, || worker.branches());
        crew.resume();
        if others.is_empty() {
            return work(own, &mut chores);
        }
        std::thread::scope(|scope| {
            let spawn =
                |worker| std::thread::Builder::new().spawn_scoped(scope, || work(worker, &mut |_| Ok(())));
            let helpers: Vec<_> = others.iter_mut().map(spawn).map_while(Result::ok).collect();
            let mut outcome = work(own, &mut chores);
            for helper in helpers {
                let other = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                let is_open = matches!(outcome, Ok(None));
                if is_open || matches!((&outcome, &other), (Err(Halt::Limit), Ok(Some(_)))) {
                    outcome = other;
                }
            }
            outcome
        })
    }

    /// Whether a live position reaches a goal of 0 or 1, by the fixed point. `None` if its graph outgrows memory.
    pub(super) fn close(
        &mut self,
        position: &AnyPosition,
        goal: Score,
        allowance: u64,
    ) -> Result<Option<Range>, Halt> {
        self.job.check()?;
        let last_node = self.nodes().saturating_add(allowance);
        self.with_fitting_keys(|session| {
            session.grow_if_due();
            let (root, known) = session.workers[0].begin(position, &session.table)?;
            if known.answer(goal).is_some() {
                return Ok(Some(known));
            }
            let memory = session.spare_memory().min(u64::from(u32::MAX) * 16);
            let Self { workers, table, crew, keeper, job, budget, shape, .. } = session;
            let (mut graph, mut pace) = (Graph::new(&mut workers[0], table, root, goal), Pace::new());
            let outcome = loop {
                let (watch, stride) = (
                    Watch::new(job, *budget, &pace),
                    pace.stride_within(crew.nodes(), last_node.min(budget.nodes)),
                );
                let found =
                    (1..=stride).find_map(|visited| Some((visited, graph.advance(watch).transpose()?)));
                let (visited, answer) = found.unzip();
                let within_budget = crew.report(visited.unwrap_or(stride), &mut Vec::new(), *budget, job);
                match answer {
                    Some(answer) => {
                        break answer.map(|answer| Some(known.and(Range::of_answer(answer, goal))));
                    }
                    None if graph.bytes() > memory => break Ok(None),
                    None if crew.nodes() >= last_node => break Err(Halt::Allowance),
                    None => {}
                }
                pace.adjust();
                within_budget.and_then(|()| keeper.do_chores(table, *shape, crew, Vec::new))?;
            };
            // The graph's nodes and keys are in the worker's lists, which would keep their room.
            session.workers[0] = Worker::new(session.tree.walker(), session.shape);
            outcome
        })
    }
}
