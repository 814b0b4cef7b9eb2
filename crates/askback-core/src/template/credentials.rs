//! Tells a question that requests a credential from one that only mentions one. It reads English.

use std::sync::LazyLock;

use regex::{Regex, RegexSet};

/// The most words that describe a credential: "your new staging database admin password".
const MOST_MODIFIERS: usize = 7;

const CREDENTIALS: &str = "password passwords passwd passphrase passcode credentials apikey otp totp cvv cvc";
/// Words that are a credential only after one of these.
const COMPOUNDS: [(&str, &str); 5] = [
    ("number", "card security pin"),
    ("details", "card login"),
    ("phrase", "pass seed recovery secret"),
    (
        "code",
        "pass pin security verification authentication authenticator auth 2fa mfa otp time recovery backup sms digit",
    ),
    ("keys", "api access secret private"),
];
/// A key, token or pin of these kinds is no secret.
const HARMLESS: &str = "public primary foreign sort partition cache shortcut hot modifier project issue config \
    configuration translation json object map lookup unique join idempotency musical page next pagination design stop \
    color colour crypto gpio output input led data";
/// What may follow a credential's name. Another noun makes it a topic: "password policy".
const SEQUELS: &str = "for to of so and or here below that which you i we from please should shall do did does would will can is be in on \
    at again now with used using if it as into";
/// Words that don't describe a credential, and so end the search for its first word.
const BOUNDARIES: &str = "what which whose how why when where who is are was were be s do does did should shall can could \
    would will may must i we you me us it to of for in on at by with from about into as if that than without via a an please \
    enter reenter type paste provide give share send tell supply input submit confirm need require have get know want like \
    use using reset rotate revoke change store save keep delete remove regenerate generate create hash encrypt add show \
    hide update forgot skip enable disable allow log redact mask commit expire replace reuse validate check";

/// Every word that can end a credential's name. Most questions have none, and need no closer look.
static LAST_WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let plain = CREDENTIALS.split_whitespace().chain(["key", "token", "pin", "secret"]);
    plain.chain(COMPOUNDS.map(|(last, _)| last)).collect()
});
/// The words before a credential that make a request of it.
static REQUESTS: LazyLock<Option<RegexSet>> = LazyLock::new(|| {
    let opening = r"(^|, |\b(please|kindly|now|then|just|so|and) |\b(can|could|would|will) you |\bneed you to )";
    let verb = "(re ?enter|enter|type|paste|provide|give|share|send|tell|supply|input|submit|confirm|reply with|let (me|us) know)";
    let rest = "( (a|an|the (value|contents|text|[a-z0-9 ]*digits) (of|for)))?$";
    RegexSet::new([
        format!("{opening}{verb}( (me|us|in))?( what)?{rest}"),
        format!(r"\b(i|we)( (will|ll|d|also|still|just))* (need|require){rest}"),
        format!(r"\b(can|could|may) (i|we)( please)? (have|get){rest}"),
        r"\bwhat( (is|are|was|s|would be))?( the (value|contents|[a-z0-9 ]*digits) (of|for))?$".to_owned(),
    ])
    .ok()
});
/// "If you have one, paste it here."
static REQUEST_FOR_IT: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(^|, |please |you )(enter|type|paste|provide|share|send) (it|them)\b|^what is it$").ok()
});
/// The end of a sentence. The dot in a host's name is none.
static SENTENCE_END: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"[.!;]+(\s|$)|[?:\n]").ok());

/// Whether `text` asks its reader to give a password, key, token, PIN or card number.
pub(super) fn is_requested(text: &str) -> bool {
    if !text.to_lowercase().split(|letter: char| !letter.is_alphanumeric()).any(|word| LAST_WORDS.contains(&word)) {
        return false;
    }
    // A guard that can't be built refuses.
    let (Some(requests), Some(for_it), Some(end)) = (&*REQUESTS, &*REQUEST_FOR_IT, &*SENTENCE_END) else { return true };
    let (mut start, mut is_mentioned) = (0, false);
    for (stop, mark) in end.find_iter(text).map(|found| (found.start(), found.as_str())).chain([(text.len(), "")]) {
        let spaced = text[start..stop].replace([',', '(', '\u{2014}'], " , ");
        start = stop + mark.len();
        let written: Vec<&str> =
            spaced.split(|letter: char| !letter.is_alphanumeric() && letter != ',').filter(|w| !w.is_empty()).collect();
        let words: Vec<String> = written.iter().map(|word| word.to_lowercase()).collect();
        for at in 0..words.len() {
            let Some(first) = credential_ending_at(&words, at, written[at]) else { continue };
            is_mentioned = true;
            let lead = joined(&words[first.saturating_sub(2 * MOST_MODIFIERS)..first]);
            let next = words.get(at + 1).map_or("", String::as_str);
            let is_label =
                first == 0 && !mark.starts_with(['.', '!', ';']) && ["", ",", "for", "please"].contains(&next);
            // "Which key?" is answered by a name, and "which password?" by the password.
            let is_which = lead.ends_with("which") && among(&words[at], "password passphrase passcode pin");
            let is_chosen = lead.starts_with("what") && among(next, "be to") && words.iter().any(|word| word == "be");
            if is_label || is_which || is_chosen || requests.is_match(&lead) {
                return true;
            }
        }
        if is_mentioned && for_it.is_match(&joined(&words)) {
            return true;
        }
    }
    false
}

/// Where the name of a credential starts, if one ends at this word.
fn credential_ending_at(words: &[String], at: usize, written: &str) -> Option<usize> {
    let describes = |word: &&String| *word != "," && !among(word, BOUNDARIES);
    let first = at - words[..at].iter().rev().take(MOST_MODIFIERS).take_while(describes).count();
    let before = words[first..at].last().map_or("", String::as_str);
    let is_credential = match words[at].as_str() {
        "key" | "token" | "pin" if among(before, HARMLESS) => false,
        "key" => !["", "the", "this"].contains(&before),
        "pin" => written == "PIN" || words[first..at].iter().any(|word| among(word, "your card bank sim")),
        "token" | "secret" => true,
        word => among(word, CREDENTIALS) || COMPOUNDS.iter().any(|(last, kinds)| word == *last && among(before, kinds)),
    };
    let is_whole = words.get(at + 1).is_none_or(|next| next == "," || among(next, SEQUELS) || next == "value");
    (is_credential && is_whole).then_some(first)
}

fn among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|other| other == word)
}

fn joined(words: &[String]) -> String {
    words.join(" ").replace(" ,", ",").trim_end_matches(',').to_owned()
}
