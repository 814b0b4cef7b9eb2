//! What a server prints when it starts. Output often ends up in a log, so no token is in it.

use askback_core::toolset::Toolset;

use crate::http::{self, Origin, Site};

/// How whoever started the server gets in.
pub enum Entry {
    /// With no token.
    Open,
    /// With the token in `file`, which is a shell word, or by the single-use link with `code`.
    FirstToken { file: String, code: String },
    /// With the first token in `ASKBACK_TOKENS`.
    Listed,
    /// With a token from `askback token add` or from the provider.
    OwnToken,
    /// Not until a user is added.
    Nobody,
}

/// `listening` is the server's own address, which users may reach by another.
pub fn welcome(toolset: &Toolset, listening: &str, site: &Site, entry: &Entry) -> String {
    let url = site.public.as_ref().map_or(listening, Origin::as_str);
    let chat = match entry {
        Entry::FirstToken { code, .. } => http::sign_in_link(url, code, "") + " (works once)",
        _ => format!("{url}/"),
    };
    let token = match entry {
        Entry::Open => None,
        Entry::FirstToken { file, .. } => Some(format!("$(cat {file})")),
        Entry::Listed => Some("$(echo $ASKBACK_TOKENS | cut -d, -f1 | cut -d: -f2-)".into()),
        Entry::OwnToken | Entry::Nobody => Some("$TOKEN".into()),
    };
    let mut text =
        format!("askback is listening on {listening}\n\n  Chat  {chat}\n  MCP   {url}/mcp\n  API   POST {url}/chat\n");
    if matches!(entry, Entry::Nobody) {
        text.push_str(
            "\nNobody can sign in yet. Run `askback token add NAME` with the same ASKBACK_DATABASE_URL, which needs \
            no restart,\nor start with ASKBACK_TOKENS or --oidc-issuer.\n",
        );
    } else if let Some(example) = toolset.examples().next() {
        let header = token.map(|token| format!(" -H \"Authorization: Bearer {token}\"")).unwrap_or_default();
        let body = quoted(&serde_json::json!({"message": example}).to_string());
        text.push_str(&format!("\nTry it:\n\n  curl {url}/chat{header} -d {body}\n"));
    } else if let Some(token) = token.filter(|_| !matches!(entry, Entry::OwnToken)) {
        text.push_str(&format!("  Token {token}\n"));
    }
    text + "\n"
}

/// `text` as one word of a shell command.
pub fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
