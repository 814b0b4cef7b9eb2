//! Values from a closed set: a field's options, and yes or no.

use askback_core::toolset::Choice;

use super::{Candidate, Shape, numbers, scan};
use crate::english::{self, Class};
use crate::moves;
use crate::pairing::Pairing;
use crate::profile::{FieldProfile, Role};
use crate::tokens::Token;

/// The shortest word in which a typo is forgiven.
const MIN_TYPO_LETTERS: usize = 5;
/// The shortest start of an option that stands for it.
const MIN_PREFIX_LETTERS: usize = 3;
/// The most tokens in a switch's name.
const MAX_SWITCH_TOKENS: usize = 6;

/// Every mention of an option or a switch, each tied to its field.
pub fn all(pairing: &Pairing<'_>) -> Vec<Candidate> {
    let mut found = Vec::new();
    for (position, field) in pairing.fields() {
        let mentions = match field.role {
            Role::Choice => choices(pairing, field),
            Role::Boolean => switches(pairing, field),
            _ => continue,
        };
        found.extend(mentions.into_iter().map(|one| Candidate { field: Some(position), ..one }));
    }
    found
}

/// An option's label or value, as the words to look for.
struct Spelling<'a> {
    choice: &'a Choice,
    stems: Vec<String>,
    /// Its letters and digits alone, so that "full size" is "Full-size".
    letters: String,
    /// The first letter of each word, so that "PR" is "pull request".
    initials: String,
}

fn choices(pairing: &Pairing<'_>, field: &FieldProfile<'_>) -> Vec<Candidate> {
    let message = pairing.message;
    let mut found = Vec::new();
    for one in &message.typed {
        let is_meant = |choice: &&Choice| match one.shape {
            Shape::Number => choice.label.parse().ok() == one.value.as_f64(),
            Shape::Currency => {
                one.value.as_str().is_some_and(|code| choice.label.eq_ignore_ascii_case(code) || choice.value == code)
            }
            _ => false,
        };
        found.extend(
            field.options.iter().find(is_meant).map(|choice| Candidate { value: choice.value.clone(), ..one.clone() }),
        );
    }
    let worded = field.options.iter().filter(|choice| choice.label.parse::<f64>().is_err());
    let spellings: Vec<Spelling<'_>> = worded
        .flat_map(|choice| {
            let value = choice.value.as_str().filter(|value| *value != choice.label);
            [Some(choice.label.as_str()), value].into_iter().flatten().map(move |text| (choice, text))
        })
        .map(|(choice, text)| Spelling {
            choice,
            stems: english::stems_of(text),
            letters: letters_of(text),
            initials: english::words_of(text).iter().filter_map(|word| word.chars().next()).collect(),
        })
        .collect();
    found.extend(scan(message, |at| exact(pairing, &spellings, at).or_else(|| inexact(pairing, &spellings, at))));
    if found.is_empty() && pairing.is_asked(field) {
        // Among options that are numbers, "2" is the value and never the second of them.
        let by_number = field.options.iter().all(|choice| choice.label.parse::<f64>().is_err());
        found.extend(scan(message, |at| picked(pairing, field, at, by_number)));
        let is_all = |end: &usize| field.declared.list && message.skip(*end, ", . ! please") == message.tokens.len();
        let every = if field.options.len() == 2 { "both|both of them|all" } else { "all|all of them|all of the above" };
        found.extend(message.phrase(0, every).filter(is_all).map(|end| {
            Candidate::new(0..end, Shape::Choice, field.options.iter().map(|one| one.value.clone()).collect::<Vec<_>>())
        }));
        found.extend(moves::yes_or_no(message).and_then(|(span, agrees)| {
            let one = spellings.iter().find(|one| one.letters == if agrees { "yes" } else { "no" })?;
            Some(Candidate::new(span, Shape::Choice, one.choice.value.clone()))
        }));
    }
    found
}

fn letters_of(text: &str) -> String {
    text.to_lowercase().chars().filter(|c| c.is_alphanumeric() || "+#".contains(*c)).collect()
}

fn exact(pairing: &Pairing<'_>, spellings: &[Spelling<'_>], at: usize) -> Option<Candidate> {
    const MAX_OPTION_TOKENS: usize = 24;
    let tokens = &pairing.message.tokens;
    if tokens[at].class == Class::Mark {
        return None;
    }
    let (mut letters, mut stems, mut best) = (String::new(), Vec::new(), None);
    for (end, token) in tokens.iter().enumerate().skip(at).take(MAX_OPTION_TOKENS) {
        letters.push_str(&letters_of(&token.word));
        stems.extend(token.stems.iter().cloned());
        let is_word = !token.stems.is_empty() && !tokens[at].stems.is_empty();
        let spelled =
            spellings.iter().find(|one| one.letters == letters && (token.class != Class::Mark || token.word == "#"));
        let inflected =
            || spellings.iter().find(|one| is_word && one.stems == stems && !one.letters.contains(['+', '#']));
        if let Some(one) = spelled.or_else(inflected) {
            // An option such as "A" or "on" is also a word of grammar.
            let is_grammar = end == at && token.class == Class::Function && tokens.len() > 2;
            let is_plain = is_grammar && !token.is_name();
            best = Some(Candidate::new(at..end + 1, Shape::Choice, one.choice.value.clone()).doubted(is_plain));
        }
        if !spellings.iter().any(|one| one.letters.starts_with(&letters) || (is_word && one.stems.starts_with(&stems)))
        {
            break;
        }
    }
    best
}

