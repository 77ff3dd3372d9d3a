//! Search against tables: whatever it calls proven must be exactly so.

use std::time::Duration;

use retrograde::analysis::{Selection, data_set};
use retrograde::game::Key;
use retrograde::search::{Assessment, Limits};
use retrograde::solve::SolveOptions;
use retrograde::table::Solution;
use retrograde::{
    AnyGame, AnyPosition, Definition, Error, Game, Job, Outcome, Player, Registry, Store, Value,
};

use crate::support::{User, game, reference_rows, solved};

/// A key whose hash takes four values, so that nearly everything collides.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Colliding(u8);

impl Key for Colliding {
    fn mix(&self) -> u64 {
        (self.0 % 4).mix()
    }
    fn write(&self, bytes: &mut Vec<u8>) {
        self.0.write(bytes);
    }
    fn read(bytes: &[u8]) -> Option<Self> {
        u8::read(bytes).map(Self)
    }
}

#[derive(Clone)]
struct Room {
    player: Player,
    outcome: Option<Outcome>,
    doors: Vec<u8>,
    heuristic: i32,
}

/// A random game with extra turns, drawn endings, a misleading heuristic and, if asked, cycles.
#[derive(Clone)]
struct Maze(Vec<Room>);

impl Maze {
    fn new(seed: u64, cyclic: bool) -> Self {
        const ROOMS: u8 = 60;
        let mut random = fastrand::Rng::with_seed(seed);
        let room = |number: u8| {
            let player = Player::after(random.u32(..2));
            let endings = [Outcome::Winner(Player::First), Outcome::Winner(Player::Second), Outcome::Draw];
            let ends = number >= ROOMS - 6 || number > 10 && random.u8(..10) == 0;
            let outcome = ends.then(|| endings[random.usize(..5) / 2]);
            let nearest = if cyclic { number.saturating_sub(2) } else { number + 1 };
            let mut doors: Vec<u8> =
                (0..random.usize(1..5)).map(|_| random.u8(nearest..number + 7)).collect();
            doors.sort();
            doors.dedup();
            Room { player, outcome, doors, heuristic: random.i32(-20_000..20_000) * random.i32(0..2) }
        };
        Self((0..ROOMS).map(room).collect())
    }

    fn into_game(self, misere: bool) -> AnyGame {
        let definition = Definition::new("maze", move |_| Ok(self.clone().into())).revision(1);
        Registry::new().with(definition).game(&format!("maze:misere={misere}")).unwrap()
    }
}

impl Game for Maze {
    type Position = u8;
    type Move = u8;
    type Key = Colliding;

    fn start(&self) -> u8 {
        0
    }
    fn to_move(&self, &room: &u8) -> Player {
        self.0[room as usize].player
    }
    fn moves(&self, &room: &u8, visit: impl FnMut(u8)) {
        self.0[room as usize].doors.iter().copied().for_each(visit);
    }
    fn play(&self, _: &u8, door: u8) -> u8 {
        door
    }
    fn outcome(&self, &room: &u8) -> Option<Outcome> {
        self.0[room as usize].outcome
    }
    fn key(&self, &room: &u8) -> Colliding {
        Colliding(room)
    }
    fn position(&self, key: &Colliding) -> u8 {
        key.0
    }
    fn heuristic(&self, &room: &u8) -> i32 {
        self.0[room as usize].heuristic
    }
}

/// Solved mazes of every kind, each with whether it may have cycles.
pub fn mazes(count: u64) -> impl Iterator<Item = (AnyGame, Solution, bool)> {
    (0..count).map(|seed| {
        let (cyclic, folder) = (seed % 2 == 0, tempfile::tempdir().unwrap());
        let game = Maze::new(seed, cyclic).into_game(seed % 4 > 1);
        let solution = Store::new(folder.path()).solve(&game, &SolveOptions::default(), &Job::new()).unwrap();
        (game, solution, cyclic)
    })
}

pub fn sample(solution: &Solution, rows: u64) -> Vec<AnyPosition> {
    let mut positions = Vec::new();
    let mut keep = |row: retrograde::analysis::Row| {
        positions.push(solution.rules().read_position(&row.position)?);
        Ok(())
    };
    data_set(solution, Selection::Sample { rows, seed: 1 }, &Job::new(), &mut keep).unwrap();
    positions
}

fn agrees(claim: Assessment, truth: Value) -> bool {
    match (claim, truth) {
        (Assessment::Exact(value), _) => value == truth,
        (Assessment::Won { within }, Value::Win(plies))
        | (Assessment::Lost { within }, Value::Loss(plies)) => within.is_none_or(|most| plies <= most),
        (Assessment::Estimate(score), _) => score.abs() <= 10_000,
        _ => false,
    }
}

