//! Messages that ask for no tool: help, greetings, thanks and "undo that".

use super::{
    help,
    memory::{
        Memory,
        names::{nouns_of, singular_words},
    },
};
use crate::{
    language::Language,
    outcome::Remark,
    text::{is_one_of, words_of},
    toolset::{Tool, Toolset},
    vocabulary::{self, StockPhrase},
};

/// Words that may stand around any of the phrases below.
const PADDING: &str = "please pls ok okay oh oops whoops argh ugh damn so um hmm actually wait just can could would you u me i need some there \
    again very much a lot all for that this it great cool nice perfect awesome and here with now sorry no";
const HELP: &str = "help|what do|what else do|what help|what are your options|what are the options|what are my options|\
    what are|who are|how does work|what is|what ask|what say|what should say|what are able to do|options|menu|commands|\
    list commands|list your tools|list tools|show commands|what tools do have|what do do|what|what kind of things do";
const GREETING: &str =
    "hi|hello|hey|hiya|howdy|yo|greetings|good morning|good afternoon|good evening|morning|afternoon|how are";
const THANKS: &str = "thanks|thank|thx|ty|ta|cheers|many thanks|thanks the help|thanks your help|bye|goodbye|that's|thats|\
    that's thanks|thats thanks|thanks that's|thanks bye|appreciated|appreciate|good job|well done|lovely|brilliant|brill|thanks bunch";
const UNDO: &str = "undo|revert|reverse|roll back|rollback|take back|undo the last|undo the last one|undo the last action|\
    undo last|undo the last thing|undo what did|was mistake|didn't mean|didn't mean to do|was mistake undo";
const DID_IT_WORK: &str =
    "did go through|did work|did save|is done|was done|has gone through|did do|done|what happened";
/// A message that opens with one of these, and fits no tool, wants to change what was done.
const REGRETS: [&str; 8] =
    ["oops", "whoops", "actually", "i meant", "sorry i meant", "that should", "make that", "that's wrong"];
/// With no question open, these can only be about what was done, unless a tool fits them.
const CALLING_OFF: &str = "cancel|never mind|nevermind|stop|scratch|forget";
/// Verbs of a tool that may reverse what another has made.
const REVERSING_VERBS: &str = "delete remove cancel archive close revoke void withdraw";
/// No small talk is longer.
const LONGEST: usize = 200;

/// A message that is only one of these.
#[derive(Clone, Debug, PartialEq)]
pub enum SmallTalk {
    /// "Help", with the words of its topic if it has one.
    Help(Vec<String>),
    /// "Good morning".
    Greeting,
    /// "Thanks", or "bye".
    Thanks,
    /// "Undo that".
    Undo,
    /// "Did that go through?"
    DidItWork,
    /// "Never mind".
    CallingOff,
    /// "OK" or "yes".
    Nod,
}

/// What kind of small talk all of `text` is, if it is any.
pub fn small_talk(text: &str, language: Language) -> Option<SmallTalk> {
    if let Some(topic) = vocabulary::help_topic(text, language) {
        return Some(SmallTalk::Help(singular_words(&topic)));
    }
    match StockPhrase::of(text, language) {
        Some(StockPhrase::Help) => Some(SmallTalk::Help(Vec::new())),
        Some(StockPhrase::Greeting) => Some(SmallTalk::Greeting),
        Some(StockPhrase::Thanks) => Some(SmallTalk::Thanks),
        Some(StockPhrase::Undo) => Some(SmallTalk::Undo),
        Some(StockPhrase::Cancel) => Some(SmallTalk::CallingOff),
        Some(StockPhrase::Yes | StockPhrase::No) => Some(SmallTalk::Nod),
        _ => english_small_talk(text),
    }
}

