//! Waiting, always with a limit, and doing things side by side.

use std::{
    fmt::Debug,
    sync::{Barrier, LazyLock},
    thread,
    time::{Duration, Instant},
};

use tokio::runtime::Runtime;

/// How long anything may take before its test fails. Generous, for busy machines. A real model on one core may write
/// until its context is full, which takes minutes on a slow one.
pub static PATIENCE: LazyLock<Duration> =
    LazyLock::new(|| Duration::from_secs(if std::env::var_os("ASKBACK_TEST_MODEL_URL").is_some() { 600 } else { 30 }));
const POLL: Duration = Duration::from_millis(5);

/// Runs the HTTP clients and backends of all tests.
pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// Returns as soon as `holds` does.
#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + *PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        thread::sleep(POLL);
    }
}

/// Runs `work` on `count` threads that start together, and gives their results in order.
pub fn at_once<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let start = Barrier::new(count);
    let run = |index| {
        start.wait();
        work(index)
    };
    thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|index| scope.spawn(move || run(index))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// Runs `test` on each case, side by side. A failure's thread is named after its case.
pub fn each_of<T: Debug + Send>(cases: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    let test = &test;
    thread::scope(|scope| {
        for case in cases {
            thread::Builder::new().name(format!("{case:?}")).spawn_scoped(scope, move || test(case)).unwrap();
        }
    });
}
