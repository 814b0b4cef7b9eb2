//! A reply that meant to change something, and was not understood. What it may have been about is shown before it is used.

use super::{reasons, rows, values};
use crate::{
    call::Call,
    question::Question,
    reading::{Act, Reading, Words},
    text::{is_one_of, words_of},
    toolset::{Field, Tool},
    value,
};

/// Besides the verbs of changing, these say that an earlier answer was wrong.
const TAKING_BACK: &str = "meant instead actually wait oops rather wrong should";

/// Whether the reply puts something earlier right, as "sorry, I meant nuts" does, and yet no value was read from it.
pub(super) fn is_correction(seen: &Question, words: &Words) -> bool {
    let (Words { text, reading }, Some(entry)) = (words, seen.focus()) else { return false };
    if seen.scripted || reading.says_values() || !matches!(reading.act, None | Some(Act::No)) {
        return false;
    }
    let takes_back = words_of(text).iter().any(|word| is_one_of(word, TAKING_BACK));
    (takes_back || rows::says_any(seen.language, text, "words-change-row"))
        && value::pick(&entry.options, text).is_none()
}

/// Has the values of `fields` reviewed, and the review name the words.
pub(super) fn review<'a>(tool: &Tool, call: &mut Call, words: &Words, fields: impl IntoIterator<Item = &'a Field>) {
    let held: Vec<_> = fields.into_iter().filter(|field| call.state(&field.name).known().is_some()).collect();
    if held.is_empty() {
        return;
    }
    held.into_iter().for_each(|field| values::put_to_review(call, &field.name));
    let reading = Reading { unused: std::iter::once(0..words.text.len()).collect(), ..Reading::default() };
    reasons::note_unused(tool, call, &Words { text: words.text.clone(), reading });
}
