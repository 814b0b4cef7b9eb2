//! The words of notices and problems.

use std::fmt::{self, Display, Formatter};

use super::{
    conversation::{all_quoted, all_titles, not_started},
    quoted,
};
use crate::{
    call::{Notice, Problem, Source},
    lookup::NoRow,
    text::{list_in_words, lower_first},
};

impl Display for Notice {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotUnderstood => out.write_str("Sorry, I didn't get that."),
            Self::EmptyForm => out.write_str("The form came back empty."),
            Self::NoExplicitYes => out.write_str("That was no approval: it takes an explicit yes."),
            Self::AnswersKept => out.write_str("I have kept your answers. What follows still needs one."),
            Self::ValuesKept { values } => {
                let named = |(title, value): &(String, String)| format!("{} {}", lower_first(title), quoted(value));
                let values: Vec<_> = values.iter().map(named).collect();
                write!(out, "I have kept what you entered earlier: {}.", list_in_words(&values, "and"))
            }
            Self::CanNotSkip { title } => {
                let what = title.as_ref().map_or("an answer".into(), |title| format!("the {}", lower_first(title)));
                write!(out, "I can't go ahead without {what}. You can say \"cancel\" to stop.")
            }
            Self::OtherRequest => {
                out.write_str("That sounds like another request. Say \"cancel\" to drop this one first.")
            }
            Self::StaleAnswer => out.write_str("That answer was for an earlier question, and was not used."),
            Self::WhyChoose => out.write_str("Your request could mean more than one thing."),
            Self::WhyReview => {
                out.write_str("I'm not sure that I understood everything, and I'd rather ask than get it wrong.")
            }
            Self::WhyField { tool_title, title, description, is_required, example } => {
                let need = if *is_required { "can't go ahead without" } else { "can use, but doesn't need," };
                write!(out, "{} {need} the {}.", quoted(tool_title), lower_first(title))?;
                match description.trim_end_matches('.') {
                    "" => {}
                    description => write!(out, " That is: {}.", lower_first(description))?,
                }
                example.iter().try_for_each(|example| write!(out, " For example: {}.", quoted(example)))
            }
            Self::Correcting => out.write_str("Let's put that right."),
            Self::GiveAnotherName => out.write_str("Then give me another name."),
            Self::LookupFailed { title, reason } => lookup_failed(out, title, reason),
            Self::AmbiguousNumber { number, by_place, by_label } => write!(
                out,
                "{} could mean {}, which has that place in the list, or {}. Which do you mean? Please give its name.",
                quoted(number),
                quoted(by_place),
                quoted(by_label)
            ),
            Self::ToolChanged => out.write_str("This tool changed while the question was open, so please look again."),
            Self::DestinationChanged { host } => {
                out.write_str("Where this is sent changed while the question was open, so please look again.")?;
                host.iter().try_for_each(|host| write!(out, " It now goes to {host}."))
            }
            Self::DestinationNotRecorded => {
                out.write_str("askback was upgraded while the question was open, so please answer it again.")
            }
            Self::TooLateToChange => out.write_str(
                "The action has begun with the earlier values, so they can't be changed. Answer for those, or cancel.",
            ),
            Self::NotReadAtSecret => out.write_str(
                "I take no values from a message while I wait for a secret, so nothing has changed. \
                 To change something, cancel and ask again.",
            ),
            Self::MayHaveRun => out
                .write_str("The same action may already have been carried out: its last attempt ended with no answer."),
            Self::LeftOut { titles } => {
                let verb = if titles.len() == 1 { "doesn't" } else { "don't" };
                let titles: Vec<_> = titles.iter().map(|title| lower_first(title)).collect();
                write!(out, "I'm leaving out the {}, which {verb} apply here.", list_in_words(&titles, "and"))
            }
            Self::Disagreement { title, first, second } => {
                write!(out, "For the {}, {}, but {}.", lower_first(title), claim(first), claim(second))
            }
            Self::Remembered { titles } => write!(out, "I took the {} from earlier.", all_titles(titles)),
            Self::Unsure { titles } => write!(out, "I'm not sure of the {}.", all_titles(titles)),
            Self::OtherReading { title, first, second } => write!(
                out,
                "For the {}, you may mean {} and not {}.",
                lower_first(title),
                quoted(second),
                quoted(first)
            ),
            Self::Unused { phrases } => write!(out, "I didn't use {}.", all_quoted(phrases, "or")),
            Self::CouldMean { labels, has_more } => write!(
                out,
                "That could be {}{}.",
                all_quoted(labels, "or"),
                if *has_more { ", among others" } else { "" }
            ),
            Self::Later { requests } => write!(out, "After this, I'll go on to {}.", all_quoted(requests, "and")),
            Self::NotStarted { requests } => out.write_str(&not_started(requests)),
            Self::SmallTalk => out.write_str("One question is still open."),
            Self::NothingToUndoYet => {
                out.write_str("Nothing of this has been done yet. Tell me what to change, or say \"cancel\".")
            }
            Self::Worded(sentence) => out.write_str(sentence),
        }
    }
}

