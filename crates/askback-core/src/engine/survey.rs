//! Where a call stands: which fields apply, what each still needs, and the arguments that they add up to.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::{lookups, offers::Offer};
use crate::{
    call::{Call, Known, Open, Source},
    outcome::Arguments,
    question::{Channel, Entry, State, Topic, lower_first},
    template::TemplateError,
    toolset::{Ask, Choice, Control, Field, Kind, Need, Tool},
    value,
};

/// With more options than this, radio buttons give way to a drop-down list.
const MOST_RADIO_BUTTONS: usize = 5;

pub(super) struct Survey<'a> {
    /// The fields that apply, less the sensitive ones.
    pub slots: Vec<Slot<'a>>,
    /// The sensitive fields that apply. They never have a value here.
    pub secrets: Vec<Slot<'a>>,
    /// Their values and defaults, sure or not.
    pub arguments: Arguments,
}

pub(super) struct Slot<'a> {
    pub field: &'a Field,
    pub options: Cow<'a, [Choice]>,
    pub required: bool,
    pub state: State,
    pub problem: Option<String>,
    /// Its value is used only if the user gives or confirms it again.
    pub doubted: bool,
    /// It is required, and the user has answered without it.
    pub is_left_empty: bool,
    pub offer: Offer,
}

impl<'a> Survey<'a> {
    /// The error is a sentence for whoever wrote the tool or called it.
    pub fn of(tool: &'a Tool, call: &Call) -> Result<Self, String> {
        let (fields, arguments) = applicable(tool, call).map_err(|error| faulty(tool, &error))?;
        let (secrets, slots) =
            fields.into_iter().map(|field| Slot::new(tool, call, field)).partition(|slot| slot.field.sensitive);
        let mut survey = Self { slots, secrets, arguments };
        survey.apply_checks(tool).map_err(|error| faulty(tool, &error))?;
        // The options are made from the caller's arguments, so those come first.
        if survey.lacking_from_caller().next().is_none() {
            survey.make_options(tool)?;
        }
        Ok(survey)
    }

    /// The fields that are in the way, and that the user can't be asked for.
    pub fn lacking_from_caller(&self) -> impl Iterator<Item = &Slot<'a>> {
        self.slots.iter().filter(|slot| slot.field.ask == Ask::Never && slot.is_in_the_way())
    }

    pub fn askable(&self) -> impl Iterator<Item = &Slot<'a>> {
        self.slots.iter().filter(|slot| slot.field.ask != Ask::Never)
    }

    pub fn slot(&self, name: &str) -> Option<&Slot<'a>> {
        self.slots.iter().find(|slot| slot.field.name == name)
    }

    fn apply_checks(&mut self, tool: &Tool) -> Result<(), TemplateError> {
        for check in &tool.checks {
            let Some(slot) = self.slots.iter_mut().find(|slot| slot.field.name == check.field) else { continue };
            let lacks_value = slot.required && slot.state == State::Missing;
            if slot.problem.is_none() && !lacks_value && check.assert.fails(&self.arguments)? {
                slot.problem = Some(check.message.render(&self.arguments)?);
                let has_value = value::at(&self.arguments, &slot.field.path).is_some();
                slot.state = if has_value { State::Rejected } else { State::Missing };
                slot.doubted = true;
            }
        }
        Ok(())
    }

    fn make_options(&mut self, tool: &Tool) -> Result<(), String> {
        let mut without_options = Vec::new();
        for slot in &mut self.slots {
            let Some(template) = slot.field.elicited.as_ref().and_then(|elicited| elicited.options.as_ref()) else {
                continue;
            };
            let made = template.evaluate(&self.arguments).map_err(|error| faulty(tool, &error))?;
            let options = value::options_from(made).ok_or_else(|| {
                let names: Vec<_> = template.reads().iter().map(|name| format!("`{name}`")).collect();
                format!("{} must be a JSON list, like [\"First\", \"Second\"].", names.join(" or "))
            })?;
            if options.is_empty() && tool.own_answer_beside(slot.field).is_some() {
                without_options.push(&slot.field.name);
            }
            slot.options = Cow::Owned(options);
        }
        self.slots.retain(|slot| !without_options.contains(&&slot.field.name));
        Ok(())
    }

    /// Whether the user has yet to approve the arguments as they now are.
    pub fn lacks_approval(&self, tool: &Tool, call: &Call) -> Result<bool, String> {
        let applies = tool.confirm.as_ref().map_or(Ok(false), |confirm| confirm.holds(&self.arguments));
        Ok((applies.map_err(|error| faulty(tool, &error))? || call.repeats)
            && call.approved.as_ref() != Some(&self.arguments))
    }

    /// The fields as a question shows them. An approval shows every value, even those that only a caller can give.
    pub fn entries(&self, tool: &Tool, call: &Call, open: &Open) -> Result<Vec<Entry>, String> {
        let is_settled = matches!(open.topic, Topic::Secret | Topic::Approval);
        let is_fixed = |slot: &Slot<'_>| !slot.field.sensitive && (is_settled || slot.field.ask == Ask::Never);
        let has_value = |slot: &Slot<'_>| value::at(&self.arguments, &slot.field.path).is_some();
        let values = self
            .slots
            .iter()
            .filter(|slot| (open.approval || slot.field.ask != Ask::Never) && (!is_fixed(slot) || has_value(slot)));
        let secrets = self
            .secrets
            .iter()
            .filter(|slot| open.channel == Channel::Page && !call.remembered.contains(&slot.field.name));
        let wants_secrets = self.secrets.iter().any(|slot| slot.state != State::Fine);
        let mut entries: Vec<Entry> = Vec::new();
        let mut own_answer = None;
        for slot in values.chain(secrets.filter(|_| wants_secrets)) {
            let mut entry = slot.entry(call.values.get(&slot.field.name));
            entry.fixed = is_fixed(slot);
            entry.own_answer = own_answer == Some(&entry.name);
            own_answer = tool.own_answer_beside(slot.field).map(|field| &field.name);
            if let Some(label) = slot.field.elicited.as_ref().and_then(|elicited| elicited.label.as_ref()) {
                entry.description = label.render(&self.arguments).map_err(|error| faulty(tool, &error))?;
            }
            let other_name = slot.show_offer(tool, &mut entry);
            entries.push(entry);
            entries.extend(other_name);
        }
        Ok(entries)
    }
}

