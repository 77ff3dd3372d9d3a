//! How the prover lays keys out in words.

/// Bytes of any length end with a 1 and then zeros.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct KeyShape {
    pub(super) words: usize,
    pub(super) fixed_bytes: Option<usize>,
}

impl KeyShape {
    /// The shape of a table that has seen no key yet, which none fits.
    pub(super) const UNSET: Self = Self { words: 1, fixed_bytes: Some(0) };

    pub(super) fn for_up_to(bytes: usize) -> Self {
        Self { words: (bytes + bytes / 2) / 8 + 1, fixed_bytes: None }
    }
}
