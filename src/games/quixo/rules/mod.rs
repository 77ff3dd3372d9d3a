//! The rules. A position is held as the player to move sees it, which folds the players together.

mod numbering;
mod rewriting;

use std::sync::OnceLock;

use numbering::Numbering;

use crate::game::capability::{Offers, RewriteRules, offer_methods};
use crate::game::picture::{Picture, Piece};
use crate::game::{Size, Text, legal_moves};
use crate::games::endings;
use crate::kit::{Grid, Lines, Packing, Symmetry, cells, split_mover};
use crate::{Game, Outcome, Player};

pub(super) struct Quixo {
    grid: Grid,
    lines: Lines,
    line_sets: Vec<u64>,
    symmetries: Vec<Symmetry>,
    packing: Packing<u64, 3>,
    pushes: Vec<Push>,
    /// For each cell, the set of pushes that take its cube, and the set that end on it.
    taking: Vec<u64>,
    ending: Vec<u64>,
    border: u64,
    index: OnceLock<Numbering>,
    rewrites: OnceLock<RewriteRules>,
}

#[derive(Clone, Copy)]
pub(super) struct Cubes {
    own: u64,
    other: u64,
    mover: Player,
}

impl Cubes {
    fn of(board: [u64; 2], mover: Player) -> Self {
        Self { own: board[mover.index()], other: board[mover.opponent().index()], mover }
    }

    /// The first player's cubes and the second's.
    fn board(&self) -> [u64; 2] {
        if self.mover == Player::First { [self.own, self.other] } else { [self.other, self.own] }
    }
}

/// The cube at `from` is taken out and pushed in at `to`.
#[derive(Clone, Copy)]
struct Push {
    from: u32,
    to: u32,
    /// The cells from one to the other, both included.
    span: u64,
    /// The rotation of bits that slides a cube one cell toward `from`.
    slide: u32,
}

impl Push {
    fn between(grid: Grid, from: u32, to: u32) -> Self {
        let stride = if grid.locate(from).1 == grid.locate(to).1 { 1 } else { grid.width() };
        let span = (from.min(to)..=from.max(to)).step_by(stride as usize).map(|cell| 1 << cell).sum();
        Self { from, to, span, slide: if to < from { stride } else { 64 - stride } }
    }

    /// The set once the cube at `from` is out and the others have slid, leaving `to` empty.
    #[inline]
    fn slid(&self, set: u64) -> u64 {
        set & !self.span | (set & self.span).rotate_left(self.slide) & self.span
    }

    /// The set once the cube at `to` is out and the others have slid back, leaving `from` empty.
    #[inline]
    fn slid_back(&self, set: u64) -> u64 {
        set & !self.span | (set & self.span).rotate_right(self.slide) & self.span
    }
}

impl Quixo {
    pub(super) fn new(side: u32) -> Self {
        let (grid, last) = (Grid::new(side, side), side - 1);
        let border = grid.select(|column, row| column % last == 0 || row % last == 0);
        let pushes_from = |from: u32| {
            let (column, row) = grid.locate(from);
            let ends =
                [grid.cell(column, 0), grid.cell(0, row), grid.cell(last, row), grid.cell(column, last)];
            ends.into_iter().filter(move |&to| to != from).map(move |to| Push::between(grid, from, to))
        };
        let pushes: Vec<Push> = cells(border).flat_map(pushes_from).collect();
        let by_cell = |end: fn(&Push) -> u32| {
            let at = |cell| {
                (0..).zip(&pushes).filter(|(_, push)| end(push) == cell).map(|(bit, _)| 1 << bit).sum()
            };
            (0..grid.area()).map(at).collect()
        };
        Self {
            grid,
            lines: grid.lines(side),
            line_sets: grid.lines(side).sets().collect(),
            symmetries: grid.symmetries(),
            packing: Packing::new([grid.area(), grid.area(), 1]),
            taking: by_cell(|push| push.from),
            ending: by_cell(|push| push.to),
            pushes,
            border,
            index: OnceLock::new(),
            rewrites: OnceLock::new(),
        }
    }

