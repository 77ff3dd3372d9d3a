//! The forward pass: every live position reachable from a root, folded by symmetry and sorted into tiers.
//! It is an external-memory breadth-first search, with delayed duplicate detection.
//!
//! The lowest waiting tier is expanded in rounds. Each successor goes to the rank that its hash belongs
//! to, into a set for its tier. A set that outgrows memory becomes a sorted run, and a tier's runs are
//! merged when its turn comes. Only a tier with moves within it must stay in memory as a whole.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::outboxes::Outboxes;
use super::outline::{Discovery, Findings, FoundTier, Outline, Pending};
use super::survey::Expand;
use crate::error::Result;
use crate::game::Key;
use crate::keys::{KeySet, PAGE, Page, RoundSizer, Run, merge, read_keys, read_pages, task_length};
use crate::runtime::depot::Life;
use crate::runtime::parallel::{self, lock};
use crate::solve::workspace::Workspace;

const PURPOSE: &str = "finding the positions of the game's cycles";

/// `root` is the tier and key of the root, unless it is finished. Collective.
pub(super) fn discover<K: Key>(
    rules: &dyn Expand<K>,
    root: Option<(u32, K)>,
    work: &Workspace,
) -> Result<Discovery> {
    work.job.begin("discovering positions", None);
    let saved = std::mem::take(&mut work.engine_state().outline);
    let mut explorer = Explorer {
        rules,
        work,
        outline: Outline::default(),
        sets: Mutex::default(),
        seen: None,
        fresh: VecDeque::new(),
        saved_pages: Vec::new(),
        key_bytes: root.as_ref().map_or(0, |(_, key)| key.footprint() as u64),
        round_sizer: RoundSizer::default(),
    };
    if !saved.is_empty() {
        explorer.resume(postcard::from_bytes(&saved).map_err(|_| work.depot.damaged())?)?;
    } else if let Some((tier, key)) = root.filter(|_| work.ranks.is_first()) {
        explorer.set_for(tier).add_one(key);
    }
    while let Some(number) = explorer.take_up_a_tier()? {
        explorer.expand_tier(number)?;
    }
    explorer.record(&explorer.outline)?;
    Ok(explorer.outline.discovery)
}

struct Explorer<'a, K> {
    rules: &'a dyn Expand<K>,
    work: &'a Workspace<'a>,
    /// With this rank's part of what is pending.
    outline: Outline,
    /// By tier, the keys of this rank that have been reached since the set was last spilled.
    sets: Mutex<BTreeMap<u32, Arc<KeySet<K>>>>,
    /// Where the tier in hand has moves within it: its number, and its keys that belong to this rank.
    seen: Option<(u32, KeySet<K>)>,
    /// Those of them that are yet to be expanded.
    fresh: VecDeque<Vec<K>>,
    /// The last checkpoint's copy of those two.
    saved_pages: Vec<Page>,
    key_bytes: u64,
    round_sizer: RoundSizer,
}

/// Posts the keys that come of some numbered items.
type Poster<'a, K> = dyn Fn(Range<usize>, &mut Outboxes<K>) -> Result<()> + Sync + 'a;

