//! The edge-colouring family.

mod classes;
mod counts;
mod graph_files;
mod graphs;
mod naive;
mod notation;
mod values;

use retrograde::{AnyGame, AnyPosition, Job, conformance, games};

use crate::support::game;

fn refusal(name: &str) -> String {
    games::built_in().game(name).expect_err(name).to_string()
}

/// Two vertices numbered from 0, the lower first.
type Edge = (usize, usize);

/// Every pair of vertices, in graph6's order.
fn pairs(vertices: usize) -> impl Iterator<Item = Edge> {
    (0..vertices).flat_map(|high| (0..high).map(move |low| (low, high)))
}

fn graph6(vertices: usize, edges: &[Edge]) -> String {
    let mut digits = vec![0; pairs(vertices).count().div_ceil(6)];
    for (place, _) in pairs(vertices).enumerate().filter(|(_, pair)| edges.contains(pair)) {
        digits[place / 6] |= 32 >> (place % 6);
    }
    let text: String =
        [vertices as u8].into_iter().chain(digits).map(|digit| char::from(63 + digit)).collect();
    format!("g6:{text}")
}

fn move_text((one, other): Edge, colour: usize) -> String {
    format!("{}-{}{}", one + 1, other + 1, ["r", "b", "g"][colour])
}

fn position(game: &AnyGame, strokes: impl IntoIterator<Item = (Edge, usize)>) -> AnyPosition {
    let words: Vec<String> = strokes.into_iter().map(|(edge, colour)| move_text(edge, colour)).collect();
    game.read_position(&if words.is_empty() { "empty".into() } else { words.join(" ") }).unwrap()
}

/// The edges that can be coloured at the start.
fn host_edges(game: &AnyGame) -> Vec<Edge> {
    let edge = |text: &str| {
        let (low, high) = text.strip_suffix('r')?.split_once('-')?;
        Some((low.parse::<usize>().ok()? - 1, high.parse::<usize>().ok()? - 1))
    };
    game.legal_moves(&game.start_position()).iter().filter_map(|chosen| edge(&chosen.text)).collect()
}

#[test]
fn every_kind_of_variant_conforms() {
    let mut options = conformance::CheckOptions::default();
    for (name, positions) in [
        ("ramsey", 500),
        ("sim", 500),
        ("ramsey:n=2", 10),
        ("ramsey:n=5,full=loss,misere=true", 200),
        ("ramsey:n=8,colours=3,target=k3/c4/k3", 200),
        ("ramsey:n=7,goal=clique", 200),
        ("ramsey:graph=petersen,goal=degree", 200),
        ("ramsey:n=9,goal=maker,target=k4", 200),
        ("ramsey:n=13,colours=1", 200),
        ("ramsey:n=16,colours=3,goal=achieve", 60),
        ("ramsey:n=18,target=k4", 30),
        ("ramsey:graph=petersen,target=c5", 200),
        ("sim:graph=dodecahedron,target=p5", 100),
        ("ramsey:graph=k4x5,colours=3,target=c4", 200),
    ] {
        options.positions = positions;
        if let Err(error) = conformance::check_with(&game(name), &options, &Job::new()) {
            panic!("{name}: {error}");
        }
    }
}
