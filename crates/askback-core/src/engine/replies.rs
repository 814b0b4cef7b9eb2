//! Merges a reply in words: an answer, a correction, a yes or no, and the other moves of a conversation.

use serde_json::Value;

use super::{
    CallStatus, Capabilities, Merged, asking, batch,
    caller::NewArguments,
    files, form,
    manners::{self, SmallTalk},
    notation, offers, picking, readings, reasons, rows,
    status::FieldStatus,
    unheeded, values,
};
use crate::{
    call::{Call, KnownValue, Medium, Notice, ParameterState, Source, Topic, Understanding},
    outcome::Ending,
    question::{Entry, EntryState, Heading, Question},
    reading::{Act, Words},
    text::{is_one_of, words_of},
    toolset::{DEFAULT_THRESHOLD, Field, Need, Tool},
    value::{self, Choice, Kind},
};

/// Formats that no stray remark fits. Any other may be unchecked, or as loose as `hostname`.
const STRICT_FORMATS: &[&str] = &["email", "phone", "date", "time", "date-time", "uri", "uuid", "ipv4", "ipv6"];
/// Words that only go with naming a field to change: "its title, please".
const NAMING_WORDS: &str = "the its their just only please change update edit i want to";
/// Words that only go with keeping a value: "yes, keep it".
const KEEPING_WORDS: &str = "yes keep it that please";
/// In answer to what a field is to become, these ask for it to be emptied, where "skip" leaves it as it is.
const EMPTYING_WORDS: &str = "none nobody nothing empty blank null remove clear";

/// A reply, with the question as the user saw it.
pub(super) struct Reply<'a> {
    tool: &'a Tool,
    words: Words,
    seen: Question,
    /// The status behind `seen`.
    status: CallStatus<'a>,
    was_asked_again: bool,
    capabilities: Capabilities,
}

impl<'a> Reply<'a> {
    /// `call` must be as it was when it asked.
    pub fn new(
        tool: &'a Tool,
        call: &Call,
        status: CallStatus<'a>,
        words: &Words,
        capabilities: Capabilities,
    ) -> Result<Self, Ending> {
        let open = call.open_question().ok_or(Ending::Expired)?;
        let seen = asking::build(tool, call, open, &status)?;
        let mut words = words.clone();
        // Whatever is typed now may be the secret, and must not end up in some other field.
        if seen.topic == Topic::Secret {
            words.reading.values.clear();
        }
        Ok(Self { tool, words, seen, status, was_asked_again: open.is_asked_again, capabilities })
    }

    /// `new_arguments` came with the reply, and are in the call already.
    pub fn merge(&self, call: &mut Call, new_arguments: &NewArguments) -> Result<Merged, Ending> {
        let ends_rows = self.seen.focus().is_some_and(|entry| self.seen.table_around(entry).is_some())
            && rows::words::says_that_is_all(call, &self.words.text);
        if let Some(notice) = self.small_talk().filter(|_| new_arguments.valid.is_empty() && !ends_rows) {
            return Ok(Merged::no_answer_with(notice));
        }
        // A caller that passes the rows has made sense of the words already.
        let has_new_rows = new_arguments.valid.keys().any(|name| self.tool.field(name).is_some_and(Field::has_rows));
        if has_new_rows && self.seen.focus().is_some() && self.focus().is_none() {
            return Ok(Merged::ANSWER);
        }
        if !has_new_rows
            && let Some(merged) = rows::words::merge(self.tool, call, &self.status, &self.seen, &self.words)?
        {
            return Ok(merged);
        }
        if new_arguments.valid.is_empty() && unheeded::is_correction(&self.seen, &self.words) {
            unheeded::review(self.tool, call, &self.words, self.status.askable().map(|status| status.field));
        }
        let asked = self.seen.focus().map(|entry| entry.name.as_str());
        let merged = match (self.ambiguous_number(), self.focus()) {
            _ if files::merge_reply(self.tool, call, &self.status, asked, &self.words) => Merged::ANSWER,
            (_, None) if self.take_other_reading(call) => Merged::ANSWER,
            _ if self.points_back() => self.merge_as_read(call, new_arguments)?,
            (Some(notice), Some((entry, _))) => {
                doubt_new_argument(call, entry, new_arguments);
                Merged::answer_with(notice)
            }
            _ => match self.merge_as_whole_answer(call) {
                Some(merged) => merged,
                None => self.merge_as_read(call, new_arguments)?,
            },
        };
        readings::keep_new_arguments_in_view(self.tool, call, new_arguments);
        readings::review_if_left_out(self.tool, call, new_arguments.valid.keys())?;
        Ok(merged)
    }

