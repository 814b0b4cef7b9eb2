//! `choices`: a parameter that everyone gives by name, and whose value a read-only tool looks up.

use std::{collections::HashMap, sync::Arc};

use serde_json::{Value, json};

use super::lookup::{Argument, Lookup, Selector, TEXT};
use super::{Field, Kind, Lister, Tool, Toolset};
use crate::declaration::{Choices, Names, Pointer, Report, is_read, with_spelling_kept};
use crate::{
    template::Template,
    text::{did_you_mean, lower_first, title_from, upper_first},
    value,
};

/// Each name in a list may cost a lookup of its own.
const MOST_NAMES: u64 = 50;
/// The longest name that is looked up, in characters.
const LONGEST_NAME: usize = 500;
/// Words that speak of the value, which is not what the user is asked for.
const ID_WORDS: [&str; 6] = ["id", "ids", "uuid", "uuids", "identifier", "identifiers"];

/// A `choices` or a `refers_to` that can't work. The text says whose, and why.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the `{key}` of `{field}` in `{tool}` can't be used: {reason}")]
pub struct UnusableChoices {
    key: &'static str,
    tool: String,
    field: String,
    reason: String,
}

/// Turns `field` into one that takes a name, and keeps what was declared for the value that the name stands for.
pub(super) fn apply(field: &mut Field, declared: &Choices, names: &Names, at: &Pointer, report: &mut Report) {
    if field.sensitive || !field.options.is_empty() || matches!(field.kind, Kind::Json | Kind::Boolean | Kind::File) {
        report.fault(at, "`choices` is for text or a number, or a list of them, with no `enum` and no secret").on_key();
        return;
    }
    let allows_new = declared.allow_new.unwrap_or_default();
    if allows_new && !matches!(field.kind, Kind::Text | Kind::Any) {
        report.fault(&at.join("allow_new"), "`allow_new` is for text, since a new name is used as the value").on_key();
    }
    let names = if field.name == TEXT { names.clone() } else { names.with(TEXT) };
    let argument = |(name, given): (&String, &Value)| {
        let argument = match given {
            Value::String(text) => Argument::Made(names.template(text, &at.join("arguments").join(name), report)?),
            fixed => Argument::Fixed(with_spelling_kept(fixed, &at.join("arguments").join(name), report)),
        };
        Some((name.clone(), argument))
    };
    let arguments = declared.arguments.iter().flatten().filter_map(argument).collect();
    let mut selector = |key: &str, source: &Option<String>, subject| {
        report.compiled(&at.join(key), Selector::new(source.as_ref()?, subject, report.options.template_work))
    };
    let item = if field.list { field.schema.get("items").cloned().unwrap_or(json!({})) } else { field.schema.clone() };
    let lookup = Lookup {
        tool: declared.tool.clone().unwrap_or_default(),
        arguments,
        items: selector("items", &declared.items, "result"),
        label: selector("label", &declared.label, "item"),
        value: selector("value", &declared.value, "item"),
        next: selector("next", &declared.next, "result"),
        cursor: declared.cursor.clone(),
        allows_new,
        imported_noun: None,
        is_for_id: title_from(&field.name).rsplit(' ').next().is_some_and(is_id),
        item: Field::new(field.path.clone(), &item),
        declared: field.clone(),
    };
    // A parameter that takes new names is text already, and is asked for as it would be without `choices`.
    if !allows_new || field.list {
        accept_names(field);
    }
    field.lookup = Some(Arc::new(lookup));
}

/// Gives each id of an imported tool the `choices` of the operation that lists such things, if that is served and fit.
pub(super) fn link_imported(tools: &mut [Tool]) {
    let places: HashMap<_, _> = tools.iter().enumerate().map(|(at, tool)| (tool.name.clone(), at)).collect();
    for at in 0..tools.len() {
        for lister in tools[at].purpose.as_mut().map(|purpose| std::mem::take(&mut purpose.listers)).unwrap_or_default()
        {
            let lookup =
                places.get(&lister.tool).and_then(|place| imported_lookup(&tools[at], &lister, &tools[*place]));
            let field = tools[at].fields.iter_mut().find(|field| field.name == lister.field);
            let Some((field, lookup)) = field.zip(lookup) else { continue };
            field.title = upper_first(&lister.noun);
            field.description = format!("The name of the {}", lister.noun);
            accept_names(field);
            field.lookup = Some(Arc::new(lookup));
            let Tool { schema, fields, .. } = &mut tools[at];
            let description = format!("The name of the {}, or its id", lister.noun);
            schema["properties"][&lister.field] = json!({"type": ["string", "integer"], "description": description});
            fields
                .iter_mut()
                .filter(|field| field.name == lister.field)
                .for_each(|field| field.description.clone_from(&description));
        }
    }
}