impl<'a> Slot<'a> {
    pub fn new(tool: &Tool, call: &Call, field: &'a Field) -> Self {
        let known = call.values.get(&field.name);
        let required = match field.need {
            Need::Required => true,
            Need::RequiredWithin(depth) => has_value_under(tool, call, &field.path[..depth]),
            Need::Recommended | Need::Optional => false,
        };
        let settled = call.settled.contains(&field.name);
        let is_at_hand = call.supplied.contains(&field.name) || call.remembered.contains(&field.name);
        let must_ask = field.ask == Ask::Always && !settled && !is_at_hand;
        let doubted = known.is_some_and(|known| known.confidence < tool.threshold || must_ask);
        let reopened = call.reopened.get(&field.name);
        let is_absent = known.is_none() && field.default.is_none() && !is_at_hand;
        let state = match reopened {
            Some(Some(_)) if is_absent && call.demanded.contains(&field.name) => State::Missing,
            Some(Some(_)) => State::Rejected,
            Some(None) => State::Missing,
            None if doubted => State::Unsure,
            None if must_ask || (is_absent && required) => State::Missing,
            None if is_absent && field.need == Need::Recommended && !settled => State::Recommended,
            None => State::Fine,
        };
        let is_left_empty = settled && required && is_absent && reopened.is_none() && !field.sensitive;
        let left_empty = || match field.elicited {
            Some(_) => "This needs an answer.".to_owned(),
            None => format!("The {} can't be left empty.", lower_first(&field.title)),
        };
        let problem = reopened.cloned().flatten().or_else(|| is_left_empty.then(left_empty));
        let (options, offer) = (Cow::Borrowed(&field.options[..]), Offer::default());
        let mut slot = Self { field, options, required, state, problem, doubted, is_left_empty, offer };
        if field.lookup.is_some() {
            slot.await_rows(call);
        }
        slot
    }

    /// Whether the tool can't run while the field is as it is.
    pub fn is_in_the_way(&self) -> bool {
        !matches!(self.state, State::Fine | State::Recommended)
    }

