//! Sums of impartial games. By the Sprague–Grundy theorem, a position's Grundy value is the XOR of its parts' values.

mod heaps;
mod parts;

use serde::Serialize;

pub use heaps::HeapValues;

use crate::error::Result;
use crate::game::capability::{OctalHeaps, Splitting, octal_moves};
use crate::game::{AnyMove, AnyPosition, Game, legal_moves};
use crate::runtime::allowance::{Allowance, Halt, unless_spent};
use parts::PartSolver;

/// A position as the sum of its parts. It is won if its Grundy value is not 0, in a number of plies that no sum tells.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Sum {
    /// The XOR of the parts' Grundy values.
    pub grundy: u32,
    /// The parts that still have a move.
    pub parts: Vec<Part>,
    /// A move to Grundy value 0, if there is one.
    pub winning_move: Option<AnyMove>,
    /// If they were asked for, all the moves in the game's order, each with the Grundy value that it leads to.
    pub moves: Vec<(AnyMove, u32)>,
    /// The parts that were expanded.
    pub nodes: u64,
}

/// An independent part of a position.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "api", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Part {
    /// What it is made of, in the game's notation.
    pub name: String,
    /// Its Grundy value.
    pub grundy: u32,
}

impl Part {
    /// Some parts and their values in a line: `1-5 (4), 7-8 (2)`.
    pub fn list_text(parts: &[Self]) -> String {
        let parts: Vec<_> = parts.iter().map(|part| format!("{} ({})", part.name, part.grundy)).collect();
        parts.join(", ")
    }
}

/// Sums, compiled for each game. Every [`Game`] has it.
pub trait AddParts {
    /// `None` if the game offers no parts, or the allowance is spent first. `heaps` may come from another variant.
    #[doc(hidden)]
    fn add_parts(
        &self,
        position: &AnyPosition,
        every_move: bool,
        heaps: &mut HeapValues,
        allowance: &mut Allowance,
    ) -> Result<Option<Sum>>;
}

impl<G: Game> AddParts for G {
    fn add_parts(
        &self,
        position: &AnyPosition,
        every_move: bool,
        heaps: &mut HeapValues,
        allowance: &mut Allowance,
    ) -> Result<Option<Sum>> {
        let Some(splitting) = Splitting::of(self) else { return Ok(None) };
        let position = position.of::<G>();
        let sum = match &splitting.heaps {
            Some(octal) => {
                let mut solver =
                    HeapSolver { game: self, splitting: &splitting, octal: &**octal, heaps, allowance };
                add(self, &splitting, position, every_move, &mut solver)
            }
            None => add(
                self,
                &splitting,
                position,
                every_move,
                &mut PartSolver::new(self, &*splitting.parts, allowance),
            ),
        };
        Ok(unless_spent(sum)?.map(|sum| Sum { nodes: allowance.nodes, ..sum }))
    }
}

/// A way to find Grundy values.
trait Solver<G: Game> {
    fn value_of_part(&mut self, part: &G::Position, size: u32) -> Result<u32, Halt>;

    /// `grundy` is the position's value, which is not 0, and its parts have been solved.
    fn winning_move(&mut self, position: &G::Position, grundy: u32) -> Result<Option<G::Move>, Halt>;
}

fn add<G: Game>(
    game: &G,
    splitting: &Splitting<G>,
    position: &G::Position,
    every_move: bool,
    solver: &mut dyn Solver<G>,
) -> Result<Sum, Halt> {
    let erased = |chosen| AnyMove {
        text: game.move_text(position, chosen),
        after: AnyPosition::new(game.play(position, chosen)),
    };
    let mut parts = Vec::new();
    for (part, size) in splitting.list(game, position).iter().filter(|(part, _)| game.outcome(part).is_none())
    {
        parts.push(Part { name: splitting.parts.name(part), grundy: solver.value_of_part(part, *size)? });
    }
    let grundy = parts.iter().fold(0, |sum, part| sum ^ part.grundy);
    let winning_move = if grundy == 0 { None } else { solver.winning_move(position, grundy)?.map(erased) };
    let mut moves = Vec::new();
    for played in if every_move { legal_moves(game, position) } else { Vec::new() }.into_iter().map(erased) {
        let mut left = 0;
        for (part, size) in splitting.list(game, played.after.of::<G>()) {
            left ^= solver.value_of_part(&part, size)?;
        }
        moves.push((played, left));
    }
    Ok(Sum { grundy, parts, winning_move, moves, nodes: 0 })
}

impl<G: Game> Solver<G> for PartSolver<'_, '_, G> {
    fn value_of_part(&mut self, part: &G::Position, size: u32) -> Result<u32, Halt> {
        self.grundy_value(part, size)
    }

    fn winning_move(&mut self, position: &G::Position, _: u32) -> Result<Option<G::Move>, Halt> {
        self.move_to_zero(position)
    }
}

struct HeapSolver<'a, 'j, G: Game> {
    game: &'a G,
    splitting: &'a Splitting<'a, G>,
    octal: &'a dyn OctalHeaps<G::Position, G::Move>,
    heaps: &'a mut HeapValues,
    allowance: &'a mut Allowance<'j>,
}

impl<G: Game> Solver<G> for HeapSolver<'_, '_, G> {
    fn value_of_part(&mut self, _: &G::Position, size: u32) -> Result<u32, Halt> {
        Ok(self.heaps.up_to(size, self.octal.digits(), self.allowance)?[size as usize])
    }

    fn winning_move(&mut self, position: &G::Position, grundy: u32) -> Result<Option<G::Move>, Halt> {
        for (_, size) in self.splitting.list(self.game, position) {
            let values = self.heaps.up_to(size, self.octal.digits(), self.allowance)?;
            let (wanted, mut found) = (values[size as usize] ^ grundy, None);
            octal_moves(self.octal.digits(), size, |left| {
                if found.is_none() && values[left[0] as usize] ^ values[left[1] as usize] == wanted {
                    found = Some(left);
                }
            });
            if let Some(left) = found {
                return Ok(Some(self.octal.move_leaving(position, size, left)));
            }
        }
        Ok(None)
    }
}
