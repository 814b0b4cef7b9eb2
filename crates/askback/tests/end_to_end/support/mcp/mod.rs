//! A raw MCP client that does only what its test says, and looks the same in every version and transport.

mod link;
mod traffic;
mod ways;

use std::sync::mpsc::Receiver;

use serde_json::{Value, json};

pub use ways::{Transport, Version, Way, each_version, each_way};

use super::{
    Install, Server,
    http::{Request, Response},
    waiting::PATIENCE,
};
use link::Link;
use traffic::Traffic;

/// One connection.
pub struct Mcp {
    /// In 2026-07-28 it goes with each request, so it can change.
    pub client_name: String,
    pub traffic: Traffic,
    version: Version,
    capabilities: Value,
    link: Link,
    inbox: Receiver<String>,
    /// Messages that arrived while another was awaited.
    unread: Vec<Value>,
    /// The server that was started for this connection alone.
    server: Option<Server>,
}

/// A `tools/call` request that was sent.
#[derive(Clone, Debug)]
pub struct Call {
    id: Value,
    params: Value,
}

/// What a call came to next.
#[derive(Debug)]
pub enum Step {
    Form(Box<Form>),
    /// The whole JSON-RPC response.
    Response(Value),
}

/// A form that can be answered at any time, any number of times, and in 2026-07-28 on any connection.
#[derive(Clone, Debug)]
pub struct Form {
    /// The parameters of `elicitation/create`.
    pub params: Value,
    /// The call that it interrupts.
    pub call: Call,
    /// The id of the server's request, or the key in `inputRequests`.
    pub id: Value,
    /// In 2026-07-28, the parameters with which the answer will be sent, `requestState` included.
    pub retry: Value,
}

impl Mcp {
    /// Starts a server of its own, for a client that shows forms.
    pub fn with_forms(install: &Install, way: Way) -> Self {
        Self::start(install, way, json!({"elicitation": {}}))
    }

    /// Starts a server of its own, for a client that declares nothing.
    pub fn without_forms(install: &Install, way: Way) -> Self {
        Self::start(install, way, json!({}))
    }

    /// Starts a server of its own, which is killed when this is dropped.
    pub fn start(install: &Install, Way(transport, version): Way, capabilities: Value) -> Self {
        if transport == Transport::Stdio {
            return Self::open(Link::stdio(install), version, capabilities);
        }
        let server = install.serve();
        let mut client = Self::connect(server.post("/mcp"), version, capabilities);
        client.server = Some(server);
        client
    }

    /// Connects to a server that is already running.
    pub fn connect(endpoint: Request, version: Version, capabilities: Value) -> Self {
        let client = Self::connect_without_listening(endpoint, version, capabilities);
        if version != Version::July2026 {
            client.link.listen();
        }
        client
    }

    /// Connects as a client that reads only the responses to its own requests.
    pub fn connect_without_listening(endpoint: Request, version: Version, capabilities: Value) -> Self {
        Self::open(Link::http(endpoint, version), version, capabilities)
    }

    fn open((link, inbox): (Link, Receiver<String>), version: Version, capabilities: Value) -> Self {
        let (client_name, traffic) = ("test-client".into(), Traffic::default());
        let mut client =
            Self { client_name, traffic, version, capabilities, link, inbox, unread: Vec::new(), server: None };
        if version == Version::July2026 {
            let versions = client.request("server/discover", json!({}))["result"]["supportedVersions"].take();
            assert!(versions.as_array().is_some_and(|all| all.contains(&version.name().into())), "{versions}");
        } else {
            let hello = json!({"protocolVersion": version.name(), "capabilities": client.capabilities, "clientInfo": client.info()});
            assert_eq!(client.request("initialize", hello)["result"]["protocolVersion"], version.name());
            client.send(json!({"method": "notifications/initialized"}));
        }
        client
    }

