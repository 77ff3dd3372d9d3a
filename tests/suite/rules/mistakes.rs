//! Bad rules files: each is refused or warned of, at the right word.

use retrograde::Error;
use retrograde::rules::library;

use super::from_text;

const GAME: &str = "board grid(3, 3)\nmove . -> me\n";

fn refusal(text: &str) -> String {
    match from_text(text) {
        Err(Error::Invalid(message)) => message,
        Err(other) => panic!("{text}: {other}"),
        Ok(_) => panic!("{text} is accepted"),
    }
}

/// The text above the row of `^` in a message.
fn marked(message: &str) -> String {
    let lines: Vec<&str> = message.lines().collect();
    let pair = lines.windows(2).find(|pair| pair[1].contains('^')).unwrap();
    pair[0].chars().zip(pair[1].chars()).filter(|&(_, mark)| mark == '^').map(|(above, _)| above).collect()
}

#[test]
fn an_error_points_at_the_word_and_gives_the_mend() {
    for (line, word, mend) in [
        ("wins line(3, me)", "wins", "`win`"),
        ("win lien(3, me)", "lien", "`line`"),
        ("win line (3, me)", "(", "no space"),
        ("win line(me)", "line", "line(3, me)"),
        ("win me on boarder", "boarder", "`border`"),
        ("win me on d4", "d4", "from a1 to c3"),
        ("win count(me)", "count(me)", "compare it"),
        ("win me > 2", "me", "`count(…)`"),
        ("win 1 < count(me) < 3", "<", "a < b and b < c"),
        ("win not me", "not me", "`no …`"),
        ("win me & far", "&", "write `and`"),
        ("win x-y = 0", "x-y", "`x - y`"),
        ("win count(me) % 2 = 0", "count(me)", "`for k in 1..3:`"),
        ("win x / 0 = 1", "0", "another number"),
        ("move me . -> . me", "me .", "`orthogonal: me .`"),
        ("move forwards: me . -> . me", "forwards", "`forward`"),
        ("move forward: me . -> me", "forward: me . -> me", "both sides"),
        ("move forward: me .. -> . . me", "..", "`. .`"),
        ("move _ -> me", "_", "an empty cell is `.`"),
        ("move . and border -> me", "and", "goes in brackets"),
        ("move . -> me, hand -= 1", "hand", "`counter`"),
        ("move jump", "jump", "needs `->`"),
        ("move repeat pass", "repeat pass", "use up"),
        ("move pass if no move", "no move", "`draw no move`"),
        ("piece man\npiece king", "me", "name one kind"),
        ("piece king as crown", "crown", "wedge"),
        ("neutral piece wall green", "green", "wall as tile green"),
        ("piece move", "move", "another name"),
        ("start me on b2", "b2", "`first and …`"),
        ("start \"x..\" \"...\"", "\"x..\" \"...\"", "from the top"),
        ("board grid(4, 4)", "board", "take one out"),
        ("board grid(4x4)", "4", "`grid(3, 3)`"),
        ("option size = 9 in 2..8", "9", "change the default"),
        ("title \"Pawns", "\"", "end it with"),
        ("rules 1", "rules", "begin the file"),
        ("else win me", "win", "else move"),
        ("instead win me", "win", "take out the `instead`"),
        ("extends \"hexapown\"", "\"hexapown\"", "`hexapawn`"),
    ] {
        let message = refusal(&format!("{GAME}{line}"));
        assert_eq!(marked(&message), word, "{message}");
        assert!(message.split_once("help:").unwrap().1.contains(mend), "{message}");
    }
}

#[test]
fn what_can_have_no_effect_gets_a_warning() {
    for (line, word, warning) in [
        ("move forward: me . . . -> . . . me", "forward: me . . . -> . . . me", "can never apply"),
        ("neutral piece wall\nmove wall -> .", "wall -> .", "can never apply"),
        ("win line(4, me)", "line(4, me)", "can never occur"),
        ("win me on a1 and me on c3", "me on a1 and me on c3", "can never occur"),
        ("move me -> . if row = 2", "row = 2", "always holds"),
        ("move me -> . then again if far", "far", "always holds"),
    ] {
        let game = from_text(&format!("{GAME}{line}")).unwrap();
        let [message] = game.warnings() else { panic!("{line}: {:?}", game.warnings()) };
        assert!(marked(message) == word && message.contains(warning), "{message}");
    }
    let sound =
        "move me -> . if here on far then again if here on a3\nmove you -> . if me on far\nwin line(3, me)";
    assert_eq!(from_text(&format!("{GAME}{sound}")).unwrap().warnings(), [""; 0]);
}

