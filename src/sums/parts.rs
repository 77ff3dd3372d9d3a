//! The Grundy value of a part, by asking of one number after another whether some move reaches it.
//!
//! One move answers yes, as in a search for a win, so most positions are never seen. Of a sum, only the smaller
//! parts need their values: the largest is asked whether it has the one value that would make up the total.
//! The idea is Lemoine and Viennot's, in "Nimbers are inevitable".

use std::ops::Range;

use hashbrown::HashMap;

use crate::error::Error;
use crate::game::capability::Parts;
use crate::game::fault::broken;
use crate::game::{Game, Key, Outcome, legal_moves};
use crate::runtime::allowance::{Allowance, Halt};

/// The search goes no deeper, so that it stays within a thread's stack.
const DEEPEST: u32 = 500;

/// What is known of a part's Grundy value.
#[derive(Clone, Copy)]
enum Known {
    Exactly(u32),
    /// A bit for each small number that it is not.
    NoneOf(u32),
}

impl Known {
    fn says_it_is(self, number: u32) -> Option<bool> {
        match self {
            Self::Exactly(value) => Some(value == number),
            Self::NoneOf(excluded) => (excluded & bit(number) != 0).then_some(false),
        }
    }
}

fn bit(number: u32) -> u32 {
    1u32.unbounded_shl(number)
}

/// A part in its standard form.
struct Shape<G: Game> {
    position: G::Position,
    key: G::Key,
    size: u32,
}

/// What a move leaves.
struct Remainder<G: Game> {
    chosen: G::Move,
    /// The XOR of the parts whose values are known.
    known: u32,
    /// The places of the others among the shapes, the largest last.
    open: Range<usize>,
}

/// What each of a position's moves leaves, the smallest first.
struct Remainders<G: Game> {
    each: Vec<Remainder<G>>,
    shapes: Vec<Shape<G>>,
}

pub(super) struct PartSolver<'a, 'j, G: Game> {
    game: &'a G,
    parts: &'a dyn Parts<G::Position>,
    known: HashMap<G::Key, Known>,
    allowance: &'a mut Allowance<'j>,
    depth: u32,
}

impl<'a, 'j, G: Game> PartSolver<'a, 'j, G> {
    pub(super) fn new(
        game: &'a G,
        parts: &'a dyn Parts<G::Position>,
        allowance: &'a mut Allowance<'j>,
    ) -> Self {
        Self { game, parts, known: HashMap::new(), allowance, depth: 0 }
    }

    pub(super) fn grundy_value(&mut self, part: &G::Position, size: u32) -> Result<u32, Halt> {
        self.value(&self.shape(part, size))
    }

    /// A move from a live position to Grundy value 0.
    pub(super) fn move_to_zero(&mut self, position: &G::Position) -> Result<Option<G::Move>, Halt> {
        let remainders = self.remainders(position, u32::MAX)?;
        self.move_reaching(&remainders, 0)
    }

    fn shape(&self, part: &G::Position, size: u32) -> Shape<G> {
        let position = self.parts.standard(part);
        Shape { key: self.game.key(&position), position, size }
    }

    fn known(&self, shape: &Shape<G>) -> Known {
        self.known.get(&shape.key).copied().unwrap_or(Known::NoneOf(0))
    }

    fn value(&mut self, shape: &Shape<G>) -> Result<u32, Halt> {
        loop {
            match self.known(shape) {
                Known::Exactly(value) => return Ok(value),
                Known::NoneOf(excluded) => self.learn(shape, excluded, None)?,
            }
        }
    }

    fn has_value(&mut self, shape: &Shape<G>, number: u32) -> Result<bool, Halt> {
        loop {
            let known = self.known(shape);
            match (known.says_it_is(number), known) {
                (None, Known::NoneOf(excluded)) => {
                    self.learn(shape, excluded, Some(number).filter(|&number| bit(number) != 0))?;
                }
                (answer, _) => return Ok(answer == Some(true)),
            }
        }
    }

