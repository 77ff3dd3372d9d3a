//! Progress on standard error: a bar on a terminal, and occasional plain lines elsewhere.

use std::io::IsTerminal;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::output::message;
use crate::runtime::Job;
use crate::text::grouped;

const TICK: Duration = Duration::from_millis(200);
const LINE_INTERVAL: Duration = Duration::from_secs(10);

/// Does `work`, showing the job's progress for as long as it takes.
pub(super) fn watch<T>(job: &Job, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            if std::io::stderr().is_terminal() {
                show_bar(job, &finished)
            } else {
                show_lines(job, &finished)
            }
        });
        work()
    })
}

fn still_working(finished: &Receiver<()>) -> bool {
    finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)
}

fn show_bar(job: &Job, finished: &Receiver<()>) {
    let bar = ProgressBar::no_length();
    let mut shown = String::new();
    while still_working(finished) {
        job.take_notes().iter().for_each(|note| bar.suspend(|| message(note)));
        let progress = job.progress();
        if progress.stage.is_empty() {
            continue;
        }
        if progress.stage != shown {
            let template = match progress.total {
                Some(_) => "{msg} {wide_bar} {percent}%, {eta} left",
                None => "{msg} {spinner} {human_pos} so far, {elapsed}",
            };
            bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
            bar.reset();
            bar.set_message(progress.stage.clone());
            shown = progress.stage;
        }
        bar.set_length(progress.total.unwrap_or(u64::MAX));
        bar.set_position(progress.done);
    }
    bar.finish_and_clear();
}

fn show_lines(job: &Job, finished: &Receiver<()>) {
    let (began, mut next_line) = (Instant::now(), LINE_INTERVAL);
    while still_working(finished) {
        job.take_notes().iter().for_each(|note| message(note));
        if began.elapsed() < next_line {
            continue;
        }
        next_line = began.elapsed() + LINE_INTERVAL;
        let progress = job.progress();
        let amount = match progress.total {
            Some(total) => format!("{:.1}%", 100.0 * progress.done as f64 / total.max(1) as f64),
            None => format!("{} so far", grouped(progress.done)),
        };
        if !progress.stage.is_empty() {
            message(&format!("{}: {amount} after {} s", progress.stage, began.elapsed().as_secs()));
        }
    }
}