fn english_small_talk(text: &str) -> Option<SmallTalk> {
    let words = if text.len() <= LONGEST { words_of(text) } else { return None };
    let telling: Vec<&str> = words.iter().map(String::as_str).filter(|word| !is_one_of(word, PADDING)).collect();
    let is =
        |phrases: &str, words: &[&str]| phrases.split('|').any(|phrase| phrase.split(' ').eq(words.iter().copied()));
    let after_greeting = (0..=telling.len().min(2))
        .rfind(|end| is(GREETING, &telling[..*end]))
        .map_or(&telling[..], |end| &telling[end..]);
    match after_greeting {
        [] if !telling.is_empty() => Some(SmallTalk::Greeting),
        [] | ["yes" | "yeah" | "yep" | "sure"] => (!words.is_empty()).then_some(SmallTalk::Nod),
        said if is(HELP, said) => Some(SmallTalk::Help(Vec::new())),
        ["help", topic] | ["help", "on" | "about", topic] | ["what", "do", topic] => {
            Some(SmallTalk::Help(singular_words(topic)))
        }
        said if is(GREETING, said) => Some(SmallTalk::Greeting),
        said if is(THANKS, said) => Some(SmallTalk::Thanks),
        said if is(UNDO, said) => Some(SmallTalk::Undo),
        said if is(DID_IT_WORK, said) && (said.len() > 1 || text.contains('?')) => Some(SmallTalk::DidItWork),
        said if is(CALLING_OFF, said) => Some(SmallTalk::CallingOff),
        _ => None,
    }
}

/// The same for a message in place of a request. A toolset may have an `undo` or a `help` of its own, which comes first.
pub fn instead_of_a_request(toolset: &Toolset, text: &str, language: Language) -> Option<SmallTalk> {
    let talk = small_talk(text, language)?;
    let said = words_of(text);
    let is_own = |tool: &Tool| {
        let name = singular_words(&tool.name);
        let has_its_word = said.iter().any(|word| !is_one_of(word, PADDING) && name.contains(word));
        let is_only_the_topic = matches!(&talk, SmallTalk::Help(topic) if !topic.is_empty());
        (has_its_word && !is_only_the_topic) || tool.examples.iter().any(|example| words_of(example) == said)
    };
    toolset.tools.values().all(|tool| !is_own(tool)).then_some(talk)
}

/// Whether a message that no tool fits is about what was just done: "oops, that should have been 50".
pub fn is_a_regret(text: &str) -> bool {
    let said = words_of(text).join(" ");
    REGRETS.iter().any(|opening| said.starts_with(opening))
}

/// What askback says to small talk.
pub fn remark(toolset: &Toolset, memory: &Memory, talk: SmallTalk) -> Remark {
    match (talk, memory.latest_write()) {
        (SmallTalk::Help(topic), _) => Remark::Help(help::about(toolset, &topic)),
        (SmallTalk::Greeting, _) => Remark::Greeting { example: toolset.examples().next().map(str::to_owned) },
        (SmallTalk::Thanks, _) => Remark::Welcome,
        (SmallTalk::Undo | SmallTalk::CallingOff, Some(tool)) => {
            // The memory's tool may be in another language than the toolset's.
            let title = toolset.tools.get(&tool.name).map_or(&tool.title, |tool| &tool.title).clone();
            Remark::CanNotUndo { title, reversing_title: reversing(toolset, tool) }
        }
        (SmallTalk::DidItWork, _) => memory.latest_message.clone().map_or(Remark::NoQuestionOpen, Remark::Recap),
        (SmallTalk::Undo, None) => Remark::NothingToUndo,
        (SmallTalk::CallingOff | SmallTalk::Nod, _) => Remark::NoQuestionOpen,
    }
}

/// The title of a tool that takes away the kind of thing that `tool` is about.
fn reversing(toolset: &Toolset, tool: &Tool) -> Option<String> {
    let takes_away = |tool: &Tool| singular_words(&tool.name).iter().any(|word| is_one_of(word, REVERSING_VERBS));
    let nouns = nouns_of(tool);
    let mut tools = toolset.tools.values().filter(|other| other.can_start_from_words() && !takes_away(tool));
    tools.find(|other| takes_away(other) && nouns_of(other) == nouns).map(|other| other.title.clone())
}