/// One side of a disagreement.
fn claim((source, value): &(Source, String)) -> String {
    let who = match source {
        Source::Message => "your message says",
        Source::FollowUp => "your answer says",
        Source::Form | Source::Page => "you entered",
        Source::Caller => "I was given",
        Source::Conversation => "earlier it was",
        Source::Default => "the default is",
    };
    format!("{who} {}", quoted(value))
}

fn lookup_failed(out: &mut Formatter<'_>, title: &str, reason: &str) -> fmt::Result {
    write!(out, "I could not look up the {}. {reason}", lower_first(title))
}

impl Display for Problem {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(invalid) => invalid.fmt(out),
            Self::LeftEmpty { title } => write!(out, "The {} can't be left empty.", lower_first(title)),
            Self::NeedsAnswer => out.write_str("This needs an answer."),
            Self::CameBackEmpty { title, earlier, is_required } => {
                write!(out, "The {} came back empty. To keep {}, give it again.", lower_first(title), quoted(earlier))?;
                if *is_required { Ok(()) } else { out.write_str(" Otherwise it is left out.") }
            }
            Self::NoRow { title, name, reason } => no_row(out, title, &quoted(name.trim()), reason),
            Self::SecretNotAccepted => out.write_str("The backend did not accept it."),
            Self::SecretMayBeWrong => {
                out.write_str("The saved one may be wrong too. Enter a new one, or leave this empty to keep it.")
            }
            Self::Worded(sentence) => out.write_str(sentence),
        }
    }
}

fn no_row(out: &mut Formatter<'_>, title: &str, name: &str, reason: &NoRow) -> fmt::Result {
    let extent = |is_complete: &bool| if *is_complete { "" } else { " in the part of the list that I could read" };
    match reason {
        NoRow::NoName => Ok(()),
        NoRow::ListIncomplete => write!(out, "I could not read the whole list, so there may be another {name}."),
        NoRow::OnlyAnId => write!(out, "{name} is no name, but one has it as its id."),
        NoRow::NotFound { is_list_complete } => {
            write!(out, "I found nothing called {name}{}. Try another name.", extent(is_list_complete))
        }
        NoRow::OnlyNear { is_list_complete } => {
            write!(out, "I found no exact match for {name}{}.", extent(is_list_complete))
        }
        NoRow::Several(count) => write!(out, "There are {count} that match {name}."),
        NoRow::LookupFailed(reason) => lookup_failed(out, title, reason),
    }
}

impl Problem {
    /// Whether its sentence is askback's own account of what happened, which needs no lead-in.
    pub(super) fn speaks_for_itself(&self) -> bool {
        match self {
            Self::NoRow { reason, .. } => !matches!(reason, NoRow::OnlyAnId | NoRow::Several(_)),
            Self::SecretMayBeWrong => true,
            _ => false,
        }
    }
}
