//! The words of a call that waits for an approver.

use super::{conversation::not_started, followed_by, known_values, shortened};
use crate::{
    approval::Pending,
    call::{Agenda, SetAside},
    language::Language,
    outcome::{Outcome, Status},
    party::Party,
    question::Entry,
    user::PROVIDER_PREFIX,
};

/// The most characters of a pending call's values that its message repeats.
const LONGEST_VALUES: usize = 2000;

/// "bob or the group managers".
pub(crate) fn parties(parties: &[Party], language: Language) -> String {
    let in_words = |party: &Party| match party {
        Party::Group(name) => language.say("approval-group", [("name", name)]),
        Party::Person(name) => name.strip_prefix(PROVIDER_PREFIX).unwrap_or(name).to_owned(),
    };
    let mut names: Vec<_> = parties.iter().map(in_words).collect();
    names.dedup_by(|one, other| one.eq_ignore_ascii_case(other));
    language.or_list(&names)
}

impl Pending {
    /// It ends with the values, which the user may not have been shown yet.
    pub(crate) fn in_words(&self, fields: &[Entry]) -> String {
        let language = self.language;
        let waits = language.say("approval-pending", [("title", &self.title), ("who", &self.waiting_for)]);
        let approvers: Vec<_> = self.approved.iter().map(|given| given.approver.label()).collect();
        let so_far =
            (!approvers.is_empty()).then(|| language.say("approval-so-far", [("who", &language.and_list(&approvers))]));
        let values: String = known_values(fields, language)
            .map(|(entry, value)| format!("\n- {}", entry.with_value(&value, language)))
            .collect();
        followed_by(waits, so_far) + &shortened(&values, LONGEST_VALUES)
    }

    /// Names the requests that were to follow this call. They don't wait days for it.
    pub(crate) fn say_what_was_left(&mut self, agenda: Agenda) {
        let mut requests = agenda.later_texts();
        match agenda.set_aside.map(|set_aside| *set_aside) {
            Some(SetAside::Call { title, .. }) => requests.push(title),
            Some(SetAside::Requests(inner)) => requests.extend(inner.later_texts()),
            None => {}
        }
        self.say_what_was_not_started(&requests);
    }

    /// Names the requests that came after this one in a message, and have been given up.
    pub fn say_what_was_not_started(&mut self, requests: &[String]) {
        if !requests.is_empty() {
            self.message = format!("{}\n{}", self.message, not_started(requests, self.language));
        }
    }

    /// Says that it belongs to an earlier call, to someone who has just made the same request again.
    pub fn say_it_is_the_earlier_one(&mut self) {
        self.message = format!("{} {}", self.language.text("approval-repeated"), self.message);
    }

    /// Says that the values in the user's latest words have changed nothing.
    pub fn say_values_were_not_used(&mut self) {
        self.message = format!("{}\n{}", self.message, self.language.text("approval-values-unused"));
    }

    /// The answer to a message that no tool fits, and that may have been about this call.
    pub fn no_match_beside(&self) -> Outcome {
        let language = self.language;
        let message = format!(
            "{} {}\n{}",
            language.text("ending-no-match"),
            self.message,
            language.text("approval-how-to-change")
        );
        Outcome { status: Status::NoMatch, message, tool: None, done: None, content: None, sequel: None, language }
    }
}

impl Outcome {
    /// The answer to a message that may be about any of these calls.
    pub fn which_of(calls: &[Pending], language: Language) -> Self {
        let each = calls.iter().map(|pending| pending.message.clone());
        let message = each.chain([language.text("approval-which")]).collect::<Vec<_>>().join("\n\n");
        Self { status: Status::NoMatch, message, tool: None, done: None, content: None, sequel: None, language }
    }

    /// Its message, for a conversation that has moved on since the call was made.
    pub fn told_later(&self, title: &str) -> String {
        self.language.say("approval-ended", [("title", &title), ("outcome", &self.message)])
    }
}
