//! A winning strategy: one move wherever the winner is to move, and every reply of the loser's.
//!
//! It always wins fastest, so remoteness falls along every edge. It is built from the most remote
//! positions down, which lets all those of one remoteness agree on where to go next.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::game::{AnyMove, AnyPosition, AnyRules, Player, Value};
use crate::probe::Solution;
use crate::runtime::Job;
use crate::text::grouped;

/// The usual limit on a strategy's positions. Each takes about a kilobyte.
pub const MOST_STRATEGY_POSITIONS: usize = 1_000_000;

/// A winning strategy as a graph, in which symmetric positions are one.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Strategy {
    /// Who wins from the root.
    pub winner: Player,
    /// The live positions. The first is the root.
    pub positions: Vec<StrategyPosition>,
    #[serde(skip)]
    ids: HashMap<Class, usize>,
}

/// A position of a [`Strategy`].
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct StrategyPosition {
    /// Its place in [`Strategy::positions`].
    pub id: usize,
    /// The position in the game's notation.
    pub position: String,
    /// Whose turn it is.
    pub to_move: Player,
    /// A win where the winner is to move, and otherwise a loss.
    #[serde(flatten)]
    pub value: Value,
    /// The winner's one move, or all of the loser's, those that hold out longest first.
    pub moves: Vec<StrategyMove>,
}

/// A move of a [`StrategyPosition`].
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct StrategyMove {
    /// The move in the game's notation.
    #[serde(rename = "move")]
    pub text: String,
    /// The loser's other moves that lead to a symmetric position, or that also end the game.
    pub also: Vec<String>,
    /// Its value for the player who makes it.
    #[serde(flatten)]
    pub value: Value,
    /// The id of the position that it leads to, up to symmetry. None if it ends the game.
    pub to: Option<usize>,
}

type Class = Vec<u8>;

/// A move that the strategy may take in, and where it leads unless it ends the game.
struct Choice {
    text: String,
    value: Value,
    next: Option<(Class, AnyPosition)>,
}

fn class_of(rules: &dyn AnyRules, position: &AnyPosition) -> Option<Class> {
    rules.result(position).is_none().then(|| rules.class_identity(position))
}

/// The fastest winning moves of a won position, or all moves of a lost one.
fn choices(solution: &Solution, position: &AnyPosition, value: Value) -> Result<Vec<Choice>> {
    let rules = solution.rules();
    if value == Value::Win(1) {
        // Most positions are these, and they need no table.
        let mover = Some(rules.player_to_move(position));
        let wins =
            |legal: &AnyMove| rules.result(&legal.after).is_some_and(|outcome| outcome.winner() == mover);
        let winning = rules.legal_moves(position).into_iter().find(wins);
        return Ok(winning.into_iter().map(|legal| Choice { text: legal.text, value, next: None }).collect());
    }
    let moves = solution.probe(position)?.moves.into_iter();
    let kept = moves.filter(|valued| value < Value::Draw || valued.value == value).map(|valued| Choice {
        next: class_of(rules, &valued.after).map(|class| (class, valued.after)),
        text: valued.text,
        value: valued.value,
    });
    Ok(kept.collect())
}

struct Builder<'a> {
    rules: &'a dyn AnyRules,
    strategy: Strategy,
    most_positions: usize,
    /// The positions that have no moves yet, by remoteness.
    waiting: BTreeMap<u32, Vec<(usize, AnyPosition)>>,
}

