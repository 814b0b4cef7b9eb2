//! Values stay in their places in a request.

use askback_core::request::{Body, Prepared, RequestError};
use askback_core::toolset::Action;
use askback_core::user::User;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::{assert_fault, object, tool};

fn file(request: &str) -> String {
    let parameters = "[{name: a}, {name: b}, {name: place, properties: {city: {}, zip: {}}}]";
    format!("- name: t\n  type: http\n  parameters: {parameters}\n  request: {{{request}}}")
}

fn prepare(request: &str, arguments: Value) -> Result<Prepared, RequestError> {
    let Action::Http(request) = &tool(&file(request)).action else { panic!("not an http tool") };
    request.prepare(&object(arguments), &User::new("u1"))
}

const POST: &str = "method: POST, url: 'https://api.test/x'";

#[test]
fn arguments_with_no_other_place_go_as_json() {
    let arguments = json!({"a": 7, "b": true, "place": {"city": "Oslo", "zip": "0150"}});
    let sent = prepare("method: post, url: '${BASE}/{{ a }}/{{ place.city }}'", arguments).unwrap();
    assert_eq!((sent.method.as_str(), sent.url.as_str()), ("POST", "https://api.test/v1/7/Oslo"));
    assert_eq!(sent.body, Some(Body::Json(json!({"b": true, "place": {"zip": "0150"}}))));
}

#[test]
fn an_argument_that_is_only_sliced_or_set_from_itself_has_its_place() {
    let headers = "headers: {X: '{{ a[:2] }}', Y: '{% set b = b | trim %}{{ b }}'}";
    let sent = prepare(&format!("{POST}, {headers}"), json!({"a": "DE89", "b": " x ", "place": {"zip": "1"}})).unwrap();
    assert_eq!(sent.headers, [("X".into(), "DE".into()), ("Y".into(), "x".into())]);
    assert_eq!(sent.body, Some(Body::Json(json!({"place": {"zip": "1"}}))));
}

#[test]
fn a_templates_own_variable_does_not_place_the_argument_of_its_name() {
    let headers = "headers: {X: '{% for a in [1, 2] %}{{ a }}{% endfor %}'}";
    assert_eq!(
        prepare(&format!("{POST}, {headers}"), json!({"a": 7})).unwrap().body,
        Some(Body::Json(json!({"a": 7})))
    );
}

#[test]
fn a_get_takes_them_as_its_query() {
    let sent = prepare("method: GET, url: '${BASE}x?k=1', query: {v: 1.10}", json!({"a": ["x&y", 2.0], "b": false}));
    let sent = sent.unwrap();
    assert_eq!((sent.url.query(), sent.body), (Some("k=1&v=1.10&a=x%26y&a=2&b=false"), None));
}

#[test]
fn an_argument_cannot_override_a_fixed_query_key() {
    let sent = prepare("method: GET, url: '${BASE}x?a=1', query: {b: 2}", json!({"a": 8, "b": 9})).unwrap();
    assert_eq!(sent.url.query(), Some("a=1&b=2"));
}

#[test]
fn keys_with_absent_values_are_left_out() {
    let parts = "query: {q: '{{ a }}'}, headers: {X: '{{ a }}'}, body: {k: '{{ a }}', n: '{{ b }}', z: null}";
    let sent = prepare(&format!("{POST}, {parts}"), json!({"b": 2})).unwrap();
    assert_eq!((sent.url.query(), sent.headers), (None, vec![]));
    assert_eq!(sent.body, Some(Body::Json(json!({"n": 2, "z": null}))));
}

#[test]
fn null_and_the_empty_text_are_sent_in_the_default_body() {
    let arguments = json!({"a": null, "b": "", "place": {"city": null}});
    assert_eq!(prepare(POST, arguments.clone()).unwrap().body, Some(Body::Json(arguments)));
}

