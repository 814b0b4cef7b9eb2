//! A real HTTP server for `http` tools to call. It notes each request, and replies as it was told to.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{
    Json, Router,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri},
    response::{IntoResponse, Response},
};
use serde_json::{Map, Value, json};
use tokio::{net::TcpListener, task::JoinHandle};

use super::{Install, waiting::RUNTIME};

const TOOLSET: &str = r#"
- name: create_vendor
  description: Create a vendor (supplier).
  type: http
  request:
    method: POST
    url: ${BACKEND_URL}/vendors
    headers: { Authorization: "Bearer ${BACKEND_KEY}", X-On-Behalf-Of: "{{ user.id }}" }
    timeout: 2
  reply: "Saved {{ vendor_name }} as row {{ result.id }}."
  parameters:
    - { name: vendor_name, type: string, description: The vendor's name, required: true }
    - { name: email, type: string, description: Contact email, format: email }
- name: find_order
  description: Look up an order.
  type: http
  request: { method: GET, url: "${BACKEND_URL}/orders/{{ order }}" }
  parameters:
    - { name: order, type: string, description: The order's code, required: true }
"#;

/// With nothing scripted, it replies 201 and `{"id": N}` to its Nth request.
pub struct Backend {
    pub url: String,
    ledger: Arc<Mutex<Ledger>>,
    task: JoinHandle<()>,
}

#[derive(Default)]
struct Ledger {
    requests: Vec<Value>,
    script: VecDeque<Response>,
    lists: HashMap<String, Value>,
    delay: Duration,
}

impl Backend {
    /// The credential that the tools of [`Self::install`] send.
    pub const KEY: &str = "key-of-the-backend";

    pub fn start() -> Self {
        let ledger = Arc::<Mutex<Ledger>>::default();
        let (url, task) = listen(Router::new().fallback(reply).with_state(ledger.clone()));
        Self { url, ledger, task }
    }

    /// An installation whose `create_vendor` (which waits two seconds) and `find_order` call this backend.
    pub fn install(&self) -> Install {
        Install::with_toolset(TOOLSET).env("BACKEND_URL", &self.url).env("BACKEND_KEY", Self::KEY)
    }

    /// Scripts one reply, after those already scripted. A redirect points at `/moved`.
    pub fn reply_once(&self, status: u16, body: Value) {
        self.reply_raw(status, [("location", "/moved"), ("content-type", "application/json")], body.to_string());
    }

    /// Scripts one reply, byte for byte.
    pub fn reply_raw<const N: usize>(&self, status: u16, headers: [(&str, &str); N], body: impl Into<Vec<u8>>) {
        let reply = (StatusCode::from_u16(status).unwrap(), headers, body.into()).into_response();
        self.ledger.lock().unwrap().script.push_back(reply);
    }

    /// From now on, a GET of `path` gets these rows, and is not noted.
    pub fn list(&self, path: &str, rows: Value) {
        self.ledger.lock().unwrap().lists.insert(path.into(), rows);
    }

    /// Forgets its requests, and all that it was told.
    pub fn reset(&self) {
        *self.ledger.lock().unwrap() = Ledger::default();
    }

    /// From now on, each reply comes this long after its request was noted.
    pub fn delay(&self, delay: Duration) {
        self.ledger.lock().unwrap().delay = delay;
    }

    /// Each request so far, as `{method, target, headers, body}`.
    pub fn requests(&self) -> Vec<Value> {
        self.ledger.lock().unwrap().requests.clone()
    }

    pub fn bodies(&self) -> Vec<Value> {
        self.requests().iter().map(|request| request["body"].clone()).collect()
    }
}

/// Serves `app` on a free port, and gives its URL.
pub(super) fn listen(app: Router) -> (String, JoinHandle<()>) {
    let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    (url, RUNTIME.spawn(async { axum::serve(listener, app).await.unwrap() }))
}

/// A request as `{target, headers, body}`.
pub(super) fn noted(target: &Uri, headers: &HeaderMap, body: String) -> Value {
    let headers: Map<_, _> =
        headers.iter().map(|(name, value)| (name.to_string(), str::from_utf8(value.as_bytes()).ok().into())).collect();
    let body: Value = serde_json::from_str(&body).unwrap_or_else(|_| body.into());
    json!({"target": target.to_string(), "headers": headers, "body": body})
}

async fn reply(
    State(ledger): State<Arc<Mutex<Ledger>>>,
    method: Method,
    target: Uri,
    headers: HeaderMap,
    body: axum::body::Bytes,
) -> Response {
    if let (&Method::GET, Some(rows)) = (&method, ledger.lock().unwrap().lists.get(target.path())) {
        return Json(rows).into_response();
    }
    let mut request = noted(&target, &headers, String::from_utf8_lossy(&body).into_owned());
    request["method"] = method.as_str().into();
    let (reply, delay) = {
        let mut ledger = ledger.lock().unwrap();
        ledger.requests.push(request);
        let created = (StatusCode::CREATED, Json(json!({"id": ledger.requests.len()}))).into_response();
        (ledger.script.pop_front().unwrap_or(created), ledger.delay)
    };
    tokio::time::sleep(delay).await;
    reply
}

impl Drop for Backend {
    fn drop(&mut self) {
        self.task.abort();
    }
}
