//! Where a call stands: which fields apply, what each still needs, and the arguments that they add up to.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::{FinalRequest, files, lookups, offers::Offer, rows::TableStatus};
use crate::{
    call::{Call, Consent, KnownValue, ParameterState, Problem, Source},
    messages,
    outcome::Ending,
    question::EntryState,
    template::TemplateError,
    toolset::{Ask, Field, Need, Tool},
    value::{self, Arguments, Choice, OTHER_ARGUMENTS},
};

/// Worked out from a tool and a call each time that it is needed, and never stored.
#[derive(Clone)]
pub(super) struct CallStatus<'a> {
    /// The fields that apply, less the sensitive ones.
    pub fields: Vec<FieldStatus<'a>>,
    /// The sensitive fields that apply. They never have a value here.
    pub secrets: Vec<FieldStatus<'a>>,
    /// Their values and defaults, sure or not.
    pub arguments: Arguments,
    /// The request as a whole is not understood well enough.
    pub is_unsure: bool,
    /// If it is an update with nothing to change yet, the names of the fields that it could change.
    pub lacking_change: Vec<&'a str>,
    /// The user has yet to approve the arguments as they now are.
    pub lacks_consent: bool,
}

#[derive(Clone)]
pub(super) struct FieldStatus<'a> {
    pub field: &'a Field,
    pub options: Cow<'a, [Choice]>,
    pub required: bool,
    pub state: EntryState,
    pub problem: Option<Problem>,
    /// It has a value that is used only if the user gives or confirms it again.
    pub is_doubted: bool,
    /// One of the tool's `checks` fails and names this field, or a file in it can't be used.
    pub breaks_check: bool,
    pub offer: Offer,
    /// Set if its value is rows.
    pub table: Option<TableStatus<'a>>,
}

impl<'a> CallStatus<'a> {
    pub fn of(tool: &'a Tool, call: &Call) -> Result<Self, Ending> {
        Self::at_threshold(tool, call, tool.threshold)
    }

    /// The status if `threshold` is the confidence that counts as sure.
    pub fn at_threshold(tool: &'a Tool, call: &Call, threshold: f64) -> Result<Self, Ending> {
        let (applicable, mut arguments) = applicable_fields(tool, call)?;
        tool.add_computed(&mut arguments)?;
        let status_of = |field| FieldStatus::new(tool, call, field, threshold).with_rows(tool, call, &arguments);
        let all = applicable.into_iter().map(status_of);
        let (secrets, fields) = all.partition(|status| status.field.sensitive);
        let is_unsure = call.understanding.confidence() < threshold;
        let mut status =
            Self { fields, secrets, arguments, is_unsure, lacking_change: Vec::new(), lacks_consent: false };
        status.apply_checks(tool, call)?;
        status.require_a_change(tool, call);
        status.require_consent(tool, call, threshold);
        // The options are made from the caller's arguments, so those come first.
        if status.lacking_from_caller().next().is_none() {
            status.make_options(tool)?;
        }
        Ok(status)
    }

