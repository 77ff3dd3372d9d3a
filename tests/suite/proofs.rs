//! The prover, against tables and against a naive fixed point.

use retrograde::search::{Assessment, Level, Limits, Opponent, Oracle, Precision, Prover};
use retrograde::{AnyGame, AnyPosition, Job, Solution, Value};

use crate::mock::Graph;
use crate::support::{User, game, solved};

pub fn agrees(claim: Assessment, truth: Value) -> bool {
    match (claim, truth) {
        (Assessment::Exact(value), _) => value == truth,
        (Assessment::Won { within }, Value::Win(plies))
        | (Assessment::Lost { within }, Value::Loss(plies)) => within.is_none_or(|within| within >= plies),
        _ => false,
    }
}

/// Live positions of games in which no player ends the game while another move is left.
pub fn played_positions(game: &AnyGame, count: usize) -> Vec<AnyPosition> {
    let (mut random, mut positions) = (fastrand::Rng::with_seed(7), Vec::new());
    while positions.len() < count {
        let mut position = Some(game.start_position());
        for _ in 0..60 {
            let Some(live) = position else { break };
            let mut moves = game.legal_moves(&live);
            moves.retain(|legal| game.result(&legal.after).is_none());
            position = random.choice(moves).map(|legal| legal.after);
            positions.push(live);
        }
    }
    random.shuffle(&mut positions);
    positions.truncate(count);
    positions
}

fn check_against_table(game: &AnyGame, solution: &Solution, count: usize, limits: Limits) {
    let mut prover = Prover::new(&**game, &limits, &Job::new());
    for (number, position) in played_positions(game, count).iter().enumerate() {
        let (truth, precision) =
            (solution.probe(position).unwrap(), [Precision::Value, Precision::Exact][number % 2]);
        let of_move = |text: &String| truth.moves.iter().find(|valued| valued.text == *text).unwrap().value;
        let holds = |claim: Assessment, value| {
            agrees(claim, value) && (precision == Precision::Value || claim.exact().is_some())
        };
        let found = prover.prove(position, precision).unwrap();
        let context = || format!("{game:?} at {}: {found:?}", game.write_position(position));
        assert!(holds(found.assessment, truth.value), "{}", context());
        assert!(holds(found.assessment, of_move(found.best.as_ref().unwrap())), "{}", context());
        if number % 101 == 0 {
            let scores = prover.prove_moves(position, precision).unwrap();
            assert_eq!(scores.moves.len(), truth.moves.len());
            assert!(
                scores.moves.iter().all(|scored| holds(scored.assessment, of_move(&scored.text))),
                "{}",
                context()
            );
            let line = prover.principal_variation(position, truth.value).unwrap();
            assert!(
                truth.value.remoteness().is_none_or(|plies| plies as usize == line.len()),
                "{}",
                context()
            );
        }
    }
}

fn check_five_games_against_their_tables(positions: usize) {
    for name in ["connect4:width=5,height=4", "sim", "gobblers:sizes=2", "quixo:side=3", "l-game"] {
        let (game, solution) = solved(name);
        check_against_table(&game, &solution, positions, Limits::default());
    }
}

#[test]
fn no_proof_contradicts_a_table() {
    check_five_games_against_their_tables(1_000);
}

#[test]
#[ignore = "long"]
fn none_of_ten_thousand_proofs_contradicts_a_table() {
    check_five_games_against_their_tables(10_000);
}

fn check_hinted_proofs(names: &[&str]) {
    for name in names {
        let (game, solution) = solved(name);
        assert!(Prover::new(&*game, &Limits::default(), &Job::new()).has_hints(), "{name}");
        check_against_table(&game, &solution, 2_000, Limits::default());
    }
}

#[test]
fn proofs_with_the_hints_of_connection_games_agree_with_tables() {
    check_hinted_proofs(&["hex:side=3", "y:side=4"]);
}

#[test]
fn free_edges_and_lone_triangles_keep_the_remoteness_of_hararys_game() {
    check_hinted_proofs(&["ramsey:colours=1,n=10", "ramsey:colours=1,graph=octahedron"]);
}

#[test]
fn hints_hold_on_boards_of_every_shape() {
    let racks =
        ["width=4,height=5", "width=8,height=2", "width=3,height=6", "width=9,height=1", "width=1,height=9"];
    let others = [
        "connect4:width=4,height=4,misere=true",
        "ramsey:colours=1,n=9",
        "ramsey:n=6,goal=clique",
        "ramsey:n=6,goal=degree",
        "ramsey:goal=maker,target=c4",
        "gobblers:sizes=2,pieces=3,uncover=instant",
        "gobblers:sizes=2,pieces=3,reserve=nested,drop=guarded",
        "gobblers:side=2,pieces=1",
        "kayles",
        "domineering:width=5,height=4",
        "cram:width=4,height=4",
        "hex:side=3",
        "y:side=4",
    ];
    for name in racks.map(|rack| format!("connect4:{rack}")).into_iter().chain(others.map(String::from)) {
        let (game, solution) = solved(&name);
        check_against_table(&game, &solution, 400, Limits::default().with_threads(3).with_memory(1 << 20));
    }
}

