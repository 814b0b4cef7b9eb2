//! The shape of `elicitation_config`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Entry, Language, Seconds, Type};

/// A question that is always put to the user.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["message", "fields"]))]
pub(crate) struct Elicitation {
    /// The question.
    pub message: Option<Text>,
    /// How long it stays open.
    pub timeout: Option<Seconds>,
    /// A list parameter. The fields are asked once for each of its items, which their templates see as `item`.
    pub for_each: Option<String>,
    /// What the user fills in.
    pub fields: Option<Vec<ElicitedField>>,
}

/// A value that only the user may give.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["field_name"]))]
pub(crate) struct ElicitedField {
    /// Its name. A parameter of the same name adds its rules.
    pub field_name: Option<String>,
    /// Its type. Left out, it follows from the control.
    pub field_type: Option<Type>,
    /// How it is shown. Left out, it follows from the type and options.
    pub control_type: Option<Control>,
    /// Its label, and its question in words.
    pub title: Option<Text>,
    /// Several options may be picked: `true`, or a Jinja expression that says when.
    pub multiple: Option<Condition>,
    /// The text beside the control.
    pub description: Option<Text>,
    /// The options: a list, or a template that gives one.
    pub enum_values: Option<Options>,
    /// The user must fill it in.
    pub required: Option<bool>,
}

/// Literal text, or `{template}` for Jinja.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Text {
    Literal(String),
    Jinja(Jinja),
}

/// A text made from the arguments.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["template"]))]
pub(crate) struct Jinja {
    /// The template.
    pub template: Option<String>,
    /// Its language.
    #[serde(rename = "template_type")]
    _language: Option<Language>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Options {
    List(Vec<Entry>),
    Text(Text),
}

/// The control that takes a field's value in a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Control {
    /// One of a few options, all in view.
    RadioButton,
    /// A line of text.
    TextField,
    /// Several lines of text.
    TextArea,
    /// One option from a drop-down list.
    ComboBox,
    /// Yes or no.
    BooleanField,
    /// Any number of options.
    MultiSelect,
    /// A number.
    NumberField,
    /// A calendar date.
    DatePicker,
    /// A secret, hidden as it is typed.
    PasswordField,
}
