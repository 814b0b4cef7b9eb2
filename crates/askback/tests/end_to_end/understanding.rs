//! `askback extract`, `askback eval`, and the embedding model's download.

use serde_json::{Value, json};

use crate::support::{Backend, Install, Mcp, Transport, Version, Way, assert_has, assert_says};

const REQUEST: &str = "Add a vendor named \"Harbour Paints\"";

#[test]
fn extract_shows_each_value_with_its_evidence_and_what_would_follow() {
    let printed =
        Value::from(Install::demo().run(&["extract", "Create a contract with Harbour Paints for $2,400"]).stdout);
    for part in ["tool create_contract", "amount = 2400  (from “", "It would ask:", "When does the contract start?"] {
        assert_says(&printed, part);
    }
}

#[test]
fn extract_writes_one_prediction_for_each_unlabelled_case() {
    let tools = json!([{"name": "set_alarm", "description": "Set an alarm.", "parameters": {"properties": {"day": {"type": "string", "format": "date"}}}}]);
    let case = |id, message, asked: &[&str]| json!({"id": id, "now": "2027-01-06T10:00:00Z", "tools": tools, "message": message, "asked": asked});
    let input =
        format!("\u{feff}{}\r\n\r\n{}\r\n", case("a", "tomorrow", &["day"]), case("b", "Who wrote Hamlet?", &[]));
    let printed = Install::demo().run_with_input("extract --jsonl", &input).stdout;
    let lines: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&lines[0]["id"], &lines[0]["values"]["day"]["value"]), (&json!("a"), &json!("2027-01-07")));
    assert_has(&lines[1], json!({"id": "b", "tool": null}));
}

#[test]
fn eval_scores_the_users_own_tools_and_shows_the_failing_cases() {
    let install = Install::with_toolset(include_str!("../../assets/demo.yaml"));
    let case = |name| json!({"message": REQUEST, "tool": "create_vendor", "values": {"vendor_name": name}});
    install.write("cases.jsonl", format!("{}\n{}\n", case("Harbour Paints"), case("Harbour")));
    let printed = Value::from(install.run(&["eval", "cases.jsonl", "tools.yaml"]).stdout);
    for part in ["wrong run, line 2:", "not \"Harbour\"", "Wrong runs                 50.0%"] {
        assert_says(&printed, part);
    }
}

#[test]
fn a_faulty_case_is_named_by_its_line() {
    let install = Install::with_toolset(include_str!("../../assets/demo.yaml"));
    for (line, fault) in
        [("{", "line 1 is not a case"), (r#"{"message": "x", "tool": "nope"}"#, "`nope` is not one of the tools")]
    {
        install.write("cases.jsonl", line);
        assert_says(&install.run(&["eval", "cases.jsonl", "tools.yaml"]).stderr.into(), fault);
    }
}

fn with_hub(install: Install, hub: &Backend) -> Install {
    install.env("ASKBACK_EMBEDDINGS", "auto").env("HF_ENDPOINT", &hub.url)
}

#[test]
fn a_download_that_fails_or_is_not_the_model_leaves_a_working_product() {
    for status in [200, 404] {
        let hub = Backend::start();
        hub.reply_once(status, json!("not a model"));
        let server = with_hub(Install::demo(), &hub).serve();
        assert!(hub.requests().is_empty(), "nothing is fetched before it is needed");
        for _ in 0..2 {
            assert_has(&server.chat().say(REQUEST), json!({"status": "done"}));
        }
        assert_eq!((hub.requests().len(), server.events("embeddings_unavailable").len()), (1, 1));
    }
}

#[test]
fn asking_the_user_a_question_downloads_nothing() {
    let hub = Backend::start();
    let mut mcp = Mcp::without_forms(&with_hub(Install::demo(), &hub), Way(Transport::Stdio, Version::November2025));
    let asked = mcp
        .call("ask_user_question", json!({"question": "Which?", "options": ["A", "B"], "user_message": "Help me"}))
        .result();
    assert_has(&mcp.follow_up(&asked, "the second one").reply(), json!({"message": "B"}));
    assert!(hub.requests().is_empty());
}

#[test]
fn a_chosen_folder_that_lacks_the_model_is_an_error() {
    let printed = Install::demo().env("ASKBACK_EMBEDDINGS", "nowhere").run(&["extract", REQUEST]);
    assert_says(&printed.stderr.into(), "--embeddings: nowhere has no ");
}
