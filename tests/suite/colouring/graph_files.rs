//! The formats of graph files, and files of many graphs.

use std::fmt::Write;
use std::fs;

use retrograde::analysis::{SweepOptions, Variants, sweep};
use retrograde::{AnyGame, Job, games};
use tempfile::TempDir;

use super::{Edge, game, graph6, host_edges, pairs};
use crate::support::{Scratch, User};

/// The path 3–2–1–4.
const PATH: [Edge; 3] = [(0, 1), (0, 3), (1, 2)];

/// The game on a file of this text, with `choice` after the file's name.
fn read(text: &str, choice: &str) -> Result<AnyGame, String> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("graph");
    fs::write(&path, text).unwrap();
    games::built_in()
        .game(&format!("ramsey:target=p3,graph=@{}{choice}", path.display()))
        .map_err(|error| error.to_string())
}

fn edges_and_warnings(text: &str, choice: &str) -> (Vec<Edge>, String) {
    let game = read(text, choice).unwrap_or_else(|error| panic!("{text}: {error}"));
    (host_edges(&game), game.warnings().join("\n"))
}

#[test]
fn every_format_reads_as_the_same_path_with_no_warning() {
    for text in [
        "c a path, with 4 vertices\np edge 4 3\ne 1 2\nc\ne 3 2\ne 1 4\n",
        "p col 4 6\nn 1 7\ne 1 2\ne 2 1\ne 2 3\ne 3 2\ne 1 4\ne 4 1",
        "c PACE\np tw 4 3\n1 2\n2 3\n1 4",
        ":Cdf",
        ">>sparse6<<:Cdf\r\n",
        "0 1 0 1\n1 0 1 0\n0 1 0 0\n1 0 0 0",
        "My matrix\n0,5,0,0.5\n5,0,2,0\n0,2,0,0\n0.5,0,0,0",
        "4\n0101\n1010\n0100\n1000",
        "[0 1 0 1]\n[1 0 1 0]\n[0 1 0 0]\n[1 0 0 0]",
        "array([[0., 1., 0., 1.], [1., 0., 1., 0.],\n [0., 1., 0., 0.], [1., 0., 0., 0.]])",
        ",0,1,2,3\n0,0,1,0,1\n1,1,0,1,0\n2,0,1,0,0\n3,1,0,0,0",
        ";a;b;c;d\na;0;1;0;1\nb;1;0;1;0\nc;0;1;0;0\nd;1;0;0;0",
        "0,1,2,3\n0,1,0,1\n1,0,1,0\n0,1,0,0\n1,0,0,0",
        "1 2 7\n2 3 -1\n1 4 0",
        "a,b,weight\n1,2,7\n2,3,1\n4,1,9",
        "4 3\n1 2 7\n2 3 1\n1 4 9",
        "4\n1 2\n2 3\n1 4",
        "%%MatrixMarket matrix coordinate pattern symmetric\n4 4 3\n2 1\n3 2\n4 1",
        ",0,1\n0,1,2\n1,2,3\n7,1,4",
        "\t0\t1\n0\t1\t2\n1\t2\t3\n2\t1\t4",
        "0,1\n0,1\n1,2\n0,3",
        "[(1, 2, None), (1, 4, 'a'),\n (2, 3, 5)]",
        "EdgeDataView([(0, 1, {'weight': 3, 'x': [1]}), (0, 3, {}), (1, 2, {})])",
        "edges = [\n  [1, 2],\n  [2, 3],\n  [1, 4]\n]",
        "{{1, 2}, {2, 3}, {1, 4}}",
        "```text\n1 2\n2 3\n1 4\n```",
    ] {
        assert_eq!(edges_and_warnings(text, ""), (PATH.to_vec(), String::new()), "{text}");
    }
    for value in ["s6:Cdf", "s6::Cdf", "g6::Cdf", ":Cdf"] {
        assert_eq!(host_edges(&game(&format!("ramsey:graph={value}"))), PATH);
    }
}

#[test]
fn named_vertices_are_numbered_as_they_occur_and_the_user_is_told() {
    for (text, last) in [
        ("w x\nx y\nw z", "`z` is 4"),
        ("u-v\nv-w\nu--x", "`x` is 4"),
        ("u v 3\nv w 0.5\nu x 2", "`x` is 4"),
        ("Roads\nkm,From,To\n9,New York,Boston\n8,Boston,Salem\n7,New York,\"Troy, NY\"", "`Troy, NY` is 4"),
        ("source target\n東京 大阪\n大阪 京都\n東京 札幌", "`札幌` is 4"),
        ("[('w', 'x', None), ('x', 'y', None), ('w', 'z', None)]", "`z` is 4"),
    ] {
        let (edges, warnings) = edges_and_warnings(text, "");
        assert!(
            edges == PATH && warnings.ends_with(last) && warnings.lines().count() == 1,
            "{text}: {warnings}"
        );
    }
}

