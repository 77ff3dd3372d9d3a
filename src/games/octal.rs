//! Octal games: take counters from a heap, and perhaps split it, as a code allows.

use std::cmp::Reverse;

use crate::game::capability::{OctalHeaps, Offers, Parts, octal_moves};
use crate::game::picture::{Ink, Picture, Piece, Place};
use crate::game::{OptionSpec, legal_moves};
use crate::games::endings;
use crate::kit::split_mover;
use crate::text::quoted;
use crate::{Definition, Error, Game, Outcome, Player, Result};

const LARGEST_HEAP: u32 = 50_000;
const MOST_DIGITS: usize = 32;
/// A game of more counters is played from its text.
const MOST_PICTURED: u32 = 100;

pub(super) fn definition() -> Definition {
    let build = |options: &crate::game::Options| {
        Ok(Octal { digits: read_code(options.text("code"))?, heap: options.number("heap") }.into())
    };
    Definition::new("octal", build)
        .titled(
            ("Octal games", "八進ゲーム"),
            (
                "Take counters from a heap and split it, as a code allows; the last move wins.",
                "コードに従って山から石を取り、山を分けます。最後に指した方が勝ちです。",
            ),
        )
        .rule((
            "In turn, each player takes some counters from one heap. Whoever cannot move loses. The code's k-th digit \
             after the point says what taking k counters may leave of the heap: add 1 for nothing, 2 for one heap, and \
             4 for two. A 4 before the point allows splitting with none taken. 0.77 is Kayles, and 0.137 Dawson's chess.",
            "交互に、1 つの山から石をいくつか取ります。指せなくなった方の負けです。コードの小数第 k 位は、k 個取ったあとに\
             残してよい形を表します。何も残さないなら 1、山を 1 つなら 2、2 つなら 4 を足します。整数部が 4 なら、\
             石を取らずに山を分けられます。0.77 はケイルズ、0.137 はドーソンのチェスです。",
        ))
        .written((
            "A move is a heap and what is left of it: 7:5, 7:3+2, or 2:0 for nothing. A position gives the heaps and \
             then the player to move: 5+3+3 2",
            "手は山の大きさと残す山で、7:5、7:3+2、何も残さないなら 2:0 と書きます。局面は山を並べ、最後に手番を付けて \
             5+3+3 2 のように書きます。",
        ))
        .option(OptionSpec::text("code", "0.77", ("The octal code", "八進コード")).labelled(("Code", "コード")))
        .option(
            OptionSpec::number("heap", 0..=LARGEST_HEAP, 12, ("Counters in the first heap", "最初の山の石の数"))
                .labelled(("Counters", "石の数")),
        )
        .revision(1)
}

fn read_code(text: &str) -> Result<Vec<u8>> {
    let wrong = |why: &str| Error::Invalid(format!("{} is not an octal code: {why}", quoted(text)));
    let (whole, fraction) =
        text.split_once(['.', '·']).ok_or_else(|| wrong("write it with a point, as in 0.77"))?;
    let first = match whole {
        "" | "0" => 0,
        "4" => 4,
        _ => return Err(wrong("only 0 or 4 may stand before the point")),
    };
    let digits: Option<Vec<u8>> =
        fraction.chars().map(|digit| digit.to_digit(8).map(|digit| digit as u8)).collect();
    match digits.ok_or_else(|| wrong("its digits are 0 to 7"))? {
        digits if digits.len() > MOST_DIGITS => {
            Err(wrong(&format!("at most {MOST_DIGITS} digits may follow the point")))
        }
        digits => Ok([vec![first], digits].concat()),
    }
}

struct Octal {
    digits: Vec<u8>,
    heap: u32,
}

#[derive(Clone)]
struct Heaps {
    /// The largest first, and none empty.
    sizes: Vec<u32>,
    mover: Player,
}

impl Heaps {
    fn new(mut sizes: Vec<u32>, mover: Player) -> Self {
        sizes.retain(|&size| size > 0);
        sizes.sort_unstable_by_key(|&size| Reverse(size));
        Self { sizes, mover }
    }
}

