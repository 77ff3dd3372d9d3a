//! Keys on their way to the rank that their hash belongs to, and to its set for their tier.

use crate::game::Key;
use crate::keys::{KeyBatch, put_key};
use crate::runtime::ranks::{Mail, Ranks};

/// One task's keys.
pub(super) struct Outboxes<K> {
    own_rank: usize,
    /// Every tier that a key has been posted to, with the keys that stay on this rank.
    pub(super) here: Vec<(u32, KeyBatch<K>)>,
    pub(super) mail: Mail,
}

impl<K: Key> Outboxes<K> {
    pub(super) fn new(ranks: &Ranks) -> Self {
        Self { own_rank: ranks.own, here: Vec::new(), mail: ranks.empty_mail() }
    }

    #[inline(always)]
    pub(super) fn post(&mut self, tier: u32, key: K) {
        let outbox = self.here.iter().position(|(number, _)| *number == tier).unwrap_or_else(|| {
            self.here.push((tier, KeyBatch::default()));
            self.here.len() - 1
        });
        let hash = key.mix();
        // A set picks the shard by the lowest bits and the slot by the highest, so the rank goes by others.
        let owner = ((hash >> 12 & 0xf_ffff) as usize * self.mail.len()) >> 20;
        if owner == self.own_rank {
            self.here[outbox].1.push_hashed(hash, key);
        } else {
            put_key(&mut self.mail[owner], tier, &key);
        }
    }
}
