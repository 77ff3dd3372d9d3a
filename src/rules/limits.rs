//! What a rules file may ask for. Past any of these it is refused quickly.

pub(super) const MOST_BYTES: usize = 64 << 10;
/// Files in a chain of `extends`.
pub(super) const MOST_FILES: usize = 8;
/// Brackets, operators, definitions and steps inside one another.
pub(super) const MOST_NESTING: usize = 100;
pub(super) const MOST_CELLS: usize = 361;
/// The cells of a board before its `where` leaves some out.
pub(super) const MOST_CELLS_TO_CHOOSE_FROM: usize = 1000;
/// Columns have one letter each.
pub(super) const LONGEST_SIDE: i64 = 26;
/// Kinds of piece have one letter each.
pub(super) const MOST_KINDS: usize = 26;
pub(super) const MOST_COUNTERS: usize = 32;
/// The values of a counter are a set of 128 bits.
pub(super) const LARGEST_COUNTER: i64 = 127;
pub(super) const LARGEST_NUMBER: i64 = 1_000_000_000;
/// The 64-bit words of a packed position.
pub(super) const MOST_WORDS: usize = 12;
pub(super) const MOST_GROUND_RULES: usize = 100_000;
/// Expressions evaluated, and parts of formulas built, while grounding.
pub(super) const MOST_EFFORT: u64 = 10_000_000;
/// Tests that one ground condition may take at a position.
pub(super) const MOST_TESTS: u32 = 200_000;
/// Steps in one turn, which the move generator takes by recursion.
pub(super) const LONGEST_TURN: usize = 2000;
/// Steps tried while listing one position's moves.
pub(super) const MOST_STEPS_TRIED: usize = 200_000;
