//! Sorted keys, packed into pages in a depot.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::game::Key;
use crate::runtime::bytes::{Bytes, put_number};
use crate::runtime::depot::{Depot, Life, Ticket};
use crate::runtime::parallel;
use crate::table::{LONGEST_KEY, SORTED_BLOCK, key_too_long};

/// The most keys on a page.
pub(crate) const PAGE: usize = SORTED_BLOCK;

/// Each key is stored as how many bytes it shares with the one before, its length if that differs, and the rest.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Page {
    pub(super) first_key: Vec<u8>,
    count: u16,
    /// The memory that the keys take once they are read.
    footprint: u32,
    ticket: Ticket,
}

impl Page {
    pub(crate) fn write<K: Key>(keys: &[K], depot: &Depot, life: Life) -> Result<Self> {
        let (mut bytes, mut previous, mut current) =
            (Vec::with_capacity(4 * keys.len()), Vec::new(), Vec::new());
        for key in keys {
            current.clear();
            key.write(&mut current);
            let shared = current.iter().zip(&previous).take_while(|(one, other)| one == other).count();
            let is_resized = current.len() != previous.len();
            put_number(&mut bytes, 2 * shared as u64 + u64::from(is_resized));
            if is_resized {
                if current.len() > LONGEST_KEY {
                    return Err(key_too_long(current.len()));
                }
                put_number(&mut bytes, current.len() as u64);
            }
            bytes.extend_from_slice(&current[shared..]);
            std::mem::swap(&mut previous, &mut current);
        }
        Ok(Self {
            first_key: keys.first().map(K::to_bytes).unwrap_or_default(),
            count: keys.len() as u16,
            footprint: keys.iter().map(K::footprint).sum::<usize>() as u32,
            ticket: depot.put(bytes, life)?,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.count.into()
    }

    /// Appends the keys.
    pub(crate) fn read<K: Key>(&self, depot: &Depot, keys: &mut Vec<K>) -> Result<()> {
        let packed = depot.get(self.ticket)?;
        let (mut bytes, mut key) = (Bytes(&packed), Vec::new());
        let mut next = || {
            let lead = bytes.number()?;
            if lead % 2 == 1 {
                key.resize(bytes.number().filter(|&length| length <= LONGEST_KEY as u64)? as usize, 0);
            }
            let rest = key.get_mut(lead as usize / 2..)?;
            rest.copy_from_slice(bytes.take(rest.len() as u64)?);
            K::read(&key)
        };
        keys.reserve(self.len());
        for _ in 0..self.count {
            keys.push(next().ok_or_else(|| depot.damaged())?);
        }
        Ok(())
    }

    pub(crate) fn discard(&self, depot: &Depot) {
        depot.discard(self.ticket);
    }
}

/// The keys of some pages, read on all threads.
pub(crate) fn read_pages<K: Key>(pages: &[Page], depot: &Depot) -> Result<Vec<K>> {
    joined(pages.len(), &|page, keys| pages[page].read(depot, keys))
}

fn joined<K: Key>(parts: usize, read: &(dyn Fn(usize, &mut Vec<K>) -> Result<()> + Sync)) -> Result<Vec<K>> {
    let parts = parallel::map(parts, 1, &|run| {
        let mut keys = Vec::new();
        read(run.start, &mut keys).map(|()| keys)
    })?;
    let mut keys = Vec::with_capacity(parts.iter().map(Vec::len).sum());
    parts.into_iter().for_each(|part| keys.extend(part));
    Ok(keys)
}

/// Distinct keys in order.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Page>", into = "Vec<Page>")]
pub(crate) struct Run {
    pages: Vec<Page>,
    /// The place after each page's last key.
    ends: Vec<usize>,
}

impl From<Vec<Page>> for Run {
    fn from(pages: Vec<Page>) -> Self {
        let mut end = 0;
        let ends = pages.iter().map(|page| (end += page.len(), end).1).collect();
        Self { pages, ends }
    }
}

impl From<Run> for Vec<Page> {
    fn from(run: Run) -> Self {
        run.pages
    }
}

impl Run {
    pub(crate) fn write<K: Key>(sorted: &[K], depot: &Depot, life: Life) -> Result<Self> {
        parallel::map(sorted.len(), PAGE, &|run| Page::write(&sorted[run], depot, life)).map(Self::from)
    }

    pub(crate) fn pages(&self) -> &[Page] {
        &self.pages
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    /// The memory that a key takes once it is read, on average.
    pub(crate) fn key_footprint(&self) -> u64 {
        self.pages
            .iter()
            .map(|page| u64::from(page.footprint))
            .sum::<u64>()
            .div_ceil(self.len().max(1) as u64)
    }

    /// The keys at some ranges of places, one range after another.
    pub(crate) fn read<K: Key>(&self, ranges: &[Range<usize>], depot: &Depot) -> Result<Vec<K>> {
        joined(ranges.len(), &|range, keys| {
            let places = &ranges[range];
            let first = self.ends.partition_point(|&end| end <= places.start);
            let skipped = places.start - first.checked_sub(1).map_or(0, |before| self.ends[before]);
            for page in &self.pages[first..] {
                if keys.len() >= skipped + places.len() {
                    break;
                }
                page.read(depot, keys)?;
            }
            keys.truncate(skipped + places.len());
            keys.drain(..skipped);
            Ok(())
        })
    }

    pub(crate) fn discard(&self, depot: &Depot) {
        self.pages.iter().for_each(|page| page.discard(depot));
    }
}
