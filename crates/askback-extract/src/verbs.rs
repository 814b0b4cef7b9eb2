//! Finds the words of a message that are used as verbs of action, with their particles and senses.

use crate::english::{self, Class, Verb, among};
use crate::thesaurus::{self, Entry, Senses};
use crate::tokens::{Span, Token};

/// The most tokens between a verb and its particle: "sign *Ada Byron King* up".
const MAX_OBJECT_TOKENS: usize = 6;
/// Past tenses that don't end in "-ed", each before its plain form.
const IRREGULAR: &str = "paid pay|sent send|made make|bought buy|gave give|ran run|froze freeze|lent lend|\
    withdrew withdraw|wrote write|rang ring|began begin|built build|threw throw|told tell|found find";

/// Sets `verb` and `senses` on each verb, and makes its particles words of grammar.
pub fn mark(tokens: &mut [Token]) {
    let mut has_verb = false;
    for at in 0..tokens.len() {
        if tokens[at].class == Class::Mark || tokens[at].is_name() {
            continue;
        }
        let commands = is_command(tokens, at, has_verb);
        let mended = (commands && !has_verb && !tokens[at].capital).then(|| english::mistyped_verb(&tokens[at].word));
        let mended = mended.flatten().filter(|_| thesaurus::entries(&tokens[at].word).is_empty());
        let word = mended.unwrap_or(&tokens[at].word).to_owned();
        let common = english::verb_of(&word).filter(|_| is_verb(tokens, at));
        if common.is_none() && !commands {
            continue;
        }
        let plain = if common.is_some() { plain_forms(&word, "ing") } else { vec![word.clone()] };
        let found = plain.iter().find_map(|verb| entry_at(tokens, at, verb));
        let is_undone = tokens.get(at + 1).is_some_and(|next| among(&next.word, "back off down"));
        let (verb, senses) = match found {
            Some((entry, particles)) if !particles.is_empty() => {
                for token in &mut tokens[particles] {
                    token.class = Class::Function;
                }
                (entry.meaning().families().next(), entry.loose)
            }
            _ if is_undone && common.is_some_and(|verb| !verb.is_harmless()) => (Some(Verb::Stop), Senses::default()),
            Some(_) if common.is_none() && tokens[at].class != Class::Content => continue,
            Some((entry, _)) => (common.or(entry.meaning().families().next()), entry.loose),
            None => (common, Senses::default()),
        };
        (tokens[at].verb, tokens[at].senses) = (verb, senses);
        if mended.is_some() {
            tokens[at].stems = english::stems_of(&word);
        }
        has_verb |= verb.is_some() && !word.ends_with("ing");
    }
}

/// The entry of `verb` whose particles come soonest after `at`, or else its bare one, with the particles' place.
pub fn entry_at(tokens: &[Token], at: usize, verb: &str) -> Option<(&'static Entry, Span)> {
    let entries = thesaurus::entries(verb);
    let is_object = |next: &usize| tokens.get(*next).is_some_and(|token| !token.is_break() && token.word != "and");
    let starts = (at + 1..=at + 1 + MAX_OBJECT_TOKENS).take_while(|next| !entries.is_empty() && is_object(next));
    let phrasal = starts.into_iter().find_map(|start| {
        let is_here = |entry: &&Entry| {
            let end = start + entry.particles.len();
            let said = tokens.get(start..end).unwrap_or_default().iter().map(|token| token.word.as_str());
            // Away from its verb, "on" is a preposition unless it has no noun: "turn it on", but "turn left on Elm".
            let is_preposition = start > at + 1
                && matches!(entry.particles[..], ["on" | "in" | "for" | "at" | "through" | "of"])
                && tokens
                    .get(end)
                    .is_some_and(|next| !next.is_break() && !among(&next.word, "for on at in with please"));
            end > start && said.eq(entry.particles.iter().copied()) && !is_preposition
        };
        let entry = entries.iter().filter(is_here).max_by_key(|entry| entry.particles.len())?;
        Some((entry, start..start + entry.particles.len()))
    });
    phrasal.or_else(|| Some((thesaurus::bare(verb)?, at..at)))
}

