//! A tool, ready for the engine.

use std::time::Duration;

use jiff::SignedDuration;
use serde_json::Value;

use super::{Ask, Field, Need, Shaping, Translations};
use crate::request::Request;
use crate::template::{Expression, Template};

/// The confidence that a value needs to be used without being shown first.
pub const DEFAULT_THRESHOLD: f64 = 0.7;
/// How long a question stays open.
pub const DEFAULT_TIMEOUT: SignedDuration = SignedDuration::from_hours(1);

/// Something that askback can do for a user.
#[derive(Clone, Debug)]
pub struct Tool {
    /// Its name, unique in the toolset.
    pub name: String,
    /// Its name for people: as declared, or made from `name` ("Create vendor").
    pub title: String,
    /// What it does. May be empty.
    pub description: String,
    /// Sentences that should choose it.
    pub examples: Vec<String>,
    /// Its parameters in declared order, with nested objects flattened.
    pub fields: Vec<Field>,
    /// The JSON Schema of its arguments as declared, nested and with every `required`.
    pub schema: Value,
    /// Values that are always sent, and that nobody is asked for or can give.
    pub fixed: Vec<(Field, Value)>,
    /// Set if a caller may pass arguments that it doesn't name: the schema that says which.
    pub open_schema: Option<std::sync::Arc<Value>>,
    /// What it is for, if it is an imported operation.
    pub purpose: Option<Box<super::Purpose>>,
    /// Set if each user signs in to its backend.
    pub sign_in: Option<std::sync::Arc<super::SignIn>>,
    /// Values that follow from its arguments.
    pub computed: Vec<super::Computed>,
    /// The keys of its result that are shown. If there are none, askback picks some.
    pub show: Vec<String>,
    /// Rules across fields.
    pub checks: Vec<Check>,
    /// What it does once its values are settled.
    pub action: Action,
    /// The success message. It sees the arguments and `result`.
    pub reply: Option<Template>,
    /// Says whether a reply means that the action worked. It sees the arguments and `result`.
    pub success: Option<Expression>,
    /// An instruction to a model for putting the result into words.
    pub summarize: Option<String>,
    /// If this holds, the user approves the final values first.
    pub confirm: Option<Expression>,
    /// It has a `confirm` only because its server gives no hints, so a user may allow it for good.
    pub is_waivable: bool,
    /// The stages in which others approve the final values.
    pub approval: Vec<super::ApprovalRule>,
    /// A user must pass all of these to see and call it.
    pub allow: Vec<std::sync::Arc<super::Allow>>,
    /// The wording of a question that is always put to the user (`elicitation_config.message`).
    pub question: Option<Template>,
    /// How the fields of that question follow from the arguments.
    pub shaping: Shaping,
    /// False for `supports_elicitation: false`: what is missing is an error.
    pub may_ask: bool,
    /// It has no effects, so running it again does no harm.
    pub read_only: bool,
    /// The confidence that a value needs to be used without being shown first.
    pub threshold: f64,
    /// The toolset sets `threshold` for it: on the tool, in an override or for the whole file.
    pub threshold_declared: bool,
    /// How long a question stays open.
    pub timeout: SignedDuration,
    /// Its words in other languages, which [`Self::in_language`] puts in place.
    pub translations: Translations,
    /// A digest of its declaration. It changes when the tool does, and not when the environment does.
    pub fingerprint: String,
    /// A digest of where its action goes, whatever the arguments: the address, and the settings that go with it. A new
    /// credential does not change it. Empty if the action stays inside askback.
    pub destination: String,
}

/// What a tool does.
#[derive(Clone, Debug)]
pub enum Action {
    /// The rendered template is the message.
    Template(Template),
    /// The arguments are saved in askback's own database.
    Record,
    /// The user's own records are listed.
    ListRecords(super::RecordList),
    /// The request is sent.
    Http(Request),
    /// Another MCP server's tool is called.
    Upstream(super::Upstream),
    /// A function of the program that embeds askback is called. No toolset file can declare one.
    Function {
        /// How long it may take.
        timeout: Duration,
    },
}

