//! A game's capabilities as trait objects, for code that is in no inner loop.

use super::{DenseIndex, Offers, SetImages, SetRules, Unmoves};
use crate::game::{Game, WholeSets};

type Predecessors<'a, Position> = dyn Fn(&Position) -> Vec<Position> + 'a;
type MakeWholeSets<'a> = dyn Fn() -> Option<Box<dyn WholeSets + 'a>> + 'a;

/// All that a game offers.
pub(crate) struct Offered<'a, G: Game> {
    pub(crate) index: Option<Box<dyn DenseIndex<G::Position> + 'a>>,
    pub(crate) predecessors: Option<Box<Predecessors<'a, G::Position>>>,
    pub(crate) set_rules: Option<Box<dyn SetRules + 'a>>,
    pub(crate) set_images: Option<Box<dyn SetImages<G::Position> + 'a>>,
    pub(crate) joins_moves: bool,
    make_whole_sets: Option<Box<MakeWholeSets<'a>>>,
}

impl<'a, G: Game> Offered<'a, G> {
    pub(crate) fn by(game: &'a G) -> Self {
        let mut offered = Self {
            index: None,
            predecessors: None,
            set_rules: None,
            set_images: None,
            joins_moves: false,
            make_whole_sets: None,
        };
        game.capabilities(&mut offered);
        offered
    }

    /// A new solver of the game's own, if it has one.
    pub(crate) fn own_solver(&self) -> Option<Box<dyn WholeSets + 'a>> {
        self.make_whole_sets.as_ref()?()
    }
}

impl<'a, G: Game> Offers<'a, G> for Offered<'a, G> {
    fn dense_index(
        &mut self,
        index: impl DenseIndex<G::Position> + 'a,
        unmoves: Option<impl Unmoves<G::Position> + 'a>,
    ) {
        let exists = !index.tier_sizes().is_empty();
        self.index = exists.then(|| Box::new(index) as _);
        self.predecessors = unmoves.filter(|_| exists).map(|unmoves| {
            Box::new(move |position: &G::Position| {
                let mut found = Vec::new();
                unmoves.predecessors(position, |before| found.push(before));
                found
            }) as _
        });
    }

    fn set_rules(&mut self, rules: impl SetRules + 'a) {
        self.set_rules = Some(Box::new(rules));
    }

    fn set_images(&mut self, images: impl SetImages<G::Position> + 'a) {
        self.set_images = Some(Box::new(images));
    }

    fn joined_moves(&mut self) {
        self.joins_moves = true;
    }

    fn whole_sets(&mut self, make: impl Fn() -> Option<Box<dyn WholeSets + 'a>> + 'a) {
        self.make_whole_sets = Some(Box::new(make));
    }
}
