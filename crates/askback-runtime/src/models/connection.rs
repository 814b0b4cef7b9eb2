//! The connection to a model: the client, the time limit, retries, and the pause after repeated faults.

use std::time::Duration;

use genai::{
    Client, ServiceTarget,
    adapter::AdapterKind,
    chat::{ChatOptions, ChatRequest, ChatResponse},
};
use parking_lot::Mutex;
use tokio::{
    sync::OnceCell,
    time::{Instant, sleep, timeout_at},
};

use super::{fault::Fault, proxy::LimitingProxy};
use crate::limits::Limits;

const MOST_RETRIES: u32 = 2;
/// The wait before the first retry, if the server names none. It doubles.
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
/// After this many faults in a row the model rests: it is not asked for a while.
const FAULTS_BEFORE_REST: u32 = 3;
const REST: Duration = Duration::from_secs(30);
/// The most of a `Retry-After` that is honoured.
const LONGEST_REST: Duration = Duration::from_secs(600);

/// One model at one address.
pub struct Connection {
    target: ServiceTarget,
    limit: Duration,
    /// Built on first use, because loading the system's certificates would slow every start.
    proxy: OnceCell<LimitingProxy>,
    pub limits: Limits,
    health: Mutex<Health>,
}

#[derive(Default)]
struct Health {
    faults_in_a_row: u32,
    rests_until: Option<Instant>,
}

impl Connection {
    pub fn new(target: ServiceTarget, limit: Duration, limits: Limits) -> Self {
        Self { target, limit, proxy: OnceCell::new(), limits, health: Mutex::default() }
    }

    pub fn name(&self) -> &str {
        &self.target.model.model_name
    }

    /// The wire format.
    pub fn adapter(&self) -> AdapterKind {
        self.target.model.adapter_kind
    }

    /// Has the model answer in full. An answer that `read` makes nothing of is malformed.
    pub async fn chat<T>(
        &self,
        request: ChatRequest,
        options: ChatOptions,
        read: impl Fn(ChatResponse) -> Option<T>,
    ) -> Result<T, Fault> {
        let (request, options, read) = (&request, &options.with_capture_raw_body(true), &read);
        self.exchange(|client, target| async move {
            let response = client.exec_chat(target, request.clone(), Some(options)).await?;
            Fault::in_response(&response).map_or_else(|| read(response).ok_or(Fault::Malformed), Err)
        })
        .await
    }

    /// Runs `attempt` within the time limit, again while the server is busy, and logs how it went.
    pub async fn exchange<T, F>(&self, attempt: impl Fn(Client, ServiceTarget) -> F) -> Result<T, Fault>
    where
        F: Future<Output = Result<T, Fault>>,
    {
        if !self.health.lock().admits(Instant::now()) {
            return Err(Fault::Resting);
        }
        self.exchange_even_if_resting(self.limit, attempt).await
    }

    /// As [`Self::exchange`], but even while the model rests: for work that nothing else can do.
    pub async fn exchange_even_if_resting<T, F>(
        &self,
        limit: Duration,
        attempt: impl Fn(Client, ServiceTarget) -> F,
    ) -> Result<T, Fault>
    where
        F: Future<Output = Result<T, Fault>>,
    {
        let start = Instant::now();
        let deadline = start + limit;
        let result = timeout_at(deadline, self.retry(deadline, attempt)).await.unwrap_or(Err(Fault::TimedOut));
        let rest = self.health.lock().note(result.as_ref().err(), Instant::now());
        let (model, ms) = (self.name(), start.elapsed().as_millis() as u64);
        match &result {
            Ok(_) => log::info!(model, ms; "model_answered"),
            Err(fault) => log::warn!(model, ms, fault:% = fault; "model_failed"),
        }
        if let Some(rest) = rest {
            log::warn!(model, seconds = rest.as_secs(); "model_resting");
        }
        result
    }

    async fn retry<T, F>(&self, deadline: Instant, attempt: impl Fn(Client, ServiceTarget) -> F) -> Result<T, Fault>
    where
        F: Future<Output = Result<T, Fault>>,
    {
        let proxy = self.proxy.get_or_try_init(|| LimitingProxy::to(&self.target, self.limits.max_reply)).await;
        let LimitingProxy { client, target, .. } = proxy.map_err(|_| Fault::Unreachable)?;
        for retry in 0..MOST_RETRIES {
            let result = attempt(client.clone(), target.clone()).await;
            let Err(Fault::Busy { retry_after, .. }) = result else { return result };
            let wait = retry_after.unwrap_or(FIRST_BACKOFF * 2u32.pow(retry));
            if wait >= deadline.saturating_duration_since(Instant::now()) {
                return result;
            }
            drop(result);
            sleep(wait).await;
        }
        attempt(client.clone(), target.clone()).await
    }
}

impl Health {
    /// When a rest is over, one request finds out whether the model is back, and the others don't wait for it.
    fn admits(&mut self, now: Instant) -> bool {
        match &mut self.rests_until {
            Some(end) if now < *end => return false,
            Some(end) => *end = now + REST,
            None => {}
        }
        true
    }

    /// The rest that this result starts, if any.
    fn note(&mut self, fault: Option<&Fault>, now: Instant) -> Option<Duration> {
        // A refusal is about one message, and must not cost other users the model.
        if matches!(fault, None | Some(Fault::Refused)) {
            *self = Self::default();
            return None;
        }
        self.faults_in_a_row = self.faults_in_a_row.saturating_add(1);
        let asked_for = if let Some(Fault::Busy { retry_after, .. }) = fault { *retry_after } else { None };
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
        (0..FAULTS_BEFORE_REST).for_each(|_| _ = health.note(Some(&Fault::TimedOut), start));
        assert!(!health.admits(start + REST / 2));
        assert!(health.admits(start + REST));
        assert!(!health.admits(start + REST));
        health.note(None, start + REST);
        assert!(health.admits(start + REST));
    }
}
