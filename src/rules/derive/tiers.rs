//! Tiers, from a potential: weights on what the slots hold, whose total no step lowers.
//!
//! Candidate measures (counts of pieces, counters, how far pieces have advanced) are taken greedily. One is
//! kept if it is monotone on all the steps that no earlier one raises, and those outweigh it on the others.

use std::collections::BTreeSet;

use super::Symmetries;
use crate::game::Player;
use crate::rules::board::Slot;
use crate::rules::ground::{Action, Ground, Look, Rule, Write, values_in};

/// A weight for each value of each slot.
pub(in crate::rules) type Weights = Vec<Vec<i64>>;

/// Some writes of a rule that take effect together.
#[derive(Clone, Copy)]
pub(super) struct Effect<'a> {
    rule: &'a Rule,
    writes: &'a [(Slot, Write)],
}

pub(super) struct Measure {
    pub name: String,
    pub weights: Weights,
    pub is_advance: bool,
}

#[derive(Debug)]
pub(in crate::rules) struct Potential {
    /// No weight is negative, and no total is past 32 bits.
    pub weights: Weights,
    /// The names of its measures.
    pub measures: Vec<String>,
    /// Whether some pieces can never go back.
    pub has_advance: bool,
}

pub(super) fn weights_of(ground: &Ground, weight: impl Fn(Slot, u8) -> i64) -> Weights {
    let of_slot =
        |slot| (0..=ground.formulas.range(slot).ilog2() as u8).map(|value| weight(slot, value)).collect();
    ground.slots().map(of_slot).collect()
}

/// How far the totals of some weights can be apart.
pub(super) fn spread(weights: &Weights) -> i64 {
    let spread = |weights: &Vec<i64>| weights.iter().max().unwrap_or(&0) - weights.iter().min().unwrap_or(&0);
    weights.iter().map(spread).sum()
}

/// A stage's effects. The matches of an `every` step may overlap, so each of its writes counts alone.
pub(super) fn effects<'a>(action: &Action, rule: &'a Rule) -> impl Iterator<Item = Effect<'a>> + use<'a> {
    let together = if matches!(action, Action::ApplyAll(..)) { 1 } else { rule.writes.len().max(1) };
    rule.writes.chunks(together).map(move |writes| Effect { rule, writes })
}

impl Effect<'_> {
    /// The least by which it changes a total.
    pub(super) fn least_gain(&self, ground: &Ground, weights: &Weights) -> i64 {
        let weight = |slot: Slot, value: u8| weights[usize::from(slot)][usize::from(value)];
        let gain = |&(slot, write): &(Slot, Write)| {
            let range = ground.formulas.range(slot);
            let by_old_value = |old: u8| match write {
                Write::Add(change) => {
                    let new =
                        (i16::from(old) + change).clamp(range.trailing_zeros() as i16, range.ilog2() as i16);
                    weight(slot, new as u8) - weight(slot, old)
                }
                _ => self.rule.destination(slot).map_or(0, |to| weight(to, old)) - weight(slot, old),
            };
            let put = if let Write::Put(value) = write { weight(slot, value) } else { 0 };
            put + values_in(ground.tested(self.rule, slot)).map(by_old_value).min().unwrap_or(0)
        };
        self.writes.iter().map(gain).sum()
    }
}

/// Each is followed by its negative.
pub(super) fn measures(ground: &Ground) -> Vec<Measure> {
    let of_pieces = |name: &str, is_advance, weight: &dyn Fn(Slot, &Look) -> i64| {
        let weight = |slot, value| {
            ground.pieces.look(value).filter(|_| ground.is_cell(slot)).map_or(0, |look| weight(slot, look))
        };
        Measure { name: name.to_owned(), weights: weights_of(ground, weight), is_advance }
    };
    let mut measures = Vec::new();
    for name in ground.counters.iter().map(|counter| &counter.name).collect::<BTreeSet<_>>() {
        let is_counted =
            |slot| ground.counter_slots().any(|(own, counter)| own == slot && counter.name == *name);
        let weights = weights_of(ground, |slot, value| if is_counted(slot) { value.into() } else { 0 });
        measures.push(Measure { name: format!("`{name}`"), weights, is_advance: false });
    }
    measures.push(of_pieces("the number of pieces", false, &|_, _| 1));
    for (value, piece) in ground.pieces.all() {
        let name = format!("the number of `{}`", piece.name);
        if piece.owner != Some(Player::Second) {
            measures.push(of_pieces(&name, false, &|_, look| (look.kind == piece.kind).into()));
        }
        if piece.owner.is_some() {
            measures.push(of_pieces(&name, false, &|_, look| {
                (look.symbol == ground.pieces.symbol(value)).into()
            }));
        }
    }
    for axis in [1, 0, 2].into_iter().filter(|&axis| ground.board.size[axis] > 1) {
        for (_, piece) in ground.pieces.all() {
            let place =
                |cell, look: &Look| ground.board.cell(cell).at[axis] * i64::from(look.symbol == piece.symbol);
            measures.push(of_pieces("how far pieces have advanced", true, &place));
        }
    }
    let with_negative = |measure: Measure| {
        let weights =
            measure.weights.iter().map(|weights| weights.iter().map(|weight| -weight).collect()).collect();
        [Measure { name: measure.name.clone(), weights, ..measure }, measure]
    };
    measures.into_iter().flat_map(with_negative).collect()
}

