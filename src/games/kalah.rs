//! Kalah: sow seeds round the board, and end with more than the other player.

use std::cmp::Ordering;
use std::marker::PhantomData;

use crate::game::capability::{Banking, Offers};
use crate::game::picture::{Picture, Piece};
use crate::game::{OptionSpec, Options, Text};
use crate::kit::{Word, split_mover};
use crate::registry::Variant;
use crate::{Definition, Error, Game, Outcome, Player, Result};

pub(super) fn definition() -> Definition {
    Definition::new("kalah", build)
        .titled(
            ("Kalah", "カラハ"),
            (
                "The mancala game: sow seeds round the board, and store the most.",
                "マンカラの一種です。種をまいて、相手より多く集めます。",
            ),
        )
        .rule((
            "Each player has a row of holes, and a store on their right. Take all the seeds from one of your holes, and \
             sow them one by one anticlockwise, skipping the other's store. If the last falls in your store, move again. \
             If it falls in an empty hole of yours opposite some seeds, it and they go to your store.",
            "各プレイヤーには一列の穴と、その右にストアがあります。自分の穴を 1 つ選び、中の種をすべて反時計回りに 1 個ずつまきます。\
             相手のストアは飛ばします。最後の種が自分のストアに入れば、もう一度指します。自分の空の穴に入り、向かいの穴に種があれば、\
             その両方を自分のストアに入れます。",
        ))
        .rule((
            "The game ends when either player's holes are all empty. Each keeps the seeds on their own side, and whoever \
             has more wins.",
            "どちらかの穴がすべて空になれば終局です。自分の側に残った種は自分のものになり、種の多い方が勝ちです。",
        ))
        .written((
            "A move is a hole's number. Each player counts from their own left, towards their store. A position gives \
             the first player's holes and store, the second's, and the player to move: 0-4-4:1/3-3-3:0 1",
            "手は穴の番号で、各自の左からストアに向かって数えます。局面は先手の穴とストア、後手の穴とストア、手番の順に \
             0-4-4:1/3-3-3:0 1 のように書きます。",
        ))
        .option(
            OptionSpec::number("holes", 1..=MOST_HOLES as u32, 6, ("Holes on each side", "片側の穴の数"))
                .labelled(("Holes", "穴の数")),
        )
        .option(
            OptionSpec::number("seeds", 1..=12, 4, ("Seeds in each hole at the start", "最初に各穴に入れる種の数"))
                .labelled(("Seeds", "種の数")),
        )
        .revision(2)
}

const MOST_HOLES: usize = 9;

fn build(options: &Options) -> Result<Variant> {
    let (holes, seeds) = (options.number("holes"), options.number("seeds"));
    // A key has a bit for each seed, and one for each hole and store.
    let most_in = |bits: u32| (bits / 2 - 1) / holes - 1;
    match most_in(u128::BITS) {
        most if seeds > most => {
            Err(Error::Invalid(format!("with {holes} holes, each may have at most {most} seeds")))
        }
        _ if seeds > most_in(u64::BITS) => Ok(Kalah::<u128>::new(holes, seeds).into()),
        _ => Ok(Kalah::<u64>::new(holes, seeds).into()),
    }
}

struct Kalah<K> {
    holes: usize,
    seeds: u8,
    /// By hole, and the seeds in it.
    sowings: Vec<Vec<Sowing>>,
    key: PhantomData<K>,
}

/// A player's holes in the order of sowing, and then their store. The zeros after that make it one wide number.
type Row = [u8; 16];

/// Where the seeds of a hole fall.
struct Sowing {
    /// What is added to the sower's row and to the other's, each read as a number.
    changes: [u128; 2],
    /// The last seed's pit, if that is the sower's.
    last: Option<usize>,
}