    #[inline]
    fn index(&self) -> &Numbering {
        self.index.get_or_init(|| Numbering::new(self.grid))
    }

    /// A move leaves a cube of its maker's on the border.
    #[inline]
    fn is_possible(&self, cubes: &Cubes) -> bool {
        cubes.own | cubes.other == 0 || cubes.other & self.border != 0
    }

    /// The pushes that a table by cell gives for the border cells of a set.
    #[inline]
    fn pushes_of(&self, by_cell: &[u64], set: u64) -> impl Iterator<Item = u32> + use<> {
        cells(cells(set & self.border).fold(0, |pushes, cell| pushes | by_cell[cell as usize]))
    }
}

impl Game for Quixo {
    type Position = Cubes;
    /// A place in `pushes`.
    type Move = u32;
    type Key = u64;

    fn start(&self) -> Cubes {
        Cubes::of([0, 0], Player::First)
    }

    #[inline]
    fn to_move(&self, cubes: &Cubes) -> Player {
        cubes.mover
    }

    #[inline]
    fn moves(&self, cubes: &Cubes, visit: impl FnMut(u32)) {
        self.pushes_of(&self.taking, !cubes.other).for_each(visit);
    }

    #[inline]
    fn play(&self, cubes: &Cubes, chosen: u32) -> Cubes {
        debug_assert!(cubes.own & cubes.other == 0, "a cube shows one mark");
        let push = &self.pushes[chosen as usize];
        Cubes {
            own: push.slid(cubes.other),
            other: push.slid(cubes.own) | 1 << push.to,
            mover: cubes.mover.opponent(),
        }
    }

    #[inline]
    fn outcome(&self, cubes: &Cubes) -> Option<Outcome> {
        if self.lines.any(cubes.own) {
            return Some(Outcome::Winner(cubes.mover));
        }
        self.lines.any(cubes.other).then_some(Outcome::Winner(cubes.mover.opponent()))
    }

    #[inline]
    fn key(&self, cubes: &Cubes) -> u64 {
        self.packing.pack([cubes.own, cubes.other, cubes.mover.index() as u64])
    }

    #[inline]
    fn position(&self, key: &u64) -> Cubes {
        let [own, other, mover] = self.packing.unpack(*key);
        Cubes { own, other, mover: Player::BOTH[mover as usize] }
    }

    fn accepts_key(&self, key: &u64) -> bool {
        let Cubes { own, other, .. } = self.position(key);
        own & other == 0
    }

    fn move_text(&self, _: &Cubes, chosen: u32) -> String {
        let push = &self.pushes[chosen as usize];
        self.grid.pair_name(push.from, push.to)
    }

    fn parse_move(&self, cubes: &Cubes, word: &str) -> Result<u32, String> {
        let (from, to) = self.grid.parse_pair(word)?;
        let name = self.grid.name(from);
        if self.border >> from & 1 == 0 {
            return Err(format!("{name} is not on the border"));
        }
        if cubes.other >> from & 1 == 1 {
            return Err(format!("the cube at {name} shows the opponent's mark"));
        }
        cells(self.taking[from as usize] & self.ending[to as usize])
            .next()
            .ok_or_else(|| format!("the cube from {name} must go in at another end of its row or column"))
    }

    fn position_text(&self, cubes: &Cubes) -> String {
        format!("{} {}", self.grid.marks_text(cubes.board()), cubes.mover.index() + 1)
    }

    fn parse_position(&self, text: &str) -> Result<Cubes, String> {
        let (rows, mover) = split_mover(text)?;
        let cubes = Cubes::of(self.grid.parse_marks(rows)?, mover);
        if !self.is_possible(&cubes) {
            return Err("the player who has just moved must have a cube on the border".into());
        }
        Ok(cubes)
    }

    fn board_text(&self, cubes: &Cubes) -> String {
        self.grid.marks_diagram(cubes.board())
    }

