//! `askback token`, service tokens, and the sessions that rest on them.

use reqwest::Method;
use serde_json::json;

use crate::support::{Backend, Install, Web, assert_has, wait_until};

#[test]
fn an_added_token_works_at_once_on_a_running_server_and_is_not_kept() {
    let server = Install::demo().on_sqlite().serve();
    let token = server.install.add_token(&["buyer"]);
    assert_has(&server.session_by_token(&token).ok(), json!({"user": "buyer", "owner": false}));
    let listed = server.install.run(&["token", "list"]).stdout;
    assert!(listed.contains("buyer") && !listed.contains(&token), "{listed}");
    let found = server.install.shell(&format!("grep -rl {token} data"));
    assert_eq!((found.stdout.as_str(), found.stderr.as_str()), ("", ""));
}

#[test]
fn a_replica_with_no_users_makes_no_token_and_says_how_to_add_one() {
    if std::env::var_os("ASKBACK_TEST_POSTGRES").is_none() {
        return eprintln!("skipped: ASKBACK_TEST_POSTGRES is not set");
    }
    let server = Install::demo().without_env("ASKBACK_TOKENS").serve();
    assert!(server.welcome().contains("askback token add NAME"), "{}", server.welcome());
    assert!(!server.install.path("data/token").exists());
    assert_has(&server.session_by_token(&server.install.add_token(&["owner"])).ok(), json!({"owner": true}));
}

#[test]
fn revoking_ends_a_token_its_sessions_and_its_streams_on_every_process() {
    let install = Install::demo();
    let (token, servers) = (install.add_token(&["owner"]), [install.serve(), install.serve()]);
    let cookie = servers[0].cookie_for(&token);
    let events = Web::start(&servers[1]).token(&token).events();
    for server in &servers {
        assert_eq!([server.session_by_token(&token).status, server.session_by_cookie(&cookie).status], [200, 200]);
    }
    assert!(install.run(&["token", "revoke", "owner"]).success);
    for server in &servers {
        wait_until("the token is refused", || server.session_by_token(&token).status == 401);
        assert_eq!(server.session_by_cookie(&cookie).status, 401);
    }
    events.read_to_end();
}

#[test]
fn an_id_revokes_one_token_and_leaves_the_users_others() {
    let install = Install::demo();
    let tokens = [(); 2].map(|()| install.add_token(&["buyer"]));
    let listed = install.run(&["token", "list"]).stdout;
    assert!(install.run(&["token", "revoke", &listed.lines().nth(1).unwrap()[..16]]).success);
    let server = install.serve();
    assert_eq!(tokens.map(|token| server.session_by_token(&token).status), [401, 200]);
}

#[test]
fn revoking_what_is_not_there_fails() {
    let ended = Install::demo().run(&["token", "revoke", "nobody"]);
    assert!(!ended.success && ended.stderr.contains("askback token list"), "{ended:?}");
}

#[test]
fn a_name_that_is_blank_unprintable_or_a_providers_gets_no_token() {
    for name in ["", " buyer", "buy\u{1b}[2Jer", "oidc:buyer", &"b".repeat(301)] {
        let ended = Install::demo().run(&["token", "add", name]);
        assert!(!ended.success && ended.stdout.is_empty(), "{ended:?}");
    }
}

#[test]
fn signing_out_ends_copies_of_that_cookie_everywhere_and_no_other_session() {
    let install = Install::demo().two_users();
    let (here, there) = (install.serve(), install.serve());
    let [cookie, other] = [(); 2].map(|()| here.cookie_for("first-token"));
    there.session_by_cookie(&cookie).ok();
    here.get("/api/session").method(Method::DELETE).header("cookie", &cookie).send("");
    assert_eq!(here.session_by_cookie(&cookie).status, 401);
    wait_until("the other process knows", || there.session_by_cookie(&cookie).status == 401);
    there.session_by_cookie(&other).ok();
}

#[test]
fn another_applications_cookie_does_not_hide_ours() {
    let server = Install::demo().two_users().serve();
    server.session_by_cookie(&format!("town=Malmö; {}", server.cookie_for("first-token"))).ok();
}

#[test]
fn a_service_acts_as_the_user_it_names_and_keeps_its_users_apart() {
    let backend = Backend::start();
    let server = backend.install().serve();
    let service = server.chat().token(&server.install.add_token(&["portal", "--service"]));
    let [one, other] = ["Zoë", "buyer"].map(|user| service.clone().header("askback-user", user));
    let asked = one.say("Create a vendor");
    other.say_to(&asked, "Quay Ropes").assert_problem(404, "no such question");
    other.say("Create a vendor named \"Tilbury\"");
    assert_has(&backend.requests()[0], json!({"headers": {"x-on-behalf-of": "buyer"}}));
    assert_has(&one.say("Harbour Paints"), json!({"status": "done"}));
}

#[test]
fn a_service_must_name_a_user_and_gets_no_owners_rights() {
    let server = Install::demo().two_users().serve();
    let token = server.install.add_token(&["portal", "--service"]);
    server.session_by_token(&token).assert_problem(400, "must name its user");
    let naming = |user, path| server.get(path).token(&token).header("askback-user", user).send("");
    naming("", "/api/session").assert_problem(400, "blank");
    naming("owner", "/api/session").assert_problem(403, "can't be `owner`");
    naming("first", "/metrics").assert_problem(403, "owners only");
    server.post("/api/session").send(json!({"token": token})).assert_problem(403, "service token");
}

#[test]
fn nothing_but_a_service_token_may_name_a_user() {
    let server = Install::demo().two_users().serve();
    let request = server.get("/api/session").header("askback-user", "second");
    for request in [
        request.clone().token("first-token"),
        request.clone().token(&server.install.add_token(&["buyer"])),
        request.header("cookie", &server.cookie_for("first-token")),
    ] {
        request.send("").assert_problem(403, "Only a service token");
    }
}

#[test]
fn a_services_link_signs_its_user_in_once_and_until_the_service_is_revoked() {
    let server = Install::demo().two_users().serve();
    let token = server.install.add_token(&["portal", "--service"]);
    let made = server.post("/api/sign-in-links").token(&token).header("askback-user", "first").send("");
    let link = server.get(made.body["url"].as_str().unwrap().strip_prefix(&server.url).unwrap());
    let cookie = link.send("").cookie();
    assert_has(&server.session_by_cookie(&cookie).ok(), json!({"user": "first", "owner": false}));
    assert_eq!(link.send("").cookie(), "");
    server.post("/api/sign-in-links").token("").header("cookie", &cookie).send("").assert_problem(403, "service token");
    server.install.run(&["token", "revoke", "portal"]);
    wait_until("the session ends", || server.session_by_cookie(&cookie).status == 401);
}
