//! An open question outlives the process that asked it.

use serde_json::json;

use crate::support::{Install, Mcp, Version, accept, assert_has, at_once, each_way};

#[test]
fn a_chat_question_survives_with_what_was_known() {
    let mut server = Install::demo().serve();
    server.chat().say("Create a vendor with email sales@paints.example");
    server.restart();
    let reply = server.chat().say("Harbour Paints");
    assert_eq!(
        reply["arguments"],
        json!({"vendor_name": "Harbour Paints", "email": "sales@paints.example"}),
        "{reply:#}"
    );
}

#[test]
fn a_continuation_survives() {
    each_way(Version::ALL, |way| {
        let install = Install::demo();
        let asked = Mcp::without_forms(&install, way).call("create_vendor", json!({"location": "Leith"})).result();
        let reply = Mcp::without_forms(&install, way).follow_up(&asked, "Harbour Paints").reply();
        assert_eq!(reply["arguments"], json!({"vendor_name": "Harbour Paints", "location": "Leith"}));
    });
}

#[test]
fn request_state_survives() {
    each_way([Version::July2026], |way| {
        let install = Install::demo();
        let form = Mcp::with_forms(&install, way).call("create_vendor", json!({"location": "Leith"})).form();
        let reply =
            Mcp::with_forms(&install, way).answer(&form, accept(json!({"vendor_name": "Harbour Paints"}))).reply();
        assert_eq!(reply["arguments"], json!({"vendor_name": "Harbour Paints", "location": "Leith"}));
    });
}

#[test]
fn processes_started_at_once_on_a_new_folder_share_their_questions() {
    let install = Install::demo();
    let servers = at_once(4, |_| install.serve());
    for pair in servers.windows(2) {
        pair[0].chat().say("Set up a new vendor");
        assert_has(&pair[1].chat().say("Harbour Paints"), json!({"status": "done"}));
    }
}