    fn entry(&self, known: Option<&Known>) -> Entry {
        let field = self.field;
        let default = field.default.as_ref().map(|value| (value.clone(), Source::Default));
        let (value, source) = known.map(|known| (known.value.clone(), known.source)).or(default).unzip();
        Entry {
            name: field.name.clone(),
            title: field.title.clone(),
            description: field.description.clone(),
            question: field.question.clone(),
            control: match &field.elicited {
                _ if field.sensitive => Control::PasswordField,
                Some(elicited) => elicited.control,
                None => self.control(),
            },
            kind: field.kind,
            list: field.list,
            format: field.format.clone(),
            options: self.options.to_vec(),
            minimum: field.schema["minimum"].as_f64(),
            maximum: field.schema["maximum"].as_f64(),
            required: self.required,
            own_answer: false,
            fixed: false,
            remembered: field.remember,
            value,
            source,
            state: self.state,
            problem: self.problem.clone(),
        }
    }

    fn control(&self) -> Control {
        match (self.options.len(), self.field.list, self.field.kind, self.field.format.as_deref()) {
            (1.., true, ..) => Control::MultiSelect,
            (1..=MOST_RADIO_BUTTONS, ..) => Control::RadioButton,
            (1.., ..) => Control::ComboBox,
            (_, true, ..) => Control::TextField,
            (.., Kind::Boolean, _) => Control::BooleanField,
            (.., Kind::Integer | Kind::Number, _) => Control::NumberField,
            (.., Kind::Json, _) | (.., Some("multiline")) => Control::TextArea,
            (.., Some("date")) => Control::DatePicker,
            _ => Control::TextField,
        }
    }
}

/// The fields that only a caller can fill, for a person who tries the tool in a caller's place.
pub fn callers_entries(tool: &Tool) -> Vec<Entry> {
    let call = Call::new(String::new(), tool);
    let makes_options = |name: &String| {
        let mut templates = tool.fields.iter().filter_map(|field| field.elicited.as_ref()?.options.as_ref());
        templates.any(|template| template.reads().contains(name))
    };
    let entry = |field: &Field| {
        let entry = Slot::new(tool, &call, field).entry(None);
        let entry = Entry { required: entry.required && field.default.is_none(), ..entry };
        // A person writes options one to a line, whatever else a caller may send.
        match matches!(field.kind, Kind::Any | Kind::Json) && makes_options(&field.name) {
            true => Entry { list: true, kind: Kind::Any, control: Control::TextField, ..entry },
            false => entry,
        }
    };
    tool.fields.iter().filter(|field| field.ask == Ask::Never).map(entry).collect()
}

pub(super) fn faulty(tool: &Tool, error: &TemplateError) -> String {
    format!("A template or condition of `{}` failed: {error}.", tool.name)
}

/// One `when` may read a field that has a `when` of its own, so this repeats until nothing changes.
fn applicable<'a>(tool: &'a Tool, call: &Call) -> Result<(Vec<&'a Field>, Arguments), TemplateError> {
    let mut fields: Vec<&Field> = tool.fields.iter().collect();
    let mut arguments = arguments_of(tool, call, &fields);
    for _ in tool.fields.iter().filter(|field| field.when.is_some()) {
        let mut holding = Vec::new();
        for field in &tool.fields {
            if field.when.as_ref().map_or(Ok(true), |when| when.holds(&arguments))? {
                holding.push(field);
            }
        }
        if holding.iter().map(|field| &field.name).eq(fields.iter().map(|field| &field.name)) {
            break;
        }
        fields = holding;
        arguments = arguments_of(tool, call, &fields);
    }
    Ok((fields, arguments))
}

pub(super) fn arguments_of(tool: &Tool, call: &Call, fields: &[&Field]) -> Arguments {
    let mut arguments = Map::new();
    for field in fields {
        let parent = &field.path[..field.path.len() - 1];
        // An optional object that nobody mentioned stays out, defaults and all.
        if !parent.is_empty() && !is_required_object(&tool.schema, parent) && !has_value_under(tool, call, parent) {
            continue;
        }
        let held = call.values.get(&field.name).map(|known| &known.value).or(field.default.as_ref());
        match held.and_then(|held| lookups::argument(call, field, held)) {
            Some(given) => value::put(&mut arguments, &field.path, given),
            None if value::at(&arguments, parent).is_none() => value::put(&mut arguments, parent, Map::new().into()),
            None => {}
        }
    }
    arguments
}

fn is_required_object(schema: &Value, path: &[String]) -> bool {
    path.split_first().is_none_or(|(name, rest)| {
        schema["required"].as_array().is_some_and(|names| names.iter().any(|other| other == name))
            && is_required_object(&schema["properties"][name], rest)
    })
}

fn has_value_under(tool: &Tool, call: &Call, prefix: &[String]) -> bool {
    tool.fields.iter().any(|field| field.path.starts_with(prefix) && call.values.contains_key(&field.name))
}
