//! What an imported operation sends.

use askback_core::request::{Body, Prepared, RequestError};
use askback_core::toolset::{Action, Tool};
use askback_core::user::User;
use askback_core::{
    file::FileRules,
    toolset::{Kind, Need},
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{body, document, import, post};
use crate::object;

fn prepare(tool: &Tool, arguments: Value) -> Result<Prepared, RequestError> {
    let Action::Http(request) = &tool.action else { panic!() };
    request.prepare(&object(arguments), &User::new("ann"))
}

fn header<'a>(sent: &'a Prepared, name: &str) -> &'a str {
    sent.headers.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value)
}

#[test]
fn null_and_the_empty_text_are_sent_in_a_json_body() {
    let tool = post("/", &body("application/json", "{properties: {a: {type: [string, 'null']}, b: {}, c: {}}}"));
    let arguments = json!({"a": null, "b": ""});
    assert_eq!(prepare(&tool, arguments.clone()).unwrap().body, Some(Body::Json(arguments)));
}

#[test]
fn null_is_an_empty_value_in_a_query_and_in_a_form() {
    let form = body("application/x-www-form-urlencoded", "{properties: {a: {type: [string, 'null']}}}");
    let tool = post("/", &format!("parameters: [{{name: q, in: query}}], {form}"));
    let sent = prepare(&tool, json!({"q": null, "a": null})).unwrap();
    assert_eq!((sent.url.query(), sent.body), (Some("q="), Some(Body::Text("a=".into()))));
}

