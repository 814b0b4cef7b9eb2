//! Users' text is never a formula in a spreadsheet, nor a control sequence in a terminal or a log.

use serde_json::json;

use crate::support::{Install, Mcp, Transport, Version, Way};

const WAY: Way = Way(Transport::Stdio, Version::November2025);
/// ESC, DEL, the one-character CSI, an override of direction, and a return to the line's start.
const CONTROLS: &str = "\u{1b}[2J\u{7f}\u{9b}2J\u{202e}\rx";

#[track_caller]
fn assert_spelled_out(printed: &str) {
    assert!(!printed.contains(['\u{1b}', '\u{7f}', '\u{9b}', '\u{202e}', '\r']), "{printed:?}");
    assert!(printed.contains("\\u009b"), "{printed:?}");
}

/// The header and the cells of a field called `name` that has held `values`.
fn column(name: &str, values: &[&str]) -> Vec<String> {
    let parameters = json!([{"name": name}]);
    let install =
        Install::with_toolset(&json!([{"name": "note", "type": "record", "parameters": parameters}]).to_string());
    let mut client = Mcp::without_forms(&install, WAY);
    values.iter().for_each(|value| assert_eq!(client.call("note", json!({name: value})).reply()["status"], "done"));
    let printed = install.run(&["records", "note", "--format", "csv"]).stdout;
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(printed.as_bytes()).into_records();
    rows.map(|row| row.unwrap()[0].to_owned()).collect()
}

#[test]
fn no_header_or_cell_starts_a_formula() {
    let formulas =
        ["=A1", "+A1", "-A1", "@A1", "  =A1", "\t=A1", "\n=A1", "\u{3000}\u{ff1d}A1", "\u{ff20}A1", "\u{feff}=A1"];
    let cells = column("-A1", &formulas);
    assert!(cells.len() == formulas.len() + 1 && cells.iter().all(|cell| cell.starts_with('\'')), "{cells:?}");
}

#[test]
fn nor_does_a_cell_that_a_spreadsheet_splits() {
    let cells = column("text", &["a;=A1", "a\r\n@SUM(A1)", "a\r=A1", "a;+\tSUM(A1)", "a\n-A1&B1"]);
    assert_eq!(cells[1..], ["a;'=A1", "a\n'@SUM(A1)", "a\\u000d=A1", "a;'+\tSUM(A1)", "a\n'-A1&B1"]);
}

#[test]
fn records_are_printed_with_their_controls_spelled_out_and_json_keeps_its_meaning() {
    let (install, name) = (Install::demo(), format!("Quay{CONTROLS}"));
    Mcp::without_forms(&install, WAY).call("create_vendor", json!({"vendor_name": name})).reply();
    for format in ["json", "csv"] {
        assert_spelled_out(&install.run(&["records", "create_vendor", "--format", format]).stdout);
    }
    assert_eq!(install.records("create_vendor")[0]["vendor_name"], name);
}

#[test]
fn each_command_spells_out_the_controls_that_it_is_given() {
    let (install, message) = (Install::demo(), format!("Create a vendor called \"Quay{CONTROLS}\""));
    let tools = json!([{"name": "add", "description": "Create a vendor", "parameters": {"type": "object"}}]);
    let case = json!({"id": CONTROLS, "message": message, "tools": tools, "tool": "add", "values": {"name": CONTROLS}});
    install.write("cases.jsonl", case.to_string());
    install.write("bad.yaml", json!([{"name": CONTROLS, CONTROLS: 1}]).to_string());
    for finished in [
        install.run(&["extract", &message]),
        install.run_with_input("extract --jsonl", &case.to_string()),
        install.run(&["eval", "cases.jsonl"]),
        install.run(&["eval", "cases.jsonl", "--json"]),
        install.run_with_input("chat", &format!("Add a vendor\n\"Quay{CONTROLS}\"\nyes\n")),
        install.run(&["check", "bad.yaml"]),
        install.run(&["check", CONTROLS]),
        install.run(&["records", CONTROLS]),
    ] {
        assert_spelled_out(&(finished.stdout + &finished.stderr));
    }
}

#[test]
fn a_log_event_is_one_line_with_no_control() {
    let document = json!({"openapi": "3.0.0", "servers": [{"url": "http://localhost"}], "paths": {
        "/a": {"get": {"operationId": "usable"}},
        "/b": {"get": {"operationId": "broken", "parameters": [{"$ref": format!("#/{CONTROLS}\nforged")}]}},
    }});
    let install = Install::with_toolset("sources: [{ openapi: api.json }]");
    install.write("api.json", document.to_string());
    for format in ["text", "json"] {
        let log = install.run(&["check", "tools.yaml", "--log-format", format]).stderr;
        assert_spelled_out(&log);
        assert_eq!(log.lines().count(), 1, "{log}");
    }
}
