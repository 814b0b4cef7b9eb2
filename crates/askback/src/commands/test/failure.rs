//! The step at which a flow failed, in words.

use askback_core::flow::{Difference, SentRequest, Step, UserInput};
use askback_runtime::printable::printable;
use serde_json::{Value, json};

pub(super) struct Failure<'a> {
    /// The step's place in its flow, counted from 1.
    pub number: usize,
    pub step: &'a Step,
    pub sent: Vec<SentRequest>,
    pub cause: Cause,
}

pub(super) enum Cause {
    /// The `/chat` reply or the requests were not as expected.
    Differs { differences: Vec<Difference>, reply: Value },
    /// The user could not do what the step says, for this reason.
    NotPossible(String),
}

impl Failure<'_> {
    pub fn describe(&self, file_name: &str) -> String {
        let mut lines = vec![
            format!("  --> {file_name}:{}, step {}", self.step.line, self.number),
            labelled("user", &what_the_user_did(&self.step.input)),
        ];
        for request in &self.sent {
            let body = if request.body.is_null() { String::new() } else { format!(" {}", request.body) };
            lines.push(labelled("sent", &format!("{}{body}", request.line())));
        }
        match &self.cause {
            Cause::NotPossible(reason) => lines.push(format!("  This step can't be played: {reason}")),
            Cause::Differs { differences, reply } => {
                let [status, message] = ["status", "message"].map(|key| reply[key].as_str().unwrap_or_default());
                lines.push(labelled("askback", &format!("[{status}] {message}")));
                for Difference { subject, expected, got } in differences {
                    lines.push(format!("  {subject}: expected {expected}, got {got}"));
                }
            }
        }
        if let Some(lookup) = self.sent.iter().find(|request| request.is_lookup) {
            lines
                .push(format!("  = help: to answer the lookup, give the flow `lookups: {{ {}: [...] }}`", lookup.tool));
        }
        printable(&(lines.join("\n") + "\n")).to_string()
    }
}

/// Each line of `text` starts in the same column.
fn labelled(label: &str, text: &str) -> String {
    format!("  {label:<9}{}", text.replace('\n', "\n           "))
}

fn what_the_user_did(input: &UserInput) -> String {
    match input {
        UserInput::Say(text) => text.clone(),
        UserInput::Fill(values) => format!("fills in {}", json!(values)),
        UserInput::Approve => "presses approve".into(),
        UserInput::Decline => "presses decline".into(),
        UserInput::Cancel => "presses cancel".into(),
    }
}
