//! A tool's `translations`: checking them, and putting their words in the place of the tool's own.

use std::{collections::HashMap, sync::Arc};

use indexmap::IndexMap;

use super::{Action, Choice, Field, Tool, Toolset};
use crate::{
    declaration::{self, Names, ParameterTranslation, Pointer, Report},
    language::Language,
    template::Template,
    text::quoted,
    value,
};

/// A tool's words in other languages.
#[derive(Clone, Debug, Default)]
pub struct Translations(HashMap<Language, Arc<Translation>>);

#[derive(Debug)]
struct Translation {
    title: Option<String>,
    description: Option<String>,
    reply: Option<Template>,
    parameters: IndexMap<String, ParameterTranslation>,
}

impl Tool {
    /// This tool as a user of `language` sees it. Only its words differ.
    pub fn in_language(self: &Arc<Self>, language: Language) -> Arc<Self> {
        let mut tool = self.clone();
        if let Some(translation) = self.translations.0.get(&language) {
            let tool = Arc::make_mut(&mut tool);
            replace(&mut tool.title, &translation.title);
            replace(&mut tool.description, &translation.description);
            tool.reply = translation.reply.clone().or(tool.reply.take());
            translation.reword(&mut tool.fields);
        }
        if let Action::ListRecords(list) = &self.action
            && let Some(translation) = list.translations.0.get(&language)
            && let Action::ListRecords(list) = &mut Arc::make_mut(&mut tool).action
        {
            translation.reword(&mut list.fields);
        }
        tool
    }
}

impl Toolset {
    /// This toolset as a user of `language` sees it.
    pub fn in_language(self: &Arc<Self>, language: Language) -> Arc<Self> {
        let mut toolset = self.clone();
        if self.tools.values().any(|tool| tool.translations.0.contains_key(&language)) {
            Arc::make_mut(&mut toolset).tools.values_mut().for_each(|tool| *tool = tool.in_language(language));
        }
        toolset
    }
}

impl Translation {
    fn reword(&self, fields: &mut [Field]) {
        self.reword_within("", fields);
    }

    /// A column is named after its table, as in `lines.price`.
    fn reword_within(&self, prefix: &str, fields: &mut [Field]) {
        for field in fields {
            let name = format!("{prefix}{}", field.name);
            self.reword_within(&format!("{name}."), &mut field.columns);
            let Some(words) = self.parameters.get(&name) else { continue };
            replace(&mut field.title, &words.title);
            replace(&mut field.description, &words.description);
            if let Some(question) = &words.question {
                field.question = Some(question.trim().to_owned());
            }
            // A field of `elicitation_config` shows its label in the place of a description.
            if let Some(elicited) = field.elicited.as_mut().filter(|_| words.description.is_some()) {
                elicited.label = None;
            }
            field.options = relabelled(&field.options, words);
        }
    }
}

fn replace(own: &mut String, translated: &Option<String>) {
    if let Some(translated) = translated {
        translated.trim().clone_into(own);
    }
}

fn relabelled(options: &[Choice], words: &ParameterTranslation) -> Vec<Choice> {
    let mut options = options.to_vec();
    for option in &mut options {
        let label = words.options.as_ref().and_then(|labels| labels.get(&value::text(&option.value)));
        replace(&mut option.label, &label.cloned());
    }
    options
}

/// The translations that are `declared` for a tool that has its fields.
pub(super) fn compile(
    tool: &Tool,
    declared: &declaration::Tool,
    names: &Names,
    at: &Pointer,
    report: &mut Report,
) -> Translations {
    let mut translations = HashMap::new();
    for (code, declared) in declared.translations.iter().flatten() {
        let at = at.join(code);
        let Some(language) = Language::all().find(|language| language.code() == code) else {
            let fault = report.fault(&at, format!("`{code}` is not one of askback's languages")).on_key();
            fault.help(format!("the languages are {}", quoted(Language::codes())));
            continue;
        };
        let parameters = declared.parameters.clone().unwrap_or_default();
        for (name, words) in &parameters {
            check_parameter(tool, name, words, &at.join("parameters").join(name), report);
        }
        let reply =
            declared.reply.as_ref().and_then(|reply| names.with("result").template(reply, &at.join("reply"), report));
        let (title, description) = (declared.title.clone(), declared.description.clone());
        translations.insert(language, Arc::new(Translation { title, description, reply, parameters }));
    }
    Translations(translations)
}

fn check_parameter(tool: &Tool, name: &str, words: &ParameterTranslation, at: &Pointer, report: &mut Report) {
    let as_column =
        |field: &'_ Field| name.strip_prefix(&field.name)?.strip_prefix('.').filter(|key| field.column(key).is_some());
    let column = tool.fields.iter().find_map(|field| field.column(as_column(field)?));
    let Some(field) = tool.field(name).or(column) else {
        let known = || tool.fields.iter().map(|field| field.name.as_str());
        let fault = report.fault(at, format!("`{name}` is not a parameter of `{}`", tool.name)).on_key();
        fault.suggest(name, known());
        if !tool.fields.is_empty() {
            fault.help(format!("its parameters are {}", quoted(known())));
        }
        return;
    };
    let values: Vec<_> = field.options.iter().map(|option| value::text(&option.value)).collect();
    let known = || values.iter().map(String::as_str);
    let options = relabelled(&field.options, words);
    for (value, label) in words.options.iter().flatten() {
        let at = at.join("options").join(value);
        let is_called = |option: &Choice| {
            let names = [option.label.clone(), value::text(&option.value)];
            names.iter().any(|name| name.to_lowercase() == label.trim().to_lowercase())
        };
        if values.is_empty() {
            report.fault(&at, format!("`{name}` has no options to translate")).on_key();
        } else if !values.contains(value) {
            let fault = report.fault(&at, format!("`{value}` is not an option of `{name}`")).on_key();
            fault.suggest(value, known()).help(format!("the options' values are {}", quoted(known())));
        } else if let Some((_, other)) = options.iter().zip(known()).find(|(it, other)| other != value && is_called(it))
        {
            let fault = report.fault(&at, format!("as an answer, `{label}` could also mean the option `{other}`"));
            fault.help("give each option a label of its own");
        }
    }
}
