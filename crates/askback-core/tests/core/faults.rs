//! What is said of faulty files.

use askback_core::toolset::Toolset;
use serde_json::json;

use crate::{assert_fault, parse};

#[test]
fn faults_are_shown_together_with_their_lines_and_suggestions() {
    let text = "\
- name: create_vendor
  descripton: Créer
  type: record
  reply: \"Vendor '{{ vendor_nmae }}' created\"
  parameters: [{ name: vendor_name }]
";
    let expected = "\
error: `descripton` is not a key of a tool
 --> tools.yaml:2:3
  |
2 |   descripton: Créer
  |   ^^^^^^^^^^
  |
  = help: did you mean `description`?

error: `vendor_nmae` is not a parameter of `create_vendor`
 --> tools.yaml:4:22
  |
4 |   reply: \"Vendor '{{ vendor_nmae }}' created\"
  |                      ^^^^^^^^^^^
  |
  = help: did you mean `vendor_name`?";
    assert_eq!(parse(text).unwrap_err().to_string(), expected);
    assert_eq!(parse(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap_err().to_string(), expected);
}

#[test]
fn a_fault_in_data_from_a_program_names_its_pointer() {
    let faults = Toolset::from_value("api", json!([{"name": "t", "type": "recrod"}]), &|_| None).unwrap_err();
    assert!(faults.to_string().contains("in api/0/type"), "{faults}");
}

#[test]
fn each_fault_of_a_file_is_named_once() {
    for (text, expected) in [
        ("", "there are no tools"),
        ("hello", "must be a list or a mapping"),
        ("name: t\ntype: record", "start it with `- `"),
        ("- name: t\n\ttype: record", "not tabs"),
        ("- name: t\n  description: a: b", "in quotes"),
        ("- name: t\n  type: template\n  template: {{ a }}", "in quotes"),
        ("- {name: a, type: record}\n---\n- {name: b, type: record}", "one YAML document"),
        ("- {name: t, type: record}\n- {name: t, type: record}", "already a tool called `t`"),
        ("- {name: a b, type: record}", "can't be a tool's name"),
        ("- {nmae: t, type: record}", "did you mean `name`?"),
        ("- {name: t}", "needs `type`"),
        ("- {name: t, type: http}", "needs `request`"),
        ("```yaml\n- name: t\n```", "Markdown fence"),
        ("name:\u{a0}x\ntools: []", "no-break space"),
        ("// note\n{ \"tools\": []}", "starts with `#`"),
        ("- just words", "must be a mapping"),
        (&"[".repeat(40), "nests deeper"),
    ] {
        assert_fault(text, expected);
    }
}

#[test]
fn an_alias_bomb_is_refused() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    assert_fault(&format!("a0: &a0 [x]\n{}", String::from_iter((1..12).map(level))), "aliases expanded");
}

#[test]
fn each_fault_of_a_tool_is_named_once() {
    for (keys, expected) in [
        ("title: a, title: b", "`title` is given twice"),
        ("timeout: soon", "must be a number"),
        ("timeout: 0", "must be from"),
        ("threshold: 70", "must be from 0 to 1"),
        ("examples: [[a]]", "must be text"),
        ("template: x", "only for `type: template`"),
        ("read_only: true", "isn't read-only"),
        ("reply: '{{ amount'", "not valid Jinja"),
        ("reply: '{{ amount | uper }}'", "did you mean `upper`?"),
        ("reply: '{{ amount is defnied }}'", "did you mean `defined`?"),
        ("reply: '{{ user.id }}'", "only `request` and conditions see `user`"),
        ("reply: '{% include \"x\" %}'", "can't read other files"),
        ("checks: [{assert: result, field: amount, message: m}]", "only `reply` and `success` see `result`"),
        ("checks: [{assert: amount, field: amuont, message: m}]", "did you mean `amount`?"),
        ("checks: [{assert: '{{ amount }}', field: amount, message: m}]", "leave out the `{{`"),
        ("supports_elicitation: no, elicitation_config: {message: m, fields: [{field_name: f}]}", "never asks"),
        ("elicitation_config: {message: {template: '{{ f }}'}, fields: [{field_name: f}]}", "is its answer"),
    ] {
        assert_fault(&format!("- {{name: t, type: record, parameters: [{{name: amount}}], {keys}}}"), expected);
    }
}

