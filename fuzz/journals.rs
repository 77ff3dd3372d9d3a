//! The journal of a proof: any bytes after a sound heading, with a checksum that lets them through.
#![no_main]

use retrograde::Job;
use retrograde::search::{Limits, Prover};
use retrograde_fuzz::{GAMES, folder};

fn frame(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), &crc32fast::hash(bytes).to_le_bytes(), bytes].concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = folder().join("proof.journal");
    let heading = frame(b"retrograde proof journal 1\nrules");
    std::fs::write(&path, [&heading, &frame(bytes), bytes].concat()).unwrap();
    let limits = Limits::default().with_memory(1 << 20);
    Prover::new(&*GAMES[0], &limits, &Job::new()).resume_from(&path, "rules").unwrap();
});
