//! A bounded, direct-mapped cache of decoded blocks.

use std::sync::{Arc, Mutex};

use crate::error::Result;
use crate::runtime::parallel::lock;

type Slot<T> = Mutex<Option<(u64, Arc<T>)>>;

/// Each block has one slot that it may use, so memory is flat and threads seldom meet.
pub(crate) struct BlockCache<T> {
    slots: Vec<Slot<T>>,
}

impl<T> BlockCache<T> {
    pub(crate) fn new(slots: usize) -> Self {
        Self { slots: (0..slots).map(|_| Mutex::new(None)).collect() }
    }

    pub(crate) fn get(&self, block: u64, load: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let slot = || lock(&self.slots[(block % self.slots.len() as u64) as usize]);
        if let Some((_, found)) = slot().as_ref().filter(|(held, _)| *held == block) {
            return Ok(found.clone());
        }
        let loaded = Arc::new(load()?);
        *slot() = Some((block, loaded.clone()));
        Ok(loaded)
    }
}
