//! What the name of a field, or of a key in a result, says that its value is.

use crate::{
    text::{is_one_of, singular, title_from, words_of},
    toolset::Tool,
};

const ID_WORDS: &str = "id number no index key code ref reference uuid sku slug";
const NAME_WORDS: &str = "name title subject summary label username login";
/// These go with "name" or "id", and say nothing of whose it is.
const MODIFIERS: &str = "full display legal short new existing target the";
/// Verbs that a tool's name may have anywhere. Its first word is taken for a verb too, unless it has one of these.
const VERBS: &str = "create add new register make get list search find show fetch update edit change set delete remove \
    cancel close";
const MAKING_VERBS: &str = "create add new register make";
/// In `add_comment_to_ticket`, what follows these is not what the tool makes.
const PREPOSITIONS: &str = "to for from by of in on with";
const PEOPLE: &str = "user person people employee customer contact member patient student candidate guest client driver \
    tenant colleague staff assignee owner recipient manager reviewer attendee author technician agent";
/// Text with such a name describes something, and doesn't identify it.
const PROSE_WORDS: &str =
    "description message text note comment body query content reason detail memo status state type";

/// `vendor_id` is the id of a vendor. A plain `id` is that of whatever its tool is about.
#[derive(Clone, Debug)]
pub(super) struct Meaning {
    /// What it belongs to, in the singular. Any one of these will do.
    pub owners: Vec<String>,
    pub part: Part,
    /// The name's own words, in the singular.
    pub words: Vec<String>,
}

/// Which part of a thing a value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Id,
    Name,
    /// The name doesn't say: `vendor`, or `amount`.
    Unsaid,
}

impl Meaning {
    /// `nouns` are what its tool is about.
    pub fn of(name: &str, nouns: &[String]) -> Self {
        let words = singular_words(name);
        let (last, before) = words.split_last().map_or(("", &[][..]), |(last, before)| (last, before));
        let part = match last {
            _ if before.last().is_some_and(|word| word == "phone") => Part::Unsaid,
            _ if is_one_of(last, ID_WORDS) => Part::Id,
            _ if is_one_of(last, NAME_WORDS) => Part::Name,
            _ => Part::Unsaid,
        };
        let owner = before.iter().rfind(|word| !is_one_of(word, MODIFIERS));
        let owners = match (part, owner) {
            (Part::Unsaid, _) => vec![last.to_owned()],
            (_, Some(owner)) => vec![owner.clone()],
            (_, None) if last == "username" => vec!["user".to_owned()],
            (_, None) => nouns.to_vec(),
        };
        Self { owners, part, words }
    }

    pub fn belongs_to_any(&self, nouns: &[String]) -> bool {
        self.owners.iter().any(|owner| nouns.contains(owner))
    }

    pub fn is_of_a_person(&self) -> bool {
        self.owners.iter().any(|owner| is_one_of(owner, PEOPLE))
    }

    pub fn is_prose(&self) -> bool {
        self.part == Part::Unsaid && self.owners.iter().any(|owner| is_one_of(owner, PROSE_WORDS))
    }
}

/// What a tool is about, in the singular: "vendor" for `create_vendor`.
pub(in crate::engine) fn nouns_of(tool: &Tool) -> Vec<String> {
    let words = singular_words(&tool.name);
    let verb = words.iter().position(|word| is_one_of(word, VERBS)).or((words.len() > 1).then_some(0));
    let others = words.iter().enumerate().filter(|(at, _)| Some(*at) != verb).map(|(_, word)| word.clone());
    let nouns: Vec<_> = others.take_while(|word| !is_one_of(word, PREPOSITIONS)).collect();
    // `add_ticket_comment` is given a ticket's id, so the id that it gives back is a comment's.
    let is_given = |noun: &String| {
        let mut meanings = tool.fields.iter().map(|field| Meaning::of(&field.name, &[]));
        meanings.any(|meaning| meaning.part != Part::Name && meaning.owners.contains(noun))
    };
    let own: Vec<_> = nouns.iter().filter(|noun| !is_given(noun)).cloned().collect();
    if own.is_empty() { nouns } else { own }
}

pub(super) fn makes_something(tool: &Tool) -> bool {
    singular_words(&tool.name).iter().any(|word| is_one_of(word, MAKING_VERBS))
}

pub(super) fn speaks_of_an_id(description: &str) -> bool {
    words_of(description).iter().any(|word| is_one_of(word, ID_WORDS))
}

/// The words of a name or a sentence, in lower case and in the singular.
pub(in crate::engine) fn singular_words(text: &str) -> Vec<String> {
    words_of(&title_from(text)).iter().map(|word| singular(word)).collect()
}
