//! Writes to standard error without waiting for whoever reads it, so that a pipe which nobody empties stalls no call.

use std::{
    io::{IsTerminal, Write, stderr},
    sync::LazyLock,
    time::Duration,
};

use parking_lot::{Condvar, Mutex};

/// Lines that would make more than this wait are dropped, and counted.
const MOST_WAITING_BYTES: usize = 4 << 20;
/// How long a process that is ending waits for its last lines to be read.
const LAST_WAIT: Duration = Duration::from_secs(1);

struct Queue {
    bytes: Vec<u8>,
    dropped: u64,
    is_writing: bool,
}

static QUEUE: Mutex<Queue> = Mutex::new(Queue { bytes: Vec::new(), dropped: 0, is_writing: false });
static CHANGED: Condvar = Condvar::new();
/// A file takes whatever it is given, and in a terminal the lines must keep their order with other output.
static IS_QUEUED: LazyLock<bool> = LazyLock::new(|| {
    let is_file = std::fs::metadata("/dev/stderr").is_ok_and(|about| about.is_file());
    !is_file && !stderr().is_terminal() && std::thread::Builder::new().spawn(keep_writing).is_ok()
});

/// `line` ends with its line break.
pub fn write(line: &[u8]) {
    if !*IS_QUEUED {
        stderr().write_all(line).ok();
        return;
    }
    let mut queue = QUEUE.lock();
    if queue.bytes.len() + line.len() > MOST_WAITING_BYTES {
        queue.dropped += 1;
    } else {
        queue.bytes.extend(line);
    }
    CHANGED.notify_all();
}

/// Gives the lines that still wait a moment to be read. False if nobody read them.
pub fn flush() -> bool {
    let is_behind = |queue: &mut Queue| queue.is_writing || !queue.bytes.is_empty();
    !CHANGED.wait_while_for(&mut QUEUE.lock(), is_behind, LAST_WAIT).timed_out()
}

fn keep_writing() {
    loop {
        let mut queue = QUEUE.lock();
        queue.is_writing = false;
        CHANGED.notify_all();
        CHANGED.wait_while(&mut queue, |queue| queue.bytes.is_empty());
        queue.is_writing = true;
        let (bytes, lines) = (std::mem::take(&mut queue.bytes), std::mem::take(&mut queue.dropped));
        drop(queue);
        stderr().write_all(&bytes).ok();
        if lines > 0 {
            log::warn!(lines; "log_lines_dropped");
        }
    }
}
