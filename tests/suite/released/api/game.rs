//! The released items of `game`.

use super::*;

mod any_move_type {
    use super::*;
    fn traits() where r::AnyMove: Send + Sync + Debug + Clone {}
    fn fields(a: &r::AnyMove) { let _: (&String, &r::AnyPosition,) = (&a.text, &a.after,); }
}
mod any_position_type {
    use super::*;
    fn traits() where r::AnyPosition: Send + Sync + Clone + Debug {}
    fn new<P: Send + Sync + 'static>(a: P) { let _: r::AnyPosition = r::AnyPosition::new(a); }
    fn of<G: r::Game>(a: &r::AnyPosition) { let _: &G::Position = r::AnyPosition::of::<G>(a); }
}
mod any_rules_type {
    use super::*;
    fn start_position<T: r::AnyRules>(a: &T) { let _: r::AnyPosition = T::start_position(a); }
    fn player_to_move<T: r::AnyRules>(a: &T, b: &r::AnyPosition) { let _: r::Player = T::player_to_move(a, b); }
    fn result<T: r::AnyRules>(a: &T, b: &r::AnyPosition) { let _: Option<r::Outcome> = T::result(a, b); }
    fn legal_moves<T: r::AnyRules>(a: &T, b: &r::AnyPosition) { let _: Vec<r::AnyMove> = T::legal_moves(a, b); }
    fn read_move<T: r::AnyRules>(a: &T, b: &r::AnyPosition, c: &str) { let _: r::Result<r::AnyMove, String> = T::read_move(a, b, c); }
    fn read_position<T: r::AnyRules>(a: &T, b: &str) { let _: r::Result<r::AnyPosition> = T::read_position(a, b); }
    fn write_position<T: r::AnyRules>(a: &T, b: &r::AnyPosition) { let _: String = T::write_position(a, b); }
    fn draw_board<T: r::AnyRules>(a: &T, b: &r::AnyPosition) { let _: String = T::draw_board(a, b); }
    fn draw_picture<T: r::AnyRules>(a: &T, b: &r::AnyPosition) { let _: Option<r::game::picture::Picture> = T::draw_picture(a, b); }
    fn identity<T: r::AnyRules>(a: &T, b: &r::AnyPosition) { let _: Vec<u8> = T::identity(a, b); }
    fn class_identity<T: r::AnyRules>(a: &T, b: &r::AnyPosition) { let _: Vec<u8> = T::class_identity(a, b); }
    fn read_moves<T: r::AnyRules>(a: &T, b: &r::AnyPosition, c: &str) { let _: r::Result<Vec<r::AnyMove>> = T::read_moves(a, b, c); }
    fn after_moves<T: r::AnyRules>(a: &T, b: &str) { let _: r::Result<r::AnyPosition> = T::after_moves(a, b); }
}
mod depot_type {
    use super::*;
    fn traits() where r::game::Depot: Send + Sync {}
    fn keep(a: &r::game::Depot, b: usize, c: u64, d: std::sync::Arc<Vec<u8>>) { let _: r::Result<()> = r::game::Depot::keep(a, b, c, d); }
    fn recall(a: &r::game::Depot, b: usize, c: u64) { let _: r::Result<Option<std::sync::Arc<Vec<u8>>>> = r::game::Depot::recall(a, b, c); }
    fn forget(a: &r::game::Depot, b: usize) { r::game::Depot::forget(a, b); }
    fn reserve(a: &r::game::Depot, b: u64) { let _: r::Result<()> = r::game::Depot::reserve(a, b); }
}
mod key_type {
    use super::*;
    fn mix<T: r::game::Key>(a: &T) { let _: u64 = T::mix(a); }
    fn write<T: r::game::Key>(a: &T, b: &mut Vec<u8>) { T::write(a, b); }
    fn read<T: r::game::Key>(a: &[u8]) { let _: Option<T> = T::read(a); }
    fn footprint<T: r::game::Key>(a: &T) { let _: usize = T::footprint(a); }
    fn to_bytes<T: r::game::Key>(a: &T) { let _: Vec<u8> = T::to_bytes(a); }
}
mod option_kind_type {
    use super::*;
    fn traits() where r::game::OptionKind: Send + Sync + Debug + Clone + PartialEq + Eq + Serialize {}
    fn variants(a: r::game::OptionKind) { match a { r::game::OptionKind::Number { min, max } => { let _: (u32, u32,) = (min, max,); } r::game::OptionKind::Choice { choices } => { let _: (Vec<String>,) = (choices,); } r::game::OptionKind::Text => {} _ => {} } }
}
mod option_spec_type {
    use super::*;
    fn traits() where r::game::OptionSpec: Send + Sync + Debug + Clone + PartialEq + Eq + Serialize {}
    fn fields(a: &r::game::OptionSpec) { let _: (&String, &r::game::OptionKind, &String, &r::game::Text,) = (&a.name, &a.kind, &a.default, &a.help,); }
    fn number(a: &str, b: std::ops::RangeInclusive<u32>, c: u32, d: impl Into<r::game::Text>) { let _: r::game::OptionSpec = r::game::OptionSpec::number(a, b, c, d); }
    fn choice(a: &str, b: &[&str], c: &str, d: impl Into<r::game::Text>) { let _: r::game::OptionSpec = r::game::OptionSpec::choice(a, b, c, d); }
    fn text(a: &str, b: &str, c: impl Into<r::game::Text>) { let _: r::game::OptionSpec = r::game::OptionSpec::text(a, b, c); }
}
mod options_type {
    use super::*;
    fn traits() where r::game::Options: Send + Sync + Debug + Clone {}
    fn number(a: &r::game::Options, b: &str) { let _: u32 = r::game::Options::number(a, b); }
    fn text(a: &r::game::Options, b: &str) { let _: &str = r::game::Options::text(a, b); }
    fn is_given(a: &r::game::Options, b: &str) { let _: bool = r::game::Options::is_given(a, b); }
    fn may_read_files(a: &r::game::Options) { let _: bool = r::game::Options::may_read_files(a); }
}
mod orbit_type {
    use super::*;
    fn traits() where r::game::Orbit: Send + Sync + Debug + Clone + Copy + PartialEq + Eq {}
    fn literal(positions: u128, classes: u32) { let _ = r::game::Orbit { positions, classes }; }
}
mod outcome_type {
    use super::*;
    fn traits() where r::Outcome: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Hash {}
    fn variants(a: r::Outcome) { match a { r::Outcome::Winner(b) => { let _: (r::Player,) = (b,); } r::Outcome::Draw => {} } }
    fn winner(a: r::Outcome) { let _: Option<r::Player> = r::Outcome::winner(a); }
    fn value_for(a: r::Outcome, b: r::Player) { let _: r::Value = r::Outcome::value_for(a, b); }
}
mod player_type {
    use super::*;
    fn traits() where r::Player: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + PartialOrd + Ord + Hash + Default + Display + Serialize {}
    fn variants(a: r::Player) { match a { r::Player::First => {} r::Player::Second => {} } }
    const _: [r::Player; 2] = r::Player::BOTH;
    fn opponent(a: r::Player) { let _: r::Player = r::Player::opponent(a); }
    fn index(a: r::Player) { let _: usize = r::Player::index(a); }
    fn after(a: u32) { let _: r::Player = r::Player::after(a); }
}
mod size_type {
    use super::*;
    fn traits() where r::game::Size: Send + Sync + Debug + Clone + Copy + PartialEq {}
    fn literal(positions: f64, folded: f64) { let _ = r::game::Size { positions, folded }; }
}
mod successor_type {
    use super::*;
    fn variants<K>(a: r::game::Successor<K>) { match a { r::game::Successor::Finished(b) => { let _: (r::Value,) = (b,); } r::game::Successor::Live { key, tier, extra_turn } => { let _: (K, u32, bool,) = (key, tier, extra_turn,); } _ => {} } }
    fn by_rules<K, G: r::Game<Key = K> + ?Sized>(a: &G, b: &G::Position, c: G::Move) { let _: r::game::Successor<K> = <r::game::Successor<K>>::by_rules(a, b, c); }
}
mod text_type {
    use super::*;
    fn traits() where r::game::Text: Send + Sync + Debug + Clone + Default + PartialEq + Eq + Serialize {}
    fn fields(a: &r::game::Text) { let _: (&String, &Option<String>,) = (&a.en, &a.ja,); }
}
mod value_type {
    use super::*;
    fn traits() where r::Value: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Hash + Ord + PartialOrd + Display + Serialize {}
    fn variants(a: r::Value) { match a { r::Value::Win(b) => { let _: (u32,) = (b,); } r::Value::Loss(b) => { let _: (u32,) = (b,); } r::Value::Draw => {} } }
    fn name(a: r::Value) { let _: &'static str = r::Value::name(a); }
    fn remoteness(a: r::Value) { let _: Option<u32> = r::Value::remoteness(a); }
    fn before_move(a: r::Value, b: bool) { let _: r::Value = r::Value::before_move(a, b); }
}
mod whole_sets_type {
    use super::*;
    fn memory<T: r::game::WholeSets>(a: &T, b: usize) { let _: u64 = T::memory(a, b); }
    fn solve_tier<T: r::game::WholeSets>(a: &mut T, b: usize, c: &r::game::Depot, d: &r::Job) { let _: r::Result<()> = T::solve_tier(a, b, c, d); }
    fn values<T: r::game::WholeSets>(a: &T, b: std::ops::Range<u64>, c: &mut dyn FnMut(usize, r::Value)) { T::values(a, b, c); }
}
fn has_winning_move<G: r::Game + ?Sized>(a: &G, b: &G::Position) { let _: bool = r::game::has_winning_move(a, b); }
fn legal_moves<G: r::Game + ?Sized>(a: &G, b: &G::Position) { let _: Vec<G::Move> = r::game::legal_moves(a, b); }
mod clicks_type {
    use super::*;
    fn traits() where r::game::picture::Clicks: Send + Sync + Debug + Clone + PartialEq + Serialize {}
    fn captioned(a: &mut r::game::picture::Clicks, b: impl Into<r::game::Text>) { let _: &mut r::game::picture::Clicks = r::game::picture::Clicks::captioned(a, b); }
    fn inked(a: &mut r::game::picture::Clicks, b: impl Into<r::game::picture::Ink>) { let _: &mut r::game::picture::Clicks = r::game::picture::Clicks::inked(a, b); }
}
mod ink_type {
    use super::*;
    fn traits() where r::game::picture::Ink: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Hash + Serialize + From<r::Player> {}
    fn variants(a: r::game::picture::Ink) { match a { r::game::picture::Ink::Red => {} r::game::picture::Ink::Blue => {} r::game::picture::Ink::Green => {} r::game::picture::Ink::Plain => {} _ => {} } }
}
mod picture_type {
    use super::*;
    fn traits() where r::game::picture::Picture: Send + Sync + Debug + Clone + Default + PartialEq + Serialize {}
    fn new(a: f32, b: f32) { let _: r::game::picture::Picture = r::game::picture::Picture::new(a, b); }
    fn share_pieces(a: &mut r::game::picture::Picture) { r::game::picture::Picture::share_pieces(a); }
    fn cell(a: &mut r::game::picture::Picture, b: r::game::picture::Point, c: impl Into<String>) { let _: r::game::picture::Place = r::game::picture::Picture::cell(a, b, c); }
    fn hole(a: &mut r::game::picture::Picture, b: r::game::picture::Point, c: impl Into<String>) { let _: r::game::picture::Place = r::game::picture::Picture::hole(a, b, c); }
    fn slot(a: &mut r::game::picture::Picture, b: r::game::picture::Point, c: f32, d: impl Into<String>) { let _: r::game::picture::Place = r::game::picture::Picture::slot(a, b, c, d); }
    fn area(a: &mut r::game::picture::Picture, b: r::game::picture::Point, c: [f32; 2], d: impl Into<String>) { let _: r::game::picture::Place = r::game::picture::Picture::area(a, b, c, d); }
    fn vertex(a: &mut r::game::picture::Picture, b: r::game::picture::Point, c: impl Into<String>) { let _: r::game::picture::Place = r::game::picture::Picture::vertex(a, b, c); }
    fn edge(a: &mut r::game::picture::Picture, b: r::game::picture::Point, c: r::game::picture::Point, d: Option<r::game::picture::Ink>, e: impl Into<String>) { let _: r::game::picture::Place = r::game::picture::Picture::edge(a, b, c, d, e); }
    fn label(a: &mut r::game::picture::Picture, b: r::game::picture::Point, c: impl Into<String>) { r::game::picture::Picture::label(a, b, c); }
    fn put(a: &mut r::game::picture::Picture, b: r::game::picture::Place, c: r::game::picture::Piece) { r::game::picture::Picture::put(a, b, c); }
    fn light(a: &mut r::game::picture::Picture, b: r::game::picture::Place) { r::game::picture::Picture::light(a, b); }
    fn add_move(a: &mut r::game::picture::Picture, b: impl Into<String>, c: impl IntoIterator<Item = r::game::picture::Place>) { let _: &mut r::game::picture::Clicks = r::game::picture::Picture::add_move(a, b, c); }
    fn move_texts(a: &r::game::picture::Picture) { let _: Option<&str> = r::game::picture::Picture::move_texts(a).next(); }
    fn svg(a: &r::game::picture::Picture) { let _: String = r::game::picture::Picture::svg(a); }
}
mod piece_type {
    use super::*;
    fn traits() where r::game::picture::Piece: Send + Sync + Debug + Clone + PartialEq + Serialize {}
    fn disc(a: impl Into<r::game::picture::Ink>) { let _: r::game::picture::Piece = r::game::picture::Piece::disc(a); }
    fn tile(a: impl Into<r::game::picture::Ink>) { let _: r::game::picture::Piece = r::game::picture::Piece::tile(a); }
    fn wedge(a: impl Into<r::game::picture::Ink>) { let _: r::game::picture::Piece = r::game::picture::Piece::wedge(a); }
    fn pin(a: impl Into<r::game::picture::Ink>) { let _: r::game::picture::Piece = r::game::picture::Piece::pin(a); }
    fn mark(a: r::Player) { let _: r::game::picture::Piece = r::game::picture::Piece::mark(a); }
    fn sized(a: r::game::picture::Piece, b: f32) { let _: r::game::picture::Piece = r::game::picture::Piece::sized(a, b); }
    fn labelled(a: r::game::picture::Piece, b: impl Into<r::game::Text>) { let _: r::game::picture::Piece = r::game::picture::Piece::labelled(a, b); }
    fn facing(a: r::game::picture::Piece, b: r::Player) { let _: r::game::picture::Piece = r::game::picture::Piece::facing(a, b); }
    fn stepping(a: r::game::picture::Piece, b: impl IntoIterator<Item = [i8; 2]>) { let _: r::game::picture::Piece = r::game::picture::Piece::stepping(a, b); }
    fn times(a: r::game::picture::Piece, b: u32) { let _: r::game::picture::Piece = r::game::picture::Piece::times(a, b); }
}
mod place_type {
    use super::*;
    fn traits() where r::game::picture::Place: Send + Sync + Debug + Clone + Copy + PartialEq + Eq + Hash + Serialize {}
}
