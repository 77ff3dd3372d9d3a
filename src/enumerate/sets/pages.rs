//! The rows of a forward walk, in pages that go to the depot when memory is short.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::error::Result;
use crate::game::capability::Node;
use crate::kit::bit_sets::update;
use crate::runtime::bytes::{put_word, words};
use crate::runtime::depot::{Depot, Life, Ticket};
use crate::runtime::memory::give_back;
use crate::runtime::parallel::{self, lock};

/// Rows on a page, which is what a thread takes at a time.
pub(super) const PAGE: usize = 256;

/// A row of bits, which takes no room until one is set.
pub(super) type Lazy = Vec<u64>;

fn put_row(bytes: &mut Vec<u8>, row: &[u64]) {
    put_word(bytes, row.len() as u64);
    row.iter().for_each(|&word| put_word(bytes, word));
}

fn next_row(words: &mut impl Iterator<Item = u64>) -> Lazy {
    let length = words.next().unwrap_or(0);
    words.take(length as usize).collect()
}

/// What has been reached in one row of the index and its images.
#[derive(Default, Clone)]
pub(super) struct Reached {
    /// By view, then player to move.
    pub(super) views: Vec<[Lazy; 2]>,
    /// The game's note of the classes among them.
    pub(super) classes: Lazy,
}

#[derive(Clone)]
enum Page {
    Held(Arc<Vec<Reached>>),
    Stored(Ticket),
}

/// What has been reached in every row. The first pages stay in memory.
pub(super) struct ReachedRows<'a> {
    pages: Vec<Mutex<Option<Page>>>,
    held_pages: usize,
    depot: &'a Depot,
}

impl<'a> ReachedRows<'a> {
    pub(super) fn new(pages: usize, held_pages: usize, depot: &'a Depot) -> Self {
        Self { pages: (0..pages).map(|_| Mutex::default()).collect(), held_pages, depot }
    }

    pub(super) fn pages(&self) -> usize {
        self.pages.len()
    }

    /// A page's rows, or none if nothing on it has been reached.
    pub(super) fn get(&self, page: usize) -> Result<Arc<Vec<Reached>>> {
        let ticket = match lock(&self.pages[page]).clone() {
            None => return Ok(Arc::default()),
            Some(Page::Held(rows)) => return Ok(rows),
            Some(Page::Stored(ticket)) => ticket,
        };
        let bytes = self.depot.get(ticket)?;
        let mut words = words(&bytes);
        let next_reached = |_| {
            let views =
                (0..words.next().unwrap_or(0)).map(|_| [(); 2].map(|()| next_row(&mut words))).collect();
            Reached { views, classes: next_row(&mut words) }
        };
        Ok(Arc::new((0..PAGE).map(next_reached).collect()))
    }

    pub(super) fn change(&self, page: usize, change: &mut dyn FnMut(&mut [Reached])) -> Result<()> {
        let rows = self.get(page)?;
        if let Some(Page::Stored(ticket)) = lock(&self.pages[page]).take() {
            self.depot.discard(ticket);
        }
        let mut rows = Arc::unwrap_or_clone(rows);
        rows.resize_with(PAGE, Reached::default);
        change(&mut rows);
        let changed = if page < self.held_pages {
            Page::Held(Arc::new(rows))
        } else {
            let mut bytes = Vec::new();
            for Reached { views, classes } in &rows {
                put_word(&mut bytes, views.len() as u64);
                views.iter().flatten().chain([classes]).for_each(|row| put_row(&mut bytes, row));
            }
            Page::Stored(self.depot.put(bytes, Life::Short)?)
        };
        *lock(&self.pages[page]) = Some(changed);
        Ok(())
    }
}

/// The positions of one ply. A page lists them by row and then view.
pub(super) struct Frontier<'a> {
    /// What is in memory, and what has been put away.
    pages: Vec<Mutex<(Vec<Lazy>, Vec<Ticket>)>>,
    views: usize,
    bytes: AtomicU64,
    depot: &'a Depot,
}

impl<'a> Frontier<'a> {
    pub(super) fn new(pages: usize, views: usize, depot: &'a Depot) -> Self {
        Self { pages: (0..pages).map(|_| Mutex::default()).collect(), views, bytes: AtomicU64::new(0), depot }
    }

    pub(super) fn add(&self, Node { row, view }: Node, set: &[u64]) {
        debug_assert!(view < self.views);
        let page = &mut lock(&self.pages[row as usize / PAGE]).0;
        if page.is_empty() {
            page.resize(PAGE * self.views, Lazy::new());
            self.bytes.fetch_add(size_of_val(&page[..]) as u64, Relaxed);
        }
        let held = &mut page[row as usize % PAGE * self.views + view];
        if held.is_empty() {
            *held = set.to_vec();
            self.bytes.fetch_add(size_of_val(set) as u64 + 16, Relaxed);
        } else {
            update(held, set, |held, more| held | more);
        }
    }

    pub(super) fn keep_within(&self, most_bytes: u64) -> Result<()> {
        if self.bytes.load(Relaxed) <= most_bytes {
            return Ok(());
        }
        parallel::each(self.pages.len(), 16, &|run| {
            for mut page in self.pages[run].iter().map(lock).filter(|page| !page.0.is_empty()) {
                let mut bytes = Vec::new();
                std::mem::take(&mut page.0).iter().for_each(|row| put_row(&mut bytes, row));
                page.1.push(self.depot.put(bytes, Life::Short)?);
            }
            Ok(())
        })?;
        give_back(self.bytes.swap(0, Relaxed));
        Ok(())
    }

    /// Empties a page. The list is empty if the page was.
    pub(super) fn take(&self, page: usize) -> Result<Vec<Lazy>> {
        let (mut rows, tickets) = std::mem::take(&mut *lock(&self.pages[page]));
        for ticket in tickets {
            let bytes = self.depot.get(ticket)?;
            let mut words = words(&bytes);
            rows.resize(PAGE * self.views, Lazy::new());
            for row in &mut rows {
                let more = next_row(&mut words);
                if row.is_empty() {
                    *row = more
                } else if !more.is_empty() {
                    update(row, &more, |row, more| row | more)
                }
            }
            self.depot.discard(ticket);
        }
        Ok(rows)
    }
}