    /// Finds a part's value, or only that it is not `doubted`.
    fn learn(&mut self, shape: &Shape<G>, excluded: u32, doubted: Option<u32>) -> Result<(), Halt> {
        self.allowance.visit()?;
        if self.depth == DEEPEST {
            return Err(Error::TooLarge(format!("a part may last for at most {DEEPEST} moves")).into());
        }
        let remainders = self.remainders(&shape.position, shape.size)?;
        self.depth += 1;
        let known = self.search(&remainders, excluded, doubted);
        self.depth -= 1;
        if self.known.len() == self.known.capacity() {
            // The old table and one twice its size are held together.
            let bytes = 4 * self.known.len() as u64 * (shape.key.footprint() + size_of::<Known>() + 1) as u64;
            if bytes > self.allowance.bytes {
                return Err(self
                    .allowance
                    .job
                    .out_of_memory(bytes / 3 * 4, "remembering the parts' values")
                    .into());
            }
        }
        self.known.insert(shape.key.clone(), known?);
        Ok(())
    }

    fn search(
        &mut self,
        remainders: &Remainders<G>,
        mut excluded: u32,
        doubted: Option<u32>,
    ) -> Result<Known, Halt> {
        let settled = remainders.each.iter().filter(|remainder| remainder.open.is_empty());
        excluded |= settled.fold(0, |reached, remainder| reached | bit(remainder.known));
        if let Some(doubted) = doubted
            && (excluded & bit(doubted) != 0 || self.move_reaching(remainders, doubted)?.is_some())
        {
            return Ok(Known::NoneOf(excluded | bit(doubted)));
        }
        let mut least = 0;
        while Some(least) != doubted
            && (excluded & bit(least) != 0 || self.move_reaching(remainders, least)?.is_some())
        {
            least += 1;
        }
        Ok(Known::Exactly(least))
    }

    fn move_reaching(&mut self, remainders: &Remainders<G>, number: u32) -> Result<Option<G::Move>, Halt> {
        for Remainder { chosen, known, open } in &remainders.each {
            let mut wanted = number ^ known;
            let is_reached = match remainders.shapes[open.clone()].split_last() {
                None => wanted == 0,
                Some((largest, smaller)) => {
                    for shape in smaller {
                        wanted ^= self.value(shape)?;
                    }
                    self.has_value(largest, wanted)?
                }
            };
            if is_reached {
                return Ok(Some(*chosen));
            }
        }
        Ok(None)
    }

    /// Every part that is left must be smaller than `size`.
    fn remainders(&self, position: &G::Position, size: u32) -> Result<Remainders<G>, Error> {
        let (game, moves) = (self.game, legal_moves(self.game, position));
        let (mut each, mut shapes) = (Vec::with_capacity(moves.len()), Vec::with_capacity(moves.len()));
        let mut left = Vec::new();
        for chosen in moves {
            let next = game.play(position, chosen);
            match game.outcome(&next) {
                None => self.parts.split(&next, &mut |part, size| left.push(self.shape(&part, size))),
                Some(outcome) if outcome == Outcome::Winner(game.to_move(position)) => {}
                Some(_) => {
                    return Err(broken(game, &next, "the game offers parts, yet the last move has not won"));
                }
            }
            left.sort_unstable_by(|one, other| (one.size, &one.key).cmp(&(other.size, &other.key)));
            let (first, mut known) = (shapes.len(), 0);
            for shape in left.drain(..) {
                if shape.size >= size {
                    return Err(broken(game, position, "a move leaves a part that is no smaller"));
                }
                match self.known(&shape) {
                    Known::Exactly(value) => known ^= value,
                    // Twins cancel, whatever they are worth.
                    _ if shapes[first..].last().is_some_and(|last: &Shape<G>| last.key == shape.key) => {
                        shapes.pop();
                    }
                    _ => shapes.push(shape),
                }
            }
            each.push(Remainder { chosen, known, open: first..shapes.len() });
        }
        each.sort_by_key(|remainder: &Remainder<G>| {
            shapes[remainder.open.clone()].last().map(|largest| largest.size)
        });
        Ok(Remainders { each, shapes })
    }
}
