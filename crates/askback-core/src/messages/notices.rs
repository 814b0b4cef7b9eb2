//! The words of notices and problems.

use std::fmt::{self, Display, Formatter};

use super::{
    conversation::{all_quoted, all_titles, any_quoted, not_started},
    followed_by, titled_value,
};
use crate::{
    call::{Call, Notice, ParameterState, Phase, Problem, Source},
    language::Language,
    lookup::NoRow,
    text::lower_first,
};

impl Notice {
    /// Its sentence in `language`.
    pub fn in_words(&self, language: Language) -> String {
        match self {
            Self::NotUnderstood => language.text("notice-not-understood"),
            Self::EmptyForm => language.text("notice-empty-form"),
            Self::NoExplicitYes => language.text("notice-no-explicit-yes"),
            Self::AnswersKept => language.text("notice-answers-kept"),
            Self::ValuesKept { values } => {
                let values: Vec<_> = values.iter().map(|(title, value)| titled_value(title, value, language)).collect();
                language.say("notice-values-kept", [("values", &language.and_list(&values))])
            }
            Self::CanNotSkip { title: Some(title) } => {
                language.say("notice-can-not-skip", [("field", &language.inline(title))])
            }
            Self::CanNotSkip { title: None } => language.text("notice-can-not-skip-answer"),
            Self::OtherRequest => language.text("notice-other-request"),
            Self::StaleAnswer => language.text("notice-stale-answer"),
            Self::WhyChoose => language.text("notice-why-choose"),
            Self::WhyReview => language.text("notice-why-review"),
            Self::WhyField { tool_title, title, description, is_required, example } => {
                let id = if *is_required { "notice-why-required" } else { "notice-why-optional" };
                let need = language.say(id, [("title", tool_title), ("field", &language.inline(title))]);
                let example = example.as_ref().map(|example| language.say("notice-example", [("example", example)]));
                followed_by(followed_by(need, explanation(description, language)), example)
            }
            Self::Correcting => language.text("notice-correcting"),
            Self::GiveAnotherName => language.text("notice-give-another-name"),
            Self::LookupFailed { title, reason } => lookup_failed(title, reason, language),
            Self::AmbiguousNumber { number, by_place, by_label } => language
                .say("notice-ambiguous-number", [("number", number), ("by_place", by_place), ("by_label", by_label)]),
            Self::ToolChanged => language.text("notice-tool-changed"),
            Self::DestinationChanged { host } => followed_by(
                language.text("notice-destination-changed"),
                host.as_ref().map(|host| language.say("notice-new-destination", [("host", host)])),
            ),
            Self::DestinationNotRecorded => language.text("notice-upgraded"),
            Self::TooLateToChange => language.text("notice-too-late-to-change"),
            Self::NotReadAtSecret => language.text("notice-not-read-at-secret"),
            Self::MayHaveRun => language.text("notice-may-have-run"),
            Self::LeftOut { titles } => {
                let fields: Vec<_> = titles.iter().map(|title| language.inline(title)).collect();
                language.say("notice-left-out", [("fields", &language.and_list(&fields)), ("count", &fields.len())])
            }
            Self::Disagreement { title, first, second } => {
                let (field, first, second) = (language.inline(title), claim(first, language), claim(second, language));
                language.say("notice-disagreement", [("field", &field), ("first", &first), ("second", &second)])
            }
            Self::Remembered { titles } => {
                language.say("notice-remembered", [("fields", &all_titles(titles, language))])
            }
            Self::NoSuchRow { row } => language.say("notice-no-such-row", [("row", row)]),
            Self::StandsFor { id, name } => language.say("notice-stands-for", [("id", id), ("name", name)]),
            Self::Unsure { titles } => language.say("notice-unsure", [("fields", &all_titles(titles, language))]),
            Self::OtherReading { title, first, second } => language.say(
                "notice-other-reading",
                [("field", &language.inline(title)), ("first", first), ("second", second)],
            ),
            Self::Unused { phrases } => language.say("notice-unused", [("phrases", &any_quoted(phrases, language))]),
            Self::CouldMean { labels, has_more } => {
                let id = if *has_more { "notice-could-mean-among-others" } else { "notice-could-mean" };
                language.say(id, [("labels", &any_quoted(labels, language))])
            }
            Self::Later { requests } => language.say("notice-later", [("requests", &all_quoted(requests, language))]),
            Self::NotStarted { requests } => not_started(requests, language),
            Self::SmallTalk => language.text("notice-still-open"),
            Self::NothingToUndoYet => language.text("notice-nothing-to-undo-yet"),
            Self::Worded(sentence) => sentence.clone(),
        }
    }
}