impl Sowing {
    fn new(holes: usize, hole: usize, seeds: usize) -> Self {
        let pit_after = |seed: usize| (hole + seed) % (2 * holes + 1);
        let mut changes = [((seeds as u128) << (8 * hole)).wrapping_neg(), 0];
        for pit in (1..=seeds).map(pit_after) {
            let change = &mut changes[pit / (holes + 1)];
            *change = change.wrapping_add(1 << (8 * (pit % (holes + 1))));
        }
        Self { changes, last: Some(pit_after(seeds)).filter(|&pit| pit <= holes) }
    }
}

#[derive(Clone, Copy)]
struct Board {
    rows: [Row; 2],
    mover: Player,
}

impl Board {
    /// How far the mover's count is ahead of the other's.
    fn lead(&self, counts: [u8; 2]) -> i32 {
        i32::from(counts[self.mover.index()]) - i32::from(counts[self.mover.opponent().index()])
    }
}

impl<K: Word> Kalah<K> {
    fn new(holes: u32, seeds: u32) -> Self {
        let (holes, all_seeds) = (holes as usize, (2 * holes * seeds) as usize);
        let of_hole = |hole| (0..=all_seeds).map(|seeds| Sowing::new(holes, hole, seeds)).collect();
        Self { holes, seeds: seeds as u8, sowings: (0..holes).map(of_hole).collect(), key: PhantomData }
    }

    fn widened(key: K) -> u128 {
        u128::from(key.field(0))
            | if K::BITS > u64::BITS { u128::from(key.field(u64::BITS)) << u64::BITS } else { 0 }
    }

    /// From the lowest bit: room for the player to move, and for each pit a 0 for each seed and then a 1. The last 1 is left out.
    #[inline(always)]
    fn key_of(&self, first: &Row, second: &Row) -> K {
        let pits = first[..=self.holes].iter().chain(&second[..self.holes]);
        let add = |(key, place): (K, u32), &seeds: &u8| {
            let wall = place + u32::from(seeds) + 1;
            (key.with_field(1, wall), wall)
        };
        pits.fold((K::default(), 0), add).0
    }

    fn all_seeds(&self) -> u32 {
        2 * self.holes as u32 * u32::from(self.seeds)
    }

    /// The seeds on each side, stored or not.
    fn scores(board: &Board) -> [u8; 2] {
        board.rows.map(|row| row.iter().sum())
    }

    fn ending(&self, board: &Board) -> Text {
        let [first, second] = Self::scores(board);
        let (more, fewer) = (first.max(second), first.min(second));
        match self.outcome(board).and_then(Outcome::winner) {
            Some(winner) => Text::about(
                winner,
                (
                    format!("The {{player}} has more seeds, {more} to {fewer}.").as_str(),
                    format!("{{player}}の種が {more} 対 {fewer} で多くなりました。").as_str(),
                ),
            ),
            None => ("Both players have as many seeds.", "種の数が同じになりました。").into(),
        }
    }

    fn parse_row(&self, text: &str) -> Option<Row> {
        let (holes, store) = text.split_once(':')?;
        let counts = holes.split('-').chain([store]).map(|count| count.trim().parse().ok());
        let counts = counts.collect::<Option<Vec<u8>>>().filter(|counts| counts.len() == self.holes + 1)?;
        Some(std::array::from_fn(|pit| counts.get(pit).copied().unwrap_or(0)))
    }
}

impl<K: Word> Game for Kalah<K> {
    type Position = Board;
    /// The mover's hole, from 0.
    type Move = usize;
    type Key = K;

    fn start(&self) -> Board {
        let row = std::array::from_fn(|pit| if pit < self.holes { self.seeds } else { 0 });
        Board { rows: [row; 2], mover: Player::First }
    }

    fn to_move(&self, board: &Board) -> Player {
        board.mover
    }

    fn moves(&self, board: &Board, visit: impl FnMut(usize)) {
        (0..self.holes).filter(|&hole| board.rows[board.mover.index()][hole] > 0).for_each(visit);
    }

