//! Moves as the steps of a sweep, and what each step does to the rows of each class.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::cells::Weight;
use super::circuit::{INNER, Node, OUTER};
use super::gates::{Gates, ones};
use super::kernels::{Kernels, LANES, Shuffles};
use super::numbering::Numbering;
use super::ruleset::{Move, OUTCOMES, Part};
use super::truth::Truths;
use super::worth;
use crate::game::Player;

/// What the bytes of a sweep mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bytes {
    /// Each is a [`worth`], and the steps are moves.
    Worths { is_misere: bool },
    /// Each says how soon play reaches a position, and the steps are un-moves.
    Depths,
}

/// The moves that take a row to one and the same other row.
pub(super) struct Step {
    pub(super) outer: Part,
    pub(super) gain: Weight,
    pub(super) guard: Option<Node>,
    /// Its places in the lists of sets of inner parts and of outer parts.
    lists: [usize; 2],
}

/// How the bytes of the other row come to their places.
pub(super) enum Transfer {
    Nothing,
    Straight,
    Shuffled(Shuffles),
}

/// What a step does along the rows of one inner class.
pub(super) struct AlongRow {
    pub(super) transfer: Transfer,
    /// Where one of its moves applies. It is empty if none ever does.
    pub(super) applies: Vec<u64>,
    /// Where the inner half then ends the game, and what that is worth to the mover.
    pub(super) endings: Vec<(Vec<u64>, u8)>,
}

/// What a step does to the rows of one outer class.
pub(super) struct AcrossRows {
    /// The class that it takes them to.
    pub(super) class: Option<usize>,
    /// The rows that it applies to, ascending, each with its target.
    pub(super) links: Box<[[u32; 2]]>,
}

/// A target from here on is no row: the outer half ends the game, with the outcome at this distance.
pub(super) const ENDING: u32 = u32::MAX - 2;

type Lazy<T> = Vec<OnceLock<Box<T>>>;

pub(super) struct Steps {
    pub(super) truths: Arc<Truths>,
    pub(super) kernels: Kernels,
    bytes: Bytes,
    /// Those with no guard come first.
    pub(super) by_mover: [Vec<Step>; 2],
    inner_sets: Vec<(Player, Vec<Part>)>,
    /// What each half shows of the ends by itself.
    end_gates: [Gates; 2],
    /// By a step's place in a list, and then by class.
    along: Lazy<AlongRow>,
    across: Lazy<AcrossRows>,
}

fn place_in<T: Ord>(places: &mut BTreeMap<T, usize>, item: T) -> usize {
    let next = places.len();
    *places.entry(item).or_insert(next)
}

/// The inner parts of some moves, by all else that they have in common.
pub(super) fn grouped(moves: &[Move]) -> BTreeMap<(Option<Node>, Part, Weight), Vec<Part>> {
    let mut groups = BTreeMap::<_, Vec<Part>>::new();
    for one in moves {
        groups.entry((one.guard, one.parts[OUTER], one.gain())).or_default().push(one.parts[INNER]);
    }
    groups
}

impl Steps {
    /// `truths` has the moves' gates.
    pub(super) fn new(truths: Arc<Truths>, moves: &[Vec<Move>; 2], bytes: Bytes) -> Self {
        let (mut inner_places, mut outer_places) = (BTreeMap::new(), BTreeMap::new());
        let by_mover = Player::BOTH.map(|mover| {
            let step = |((guard, outer, gain), inner)| {
                let lists = [place_in(&mut inner_places, (mover, inner)), place_in(&mut outer_places, outer)];
                Step { outer, gain, guard, lists }
            };
            grouped(&moves[mover.index()]).into_iter().map(step).collect()
        });
        let mut inner_sets = vec![(Player::First, Vec::new()); inner_places.len()];
        inner_places.into_iter().for_each(|(set, place)| inner_sets[place] = set);
        let Numbering { rules, halves, .. } = &*truths.numbering;
        let end_gates = [INNER, OUTER].map(|half| {
            Gates::new(&rules.circuit, &rules.cells, half, rules.ends.iter().flat_map(|ends| ends.sure[half]))
        });
        let along = (0..inner_sets.len() * halves[INNER].classes.len()).map(|_| OnceLock::new()).collect();
        let across = (0..outer_places.len() * halves[OUTER].classes.len()).map(|_| OnceLock::new()).collect();
        Self { truths, kernels: Kernels::chosen(), bytes, by_mover, inner_sets, end_gates, along, across }
    }

    pub(super) fn numbering(&self) -> &Numbering {
        &self.truths.numbering
    }

