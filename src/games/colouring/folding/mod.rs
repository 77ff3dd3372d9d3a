//! Boards folded by the host's automorphisms and by interchangeable colours.

mod colours;
mod openings;
mod single;
mod together;

use colours::Recolourings;
use openings::Openings;
use single::Labeller;

use super::packing::{Bits, Packing};
use super::rules::{Board, Rules};
use crate::game::{Orbit, Outcome, Successor};
use crate::kit::labelling::{Automorphisms, Matrix, with_avx2};

/// The bare host, in the fewest lanes that hold it.
enum Blank {
    Small(Box<Matrix<8>>),
    Medium(Box<Matrix<16>>),
    Large(Box<Matrix<32>>),
}

/// The symmetries of one variant.
pub(super) struct Folding {
    pub packing: Packing,
    pub group: Automorphisms,
    pub recolourings: Recolourings,
    blank: Blank,
    cpu: pulp::Arch,
}

/// Evaluates `$body` with the bare host's matrix as `$blank`, compiled for each size and kind of CPU.
macro_rules! with_blank {
    ($folding:expr, |$blank:ident| $body:expr) => {
        with_blank!($folding, $blank, $body, Small Medium Large)
    };
    ($folding:expr, $blank:ident, $body:expr, $($size:ident)*) => {
        match &$folding.blank {$(
            Blank::$size($blank) => with_avx2($folding.cpu, #[inline(always)] || $body),
        )*}
    };
}

impl Folding {
    pub fn new(rules: &Rules) -> Self {
        let host = &rules.host;
        Self {
            packing: Packing::new(rules),
            group: host.automorphisms(),
            recolourings: Recolourings::of(rules),
            blank: match host.vertices {
                ..=8 => Blank::Small(host.matrix().into()),
                9..=16 => Blank::Medium(host.matrix().into()),
                _ => Blank::Large(host.matrix().into()),
            },
            cpu: pulp::Arch::new(),
        }
    }

    #[inline(never)]
    fn least<K: Bits>(&self, board: &Board, folds_colours: bool) -> single::Least<K> {
        with_blank!(self, |blank| {
            let mut labeller = Labeller::new(self, blank, board);
            labeller.least(None, if folds_colours { self.recolourings.chosen(labeller.bulks()) } else { 1 })
        })
    }

    pub fn canonical<K: Bits>(&self, board: &Board) -> K {
        self.least(board, true).key
    }

    /// The canonical key under the host's automorphisms alone.
    pub fn class_key<K: Bits>(&self, board: &Board) -> K {
        self.least(board, false).key
    }

    pub fn orbit<K: Bits>(&self, board: &Board) -> Orbit {
        let least = self.least::<K>(board, true);
        let classes = self.recolourings.all.len() as u32 / least.recolourings;
        Orbit { positions: self.group.order / least.automorphisms * u128::from(classes), classes }
    }

    /// See [`Game::successors`](crate::Game::successors).
    #[inline]
    pub fn successors<K: Bits>(&self, rules: &Rules, board: &Board, mut visit: impl FnMut(Successor<K>)) {
        let mut go_on = |key| visit(Successor::Live { key, tier: board.coloured + 1, extra_turn: false });
        let endings = if self.group.is_symmetric() && rules.host.vertices <= 16 {
            together::successors(self, rules, board, &mut |code| {
                go_on(K::from_words(|place| code.word(place)))
            })
        } else {
            self.successors_singly(rules, board, &mut go_on)
        };
        for outcome in endings.into_iter().flatten() {
            visit(Successor::Finished(outcome.value_for(board.to_move()).before_move(true)));
        }
    }

    fn successors_singly<K: Bits>(&self, rules: &Rules, board: &Board, visit: &mut dyn FnMut(K)) -> Endings {
        with_blank!(self, |blank| Labeller::new(self, blank, board).successors(rules, visit))
    }
}

/// The result of completing a target and that of filling the graph, each if some move does so.
type Endings = [Option<Outcome>; 2];

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::graph::{Graph, edges_of};
    use super::super::packing::WideKey;
    use super::super::rules::Goal;
    use super::super::target::Target;
    use super::*;

    fn every_cpu() -> Vec<pulp::Arch> {
        #[cfg(target_arch = "x86_64")]
        let narrower = pulp::x86::V3::try_new().map(pulp::Arch::V3);
        #[cfg(not(target_arch = "x86_64"))]
        let narrower = None;
        [pulp::Arch::Scalar, pulp::Arch::new()].into_iter().chain(narrower).collect()
    }

    #[test]
    fn successors_have_their_canonical_keys_on_every_cpu() {
        let mut random = fastrand::Rng::with_seed(1);
        for (vertices, colours) in (2..=17).flat_map(|vertices| [1, 2, 3].map(|colours| (vertices, colours)))
        {
            let host = Graph::complete(vertices);
            let targets = vec![Target::new(&Graph::complete(3), &host); colours];
            let edges = edges_of(&host.rows).collect();
            let rules =
                Rules { host, edges, targets, own_colours: false, goal: Goal::Avoid, full_loses: false };
            let (mut folding, mut board) = (Folding::new(&rules), Board::default());
            loop {
                let mut live = Vec::new();
                rules.moves(&board, |stroke| live.push(rules.play(&board, stroke)));
                live.retain(|next| rules.outcome(next).is_none());
                let expected: BTreeSet<WideKey> = live.iter().map(|next| folding.canonical(next)).collect();
                for cpu in every_cpu() {
                    folding.cpu = cpu;
                    let mut found = BTreeSet::new();
                    folding.successors(&rules, &board, |successor| {
                        if let Successor::Live { key, .. } = successor {
                            found.insert(key);
                        }
                    });
                    assert_eq!(found, expected, "{cpu:?} at {}", rules.position_text(&board));
                }
                let Some(key) = random.choice(&expected) else { break };
                board = folding.packing.unpack(key);
            }
        }
    }
}
