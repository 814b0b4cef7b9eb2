//! What a user can do and see, in terms that are the same for every channel.

use serde_json::{Map, Value};

use super::table::{Button, QuestionKind, Step};
use crate::support::{Page, approval_field, choose, fill_form, fill_own_form, keys};

/// One user's conversation through one channel. Each method returns once askback has replied.
pub trait Client {
    /// Asks for something new, which `tool` does.
    fn request(&mut self, tool: &str, words: &str) -> Seen;

    /// Answers the open question in words.
    fn say(&mut self, words: &str) -> Seen;

    /// Whether the open question is in a form or on the page.
    fn shows_form(&self) -> bool;

    /// Answers that form or page.
    fn submit(&mut self, answer: &FormAnswer) -> Seen;
}

/// What the user has before them.
#[derive(Debug)]
pub struct Seen {
    pub stage: Stage,
    /// All that they can read.
    pub text: String,
}

#[derive(Debug)]
pub enum Stage {
    Asking(QuestionKind, Missing),
    /// With this status.
    Ended(String),
}

/// What a question tells of its missing fields.
#[derive(Debug)]
pub enum Missing {
    Exactly(Vec<String>),
    /// An MCP form marks only those that are required.
    Between {
        required: Vec<String>,
        shown: Vec<String>,
    },
}

/// What the user does with a form.
pub struct FormAnswer {
    changes: Map<String, Value>,
    button: Option<Button>,
}

impl Seen {
    /// From a `/chat` reply, which is also an MCP result's structured content. For a page, use [`Self::of_question`].
    pub fn of_reply(reply: &Value) -> Self {
        let text = text_of(&reply["message"]);
        let missing = Missing::Exactly(texts_of(&reply["missing_fields"]));
        let asking = |is_approval| if is_approval { QuestionKind::Approval } else { QuestionKind::Values };
        let stage = match reply["status"].as_str().unwrap() {
            "follow_up" => Stage::Asking(asking(text_of(&reply["follow_up_prompt"]).contains("approve")), missing),
            "form" => Stage::Asking(asking(approval_field(&reply["elicitation_request"]["params"]).is_some()), missing),
            status => Stage::Ended(status.into()),
        };
        Self { stage, text }
    }

    /// From the parameters of `elicitation/create`.
    pub fn of_mcp_form(params: &Value) -> Self {
        let approval = approval_field(params);
        let mut required = texts_of(&params["requestedSchema"]["required"]);
        required.retain(|name| Some(name.as_str()) != approval);
        let shown = keys(&params["requestedSchema"]["properties"]).into_iter().map(String::from).collect();
        let kind = if approval.is_some() { QuestionKind::Approval } else { QuestionKind::Values };
        Self { stage: Stage::Asking(kind, Missing::Between { required, shown }), text: text_of(&params["message"]) }
    }

    /// From a question as askback's own form and the page get it.
    pub fn of_question(question: &Value) -> Self {
        let fields = question["fields"].as_array().unwrap();
        let kind = if fields.iter().any(|field| field["control"] == "PASSWORD_FIELD") {
            QuestionKind::Secret
        } else if question["approval"] == true {
            QuestionKind::Approval
        } else {
            QuestionKind::Values
        };
        let is_missing = |field: &&Value| field["state"] != "fine";
        let missing = fields.iter().filter(is_missing).map(|field| text_of(&field["name"])).collect();
        let mut shown = vec![&question["note"], &question["message"]];
        shown.extend(fields.iter().flat_map(|field| [&field["title"], &field["value"], &field["problem"]]));
        let text = shown.into_iter().map(text_of).collect::<Vec<_>>().join("\n");
        Self { stage: Stage::Asking(kind, Missing::Exactly(missing)), text }
    }

    /// From an outcome as the web chat gets it.
    pub fn of_outcome(outcome: &Value) -> Self {
        Self { stage: Stage::Ended(text_of(&outcome["status"])), text: text_of(&outcome["message"]) }
    }
}

impl Missing {
    pub fn could_be(&self, names: &[String]) -> bool {
        match self {
            Self::Exactly(missing) => missing == names,
            Self::Between { required, shown } => {
                required.iter().all(|name| names.contains(name)) && names.iter().all(|name| shown.contains(name))
            }
        }
    }
}

impl FormAnswer {
    /// None if the step has only words.
    pub fn of(step: &Step) -> Option<Self> {
        let uses_form = step.fill.is_some() || step.press.is_some();
        uses_form.then(|| Self { changes: step.fill.clone().unwrap_or_default(), button: step.press })
    }

    /// The answer to these parameters of `elicitation/create`.
    pub fn for_mcp_form(&self, params: &Value) -> Value {
        self.answer(approval_field(params), |changes| fill_form(params, changes))
    }

    /// The answer to this question, in askback's own form or on the page.
    pub fn for_own_form(&self, question: &Value) -> Value {
        let mut answer = self.answer(question["consent"].as_str(), |changes| fill_own_form(question, changes));
        answer["question_id"] = question["id"].clone();
        answer
    }

    /// Submits the page, and gives its next question, if the call has not ended.
    pub fn submit_on(&self, page: &Page) -> Option<Seen> {
        let shown = page.submit(self.for_own_form(&page.question())).ok();
        shown["question"].is_object().then(|| Seen::of_question(&shown["question"]))
    }

    fn answer(&self, approval_field: Option<&str>, fill: impl Fn(Value) -> Value) -> Value {
        let mut changes = self.changes.clone();
        match self.button {
            Some(Button::Decline) => return choose("decline"),
            Some(Button::Cancel) => return choose("cancel"),
            Some(Button::Approve) => {
                changes.insert(approval_field.expect("this form asks for no approval").into(), true.into());
            }
            None => {}
        }
        fill(changes.into())
    }
}

/// Text as it is, null as nothing, and anything else as JSON.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn texts_of(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().map(text_of).collect()
}