    /// Sends a request, and gives the whole response.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send_request(method, params);
        self.receive(|message| is_response(message, &id))
    }

    /// Calls a tool, up to its first form or its response.
    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Step {
        let call = self.send_call(json!({"name": tool, "arguments": arguments}));
        self.next(&call)
    }

    /// Passes on what the user said to the follow-up in `result`, as a model would.
    #[track_caller]
    pub fn follow_up(&mut self, result: &Value, said: &str) -> Step {
        let asked = &result["structuredContent"];
        let continuation = asked["continuation"].as_str().unwrap_or_else(|| panic!("no follow-up: {result:#}"));
        self.call(asked["tool"].as_str().unwrap(), json!({"continuation": continuation, "user_message": said}))
    }

    /// Answers a form, and goes on to the call's next form or its response.
    #[track_caller]
    pub fn answer(&mut self, form: &Form, answer: Value) -> Step {
        let call = self.send_answer(form, answer);
        self.next(&call)
    }

    /// Answers a form without waiting. [`Self::next`] goes on from the call that this gives.
    pub fn send_answer(&mut self, form: &Form, answer: Value) -> Call {
        if self.version != Version::July2026 {
            self.send(json!({"id": form.id, "result": answer}));
            return form.call.clone();
        }
        let mut params = form.retry.clone();
        params["inputResponses"] = json!({form.id.as_str().unwrap(): answer});
        self.send_call(params)
    }

    /// 2025 versions: answers a form with a JSON-RPC error.
    #[track_caller]
    pub fn fail(&mut self, form: &Form) -> Step {
        self.send(json!({"id": form.id, "error": {"code": -32601, "message": "Method not found"}}));
        self.next(&form.call)
    }

    pub fn cancel(&mut self, call: &Call) {
        self.send(json!({"method": "notifications/cancelled", "params": {"requestId": call.id}}));
    }

    /// Sends `tools/call` without waiting.
    pub fn send_call(&mut self, params: Value) -> Call {
        Call { id: self.send_request("tools/call", params.clone()), params }
    }

    /// Waits for the call's response, or for a form. In the 2025 versions any form is taken to be this call's.
    #[track_caller]
    pub fn next(&mut self, call: &Call) -> Step {
        let message =
            self.receive(|message| is_response(message, &call.id) || message["method"] == "elicitation/create");
        let (call, result) = (call.clone(), &message["result"]);
        if let Some((key, request)) = result["inputRequests"].as_object().and_then(|requests| requests.iter().next()) {
            let retry = json!({"name": call.params["name"], "arguments": call.params["arguments"], "requestState": result["requestState"]});
            return Step::Form(Box::new(Form {
                params: request["params"].clone(),
                call,
                id: key.as_str().into(),
                retry,
            }));
        }
        match message.get("params") {
            Some(params) => Step::Form(Box::new(Form {
                params: params.clone(),
                call,
                id: message["id"].clone(),
                retry: Value::Null,
            })),
            None => Step::Response(message),
        }
    }

    /// Waits for the first unread message that is `wanted`.
    #[track_caller]
    pub fn receive(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(position) = self.unread.iter().position(&wanted) {
                return self.unread.remove(position);
            }
            let Ok(text) = self.inbox.recv_timeout(*PATIENCE) else {
                panic!(
                    "the awaited message never came\nsent: {:?}\nunread: {:?}",
                    self.traffic.sent.last(),
                    self.unread
                );
            };
            let message = serde_json::from_str(&text).unwrap_or_else(|_| panic!("the server sent {text:?}"));
            self.traffic.note_received(self.version, &message);
            self.unread.push(message);
        }
    }

    /// Sends SIGTERM to the server that was started for it, and waits until that has ended.
    pub fn stop_server(&mut self) {
        match &mut self.link {
            Link::Stdio(process) => {
                process.ask_to_stop();
                super::wait_until("the server stops", || process.has_ended());
            }
            Link::Http(..) => self.server.as_mut().unwrap().stop(),
        }
    }

    /// Sends text as it is, JSON or not.
    pub fn send_text(&mut self, text: &str) {
        self.link.send(text);
    }

    /// HTTP only: posts into this connection's session with another token.
    pub fn post_as(&self, token: &str, message: Value) -> Response {
        let Link::Http(endpoint, _) = &self.link else { panic!("stdio has no tokens") };
        endpoint.clone().token(token).send(message)
    }

    /// HTTP in the 2025 versions only.
    pub fn session_id(&self) -> String {
        let Link::Http(endpoint, _) = &self.link else { panic!("stdio has no sessions") };
        endpoint.prepare(String::new()).build().unwrap().headers()["mcp-session-id"].to_str().unwrap().into()
    }

    fn send_request(&mut self, method: &str, mut params: Value) -> Value {
        let id = Value::from(self.traffic.sent.len() + 1);
        if self.version == Version::July2026 {
            let meta = &mut params["_meta"];
            meta["io.modelcontextprotocol/protocolVersion"] = self.version.name().into();
            meta["io.modelcontextprotocol/clientInfo"] = self.info();
            meta["io.modelcontextprotocol/clientCapabilities"] = self.capabilities.clone();
        }
        self.send(json!({"id": id, "method": method, "params": params}));
        id
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_text(&message.to_string());
        self.traffic.note_sent(message);
    }

    fn info(&self) -> Value {
        json!({"name": self.client_name, "version": "1"})
    }
}

fn is_response(message: &Value, id: &Value) -> bool {
    message["id"] == *id && message.get("method").is_none()
}

impl Step {
    #[track_caller]
    pub fn form(self) -> Form {
        match self {
            Self::Form(form) => *form,
            Self::Response(response) => panic!("expected a form, but got {response:#}"),
        }
    }

    /// The tool's result.
    #[track_caller]
    pub fn result(self) -> Value {
        self.member("result")
    }

    /// The result's `structuredContent`, which is a `/chat` reply.
    #[track_caller]
    pub fn reply(self) -> Value {
        let result = self.result();
        // A wrapped server's own result has nothing of askback's in it.
        let passed_on = || json!({"status": if result["isError"] == true { "failed" } else { "done" }, "message": result["content"][0]["text"]});
        result.get("structuredContent").cloned().unwrap_or_else(passed_on)
    }

    /// The JSON-RPC error.
    #[track_caller]
    pub fn error(self) -> Value {
        self.member("error")
    }

    #[track_caller]
    fn member(self, name: &str) -> Value {
        match self {
            Self::Response(mut response) if response.get(name).is_some() => response[name].take(),
            other => panic!("expected a response with `{name}`, but got {other:?}"),
        }
    }
}