    fn picture(&self, cubes: &Cubes) -> Option<Picture> {
        let winning = if self.lines.any(cubes.own) { cubes.own } else { cubes.other };
        let board = self.grid.picture(cubes.board(), Piece::mark).lit(self.lines.completed(winning));
        let with_moves = legal_moves(self, cubes).into_iter().fold(board, |board, chosen| {
            let push = &self.pushes[chosen as usize];
            board.with_move(self.move_text(cubes, chosen), &[push.from, push.to])
        });
        Some(with_moves.finish())
    }

    /// A push brings at most one new mark into any line, so it must reach the gap of a line that lacks just one.
    #[inline]
    fn wins_at_once(&self, cubes: &Cubes) -> bool {
        let gaps = self.line_sets.iter().map(|line| line & !cubes.own);
        let gaps = gaps.fold(0, |all, gap| all | if gap.is_power_of_two() { gap } else { 0 });
        let wins = |chosen: u32| {
            self.pushes[chosen as usize].span & gaps != 0
                && self.outcome(&self.play(cubes, chosen)) == Some(Outcome::Winner(cubes.mover))
        };
        gaps != 0 && self.pushes_of(&self.taking, !cubes.other).any(wins)
    }

    fn heuristic(&self, cubes: &Cubes) -> i32 {
        // Cubes slide, so no line is ever blocked.
        let worth = |set: u64| 10 * set.count_ones() as i32 + self.lines.promise(set, 0);
        worth(cubes.own) - worth(cubes.other)
    }

    fn size(&self) -> Option<Size> {
        let boards = 3f64.powi(self.grid.area() as i32);
        let line_free =
            (1.0 - 3f64.powi(-(self.grid.width() as i32))).powi(2 * self.lines.sets().count() as i32);
        Some(Size { positions: 2.0 * boards, folded: boards * line_free / 8.0 })
    }

    fn symmetries(&self, cubes: &Cubes, mut visit: impl FnMut(Cubes)) {
        for symmetry in &self.symmetries {
            let [own, other] = symmetry.apply_both([cubes.own, cubes.other]);
            Player::BOTH.into_iter().for_each(|mover| visit(Cubes { own, other, mover }));
        }
    }

    fn symmetry_text(&self) -> Option<String> {
        Some("rotations and reflections of the board, and exchanging the players".into())
    }

    #[inline]
    fn tier(&self, cubes: &Cubes) -> u32 {
        (cubes.own | cubes.other).count_ones()
    }

    #[inline]
    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offer_methods(self, offers);
        offers.ending(|cubes| match cubes.mover {
            mover if self.lines.any(cubes.own) => Text::about(
                mover,
                ("The last push made a line of the {player}'s.", "最後の一手で、{player}の列ができました。"),
            ),
            mover => endings::line_of(mover.opponent()),
        });
        offers.held_bytes(|| {
            self.index.get().map_or(0, Numbering::bytes)
                + self.rewrites.get().map_or(0, RewriteRules::held_bytes)
        });
        offers.rewrite_rules(self);
    }

    fn index_tiers(&self) -> Option<Vec<u64>> {
        Some(self.index().counts())
    }

    #[inline]
    fn rank(&self, cubes: &Cubes) -> u64 {
        self.index().rank(&[cubes.own, cubes.other])
    }

    #[inline]
    fn unrank(&self, number: u64) -> Option<Cubes> {
        Some(Cubes::of(self.index().unrank(number)?, Player::First)).filter(|cubes| self.is_possible(cubes))
    }

    fn has_unmoves(&self) -> bool {
        true
    }

    /// Moves that took a blank cube come from an earlier tier, and are left out.
    #[inline]
    fn unmoves(&self, cubes: &Cubes, mut visit: impl FnMut(Cubes)) {
        for chosen in self.pushes_of(&self.ending, cubes.other) {
            let push = &self.pushes[chosen as usize];
            let own = push.slid_back(cubes.other) | 1 << push.from;
            visit(Cubes { own, other: push.slid_back(cubes.own), mover: cubes.mover.opponent() });
        }
    }
}
