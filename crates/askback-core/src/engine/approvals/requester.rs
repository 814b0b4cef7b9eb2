//! What a requester's message means for their pending call.

use crate::{
    call::Call,
    engine::{caller, routing},
    language::Language,
    reading::Found,
    text::{is_one_of, words_of},
    toolset::Tool,
    value::Arguments,
    vocabulary::StockPhrase,
};

const WITHDRAWING: &str = "withdraw cancel retract";
/// Words that may stand beside those.
const FILLERS: &str = "please it that this my the request i want to i'd like actually just oh no never mind approval";

/// What a message that names a pending call does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// It only asks where the call stands.
    Look,
    /// It takes the call back.
    Withdraw,
    /// Its arguments change the values, so every stage starts again.
    Change,
    /// Its words state other values. A reading is too weak to undo what others have approved, so they are not used.
    UnusedValues,
}

/// `found` are the values that were read from `text`.
pub fn remark(tool: &Tool, call: &Call, arguments: &Arguments, text: Option<&str>, found: &[Found]) -> Remark {
    if text.is_some_and(|text| is_withdrawal(text, call.language)) {
        Remark::Withdraw
    } else if caller::has_news(tool, call, arguments) {
        Remark::Change
    } else if routing::would_change(tool, call, &Arguments::new(), found) {
        Remark::UnusedValues
    } else {
        Remark::Look
    }
}

/// Whether `text` takes a request back, and says nothing else.
pub fn is_withdrawal(text: &str, language: Language) -> bool {
    let words = words_of(text);
    let is_plain = words.iter().all(|word| is_one_of(word, WITHDRAWING) || is_one_of(word, FILLERS));
    let takes_back = words.iter().any(|word| is_one_of(word, WITHDRAWING));
    let is_question = text.trim_end().ends_with('?');
    !is_question && ((is_plain && takes_back) || StockPhrase::of(text, language) == Some(StockPhrase::Cancel))
}
