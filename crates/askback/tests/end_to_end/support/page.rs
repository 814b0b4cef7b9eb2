//! A question's page, as a browser reaches it.

use std::fs;

use reqwest::Method;
use serde_json::Value;

use super::{
    Install,
    http::{Request, Response},
    wait_until,
};

pub struct Page(Request);

impl Install {
    /// Its browser only notes each link that it is given.
    pub fn with_browser(self) -> Self {
        self.write("browser.sh", "echo \"$1\" >> opened\n");
        self.env("BROWSER", "sh browser.sh")
    }

    /// The first link given to the browser that contains `part`.
    pub fn opened(&self, part: &str) -> String {
        let find = || {
            let links = fs::read_to_string(self.path("opened")).ok()?;
            Some(links.split_inclusive('\n').find(|link| link.contains(part))?.strip_suffix('\n')?.to_owned())
        };
        wait_until("the browser opens", || find().is_some());
        find().unwrap()
    }
}

impl Page {
    /// An empty token is someone who is not signed in.
    pub fn with_token(url: &Value, token: &str) -> Self {
        let url = url.as_str().expect("no link was given");
        Self(Request::new(Method::GET, url.into()).header("accept", "application/json").token(token))
    }

    /// Follows a single-use link.
    pub fn signed_in_by(link: &str) -> Self {
        let (base, _) = link.split_once("/sign-in").unwrap();
        let headers = Request::new(Method::GET, link.into()).send("").headers;
        let header = |name| headers.get(name).map_or("", |value| value.to_str().unwrap());
        let Self(request) = Self::with_token(&format!("{base}{}", header("location")).into(), "");
        Self(request.header("origin", base).header("cookie", header("set-cookie").split(';').next().unwrap()))
    }

    pub fn show(&self) -> Response {
        self.0.send("")
    }

    /// Its open question.
    #[track_caller]
    pub fn question(&self) -> Value {
        let mut shown = self.show().ok();
        assert!(shown["question"].is_object(), "no question is open: {shown:#}");
        shown["question"].take()
    }

    /// Says yes to its open question, and gives what it shows next.
    #[track_caller]
    pub fn approve(&self) -> Value {
        let question = self.question();
        let mut answer = super::approve(&question);
        answer["question_id"] = question["id"].clone();
        self.submit(answer).ok()
    }

    pub fn submit(&self, answer: Value) -> Response {
        self.0.clone().method(Method::POST).header("content-type", "application/json").send(answer)
    }
}
