//! A backend that replies with a file.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;

use super::{PNG, call, download, install, long_text, serve};
use crate::support::{Backend, Install, Version, assert_has, assert_says};

#[test]
fn it_is_a_download_for_its_user_even_past_the_limit_on_replies() {
    let backend = Backend::start();
    let server = install(&backend).two_users().flag("--max-reply=20000").serve();
    let report = format!("%PDF-1.7 {}", long_text());
    let headers = [("content-type", "application/pdf"), ("content-disposition", "attachment; filename=\"../May.pdf\"")];
    backend.reply_raw(200, headers, report.clone());
    let reply = server.chat().say("Get the chart");
    let id = reply["result"]["id"].as_str().unwrap();
    let url = format!("{}/api/files/{id}", server.url);
    let message = format!("Get chart: the file May.pdf (588.9 kB) is ready.\nDownload it here: {url}");
    assert_has(&reply, json!({"status": "done", "download_url": url, "message": message}));
    assert!(download(&server, "first-token", id).ok() == report);
    assert_eq!(download(&server, "second-token", id).status, 404);
}

#[test]
fn a_key_that_the_backend_prints_in_it_is_starred_out() {
    let backend = Backend::start();
    let tools = r#"[{name: get_chart, type: http, request: {method: GET, url: "${URL}", headers: {X-Key: "${KEY}"}}}]"#;
    let server = Install::with_toolset(tools).env("URL", &backend.url).env("KEY", "live-4f9c2a7d1e8b").serve();
    backend.reply_raw(200, [("content-type", "application/pdf")], "%PDF-1.7 made for live-4f9c2a7d1e8b");
    let reply = call(&server, "get_chart", json!({}));
    let file = download(&server, &server.install.token(), reply["result"]["id"].as_str().unwrap());
    assert_eq!(file.ok(), "%PDF-1.7 made for *****************");
}

#[test]
fn over_mcp_a_small_image_is_an_image_block_and_a_large_one_only_a_link() {
    let (backend, server) = serve();
    let mut client = server.mcp_without_forms(Version::July2026);
    backend.reply_raw(200, [("content-type", "image/png")], PNG);
    let small = client.call("get_chart", json!({})).result();
    assert_has(&small["content"][1], json!({"type": "image", "mimeType": "image/png", "data": STANDARD.encode(PNG)}));
    backend.reply_raw(200, [("content-type", "image/png")], PNG.repeat(100_000));
    let large = client.call("get_chart", json!({})).result();
    assert_eq!(large["content"].as_array().unwrap().len(), 1);
    assert_says(&large["content"][0]["text"], "/api/files/file_");
}

#[test]
fn one_that_is_too_large_fails_a_read() {
    let backend = Backend::start();
    let server = install(&backend).flag("--max-file=1kB").serve();
    backend.reply_raw(200, [("content-type", "image/png")], PNG.repeat(100));
    let expected =
        json!({"status": "failed", "message": "The file is too large. The limit is 1 kB. Nothing was done."});
    assert_has(&server.chat().say("Get the chart"), expected);
}

#[test]
fn the_terminal_names_the_command_that_saves_it() {
    let backend = Backend::start();
    let install = install(&backend);
    backend.reply_raw(200, [("content-type", "image/png")], PNG);
    let printed = install.run_with_input("chat tools.yaml", "Get the chart\n").stdout;
    let id = printed.split_once("askback download ").expect(&printed).1.trim();
    assert!(install.run(&["download", id]).success);
    assert_eq!(std::fs::read(install.path("get_chart.png")).unwrap(), PNG);
    assert!(!install.run(&["download", id]).success, "a file that exists is not replaced");
}
