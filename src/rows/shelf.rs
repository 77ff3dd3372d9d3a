//! The pages that a sweep may yet read: in memory as far as there is room, and otherwise from their backing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::numbering::Numbering;
use super::page::{Page, Spares};
use crate::error::Result;
use crate::runtime::memory::give_back;
use crate::runtime::parallel::lock;

/// What keeping a page costs beside its bytes.
const ENTRY_BYTES: u64 = 160;

/// Where pages are when they are not in memory.
pub(crate) trait Backing: Sync {
    /// A page is about to leave memory.
    fn save(&self, tier: usize, page: usize, bytes: &[u8]) -> Result<()>;

    /// Fills in a blank page.
    fn load(&self, tier: usize, page: usize, blank: Page) -> Result<Page>;

    /// The shelf has let go of a whole tier.
    fn forget(&self, tier: usize);
}

type Slots = Mutex<Vec<Option<Arc<Page>>>>;

pub(super) struct Shelf<'a> {
    numbering: &'a Numbering,
    backing: &'a dyn Backing,
    tiers: Vec<Slots>,
    held: AtomicU64,
    room: u64,
    /// They were held before, and every new page takes the place of some, so they add nothing to the peak.
    spares: Mutex<Spares>,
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
        Self { numbering, backing, tiers, held, room: room - slack, spares: Mutex::default(), slack, freed }
    }

    pub(super) fn blank(&self, tier: usize, page: usize) -> Page {
        let length = self.numbering.block_of_page(tier, page).bytes_on(page);
        let spare = lock(&self.spares).take_for(length);
        spare.map(|spare| spare.blanked(length)).unwrap_or_else(|| {
            self.free_spares(length as u64);
            Page::blank(length)
        })
    }

    /// One thread's freed pages are no use to another, so near the cap they go back to the system.
    fn free_spares(&self, bytes: u64) {
        let mut freed = 0;
        while let Some(spare) = (freed < bytes).then(|| lock(&self.spares).take_commonest()).flatten() {
            freed += size(&spare);
        }
        let is_near_cap = self.held.load(Relaxed).saturating_add(bytes) > self.room / 2;
        if is_near_cap && self.freed.fetch_add(freed, Relaxed) + freed > self.slack {
            give_back(self.freed.swap(0, Relaxed));
        }
    }

    pub(super) fn is_short_of(&self, bytes: u64) -> bool {
        self.held.load(Relaxed) + bytes > self.room
    }

    /// About what the pages of a tier that are not in memory would take.
    pub(super) fn absent_bytes(&self, tier: usize) -> u64 {
        let (own, present) = (&self.numbering.tiers[tier], lock(&self.tiers[tier]).iter().flatten().count());
        let absent = (own.pages - present) as u64;
        absent * (own.bytes / own.pages as u64 * 17 / 16 + ENTRY_BYTES)
    }

    pub(super) fn get(&self, tier: usize, page: usize) -> Result<Arc<Page>> {
        if let Some(Some(held)) = lock(&self.tiers[tier]).get(page) {
            return Ok(held.clone());
        }
        let loaded = Arc::new(self.backing.load(tier, page, self.blank(tier, page))?);
        if !self.is_short_of(size(&loaded)) {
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
        if is_held || !self.is_short_of(size(&values)) {
            self.hold(tier, page, values.into());
            return Ok(());
        }
        self.backing.save(tier, page, values.bytes())
    }

    pub(super) fn forget(&self, tier: usize) {
        let pages = std::mem::take(&mut *lock(&self.tiers[tier]));
        pages.into_iter().flatten().for_each(|page| self.release(page));
        self.backing.forget(tier);
    }

    fn release(&self, page: Arc<Page>) {
        self.held.fetch_sub(size(&page), Relaxed);
        Arc::into_inner(page).into_iter().for_each(|page| lock(&self.spares).add(page));
    }

    /// Sends pages to their backing until this many more bytes fit, or none is left. Those bytes need not come from the shelf.
    pub(super) fn make_room(&self, bytes: u64) -> Result<()> {
        let is_short = || self.is_short_of(bytes);
        for (tier, slots) in self.tiers.iter().enumerate().rev().take_while(|_| is_short()) {
            for (page, slot) in lock(slots).iter_mut().enumerate().take_while(|_| is_short()) {
                if let Some(values) = slot.take() {
                    self.backing.save(tier, page, values.bytes())?;
                    self.release(values);
                }
            }
        }
        self.free_spares(bytes);
        Ok(())
    }
}
