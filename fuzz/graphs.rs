//! Files of graphs, as hosts and as targets.
#![no_main]

use retrograde::analysis::Variants;
use retrograde_fuzz::{REGISTRY, exercise, folder};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let path = folder().join("graph.txt");
    std::fs::write(&path, input).unwrap();
    let listed = Variants::parse(&REGISTRY, &format!("ramsey:graph=@{}", path.display())).unwrap().listed();
    assert!(!listed.is_ok_and(|variants| variants.names().is_empty()));
    for (option, choice) in [("graph", ""), ("graph", ":header"), ("target", ":edges")] {
        if let Ok(game) = REGISTRY.game(&format!("ramsey:{option}=@{}{choice}", path.display())) {
            assert_eq!(REGISTRY.game_without_files(game.full_name()).unwrap().full_name(), game.full_name());
            exercise(&game, &game.start_position());
        }
    }
});
