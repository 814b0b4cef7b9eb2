//! A question in words, for a client that has no forms.

use super::{phrasing::question_for, spoken};
use crate::{
    call::{Notice, Problem, Source, Topic},
    question::{Entry, EntryState, Question},
    text::{list_in_words, lower_first},
    value::{self, Choice, Kind},
};

/// A question in words lists at most this many options. The others can still be named.
const MOST_LISTED: usize = 50;
/// A question about what to change names at most this many fields.
const MOST_CHANGES_NAMED: usize = 12;

impl Question {
    /// All that the user needs to read: a lead-in, then [`Self::prompt`].
    pub fn in_words(&self) -> String {
        self.lead().map_or_else(|| self.prompt(), |lead| format!("{lead} {}", self.prompt()))
    }

    /// Its notices as one text, if it has any.
    pub fn note(&self) -> Option<String> {
        self.notices.iter().map(ToString::to_string).reduce(|all, next| format!("{all} {next}"))
    }

    /// What to say before the question, if anything.
    pub fn lead(&self) -> Option<String> {
        let is_plain = |entry: &&Entry| self.topic != Topic::Tool && !self.scripted && entry.problem.is_none();
        let usual = || match (self.unsure, self.focus().filter(is_plain)?.required) {
            (true, _) => Some(format!("I take this to mean \u{201c}{}\u{201d}; say \"cancel\" if not.", self.title)),
            (_, true) if self.is_first() => Some("I need some more information.".into()),
            _ => None,
        };
        match (&self.notices[..], self.note()) {
            ([Notice::Later { .. }], Some(note)) if self.unsure => {
                usual().map(|usual| format!("{usual} {note}")).or(Some(note))
            }
            (_, note) => note.or_else(usual),
        }
    }

    /// The question itself, with its options and the reason why it is back.
    pub fn prompt(&self) -> String {
        if self.topic == Topic::Change {
            return self.what_to_change();
        }
        let Some(entry) = self.focus() else { return self.review() };
        let own_answer = self.own_answer_beside(entry);
        let mut text = entry.refusal().map(|refusal| refusal + " ").unwrap_or_default();
        text.push_str(&self.wording(entry));
        let numbered = Choice::are_numbered(&entry.options);
        for (at, option) in entry.options.iter().take(MOST_LISTED).enumerate() {
            let mark = if numbered { format!("{}.", at + 1) } else { "-".into() };
            text.push_str(&format!("\n{mark} {}", option.described()));
        }
        let hints = self.hints(entry, own_answer.is_some());
        if !hints.is_empty() {
            text.push(if entry.options.is_empty() { ' ' } else { '\n' });
            text.push_str(&hints.join(" "));
        }
        text
    }

    /// The bare question for one entry.
    pub fn wording(&self, entry: &Entry) -> String {
        let questions = self.fields.iter().filter(|entry| !entry.own_answer).count();
        if self.topic == Topic::Tool || (self.scripted && questions == 1 && entry.question.is_none()) {
            return self.heading.to_string();
        }
        let (question, help) = question_for(entry);
        let question = help.map_or(question.clone(), |help| format!("{question} ({})", help.trim_end_matches('.')));
        if self.scripted && self.is_first() { format!("{}\n{question}", self.heading) } else { question }
    }

    /// Whether the user has yet to give an answer in words.
    fn is_first(&self) -> bool {
        self.fields.iter().all(|entry| entry.source != Some(Source::FollowUp))
    }

