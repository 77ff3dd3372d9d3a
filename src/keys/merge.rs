//! A k-way merge of sorted runs, without repeats. The keys' range is cut into pieces, which all threads of all ranks share.

use super::run::{PAGE, Page, Run};
use crate::error::Result;
use crate::game::Key;
use crate::runtime::depot::{Depot, Life};
use crate::runtime::parallel;

/// The most runs that are merged at once, since a thread holds a page or two of each.
const MOST_RUNS: usize = 16;
const PAGES_A_PIECE: usize = 32;

/// The keys of every rank's `runs`, without repeats and without those of the runs in `known`.
/// It takes over the runs' pages. Collective.
pub(crate) fn merge<K: Key>(runs: Vec<Run>, known: &[&Run], depot: &Depot) -> Result<Run> {
    let mut runs = everyones(runs, depot)?;
    runs.retain(|run| run.len() > 0);
    while runs.len() > MOST_RUNS {
        let some: Vec<Run> = runs.drain(..MOST_RUNS).collect();
        runs.push(merge_few::<K>(&some, &[], Life::Short, depot)?);
    }
    if runs.len() <= 1 && known.is_empty() {
        return Ok(runs.pop().unwrap_or_default());
    }
    merge_few::<K>(&runs, known, Life::Long, depot)
}

/// All ranks' runs, which any rank can then read.
fn everyones(runs: Vec<Run>, depot: &Depot) -> Result<Vec<Run>> {
    let ranks = &depot.job().ranks;
    if !ranks.is_alone() {
        depot.publish()?;
    }
    Ok(ranks.gather(runs)?.into_iter().flatten().collect())
}

fn merge_few<K: Key>(runs: &[Run], known: &[&Run], life: Life, depot: &Depot) -> Result<Run> {
    let ranks = &depot.job().ranks;
    let mut cuts: Vec<&[u8]> = runs.iter().flat_map(Run::pages).map(|page| &page.first_key[..]).collect();
    cuts.sort_unstable();
    let cuts: Vec<&[u8]> = cuts.into_iter().step_by(PAGES_A_PIECE).collect();
    let own: Vec<usize> = (ranks.own..cuts.len()).step_by(ranks.count).collect();
    let merged = parallel::map(own.len(), 1, &|task| {
        depot.job().check()?;
        let piece = own[task.start];
        let mut keys: Vec<K> = between(runs, cuts[piece], cuts.get(piece + 1).copied(), depot)?;
        known.iter().try_for_each(|known| remove_known(&mut keys, known, depot))?;
        keys.chunks(PAGE)
            .map(|keys| Page::write(keys, depot, life))
            .collect::<Result<Vec<_>>>()
            .map(Run::from)
    })?;
    let mut pages: Vec<Page> = everyones(merged, depot)?.into_iter().flat_map(Vec::from).collect();
    pages.sort_by(|one, other| one.first_key.cmp(&other.first_key));
    runs.iter().for_each(|run| run.discard(depot));
    Ok(pages.into())
}

/// The page that would hold a key.
fn page_for(run: &Run, key: &[u8]) -> usize {
    run.pages().partition_point(|page| &page.first_key[..] <= key).saturating_sub(1)
}

/// The distinct keys from `low` up to but not including `high`, in order.
fn between<K: Key>(runs: &[Run], low: &[u8], high: Option<&[u8]>, depot: &Depot) -> Result<Vec<K>> {
    let as_key = |bytes| K::read(bytes).ok_or_else(|| depot.damaged());
    let (least, beyond) = (as_key(low)?, high.map(as_key).transpose()?);
    let mut keys = Vec::new();
    for run in runs {
        let (first, pages) = (keys.len(), run.pages()[page_for(run, low)..].iter());
        for page in pages.take_while(|page| high.is_none_or(|high| &page.first_key[..] < high)) {
            page.read(depot, &mut keys)?;
        }
        let place_of = |bound: &K| first + keys[first..].partition_point(|key| key < bound);
        let (start, end) = (place_of(&least), beyond.as_ref().map_or(keys.len(), place_of));
        keys.truncate(end);
        keys.drain(first..start.min(end));
    }
    // This sort finds the runs, and only merges them.
    keys.sort();
    keys.dedup();
    Ok(keys)
}

fn remove_known<K: Key>(sorted: &mut Vec<K>, known: &Run, depot: &Depot) -> Result<()> {
    let (mut page, mut place, mut kept) = (Vec::new(), 0, Vec::with_capacity(sorted.len()));
    let mut unread = 0;
    for key in sorted.drain(..) {
        if page.last().is_none_or(|last| *last < key) && unread < known.pages().len() {
            let wanted = page_for(known, &key.to_bytes());
            if wanted >= unread {
                page.clear();
                known.pages()[wanted].read(depot, &mut page)?;
                (place, unread) = (0, wanted + 1);
            }
        }
        place += page[place..].iter().take_while(|known| **known < key).count();
        if page.get(place) != Some(&key) {
            kept.push(key);
        }
    }
    *sorted = kept;
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::runtime::Job;

    #[test]
    fn merging_is_the_union_less_what_is_known() {
        let depot = Depot::passing(&Job::with_memory(100_000));
        let mut rng = fastrand::Rng::with_seed(1);
        for count in [0, 1, 3, 20] {
            let mut random_set =
                || (0..rng.usize(..15_000)).map(|_| rng.u32(..200_000)).collect::<BTreeSet<u32>>();
            let (sets, known): (Vec<_>, _) = ((0..count).map(|_| random_set()).collect(), random_set());
            let run =
                |set: &BTreeSet<u32>| Run::write(&Vec::from_iter(set.clone()), &depot, Life::Short).unwrap();
            let merged = merge::<u32>(sets.iter().map(run).collect(), &[&run(&known)], &depot).unwrap();
            let expected = Vec::from_iter(&BTreeSet::from_iter(sets.into_iter().flatten()) - &known);
            let third = expected.len() / 3;
            assert_eq!(merged.read::<u32>(&[0..third, third..expected.len()], &depot).unwrap(), expected);
        }
    }
}
