//! The record of a connection's messages.

use std::{collections::HashMap, fs, io::Write, path::PathBuf};

use serde_json::{Value, json};

use super::Version;

/// Names a folder that gets each server message as a JSON line, `{version, method, message}`, to check against
/// MCP's schemas. A response's `method` is that of its request.
const FOLDER_VARIABLE: &str = "ASKBACK_TEST_TRAFFIC";

#[derive(Default)]
pub struct Traffic {
    pub sent: Vec<Value>,
    pub received: Vec<Value>,
    methods: HashMap<String, Value>,
}

impl Traffic {
    pub(super) fn note_sent(&mut self, message: Value) {
        if let (Some(id), Some(method)) = (message.get("id"), message.get("method")) {
            self.methods.insert(id.to_string(), method.clone());
        }
        self.sent.push(message);
    }

    pub(super) fn note_received(&mut self, version: Version, message: &Value) {
        self.received.push(message.clone());
        let Some(folder) = std::env::var_os(FOLDER_VARIABLE).map(PathBuf::from) else { return };
        let method = message.get("method").or_else(|| self.methods.get(&message["id"].to_string()));
        let line = format!("{}\n", json!({"version": version.name(), "method": method, "message": message}));
        fs::create_dir_all(&folder).unwrap();
        let file = fs::File::options().create(true).append(true).open(folder.join(format!("{}.jsonl", version.name())));
        // One write keeps the lines of parallel tests apart.
        file.unwrap().write_all(line.as_bytes()).unwrap();
    }
}
