//! Row sweeps, against the engine that visits one position at a time.

use retrograde::analysis::{Selection, data_set};
use retrograde::conformance::check;
use retrograde::game::capability::{Offers, Rewrite, RewriteRules, Rewriting};
use retrograde::solve::Engine;
use retrograde::table::Layout;
use retrograde::{AnyGame, Definition, Game, Job, Outcome, Player, Registry, Solution, SolveOptions, Value};

use crate::rules::from_text;
use crate::support::{Scratch, User, game};

pub fn swept() -> SolveOptions {
    let mut options = SolveOptions::default();
    options.engine = Some(Engine::Swept);
    options
}

fn classes(game: &AnyGame, solution: &Solution) -> Vec<(Vec<u8>, Value)> {
    let positions = (0..solution.block_count()).flat_map(|block| solution.positions_in(block).unwrap());
    let mut found: Vec<_> =
        positions.map(|(position, found)| (game.class_identity(&position), found.value)).collect();
    found.sort();
    found
}

/// Holds every reachable position's value against the explored engine's. It says whether counts were swept too.
pub fn compare_with_exploring(game: &AnyGame) -> bool {
    let (folders, job, name) = ([Scratch::new(), Scratch::new()], Job::new(), game.name());
    let (swept, explored) = (folders[0].solve(game, Engine::Swept), folders[1].solve(game, Engine::Explored));
    assert!(classes(game, &swept) == classes(game, &explored), "{name}");
    swept.verify_sample(500, 0, &job).unwrap();
    let Some(counted) = game.enumerate_by_sweeps(true, Some(&swept), &job).unwrap() else { return false };
    let mut walk = retrograde::solve::Walk::default();
    walk.solution = Some(&explored);
    let walked = game.enumerate_with(&game.start_position(), walk, &job).unwrap();
    assert_eq!(counted.plies, walked.plies, "{name}");
    assert_eq!(counted.branching, walked.branching, "{name}");
    assert_eq!(counted.values, walked.values, "{name}");
    true
}

#[test]
fn small_games_are_solved_and_counted_as_by_exploring() {
    for name in [
        "connect4:width=4,height=4",
        "connect4:width=5,height=3,misere=true",
        "mnk",
        "mnk:width=4,misere=true",
        "breakthrough:width=3,height=4,rows=1",
        "hexapawn:width=4,height=4",
        "hexapawn:misere=true",
        "tapatan",
        "tapatan:misere=true",
        "fox-and-hounds:side=6",
        "domineering:width=4,height=4",
        "cram:width=3,height=4",
        "clobber:width=3,height=4",
        "konane:width=4,height=4",
        "hex:side=3",
        "y:side=4",
        "amazons:width=2,height=3",
        "tic-tac-toe",
    ] {
        assert!(compare_with_exploring(&game(name)), "{name}");
    }
    // It has too many rewrites for its moves to be counted by sweeps.
    for name in ["quixo:side=3", "quixo:side=3,misere=true"] {
        assert!(!compare_with_exploring(&game(name)), "{name}");
    }
}

#[test]
fn turns_of_several_steps_counters_and_extra_turns_are_swept() {
    let mills = "board grid(3, 3)\ncounter hand = 3\nmove . -> me, hand -= 1\nmove orthogonal: me . -> . me if hand = 0\n\
                 after take if here in line(3, me)\nstep take: (you and not line(2, you)) -> .\nelse step take: you -> .\n\
                 lose count(me) + hand < 2";
    let again = "board grid(4, 2)\nstart me on x = 1 and first\nstart me on x = 4 and second\n\
                 move around: me . -> . me then again if here in line(2, me)\nmove diagonal: me you -> . me";
    for text in [
        mills,
        again,
        include_str!("../../examples/connect4.rules")
            .replace("= 7 in", "= 4 in")
            .replace("= 6 in", "= 4 in")
            .as_str(),
    ] {
        compare_with_exploring(&from_text(text).unwrap());
    }
}

