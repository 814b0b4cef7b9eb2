//! Input past each limit is refused, with the limit named, and the next request works.

use std::io::Write;

use serde_json::{Value, json};

use crate::support::{
    Backend, End, Install, Mcp, ModelServer, Transport, Turn, Version, Way, Web, accept, assert_has, assert_says,
    each_way,
};

const STDIO: Way = Way(Transport::Stdio, Version::November2025);
const KEEPING: &str = "
- name: keep
  type: record
  parameters: [{ name: data, type: object, required: true }, { name: count, type: integer, required: true }]
";

fn nested(levels: usize) -> Value {
    (0..levels).fold(json!(1), |inner, _| json!({"a": inner}))
}

#[test]
fn every_route_refuses_a_long_or_deep_body() {
    let server = Install::demo().flag("--max-body=5000").flag("--max-depth=20").serve();
    for route in ["/chat", "/mcp", "/questions/any", "/api/session", "/api/conversations/any/messages"] {
        server.post(route).send(" ".repeat(5001)).assert_problem(413, "longer than 5000 bytes");
        server.post(route).send(nested(21)).assert_problem(400, "deeper than 20 levels");
    }
}

#[test]
fn a_long_or_deep_line_on_stdio_is_refused_under_its_id() {
    let mut client = Mcp::without_forms(&Install::demo().flag("--max-body=5000"), STDIO);
    for (value, said) in [(json!("x".repeat(5000)), "longer than 5000 bytes"), (nested(200), "deeper than 64 levels")] {
        client.send_text(
            &json!({"method": "tools/call", "params": {"id": value}, "jsonrpc": "2.0", "id": 77}).to_string(),
        );
        assert_says(&client.receive(|message| message["id"] == 77)["error"]["message"], said);
    }
    assert_has(&client.call("create_vendor", json!({"vendor_name": "Quay Ropes"})).reply(), json!({"status": "done"}));
}

#[test]
fn a_form_whose_answer_is_too_long_is_asked_in_words() {
    let mut client = Mcp::with_forms(&Install::demo().flag("--max-body=5000"), STDIO);
    let form = client.call("create_vendor", json!({})).form();
    let mut step = client.answer(&form, accept(json!({"vendor_name": "x".repeat(5000)})));
    if let crate::support::Step::Form(plainer) = &step {
        step = client.fail(plainer);
    }
    assert_has(&step.reply(), json!({"missing_fields": ["vendor_name"]}));
}

#[test]
fn a_long_message_is_refused_in_each_channel() {
    let (server, text) = (Install::demo().flag("--max-message=20").serve(), "Create a vendor for me please");
    server.chat().try_say(text).assert_problem(413, "longer than 20 bytes");
    Web::start(&server).try_post("/messages", json!({"text": text})).assert_problem(413, "longer than 20 bytes");
    let mut client = Mcp::connect(server.post("/mcp"), Version::July2026, json!({}));
    let result = client.call("create_vendor", json!({"user_message": text})).result();
    assert_says(&result["content"][0]["text"], "longer than 20 bytes");
}

#[test]
fn the_web_chat_keeps_to_the_rate_limit() {
    let server = Install::demo().flag("--rate-limit=1").serve();
    let mut replies = (0..100).map(|_| Web::start(&server).try_post("/messages", json!({"text": "Create a vendor"})));
    replies.find(|reply| reply.status != 204).unwrap().assert_problem(429, "calls a second");
}

#[test]
fn a_message_within_a_raised_limit_is_read_before_anything_runs() {
    let install = Install::demo().flag("--max-message=50000");
    let words = format!("Don't add the vendor Quay Ropes.{}Really.", " ".repeat(40_000));
    let arguments = json!({"vendor_name": "Quay Ropes", "user_message": words});
    assert_ne!(Mcp::without_forms(&install, STDIO).call("create_vendor", arguments).reply()["status"], "done");
}

#[test]
fn a_long_line_in_the_terminal_is_refused_and_the_next_is_read() {
    let input = format!("{}\nAdd a vendor\nQuay Ropes\n", "x".repeat(40_000));
    let install = Install::demo();
    assert!(install.run_with_input("chat", &input).stderr.contains("longer than 32768 bytes"));
    assert_eq!(install.records("create_vendor")[0]["vendor_name"], "Quay Ropes");
}

#[test]
fn the_web_chat_and_forms_within_a_call_keep_to_the_limit_of_open_questions() {
    let server = Install::demo().flag("--max-open-questions=1").serve();
    Web::start(&server).say("Set up a new vendor");
    let second = Web::start(&server).try_post("/messages", json!({"text": "Set up a new vendor"}));
    second.assert_problem(429, "questions open");

    let mut client = Mcp::with_forms(&Install::demo().flag("--max-open-questions=1"), STDIO);
    let form = client.call("create_vendor", json!({})).form();
    assert_says(&client.call("create_user", json!({})).result()["content"][0]["text"], "questions open");
    client.answer(&form, accept(json!({"vendor_name": "Quay Ropes"}))).reply();
    client.call("create_user", json!({})).form();
}

