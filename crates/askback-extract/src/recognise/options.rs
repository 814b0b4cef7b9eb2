//! Values from a closed set: a field's options, and yes or no.

use askback_core::toolset::Choice;

use super::{Candidate, Shape, numbers, scan};
use crate::acts;
use crate::deed;
use crate::english::{self, Class};
use crate::profile::{FieldProfile, Role};
use crate::scene::Scene;
use crate::thesaurus::Senses;
use crate::tokens;

/// The shortest word in which a typo is forgiven.
const MIN_TYPO_LETTERS: usize = 5;
/// The shortest word in which two are.
const MIN_TWO_TYPO_LETTERS: usize = 10;
/// The shortest start of an option that stands for it.
const MIN_PREFIX_LETTERS: usize = 3;
/// How far before a switch's name a negation reaches.
const NEGATION_REACH: usize = 4;
/// The most tokens in a switch's name.
const MAX_SWITCH_TOKENS: usize = 6;

/// Every mention of an option or a switch, each tied to its field.
pub fn all(scene: &Scene<'_>) -> Vec<Candidate> {
    let mut found = Vec::new();
    for (position, field) in scene.fields() {
        let mentions = match field.role {
            Role::Choice => choices(scene, field),
            Role::Boolean => switches(scene, field),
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

fn choices(scene: &Scene<'_>, field: &FieldProfile) -> Vec<Candidate> {
    let message = scene.message;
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
    found.extend(scan(message, |at| exact(scene, &spellings, at).or_else(|| inexact(scene, field, &spellings, at))));
    if found.is_empty() && scene.asked(field).is_some() {
        // Among options that are numbers, "2" is the value and never the second of them.
        let by_number = field.options.iter().all(|choice| choice.label.parse::<f64>().is_err());
        found.extend(scan(message, |at| picked(scene, field, at, by_number)));
        let is_all = |end: &usize| field.list && message.skip(*end, ", . ! please") == message.tokens.len();
        let every = if field.options.len() == 2 { "both|both of them|all" } else { "all|all of them|all of the above" };
        found.extend(message.phrase(0, every).filter(is_all).map(|end| {
            Candidate::new(0..end, Shape::Choice, field.options.iter().map(|one| one.value.clone()).collect::<Vec<_>>())
        }));
        found.extend(acts::yes_or_no(message).and_then(|(span, agrees)| {
            let one = spellings.iter().find(|one| one.letters == if agrees { "yes" } else { "no" })?;
            Some(Candidate::new(span, Shape::Choice, one.choice.value.clone()))
        }));
    }
    found
}

fn letters_of(text: &str) -> String {
    text.to_lowercase().chars().filter(|c| c.is_alphanumeric() || "+#".contains(*c)).collect()
}

fn exact(scene: &Scene<'_>, spellings: &[Spelling<'_>], at: usize) -> Option<Candidate> {
    const MAX_OPTION_TOKENS: usize = 24;
    let tokens = &scene.message.tokens;
    // In "merge it", the verb asks for the tool and picks none of its options.
    let is_request = tokens[at].verb.is_some() && scene.profile.deed.is_named_by(&tokens[at]) && scene.open.is_none();
    if tokens[at].class == Class::Mark || is_request {
        return None;
    }
    let (mut letters, mut stems, mut best) = (String::new(), Vec::new(), None);
    for (end, token) in tokens.iter().enumerate().skip(at).take(MAX_OPTION_TOKENS) {
        letters.push_str(&letters_of(&token.word));
        stems.extend(token.stems.iter().cloned());
        let is_word = !token.stems.is_empty() && !tokens[at].stems.is_empty() && tokens[at].verb.is_none();
        let spelled =
            spellings.iter().find(|one| one.letters == letters && (token.class != Class::Mark || token.word == "#"));
        let inflected =
            || spellings.iter().find(|one| is_word && one.stems == stems && !one.letters.contains(['+', '#']));
        if let Some(one) = spelled.or_else(inflected) {
            // An option such as "A" or "on" is also a word of grammar.
            let is_grammar = end == at && token.class == Class::Function && tokens.len() > 2;
            let is_plain = is_grammar && !token.is_name();
            // The tool's own noun is said whichever option is meant.
            let is_subject = end == at
                && spelled.is_none()
                && scene.open.is_none()
                && token.stems.iter().all(|stem| scene.profile.nouns.contains(stem));
            best = Some(
                Candidate::new(at..end + 1, Shape::Choice, one.choice.value.clone()).doubted(is_plain || is_subject),
            );
        }
        if !spellings.iter().any(|one| one.letters.starts_with(&letters) || (is_word && one.stems.starts_with(&stems)))
        {
            break;
        }
    }
    best
}

/// A typo, an abbreviation, or one word of a longer option.
fn inexact(scene: &Scene<'_>, field: &FieldProfile, spellings: &[Spelling<'_>], at: usize) -> Option<Candidate> {
    let token = &scene.message.tokens[at];
    let word = token.word.as_str();
    if token.class != Class::Content || scene.names(token) || scene.reserved[at] || token.is_numeric() {
        return None;
    }
    let slips = if word.len() >= MIN_TWO_TYPO_LETTERS { 2 } else { 1 };
    let is_near = |one: &&Spelling<'_>| {
        let is_typo = word.len() >= MIN_TYPO_LETTERS
            && word.len().abs_diff(one.letters.len()) <= slips
            && word.chars().next() == one.letters.chars().next()
            && strsim::osa_distance(word, &one.letters) <= slips;
        let is_swap = word.len() + 1 == MIN_TYPO_LETTERS
            && one.letters.len() == word.len()
            && strsim::osa_distance(word, &one.letters) < strsim::levenshtein(word, &one.letters).min(2)
            && word != one.letters;
        let is_initials = word.len() > 1 && !token.is_ordinary() && one.initials == word;
        let is_short = word.len() >= MIN_PREFIX_LETTERS && token.verb.is_none() && one.letters.starts_with(word);
        let is_long = one.letters.len() >= MIN_TYPO_LETTERS && word.starts_with(&one.letters);
        let is_part = !scene.knows(token)
            && token.verb.is_none()
            && !token.is_ordinary()
            && token.stems.len() == 1
            && one.stems.contains(&token.stems[0]);
        let is_verb = token.verb.is_some() && field.required && token.senses.meets(Senses::of(&one.letters));
        is_typo || is_swap || is_initials || is_short || is_long || is_part || is_verb
    };
    let mut near = spellings.iter().filter(is_near);
    let first = near.next()?.choice;
    let candidate = Candidate::new(at..at + 1, Shape::Choice, first.value.clone());
    Some(Candidate { inexact: true, ..candidate }.doubted(near.any(|other| other.choice != first)))
}

