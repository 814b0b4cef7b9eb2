//! `/api/files`: what it takes, what it refuses, and who can read what.

use serde_json::json;

use super::{PDF, PNG, call, download, install, long_text, serve, try_upload, upload};
use crate::support::{Backend, Socket, assert_has, wait_until};

#[test]
fn a_file_comes_back_whole_and_as_an_attachment_after_a_restart() {
    let (_backend, mut server) = serve();
    let id = upload(&server, "Z%C3%A4hler.csv", long_text().as_bytes());
    server.restart();
    let response = download(&server, "first-token", &id);
    let disposition = "attachment; filename=\"Z_hler.csv\"; filename*=UTF-8''Z%C3%A4hler.csv";
    assert_eq!(response.headers["content-disposition"], disposition);
    assert_eq!(response.headers["x-content-type-options"], "nosniff");
    assert!(response.ok() == long_text());
}

#[test]
fn a_file_may_be_longer_than_any_other_body() {
    let server = install(&Backend::start()).two_users().flag("--max-body=1000").serve();
    assert_eq!(try_upload(&server, "first-token", "a.txt", &[b'['; 5000]).body["size"], 5000);
}

#[test]
fn a_web_page_is_not_served_as_one() {
    let (_backend, server) = serve();
    let id = upload(&server, "a.html", b"<html><script>alert(1)</script>");
    assert_eq!(download(&server, "first-token", &id).headers["content-type"], "application/octet-stream");
}

#[test]
fn a_name_loses_its_folder_and_line_breaks_and_the_content_decides_the_type() {
    let (_backend, server) = serve();
    let uploaded = try_upload(&server, "first-token", "..%2F..%2Fa%0D%0Ab.pdf", PNG).body;
    assert_has(&uploaded, json!({"name": "ab.pdf", "type": "image/png"}));
}

#[test]
fn an_upload_needs_a_user_a_name_and_some_bytes() {
    let (_backend, server) = serve();
    assert_eq!(try_upload(&server, "", "a.pdf", PDF).status, 401);
    try_upload(&server, "first-token", "", PDF).assert_problem(400, "needs a name");
    try_upload(&server, "first-token", "a.pdf", b"").assert_problem(400, "is empty");
}

#[test]
fn a_file_past_the_servers_limit_is_refused() {
    let server = install(&Backend::start()).two_users().flag("--max-file=2kB").serve();
    try_upload(&server, "first-token", "a.txt", &[b'a'; 2001]).assert_problem(413, "The limit is 2 kB.");
    upload(&server, "a.txt", &[b'a'; 2000]);
}

#[test]
fn each_user_has_a_quota_which_a_refused_file_does_not_use() {
    let server = install(&Backend::start()).two_users().flag("--file-quota=10kB").serve();
    upload(&server, "a.txt", &[b'a'; 6000]);
    try_upload(&server, "first-token", "b.txt", &[b'b'; 6000]).assert_problem(413, "may add up to 10 kB");
    upload(&server, "c.txt", &[b'c'; 4000]);
    assert_eq!(try_upload(&server, "second-token", "b.txt", &[b'b'; 6000]).status, 201);
}

#[test]
fn a_file_that_is_cut_off_is_refused_and_gives_its_room_back() {
    let server = install(&Backend::start()).two_users().flag("--file-quota=700kB").flag("--body-timeout=1").serve();
    let head = "POST /api/files?name=a.txt HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer first-token\r\n";
    let reply = Socket::open(&server, &format!("{head}Content-Length: 650000\r\n\r\n{}", long_text())).rest();
    assert!(reply.starts_with("HTTP/1.1 400") && reply.contains("cut off"), "{reply}");
    upload(&server, "a.txt", long_text().as_bytes());
}

#[test]
fn another_users_file_is_not_found_unless_it_is_in_a_record_and_they_are_an_owner() {
    let users = "first:first-token,second:second-token,boss:boss-token";
    let server = install(&Backend::start()).env("ASKBACK_TOKENS", users).env("ASKBACK_OWNERS", "boss").serve();
    let id = upload(&server, "lease.pdf", PDF);
    download(&server, "boss-token", &id).assert_problem(404, "no such file");
    assert_eq!(call(&server, "archive_contract", json!({"contract": id, "party": "Acme"}))["status"], "done");
    assert_eq!(download(&server, "boss-token", &id).status, 200);
    download(&server, "second-token", &id).assert_problem(404, "no such file");
    assert_eq!(download(&server, "", &id).status, 401);
}

#[test]
fn a_sweep_takes_an_old_upload_and_leaves_the_files_of_a_record_and_of_an_open_call() {
    let (_backend, mut server) = serve();
    let waiting = upload(&server, "draft.pdf", PDF);
    let (unused, recorded) = (upload(&server, "a.pdf", PDF), upload(&server, "lease.pdf", PDF));
    call(&server, "archive_contract", json!({"contract": recorded, "party": "Acme"}));
    server.install.sql("UPDATE files SET keep_until = 1");
    call(&server, "archive_contract", json!({"contract": waiting}));
    server.restart();
    let head =
        || server.post(&format!("/api/files/{unused}")).method(reqwest::Method::HEAD).token("first-token").send("");
    wait_until("the upload is swept", || head().status == 404);
    assert_eq!(download(&server, "first-token", &waiting).status, 200);
    assert!(server.install.run(&["download", &recorded]).success);
    assert_eq!(server.install.read("lease.pdf").as_bytes(), PDF);
}