    /// What to say if the reply is only "help", "thanks" or the like, and could be no answer.
    fn small_talk(&self) -> Option<Notice> {
        let reading = &self.words.reading;
        let is_option = self.seen.focus().is_some_and(|entry| value::pick(&entry.options, &self.words.text).is_some());
        let is_sure_value = reading.values.iter().any(|found| found.confidence >= DEFAULT_THRESHOLD);
        if self.seen.scripted || self.was_asked_again || is_option || is_sure_value || reading.act.is_some() {
            return None;
        }
        match manners::small_talk(&self.words.text, self.seen.language)? {
            SmallTalk::Help(_) => Some(self.why()),
            SmallTalk::Greeting | SmallTalk::Thanks if !reading.says_values() || self.seen.focus().is_none() => {
                Some(Notice::SmallTalk)
            }
            SmallTalk::Undo | SmallTalk::DidItWork => Some(Notice::NothingToUndoYet),
            _ => None,
        }
    }

    /// Whether the reply was found to mean something from earlier, and so is not to be taken as it is typed.
    fn points_back(&self) -> bool {
        !self.words.reading.remembered.is_empty() || self.words.reading.could_mean.is_some()
    }

    /// What to say if the reply is a number that fits two of the options.
    fn ambiguous_number(&self) -> Option<Notice> {
        let options = &self.seen.focus()?.options;
        let text = &self.words.text;
        let (number, by_place, by_label) = value::ambiguous_number(options, text)
            .or_else(|| value::ambiguous_number(options, &picking::sole_number(options, text)?))?;
        Some(Notice::AmbiguousNumber { number, by_place: by_place.label.clone(), by_label: by_label.label.clone() })
    }

    /// The entry that the question is about, and its status.
    fn focus(&self) -> Option<(&Entry, &FieldStatus<'a>)> {
        let entry = self.seen.focus()?;
        Some((entry, self.status.field(&entry.name)?))
    }

    /// Takes a reply that needs no reading, since all of it is the answer. None if it is not such a reply.
    fn merge_as_whole_answer(&self, call: &mut Call) -> Option<Merged> {
        let Some((entry, field)) = self.focus() else {
            return match self.seen.topic {
                Topic::Review => self.pick_a_side(call),
                Topic::Change => self.name_a_field(call),
                _ => None,
            };
        };
        if let Some(blank) = self.says_to_empty(field) {
            call.set_state(&entry.name, ParameterState::ToReview(KnownValue::certain(blank, Source::FollowUp)));
            return Some(Merged::ANSWER);
        }
        if let ParameterState::CameBackEmpty(earlier) = call.state(&entry.name)
            && self.says_to_keep()
        {
            call.set_state(&entry.name, ParameterState::Confirmed(earlier.vouched_for(Source::FollowUp)));
            return Some(Merged::ANSWER);
        }
        if self.is_a_word_of_the_question(entry) {
            values::set(call, field, &self.words.text.trim().into(), Source::FollowUp, 1.0);
            return Some(Merged::ANSWER);
        }
        if field.field.lookup.is_some()
            && let Some(merged) = offers::merge_reply(self.tool, call, field, &self.words)
        {
            return Some(merged);
        }
        let own_answer = self.seen.own_answer_beside(entry).and_then(|entry| self.status.field(&entry.name));
        picking::merge(self.tool, call, field, own_answer, &self.words).then_some(Merged::ANSWER)
    }

