//! What sound files load as.

use askback_core::toolset::{Ask, Control, Kind, Need, RepeatedTool, Toolset};
use serde_json::{Value, json};

use crate::{object, parse, tool};

const DEMO: &str = include_str!("../../../askback/assets/demo.yaml");
const ASK: &str = include_str!("../../../askback/assets/ask.yaml");

fn with_parameters(parameters: &str) -> std::sync::Arc<askback_core::toolset::Tool> {
    tool(&format!("- {{name: t, type: record, parameters: [{parameters}]}}"))
}

#[test]
fn the_starter_loads_with_no_environment() {
    let starter = Toolset::parse("tools.yaml", include_str!("../../../askback/assets/starter.yaml"), &|_| None);
    assert_eq!(starter.unwrap().tools.len(), 2);
}

#[test]
fn the_examples_in_the_manual_load() {
    let examples = include_str!("../../../../docs/toolsets.md").split("```yaml").skip(1);
    // A source needs I/O, so tests/python/manual loads that one.
    let examples = examples.filter(|rest| !rest.starts_with("\nsources:"));
    let names: Vec<_> = examples.map(|rest| tool(rest.split("```").next().unwrap()).name.clone()).collect();
    assert_eq!(
        names,
        [
            "create_vendor",
            "order_desk",
            "create_contract",
            "create_vendor",
            "update_ticket",
            "close_account",
            "pick_slot",
            "rate_talks"
        ]
    );
}

#[test]
fn the_published_schema_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../schema/toolset.json");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, format!("{:#}\n", Toolset::json_schema())).unwrap();
    }
    let published: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert!(published == Toolset::json_schema(), "run this test again with UPDATE_SCHEMA=1");
}

#[test]
fn editors_accept_sound_files_and_flag_unknown_keys() {
    let validator = jsonschema::validator_for(&Toolset::json_schema()).unwrap();
    let is_valid = |text: &str| validator.is_valid(&serde_saphyr::from_str(text).unwrap());
    assert!(is_valid(DEMO) && is_valid(ASK));
    assert!(!is_valid(&DEMO.replace("format:", "fromat:")));
}

#[test]
fn merging_keeps_the_order_and_refuses_a_repeated_name() {
    let merged = parse(DEMO).unwrap().merge(parse(ASK).unwrap()).unwrap();
    assert_eq!(
        Vec::from_iter(merged.tools.keys()),
        [
            "create_vendor",
            "create_contract",
            "create_user",
            "list_vendors",
            "list_contracts",
            "ask_user_question",
            "ask_user_questions"
        ]
    );
    assert_eq!(merged.merge(parse(ASK).unwrap()).unwrap_err(), RepeatedTool("ask_user_question".into()));
}

#[test]
fn the_demo_refuses_only_an_end_before_the_start() {
    let check = &parse(DEMO).unwrap().tools["create_contract"].checks[0].assert.clone();
    let fails = |end: Value| check.fails(&object(json!({"start_date": "2027-03-01", "end_date": end}))).unwrap();
    assert_eq!([json!(null), json!("2027-03-01"), json!("2027-02-28")].map(fails), [false, false, true]);
}

#[test]
fn a_question_takes_its_parameters_from_the_caller_and_its_fields_from_the_user() {
    let tool = tool(ASK);
    let fields = tool.fields.iter().map(|f| (f.name.as_str(), f.ask, f.need, f.elicited.as_ref().map(|e| e.control)));
    assert_eq!(
        Vec::from_iter(fields),
        [
            ("question", Ask::Never, Need::Required, None),
            ("options", Ask::Never, Need::Required, None),
            ("multiple", Ask::Never, Need::Required, None),
            ("user_choice", Ask::Always, Need::Optional, Some(Control::RadioButton)),
            ("user_answer", Ask::Always, Need::Optional, Some(Control::TextField)),
        ]
    );
    assert_eq!((tool.timeout.as_secs(), tool.read_only), (600, true));
}

#[test]
fn a_control_gives_its_field_a_type() {
    let tool = tool(
        "- name: t
  type: record
  parameters: [{name: n, type: integer}]
  elicitation_config:
    message: Plain {{ text }}
    fields:
      - {field_name: m, control_type: MULTI_SELECT, field_type: string, enum_values: [a, {value: b, label: Bee}]}
      - {field_name: d, control_type: DATE_PICKER}
      - {field_name: n, control_type: NUMBER_FIELD, required: true}
      - {field_name: b, control_type: BOOLEAN_FIELD}",
    );
    assert_eq!(
        Vec::from_iter(tool.fields.iter().map(|f| (f.kind, f.list, f.format.as_deref(), f.need))),
        [
            (Kind::Text, true, None, Need::Optional),
            (Kind::Text, false, Some("date"), Need::Optional),
            (Kind::Integer, false, None, Need::Required),
            (Kind::Boolean, false, None, Need::Optional),
        ]
    );
    assert_eq!(tool.fields[0].options[1].label, "Bee");
    assert_eq!(tool.question.as_ref().unwrap().render(&object(json!({}))).unwrap(), "Plain {{ text }}");
}

