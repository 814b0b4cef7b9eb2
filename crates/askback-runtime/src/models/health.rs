//! The pause after repeated faults, so that users don't each wait for a model that is down.

use std::time::Duration;

use tokio::time::Instant;

use super::Fault;

/// After this many faults in a row the model rests: it is not asked for a while.
const FAULTS_BEFORE_REST: u32 = 3;
const REST: Duration = Duration::from_secs(30);
/// The most of a `Retry-After` that is honoured.
const LONGEST_REST: Duration = Duration::from_secs(600);

/// How a model's latest requests went.
#[derive(Default)]
pub(super) struct Health {
    faults_in_a_row: u32,
    rests_until: Option<Instant>,
}

impl Health {
    /// When a rest is over, one request finds out whether the model is back, and the others don't wait for it.
    pub fn admits(&mut self, now: Instant) -> bool {
        match &mut self.rests_until {
            Some(end) if now < *end => return false,
            Some(end) => *end = now + REST,
            None => {}
        }
        true
    }

    /// The rest that this result starts, if any.
    pub fn note(&mut self, fault: Option<Fault>, now: Instant) -> Option<Duration> {
        // What went wrong with one request must not cost other users the model.
        if fault.is_none_or(Fault::is_about_one_request) {
            *self = Self::default();
            return None;
        }
        self.faults_in_a_row = self.faults_in_a_row.saturating_add(1);
        let asked_for = if let Some(Fault::Busy { retry_after }) = fault { retry_after } else { None };
        let rest = asked_for.max((self.faults_in_a_row >= FAULTS_BEFORE_REST).then_some(REST))?.min(LONGEST_REST);
        self.rests_until = Some(now + rest);
        Some(rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_rest_one_request_tries_the_model_and_its_answer_admits_the_others() {
        let (mut health, start) = (Health::default(), Instant::now());
        (0..FAULTS_BEFORE_REST).for_each(|_| _ = health.note(Some(Fault::TimedOut), start));
        assert!(!health.admits(start + REST / 2));
        assert!(health.admits(start + REST));
        assert!(!health.admits(start + REST));
        health.note(None, start + REST);
        assert!(health.admits(start + REST));
    }
}