/// A heap, and the two that are left of it.
type Take = (u32, [u32; 2]);

fn sizes_text(sizes: &[u32]) -> String {
    let sizes: Vec<String> = sizes.iter().filter(|&&size| size > 0).map(u32::to_string).collect();
    if sizes.is_empty() { "0".into() } else { sizes.join("+") }
}

fn read_sizes(text: &str) -> Option<Vec<u32>> {
    text.split('+').map(|size| size.trim().parse().ok()).collect()
}

impl Octal {
    fn has_move(&self, size: u32) -> bool {
        let allows = |(digit, rest): (&u8, u32)| digit & [1, 2, 2 | 4][rest.min(2) as usize] != 0;
        self.digits.iter().zip((0..=size).rev()).any(allows)
    }

    fn has_room_for(&self, sizes: &[u32]) -> bool {
        sizes.iter().copied().map(u64::from).sum::<u64>() <= self.heap.into()
    }
}

impl Game for Octal {
    type Position = Heaps;
    type Move = Take;
    type Key = Vec<u8>;

    fn start(&self) -> Heaps {
        Heaps::new(vec![self.heap], Player::First)
    }

    fn to_move(&self, heaps: &Heaps) -> Player {
        heaps.mover
    }

    fn moves(&self, heaps: &Heaps, mut visit: impl FnMut(Take)) {
        for equal in heaps.sizes.chunk_by(|one, other| one == other) {
            octal_moves(&self.digits, equal[0], |left| visit((equal[0], left)));
        }
    }

    fn play(&self, heaps: &Heaps, (size, left): Take) -> Heaps {
        let mut sizes = [&heaps.sizes[..], &left].concat();
        sizes.iter_mut().find(|held| **held == size).into_iter().for_each(|taken| *taken = 0);
        Heaps::new(sizes, heaps.mover.opponent())
    }