#[test]
fn the_schema_of_the_arguments_has_no_askback_keys() {
    let tool = with_parameters(
        "{name: a, required: true, ask: always, enum: [{value: 1, label: One}]},
         {name: o, required: [x], properties: {x: {question: X}, y: {required: true, minimum: 0}, z: }}",
    );
    let o = json!({"type": "object", "required": ["x", "y"], "properties": {"x": {}, "y": {"type": "number", "minimum": 0}, "z": {}}});
    let properties = json!({"a": {"type": "integer", "enum": [1]}, "o": o});
    assert_eq!(tool.schema, json!({"type": "object", "properties": properties, "required": ["a"]}));
}

#[test]
fn a_property_applies_only_when_its_object_does() {
    let tool = with_parameters("{name: a}, {name: b}, {name: o, when: a, properties: {x: {when: b}}}");
    let holds = |scope| tool.field("o.x").unwrap().when.as_ref().unwrap().holds(&object(scope)).unwrap();
    assert_eq!([json!({"a": 1}), json!({"b": 1}), json!({"a": 1, "b": 1})].map(holds), [false, false, true]);
}

#[test]
fn unquoted_scalars_keep_their_spelling_where_text_is_meant() {
    let tool =
        with_parameters("{name: a, type: string, enum: [no, yes, 1.10, 007, True, 1e3, 0x1F, 12:30], default: 1.10}");
    assert_eq!(tool.fields[0].schema["enum"], json!(["no", "yes", "1.10", "007", "True", "1e3", "0x1F", "12:30"]));
    assert_eq!(tool.fields[0].default, Some(json!("1.10")));
}

#[test]
fn an_untyped_default_keeps_its_zeros() {
    let tool = with_parameters("{name: a, default: 01234}, {name: b, default: 1.10}, {name: c, default: 5}");
    assert_eq!(json!(Vec::from_iter(tool.fields.iter().map(|field| &field.default))), json!(["01234", "1.10", 5]));
}

#[test]
fn yes_is_true_where_a_boolean_is_meant() {
    let tool = with_parameters("{name: a, type: boolean, required: yes, default: No}");
    assert_eq!((tool.fields[0].need, &tool.fields[0].default), (Need::Required, &Some(json!(false))));
}

#[test]
fn anchors_and_merge_keys_work() {
    let tool = with_parameters("&a {name: a, type: string, enum: [1.10]}, {<<: *a, name: b}");
    assert_eq!(tool.field("b").unwrap().options[0].value, "1.10");
}

#[test]
fn a_file_means_the_same_however_it_is_saved() {
    let data: Value = serde_saphyr::from_str(ASK).unwrap();
    let windows = format!("\u{feff}{}", ASK.replace('\n', "\r\n"));
    for text in [windows, data.to_string(), format!("{data:#}").replace("\n  ", "\n\t")] {
        assert_eq!(tool(&text).fingerprint, tool(ASK).fingerprint);
    }
    assert_eq!(Toolset::from_value("made", data, &|_| None).unwrap().tools[0].fingerprint, tool(ASK).fingerprint);
}

#[test]
fn the_fingerprint_follows_the_declaration_and_not_the_environment() {
    let fingerprint = |path: &str, base: &str| {
        let text = format!("- {{name: t, type: http, request: {{method: GET, url: '${{B}}/{path}'}}}}");
        Toolset::parse("", &text, &|_| Some(base.to_owned())).unwrap().tools[0].fingerprint.clone()
    };
    assert_eq!(fingerprint("x", "http://a.test"), fingerprint("x", "http://b.test"));
    assert_ne!(fingerprint("x", "http://a.test"), fingerprint("y", "http://a.test"));
}

#[test]
fn a_tool_knows_whether_its_threshold_was_declared() {
    let is_declared = |text: &str| tool(text).threshold_declared;
    assert!(!is_declared("[{name: a, type: record}]"));
    assert!(is_declared("[{name: a, type: record, threshold: 0.7}]"));
    assert!(is_declared("{threshold: 0.7, tools: [{name: a, type: record}]}"));
}

#[test]
fn a_tool_without_a_threshold_takes_the_files() {
    let toolset = parse("{threshold: 0.9, tools: [{name: a, type: record}, {name: b, type: record, threshold: 0.5}]}");
    assert_eq!(Vec::from_iter(toolset.unwrap().tools.values().map(|tool| tool.threshold)), [0.9, 0.5]);
}

#[test]
fn options_are_alike_whether_declared_or_made_at_run_time() {
    let entries = json!(["a", {"label": "B", "description": "The second"}, {"value": "c", "label": "C"}]);
    let declared = tool(&format!("- {{name: t, type: record, parameters: [{{name: p, enum: {entries}}}]}}"));
    let made = askback_core::value::options_from(entries).unwrap();
    assert_eq!(declared.fields[0].options, made);
    let expected = json!([
        {"value": "a", "label": "a"},
        {"value": "B", "label": "B", "description": "The second"},
        {"value": "c", "label": "C"},
    ]);
    assert_eq!(json!(made), expected);
}

#[test]
fn a_type_that_is_listed_twice_is_advertised_once() {
    let schema = with_parameters("{name: a, type: [string, 'null', string]}").schema_for_callers();
    assert_eq!(schema["properties"]["a"]["type"], json!(["string", "null"]));
}

#[test]
fn a_default_is_held_to_the_same_formats_as_an_answer() {
    assert_eq!(with_parameters("{name: a, format: time, default: '09:30'}").fields[0].default, Some(json!("09:30")));
}
