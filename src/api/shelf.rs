//! The variants last asked for, with their open tables and searches, in a least-recently-used cache of
//! bounded memory. All of these take far longer to set up than to use.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::Tables;
use super::rules_texts::defined_by;
use super::studies::Studies;
use crate::error::{Error, Result};
use crate::probe::Solution;
use crate::registry::{AnyGame, Registry};
use crate::runtime::Job;
use crate::runtime::memory::give_back;
use crate::runtime::parallel::lock;
use crate::solve::{Plan, SolveOptions};
use crate::table::Layout;

const MOST_VARIANTS: usize = 16;
/// What a variant is charged for its rules.
const RULES_BYTES: u64 = 512 << 10;
const MOST_CACHE_BYTES: u64 = 32 << 20;
const DECODED_ENTRY_BYTES: u64 = 32;
/// A game builds its index when a dense table is used. One that does not say how large that is, is
/// charged generously by the table's size.
const INDEX_BYTES_A_NUMBER: u64 = 128;
const MOST_INDEX_BYTES: u64 = 64 << 20;

/// The one place where a request's text becomes a game. It opens no file that the text names.
fn resolve(registry: &Registry, name: &str, rules: Option<&str>) -> Result<AnyGame> {
    match rules {
        Some(text) => Registry::new().with(defined_by(name, text)?).game_without_files(name),
        None => registry.game_without_files(name),
    }
}

pub(super) struct Shelf {
    registry: Mutex<Arc<Registry>>,
    tables: Arc<dyn Tables>,
    budget: u64,
    /// The latest first.
    recent: Mutex<VecDeque<Arc<Shelved>>>,
    /// Plans are made one at a time, since each may build an index.
    planning: Mutex<()>,
}

/// One revision of one variant. What is known of it is kept here, and goes when it does.
pub(super) struct Shelved {
    pub(super) game: AnyGame,
    pub(super) tables: Arc<dyn Tables>,
    pub(super) studies: Studies,
    /// The name as it was asked for, any rules that came with it, and the games among which it was found.
    asked: String,
    rules: Option<String>,
    registry: Arc<Registry>,
    cache_bytes: u64,
    solution: Mutex<Option<Solution>>,
    /// What the table takes, and the index of a game that does not say. It is 0 until a table is opened.
    table_bytes: AtomicU64,
    plan: Mutex<Option<Plan>>,
}

impl Shelf {
    pub(super) fn new(registry: Registry, tables: Arc<dyn Tables>, budget: u64) -> Self {
        let registry = Mutex::new(Arc::new(registry));
        Self { registry, tables, budget, recent: Mutex::default(), planning: Mutex::default() }
    }

    pub(super) fn registry(&self) -> Arc<Registry> {
        lock(&self.registry).clone()
    }

    pub(super) fn replace_games(&self, registry: Registry) {
        *lock(&self.registry) = Arc::new(registry);
        self.clear();
    }

    pub(super) fn clear(&self) {
        let evicted = std::mem::take(&mut *lock(&self.recent));
        release(evicted);
    }

    pub(super) fn has_open_table(&self, name: &str) -> bool {
        // Whoever holds the lock may be opening the table, which is no matter of microseconds.
        let is_open = |known: Arc<Shelved>| known.solution.try_lock().is_ok_and(|table| table.is_some());
        self.known(name, None).is_some_and(is_open)
    }

    fn known(&self, name: &str, rules: Option<&str>) -> Option<Arc<Shelved>> {
        let registry = self.registry();
        let is_it =
            |known: &&Arc<Shelved>| known.is_asked_by(name, rules) && Arc::ptr_eq(&known.registry, &registry);
        lock(&self.recent).iter().find(is_it).cloned()
    }