/// "The second one", "2", "#2" or "the last".
fn picked(scene: &Scene<'_>, field: &FieldProfile, at: usize, by_number: bool) -> Option<Candidate> {
    let message = scene.message;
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
    Some(Candidate::new(at..end, Shape::Choice, choice.value.clone()).doubted(scene.asked_count() > 1))
}

fn switches(scene: &Scene<'_>, field: &FieldProfile) -> Vec<Candidate> {
    let message = scene.message;
    let mut found = scan(message, |at| switch(scene, field, at));
    if deed::is_power_switch(&field.name) && found.iter().all(|one| message.tokens[one.span.start].verb.is_some()) {
        found = scan(message, |at| power(scene, at));
    }
    let first_asked =
        scene.fields().filter(|(_, other)| other.role == Role::Boolean).filter_map(|(_, f)| scene.asked(f)).min();
    if found.is_empty() && first_asked.is_some() && scene.asked(field) == first_asked {
        found.extend(acts::yes_or_no(message).map(|(span, value)| Candidate::new(span, Shape::Boolean, value)));
    }
    found
}

/// The verb that turns the tool's subject on or off.
fn power(scene: &Scene<'_>, at: usize) -> Option<Candidate> {
    let senses = scene.message.tokens[at].senses;
    let is_on = senses.meets(Senses::of("enable"));
    (is_on || senses.meets(Senses::of("disable"))).then(|| Candidate::new(at..at + 1, Shape::Boolean, is_on))
}

