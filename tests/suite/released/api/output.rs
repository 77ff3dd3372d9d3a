//! The released items of `report`, `search` and `table`.

use super::*;

mod cell_type {
    use super::*;
    fn traits() where r::report::Cell: Send + Sync + Debug + Clone + PartialEq + From<String> + From<u8> + From<u16> + From<u32> + From<u64> + From<u128> + From<usize> + From<BigUint> + From<f64> {}
    fn variants(a: r::report::Cell) { match a { r::report::Cell::Empty => {} r::report::Cell::Text(b) => { let _: (String,) = (b,); } r::report::Cell::Count(b) => { let _: (BigUint,) = (b,); } r::report::Cell::Number(b) => { let _: (f64,) = (b,); } _ => {} } }
}
mod data_file_type {
    use super::*;
    fn traits() where r::report::DataFile: Send + Sync + Clone {}
    fn new<I: Iterator<Item = Vec<r::report::Cell>> + 'static>(a: &str, b: &str, c: Vec<String>, d: impl Fn() -> I + Send + Sync + 'static) { let _: r::report::DataFile = r::report::DataFile::new(a, b, c, d); }
}
mod plot_type {
    use super::*;
    fn traits() where r::report::Plot: Send + Sync + Debug + Clone {}
    fn bars(a: &str, b: &str, c: &str) { let _: r::report::Plot = r::report::Plot::bars(a, b, c); }
    fn stacked_bars(a: &str, b: &str, c: &str) { let _: r::report::Plot = r::report::Plot::stacked_bars(a, b, c); }
    fn histogram(a: &str, b: &str, c: &str, d: f64) { let _: r::report::Plot = r::report::Plot::histogram(a, b, c, d); }
    fn scatter(a: &str, b: &str, c: &str) { let _: r::report::Plot = r::report::Plot::scatter(a, b, c); }
    fn series(a: r::report::Plot, b: &str, c: impl IntoIterator<Item = (f64, f64)>) { let _: r::report::Plot = r::report::Plot::series(a, b, c); }
    fn caption(a: r::report::Plot, b: impl Into<String>) { let _: r::report::Plot = r::report::Plot::caption(a, b); }
    fn in_panels(a: r::report::Plot, b: usize) { let _: r::report::Plot = r::report::Plot::in_panels(a, b); }
    fn linear_only(a: r::report::Plot) { let _: r::report::Plot = r::report::Plot::linear_only(a); }
    fn svg(a: &r::report::Plot, b: r::report::Scale) { let _: String = r::report::Plot::svg(a, b); }
    fn png(a: &r::report::Plot, b: r::report::Scale) { let _: Vec<u8> = r::report::Plot::png(a, b); }
}
mod report_type {
    use super::*;
    fn traits() where r::report::Report: Send + Sync + Clone {}
    fn write_to(a: &r::report::Report, b: impl AsRef<Path>) { let _: r::Result<PathBuf> = r::report::Report::write_to(a, b); }
    fn write_as_job(a: &r::report::Report, b: &Path, c: &r::Job) { let _: r::Result<PathBuf> = r::report::Report::write_as_job(a, b, c); }
    fn new(a: impl Into<String>) { let _: r::report::Report = r::report::Report::new(a); }
    fn section(a: &mut r::report::Report, b: impl Into<String>) { let _: &mut r::report::Report = r::report::Report::section(a, b); }
    fn paragraph(a: &mut r::report::Report, b: impl Into<String>) { let _: &mut r::report::Report = r::report::Report::paragraph(a, b); }
    fn preformatted(a: &mut r::report::Report, b: impl Into<String>) { let _: &mut r::report::Report = r::report::Report::preformatted(a, b); }
    fn table(a: &mut r::report::Report, b: r::report::Table) { let _: &mut r::report::Report = r::report::Report::table(a, b); }
    fn plot(a: &mut r::report::Report, b: r::report::Plot) { let _: &mut r::report::Report = r::report::Report::plot(a, b); }
    fn data_file(a: &mut r::report::Report, b: r::report::DataFile) { let _: &mut r::report::Report = r::report::Report::data_file(a, b); }
    fn summary(a: &mut r::report::Report, b: &impl Serialize) { let _: &mut r::report::Report = r::report::Report::summary(a, b); }
    fn html(a: &r::report::Report) { let _: String = r::report::Report::html(a); }
    fn text(a: &r::report::Report, b: impl Fn(&str) -> String) { let _: String = r::report::Report::text(a, b); }
}
mod scale_type {
    use super::*;
    fn traits() where r::report::Scale: Send + Sync + Debug + Clone + Copy + PartialEq + Eq {}
    fn variants(a: r::report::Scale) { match a { r::report::Scale::Linear => {} r::report::Scale::Logarithmic => {} _ => {} } }
}
mod table_type {
    use super::*;
    fn traits() where r::report::Table: Send + Sync + Debug + Clone + PartialEq {}
    fn new<S: Into<String>>(a: impl IntoIterator<Item = S>) { let _: r::report::Table = r::report::Table::new(a); }
    fn saved_as(a: r::report::Table, b: &str, c: &str) { let _: r::report::Table = r::report::Table::saved_as(a, b, c); }
    fn row(a: &mut r::report::Table, b: impl IntoIterator<Item = r::report::Cell>) { let _: &mut r::report::Table = r::report::Table::row(a, b); }
    fn csv(a: &r::report::Table) { let _: String = r::report::Table::csv(a); }
    fn text(a: &r::report::Table) { let _: String = r::report::Table::text(a); }
    fn into_data_file(a: r::report::Table, b: &str, c: &str) { let _: r::report::DataFile = r::report::Table::into_data_file(a, b, c); }
}
mod assessment_type {
    use super::*;
    fn traits() where r::search::Assessment: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Display + Serialize {}
    fn variants(a: r::search::Assessment) { match a { r::search::Assessment::Exact(b) => { let _: (r::Value,) = (b,); } r::search::Assessment::Won { within } => { let _: (Option<u32>,) = (within,); } r::search::Assessment::Lost { within } => { let _: (Option<u32>,) = (within,); } r::search::Assessment::Estimate(b) => { let _: (i32,) = (b,); } _ => {} } }
    fn value_name(a: r::search::Assessment) { let _: Option<&'static str> = r::search::Assessment::value_name(a); }
    fn exact(a: r::search::Assessment) { let _: Option<r::Value> = r::search::Assessment::exact(a); }
    fn score(a: r::search::Assessment) { let _: i32 = r::search::Assessment::score(a); }
}
mod branch_type {
    use super::*;
    fn traits() where r::search::Branch: Send + Sync + Debug + Clone + Copy + Default + PartialEq + Eq + Serialize {}
    fn fields(a: &r::search::Branch) { let _: (&u32, &u32,) = (&a.refuted, &a.moves,); }
}
const _: u32 = r::search::DEEPEST;
mod level_type {
    use super::*;
    fn traits() where r::search::Level: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Serialize + Display + std::str::FromStr {}
    fn variants(a: r::search::Level) { match a { r::search::Level::Casual => {} r::search::Level::Lookahead => {} r::search::Level::Perfect => {} _ => {} } }
    const _: [r::search::Level; 3] = r::search::Level::ALL;
    fn name(a: r::search::Level) { let _: &'static str = r::search::Level::name(a); }
}
mod limits_type {
    use super::*;
    fn traits() where r::search::Limits: Send + Sync + Debug + Clone + Copy + Default + PartialEq + Eq {}
    fn fields(a: &r::search::Limits) { let _: (&Option<Duration>, &Option<u32>, &Option<u64>, &Option<u64>, &Option<usize>,) = (&a.time, &a.depth, &a.nodes, &a.memory, &a.threads,); }
    fn time(a: Duration) { let _: r::search::Limits = r::search::Limits::time(a); }
    fn depth(a: u32) { let _: r::search::Limits = r::search::Limits::depth(a); }
    fn with_memory(a: r::search::Limits, b: u64) { let _: r::search::Limits = r::search::Limits::with_memory(a, b); }
    fn with_threads(a: r::search::Limits, b: usize) { let _: r::search::Limits = r::search::Limits::with_threads(a, b); }
}
mod move_scores_type {
    use super::*;
    fn traits() where r::search::MoveScores: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::search::MoveScores) { let _: (&u32, &u64, &r::search::Assessment, &Vec<r::search::ScoredMove>,) = (&a.depth, &a.nodes, &a.assessment, &a.moves,); }
}
mod opponent_type {
    use super::*;
    fn traits() where r::search::Opponent: Send + Sync + Clone {}
    fn new(a: r::search::Level, b: u64) { let _: r::search::Opponent = r::search::Opponent::new(a, b); }
    fn with_solution(a: r::search::Opponent, b: impl Into<Option<r::Solution>>) { let _: r::search::Opponent = r::search::Opponent::with_solution(a, b); }
    fn with_limits(a: r::search::Opponent, b: r::search::Limits) { let _: r::search::Opponent = r::search::Opponent::with_limits(a, b); }
    fn choose(a: &mut r::search::Opponent, b: &dyn r::search::Search, c: &[r::AnyPosition], d: &r::Job) { let _: r::Result<r::AnyMove> = r::search::Opponent::choose(a, b, c, d); }
}
mod scored_move_type {
    use super::*;
    fn traits() where r::search::ScoredMove: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::search::ScoredMove) { let _: (&String, &r::search::Assessment, &r::AnyPosition,) = (&a.text, &a.assessment, &a.after,); }
}
mod search_type {
    use super::*;
    fn search<T: r::search::Search>(a: &T, b: &r::AnyPosition, c: &r::search::Limits, d: &r::Job) { let _: r::Result<r::search::SearchResult> = T::search(a, b, c, d); }
    fn score_moves<T: r::search::Search>(a: &T, b: &r::AnyPosition, c: &r::search::Limits, d: &r::Job) { let _: r::Result<r::search::MoveScores> = T::score_moves(a, b, c, d); }
    fn prove<T: r::search::Search>(a: &T, b: &r::AnyPosition, c: &r::search::Limits, d: &r::Job) { let _: r::Result<r::search::SearchResult> = T::prove(a, b, c, d); }
}
mod search_result_type {
    use super::*;
    fn traits() where r::search::SearchResult: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::search::SearchResult) { let _: (&Option<String>, &u32, &u64, &Vec<String>, &r::search::Assessment, &Vec<r::search::Branch>,) = (&a.best, &a.depth, &a.nodes, &a.line, &a.assessment, &a.progress,); }
}
fn is_third_occurrence(a: &dyn r::AnyRules, b: &[r::AnyPosition]) { let _: bool = r::search::is_third_occurrence(a, b); }
mod evaluation_type {
    use super::*;
    fn traits() where r::table::Evaluation: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Serialize {}
    fn fields(a: &r::table::Evaluation) { let _: (&r::Value, &Option<u32>,) = (&a.value, &a.grundy,); }
}
mod layout_type {
    use super::*;
    fn traits() where r::table::Layout: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Serialize {}
    fn variants(a: r::table::Layout) { match a { r::table::Layout::Sorted => {} r::table::Layout::Dense => {} _ => {} } }
}
mod probe_type {
    use super::*;
    fn traits() where r::table::Probe: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::table::Probe) { let _: (&String, &r::Player, &r::Value, &Option<u32>, &Vec<r::table::ValuedMove>,) = (&a.position, &a.to_move, &a.value, &a.grundy, &a.moves,); }
}
mod solution_type {
    use super::*;
    fn traits() where r::Solution: Send + Sync + Clone + Debug {}
    fn with_cache(a: &r::Solution, b: u64) { let _: r::Solution = r::Solution::with_cache(a, b); }
    fn rules(a: &r::Solution) { let _: &dyn r::AnyRules = r::Solution::rules(a); }
    fn path(a: &r::Solution) { let _: &Path = r::Solution::path(a); }
    fn file_size(a: &r::Solution) { let _: u64 = r::Solution::file_size(a); }
    fn layout(a: &r::Solution) { let _: r::table::Layout = r::Solution::layout(a); }
    fn stored_positions(a: &r::Solution) { let _: u64 = r::Solution::stored_positions(a); }
    fn root(a: &r::Solution) { let _: r::Result<r::AnyPosition> = r::Solution::root(a); }
    fn coverage(a: &r::Solution) { let _: String = r::Solution::coverage(a); }
    fn verify_checksums(a: &r::Solution, b: &r::Job) { let _: r::Result<()> = r::Solution::verify_checksums(a, b); }
    fn evaluate(a: &r::Solution, b: &r::AnyPosition) { let _: r::Result<r::table::Evaluation> = r::Solution::evaluate(a, b); }
    fn probe(a: &r::Solution, b: &r::AnyPosition) { let _: r::Result<r::table::Probe> = r::Solution::probe(a, b); }
    fn best_line(a: &r::Solution, b: &r::AnyPosition) { let _: r::Result<Vec<r::table::ValuedMove>> = r::Solution::best_line(a, b); }
    fn block_count(a: &r::Solution) { let _: u64 = r::Solution::block_count(a); }
    fn positions_in(a: &r::Solution, b: u64) { let _: r::Result<Vec<(r::AnyPosition, r::table::Evaluation)>> = r::Solution::positions_in(a, b); }
    fn verify_sample(a: &r::Solution, b: u64, c: u64, d: &r::Job) { let _: r::Result<r::table::Verified> = r::Solution::verify_sample(a, b, c, d); }
}
mod valued_move_type {
    use super::*;
    fn traits() where r::table::ValuedMove: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::table::ValuedMove) { let _: (&String, &r::Value, &Option<u32>, &r::AnyPosition,) = (&a.text, &a.value, &a.grundy, &a.after,); }
}
mod verified_type {
    use super::*;
    fn traits() where r::table::Verified: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Serialize {}
    fn fields(a: &r::table::Verified) { let _: (&u64,) = (&a.positions,); }
}
mod verify_type {
    use super::*;
    fn verify<T: r::table::Verify>(a: &T, b: &r::Solution, c: &r::Job) { let _: r::Result<r::table::Verified> = T::verify(a, b, c); }
}
