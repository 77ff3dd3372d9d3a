//! Plans come near the truth, guards hold when they do not, and advice can be followed.

use std::time::Duration;

use retrograde::analysis::{SweepOptions, Variants, sweep};
use retrograde::kit::cells;
use retrograde::solve::Engine;
use retrograde::{AnyGame, Definition, Game, Job, Outcome, Player, Registry, SolveOptions};

use crate::mock::Graph;
use crate::support::{Scratch, User, game};

/// Six Men's Morris, by the required methods alone. The mover's men, the other's, and the plies so far,
/// which after the twelfth only alternate.
struct Morris;

type Men = (u64, u64, u64);

fn mills(men: u64) -> u64 {
    [0x07, 0x1c, 0x70, 0xc1, 0x0700, 0x1c00, 0x7000, 0xc100]
        .iter()
        .filter(|&mill| men & mill == *mill)
        .fold(0, |all, mill| all | mill)
}

fn neighbours(point: u32) -> u64 {
    let along = |step: u32| 1 << (point & 8 | ((point + step) % 8));
    along(1) | along(7) | u64::from(point % 2) << (point ^ 8)
}

impl Game for Morris {
    type Position = Men;
    /// The men that the mover then has, and the one that is taken.
    type Move = (u64, u64);
    type Key = u64;

    fn start(&self) -> Men {
        (0, 0, 0)
    }

    fn to_move(&self, position: &Men) -> Player {
        Player::after(position.2 as u32)
    }

    fn moves(&self, &(own, other, plies): &Men, mut visit: impl FnMut((u64, u64))) {
        let mut arrive = |rest: u64, points: u64| {
            for men in cells(points & !(own | other)).map(|point| rest | 1 << point) {
                if mills(men) & !rest == 0 {
                    visit((men, 0));
                } else {
                    let loose = other & !mills(other);
                    cells(if loose == 0 { other } else { loose }).for_each(|taken| visit((men, 1 << taken)));
                }
            }
        };
        if plies < 12 {
            arrive(own, 0xffff);
        } else {
            cells(own).for_each(|from| arrive(own ^ 1 << from, neighbours(from)));
        }
    }

    fn play(&self, &(_, other, plies): &Men, (men, taken): (u64, u64)) -> Men {
        (other ^ taken, men, if plies < 12 { plies + 1 } else { plies ^ 1 })
    }

    fn outcome(&self, position @ &(own, other, plies): &Men) -> Option<Outcome> {
        let is_stuck = cells(own).all(|from| neighbours(from) & !(own | other) == 0);
        (plies >= 12 && (own.count_ones() < 3 || is_stuck))
            .then(|| Outcome::Winner(self.to_move(position).opponent()))
    }

    fn key(&self, &(own, other, plies): &Men) -> u64 {
        own | other << 16 | plies << 32
    }

    fn position(&self, key: &u64) -> Men {
        (key & 0xffff, key >> 16 & 0xffff, key >> 32)
    }

    fn size(&self) -> Option<retrograde::game::Size> {
        // Far too low, for the test of the guard.
        Some(retrograde::game::Size { positions: 10.0, folded: 10.0 })
    }
}

fn morris() -> Registry {
    Registry::new().with(Definition::new("morris", |_| Ok(Morris.into())).revision(1))
}

/// A formula is of no use from a given root, so this one is always sampled.
fn sampled_classes(game: &AnyGame) -> f64 {
    let mut options = SolveOptions::default();
    (options.root, options.engine) = (Some(game.start_position()), Some(Engine::Explored));
    let plan = game.plan(&options, &Job::with_memory(1 << 30)).unwrap();
    assert!(plan.sampled);
    plan.classes
}

