//! m,n,k-games: tic-tac-toe on any board, with any length of line.

use std::sync::OnceLock;

use crate::game::capability::{Offers, Rewrite, RewriteRules, Rewriting, offer_methods};
use crate::game::picture::{Picture, Piece};
use crate::game::{OptionSpec, Size};
use crate::games::endings;
use crate::kit::{Grid, Lines, Packing, Sample, Symmetry, Word, cells, rewrites, sampled_size};
use crate::{Definition, Game, Outcome, Player};

pub(super) fn definition() -> Definition {
    Definition::new("mnk", |options| {
        let grid = Grid::checked(options.number("width"), options.number("height"))?;
        let line = options.number("line");
        Ok(if grid.area() <= 32 { Mnk::<u64>::new(grid, line).into() } else { Mnk::<u128>::new(grid, line).into() })
    })
    .titled(
        ("m,n,k-game", "m,n,k ゲーム"),
        ("Tic-tac-toe on any board, with any length of line.", "盤の大きさと並べる数を選べる三目並べです。"),
    )
    .rule((
        "The players take turns to mark an empty cell, x first. The first to have `line` marks side by side \
         in a row, column or diagonal wins. A full board with no such line is a draw.",
        "先手の x から交互に、空いているマスに印を付けます。縦・横・斜めのいずれかに自分の印を先に `line` 個\
         続けて並べた方が勝ちです。並ばないまま盤が埋まれば引き分けです。",
    ))
    .written((
        "A move is a cell, such as b2; a1 is at the bottom left. A position is its rows from the top: x../.o./...",
        "手は b2 のようにマスで書きます。左下が a1 です。局面は上の行から順に x../.o./... のように書きます。",
    ))
    .option(OptionSpec::number("width", 1..=26, 3, ("Columns; the board has at most 64 cells", "列の数(盤は 64 マスまで)"))
            .labelled(("Columns", "列の数"))
            .hinted(("The board has at most 64 cells", "盤は64マスまで")))
    .option(OptionSpec::number("height", 1..=26, 3, ("Rows", "行の数"))
            .labelled(("Rows", "行の数")))
    .option(OptionSpec::number("line", 1..=26, 3, ("The length of a winning line", "勝つために並べる数"))
            .labelled(("Line", "並べる数")))
    .revision(1)
}

struct Mnk<K> {
    grid: Grid,
    lines: Lines,
    symmetries: Vec<Symmetry>,
    packing: Packing<K, 2>,
    rewrites: OnceLock<RewriteRules>,
}

impl<K: Word> Mnk<K> {
    fn new(grid: Grid, line: u32) -> Self {
        Self {
            grid,
            lines: grid.lines(line),
            symmetries: grid.symmetries(),
            packing: Packing::new([grid.area(); 2]),
            rewrites: OnceLock::new(),
        }
    }
}

impl<K: Word> Rewriting<[u64; 2]> for Mnk<K> {
    fn rewrite_rules(&self) -> Option<&RewriteRules> {
        Some(self.rewrites.get_or_init(|| {
            let mut rules = RewriteRules::new(self.grid.area() as usize);
            for mover in Player::BOTH {
                let mark = |cell| Rewrite::new([(cell, 0, rewrites::piece_of(mover))]);
                rules.moves[mover.index()] = (0..rules.cells).map(mark).collect();
                rules.ends[mover.index()] = vec![rewrites::line_wins(mover.opponent(), self.lines.sets())];
            }
            rules.stuck = [Outcome::Draw; 2];
            rules.symmetries =
                self.symmetries.iter().map(|one| rewrites::board_symmetry(one, self.grid.area())).collect();
            rules
        }))
    }

    fn fill_board(&self, position: &[u64; 2], board: &mut [u8]) {
        rewrites::fill_board(*position, board);
    }

    fn position_of(&self, board: &[u8], mover: Player) -> Option<[u64; 2]> {
        Some(rewrites::sets_of(board)).filter(|sets| !self.lines.any(sets[mover.index()]))
    }
}

