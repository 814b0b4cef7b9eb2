//! HTTP requests that can be kept, changed and sent again.

use std::sync::LazyLock;

use reqwest::{
    Client, Method, RequestBuilder,
    header::{HeaderMap, HeaderName},
};
use serde_json::{Value, json};

use super::{
    assert_has, assert_says,
    waiting::{PATIENCE, RUNTIME},
};

/// It keeps no connection, since a later server may get an earlier one's port.
static CLIENT: LazyLock<Client> = LazyLock::new(|| {
    Client::builder()
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .tls_certs_only([])
        .pool_max_idle_per_host(0)
        .timeout(*PATIENCE)
        .build()
        .unwrap()
});

#[derive(Clone)]
pub struct Request {
    method: Method,
    url: String,
    headers: HeaderMap,
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    /// As a string if it is not JSON.
    pub body: Value,
}

impl Request {
    pub fn new(method: Method, url: String) -> Self {
        Self { method, url, headers: HeaderMap::new() }
    }

    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.insert(HeaderName::from_static(name), value.as_bytes().try_into().unwrap());
        self
    }

    /// An empty token sends none.
    pub fn token(mut self, token: &str) -> Self {
        self.headers.remove("authorization");
        if token.is_empty() { self } else { self.header("authorization", &format!("Bearer {token}")) }
    }

    #[track_caller]
    pub fn send(&self, body: impl ToString) -> Response {
        self.try_send(body).unwrap()
    }

    /// For a server that may die before it replies.
    pub fn try_send(&self, body: impl ToString) -> reqwest::Result<Response> {
        self.try_send_bytes(body.to_string().into_bytes())
    }

    pub fn try_send_bytes(&self, body: Vec<u8>) -> reqwest::Result<Response> {
        RUNTIME.block_on(async {
            let response = self.prepare(String::new()).body(body).send().await?;
            let (status, headers) = (response.status().as_u16(), response.headers().clone());
            let text = response.text().await?;
            Ok(Response { status, headers, body: serde_json::from_str(&text).unwrap_or_else(|_| text.into()) })
        })
    }

    /// The media type and the status of a response whose body may never end.
    pub fn open(&self) -> (String, u16) {
        let response = RUNTIME.block_on(async { self.prepare(String::new()).send().await }).unwrap();
        (response.headers()["content-type"].to_str().unwrap().into(), response.status().as_u16())
    }

    pub(super) fn prepare(&self, body: String) -> RequestBuilder {
        CLIENT.request(self.method.clone(), &self.url).headers(self.headers.clone()).body(body)
    }
}

impl Response {
    /// The body of a 200 response.
    #[track_caller]
    pub fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{:#}", self.body);
        self.body
    }

    /// It is a problem document with this status, whose detail contains `detail`.
    #[track_caller]
    pub fn assert_problem(&self, status: u16, detail: &str) {
        assert_has(&self.body, json!({"status": status}));
        assert_says(&self.body["detail"], detail);
        assert_eq!(self.status, status);
        assert_eq!(self.headers["content-type"], "application/problem+json");
    }
}