impl Builder<'_> {
    fn include(&mut self, class: Class, position: AnyPosition, value: Value) -> Result<usize> {
        let Strategy { positions, ids, .. } = &mut self.strategy;
        let id = *ids.entry(class).or_insert(positions.len());
        if id == positions.len() {
            if id == self.most_positions {
                return Err(Error::TooLarge(format!(
                    "the strategy has more than {} positions; start it from a later position",
                    grouped(id)
                )));
            }
            let (text, to_move) =
                (self.rules.write_position(&position), self.rules.player_to_move(&position));
            positions.push(StrategyPosition { id, position: text, to_move, value, moves: Vec::new() });
            self.waiting.entry(value.remoteness().unwrap_or(0)).or_default().push((id, position));
        }
        Ok(id)
    }

    fn add_move(&mut self, id: usize, Choice { text, value, next }: Choice) -> Result<()> {
        let mut to = None;
        if let Some((class, after)) = next {
            let plies = value.remoteness().unwrap_or(1) - 1;
            let extra_turn = self.rules.player_to_move(&after) == self.strategy.positions[id].to_move;
            let is_won = (value > Value::Draw) == extra_turn;
            to = Some(self.include(
                class,
                after,
                if is_won { Value::Win(plies) } else { Value::Loss(plies) },
            )?);
        }
        add_folded(&mut self.strategy.positions[id].moves, text, value, to);
        Ok(())
    }

    /// Gives the positions of one remoteness their moves. The winner goes where the strategy already
    /// is, else where most of the others can go too, else where the loser has the fewest moves.
    fn add_moves(&mut self, level: Vec<(usize, Vec<Choice>)>) -> Result<()> {
        let mut demand: HashMap<Class, u32> = HashMap::new();
        for (class, _) in
            level.iter().flat_map(|(_, choices)| choices).filter_map(|choice| choice.next.as_ref())
        {
            *demand.entry(class.clone()).or_default() += 1;
        }
        let (mut won, lost): (Vec<_>, Vec<_>) =
            level.into_iter().partition(|(id, _)| self.strategy.positions[*id].value > Value::Draw);
        for (id, choices) in lost {
            choices.into_iter().try_for_each(|choice| self.add_move(id, choice))?;
        }
        // Those with no choice go first, so that the others can follow them.
        won.sort_by_key(|(_, choices)| choices.len());
        for (id, choices) in won {
            let cost = |choice: &Choice| {
                let new = choice.next.as_ref().filter(|(class, _)| !self.strategy.ids.contains_key(class));
                new.map(|(class, after)| (Reverse(demand[class]), self.rules.legal_moves(after).len()))
            };
            let cheapest = choices.into_iter().min_by_key(cost);
            cheapest.into_iter().try_for_each(|choice| self.add_move(id, choice))?;
        }
        Ok(())
    }
}

fn add_folded(moves: &mut Vec<StrategyMove>, text: String, value: Value, to: Option<usize>) {
    match moves.iter_mut().find(|earlier| earlier.to == to) {
        Some(earlier) => earlier.also.push(text),
        None => moves.push(StrategyMove { text, also: Vec::new(), value, to }),
    }
}

/// A strategy for whoever wins from `root`. It fails if the position is drawn or finished, or once
/// the strategy has more than `most_positions`.
pub fn strategy(
    solution: &Solution,
    root: &AnyPosition,
    most_positions: usize,
    job: &Job,
) -> Result<Strategy> {
    let rules = solution.rules();
    let class = class_of(rules, root).ok_or_else(|| Error::invalid("the game is already over"))?;
    let value = solution.evaluate(root)?.value;
    let winner = match value {
        Value::Win(_) => rules.player_to_move(root),
        Value::Loss(_) => rules.player_to_move(root).opponent(),
        Value::Draw => {
            return Err(Error::invalid("the position is a draw, so nobody has a winning strategy"));
        }
    };
    let strategy = Strategy { winner, positions: Vec::new(), ids: HashMap::new() };
    let mut builder = Builder { rules, strategy, most_positions, waiting: BTreeMap::new() };
    builder.include(class, root.clone(), value)?;
    job.begin("Building the strategy, positions", None);
    while let Some((_, level)) = builder.waiting.pop_last() {
        let positions = &builder.strategy.positions;
        let level = level.into_par_iter().map(|(id, position)| {
            job.advance(1)?;
            Ok((id, choices(solution, &position, positions[id].value)?))
        });
        builder.add_moves(level.collect::<Result<_>>()?)?;
    }
    Ok(builder.strategy)
}

impl Strategy {
    /// The strategy at a position of real play: the entry that stands for it, with the position and
    /// its moves written as they are on this board. None if the strategy does not pass through it.
    pub fn at(&self, rules: &dyn AnyRules, position: &AnyPosition) -> Option<StrategyPosition> {
        let entry = &self.positions[*self.ids.get(&class_of(rules, position)?)?];
        let to_move = rules.player_to_move(position);
        let is_won = entry.value > Value::Draw;
        let winner = if is_won { to_move } else { to_move.opponent() };
        let mut moves = Vec::new();
        let legal = rules.legal_moves(position).into_iter().filter_map(|legal| {
            let to = match rules.result(&legal.after) {
                Some(outcome) => (outcome.winner() == Some(winner)).then_some(None)?,
                None => Some(*self.ids.get(&rules.class_identity(&legal.after))?),
            };
            // Symmetric positions may differ in whose turn it is, and then so do the moves' values.
            let keeps_it = to.is_none_or(|to| {
                (self.positions[to].value > Value::Draw) == (rules.player_to_move(&legal.after) == winner)
            });
            Some((legal.text, entry.moves.iter().find(|stored| stored.to == to && keeps_it)?))
        });
        for (text, stored) in legal.take(if is_won { 1 } else { usize::MAX }) {
            add_folded(&mut moves, text, stored.value, stored.to);
        }
        moves.sort_by_key(|each| Reverse(each.value));
        Some(StrategyPosition { position: rules.write_position(position), to_move, moves, ..*entry })
    }
}