    fn hints(&self, entry: &Entry, takes_own_answer: bool) -> Vec<String> {
        let mut hints = Vec::new();
        if entry.options.len() > MOST_LISTED {
            let all = entry.options.len();
            hints.push(format!("These are the first {MOST_LISTED} of {all}. You can name any of the others too."));
        }
        if entry.list {
            hints.push("You can give several, separated by commas.".into());
        } else if entry.kind == Kind::Json {
            hints.push("Please write it as JSON.".into());
        }
        let is_demanded = entry.required || (entry.state == EntryState::Missing && entry.problem.is_some());
        if let Some(Problem::CameBackEmpty { is_required, .. }) = entry.problem {
            let or_skip = if is_required { "" } else { ", or \"skip\" to leave it out" };
            hints.push(format!("Say \"yes\" to keep it{or_skip}."));
        } else if takes_own_answer {
            let pick = if entry.list { "Or" } else { "Pick one, or" };
            hints.push(format!("{pick} answer in your own words."));
        } else if !(is_demanded || (self.scripted && self.fields.len() == 1)) {
            hints.push(match entry.value.as_ref().filter(|_| entry.state != EntryState::Rejected) {
                Some(kept) => format!("Say \"skip\" to keep \u{201c}{}\u{201d}.", value::shown(kept, &entry.options)),
                None => "You can also say \"skip\".".into(),
            });
        }
        let later = self.fields.iter().filter(|other| other.name != entry.name && other.needs_answer());
        let later: Vec<_> =
            later.filter(|other| other.value.is_none()).map(|other| lower_first(&other.title)).collect();
        if !later.is_empty() && !self.scripted {
            hints.push(format!("(I'll also need the {}.)", list_in_words(&later, "and")));
        }
        hints
    }

    fn what_to_change(&self) -> String {
        let changeable = self.fields.iter().filter(|entry| entry.state == EntryState::Recommended);
        let mut titles: Vec<_> = changeable.map(|entry| format!("the {}", lower_first(&entry.title))).collect();
        if titles.len() > MOST_CHANGES_NAMED {
            titles.truncate(MOST_CHANGES_NAMED);
            titles.push("something else".into());
        }
        format!("What do you want to change: {}?", list_in_words(&titles, "or"))
    }

    fn review(&self) -> String {
        let lines: String =
            self.known().map(|(entry, value)| format!("\n- {}: {value}{}", entry.title, entry.mark())).collect();
        let colon = if lines.is_empty() { "." } else { ", with:" };
        let ask = if self.approval { "Do you approve? Say yes or no" } else { "Is that right? Say yes" };
        format!("I'm about to do \u{201c}{}\u{201d}{colon}{lines}\n{ask}, or tell me what to change.", self.title)
    }

    /// Why the user is sent to the page, as a sentence. It holds no value.
    pub fn reason_for_page(&self) -> String {
        let is_wanted = |entry: &&Entry| !entry.fixed && entry.state != EntryState::Fine;
        let mut needs: Vec<_> =
            self.fields.iter().filter(is_wanted).map(|entry| format!("the {}", lower_first(&entry.title))).collect();
        needs.extend(self.approval.then(|| "your approval".into()));
        if needs.is_empty() || self.topic == Topic::Change || (self.scripted && self.topic != Topic::Secret) {
            needs = vec!["your answer".into()];
        }
        format!("\u{201c}{}\u{201d} needs {}.", self.title, list_in_words(&needs, "and"))
    }

    /// The entries that have a value, each with that value as a person would say it.
    pub fn known(&self) -> impl Iterator<Item = (&Entry, String)> {
        self.fields.iter().filter_map(|entry| {
            let shown = spoken(entry.value.as_ref()?, &entry.options);
            // Whoever wrote 03/04 can't tell from digits alone which way it was read.
            let is_doubted_date = entry.state == EntryState::Unsure && entry.format.as_deref() == Some("date");
            let date = shown.parse::<jiff::civil::Date>().ok().filter(|_| is_doubted_date);
            Some((entry, date.map_or_else(|| shown.clone(), |date| format!("{shown}, {}", date.strftime("%A %-d %B")))))
        })
    }
}

impl Entry {
    /// Why it is asked for again, as a sentence.
    pub fn refusal(&self) -> Option<String> {
        let problem = self.problem.as_ref()?;
        if self.state == EntryState::Missing || problem.speaks_for_itself() {
            return Some(problem.to_string());
        }
        Some(format!("I can't use that for the {}. {problem}", lower_first(&self.title)))
    }

    /// What to say after its value, in a list of values.
    pub fn mark(&self) -> &'static str {
        match (self.state, self.source) {
            (_, Some(Source::Default)) => " (default)",
            (_, Some(Source::Conversation)) => " (from earlier)",
            (EntryState::Unsure, _) => " (please check)",
            _ => "",
        }
    }
}