    #[inline(always)]
    fn play(&self, board: &Board, hole: usize) -> Board {
        let (side, store) = (board.mover.index(), self.holes);
        let Sowing { changes, last } = self.sowings[hole][usize::from(board.rows[side][hole])];
        let mut own = u128::from_le_bytes(board.rows[side]).wrapping_add(changes[0]);
        let mut other = u128::from_le_bytes(board.rows[1 - side]) + changes[1];
        if let Some(pit) = last.filter(|&pit| pit != store) {
            let opposite = self.holes - 1 - pit;
            let taken = other >> (8 * opposite) & 0xff;
            if own >> (8 * pit) & 0xff == 1 && taken > 0 {
                own += ((1 + taken) << (8 * store)) - (1 << (8 * pit));
                other -= taken << (8 * opposite);
            }
        }
        let rows = if side == 0 { [own, other] } else { [other, own] }.map(u128::to_le_bytes);
        Board { rows, mover: if last == Some(store) { board.mover } else { board.mover.opponent() } }
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        let holes = (1 << (8 * self.holes)) - 1;
        board.rows.iter().any(|&row| u128::from_le_bytes(row) & holes == 0).then(|| {
            let [first, second] = Self::scores(board);
            match first.cmp(&second) {
                Ordering::Greater => Outcome::Winner(Player::First),
                Ordering::Less => Outcome::Winner(Player::Second),
                Ordering::Equal => Outcome::Draw,
            }
        })
    }

