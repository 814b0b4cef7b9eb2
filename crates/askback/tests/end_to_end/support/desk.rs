//! A backend with a tool for each kind of question: a missing value, an approval and a secret.

use serde_json::{Value, json};

use super::{Backend, Install, Page, Transport, Way, accept};

pub const SECRET: &str = "hush-4471-plum";

const TOOLSET: &str = r#"
- name: book_room
  description: Book a room.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/rooms" }
  parameters:
    - { name: seats, type: integer, description: Number of seats, required: true }
- name: empty_bin
  description: Empty the bin.
  type: http
  confirm: true
  request: { method: POST, url: "${BACKEND_URL}/bin" }
- name: send_report
  description: Send the report.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/reports", headers: { X-Key: "{{ api_key }}" } }
  parameters:
    - { name: pages, type: integer }
    - { name: api_key, type: string, required: true }
- name: sync_ledger
  description: Sync the ledger.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/ledger", headers: { X-Key: "{{ api_key }}" } }
  parameters:
    - { name: api_key, type: string, required: true, remember: true }
- name: sync_elsewhere
  type: http
  request: { method: POST, url: "${OTHER_URL}/ledger", headers: { X-Key: "{{ api_key }}" } }
  parameters:
    - { name: api_key, type: string, required: true, remember: true }
- name: ship_parcel
  type: http
  request: { method: POST, url: "${BACKEND_URL}/parcels", headers: { X-Key: "{{ api_key }}" } }
  parameters:
    - { name: weight, type: integer, required: true }
    - { name: api_key, type: string, required: true }
"#;

pub struct Desk {
    pub backend: Backend,
    pub install: Install,
}

/// The page's answer to a question for the secret.
pub fn secret() -> Value {
    accept(json!({"api_key": SECRET}))
}

/// An explicit yes to a question, as askback's own form is given it.
pub fn approve(question: &Value) -> Value {
    accept(json!({question["consent"].as_str().expect("no question"): true}))
}

impl Desk {
    pub fn start() -> Self {
        let backend = Backend::start();
        let install = Install::with_toolset(TOOLSET).env("BACKEND_URL", &backend.url).env("OTHER_URL", &backend.url);
        Self { backend, install: install.with_browser() }
    }

    pub fn with(self, change: impl FnOnce(Install) -> Install) -> Self {
        Self { install: change(self.install), ..self }
    }

    /// The page at `url`, as the user who was asked gets to it.
    pub fn page(&self, Way(transport, _): Way, url: &Value) -> Page {
        match transport {
            Transport::Http => Page::with_token(url, &self.install.token()),
            Transport::Stdio => {
                let question = url.as_str().expect("no link was given").rsplit('/').next().unwrap();
                Page::signed_in_by(&self.install.opened(question))
            }
        }
    }

    /// The secret in each request to the backend so far.
    pub fn keys_sent(&self) -> Vec<Value> {
        self.backend.requests().iter().map(|request| request["headers"]["x-key"].clone()).collect()
    }

    pub fn assert_no_secret_on_disk(&self) {
        self.install.assert_in_no_file(SECRET);
    }
}
