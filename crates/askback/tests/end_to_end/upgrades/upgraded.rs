//! A copy of the data that a released version wrote, ready for this version to open.

use std::{
    fs,
    path::{Path, PathBuf},
};

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::support::{Backend, Chat, Install, Server};

/// The folders in `tests/formats`.
const RELEASED_FORMATS: [&str; 1] = ["1"];
/// How long ago the data seems to have been written. Its questions are still open, and no action can still be running.
const AGE: SignedDuration = SignedDuration::from_mins(20);
/// The key that `write.py` gives askback on PostgreSQL. A data folder has its own.
const POSTGRES_KEY: &str = "a throwaway key for the stored test data";
const SECONDS_IN_A_DAY: i64 = 24 * 60 * 60;

pub struct Upgraded {
    pub install: Install,
    /// Plays the proxy for the toolset's `shop.test`.
    pub backend: Backend,
    /// What the user was told before the upgrade, under the names that `write.py` gives.
    pub heard: Value,
}

/// Runs `test` on a fresh copy of each released format's data.
pub fn each_format(test: impl Fn(&Upgraded)) {
    for format in RELEASED_FORMATS {
        println!("Opening format {format}");
        test(&Upgraded::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(format)));
    }
}

impl Upgraded {
    fn copy_of(folder: &Path) -> Self {
        let backend = Backend::start();
        let install = Install::with_toolset(&read(folder.join("tools.yaml"))).flag("ask.yaml");
        install.write("ask.yaml", read(folder.join("ask.yaml")));
        let mut install = install.env("HTTP_PROXY", &backend.url).env("NO_PROXY", "127.0.0.1");
        let heard = if std::env::var_os("ASKBACK_TEST_POSTGRES").is_some() {
            install = install.env("ASKBACK_SECRET_KEY", POSTGRES_KEY);
            install.sql(&read(folder.join("postgres/dump.sql")));
            read(folder.join("postgres/heard.json"))
        } else {
            copy_files(&folder.join("sqlite/data"), &install.path("data"));
            read(folder.join("sqlite/heard.json"))
        };
        let heard = move_to_the_present(folder, &install, heard);
        Self { install, backend, heard }
    }

    /// The `/chat` conversation in which the user got this reply.
    pub fn chat(&self, server: &Server, reply: &str) -> Chat {
        server.chat().with("conversation_id", self.heard[reply]["conversation_id"].clone())
    }

    /// The path and the body of each request with effects that the backend has had since the upgrade.
    pub fn writes(&self) -> Value {
        let writes = self.backend.requests().into_iter().filter(|request| request["method"] == "POST");
        let path = |request: &Value| request["target"].as_str().unwrap().replace("http://shop.test", "");
        writes.map(|request| json!([path(&request), request["body"]])).collect()
    }
}

fn read(path: PathBuf) -> String {
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn copy_files(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
}

/// Moves every time on by the same span, in the database and in what the user heard, and gives the latter.
fn move_to_the_present(folder: &Path, install: &Install, mut heard: String) -> Value {
    let original: Value = serde_json::from_str(&heard).unwrap();
    let written_at = original["written_at"].as_str().unwrap().parse::<Timestamp>().unwrap().as_second();
    let seconds = (Timestamp::now() - AGE).as_second() - written_at;
    let days = (written_at + seconds) / SECONDS_IN_A_DAY - written_at / SECONDS_IN_A_DAY;
    let mut statements = read(folder.join("shift.sql"))
        .replace("{microseconds}", &(seconds * 1_000_000).to_string())
        .replace("{seconds}", &seconds.to_string())
        .replace("{days}", &days.to_string());
    let replace_time = read(folder.join("replace_time.sql"));
    for old in original["times"].as_array().unwrap().iter().map(|time| time.as_str().unwrap()) {
        let moved = old.parse::<Timestamp>().unwrap() + SignedDuration::from_secs(seconds);
        // The fraction of a second keeps its spelling.
        let whole_seconds = moved.strftime("%Y-%m-%dT%H:%M:%S").to_string();
        let new = format!("{whole_seconds}{}", &old[whole_seconds.len()..]);
        statements += &replace_time.replace("{old}", old).replace("{new}", &new);
        heard = heard.replace(old, &new);
    }
    install.sql(&format!("BEGIN;\n{statements}\nCOMMIT;"));
    serde_json::from_str(&heard).unwrap()
}
