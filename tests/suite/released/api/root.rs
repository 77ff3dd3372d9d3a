//! The released items of the crate's root, `conformance`, `games`, `registry` and `solve`.

use super::*;

mod error_type {
    use super::*;
    fn traits() where r::Error: Send + Sync + Debug + std::error::Error + Display {}
    fn variants(a: r::Error) { match a { r::Error::Invalid(b) => { let _: (String,) = (b,); } r::Error::Io { action, source } => { let _: (String, std::io::Error,) = (action, source,); } r::Error::Table { path, problem } => { let _: (PathBuf, r::TableProblem,) = (path, problem,); } r::Error::NotCovered(b) => { let _: (String,) = (b,); } r::Error::TooLarge(b) => { let _: (String,) = (b,); } r::Error::BrokenRules(b) => { let _: (String,) = (b,); } r::Error::BadLines { count, first } => { let _: (u64, u64,) = (count, first,); } r::Error::Cancelled => {} _ => {} } }
    fn invalid(a: impl Into<String>) { let _: r::Error = r::Error::invalid(a); }
    fn file(a: &str, b: &Path) { let _ = r::Error::file(a, b); }
}
mod exchange_type {
    use super::*;
    fn rank<T: r::Exchange>(a: &T) { let _: usize = T::rank(a); }
    fn ranks<T: r::Exchange>(a: &T) { let _: usize = T::ranks(a); }
    fn exchange<T: r::Exchange>(a: &T, b: Vec<Vec<u8>>) { let _: r::Result<Vec<Vec<u8>>> = T::exchange(a, b); }
}
mod job_type {
    use super::*;
    fn traits() where r::Job: Send + Sync + Debug + Clone + Default {}
    fn new() { let _: r::Job = r::Job::new(); }
    fn with_memory(a: u64) { let _: r::Job = r::Job::with_memory(a); }
    fn with_scratch_folder(a: r::Job, b: impl Into<PathBuf>) { let _: r::Job = r::Job::with_scratch_folder(a, b); }
    fn among(a: r::Job, b: std::sync::Arc<dyn r::Exchange>) { let _: r::Job = r::Job::among(a, b); }
    fn memory(a: &r::Job) { let _: u64 = r::Job::memory(a); }
    fn require_memory(a: &r::Job, b: u64, c: &str) { let _: r::Result<()> = r::Job::require_memory(a, b, c); }
    fn cancel(a: &r::Job) { r::Job::cancel(a); }
    fn check(a: &r::Job) { let _: r::Result<()> = r::Job::check(a); }
    fn begin(a: &r::Job, b: &str, c: Option<u64>) { r::Job::begin(a, b, c); }
    fn advance(a: &r::Job, b: u64) { let _: r::Result<()> = r::Job::advance(a, b); }
    fn take_notes(a: &r::Job) { let _: Vec<String> = r::Job::take_notes(a); }
    fn progress(a: &r::Job) { let _: r::Progress = r::Job::progress(a); }
}
mod progress_type {
    use super::*;
    fn traits() where r::Progress: Send + Sync + Debug + Clone + PartialEq + Eq + Serialize {}
    fn fields(a: &r::Progress) { let _: (&String, &u64, &Option<u64>,) = (&a.stage, &a.done, &a.total,); }
}
mod saved_table_type {
    use super::*;
    fn traits() where r::SavedTable: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::SavedTable) { let _: (&PathBuf, &u64, &Option<String>, &Option<String>, &Option<String>,) = (&a.path, &a.bytes, &a.rules, &a.covers, &a.error,); }
}
mod store_type {
    use super::*;
    fn traits() where r::Store: Send + Sync + Debug + Clone {}
    fn new(a: impl Into<PathBuf>) { let _: r::Store = r::Store::new(a); }
    fn per_user() { let _: r::Store = r::Store::per_user(); }
    fn folder(a: &r::Store) { let _: &Path = r::Store::folder(a); }
    fn find(a: &r::Store, b: &r::AnyGame) { let _: r::Result<Option<r::Solution>> = r::Store::find(a, b); }
    fn find_covering(a: &r::Store, b: &r::AnyGame, c: &r::AnyPosition) { let _: r::Result<Option<r::Solution>> = r::Store::find_covering(a, b, c); }
    fn solve(a: &r::Store, b: &r::AnyGame, c: &r::SolveOptions, d: &r::Job) { let _: r::Result<r::Solution> = r::Store::solve(a, b, c, d); }
    fn list(a: &r::Store) { let _: r::Result<Vec<r::SavedTable>> = r::Store::list(a); }
    fn unfinished(a: &r::Store) { let _: r::Result<Vec<r::UnfinishedSolve>> = r::Store::unfinished(a); }
    fn files_of(a: &r::Store, b: &r::AnyGame) { let _: r::Result<Vec<PathBuf>> = r::Store::files_of(a, b); }
}
mod table_problem_type {
    use super::*;
    fn traits() where r::TableProblem: Send + Sync + Debug + Clone + PartialEq + Eq + std::error::Error + Display {}
    fn variants(a: r::TableProblem) { match a { r::TableProblem::Missing => {} r::TableProblem::Foreign => {} r::TableProblem::Newer(b) => { let _: (u32,) = (b,); } r::TableProblem::Damaged(b) => { let _: (String,) = (b,); } r::TableProblem::OtherRules(b) => { let _: (String,) = (b,); } r::TableProblem::WrongValue(b) => { let _: (String,) = (b,); } _ => {} } }
}
mod unfinished_solve_type {
    use super::*;
    fn traits() where r::UnfinishedSolve: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::UnfinishedSolve) { let _: (&PathBuf, &u64, &Option<String>, &bool, &bool,) = (&a.path, &a.bytes, &a.rules, &a.running, &a.resumable,); }
    fn remove(a: &r::UnfinishedSolve) { let _: r::Result<()> = r::UnfinishedSolve::remove(a); }
}
mod check_options_type {
    use super::*;
    fn traits() where r::conformance::CheckOptions: Send + Sync + Debug + Clone + Default {}
    fn fields(a: &r::conformance::CheckOptions) { let _: (&usize, &u64,) = (&a.positions, &a.seed,); }
}
mod checked_type {
    use super::*;
    fn traits() where r::conformance::Checked: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::conformance::Checked) { let _: (&usize, &bool,) = (&a.positions, &a.whole_sets,); }
}
fn check(a: &r::AnyGame) { let _: r::Result<r::conformance::Checked> = r::conformance::check(a); }
fn check_with(a: &r::AnyGame, b: &r::conformance::CheckOptions, c: &r::Job) { let _: r::Result<r::conformance::Checked> = r::conformance::check_with(a, b, c); }
fn built_in() { let _: r::Registry = r::games::built_in(); }
mod colouring_rules_type {
    use super::*;
    fn traits() where r::games::colouring::Rules: Send + Sync + Debug + Clone {}
    fn edge_count(a: &r::games::colouring::Rules) { let _: u32 = r::games::colouring::Rules::edge_count(a); }
    fn colours(a: &r::games::colouring::Rules) { let _: u32 = r::games::colouring::Rules::colours(a); }
    fn own_colours(a: &r::games::colouring::Rules) { let _: bool = r::games::colouring::Rules::own_colours(a); }
}
fn ramsey() { let _: r::Definition = r::games::colouring::ramsey(); }
fn sim() { let _: r::Definition = r::games::colouring::sim(); }
mod drop_type {
    use super::*;
    fn traits() where r::games::stacking::Drop: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Hash {}
    fn variants(a: r::games::stacking::Drop) { match a { r::games::stacking::Drop::Any => {} r::games::stacking::Drop::Guarded => {} _ => {} } }
}
mod reserve_type {
    use super::*;
    fn traits() where r::games::stacking::Reserve: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Hash {}
    fn variants(a: r::games::stacking::Reserve) { match a { r::games::stacking::Reserve::Free => {} r::games::stacking::Reserve::Nested => {} _ => {} } }
}
mod stacking_rules_type {
    use super::*;
    fn traits() where r::games::stacking::Rules: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Hash {}
    fn fields(a: &r::games::stacking::Rules) { let _: (&usize, &usize, &usize, &r::games::stacking::Reserve, &r::games::stacking::Drop, &r::games::stacking::Uncover,) = (&a.side, &a.sizes, &a.pieces, &a.reserve, &a.drop, &a.uncover,); }
    fn cells(a: &r::games::stacking::Rules) { let _: usize = r::games::stacking::Rules::cells(a); }
    fn tuple_of(a: &r::games::stacking::Rules, b: &str) { let _: Result<[Vec<u8>; 2], String> = r::games::stacking::Rules::tuple_of(a, b); }
}
mod uncover_type {
    use super::*;
    fn traits() where r::games::stacking::Uncover: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Hash {}
    fn variants(a: r::games::stacking::Uncover) { match a { r::games::stacking::Uncover::Cover => {} r::games::stacking::Uncover::Instant => {} _ => {} } }
}
fn gobblers() { let _: r::Definition = r::games::stacking::gobblers(); }
fn gobblet() { let _: r::Definition = r::games::stacking::gobblet(); }
mod any_game_type {
    use super::*;
    fn traits() where r::AnyGame: Send + Sync + Clone + std::ops::Deref + Debug {}
    fn name(a: &r::AnyGame) { let _: &str = r::AnyGame::name(a); }
    fn full_name(a: &r::AnyGame) { let _: &str = r::AnyGame::full_name(a); }
    fn revision(a: &r::AnyGame) { let _: &str = r::AnyGame::revision(a); }
    fn open_table(a: &r::AnyGame, b: &Path) { let _: r::Result<r::Solution> = r::AnyGame::open_table(a, b); }
}
mod definition_type {
    use super::*;
    fn traits() where r::Definition: Send + Sync + Clone + Serialize {}
    fn fields(a: &r::Definition) { let _: (&String, &r::game::Text, &r::game::Text, &Vec<r::game::Text>, &r::game::Text, &Vec<r::game::OptionSpec>,) = (&a.name, &a.title, &a.summary, &a.rules, &a.notation, &a.options,); }
    fn new(a: &str, b: impl Fn(&r::game::Options) -> r::Result<r::registry::Variant> + Send + Sync + 'static) { let _: r::Definition = r::Definition::new(a, b); }
    fn titled(a: r::Definition, b: impl Into<r::game::Text>, c: impl Into<r::game::Text>) { let _: r::Definition = r::Definition::titled(a, b, c); }
    fn rule(a: r::Definition, b: impl Into<r::game::Text>) { let _: r::Definition = r::Definition::rule(a, b); }
    fn written(a: r::Definition, b: impl Into<r::game::Text>) { let _: r::Definition = r::Definition::written(a, b); }
    fn option(a: r::Definition, b: r::game::OptionSpec) { let _: r::Definition = r::Definition::option(a, b); }
    fn revision(a: r::Definition, b: impl ToString) { let _: r::Definition = r::Definition::revision(a, b); }
}
mod registry_type {
    use super::*;
    fn traits() where r::Registry: Send + Sync + Clone + Default {}
    fn new() { let _: r::Registry = r::Registry::new(); }
    fn with(a: r::Registry, b: r::Definition) { let _: r::Registry = r::Registry::with(a, b); }
    fn definitions(a: &r::Registry) { let _: &[r::Definition] = r::Registry::definitions(a); }
    fn definition(a: &r::Registry, b: &str) { let _: r::Result<&r::Definition> = r::Registry::definition(a, b); }
    fn game(a: &r::Registry, b: &str) { let _: r::Result<r::AnyGame> = r::Registry::game(a, b); }
    fn game_without_files(a: &r::Registry, b: &str) { let _: r::Result<r::AnyGame> = r::Registry::game_without_files(a, b); }
    fn open_table(a: &r::Registry, b: &Path) { let _: r::Result<(r::AnyGame, r::Solution)> = r::Registry::open_table(a, b); }
}
mod engine_type {
    use super::*;
    fn traits() where r::solve::Engine: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Serialize {}
    fn variants(a: r::solve::Engine) { match a { r::solve::Engine::Explored => {} r::solve::Engine::Indexed => {} _ => {} } }
    fn layout(a: r::solve::Engine) { let _: r::table::Layout = r::solve::Engine::layout(a); }
}
mod enumerate_type {
    use super::*;
    fn enumerate_with<T: r::solve::Enumerate>(a: &T, b: &r::AnyPosition, c: r::solve::Walk<'_>, d: &r::Job) { let _: r::Result<r::solve::Enumeration> = T::enumerate_with(a, b, c, d); }
    fn enumerate<T: r::solve::Enumerate>(a: &T, b: &r::AnyPosition, c: &r::Job) { let _: r::Result<r::solve::Enumeration> = T::enumerate(a, b, c); }
}
mod enumeration_type {
    use super::*;
    fn traits() where r::solve::Enumeration: Send + Sync + Debug + Clone + Default {}
    fn fields(a: &r::solve::Enumeration) { let _: (&Vec<r::solve::PlyCounts>, &bool, &std::collections::BTreeMap<u32, u128>, &std::collections::BTreeMap<r::Value, u128>, &std::collections::BTreeMap<u32, u128>,) = (&a.plies, &a.is_cut_short, &a.branching, &a.values, &a.grundy,); }
    fn total(a: &r::solve::Enumeration) { let _: r::solve::PlyCounts = r::solve::Enumeration::total(a); }
}
mod plan_type {
    use super::*;
    fn traits() where r::solve::Plan: Send + Sync + Debug + Clone + Copy + PartialEq + Serialize {}
    fn fields(a: &r::solve::Plan) { let _: (&r::solve::Engine, &f64, &f64, &f64, &f64, &f64, &f64, &bool,) = (&a.engine, &a.positions, &a.classes, &a.memory, &a.least_memory, &a.disk, &a.seconds, &a.sampled,); }
    fn obstacle(a: &r::solve::Plan, b: &Path, c: &r::Job) { let _: Option<String> = r::solve::Plan::obstacle(a, b, c); }
}
mod ply_counts_type {
    use super::*;
    fn traits() where r::solve::PlyCounts: Send + Sync + Debug + Clone + Copy + Default + PartialEq + Eq + Serialize {}
    fn fields(a: &r::solve::PlyCounts) { let _: (&u128, &u128, &u128, &u128, &u128, &u128,) = (&a.live, &a.finished, &a.live_classes, &a.finished_classes, &a.moves, &a.live_moves,); }
}
mod solve_type {
    use super::*;
    fn engine<T: r::solve::Solve>(a: &T, b: &r::SolveOptions) { let _: r::Result<r::solve::Engine> = T::engine(a, b); }
    fn plan<T: r::solve::Solve>(a: &T, b: &r::SolveOptions, c: &r::Job) { let _: r::Result<r::solve::Plan> = T::plan(a, b, c); }
}
mod solve_options_type {
    use super::*;
    fn traits() where r::SolveOptions: Send + Sync + Debug + Clone + Default {}
    fn fields(a: &r::SolveOptions) { let _: (&Option<r::AnyPosition>, &Option<r::solve::Engine>, &bool, &Option<PathBuf>, &Option<Duration>,) = (&a.root, &a.engine, &a.force, &a.out, &a.checkpoint_every,); }
}
mod walk_type {
    use super::*;
    fn fields<'a>(a: &r::solve::Walk<'a>) { let _: (&Option<u32>, &Option<u64>, &bool, &Option<&'a r::Solution>,) = (&a.most_plies, &a.most_visits, &a.finished, &a.solution,); }
}
