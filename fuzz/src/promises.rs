//! What must be true of every step of the engine, judged by what the user was shown and what they sent.

use std::borrow::Cow;

use askback_core::{
    call::Medium,
    call::{Call, Consent},
    engine::{self, Capabilities, Input, Ready},
    question::Question,
    reading::Act,
    toolset::{Field, Need, Tool},
    value,
    value::Arguments,
};
use serde_json::Value;

/// Whether `input` is an explicit yes in words or in a form. What a page holds can't be read back.
pub fn is_yes(input: &Input, question: &Question, capabilities: Capabilities) -> bool {
    match input {
        Input::Form { content, .. } => consents(content, question),
        Input::Message { words: Some(words), .. } | Input::WordsBesideForm { words, .. } => {
            words.reading.act == Some(Act::Yes) && !capabilities.through_model && question.medium != Medium::Page
        }
        _ => false,
    }
}

pub fn consents(content: &Arguments, question: &Question) -> bool {
    content.get(&question.consent).and_then(value::yes_or_no) == Some(true)
}

pub fn check_question(question: &Question) {
    assert!(!question.in_words().trim().is_empty());
    assert!(question.medium == Medium::Page || !question.wants_secret(), "a secret is asked for off the page");
    question.reason_for_page();
    question.fields.iter().for_each(|entry| drop((question.wording(entry), entry.refusal(question.language))));
}

/// `approved` is the last question that asked for approval and got a yes.
pub fn check_run(tool: &Tool, call: &Call, ready: &Ready, approved: Option<&Question>) {
    let arguments = &ready.arguments;
    let threshold = if ready.is_guess && tool.read_only { 0.5 } else { tool.threshold };
    assert!(call.understanding.confidence() >= threshold, "an unsure call runs");
    let needs_approval = matches!(call.consent, Consent::NeededToRepeat { .. })
        || tool.confirm.as_ref().is_some_and(|rule| rule.may_hold(arguments));
    let approved = needs_approval.then(|| approved.expect("it runs with no approval"));
    // The answers to a repeated question are rearranged into a list.
    let is_as_declared = matches!(engine::shaped(tool, call), Ok(Cow::Borrowed(_)));
    for field in tool.fields.iter().filter(|field| field.elicited.is_none() || is_as_declared) {
        let Some(given) = value::at(arguments, &field.path) else {
            let is_needed = field.need == Need::Required && field.when.is_none() && !field.sensitive;
            assert!(!is_needed, "it runs without `{}`", field.name);
            continue;
        };
        assert!(!field.sensitive, "the arguments hold the secret `{}`", field.name);
        let known = call.state(&field.name).known();
        assert!(known.is_none_or(|known| known.confidence >= threshold), "`{}` is unsure", field.name);
        // With `choices`, the field holds a name and the arguments hold what it stands for.
        if field.lookup.is_none() {
            assert!(
                (given.is_null() && field.nullable) || is_valid(field, given),
                "`{}` is {given}, against {}",
                field.name,
                field.schema
            );
            let shown = approved.map(|question| question.fields.iter().find(|entry| entry.name == field.name));
            let shown = shown.map(|entry| entry.and_then(|entry| entry.value.as_ref()));
            assert!(shown.is_none_or(|shown| shown == Some(given)), "`{}` was not approved as {given}", field.name);
        }
    }
    assert!(!tool.checks.iter().any(|check| {
        let applies = tool.field(&check.field).is_some_and(|field| field.when.is_none() && !field.sensitive);
        applies && is_as_declared && check.assert.fails(arguments) == Ok(true)
    }));
}

/// By a validator that askback has not set up. Its `time`, `email` and `phone` are askback's own, so they pass.
fn is_valid(field: &Field, given: &Value) -> bool {
    let options = jsonschema::options().should_validate_formats(true);
    let options = ["time", "email", "phone"].into_iter().fold(options, |all, name| all.with_format(name, |_| true));
    let validator = options.with_pattern_options(jsonschema::PatternOptions::regex()).build(&field.schema);
    validator.is_ok_and(|validator| validator.is_valid(given))
}
