//! The shape of a parameter's `choices`.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

/// Where a parameter's options come from.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["tool"]))]
pub(crate) struct Choices {
    /// The read-only tool that lists them.
    pub tool: Option<String>,
    /// What to pass it: templates that see the other parameters, and the user's words for this one as `text`.
    pub arguments: Option<IndexMap<String, Value>>,
    /// Where the list is in its result. By default the result itself, or its `data`, `items`, `results` or `result`.
    pub items: Option<String>,
    /// What the user calls an item: a key, a dotted path or an expression. By default `name`, `title` or `label`.
    pub label: Option<String>,
    /// What the action gets for an item. By default `id` or `value`.
    pub value: Option<String>,
    /// Where the result has the link to the next page, or its cursor, if that is not in a usual place.
    pub next: Option<String>,
    /// The tool's parameter that takes the cursor, if it has no usual name.
    pub cursor: Option<String>,
    /// A name that is not in the list, nor like one that is, is used as it is given. The value is then the label.
    pub allow_new: Option<bool>,
}
