//! Misère play for any game.

// A method left to its default here would silently take a speed-up or a capability from every game.
#![deny(clippy::missing_trait_methods)]

use std::any::Any;

use super::capability::{
    Banking, DenseIndex, MisereBanking, MisereRewriting, MisereSets, OctalHeaps, Offers, Parts, ProofHints,
    Rewriting, SetImages, SetRules, Threats, Unmoves,
};
use super::picture::Picture;
use super::{Game, Orbit, Outcome, Player, Size, Successor, Text, Value, WholeSets, has_winning_move};

/// A game with its usual ending, or with win and loss exchanged.
///
/// The choice is a flag and not a type, so that the engines are compiled once for each game.
pub(crate) struct Ending<G> {
    pub(crate) game: G,
    pub(crate) misere: bool,
}

macro_rules! unchanged {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        fn $name(&self, $($argument: $kind),*) $(-> $result)? {
            self.game.$name($($argument),*)
        }
    )*};
}

impl<G: Game> Game for Ending<G> {
    type Position = G::Position;
    type Move = G::Move;
    type Key = G::Key;

    #[inline]
    fn outcome(&self, position: &G::Position) -> Option<Outcome> {
        match self.game.outcome(position) {
            Some(Outcome::Winner(player)) if self.misere => Some(Outcome::Winner(player.opponent())),
            outcome => outcome,
        }
    }

    #[inline]
    fn successors(&self, position: &G::Position, mut visit: impl FnMut(Successor<G::Key>)) {
        self.game.successors(position, |successor| {
            visit(match successor {
                Successor::Finished(Value::Win(plies)) if self.misere => {
                    Successor::Finished(Value::Loss(plies))
                }
                Successor::Finished(Value::Loss(plies)) if self.misere => {
                    Successor::Finished(Value::Win(plies))
                }
                other => other,
            });
        });
    }

    #[inline]
    fn heuristic(&self, position: &G::Position) -> i32 {
        self.game.heuristic(position) * if self.misere { -1 } else { 1 }
    }

    #[inline]
    fn wins_at_once(&self, position: &G::Position) -> bool {
        if self.misere { has_winning_move(self, position) } else { self.game.wins_at_once(position) }
    }

    fn is_impartial(&self) -> bool {
        !self.misere && self.game.is_impartial()
    }

    fn whole_sets(&self) -> Option<Box<dyn WholeSets + '_>> {
        if self.misere { None } else { self.game.whole_sets() }
    }

    #[inline]
    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        self.game.capabilities(&mut Relay { offers, misere: self.misere });
    }

    unchanged! {
        fn start() -> G::Position;
        fn to_move(position: &G::Position) -> Player;
        fn moves(position: &G::Position, visit: impl FnMut(G::Move));
        fn play(position: &G::Position, chosen: G::Move) -> G::Position;
        fn key(position: &G::Position) -> G::Key;
        fn position(key: &G::Key) -> G::Position;
        fn accepts_key(key: &G::Key) -> bool;
        fn move_text(position: &G::Position, chosen: G::Move) -> String;
        fn parse_move(position: &G::Position, word: &str) -> Result<G::Move, String>;
        fn position_text(position: &G::Position) -> String;
        fn parse_position(text: &str) -> Result<G::Position, String>;
        fn board_text(position: &G::Position) -> String;
        fn picture(position: &G::Position) -> Option<Picture>;
        fn size() -> Option<Size>;
        fn symmetries(position: &G::Position, visit: impl FnMut(G::Position));
        fn canonical(position: &G::Position) -> G::Key;
        fn class_key(position: &G::Position) -> G::Key;
        fn orbit(position: &G::Position) -> Option<Orbit>;
        fn symmetry_text() -> Option<String>;
        fn tier(position: &G::Position) -> u32;
        fn index_tiers() -> Option<Vec<u64>>;
        fn rank(position: &G::Position) -> u64;
        fn unrank(number: u64) -> Option<G::Position>;
        fn has_unmoves() -> bool;
        fn unmoves(position: &G::Position, visit: impl FnMut(G::Position));
        fn full_name() -> Option<String>;
        fn family() -> Option<&dyn Any>;
    }
}

/// Passes a game's offers on: as they are, changed for misère play, or not at all where they would be false.
struct Relay<'o, O> {
    offers: &'o mut O,
    misere: bool,
}

impl<'a, G: Game, O: Offers<'a, Ending<G>>> Offers<'a, G> for Relay<'_, O> {
    #[inline]
    fn ending(&mut self, explain: impl Fn(&G::Position) -> Text + 'a) {
        let reversal = ("Misère play exchanges win and loss.", "ミゼール形では勝ちと負けが入れ替わります。");
        let misere = self.misere;
        self.offers.ending(
            move |position| if misere { explain(position).followed_by(reversal) } else { explain(position) },
        );
    }

    #[inline]
    fn dense_index(
        &mut self,
        index: impl DenseIndex<G::Position> + 'a,
        unmoves: Option<impl Unmoves<G::Position> + 'a>,
    ) {
        self.offers.dense_index(index, unmoves);
    }

    #[inline]
    fn rewrite_rules(&mut self, rules: impl Rewriting<G::Position> + 'a) {
        if self.misere {
            self.offers.rewrite_rules(MisereRewriting(rules));
        } else {
            self.offers.rewrite_rules(rules);
        }
    }

    #[inline]
    fn set_rules(&mut self, rules: impl SetRules + 'a) {
        if self.misere { self.offers.set_rules(MisereSets(rules)) } else { self.offers.set_rules(rules) }
    }

    #[inline]
    fn set_images(&mut self, images: impl SetImages<G::Position> + 'a) {
        // They list the wins in 1 of the usual ending.
        if !self.misere {
            self.offers.set_images(images);
        }
    }

    #[inline]
    fn proof_hints(&mut self, hints: impl ProofHints<G::Position> + 'a) {
        // They are of the usual ending.
        if !self.misere {
            self.offers.proof_hints(hints);
        }
    }

    #[inline]
    fn threats(&mut self, threats: impl Threats<G::Position> + 'a) {
        // In misère play, having the move is often a burden.
        if !self.misere {
            self.offers.threats(threats);
        }
    }

    #[inline]
    fn scores(&mut self, margin: impl Fn(&G::Position) -> i32 + Sync + 'a) {
        let sign = if self.misere { -1 } else { 1 };
        self.offers.scores(move |position| margin(position).saturating_mul(sign));
    }

    #[inline]
    fn banking(&mut self, banking: impl Banking<G::Position> + 'a) {
        if self.misere { self.offers.banking(MisereBanking(banking)) } else { self.offers.banking(banking) }
    }

    #[inline]
    fn parts(&mut self, parts: impl Parts<G::Position> + 'a) {
        // Grundy values do not add in misère play.
        if !self.misere {
            self.offers.parts(parts);
        }
    }

    #[inline]
    fn octal_heaps(&mut self, heaps: impl OctalHeaps<G::Position, G::Move> + 'a) {
        if !self.misere {
            self.offers.octal_heaps(heaps);
        }
    }

    #[inline]
    fn held_bytes(&mut self, bytes: impl Fn() -> u64) {
        self.offers.held_bytes(bytes);
    }

    #[inline]
    fn joined_moves(&mut self) {
        self.offers.joined_moves();
    }

    #[inline]
    fn whole_sets(&mut self, make: impl Fn() -> Option<Box<dyn WholeSets + 'a>> + 'a) {
        // A game's own solver knows only the usual ending.
        if !self.misere {
            self.offers.whole_sets(make);
        }
    }
}
