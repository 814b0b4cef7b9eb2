//! `--public-url` and `--allow-origin`.

use reqwest::Method;
use serde_json::json;

use crate::support::{Desk, Install, Mcp, Version, assert_says};

const PUBLIC: &str = "https://ask.example";
const PORTAL: &str = "https://portal.example";

#[test]
fn every_link_leads_to_the_public_url() {
    let desk = Desk::start();
    let server = desk.install.clone().on_sqlite().env("ASKBACK_PUBLIC_URL", &format!("{PUBLIC}/")).serve();
    for path in ["/sign-in?code=", "/mcp", "/chat"] {
        assert!(server.welcome().contains(&format!("{PUBLIC}{path}")), "{}", server.welcome());
    }
    let mut client = Mcp::connect(server.post("/mcp").header("host", "ask.example"), Version::July2026, json!({}));
    assert_says(&client.call("send_report", json!({})).reply()["url"], &format!("{PUBLIC}/questions/"));
}

#[test]
fn behind_a_public_url_the_cookie_is_secure_and_has_one_name_on_every_process() {
    let install = Install::demo().on_sqlite().env("ASKBACK_PUBLIC_URL", PUBLIC);
    let names = [install.serve(), install.serve()].map(|server| {
        let welcome = server.welcome();
        let link = welcome.split_whitespace().find_map(|word| word.strip_prefix(PUBLIC)).unwrap();
        let response = server.get(link).send("");
        assert!(response.header("set-cookie").ends_with("SameSite=Lax; Secure"), "{response:?}");
        response.cookie().split('=').next().unwrap().to_owned()
    });
    assert_eq!(names[0], names[1]);
}

#[test]
fn an_address_that_is_not_one_whole_origin_is_refused_at_the_start() {
    for flag in ["--public-url", "--allow-origin"] {
        for (value, why) in
            [("*", "https://"), ("https://*.example", "wildcard"), ("https://ask.example/chat", "no path")]
        {
            let ended = Install::demo().run(&["demo", "--port", "0", flag, value]);
            assert!(!ended.success && ended.stderr.contains(why), "{ended:?}");
        }
    }
}

#[test]
fn no_auth_is_refused_behind_a_public_url() {
    let ended = Install::demo().run(&["demo", "--port", "0", "--no-auth", "--public-url", PUBLIC]);
    assert!(!ended.success && ended.stderr.contains("loopback"), "{ended:?}");
}

#[test]
fn an_allowed_origin_passes_its_preflight_and_can_read_replies_and_refusals() {
    let server = Install::demo().env("ASKBACK_ALLOW_ORIGINS", PORTAL).serve();
    let headers = "authorization,mcp-method,mcp-param-region";
    for path in ["/mcp", "/chat", "/api/conversations", "/questions/any-1"] {
        let request = server.get(path).header("origin", PORTAL);
        let preflight = request.clone().method(Method::OPTIONS).header("access-control-request-method", "POST");
        let preflight = preflight.header("access-control-request-headers", headers).send("");
        assert_eq!((preflight.status, preflight.header("access-control-allow-origin")), (200, PORTAL));
        assert_eq!(preflight.header("access-control-allow-headers"), headers);
        let refused = request.method(Method::POST).send("{}");
        assert_eq!((refused.status, refused.header("access-control-allow-origin")), (401, PORTAL));
        assert!(refused.header("access-control-expose-headers").contains("mcp-session-id"));
    }
    server.chat().header("origin", PORTAL).say("Create a vendor");
}

#[test]
fn other_origins_stay_refused() {
    let server = Install::demo().env("ASKBACK_ALLOW_ORIGINS", PORTAL).serve();
    for origin in ["http://portal.example", "https://portal.example.other.example", "null"] {
        let response = server.chat().header("origin", origin).try_say("Create a vendor");
        response.assert_problem(403, "--allow-origin");
        assert!(!response.headers.contains_key("access-control-allow-origin"));
    }
}

#[test]
fn only_allowed_origins_may_frame_the_chat_and_the_page() {
    for (install, framers) in
        [(Install::demo(), "'none'"), (Install::demo().env("ASKBACK_ALLOW_ORIGINS", PORTAL), PORTAL)]
    {
        let server = install.serve();
        for path in ["/", "/questions/any-1"] {
            let response = server.get(path).send("");
            assert!(response.header("content-security-policy").ends_with(&format!("; frame-ancestors {framers}")));
        }
    }
}
