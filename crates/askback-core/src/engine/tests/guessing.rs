//! A tool that only reads may run on less confidence than usual.

use serde_json::json;

use super::*;

const VENDORS: &str = r#"
- name: list_vendors
  type: http
  request: { method: GET, url: "http://127.0.0.1/vendors" }
  parameters: [{ name: city, type: string }]
- { name: list_orders, type: http, request: { method: GET, url: "http://127.0.0.1/orders" } }
- { name: drop_vendors, type: record }
"#;

fn request(yaml: &str, text: &str, confidence: f64, rival: Option<&str>) -> Scenario {
    let guess = |tool: &str, confidence| Guess { tool: tool.into(), confidence };
    let tools = [guess("list_vendors", confidence)].into_iter().chain(rival.map(|tool| guess(tool, 0.2))).collect();
    let reading = Reading { tools, confidence, ..reading(json!({"city": "Leith"}), confidence) };
    Scenario::from_request(yaml, Words { text: text.into(), reading }).unwrap()
}

fn runs(call: &Scenario) -> bool {
    matches!(call.step, Some(Step::Run(_)))
}

#[test]
fn it_runs_from_a_confidence_of_a_half_and_says_what_it_took() {
    let call = request(VENDORS, "vendors Leith", 0.5, Some("list_orders"));
    assert!(matches!(&call.step, Some(Step::Run(ready)) if ready.is_guess));
    let done = crate::engine::done(&call.tool, &call.call, object(call.ran_with()), "Acme".into());
    let mut outcome = Outcome::done(&call.tool, done, Default::default());
    outcome.say_what_was_guessed(&call.tool);
    assert_eq!(outcome.message, "I took that to mean “List vendors”, with city “Leith”.\nAcme");
    assert!(!runs(&request(VENDORS, "vendors Leith", 0.49, None)));
}

#[test]
fn a_sure_request_is_no_guess() {
    assert!(matches!(request(VENDORS, "vendors in Leith", 0.9, None).step, Some(Step::Run(ready)) if !ready.is_guess));
}

#[test]
fn it_never_guesses_past_what_the_toolset_asks_for() {
    for (from, to) in [
        ("type: http\n", "type: http\n  threshold: 0.7\n"),
        ("type: http\n", "type: http\n  confirm: city == 'Oslo'\n"),
        ("type: string", "type: string, ask: always"),
        ("method: GET", "method: POST"),
    ] {
        assert!(!runs(&request(&VENDORS.replace(from, to), "vendors Leith", 0.6, None)), "{to}");
    }
}

#[test]
fn it_never_guesses_past_a_denial_or_a_chance_of_a_write() {
    for text in [
        "don’t list the vendors in Leith",
        "vendors not in Leith",
        "vendors anywhere but Leith",
        "non-Leith vendors",
        "delete the vendors in Leith",
    ] {
        assert!(!runs(&request(VENDORS, text, 0.6, None)), "{text}");
    }
    assert!(!runs(&request(VENDORS, "vendors Leith", 0.6, Some("drop_vendors"))));
}

#[test]
fn it_never_guesses_between_sources_that_disagree() {
    let mut call = Scenario::in_words(VENDORS);
    call.pass_with(json!({"city": "Oslo"}), "vendors Leith", reading(json!({"city": "Leith"}), 0.6));
    assert_eq!(call.asked_for(), ["city"]);
}
