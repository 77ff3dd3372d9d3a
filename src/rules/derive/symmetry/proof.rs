//! The proof of a symmetry: every formula has its image among the formulas, and the stages of a turn are bisimilar.

use hashbrown::{HashMap, HashSet};

use super::Symmetry;
use crate::game::Player;
use crate::rules::board::Slot;
use crate::rules::ground::{Action, End, Formula, Ground, Group, Next, Rule, Term, Values, Write};

pub(super) struct Prover<'a> {
    ground: &'a Ground,
    formulas: Vec<Formula>,
    size: u64,
}

impl<'a> Prover<'a> {
    pub(super) fn new(ground: &'a Ground) -> Self {
        let formulas = ground.formulas_in_use();
        let parts = formulas.iter().map(|&formula| 1 + ground.formulas.term(formula).parts().len() / 8);
        let size = (parts.sum::<usize>() + ground.rules().count() + ground.stages.len()) as u64;
        Self { ground, formulas, size }
    }

    /// How much there is to a proof.
    pub(super) fn size(&self) -> u64 {
        self.size
    }

    pub(super) fn proves(&self, symmetry: &Symmetry) -> bool {
        let ground = self.ground;
        let images = vec![Formula::FALSE; ground.formulas.terms().len()];
        let mut proof = Proof { ground, symmetry, images, paired: HashSet::new(), waiting: Vec::new() };
        let keeps_range = |slot| ground.formulas.range(slot) == ground.formulas.range(symmetry.slot(slot));
        ground.slots().all(keeps_range)
            && proof.map_formulas(&self.formulas).is_some()
            && proof.maps_ends()
            && proof.maps_turns()
    }
}

struct Proof<'a> {
    ground: &'a Ground,
    symmetry: &'a Symmetry,
    images: Vec<Formula>,
    /// The pairs of a stage and its image that are claimed, and those of them that are still to be shown.
    paired: HashSet<(usize, usize)>,
    waiting: Vec<(usize, usize)>,
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}