    /// The fields that are in the way, and that the user can't be asked for.
    pub fn lacking_from_caller(&self) -> impl Iterator<Item = &FieldStatus<'a>> {
        self.fields.iter().filter(|status| status.field.ask == Ask::Never && status.is_in_the_way())
    }

    pub fn askable(&self) -> impl Iterator<Item = &FieldStatus<'a>> {
        self.fields.iter().filter(|status| status.field.ask != Ask::Never)
    }

    pub fn field(&self, name: &str) -> Option<&FieldStatus<'a>> {
        self.fields.iter().find(|status| status.field.name == name)
    }

    /// The first field in this state that the user can be asked for.
    pub fn first(&self, state: EntryState) -> Option<&FieldStatus<'a>> {
        self.askable().find(|status| status.state == state)
    }

    /// Whether a value is missing, refused or in doubt, or the request itself is.
    pub fn lacks_values(&self) -> bool {
        self.is_unsure || !self.lacking_change.is_empty() || self.fields.iter().any(FieldStatus::is_in_the_way)
    }

    pub fn lacks_secret(&self) -> bool {
        self.secrets.iter().any(|status| status.state != EntryState::Fine)
    }

    /// Whether the user has yet to give a credential that is remembered, or to sign in.
    pub fn lacks_credential(&self) -> bool {
        self.secrets.iter().any(|status| status.field.remember && status.is_in_the_way())
    }

    /// Whether the user has yet to sign in to the backend.
    pub fn lacks_account(&self) -> bool {
        self.secrets.iter().any(|status| status.field.is_account() && status.is_in_the_way())
    }

    /// Whether the arguments are all there, though some may be in doubt.
    pub fn is_complete(&self) -> bool {
        let is_lacking = |status: &FieldStatus<'_>| matches!(status.state, EntryState::Missing | EntryState::Rejected);
        self.lacking_change.is_empty() && !self.fields.iter().any(is_lacking)
    }

    fn apply_checks(&mut self, tool: &Tool, call: &Call) -> Result<(), TemplateError> {
        let scope = tool.scope(&self.arguments, &call.requester);
        for check in &tool.checks {
            let Some(status) = self.fields.iter_mut().find(|status| status.field.name == check.field) else { continue };
            let is_unfinished = status.table.as_ref().is_some_and(|table| table.is_unfinished);
            let lacks_value = is_unfinished || (status.required && status.state == EntryState::Missing);
            if status.problem.is_none() && !lacks_value && check.assert.fails(&scope)? {
                status.problem = Some(Problem::Worded(check.message.render(&self.arguments)?));
                let has_value = value::at(&self.arguments, &status.field.path).is_some();
                status.state = if has_value { EntryState::Rejected } else { EntryState::Missing };
                status.breaks_check = true;
            }
        }
        Ok(())
    }

    /// An update that changes nothing would be reported as done.
    fn require_a_change(&mut self, tool: &'a Tool, call: &Call) {
        if self.arguments.contains_key(OTHER_ARGUMENTS) {
            return;
        }
        let mut changeable = tool.changes();
        changeable.retain(|field| self.field(&field.name).is_some());
        let is_change =
            |field: &&Field| call.state(&field.name).known().is_some_and(|known| known.source != Source::Default);
        if changeable.iter().any(is_change) {
            return;
        }
        self.lacking_change = changeable.into_iter().map(|field| field.name.as_str()).collect();
        let is_only_one = self.lacking_change.len() == 1;
        for status in self.fields.iter_mut().filter(|status| self.lacking_change.contains(&&*status.field.name)) {
            status.required |= is_only_one;
            if status.state == EntryState::Fine {
                status.state = if is_only_one { EntryState::Missing } else { EntryState::Recommended };
            }
        }
    }

    fn require_consent(&mut self, tool: &Tool, call: &Call, threshold: f64) {
        let needs_approval = matches!(call.consent, Consent::NeededToRepeat { .. })
            || matches!(call.consent, Consent::Given { earlier_call: Some(_), .. })
            || tool.confirm.as_ref().is_some_and(|confirm| {
                let is_waived = tool.is_waivable && call.consent == Consent::Waived;
                !is_waived && tool.may_need(confirm, &tool.scope(&self.arguments, &call.requester))
            });
        if !needs_approval {
            return;
        }
        self.lacks_consent = match &call.consent {
            Consent::Given { request, .. } => *request != FinalRequest::of(tool, &self.arguments).exact,
            Consent::NotGiven | Consent::Waived | Consent::NeededToRepeat { .. } => true,
        };
        // The approval shows a corrected or remembered value, so a review before it would be the same question twice.
        for status in self.fields.iter_mut().filter(|status| status.state == EntryState::Unsure) {
            let is_sure = match call.state(&status.field.name) {
                ParameterState::Corrected { known, .. } => known.confidence >= threshold,
                ParameterState::Proposed(known) if status.field.ask != Ask::Always && status.field.lookup.is_none() => {
                    known.is_only_remembered() && known.confidence >= threshold
                }
                _ => false,
            };
            if is_sure {
                status.state = EntryState::Fine;
                status.is_doubted = false;
            }
        }
    }

    fn make_options(&mut self, tool: &Tool) -> Result<(), Ending> {
        let mut without_options = Vec::new();
        for status in &mut self.fields {
            let Some(template) = status.field.elicited.as_ref().and_then(|elicited| elicited.options.as_ref()) else {
                continue;
            };
            let options = value::options_from(template.evaluate(&self.arguments)?)
                .ok_or_else(|| Ending::OptionsNotAList(template.reads().iter().cloned().collect()))?;
            if options.is_empty() && tool.own_answer_beside(status.field).is_some() {
                without_options.push(&status.field.name);
            }
            status.options = Cow::Owned(options);
        }
        self.fields.retain(|status| !without_options.contains(&&status.field.name));
        Ok(())
    }
}

