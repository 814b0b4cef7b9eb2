//! Writes to standard error without waiting for whoever reads it, so that a pipe which nobody empties stalls no call.

use std::{
    io::{IsTerminal, Write, stderr},
    sync::LazyLock,
    time::{Duration, Instant},
};

use parking_lot::{Condvar, Mutex};

/// Lines that would make more than this wait are dropped, and counted.
const MOST_WAITING_BYTES: usize = 4 << 20;
/// How long a process that is ending waits for its last lines to be read.
const LAST_WAIT: Duration = Duration::from_secs(1);
/// More than `BURST` lines in this time are gathered for as long, since each write costs more than its line.
const GATHERING: Duration = Duration::from_millis(10);
const BURST: u32 = 30;

struct Queue {
    bytes: Vec<u8>,
    dropped: u64,
    is_writing: bool,
    /// How many lines have come since when.
    lately: (u32, Instant),
}

static QUEUE: LazyLock<Mutex<Queue>> = LazyLock::new(|| {
    Mutex::new(Queue { bytes: Vec::new(), dropped: 0, is_writing: false, lately: (0, Instant::now()) })
});
static CHANGED: Condvar = Condvar::new();
static HAS_WRITER: LazyLock<bool> = LazyLock::new(|| std::thread::Builder::new().spawn(keep_writing).is_ok());
/// A file takes whatever it is given, and in a terminal the lines should keep their order with other output.
static IS_ALWAYS_READ: LazyLock<bool> =
    LazyLock::new(|| std::fs::metadata("/dev/stderr").is_ok_and(|about| about.is_file()) || stderr().is_terminal());

impl Queue {
    fn is_behind(&self) -> bool {
        self.is_writing || !self.bytes.is_empty()
    }

    fn is_in_a_burst(&self) -> bool {
        self.lately.0 > BURST
    }
}

/// `line` ends with its line break.
pub fn write(line: &[u8]) {
    let (mut queue, now) = (QUEUE.lock(), Instant::now());
    let (count, since) = queue.lately;
    queue.lately = if now - since < GATHERING { (count + 1, since) } else { (1, now) };
    if (*IS_ALWAYS_READ && !queue.is_behind() && !queue.is_in_a_burst()) || !*HAS_WRITER {
        stderr().write_all(line).ok();
    } else if queue.bytes.len() + line.len() > MOST_WAITING_BYTES {
        queue.dropped += 1;
    } else {
        queue.bytes.extend(line);
        CHANGED.notify_all();
    }
}

/// Gives the lines that still wait a moment to be read. False if nobody read them.
pub fn flush() -> bool {
    !CHANGED.wait_while_for(&mut QUEUE.lock(), |queue| queue.is_behind(), LAST_WAIT).timed_out()
}

fn keep_writing() {
    loop {
        let mut queue = QUEUE.lock();
        queue.is_writing = false;
        CHANGED.notify_all();
        CHANGED.wait_while(&mut queue, |queue| queue.bytes.is_empty());
        if queue.is_in_a_burst() {
            parking_lot::MutexGuard::unlocked(&mut queue, || std::thread::sleep(GATHERING));
        }
        queue.is_writing = true;
        let (bytes, lines) = (std::mem::take(&mut queue.bytes), std::mem::take(&mut queue.dropped));
        drop(queue);
        stderr().write_all(&bytes).ok();
        if lines > 0 {
            log::warn!(lines; "log_lines_dropped");
        }
    }
}