#[test]
#[ignore = "long"]
fn larger_games_are_solved_and_counted_as_by_exploring() {
    for name in [
        "connect4:width=5,height=4",
        "breakthrough:width=3,height=5",
        "clobber:width=4,height=4",
        "teeko:side=4",
        "hex:side=4",
        "y:side=5",
        "konane:width=5,height=5",
        "amazons:width=3,height=4",
        "fox-and-hounds:side=8",
        "quixo:side=4",
    ] {
        compare_with_exploring(&game(name));
    }
}

#[test]
fn the_plan_sweeps_dense_games_and_explores_small_sparse_and_impartial_ones() {
    let engine = |name| game(name).engine(&SolveOptions::default()).unwrap();
    assert_eq!(
        ["connect4:width=5,height=5", "clobber:width=4,height=5", "quixo:side=4"].map(engine),
        [Engine::Swept; 3]
    );
    assert_eq!(
        ["mnk", "connect4", "konane:width=5,height=5", "cram:width=4,height=6"].map(engine),
        [Engine::Explored; 4]
    );
    assert!(game("ramsey").engine(&swept()).unwrap_err().to_string().contains("no rewrite rules"));
}

#[test]
fn every_set_of_instructions_writes_the_same_bytes() {
    for name in ["connect4:width=5,height=4", "quixo:side=3"] {
        let tables = ["RETROGRADE_WIDEST", "RETROGRADE_AVX2", "RETROGRADE_PORTABLE"].map(|setting| {
            let (user, path) = (User::new(), tempfile::NamedTempFile::new().unwrap().into_temp_path());
            user.command(&["solve", name, "--engine", "swept", "--out"])
                .arg(&path)
                .env(setting, "1")
                .assert()
                .success();
            std::fs::read(path).unwrap()
        });
        assert!(tables[0] == tables[1] && tables[0] == tables[2], "{name}");
    }
}

#[test]
fn a_sample_has_only_reachable_positions_and_no_two_alike() {
    let (game, folders) = (game("connect4:width=4,height=3"), [Scratch::new(), Scratch::new()]);
    let (swept, explored) =
        (folders[0].solve(&game, Engine::Swept), folders[1].solve(&game, Engine::Explored));
    let mut drawn = Vec::new();
    data_set(&swept, Selection::Sample { rows: 1 << 20, seed: 1 }, &Job::new(), &mut |row| {
        drawn.push((game.class_identity(&game.read_position(&row.position)?), row.value));
        Ok(())
    })
    .unwrap();
    drawn.sort();
    assert!(drawn == classes(&game, &explored));
    assert!(swept.stored_positions() > 2 * drawn.len() as u64);
}

#[test]
fn a_kept_table_of_rows_opens_and_passes_the_full_check() {
    for name in ["connect4:width=4,height=3", "tapatan", "hexapawn"] {
        let file = format!("tests/data/tables/rows-{}.rgt", name.split(':').next().unwrap());
        let (game, path) = (game(name), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file));
        let solution = game.open_table(&path).unwrap();
        assert_eq!(solution.layout(), Layout::Rows);
        assert!(game.verify(&solution, &Job::new()).unwrap().positions > 50, "{name}");
    }
}

/// Each move takes one from either of two heaps, which are cells.
struct Heaps {
    sizes: [u8; 2],
    rules: RewriteRules,
}

impl Heaps {
    /// The first heap's sizes are pieces from 0, and the second's from 128.
    fn game(sizes: [u8; 2], forgets_a_move: bool) -> AnyGame {
        let make = move |_: &_| {
            let mut rules = RewriteRules::new(2);
            let first = (1..=sizes[0]).map(|size| Rewrite::new([(0, size, size - 1)]));
            let second = (1 + u8::from(forgets_a_move)..=sizes[1])
                .map(|size| Rewrite::new([(1, 128 + size, 127 + size)]));
            let moves: Vec<Rewrite> = first.chain(second).collect();
            rules.moves = [moves.clone(), moves];
            Ok(Self { sizes, rules }.into())
        };
        Registry::new().with(Definition::new("heaps", make).revision(1)).game("heaps").unwrap()
    }
}