    /// "Cancel" answers a tool's own "Cancel or keep it?", and doesn't call the question off.
    fn is_a_word_of_the_question(&self, entry: &Entry) -> bool {
        let takes_any_text = entry.options.is_empty() && matches!(entry.kind, Kind::Text | Kind::Any);
        let (Heading::Scripted(question) | Heading::Item { wording: question, .. }) = &self.seen.heading else {
            return false;
        };
        let (asked, said) = (words_of(&format!("{question} {}", entry.title)), words_of(&self.words.text));
        self.words.reading.act == Some(Act::Cancel)
            && takes_any_text
            && asked.iter().any(|word| word == "or")
            && said.len() <= 2
            && said.first().is_some_and(|word| asked.contains(word))
    }

    /// What to send for the one field that an update was asked about, if the reply is "none".
    fn says_to_empty(&self, asked: &FieldStatus<'_>) -> Option<Value> {
        let mut words = words_of(&self.words.text);
        words.retain(|word| !is_one_of(word, "it please make"));
        let is_emptying = matches!(&words[..], [only] if is_one_of(only, EMPTYING_WORDS));
        let is_option = value::pick(&asked.options, &self.words.text).is_some();
        let is_the_change = self.status.lacking_change.contains(&asked.field.name.as_str());
        (is_emptying && is_the_change && !is_option).then(|| values::emptying_value(self.tool, asked.field))?
    }

    fn says_to_keep(&self) -> bool {
        let reading = &self.words.reading;
        let words = words_of(&self.words.text);
        (reading.act == Some(Act::Yes) && !reading.says_values())
            || (words.iter().any(|word| word == "keep") && words.iter().all(|word| is_one_of(word, KEEPING_WORDS)))
    }

    /// Takes "the other one", if just one of the values that were shown has another reading. It is shown in its turn.
    fn take_other_reading(&self, call: &mut Call) -> bool {
        let mut words = words_of(&self.words.text);
        words.retain(|word| !is_one_of(word, "no the one i mean meant please"));
        let mut with_two = call.known_values().filter(|(_, known)| known.other_reading.is_some());
        let only = with_two.next().filter(|_| with_two.next().is_none() && (words == ["other"] || words == ["second"]));
        let Some((name, mut known)) = only.map(|(name, known)| (name.clone(), known.clone())) else { return false };
        drop(with_two);
        known.value = known.other_reading.take().unwrap_or_default();
        call.set_state(&name, ParameterState::ToReview(known));
        true
    }

    /// Takes a reply that is just one of the two values that a review shows for a field.
    fn pick_a_side(&self, call: &mut Call) -> Option<Merged> {
        let typed = Value::from(self.words.text.trim().trim_end_matches('.'));
        let mut picks = self.status.askable().filter_map(|field| {
            let sides = call.state(&field.field.name).both_sides()?;
            let value = field.field.read(&field.options, &typed).ok()?;
            let side = sides.into_iter().find(|side| values::agree(field.field, &side.value, &value))?;
            Some((field, field.field.read(&field.options, &side.value).ok()?))
        });
        let (field, value) = picks.next().filter(|_| picks.next().is_none())?;
        call.set_state(&field.field.name, ParameterState::Confirmed(KnownValue::certain(value, Source::FollowUp)));
        // The user has seen the whole call, and had only this to say of it.
        call.understanding = Understanding::SURE;
        Some(Merged::ANSWER)
    }

    /// Takes a reply that only says which field to change. That field is asked for next.
    fn name_a_field(&self, call: &mut Call) -> Option<Merged> {
        let telling_words = |text: &str| {
            let mut words = words_of(text);
            words.retain(|word| !is_one_of(word, NAMING_WORDS));
            words
        };
        let named = telling_words(&self.words.text);
        let mut changeable = self.seen.fields.iter().filter(|entry| entry.state == EntryState::Recommended);
        let entry = changeable.find(|entry| !named.is_empty() && telling_words(&entry.title) == named)?;
        call.set_state(&entry.name, ParameterState::Wanted);
        Some(Merged::ANSWER)
    }

