//! `askback tune`, on what a server has recorded.

use serde_json::{Value, json};

use crate::support::{Install, accept, assert_has, wait_until};

const TOOLSET: &str = "
- name: invite_guest
  description: Invite a guest.
  type: record
  parameters:
    - { name: email, format: email, required: true, ask: always }
";

#[test]
fn tune_declines_at_first_and_then_advises_against_values_that_users_change() {
    let server = Install::with_toolset(TOOLSET).serve();
    let (chat, install) = (server.chat().with_forms(), &server.install);
    let tuned =
        || -> Value { serde_json::from_str(&install.run(&["tune", "tools.yaml", "--format", "json"]).stdout).unwrap() };
    let correct = |calls: usize, in_all: usize| {
        for _ in 0..calls {
            chat.answer(&chat.say("Invite the guest one@example.com"), accept(json!({"email": "two@example.com"})));
        }
        wait_until("the answers are recorded", || tuned()["tools"][0]["values_checked"] == in_all);
        install.run(&["tune", "tools.yaml"]).stdout
    };
    let early = correct(20, 20);
    assert!(early.contains("It takes 50 calls, and has 20.") && !early.contains("threshold:"), "{early}");
    let later = correct(80, 100);
    assert!(later.contains("In tools.yaml, for `invite_guest`") && later.ends_with("threshold: 1.00\n"), "{later}");
    assert_has(&tuned()["tools"][0], json!({"current": {"threshold": 0.7}, "advice": {"threshold": 1.0}}));
    assert_eq!(std::fs::read_to_string(install.path("tools.yaml")).unwrap(), TOOLSET);

    let on_page = || server.get("/api/insights/thresholds").token(&install.token()).send("").ok()[0].take();
    assert_has(&on_page(), json!({"current": 0.7, "verdict": {"action": "change", "recommended": {"threshold": 1.0}}}));
    server.reload(&TOOLSET.replace("type: record", "type: record\n  threshold: 1"));
    assert_has(&on_page(), json!({"current": 1.0, "verdict": {"action": "keep"}}));
    let kept = install.run(&["tune", "tools.yaml"]).stdout;
    assert!(kept.contains("Nothing to change") && !kept.contains("set:"), "{kept}");
}
