//! Tokens and cookies, as users come by them.

use serde_json::json;

use super::{Install, Server, http::Response};

impl Install {
    /// Runs `askback token add` with these arguments, and gives the token.
    pub fn add_token(&self, arguments: &[&str]) -> String {
        let added = self.run(&[&["token", "add"], arguments].concat());
        assert!(added.success, "{added:?}");
        added.stdout.trim().into()
    }
}

impl Server {
    /// Signs a browser in, and gives its cookie.
    pub fn cookie_for(&self, token: &str) -> String {
        self.post("/api/session").token("").send(json!({"token": token})).cookie()
    }

    pub fn session_by_token(&self, token: &str) -> Response {
        self.get("/api/session").token(token).send("")
    }

    pub fn session_by_cookie(&self, cookie: &str) -> Response {
        self.get("/api/session").header("cookie", cookie).send("")
    }
}

impl Response {
    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).unwrap_or_else(|| panic!("no {name} in {self:?}")).to_str().unwrap()
    }

    /// The cookies that it sets, as a browser would send them back.
    pub fn cookie(&self) -> String {
        let lines = self.headers.get_all("set-cookie").iter().map(|line| line.to_str().unwrap());
        let kept = lines.filter(|line| !line.contains("Max-Age=0")).map(|line| line.split(';').next().unwrap());
        kept.collect::<Vec<_>>().join("; ")
    }
}
