//! Carries the `_meta` of a client's call, such as its `traceparent`, to the server whose tool it is.

use std::sync::Arc;

use askback_core::value::Arguments;

tokio::task_local! {
    static META: Option<Arc<Arguments>>;
}

/// What of `meta` goes on to a server. The rest is about the client's own connection, or is for askback alone to say.
pub fn passed_on(meta: Arguments) -> Arguments {
    let stays = |key: &str| {
        key == "progressToken"
            || key.starts_with("io.modelcontextprotocol/")
            || key.to_lowercase().starts_with("askback/")
    };
    meta.into_iter().filter(|(key, _)| !stays(key)).collect()
}

/// `work`, whose calls of servers' tools carry `meta`.
pub fn with<F: Future>(meta: Arguments, work: F) -> impl Future<Output = F::Output> {
    META.scope(Some(passed_on(meta)).filter(|meta| !meta.is_empty()).map(Arc::new), work)
}

/// `work` for another task, with the same `_meta` as this one.
pub(crate) fn inherit<F: Future>(work: F) -> impl Future<Output = F::Output> {
    META.scope(META.try_get().ok().flatten(), work)
}

pub(super) fn current() -> Option<Arguments> {
    META.try_get().ok().flatten().map(Arc::unwrap_or_clone)
}