#[test]
fn each_fault_of_a_parameter_is_named_once() {
    for (parameters, expected) in [
        ("{name: a}, {name: a}", "already a parameter called `a`"),
        ("{nmae: a}, {name: b, when: a}", "did you mean `name`?"),
        ("{name: a.b}", "can't be a parameter's name"),
        ("{name: a, type: str}", "did you mean `string`?"),
        ("{name: a, min_length: 1}", "did you mean `minLength`?"),
        ("{name: a, description: one, or two}", "holds a comma"),
        ("{name: a, format: datetime}", "did you mean `date-time`?"),
        ("{name: a, pattern: '('}", "unclosed group"),
        (r"{name: a, pattern: '\a'}", "not a usable regular expression"),
        ("{name: a, format: phone, default: none}", "breaks the parameter's own rules"),
        ("{name: a, minimum: 5, maximum: 2, default: 3}", "no value fits both"),
        ("{name: a, type: string, minimum: 5}", "does not apply to text"),
        ("{name: a, type: integer, default: many}", "must be a whole number"),
        ("{name: a, minimum: 1, default: 0}", "breaks the parameter's own rules"),
        ("{name: a, enum: [small, large], default: smal}", "did you mean `small`?"),
        ("{name: a, type: integer, enum: [1, two]}", "must be a whole number"),
        ("{name: a, enum: [1.10, 2]}", "may be text"),
        ("{name: a, enum: [x, x]}", "given twice"),
        ("{name: a, enum: []}", "no options"),
        ("{name: a, when: a}", "depends on `a` itself"),
        ("{name: a, properties: {city: {}}, required: [ctiy]}", "did you mean `city`?"),
        ("{name: a, properties: {city: {}}}, {name: b, when: a.ctiy}", "did you mean `a.city`?"),
        ("{name: a, items: {question: Q}}", "does nothing"),
    ] {
        assert_fault(&format!("- {{name: t, type: record, parameters: [{parameters}]}}"), expected);
    }
}

#[test]
fn a_circle_of_conditions_names_only_its_members() {
    let text = "- {name: t, type: record, parameters: [{name: a, when: b}, {name: b, when: a}, {name: c, when: a}]}";
    assert_eq!(parse(text).unwrap_err().count(), 2);
}

#[test]
fn each_fault_of_a_questions_field_is_named_once() {
    for (keys, expected) in [
        ("control_type: RADIO", "did you mean `RADIO_BUTTON`?"),
        ("control_type: COMBO_BOX", "needs `enum_values`"),
        ("control_type: TEXT_FIELD, enum_values: [a]", "shows no `enum_values`"),
        ("control_type: BOOLEAN_FIELD, field_type: string", "needs `field_type: boolean`"),
        ("enum_values: '{{ options }}'", "must be a JSON list"),
        ("description: {template: x, template_type: mustache}", "it is one of `jinja`"),
    ] {
        let config = format!("{{message: m, fields: [{{field_name: f, {keys}}}]}}");
        assert_fault(&format!("- {{name: t, type: record, elicitation_config: {config}}}"), expected);
    }
}

#[test]
fn a_repeated_question_needs_a_bounded_list_and_names_of_its_own() {
    let repeated = |parameters: &str, field: &str, rest: &str| {
        format!(
            "- {{name: t, type: record, parameters: [{parameters}], {rest}
  elicitation_config: {{for_each: all, message: m, fields: [{{field_name: a, {field}}}]}}}}"
        )
    };
    let all = "{name: all, maxItems: 3}";
    assert_fault(&repeated("{name: all, type: array}", "", ""), "a list with `maxItems`");
    assert_fault(&repeated("{name: al, maxItems: 3}", "", ""), "did you mean `al`?");
    assert_fault(&repeated(&format!("{all}, {{name: answers}}"), "", ""), "takes the name `answers`");
    assert_fault(&repeated(&format!("{all}, {{name: a_1}}"), "", ""), "takes the name `a_1`");
    assert_fault(&repeated(all, "control_type: PASSWORD_FIELD", ""), "can't be a secret");
    assert_fault(&repeated(all, "multiple: true", ""), "one of some options");
    assert_fault(&repeated(all, "", "reply: '{{ a }}',"), "`a` is not a parameter");
}
