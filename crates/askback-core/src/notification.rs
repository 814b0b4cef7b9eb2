//! What approvers and requesters are told by webhook and by mail.
//!
//! A webhook may post to a room that anyone reads, so it gets no values. People's own text stays text in both.

use serde_json::{Value, json};

use crate::{
    approval::ApprovalRequest,
    call::Person,
    language::Language,
    messages,
    outcome::{Outcome, Status},
    party::Party,
};

/// The most characters of a name in a subject or a chat message.
const LONGEST_NAME: usize = 120;
/// The most characters of the values, or of an outcome, in a mail. The link leads to all of it.
const LONGEST_DETAILS: usize = 4000;

/// Something that people are to hear of.
#[derive(Clone, Debug)]
pub struct Notification {
    /// What has happened.
    pub news: News,
    /// The call's id.
    pub call_id: String,
    /// The tool's name.
    pub tool: String,
    /// The tool's name for people.
    pub title: String,
    /// Whose call it is.
    pub requester: Person,
    /// Whom it is for.
    pub to: Vec<Party>,
    /// Where they can act on it, once they have signed in.
    pub link: String,
    /// The language that it is written in.
    pub language: Language,
}

/// What has happened to a call that needs approval.
#[derive(Clone, Debug)]
pub enum News {
    /// A stage has begun.
    Asked(Box<ApprovalRequest>),
    /// A stage is still undecided.
    Reminder(Box<ApprovalRequest>),
    /// It was approved, and now needs an answer of its requester.
    NeedsAnswer,
    /// It is over.
    Ended(Box<Outcome>),
}

impl Notification {
    /// What is posted to a webhook, but for the time.
    pub fn payload(&self) -> Value {
        let kind = match self.news {
            News::Asked(_) => "approval.requested",
            News::Reminder(_) => "approval.reminder",
            News::NeedsAnswer => "call.needs_answer",
            News::Ended(_) => "call.ended",
        };
        let to: Vec<_> = self.to.iter().map(Party::to_string).collect();
        let mut data = json!({
            "call_id": self.call_id, "tool": self.tool, "requester": self.requester, "to": to, "url": self.link,
        });
        let mut text = self.headline(as_code);
        match &self.news {
            News::Asked(request) | News::Reminder(request) => {
                data["id"] = json!(request.id);
                data["expires_at"] = json!(request.expires_at);
                let who = as_code(&messages::parties(&self.to, self.language));
                text = format!("{text} {}", self.language.say("notify-for", [("who", &who)]));
            }
            News::Ended(outcome) => data["status"] = json!(outcome.status),
            News::NeedsAnswer => {}
        }
        json!({"type": kind, "text": format!("{text}\n{}", self.link), "data": data})
    }

    /// The subject of its mail.
    pub fn subject(&self) -> String {
        self.headline(one_line)
    }

    /// The body of its mail, as plain text. The link comes before anything that a user wrote at length.
    pub fn body(&self) -> String {
        let details = match &self.news {
            News::Asked(request) | News::Reminder(request) => {
                let values = messages::known_values(&request.fields, self.language);
                let lines: Vec<_> = values.map(|(entry, value)| entry.with_value(&value, self.language)).collect();
                let until = request.expires_at.strftime("%Y-%m-%d %H:%M UTC");
                format!("{}\n\n{}", self.language.say("notify-until", [("time", &until)]), quoted(&lines.join("\n")))
            }
            News::Ended(outcome) => quoted(&outcome.message),
            News::NeedsAnswer => String::new(),
        };
        format!("{}\n\n{}\n\n{details}\n", self.subject(), self.link)
    }

    fn headline(&self, as_text: fn(&str) -> String) -> String {
        let id = match &self.news {
            News::Asked(_) => "notify-asked",
            News::Reminder(_) => "notify-reminder",
            News::NeedsAnswer => "notify-needs-answer",
            News::Ended(outcome) => match outcome.status {
                Status::Done => "notify-done",
                Status::Declined => "notify-declined",
                Status::Cancelled => "notify-cancelled",
                Status::Expired => "notify-expired",
                Status::Failed | Status::NoMatch => "notify-failed",
                Status::Unknown => "notify-unknown",
            },
        };
        self.language.say(id, [("who", &as_text(&self.requester.label())), ("title", &as_text(&self.title))])
    }
}

fn one_line(text: &str) -> String {
    let words: Vec<_> =
        text.split(|it: char| it.is_whitespace() || it.is_control()).filter(|it| !it.is_empty()).collect();
    words.join(" ").chars().take(LONGEST_NAME).collect()
}

/// Between backticks, Slack and Mattermost make no mention, link or formatting of text. Slack wants three escapes too.
fn as_code(text: &str) -> String {
    let text = one_line(text).replace('`', "'").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("`{text}`")
}

/// Each line is marked as a quotation, so that none passes for askback's own.
fn quoted(text: &str) -> String {
    let shown = messages::shortened(text, LONGEST_DETAILS);
    let lines = shown.split(|it: char| (it.is_control() && it != '\t') || matches!(it, '\u{2028}' | '\u{2029}'));
    lines.map(|line| format!("> {line}")).collect::<Vec<_>>().join("\n")
}
