//! A question in words, for a client that has no forms.

use jiff::civil::Date;
use serde_json::Value;

use super::{phrasing::question_for, spoken};
use crate::{
    call::{Medium, Notice, Problem, Source, Topic},
    language::Language,
    question::{Entry, EntryState, Question},
    value::{self, Choice, Kind},
};

/// A question in words lists at most this many options. The others can still be named.
const MOST_LISTED: usize = 50;
/// A question about what to change names at most this many fields.
const MOST_CHANGES_NAMED: usize = 12;
/// "Add another?" comes after at most this many rows.
const MOST_ROWS_REPEATED: usize = 10;

impl Question {
    /// All that the user needs to read: a lead-in, then [`Self::prompt`].
    pub fn in_words(&self) -> String {
        self.lead().map_or_else(|| self.prompt(), |lead| format!("{lead} {}", self.prompt()))
    }

    /// Its notices as one text, if it has any.
    pub fn note(&self) -> Option<String> {
        self.notices.iter().map(|notice| notice.in_words(self.language)).reduce(|all, next| format!("{all} {next}"))
    }

    /// The heading of its form.
    pub fn heading_in_words(&self) -> String {
        self.heading.in_words(self.language)
    }

    /// What to say before the question, if anything.
    pub fn lead(&self) -> Option<String> {
        let is_plain = |entry: &&Entry| self.topic != Topic::Tool && !self.scripted && entry.problem.is_none();
        let usual = || match (self.unsure, self.focus().filter(is_plain)?.required) {
            (true, _) => Some(self.language.say("lead-unsure", [("title", &self.title)])),
            (_, true) if self.is_first() => Some(self.language.text("lead-more")),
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
        if entry.table.is_some() {
            return self.what_to_change_in_rows(entry);
        }
        let own_answer = self.own_answer_beside(entry);
        let mut text = entry.refusal(self.language).map(|refusal| refusal + " ").unwrap_or_default();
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
            return self.heading_in_words();
        }
        let (question, help) = question_for(entry, self.language);
        let question = help.map_or(question.clone(), |help| format!("{question} ({})", help.trim_end_matches('.')));
        if let Some(row) = &entry.row {
            return format!("{row}: {question}");
        }
        if let Some(rows) = self.latest_rows_before(entry) {
            return format!("{rows}\n{question}");
        }
        if self.scripted && self.is_first() { format!("{}\n{question}", self.heading_in_words()) } else { question }
    }

    /// The table that `entry` asks about a part of.
    pub(crate) fn table_around(&self, entry: &Entry) -> Option<&Entry> {
        let is_around = |other: &&Entry| entry.name.strip_prefix(&other.name).is_some_and(|rest| rest.starts_with('.'));
        self.fields.iter().filter(|other| other.table.is_some()).find(is_around)
    }

    /// Before "Add another?", the user sees the latest rows as they now are.
    fn latest_rows_before(&self, entry: &Entry) -> Option<String> {
        let around = self.table_around(entry)?;
        let table = around.table.as_ref()?;
        let lines = table.lines(around.value.as_ref()?, self.language);
        let numbered = lines.iter().zip(1..).skip(lines.len().saturating_sub(MOST_ROWS_REPEATED));
        numbered
            .map(|(line, number)| format!("{} {number} \u{2013} {line}", table.row_title))
            .reduce(|all, next| format!("{all}\n{next}"))
    }