impl Proof<'_> {
    fn image(&self, formula: Formula) -> Formula {
        self.images[formula.index()]
    }

    fn map_formulas(&mut self, formulas: &[Formula]) -> Option<()> {
        for &formula in formulas {
            let all = |parts: &[Formula]| sorted(parts.iter().map(|&part| self.image(part)));
            let image = match self.ground.formulas.term(formula) {
                &Term::Holds(slot, values) => {
                    Term::Holds(self.symmetry.slot(slot), self.symmetry.values(slot, values))
                }
                Term::All(parts) => Term::All(all(parts)),
                Term::Any(parts) => Term::Any(all(parts)),
                &Term::Not(part) => Term::Not(self.image(part)),
                Term::AtLeast(parts, bound) => Term::AtLeast(
                    sorted(parts.iter().map(|&(part, weight)| (self.image(part), weight))),
                    *bound,
                ),
                Term::Joined(group) => Term::Joined(self.group(group)),
                Term::Connected(group) => Term::Connected(self.group(group)),
                &Term::Within(cell, joined) => Term::Within(self.symmetry.slot(cell), self.image(joined)),
            };
            self.images[formula.index()] = self.ground.formulas.find(&image)?;
        }
        Some(())
    }

    fn group(&self, group: &Group) -> Group {
        // The cell that goes to each cell.
        let mut sources = vec![0; group.members.len()];
        self.ground
            .board
            .slots()
            .for_each(|cell| sources[usize::from(self.symmetry.slot(cell))] = usize::from(cell));
        let region =
            |formulas: &Vec<Formula>| sources.iter().map(|&source| self.image(formulas[source])).collect();
        let neighbours =
            |&source: &usize| sorted(group.neighbours[source].iter().map(|&next| self.symmetry.slot(next)));
        let goals = sorted(group.goals.iter().map(region));
        Group { members: region(&group.members), neighbours: sources.iter().map(neighbours).collect(), goals }
    }

    fn maps_ends(&self) -> bool {
        let image = |end: &End| End {
            condition: self.image(end.condition),
            winner: end.winner.map(|winner| self.symmetry.player(winner)),
            ..*end
        };
        let lead = |end: &End| self.ground.reasons[end.reason].lead.as_ref();
        let sign = if self.symmetry.exchanges_players { -1 } else { 1 };
        let is_same = |(one, other): (End, &End)| {
            let counted = lead(&one)
                .map(|lead| sorted(lead.iter().map(|&(part, weight)| (self.image(part), sign * weight))));
            (one.condition, one.winner, counted.as_ref()) == (other.condition, other.winner, lead(other))
        };
        let maps = |ends: &[Vec<End>; 2], mover: Player| {
            let (own, images) = (&ends[mover.index()], &ends[self.symmetry.player(mover).index()]);
            own.len() == images.len() && own.iter().map(image).zip(images).all(is_same)
        };
        Player::BOTH
            .into_iter()
            .all(|mover| maps(&self.ground.ends, mover) && maps(&self.ground.ends_with_no_move, mover))
    }

    fn maps_turns(&mut self) -> bool {
        let ground = self.ground;
        for mover in Player::BOTH {
            let [root, image] =
                [mover, self.symmetry.player(mover)].map(|player| Next::Stage(ground.roots[player.index()]));
            self.claim(root, image);
        }
        while let Some((stage, image)) = self.waiting.pop() {
            let holds = match (&ground.stages[stage].action, &ground.stages[image].action) {
                (Action::Choose(lists), Action::Choose(images)) => {
                    lists.len() == images.len()
                        && lists.iter().zip(images).all(|(rules, images)| self.maps_rules(rules, images))
                }
                (Action::ApplyAll(rules, next), Action::ApplyAll(images, after)) => {
                    self.maps_rules(rules, images) && self.claim(*next, *after)
                }
                (
                    &Action::Branch { condition, yes, no },
                    &Action::Branch { condition: image, yes: if_so, no: if_not },
                ) => self.image(condition) == image && self.claim(yes, if_so) && self.claim(no, if_not),
                _ => false,
            };
            if !holds {
                return false;
            }
        }
        true
    }

    /// Claims that what follows one step has what follows another for its image.
    fn claim(&mut self, next: Next, image: Next) -> bool {
        let (Next::Stage(stage), Next::Stage(image)) = (next, image) else { return next == image };
        if self.paired.insert((stage, image)) {
            self.waiting.push((stage, image));
        }
        true
    }

    /// Whether the rules map one to one onto `images`.
    fn maps_rules(&mut self, rules: &[Rule], images: &[Rule]) -> bool {
        type Effect = (Vec<(Slot, Values)>, Formula, Vec<(Slot, Write)>);
        let symmetry = self.symmetry;
        let mut unmatched: HashMap<Effect, Vec<Next>> = HashMap::with_capacity(images.len());
        for image in images {
            unmatched
                .entry((image.tests.clone(), image.guard, image.writes.clone()))
                .or_default()
                .push(image.next);
        }
        let stages = &self.ground.stages;
        let place_in_text =
            |next| if let Next::Stage(stage) = next { Ok(stages[stage].span) } else { Err(next) };
        let write = |&(slot, write): &(Slot, Write)| {
            let image = match write {
                Write::Put(value) => Write::Put(symmetry.value(slot, value)),
                Write::From(source) => Write::From(symmetry.slot(source)),
                Write::Add(_) => write,
            };
            (symmetry.slot(slot), image)
        };
        let mut maps = |rule: &Rule| {
            let tests = sorted(
                rule.tests.iter().map(|&(slot, values)| (symmetry.slot(slot), symmetry.values(slot, values))),
            );
            let effect = (tests, self.image(rule.guard), sorted(rule.writes.iter().map(write)));
            let Some(nexts) = unmatched.get_mut(&effect).filter(|nexts| !nexts.is_empty()) else {
                return false;
            };
            let likeliest = nexts.iter().position(|&next| place_in_text(next) == place_in_text(rule.next));
            self.claim(rule.next, nexts.remove(likeliest.unwrap_or(0)))
        };
        rules.len() == images.len() && rules.iter().all(&mut maps)
    }
}