    /// About the memory that the steps and all that they rest on take, once every class is in use.
    pub(super) fn bytes(&self) -> u64 {
        let [inner, outer] = self.numbering().halves.each_ref().map(|half| half.len());
        let shuffled = self.inner_sets.iter().map(|(_, parts)| parts.len() + 1).sum::<usize>();
        let outer_parts = self.across.len() / self.numbering().halves[OUTER].classes.len();
        let own = inner * shuffled / 2
            + outer * outer_parts * 3 / 2
            + 100 * self.along.len()
            + 50 * self.across.len();
        own as u64 + self.truths.bytes() + self.numbering().bytes()
    }

    /// What turns the byte that a step brings into one for its mover.
    pub(super) fn flip(&self, step: &Step, mover: Player) -> u8 {
        if self.bytes == Bytes::Depths || step.outer.next_mover == mover { 0 } else { u8::MAX }
    }

    /// What an outcome is worth to a player, before the ply that brings it about is counted.
    pub(super) fn worth_of_end(&self, outcome: usize, mover: Player) -> u8 {
        worth::of_end(OUTCOMES[outcome], mover, self.bytes == Bytes::Worths { is_misere: true })
    }

    pub(super) fn across(&self, step: &Step, class: usize) -> &AcrossRows {
        let half = &self.numbering().halves[OUTER];
        self.across[step.lists[OUTER] * half.classes.len() + class].get_or_init(|| {
            let mut links = self.links(OUTER, class, &step.outer);
            links.sort();
            Box::new(AcrossRows {
                class: half.class_of(half.classes[class].weight + step.outer.gain),
                links: links.into(),
            })
        })
    }

    pub(super) fn along(&self, step: &Step, class: usize) -> &AlongRow {
        let (mover, parts) = &self.inner_sets[step.lists[INNER]];
        self.along[step.lists[INNER] * self.numbering().halves[INNER].classes.len() + class]
            .get_or_init(|| Box::new(self.plan_along(*mover, parts, class)))
    }

    /// The patterns of a class that one half's part of a move applies to, each with its place afterwards or an [`ENDING`].
    fn links(&self, side: usize, class: usize, part: &Part) -> Vec<[u32; 2]> {
        let half = &self.numbering().halves[side];
        let targets = half.class_of(half.classes[class].weight + part.gain);
        let (patterns, targets) =
            (&half.classes[class].patterns, targets.map_or(&[][..], |to| &half.classes[to].patterns));
        let (mut links, mut target, mut places, mut unnumbered) = (Vec::new(), 0, Vec::new(), Vec::new());
        for place in ones(self.truths.of(side, class, part.applies)) {
            let after = patterns[place].wrapping_add(part.change);
            target += targets[target..].iter().take_while(|&&pattern| pattern < after).count();
            if targets.get(target) == Some(&after) {
                links.push([place as u32, target as u32]);
            } else if self.bytes != Bytes::Depths {
                places.push(place as u32);
                unnumbered.push(after);
            }
        }
        if !unnumbered.is_empty() {
            let (gates, ends) =
                (&self.end_gates[side], &self.numbering().rules.ends[part.next_mover.index()]);
            let truths = gates.evaluate(&unnumbered);
            for (ending, end) in (ENDING..=u32::MAX).zip(ends.sure[side]) {
                links.extend(ones(gates.of(&truths, end)).map(|one| [places[one], ending]));
            }
        }
        links
    }

    fn plan_along(&self, mover: Player, parts: &[Part], class: usize) -> AlongRow {
        let half = &self.numbering().halves[INNER];
        let blank = vec![0u64; half.classes[class].len().div_ceil(64)];
        let (mut applies, mut ends, mut pairs) = (blank.clone(), [(); 3].map(|()| blank.clone()), Vec::new());
        let is_straight = matches!(parts, [only] if only.is_idle());
        for part in parts {
            applies
                .iter_mut()
                .zip(self.truths.of(INNER, class, part.applies))
                .for_each(|(word, more)| *word |= more);
            for [place, target] in if is_straight { Vec::new() } else { self.links(INNER, class, part) } {
                match target.checked_sub(ENDING) {
                    Some(outcome) => ends[outcome as usize][place as usize / 64] |= 1 << (place % 64),
                    None => pairs.push([place, target]),
                }
            }
        }
        let transfer = match half.class_of(half.classes[class].weight + parts[0].gain) {
            _ if is_straight => Transfer::Straight,
            Some(other) if !pairs.is_empty() => Transfer::Shuffled(
                self.kernels.shuffles(&pairs, half.classes[other].len().next_multiple_of(LANES)),
            ),
            _ => Transfer::Nothing,
        };
        let worths = (0..3).map(|outcome| self.worth_of_end(outcome, mover));
        let endings = ends.into_iter().zip(worths).filter(|(mask, _)| *mask != blank).collect();
        AlongRow { transfer, applies: if applies == blank { Vec::new() } else { applies }, endings }
    }
}
