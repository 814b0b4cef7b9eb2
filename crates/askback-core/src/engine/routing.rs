//! Is this message an answer, or a new request? Every channel asks here.

use jiff::Timestamp;

use super::{FormKind, Input, asking, caller, files};
use crate::{
    call::{Call, Notice, Phase, Topic},
    file,
    outcome::Status,
    question::Question,
    reading::{Act, Found, Words},
    text::{is_one_of, words_of},
    toolset::{DEFAULT_THRESHOLD, Tool, Toolset},
    value::{self, Arguments},
};

/// The words with which someone says that they are back from the page, or asks how it went.
const ACKNOWLEDGING: &str = "done ok okay yes yep finished submitted entered approved answered completed filled ready \
    did work worked go went status result continue check happened thanks thank well there declined so and now set \
    news update yet pending waiting";
/// Words that may stand beside those.
const FILLERS: &str = "i i'm i've am have has is was it it's that that's the all just you in on out ahead through how what \
    what's again please page form any still my request been";

/// Phrases that call a question off, whatever follows them.
const CALLING_OFF: [&str; 6] = ["never mind", "nevermind", "forget it", "forget that", "cancel", "cancel that"];

/// The latest call of a conversation, as far as it bears on the next message.
#[derive(Clone, Copy, Debug)]
pub enum LatestCall<'a> {
    /// There is none, or the user has heard how it ended.
    Over,
    /// It waits for the answer to this question.
    Waiting(&'a Question),
    /// Its question has expired, lost its tool or been left in doubt, and the user may still be answering it.
    Lapsed,
    /// It went on elsewhere, such as on the page, and this conversation has not heard how it ended.
    Unreported,
    /// It waits for an approver, which holds nothing up. Its user speaks this language.
    Pending(crate::language::Language),
}

impl LatestCall<'_> {
    /// A call that has ended with this status, which its conversation has not heard.
    pub fn ended_unheard(status: Status) -> Self {
        match status {
            Status::Expired | Status::Unknown => Self::Lapsed,
            _ => Self::Unreported,
        }
    }
}

/// What a message is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// It answers the open question.
    Answer,
    /// It is a request.
    NewRequest,
    /// It is a request in place of an answer, so the waiting call is cancelled.
    ChangeOfSubject,
    /// It is about the latest call, and gets that call's outcome.
    LatestOutcome,
    /// No tool fits it, and it may be about the latest call. It gets `no_match`, and hears that call's outcome too.
    NoToolAfterLatest,
}

/// `words` must have been read as a reply if a question waits, and as a request otherwise.
pub fn route(toolset: &Toolset, latest: LatestCall<'_>, words: &Words) -> Route {
    match latest {
        LatestCall::Over => Route::NewRequest,
        // Any reply to a tool's own question is its answer.
        LatestCall::Waiting(question) if question.scripted => Route::Answer,
        LatestCall::Waiting(question) if question.wants_file() && file::is_only_ids(&words.text) => Route::Answer,
        LatestCall::Waiting(_) if words.reading.act == Some(Act::NewRequest) => Route::ChangeOfSubject,
        LatestCall::Waiting(_) => Route::Answer,
        _ if is_sure_request(toolset, words) => Route::NewRequest,
        LatestCall::Pending(language)
            if super::manners::instead_of_a_request(toolset, &words.text, language).is_some()
                && !is_acknowledgement(&words.text) =>
        {
            Route::NewRequest
        }
        LatestCall::Lapsed => Route::LatestOutcome,
        LatestCall::Unreported | LatestCall::Pending(_) if is_acknowledgement(&words.text) => Route::LatestOutcome,
        LatestCall::Unreported | LatestCall::Pending(_) if words.reading.tools.is_empty() => Route::NoToolAfterLatest,
        LatestCall::Unreported | LatestCall::Pending(_) => Route::NewRequest,
    }
}

/// Whom a reply is for, where an agent has asked for the call and can be spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AgentRoute {
    /// It answers the question.
    Answer,
    /// It is for the agent, and the question stays open.
    Aside,
    /// It calls the question off and asks the agent for something else.
    NewRequest,
}

/// `words` must have been read as a reply to `question`.
pub fn route_beside_agent(question: &Question, words: &Words) -> AgentRoute {
    /// A shorter reply is more likely an answer that was not understood.
    const LEAST_WORDS_OF_A_REMARK: usize = 4;
    let Words { text, reading } = words;
    let (opening, rest) = text.split_once([',', '.', ';', '!', '\n']).unwrap_or((text, ""));
    let calls_off = reading.act == Some(Act::Cancel) || CALLING_OFF.contains(&words_of(opening).join(" ").as_str());
    let goes_on =
        words_of(rest).iter().filter(|word| !is_one_of(word, FILLERS) && !is_one_of(word, ACKNOWLEDGING)).count() > 1;
    let is_question = text.trim_end().ends_with('?');
    let has_sure_value = reading.values.iter().any(|found| found.confidence >= DEFAULT_THRESHOLD);
    let says_nothing_to_it =
        matches!(reading.act, None | Some(Act::Why)) && reading.cleared.is_empty() && !has_sure_value;
    let is_remark = reading.values.is_empty() && words_of(text).len() >= LEAST_WORDS_OF_A_REMARK;
    // What is typed while a secret is asked for may be that secret. The answer to a tool's own question is heard anyway.
    // "Cancel, and refund it" answers "Cancel or keep it?".
    let picks_what_was_offered = question.scripted
        && words_of(opening).first().is_some_and(|word| words_of(&question.in_words()).contains(word));
    if question.wants_secret() || file::is_only_ids(text) || (calls_off && goes_on && picks_what_was_offered) {
        AgentRoute::Answer
    } else if calls_off && goes_on {
        AgentRoute::NewRequest
    } else if says_nothing_to_it && (is_question || (is_remark && !question.scripted)) {
        AgentRoute::Aside
    } else {
        AgentRoute::Answer
    }
}