impl<K: Key> Explorer<'_, K> {
    fn set_for(&self, tier: u32) -> Arc<KeySet<K>> {
        lock(&self.sets).entry(tier).or_default().clone()
    }

    fn own_part(&self, pages: &[Page]) -> Vec<Page> {
        pages.iter().skip(self.work.ranks.own).step_by(self.work.ranks.count).cloned().collect()
    }

    fn resume(&mut self, mut saved: Outline) -> Result<()> {
        let Pending { unexpanded, seen, .. } = &mut saved.pending;
        let (unexpanded, seen) = (std::mem::take(unexpanded), std::mem::take(seen));
        self.work.job.advance(saved.discovery.tiers.values().map(|tier| tier.keys.len() as u64).sum())?;
        if !self.work.ranks.is_first() {
            saved.pending = Pending::default();
        }
        self.outline = saved;
        match self.outline.in_hand {
            Some((number, _)) if !seen.is_empty() => {
                self.seen = Some((number, KeySet::default()));
                self.admit(number, &unexpanded, true)?;
                self.admit(number, &seen, false)?;
                self.saved_pages = [unexpanded, seen].concat();
            }
            _ => self.outline.pending.unexpanded = self.own_part(&unexpanded),
        }
        Ok(())
    }

    /// The tier in hand, which is the lowest that waits if there was none.
    fn take_up_a_tier(&mut self) -> Result<Option<u32>> {
        if self.outline.in_hand.is_none() {
            let in_memory = lock(&self.sets).keys().next().copied();
            let own = self.outline.pending.waiting.keys().next().copied().into_iter().chain(in_memory).min();
            let Some(number) = self.work.ranks.gather(own)?.into_iter().flatten().min() else {
                return Ok(None);
            };
            let keys = self.collect(number)?;
            self.outline.pending.unexpanded = self.own_part(keys.pages());
            self.outline.in_hand = Some((number, keys));
        }
        Ok(self.outline.in_hand.as_ref().map(|(number, _)| *number))
    }

    /// All ranks' waiting keys of a tier.
    fn collect(&mut self, tier: u32) -> Result<Run> {
        let is_final = self.work.ranks.is_alone() && !self.outline.pending.waiting.contains_key(&tier);
        self.spill(tier, if is_final { Life::Long } else { Life::Short })?;
        merge::<K>(self.outline.pending.waiting.remove(&tier).unwrap_or_default(), &[], &self.work.depot)
    }

    fn spill(&mut self, tier: u32, life: Life) -> Result<()> {
        if let Some(set) = lock(&self.sets).remove(&tier).and_then(Arc::into_inner) {
            self.outline.pending.waiting.entry(tier).or_default().push(set.into_run(&self.work.depot, life)?);
        }
        Ok(())
    }

    fn expand_tier(&mut self, number: u32) -> Result<()> {
        let (ranks, depot) = (self.work.ranks, &self.work.depot);
        self.expand_pending(number)?;
        if self.seen.is_none() && ranks.any(self.outline.pending.findings.moves_within > 0)? {
            let own_keys = self.outline.in_hand.as_ref().map_or(0, |(_, keys)| keys.len() / ranks.count);
            let work = self.work;
            work.require(2 * self.key_bytes * own_keys as u64, PURPOSE, &mut || self.save())?;
            let (expanded, reached) =
                (self.outline.in_hand.clone().unwrap_or_default().1, self.collect(number)?);
            self.seen = Some((number, KeySet::default()));
            for (run, is_fresh) in [(expanded, false), (reached, true)] {
                self.admit(number, run.pages(), is_fresh)?;
                run.discard(depot);
            }
            self.outline.in_hand = Some((number, Run::default()));
            self.expand_pending(number)?;
        }
        let (_, mut keys) = self.outline.in_hand.take().unwrap_or_default();
        if let Some((_, seen)) = self.seen.take() {
            self.saved_pages.drain(..).for_each(|page| page.discard(depot));
            keys = merge::<K>(vec![seen.into_run(depot, Life::Long)?], &[], depot)?;
        }
        let mut all = Findings::default();
        ranks
            .gather(std::mem::take(&mut self.outline.pending.findings))?
            .into_iter()
            .for_each(|part| all.add(part));
        let Findings { mut moves_into, moves_within, can_be_drawn } = all;
        moves_into.remove(&number);
        self.outline.discovery.can_be_drawn |= can_be_drawn;
        self.outline.discovery.tiers.insert(number, FoundTier { keys, moves_into, moves_within });
        Ok(())
    }

    /// The memory that a round may take beside the sets.
    fn round_bytes(&self) -> u64 {
        (self.work.room / 8).min(RoundSizer::plenty() as u64 * (4 << 20))
    }

    fn expand_pending(&mut self, number: u32) -> Result<()> {
        while self.work.ranks.any(!self.outline.pending.unexpanded.is_empty() || !self.fresh.is_empty())? {
            self.keep_within_memory(&mut Self::save)?;
            if self.work.is_due(0)? {
                self.save()?;
            }
            let move_bytes = self.key_bytes * if self.work.ranks.is_alone() { 1 } else { 5 };
            let pages = self
                .round_sizer
                .pages(self.round_bytes(), 2 * self.key_bytes, move_bytes)
                .min(RoundSizer::plenty());
            let unexpanded = &mut self.outline.pending.unexpanded;
            let mut keys =
                read_pages(&unexpanded.split_off(unexpanded.len().saturating_sub(pages)), &self.work.depot)?;
            while let Some(more) = (keys.len() < pages * PAGE).then(|| self.fresh.pop_front()).flatten() {
                keys.extend(more);
            }
            let (rules, work, found) = (self.rules, self.work, Mutex::new((Findings::default(), 0)));
            let fresh = self.send(keys.len(), &|places, outboxes| {
                let (findings, moves) = rules.post_successors(&keys[places.clone()], number, outboxes)?;
                let found = &mut *lock(&found);
                found.0.add(findings);
                found.1 += moves;
                work.job.advance((places.len() * work.ranks.count) as u64)
            })?;
            let (findings, moves) = parallel::unlocked(found);
            self.outline.pending.findings.add(findings);
            self.round_sizer.learn(keys.len() as u64, moves);
            self.fresh.extend(fresh);
        }
        Ok(())
    }

    /// Adds the keys on some pages to those seen, and with `is_fresh` has the new ones expanded. Collective.
    fn admit(&mut self, number: u32, pages: &[Page], is_fresh: bool) -> Result<()> {
        let own = self.own_part(pages);
        let mut rounds = own.chunks(
            self.round_sizer.pages(self.round_bytes(), 8 * self.key_bytes + 8, 0).min(RoundSizer::plenty()),
        );
        while self.work.ranks.any(rounds.len() > 0)? {
            // Nothing is saved on the way: the last checkpoint stands.
            self.keep_within_memory(&mut |_| Ok(()))?;
            let keys: Vec<K> = read_pages(rounds.next().unwrap_or_default(), &self.work.depot)?;
            let fresh = self.send(keys.len(), &|places, outboxes| {
                keys[places].iter().for_each(|key| outboxes.post(number, key.clone()));
                self.work.job.check()
            })?;
            self.fresh.extend(fresh.into_iter().filter(|_| is_fresh));
        }
        Ok(())
    }

    /// Takes the keys that `post` makes of `count` items to their sets, and gives those that are newly seen. Collective.
    fn send(&self, count: usize, post: &Poster<K>) -> Result<Vec<Vec<K>>> {
        let ranks = &self.work.ranks;
        // Outboxes are passed from task to task, which saves growing them each time.
        let spare = Mutex::new(Vec::new());
        let task = |post: &dyn Fn(&mut Outboxes<K>) -> Result<()>| {
            let mut outboxes = lock(&spare).pop().unwrap_or_else(|| Outboxes::new(ranks));
            post(&mut outboxes)?;
            let mut fresh = Vec::new();
            for (tier, batch) in &mut outboxes.here {
                match &self.seen {
                    Some((number, seen)) if number == tier => {
                        seen.add(batch, &mut |key| fresh.push(key.clone()))
                    }
                    _ => self.set_for(*tier).add(batch, &mut |_| {}),
                }
            }
            let mail = std::mem::replace(&mut outboxes.mail, ranks.empty_mail());
            lock(&spare).push(outboxes);
            fresh.shrink_to_fit();
            Ok((fresh, mail))
        };
        let sent =
            parallel::map(count, task_length(count), &|run| task(&|outboxes| post(run.clone(), outboxes)))?;
        let (mut fresh, mail): (Vec<_>, Vec<_>) = sent.into_iter().unzip();
        let pieces = ranks.deliver(mail)?;
        let received = parallel::map(pieces.len(), 1, &|run| {
            task(&|outboxes| read_keys(&pieces[run.start], |tier, key| outboxes.post(tier, key)))
        })?;
        fresh.extend(received.into_iter().map(|(fresh, _)| fresh));
        fresh.retain(|keys| !keys.is_empty());
        Ok(fresh)
    }

    /// Spills the largest sets until the next round has room, or else saves and fails. Collective.
    fn keep_within_memory(&mut self, save: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let work = self.work;
        let fresh = self.fresh.iter().map(Vec::len).sum::<usize>() as u64 * self.key_bytes;
        let fixed = self.round_bytes() + fresh + self.seen.as_ref().map_or(0, |(_, seen)| seen.peak_bytes());
        loop {
            let sizes: Vec<(u64, u32)> =
                lock(&self.sets).iter().map(|(&tier, set)| (set.peak_bytes(), tier)).collect();
            let total = fixed + sizes.iter().map(|(bytes, _)| bytes).sum::<u64>();
            match sizes.into_iter().max() {
                Some((_, largest)) if total > work.room => self.spill(largest, Life::Short)?,
                _ => return work.require(total, PURPOSE, &mut || save(self)),
            }
        }
    }

    fn save(&mut self) -> Result<()> {
        let (ranks, depot) = (self.work.ranks, &self.work.depot);
        self.work.save(&mut || {
            let in_memory: Vec<u32> = lock(&self.sets).keys().copied().collect();
            in_memory.into_iter().try_for_each(|tier| self.spill(tier, Life::Short))?;
            self.saved_pages.drain(..).for_each(|page| page.discard(depot));
            let mut own = self.outline.pending.clone();
            if let Some((_, seen)) = &self.seen {
                // The pages go straight to disk.
                depot.reserve(u64::MAX)?;
                own.seen = seen.to_pages(depot)?;
                for keys in self.fresh.iter().flat_map(|keys| keys.chunks(PAGE)) {
                    own.unexpanded.push(Page::write(keys, depot, Life::Short)?);
                }
            }
            let pending = ranks.gather(own)?.into_iter().fold(Pending::default(), Pending::added);
            if self.seen.is_some() {
                self.saved_pages = [&pending.unexpanded[..], &pending.seen].concat();
            }
            let Outline { discovery, in_hand, .. } = &self.outline;
            self.record(&Outline { discovery: discovery.clone(), in_hand: in_hand.clone(), pending })
        })
    }

    fn record(&self, outline: &Outline) -> Result<()> {
        self.work.engine_state().outline =
            postcard::to_stdvec(outline).map_err(|_| self.work.depot.damaged())?;
        Ok(())
    }
}
