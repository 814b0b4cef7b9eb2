//! An askback process that serves HTTP.

use reqwest::Method;
use serde_json::{Value, json};

use super::{Chat, Install, Mcp, Page, Version, http::Request, install::Process, wait_until};

/// Dropping it kills the process.
pub struct Server {
    pub install: Install,
    /// Changes with each start.
    pub url: String,
    process: Process,
}

impl Server {
    pub(super) fn start(install: Install) -> Self {
        let mut process = install.start_serving(&["--port", "0"]);
        wait_until("the server listens", || process.has_ended() || process.stdout().ends_with("\n\n"));
        let welcome = process.stdout();
        let url = welcome.split_whitespace().find(|word| word.starts_with("http://")).expect("it did not start");
        Self { install, url: url.into(), process }
    }

    /// Ends the process with SIGKILL.
    pub fn kill(&mut self) {
        self.process.kill();
    }

    /// Sends SIGTERM, and waits until the process has ended well.
    pub fn stop(&mut self) {
        self.process.ask_to_stop();
        wait_until("the server stops", || self.process.has_ended());
        assert!(self.process.child.wait().unwrap().success());
    }

    /// Kills the process, and starts another on the same data folder.
    pub fn restart(&mut self) {
        self.kill();
        *self = self.install.serve();
    }

    /// Saves another toolset, and waits until it is served.
    #[track_caller]
    pub fn reload(&self, toolset: &str) {
        let before = self.events("toolset_reloaded").len();
        self.install.write("draft", toolset);
        std::fs::rename(self.install.path("draft"), self.install.path("tools.yaml")).unwrap();
        wait_until("the toolset is reloaded", || self.events("toolset_reloaded").len() > before);
    }

    /// The first user's MCP client, which shows forms.
    pub fn mcp_with_forms(&self, version: Version) -> Mcp {
        Mcp::connect(self.post("/mcp"), version, json!({"elicitation": {}}))
    }

    /// The first user's MCP client, which declares nothing.
    pub fn mcp_without_forms(&self, version: Version) -> Mcp {
        Mcp::connect(self.post("/mcp"), version, json!({}))
    }

    /// The page that `reply` links to, as the first user sees it on this server.
    #[track_caller]
    pub fn page(&self, reply: &Value) -> Page {
        assert_eq!(reply["status"], "page", "{reply:#}");
        self.page_of(reply["question_id"].as_str().unwrap())
    }

    /// The page of the first user's question with this id.
    pub fn page_of(&self, question: &str) -> Page {
        Page::with_token(&format!("{}/questions/{question}", self.url).into(), &self.install.token())
    }

    /// What it printed on starting.
    pub fn welcome(&self) -> String {
        self.process.stdout()
    }

    /// Everything that it has logged so far.
    pub fn log(&self) -> String {
        self.process.stderr()
    }

    /// The logged events with this name.
    pub fn events(&self, name: &str) -> Vec<Value> {
        let events = serde_json::Deserializer::from_str(&self.log()).into_iter().collect::<Result<Vec<Value>, _>>();
        events.unwrap().into_iter().filter(|event| event["event"] == name).collect()
    }

    /// A request with no token.
    pub fn get(&self, path: &str) -> Request {
        Request::new(Method::GET, format!("{}{path}", self.url))
    }

    /// A request with the first user's token.
    pub fn post(&self, path: &str) -> Request {
        Request::new(Method::POST, format!("{}{path}", self.url)).token(&self.install.token())
    }

    /// The first user's default conversation, from a client with no forms.
    pub fn chat(&self) -> Chat {
        Chat::new(self.post("/chat"))
    }
}