impl<'a> FieldStatus<'a> {
    pub fn new(tool: &Tool, call: &Call, field: &'a Field, threshold: f64) -> Self {
        let required = match field.need {
            Need::Required => true,
            Need::RequiredWithin(depth) => has_value_under(tool, call, &field.path[..depth]),
            Need::Recommended | Need::Optional => false,
        };
        let parameter = call.state(&field.name);
        let must_be_shown = field.ask == Ask::Always && !parameter.was_answered();
        let must_be_shown =
            must_be_shown || (!tool.read_only && parameter.known().is_some_and(KnownValue::is_only_remembered));
        let is_doubted = parameter.confidence().is_some_and(|confidence| confidence < threshold || must_be_shown);
        let has_default = field.default.is_some();
        let (state, problem) = match parameter {
            ParameterState::Rejected { problem, .. } => (EntryState::Rejected, Some(problem.clone())),
            ParameterState::Demanded(problem) if has_default => (EntryState::Rejected, Some(problem.clone())),
            ParameterState::Demanded(problem) => (EntryState::Missing, Some(problem.clone())),
            ParameterState::Wanted => (EntryState::Missing, None),
            ParameterState::CameBackEmpty(known) => {
                let earlier =
                    messages::spoken(&crate::file::described(&known.value, &call.files), &field.options, call.language);
                let problem = Problem::CameBackEmpty { title: field.title.clone(), earlier, is_required: required };
                (EntryState::Missing, Some(problem))
            }
            ParameterState::Cleared if required => (EntryState::Missing, left_empty(field)),
            ParameterState::Skipped if required && !has_default => (EntryState::Missing, left_empty(field)),
            ParameterState::Unset if must_be_shown || (required && !has_default) => (EntryState::Missing, None),
            ParameterState::Unset if field.need == Need::Recommended && !has_default => (EntryState::Recommended, None),
            _ if is_doubted => (EntryState::Unsure, None),
            _ => (EntryState::Fine, None),
        };
        let options = Cow::Borrowed(&field.options[..]);
        let mut status = Self {
            field,
            options,
            required,
            state,
            problem,
            is_doubted,
            breaks_check: false,
            offer: Offer::default(),
            table: None,
        };
        if field.lookup.is_some() {
            status.wait_for_rows(call);
        }
        if field.takes_files() && !field.has_rows() {
            files::check(call, &mut status);
        }
        status
    }

    /// Puts a table in the way until each of its cells, and then the whole of it, can be used.
    pub fn with_rows(mut self, tool: &Tool, call: &Call, arguments: &Arguments) -> Self {
        if !self.field.has_rows() {
            return self;
        }
        let table = TableStatus::of(tool, call, self.field, arguments);
        if let Some((_, cell)) = table.faults().next() {
            self.state = cell.state;
        } else if table.is_unfinished {
            self.state = EntryState::Missing;
        } else {
            match value::at(arguments, &self.field.path).map(|rows| self.field.check_rows(&crate::file::by_id(rows))) {
                Some(Err(invalid)) => {
                    self.state = EntryState::Rejected;
                    self.problem.get_or_insert(Problem::Invalid(invalid));
                }
                // Its names have yet to be looked up.
                None if !table.is_empty && self.state == EntryState::Fine => self.state = EntryState::Unsure,
                _ => {}
            }
        }
        self.table = Some(table);
        self
    }

    /// Whether the tool can't run while the field is as it is.
    pub fn is_in_the_way(&self) -> bool {
        !matches!(self.state, EntryState::Fine | EntryState::Recommended)
    }
}

/// A secret is also asked for again when it was given and had to be dropped, so nothing is said of one.
fn left_empty(field: &Field) -> Option<Problem> {
    match field.elicited {
        _ if field.sensitive => None,
        Some(_) => Some(Problem::NeedsAnswer),
        None => Some(Problem::LeftEmpty { title: field.title.clone() }),
    }
}

/// One `when` may read a field that has a `when` of its own, so this repeats until nothing changes.
fn applicable_fields<'a>(tool: &'a Tool, call: &Call) -> Result<(Vec<&'a Field>, Arguments), TemplateError> {
    let mut fields: Vec<&Field> = tool.fields.iter().collect();
    let mut arguments = arguments_of(tool, call, &fields);
    for _ in tool.fields.iter().filter(|field| field.when.is_some()) {
        let mut holding = Vec::new();
        let scope = tool.scope(&arguments, &call.requester);
        for field in &tool.fields {
            if field.when.as_ref().map_or(Ok(true), |when| when.holds(&scope))? {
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

/// The values and defaults of `fields`, nested as the tool takes them.
pub(super) fn arguments_of(tool: &Tool, call: &Call, fields: &[&Field]) -> Arguments {
    let mut arguments = Map::new();
    tool.fixed.iter().for_each(|(field, fixed)| value::put(&mut arguments, &field.path, fixed.clone()));
    for field in fields {
        let parent = &field.path[..field.path.len() - 1];
        // An optional object that nobody mentioned stays out, defaults and all.
        if !parent.is_empty() && !is_required_object(&tool.schema, parent) && !has_value_under(tool, call, parent) {
            continue;
        }
        match call.value_or_default(field).and_then(|held| lookups::argument(call, field, held)) {
            Some(given) => value::put(&mut arguments, &field.path, files::argument(call, field, given)),
            None if value::at(&arguments, parent).is_none() => value::put(&mut arguments, parent, Map::new().into()),
            None => {}
        }
    }
    // A row's cells may depend on the other arguments, so rows are worked out last.
    for field in fields.iter().filter(|field| field.has_rows()) {
        if value::at(&arguments, &field.path).is_some_and(|rows| !value::is_blank(rows)) {
            match TableStatus::of(tool, call, field, &arguments).argument() {
                Some(rows) => value::put(&mut arguments, &field.path, rows),
                None => value::remove(&mut arguments, &field.path),
            }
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
    tool.fields.iter().any(|field| field.path.starts_with(prefix) && call.state(&field.name).known().is_some())
}