/// The word, and what it would be without `ending`.
pub fn plain_forms(word: &str, ending: &str) -> Vec<String> {
    let Some(base) = word.strip_suffix(ending) else { return vec![word.to_owned()] };
    let mut letters = base.chars();
    let last = letters.next_back();
    let short = letters.as_str();
    let mut forms = vec![word.to_owned(), base.to_owned(), format!("{base}e")];
    forms.extend(last.filter(|last| short.ends_with(*last) || *last == 'e').map(|_| short.to_owned()));
    forms.extend(base.strip_suffix("ie").or(base.strip_suffix('i')).map(|rest| format!("{rest}y")));
    forms
}

/// The plain forms that a word may be the past tense of. There are none if it is no past tense.
pub fn presents(word: &str) -> Vec<String> {
    const MIN_LETTERS: usize = 5;
    let mut irregular = IRREGULAR.split('|').filter_map(|pair| pair.split_once(' '));
    match irregular.find(|(past, _)| *past == word) {
        Some((_, plain)) => vec![plain.to_owned()],
        None if word.len() >= MIN_LETTERS && word.ends_with("ed") && !word.ends_with("eed") => plain_forms(word, "ed"),
        None => Vec::new(),
    }
}

/// Whether one of the commonest verbs is used as a verb.
fn is_verb(tokens: &[Token], at: usize) -> bool {
    let (token, next) = (&tokens[at], tokens.get(at + 1));
    let last = at.checked_sub(1).map(|last| &tokens[last]);
    if token.word == "new" {
        let starts_name = token.capital && next.is_some_and(|next| next.capital);
        return !starts_name && last.is_none_or(|last| last.word == "a" || last.class == Class::Mark);
    }
    let leads = last.is_none_or(|last| match last.class {
        Class::Content => false,
        Class::Mark => !among(&last.word, "= \" ' “ ‘"),
        _ => !among(&last.word, "a an the my our your their this that of with called named new is"),
    });
    // "We're moving house" tells of the speaker, and asks for nothing.
    let is_ongoing = token.word.ends_with("ing")
        && last.is_some_and(|last| among(&last.word, "i'm we're they're am are was were 's"));
    if is_ongoing && english::verb_of(&token.word).is_some_and(|verb| !verb.is_harmless() && verb != Verb::Acquire) {
        return false;
    }
    let is_label = next.is_some_and(|next| among(&next.word, ": ="));
    leads && !is_label && !(token.word == "looking" && next.is_some_and(|next| next.word == "to"))
}

/// Whether a word stands where only a command would. Most verbs are nouns too, so the rarer ones count only here.
pub fn is_command(tokens: &[Token], at: usize, has_verb: bool) -> bool {
    let word = |at: usize| tokens.get(at).map_or("", |token| token.word.as_str());
    let (last, earlier) = (word(at.wrapping_sub(1)), word(at.wrapping_sub(2)));
    let Some(next) = tokens.get(at + 1).filter(|next| !next.is_break()) else { return false };
    let is_subject =
        among(&next.word, ": = is was has had are were 's of & will would wants needs") && word(at) != "dispose";
    let is_person = among(word(at), "mark bill") && next.capital && !next.is_numeric() && tokens[at].capital;
    let is_asked = among(last, "please pls plz kindly don't dont never")
        || (among(last, "you u we i") && among(earlier, "can could would will should may shall"))
        || (last == "to" && among(earlier, "want wants like need needs have going trying wish time"))
        || among(&format!("{earlier}_{last}"), "let_'s do_not help_me you_just");
    let opens = at == 0
        || tokens[at].opens_sentence
        || among(last, ", ; - — so just now wanna lets ok okay hey hi")
        || (last == "and" && earlier == "ahead");
    let goes_on = among(last, "and then also") && among(&next.word, "it them him her the a an my");
    !is_subject && !is_person && (is_asked || goes_on || (opens && !has_verb))
}