    fn outcome(&self, heaps: &Heaps) -> Option<Outcome> {
        (!heaps.sizes.iter().any(|&size| self.has_move(size)))
            .then_some(Outcome::Winner(heaps.mover.opponent()))
    }

    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offers.ending(|heaps| endings::no_move_for(heaps.mover));
        offers.parts(self);
        offers.octal_heaps(self);
    }

    /// The player to move, and two bytes for each heap.
    fn key(&self, heaps: &Heaps) -> Vec<u8> {
        let sizes = heaps.sizes.iter().flat_map(|&size| (size as u16).to_be_bytes());
        std::iter::once(heaps.mover.index() as u8).chain(sizes).collect()
    }

    fn position(&self, key: &Vec<u8>) -> Heaps {
        let (&mover, sizes) = key.split_first().unwrap_or((&0, &[]));
        let sizes = sizes.as_chunks().0.iter().map(|&size| u16::from_be_bytes(size).into());
        Heaps::new(sizes.collect(), Player::after(mover.into()))
    }

    fn accepts_key(&self, key: &Vec<u8>) -> bool {
        let heaps = self.position(key);
        self.key(&heaps) == *key && self.has_room_for(&heaps.sizes)
    }

    fn move_text(&self, _: &Heaps, (size, left): Take) -> String {
        format!("{size}:{}", sizes_text(&left))
    }

    fn parse_move(&self, heaps: &Heaps, word: &str) -> Result<Take, String> {
        let typed =
            word.split_once(':').and_then(|(size, left)| size.parse::<u32>().ok().zip(read_sizes(left)));
        let (size, left) = match typed.as_ref().map(|(size, left)| (*size, &left[..])) {
            Some((size, &[only])) => (size, [only, 0]),
            Some((size, &[one, other])) => (size, [one.max(other), one.min(other)]),
            _ => return Err("a move is a heap and what is left of it, such as 7:5, 7:3+2 or 2:0".into()),
        };
        if !heaps.sizes.contains(&size) {
            return Err(format!("there is no heap of {size}"));
        }
        let mut is_legal = false;
        octal_moves(&self.digits, size, |legal| is_legal |= legal == left);
        let refusal = || format!("the code does not let a heap of {size} become {}", sizes_text(&left));
        is_legal.then_some((size, left)).ok_or_else(refusal)
    }

    fn position_text(&self, heaps: &Heaps) -> String {
        format!("{} {}", sizes_text(&heaps.sizes), heaps.mover.index() + 1)
    }

    fn parse_position(&self, text: &str) -> Result<Heaps, String> {
        let (sizes, mover) = split_mover(text)?;
        let sizes = read_sizes(sizes).ok_or("write the heaps with + between them, as in `5+3+3 2`")?;
        if !self.has_room_for(&sizes) {
            return Err(format!("the game has {} counters, and this has more", self.heap));
        }
        Ok(Heaps::new(sizes, mover))
    }

    fn board_text(&self, heaps: &Heaps) -> String {
        const MOST_DRAWN: usize = 60;
        let row = |&size: &u32| {
            let more = if size as usize > MOST_DRAWN { "…" } else { "" };
            format!("{size:>5}  {}{more}", "o".repeat(MOST_DRAWN.min(size as usize)))
        };
        let rows: Vec<String> = heaps.sizes.iter().map(row).collect();
        if rows.is_empty() { "(no counters)".into() } else { rows.join("\n") }
    }

    /// The heaps follow one another in two colours, and each counter bears its heap's size.
    fn picture(&self, heaps: &Heaps) -> Option<Picture> {
        if self.heap > MOST_PICTURED {
            return None;
        }
        let across = self.heap.isqrt().max(6);
        let mut picture = Picture::new(across as f32, self.heap.div_ceil(across).max(1) as f32);
        picture.share_pieces();
        let centre = |counter: u32| [(counter % across) as f32 + 0.5, (counter / across) as f32 + 0.5];
        let places: Vec<Place> =
            (0..self.heap).map(|counter| picture.cell(centre(counter), (counter + 1).to_string())).collect();
        let inks = heaps.sizes.iter().zip([Ink::Plain, Ink::Green].into_iter().cycle());
        let counters = inks.flat_map(|(&size, ink)| {
            (0..size).map(move |_| Piece::disc(ink).labelled(size.to_string().as_str()))
        });
        places.iter().zip(counters).for_each(|(&place, counter)| picture.put(place, counter));
        for (size, left) in legal_moves(self, heaps) {
            // The click is on the counter after the smaller heap that is left.
            let before: u32 = heaps.sizes.iter().take_while(|&&larger| larger > size).sum();
            picture.add_move(
                self.move_text(heaps, (size, left)),
                [places[(before + left[0].min(left[1])) as usize]],
            );
        }
        Some(picture)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn symmetries(&self, heaps: &Heaps, mut visit: impl FnMut(Heaps)) {
        visit(Heaps { mover: heaps.mover.opponent(), ..heaps.clone() });
    }

    fn symmetry_text(&self) -> Option<String> {
        Some("exchanging the players".into())
    }

    /// A move takes a counter or adds a heap, and takes at most one heap away.
    fn tier(&self, heaps: &Heaps) -> u32 {
        2 * (self.heap - heaps.sizes.iter().sum::<u32>()) + heaps.sizes.len() as u32
    }
}

impl Parts<Heaps> for &Octal {
    fn split(&self, heaps: &Heaps, visit: &mut dyn FnMut(Heaps, u32)) {
        heaps.sizes.iter().for_each(|&size| visit(Heaps { sizes: vec![size], mover: heaps.mover }, size));
    }

    fn standard(&self, heap: &Heaps) -> Heaps {
        Heaps { mover: Player::First, ..heap.clone() }
    }

    fn name(&self, heap: &Heaps) -> String {
        sizes_text(&heap.sizes)
    }
}

impl OctalHeaps<Heaps, Take> for &Octal {
    fn digits(&self) -> &[u8] {
        &self.digits
    }

    fn move_leaving(&self, _: &Heaps, size: u32, left: [u32; 2]) -> Take {
        (size, left)
    }
}