impl<K: Word> Game for Mnk<K> {
    type Position = [u64; 2];
    type Move = u32;
    type Key = K;

    fn start(&self) -> [u64; 2] {
        [0, 0]
    }

    fn to_move(&self, board: &[u64; 2]) -> Player {
        Player::after(self.tier(board))
    }

    fn moves(&self, board: &[u64; 2], visit: impl FnMut(u32)) {
        cells(self.grid.empty(*board)).for_each(visit);
    }

    fn play(&self, board: &[u64; 2], cell: u32) -> [u64; 2] {
        debug_assert!(self.grid.empty(*board) >> cell & 1 == 1, "the cell is empty");
        let mut next = *board;
        next[self.to_move(board).index()] |= 1 << cell;
        next
    }

    fn outcome(&self, board: &[u64; 2]) -> Option<Outcome> {
        let moved = self.to_move(board).opponent();
        if self.lines.any(board[moved.index()]) {
            return Some(Outcome::Winner(moved));
        }
        (self.grid.empty(*board) == 0).then_some(Outcome::Draw)
    }

    #[inline]
    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offer_methods(self, offers);
        offers.rewrite_rules(self);
        offers.held_bytes(|| self.rewrites.get().map_or(0, RewriteRules::held_bytes));
        offers.ending(|board| endings::line_or_full_board(self.outcome(board)));
    }

    fn key(&self, board: &[u64; 2]) -> K {
        self.packing.pack(*board)
    }

    fn position(&self, key: &K) -> [u64; 2] {
        self.packing.unpack(*key)
    }

    fn accepts_key(&self, key: &K) -> bool {
        let [first, second] = self.position(key);
        first & second == 0
    }

    fn move_text(&self, _: &[u64; 2], cell: u32) -> String {
        self.grid.name(cell)
    }

    fn parse_move(&self, board: &[u64; 2], word: &str) -> Result<u32, String> {
        self.grid.parse_empty_cell(*board, word)
    }

    fn position_text(&self, board: &[u64; 2]) -> String {
        self.grid.marks_text(*board)
    }

    fn parse_position(&self, text: &str) -> Result<[u64; 2], String> {
        let board = self.grid.parse_marks(text)?;
        self.lines.check_turns(board, self.grid.all())?;
        Ok(board)
    }

    fn board_text(&self, board: &[u64; 2]) -> String {
        self.grid.marks_diagram(*board)
    }

    fn picture(&self, board: &[u64; 2]) -> Option<Picture> {
        let open = if self.outcome(board).is_none() { self.grid.empty(*board) } else { 0 };
        let won = self.lines.completed(board[0]) | self.lines.completed(board[1]);
        Some(self.grid.picture(*board, Piece::mark).lit(won).placing(open).finish())
    }

    fn heuristic(&self, board: &[u64; 2]) -> i32 {
        let mover = self.to_move(board).index();
        self.lines.promise(board[mover], board[1 - mover])
    }

    fn size(&self) -> Option<Size> {
        sampled_size(3f64.powi(self.grid.area() as i32), self.symmetries.len(), |below| {
            let mut sets = [0; 3];
            (0..self.grid.area()).for_each(|cell| sets[below(3) as usize] |= 1 << cell);
            let board = [sets[0], sets[1]];
            match self.lines.check_turns(board, self.grid.all()) {
                Ok(()) => self.outcome(&board).into(),
                Err(_) => Sample::Impossible,
            }
        })
    }

    fn symmetries(&self, board: &[u64; 2], visit: impl FnMut([u64; 2])) {
        self.symmetries[1..].iter().map(|symmetry| symmetry.apply_both(*board)).for_each(visit);
    }

    fn symmetry_text(&self) -> Option<String> {
        Some("rotations and reflections of the board".into())
    }

    fn tier(&self, board: &[u64; 2]) -> u32 {
        (board[0] | board[1]).count_ones()
    }
}
