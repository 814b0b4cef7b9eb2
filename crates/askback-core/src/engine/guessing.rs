//! When a tool that only reads runs on less confidence than usual. A wrong look costs less than a question.

use super::CallStatus;
use crate::{
    call::{Call, Understanding},
    reading::Words,
    text::{is_one_of, words_of},
    toolset::{Ask, Tool, Toolset},
};

/// The confidence from which a read-only tool runs.
const GUESS_THRESHOLD: f64 = 0.5;
/// With this much confidence in a tool that writes, there is a chance that it was meant.
const CHANCE_OF_A_WRITE: f64 = 0.1;
/// Words with which a message may say what is not wanted.
const DENIALS: &str = "no not non never none nor neither without except exclude excludes excluded excluding unless stop \
    but other outside besides apart aside instead minus omit skip ignore dont don't doesn't didn't can't cannot won't \
    isn't aren't wasn't shouldn't haven't needn't";
/// Verbs that ask for a change, even where no tool can make it.
const WRITING_VERBS: &str = "add approve archive assign book buy cancel change clear close create delete disable drop edit \
    enable erase make merge move pay purge refund reject remove rename reopen reset save send set transfer update wipe";

/// The threshold at which the call may run after all, if it is a guess that is allowed.
pub(super) fn lower_threshold(tool: &Tool, call: &Call, status: &CallStatus<'_>) -> Option<f64> {
    let words_allow_it = matches!(call.understanding, Understanding::Read { may_guess: true, .. });
    let is_in_doubt = (GUESS_THRESHOLD..tool.threshold).contains(&call.weakest_confidence());
    let must_show_a_field = status.fields.iter().any(|shown| shown.field.ask == Ask::Always && shown.is_doubted);
    (is_for_guessing(tool) && words_allow_it && is_in_doubt && !must_show_a_field).then_some(GUESS_THRESHOLD)
}

/// Whether a request for `tool` is likely enough that its rivals need not be offered.
pub(super) fn is_likely_enough(toolset: &Toolset, tool: &Tool, words: &Words) -> bool {
    is_for_guessing(tool)
        && words.reading.confidence >= GUESS_THRESHOLD
        && words_allow_a_guess(tool, &words.text)
        && !may_mean_a_write(toolset, words)
}

fn is_for_guessing(tool: &Tool) -> bool {
    tool.is_harmless() && !tool.threshold_declared && tool.question.is_none()
}

/// Whether the reading gives any tool that writes a chance.
pub(super) fn may_mean_a_write(toolset: &Toolset, words: &Words) -> bool {
    let mut likely = words.reading.tools.iter().filter(|guess| guess.confidence >= CHANCE_OF_A_WRITE);
    likely.any(|guess| toolset.tools.get(&guess.tool).is_some_and(|tool| !tool.read_only))
}

pub(super) fn has_a_denial(text: &str) -> bool {
    words_of(text).iter().any(|word| is_one_of(word, DENIALS))
}

/// Whether `text` has no denial, and no verb of change that isn't the tool's own.
pub(super) fn words_allow_a_guess(tool: &Tool, text: &str) -> bool {
    if !is_for_guessing(tool) {
        return false;
    }
    let own_words = words_of(&tool.title);
    let is_other_verb = |word: &String| is_one_of(word, WRITING_VERBS) && !own_words.contains(word);
    !has_a_denial(text) && !words_of(text).iter().any(is_other_verb)
}
