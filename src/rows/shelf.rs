//! The pages that a sweep may yet read: in memory as far as there is room, and otherwise from their backing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::numbering::Numbering;
use super::page::Page;
use crate::error::Result;
use crate::runtime::memory::give_back;
use crate::runtime::parallel::lock;

/// What keeping a page costs beside its bytes.
const ENTRY_BYTES: u64 = 160;

/// Where pages are when they are not in memory.
pub(crate) trait Backing: Sync {
    /// A page is about to leave memory.
    fn save(&self, tier: usize, page: usize, bytes: &[u8]) -> Result<()>;

    fn load(&self, tier: usize, page: usize) -> Result<Page>;

    /// No page of a tier will be asked for again.
    fn forget(&self, tier: usize);
}

type Slots = Mutex<Vec<Option<Arc<Page>>>>;

pub(super) struct Shelf<'a> {
    numbering: &'a Numbering,
    backing: &'a dyn Backing,
    tiers: Vec<Slots>,
    held: AtomicU64,
    room: u64,
    /// What the allocator may keep of freed pages, and what it may be keeping now.
    slack: u64,
    freed: AtomicU64,
}

fn size(page: &Page) -> u64 {
    page.footprint() as u64 + ENTRY_BYTES
}

impl<'a> Shelf<'a> {
    pub(super) fn new(numbering: &'a Numbering, backing: &'a dyn Backing, room: u64) -> Self {
        let tiers = numbering.tiers.iter().map(|_| Slots::default()).collect();
        let (held, freed, slack) = (AtomicU64::new(0), AtomicU64::new(0), room / 16);
        Self { numbering, backing, tiers, held, room: room - slack, slack, freed }
    }

    fn has_room_for(&self, page: &Page) -> bool {
        self.held.load(Relaxed) + size(page) <= self.room
    }

    pub(super) fn get(&self, tier: usize, page: usize) -> Result<Arc<Page>> {
        if let Some(Some(held)) = lock(&self.tiers[tier]).get(page) {
            return Ok(held.clone());
        }
        let loaded = Arc::new(self.backing.load(tier, page)?);
        if self.has_room_for(&loaded) {
            self.hold(tier, page, loaded.clone());
        }
        Ok(loaded)
    }

    /// Keeps a page in memory, whether there is room or not.
    pub(super) fn hold(&self, tier: usize, page: usize, values: Arc<Page>) {
        self.held.fetch_add(size(&values), Relaxed);
        let slots = &mut *lock(&self.tiers[tier]);
        slots.resize(self.numbering.tiers[tier].pages, None);
        self.held.fetch_sub(slots[page].replace(values).map_or(0, |old| size(&old)), Relaxed);
    }

    /// Takes a page whose bytes are final.
    pub(super) fn put(&self, tier: usize, page: usize, values: Page) -> Result<()> {
        let is_held = matches!(lock(&self.tiers[tier]).get(page), Some(Some(_)));
        if is_held || self.has_room_for(&values) {
            self.hold(tier, page, values.into());
            return Ok(());
        }
        self.backing.save(tier, page, values.bytes())
    }

    pub(super) fn forget(&self, tier: usize) {
        let pages = std::mem::take(&mut *lock(&self.tiers[tier]));
        let bytes = pages.into_iter().flatten().map(|page| size(&page)).sum();
        self.release(bytes);
        self.backing.forget(tier);
    }

    /// One thread's freed pages are no use to another, so near the cap they go back to the system.
    fn release(&self, bytes: u64) {
        let is_near_cap = self.held.fetch_sub(bytes, Relaxed) > self.room / 2;
        if is_near_cap && self.freed.fetch_add(bytes, Relaxed) + bytes > self.slack {
            give_back(self.freed.swap(0, Relaxed));
        }
    }

    /// Sends pages to their backing until this many more bytes fit, or none is left.
    pub(super) fn make_room(&self, bytes: u64) -> Result<()> {
        self.make_room_among(bytes, (0..self.tiers.len()).rev())
    }

    /// Like [`Shelf::make_room`], at the cost of some tiers only, taken in turn.
    pub(super) fn make_room_among(&self, bytes: u64, tiers: impl Iterator<Item = usize>) -> Result<()> {
        let is_short = || self.held.load(Relaxed) + bytes > self.room;
        for (tier, slots) in tiers.map(|tier| (tier, &self.tiers[tier])).take_while(|_| is_short()) {
            for (page, slot) in lock(slots).iter_mut().enumerate().take_while(|_| is_short()) {
                if let Some(values) = slot.take() {
                    self.backing.save(tier, page, values.bytes())?;
                    self.release(size(&values));
                }
            }
        }
        Ok(())
    }
}