impl Rewriting<[u8; 2]> for Heaps {
    fn rewrite_rules(&self) -> Option<&RewriteRules> {
        Some(&self.rules)
    }

    fn fill_board(&self, heaps: &[u8; 2], board: &mut [u8]) {
        board.copy_from_slice(&[heaps[0], 128 + heaps[1]]);
    }

    fn position_of(&self, board: &[u8], _: Player) -> Option<[u8; 2]> {
        Some([board[0], board[1] - 128])
    }
}

impl Game for Heaps {
    type Position = [u8; 2];
    type Move = usize;
    type Key = u16;

    fn start(&self) -> [u8; 2] {
        self.sizes
    }

    fn to_move(&self, heaps: &[u8; 2]) -> Player {
        Player::after((0..2).map(|heap| u32::from(self.sizes[heap] - heaps[heap])).sum())
    }

    fn moves(&self, heaps: &[u8; 2], visit: impl FnMut(usize)) {
        (0..2).filter(|&heap| heaps[heap] > 0).for_each(visit);
    }

    fn play(&self, heaps: &[u8; 2], taken: usize) -> [u8; 2] {
        [0, 1].map(|heap| heaps[heap] - u8::from(heap == taken))
    }

    fn outcome(&self, heaps: &[u8; 2]) -> Option<Outcome> {
        (*heaps == [0, 0]).then(|| Outcome::Winner(self.to_move(heaps).opponent()))
    }

    fn key(&self, heaps: &[u8; 2]) -> u16 {
        u16::from_be_bytes(*heaps)
    }

    fn position(&self, key: &u16) -> [u8; 2] {
        key.to_be_bytes()
    }

    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offers.rewrite_rules(self);
    }
}

#[test]
fn a_rust_game_is_swept_and_false_rewrites_are_found() {
    let heaps = Heaps::game([20, 15], false);
    compare_with_exploring(&heaps);
    check(&heaps).unwrap();
    let forgetful = Heaps::game([3, 3], true);
    assert!(check(&forgetful).unwrap_err().to_string().contains("rewrite"));
    assert!(Scratch::new().try_solve(&forgetful, Engine::Swept, &Job::new()).is_err());
}

/// One piece walks up a column, and takes each step only once a counter has run down.
#[test]
fn a_result_too_far_off_for_a_byte_is_never_cut_short() {
    let rules = |length: u32| {
        format!(
            "board grid(1, {length})\nneutral piece runner\nneutral counter rest = 20\nstart runner on y = 1\n\
             move rest -= 1\nmove up: runner . -> . runner, rest += 20 if rest = 0"
        )
    };
    let (short, long) = (from_text(&rules(5)).unwrap(), from_text(&rules(7)).unwrap());
    let value = |game: &AnyGame, engine| {
        Scratch::new()
            .try_solve(game, engine, &Job::new())
            .map(|found| found.evaluate(&game.start_position()).unwrap().value)
    };
    assert_eq!(value(&short, Engine::Swept).unwrap(), Value::Loss(104));
    assert!(value(&long, Engine::Swept).unwrap_err().to_string().contains("125 plies"));
    assert_eq!(value(&long, Engine::Explored).unwrap(), Value::Loss(146));
}

#[test]
#[ignore = "long"]
fn a_game_that_outlasts_its_sweeps_is_solved_by_another_engine() {
    let game = from_text(
        "board grid(3, 7)\nneutral piece runner\npiece stone\nneutral counter rest = 20\nstart runner on x = 1 and y = 1\n\
         move rest -= 1\nmove up: runner . -> . runner, rest += 20 if rest = 0\nmove (x > 1 and y < 6 and .) -> stone\n\
         draw line(5, me)",
    )
    .unwrap();
    assert_eq!(game.engine(&SolveOptions::default()).unwrap(), Engine::Swept);
    let scratch = Scratch::new();
    let solution = scratch.store.solve(&game, &SolveOptions::default(), &Job::new()).unwrap();
    assert_ne!(solution.layout(), Layout::Rows);
    solution.verify_sample(1_000, 0, &Job::new()).unwrap();
}
