//! A variant of a rules file, ready to play.

use std::sync::{Arc, OnceLock};

use super::derive::{Domains, Symmetries};
use super::ground::Ground;
use super::hints::{Connection, Tiling};
use super::index::{Index, NoIndex};
use super::limits::MOST_WORDS;
use super::packing::{Packing, State};
use super::present::{self, Notation};
use super::rewrites::Flattened;
use super::run::{BoardParts, Machine, Move};
use super::source::{Checked, Source, Span};
use crate::game::capability::{Offers, RewriteRules, Rewriting};
use crate::game::picture::Picture;
use crate::game::{Game, Key, Outcome, Player};

/// A variant, by how many words its positions take.
pub(crate) enum Packed {
    OneWord(RulesGame<1>),
    TwoWords(RulesGame<2>),
    Wide(RulesGame<MOST_WORDS>),
}

impl Packed {
    pub(super) fn new(ground: Ground, sources: &[Source]) -> Checked<Self> {
        let words = |head| Packing::new(&ground, head).words();
        if words(Vec::new()) > MOST_WORDS {
            let message = format!("a position would take over {} bits", 64 * MOST_WORDS);
            return Err(Span::default().fault(message, "use fewer cells, kinds of piece or counters"));
        }
        let symmetries = Symmetries::of(&ground);
        let domains = Domains::of(&ground, &symmetries.all);
        let head = Some(symmetries.head(&ground, |cell| domains.of_slot(cell)))
            .filter(|head| words(head.clone()) <= words(Vec::new()));
        let packing = Packing::new(&ground, head.unwrap_or_default());
        Ok(match packing.words() {
            1 => Self::OneWord(RulesGame::new(Machine::new(ground, symmetries, domains, packing)?, sources)),
            2 => Self::TwoWords(RulesGame::new(Machine::new(ground, symmetries, domains, packing)?, sources)),
            _ => Self::Wide(RulesGame::new(Machine::new(ground, symmetries, domains, packing)?, sources)),
        })
    }
}

pub(crate) struct Compiled<const W: usize> {
    pub(super) machine: Machine<W>,
    notation: Notation<W>,
    sources: Vec<Source>,
    /// Only a solve or a table needs it.
    index: OnceLock<Result<Index<W>, NoIndex>>,
    flattened: OnceLock<Option<Flattened>>,
    /// At most one kind of hints for proofs applies.
    tiling: Option<Tiling<W>>,
    connection: Option<Connection<W>>,
}

#[derive(Clone)]
pub(crate) struct RulesGame<const W: usize>(pub(super) Arc<Compiled<W>>);

impl<const W: usize> RulesGame<W> {
    fn new(machine: Machine<W>, sources: &[Source]) -> Self {
        Self(Arc::new(Compiled {
            notation: Notation::new(&machine.ground),
            tiling: (W <= 2).then(|| Tiling::of(&machine)).flatten(),
            connection: (W <= 2).then(|| Connection::of(&machine)).flatten(),
            machine,
            sources: sources.to_vec(),
            index: OnceLock::new(),
            flattened: OnceLock::new(),
        }))
    }

    #[inline(always)]
    fn machine(&self) -> &Machine<W> {
        &self.0.machine
    }
}

impl<const W: usize> Compiled<W> {
    pub(super) fn index(&self) -> Result<&Index<W>, NoIndex> {
        if self.machine.ground.is_scored() {
            return Err(NoIndex("a scored game is solved by exploring it"));
        }
        self.index.get_or_init(|| Index::of(&self.machine)).as_ref().map_err(|why| *why)
    }

    fn flattened(&self) -> Option<&Flattened> {
        let Machine { ground, symmetries, domains, .. } = &self.machine;
        self.flattened.get_or_init(|| Flattened::of(ground, symmetries, domains)).as_ref()
    }
}

impl<const W: usize> Rewriting<State<W>> for Compiled<W> {
    fn rewrite_rules(&self) -> Option<&RewriteRules> {
        self.flattened().map(|flattened| &flattened.rules)
    }

    fn fill_board(&self, position: &State<W>, board: &mut [u8]) {
        if let Some(flattened) = self.flattened() {
            flattened.fill_board(|slot| self.machine.packing.field(slot).read(position), board);
        }
    }

    fn position_of(&self, board: &[u8], mover: Player) -> Option<State<W>> {
        Some(self.machine.packing.pack(&self.flattened()?.values(board, mover)))
    }
}

/// The words of a position as a key that the engines are already compiled for.
pub(crate) trait Keyed: Sized {
    type Key: Key;
    fn key(self) -> Self::Key;
    fn of(key: &Self::Key) -> Self;
}

impl Keyed for State<1> {
    type Key = u64;
    fn key(self) -> u64 {
        self[0]
    }
    fn of(key: &u64) -> Self {
        [*key]
    }
}

impl Keyed for State<2> {
    type Key = u128;
    fn key(self) -> u128 {
        u128::from(self[1]) << 64 | u128::from(self[0])
    }
    fn of(key: &u128) -> Self {
        [*key as u64, (key >> 64) as u64]
    }
}

