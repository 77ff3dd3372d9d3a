//! Kalah's rules and notation. Its counts are checked with the library's.

use retrograde::conformance;

use crate::support::game;

#[test]
fn sowing_skips_the_other_store_moves_again_and_captures() {
    let kalah = game("kalah:holes=3,seeds=3");
    for (before, hole, after) in [
        ("3-3-3:0/3-3-3:0 1", "1", "0-4-4:1/3-3-3:0 1"),
        ("1-0-2:3/2-5-1:4 1", "1", "0-0-2:9/2-0-1:4 2"),
        ("1-0-2:3/2-0-6:4 1", "1", "0-1-2:3/2-0-6:4 2"),
        ("1-1-1:4/7-0-0:4 2", "1", "2-2-0:4/0-1-1:8 1"),
    ] {
        let played = kalah.read_move(&kalah.read_position(before).unwrap(), hole).unwrap();
        assert_eq!(kalah.write_position(&played.after), after);
    }
}

#[test]
fn each_keeps_the_seeds_on_their_side() {
    let kalah = game("kalah:holes=3,seeds=3");
    let ending = |text| kalah.explain_ending(&kalah.read_position(text).unwrap()).unwrap().en;
    assert_eq!(ending("0-0-0:8/4-4-0:2 2"), "The second player has more seeds, 10 to 8.");
    assert_eq!(ending("0-0-0:9/4-4-0:1 1"), "Both players have as many seeds.");
    for wrong in ["3-3-3:0/3-3-3:1 1", "3-3:3/3-3-3:0 1", "255-255-20:0/0-0-0:0 1", "3-3-3:0/3-3-3:0"] {
        assert!(kalah.read_position(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn the_largest_boards_fit_their_keys_and_larger_are_refused() {
    conformance::check(&game("kalah:holes=9,seeds=6")).unwrap();
    conformance::check(&game("kalah:holes=1,seeds=12")).unwrap();
    let error = retrograde::games::built_in().game("kalah:holes=9,seeds=7").unwrap_err();
    assert!(error.to_string().contains("at most 6 seeds"));
}
