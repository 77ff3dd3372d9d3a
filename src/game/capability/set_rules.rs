//! The rules as operations on bit sets of positions, which is what symbolic retrograde analysis runs on.

/// The rules of a game with a [`DenseIndex`](super::DenseIndex), stated for whole sets of positions.
///
/// The index is cut into *rows* of equally many consecutive numbers, and each tier is a whole number of
/// rows. A set of a row's positions is a slice of words, with the bits in any order that suits the game.
/// The game says which positions have which kind of move, and which have a move into a given set. The
/// engine does the rest: the plies, the threads, the memory cap, checkpoints, MPI and misère play.
///
/// Every move must pass the turn. `check` solves a small game this way and verifies the table by the plain rules.
///
/// # Example
///
/// Two heaps of up to 63 counters. A move takes one counter, and whoever takes the last wins.
/// A row is a size of the first heap, the largest first, and a bit is a size of the second.
///
/// ```
/// use retrograde::game::capability::{Link, MoveMasks, RowShape, SetRules, SetWorker, Target};
///
/// struct Heaps;
/// const FIRST_HEAP: u32 = 0;
/// const SECOND_HEAP: u32 = 1;
/// const LAST_ROW: u64 = 63;
///
/// impl SetRules for Heaps {
///     fn shape(&self) -> RowShape {
///         RowShape::new(64, 1)
///     }
///     fn later_tiers(&self, _tier: usize) -> Vec<usize> {
///         Vec::new() // The index is one tier.
///     }
///     fn worker(&self) -> Box<dyn SetWorker + '_> {
///         Box::new(Heaps)
///     }
/// }
///
/// impl SetWorker for Heaps {
///     fn masks(&mut self, row: u64, masks: &mut MoveMasks) {
///         (masks.winning[0], masks.continuing[0]) = match LAST_ROW - row {
///             0 => (0b10, !0b11),
///             1 => (0b01, !0b01),
///             _ => (0, !0),
///         };
///     }
///     fn links(&mut self, row: u64, links: &mut Vec<Link>) {
///         links.push(Link { row, label: SECOND_HEAP });
///         links.extend((row < LAST_ROW).then_some(Link { row: row + 1, label: FIRST_HEAP }));
///     }
///     fn pre_image(&mut self, _row: u64, targets: &[Target], _wanted: &[u64], found: &mut [u64]) {
///         for target in targets {
///             found[0] |= if target.label == FIRST_HEAP { target.set[0] } else { target.set[0] << 1 };
///         }
///     }
///     fn places(&mut self, _row: u64, set: &[u64], places: &mut Vec<u32>) {
///         places.extend(retrograde::kit::cells(set[0]));
///     }
/// }
/// ```
///
/// The game then calls `offers.set_rules(Heaps)` in [`Game::capabilities`](crate::Game::capabilities).
pub trait SetRules: Send + Sync {
    /// The size of a row. A plan asks for it, so it should build no large table.
    fn shape(&self) -> RowShape;

    /// The other tiers that moves from this one can lead into.
    fn later_tiers(&self, tier: usize) -> Vec<usize>;

    /// The operations on rows, with scratch space for one thread. One is made for every few hundred rows.
    fn worker(&self) -> Box<dyn SetWorker + '_>;
}

/// One thread's operations on rows, which are counted from the start of the index.
pub trait SetWorker {
    /// Fills in a row's masks, which come empty. Finished positions and the gaps of the index are in none.
    fn masks(&mut self, row: u64, masks: &mut MoveMasks);

    /// Appends the rows that hold the live positions which this row's moves lead to.
    fn links(&mut self, row: u64, links: &mut Vec<Link>);

    /// Adds to `found`, which comes empty, the row's positions that have a move into one of the `targets`.
    ///
    /// The targets come in the order of their links, and empty ones may be left out.
    /// Only the `wanted` positions matter, and they are live: the other bits may be set or not.
    fn pre_image(&mut self, row: u64, targets: &[Target], wanted: &[u64], found: &mut [u64]);

    /// Appends the number of each position in a set, less the row's first number. Where several bits
    /// stand for one position or for symmetric ones, it is appended once.
    fn places(&mut self, row: u64, set: &[u64], places: &mut Vec<u32>);
}

/// The size of a row, and what the operations on rows need.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowShape {
    /// The numbers of the index in a row.
    pub numbers: usize,
    /// The words in a set of a row's positions.
    pub words: usize,
    /// The bytes of the tables that all workers share, which count against the memory cap.
    pub table_bytes: u64,
}

impl RowShape {
    /// Rows of this many `numbers`, held in this many `words`.
    pub fn new(numbers: usize, words: usize) -> Self {
        Self { numbers, words, table_bytes: 0 }
    }

    /// The same, for workers that share tables of this size.
    #[must_use]
    pub fn with_tables(self, table_bytes: u64) -> Self {
        Self { table_bytes, ..self }
    }
}

/// A row's live positions, by the kinds of move that they have. One may be in several masks.
#[derive(Debug)]
#[non_exhaustive]
pub struct MoveMasks<'a> {
    /// Some move ends the game, and its maker has won.
    pub winning: &'a mut [u64],
    /// Some move ends the game, and its maker has lost.
    pub losing: &'a mut [u64],
    /// Some move ends the game in a draw.
    pub drawing: &'a mut [u64],
    /// Some move leads to a live position.
    pub continuing: &'a mut [u64],
}

/// Some of a row's moves, which all lead into one row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Link {
    /// The row that they lead into.
    pub row: u64,
    /// Whatever tells the game which moves these are. It comes back in a [`Target`].
    pub label: u32,
}

/// Some live positions of the row that a [`Link`] leads into.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Target<'a> {
    /// The link's label.
    pub label: u32,
    /// The positions.
    pub set: &'a [u64],
}

/// Rules or a worker, with the winning and the losing moves exchanged.
pub(crate) struct MisereSets<T>(pub(crate) T);

impl<R: SetRules> SetRules for MisereSets<R> {
    fn shape(&self) -> RowShape {
        self.0.shape()
    }

    fn later_tiers(&self, tier: usize) -> Vec<usize> {
        self.0.later_tiers(tier)
    }

    fn worker(&self) -> Box<dyn SetWorker + '_> {
        Box::new(MisereSets(self.0.worker()))
    }
}

impl SetWorker for MisereSets<Box<dyn SetWorker + '_>> {
    fn masks(&mut self, row: u64, masks: &mut MoveMasks) {
        let MoveMasks { winning, losing, drawing, continuing } = masks;
        self.0.masks(row, &mut MoveMasks { winning: losing, losing: winning, drawing, continuing });
    }

    fn links(&mut self, row: u64, links: &mut Vec<Link>) {
        self.0.links(row, links);
    }

    fn pre_image(&mut self, row: u64, targets: &[Target], wanted: &[u64], found: &mut [u64]) {
        self.0.pre_image(row, targets, wanted, found);
    }

    fn places(&mut self, row: u64, set: &[u64], places: &mut Vec<u32>) {
        self.0.places(row, set, places);
    }
}
