//! A tool's `translations`, as they are written.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

/// What users see of a tool in one language. What is left out stays as the tool declares it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Translation {
    /// The tool's name for people.
    pub title: Option<String>,
    /// What it does, as users see it. Models are shown the tool's own `description`.
    pub description: Option<String>,
    /// The success message, in Jinja. It sees the arguments and `result`.
    pub reply: Option<String>,
    /// Its parameters by name, with dots for nested ones.
    pub parameters: Option<IndexMap<String, ParameterTranslation>>,
}

/// What users see of a parameter in one language.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ParameterTranslation {
    /// Its name for people.
    pub title: Option<String>,
    /// What it holds.
    pub description: Option<String>,
    /// The wording of its follow-up question.
    pub question: Option<String>,
    /// The label of each option, by the option's value.
    pub options: Option<IndexMap<String, String>>,
}