/// The sum of the images of some weights, in its lowest terms, with 0 for the least weight of each slot.
fn symmetrised(ground: &Ground, symmetries: &Symmetries, weights: &Weights) -> Weights {
    let total = |slot, value| {
        let images = symmetries.all.iter().map(|symmetry| (symmetry.slot(slot), symmetry.value(slot, value)));
        images.map(|(slot, value)| weights[usize::from(slot)][usize::from(value)]).sum()
    };
    let mut sums = weights_of(ground, total);
    for sums in &mut sums {
        let least = sums.iter().copied().min().unwrap_or(0);
        sums.iter_mut().for_each(|sum| *sum -= least);
    }
    let divisor = sums.iter().flatten().fold(0, |divisor, &sum| num_integer::gcd(divisor, sum)).max(1);
    sums.iter_mut().flatten().for_each(|sum| *sum /= divisor);
    sums
}

impl Potential {
    pub(in crate::rules) fn of(ground: &Ground, symmetries: &Symmetries) -> Self {
        let mut seen = hashbrown::HashSet::new();
        let all = ground
            .stages
            .iter()
            .flat_map(|stage| stage.rules().flat_map(|rule| effects(&stage.action, rule)));
        let mut level: Vec<Effect> =
            all.filter(|effect| seen.insert((&effect.rule.tests, effect.writes))).collect();
        let mut candidates = measures(ground);
        candidates
            .iter_mut()
            .for_each(|measure| measure.weights = symmetrised(ground, symmetries, &measure.weights));
        // Each measure that is kept, with the effects that it surely raises.
        let mut kept: Vec<(&Measure, Vec<Effect>)> = Vec::new();
        while let Some(measure) = candidates.iter().find(|measure| {
            let mut gains = level.iter().map(|effect| effect.least_gain(ground, &measure.weights));
            gains.try_fold(false, |rises, gain| (gain >= 0).then_some(rises || gain > 0)) == Some(true)
        }) {
            kept.push((
                measure,
                level.extract_if(.., |effect| effect.least_gain(ground, &measure.weights) > 0).collect(),
            ));
        }
        // What the other steps only sometimes raise, such as a push that may add a piece, still splits the tiers.
        for [measure, negative] in
            candidates.as_chunks().0.iter().flat_map(|[one, other]| [[one, other], [other, one]])
        {
            let never_falls = |measure: &Measure| {
                level.iter().all(|effect| effect.least_gain(ground, &measure.weights) >= 0)
            };
            if never_falls(measure)
                && !never_falls(negative)
                && kept.iter().all(|(known, _)| known.weights != measure.weights)
            {
                kept.push((measure, Vec::new()));
            }
        }
        let has_advance = kept.iter().any(|(measure, _)| measure.is_advance);
        let mut sums =
            (0..=kept.len()).rev().filter_map(|count| Some((combined(ground, &kept[..count])?, count)));
        let (weights, count) = sums.next().unwrap_or_default();
        let mut measures: Vec<String> =
            kept[..count].iter().map(|(measure, _)| measure.name.clone()).collect();
        measures.dedup();
        Self { weights, measures, has_advance }
    }
}

/// A sum of measures, each weighted to make up for what the later ones lose where it gains. `None` if that is too large.
fn combined(ground: &Ground, kept: &[(&Measure, Vec<Effect>)]) -> Option<Weights> {
    let mut total = weights_of(ground, |_, _| 0);
    for (measure, raised) in kept.iter().rev() {
        let needed = |effect: &Effect| {
            -effect.least_gain(ground, &total).min(0) / effect.least_gain(ground, &measure.weights) + 1
        };
        let factor = raised.iter().map(needed).max().unwrap_or(1);
        for (sum, weight) in total.iter_mut().flatten().zip(measure.weights.iter().flatten()) {
            *sum += factor * weight;
        }
        i32::try_from(spread(&total)).ok()?;
    }
    Some(total)
}
