//! What templates print, and when expressions hold.

use askback_core::template::{Expression, Scope, Template};
use askback_core::toolset::{Action, LoadOptions, Toolset};
use serde_json::{Value, json};

use crate::object;

fn render(source: &str, scope: Value) -> String {
    Template::new(source).unwrap().render(&object(scope)).unwrap()
}

fn evaluate(source: &str, scope: Value) -> Value {
    Template::new(source).unwrap().evaluate(&object(scope)).unwrap()
}

#[test]
fn absent_values_and_nulls_print_as_nothing() {
    assert_eq!(
        render(
            "[{{ a.strip() }}{{ a }}{{ b }}{{ a.x }}{{ b | upper }}{{ c.x }}]",
            json!({"b": null, "c": {"x": null}})
        ),
        "[]"
    );
}

#[test]
fn an_absent_parameter_named_like_a_function_prints_as_nothing() {
    assert_eq!(render("[{{ range }}]", json!({})), "[]");
}

#[test]
fn values_print_as_people_write_them() {
    let scope = json!({"a": true, "b": 5.0, "c": 2.5, "d": ["x", 1], "e": {"k": false, "l": [1, 2]}});
    assert_eq!(render("{{a}}|{{b}}|{{c}}|{{d}}|{{e}}", scope), "true|5|2.5|x, 1|k: false, l: (1, 2)");
}

#[test]
fn a_value_is_neither_escaped_nor_rendered_again() {
    assert_eq!(render("{{ a }}", json!({"a": "<b>{{ 7 * 7 }}&"})), "<b>{{ 7 * 7 }}&");
}

#[test]
fn a_template_is_given_each_name_that_it_reads_however_it_reads_it() {
    let scope = json!({"a": " abc ", "b": {"list": [1, 2, 3]}, "c": "b", "self": "s", "loop": "l"});
    for (source, paths, text) in [
        ("{{ a[1:3] }}", "a", "ab"),
        ("{{ b.list[:2] }}", "b.list", "1, 2"),
        ("{{ a.strip()[::-1] }}", "a", "cba"),
        ("{{ b.get('list') }}", "b", "1, 2, 3"),
        ("{% set a = a | trim %}{{ a }}", "a", "abc"),
        ("{% set a %}[{{ a }}]{% endset %}{{ a }}", "a", "[ abc ]"),
        ("{% set x | replace('x', c) %}x{% endset %}{{ x }}", "c", "b"),
        ("{% with a = a | trim %}{{ a }}{% endwith %}", "a", "abc"),
        ("{% with c = 1 %}{% endwith %}{{ c }}", "c", "b"),
        ("{% filter replace('x', c) %}x{% endfilter %}", "c", "b"),
        ("{% if not a %}{% set c = 1 %}{% endif %}{{ c[:1] }}", "a c", "b"),
        (
            "{% if not a %}{% set x = 1 %}{% elif c %}{% set x = 2 %}{% else %}{% set x = 3 %}{% endif %}{{ x }}",
            "a c",
            "2",
        ),
        ("{% for c in [1] %}{{ c }}{{ loop.index }}{% else %}{{ a }}{% endfor %}{{ c }}", "a c", "11b"),
        ("{% for x in [1, 2] if loop == 'l' %}{{ x }}{% endfor %}{{ self }}", "loop self", "12s"),
        ("{% set n = namespace(x=0) %}{% for y in range(3) %}{% set n.x = y %}{% endfor %}{{ n.x }}", "", "2"),
        ("{% set x = 1 %}{% macro m(y=c) %}{{ x }}{{ y }}{{ a[1] }}{% endmacro %}{{ m() }}{{ x }}", "a c", "1ba1"),
        ("{% macro m(c) %}{{ caller(c) }}{% endmacro %}{% call(x) m(1) %}{{ x }}{{ c[:1] }}{% endcall %}", "c", "1b"),
        ("{% block one %}{{ c[:1] }}{% endblock %}", "c", "b"),
    ] {
        let read: Vec<_> = Template::new(source).unwrap().paths().iter().cloned().collect();
        assert_eq!((read.join(" ").as_str(), render(source, scope.clone()).as_str()), (paths, text), "{source}");
    }
}