#[test]
fn proofs_match_a_naive_fixed_point_on_graphs_with_cycles() {
    for seed in 0..150 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let graph = if seed % 5 == 0 {
            Graph::layered(random, 12, 20)
        } else {
            Graph::random(random, 5 + seed as usize)
        };
        let game = if seed % 2 == 0 { graph.game::<u32>() } else { graph.game::<Vec<u8>>() };
        let mut prover = Prover::new(&*game, &Limits::default().with_threads(2), &Job::new());
        for (node, truth) in graph.naive_values().into_iter().enumerate() {
            let found = prover.prove(&AnyPosition::new(node), Precision::Exact).unwrap();
            assert_eq!(found.assessment.exact(), Some(truth), "node {node} of graph {seed}");
        }
    }
}

#[test]
fn a_win_too_long_to_count_is_proven_without_its_remoteness() {
    let game = Graph::chain(3001, 10).game::<u32>();
    let mut prover = Prover::new(&*game, &Limits::default(), &Job::new());
    let found = prover.prove(&game.start_position(), Precision::Value).unwrap();
    assert_eq!(found.assessment, Assessment::Won { within: None });
    let refusal = prover.prove(&game.start_position(), Precision::Exact).unwrap_err();
    assert!(refusal.to_string().contains("at most 2045 plies"), "{refusal}");
}

#[test]
fn endless_play_is_proven_drawn() {
    let found = User::new().json(&["search", "gobblers:sizes=2", "--prove"]);
    assert_eq!((&found["value"], &found["game"]), (&"draw".into(), &"gobblers:sizes=2".into()));
    assert!(found["position"].is_string() && found["move"].is_string());
}

#[test]
fn an_unfinished_proof_with_cycles_says_how_long_the_game_stays_level() {
    let (game, mut limits) = (game("gobblet"), Limits::default());
    limits.nodes = Some(30_000);
    let found =
        Prover::new(&*game, &limits, &Job::new()).prove(&game.start_position(), Precision::Value).unwrap();
    assert!(found.assessment.wdl().is_none() && found.no_win_within >= Some(4), "{found:?}");
}

#[test]
fn a_batch_answers_each_line_and_names_the_bad_ones() {
    let user = User::new();
    let mut command = user.command(&["search", "connect4", "--exact", "--batch", "-"]);
    let output = command.write_stdin("4455\n48\n1212121\n").assert().code(1).get_output().stdout.clone();
    let text = String::from_utf8(output).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    assert!(lines[0].starts_with("line 1: win in 3 for the first player; best: "), "{text}");
    assert!(lines[1].starts_with("line 2: error: ") && lines[2].ends_with("the game is over"), "{text}");
}

#[test]
fn every_move_is_proven_with_all() {
    let found = User::new().json(&["search", "mnk", "--moves", "a1", "--exact", "--all"]);
    let moves = found["moves"].as_array().unwrap();
    assert_eq!((&moves[0]["move"], &moves[0]["value"], moves.len()), (&"b2".into(), &"draw".into(), 8));
    assert!(moves[1..].iter().all(|scored| scored["value"] == "loss" && scored["remoteness"] == 6));
}

#[test]
fn the_oracle_and_the_perfect_opponent_are_exact_in_a_middle_game_of_connect_four() {
    let (game, job, mut limits) = (game("connect4"), Job::new(), Limits::default().with_threads(1));
    limits.nodes = Some(2_000_000);
    let position = game.after_moves("4453345536772").unwrap();
    let oracle = Oracle::new(&*game, limits);
    let scores = oracle.assess_moves(&position, &job).unwrap();
    assert!(scores.moves.iter().all(|scored| scored.assessment.exact().is_some()), "{scores:?}");
    let line = oracle.principal_variation(&position, &scores, &job).unwrap();
    assert_eq!(line.len() as u32, scores.assessment.exact().unwrap().remoteness().unwrap());
    let chosen =
        Opponent::new(Level::Perfect, 1).with_limits(limits).choose(&*game, &[position], &job).unwrap();
    assert!(scores.best_moves().any(|best| best.text == chosen.text));
}

#[test]
fn a_rules_file_has_hints_only_where_they_follow_from_its_rules() {
    let has_hints = |game: AnyGame| Prover::new(&*game, &Limits::default(), &Job::new()).has_hints();
    assert!(["domineering", "cram", "hex:side=7", "y:side=6"].map(game).into_iter().all(has_hints));
    assert!(
        !["cram:misere=true", "hex:side=8", "clobber", "tic-tac-toe"].map(game).into_iter().any(has_hints)
    );
}
