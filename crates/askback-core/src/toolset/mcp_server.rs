//! The settings of an MCP server, and what tells one server from another.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Value, json};

use super::source::matches;
use crate::digest::digest_of_value;
use crate::request::{address_without_credentials, by_name, is_credential, variable_without_credentials};

/// Variables that are askback's own, or that differ between two shells or two launches on one machine. `*` stands for
/// any characters.
const INCIDENTAL: &[&str] = &[
    "ASKBACK_*",
    // Shells and terminals.
    "_",
    "__*",
    "SHLVL",
    "SHELL",
    "PWD",
    "OLDPWD",
    "PS1",
    "PROMPT",
    "PROMPT_COMMAND",
    "HISTCONTROL",
    "HISTFILE",
    "HISTFILESIZE",
    "HISTSIZE",
    "TERM",
    "TERM_*",
    "TERMINFO*",
    "COLORTERM",
    "COLORFGBG",
    "*_COLOR",
    "*_COLORS",
    "CLICOLOR",
    "LSCOLORS",
    "COLUMNS",
    "LINES",
    "LANG",
    "LANGUAGE",
    "LC_*",
    "EDITOR",
    "VISUAL",
    "PAGER",
    "TTY",
    "*_TTY",
    "TMUX*",
    "STY",
    "WINDOW",
    "WINDOWID",
    "WINDOWPATH",
    "ITERM_*",
    "KITTY_*",
    "WEZTERM_*",
    "ALACRITTY_*",
    "GHOSTTY_*",
    "KONSOLE_*",
    "GNOME_*",
    "WT_*",
    "WSL_*",
    "SUDO_*",
    "DIRENV_*",
    // Desktops, logins and service managers.
    "SSH_AUTH_SOCK",
    "SSH_CLIENT",
    "SSH_CONNECTION",
    "XDG_*",
    "XPC_*",
    "DBUS_*",
    "*DISPLAY",
    "XAUTHORITY",
    "DESKTOP_*",
    "HOSTNAME",
    "TMPDIR",
    "TMP",
    "TEMP",
    "INVOCATION_ID",
    "JOURNAL_STREAM",
    "MANAGERPID",
    "KUBERNETES_PORT*",
    "KUBERNETES_SERVICE_HOST",
    "KUBERNETES_SERVICE_PORT*",
    "*_PID",
    "*_PPID",
    "*SESSION_ID",
    "*SESSIONID",
    "SESSIONNAME",
    "SESSION_MANAGER",
    "GDMSESSION",
    // The programs that start askback.
    "PATH",
    "MANPATH",
    "npm_*",
    "INIT_CWD",
    "UV_RUN_*",
    "VSCODE_*",
    "CURSOR_*",
    "CLAUDECODE",
    "CLAUDE_CODE_*",
    "*ASKPASS",
    "TRACEPARENT",
];

/// An MCP server, with each `${NAME}` expanded.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum McpServer {
    /// A program that speaks over stdio.
    Command {
        /// The program.
        command: String,
        /// Its arguments.
        args: Vec<String>,
        /// Its environment variables.
        env: Vec<(String, String)>,
    },
    /// A Streamable HTTP endpoint.
    Url {
        /// Its address.
        url: String,
        /// Sent with every request.
        headers: Vec<(String, String)>,
    },
}

impl McpServer {
    /// The [destination](super::Tool::destination) of its tools.
    ///
    /// For a command, the `folder` that it starts in and the variables that it `inherited` count too: two entries in
    /// an MCP client's settings often differ only by a variable such as `DATABASE_URL`.
    pub fn destination(&self, folder: &str, inherited: impl IntoIterator<Item = (String, String)>) -> String {
        let surroundings = match self {
            Self::Url { .. } => Value::Null,
            Self::Command { env, .. } => {
                let counts = |name: &str| {
                    let is_replaced = env.iter().any(|(declared, _)| declared == name);
                    !is_replaced && !INCIDENTAL.iter().any(|pattern| matches(pattern, name))
                };
                let inherited: Vec<_> = inherited.into_iter().filter(|(name, _)| counts(name)).collect();
                json!([folder, variables_without_credentials(&inherited)])
            }
        };
        digest_of_value(&json!([self.without_credentials(), surroundings]))
    }

    /// Its declared settings. They are the same after any restart, and after a credential has changed.
    pub(super) fn without_credentials(&self) -> Value {
        match self {
            Self::Command { command, args, env } => json!([command, args, variables_without_credentials(env)]),
            Self::Url { url, headers } => {
                let headers = headers.iter().filter(|(name, _)| !is_credential(name)).cloned();
                json!([address_without_credentials(url), by_name(headers)])
            }
        }
    }
}

fn variables_without_credentials(variables: &[(String, String)]) -> BTreeMap<&str, String> {
    let kept = variables.iter().filter(|(name, value)| !is_credential(name) || value.contains("://"));
    kept.map(|(name, value)| (name.as_str(), variable_without_credentials(name, value))).collect()
}

/// Arguments, addresses, variables and headers may all hold credentials, so none is shown.
impl fmt::Debug for McpServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command { command, .. } => {
                f.debug_struct("Command").field("command", command).finish_non_exhaustive()
            }
            Self::Url { .. } => f.debug_struct("Url").finish_non_exhaustive(),
        }
    }
}