#[test]
fn a_doubtful_first_line_is_an_edge_with_a_warning_until_the_user_chooses() {
    for (text, guess) in [
        ("4 3\n2 1\n2 3\n4 1", "the counts of vertices and edges"),
        ("0,1\n2,1\n2,3\n4,1", "a data frame's header"),
        ("0;1;2\n2;1;5\n2;3;5\n4;1;5", "a data frame's header"),
        ("one,other\nw,x\nx,y\nw,z", "a header"),
    ] {
        let (edges, warnings) = edges_and_warnings(text, "");
        let told = format!("was read as an edge, but may be {guess}. To skip it, write `:header`");
        assert!(
            edges.len() == 4 && warnings.contains("line 1") && warnings.contains(&told),
            "{text}: {warnings}"
        );
        for (choice, expected) in [(":edges", &edges[..]), (":HEADER", &PATH)] {
            let (chosen, warnings) = edges_and_warnings(text, choice);
            assert!(chosen == expected && !warnings.contains("may be"), "{text}{choice}: {warnings}");
        }
    }
    assert_eq!(edges_and_warnings("from,to\n1,2\n2,3\n1,4", ":header").0, PATH);
    assert_eq!(edges_and_warnings("a,b\n1,2\n2,3\n1,4", ":header").0, PATH);
    assert!(edges_and_warnings("0 1 2\n1 2 3\n2 3 4", "").1.contains("may number the rows"));
    assert_eq!(
        read("6 1\n1 2", ":header").unwrap().full_name(),
        game("ramsey:target=p3,graph=g6:E_??").full_name()
    );

    let user = User::new();
    let path = user.tables.path().join("counted.txt");
    fs::write(&path, "4 3\n1 2\n2 3\n1 4").unwrap();
    let name = format!("ramsey:target=p3,graph=@{}", path.display());
    for command in ["solve", "review", "count", "sweep"] {
        let moves: &[&str] = if command == "review" { &["--moves", "1-2r"] } else { &[] };
        let said = user.error(0, &[&[command, &name, "--quiet"], moves].concat());
        assert_eq!(said.matches("warning: ").count(), 1, "{command}: {said}");
    }
    let target = game(&format!("ramsey:target=@{}:header/k3", path.display()));
    assert_eq!(target.full_name(), game("ramsey:target=p4/k3").full_name());
}

#[test]
fn a_spoilt_file_of_any_format_is_refused_with_the_cause() {
    for (text, expected) in [
        ("p edge 4 3\ne 1 2\ne 2 3", "line 1: this line promises 3 edges, and 2 follow"),
        ("p edge 4 1\ne 1 5", "line 2: `5` is not a vertex from 1 to 4"),
        ("p edge 4 1\nx 1 2", "line 2: `x 1 2` is not an edge"),
        ("p edge 99999999999 1\ne 1 2", "at most 32 vertices"),
        ("0 1 0\n0 0 1\n0 0 0", "line 2: the matrix is not symmetric: row 2, column 1"),
        ("0 1 0\n1 1 1\n0 1 0", "line 2: the matrix has a loop at vertex 2"),
        ("0 1 0 1\n1 0 1 0\n0 1 0 0", "line 1: `0 1 0 1` is not an edge"),
        (&("0 ".repeat(33) + "\n").repeat(33), "this matrix has 33 rows"),
        ("id,a,b\n7,1,2\n8,2,3", "name them all in a header"),
        ("[(1, 2), (2, 3), (1,", "never closed"),
        ("[(1, 2), 3]", "`3` stands outside"),
        ("[(1, 2)]\n[(2, 3)]", "line 2: `[` stands outside"),
        ("[((0, 1), (0, 2))]", "a vertex is a tuple"),
        ("a b\nb b", "line 2: `b`-`b` is a loop"),
        ("a b\nb a", "line 2: the edge `b`-`a` is repeated"),
        ("a b\nb c d", "line 2: `b c d` is not an edge"),
        (&(0..40).map(|n| format!("hub v{n}\n")).collect::<String>(), "vertex `v31` is out of range"),
        (":AN", "a loop at vertex 1"),
        (":Ab", "repeats the edge 1-2"),
        (":C~~", "more than its 4 vertices"),
        ("&DI?AO?", "digraph6"),
        ("C~\nCh", "use `sweep`"),
    ] {
        let error = read(text, "").map(|game| game.full_name().to_owned()).expect_err(text);
        assert!(error.contains(expected), "{text}: {error}");
    }
}