/// Checks a search and its move against the table, and that it missed nothing within its depth.
fn check_search(
    game: &AnyGame,
    solution: &Solution,
    position: &AnyPosition,
    limits: Limits,
    job: &Job,
) -> Assessment {
    let (found, truth) = (game.search(position, &limits, job).unwrap(), solution.probe(position).unwrap());
    let context = format!("{game:?} {limits:?}: {found:?}, but {} is a {}", truth.position, truth.value);
    let of_move = truth.moves.iter().find(|valued| Some(&valued.text) == found.best.as_ref()).unwrap().value;
    assert!(agrees(found.assessment, truth.value) && agrees(found.assessment, of_move), "{context}");
    let line = game.read_moves(position, &found.line.join(" ")).unwrap();
    if let Some(plies) = truth.value.remoteness().filter(|&plies| Some(plies) <= limits.depth) {
        assert_eq!(found.assessment, Assessment::Exact(truth.value), "{context}");
        assert!(line.len() <= plies as usize, "{context}");
    }
    found.assessment
}

#[test]
fn proofs_are_exact_with_cycles_extra_turns_misere_and_colliding_hashes() {
    let (job, mut kinds) = (Job::new(), std::collections::HashSet::new());
    for (game, solution, cyclic) in mazes(40) {
        for (number, position) in sample(&solution, 20).iter().enumerate() {
            for depth in [1, 2, 3, 5, 8, 12, 60] {
                let limits =
                    Limits::depth(depth).with_threads(1 + number % 3).with_memory(1 << (number % 2 * 20));
                let limits = if depth > 12 { limits.with_memory(1 << 20) } else { limits };
                let claim = check_search(&game, &solution, position, limits, &job);
                assert!(cyclic || depth < 60 || claim.exact().is_some(), "{claim:?}");
                kinds.insert((claim.value_name(), claim.exact().is_some()));
            }
            let mut selective = Limits::default().with_threads(1 + number % 3);
            selective.nodes = Some(20_000);
            check_search(&game, &solution, position, selective, &job);
            let truth = solution.probe(position).unwrap();
            let scores = game.score_moves(position, &Limits::depth(9), &job).unwrap();
            assert!(agrees(scores.assessment, truth.value));
            assert_eq!(scores.moves.len(), truth.moves.len());
            for valued in truth.moves {
                let claim = scores.moves.iter().find(|scored| scored.text == valued.text).unwrap().assessment;
                assert!(agrees(claim, valued.value), "{claim:?} for a {}", valued.value);
                assert!(claim.exact().is_some() || valued.value.remoteness().is_none_or(|plies| plies > 9));
            }
        }
    }
    let expected = [(None, false), (Some("win"), true), (Some("loss"), true), (Some("draw"), true)];
    assert!(expected.iter().all(|kind| kinds.contains(kind)), "{kinds:?}");
}

#[test]
fn depth_first_proofs_match_the_table() {
    let job = Job::new();
    let built_in =
        ["ramsey:n=7", "sim:misere=true", "ramsey:colours=1,n=10", "connect4:width=4,height=4", "kayles"];
    let built_in = built_in.into_iter().map(solved).map(|(game, solution)| (game, solution, false));
    for (game, solution, cyclic) in mazes(40).chain(built_in) {
        for (number, position) in sample(&solution, 30).iter().chain([&game.start_position()]).enumerate() {
            let limits = Limits::depth(1).with_threads(1 + number % 3).with_memory(1 << 22);
            let found = game.prove(position, &limits, &job).unwrap();
            let truth = solution.probe(position).unwrap();
            let of_move =
                truth.moves.iter().find(|valued| Some(&valued.text) == found.best.as_ref()).unwrap().value;
            assert!(
                agrees(found.assessment, truth.value) && agrees(found.assessment, of_move),
                "{found:?} {truth:?}"
            );
            assert!(found.assessment.value_name().is_some() || cyclic && truth.value == Value::Draw);
        }
    }
}

#[test]
fn a_selective_search_still_finds_the_exact_remoteness() {
    let job = Job::new();
    for name in ["sim", "quixo:side=3", "gobblers:sizes=2,pieces=3"] {
        let (game, solution) = solved(name);
        for position in sample(&solution, 200) {
            let mut limits = Limits::default();
            let truth = solution.evaluate(&position).unwrap().value;
            limits.nodes = (truth == Value::Draw).then_some(20_000);
            let claim = check_search(&game, &solution, &position, limits, &job);
            assert!(truth == Value::Draw || claim == Assessment::Exact(truth), "{claim:?} for a {truth}");
        }
    }
}