impl Keyed for State<MOST_WORDS> {
    type Key = Self;
    fn key(self) -> Self {
        self
    }
    fn of(key: &Self) -> Self {
        *key
    }
}

impl<const W: usize> Game for RulesGame<W>
where
    State<W>: Keyed,
{
    type Position = State<W>;
    type Move = Move<W>;
    type Key = <State<W> as Keyed>::Key;

    fn start(&self) -> State<W> {
        self.machine().start
    }

    #[inline(always)]
    fn to_move(&self, position: &State<W>) -> Player {
        self.machine().packing.mover(position)
    }

    #[inline(always)]
    fn moves(&self, position: &State<W>, mut visit: impl FnMut(Move<W>)) {
        self.machine().each_move(position, &mut visit);
    }

    #[inline(always)]
    fn play(&self, position: &State<W>, chosen: Move<W>) -> State<W> {
        chosen.after(position)
    }

    #[inline(always)]
    fn outcome(&self, position: &State<W>) -> Option<Outcome> {
        self.machine().outcome(position)
    }

    #[inline(always)]
    fn key(&self, position: &State<W>) -> Self::Key {
        position.key()
    }

    #[inline(always)]
    fn position(&self, key: &Self::Key) -> State<W> {
        Keyed::of(key)
    }

    fn accepts_key(&self, key: &Self::Key) -> bool {
        self.machine().packing.is_valid(&self.position(key))
    }

    fn move_text(&self, position: &State<W>, chosen: Move<W>) -> String {
        let turns = self.0.notation.turns(self.machine(), position);
        let place = turns.binary_search_by_key(&chosen.order, |turn| turn.chosen.order);
        place.map(|place| turns[place].text.clone()).unwrap_or_default()
    }

    fn parse_move(&self, position: &State<W>, word: &str) -> Result<Move<W>, String> {
        let turns = self.0.notation.turns(self.machine(), position);
        present::find_move(&turns, word).map(|place| turns[place].chosen)
    }

    fn position_text(&self, position: &State<W>) -> String {
        present::position_text(&self.machine().ground, &self.machine().packing.unpack(position))
    }

    fn parse_position(&self, text: &str) -> Result<State<W>, String> {
        present::read_position(&self.machine().ground, text)
            .map(|values| self.machine().packing.pack(&values))
    }

    fn board_text(&self, position: &State<W>) -> String {
        present::diagram(&self.machine().ground, &self.machine().packing.unpack(position))
    }

    fn picture(&self, position: &State<W>) -> Option<Picture> {
        let turns = if self.machine().outcome(position).is_none() {
            self.0.notation.turns(self.machine(), position)
        } else {
            Arc::default()
        };
        let steps = turns.iter().map(|turn| (turn.text.as_str(), &turn.clicks));
        Some(present::picture(
            &self.machine().ground,
            &self.machine().packing.unpack(position),
            steps.collect(),
        ))
    }

    #[inline(always)]
    fn wins_at_once(&self, position: &State<W>) -> bool {
        self.machine().wins_at_once(position)
    }

    fn is_impartial(&self) -> bool {
        self.machine().symmetries.is_impartial
    }

    #[inline]
    fn heuristic(&self, position: &State<W>) -> i32 {
        self.machine().heuristic(position)
    }

    fn symmetries(&self, position: &State<W>, visit: impl FnMut(State<W>)) {
        self.machine().images.others(position).for_each(visit);
    }

    #[inline]
    fn canonical(&self, position: &State<W>) -> Self::Key {
        self.machine().images.canonical(position).key()
    }

    fn symmetry_text(&self) -> Option<String> {
        self.machine().symmetries.text()
    }

    #[inline]
    fn tier(&self, position: &State<W>) -> u32 {
        self.machine().tiers.sum(position) as u32
    }

    #[inline]
    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offers.ending(|position| {
            present::ending(self.machine().reason(position), self.to_move(position), &self.0.sources)
        });
        if const { W <= 2 } {
            self.0.tiling.iter().for_each(|tiling| offers.proof_hints((tiling, self.machine())));
            self.0.connection.iter().for_each(|connection| offers.proof_hints((connection, self.machine())));
        }
        offers.held_bytes(|| {
            let index = self.0.index.get().and_then(|index| index.as_ref().ok());
            let rows =
                self.0.flattened.get().and_then(Option::as_ref).map_or(0, |flat| flat.rules.held_bytes());
            (self.machine().bytes() + index.map_or(0, Index::bytes)) as u64 + rows
        });
        offers.rewrite_rules(&*self.0);
        let machine = self.machine();
        if machine.ground.is_scored() {
            offers.scores(|position| machine.margin(position));
        }
        if let Some(bank) = &machine.bank {
            offers.banking(bank);
        }
        if let Ok(regions) = &machine.regions {
            offers.parts(BoardParts { regions, images: &machine.images, board: &machine.ground.board });
        }
        // The test of the width keeps the indexed engine from being compiled for the widest positions.
        if const { W <= 2 }
            && let Ok(index) = self.0.index()
        {
            offers.dense_index(
                index.of_game(self.machine()),
                index.has_unmoves().then(|| index.of_game(self.machine())),
            );
        }
    }
}
