//! The released items of `analysis`.

use super::*;

mod beside_census_type {
    use super::*;
    fn traits() where r::analysis::BesideCensus: Send + Sync + Debug + Clone + PartialEq + Eq + Serialize {}
    fn fields(a: &r::analysis::BesideCensus) { let _: (&u128, &BigUint,) = (&a.boards, &a.assumed,); }
}
mod branching_count_type {
    use super::*;
    fn traits() where r::analysis::BranchingCount: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Serialize {}
    fn fields(a: &r::analysis::BranchingCount) { let _: (&u32, &u128,) = (&a.moves, &a.count,); }
}
mod census_type {
    use super::*;
    fn traits() where r::analysis::Census: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::analysis::Census) { let _: (&BigUint, &BigUint, &BigUint, &BigUint, &u64, &u64, &r::analysis::Shares, &r::analysis::Shares, &r::analysis::Shares,) = (&a.placements, &a.line_free, &a.opened, &a.total, &a.tuples, &a.tuples_with_boards, &a.reachable, &a.two_way, &a.one_way,); }
    const _: u64 = r::analysis::Census::MOST_TUPLES;
    fn take(a: &r::games::stacking::Rules, b: &r::Job) { let _: r::Result<r::analysis::Census> = r::analysis::Census::take(a, b); }
    fn tuple(a: &r::analysis::Census, b: &r::analysis::Tuple) { let _: r::Result<r::analysis::TupleCount> = r::analysis::Census::tuple(a, b); }
    fn lines(a: &r::analysis::Census) { let _: Option<r::analysis::TupleCount> = r::analysis::Census::lines(a).next(); }
}
mod colourings_type {
    use super::*;
    fn traits() where r::analysis::Colourings: Send + Sync + Debug + Clone + PartialEq + Eq + Serialize {}
    fn fields(a: &r::analysis::Colourings) { let _: (&BigUint, &BigUint,) = (&a.move_orders, &a.colourings,); }
}
mod comparison_type {
    use super::*;
    fn traits() where r::analysis::Comparison: Send + Sync + Debug + Clone + Serialize {}
    fn table(a: &r::analysis::Comparison) { let _: r::report::Table = r::analysis::Comparison::table(a); }
    fn overview(a: &r::analysis::Comparison) { let _: r::report::Report = r::analysis::Comparison::overview(a); }
    fn report(a: &r::analysis::Comparison) { let _: r::report::Report = r::analysis::Comparison::report(a); }
}
mod count_type {
    use super::*;
    fn traits() where r::analysis::Count: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::analysis::Count) { let _: (&String, &Option<r::analysis::Census>, &Option<r::analysis::TupleCount>, &Option<r::analysis::Colourings>, &Option<r::analysis::Reached>,) = (&a.game, &a.census, &a.tuple, &a.colourings, &a.reached,); }
    fn overview(a: &r::analysis::Count) { let _: r::report::Report = r::analysis::Count::overview(a); }
    fn report(a: &r::analysis::Count) { let _: r::report::Report = r::analysis::Count::report(a); }
}
mod count_options_type {
    use super::*;
    fn traits() where r::analysis::CountOptions: Send + Sync + Debug + Clone + Default {}
    fn fields(a: &r::analysis::CountOptions) { let _: (&Option<r::AnyPosition>, &Option<r::analysis::Tuple>, &Option<u32>,) = (&a.position, &a.tuple, &a.plies,); }
}
mod grade_type {
    use super::*;
    fn traits() where r::analysis::Grade: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Serialize {}
    fn variants(a: r::analysis::Grade) { match a { r::analysis::Grade::Best => {} r::analysis::Grade::Inexact => {} r::analysis::Grade::Sound => {} r::analysis::Grade::ThrewWin => {} r::analysis::Grade::ThrewDraw => {} r::analysis::Grade::MissedWin => {} r::analysis::Grade::Losing => {} r::analysis::Grade::Plausible => {} r::analysis::Grade::Doubtful => {} _ => {} } }
    fn is_proven(a: r::analysis::Grade) { let _: bool = r::analysis::Grade::is_proven(a); }
}
mod graded_move_type {
    use super::*;
    fn traits() where r::analysis::GradedMove: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::analysis::GradedMove) { let _: (&usize, &r::Player, &String, &r::search::Assessment, &r::search::Assessment, &r::analysis::Grade, &bool, &Vec<String>,) = (&a.ply, &a.player, &a.text, &a.assessment, &a.best, &a.grade, &a.proven, &a.better,); }
}
mod grundy_count_type {
    use super::*;
    fn traits() where r::analysis::GrundyCount: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Serialize {}
    fn fields(a: &r::analysis::GrundyCount) { let _: (&u32, &u128,) = (&a.value, &a.count,); }
}
mod longest_type {
    use super::*;
    fn traits() where r::analysis::Longest: Send + Sync + Debug + Clone + PartialEq + Eq + Serialize {}
    fn fields(a: &r::analysis::Longest) { let _: (&u32, &String, &Vec<String>,) = (&a.remoteness, &a.position, &a.line,); }
}
const _: usize = r::analysis::MOST_STRATEGY_POSITIONS;
mod outcome_count_type {
    use super::*;
    fn traits() where r::analysis::OutcomeCount: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Serialize {}
    fn fields(a: &r::analysis::OutcomeCount) { let _: (&r::Value, &u128,) = (&a.value, &a.count,); }
}
mod ply_count_type {
    use super::*;
    fn traits() where r::analysis::PlyCount: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Serialize {}
    fn fields(a: &r::analysis::PlyCount) { let _: (&u32, &u128, &Option<u128>,) = (&a.ply, &a.live, &a.finished,); }
}
mod random_play_type {
    use super::*;
    fn traits() where r::analysis::RandomPlay: Send + Sync + Debug + Clone + PartialEq + Serialize {}
    fn fields(a: &r::analysis::RandomPlay) { let _: (&f64, &f64, &f64, &Option<f64>, &Vec<[f64; 3]>, &Option<u64>, &Option<u64>, &Option<[[f64; 2]; 3]>,) = (&a.first_wins, &a.second_wins, &a.draws, &a.mean_plies, &a.by_length, &a.games, &a.seed, &a.intervals,); }
}
mod reached_type {
    use super::*;
    fn traits() where r::analysis::Reached: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::analysis::Reached) { let _: (&String, &bool, &Option<r::solve::PlyCounts>, &String, &Vec<r::solve::PlyCounts>,) = (&a.position, &a.complete, &a.total, &a.symmetry, &a.plies,); }
}
mod review_type {
    use super::*;
    fn traits() where r::analysis::Review: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::analysis::Review) { let _: (&Vec<r::analysis::GradedMove>,) = (&a.moves,); }
}
mod row_type {
    use super::*;
    fn traits() where r::analysis::Row: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::analysis::Row) { let _: (&String, &r::Player, &r::Value, &Option<u32>, &Vec<String>,) = (&a.position, &a.to_move, &a.value, &a.grundy, &a.best_moves,); }
}
mod selection_type {
    use super::*;
    fn traits() where r::analysis::Selection: Send + Sync + Debug + Clone + Copy + PartialEq + Eq {}
    fn variants(a: r::analysis::Selection) { match a { r::analysis::Selection::All => {} r::analysis::Selection::Sample { rows, seed } => { let _: (u64, u64,) = (rows, seed,); } r::analysis::Selection::Balanced { rows, seed } => { let _: (u64, u64,) = (rows, seed,); } _ => {} } }
}
mod shares_type {
    use super::*;
    fn traits() where r::analysis::Shares: Send + Sync + Debug + Clone + PartialEq + Serialize {}
    fn fields(a: &r::analysis::Shares) { let _: (&BigUint, &f64, &f64, &f64, &f64,) = (&a.count, &a.mean, &a.std, &a.min, &a.max,); }
}
mod solved_type {
    use super::*;
    fn traits() where r::analysis::Solved: Send + Sync + Debug + Clone + PartialEq + Serialize {}
    fn fields(a: &r::analysis::Solved) { let _: (&r::Value, &Option<u32>, &Option<r::Player>, &PathBuf, &u64, &u64, &Option<f64>,) = (&a.value, &a.grundy, &a.winner, &a.table, &a.stored_positions, &a.bytes, &a.seconds,); }
}
mod stats_type {
    use super::*;
    fn traits() where r::analysis::Stats: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::analysis::Stats) { let _: (&String, &String, &bool, &r::Player, &r::Value, &u128, &Option<u128>, &Option<u128>, &u128, &String, &Option<u128>, &Option<u128>, &Vec<r::analysis::OutcomeCount>, &Option<Vec<r::analysis::GrundyCount>>, &Vec<r::analysis::PlyCount>, &Option<Vec<r::analysis::BranchingCount>>, &Option<r::analysis::Longest>, &Option<r::analysis::Longest>, &r::analysis::RandomPlay, &Option<r::analysis::BesideCensus>,) = (&a.game, &a.position, &a.is_start, &a.to_move, &a.value, &a.live, &a.moves, &a.live_moves, &a.live_classes, &a.symmetry, &a.finished, &a.finished_classes, &a.outcomes, &a.grundy, &a.plies, &a.branching, &a.longest_win, &a.longest_loss, &a.random_play, &a.census,); }
    fn report(a: &r::analysis::Stats) { let _: r::report::Report = r::analysis::Stats::report(a); }
}
mod stats_options_type {
    use super::*;
    fn traits() where r::analysis::StatsOptions: Send + Sync + Debug + Clone + Default {}
    fn fields(a: &r::analysis::StatsOptions) { let _: (&Option<r::AnyPosition>, &bool, &u64,) = (&a.position, &a.full, &a.seed,); }
}
mod strategy_type {
    use super::*;
    fn traits() where r::analysis::Strategy: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::analysis::Strategy) { let _: (&r::Player, &Vec<r::analysis::StrategyPosition>,) = (&a.winner, &a.positions,); }
    fn at(a: &r::analysis::Strategy, b: &dyn r::AnyRules, c: &r::AnyPosition) { let _: Option<r::analysis::StrategyPosition> = r::analysis::Strategy::at(a, b, c); }
}
mod strategy_move_type {
    use super::*;
    fn traits() where r::analysis::StrategyMove: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::analysis::StrategyMove) { let _: (&String, &Vec<String>, &r::Value, &Option<usize>,) = (&a.text, &a.also, &a.value, &a.to,); }
}
mod strategy_position_type {
    use super::*;
    fn traits() where r::analysis::StrategyPosition: Send + Sync + Debug + Clone + Serialize {}
    fn fields(a: &r::analysis::StrategyPosition) { let _: (&usize, &String, &r::Player, &r::Value, &Vec<r::analysis::StrategyMove>,) = (&a.id, &a.position, &a.to_move, &a.value, &a.moves,); }
}
mod sweep_type {
    use super::*;
    fn traits() where r::analysis::Sweep: Send + Sync + Debug + Serialize {}
    fn fields(a: &r::analysis::Sweep) { let _: (&Vec<r::analysis::SweepRow>,) = (&a.results,); }
    fn overview(a: &r::analysis::Sweep) { let _: r::report::Table = r::analysis::Sweep::overview(a); }
    fn table(a: &r::analysis::Sweep) { let _: r::report::Table = r::analysis::Sweep::table(a); }
}
mod sweep_options_type {
    use super::*;
    fn traits() where r::analysis::SweepOptions: Send + Sync + Debug + Clone + Default {}
    fn fields(a: &r::analysis::SweepOptions) { let _: (&Option<r::solve::Engine>, &bool, &Option<Duration>,) = (&a.engine, &a.force, &a.skip_over,); }
}
mod sweep_row_type {
    use super::*;
    fn traits() where r::analysis::SweepRow: Send + Sync + Debug + Serialize {}
    fn fields(a: &r::analysis::SweepRow) { let _: (&String, &r::Result<r::analysis::Solved>,) = (&a.game, &a.result,); }
}
mod tuple_type {
    use super::*;
    fn traits() where r::analysis::Tuple: Send + Sync + Debug + Clone + PartialEq + Eq + Hash + Serialize + Display {}
    fn literal(first: Vec<u8>, second: Vec<u8>) { let _ = r::analysis::Tuple { first, second }; }
    fn parse(a: &str) { let _: r::Result<r::analysis::Tuple> = r::analysis::Tuple::parse(a); }
    fn on_board(a: &r::games::stacking::Rules, b: &str) { let _: r::Result<r::analysis::Tuple> = r::analysis::Tuple::on_board(a, b); }
}
mod tuple_count_type {
    use super::*;
    fn traits() where r::analysis::TupleCount: Send + Sync + Debug + Clone + PartialEq + Serialize {}
    fn fields(a: &r::analysis::TupleCount) { let _: (&r::analysis::Tuple, &BigUint, &BigUint, &BigUint, &BigUint, &f64, &f64, &f64,) = (&a.tuple, &a.boards, &a.reachable, &a.two_way, &a.one_way, &a.reachable_share, &a.two_way_share, &a.one_way_share,); }
}
mod variants_type {
    use super::*;
    fn traits() where r::analysis::Variants: Send + Sync + Clone {}
    const _: usize = r::analysis::Variants::MOST;
    fn are_named_by(a: &str) { let _: bool = r::analysis::Variants::are_named_by(a); }
    fn parse(a: &r::Registry, b: &str) { let _: r::Result<r::analysis::Variants> = r::analysis::Variants::parse(a, b); }
    fn without_files(a: r::analysis::Variants) { let _: r::analysis::Variants = r::analysis::Variants::without_files(a); }
    fn name(a: &r::analysis::Variants) { let _: String = r::analysis::Variants::name(a); }
    fn names(a: &r::analysis::Variants) { let _: Vec<String> = r::analysis::Variants::names(a); }
}
fn assess_moves(a: &r::AnyGame, b: Option<&r::Solution>, c: &r::AnyPosition, d: &r::search::Limits, e: &r::Job) { let _: r::Result<r::search::MoveScores> = r::analysis::assess_moves(a, b, c, d, e); }
fn compare(a: &r::analysis::Variants, b: impl Fn(&r::AnyGame) -> r::Result<r::analysis::CountOptions>, c: &r::Job) { let _: r::Result<r::analysis::Comparison> = r::analysis::compare(a, b, c); }
fn count(a: &r::AnyGame, b: &r::analysis::CountOptions, c: &r::Job) { let _: r::Result<r::analysis::Count> = r::analysis::count(a, b, c); }
fn data_set(a: &r::Solution, b: r::analysis::Selection, c: &r::Job, d: &mut dyn FnMut(r::analysis::Row) -> r::Result<()>) { let _: r::Result<u64> = r::analysis::data_set(a, b, c, d); }
fn review(a: &r::AnyGame, b: Option<&r::Solution>, c: &r::AnyPosition, d: &[r::AnyMove], e: &r::search::Limits, f: &r::Job) { let _: r::Result<r::analysis::Review> = r::analysis::review(a, b, c, d, e, f); }
fn stats(a: &r::AnyGame, b: &r::Solution, c: &r::analysis::StatsOptions, d: &r::Job) { let _: r::Result<r::analysis::Stats> = r::analysis::stats(a, b, c, d); }
fn strategy(a: &r::Solution, b: &r::AnyPosition, c: usize, d: &r::Job) { let _: r::Result<r::analysis::Strategy> = r::analysis::strategy(a, b, c, d); }
fn sweep(a: &r::analysis::Variants, b: &r::Store, c: &r::analysis::SweepOptions, d: &r::Job) { let _: r::Result<r::analysis::Sweep> = r::analysis::sweep(a, b, c, d); }