/// A typo, an abbreviation, or one word of a longer option.
fn inexact(pairing: &Pairing<'_>, spellings: &[Spelling<'_>], at: usize) -> Option<Candidate> {
    let token = &pairing.message.tokens[at];
    let word = token.word.as_str();
    if token.class != Class::Content || pairing.names(token) || token.is_numeric() {
        return None;
    }
    let is_near = |one: &&Spelling<'_>| {
        let is_typo = word.len() >= MIN_TYPO_LETTERS
            && word.len().abs_diff(one.letters.len()) <= 1
            && word.chars().next() == one.letters.chars().next()
            && strsim::osa_distance(word, &one.letters) <= 1;
        let is_initials = word.len() > 1 && one.initials == word;
        let is_short = word.len() >= MIN_PREFIX_LETTERS && one.letters.starts_with(word);
        let is_part = !pairing.knows(token) && matches!(&token.stems[..], [stem] if one.stems.contains(stem));
        is_typo || is_initials || is_short || is_part
    };
    let mut near = spellings.iter().filter(is_near);
    let first = near.next()?.choice;
    let candidate = Candidate::new(at..at + 1, Shape::Choice, first.value.clone());
    Some(Candidate { inexact: true, ..candidate }.doubted(near.any(|other| other.choice != first)))
}

/// "The second one", "2", "#2" or "the last".
fn picked(pairing: &Pairing<'_>, field: &FieldProfile<'_>, at: usize, by_number: bool) -> Option<Candidate> {
    let message = pairing.message;
    let start = message.skip(at, "option number choice");
    let counted = numbers::cardinal(message, start).filter(|(n, _)| n.fract() == 0.0).map(|(n, end)| (n as usize, end));
    let hashed = message.word(start).strip_prefix('#').and_then(|digits| Some((digits.parse().ok()?, start + 1)));
    let is_pronoun = message.is(at, "one") && at > 0;
    let count = field.options.len();
    let places = [
        (count.saturating_sub(1), "second to last|second last|second-to-last|next to last|last but one|penultimate"),
        (count, "last|final|bottom"),
        (1, "top"),
        (usize::from(count == 2), "former"),
        (if count == 2 { 2 } else { 0 }, "latter"),
        (if count == 3 { 2 } else { 0 }, "middle"),
    ];
    let (place, end) = places
        .iter()
        .find_map(|(place, phrases)| Some((*place, message.phrase(at, phrases)?)))
        .or(numbers::ordinal(message, start))
        .or(counted.or(hashed).filter(|_| (by_number || start > at) && !is_pronoun))?;
    let end = message.skip(end, "one option choice");
    let counts_something = message.tokens.get(end).is_some_and(|next| next.class == Class::Content);
    let choice = field.options.get(place.checked_sub(1)?).filter(|_| !counts_something)?;
    Some(Candidate::new(at..end, Shape::Choice, choice.value.clone()).doubted(pairing.asked_count() > 1))
}

fn switches(pairing: &Pairing<'_>, field: &FieldProfile<'_>) -> Vec<Candidate> {
    let mut found = scan(pairing.message, |at| switch(pairing, field, at));
    let mut asked = pairing.fields().filter(|(_, other)| other.role == Role::Boolean && pairing.is_asked(other));
    if found.is_empty() && asked.next().is_some_and(|(_, first)| first.declared.name == field.declared.name) {
        let answer = moves::yes_or_no(pairing.message);
        found.extend(answer.map(|(span, value)| Candidate::new(span, Shape::Boolean, value)));
    }
    found
}

/// A switch that is named in passing ("no auto-renewal") or set outright ("urgent: false").
fn switch(pairing: &Pairing<'_>, field: &FieldProfile<'_>, at: usize) -> Option<Candidate> {
    let message = pairing.message;
    let is_own = |stem: &String| field.label.contains(stem) && !pairing.profile.name.contains(stem);
    let is_part = |token: &&Token| token.stems.iter().any(is_own);
    let named: Vec<_> = message.tokens[at..].iter().take(MAX_SWITCH_TOKENS).take_while(is_part).collect();
    let is_said = |stem: &String| named.iter().any(|token| token.stems.contains(stem));
    let is_complete = field.label.iter().filter(|stem| is_own(stem)).all(is_said);
    let is_reversed = named.first()?.word.starts_with("non-") || named.first()?.word.ends_with("-free");
    let end = at + named.len();
    let setting = message.skip(end, ": = is to");
    let denial = at.checked_sub(1).filter(|before| message.is(*before, "no not without"));
    let (span, value) = match denial {
        Some(denial) => (denial..end, false),
        None if message.is(setting, "false off no") => (at..setting + 1, false),
        None if message.is(setting, "true yes") => (at..setting + 1, true),
        None => (at..end, !is_reversed),
    };
    Some(Candidate { inexact: !is_complete, ..Candidate::new(span, Shape::Boolean, value) })
}