#[test]
fn a_slice_counts_in_a_value_and_in_a_condition() {
    assert_eq!(evaluate("{{ iban[:2] }}", json!({"iban": "DE89"})), json!("DE"));
    let is_abroad = Expression::new("iban[:2] != 'GB'").unwrap();
    let holds = |scope| is_abroad.holds(&object(scope)).unwrap();
    assert_eq!([json!({"iban": "DE89"}), json!({"iban": "GB29"}), json!({})].map(holds), [true, false, false]);
}

#[test]
fn a_slice_of_an_absent_value_is_absent_and_other_brackets_stay_as_they_are() {
    let scope = json!({"b": {"x": null}, "n": [1, 2, 3], "none_left": []});
    assert_eq!(render("<{{ a[:2] ~ b.x[1:] }}{% for x in a[:2] %}?{% endfor %}>", scope.clone()), "<>");
    for (source, value) in [
        ("{{ b.x[:2] }}", json!(null)),
        ("{{ a[:2] if a else 'other' }}", json!("other")),
        ("{{ none_left[:2] }}", json!([])),
        ("{{ [{'k': n[n[1:][0]:]}, 'x[:1]'] }}", json!([{"k": [3]}, "x[:1]"])),
    ] {
        assert_eq!(evaluate(source, scope.clone()), value, "{source}");
    }
}

#[test]
fn python_methods_work() {
    assert_eq!(render("{{ a.strip().upper() }}", json!({"a": " x "})), "X");
}

#[test]
fn tojson_gives_json() {
    let list = json!(["it's \"so\"", null, true]);
    assert_eq!(serde_json::from_str::<Value>(&render("{{ a | tojson }}", json!({"a": list}))).unwrap(), list);
}

#[test]
fn only_a_lone_expression_keeps_its_type() {
    assert_eq!(evaluate("{{- [a + 1, {'k': none}] -}}\n", json!({"a": 1})), json!([2, {"k": null}]));
    assert_eq!(evaluate("{{ a }}{{ a }}", json!({"a": 1})), json!("11"));
}

#[test]
fn a_value_made_from_an_absent_one_is_absent() {
    for source in [
        "{{ a }}",
        "{{ a.b }}",
        "{{ a[:2] }}",
        "{{ a | int }}",
        "{{ a * 100 }}",
        "{{ a | upper }}",
        "{{ a | round }}",
        "{{ a | length }}",
        "{{ a | join }}",
        "{{ a | float }}",
        "{{ a.strip() }}",
    ] {
        assert_eq!(evaluate(source, json!({})), Value::Null, "{source}");
    }
}

#[test]
fn a_wrong_type_is_an_error_even_beside_an_absent_value() {
    assert!(Template::new("{{ (a or 1) + b }}").unwrap().evaluate(&object(json!({"b": "x"}))).is_err());
}

#[test]
fn built_in_functions_are_not_reads() {
    let template = Template::new("{% for i in range(n) %}{{ i }}{{ a.b }}{% endfor %}").unwrap();
    assert_eq!(Vec::from_iter(template.reads()), ["a", "n"]);
}

#[test]
fn runaway_templates_are_stopped() {
    for source in [
        "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
        "{{ 'x' * 90000000 }}",
        "{{ '{:>99999999999}'.format(1) }}",
        "{{ ('{0}' * 999999).format('x' * 999999) }}",
        "{% for a in range(99) %}{{ 'x' * 99999 }}{% endfor %}",
        "{% set n = namespace(s='x') %}{% for a in range(60) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
        "{% set n = namespace(s=[]) %}{% for a in range(60) %}{% set n.s = [n.s, n.s] %}{% endfor %}{{ n.s }}",
        "{% set n = namespace(s=[]) %}{% for a in range(60) %}{% set n.s = [n.s, n.s] %}{% endfor %}{{ n.s ~ '' }}",
        "{% set n = namespace(s=[0]) %}{% for a in range(60) %}{% set n.s = n.s + n.s %}{% endfor %}",
        "{{ ''.join(['x' * 99999] * 99999) }}",
        "{{ ('%(a)s' * 99999) | format(a='x' * 99999) }}",
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
    ] {
        assert!(Template::new(source).unwrap().render(&object(json!({}))).is_err(), "{source}");
    }
}