#[test]
fn null_is_sent_in_a_declared_body_where_an_absent_value_is_left_out() {
    let body = "body: {k: '{{ a }}', n: '{{ a | int }}', in: {city: '{{ place.city }}', zip: '{{ place.zip }}'}}";
    let sent = prepare(&format!("{POST}, {body}"), json!({"a": null, "place": {"city": null}})).unwrap();
    assert_eq!(sent.body, Some(Body::Json(json!({"k": null, "n": null, "in": {"city": null}}))));
}

#[test]
fn null_and_the_empty_text_are_empty_values_in_a_query_and_in_a_form() {
    let arguments = json!({"a": null, "b": ""});
    let sent = prepare("method: GET, url: '${BASE}x', query: {k: '{{ a }}', unset: null}", arguments.clone());
    assert_eq!(sent.unwrap().url.query(), Some("k=&b="));
    let form = format!("{POST}, headers: {{Content-Type: application/x-www-form-urlencoded}}");
    assert_eq!(prepare(&form, arguments).unwrap().body, Some(Body::Text("a=&b=".into())));
}

#[test]
fn environment_values_are_never_parsed() {
    let body = "body: ['${TRICKY}', '${EMPTY:-d}', '${UNSET:-}', '$${BASE}', '${{ a }}']";
    let sent =
        prepare(&format!("method: PUT, url: '${{BASE}}x?k=${{TRICKY}}', {body}"), json!({"a": "${BASE}"})).unwrap();
    assert_eq!(sent.body, Some(Body::Json(json!(["{{ 7 * 7 }}&a: ${BASE}", "d", "", "${BASE}", "$${BASE}"]))));
    assert_eq!(sent.url.query_pairs().next().unwrap().1, "{{ 7 * 7 }}&a: ${BASE}");
}

#[test]
fn a_value_that_would_change_the_path_is_refused_with_its_field() {
    for value in ["", " ", ".", "..", "..;x", "a/..", "../b", "a\\..\\b", "a/%2e%2e/b", "/a", "a//b", "a\nb"] {
        let error = prepare("method: GET, url: '${BASE}{{ place.city }}/x'", json!({"place": {"city": value}}));
        assert_eq!(error.unwrap_err().field.as_deref(), Some("place.city"), "{value:?}");
    }
}

#[test]
fn two_values_cannot_make_a_parent_step() {
    assert!(prepare("method: GET, url: '${BASE}{{ a }}{{ b }}/x'", json!({"a": ".", "b": "."})).is_err());
}

#[test]
fn a_value_cannot_add_a_header_or_a_cookie() {
    for (header, value) in [("X", "1\r\nY: 2"), ("Cookie", "1; admin=1")] {
        let request = format!("{POST}, headers: {{{header}: 'k={{{{ b }}}}{{{{ a }}}}'}}");
        assert_eq!(prepare(&request, json!({"a": "ok", "b": value})).unwrap_err().field.as_deref(), Some("b"));
    }
}

#[test]
fn the_user_is_never_taken_from_the_arguments() {
    let sent = prepare(&format!("{POST}, headers: {{X: '{{{{ user.id }}}}'}}"), json!({"user": {"id": "root"}}));
    assert_eq!(sent.unwrap().headers, [("X".to_owned(), "u1".to_owned())]);
}

#[test]
fn a_parameter_cannot_pose_as_the_user() {
    let text = file(&format!("{POST}, headers: {{X: '{{{{ user.id }}}}'}}"));
    assert_fault(&text.replace("name: a", "name: user"), "rename the parameter");
    assert_fault(&text.replace("name: place", "name: user"), "rename the parameter");
}

#[test]
fn a_request_sees_the_users_groups_as_a_list() {
    let text = file(&format!("{POST}, body: {{groups: '{{{{ user.groups }}}}'}}"));
    let Action::Http(request) = &tool(&text).action else { panic!("not an http tool") };
    let user = User::new("u1").with_groups(["finance".to_owned()]);
    let sent = request.prepare(&object(json!({"user": {"groups": ["admins"]}})), &user).unwrap();
    assert_eq!(sent.body, Some(Body::Json(json!({"groups": ["finance"]}))));
}

