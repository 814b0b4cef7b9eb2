//! Without the reader, only a plain order in the tool's own words is sure.

use crate::english::{self, Class, among, stem, words_of};
use crate::judging::Leftovers;
use crate::operations::{is_plain_verb, other_words};
use crate::pairing::Pairing;
use crate::parse::Shape;
use crate::tokens::Token;
use crate::values::Pick;

/// What may come before an order, besides courtesies.
const OPENINGS: &str = "can could would will you i i'd we we'd to let 's lets a an me us";
/// A description may hold these, and they still reverse a request: "Enable or disable alerts".
const REVERSING: &str = "off disable stop remove mute";

/// Whether the message is anything but a plain order, or a plain reply, whose every word is explained.
pub fn without_reader(pairing: &Pairing<'_>, leftovers: &Leftovers<'_>) -> bool {
    let is_asked_for = pairing.open.is_some() || pairing.profile.tool.read_only || is_an_order(pairing);
    let is_harmless = |token: &&Token| {
        among(&token.word, "until till") || (pairing.open.is_some() && among(&token.word, "change make set"))
    };
    let is_reversing = |token: &Token| among(&token.word, REVERSING) && !pairing.profile.is_named_by(token);
    !is_asked_for
        || !leftovers.words.iter().all(is_harmless)
        || leftovers.tokens(pairing.message).any(is_reversing)
        || leftovers.candidates.iter().any(|one| one.shape == Shape::Quoted)
}

/// Whether all that is said besides the values is what an imported operation does, or the name of a field that has one.
///
/// Its description and its other fields have too many words for those to explain anything.
pub fn is_said_in_its_own_words(pairing: &Pairing<'_>, picks: &[Pick], leftovers: &Leftovers<'_>) -> bool {
    let (message, profile) = (pairing.message, &pairing.profile);
    let others = profile.tool.purpose.iter().flat_map(|purpose| other_words(purpose)).collect::<Vec<_>>();
    let is_explained = |token: &Token| {
        let is_own =
            |stem: &String| profile.name.contains(stem) || profile.headline.contains(stem) || others.contains(stem);
        token.is_padding()
            || token.stems.iter().all(is_own)
            || picks.iter().any(|pick| profile.fields[pick.field].is_named_by(token))
    };
    let opening = message.tokens.iter().find(|token| {
        token.is_verb() || !(matches!(token.class, Class::Filler | Class::Mark) || among(&token.word, OPENINGS))
    });
    let is_another_word_for_it = |token: &Token| is_plain_verb(&token.word, profile.tool);
    let is_ordered = is_an_order(pairing) || (opening.is_some_and(is_another_word_for_it) && !message.is_question());
    (profile.tool.read_only || is_ordered) && leftovers.tokens(message).all(is_explained)
}

/// "Can I add one?" only asks, and "order 42 is fine" has none of the tool's verbs.
fn is_an_order(pairing: &Pairing<'_>) -> bool {
    let (message, tool) = (pairing.message, pairing.profile.tool);
    let is_opening = |token: &Token| matches!(token.class, Class::Filler | Class::Mark) || among(&token.word, OPENINGS);
    let verbs = verbs_of(pairing);
    let is_its_verb = |token: &Token| verbs.contains(&stem(&token.word)) && !token.word.ends_with("ed");
    let Some(first) = message.tokens.iter().position(|token| is_its_verb(token) || !is_opening(token)) else {
        return false;
    };
    let opens_with =
        |example: &String| message.find(example.trim_end_matches(['.', '?'])).is_some_and(|span| span.start <= first);
    let only_asks = message.is_question() && message.find("you").is_none();
    tool.examples.iter().any(opens_with) || (is_its_verb(&message.tokens[first]) && !only_asks)
}

/// The stems that ask for the tool: those that its name, description and examples open with, and any common verb in its name.
fn verbs_of(pairing: &Pairing<'_>) -> Vec<String> {
    let tool = pairing.profile.tool;
    let openings =
        [&tool.description].into_iter().chain(&tool.examples).filter_map(|text| words_of(text).into_iter().next());
    let common = words_of(tool.spoken_name()).into_iter().filter(|word| english::verb_of(word).is_some());
    let verbs =
        openings.filter(|word| english::class_of(word) != Class::Function).chain(common).map(|word| stem(&word));
    verbs.chain([pairing.profile.verb.clone()]).collect()
}