#[test]
fn each_limit_is_refused_by_name() {
    let lines =
        |count, line: &dyn Fn(usize) -> String| (0..count).map(|n| line(n) + "\n").collect::<String>();
    let doubling = |count, line: &str| {
        lines(count, &|n| line.replace("NEW", &format!("n{}x", n + 1)).replace("OLD", &format!("n{n}x")))
    };
    let large = "board grid(19, 19)\nmove . -> me\n";
    for (text, limit) in [
        (format!("{GAME}{}", "#".repeat(64 << 10)), "64 KiB"),
        (format!("{GAME}win {}", "(".repeat(20_000)), "over 100 parts"),
        (format!("{GAME}win {}me", "not ".repeat(10_000)), "over 100 parts"),
        (format!("{GAME}define f(n) = f(n + 1)\nwin f(1)"), "no definition uses itself"),
        (format!("{GAME}step s: s\nmove s"), "no step uses itself"),
        (format!("{GAME}win x = 1000000 * 1000000"), "1000000000"),
        ("board grid(27, 1)".into(), "from 1 to 26"),
        ("board grid(19, 20)".into(), "from 1 to 361"),
        ("board grid(26, 26, 26) where line(anywhere, 2, true)".into(), "may have 1000"),
        (lines(27, &|n| format!("piece p{n}x")), "the limit is 26"),
        (lines(33, &|n| format!("counter c{n}x = 1")), "the limit is 32"),
        ("counter c = 128".into(), "0..127"),
        (format!("{large}neutral piece wall\nneutral piece hole"), "over 768 bits"),
        (format!("{large}move anywhere: me . -> . me"), "over 100000 rules"),
        (format!("{GAME}move for a in 1..999, b in 1..999, c in 1..999: . -> me"), "too large once"),
        (
            format!(
                "{large}define n0x = around\n{}win line(n30x, 3, me)",
                doubling(30, "define NEW = OLD, OLD")
            ),
            "too large once",
        ),
        (format!("{large}win {}me{}", "next(around, not ".repeat(8), ")".repeat(8)), "over 200000 tests"),
        (format!("step n0x: pass\n{}move n11x", doubling(11, "step NEW: OLD then OLD")), "over 2000 steps"),
        (format!("{large}move may repeat . -> me"), "over 200000 steps"),
    ] {
        let message = refusal(&text);
        assert!(message.contains(limit), "{message}");
    }
}

#[test]
fn a_boards_shape_may_speak_of_any_of_its_cells() {
    let game = from_text("board grid(3, 3) where x = 1 and at(c3, empty)\nmove . -> me").unwrap();
    assert_eq!(game.findings().unwrap().cells, 3);
}

#[test]
fn damaged_library_files_are_refused_or_can_be_played() {
    let words_of = |name| {
        let text = library::source(name).unwrap().text;
        let is_rule = |line: &&str| {
            !line.trim_start().starts_with('#') && !line.starts_with("about") && line.is_ascii()
        };
        let lines = text.lines().filter(is_rule).map(|line| format!("{line}\n")).collect::<String>();
        lines.split_inclusive([' ', '\n', '(', ')', ',']).map(str::to_owned).collect::<Vec<_>>()
    };
    let (files, mut rng) = (library::names().map(words_of).collect::<Vec<_>>(), fastrand::Rng::with_seed(0));
    let odd = ["0 ", "128 ", "-1 ", "* ", "| ", "\"", "あ", "here ", "repeat ", "every ", "your ", "? "];
    let (all, mut accepted) = (files.concat(), 0);
    for _ in 0..1000 {
        let mut words = rng.choice(&files).unwrap().clone();
        let (place, other) = (rng.usize(..words.len()), rng.usize(..words.len()));
        match rng.u32(..5) {
            0 => words[place].clear(),
            1 => words.swap(place, other),
            2 => words[place].clone_from(rng.choice(&all).unwrap()),
            3 => words.insert(place, rng.choice(odd).unwrap().into()),
            _ => words.insert(place, rng.choice(&all).unwrap().clone()),
        }
        match from_text(&words.concat()) {
            Ok(game) => {
                accepted += 1;
                let start = game.start_position();
                assert_eq!(game.legal_moves(&start).is_empty(), game.result(&start).is_some());
                game.draw_picture(&start);
            }
            Err(error) => assert!(matches!(error, Error::Invalid(_)), "{error}"),
        }
    }
    assert!((20..500).contains(&accepted), "{accepted}");
}