    #[inline]
    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offers.ending(|board| self.ending(board));
        offers.scores(|board| board.lead(Self::scores(board)));
        offers.banking(self);
    }

    fn key(&self, board: &Board) -> K {
        self.key_of(&board.rows[0], &board.rows[1]).with_field(board.mover.index() as u64, 0)
    }

    fn position(&self, key: &K) -> Board {
        let key = Self::widened(*key);
        let mut rest = key >> 1 | 1 << (self.all_seeds() + 2 * self.holes as u32 + 1);
        let mut rows = [Row::default(); 2];
        for seeds in rows.iter_mut().flat_map(|row| &mut row[..=self.holes]) {
            *seeds = rest.trailing_zeros() as u8;
            rest = rest.unbounded_shr(u32::from(*seeds) + 1);
        }
        Board { rows, mover: Player::BOTH[(key & 1) as usize] }
    }

    fn accepts_key(&self, key: &K) -> bool {
        let (key, walls) = (Self::widened(*key), 2 * self.holes as u32 + 1);
        (key >> 1).count_ones() == walls && key >> 1 >> (self.all_seeds() + walls) == 0
    }

    fn move_text(&self, _: &Board, hole: usize) -> String {
        (hole + 1).to_string()
    }

    fn parse_move(&self, board: &Board, word: &str) -> Result<usize, String> {
        match word.parse::<usize>().ok().filter(|number| (1..=self.holes).contains(number)) {
            Some(number) if board.rows[board.mover.index()][number - 1] > 0 => Ok(number - 1),
            Some(number) => Err(format!("hole {number} is empty")),
            None => Err(format!("a move is a hole from 1 to {}", self.holes)),
        }
    }

    fn position_text(&self, board: &Board) -> String {
        let [first, second] = board.rows.map(|row| {
            let holes: Vec<String> = row[..self.holes].iter().map(u8::to_string).collect();
            format!("{}:{}", holes.join("-"), row[self.holes])
        });
        format!("{first}/{second} {}", board.mover.index() + 1)
    }

    fn parse_position(&self, text: &str) -> Result<Board, String> {
        let (sides, mover) = split_mover(text)?;
        let rows =
            sides.split_once('/').and_then(|(one, other)| self.parse_row(one).zip(self.parse_row(other)));
        let rows: [_; 2] = rows.map(Into::into).ok_or_else(|| {
            format!(
                "write each side's holes and then its store, as in `{}`",
                self.position_text(&self.start())
            )
        })?;
        match rows.as_flattened().iter().map(|&seeds| u32::from(seeds)).sum::<u32>() {
            found if found == self.all_seeds() => Ok(Board { rows, mover }),
            found => Err(format!("the game has {} seeds, and this has {found}", self.all_seeds())),
        }
    }

    fn board_text(&self, board: &Board) -> String {
        let line = |indent: &str, cells: &mut dyn Iterator<Item = String>| {
            cells.fold(indent.to_owned(), |line, cell| format!("{line}{cell:>4}"))
        };
        let [near, far] = board.rows.map(|row| row.map(|seeds| format!("({seeds})")));
        let (holes, margin) = (0..self.holes, "     ");
        let stores = board.rows.map(|row| format!("[{}]", row[self.holes]));
        [
            line(margin, &mut holes.clone().rev().map(|hole| format!("{} ", hole + 1))),
            line(margin, &mut holes.clone().rev().map(|hole| far[hole].clone())) + "        second player",
            format!("{:>5}{:gap$}{}", stores[1], "", stores[0], gap = 4 * self.holes + 1),
            line(margin, &mut holes.clone().map(|hole| near[hole].clone())) + "        first player",
            line(margin, &mut holes.map(|hole| format!("{} ", hole + 1))),
        ]
        .map(|line| line.trim_end().to_owned())
        .join("\n")
    }

    fn picture(&self, board: &Board) -> Option<Picture> {
        let (width, height) = (self.holes as f32 + 2.0, 2.8);
        let mut picture = Picture::new(width, height);
        for player in Player::BOTH {
            // The second player's side is the first's, turned half round.
            let at = |x: f32, y: f32| if player == Player::First { [x, y] } else { [width - x, height - y] };
            for (pit, &seeds) in board.rows[player.index()][..=self.holes].iter().enumerate() {
                let (x, number) = (pit as f32 + 1.5, (pit + 1).to_string());
                let place = if pit == self.holes {
                    picture.slot(at(x, height / 2.0), 1.0, format!("{player}'s store"))
                } else {
                    picture.label(at(x, 2.6), &number);
                    picture.hole(at(x, 1.9), format!("{player}'s hole {number}"))
                };
                if seeds > 0 || pit == self.holes {
                    picture.put(place, Piece::disc(player).labelled(seeds.to_string().as_str()));
                }
                if seeds > 0 && pit < self.holes && player == board.mover && self.outcome(board).is_none() {
                    picture.add_move(number, [place]);
                }
            }
        }
        Some(picture)
    }

    /// A stored seed is safe, and one in an own hole only may be kept.
    fn heuristic(&self, board: &Board) -> i32 {
        let worth = |player: Player| {
            let side = player.index();
            40 * i32::from(board.rows[side][self.holes]) + 10 * i32::from(Self::scores(board)[side])
        };
        worth(board.mover) - worth(board.mover.opponent())
    }

    fn symmetries(&self, board: &Board, mut visit: impl FnMut(Board)) {
        visit(Board { rows: [board.rows[1], board.rows[0]], mover: board.mover.opponent() });
    }

    /// Of a position and its image, the one with the first player to move.
    fn canonical(&self, board: &Board) -> K {
        self.key_of(&board.rows[board.mover.index()], &board.rows[board.mover.opponent().index()])
    }

    fn symmetry_text(&self) -> Option<String> {
        Some("exchanging the players".into())
    }

    fn tier(&self, board: &Board) -> u32 {
        board.rows.iter().map(|row| u32::from(row[self.holes])).sum()
    }
}

/// No seed leaves a store, and no rule looks into one before the end.
impl<K: Word> Banking<Board> for &Kalah<K> {
    fn unbanked(&self, board: &Board) -> (Board, i32) {
        let mut unbanked = *board;
        let stores = unbanked.rows.each_mut().map(|row| std::mem::take(&mut row[self.holes]));
        (unbanked, board.lead(stores))
    }

    fn margin_bounds(&self, unbanked: &Board) -> [i32; 2] {
        let in_play = Kalah::<K>::scores(unbanked).into_iter().map(i32::from).sum::<i32>();
        [-in_play, in_play]
    }
}
