//! Options, and graphs by name, as graph6 and in files.

use std::fs;

use retrograde::games;
use tempfile::TempDir;

use super::{game, graph6, host_edges, refusal};

/// What a file of these bytes is as a host: its full name, or the error.
fn from_file(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("my graph, 1.txt");
    fs::write(&path, bytes).unwrap();
    let built = games::built_in().game(&format!("ramsey:graph=@{}", path.display()));
    built.map(|game| game.full_name().to_owned()).map_err(|error| error.to_string())
}

#[test]
fn spellings_of_the_same_rules_share_a_name_that_reads_back() {
    let groups: [&[&str]; 6] = [
        &["sim", "ramsey:paint=own", "Ramsey:Graph=K6,paint=OWN", "sim:graph=g6:E~~w", "sim:n=6,graph=k6"],
        &["ramsey", "sim:paint=any", "ramsey:colors=2,target=c3", "ramsey:target=k3/g6:Bw"],
        &["ramsey:target=c4/p3", "ramsey:target=K2x2/k1x2"],
        &["ramsey:target=diamond", "ramsey:target=k2x1x1", "ramsey:target=g6:Cz"],
        &["ramsey:goal=maker", "sim:goal=maker,full=loss", "ramsey:goal=maker,paint=any,target=k3/k3"],
        &["ramsey:graph=petersen", "ramsey:graph=g6:IheA@GUAo", "ramsey:graph=G6:>>graph6<<IheA@GUAo"],
    ];
    let names = groups.map(|group| game(group[0]).full_name().to_owned());
    for (group, name) in groups.iter().zip(&names) {
        group.iter().for_each(|spelling| assert_eq!(game(spelling).full_name(), name, "{spelling}"));
        assert_eq!(games::built_in().game_without_files(name).unwrap().full_name(), name);
        assert_eq!(names.iter().filter(|other| *other == name).count(), 1);
    }
    assert_eq!(names[0], "ramsey:n=6,colours=2,target=k3,paint=own,goal=avoid,full=draw");
}

#[test]
fn graph6_is_read_in_the_order_of_its_definition() {
    assert_eq!(host_edges(&game("ramsey:graph=g6:DQc")), [(0, 2), (0, 4), (1, 3), (3, 4)]);
    let mut random = fastrand::Rng::with_seed(1);
    for vertices in 3..=32 {
        let mut edges: Vec<_> =
            super::pairs(vertices).skip(2).filter(|_| random.bool()).chain([(0, 1)]).collect();
        edges.sort_unstable();
        let code = graph6(vertices, &edges);
        let game = game(&format!("ramsey:graph={code}"));
        assert_eq!(host_edges(&game), edges);
        assert!(game.full_name().contains(&code));
    }
}

#[test]
fn edge_lists_read_the_same_however_written() {
    let expected = Ok(game("ramsey:graph=p4").full_name().to_owned());
    for text in [
        "1 2\n2 3\n3 4\n",
        "0 1\n2 1\n2 3",
        "# a path\r\n1,2\r\n2,3 # middle\r\n\r\n3,4\r\n",
        "% a path\n1\t2\n2\t3\n3\t4",
        "\u{feff}from;to\n1;2\n2;3\n3;4\n;\n",
        "My graph\n\"a\",\"b\"\n\"1\",\"2\"\n\"2\",\"3\"\n\"3\",\"4\"",
        "0 1 {}\n1 2 {'weight': 3}\n2 3 {}",
        "0 1 0.5\n1 2 1.0\n2 3 2.5",
        "weight,source,target\n7,1,2\n8,2,3\n9,3,4",
        ",source,target\n0,0,1\n1,1,2\n2,2.0,3.0",
        "Edge name,Source,Target,Weight\n\"side 7, top\",1,2,\nside 8,2,3,1\n,3,4,1",
        "edges\n1-2\n2 -- 3\n(3, 4)",
        "１　２\n２、３\n３ー４",
        "Ch\n",
        ">>graph6<<Ch",
    ] {
        assert_eq!(from_file(text), expected, "{text}");
    }
    let utf16: Vec<u8> = "\u{feff}Ch\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(from_file(utf16), expected);
}

