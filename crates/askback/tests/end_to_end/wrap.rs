//! Another MCP server as a source: a second askback, or for faults a shell script.

use serde_json::{Value, json};

use crate::support::{
    Install, Mcp, Page, SECRET, Transport, Version, Way, accept, assert_has, assert_says, choose, each_way, wait_until,
};

const WAY: Way = Way(Transport::Stdio, Version::November2025);
const ASKING: &str = r#"
- name: pick
  type: template
  template: "Picked {{ colour }}."
  supports_elicitation: true
  elicitation_config:
    message: Which colour?
    fields: [{ field_name: colour, enum_values: [red, green], required: true }]
"#;

/// Speaks 2025-06-18 and lists its tools on two pages. `act` does what its argument says.
const SCRIPT: &str = r##"
echo $$ > pid
reply() { printf '{"jsonrpc":"2.0","id":%s,%s}\n' "$id" "$1"; }
say() { reply '"result":{"content":[{"type":"text","text":"'"$1"'"}]}'; }
while read -r line; do
  id=$(printf %s "$line" | sed -n 's/.*"id":\([0-9]*\).*/\1/p')
  case $line in
    *'"initialize"'*) reply '"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}';;
    *'"cursor"'*) reply '"result":{"tools":[{"name":"count","annotations":{"destructiveHint":false},"inputSchema":{"type":"object","required":["n"],"$defs":{"N":{"type":"integer","minimum":1}},"properties":{"n":{"$ref":"#/$defs/N"},"code":{"type":"string","pattern":"^(?!x)"},"more":{"$ref":"#"}}}}]}';;
    *tools/list*) reply '"result":{"nextCursor":"2","tools":[{"name":"act","annotations":{"destructiveHint":false},"inputSchema":{"type":"object","properties":{"how":{"type":"string"}}}}]}';;
    *'"die"'*) exit;;
    *'"talk on"'*) say "$(printf %03000d 0)";;
    *'"never end"'*) while :; do printf %03000d 0; done;;
    *'"remark"'*) printf 'got \033[2J %s\n' "$SERVICE_KEY" >&2; say fine;;
    *'"hang"'*|*notifications/*) ;;
    *'"ask for '*) call=$id; field=${line#*ask for }
      echo '{"jsonrpc":"2.0","id":900,"method":"elicitation/create","params":{"message":"One more thing.","requestedSchema":{"type":"object","properties":{"'"${field%%\"*}"'":{"type":"string"}}}}}';;
    *'"id":900'*'"nowhere"'*) id=$call; reply '"error":{"code":-32602,"message":"No such city"}';;
    *'"report '*) ok=${line#*report }; say '{\"ok\": '"${ok%%\"*}"', \"error\": \"The disk is full\"}';;
    *'"id":900'*) echo "$line" >> answers; id=$call; say "$(printf %s "$line" | tr -d '"')";;
    *'"tell"'*) say "$SERVICE_KEY, ${ASKBACK_TOKENS:-no tokens}";;
    *tools/call*) say fine;;
    *) reply '"error":{"code":-32601,"message":"No such method"}';;
  esac
done
exec sleep 30
"##;

fn in_front_of(server: Value) -> Install {
    Install::with_toolset(&json!({"sources": [{"mcp": server}]}).to_string())
}

fn scripted() -> Install {
    let install = in_front_of(json!({"command": "sh", "args": ["server.sh"], "env": {"SERVICE_KEY": "k-12345678"}}));
    install.write("server.sh", SCRIPT.replace("exec sleep 30", ""));
    install
}

fn second_askback() -> Install {
    let args = ["serve", "--stdio", "inner.yaml", "--data-dir", "inner"];
    let env = json!({"ASKBACK_EMBEDDINGS": "off"});
    let install = in_front_of(json!({"command": env!("CARGO_BIN_EXE_askback"), "args": args, "env": env}));
    install.write("inner.yaml", ASKING);
    install
}

#[test]
fn an_input_request_of_the_server_is_put_as_a_form_in_every_version() {
    each_way(Version::ALL, |way| {
        let install = second_askback();
        let mut client = Mcp::with_forms(&install, way);
        let form = client.call("pick", json!({})).form();
        assert_says(&form.params["message"], "Which colour?");
        let reply = client.answer(&form, accept(json!({"colour": "green"}))).reply();
        assert_has(&reply, json!({"status": "done", "message": "Picked green."}));
    });
}

#[test]
fn a_server_at_a_url_has_its_question_answered_in_words_and_once() {
    let mut inner = Install::with_toolset(ASKING).two_users().serve();
    let headers = json!({"Authorization": "Bearer first-token"});
    let install = in_front_of(json!({"url": format!("{}/mcp", inner.url), "headers": headers}));
    let mut client = Mcp::without_forms(&install, WAY);
    let asked = client.call("pick", json!({})).result();
    for said in ["green", "red"] {
        // The inner askback has taken the usual names.
        let continuation = &asked["structuredContent"]["continuation"];
        let answer = json!({"askback_continuation": continuation, "askback_user_message": said});
        assert_has(&client.call("pick", answer).reply(), json!({"message": "Picked green."}));
    }
    inner.kill();
    assert_has(&client.call("pick", json!({})).reply(), json!({"status": "failed"}));
}

#[test]
fn a_change_of_the_servers_tools_reaches_the_client() {
    let install = second_askback();
    let mut client = Mcp::with_forms(&install, WAY);
    client.request("tools/list", json!({}));
    install.write("inner.yaml", "- {name: ping, type: template, template: pong}");
    client.receive(|message| message["method"] == "notifications/tools/list_changed");
    assert_has(&client.call("ping", json!({})).reply(), json!({"message": "pong"}));
}

#[test]
fn a_tool_on_a_later_page_is_checked_through_its_references() {
    let mut client = Mcp::with_forms(&scripted(), WAY);
    let form = client.call("count", json!({"n": 0, "code": "a", "more": {"n": 1}})).form();
    assert_says(&form.params["message"], "at least 1");
    assert_has(&client.answer(&form, accept(json!({"n": 2}))).reply(), json!({"message": "fine"}));
}

#[test]
fn a_server_that_dies_or_hangs_leaves_the_outcome_unknown_and_is_started_again() {
    let install = scripted().env("ASKBACK_UPSTREAM_TIMEOUT", "3");
    let mut client = Mcp::with_forms(&install, WAY);
    for (how, reason) in [("die", "ended during the call"), ("hang", "within 3 seconds")] {
        let reply = client.call("act", json!({"how": how})).reply();
        assert_has(&reply, json!({"status": "unknown"}));
        assert_says(&reply["message"], reason);
        assert_has(&client.call("act", json!({})).reply(), json!({"message": "fine"}));
        assert_says(&client.call("act", json!({"how": how})).form().params["message"], "may already");
    }
}

#[test]
fn a_refusal_of_the_servers_question_goes_back_to_the_server() {
    let install = scripted().flag("--ask-with=form");
    let mut client = Mcp::with_forms(&install, WAY);
    let form = client.call("act", json!({"how": "ask for city"})).form();
    assert_says(&client.answer(&form, choose("decline")).reply()["message"], "action:decline");
}

#[test]
fn a_server_that_refuses_the_call_after_it_has_asked_leaves_the_outcome_unknown() {
    let mut client = Mcp::with_forms(&scripted(), WAY);
    let form = client.call("act", json!({"how": "ask for city"})).form();
    let reply = client.answer(&form, accept(json!({"city": "nowhere"}))).reply();
    assert_has(&reply, json!({"status": "unknown"}));
    assert_says(&reply["message"], "No such city");
}

#[test]
fn a_server_that_is_gone_when_its_question_is_answered_leaves_the_outcome_unknown() {
    let mut inner = Install::with_toolset(&ASKING.replace("type: template", "type: template\n  read_only: false"))
        .two_users()
        .serve();
    let server = json!({"url": format!("{}/mcp", inner.url), "headers": {"Authorization": "Bearer first-token"}});
    let source = json!({"mcp": server, "overrides": {"pick": {"confirm": false}}});
    let mut client = Mcp::with_forms(&Install::with_toolset(&json!({"sources": [source]}).to_string()), WAY);
    let form = client.call("pick", json!({})).form();
    inner.kill();
    assert_has(&client.answer(&form, accept(json!({"colour": "green"}))).reply(), json!({"status": "unknown"}));
}

#[test]
fn success_decides_what_a_servers_result_means() {
    let server = json!({"command": "sh", "args": ["server.sh"]});
    let install = scripted();
    let source = json!({"mcp": server, "overrides": {"act": {"success": "result.ok"}}});
    install.write("tools.yaml", json!({"sources": [source]}).to_string());
    let mut client = Mcp::with_forms(&install, WAY);
    assert_has(&client.call("act", json!({"how": "report true"})).reply(), json!({"status": "done"}));
    let failed = client.call("act", json!({"how": "report false"})).reply();
    assert_has(&failed, json!({"status": "failed"}));
    assert_says(&failed["message"], "The disk is full");
    assert_has(&client.call("act", json!({"how": "well"})).reply(), json!({"status": "unknown"}));
}

#[test]
fn a_call_that_waits_for_an_answer_keeps_its_server_across_a_reload() {
    let install = scripted();
    let server = install.serve();
    let mut client = server.mcp_with_forms(Version::July2026);
    let form = client.call("act", json!({"how": "ask for city"})).form();
    server.reload(&install.read("tools.yaml").replace("k-12345678", "k-87654321"));
    assert_says(&client.answer(&form, accept(json!({"city": "Oslo"}))).reply()["message"], "city:Oslo");
}

#[test]
fn a_secret_that_the_server_asks_for_is_taken_on_the_page_and_hidden_in_its_result() {
    let install = scripted();
    let mut client = Mcp::without_forms(&install, Way(Transport::Http, Version::July2026));
    let asked = client.call("act", json!({"how": "ask for api_key"})).result();
    let page = Page::with_token(&asked["structuredContent"]["url"], &install.token());
    page.submit(accept(json!({"api_key": SECRET}))).ok();
    assert_says(&client.follow_up(&asked, "done").reply()["message"], "api_key:[hidden]");
    assert!(std::fs::read_to_string(install.path("answers")).unwrap().contains(SECRET));
}

#[test]
fn a_question_that_may_be_another_users_is_put_to_nobody() {
    let install = scripted().two_users();
    let server = install.serve();
    let call_as = |token| {
        let mut client = Mcp::connect(server.post("/mcp").token(token), Version::July2026, json!({}));
        client.call("act", json!({"how": "ask for city"})).reply()
    };
    assert_has(&call_as("first-token"), json!({"status": "follow_up"}));
    assert_says(&call_as("second-token")["message"], "unclear whose question");
}

#[test]
fn a_server_gets_none_of_askbacks_secrets_and_its_own_are_hidden() {
    let mut client = Mcp::with_forms(&scripted().two_users(), WAY);
    assert_has(&client.call("act", json!({"how": "tell"})).reply(), json!({"message": "[hidden], no tokens"}));
}

#[test]
fn a_server_that_does_not_start_is_named_with_the_reason() {
    let install = Install::demo().env("ASKBACK_UPSTREAM_TIMEOUT", "1");
    for (command, reason) in [("./absent", "can't be started"), ("true", "it ended"), ("sleep", "within 1 seconds")] {
        let finished = install.run(&["wrap", "--", command, "5"]);
        assert!(!finished.success && finished.stderr.contains(reason), "{command}: {}", finished.stderr);
    }
}

#[test]
fn a_server_that_ignores_the_end_of_its_input_still_ends_with_askback() {
    let install = Install::demo();
    install.write("server.sh", SCRIPT);
    assert!(install.run_with_input("wrap -- sh server.sh", "").success);
    wait_until("the server has ended", || !install.shell("kill -0 $(cat pid)").success);
}

#[test]
fn a_reply_past_the_limit_ends_its_call_and_the_next_call_works() {
    let install = scripted().flag("--max-reply=2000");
    let mut client = Mcp::without_forms(&install, WAY);
    for (how, said) in [("talk on", "its reply is longer than 2000 bytes"), ("never end", "ended during the call")] {
        let reply = client.call("act", json!({"how": how})).reply();
        assert_has(&reply, json!({"status": "unknown"}));
        assert_says(&reply["message"], said);
        assert_has(&client.call("act", json!({"how": "well"})).reply(), json!({"status": "done"}));
    }
}

#[test]
fn the_servers_standard_error_is_shown_with_no_control_or_credential() {
    let server = scripted().serve();
    Mcp::connect(server.post("/mcp"), WAY.1, json!({})).call("act", json!({"how": "remark"})).reply();
    wait_until("the remark is passed on", || server.log().contains("got \\u001b[2J"));
    assert!(!server.log().contains("k-12345678"));
}