/// Whether a request says to drop the one that it interrupts: "never mind, list the vendors".
pub(super) fn calls_off_what_came_before(text: &str) -> bool {
    let words = words_of(text);
    let opening = words.iter().skip_while(|word| is_one_of(word, "oh ok okay actually wait no sorry")).take(3);
    let opening = opening.map(String::as_str).collect::<Vec<_>>().join(" ");
    let is_called_off = ["never mind", "nevermind", "nvm", "forget", "scratch that", "scrap that", "cancel that"]
        .iter()
        .any(|phrase| opening.starts_with(phrase));
    is_called_off || words.iter().any(|word| word == "instead")
}

pub(super) fn is_sure_request(toolset: &Toolset, words: &Words) -> bool {
    let Some(guess) = words.reading.tools.first() else { return false };
    toolset.tools.get(&guess.tool).is_some_and(|tool| guess.confidence >= tool.threshold)
}

/// Whether `text` says "done" or "did it work?", and nothing else.
fn is_acknowledgement(text: &str) -> bool {
    let mut words = words_of(text);
    let is_only_marks = words.is_empty();
    words.retain(|word| !is_one_of(word, FILLERS));
    is_only_marks || (!words.is_empty() && words.iter().all(|word| is_one_of(word, ACKNOWLEDGING)))
}

/// The question that waits on the page, if `input` leaves it as it is. Only a refusal or a changed value moves it.
pub fn page_left_open(tool: &Tool, call: &Call, input: &Input, now: Timestamp) -> Option<Question> {
    if !call.is_on_page() || call.open_question()?.has_expired(now) {
        return None;
    }
    if tool.takes_files() && gives_file(call, input) {
        return None;
    }
    let words = match input {
        Input::Message { arguments, .. }
            if matches!(call.phase, Phase::Asking(_)) && caller::has_news(tool, call, arguments) =>
        {
            return None;
        }
        Input::Message { words, .. } => words.as_ref(),
        Input::WordsBesideForm { words, .. } => Some(words),
        // A client that accepts a link says only that it was opened.
        Input::Form { kind: FormKind::Prefilled | FormKind::NotPrefilled, .. } | Input::Unseen => None,
        _ => return None,
    };
    let mut question = asking::question(tool, call)?;
    let moves_it = |Words { reading, .. }: &Words| match reading.act {
        Some(Act::Cancel) => true,
        Some(Act::No) if question.approval => true,
        Some(Act::Skip | Act::DontKnow | Act::No) if question.wants_file() => true,
        Some(Act::NewRequest) => false,
        _ => reading.says_values() && question.topic != Topic::Secret,
    };
    if words.is_some_and(moves_it) {
        return None;
    }
    if question.topic == Topic::Secret && words.is_some_and(|words| words.reading.says_values()) {
        question.notices.insert(0, Notice::NotReadAtSecret);
    }
    Some(question)
}

/// Whether `input` has the id of a file that was uploaded by other means than the page. One that is repeated is no news.
fn gives_file(call: &Call, input: &Input) -> bool {
    let held: Vec<_> = call.known_values().flat_map(|(_, known)| value::leaves(&known.value)).collect();
    let is_new = |id: &&str| !held.iter().any(|leaf| leaf == id);
    let asks_for_values =
        call.open_question().is_some_and(|open| matches!(open.topic, Topic::Field(_) | Topic::Review));
    // A caller's arguments have a rule of their own.
    let is_from_caller = matches!(input, Input::Message { arguments, .. } if !arguments.is_empty());
    let ids = match input.words().filter(|_| is_from_caller) {
        Some(words) => file::ids_in(&words.text).collect(),
        None if is_from_caller => Vec::new(),
        None => files::ids_in_input(input),
    };
    asks_for_values && ids.iter().any(is_new)
}

/// Whether a message that names an earlier question of `call` tries to change a value, and doesn't just wait.
pub fn would_change(tool: &Tool, call: &Call, arguments: &Arguments, found: &[Found]) -> bool {
    let is_known = |found: &Found| call.state(&found.field).known().is_some_and(|known| known.value == found.value);
    caller::has_news(tool, call, arguments) || !found.iter().all(is_known)
}