#[test]
fn a_bad_file_is_refused_with_the_place() {
    for (text, expected) in [
        ("1 2\n3 3", "line 2: 3-3 is a loop"),
        ("1 2\n\n2 1", "line 3: the edge 2-1 is repeated from line 1"),
        ("1 2\n2 x", "line 2: `x` is not a vertex number"),
        ("l 2\n2 3", "line 1: `l` is not a vertex number"),
        ("-1 2", "line 1: `-1` is not a vertex number"),
        ("1 2 3\n2 3", "line 1: `1 2 3` is not an edge"),
        ("1 2\n3", "line 2: `3` is not an edge"),
        ("from,to\nabout 1,2\n2,3", "line 2: `about 1,2` is not an edge"),
        ("1,2\n#REF!,3", "line 2: a spreadsheet's error"),
        ("id,source,target\n5,1,", "line 2: `5,1,` does not have the header's 3 columns"),
        ("source,target,weight\n1,,3", "line 2: `` is not a vertex number"),
        ("1 33", "line 1: vertex 33 is out of range"),
        ("source,target", "no line is an edge"),
        ("# nothing", "holds no graph"),
        ("IheA@GU", "line 1: the graph6 text is truncated after character 7"),
        ("Ch\nC~", "line 2: a second graph"),
        (":Fa@x1", "sparse6"),
        (&"1 2\n".repeat(300_000), "at most 1 MiB"),
    ] {
        let error = from_file(text).unwrap_err();
        assert!(error.contains(expected) && error.contains("my graph, 1.txt"), "{error}");
    }
}

#[test]
fn targets_come_from_files_unless_files_are_forbidden() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("square");
    fs::write(&path, "1 2\n2 3\n3 4\n1 4").unwrap();
    let file = format!("@{}", path.display());
    for (option, plain) in [
        (format!("target={file}/k3"), "target=c4/k3"),
        (format!("target=k3/{file}"), "target=k3/c4"),
        (format!("target={file}/{file}"), "target=c4"),
        (format!("graph={file}"), "graph=c4"),
    ] {
        let name = format!("ramsey:{option}");
        assert_eq!(game(&name).full_name(), game(&format!("ramsey:{plain}")).full_name());
        let error = games::built_in().game_without_files(&name).unwrap_err().to_string();
        assert!(error.contains("files cannot be read here"), "{error}");
    }
    assert!(refusal(&format!("ramsey:graph={file}.missing")).contains("cannot read"));
}

#[test]
fn a_wrong_option_is_refused_with_the_cause() {
    for (options, expected) in [
        ("n=33", "from 2 to 32"),
        ("n=5,graph=petersen", "only one of them"),
        ("graph=peterson", "did you mean `petersen`?"),
        ("graph=k3x", "no graph has that name"),
        ("graph=k20x20", "at most 32 vertices"),
        ("graph=q32", "at most 32 vertices"),
        ("graph=k99999999999999999999999", "at most 32 vertices"),
        ("graph=c2", "at least 3 vertices"),
        ("graph=k0", "no edge"),
        ("graph=grid0x3", "no edge"),
        ("graph=g6:", "is empty"),
        ("graph=g6:E~~", "truncated after character 3"),
        ("graph=g6:E~~w?", "goes on past character 4"),
        ("graph=g6:E~1w", "character 3"),
        ("graph=g6:E~~~", "past the last edge"),
        ("graph=g6:e~~w", "letter case matters"),
        ("target=k1", "no edge"),
        ("n=16,target=c16", "takes too long to find"),
        ("target=k3/", "no graph has that name"),
        ("target=k3/k4/k5", "lists 3 graphs"),
        ("paint=own,colours=3", "needs `colours=2`"),
        ("goal=maker,colours=1", "needs `colours=2`"),
        ("goal=maker,target=k3/k4", "only the first player has a target"),
    ] {
        let error = refusal(&format!("ramsey:{options}"));
        assert!(error.contains(expected), "{options}: {error}");
    }
}
