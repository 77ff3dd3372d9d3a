//! The number of positions reachable from a root, by capture and recapture.
//!
//! Two beam searches each go breadth first, and expand a random part of every layer. If the second has met a
//! tenth of one layer of the first, that layer stands for ten times its size (the Lincoln–Petersen estimate).

use hashbrown::HashTable;

use crate::error::Result;
use crate::game::{Game, Key, Successor};
use crate::runtime::{Job, parallel};

/// Appends the keys of a position's live successors.
pub(super) type LiveSuccessors<'a, K> = dyn Fn(&K, &mut Vec<K>) + Sync + 'a;

/// The moves that a search makes in one layer, and in all.
#[derive(Clone, Copy)]
struct Beam {
    width: usize,
    moves: usize,
}

/// A narrow beam reaches the end of a long game, and a wide one sees more of a broad game.
const BEAMS: [Beam; 2] = [Beam { width: 1 << 8, moves: 1 << 17 }, Beam { width: 1 << 13, moves: 1 << 19 }];
/// Both searches favour positions that many lines lead to, so they meet more often than chance would have it.
/// On games of known size, what they miss is about this many times their estimate of it.
const CLUSTERING: f64 = 2.0;
/// The beams shrink where one search would take longer than this, or more memory than the job has.
const PATIENCE_SECONDS: f64 = 1.0;
const BYTES_A_MOVE: f64 = 100.0;

/// The positions that one search has met, as the hash of each with its layer.
struct Catch {
    met: HashTable<(u64, u32)>,
    layers: usize,
    /// Whether it expanded them all, so that there are no others.
    is_whole: bool,
}

/// About how many classes of live positions can be reached.
pub(super) fn classes<G: Game>(game: &G, root: &G::Position, seconds_a_move: f64, job: &Job) -> Result<f64> {
    let live_successors = |key: &G::Key, keys: &mut Vec<G::Key>| {
        game.successors(&game.position(key), |successor| {
            if let Successor::Live { key, .. } = successor {
                keys.push(key);
            }
        });
    };
    match game.outcome(root) {
        Some(_) => Ok(0.0),
        None => reachable(&game.canonical(root), &live_successors, seconds_a_move, job),
    }
}

fn reachable<K: Key>(
    root: &K,
    successors: &LiveSuccessors<K>,
    seconds_a_move: f64,
    job: &Job,
) -> Result<f64> {
    estimate(&|beam, seed| search(root, successors, beam, seed, job), seconds_a_move, job)
}

fn estimate(
    search: &(dyn Fn(Beam, u64) -> Result<Catch> + Sync),
    seconds_a_move: f64,
    job: &Job,
) -> Result<f64> {
    let affordable = (PATIENCE_SECONDS / seconds_a_move).min(job.room() as f64 / BYTES_A_MOVE);
    let shrunk = |count: usize| (count as f64 * (affordable / BEAMS[1].moves as f64).min(1.0)) as usize + 1;
    let mut most: f64 = 0.0;
    for Beam { width, moves } in BEAMS {
        let beam = Beam { width: shrunk(width), moves: shrunk(moves) };
        let catches = parallel::map(2, 1, &|run| search(beam, run.start as u64))?;
        let (one, other) = (&catches[0], &catches[1]);
        if one.is_whole {
            return Ok(one.met.len() as f64);
        }
        let unmet = (one.unmet(other) + other.unmet(one)) / 2.0;
        // Either beam errs on the low side.
        most = most.max(one.met.len() as f64 + CLUSTERING * unmet);
    }
    Ok(most)
}

fn search<K: Key>(
    root: &K,
    successors: &LiveSuccessors<K>,
    beam: Beam,
    seed: u64,
    job: &Job,
) -> Result<Catch> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut catch = Catch { met: HashTable::new(), layers: 1, is_whole: true };
    catch.is_new(root.mix());
    let (mut layer, mut found, mut moves) = (vec![root.clone()], Vec::new(), 0);
    while !layer.is_empty() && moves < beam.moves {
        job.check()?;
        catch.layers += 1;
        let (mut next, end) = (Vec::new(), moves + beam.width);
        while !layer.is_empty() && moves < end {
            successors(&layer.swap_remove(rng.usize(..layer.len())), &mut found);
            moves += found.len() + 1;
            next.extend(found.drain(..).filter(|key| catch.is_new(key.mix())));
        }
        catch.is_whole &= layer.is_empty();
        layer = next;
    }
    catch.is_whole &= layer.is_empty();
    Ok(catch)
}

impl Catch {
    /// Adds a position to the last layer, unless it has been met.
    fn is_new(&mut self, hash: u64) -> bool {
        let is_new = !self.has(hash);
        if is_new {
            self.met.insert_unique(hash, (hash, self.layers as u32 - 1), |&(hash, _)| hash);
        }
        is_new
    }

    fn has(&self, hash: u64) -> bool {
        self.met.find(hash, |&(known, _)| known == hash).is_some()
    }

    /// About how many positions this search has missed, judged by how many of its own the other has met.
    fn unmet(&self, other: &Self) -> f64 {
        let mut layers = vec![(0.0, 0.0); self.layers];
        for &(hash, layer) in &self.met {
            let (met, shared) = &mut layers[layer as usize];
            *met += 1.0;
            *shared += f64::from(other.has(hash));
        }
        layers.iter().map(|(met, shared)| met * (met - shared) / (shared + 1.0)).sum()
    }
}
