//! The web page's requests, as plain functions with no transport.
//!
//! Each takes a request that deserializes from JSON, and gives an answer or a [`Refusal`] that serializes
//! to it. None keeps a game in progress: a request names its game and its moves. Tables come through
//! [`Tables`], so a program need not have a file system, and only [`report`] draws plots.
//!
//! ```
//! use retrograde::api::{self, Api, MemoryTables};
//! use serde_json::{from_value, json};
//!
//! let api = Api::new(retrograde::games::built_in(), MemoryTables::default(), 256 << 20);
//! let request = from_value(json!({ "game": "mnk", "moves": "a1 a2" }))?;
//! let analysis = api::analysis(&api, &request, &retrograde::Job::new())?;
//! assert_eq!(json!(analysis)["value"], "win");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(target_family = "wasm")]
mod browser;
mod editor;
mod line;
mod opponent;
mod positions;
mod refusal;
pub(crate) mod reports;
mod review;
mod rules_texts;
mod shelf;
#[cfg(any(feature = "server", target_family = "wasm"))]
pub(crate) mod site;
mod solves;
mod storage;
mod strategy;
mod studies;
mod study;
mod tables;
mod values;
pub(crate) mod wording;

use std::sync::Arc;

#[cfg(target_family = "wasm")]
pub use browser::{offer_in_browser, offer_without_rules_files};
pub use editor::{CheckRequest, Checked, Library, check, library};
pub use line::{GameRequest, PositionRequest};
pub use opponent::{Choice, MoveRequest, choose};
pub use positions::{Example, Games, View, example, games, position};
pub use refusal::{Answer, Cause, Refusal};
pub use reports::{ReportPage, ReportRequest, report};
pub use review::{Review, ReviewRequest, review};
pub use solves::Solve;
pub use storage::{MemoryTables, Tables};
pub use strategy::{StrategyRequest, StrategyStep, strategy};
pub use tables::{TableStatus, cancel, solve, table};
pub use values::{Analysis, AnalysisRequest, Valuation, analysis, probe};

use crate::registry::Registry;
use crate::runtime::Job;
use crate::search::Limits;
use shelf::Shelf;
use solves::Solves;

const MOST_SEARCH_MEMORY: u64 = 128 << 20;

/// What requests share: the games, their tables, and what has been worked out about them.
pub struct Api {
    shelf: Shelf,
    solves: Arc<Solves>,
    last_strategy: strategy::LastStrategy,
    memory: u64,
}

/// How much work a request is, so that a caller can keep quick ones from waiting behind long ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// Rules and table look-ups.
    Quick,
    /// A search of some seconds.
    Search,
    /// A report or a strategy.
    Long,
}

impl Api {
    /// Answers about these games. Of `memory` bytes, a quarter is for the variants that are kept at
    /// hand, an eighth for each search, and half for a report. A solve may use it all.
    pub fn new(registry: Registry, tables: impl Tables + 'static, memory: u64) -> Self {
        Self {
            shelf: Shelf::new(registry, Arc::new(tables), memory / 4),
            solves: Arc::default(),
            last_strategy: strategy::LastStrategy::default(),
            memory,
        }
    }

    /// Goes over to other games, or to a new revision of them. Nothing known of the old ones is used again.
    pub fn replace_games(&self, registry: Registry) {
        self.shelf.replace_games(registry);
    }

    /// A job with the memory that one request may use.
    pub fn job(&self) -> Job {
        Job::with_memory(self.memory / 2)
    }

    /// Whether this game's table is open, so that a look-up in it takes microseconds.
    pub fn has_open_table(&self, game: &str) -> bool {
        self.shelf.has_open_table(game)
    }

    /// Cancels any solve, and starts no more.
    pub fn close(&self) {
        self.solves.close();
    }

    fn search_limits(&self) -> Limits {
        Limits::default().with_memory(MOST_SEARCH_MEMORY.min(self.memory / 8))
    }
}