    /// Takes the reply's move, and then the values that were read from it.
    fn merge_as_read(&self, call: &mut Call, new_arguments: &NewArguments) -> Result<Merged, Ending> {
        let reading = &self.words.reading;
        let says_values = reading.says_values();
        let is_answered = |entry: &Entry| reading.values.iter().any(|found| found.field == entry.name);
        let shows_all_values = self.seen.topic != Topic::Change;
        // No reading is quite certain, and a tool with the highest threshold must still be able to get a yes.
        let is_sure_yes = reading.confidence >= self.tool.threshold.min(DEFAULT_THRESHOLD);
        if let Some((entry, _)) = self.focus()
            && matches!(reading.act, Some(Act::Why | Act::Skip | Act::DontKnow | Act::No | Act::NewRequest))
            && !is_answered(entry)
        {
            doubt_new_argument(call, entry, new_arguments);
        }
        match (reading.act, self.focus()) {
            (Some(Act::Cancel), _) => return Err(Ending::Cancelled),
            (Some(Act::NewRequest), _) => return Ok(Merged::answer_with(Notice::OtherRequest)),
            _ if reading.could_mean.is_some() => {}
            (Some(Act::Why), _) if !says_values => return Ok(Merged::no_answer_with(self.why())),
            (Some(Act::Yes), None) if shows_all_values && is_sure_yes => self.confirm(call),
            (Some(Act::No), None) if !says_values => return self.reject_review(call),
            (Some(Act::Skip), None) if !says_values && !shows_all_values => return Err(Ending::Cancelled),
            (Some(Act::Skip | Act::DontKnow | Act::No), Some((entry, field))) if !is_answered(entry) => {
                if !self.skip(call, entry, field) && !says_values {
                    let title = (!self.seen.scripted).then(|| entry.title.clone());
                    return Ok(Merged::answer_with(Notice::CanNotSkip { title }));
                }
                // The reply may say more than "skip".
                call.understanding.add_reading(reading.confidence, true);
            }
            // The caller has made sense of what the reader could not.
            (None, Some((entry, _))) if !says_values && new_arguments.valid.contains_key(&entry.name) => {}
            (None, Some((entry, field))) if !says_values => return Ok(self.merge_unread(call, entry, field)),
            _ if !says_values => return Ok(Merged::answer_with(Notice::NotUnderstood)),
            _ => {}
        }
        if says_values {
            // After a yes, what else the reply says is a correction of confirmed values, and no answer.
            let mut seen = self.seen.clone();
            if reading.act == Some(Act::Yes) && self.focus().is_none() {
                seen.fields.clear();
            }
            readings::merge(self.tool, call, &self.words, new_arguments, Some(&seen))?;
        }
        Ok(Merged::ANSWER)
    }

    fn why(&self) -> Notice {
        self.focus().map_or(Notice::WhyReview, |(_, status)| why(self.tool, status.field))
    }

    /// The reader found nothing. The reply may still be the value, so that no answer is impossible to give.
    fn merge_unread(&self, call: &mut Call, entry: &Entry, field: &FieldStatus<'_>) -> Merged {
        let ids = crate::file::ids_in(&self.words.text).collect::<Vec<_>>().join(", ");
        let text = if entry.kind == Kind::File && !ids.is_empty() { &ids } else { self.words.text.trim() };
        let would_prove_itself = would_prove_itself(field.field, &entry.options, text);
        // Any reply is valid text, and the first that can't be read is more often small talk than a value.
        if text.is_empty() || entry.table.is_some() || (!would_prove_itself && !self.was_asked_again) {
            return Merged::answer_with(Notice::NotUnderstood);
        }
        let confidence = if would_prove_itself { 1.0 } else { 0.0 };
        notation::set_typed(call, field, &text.into(), Source::FollowUp, confidence);
        Merged::ANSWER
    }

