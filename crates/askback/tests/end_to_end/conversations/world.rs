//! Two servers on one database. Their tools have the same names, and go to different backends.

use std::{fs, time::Duration};

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use super::tools::Setup;
use crate::support::{Backend, Install, Server, wait_until};

/// Each server moves between two origins. One mock plays the proxy for them all.
const ORIGINS: [[&str; 2]; 2] =
    [["http://staging.test", "http://staging-new.test"], ["http://production.test", "http://production-new.test"]];
const BASE_PATHS: [&str; 2] = ["", "/v2"];
const DEFAULT_CURRENCIES: [&str; 2] = ["USD", "EUR"];
/// Each server adds a file of its own to this one.
const SHARED_TOOLSET: &str = "- { name: ping, type: template, template: pong }";
/// More replies than one move could use up, even if it went wrong.
const REPLIES_IN_HAND: usize = 10;
/// Long enough for the other answers of a race to arrive while the first is at work.
const SLOW: Duration = Duration::from_millis(60);

/// How the backend meets a request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepts,
    RefusesTheAmount,
    Forbids,
    /// Status 500, after which the action may have run.
    Breaks,
}

/// A request in the backend's log.
#[derive(Clone, Debug)]
pub struct Sent {
    /// Its place in the log. If it is accepted, this is the id in its result.
    pub receipt: u64,
    pub call_id: String,
    pub destination: String,
    pub body: Value,
    pub verdict: Verdict,
}

/// What an operator does to a server.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    ReloadWithOtherBasePath,
    ReloadWithOtherDefault,
    ReloadWithOtherNames,
    Restart,
    RestartWithOtherOrigin,
}

pub struct Site {
    pub server: Server,
    pub setup: Setup,
    file: String,
    origins: [&'static str; 2],
}

pub struct World {
    pub sites: [Site; 2],
    backend: Backend,
    random: StdRng,
    /// One for each request, past and to come.
    verdicts: Vec<Verdict>,
    requests_read: usize,
}

impl Verdict {
    pub fn may_have_acted(self) -> bool {
        matches!(self, Self::Accepts | Self::Breaks)
    }
}

impl Sent {
    pub fn is_same_request_as(&self, other: &Self) -> bool {
        self.destination == other.destination && self.body == other.body
    }
}

pub fn token_of(user: u64) -> String {
    format!("token-of-user-{user}")
}

impl World {
    pub fn start(users: u64, seed: u64) -> Self {
        let backend = Backend::start();
        let tokens: Vec<_> = (0..users).map(|user| format!("user{user}:{}", token_of(user))).collect();
        let install = Install::with_toolset(SHARED_TOOLSET)
            .env("HTTP_PROXY", &backend.url)
            .env("ASKBACK_TOKENS", &tokens.join(","))
            // Otherwise a quick refusal would be taken for a client that shows no forms.
            .flag("--ask-with=form");
        let sites = [0, 1].map(|number| Site::start(&install, number));
        Self { sites, backend, random: StdRng::seed_from_u64(seed), verdicts: Vec::new(), requests_read: 0 }
    }

    /// Gets the backend ready for the next move.
    pub fn prepare_backend(&mut self, is_slow: bool) {
        const ODDS: [(Verdict, u32); 4] =
            [(Verdict::Accepts, 13), (Verdict::RefusesTheAmount, 3), (Verdict::Forbids, 1), (Verdict::Breaks, 3)];
        self.backend.delay(if is_slow { SLOW } else { Duration::ZERO });
        while self.verdicts.len() < self.requests_read + REPLIES_IN_HAND {
            let (verdict, _) = *ODDS.choose_weighted(&mut self.random, |(_, weight)| *weight).unwrap();
            let (status, body) = match verdict {
                Verdict::Accepts => (201, json!({"id": self.verdicts.len()})),
                Verdict::RefusesTheAmount => (422, json!({"errors": {"amount": ["It is over today's limit."]}})),
                Verdict::Forbids => (403, json!({"message": "The account is frozen."})),
                Verdict::Breaks => (500, json!({})),
            };
            self.backend.reply_once(status, body);
            self.verdicts.push(verdict);
        }
    }

    /// The requests that have come since this was last called.
    pub fn newly_sent(&mut self) -> Vec<Sent> {
        let requests = self.backend.requests();
        let new = requests.iter().enumerate().skip(self.requests_read).map(|(place, request)| Sent {
            receipt: place as u64,
            call_id: request["headers"]["x-request-id"].as_str().unwrap().into(),
            destination: request["target"].as_str().unwrap().into(),
            body: request["body"].clone(),
            verdict: self.verdicts[place],
        });
        let new = new.collect();
        self.requests_read = requests.len();
        new
    }
}

impl Site {
    fn start(install: &Install, number: usize) -> Self {
        let origins = ORIGINS[number];
        let setup = Setup {
            origin: origins[0],
            base_path: BASE_PATHS[0],
            default_currency: DEFAULT_CURRENCIES[0],
            is_renamed: false,
        };
        let file = format!("site-{number}.yaml");
        install.write(&file, setup.toolset());
        let server = install.clone().flag(&file).env("BACKEND_ORIGIN", setup.origin).serve();
        Self { server, setup, file, origins }
    }

    pub fn serves(&self, origin: &str) -> bool {
        self.origins.contains(&origin)
    }

    /// Returns once the change is in force.
    pub fn change(&mut self, change: Change) {
        let setup = &mut self.setup;
        match change {
            Change::ReloadWithOtherBasePath => setup.base_path = other_of(BASE_PATHS, setup.base_path),
            Change::ReloadWithOtherDefault => {
                setup.default_currency = other_of(DEFAULT_CURRENCIES, setup.default_currency)
            }
            Change::ReloadWithOtherNames => setup.is_renamed = !setup.is_renamed,
            Change::RestartWithOtherOrigin => setup.origin = other_of(self.origins, setup.origin),
            Change::Restart => {}
        }
        match change {
            Change::Restart | Change::RestartWithOtherOrigin => self.restart(),
            _ => self.reload(),
        }
    }

    fn restart(&mut self) {
        self.server.kill();
        self.server = self.server.install.clone().env("BACKEND_ORIGIN", self.setup.origin).serve();
    }

    fn reload(&self) {
        let reloads = || self.server.log().matches("toolset_reloaded").count();
        let before = reloads();
        let install = &self.server.install;
        install.write("draft", self.setup.toolset());
        fs::rename(install.path("draft"), install.path(&self.file)).unwrap();
        wait_until("the toolset is reloaded", || reloads() > before);
    }
}

fn other_of(pair: [&'static str; 2], this: &str) -> &'static str {
    if pair[0] == this { pair[1] } else { pair[0] }
}