#[test]
fn paying_for_a_value_leaves_it_as_it_is() {
    for (source, expected) in [
        ("{% set a, b = 1, 2 + 3 -%} {{ a }}{{ b }}", "15"),
        ("{% set (a, b) = [1, 2] %}{{ b }}", "2"),
        (
            "{% set n = namespace(s=[], t=0) %}{% for a in range(3) %}{% set n.s = n.s + [a] %}{% endfor %}{{ n.s }}",
            "0, 1, 2",
        ),
        ("{% set a = absent['b'] if true else [] %}{{ a is defined }}", "false"),
        ("{% set a | indent(width=1 + 1) %}b\nc{% endset %}{{ a }}", "b\n  c"),
        (
            "{{ '%s of %d' | format('one', 2) }} {{ '%(a)s' | format(a=3) }} {{ '-'.join(['a', 'b']) }}",
            "one of 2 3 a-b",
        ),
    ] {
        assert_eq!(Template::new(source).unwrap().render(&object(json!({}))).unwrap(), expected, "{source}");
    }
}

#[test]
fn an_error_quotes_no_value() {
    let error = Template::new("{{ a + 1 }}").unwrap().render(&object(json!({"a": "hunter2"}))).unwrap_err();
    assert_eq!(error.to_string(), "invalid operation on line 1 of the template");
}

#[test]
fn a_comparison_with_an_absent_value_is_false_and_the_rest_still_counts() {
    let scope = object(json!({"urgent": true, "n": 2, "void": null}));
    for (source, expected) in [
        ("amount > 1000", false),
        ("amount < 1000", false),
        ("amount != 1", false),
        ("void < 1", false),
        ("amount * 2 < 1", false),
        ("amount in [1]", false),
        ("address.city == 'x'", false),
        ("amount.startswith('x')", false),
        ("amount > 1000 or urgent", true),
        ("not (amount > 1000)", true),
        ("(amount > 1 or n == 2) and (urgent)", true),
        ("urgent or n == 1 and amount", true),
        ("not urgent or n == 1", false),
        ("(n + 1) * (n + 1) == 9", true),
        ("amount is not defined and n not in [1]", true),
        ("amount | default(0) < 5", true),
        ("false or true if n == 1 else false", false),
    ] {
        assert_eq!(Expression::new(source).unwrap().holds(&scope), Ok(expected), "{source}");
    }
}

#[test]
fn an_expression_is_one_expression() {
    for source in ["", "a }}{{ b", "a %}x{% if b", "a }}", "{{ a }}", "a -"] {
        assert!(Expression::new(source).is_err(), "{source}");
    }
}

#[test]
fn a_parameter_may_be_named_like_a_word_of_jinjas() {
    let template = Template::new("{{ from }} {{ in | upper }} {{ range }}{{ dict(with=for).with }}").unwrap();
    assert_eq!(Vec::from_iter(template.reads()), ["for", "from", "in", "range"]);
    assert_eq!(template.render(&object(json!({"from": "a", "in": "b", "range": "c", "for": "d"}))).unwrap(), "a B cd");
}

#[test]
fn a_function_is_called_even_if_a_parameter_has_its_name() {
    assert_eq!(render("{{ range(2) }}", json!({"range": "wide"})), "0, 1");
}

#[test]
fn each_toolset_has_the_work_limit_that_it_was_loaded_with() {
    let file = "- {name: t, type: template, template: \"{{ 'x' * 200000 }}\", confirm: \"'x' * 200000 == ''\"}";
    let small = Toolset::parse_with("tools.yaml", file, &|_| None, LoadOptions { template_work: 1000 }).unwrap();
    let usual = Toolset::parse("tools.yaml", file, &|_| None).unwrap();
    let finishes = |toolset: &Toolset| {
        let tool = &toolset.tools[0];
        let Action::Template(template) = &tool.action else { panic!("not a template") };
        [template.render(&Scope::new()).is_ok(), tool.confirm.as_ref().unwrap().holds(&Scope::new()).is_ok()]
    };
    assert_eq!([finishes(&small), finishes(&usual)], [[false; 2], [true; 2]]);
}