#[test]
fn null_moves_do_not_hide_a_loss_by_zugzwang() {
    let ((game, solution), job) = (solved("gobblers:sizes=2,pieces=3"), Job::new());
    for text in ["o1,.,x1o2/.,x1o2,x1/o1x2,.,. x", ".,.,./x1x2,o1o2,x1/o2,o1x2,. x"] {
        let position = game.read_position(text).unwrap();
        let claim = check_search(&game, &solution, &position, Limits::default(), &job);
        assert_eq!(claim, Assessment::Exact(Value::Loss(6)), "{text}");
    }
}

#[test]
fn no_proof_contradicts_the_gobblers_table() {
    let ((game, solution), job) = (solved("gobblers"), Job::new());
    let mut positions = sample(&solution, 10_000);
    assert_eq!(positions.len(), 10_000);
    // Most of those are won at once, so positions of real play join them.
    let rows = reference_rows("gobblers-positions.csv");
    let played = rows
        .iter()
        .filter(|row| row["game"] == "gobblers")
        .map(|row| game.after_moves(&row["moves"]).unwrap());
    positions.extend(played.filter(|position| game.result(position).is_none()));
    let claims =
        positions.iter().map(|position| check_search(&game, &solution, position, Limits::depth(8), &job));
    assert!(claims.filter(|claim| claim.exact().is_some()).count() > 9_000);
}

#[test]
fn search_proves_the_win_in_gobblers() {
    let found = User::new().json(&["search", "gobblers", "--depth", "13"]);
    assert_eq!((found["value"].as_str(), found["remoteness"].as_u64()), (Some("win"), Some(13)));
    assert!(["3@b2", "3@a1", "1@b1"].contains(&found["move"].as_str().unwrap()), "{found}");
    assert_eq!(found["line"].as_array().unwrap().len(), 13);
    assert!(found["nodes"].is_string());
}

#[test]
fn prove_finds_the_winners_of_hararys_game() {
    let user = User::new();
    for (n, value) in [(9, "loss"), (10, "win"), (11, "loss"), (12, "win")] {
        let found = user.json(&["search", &format!("ramsey:colours=1,n={n}"), "--prove"]);
        assert_eq!(found["value"], value, "n = {n}");
    }
    assert_eq!(
        user.json(&["search", "ramsey:colours=1,n=10", "--prove", "--memory", "200K"])["value"],
        "win"
    );
    assert_eq!(std::fs::read_dir(user.tables.path()).unwrap().count(), 0);
}

#[test]
fn an_unfinished_proof_says_how_far_it_got() {
    let mut limits = Limits::default();
    limits.nodes = Some(20_000);
    let game = game("ramsey:colours=1,n=14");
    let found = game.prove(&game.start_position(), &limits, &Job::new()).unwrap();
    assert_eq!(found.assessment.value_name(), None);
    assert_eq!((found.progress[0].moves, found.progress[1].moves), (1, 2));
}

#[test]
fn estimates_and_proofs_look_different() {
    let user = User::new();
    let estimate = user.json(&["search", "gobblet", "--time", "50ms"]);
    assert!(estimate["value"].is_null() && estimate["remoteness"].is_null() && estimate["score"].is_i64());
    assert!(user.text(&["search", "gobblet", "--depth", "2"]).contains("Not proven. Estimate"));
    assert!(user.text(&["search", "mnk", "--depth", "9"]).contains("Proven: a draw"));
    let over = user.json(&["search", "ramsey", "--moves", "1-2r 1-3r 2-3r"]);
    assert!(over["move"].is_null() && over["value"] == "win" && over["remoteness"] == 0);
    for time in ["soon", "0", "-1s", "nan", "1e99"] {
        assert!(user.error(2, &["search", "gobblet", &format!("--time={time}")]).contains("is not a time"));
    }
}

#[test]
fn a_search_out_of_time_still_has_a_move_and_a_cancelled_one_fails() {
    let (game, job) = (game("gobblet"), Job::new());
    let start = game.start_position();
    let found = game.search(&start, &Limits::time(Duration::ZERO), &job).unwrap();
    assert!(found.best.is_some() && found.depth >= 1);
    job.cancel();
    assert!(matches!(game.search(&start, &Limits::default(), &job), Err(Error::Cancelled)));
    assert!(matches!(game.prove(&start, &Limits::default(), &job), Err(Error::Cancelled)));
}

#[test]
fn a_live_position_with_no_move_is_an_error() {
    let mut maze = Maze::new(1, false);
    maze.0[1..10].iter_mut().for_each(|room| room.doors.clear());
    let game = maze.into_game(false);
    let failure = game.search(&game.start_position(), &Limits::depth(4), &Job::new()).unwrap_err();
    assert!(failure.to_string().contains("yet has no move"));
}