/// A rule across fields.
#[derive(Clone, Debug)]
pub struct Check {
    /// What must hold.
    pub assert: Expression,
    /// The field to ask for again when it doesn't.
    pub field: String,
    /// What to tell the user then.
    pub message: Template,
}

impl Tool {
    /// A `record` tool whose parameters are the properties of a JSON Schema.
    pub fn from_schema(name: &str, description: &str, schema: Value) -> Self {
        Self {
            name: name.to_owned(),
            title: crate::text::title_from(name),
            description: description.to_owned(),
            examples: Vec::new(),
            fields: Field::flatten(&schema),
            schema,
            fixed: Vec::new(),
            open_schema: None,
            purpose: None,
            sign_in: None,
            computed: Vec::new(),
            show: Vec::new(),
            checks: Vec::new(),
            action: Action::Record,
            reply: None,
            success: None,
            summarize: None,
            confirm: None,
            is_waivable: false,
            approval: Vec::new(),
            allow: Vec::new(),
            question: None,
            shaping: Shaping::default(),
            may_ask: true,
            read_only: false,
            threshold: DEFAULT_THRESHOLD,
            threshold_declared: false,
            timeout: DEFAULT_TIMEOUT,
            translations: Translations::default(),
            fingerprint: String::new(),
            destination: String::new(),
        }
    }

    /// As [`Self::from_schema`], for a schema that someone else wrote.
    pub(crate) fn from_imported_schema(name: &str, description: &str, mut schema: Value) -> Self {
        super::secrets::drop_optional_in_wholes(&mut schema, false);
        Self::from_schema(name, description, schema)
    }

    /// Takes the `threshold` that a toolset declares, if it declares one.
    pub(super) fn declare_threshold(&mut self, declared: Option<f64>) {
        if let Some(threshold) = declared {
            self.threshold = threshold;
            self.threshold_declared = true;
        }
    }

    /// Whether a call of it can be repeated or guessed at freely: it only reads, and needs nobody's yes.
    pub fn is_harmless(&self) -> bool {
        self.read_only && self.confirm.is_none() && self.approval.is_empty()
    }

    /// Whether a user's request alone can start it: it needs nothing that only a caller can know.
    pub fn can_start_from_words(&self) -> bool {
        let only_a_caller_can_give =
            |field: &Field| field.ask == Ask::Never && field.need == Need::Required && field.default.is_none();
        self.is_for_models() && !self.fields.iter().any(only_a_caller_can_give)
    }

    /// The text field that takes the user's own answer when none of `choice`'s options fits.
    ///
    /// That is how an optional text field reads when it comes straight after optional options in a scripted question.
    pub fn own_answer_beside(&self, choice: &Field) -> Option<&Field> {
        let has_options =
            |field: &Field| !field.options.is_empty() || field.elicited.iter().any(|e| e.options.is_some());
        let is_optional_answer = |field: &Field| field.elicited.is_some() && field.need == Need::Optional;
        if !is_optional_answer(choice) || !has_options(choice) {
            return None;
        }
        let next = self
            .fields
            .iter()
            .skip_while(|field| field.name != choice.name)
            .nth(1)
            .filter(|next| next.item() == choice.item())?;
        let is_text = next.takes_any_text() && !next.list && !next.sensitive && !has_options(next);
        (is_optional_answer(next) && is_text).then_some(next)
    }

    /// Where its values are sent, if anywhere: its request's origin, or its MCP server's name.
    pub fn host(&self) -> Option<&str> {
        match &self.action {
            Action::Http(request) => Some(request.origin()),
            Action::Upstream(upstream) => Some(&upstream.server),
            _ => None,
        }
    }

    /// `name`, lengthened until no field has it.
    pub(crate) fn free_name(&self, mut name: String) -> String {
        while self.field(&name).is_some() {
            name.push('_');
        }
        name
    }

    /// The field, the row and the column of the cell with this name, such as `lines.0.price`.
    pub(crate) fn cell_called(&self, name: &str) -> Option<(&Field, usize, &Field)> {
        self.fields.iter().find_map(|field| field.cell_called(name).map(|(row, column)| (field, row, column)))
    }

    /// The field with this name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}
