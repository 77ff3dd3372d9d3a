//! A rewrite's ground rules: what each of its matches tests and writes.

use hashbrown::HashMap;

use super::evaluate::{Grounder, Meaning, Scope};
use super::pattern::Match;
use super::{Formula, Next, Role, Rule, Term, Use, Values, Write, values_in};
use crate::rules::board::Slot;
use crate::rules::source::{Checked, Span};
use crate::rules::syntax::tree::{Effect, Expr, Form, Item, Part, Rewrite};

/// A ground rule whose condition is still one formula.
pub(super) struct Draft {
    pub condition: Formula,
    pub writes: Vec<(Slot, Write)>,
    pub named: Vec<Slot>,
    /// The last cell that it changes, or else the last that it covers.
    pub ends_at: Option<Slot>,
    pub next: Next,
}

impl Draft {
    /// A rule that changes nothing.
    pub(super) fn silent(condition: Formula, next: Next) -> Self {
        Self { condition, writes: Vec::new(), named: Vec::new(), ends_at: None, next }
    }
}

impl<'a> Grounder<'a> {
    /// A draft for each match. With `checks_counters`, none may take a counter out of its range.
    pub(super) fn drafts(
        &mut self,
        rewrite: &'a Rewrite,
        guard: Formula,
        checks_counters: bool,
        scope: &Scope<'a>,
    ) -> Checked<Vec<Draft>> {
        let (mut general, mut effects) = (vec![guard], Vec::<(Slot, Write)>::new());
        for effect in &rewrite.effects {
            let (slot, write, allowed) = self.effect(effect, scope)?;
            if effects.iter().any(|&(changed, _)| changed == slot) {
                return Err(effect
                    .counter
                    .span
                    .fault("this counter is changed twice in one step", "make it one change"));
            }
            let is_checked = checks_counters || matches!(write, Write::Put(_));
            general.push(self.formulas.holds(slot, if is_checked { allowed } else { !0 }));
            effects.push((slot, write));
        }
        let general = self.formulas.all(general);
        let mut drafts = Vec::new();
        match &rewrite.cells {
            None => drafts.push(Draft::silent(general, Next::Illegal)),
            Some((left, right)) => {
                let laid = self.lay(left, scope)?;
                let repeating = |parts: &[Part]| parts.iter().filter(|part| part.repeat.is_some()).count();
                if ![0, repeating(&left.parts)].contains(&repeating(right)) {
                    let mend =
                        "each repeated part on the right is as long as the one in the same order on the left";
                    return Err(rewrite
                        .span
                        .fault("the two sides have different numbers of repeated parts", mend));
                }
                for start in self.board.slots() {
                    for found in self.matches(&laid, start)? {
                        drafts.push(self.draft(&found, right, general, rewrite.span, scope)?);
                    }
                }
            }
        }
        drafts.retain(|draft| draft.condition != Formula::FALSE);
        for draft in &mut drafts {
            draft.writes.extend(&effects);
            draft.writes.sort_unstable();
        }
        self.note_use(rewrite.span, Role::Rewrite, drafts.iter().map(|draft| draft.condition));
        Ok(drafts)
    }

    pub(super) fn note_use(&mut self, span: Span, role: Role, conditions: impl IntoIterator<Item = Formula>) {
        self.uses
            .entry(span)
            .or_insert(Use { span, role, conditions: Vec::new() })
            .conditions
            .extend(conditions);
    }

    /// The counter, its change, and the values from which that keeps it in range.
    fn effect(&mut self, effect: &'a Effect, scope: &Scope<'a>) -> Checked<(Slot, Write, Values)> {
        let (slot, amount) = (self.counter_slot(&effect.counter, scope)?, self.fixed(&effect.amount, scope)?);
        let range = self.formulas.range(slot);
        let is_in_range = |number: i64| (0..128).contains(&number) && range >> number & 1 == 1;
        let Some(sign) = effect.sign else {
            return Ok((slot, Write::Put(amount as u8), if is_in_range(amount) { range } else { 0 }));
        };
        let change = (sign * amount).clamp(-128, 128);
        let allowed = values_in(range).filter(|&value| is_in_range(i64::from(value) + change));
        Ok((slot, Write::Add(change as i16), allowed.fold(0, |allowed, value| allowed | 1 << value)))
    }

    fn counter_slot(&self, counter: &Expr, scope: &Scope) -> Checked<Slot> {
        match &counter.form {
            Form::Your(inner) => return self.counter_slot(inner, &Scope::of(scope.player.opponent())),
            Form::Name(name) => {
                if let Some(Meaning::Counter(slots)) = self.names.get(name.as_str()) {
                    return Ok(slots[scope.player.index()]);
                }
            }
            _ => {}
        }
        Err(counter
            .span
            .fault("this is not a counter", "declare one, as in `counter hand = 3`; cells change by `->`"))
    }

