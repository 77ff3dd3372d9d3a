//! Makes the operating system's limits end the command with an error and status 1, and not with a signal.
//!
//! Jobs keep within `--memory` by themselves. This is for limits that they cannot see, such as `ulimit`'s.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

struct ExitWhenFull;

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        // Neither call allocates. A table in progress has only a temporary name, so none is harmed.
        let _ = std::io::stderr().write_all(b"error: out of memory: the system refused to give more\n");
        std::process::exit(1);
    }
    memory
}

// SAFETY: every call goes to the system's allocator with its arguments unchanged.
unsafe impl GlobalAlloc for ExitWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Makes a write past the limit on file size fail like a write to a full disk.
pub(crate) fn report_full_files() {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no handler, so no code runs in one.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}
