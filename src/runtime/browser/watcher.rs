//! With no second thread to watch a job's progress, the job itself calls its watcher now and then.

use std::cell::RefCell;
use std::time::Duration;

use super::clock::Instant;

const INTERVAL: Duration = Duration::from_millis(100);

struct Watcher {
    look: Box<dyn Fn()>,
    last_look: Instant,
}

thread_local! {
    static WATCHER: RefCell<Option<Watcher>> = const { RefCell::new(None) };
}

/// Does some work, and calls `look` whenever it has advanced for a while.
pub(crate) fn watching(look: impl Fn() + 'static, work: impl FnOnce()) {
    WATCHER.set(Some(Watcher { look: Box::new(look), last_look: Instant::now() }));
    work();
    WATCHER.set(None);
}

pub(crate) fn look_if_due() {
    // It is taken out meanwhile, in case looking advances a job.
    let Some(mut watcher) = WATCHER.take() else { return };
    if watcher.last_look.elapsed() >= INTERVAL {
        (watcher.look)();
        watcher.last_look = Instant::now();
    }
    WATCHER.set(Some(watcher));
}
