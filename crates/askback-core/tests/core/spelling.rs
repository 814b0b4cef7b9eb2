//! Unquoted YAML that looks like a number keeps its spelling, or is a fault.

use askback_core::request::{Body, Prepared};
use askback_core::toolset::{Action, McpServer, Origin, Tool};
use askback_core::user::User;
use serde_json::json;

use crate::{assert_fault, object, parse, tool};

const LOOK_LIKE_NUMBERS: [&str; 10] = [
    "+4915112345678",
    "007",
    "1.10",
    "1e3",
    "0x1F",
    "0o17",
    "1_000",
    "12345678901234567890123",
    "100000000000000000000",
    ".5",
];

fn post(keys: &str) -> String {
    format!("- {{name: t, type: http, request: {{method: POST, url: '${{BASE}}', {keys}}}}}")
}

fn sent(tool: &Tool) -> Prepared {
    let Action::Http(request) = &tool.action else { panic!("not an http tool") };
    request.prepare(&object(json!({})), &User::new("ann")).unwrap()
}

#[test]
fn in_a_json_body_it_is_kept_or_must_be_quoted() {
    for written in LOOK_LIKE_NUMBERS.into_iter().chain([".inf", ".nan"]) {
        let file = post(&format!("body: {{to: [{written}]}}"));
        match parse(&file) {
            Ok(toolset) => assert_eq!(sent(&toolset.tools[0]).body, Some(Body::Json(json!({"to": [written]})))),
            Err(_) => assert_fault(&file, "in quotes"),
        }
    }
}

#[test]
fn a_number_in_its_usual_spelling_is_sent_as_a_number() {
    let body = sent(&tool(&post("body: [0, -7, 2.0, 0.25, 0.000001, 18446744073709551615]"))).body;
    assert_eq!(body, Some(Body::Json(json!([0, -7, 2.0, 0.25, 0.000001, u64::MAX]))));
}

#[test]
fn in_a_query_a_form_or_a_header_it_is_kept() {
    for written in LOOK_LIKE_NUMBERS.into_iter().chain(["True"]) {
        let headers = format!("headers: {{X-To: {written}, Content-Type: application/x-www-form-urlencoded}}");
        let sent = sent(&tool(&post(&format!("query: {{to: {written}}}, body: {{to: {written}}}, {headers}"))));
        let encoded = format!("to={}", written.replace('+', "%2B"));
        assert_eq!((sent.url.query(), sent.headers[0].1.as_str()), (Some(encoded.as_str()), written));
        assert_eq!(sent.body, Some(Body::Text(encoded)));
    }
}

#[test]
fn as_the_default_or_an_option_of_a_parameter_that_takes_text_it_is_kept() {
    for written in LOOK_LIKE_NUMBERS {
        let parameters = format!(
            "{{name: text, type: string, default: {written}, enum: [{written}]}}, {{name: any, default: {written}}}, \
             {{name: either, type: [string, number], default: {written}}}, \
             {{name: nested, properties: {{to: {{}}}}, default: {{to: {written}}}}}"
        );
        let tool = tool(&format!("- {{name: t, type: record, parameters: [{parameters}]}}"));
        let defaults: Vec<_> = tool.fields.iter().map(|field| field.default.clone()).collect();
        assert_eq!(defaults, vec![Some(json!(written)); 4]);
        assert_eq!(tool.fields[0].options[0].value, written);
    }
}

#[test]
fn among_the_arguments_of_choices_it_is_kept() {
    let choices = "{tool: list, arguments: {area: +49, version: 1.10, limit: 5}}";
    let tool = tool(&format!("- {{name: t, type: record, parameters: [{{name: id, choices: {choices}}}]}}"));
    let lookup = format!("{:?}", tool.fields[0].lookup);
    assert!(["String(\"+49\")", "String(\"1.10\")", "Number(5)"].iter().all(|part| lookup.contains(part)), "{lookup}");
}

#[test]
fn in_a_commands_arguments_and_variables_it_is_kept() {
    for written in LOOK_LIKE_NUMBERS {
        let toolset =
            parse(&format!("sources: [{{mcp: {{command: run, args: [{written}], env: {{TO: {written}}}}}}}]"));
        let env = vec![("TO".into(), written.into())];
        let expected = McpServer::Command { command: "run".into(), args: vec![written.into()], env };
        assert!(matches!(&toolset.unwrap().sources[0].origin, Origin::Mcp(server) if *server == expected), "{written}");
    }
}