    fn draft(
        &mut self,
        found: &Match<'a>,
        right: &'a [Part],
        general: Formula,
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<Draft> {
        let mut repeats = found.repeats.iter();
        let spread = |part: &'a Part| {
            let times = part.repeat.as_ref().and_then(|_| repeats.next()).copied().unwrap_or(1);
            part.items.iter().cycle().take(times * part.items.len())
        };
        let after: Vec<&Item> = right.iter().flat_map(spread).collect();
        if after.len() != found.cells.len() {
            let message = format!(
                "the left side covers {} here, and the right side {}",
                cells_text(found.cells.len()),
                after.len()
            );
            return Err(span.fault(message, "write each cell on both sides of `->`; `?` leaves one as it is"));
        }
        let mut writes = self.cell_writes(found, &after, scope)?;
        let condition = self.formulas.all(found.cells.iter().map(|&(.., asked)| asked).chain([general]));
        let changed: Vec<Slot> = writes.iter().map(|&(cell, _)| cell).collect();
        let ends_at = changed.last().or(found.cells.last().map(|(cell, ..)| cell)).copied();
        let mut named = match changed[..] {
            [first, .., last] if !found.is_shape => vec![first, last],
            _ => changed,
        };
        if writes.iter().all(|(_, write)| *write == writes[0].1) {
            named.sort_unstable();
        }
        writes.sort_unstable();
        Ok(Draft { condition, writes, named, ends_at, next: Next::Illegal })
    }

    /// What a cell may hold where a formula does.
    fn allowed(&self, formula: Formula, cell: Slot) -> Values {
        let tests =
            self.formulas.conjuncts(formula).into_iter().filter_map(|part| match *self.formulas.term(part) {
                Term::Holds(tested, values) if tested == cell => Some(values),
                _ => None,
            });
        tests.fold(self.formulas.range(cell), |allowed, values| allowed & values)
    }

    /// The changes to a match's cells, in the pattern's order. An item on the right that is not one piece
    /// stands for what a like item on the left matched.
    fn cell_writes(
        &mut self,
        found: &Match<'a>,
        after: &[&'a Item],
        scope: &Scope<'a>,
    ) -> Checked<Vec<(Slot, Write)>> {
        let before: Vec<Values> =
            found.cells.iter().map(|&(cell, _, asked)| self.allowed(asked, cell)).collect();
        let (mut is_taken, mut writes) = (vec![false; before.len()], Vec::new());
        for (place, (&(cell, ..), item)) in found.cells.iter().zip(after).enumerate() {
            let asked = self.region(&item.test, scope)?[usize::from(cell)];
            let named = if let Term::Holds(tested, values) = *self.formulas.term(asked) {
                values * Values::from(tested == cell)
            } else {
                0
            };
            let is_spelt_alike = |source: usize| found.cells[source].1.spelling == item.spelling;
            let has_twin = (0..before.len()).any(is_spelt_alike);
            // A twin's condition may name one piece on this cell, and have matched another where it stood.
            let is_one_piece = named.is_power_of_two()
                && (0..before.len()).all(|source| !is_spelt_alike(source) || before[source] == named);
            let is_source = |&source: &usize| match &item.test.form {
                _ if has_twin => is_spelt_alike(source),
                Form::Anything => source == place,
                _ => before[source] & !named == 0,
            };
            let source = (0..before.len()).filter(is_source).find(|&source| !is_taken[source]);
            let values = match source {
                _ if is_one_piece => named,
                Some(source) if source == place => {
                    is_taken[source] = true;
                    continue;
                }
                Some(source) => {
                    is_taken[source] = true;
                    before[source]
                }
                None => {
                    let mend = "name one kind of piece, or repeat an item of the left side, no more often than it stands there";
                    return Err(item.test.span.fault("it is not clear which piece this is", mend));
                }
            };
            match source.filter(|_| !values.is_power_of_two()) {
                Some(source) => writes.push((cell, Write::From(found.cells[source].0))),
                None if values == before[place] => {}
                None => writes.push((cell, Write::Put(values.trailing_zeros() as u8))),
            }
        }
        Ok(writes)
    }

    /// Drafts that do the same become one rule, so that no move is listed twice.
    pub(super) fn rules(&mut self, drafts: Vec<Draft>) -> Vec<Rule> {
        let (mut places, mut merged) = (HashMap::new(), Vec::<(Draft, Vec<Formula>)>::new());
        for draft in drafts {
            let place = *places.entry((draft.writes.clone(), draft.next)).or_insert(merged.len());
            let condition = draft.condition;
            if place == merged.len() {
                merged.push((draft, Vec::new()));
            }
            merged[place].1.push(condition);
        }
        let rule = |(Draft { writes, named, next, .. }, conditions)| {
            let condition = self.formulas.any_factored(conditions);
            let (tests, guard) = self.formulas.split(condition);
            Rule { tests, guard, writes, next, named }
        };
        let mut rules: Vec<Rule> = merged.into_iter().map(rule).collect();
        // A guard that fails then rules out its neighbours in the list with it.
        rules.sort_by_key(|rule| rule.guard);
        rules
    }
}

fn cells_text(count: usize) -> String {
    format!("{count} {}", if count == 1 { "cell" } else { "cells" })
}
