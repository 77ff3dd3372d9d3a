//! Rules files, from their text to a few moves of their game.
#![no_main]

use retrograde::rules::{RulesFile, Source};
use retrograde::{Definition, Error, Registry};
use retrograde_fuzz::exercise;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let file = RulesFile::parse(Source::new("fuzz.rules", &String::from_utf8_lossy(input)));
    match file.and_then(|file| Registry::new().with(Definition::from_rules("fuzz", file)).game("fuzz")) {
        Ok(game) => {
            let next = |position: &_| game.legal_moves(position).pop().map(|legal| legal.after);
            for position in std::iter::successors(Some(game.start_position()), next).take(4) {
                exercise(&game, &position);
            }
        }
        Err(error) => assert!(matches!(error, Error::Invalid(_)), "{error}"),
    }
});
