//! How the game ends. Each end is tried for the player who is waiting, and then for the player to move.

use std::collections::BTreeMap;

use super::evaluate::{Grounder, Scope, scaled};
use super::{End, Formula, Lead, Reason, Role};
use crate::game::{Player, Text};
use crate::rules::source::Checked;
use crate::rules::syntax::tree::{Expr, Form, Line, Operator, Statement, Verdict};

/// A condition for each player, as it holds in any position and as it holds for one who has no move.
type Cases = [[Formula; 2]; 2];
type EndsByMover = [Vec<End>; 2];

impl<'a> Grounder<'a> {
    /// The ends of any position and those of one with no move, each by the player to move, and their reasons.
    pub(super) fn ends(&mut self) -> Checked<([EndsByMover; 2], Vec<Reason>)> {
        let mut ends: [EndsByMover; 2] = Default::default();
        let mut reasons = Vec::new();
        let mut lines = self.lines.clone();
        lines.retain(|line| condition_of(line).is_some());
        let verdict =
            |line: &Line| if let Statement::End(verdict, _) = line.statement { Some(verdict) } else { None };
        let are_one_end = |one: &&Line, other: &&Line| {
            verdict(one).is_some() && verdict(one) == verdict(other) && one.span.file == other.span.file
        };
        for run in lines.chunk_by(are_one_end) {
            let conditions = run.iter().filter_map(|line| condition_of(line));
            let cases = self.cases(&conditions.collect::<Vec<_>>())?;
            for (has_no_move, mover) in
                [0, 1].into_iter().flat_map(|case| Player::BOTH.map(|mover| (case, mover)))
            {
                let players = &[mover.opponent(), mover][has_no_move..];
                for &player in players {
                    let condition = cases[has_no_move][player.index()];
                    let results =
                        self.results(&run[0].statement, reasons.len() + player.index(), player, condition)?;
                    let ends = &mut ends[has_no_move][mover.index()];
                    // Nothing is left for a condition once an earlier end has the very same one.
                    if !ends.iter().any(|end| end.condition == condition) {
                        ends.extend(results.into_iter().filter(|end| end.condition != Formula::FALSE));
                    }
                }
            }
            let lead = self.lead(&run[0].statement)?;
            reasons.extend(Player::BOTH.map(|player| Reason {
                lead: lead.clone(),
                words:
                    run.iter().find_map(|line| line.reason.clone()).map(|words| Text::about(player, words)),
                lines: run.iter().filter_map(|line| Some(line.span.to(condition_of(line)?.span))).collect(),
            }));
        }
        Ok((ends, reasons))
    }

    fn lead(&mut self, statement: &'a Statement) -> Checked<Option<Lead>> {
        let Statement::Score { points, .. } = statement else { return Ok(None) };
        let mut weights: BTreeMap<Formula, i64> = BTreeMap::new();
        for (player, sign) in [(Player::First, 1), (Player::Second, -1)] {
            for (part, weight) in self.sum(points, &Scope::of(player))? {
                *weights.entry(part).or_default() += sign * weight;
            }
        }
        Ok(Some(
            weights.into_iter().filter(|&(part, weight)| part != Formula::FALSE && weight != 0).collect(),
        ))
    }

    fn results(
        &mut self,
        statement: &'a Statement,
        reason: usize,
        player: Player,
        condition: Formula,
    ) -> Checked<Vec<End>> {
        let end = |condition, winner| End { condition, winner, reason };
        Ok(match statement {
            Statement::End(Verdict::Win, _) => vec![end(condition, Some(player))],
            Statement::End(Verdict::Lose, _) => vec![end(condition, Some(player.opponent()))],
            Statement::Score { points, .. } => {
                let theirs = scaled(&self.sum(points, &Scope::of(player.opponent()))?, -1);
                let margin = [self.sum(points, &Scope::of(player))?, theirs].concat();
                let mut when = |comparison| {
                    let both = [condition, self.compared_with_zero(comparison, &margin)];
                    self.formulas.all(both)
                };
                let (ahead, behind) = (when(Operator::Greater), when(Operator::Less));
                vec![end(ahead, Some(player)), end(behind, Some(player.opponent())), end(condition, None)]
            }
            _ => vec![end(condition, None)],
        })
    }

    /// Several lines' conditions as one.
    fn cases(&mut self, conditions: &[&'a Expr]) -> Checked<Cases> {
        let mut cases = [[Formula::FALSE; 2]; 2];
        for (whole, player) in conditions.iter().flat_map(|&whole| Player::BOTH.map(|player| (whole, player)))
        {
            for alternative in alternatives(whole) {
                let (no_move, rest): (Vec<_>, Vec<_>) = alternative
                    .conjuncts()
                    .into_iter()
                    .partition(|conjunct| matches!(conjunct.form, Form::NoMove));
                let condition = self.at_some_cell(&rest, &Scope::of(player))?;
                let case = &mut cases[usize::from(!no_move.is_empty())][player.index()];
                *case = self.formulas.any([*case, condition]);
                self.note_use(whole.span, Role::End, [condition]);
            }
        }
        Ok(cases)
    }
}

fn condition_of(line: &Line) -> Option<&Expr> {
    match &line.statement {
        Statement::End(_, when) | Statement::Score { when, .. } => Some(when),
        _ => None,
    }
}

fn alternatives(expression: &Expr) -> Vec<&Expr> {
    match &expression.form {
        Form::Binary(Operator::Or, both) => both.iter().flat_map(alternatives).collect(),
        _ => vec![expression],
    }
}