/// Sparse6 by its definition, for edges sorted by their higher end.
fn sparse6(vertices: usize, edges: &[Edge]) -> String {
    let width = (0..).find(|width| 1 << width >= vertices).unwrap();
    let (mut bits, mut current) = (String::new(), 0);
    for &(low, high) in edges {
        if high > current + 1 {
            write!(bits, "1{high:0width$b}").unwrap();
            current = high;
        }
        write!(bits, "{}{low:0width$b}", high - current).unwrap();
        current = high;
    }
    // Padding with ones alone would read as a loop at the last vertex.
    if vertices == 1 << width && current + 2 == vertices && (6 - bits.len() % 6) % 6 > width {
        bits.push('0');
    }
    let digit =
        |six: &[u8]| (0..6).fold(0, |sum, place| 2 * sum + six.get(place).map_or(1, |bit| bit - b'0'));
    let digits = [vertices as u8].into_iter().chain(bits.as_bytes().chunks(6).map(digit));
    format!(":{}", digits.map(|digit| char::from(63 + digit)).collect::<String>())
}

#[test]
fn random_graphs_read_the_same_in_every_format() {
    let example = game("ramsey:graph=s6:Fa@x^");
    assert_eq!(host_edges(&example), [(0, 1), (0, 2), (1, 2), (5, 6)]);
    let mut random = fastrand::Rng::with_seed(3);
    for vertices in (2..=32).chain((0..40).map(|round| 3 + round % 6)) {
        let mut edges: Vec<Edge> =
            pairs(vertices).filter(|&edge| edge == (0, 1) || random.u8(..3) == 0).collect();
        edges.sort_unstable_by_key(|&(low, high)| (high, low));
        let each = |write: fn(usize, usize) -> String| -> String {
            edges.iter().map(|&(low, high)| write(low + 1, high + 1)).collect()
        };
        let entry = |one: usize, other: usize| {
            if edges.contains(&(one.min(other), one.max(other))) { "1 " } else { "0 " }
        };
        let row = |one| (0..vertices).map(|other| entry(one, other)).collect::<String>() + "\n";
        let expected = game(&format!("ramsey:target=p3,graph={}", graph6(vertices, &edges)));
        for text in [
            sparse6(vertices, &edges),
            (0..vertices).map(row).collect(),
            format!("p edge {vertices} {}\n{}", edges.len(), each(|low, high| format!("e {high} {low}\n"))),
            format!("{vertices} {}\n{}", edges.len(), each(|low, high| format!("{low} {high} 9\n"))),
        ] {
            assert_eq!(read(&text, ":header").expect(&text).full_name(), expected.full_name(), "{text}");
        }
        let listed = format!("[{}]", each(|low, high| format!("({low}, {high}, None), ")));
        assert_eq!(edges_and_warnings(&listed, "").0, host_edges(&expected), "{listed}");
    }
}

#[test]
fn a_sweep_has_a_row_for_each_graph_of_a_file() {
    const GRAPHS: &str = ">>graph6<<C?\nBw\n:Cdf\nD~{\nBw\n";
    let user = User::new();
    let path = user.tables.path().join("many.g6");
    fs::write(&path, GRAPHS).unwrap();
    let name = format!("ramsey:graph=@{}", path.display());
    let rows = user.json(&["sweep", &name])["results"].clone();
    let column =
        |field: &str| -> Vec<_> { rows.as_array().unwrap().iter().map(|row| row[field].as_str()).collect() };
    let names = ["C?", "Bw", "Ck", "D~{", "Bw"].map(|code| format!("ramsey:graph=g6:{code}"));
    assert_eq!(column("game"), names.iter().map(|name| Some(name.as_str())).collect::<Vec<_>>());
    assert_eq!(column("value"), [None, Some("draw"), Some("draw"), Some("win"), Some("draw")]);
    assert!(column("error")[0].unwrap().contains("no edge"));

    let piped =
        user.command(&["sweep", "ramsey:graph=@-,colours=1..2", "--csv"]).write_stdin(GRAPHS).unwrap();
    assert_eq!(String::from_utf8(piped.stdout).unwrap().lines().count(), 11);
    assert_eq!(user.json(&["count", &name])["results"].as_array().unwrap().len(), 5);

    let (variants, scratch) = (Variants::parse(&games::built_in(), &name).unwrap(), Scratch::new());
    let swept = |variants| sweep(&variants, &scratch.store, &SweepOptions::default(), &Job::new());
    assert_eq!(swept(variants.clone()).unwrap().results.len(), 5);
    assert!(swept(variants.without_files()).unwrap_err().to_string().contains("files cannot be read here"));

    fs::write(&path, "C~\nBw\nD~1\nBw").unwrap();
    assert!(user.error(2, &["sweep", &name]).contains("line 3: character 3"));
    fs::write(&path, "C~\n".repeat(12_346)).unwrap();
    assert_eq!(Variants::parse(&games::built_in(), &name).unwrap().listed().unwrap().names().len(), 12_346);
}
