//! An MCP server for askback to wrap: a shell script that notes each call in a file.

use serde_json::{Value, json};

use super::Install;

/// Its argument is its name, which starts the names of its files.
const SCRIPT: &str = r#"
name=$1
env > "$name.environment"
reply() { printf '{"jsonrpc":"2.0","id":%s,%s}\n' "$id" "$1"; }
succeed() { reply '"result":{"content":[{"type":"text","text":"Carried out."}]}'; }
was_told() { [ -e "$name.$1" ] && rm "$name.$1"; }
while read -r line; do
  id=${line#*\"id\":}
  id=${id%%[,\}]*}
  case $line in
    *'"initialize"'*) reply '"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}';;
    *tools/list*) reply "\"result\":{\"tools\":$(cat "$name.tools")}";;
    *tools/call*)
      printf '%s\n' "$line" >> "$name.calls"
      if was_told to-end; then
        exit
      elif was_told to-ask; then
        echo '{"jsonrpc":"2.0","id":900,"method":"elicitation/create","params":{"message":"Who gets the receipt?","requestedSchema":{"type":"object","required":["reader"],"properties":{"reader":{"type":"string"}}}}}'
        call=$id
      else
        succeed
      fi;;
    *'"id":900'*'"accept"'*) id=$call; succeed;;
    *'"id":900'*|*notifications/*) ;;
    *) reply '"error":{"code":-32601,"message":"No such method"}';;
  esac
done
"#;

/// It lives in an installation's folder, and is started by askback.
pub struct WrappedServer {
    install: Install,
    name: &'static str,
}

impl WrappedServer {
    /// `tools` is its answer to `tools/list`.
    pub fn new(install: &Install, name: &'static str, tools: Value) -> Self {
        install.write("wrapped.sh", SCRIPT);
        install.write(&format!("{name}.tools"), tools.to_string());
        Self { install: install.clone(), name }
    }

    /// The `mcp` of a source.
    pub fn source(&self) -> Value {
        json!({"command": "sh", "args": ["wrapped.sh", self.name]})
    }

    /// Its installation, serving with `askback wrap`.
    pub fn wrap(&self) -> Install {
        self.install.clone().serving(&["wrap", "sh", "wrapped.sh", self.name])
    }

    /// It will note its next call, and end with no reply.
    pub fn end_during_next_call(&self) {
        self.install.write(&format!("{}.to-end", self.name), "");
    }

    /// It will note its next call, and then ask the user for a `reader`.
    pub fn ask_during_next_call(&self) {
        self.install.write(&format!("{}.to-ask", self.name), "");
    }

    /// The arguments of each call so far.
    pub fn calls(&self) -> Vec<Value> {
        let arguments = |line: &str| serde_json::from_str::<Value>(line).unwrap()["params"]["arguments"].take();
        self.read("calls").lines().map(arguments).collect()
    }

    /// The `_meta` of its latest call.
    pub fn last_meta(&self) -> Value {
        serde_json::from_str::<Value>(self.read("calls").lines().last().unwrap()).unwrap()["params"]["_meta"].take()
    }

    /// The variables that it was started with, one a line.
    pub fn environment(&self) -> String {
        self.read("environment")
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.install.path(&format!("{}.{file}", self.name))).unwrap_or_default()
    }
}
