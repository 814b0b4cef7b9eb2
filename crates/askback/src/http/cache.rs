//! Remembers a check's result for a short time, so that a request costs no query and no signature check.

use std::{collections::HashMap, time::Instant};

use parking_lot::RwLock;

/// The most results that are held. Past it they are dropped, which costs only checking again.
const MOST_ENTRIES: usize = 50_000;

pub(super) struct ExpiringCache<T>(RwLock<HashMap<String, (T, Instant)>>);

impl<T> Default for ExpiringCache<T> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<T: Clone> ExpiringCache<T> {
    pub fn get(&self, key: &str) -> Option<T> {
        let results = self.0.read();
        results.get(key).filter(|(_, until)| Instant::now() < *until).map(|(result, _)| result.clone())
    }

    pub fn keep(&self, key: &str, result: T, until: Instant) {
        let mut results = self.0.write();
        if results.len() >= MOST_ENTRIES {
            results.clear();
        }
        results.insert(key.into(), (result, until));
    }
}