/// A switch named in passing ("no auto-renewal") or set outright ("urgent: false").
fn switch(scene: &Scene<'_>, field: &FieldProfile, at: usize) -> Option<Candidate> {
    let message = scene.message;
    let is_own = |stem: &String| field.label.contains(stem) && !scene.profile.nouns.contains(stem);
    let is_part = |token: &&tokens::Token| token.stems.iter().any(is_own);
    let opposite = ["un", "non"].iter().find_map(|prefix| message.word(at).strip_prefix(prefix)).map(english::stem);
    let is_opposite = |stem: &String| field.label.iter().any(|own| english::are_opposite(own, stem));
    let is_reversed = message.tokens[at].stems.iter().any(is_opposite) && !scene.names(&message.tokens[at]);
    if is_reversed || opposite.is_some_and(|stem| field.label == [stem]) {
        let is_denied =
            message.tokens[at.saturating_sub(NEGATION_REACH)..at].iter().any(|t| t.class == Class::Negation);
        // "Keep the branch" is about `delete_branch` only if the rest of that name follows.
        let next = message.skip(at + 1, "the my its");
        let rest = message.tokens[next..].iter().take(MAX_SWITCH_TOKENS).take_while(is_part).count();
        let is_partial = rest + 1 < field.label.iter().filter(|stem| is_own(stem)).count();
        let end = if rest > 0 { next + rest } else { at + 1 };
        return Some(Candidate::new(at..end, Shape::Boolean, false).doubted(is_denied || is_partial));
    }
    let named: Vec<_> = message.tokens[at..].iter().take(MAX_SWITCH_TOKENS).take_while(is_part).collect();
    let is_shared =
        |stem| scene.profile.fields.iter().any(|other| other.name != field.name && other.label.contains(stem));
    let is_generic = |stem: &str| english::among(stem, "includ enabl allow show use flag");
    let said: Vec<&String> = named.iter().flat_map(|token| &token.stems).filter(|stem| is_own(stem)).collect();
    let is_complete =
        field.label.iter().filter(|stem| is_own(stem) && !is_generic(stem)).all(|stem| said.contains(&stem));
    if said.iter().all(|stem| is_generic(stem) || (is_shared(stem) && !is_complete)) {
        return None;
    }
    let end = at + named.len();
    let setting = message.skip(end, ": = is to set should be turned");
    let is_final = message.tokens.get(setting + 1).is_none_or(|next| next.is_break() || next.word == "and");
    let unwanted =
        message.phrase(setting, "not|isn't|aren't").map(|end| message.skip(end, "needed required necessary wanted"));
    let (span, value) = if let Some(end) = unwanted {
        (at..end, false)
    } else if message.is(setting, "false off disabled") || (is_final && message.is(setting, "no")) {
        (at..setting + 1, false)
    } else if message.is(setting, "true yes enabled") || (message.is(setting, "on") && is_final) {
        (at..setting + 1, true)
    } else {
        (
            at..end,
            !["non-", "no-"].iter().any(|prefix| named[0].word.starts_with(prefix))
                && !named[0].word.ends_with("-free"),
        )
    };
    let reach = (at.saturating_sub(NEGATION_REACH)..at)
        .rev()
        .take_while(|&b| !message.tokens[b].is_break() && !message.is(b, "and but"));
    let is_denial =
        |&b: &usize| message.tokens[b].class == Class::Negation || message.is(b, "disable off exclude skip omit hide");
    let denials: Vec<usize> = reach.filter(is_denial).collect();
    // In "no pets with parking" the denial is spent before the switch, and "don't mind parking" denies nothing.
    let is_spent = |&denial: &usize| {
        let is_other = |b: usize| {
            let token = &message.tokens[b];
            let is_noun =
                token.class == Class::Content && token.verb.is_none() && !scene.knows(token) && !token.is_ordinary();
            (is_noun && !message.is(at - 1, "or nor") && !message.is(b, "include turn"))
                || message.is(b, "mind care forget")
        };
        (denial + 1..at).any(is_other)
    };
    // "Don't disable alerts" and, for `free_entry`, "no entry fee" take more than a rule to read.
    let doubt = denials.len() > 1
        || (!denials.is_empty() && !is_complete && field.label.contains(&english::stem("free")))
        || denials.iter().any(is_spent)
        || (!denials.is_empty() && span.end > end);
    let (span, value) = match denials.first() {
        Some(&denial) if span.end == end => (denial..end, !value),
        _ => (span, value),
    };
    Some(Candidate { inexact: !is_complete, ambiguous: doubt, ..Candidate::new(span, Shape::Boolean, value) })
}
