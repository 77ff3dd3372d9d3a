//! What searches have found of a variant's latest positions, in a cache of bounded memory.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::runtime::parallel::lock;
use crate::search::MoveScores;

/// What a study is charged for each move, with the position that it leads to.
const MOVE_BYTES: u64 = 640;
const MOST_BYTES: u64 = 16 << 20;
/// So many are kept whatever their size: those that one page is waiting for.
const FEWEST_KEPT: usize = 4;

/// What is known so far of a position and its moves.
#[derive(Clone)]
pub(super) struct Study {
    pub(super) scores: Arc<MoveScores>,
    /// Whether asking again would give the same.
    pub(super) is_settled: bool,
    pub(super) stage: usize,
}

impl Study {
    /// An answer that came in one go. It is settled unless it is from alpha-beta and some move's value is not exact.
    pub(super) fn of(scores: MoveScores) -> Self {
        let is_exact =
            !scores.is_searched || scores.moves.iter().all(|scored| scored.assessment.exact().is_some());
        Self { is_settled: is_exact && scores.unsearched.is_empty(), scores: Arc::new(scores), stage: 0 }
    }

    fn bytes(&self) -> u64 {
        (self.scores.moves.len() as u64 + 1) * MOVE_BYTES
    }
}

/// One variant's latest studies, by their position's identity.
pub(super) struct Studies {
    budget: u64,
    /// The studies and their bytes.
    recent: Mutex<(LatestFirst, u64)>,
}

type LatestFirst = VecDeque<(Vec<u8>, Study)>;

impl Studies {
    pub(super) fn new(budget: u64) -> Self {
        Self { budget: budget.min(MOST_BYTES), recent: Mutex::default() }
    }

    pub(super) fn bytes(&self) -> u64 {
        lock(&self.recent).1
    }

    pub(super) fn get(&self, position: &[u8]) -> Option<Study> {
        lock(&self.recent).0.iter().find(|(known, _)| known == position).map(|(_, study)| study.clone())
    }

    /// Keeps a study, unless another request has meanwhile taken the position further.
    pub(super) fn keep(&self, position: Vec<u8>, study: Study) {
        let (recent, bytes) = &mut *lock(&self.recent);
        let place = recent.iter().position(|(known, _)| *known == position);
        let earlier = place.and_then(|place| recent.remove(place)).map(|(_, earlier)| earlier);
        *bytes -= earlier.as_ref().map_or(0, Study::bytes);
        let headway = |study: &Study| (study.stage, study.is_settled);
        let study = earlier.filter(|earlier| headway(earlier) > headway(&study)).unwrap_or(study);
        *bytes += study.bytes();
        recent.push_front((position, study));
        while *bytes > self.budget && recent.len() > FEWEST_KEPT {
            *bytes -= recent.pop_back().map_or(0, |(_, oldest)| oldest.bytes());
        }
    }
}
