//! Certificates. One that passes must say what a proof says.
#![no_main]

use retrograde::Job;
use retrograde::search::{Limits, Precision, Prover};
use retrograde_fuzz::{REGISTRY, folder};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (path, job) = (folder().join("proof.cert"), Job::new());
    std::fs::write(&path, bytes).unwrap();
    if let Ok(certificate) = REGISTRY.verify_certificate(&path, &job)
        && let Ok(game) = REGISTRY.game_without_files(&certificate.game)
    {
        let (position, mut limits) = (game.read_position(&certificate.position).unwrap(), Limits::default());
        limits.nodes = Some(10_000);
        let proof = Prover::new(&*game, &limits, &job).prove(&position, Precision::Value).unwrap();
        assert!(proof.assessment.value_name().is_none_or(|value| value == certificate.value));
    }
});
