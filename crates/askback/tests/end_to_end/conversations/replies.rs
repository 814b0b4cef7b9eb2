//! What the user is told, read from each channel's JSON into one shape.

use serde_json::Value;

use super::tools::{AMOUNT, CURRENCIES, EMAIL, FIELDS, Values};

#[derive(Clone, Debug)]
pub enum Reply {
    Question(Question),
    Outcome(Outcome),
    /// The input was not taken, for this reason.
    Refusal(String),
}

#[derive(Clone, Debug)]
pub struct Question {
    /// `CALL-ROUND`. A form in MCP has none.
    pub id: Option<String>,
    pub medium: Medium,
    /// The values in view. A question in words for one value shows none.
    pub shown: Option<Values>,
    pub is_approval: bool,
    /// The fields that a form lets the user change.
    pub editable: Vec<&'static str>,
    /// A form's key for a yes, if it has one.
    pub consent: Option<String>,
    pub message: String,
    /// Over MCP, the parameters of the call that carries the answer.
    pub mcp_params: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    Words,
    /// A form that the client draws, with the known values as prefills.
    McpForm,
    /// askback's own form, in the web chat.
    OwnForm,
    /// askback's own form, on the page.
    Page,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub status: String,
    pub message: String,
    pub arguments: Value,
    /// The id in the backend's result.
    pub receipt: Option<u64>,
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

impl Reply {
    /// From a reply of `/chat`, which is also the structured content of a result in MCP.
    pub fn from_chat(reply: &Value) -> Self {
        let id = reply["question_id"].as_str().map(str::to_owned);
        match reply["status"].as_str().unwrap() {
            "form" => {
                Self::Question(Question { id, ..Question::from_mcp_form(&reply["elicitation_request"]["params"]) })
            }
            "follow_up" => Self::Question(Question { id, ..Question::from_words(text(&reply["message"])) }),
            _ => Self::Outcome(Outcome::new(reply, reply)),
        }
    }

    /// From a call in the web chat's transcript, or from the page. Each has a `question` or an `outcome`.
    pub fn from_view(view: &Value, medium: Medium) -> Self {
        let (question, outcome) = (&view["question"], &view["outcome"]);
        if outcome.is_object() {
            Self::Outcome(Outcome::new(outcome, &outcome["done"]))
        } else if question.is_object() {
            Self::Question(Question::from_own_form(question, medium))
        } else {
            Self::Refusal(view.to_string())
        }
    }

    /// One line of the dialogue.
    pub fn describe(&self) -> String {
        match self {
            Self::Question(Question { id, medium, shown, message, .. }) => {
                let id = id.as_deref().unwrap_or("with no id");
                format!("question {id} in {medium:?}, showing {}: {message:?}", serde_json::json!(shown))
            }
            Self::Outcome(Outcome { status, message, .. }) => format!("{status}: {message:?}"),
            Self::Refusal(reason) => format!("refused: {reason}"),
        }
    }
}

impl Outcome {
    fn new(outcome: &Value, done: &Value) -> Self {
        Self {
            status: text(&outcome["status"]),
            message: text(&outcome["message"]),
            arguments: done["arguments"].clone(),
            receipt: done["result"]["id"].as_u64(),
        }
    }
}

impl Question {
    pub fn call_id(&self) -> Option<&str> {
        Some(self.id.as_ref()?.rsplit_once('-')?.0)
    }

    /// The value in view for this field, or null.
    pub fn value_of(&self, field: &str) -> Value {
        self.shown.as_ref().map_or(Value::Null, |shown| shown[field].clone())
    }

    /// From the parameters of `elicitation/create`.
    pub fn from_mcp_form(params: &Value) -> Self {
        let properties = params["requestedSchema"]["properties"].as_object().unwrap();
        let message = text(&params["message"]);
        let is_approval = properties.values().any(|property| property["title"] == "Approve");
        let in_view = |field| match properties.get(field) {
            Some(property) => property["default"].clone(),
            None => listed_value(&message, field),
        };
        Self {
            id: None,
            medium: Medium::McpForm,
            shown: Some(FIELDS.map(|field| (field, in_view(field))).into()),
            is_approval,
            editable: FIELDS.into_iter().filter(|field| properties.contains_key(*field)).collect(),
            consent: properties.keys().find(|name| !FIELDS.contains(&name.as_str())).cloned(),
            message,
            mcp_params: Value::Null,
        }
    }

    fn from_words(message: String) -> Self {
        let shown = Values::from(FIELDS.map(|field| (field, listed_value(&message, field))));
        Self {
            id: None,
            medium: Medium::Words,
            shown: Some(shown).filter(|shown| !shown[AMOUNT].is_null()),
            is_approval: message.contains("Do you approve?"),
            editable: Vec::new(),
            consent: None,
            message,
            mcp_params: Value::Null,
        }
    }

    fn from_own_form(question: &Value, medium: Medium) -> Self {
        let entries = question["fields"].as_array().unwrap();
        let entry = |field: &str| entries.iter().find(|entry| entry["name"] == field);
        let in_view = |field| entry(field).map_or(Value::Null, |entry| entry["value"].clone());
        let is_approval = question["approval"] == true;
        Self {
            id: Some(text(&question["id"])),
            medium,
            shown: Some(FIELDS.map(|field| (field, in_view(field))).into()),
            is_approval,
            editable: FIELDS
                .into_iter()
                .filter(|field| entry(field).is_some_and(|entry| entry["fixed"] != true))
                .collect(),
            consent: is_approval.then(|| text(&question["consent"])),
            message: format!("{} {}", text(&question["note"]), text(&question["message"])).trim().into(),
            mcp_params: Value::Null,
        }
    }
}

/// The value in a line of `message` such as "- Currency: USD (default)", or null.
fn listed_value(message: &str, field: &str) -> Value {
    let start = format!("- {field}: ");
    let line = message.lines().rfind(|line| line.to_lowercase().starts_with(&start));
    let word = line.and_then(|line| line[start.len()..].split(' ').next()).unwrap_or_default().trim_matches('`');
    let value = match field {
        AMOUNT => word.parse::<u64>().ok().map(Value::from),
        EMAIL => word.contains('@').then(|| word.into()),
        _ => CURRENCIES.contains(&word).then(|| word.into()),
    };
    value.unwrap_or_default()
}
