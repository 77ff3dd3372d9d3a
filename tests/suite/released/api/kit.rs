//! The released items of `kit`.

use super::*;

mod grid_type {
    use super::*;
    fn traits() where r::kit::Grid: Send + Sync + Debug + Clone + Copy + PartialEq + Eq {}
    const _: [[i32; 2]; 4] = r::kit::Grid::SIDE_STEPS;
    const fn new(a: u32, b: u32) { let _: r::kit::Grid = r::kit::Grid::new(a, b); }
    fn checked(a: u32, b: u32) { let _: r::Result<r::kit::Grid> = r::kit::Grid::checked(a, b); }
    const fn width(a: r::kit::Grid) { let _: u32 = r::kit::Grid::width(a); }
    const fn height(a: r::kit::Grid) { let _: u32 = r::kit::Grid::height(a); }
    const fn area(a: r::kit::Grid) { let _: u32 = r::kit::Grid::area(a); }
    const fn all(a: r::kit::Grid) { let _: u64 = r::kit::Grid::all(a); }
    const fn empty(a: r::kit::Grid, b: [u64; 2]) { let _: u64 = r::kit::Grid::empty(a, b); }
    const fn cell(a: r::kit::Grid, b: u32, c: u32) { let _: u32 = r::kit::Grid::cell(a, b, c); }
    const fn locate(a: r::kit::Grid, b: u32) { let _: (u32, u32) = r::kit::Grid::locate(a, b); }
    const fn step(a: r::kit::Grid, b: u32, c: [i32; 2]) { let _: Option<u32> = r::kit::Grid::step(a, b, c); }
    fn neighbours(a: r::kit::Grid, b: &[[i32; 2]]) { let _: Vec<u64> = r::kit::Grid::neighbours(a, b); }
    fn select(a: r::kit::Grid, b: impl Fn(u32, u32) -> bool) { let _: u64 = r::kit::Grid::select(a, b); }
    fn picture(a: r::kit::Grid, b: [u64; 2], c: impl Fn(r::Player) -> r::game::picture::Piece) { let _: r::kit::GridPicture = r::kit::Grid::picture(a, b, c); }
    fn draw(a: r::kit::Grid, b: &mut r::game::picture::Picture, c: r::game::picture::Point) { let _: Vec<r::game::picture::Place> = r::kit::Grid::draw(a, b, c); }
    fn name(a: r::kit::Grid, b: u32) { let _: String = r::kit::Grid::name(a, b); }
    fn parse_cell(a: r::kit::Grid, b: &str) { let _: Result<u32, String> = r::kit::Grid::parse_cell(a, b); }
    fn parse_empty_cell(a: r::kit::Grid, b: [u64; 2], c: &str) { let _: Result<u32, String> = r::kit::Grid::parse_empty_cell(a, b, c); }
    fn pair_name(a: r::kit::Grid, b: u32, c: u32) { let _: String = r::kit::Grid::pair_name(a, b, c); }
    fn parse_pair(a: r::kit::Grid, b: &str) { let _: Result<(u32, u32), String> = r::kit::Grid::parse_pair(a, b); }
    fn rows_text<'a>(a: r::kit::Grid, b: impl Fn(u32) -> Option<&'a str>) { let _: String = r::kit::Grid::rows_text(a, b); }
    fn parse_rows(a: r::kit::Grid, b: &str, c: &[&str]) { let _: Result<Vec<Option<usize>>, String> = r::kit::Grid::parse_rows(a, b, c); }
    fn diagram<'a>(a: r::kit::Grid, b: impl Fn(u32) -> Option<&'a str>) { let _: String = r::kit::Grid::diagram(a, b); }
    fn marks_text(a: r::kit::Grid, b: [u64; 2]) { let _: String = r::kit::Grid::marks_text(a, b); }
    fn parse_marks(a: r::kit::Grid, b: &str) { let _: Result<[u64; 2], String> = r::kit::Grid::parse_marks(a, b); }
    fn marks_diagram(a: r::kit::Grid, b: [u64; 2]) { let _: String = r::kit::Grid::marks_diagram(a, b); }
    const fn lines(a: r::kit::Grid, b: u32) { let _: r::kit::Lines = r::kit::Grid::lines(a, b); }
    fn symmetries(a: r::kit::Grid) { let _: Vec<r::kit::Symmetry> = r::kit::Grid::symmetries(a); }
}
mod grid_picture_type {
    use super::*;
    fn traits() where r::kit::GridPicture: Send + Sync + Debug + Clone {}
    fn lit(a: r::kit::GridPicture, b: u64) { let _: r::kit::GridPicture = r::kit::GridPicture::lit(a, b); }
    fn with_move(a: r::kit::GridPicture, b: String, c: &[u32]) { let _: r::kit::GridPicture = r::kit::GridPicture::with_move(a, b, c); }
    fn placing(a: r::kit::GridPicture, b: u64) { let _: r::kit::GridPicture = r::kit::GridPicture::placing(a, b); }
    fn finish(a: r::kit::GridPicture) { let _: r::game::picture::Picture = r::kit::GridPicture::finish(a); }
}
mod lines_type {
    use super::*;
    fn traits() where r::kit::Lines: Send + Sync + Debug + Clone + Copy {}
    fn within(a: r::kit::Lines, b: u64) { let _: r::kit::Lines = r::kit::Lines::within(a, b); }
    fn any(a: &r::kit::Lines, b: u64) { let _: bool = r::kit::Lines::any(a, b); }
    fn completed(a: &r::kit::Lines, b: u64) { let _: u64 = r::kit::Lines::completed(a, b); }
    fn sets(a: &r::kit::Lines) { let _: Option<u64> = r::kit::Lines::sets(a).next(); }
    fn outcome(a: &r::kit::Lines, b: [u64; 2]) { let _: Option<r::Outcome> = r::kit::Lines::outcome(a, b); }
    fn promise(a: &r::kit::Lines, b: u64, c: u64) { let _: i32 = r::kit::Lines::promise(a, b, c); }
    fn check_turns(a: &r::kit::Lines, b: [u64; 2], c: u64) { let _: Result<(), &'static str> = r::kit::Lines::check_turns(a, b, c); }
}
mod packing_type {
    use super::*;
    const fn new<K: r::kit::Word, const FIELDS: usize>(a: [u32; FIELDS]) { let _: r::kit::Packing<K, FIELDS> = <r::kit::Packing<K, FIELDS>>::new(a); }
    fn pack<K: r::kit::Word, const FIELDS: usize>(a: &r::kit::Packing<K, FIELDS>, b: [u64; FIELDS]) { let _: K = <r::kit::Packing<K, FIELDS>>::pack(a, b); }
    fn unpack<K: r::kit::Word, const FIELDS: usize>(a: &r::kit::Packing<K, FIELDS>, b: K) { let _: [u64; FIELDS] = <r::kit::Packing<K, FIELDS>>::unpack(a, b); }
}
mod sample_type {
    use super::*;
    fn traits() where r::kit::Sample: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + From<Option<r::Outcome>> {}
    fn variants(a: r::kit::Sample) { match a { r::kit::Sample::Impossible => {} r::kit::Sample::Live => {} r::kit::Sample::Finished => {} _ => {} } }
}
mod symmetry_type {
    use super::*;
    fn traits() where r::kit::Symmetry: Send + Sync + Debug + Clone {}
    fn new(a: u32, b: impl Fn(u32) -> u32) { let _: r::kit::Symmetry = r::kit::Symmetry::new(a, b); }
    fn apply(a: &r::kit::Symmetry, b: u64) { let _: u64 = r::kit::Symmetry::apply(a, b); }
    fn apply_both(a: &r::kit::Symmetry, b: [u64; 2]) { let _: [u64; 2] = r::kit::Symmetry::apply_both(a, b); }
}
fn cells(a: u64) { let _: Option<u32> = r::kit::cells(a).next(); }
mod below_type {
    use super::*;
    fn traits() where r::kit::ranking::Below: Send + Sync + Debug + Clone + Copy {}
}
mod chain_type {
    use super::*;
    fn new<R: r::kit::ranking::Ranking>(a: impl IntoIterator<Item = R>) { let _: r::kit::ranking::Chain<R> = <r::kit::ranking::Chain<R>>::new(a); }
    fn counts<R: r::kit::ranking::Ranking>(a: &r::kit::ranking::Chain<R>) { let _: Vec<u64> = <r::kit::ranking::Chain<R>>::counts(a); }
}
mod folded_boards_type {
    use super::*;
    fn traits() where r::kit::ranking::FoldedBoards: Send + Sync + Debug + Clone {}
    const _: u32 = r::kit::ranking::FoldedBoards::LARGEST_AREA;
    fn new(a: r::kit::Grid) { let _: r::kit::ranking::FoldedBoards = r::kit::ranking::FoldedBoards::new(a); }
    fn counts(a: &r::kit::ranking::FoldedBoards) { let _: Vec<u64> = r::kit::ranking::FoldedBoards::counts(a); }
}
mod folded_placements_type {
    use super::*;
    fn traits() where r::kit::ranking::FoldedPlacements: Send + Sync + Debug + Clone {}
    fn new(a: r::kit::Grid, b: [u32; 2]) { let _: r::kit::ranking::FoldedPlacements = r::kit::ranking::FoldedPlacements::new(a, b); }
}
mod placements_type {
    use super::*;
    fn traits() where r::kit::ranking::Placements: Send + Sync + Debug + Clone + Copy {}
    fn new(a: u32, b: [u32; 2]) { let _: r::kit::ranking::Placements = r::kit::ranking::Placements::new(a, b); }
}
mod ranking_type {
    use super::*;
    fn count<T: r::kit::ranking::Ranking>(a: &T) { let _: u64 = T::count(a); }
    fn rank<T: r::kit::ranking::Ranking>(a: &T, b: &T::Item) { let _: u64 = T::rank(a, b); }
    fn unrank<T: r::kit::ranking::Ranking>(a: &T, b: u64) { let _: Option<T::Item> = T::unrank(a, b); }
}
mod runs_type {
    use super::*;
    fn traits() where r::kit::ranking::Runs: Send + Sync + Debug + Clone {}
    fn new(a: impl IntoIterator<Item = u64>) { let _: r::kit::ranking::Runs = r::kit::ranking::Runs::new(a); }
}
mod subsets_type {
    use super::*;
    fn traits() where r::kit::ranking::Subsets: Send + Sync + Debug + Clone + Copy {}
    fn new(a: u32, b: u32) { let _: r::kit::ranking::Subsets = r::kit::ranking::Subsets::new(a, b); }
}
fn sampled_size(a: f64, b: usize, c: impl FnMut(&mut dyn FnMut(u64) -> u64) -> r::kit::Sample) { let _: Option<r::game::Size> = r::kit::sampled_size(a, b, c); }
fn split_mover(a: &str) { let _: Result<(&str, r::Player), String> = r::kit::split_mover(a); }
