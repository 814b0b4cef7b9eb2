//! What a transcript keeps of a call's question and answers, once its form is gone.

use serde_json::Value;

use crate::{
    call::{Medium, Source},
    language::Language,
    outcome::Done,
    question::Question,
    records,
    toolset::{ANSWERS, Ask, Field, Tool},
    value,
};

/// A value that the user's answers settled.
#[derive(Debug, PartialEq)]
pub struct Settled {
    /// The field's name.
    pub name: String,
    /// Its name for people.
    pub title: String,
    /// As a person would say it.
    pub value: String,
}

/// The values that a call ran with, if the user was asked anything.
pub fn settled_values(tool: &Tool, done: &Done, language: Language) -> Vec<Settled> {
    if !done.answered_form && done.provenance.values().all(|from| from.source != Source::FollowUp) {
        return Vec::new();
    }
    let mut arguments = done.arguments.clone();
    let mut fields = None;
    if tool.shaping.for_each.is_some() {
        // The fields of a repeated question find their answers by place, and the action had them as a list.
        let answers = arguments.shift_remove(ANSWERS).unwrap_or_default();
        fields = tool.shaping.fields(&tool.fields, arguments.clone()).ok().flatten();
        let by_place = value::items(&answers).iter().enumerate().map(|(at, answer)| (at.to_string(), answer.clone()));
        arguments.insert(ANSWERS.into(), Value::Object(by_place.collect()));
    }
    let fields = fields.as_deref().unwrap_or(&tool.fields);
    let mut settled = Vec::new();
    for item in fields.chunk_by(|one, next| one.item().is_some() && one.item() == next.item()) {
        let answered = item.iter().filter(|field| field.ask != Ask::Never);
        let answered = answered.filter_map(|field| Some((field, value::at(&arguments, &field.path)?)));
        for (at, (field, given)) in answered.enumerate() {
            // An answer in the user's own words stands under its question, when no option was picked.
            let titled: &Field = if at == 0 { &item[0] } else { field };
            let value = match done.labels.get(&field.name) {
                Some(label) => label.clone(),
                None if field.has_rows() => records::lines(given, &field.schema, language).join("\n"),
                None => value::shown(given, &field.options),
            };
            settled.push(Settled { name: field.name.clone(), title: titled.title.clone(), value });
        }
    }
    settled
}

/// The words of a form that is itself a question, such as one that a model wrote, with a line for each of its items.
pub fn wording(tool: &Tool, question: &Question) -> Option<String> {
    if !question.scripted || question.medium == Medium::Words {
        return None;
    }
    if tool.shaping.for_each.is_none() {
        return Some(question.heading_in_words());
    }
    let items = question.fields.iter().filter(|entry| !entry.own_answer && !entry.fixed);
    Some(items.map(|entry| entry.title.as_str()).collect::<Vec<_>>().join("\n"))
}