#[test]
fn sampled_sizes_are_within_a_factor_of_five() {
    let long = Graph::layered(&mut fastrand::Rng::with_seed(1), 300, 1000);
    let live = long.reachable().iter().filter(|&&node| long.nodes[node].outcome.is_none()).count();
    let mut known = vec![(morris().game("morris").unwrap(), 42e6), (long.game::<u32>(), live as f64)];
    // The live classes of each, as its explored table counts them.
    known.extend(
        [
            ("connect4:width=5,height=4", 1_551_317.0),
            ("mnk:width=4,height=4,line=4", 1_135_214.0),
            ("kayles:pins=20", 524_799.0),
            ("ramsey:n=7", 122_118.0),
            ("ramsey:colours=1,n=12", 1_262_180.0),
            ("gobblers:sizes=2", 199_791.0),
            ("gobblers:sizes=2,pieces=3", 2_786_342.0),
            ("sim:n=7", 77_608.0),
        ]
        .map(|(name, classes)| (game(name), classes)),
    );
    let ratios: Vec<_> =
        known.iter().map(|(game, classes)| (game, sampled_classes(game) / classes)).collect();
    assert!(ratios.iter().all(|(_, ratio)| (0.2..5.0).contains(ratio)), "{ratios:#.2?}");
}

#[test]
fn a_small_game_is_counted_exactly() {
    let game = game("mnk");
    assert_eq!(
        sampled_classes(&game),
        Scratch::new().solve(&game, Engine::Explored).stored_positions() as f64
    );
}

#[test]
fn a_solve_that_overruns_its_guard_is_stopped() {
    let (scratch, mut options) = (Scratch::new(), SweepOptions::default());
    options.skip_over = Some(Duration::from_millis(100));
    let variants = Variants::parse(&morris(), "morris").unwrap();
    let found = sweep(&variants, &scratch.store, &options, &Job::new()).unwrap();
    let error = found.results[0].result.as_ref().unwrap_err().to_string();
    assert!(error.starts_with("skipped: it was stopped after"), "{error}");
    assert!(scratch.store.list().unwrap().is_empty());
}

#[test]
fn a_game_out_of_reach_gets_advice_that_works() {
    let user = User::new();
    for command in [&["probe", "connect4", "--memory", "1G"][..], &["stats", "ramsey:n=32"]] {
        let advice = user.error(1, command);
        assert!(advice.contains(&format!("search {}", command[1])), "{advice}");
        assert!(!advice.contains(&format!("solve {}", command[1])), "{advice}");
    }

    let late =
        ["probe", "connect4", "--memory", "1G", "--moves", "1 1 1 1 1 1 2 2 2 2 2 2 3 3 3 3 3 3 5 5 5 5 5 5"];
    let advice = user.error(1, &late);
    let (_, rest) = advice.split_once("solve connect4 --position ").expect(&advice);
    let (position, _) = rest.split_once(" --engine explored").unwrap();
    user.text(&[
        "solve",
        "connect4",
        "--position",
        position.trim_matches(['\'', '"']),
        "--engine",
        "explored",
    ]);
    assert_eq!(user.json(&late)["value"], "win");
}

#[test]
fn a_memory_cap_without_a_unit_is_refused_unless_it_is_plausibly_bytes() {
    let user = User::new();
    for typed in ["4096", "4", "120000"] {
        let error = user.error(2, &["games", "--memory", typed]);
        assert!(error.contains("no unit") && error.contains(&format!("{typed}M")), "{error}");
    }
    user.text(&["games", "--memory", "4294967296"]);
}

#[test]
fn processes_that_were_launched_together_and_work_alone_say_so() {
    let user = User::new();
    for (variable, count, is_warned) in [
        ("SLURM_STEP_NUM_TASKS", "4", true),
        ("OMPI_COMM_WORLD_SIZE", "2", true),
        ("SLURM_STEP_NUM_TASKS", "1", false),
        // A batch script has this before it launches anything.
        ("SLURM_NTASKS", "4", false),
    ] {
        let run = user.command(&["solve", "ramsey:n=4", "--quiet"]).env(variable, count).assert().success();
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        assert_eq!(said.contains("all the work by itself"), is_warned, "{variable}={count}: {said}");
    }
}
