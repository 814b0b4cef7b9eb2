//! What a document's operations, schemas and references become.

use askback_core::openapi::Document;
use askback_core::toolset::{Kind, Need, Tool};
use serde_json::json;

use super::{body, document, import, post};

fn fields(tool: &Tool) -> Vec<(&str, Kind, Need)> {
    tool.fields.iter().map(|field| (field.name.as_str(), field.kind, field.need)).collect()
}

#[test]
fn what_is_not_openapi_is_refused_by_name() {
    for (text, reason) in [("openapi: 4.0.0", "OpenAPI 4.0.0"), ("<html>", "a web page"), ("a: b", "no `openapi` or")] {
        let error = Document::parse("file:///api".parse().unwrap(), text).err().unwrap();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn names_are_valid_and_unique() {
    let paths =
        "paths: {/a: {get: {operationId: a/b}, put: {operationId: a_b}}, '/a/{id}': {get: {responses: {200: {}}}}}";
    let names: Vec<_> = import(&document(paths), "").tools.into_iter().map(|tool| tool.name).collect();
    assert_eq!(names, ["a_b_2", "a_b", "get_a_id"]);
}

#[test]
fn a_delete_needs_approval_and_only_a_get_is_read_only() {
    let tools = import(&document("paths: {/a: {get: {}, delete: {}}}"), "").tools;
    let marks: Vec<_> = tools.iter().map(|tool| (tool.read_only, tool.confirm.is_some())).collect();
    assert_eq!(marks, [(true, false), (false, true)]);
}

#[test]
fn composed_and_recursive_schemas_become_fields() {
    let text = format!(
        "paths: {{/a: {{post: {{{}}}}}}}
components:
  schemas:
    Base: {{required: [id, name], properties: {{id: {{readOnly: true}}, name: {{type: string}}}}}}
    Node:
      allOf:
        - $ref: '#/components/schemas/Base'
        - required: [note]
          properties:
            note: {{type: string, nullable: true}}
            size: {{anyOf: [{{type: integer}}, {{type: 'null'}}], default: 3}}
            parent: {{$ref: '#/components/schemas/Node'}}
      oneOf:
        - {{required: [kind, iban], properties: {{kind: {{const: bank}}, iban: {{type: string}}}}}}
        - {{required: [kind], properties: {{kind: {{const: cash}}}}}}",
        body("application/json", "{$ref: '#/components/schemas/Node'}")
    );
    let tool = import(&document(&text), "").tools.remove(0);
    let expected = [
        ("name", Kind::Text, Need::Required),
        ("note", Kind::Text, Need::Recommended),
        ("size", Kind::Integer, Need::Optional),
        ("parent", Kind::Any, Need::Optional),
        ("kind", Kind::Any, Need::Required),
        ("iban", Kind::Text, Need::Optional),
    ];
    assert_eq!(fields(&tool), expected);
    assert_eq!(tool.field("kind").unwrap().options.len(), 2);
    assert!(tool.fields.iter().all(|field| field.default.is_none()));
}

#[test]
fn a_field_is_nullable_where_the_document_says_so() {
    let schema = "{properties: {a: {type: string, nullable: true}, b: {nullable: true}, c: {type: string},
        d: {oneOf: [{type: integer}, {type: 'null'}]}, e: {enum: [x, null]}}}";
    let tool = post("/a", &body("application/json", &schema.replace('\n', "")));
    assert_eq!(tool.fields.iter().map(|field| field.nullable).collect::<Vec<_>>(), [true, true, false, true, true]);
}

#[test]
fn rules_hold_as_openapi_means_them_and_one_that_cannot_be_checked_blocks_nothing() {
    let schema =
        "{properties: {n: {type: number, minimum: 0, exclusiveMinimum: true}, s: {type: string, pattern: '(?!a)'}}}";
    let tool = post("/a", &body("application/json", schema));
    let accepts = |index: usize, given| tool.fields[index].read(&[], &given).is_ok();
    assert_eq!([accepts(0, json!(0)), accepts(0, json!(1)), accepts(1, json!("b"))], [false, true, true]);
}

#[test]
fn a_model_that_multiplies_at_each_level_stays_small() {
    let level = |at: usize| {
        let parts: Vec<_> = (0..30).map(|part| format!("p{part}: {{$ref: '#/s/L{}'}}", (at + 1) % 20)).collect();
        format!("  L{at}: {{type: object, properties: {{{}}}}}\n", parts.join(", "))
    };
    let levels: String = (0..20).map(level).collect();
    let text = format!("paths: {{/a: {{post: {{{}}}}}}}\ns:\n{levels}", body("application/json", "{$ref: '#/s/L0'}"));
    assert_eq!(import(&document(&text), "").tools[0].fields.len(), 30);
}

