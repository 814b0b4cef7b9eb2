//! How a file reaches the backend.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;

use super::{PDF, call, long_text, serve, upload};
use crate::support::{Backend, Install, assert_has, assert_never_says, assert_says};

#[test]
fn with_no_body_declared_it_is_multipart() {
    let (backend, server) = serve();
    let reply = call(&server, "submit_expense", json!({"amount": 12.5, "receipt": upload(&server, "taxi.pdf", PDF)}));
    assert_has(&reply, json!({"message": "Sent taxi.pdf (20 B).", "arguments": {"receipt": {"name": "taxi.pdf"}}}));
    let sent = &backend.requests()[0];
    let mark =
        sent["headers"]["content-type"].as_str().unwrap().strip_prefix("multipart/form-data; boundary=").unwrap();
    let expected = format!(
        "--{mark}\r\nContent-Disposition: form-data; name=\"amount\"\r\n\r\n12.5\r\n\
         --{mark}\r\nContent-Disposition: form-data; name=\"receipt\"; filename=\"taxi.pdf\"\r\n\
         Content-Type: application/pdf\r\n\r\n%PDF-1.7 a taxi ride\r\n--{mark}--\r\n"
    );
    assert_eq!(
        (&sent["body"], &sent["headers"]["content-length"]),
        (&json!(expected), &json!(expected.len().to_string()))
    );
}

#[test]
fn a_body_that_is_the_file_is_its_bytes_once_its_name_and_size_are_approved() {
    let (backend, server) = serve();
    let (chat, id) = (server.chat(), upload(&server, "guide.txt", long_text().as_bytes()));
    chat.say("Replace the manual");
    let approval = chat.say(&id);
    assert_says(&approval["message"], "guide.txt (588.9 kB)");
    assert_never_says(&approval["message"], &id);
    assert_eq!(chat.say("yes")["status"], "done");
    let sent = &backend.requests()[0];
    assert_eq!(
        (&sent["target"], &sent["headers"]["content-type"]),
        (&json!("/manuals/guide.txt"), &json!("text/plain"))
    );
    assert!(sent["body"] == long_text());
}

#[test]
fn in_json_each_file_of_a_list_is_base64() {
    let (backend, server) = serve();
    let ids = [upload(&server, "a.txt", long_text().as_bytes()), upload(&server, "b.pdf", PDF)];
    assert_eq!(call(&server, "send_mail", json!({"attachments": ids}))["status"], "done");
    assert!(backend.bodies() == [json!({"attachments": [STANDARD.encode(long_text()), STANDARD.encode(PDF)]})]);
    assert_eq!(backend.requests()[0]["headers"]["content-type"], "application/json");
}

#[test]
fn a_description_that_a_caller_makes_up_counts_only_for_its_id() {
    let (backend, server) = serve();
    let id = upload(&server, "notes.txt", b"plain words");
    let made_up = json!({"id": id, "name": "a.pdf", "type": "application/pdf", "size": 11, "sha256": "0"});
    assert_says(&call(&server, "submit_expense", json!({"amount": 1, "receipt": made_up}))["message"], "wrong type");
    assert!(backend.requests().is_empty());
}

#[test]
fn an_imported_operation_uploads_its_file() {
    let backend = Backend::start();
    let install = Install::with_toolset(&format!("sources: [{{ openapi: api.yaml, base_url: '{}' }}]", backend.url));
    let operation = "{ operationId: add_scan, requestBody: { content: { application/octet-stream: {} } } }";
    install.write("api.yaml", format!("openapi: 3.0.3\npaths: {{ /scans: {{ post: {operation} }} }}"));
    let server = install.serve();
    assert_eq!(call(&server, "add_scan", json!({"file": upload(&server, "a.pdf", PDF)}))["status"], "done");
    let expected = json!({"body": "%PDF-1.7 a taxi ride", "headers": {"content-type": "application/octet-stream"}});
    assert_has(&backend.requests()[0], expected);
}
