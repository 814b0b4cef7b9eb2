//! What a model is shown: the conversation so far, and a way to every tool of a large catalogue.

use serde_json::{Value, json};

use crate::support::{End, Install, ModelServer, Server, Turn, Web, assert_has, assert_never_says, assert_says};

fn leading(install: Install, turns: impl IntoIterator<Item = Turn>) -> (ModelServer, Server) {
    let model = ModelServer::scripted(turns);
    let server = model.behind("openai", install).env("ASKBACK_MODEL_ROLE", "lead").serve();
    (model, server)
}

/// Nothing in a message points to the one tool that it is for.
fn thousand_tools() -> Install {
    let tool = |number| {
        format!(
            "- {{ name: op_{number}, description: Carry out routine {number} of the plant's long list of standing routines., \
             type: record, parameters: [{{ name: batch, type: string, required: true }}] }}\n"
        )
    };
    Install::with_toolset(&(0..1000).map(tool).collect::<String>())
}

#[test]
fn the_model_sees_earlier_turns_and_results_of_this_conversation_alone() {
    let vendor = |name| Turn::reads("create_vendor", &[("vendor_name", name)]);
    let values = [("vendor_name", "Tilbury Rope"), ("amount", "500"), ("start_date", "2031-03-03 <3 March 2031>")];
    let (model, mut server) =
        leading(Install::demo(), [vendor("Tilbury Rope"), vendor("Medway"), Turn::reads("create_contract", &values)]);
    server.chat().with("conversation_id", "one").say("Add the vendor Tilbury Rope");
    server.chat().with("conversation_id", "two").say("Add the vendor Medway");
    assert_never_says(&model.last_prompt().to_string().into(), "Tilbury");

    server.restart();
    let chat = server.chat().with("conversation_id", "one");
    let reply = chat.say("now a contract with them for 500 from 3 March 2031");
    let shown = model.last_prompt()["messages"][1]["content"].clone();
    assert_says(&shown, "User: Add the vendor Tilbury Rope");
    assert_says(&shown, "Done: create_vendor");
    assert_eq!(
        model.requests()[0]["body"]["messages"][0],
        model.last_prompt()["messages"][0],
        "the instructions stay the same"
    );
    // It was not said for this request, so it is shown first.
    assert_says(&reply["message"], "Tilbury Rope");
    assert!(server.install.records("create_contract").is_empty());
    assert_has(&chat.say("yes"), json!({"status": "done", "arguments": {"vendor_name": "Tilbury Rope"}}));
}

#[test]
fn a_reading_reaches_any_of_a_thousand_tools_within_the_context() {
    fn picks_what_it_is_shown(body: &Value) -> Turn {
        let shown = body["messages"].to_string();
        assert!(shown.len() < 32_000 * 3);
        match () {
            () if shown.contains("Tool op_913:") => Turn::reads("op_913", &[("batch", "B-17")]),
            () if shown.contains("op_913:") => Turn::reads("op_913", &[]),
            () => Turn::reads("no tool", &[]),
        }
    }
    let (_model, server) = leading(thousand_tools(), [Turn::Always(picks_what_it_is_shown)]);
    assert_has(&server.chat().say("Spüle bitte die Charge B-17 durch"), json!({"status": "done", "tool": "op_913"}));
}

#[test]
fn the_agent_can_ask_for_a_tool_that_it_was_not_shown() {
    fn has_tool(body: &Value) -> bool {
        body["tools"].to_string().contains("op_913")
    }
    fn step(body: &Value, search: Value) -> Turn {
        match body["messages"].as_array().unwrap().last().unwrap()["role"].as_str() {
            _ if body["stream"] != true && body["messages"].to_string().contains("op_913:") => {
                Turn::reads("op_913", &[])
            }
            _ if body["stream"] != true => Turn::reads("no tool", &[]),
            Some("tool") => Turn::writes("Done."),
            _ if has_tool(body) => Turn::calls("op_913", json!({"batch": "B-17"})),
            _ => Turn::streams("Looking.", &[("askback_find_tools", &search.to_string())], End::Whole),
        }
    }
    let by_name: fn(&Value) -> Turn = |body| step(body, json!({"need": "", "names": ["op_913"]}));
    let by_need: fn(&Value) -> Turn = |body| step(body, json!({"need": "Rinse a lot through"}));
    for search in [by_name, by_need] {
        let (model, server) = leading(thousand_tools(), [Turn::Always(search)]);
        let items = Web::start(&server).say("Rinse B-17 through");
        assert_says(&model.requests()[0]["body"]["messages"][0]["content"], "op_913");
        assert_eq!(server.install.records("op_913").len(), 1);
        assert_never_says(&Value::from(items).to_string().into(), "askback_find_tools");
    }
}

#[test]
fn a_turn_that_may_hold_a_secret_is_not_shown_later() {
    let toolset = "- { name: sign_in, description: Sign in., type: template, template: ok, parameters: \
                   [{ name: password, required: true, sensitive: true }] }";
    let (model, server) = leading(Install::with_toolset(toolset), [Turn::Always(|_| Turn::reads("sign_in", &[]))]);
    let chat = server.chat().with("conversation_id", "one");
    for text in ["Sign in with hunter2", "it is hunter2", "cancel", "Sign in"] {
        chat.say(text);
    }
    assert_never_says(&model.last_prompt().to_string().into(), "hunter2");
}