#[test]
fn only_files_beside_the_document_are_wanted() {
    let mut document = document(
        "paths:
  /a: {get: {parameters: [$ref: 'parts/p.yaml#/page']}}
  /b: {get: {parameters: [$ref: '../p.yaml#/page']}}
  /c: {get: {parameters: [$ref: 'https://other.test/docs/p.yaml#/page']}}",
    );
    let wanted = document.next_file().unwrap();
    assert_eq!(wanted.as_str(), "https://api.test/docs/parts/p.yaml");
    document.add_file(&wanted, Ok("page: {name: page, in: query, schema: {$ref: '#/n'}}\nn: {type: integer}".into()));
    assert_eq!(document.next_file(), None);
    let imported = import(&document, "");
    assert_eq!(fields(&imported.tools[0]), [("page", Kind::Integer, Need::Optional)]);
    assert_eq!(
        imported.skipped.iter().filter(|(_, reason)| reason.contains("outside the document's folder")).count(),
        2
    );
}

#[test]
fn an_operation_that_cannot_be_served_is_named_with_the_reason() {
    for (keys, reason) in [
        (
            body("application/x-www-form-urlencoded", "{required: [f], properties: {f: {format: binary}}}"),
            "not multipart",
        ),
        (body("multipart/form-data", "{format: binary}"), "doesn't name the field"),
        (body("application/xml", "{type: object}"), "application/xml"),
        (body("application/json", "{$ref: '#/gone'}"), "`#/gone`, which is not there"),
        ("parameters: [$ref: '#/paths/~1a/post/parameters/0']".into(), "circle"),
        ("security: [{unheard_of: []}]".into(), "unheard_of"),
        (
            format!("parameters: [{}]", (0..1001).map(|n| format!("{{name: p{n}, in: query}},")).collect::<String>()),
            "1000",
        ),
    ] {
        let skipped = import(&document(&format!("paths: {{/a: {{post: {{{keys}}}}}}}")), "").skipped;
        assert!(skipped[0].0 == "post_a" && skipped[0].1.contains(reason), "{skipped:?}");
    }
}

#[test]
fn a_reworded_nullable_field_is_still_asked_for_before_null_is_sent() {
    let tool = post("/a", &body("application/json", "{required: [due], properties: {due: {type: [string, 'null']}}}"));
    let text = "sources: [{openapi: a, overrides: {post_a: {parameters: [{name: due, description: The last day}]}}}]";
    let tools = crate::parse(text).unwrap().sources[0].adopt(vec![tool]).unwrap();
    assert_eq!(fields(&tools[0]), [("due", Kind::Text, Need::Recommended)]);
}

#[test]
fn every_option_that_is_offered_is_accepted() {
    for schema in [
        "{type: string, format: date, enum: [now, 1]}",
        "{type: boolean, enum: [0, 1, true, false]}",
        "{enum: [x, y], minLength: 3, pattern: '^z'}",
        "{type: integer, minimum: 5, enum: [1, '2', 2.5, true]}",
        "{allOf: [{type: integer}, {enum: [x, '1', 2]}]}",
        "{allOf: [{type: string}, {enum: [1, 2]}]}",
    ] {
        let tool = post("/a", &format!("parameters: [{{name: v, in: query, schema: {schema}}}]"));
        let field = &tool.fields[0];
        assert_eq!(field.options.len(), 2);
        assert!(field.options.iter().all(|option| field.read(&field.options, &option.value).is_ok()));
    }
}

#[test]
fn operations_that_share_an_id_are_numbered_in_order() {
    let paths: String = (0..3000).map(|at| format!("  /a{at}: {{$ref: '#/item'}}\n")).collect();
    let tools = import(&document(&format!("paths:\n{paths}item: {{get: {{operationId: x}}}}")), "").tools;
    assert_eq!([0, 1, 2999].map(|at| tools[at].name.as_str()), ["x", "x_2", "x_3000"]);
}

#[test]
fn a_servers_variables_are_not_filled_into_each_other() {
    let variables: Vec<_> = (0..40).map(|at| format!("v{at}: {{default: '{{v{0}}}{{v{0}}}'}}", at + 1)).collect();
    let text = format!("servers: [{{url: 'https://a.test/{{v0}}', variables: {{{}}}}}]", variables.join(", "));
    assert_eq!(document(&text).server(), "https://a.test/{v1}{v1}");
}

#[test]
fn a_large_part_that_many_operations_share_is_written_out_only_so_often() {
    let paths: String = (0..400).map(|at| format!("  /a{at}: {{$ref: '#/item'}}\n")).collect();
    let parameter = format!("{{name: v, in: query, schema: {{enum: [{}]}}}}", "x".repeat(200_000));
    let imported = import(&document(&format!("paths:\n{paths}item: {{get: {{parameters: [{parameter}]}}}}")), "");
    assert!((200..300).contains(&imported.tools.len()), "{}", imported.tools.len());
    assert_eq!(imported.tools.len() + imported.skipped.len(), 400);
    assert!(imported.skipped.iter().all(|(_, reason)| reason.contains("`include` fewer operations")));
}