#[test]
fn each_style_is_written_as_openapi_defines_it() {
    let (list, map) = (json!(["a", "b"]), json!({"k": 1, "l": 2}));
    for (keys, value, expected) in [
        ("in: path", &list, "/a,b"),
        ("in: path, explode: true", &map, "/k=1,l=2"),
        ("in: path, style: label, explode: true", &list, "/.a.b"),
        ("in: path, style: matrix", &map, "/;v=k,1,l,2"),
        ("in: path, style: matrix, explode: true", &list, "/;v=a;v=b"),
        ("in: query", &list, "/?v=a&v=b"),
        ("in: query", &map, "/?k=1&l=2"),
        ("in: query, explode: false", &list, "/?v=a,b"),
        ("in: query, style: pipeDelimited", &list, "/?v=a|b"),
        ("in: query, style: spaceDelimited", &list, "/?v=a+b"),
        ("in: query, style: deepObject", &map, "/?v[k]=1&v[l]=2"),
        ("in: query, content: {application/json: {}}", &list, r#"/?v=["a","b"]"#),
    ] {
        let tool =
            post(if keys.contains("path") { "/{v}" } else { "/" }, &format!("parameters: [{{name: v, {keys}}}]"));
        let url = prepare(&tool, json!({"v": value})).unwrap().url;
        let target = percent_encoding::percent_decode_str(&url[url::Position::BeforePath..]).decode_utf8_lossy();
        assert_eq!(target, expected, "{keys}");
    }
}

#[test]
fn a_part_that_would_pass_for_another_value_is_refused() {
    let tool = post("/", "parameters: [{name: tags, in: query, explode: false}, {name: more, in: query}]");
    assert_eq!(prepare(&tool, json!({"tags": ["a,b"]})).unwrap_err().field.unwrap(), "tags");
    assert_eq!(prepare(&tool, json!({"more": {"tags": "a"}})).unwrap_err().field.unwrap(), "more");
}

#[test]
fn each_kind_of_body_is_sent_in_its_own_form() {
    let fields = "{required: [a, b], properties: {a: {type: string}, b: {type: string, nullable: true}}}";
    for (media_type, schema, arguments, expected) in [
        ("application/merge-patch+json", fields, json!({"a": "x"}), Body::Json(json!({"a": "x", "b": null}))),
        ("application/json", "{type: array}", json!({"body": [1]}), Body::Json(json!([1]))),
        ("application/x-www-form-urlencoded", fields, json!({"a": "x&y"}), Body::Text("a=x%26y".into())),
        ("text/csv", "{type: string}", json!({"body": "a,b"}), Body::Text("a,b".into())),
    ] {
        let sent = prepare(&post("/", &body(media_type, schema)), arguments).unwrap();
        assert_eq!((header(&sent, "Content-Type"), sent.body.clone()), (media_type, Some(expected)));
    }
}

#[test]
fn multipart_sends_its_text_fields_and_leaves_out_a_file_that_is_not_given() {
    let tool = post("/", &body("multipart/form-data", "{required: [a], properties: {a: {}, photo: {format: binary}}}"));
    let sent = prepare(&tool, json!({"a": "x"})).unwrap();
    let mark = header(&sent, "Content-Type").strip_prefix("multipart/form-data; boundary=").unwrap();
    let expected = format!("--{mark}\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\nx\r\n--{mark}--\r\n");
    assert_eq!((tool.fields.len(), &sent.body), (2, &Some(Body::Text(expected))));
}

#[test]
fn a_binary_part_is_a_file_parameter_which_is_required_if_nothing_else_is() {
    let schema = "{properties: {scans: {type: array, items: {type: string, format: binary}}, caption: {}}}";
    let tool = post("/", &body("multipart/form-data", schema));
    let scans = tool.field("scans").unwrap();
    assert_eq!((scans.kind, scans.list, scans.need), (Kind::File, true, Need::Required));
}

#[test]
fn a_binary_body_is_a_file_parameter_that_accepts_its_media_type() {
    let tool = post("/", &body("image/png", "{}"));
    assert_eq!(FileRules::of(&tool.field("file").unwrap().schema).unwrap().accept, ["image/png"]);
}

#[test]
fn the_nearest_server_counts_unless_there_is_a_base_url() {
    let document = document(
        "servers: [{url: 'https://{zone}.test/v1/', variables: {zone: {default: eu}}}]
paths: {/a: {get: {}, put: {servers: [{url: ../v2}]}}}",
    );
    let urls = |keys| -> Vec<String> {
        import(&document, keys).tools.iter().map(|tool| prepare(tool, json!({})).unwrap().url.into()).collect()
    };
    assert_eq!(urls(""), ["https://eu.test/v1/a", "https://api.test/v2/a"]);
    assert_eq!(urls("base_url: 'http://own.test'"), ["http://own.test/a"; 2]);
}

#[test]
fn a_credential_is_a_remembered_secret_unless_the_source_sends_it() {
    let document = document(
        "security: [{api: []}, {login: []}]
components: {securitySchemes: {login: {type: http, scheme: basic}, api: {type: apiKey, in: header, name: X-Key}}}
paths: {/a: {get: {parameters: [{name: X-User, in: header}]}, put: {security: [{login: []}]}}}",
    );
    let asking = import(&document, "").tools;
    assert!(asking[0].field("api_key").is_some_and(|field| field.sensitive && field.remember));
    assert_eq!(header(&prepare(&asking[0], json!({"api_key": "k"})).unwrap(), "X-Key"), "k");
    let sent = prepare(&asking[1], json!({"login_user": "a", "login_password": "b"})).unwrap();
    assert_eq!(header(&sent, "Authorization"), "Basic YTpi");

    let tool = import(&document, "headers: {x-key: '${BACKOFFICE_TOKEN}', x-user: '{{ user.id }}'}").tools.remove(0);
    let sent = prepare(&tool, json!({"X-User": "another"})).unwrap();
    assert!(tool.fields.is_empty());
    assert_eq!(sent.headers, [("x-key".into(), "t0ken".into()), ("x-user".into(), "ann".into())]);
}

#[test]
fn a_documents_text_is_never_a_template_or_a_variable() {
    let tool = post("/", "summary: '{{ 7 * 7 }}', parameters: [{name: '${BASE}{{ a }}', in: query}]");
    let url = prepare(&tool, json!({"BASE_a": "x"})).unwrap().url;
    assert_eq!((url.query_pairs().next().unwrap().0.as_ref(), tool.title.as_str()), ("${BASE}{{ a }}", "{{ 7 * 7 }}"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_value_arrives_whole_in_every_place_of_its_name_or_is_refused(value in r#"(%2e|%2F|[./\\?#@:&=;,"{} +aé\n]){0,3}"#) {
        let places = "parameters: [{name: v, in: query}, {name: v, in: header}, {name: v, in: cookie}]";
        let tool = post("/{v}/end", &format!("{places}, {}", body("application/json", "{properties: {v: {}}}")));
        match prepare(&tool, json!({"v": value, "new_v": value})) {
            Ok(sent) => {
                let decode = |step| percent_encoding::percent_decode_str(step).decode_utf8_lossy();
                prop_assert_eq!(sent.url.path_segments().unwrap().map(decode).collect::<Vec<_>>(), [&value, "end"]);
                prop_assert_eq!(sent.url.query_pairs().into_owned().collect::<Vec<_>>(), [("v".into(), value.clone())]);
                prop_assert_eq!(header(&sent, "v"), &value);
                prop_assert_eq!(header(&sent, "Cookie").split(';').collect::<Vec<_>>(), [format!("v={value}")]);
                prop_assert_eq!(sent.body, Some(Body::Json(json!({"v": value}))));
            }
            Err(error) => prop_assert_eq!(error.field.as_deref(), Some("v")),
        }
    }
}
