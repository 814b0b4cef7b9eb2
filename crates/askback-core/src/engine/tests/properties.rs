//! Random tools and inputs, against an account of validity and sureness that shares no code with the engine.

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};
use serde_json::json;

use super::*;
use crate::{
    call::{Problem, Topic},
    engine::Ready,
};

const NAMES: [&str; 4] = ["a", "b", "c", "d"];
type IsValid = fn(&Value) -> bool;
const TYPES: [(&str, IsValid); 5] = [
    ("type: string", |value| value.as_str().is_some_and(|text| !text.trim().is_empty())),
    ("type: integer, minimum: 1", |value| value.as_i64().is_some_and(|number| number >= 1)),
    ("type: boolean", Value::is_boolean),
    ("type: string, format: email", |value| value == "a@b.example"),
    ("type: string, enum: [red, green]", |value| value == "red" || value == "green"),
];
const NEEDS: [&str; 5] =
    ["required: true", "required: true", "required: false", "recommended: true", "required: true, ask: always"];

/// Half are of the right type for their field, or few calls would get as far as a run.
fn values(kinds: [usize; 4]) -> impl Strategy<Value = Arguments> {
    let fitting = json!(["red", 3, true, "a@b.example", "green"]);
    let all = json!(["red", "GREEN", "a@b.example", "a@", "", " ", 0, 3, "3", 2.5, true, "no", null, [], {"x": 1}]);
    let pair = (0..NAMES.len(), prop::option::of(select(all.as_array().unwrap().clone())));
    let pair = pair.prop_map(move |(at, value)| (NAMES[at].to_owned(), value.unwrap_or(fitting[kinds[at]].clone())));
    prop::collection::vec(pair, 0..5).prop_map(Arguments::from_iter)
}

fn input(kinds: [usize; 4]) -> impl Strategy<Value = Input> {
    let values = || values(kinds);
    let confidence = || select(&[0.2, 0.69, 0.7, 0.95][..]);
    let act = prop::option::of(select(&[Act::Yes, Act::Yes, Act::No, Act::Skip, Act::Why, Act::DontKnow][..]));
    let words = (values(), confidence(), confidence(), act).prop_map(|(values, each, confidence, act)| Words {
        text: "...".into(),
        reading: Reading { confidence, act, ..reading(values.into(), each) },
    });
    prop_oneof![
            6 => words.prop_map(|words| Input::Message { arguments: Arguments::new(), words: Some(words) }),
            3 => values().prop_map(|arguments| Input::Message { arguments, words: None }),
            6 => (values(), select(&[FormKind::Own, FormKind::Prefilled, FormKind::NotPrefilled][..]))
    .prop_map(|(content, kind)| Input::Form { content, kind }),
            1 => select(vec![Input::Decline, Input::Cancel, Input::Unseen]),
        ]
}

/// Adds each field and value that this input vouches for, as loosely as the text that stands for it.
fn vouch(sure: &mut Vec<(String, String)>, input: &Input, shown: Option<&Question>) {
    let mut add = |name: &str, value: &Value| sure.push((name.to_owned(), loosely(value)));
    match input {
        Input::Form { content: given, .. } | Input::Message { arguments: given, words: None } => {
            given.iter().for_each(|(name, value)| add(name, value));
        }
        Input::Message { words: Some(Words { reading, .. }), .. } => {
            reading
                .values
                .iter()
                .filter(|found| found.confidence >= 0.7)
                .for_each(|found| add(&found.field, &found.value));
            // A yes also keeps a value that came back empty, which the question quotes.
            let came_back_empty = shown.and_then(Question::focus).filter(|_| reading.act == Some(Act::Yes));
            if let Some((entry, Some(Problem::CameBackEmpty { earlier, .. }))) =
                came_back_empty.map(|e| (e, &e.problem))
            {
                add(&entry.name, &earlier.replace("yes", "true").into());
            }
            if let Some(shown) = shown.filter(|shown| shown.topic == Topic::Review && reading.act == Some(Act::Yes)) {
                shown.fields.iter().for_each(|entry| entry.value.iter().for_each(|value| add(&entry.name, value)));
            }
        }
        _ => {}
    }
}

fn loosely(value: &Value) -> String {
    match value.as_str().map_or_else(|| value.to_string(), str::to_lowercase).as_str() {
        "no" | "0" => "false".into(),
        other => other.into(),
    }
}

#[test]
fn no_action_runs_with_a_missing_invalid_or_unsure_value() {
    let parameters = prop::array::uniform4((0..TYPES.len(), select(&NEEDS[..])));
    let cases = parameters.prop_flat_map(|parameters| {
        let kinds = parameters.map(|(kind, _)| kind);
        (Just(parameters), any::<bool>(), values(kinds), prop::collection::vec((input(kinds), 0..70_i64), 1..14))
    });
    let config = Config { cases: 1000, failure_persistence: None, ..Config::default() };
    let runs = std::cell::Cell::new(0);
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let result = runner.run(&cases, |(parameters, forms, first, inputs)| {
        let declared = NAMES
            .iter()
            .zip(parameters)
            .map(|(name, (kind, need))| format!("{{name: {name}, {}, {need}}}", TYPES[kind].0));
        let yaml = format!(
            "- {{name: t, type: record, timeout: 68, parameters: [{}]}}",
            declared.collect::<Vec<_>>().join(",")
        );
        let mut call = if forms { Scenario::with_forms(&yaml) } else { Scenario::in_words(&yaml) };
        let opening = Words { text: "...".into(), reading: reading(first.into(), 0.6) };
        call.input(Input::Message { arguments: Arguments::new(), words: Some(opening) });
        let mut sure = Vec::new();
        for (input, seconds) in inputs {
            let Some(Step::Ask(shown)) = &call.step else { break };
            vouch(&mut sure, &input, Some(shown));
            let is_refusal = seconds >= 68 || matches!(input, Input::Decline | Input::Cancel);
            call.wait(seconds).input(input);
            prop_assert!(!is_refusal || matches!(call.step, Some(Step::End(..))));
        }
        let Some(Step::Run(Ready { arguments, .. })) = &call.step else { return Ok(()) };
        runs.set(runs.get() + 1);
        prop_assert!(call.call.open_question().is_none() && call.call.weakest_confidence() >= 0.7);
        for (name, (kind, need)) in NAMES.iter().zip(parameters) {
            let Some(value) = arguments.get(*name) else {
                prop_assert!(!need.starts_with("required: true"), "{name} is missing");
                continue;
            };
            let is_optional_text_left_empty = kind == 0 && need == "required: false" && value.is_string();
            prop_assert!(TYPES[kind].1(value) || is_optional_text_left_empty, "{name} is invalid");
            prop_assert!(sure.contains(&(name.to_string(), loosely(value))), "nobody vouched for {name}");
        }
        Ok(())
    });
    result.unwrap();
    assert!(runs.get() > 100, "only {} cases got as far as a run", runs.get());
}
