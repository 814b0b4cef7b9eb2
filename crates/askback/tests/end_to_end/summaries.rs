//! `summarize`: who words a result, and that no fault there hides or repeats an action.

use serde_json::{Value, json};

use crate::support::{
    Backend, Install, Mcp, ModelServer, Transport, Turn, Version, Way, assert_has, assert_says, each_way,
};

const TOOLSET: &str = r#"
- name: file_report
  description: File the report.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/reports" }
  reply: "Filed as {{ result.id }}."
  summarize: Use one sentence.
- name: read_stock
  description: Read the stock levels.
  type: http
  request: { method: GET, url: "${BACKEND_URL}/stock" }
  reply: "Stock list {{ result.id }}."
  summarize: Use one sentence.
"#;

fn install(backend: &Backend) -> Install {
    Install::with_toolset(TOOLSET).env("BACKEND_URL", &backend.url)
}

fn sampling(install: &Install, way: Way) -> Mcp {
    Mcp::start(install, way, json!({"sampling": {}}))
}

fn sampled(text: &str, stop: &str) -> Value {
    json!({"role": "assistant", "model": "small", "content": {"type": "text", "text": text}, "stopReason": stop})
}

#[test]
fn the_model_words_a_result_in_chat() {
    let backend = Backend::start();
    let model = ModelServer::scripted([Turn::reads("file_report", &[]), Turn::Says("It is filed.".into())]);
    let reply = model.behind("openai", install(&backend)).serve().chat().say("File the report");
    assert_has(&reply, json!({"status": "done", "message": "It is filed.", "result": {"id": 1}}));
}

#[test]
fn the_model_gets_a_capped_result_apart_from_its_instruction() {
    let (backend, model) = (Backend::start(), ModelServer::scripted([Turn::Says("Plenty.".into())]));
    backend.reply_once(200, json!({"note": "é".repeat(100_000)}));
    let install = model.behind("openai", install(&backend));
    let reply = sampling(&install, Way(Transport::Stdio, Version::July2026)).call("read_stock", json!({})).reply();
    assert_eq!(reply["message"], "Plenty.");
    let prompt = model.last_prompt();
    let [system, data] = [0, 1].map(|index| prompt["messages"][index]["content"].as_str().unwrap());
    assert!(system.ends_with("Use one sentence.") && !system.contains('é'), "{system}");
    assert!(data.len() < 30_000 && data.ends_with("é\n(cut short)"));
}

#[test]
fn a_fault_of_the_model_gives_way_to_the_reply() {
    for fault in [Turn::Fails(400, None), Turn::Refuses, Turn::CutOff("It".into()), Turn::Says(" ".into()), Turn::Hangs]
    {
        let (backend, model) = (Backend::start(), ModelServer::scripted([fault]));
        let install = model.behind("openai", install(&backend)).env("ASKBACK_MODEL_TIMEOUT", "1");
        let mut client = Mcp::without_forms(&install, Way(Transport::Stdio, Version::November2025));
        assert_has(&client.call("file_report", json!({})).reply(), json!({"status": "done", "message": "Filed as 1."}));
        assert_eq!(backend.requests().len(), 1);
    }
}

#[test]
fn a_call_made_again_after_its_summary_is_a_new_call() {
    let backend = Backend::start();
    let model = ModelServer::scripted(["One.", "Two."].map(|text| Turn::Says(text.into())));
    let install = model.behind("openai", install(&backend));
    let mut client = Mcp::without_forms(&install, Way(Transport::Stdio, Version::November2025));
    for expected in ["One.", "Two."] {
        assert_eq!(client.call("file_report", json!({})).reply()["message"], expected);
    }
    assert_eq!(backend.requests().len(), 2);
}

#[test]
fn a_client_that_declares_no_sampling_gets_the_reply() {
    each_way(Version::ALL, |way| {
        let backend = Backend::start();
        let install = install(&backend);
        assert_eq!(Mcp::without_forms(&install, way).call("read_stock", json!({})).reply()["message"], "Stock list 1.");
    });
}

#[test]
fn a_2025_client_words_the_result_or_gets_the_reply() {
    each_way(Version::OF_2025, |way| {
        let backend = Backend::start();
        let install = install(&backend);
        let mut client = sampling(&install, way);
        for (member, answer, expected) in [
            ("result", sampled("It is filed.", "endTurn"), "It is filed."),
            ("result", sampled("It is", "maxTokens"), "Filed as 2."),
            ("error", json!({"code": -1, "message": "The user refused."}), "Filed as 3."),
        ] {
            let call = client.send_call(json!({"name": "file_report"}));
            let request = client.receive(|message| message["method"] == "sampling/createMessage");
            client.send_text(&json!({"jsonrpc": "2.0", "id": request["id"], member: answer}).to_string());
            assert_eq!(client.next(&call).reply()["message"], expected);
        }
    });
}

#[test]
fn a_call_given_up_during_sampling_does_not_act_again() {
    each_way(Version::OF_2025, |way| {
        let backend = Backend::start();
        let install = install(&backend);
        let mut client = sampling(&install, way);
        let call = client.send_call(json!({"name": "file_report"}));
        client.receive(|message| message["method"] == "sampling/createMessage");
        client.cancel(&call);
        let repeated = client.call("file_report", json!({})).reply();
        assert_says(&repeated["message"], "earlier");
        assert_says(&repeated["message"], "Filed as 1.");
        assert_eq!(backend.requests().len(), 1);
    });
}

#[test]
fn a_2026_client_words_a_read_only_result_without_a_second_read() {
    each_way([Version::July2026], |way| {
        let backend = Backend::start();
        let install = install(&backend);
        let mut client = sampling(&install, way);
        let request = client.call("read_stock", json!({})).form();
        assert_eq!(client.answer(&request, sampled("Plenty.", "endTurn")).reply()["message"], "Plenty.");
        assert_eq!(client.answer(&request, json!({})).reply()["message"], "Stock list 1.");
        assert_eq!(backend.requests().len(), 1);
    });
}

#[test]
fn a_2026_client_that_never_comes_back_misses_no_result() {
    each_way([Version::July2026], |way| {
        let backend = Backend::start();
        let install = install(&backend);
        let mut client = sampling(&install, way);
        assert_eq!(client.call("file_report", json!({})).reply()["message"], "Filed as 1.");
        client.call("read_stock", json!({})).form();
        assert_eq!(client.call("read_stock", json!({})).reply()["message"], "Stock list 3.");
    });
}
