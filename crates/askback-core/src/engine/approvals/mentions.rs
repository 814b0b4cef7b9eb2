//! Is a message about one of the conversation's calls that wait for an approver, and about which?

use crate::{
    call::Call,
    engine::routing,
    language::Language,
    outcome::Outcome,
    reading::Words,
    text::{is_one_of, singular, words_of},
    toolset::{Tool, Toolset},
    value,
    vocabulary::StockPhrase,
};

const WITHDRAWING: &str = "withdraw cancel retract";
/// With no more said, these call off whatever came last.
const CALLING_OFF: &str = "mind nevermind nvm forget stop scrap scratch";
const ASKING_FOR_NEWS: &str = "status news approved pending waiting yet";
/// Words that may stand beside those.
const FILLERS: &str = "please it that this my the a request requests i want to i'd like actually just oh no never \
    approval for of on about one is are was has have been any what what's still there can could you";
const CORRECTING: &str = "instead change rather meant";
/// These correct only what was said just before.
const HESITATING: &str = "actually sorry oops wait";
const ADDING: &str = "also another too additionally";

/// A call of the conversation that waits for an approver, or whose ending it has not heard.
#[derive(Clone, Debug)]
pub struct Mentionable {
    tool: String,
    is_pending: bool,
    /// The words of its tool's name and title, and of its values.
    names: Vec<String>,
}

/// What a message does about such calls. Each number is a place in their list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mention {
    /// It takes this one back.
    Withdrawal(usize),
    /// It asks where this one stands.
    Enquiry(usize),
    /// It gives this one other values. Taken for a request, it would run beside the one that it was to replace.
    Correction(usize),
    /// It may be about any of these.
    Unclear(Vec<usize>),
}

impl Mentionable {
    /// A call that waits for an approver.
    pub fn pending(tool: &Tool, call: &Call) -> Self {
        let values = call.known_values().flat_map(|(_, known)| value::leaves(&known.value)).map(value::text);
        Self::new(tool, true, values)
    }

    /// A call that has ended.
    pub fn ended(tool: &Tool, outcome: &Outcome) -> Self {
        let values = outcome.done.iter().flat_map(|done| done.arguments.values()).flat_map(value::leaves);
        Self::new(tool, false, values.map(value::text))
    }

    fn new(tool: &Tool, is_pending: bool, values: impl Iterator<Item = String>) -> Self {
        let texts = [tool.name.clone(), tool.title.clone()].into_iter().chain(values);
        let names = texts.flat_map(|text| words_of(&text)).map(|word| singular(&word)).collect();
        Self { tool: tool.name.clone(), is_pending, names }
    }
}

/// `calls` has the latest first, and `has_latest` says that the conversation has made none since that one.
pub fn mention(
    toolset: &Toolset,
    calls: &[Mentionable],
    has_latest: bool,
    words: &Words,
    language: Language,
) -> Option<Mention> {
    let said = Said::new(&words.text, language);
    let requested = words.reading.tools.first().and_then(|guess| toolset.tools.get(&guess.tool));
    // "Cancel the order" is a request where a tool cancels orders.
    let names_its_tool = |tool: &Tool| words_of(&tool.title).iter().any(|word| said.cues.contains(word));
    if routing::is_sure_request(toolset, words) && requested.is_some_and(|tool| names_its_tool(tool)) {
        return None;
    }
    let is_named = |at: &usize| said.rest.iter().all(|word| calls[*at].names.contains(&singular(word)));
    let (pending, ended): (Vec<_>, Vec<_>) = (0..calls.len()).filter(is_named).partition(|at| calls[*at].is_pending);
    let follows_pending = has_latest && calls.first().is_some_and(|call| call.is_pending);
    let names_a_request = !said.rest.is_empty() || said.has("withdraw retract request");
    match (said.purpose, &pending[..], ended.first()) {
        (Purpose::TakeBack, [only], _) if names_a_request || follows_pending => Some(Mention::Withdrawal(*only)),
        (Purpose::TakeBack | Purpose::Enquire, [], Some(ended)) if names_a_request => Some(Mention::Enquiry(*ended)),
        (Purpose::Enquire, _, Some(ended)) => Some(Mention::Enquiry(*ended)),
        (Purpose::Enquire, [only], None) => Some(Mention::Enquiry(*only)),
        (Purpose::TakeBack | Purpose::Enquire, [_, ..], _) => Some(Mention::Unclear(pending)),
        _ if said.has(ADDING) => None,
        _ if said.has(CORRECTING) || (follows_pending && said.has(HESITATING)) => {
            let is_meant = |call: &Mentionable| requested.map_or(follows_pending, |tool| tool.name == call.tool);
            calls.iter().position(|call| call.is_pending && is_meant(call)).map(Mention::Correction)
        }
        _ => None,
    }
}

/// Whether `text` takes this call back, and says nothing else.
pub(super) fn is_withdrawal(call: &Mentionable, text: &str, language: Language) -> bool {
    let said = Said::new(text, language);
    said.purpose == Purpose::TakeBack && said.rest.iter().all(|word| call.names.contains(&singular(word)))
}

struct Said {
    words: Vec<String>,
    purpose: Purpose,
    /// The words that show its purpose.
    cues: Vec<String>,
    /// Those that are neither cues nor fillers, and so must name the call.
    rest: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    TakeBack,
    Enquire,
    Other,
}

impl Said {
    fn new(text: &str, language: Language) -> Self {
        let words = words_of(text);
        let is_question = text.trim_end().ends_with('?');
        if !is_question && StockPhrase::of(text, language) == Some(StockPhrase::Cancel) {
            return Self { words, purpose: Purpose::TakeBack, cues: Vec::new(), rest: Vec::new() };
        }
        let in_own_language = language.words("words-cancel");
        let takes_back = |word: &String| {
            is_one_of(word, WITHDRAWING) || is_one_of(word, CALLING_OFF) || in_own_language.contains(word)
        };
        let (cues, rest): (Vec<_>, Vec<_>) = words
            .iter()
            .filter(|word| !is_one_of(word, FILLERS))
            .cloned()
            .partition(|word| takes_back(word) || is_one_of(word, ASKING_FOR_NEWS));
        // "Never cancel it" says the opposite.
        let is_denied = words.windows(2).any(|pair| pair[0] == "never" && pair[1] != "mind");
        let purpose = match cues.iter().any(takes_back) {
            true if !is_question && !is_denied => Purpose::TakeBack,
            _ if !cues.is_empty() => Purpose::Enquire,
            _ => Purpose::Other,
        };
        Self { words, purpose, cues, rest }
    }

    fn has(&self, any_of: &str) -> bool {
        self.words.iter().any(|word| is_one_of(word, any_of))
    }
}