#[test]
fn the_deepest_value_that_is_taken_can_be_read_again() {
    each_way([Version::November2025, Version::July2026], |way| {
        let install = Install::with_toolset(KEEPING).flag("--max-depth=100");
        let mut client = Mcp::without_forms(&install, way);
        let asked = client.call("keep", json!({"data": nested(99).to_string()})).result();
        assert_has(&client.follow_up(&asked, "3").reply(), json!({"status": "done"}));
        assert_has(&client.follow_up(&asked, "3").reply(), json!({"status": "done"}));
        assert_eq!(install.records("keep")[0]["data"], nested(99));
    });
}

#[test]
fn json_that_is_given_as_text_may_nest_no_deeper() {
    let mut client = Mcp::without_forms(&Install::with_toolset(KEEPING), STDIO);
    let asked = client.call("keep", json!({"data": nested(127).to_string(), "count": 3})).result();
    assert_says(&asked["structuredContent"]["message"], "less than 100 levels");
    assert_has(&client.follow_up(&asked, r#"{"a": 1}"#).reply(), json!({"status": "done"}));
}

#[test]
fn a_backends_reply_is_measured_after_decompression_and_for_depth() {
    let backend = Backend::start();
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(&[b' '; 5001]).unwrap();
    backend.reply_raw(200, [("content-encoding", "gzip")], packer.finish().unwrap());
    backend.reply_once(200, nested(65));
    let mut client = Mcp::without_forms(&backend.install().flag("--max-reply=5000"), STDIO);
    for said in ["over 5000 bytes", "deeper than 64 levels"] {
        assert_says(&client.call("find_order", json!({"order": "A1"})).reply()["message"], said);
    }
}

#[test]
fn a_models_long_reply_is_cut_off_and_the_user_is_still_asked() {
    let model = ModelServer::scripted([Turn::Says("x".repeat(5000))]);
    let server = model.behind("openai", Install::demo().flag("--max-reply=5000")).serve();
    assert_has(&server.chat().say("Create a vendor"), json!({"missing_fields": ["vendor_name"]}));
    assert_has(&server.events("model_reply_too_long")[0], json!({"bytes": 5000}));
    assert_says(&server.events("model_failed")[0]["fault"], "cut off");
}

#[test]
fn a_models_long_stream_or_deep_call_runs_nothing() {
    let call = ("create_vendor", r#"{"vendor_name": "Quay Ropes"}"#);
    let long = Turn::streams(&"word ".repeat(1000), &[call], End::Whole);
    for (turn, said) in [(long, "cut off"), (Turn::calls("create_vendor", nested(70)), "malformed")] {
        let model = ModelServer::scripted([turn]);
        let install = model.behind("openai", Install::demo()).env("ASKBACK_MAX_REPLY", "5000");
        let printed = install.run_with_input("chat", "Add the vendor Quay Ropes\n").stdout;
        assert!(printed.contains(said) && install.records("create_vendor").is_empty(), "{printed}");
    }
}

#[test]
fn a_templates_work_is_adjustable() {
    let install = Install::with_toolset("- { name: pad, type: template, template: \"{{ 'x' * 200000 }}\" }");
    assert_has(&Mcp::without_forms(&install, STDIO).call("pad", json!({})).reply(), json!({"status": "done"}));
    let reply = Mcp::without_forms(&install.flag("--max-template-work=1000"), STDIO).call("pad", json!({})).reply();
    assert_says(&reply["message"], "too much work");
}

#[test]
fn a_costly_pattern_takes_short_text_only_and_one_that_counts_takes_any() {
    let tool = |name, pattern| json!({"name": name, "type": "record", "parameters": [{"name": "code", "pattern": pattern, "required": true}]});
    let toolset = json!([tool("costly", "(a[ab]{1,50}){1,50}$"), tool("counting", "^[ab]{1,50000}$")]);
    let mut client = Mcp::without_forms(&Install::with_toolset(&toolset.to_string()), STDIO);
    assert_says(&client.call("costly", json!({"code": "a".repeat(9000)})).reply()["message"], "too long to be checked");
    for (name, length) in [("costly", 300), ("counting", 9000)] {
        assert_has(&client.call(name, json!({"code": "a".repeat(length)})).reply(), json!({"status": "done"}));
    }
}

#[test]
fn alias_bombs_deep_nesting_and_huge_files_are_refused() {
    let aliases = (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9)));
    let bomb = format!("a0: &a0 [{}]\n{}", "x".repeat(100_000), aliases.collect::<String>());
    let deep = format!("a: {}", "[".repeat(5000));
    let install = Install::with_toolset("sources: [{ openapi: api.yaml }]");
    for (text, file, said) in [
        (&bomb, "bad.yaml", "too large with its aliases expanded"),
        (&deep, "bad.yaml", "nests deeper"),
        (&" ".repeat(9 << 20), "bad.yaml", "at most 8 MiB"),
        (&bomb, "api.yaml", "too large with its aliases expanded"),
        (&deep, "api.yaml", "nests deeper"),
    ] {
        install.write(file, text);
        let checked = install.run(&["check", if file == "api.yaml" { "tools.yaml" } else { file }]);
        assert!(!checked.success && checked.stderr.contains(said), "{file}: {:.300}", checked.stderr);
    }
}