#[test]
fn a_parameter_called_user_cannot_pass_for_the_users_groups() {
    let text = file(&format!("{POST}, body: {{groups: '{{{{ user.groups }}}}'}}"));
    assert_fault(&text.replace("name: a", "name: user"), "rename the parameter");
}

#[test]
fn a_parameter_that_is_declared_as_user_groups_is_read_by_that_name() {
    let text = file(&format!("{POST}, body: {{groups: '{{{{ user.groups }}}}'}}"));
    let tool = tool(&text.replace("name: place", "name: user").replace("city", "groups"));
    let Action::Http(request) = &tool.action else { panic!("not an http tool") };
    let sent = request.prepare(&object(json!({"user": {"groups": "choir"}})), &User::new("u1")).unwrap();
    assert_eq!(sent.body, Some(Body::Json(json!({"groups": "choir"}))));
}

#[test]
fn a_form_body_is_encoded() {
    let request = format!("{POST}, headers: {{Content-Type: application/x-www-form-urlencoded}}");
    assert_eq!(prepare(&request, json!({"a": "x&y=1"})).unwrap().body, Some(Body::Text("a=x%26y%3D1".into())));
}

#[test]
fn a_text_body_says_that_it_is_text() {
    let sent = prepare(&format!("{POST}, body: 'Hi {{{{ a }}}}'"), json!({"a": "x"})).unwrap();
    assert_eq!((sent.headers[0].1.as_str(), sent.body), ("text/plain; charset=utf-8", Some(Body::Text("Hi x".into()))));
}

#[test]
fn debug_output_shows_no_credential() {
    let request = "method: GET, url: '${BASE}?k=${BACKOFFICE_TOKEN}', headers: {X: '${BACKOFFICE_TOKEN}'}";
    assert!(!format!("{:?} {:?}", prepare(request, json!({})).unwrap(), tool(&file(request))).contains("t0ken"));
}

#[test]
fn a_value_in_the_host_is_a_fault() {
    for url in ["{{ a }}", "https://{{ a }}.test/", "https://api.test{{ a }}", "https:///{{ a }}", "http://h:{{ a }}/"]
    {
        assert_fault(&file(&format!("method: GET, url: '{url}'")), "could change this URL's host");
    }
}

#[test]
fn requests_that_cannot_be_made_safely_are_faults() {
    for (part, expected) in [
        (r#"body: '{"k": "{{ a }}"}'"#, "could break out"),
        ("body: 'k={{ a }}', headers: {content-type: application/x-www-form-urlencoded}", "could break out"),
        ("headers: {Host: '{{ a }}'}", "can't depend on a value"),
        ("headers: {'X Y': z}", "can't be a header's name"),
        ("headers: {X: '${UNSET}'}", "`UNSET` is not set"),
        ("headers: {X: '${no good}'}", "is not `${NAME}`"),
        (r#"headers: {X: '{{ "${BASE}" }}'}"#, "inside Jinja's braces"),
        ("query: {k: '{{ user.phone }}'}", "`user.phone` is not a parameter"),
    ] {
        assert_fault(&file(&format!("{POST}, {part}")), expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_value_arrives_whole_in_its_place_or_is_refused(value in r#"(%2e|%2F|[./\\?#@:&=;"{} +aé\n]){0,5}"#) {
        let request = "method: PUT, url: '${BASE}{{ a }}/end?k={{ a }}', body: {k: '<{{ a }}>'}";
        match prepare(request, json!({"a": value})) {
            Ok(sent) => {
                let decode = |step| percent_encoding::percent_decode_str(step).decode_utf8_lossy();
                let steps: Vec<_> = sent.url.path_segments().unwrap().map(decode).collect();
                prop_assert_eq!(steps, ["v1", &value, "end"]);
                prop_assert_eq!(sent.url.host_str(), Some("api.test"));
                prop_assert_eq!(Vec::from_iter(sent.url.query_pairs().into_owned()), [("k".to_owned(), value.clone())]);
                prop_assert_eq!(sent.body, Some(Body::Json(json!({"k": format!("<{value}>")}))));
            }
            Err(error) => prop_assert_eq!(error.field.as_deref(), Some("a")),
        }
    }
}
