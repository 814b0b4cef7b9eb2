//! When a condition is certainly false, so that nobody need approve.

use askback_core::template::Expression;
use serde_json::{Value, json};

use crate::object;

#[track_caller]
fn assert_may_hold(scope: Value, sources: &[&str]) {
    let scope = object(scope);
    for source in sources {
        assert!(Expression::new(source).unwrap().may_hold(&scope), "{source}");
    }
}

#[track_caller]
fn assert_certainly_false(scope: Value, sources: &[&str]) {
    let scope = object(scope);
    for source in sources {
        assert!(!Expression::new(source).unwrap().may_hold(&scope), "{source}");
    }
}

/// What is undecided may hold, and so may its opposite.
#[track_caller]
fn assert_undecided(scope: Value, sources: &[&str]) {
    for source in sources {
        assert_may_hold(scope.clone(), &[source, &format!("not ({source})")]);
    }
}

/// Each is false for `small_values`.
const NEEDING_VALUES: &[&str] = &[
    "price * quantity > 1000",
    "amount | int > 1000",
    "(amount - 1) | float",
    "items | length > 3",
    "currency != 'USD'",
    "currency == 'EUR'",
    "currency in ['EUR', 'GBP']",
    "currency not in ['USD']",
    "'EU' in currency",
    "not (amount < 5)",
    "iban[:2] == 'DE'",
    "name.startswith('x')",
    "name | lower == 'root'",
    "name ~ '!' == 'x!'",
    "address.country == 'US'",
    "address['country'] == 'US'",
    "address.get('country') == 'US'",
    "amount > quantity",
    "5 < amount < 10",
    "(amount if price else 0) > 3",
    "(0 if amount < 5 else 9) > 3",
    "amount is gt 5",
    "amount is not in [1]",
    "amount is even",
    "name is startingwith 'x'",
    "[amount, 2] | max > 5",
    "[amount, 2] | sum > 5",
    "items[0].price > 5",
    "items | map(attribute='price') | sum > 1000",
    "items | selectattr('price', 'gt', 1000) | list",
    "amount in range(5, 9)",
];

fn small_values() -> Value {
    json!({
        "price": 5, "quantity": 2, "amount": 1, "items": [{"price": 1}], "currency": "USD", "iban": "GB29",
        "name": "Ada", "address": {"country": "GB"},
    })
}

#[test]
fn a_condition_with_all_its_values_is_decided() {
    assert_certainly_false(small_values(), NEEDING_VALUES);
    assert_may_hold(small_values(), &["price * quantity == 10", "0 < amount <= 1", "'country' in address"]);
}

#[test]
fn a_condition_that_needs_an_absent_value_is_undecided() {
    assert_undecided(json!({"price": 50000}), NEEDING_VALUES);
}

#[test]
fn a_null_is_as_undecided_as_an_absent_value() {
    let mut scope = small_values();
    scope.as_object_mut().unwrap().values_mut().for_each(|value| *value = Value::Null);
    scope["price"] = json!(50000);
    assert_undecided(scope, NEEDING_VALUES);
}

#[test]
fn a_value_that_is_absent_inside_another_is_undecided() {
    let sources = [
        "address.country == 'US'",
        "address.get('country') == 'US'",
        "address.country[:1] == 'U'",
        "address.floor | int > 3",
        "items | map(attribute='price') | sum > 1000",
        "items | map(attribute='price') | max > 1000",
        "items | selectattr('price', 'gt', 1000) | list | length > 0",
        "items[5].price > 5",
    ];
    assert_undecided(json!({"address": {}, "items": [{"price": 1}, {}]}), &sources);
    let nulls = json!({"address": {"country": null, "floor": null}, "items": [{"price": 1}, {"price": null}]});
    assert_undecided(nulls, &sources);
}

#[test]
fn a_comparison_of_different_types_is_undecided() {
    assert_undecided(
        json!({"amount": "5000", "limit": "600", "force": "true", "items": [{"price": "5"}]}),
        &[
            "amount > 1000",
            "1000 >= amount",
            "amount == 5000",
            "amount in [5000]",
            "amount * 2 < 1000",
            "amount > limit",
            "force == true",
            "items | selectattr('price', 'lt', 10) | list",
        ],
    );
}

#[test]
fn values_of_one_type_are_compared() {
    assert_certainly_false(
        json!({"amount": "500", "day": "2027-03-01", "rate": 2.5, "tags": ["a", null], "labels": {"a": null}}),
        &["amount | int > 1000", "day > '2027-10-01'", "rate > 3", "'b' in tags", "'b' in labels", "tags | length > 2"],
    );
}

#[test]
fn a_condition_that_fails_is_undecided() {
    assert_undecided(json!({"name": "Ada", "n": 0}), &["name + 1 > 5", "1 // n > 5", "('x' * 90000000) == name"]);
}

#[test]
fn an_author_can_provide_for_an_absent_value() {
    let sources = [
        "force",
        "address.is_abroad",
        "amount is defined",
        "amount is not none",
        "amount != none",
        "amount is defined and amount > 5",
        "amount and amount > 5",
        "amount | default(0) > 5",
        "(amount or 0) > 5",
        "(amount if amount else 0) > 5",
        "address.country | default('US') != 'US'",
        "items | default([]) | length > 3",
        "lines | map(attribute='price') | map('default', 0) | sum > 5",
        "lines | selectattr('urgent') | list",
    ];
    assert_certainly_false(json!({"lines": [{}]}), &sources);
    assert_certainly_false(json!({"lines": [{"price": null}], "amount": null, "address": {"country": null}}), &sources);
    assert_may_hold(json!({}), &["not dry_run", "amount is none", "amount is undefined", "amount | default(9) > 5"]);
}

#[test]
fn providing_for_one_value_leaves_another_undecided() {
    assert_undecided(json!({}), &["[price | default(0), fee] | sum > 5", "(price or fee) > 5"]);
}

#[test]
fn a_false_part_decides_an_and_but_not_an_or() {
    let scope = json!({"n": 1, "name": "Ada"});
    assert_certainly_false(scope.clone(), &["n > 5 and amount > 5", "name + 1 > 5 and n > 5", "not (amount > 5 or n)"]);
    assert_undecided(scope, &["n > 5 or amount > 5", "n < 5 and amount > 5"]);
}

#[test]
fn an_absent_value_is_none_in_every_condition() {
    assert_eq!(Expression::new("amount is none").unwrap().holds(&object(json!({}))), Ok(true));
}

#[test]
fn an_attribute_may_be_named_like_an_operator() {
    assert_certainly_false(json!({"filter": {"or": 1, "in": 2}}), &["filter.or > filter.in"]);
}