    /// "Yes" vouches for what was shown, and for nothing that has changed since.
    fn confirm(&self, call: &mut Call) {
        for entry in &self.seen.fields {
            match call.state(&entry.name) {
                ParameterState::Rejected { .. } => {}
                state => match state.known() {
                    Some(known) if Some(&known.value) == entry.held() => {
                        call.set_state(&entry.name, ParameterState::Confirmed(known.vouched_for(Source::FollowUp)));
                    }
                    // The user typed this into the form themselves.
                    Some(_) if matches!(state, ParameterState::Confirmed(_)) => {}
                    _ => values::put_to_review(call, &entry.name),
                },
            }
        }
        call.understanding = Understanding::SURE;
        if self.seen.approval && self.seen.medium != Medium::Page && !self.capabilities.through_model {
            form::approve(self.tool, call, &self.status.arguments);
        }
    }

    /// "No" to a review: the doubted values are wrong, or, if the request itself was in doubt, all of it is.
    fn reject_review(&self, call: &mut Call) -> Result<Merged, Ending> {
        if self.seen.unsure || self.seen.topic != Topic::Review {
            return Err(Ending::Declined);
        }
        for entry in self.seen.fields.iter().filter(|entry| entry.state == EntryState::Unsure && entry.table.is_none())
        {
            call.set_state(&entry.name, ParameterState::Wanted);
        }
        Ok(Merged::no_answer_with(Notice::Correcting))
    }

    /// False if the field can't be left out.
    fn skip(&self, call: &mut Call, entry: &Entry, field: &FieldStatus<'_>) -> bool {
        let skipped: Vec<_> = [Some(entry), self.seen.own_answer_beside(entry)].into_iter().flatten().collect();
        let is_blank_or_skipped = |other: &Entry| {
            skipped.iter().any(|entry| entry.name == other.name)
                || (other.state == EntryState::Fine && other.value.is_none())
        };
        // A tool's own question with every field left blank has no answer.
        let would_leave_no_answer = self.tool.question.is_some()
            && !batch::has_earlier_answer(self.tool, call)
            && self.seen.fields.iter().all(is_blank_or_skipped);
        let has_value = call.state(&entry.name).known().is_some();
        let is_needed = entry.required && (entry.value.is_none() || field.breaks_check);
        if would_leave_no_answer || is_needed || (field.breaks_check && !has_value) {
            return false;
        }
        for entry in skipped {
            let state = match call.state(&entry.name) {
                _ if field.breaks_check => ParameterState::Skipped,
                ParameterState::CameBackEmpty(_) | ParameterState::Cleared => ParameterState::Cleared,
                // The user meant to replace this value, so they see it again before it is used.
                ParameterState::Rejected { earlier: Some(earlier), .. } => ParameterState::ToReview(earlier.clone()),
                ParameterState::Proposed(kept) => ParameterState::Answered(kept.clone()),
                state if state.known().is_some() => continue,
                _ => ParameterState::Skipped,
            };
            call.set_state(&entry.name, state);
        }
        true
    }
}

/// The user's words gave no value for `entry`, so one that the caller has passed beside them is not theirs.
fn doubt_new_argument(call: &mut Call, entry: &Entry, new_arguments: &NewArguments) {
    if new_arguments.valid.contains_key(&entry.name) {
        values::put_to_review(call, &entry.name);
    }
}

/// What to say to a user who asks what `field` is for.
pub(super) fn why(tool: &Tool, field: &Field) -> Notice {
    Notice::WhyField {
        tool_title: tool.title.clone(),
        title: field.title.clone(),
        description: field.description.clone(),
        is_required: matches!(field.need, Need::Required | Need::RequiredWithin(_)),
        example: reasons::example_for(field),
    }
}

/// Whether checking `text` as a value of `field` would show if it is only a stray remark.
pub(super) fn would_prove_itself(field: &Field, options: &[Choice], text: &str) -> bool {
    !options.is_empty()
        || match field.kind {
            Kind::Text | Kind::Any => field.format.as_deref().is_some_and(|format| STRICT_FORMATS.contains(&format)),
            Kind::Json => serde_json::from_str::<Value>(text).is_ok(),
            Kind::Integer | Kind::Number | Kind::Boolean | Kind::File => true,
        }
}
