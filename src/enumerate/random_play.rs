//! How a game with no cycles ends when both players move at random, by following every line with its chance.

use std::sync::Mutex;

use hashbrown::HashTable;

use crate::error::Result;
use crate::game::{Game, Key, Successor, Value};
use crate::keys::task_length;
use crate::runtime::Job;
use crate::runtime::bytes::{Bytes, put_piece};
use crate::runtime::depot::{Depot, Life, Ticket};
use crate::runtime::memory::give_back;
use crate::runtime::parallel::{self, lock};

/// Chances are whole numbers of this part of 1, so that their sums do not depend on the order of adding.
const CERTAIN: u128 = 1 << 120;

const SHARDS: usize = 256;

/// A class of positions, whether the root's player is to move there, and the chance of being there at the ply in hand.
type Chance<K> = ((K, bool), u128);

/// The chances of a win, a loss and a draw for the root's player.
type Endings = [u128; 3];

/// Shares a chance out over a position's moves: to the endings, and to the positions that it appends.
type Spread<'a, K> = dyn Fn(&Chance<K>, &mut Endings, &mut Vec<Chance<K>>) + Sync + 'a;

pub(super) fn endings<G: Game>(
    game: &G,
    root: &G::Position,
    most_plies: u32,
    job: &Job,
) -> Result<Option<Vec<[f64; 3]>>> {
    let spread =
        |((key, is_roots_turn), chance): &Chance<G::Key>, ended: &mut Endings, reached: &mut Vec<_>| {
            let (position, mut moves) = (game.position(key), 0);
            game.moves(&position, |_| moves += 1);
            let share = chance / moves.max(1);
            game.moves(&position, |chosen| match Successor::by_rules(game, &position, chosen) {
                Successor::Finished(Value::Draw) => ended[2] += share,
                Successor::Finished(value) => {
                    ended[usize::from((value > Value::Draw) != *is_roots_turn)] += share
                }
                Successor::Live { key, extra_turn, .. } => {
                    reached.push(((key, extra_turn == *is_roots_turn), share))
                }
            });
        };
    follow(game.canonical(root), &spread, most_plies, job)
}

fn follow<K: Key>(root: K, spread: &Spread<K>, most_plies: u32, job: &Job) -> Result<Option<Vec<[f64; 3]>>> {
    job.begin("following random play", None);
    let depot = Depot::passing(job);
    depot.reserve(u64::MAX)?;
    let heap_bytes = (root.footprint() - size_of::<K>()) as u64;
    let round = (job.room() / 8192).clamp(256, 1 << 16) as usize;
    let (mut ply, mut endings) = (Ply::new(&depot), vec![[0.0; 3]]);
    ply.add(vec![((root, true), CERTAIN)]);
    while !ply.is_empty() {
        if endings.len() > most_plies as usize {
            return Ok(None);
        }
        let (next, mut ended, mut waiting) = (Ply::new(&depot), [0; 3], Vec::new());
        for shard in 0..SHARDS {
            waiting.extend(ply.take(shard)?);
            while waiting.len() >= round || (shard + 1 == SHARDS && !waiting.is_empty()) {
                let chances = waiting.split_off(waiting.len().saturating_sub(round));
                let parts = parallel::map(chances.len(), task_length(chances.len()), &|run| {
                    let (mut ended, mut reached) = ([0; 3], Vec::new());
                    chances[run.clone()].iter().for_each(|chance| spread(chance, &mut ended, &mut reached));
                    next.add(reached);
                    job.advance(run.len() as u64).map(|()| ended)
                })?;
                parts.into_iter().for_each(|part| (0..3).for_each(|result| ended[result] += part[result]));
                // Two plies are in memory at once, and the tables double as they grow.
                if next.bytes(heap_bytes) > job.room() / 5 {
                    next.spill()?;
                }
            }
        }
        endings.push(ended.map(|chance| chance as f64 / CERTAIN as f64));
        ply = next;
    }
    Ok(Some(endings))
}

/// The chances at one ply, split by hash. Each shard is partly in memory and partly in the depot.
struct Ply<'a, K> {
    shards: Vec<Mutex<Shard<K>>>,
    depot: &'a Depot,
}

type Shard<K> = (HashTable<Chance<K>>, Vec<Ticket>);

fn add_up<K: Key>(table: &mut HashTable<Chance<K>>, (state, share): Chance<K>) {
    let entry = table.entry(state.0.mix(), |held| held.0 == state, |held| held.0.0.mix());
    entry.and_modify(|held| held.1 += share).or_insert((state, share));
}

impl<'a, K: Key> Ply<'a, K> {
    fn new(depot: &'a Depot) -> Self {
        Self { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), depot }
    }

    fn add(&self, chances: Vec<Chance<K>>) {
        let mut by_shard = vec![Vec::new(); SHARDS];
        chances
            .into_iter()
            .for_each(|chance| by_shard[(chance.0.0.mix() >> 40) as usize % SHARDS].push(chance));
        for (shard, chances) in self.shards.iter().zip(by_shard).filter(|(_, chances)| !chances.is_empty()) {
            let table = &mut lock(shard).0;
            chances.into_iter().for_each(|chance| add_up(table, chance));
        }
    }

    fn is_empty(&self) -> bool {
        self.shards.iter().map(lock).all(|shard| shard.0.is_empty() && shard.1.is_empty())
    }

    fn bytes(&self, heap_bytes_a_key: u64) -> u64 {
        let bytes =
            |table: &HashTable<_>| table.allocation_size() as u64 + table.len() as u64 * heap_bytes_a_key;
        self.shards.iter().map(|shard| bytes(&lock(shard).0)).sum()
    }

    fn spill(&self) -> Result<()> {
        let freed = self.bytes(0);
        parallel::each(SHARDS, 1, &|run| {
            let (table, tickets) = &mut *lock(&self.shards[run.start]);
            let mut chances = std::mem::take(table).into_iter();
            while chances.len() > 0 {
                let mut bytes = Vec::new();
                for ((key, is_roots_turn), chance) in chances.by_ref().take(4096) {
                    put_piece(&mut bytes, &key.to_bytes());
                    bytes.extend((chance << 1 | u128::from(is_roots_turn)).to_le_bytes());
                }
                tickets.push(self.depot.put(bytes, Life::Short)?);
            }
            Ok(())
        })?;
        give_back(freed);
        Ok(())
    }

    /// Empties a shard, with each class's chances added up.
    fn take(&self, shard: usize) -> Result<HashTable<Chance<K>>> {
        let (mut table, tickets) = std::mem::take(&mut *lock(&self.shards[shard]));
        for ticket in tickets {
            let chunk = self.depot.get(ticket)?;
            let mut bytes = Bytes(&chunk);
            while let Some(key) = bytes.piece() {
                let word = bytes.take(16).and_then(|word| word.try_into().ok()).map(u128::from_le_bytes);
                let (key, word) = K::read(key).zip(word).ok_or_else(|| self.depot.damaged())?;
                add_up(&mut table, ((key, word & 1 == 1), word >> 1));
            }
            self.depot.discard(ticket);
            self.depot.job().require_memory(3 * table.allocation_size() as u64, "following random play")?;
        }
        Ok(table)
    }
}