impl Display for Notice {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&self.in_words(Language::ENGLISH))
    }
}

/// A field's description as a sentence, if it has one.
fn explanation(description: &str, language: Language) -> Option<String> {
    let description = Some(description.trim_end_matches('.')).filter(|description| !description.is_empty())?;
    let description = if language.is_english() { lower_first(description) } else { description.to_owned() };
    Some(language.say("notice-why-description", [("description", &description)]))
}

/// One side of a disagreement.
fn claim((source, value): &(Source, String), language: Language) -> String {
    let id = match source {
        Source::Message => "claim-message",
        Source::FollowUp => "claim-answer",
        Source::Form | Source::Page => "claim-form",
        Source::Caller => "claim-caller",
        Source::Conversation => "claim-conversation",
        Source::Default => "claim-default",
    };
    language.say(id, [("value", value)])
}

fn lookup_failed(title: &str, reason: &str, language: Language) -> String {
    language.say("notice-lookup-failed", [("field", &language.inline(title)), ("reason", &reason)])
}

impl Display for Problem {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&self.in_words(Language::ENGLISH))
    }
}

fn no_row(title: &str, name: &str, reason: &NoRow, language: Language) -> String {
    let about_name = |id| language.say(id, [("name", &name)]);
    match reason {
        NoRow::NoName => String::new(),
        NoRow::ListIncomplete => about_name("row-list-incomplete"),
        NoRow::OnlyAnId => about_name("row-only-an-id"),
        NoRow::NotFound { is_list_complete: true } => about_name("row-not-found"),
        NoRow::NotFound { is_list_complete: false } => about_name("row-not-found-in-part"),
        NoRow::OnlyNear { is_list_complete: true } => about_name("row-only-near"),
        NoRow::OnlyNear { is_list_complete: false } => about_name("row-only-near-in-part"),
        NoRow::Several(count) => language.say("row-several", [("count", count), ("name", &name)]),
        NoRow::LookupFailed(reason) => lookup_failed(title, reason, language),
    }
}

impl Call {
    /// Turns its problems and its notice into sentences in its own language, which is how they are stored.
    pub fn put_into_words(&mut self) {
        let language = self.language;
        for parameter in self.parameters.values_mut() {
            if let ParameterState::Rejected { problem, .. } | ParameterState::Demanded(problem) = &mut parameter.state {
                *problem = Problem::Worded(problem.in_words(language));
            }
        }
        if let Phase::ChoosingTool(_, open) | Phase::Asking(open) = &mut self.phase {
            open.reaction = open.reaction.as_ref().map(|notice| Notice::Worded(notice.in_words(language)));
        }
    }
}

impl Problem {
    /// Its sentence in `language`.
    pub fn in_words(&self, language: Language) -> String {
        match self {
            Self::Invalid(invalid) => invalid.in_words(language),
            Self::LeftEmpty { title } => language.say("problem-left-empty", [("field", &language.inline(title))]),
            Self::NeedsAnswer => language.text("problem-needs-answer"),
            Self::CameBackEmpty { title, earlier, is_required } => followed_by(
                language.say("problem-came-back-empty", [("field", &language.inline(title)), ("value", earlier)]),
                (!is_required).then(|| language.text("problem-otherwise-left-out")),
            ),
            Self::NoRow { title, name, reason } => no_row(title, name.trim(), reason, language),
            Self::DoesNotApply => language.text("problem-does-not-apply"),
            Self::SecretNotAccepted => language.text("problem-secret-not-accepted"),
            Self::SecretMayBeWrong => language.text("problem-secret-may-be-wrong"),
            Self::Worded(sentence) => sentence.clone(),
        }
    }

    /// Whether its sentence is askback's own account of what happened, which needs no lead-in.
    pub(super) fn speaks_for_itself(&self) -> bool {
        match self {
            Self::NoRow { reason, .. } => !matches!(reason, NoRow::OnlyAnId | NoRow::Several(_)),
            Self::SecretMayBeWrong => true,
            _ => false,
        }
    }
}