    /// The rows as a whole were refused, so the user must say which to change.
    fn what_to_change_in_rows(&self, entry: &Entry) -> String {
        let rows =
            self.known().find(|(other, _)| other.name == entry.name).map(|(_, rows)| format!("{}:{rows}", entry.title));
        [entry.refusal(self.language), rows, self.how_to_change_rows()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn how_to_change_rows(&self) -> Option<String> {
        let table = self.fields.iter().find_map(|entry| entry.table.as_ref().filter(|_| entry.value.is_some()))?;
        let row = if self.language.is_english() { table.row_title.to_lowercase() } else { table.row_title.clone() };
        Some(self.language.say("hint-change-rows", [("row", &row)]))
    }

    /// Whether the user has yet to give an answer in words.
    fn is_first(&self) -> bool {
        self.fields.iter().all(|entry| entry.source != Some(Source::FollowUp))
    }

    fn hints(&self, entry: &Entry, takes_own_answer: bool) -> Vec<String> {
        let language = self.language;
        let mut hints = Vec::new();
        if entry.options.len() > MOST_LISTED {
            let all = entry.options.len();
            hints.push(language.say("hint-first-options", [("shown", &MOST_LISTED), ("all", &all)]));
        }
        if entry.list && entry.kind != Kind::File {
            hints.push(language.text("hint-several"));
        } else if entry.kind == Kind::Json {
            hints.push(language.text("hint-json"));
        }
        let is_demanded = entry.required || (entry.state == EntryState::Missing && entry.problem.is_some());
        if let Some(Problem::CameBackEmpty { is_required, .. }) = entry.problem {
            hints.push(language.text(if is_required { "hint-keep" } else { "hint-keep-or-skip" }));
        } else if takes_own_answer {
            hints.push(language.text(if entry.list { "hint-or-own-words" } else { "hint-pick-or-own-words" }));
        } else if !(is_demanded || (self.scripted && self.fields.len() == 1)) {
            hints.push(match &entry.value_with_files().filter(|_| entry.state != EntryState::Rejected) {
                Some(kept) => language.say("hint-skip-keeps", [("value", &in_hint(kept, &entry.options, language))]),
                None => language.text("hint-skip"),
            });
        }
        let later = self.fields.iter().filter(|other| other.name != entry.name && other.needs_answer());
        let later = later.filter(|other| self.table_around(entry).is_none_or(|table| table.name != other.name));
        let later: Vec<_> =
            later.filter(|other| other.value.is_none()).map(|other| language.inline(&other.title)).collect();
        if !later.is_empty() && !self.scripted {
            hints.push(language.say("hint-later", [("fields", &language.and_list(&later))]));
        }
        hints
    }

    fn what_to_change(&self) -> String {
        let changeable = self.fields.iter().filter(|entry| entry.state == EntryState::Recommended);
        let mut titles: Vec<_> = changeable.map(|entry| self.name_of(entry)).collect();
        if titles.len() > MOST_CHANGES_NAMED {
            titles.truncate(MOST_CHANGES_NAMED);
            titles.push(self.language.text("ask-change-other"));
        }
        self.language.say("ask-change", [("fields", &self.language.or_list(&titles))])
    }

    /// "the amount".
    fn name_of(&self, entry: &Entry) -> String {
        self.language.say("the-field", [("field", &self.language.inline(&entry.title))])
    }

    fn review(&self) -> String {
        let lines: String =
            self.known().map(|(entry, value)| format!("\n- {}", entry.with_value(&value, self.language))).collect();
        let opening = if lines.is_empty() { "review-bare" } else { "review-with" };
        let ask = self.language.text(if self.approval { "review-approve" } else { "review-check" });
        let ask = super::followed_by(ask, self.how_to_change_rows().filter(|_| self.medium == Medium::Words));
        format!("{}{lines}\n{ask}", self.language.say(opening, [("title", &self.title)]))
    }

    /// Why the user is sent to the page, as a sentence. It holds no value but the name of a refused file.
    pub fn reason_for_page(&self) -> String {
        if let (Some(account), Some(host)) = (self.account(), &self.host) {
            let needs = self.language.say("page-needs-sign-in", [("title", &self.title), ("host", host)]);
            let problem = account.problem.as_ref().map(|problem| format!("{} ", problem.in_words(self.language)));
            return problem.unwrap_or_default() + &needs;
        }
        let is_wanted = |entry: &&Entry| !entry.fixed && entry.state != EntryState::Fine;
        // Where one cell is asked for, its table is not named too.
        let around = self.focus().and_then(|cell| self.table_around(cell));
        let is_nearest = |entry: &&Entry| around.is_none_or(|table| table.name != entry.name);
        let mut needs: Vec<_> =
            self.fields.iter().filter(is_wanted).filter(is_nearest).map(|entry| self.name_of(entry)).collect();
        needs.extend(self.approval.then(|| self.language.text("page-needs-approval")));
        if needs.is_empty() || self.topic == Topic::Change || (self.scripted && self.topic != Topic::Secret) {
            needs = vec![self.language.text("page-needs-answer")];
        }
        let reason =
            self.language.say("page-needs", [("title", &self.title), ("needs", &self.language.and_list(&needs))]);
        // Whoever gave a file's id in words has not seen the page, and must hear what is wrong with it.
        let refusal = self.focus().filter(|entry| entry.state == EntryState::Rejected && entry.kind == Kind::File);
        match refusal.and_then(|entry| entry.refusal(self.language)) {
            Some(refusal) => format!("{refusal} {reason}"),
            None => reason,
        }
    }

    /// The entries that have a value, each with that value as a person would say it.
    pub fn known(&self) -> impl Iterator<Item = (&Entry, String)> {
        known_values(&self.fields, self.language)
    }
}

pub(crate) fn known_values(fields: &[Entry], language: Language) -> impl Iterator<Item = (&Entry, String)> {
    fields.iter().filter_map(move |entry| {
        if let Some((table, rows)) =
            entry.table.as_ref().zip(entry.value.as_ref().filter(|rows| !value::is_blank(rows)))
        {
            let lines = table.lines(rows, language).into_iter().zip(1..);
            return Some((entry, lines.map(|(line, number)| format!("\n  {number}. {line}")).collect()));
        }
        let shown = spoken(&entry.value_with_files()?, &entry.options, language);
        // Whoever wrote 03/04 can't tell from digits alone which way it was read.
        let is_doubted_date = entry.state == EntryState::Unsure && entry.format.as_deref() == Some("date");
        let date = shown.parse::<Date>().ok().filter(|_| is_doubted_date);
        Some((entry, date.map_or_else(|| shown.clone(), |date| format!("{shown}, {}", day_in_words(date, language)))))
    })
}

/// A value that "skip" would keep. A blank one is shown as it is.
fn in_hint(value: &Value, options: &[Choice], language: Language) -> String {
    if value::is_blank(value) { value::shown(value, options) } else { spoken(value, options, language) }
}

/// "Friday 5 March".
fn day_in_words(date: Date, language: Language) -> String {
    let name = |id, place: i8| {
        let names = language.text(id);
        names.split(',').nth(place.unsigned_abs().into()).unwrap_or_default().trim().to_owned()
    };
    let (weekday, month) = (name("weekdays", date.weekday().to_monday_zero_offset()), name("months", date.month() - 1));
    language.say("date-in-words", [("weekday", &weekday), ("day", &date.day()), ("month", &month)])
}

impl Entry {
    /// Why it is asked for again, as a sentence.
    pub fn refusal(&self, language: Language) -> Option<String> {
        let problem = self.problem.as_ref()?;
        let sentence = problem.in_words(language);
        if self.state == EntryState::Missing || problem.speaks_for_itself() {
            return Some(sentence);
        }
        Some(language.say("problem-refused", [("field", &language.inline(&self.title)), ("problem", &sentence)]))
    }

    /// Its title and `value`, as [`Question::known`] gives it. Further lines are indented, so that none passes for a field.
    pub fn with_value(&self, value: &str, language: Language) -> String {
        match self.table.is_some() && value.starts_with('\n') {
            true => format!("{}{}:{value}", self.title, self.mark(language)),
            false => format!("{}: {}{}", self.title, value.replace('\n', "\n    "), self.mark(language)),
        }
    }

    /// What to say after its value, in a list of values.
    pub fn mark(&self, language: Language) -> String {
        match (self.state, self.source) {
            (_, Some(Source::Default)) => format!(" {}", language.text("mark-default")),
            (_, Some(Source::Conversation)) => format!(" {}", language.text("mark-remembered")),
            (EntryState::Unsure, _) => format!(" {}", language.text("mark-unsure")),
            _ => String::new(),
        }
    }
}
