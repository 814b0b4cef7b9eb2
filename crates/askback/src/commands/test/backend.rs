//! Answers a flow's requests as the flow says, and notes them.

use askback_core::flow::{Flow, Response, SentRequest, Step};
use indexmap::IndexMap;
use parking_lot::Mutex;
use serde_json::{Value, json};

/// Stands in for every backend while one flow is played.
pub(super) struct ScriptedBackend {
    lookups: IndexMap<String, Value>,
    step: Mutex<StepTraffic>,
}

#[derive(Default)]
struct StepTraffic {
    responses: Vec<Response>,
    requests: Vec<SentRequest>,
}

impl ScriptedBackend {
    pub fn new(flow: &Flow) -> Self {
        Self { lookups: flow.lookups.clone(), step: Mutex::default() }
    }

    pub fn start_step(&self, step: &Step) {
        *self.step.lock() = StepTraffic { responses: step.responses.clone(), requests: Vec::new() };
    }

    /// A lookup that the flow's `lookups` answer is none of the step's requests.
    pub fn answer(&self, request: SentRequest) -> Response {
        if let Some(rows) = self.lookups.get(&request.tool).filter(|_| request.is_lookup) {
            return Response::ok(rows.clone());
        }
        let mut step = self.step.lock();
        let response = step.responses.get(step.requests.len()).cloned();
        step.requests.push(request);
        response.unwrap_or_else(|| Response::ok(json!({})))
    }

    /// The requests of the step so far.
    pub fn requests(&self) -> Vec<SentRequest> {
        self.step.lock().requests.clone()
    }
}