fn imported_lookup(tool: &Tool, lister: &Lister, lists: &Tool) -> Option<Lookup> {
    let field = tool.field(&lister.field).filter(|field| field.lookup.is_none() && !field.list)?;
    let fixed = |tool: &Tool, name: &str| {
        tool.fixed.iter().find(|(field, _)| field.name == name).map(|(_, value)| value.clone())
    };
    let made = |name: &str| {
        Template::new(&format!("{{{{ {name} }}}}")).ok().filter(|_| !name.contains('-')).map(Argument::Made)
    };
    let mut arguments = indexmap::IndexMap::new();
    for (theirs, ours) in &lister.arguments {
        match fixed(lists, theirs) {
            // It lists only what belongs to one thing, which must be the one that this tool acts in.
            Some(value) if fixed(tool, ours).as_ref() != Some(&value) => return None,
            Some(_) => {}
            None => drop(arguments.insert(theirs.clone(), made(ours)?)),
        }
    }
    let search = lister.search.clone().filter(|name| lists.field(name).is_some());
    arguments.extend(search.zip(made(TEXT)));
    let lookup = Lookup {
        tool: lister.tool.clone(),
        arguments,
        items: lister.items.clone().map(Selector::Path),
        label: Some(Selector::Path(lister.label.clone())),
        value: Some(Selector::Path(lister.value.clone())),
        next: None,
        cursor: None,
        allows_new: false,
        is_for_id: true,
        imported_noun: Some(lister.noun.clone()),
        item: Field::new(field.path.clone(), &field.schema),
        declared: field.clone(),
    };
    unfit(&lookup, lists).is_none().then_some(lookup)
}

/// Has each lookup follow its tool to that tool's new name.
pub(super) fn rename_listers(fields: &mut [Field], renamed: &HashMap<String, String>) {
    for field in fields {
        rename_listers(&mut field.columns, renamed);
        if let Some(lookup) = &mut field.lookup
            && let Some(name) = renamed.get(&lookup.tool)
        {
            Arc::make_mut(lookup).tool.clone_from(name);
        }
    }
}

fn is_id(word: &str) -> bool {
    ID_WORDS.iter().any(|id| word.eq_ignore_ascii_case(id))
}

fn accept_names(field: &mut Field) {
    if let Some((thing, _)) = field.title.rsplit_once(' ').filter(|(_, last)| is_id(last)) {
        field.title = if field.list && !thing.ends_with('s') { format!("{thing}s") } else { thing.to_owned() };
    }
    let thing = lower_first(&field.title);
    if field.description.is_empty() || field.description.split(|letter: char| !letter.is_alphanumeric()).any(is_id) {
        field.description = format!("The {} of the {thing}", if field.list { "names" } else { "name" });
    }
    field.question.get_or_insert_with(|| format!("Which {thing}?"));
    field.default = field.default.take().map(|default| match default {
        Value::Array(items) => items.iter().map(value::text).collect(),
        one => value::text(&one).into(),
    });
    let mut schema = json!({"type": "string", "maxLength": LONGEST_NAME});
    if field.list {
        let most = field.schema["maxItems"].as_u64().map_or(MOST_NAMES, |most| most.min(MOST_NAMES));
        schema = json!({"type": "array", "items": schema, "maxItems": most});
    }
    schema["description"] = field.description.clone().into();
    (field.schema, field.kind, field.format, field.validator) = (schema, Kind::Text, None, Arc::default());
}

/// Makes the tool's schema say what its fields do: that these parameters take names.
pub(super) fn advertise(tool: &mut Tool) {
    advertise_in(&mut tool.schema, &tool.fields);
}

fn advertise_in(object: &mut Value, fields: &[Field]) {
    let looks_up = |field: &Field| field.lookup.is_some();
    for field in fields.iter().filter(|field| looks_up(field) || field.columns.iter().any(looks_up)) {
        let own = field.path.iter().fold(&mut *object, |schema, name| &mut schema["properties"][name]);
        match looks_up(field) {
            true => own.clone_from(&field.schema),
            false => advertise_in(&mut own["items"], &field.columns),
        }
    }
}

/// Reports what can be seen in one file. A lookup tool that it lacks may yet come from a source or another file.
pub(super) fn check_declared(toolset: &Toolset, at: &Pointer, report: &mut Report) {
    for (index, tool) in toolset.tools.values().enumerate() {
        for unusable in toolset.unusable_choices(tool, false) {
            report.fault(&at.join(index).join("name"), unusable.to_string());
        }
    }
}

impl Toolset {
    /// Checks each `choices` against the tool that it names. One that is absent is a fault only if the toolset `is_whole`.
    pub fn check_choices(&self, is_whole: bool) -> Result<(), UnusableChoices> {
        self.tools.values().flat_map(|tool| self.unusable_choices(tool, is_whole)).next().map_or(Ok(()), Err)
    }

