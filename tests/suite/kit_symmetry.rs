//! The kit's groups and canonical forms, against brute force.

use std::collections::HashSet;

use retrograde::kit::ranking::{FoldedBoards, FoldedPlacements, Placements, Ranking};
use retrograde::kit::{ColouredGraph, Grid, Group};

use crate::kit::items;

fn shuffled(count: usize, random: &mut fastrand::Rng) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    random.shuffle(&mut order);
    order
}

#[test]
fn rankings_fold_by_any_group() {
    let (mut random, mut orders) = (fastrand::Rng::with_seed(1), HashSet::new());
    for area in (1..=7).flat_map(|area| [area; 6]) {
        let generator =
            |_| Vec::from_iter(shuffled(area as usize, &mut random).iter().map(|&cell| cell as u32));
        let group =
            Group::generated_by(area, Vec::from_iter((0..1 + orders.len() % 2).map(generator))).unwrap();
        orders.insert(group.symmetries().len());
        let (folded, mut all_classes) = (FoldedBoards::by_group(&group), 0);
        for pieces in (0..=area).flat_map(|first| (0..=area - first).map(move |second| [first, second])) {
            let (placements, mut classes) = (FoldedPlacements::by_group(&group, pieces), HashSet::new());
            for board in items(&Placements::new(area, pieces)) {
                let least = group.least(board);
                classes.insert(least);
                assert_eq!(group.least(placements.unrank(placements.rank(&board)).unwrap()), least);
                assert_eq!(group.least(folded.unrank(folded.rank(&board)).unwrap()), least);
            }
            assert_eq!(items(&placements).len(), classes.len());
            all_classes += classes.len();
        }
        assert_eq!(items(&folded).len(), all_classes);
    }
    assert!(orders.len() > 8 && orders.iter().any(|&order| order > 256), "{orders:?}");
}

#[test]
fn a_wrong_group_is_refused() {
    let refusal =
        |area, generators: &[Vec<u32>]| Group::generated_by(area, generators).unwrap_err().to_string();
    for wrong in [vec![0, 1], vec![0, 1, 1], vec![1, 2, 3], vec![0, 1, 2, 3]] {
        assert!(refusal(3, &[wrong]).contains("no permutation of 3 cells"));
    }
    assert!(refusal(65, &[]).contains("1 to 64"));
    assert!(refusal(8, &[vec![1, 2, 3, 4, 5, 6, 7, 0], vec![1, 0, 2, 3, 4, 5, 6, 7]]).contains("5,040"));
    assert!(ColouredGraph::new(0).is_err() && ColouredGraph::new(33).is_err());
    let orders = [(1, 1), (1, 5), (2, 3), (8, 8)].map(|(width, height)| Grid::new(width, height).group());
    assert_eq!(orders.map(|group| group.symmetries().len()), [1, 2, 4, 8]);
}

fn renumbered(graph: &ColouredGraph, labels: &[usize]) -> ColouredGraph {
    let mut image = graph.clone();
    for high in 0..graph.vertices() {
        image.set_vertex(labels[high], graph.vertex(high));
        (0..high).for_each(|low| image.set_edge(labels[low], labels[high], graph.edge(low, high)));
    }
    image
}

/// Colours go by the distance round a ring or at random, so that many graphs are symmetric.
fn random_graph(vertices: usize, random: &mut fastrand::Rng) -> ColouredGraph {
    let palette = [0, 0, random.u8(..), random.u8(..), 255];
    let by_distance = Vec::from_iter((0..vertices).map(|_| palette[random.usize(..5)]));
    let (mut graph, is_ring) = (ColouredGraph::new(vertices).unwrap(), random.bool());
    for (low, high) in (0..vertices).flat_map(|high| (0..high).map(move |low| (low, high))) {
        let distance = (high - low).min(vertices + low - high);
        graph.set_edge(low, high, if is_ring { by_distance[distance] } else { palette[random.usize(..3)] });
    }
    (0..random.usize(..3))
        .for_each(|_| graph.set_vertex(random.usize(..vertices), palette[random.usize(2..5)]));
    graph
}

#[test]
fn isomorphic_graphs_have_one_canonical_form() {
    let random = &mut fastrand::Rng::with_seed(2);
    for vertices in (1..=32).flat_map(|vertices| [vertices; 12]) {
        let graph = random_graph(vertices, random);
        let (form, twin) = (graph.canonical_form(), renumbered(&graph, &shuffled(vertices, random)));
        assert_eq!(renumbered(&graph, &form.labels), form.graph);
        assert_eq!(twin.canonical_form().graph, form.graph);
        assert_eq!(ColouredGraph::from_key(&twin.clone().into_key()), Some(twin));
        match graph.group() {
            Ok(group) => {
                assert_eq!(group.symmetries().len() as u128, form.automorphisms);
                let last = group.symmetries().last().unwrap();
                let labels =
                    Vec::from_iter((0..vertices).map(|vertex| last.apply(1 << vertex).ilog2() as usize));
                assert_eq!(renumbered(&graph, &labels), graph);
            }
            Err(_) => assert!(form.automorphisms > Group::LARGEST_ORDER as u128),
        }
    }
}

#[test]
fn the_graphs_on_six_vertices_fall_into_their_known_classes() {
    let pairs = Vec::from_iter((0..6).flat_map(|high| (0..high).map(move |low| (low, high))));
    let form = |set: u64| {
        let edges = retrograde::kit::cells(set).map(|edge| pairs[edge as usize]);
        let form = ColouredGraph::new(6).unwrap().with_edges(edges).canonical_form();
        (form.graph, form.automorphisms)
    };
    let classes: HashSet<_> = (0..1 << 15).map(form).collect();
    assert_eq!(classes.len(), 156);
    assert_eq!(classes.iter().map(|(_, automorphisms)| 720 / automorphisms).sum::<u128>(), 1 << 15);
}

#[test]
fn the_morris_board_has_sixteen_symmetries() {
    let rings = (0..24).map(|point| (point, point / 8 * 8 + (point + 1) % 8));
    let spokes = (1..16).step_by(2).map(|point| (point, point + 8));
    let group = ColouredGraph::new(24).unwrap().with_edges(rings.chain(spokes)).group().unwrap();
    assert_eq!(group.symmetries().len(), 16);
    // A corner or a midpoint, of the middle ring or of another.
    assert_eq!(FoldedPlacements::by_group(&group, [1, 0]).count(), 4);
}
