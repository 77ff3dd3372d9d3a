//! Symmetric images of a position, and its canonical form.
//!
//! The canonical form is, among the images with the least head, the least. A table on the head gives
//! the symmetries that lead to those, and most often there is only one. Where play cannot make the head, it is the least image of all.

use hashbrown::HashMap;

use super::lookup::Lookup;
use crate::rules::board::Slot;
use crate::rules::derive::{Domains, Symmetry};
use crate::rules::ground::{Ground, values_in};
use crate::rules::packing::{Packing, State, union};

/// The symmetries that give a head its least image.
#[derive(Debug, Clone, Copy)]
struct Candidates {
    first: u16,
    /// The number of the list of the others. List 0 is empty, and list 1 has all but the identity.
    others: u16,
}

/// For each symmetry, the first that does the same to every slot but these. If two such agree on those, their images are equal.
fn first_alike_beyond(slots: &[Slot], ground: &Ground, group: &[Symmetry]) -> Vec<u16> {
    let action = |symmetry: &Symmetry| {
        let images = |slot| {
            values_in(ground.formulas.range(slot))
                .map(move |value| (symmetry.slot(slot), symmetry.value(slot, value)))
        };
        ground.slots().filter(|slot| !slots.contains(slot)).flat_map(images).collect::<Vec<_>>()
    };
    let mut firsts = HashMap::new();
    (0..).zip(group).map(|(number, symmetry)| *firsts.entry(action(symmetry)).or_insert(number)).collect()
}

#[derive(Debug)]
pub(in crate::rules) struct Images<const W: usize> {
    /// By symmetry. The first is the identity.
    tables: Vec<Lookup<State<W>>>,
    /// By head and player to move.
    candidates: Vec<Candidates>,
    lists: Vec<Vec<u16>>,
}

impl<const W: usize> Images<W> {
    pub(super) fn bytes(&self) -> usize {
        self.tables.iter().map(Lookup::bytes).sum::<usize>() + size_of_val(&self.candidates[..])
    }

    pub(in crate::rules) fn new(
        ground: &Ground,
        packing: &Packing,
        group: &[Symmetry],
        domains: &Domains,
    ) -> Self {
        let table = |symmetry: &Symmetry, slots: Vec<Slot>| {
            let image = |slot, value| packing.field(symmetry.slot(slot)).holding(symmetry.value(slot, value));
            Lookup::new(packing, slots, if W > 2 { 4 } else { 8 }, &image, ([0; W], union))
        };
        let mut images = Self {
            tables: group.iter().map(|symmetry| table(symmetry, ground.slots().collect())).collect(),
            candidates: vec![Candidates { first: 0, others: 1 }; 2 * packing.mover_bit() as usize],
            lists: vec![Vec::new(), (1..group.len() as u16).collect()],
        };
        images.find_candidates(ground, packing, group, domains);
        images
    }

    fn find_candidates(&mut self, ground: &Ground, packing: &Packing, group: &[Symmetry], domains: &Domains) {
        let slots = [&packing.head[..], &[ground.mover_slot()]].concat();
        let table = |symmetry: &Symmetry| {
            let image = |slot, value| {
                u64::from(symmetry.value(slot, value)) << packing.field(symmetry.slot(slot)).shift
            };
            Lookup::new(packing, slots.clone(), 8, &image, (0, |one, other| one | other))
        };
        let tables: Vec<Lookup<u64>> = group.iter().map(table).collect();
        let alike = first_alike_beyond(&slots, ground, group);
        let mut heads = vec![0, packing.mover_bit()];
        for &slot in &packing.head {
            let values =
                values_in(domains.of_slot(slot)).map(|value| u64::from(value) << packing.field(slot).shift);
            heads = values.flat_map(|value| heads.iter().map(move |head| head | value)).collect();
        }
        let (mut numbers, mut best) = (HashMap::<Vec<u16>, u16>::from([(Vec::new(), 0)]), Vec::new());
        for head in heads {
            // The mover's bit is the highest, so the first player is to move wherever a symmetry allows it.
            let mut least = u64::MAX;
            for (symmetry, table) in (0..).zip(&tables) {
                let image = table.fold(&[head], 0, |one, other| one | other);
                if image < least {
                    least = image;
                    best.clear();
                }
                let is_alike = |&known: &u16| alike[usize::from(known)] == alike[usize::from(symmetry)];
                if image == least && !best.iter().any(is_alike) {
                    best.push(symmetry);
                }
            }
            let others = *numbers.entry(best[1..].to_vec()).or_insert_with_key(|others| {
                self.lists.push(others.clone());
                self.lists.len() as u16 - 1
            });
            self.candidates[head as usize] = Candidates { first: best[0], others };
        }
    }

    #[inline(always)]
    fn image(&self, symmetry: u16, state: &State<W>) -> State<W> {
        self.tables[usize::from(symmetry)].fold(state, [0; W], union)
    }

    /// Every image but the identity's.
    pub(in crate::rules) fn others(&self, state: &State<W>) -> impl Iterator<Item = State<W>> {
        (1..self.tables.len() as u16).map(|symmetry| self.image(symmetry, state))
    }

    #[inline(always)]
    fn candidates(&self, state: &State<W>) -> Candidates {
        self.candidates[state[0] as usize & (self.candidates.len() - 1)]
    }

    #[inline(always)]
    pub(in crate::rules) fn canonical(&self, state: &State<W>) -> State<W> {
        if self.tables.len() == 1 {
            return *state;
        }
        let Candidates { first, others } = self.candidates(state);
        let image = self.image(first, state);
        if others == 0 { image } else { self.least(image, others, state) }
    }

    fn least(&self, image: State<W>, others: u16, state: &State<W>) -> State<W> {
        let mut least = image;
        for &other in &self.lists[usize::from(others)] {
            let image = self.image(other, state);
            // Comparing arrays goes through a loop over slices, which two words do not need.
            let wide = |state: State<W>| u128::from(state[0]) << 64 | u128::from(state[W - 1]);
            least = match W {
                1 => [least[0].min(image[0]); W],
                2 => std::hint::select_unpredictable(wide(image) < wide(least), image, least),
                _ => least.min(image),
            };
        }
        least
    }

    /// Whether no symmetry gives a position a lesser head.
    pub(in crate::rules) fn has_least_head(&self, state: &State<W>) -> bool {
        self.candidates(state).first == 0
    }

    /// Whether a position that has its least head is canonical.
    #[inline(always)]
    pub(in crate::rules) fn is_least(&self, state: &State<W>) -> bool {
        let others = self.candidates(state).others;
        others == 0 || self.least(*state, others, state) == *state
    }
}