    fn unusable_choices(&self, tool: &Tool, is_whole: bool) -> Vec<UnusableChoices> {
        let unusable = |field: &Field| {
            let lookup = field.lookup.as_ref()?;
            let reason = match self.tools.get(&lookup.tool) {
                _ if waits_for_itself(tool, field) => "its `arguments` depend on its own value".into(),
                // It differs between users, and none of them may stop a load. It is checked when it is called.
                Some(_) if self.is_personal(&lookup.tool) => return None,
                Some(lister) => unfit(lookup, lister)?,
                None => is_whole.then(|| format!("there is no tool called `{}`", lookup.tool))?,
            };
            Some(UnusableChoices { key: "choices", tool: tool.name.clone(), field: field.name.clone(), reason })
        };
        let misdirected = |field: &Field| {
            let reason = field.refers_to.iter().flatten().find_map(|source| self.fault_in_source(source, is_whole))?;
            Some(UnusableChoices { key: "refers_to", tool: tool.name.clone(), field: field.name.clone(), reason })
        };
        let columns = tool.fields.iter().flat_map(|field| &field.columns);
        tool.fields
            .iter()
            .chain(columns)
            .filter_map(unusable)
            .chain(tool.fields.iter().filter_map(misdirected))
            .collect()
    }

    fn fault_in_source(&self, source: &str, is_whole: bool) -> Option<String> {
        let Some((name, path)) = source.split_once('.') else {
            return Some(format!("`{source}` must be `TOOL.PARAMETER` or `TOOL.result.KEY`"));
        };
        let Some(tool) = self.tools.get(name) else {
            let hint = did_you_mean(name, self.tools.keys().map(String::as_str));
            return is_whole.then(|| with_hint(format!("there is no tool called `{name}`"), hint));
        };
        let mut names = tool.fields.iter().filter(|field| !field.sensitive).map(|field| field.name.as_str());
        let hint = did_you_mean(path, names.clone());
        let exists = path.starts_with("result.") || self.is_personal(name) || names.any(|other| other == path);
        (!exists).then(|| with_hint(format!("`{name}` has no parameter `{path}` that can be remembered"), hint))
    }
}

fn with_hint(fault: String, hint: Option<String>) -> String {
    hint.map_or_else(|| fault.clone(), |hint| format!("{fault}; {hint}"))
}

fn unfit(lookup: &Lookup, lister: &Tool) -> Option<String> {
    let name = &lister.name;
    if !lister.read_only || lister.confirm.is_some() || !lister.approval.is_empty() || lister.question.is_some() {
        return Some(format!("`{name}` must be read-only, and need no approval or answer"));
    }
    let takes = |key: &String| lister.fields.iter().any(|field| field.name == *key || field.path[0] == *key);
    if let Some(unknown) = lookup.arguments.keys().chain(&lookup.cursor).find(|key| !takes(key)) {
        return Some(format!("`{unknown}` is not a parameter of `{name}`"));
    }
    let is_given = |field: &Field| [&field.name, &field.path[0]].iter().any(|key| lookup.arguments.contains_key(*key));
    let is_needed = |field: &Field| {
        field.need == super::Need::Required && field.default.is_none() && field.when.is_none() && !field.remember
    };
    let lacking = lister.fields.iter().find(|field| is_needed(field) && !is_given(field))?;
    Some(format!("`{name}` needs `{}`, which `arguments` does not give", lacking.name))
}

fn waits_for_itself(tool: &Tool, field: &Field) -> bool {
    let mut reached: Vec<&Field> = vec![field];
    let mut at = 0;
    while let Some(&from) = reached.get(at) {
        for other in tool.fields.iter().filter(|other| from.looks_up_with(other)) {
            if other.name == field.name {
                return true;
            } else if reached.iter().all(|seen| seen.name != other.name) {
                reached.push(other);
            }
        }
        at += 1;
    }
    false
}

impl Field {
    /// Whether a lookup refuses every name that is not in its list, so that nothing else need vouch for a name.
    pub fn takes_only_listed_names(&self) -> bool {
        self.lookup.as_ref().is_some_and(|lookup| !lookup.allows_new)
    }

    /// Whether it has `choices` that allow new names.
    pub(crate) fn takes_new_names(&self) -> bool {
        self.lookup.as_ref().is_some_and(|lookup| lookup.allows_new)
    }

    /// Whether this field's lookup is passed something made from `other`.
    pub(crate) fn looks_up_with(&self, other: &Self) -> bool {
        let mut templates = self.lookup.iter().flat_map(|lookup| lookup.templates());
        self.name != other.name && templates.any(|template| is_read(&other.name, template.paths()))
    }

    /// Whether this field's lookup is passed the name that is sought.
    pub(crate) fn looks_up_by_name(&self) -> bool {
        let mut templates = self.lookup.iter().flat_map(|lookup| lookup.templates());
        templates.any(|template| template.reads().contains(TEXT) || is_read(&self.name, template.paths()))
    }
}
