//! Which language is spoken, in each channel.

use serde_json::json;

use super::{chat_in, install};
use crate::support::{Web, assert_has, assert_says, calls, each_version};

#[test]
fn the_request_comes_before_the_browser_and_the_browser_before_the_flag() {
    let server = install().flag("--language=it").serve();
    let browser = |wanted| server.chat().header("accept-language", wanted);
    assert_eq!(browser("fr").with("language", "de").say("thanks")["message"], "Gern geschehen.");
    assert_eq!(browser("nl, fr-CH;q=0.8, en;q=0.5").say("thanks")["message"], "Je vous en prie.");
    assert_eq!(browser("nl").say("thanks")["message"], "Prego.");
    assert_eq!(server.chat().say("thanks")["message"], "Prego.");
}

#[test]
fn an_unknown_language_is_refused_with_the_known_ones() {
    let server = install().serve();
    server.chat().with("language", "nl").try_say("hello").assert_problem(400, "en, de, es, fr, it, pt");
}

#[test]
fn a_refusal_is_in_the_requests_language() {
    let server = install().serve();
    let chat = chat_in(&server, "de", "");
    let first = chat.say("Create a contract");
    chat.say("Acme");
    chat.say_to(&first, "Globex").assert_problem(409, "Diese Frage wurde schon beantwortet");
}

#[test]
fn an_open_question_keeps_its_language_over_a_restart() {
    let mut server = install().serve();
    server.chat().with("language", "de").say("Pay an invoice");
    server.restart();
    let done = server.chat().say("1.234");
    assert_says(&done["message"], "Pay invoice: erledigt.");
    assert_eq!(done["arguments"]["amount"], 1234);
}

#[test]
fn the_web_api_asks_and_understands_in_its_language() {
    let install = install();
    let server = install.serve();
    let web = Web::start(&server);
    let say = |text: &str| {
        calls(&web.post("/messages", json!({"text": text, "language": "de", "prefer": "chat"}))).pop().unwrap()
    };
    let call = say("Create a contract");
    assert_has(&call, json!({"title": "Vertrag anlegen", "question": {"title": "Vertrag anlegen"}}));
    assert_says(&say("abbrechen")["outcome"]["message"], "Die Anfrage wurde abgebrochen.");

    let tools = server.get("/api/tools").token(&install.token()).header("accept-language", "de-DE").send("").ok();
    assert_has(&tools[0], json!({"title": "Vertrag anlegen", "description": "Legt einen Vertrag an."}));
}

#[test]
fn mcp_speaks_the_language_of_the_flag() {
    let server = install().flag("--language=de").serve();
    each_version(|version| {
        let mut mcp = server.mcp_without_forms(version);
        let asked = mcp.call("pay_invoice", json!({})).result();
        assert_says(&asked["structuredContent"]["message"], "Was soll ich für „Amount“ eintragen?");
        let done = mcp.follow_up(&asked, "1.234,50").reply();
        assert_has(&done, json!({"status": "done", "arguments": {"amount": 1234.5}}));

        let form = server.mcp_with_forms(version).call("create_contract", json!({})).form();
        assert_says(&form.params["message"], "Vertrag anlegen: Bitte machen Sie die nötigen Angaben");
        assert_eq!(form.params["requestedSchema"]["properties"]["vendor"]["title"], "Lieferant");
    });
}

#[test]
fn a_programs_arguments_mean_the_same_in_every_language() {
    let server = install().flag("--language=de").serve();
    let arguments = json!({"tool": "pay_invoice", "arguments": {"amount": "1.234"}});
    let call = calls(&Web::start(&server).post("/calls", arguments)).pop().unwrap();
    assert_eq!(call["arguments"]["amount"], 1.234);
}

#[test]
fn the_terminal_speaks_the_language_of_the_environment() {
    let install = install().env("ASKBACK_LANGUAGE", "fr");
    let printed = install.run_with_input("chat tools.yaml", "Pay an invoice\ndouze\n").stdout;
    assert!(printed.contains("Que dois-je indiquer") && printed.contains("c'est fait."), "{printed}");
}
