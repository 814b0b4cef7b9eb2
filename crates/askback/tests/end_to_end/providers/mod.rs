//! What each provider demands of a request, and what its answers and errors mean.

mod endings;
mod errors;
mod requests;
mod thinking;
mod tools;
mod traffic;

use crate::support::{Install, ModelServer, Server, Turn, Web};

const LIBRARY: &str = r#"
instructions: Answer like a librarian.
tools:
  - { name: opening_hours, description: Tell the opening hours., type: template, template: Nine to five }
  - { name: long_list, type: template, template: "{% for n in range(3000) %}row {{ n }} {% endfor %}" }
  - { name: read_stock, description: Read the stock levels., type: template, template: Plenty, summarize: Be brief. }
"#;

fn library() -> Install {
    Install::with_toolset(LIBRARY)
}

/// A model in one of the wire formats, askback, and a new conversation.
fn scripted(format: &str, install: Install, turns: impl IntoIterator<Item = Turn>) -> (ModelServer, Server, Web) {
    let model = ModelServer::scripted(turns);
    let server = model.behind(format, install).serve();
    let web = Web::start(&server);
    (model, server, web)
}
