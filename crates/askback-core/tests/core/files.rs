//! Parameters of `type: file`: their declarations, types, names and requests.

use askback_core::{
    file::{is_file_reply, media_type_of, safe_name},
    request::Body,
    toolset::Action,
    user::User,
};
use serde_json::{Value, json};

use super::{assert_fault, object, tool};

const POST: &str = "{method: POST, url: '${BASE}scans'}";

fn declared(request: &str, parameters: &str) -> String {
    format!("- {{name: t, type: http, request: {request}, parameters: [{parameters}]}}")
}

fn scan(id_letter: &str, sha256: &str) -> Value {
    json!({"id": format!("file_{}", id_letter.repeat(16)), "name": "a.pdf", "type": "application/pdf", "size": 3, "sha256": sha256})
}

/// The body that would be sent, with each file described.
fn outline(request: &str, parameters: &str, arguments: Value) -> Value {
    let Action::Http(request) = &tool(&declared(request, parameters)).action else { panic!("no request") };
    match request.prepare(&object(arguments), &User::owner()).unwrap().body {
        Some(Body::Files(body)) => body.outline,
        other => panic!("no file in {other:?}"),
    }
}

#[test]
fn a_faulty_declaration_is_reported() {
    for (parameter, expected) in [
        ("{name: f, type: file, maxSize: large}", "`large` is no size"),
        ("{name: f, type: file, accept: [pdf]}", "`pdf` is no type of file"),
        ("{name: f, type: file, default: a.pdf}", "a file can't have `default`"),
        ("{name: f, type: array, accept: [.pdf]}", "put it under `items`"),
    ] {
        assert_fault(&declared(POST, parameter), expected);
    }
    assert_fault(&declared("{method: GET, url: '${BASE}'}", "{name: f, type: file}"), "a query or a form can't carry");
}

#[test]
fn a_file_is_no_secret_whatever_its_name() {
    assert!(!tool(&declared(POST, "{name: private_key, type: file, maxSize: 2000}")).fields[0].sensitive);
}

#[test]
fn the_final_request_goes_by_a_files_hash_and_not_by_its_id() {
    let tool = tool(&declared(POST, "{name: f, type: file}"));
    let request = |file| tool.final_request(&object(json!({"f": file})));
    assert_eq!(request(scan("a", "1")), request(scan("b", "1")));
    assert_ne!(request(scan("a", "1")), request(scan("a", "2")));
}

#[test]
fn a_file_whose_name_is_in_the_address_is_still_sent() {
    let request = "{method: POST, url: '${BASE}scans/{{ f.name }}'}";
    assert_eq!(outline(request, "{name: f, type: file}", json!({"f": scan("a", "1")})), json!({"f": scan("a", "1")}));
}

#[test]
fn in_multipart_rows_are_json_and_a_file_in_one_is_a_part_of_its_own() {
    let lines = "{name: lines, items: {properties: {price: {type: number}, scan: {type: file}}}}";
    assert_eq!(
        outline(POST, lines, json!({"lines": [{"price": 2, "scan": scan("a", "1")}]})),
        json!({"lines": [{"price": 2, "scan": "lines[0][scan]"}], "lines[0][scan]": scan("a", "1")})
    );
}

#[test]
fn content_overrules_a_claimed_type_only_where_it_can_not_be_mistaken() {
    let program = [b"\x7fELF".as_slice(), &[0; 60]].concat();
    for (stated, name, start, expected) in [
        (Some("image/jpeg"), "a.jpg", b"%PDF-1.7".as_slice(), "application/pdf"),
        (Some("text/csv"), "a.csv", &program, "application/x-executable"),
        (Some("Text/CSV; charset=utf-8"), "a", b"BMW,2019", "text/csv"),
        (Some("image/svg+xml"), "a.svg", b"<?xml version=\"1.0\"?><svg/>", "image/svg+xml"),
        (Some("application/x-www-form-urlencoded"), "a.csv", b"a,b", "text/csv"),
        (None, "a", b"%PDF-1.7", "application/pdf"),
        (Some("no type\""), "a", b"words", "application/octet-stream"),
    ] {
        assert_eq!(media_type_of(stated, name, start), expected);
    }
}

#[test]
fn a_reply_that_reads_as_data_is_no_file() {
    assert!(!is_file_reply("application/octet-stream", b"{\"id\": 1}"));
    assert!(!is_file_reply("text/csv", b"a,b"));
    assert!(is_file_reply("application/octet-stream", b"PK\x03\x04\0"));
}

#[test]
fn a_name_keeps_its_extension_in_view() {
    assert_eq!(safe_name("C:\\scans\\a\u{202e}fdp.exe").unwrap(), "afdp.exe");
    let shortened = safe_name(&format!("{}.pdf", "ä".repeat(300))).unwrap();
    assert!(shortened.len() <= 200 && shortened.ends_with("ä.pdf"));
    assert_eq!(safe_name("scans/.."), None);
}