    /// The variant that a request names. The latest is always kept, and earlier ones while they fit.
    pub(super) fn game(&self, name: &str, rules: Option<&str>) -> Result<Arc<Shelved>> {
        let shelved = self.known(name, rules).map_or_else(|| self.build(name, rules), Ok)?;
        let mut recent = lock(&self.recent);
        recent.retain(|known| !known.is_asked_by(name, rules));
        recent.push_front(shelved.clone());
        let mut held = 0;
        let fits = |known: &&Arc<Shelved>| {
            held += known.bytes();
            held <= self.budget
        };
        let kept = recent.iter().take_while(fits).count().clamp(1, MOST_VARIANTS);
        let evicted = recent.split_off(kept);
        drop(recent);
        release(evicted);
        Ok(shelved)
    }

    fn build(&self, name: &str, rules: Option<&str>) -> Result<Arc<Shelved>> {
        let registry = self.registry();
        Ok(Arc::new(Shelved {
            game: resolve(&registry, name, rules)?,
            tables: self.tables.clone(),
            studies: Studies::new(self.budget / 4),
            asked: name.to_owned(),
            rules: rules.map(str::to_owned),
            registry,
            cache_bytes: MOST_CACHE_BYTES.min(self.budget / 2),
            solution: Mutex::default(),
            table_bytes: AtomicU64::new(0),
            plan: Mutex::default(),
        }))
    }

    /// What solving a variant would take.
    pub(super) fn plan(&self, shelved: &Shelved, job: &Job) -> Result<Plan> {
        let mut known = lock(&shelved.plan);
        if let Some(plan) = *known {
            return Ok(plan);
        }
        let _turn = lock(&self.planning);
        Ok(*known.insert(shelved.with_own_copy(|game| game.plan(&SolveOptions::default(), job))?))
    }
}

/// Whether some bytes of a table have only yet to arrive.
pub(super) fn is_on_its_way(error: &Error) -> bool {
    matches!(error, Error::Io { source, .. } if source.kind() == std::io::ErrorKind::WouldBlock)
}

fn release(evicted: VecDeque<Arc<Shelved>>) {
    give_back(evicted.into_iter().map(|gone| gone.bytes()).sum());
}

impl Shelved {
    fn is_asked_by(&self, name: &str, rules: Option<&str>) -> bool {
        self.asked == name && self.rules.as_deref() == rules
    }

    fn bytes(&self) -> u64 {
        RULES_BYTES + self.game.held_bytes() + self.table_bytes.load(Relaxed) + self.studies.bytes()
    }

    /// Works on a copy of the game, so that the shelf does not keep what that builds, such as an index.
    pub(super) fn with_own_copy<T>(&self, work: impl FnOnce(&AnyGame) -> Result<T>) -> Result<T> {
        let result = work(&resolve(&self.registry, &self.asked, self.rules.as_deref())?);
        give_back(MOST_INDEX_BYTES);
        result
    }

    /// The game's table. A missing one is looked for each time, since any process may save it.
    pub(super) fn solution(&self) -> Result<Option<Solution>> {
        let mut solution = lock(&self.solution);
        if solution.is_none()
            && let Some(found) = self.tables.find(&self.game)?
        {
            let by_size = |each: u64, most: u64| found.stored_positions().saturating_mul(each).min(most);
            let is_guessed = found.layout() == Layout::Dense && self.game.held_bytes() == 0;
            let index = if is_guessed { by_size(INDEX_BYTES_A_NUMBER, MOST_INDEX_BYTES) } else { 0 };
            self.table_bytes.store(index + by_size(DECODED_ENTRY_BYTES, self.cache_bytes), Relaxed);
            *solution = Some(found.with_cache(self.cache_bytes));
        }
        Ok(solution.clone())
    }

    /// Closes the table if `result` found it damaged or unreadable, so that a rebuilt one is picked up.
    pub(super) fn noting_damage<T>(&self, result: Result<T>) -> Result<T> {
        if let Err(error @ (Error::Table { .. } | Error::Io { .. })) = &result
            && !is_on_its_way(error)
        {
            *lock(&self.solution) = None;
        }
        result
    }
}
