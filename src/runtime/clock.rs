//! The clock. The standard library's panics in a browser, so work that may run there asks this one.

use std::time::Duration;

#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

#[cfg(target_family = "wasm")]
pub(crate) use super::browser::clock::Instant;

/// The moment at which work must stop, if there is one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub(crate) const NEVER: Self = Self(None);

    pub(crate) fn after(time: impl Into<Option<Duration>>) -> Self {
        Self(time.into().and_then(|time| Instant::now().checked_add(time)))
    }

    pub(crate) fn extended(self, time: Duration) -> Self {
        Self(self.0.and_then(|moment| moment.checked_add(time)))
    }

    pub(crate) fn has_passed(self) -> bool {
        self.0.is_some_and(|moment| Instant::now() >= moment)
    }
}
