//! How well a message suits an imported operation, by what the operation's path and summary say of it.
//!
//! An API has hundreds of operations that share most of their words. What tells them apart is whether the thing that
//! one acts on is named, whether the message asks for its sort of deed, and whether it has the ids that its path needs.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use askback_core::toolset::{Deed, Kind, Prominence, Purpose, Tool};

use crate::Reader;
use crate::english::{Class, among, class_of, stem, stems_of, words_of};
use crate::message::Message;
use crate::parse::Shape;
use crate::tokens::Token;

/// What each of these adds to an operation's log odds.
const THING_NAMED: f64 = 3.0;
const OWN_VERB_SAID: f64 = 3.0;
const OTHER_WORD_SAID: f64 = 1.2;
const OWN_WORD_UNSAID: f64 = -1.0;
const FIELD_NAMED: f64 = 1.0;
const SAME_DEED: f64 = 2.0;
const OTHER_DEED: f64 = -1.5;
const READ_FOR_WRITE: f64 = -3.0;
const NAMED_FIRST: f64 = 1.5;
const OWN_ID: f64 = 1.5;
const ANOTHERS_ID: f64 = -2.0;
const USERS_OWN: f64 = 1.5;
const ID_LACKING: f64 = -1.8;
const ID_LEFT_OVER: f64 = -1.5;
const NUMBER_FITS: f64 = 0.7;
const PLUMBING: f64 = -1.5;
const CHOSEN: f64 = 1.0;
/// Two words whose meanings are less alike than this have nothing to do with each other.
const LEAST_LIKENESS: f64 = 0.3;
/// A word that is only like another counts for at most this much of it.
const MOST_BY_MEANING: f64 = 0.8;
/// Only this many of a message's words are looked at.
const MOST_WORDS: usize = 48;

const ASKING: &str =
    "what what's whats which who who's whose where when how any anything is are do does did has have was";
const DEEDS: [(Deed, &str); 4] = [
    (Deed::Get, "get find search look lookup list show fetch view display see check read give tell"),
    (Deed::Create, "create add new make register open file raise log record post publish write submit put start book"),
    (
        Deed::Update,
        "update change edit modify set rename move mark assign reassign close reopen bump fix correct hand push",
    ),
    (Deed::Delete, "delete remove erase drop destroy bin trash zap scrap ditch nuke wipe rid discard clear"),
];
/// Words of a summary that no user would think to say.
const IMPLICIT: &str = "authenticated current currently specific given single existing information info detail details \
    property properties metadata object objects multiple id ids return retrieve data owns owned most";

/// Words by which a document says that an operation is about whoever calls it.
const OWN_USER: &str = "authenticated current me my your self user";
/// Verbs that say no more than their sort of deed does.
const PLAIN_VERBS: [(Deed, &str); 3] = [
    (Deed::Create, "open file raise log post start publish submit"),
    (Deed::Update, "rename set"),
    (Deed::Delete, "destroy bin trash zap scrap ditch nuke rid discard"),
];

/// An operation, prepared for matching.
pub struct Operation {
    deed: Deed,
    prominence: Prominence,
    /// The stem of a verb of its own, such as "merge".
    verb: Option<String>,
    /// The names of the thing that it acts on: its path's, and its title's.
    things: Vec<Vec<Word>>,
    /// The other words of its title and its path.
    others: Vec<Word>,
    /// Those of them that only say what its thing belongs to.
    owners: HashSet<String>,
    /// The stems of its fields' names and options.
    fields: HashSet<String>,
    has_pair: bool,
    /// How many values its path needs, beside a pair, and how many of those are numbers.
    ids: usize,
    numbers: usize,
    takes_a_number: bool,
    /// The words for what those values are the ids of.
    identified: Vec<Word>,
    /// It is about the user's own things.
    is_users_own: bool,
}

struct Word {
    stem: String,
    /// Its initial, with those of the words beside it: "pr" for each word of "pull request".
    initials: Vec<String>,
    gist: Vec<f32>,
}

/// A message, prepared for matching.
pub struct Request {
    words: Vec<(String, String, Vec<f32>)>,
    deed: Option<Deed>,
    /// Its opening verb's stem.
    verb: Option<String>,
    plurals: HashSet<String>,
    has_pair: bool,
    numbers: usize,
    /// The words that its numbers follow, as "ticket" does in "ticket 12". Each is as typed, and as a stem.
    numbered: Vec<(String, String)>,
    /// How many addresses, file names and the like it has.
    literals: usize,
    /// How many quotations it has, and things that are "called" something. For a new thing, those are no ids.
    texts: usize,
    /// How near it comes to each word that has been asked about. Hundreds of operations share a few of them.
    likenesses: RefCell<HashMap<String, f64>>,
    /// It says "my", or "do I have".
    is_about_own: bool,
}

impl Operation {
    pub fn new(tool: &Tool, purpose: &Purpose, reader: Option<&Reader>) -> Self {
        let prepare = |text: &str| {
            let mut words = words_of(text);
            words.retain(|word| !stems_of(word).is_empty() && !among(word, IMPLICIT));
            let initials = |at: usize| {
                let pairs =
                    [at.wrapping_sub(1), at].into_iter().filter_map(|start| words.get(start..start.checked_add(2)?));
                pairs.map(|pair| pair.iter().filter_map(|word| word.chars().next()).collect()).collect()
            };
            let word = |(at, word): (usize, &String)| Word {
                stem: stem(word),
                initials: initials(at),
                gist: gist(reader, word),
            };
            words.iter().enumerate().map(word).collect::<Vec<_>>()
        };
        let (opening, object) = purpose.name.split_once('_').unwrap_or((&purpose.name, ""));
        let is_common = |word: &str| DEEDS.iter().any(|(_, verbs)| among(word, verbs)) || among(word, IMPLICIT);
        let is_own_verb = purpose.prominence == Prominence::Chosen || (!is_common(opening) && !tool.read_only);
        let owners: HashSet<_> = purpose.context.iter().flat_map(|step| stems_of(step)).collect();
        let is_owner = |word: &Word| owners.iter().any(|owner| is_short_for(owner, &word.stem));
        let object = if is_common(opening) || is_own_verb { object } else { &purpose.name };
        let (owned, own): (Vec<_>, Vec<_>) = prepare(object).into_iter().partition(is_owner);
        let mut others = prepare(&format!("{object} {}", purpose.context.join(" ")));
        let mut seen = HashSet::new();
        others.retain(|word| seen.insert(word.stem.clone()));
        let owners = owned.iter().map(|word| word.stem.clone()).chain(owners.iter().cloned()).collect();
        let is_in_pair =
            |name: &&String| purpose.pair.as_ref().is_some_and(|(first, second)| [first, second].contains(name));
        let ids: Vec<_> =
            purpose.in_path.iter().filter(|name| !is_in_pair(name)).filter_map(|name| tool.field(name)).collect();
        let shown = || {
            tool.fields
                .iter()
                .filter(|field| !field.is_folded && !field.sensitive && !purpose.in_path.contains(&field.name))
        };
        let labels = shown().flat_map(|field| field.options.iter().map(|option| &option.label).chain([&field.name]));
        let identified = ids.iter().map(|field| field.title.as_str()).collect::<Vec<_>>().join(" ");
        Self {
            deed: purpose.deed,
            prominence: purpose.prominence,
            verb: is_own_verb.then(|| stem(opening)),
            things: [prepare(&purpose.noun), if own.is_empty() { owned } else { own }].into(),
            others,
            owners,
            fields: labels.flat_map(|text| stems_of(text)).collect(),
            has_pair: purpose.pair.is_some(),
            identified: prepare(&identified),
            is_users_own: ids.is_empty()
                && words_of(&format!("{} {}", purpose.summary, purpose.context.join(" ")))
                    .iter()
                    .any(|word| among(word, OWN_USER)),
            ids: ids.len(),
            numbers: ids.iter().filter(|field| field.kind == Kind::Integer).count(),
            takes_a_number: shown()
                .any(|field| matches!(field.kind, Kind::Integer | Kind::Number) || field.lookup.is_some()),
        }
    }

    /// The log odds that it is asked for, up to a constant.
    pub fn fit(&self, request: &Request) -> f64 {
        let prominence = match self.prominence {
            Prominence::Chosen => CHOSEN,
            Prominence::Everyday => 0.0,
            Prominence::Plumbing => PLUMBING,
        };
        let whose = if request.is_about_own && self.is_users_own { USERS_OWN } else { 0.0 };
        whose + self.fit_of_words(request) + self.fit_of_deed(request) + self.fit_of_ids(request) + prominence
    }

    fn has_word(&self, typed: &str, stem: &str) -> bool {
        self.things.iter().flatten().chain(&self.others).any(|word| word.is_spelt_by(typed, stem))
            || self.verb.as_deref() == Some(stem)
    }

    fn fit_of_words(&self, request: &Request) -> f64 {
        let mean =
            |words: &Vec<Word>| words.iter().map(|word| request.says(word)).sum::<f64>() / words.len().max(1) as f64;
        // "acme/website" names a thing whose path ends there as well as any noun does.
        let is_the_pair = self.has_pair && request.has_pair && self.ids == 0 && self.owners.is_empty();
        let thing = self.things.iter().map(mean).fold(if is_the_pair { 0.6 } else { 0.0 }, f64::max);
        let of_other = |word: &Word| match (request.says(word), self.owners.contains(&word.stem)) {
            (said, true) => said * OTHER_WORD_SAID,
            (said, false) => said * OTHER_WORD_SAID + (1.0 - said) * OWN_WORD_UNSAID * f64::from(!is_the_pair),
        };
        let is_named_first = request.first_noun(self).is_some_and(|(typed, stem, _)| {
            self.things.iter().filter_map(|thing| thing.last()).any(|word| word.is_spelt_by(typed, stem))
        });
        let is_own = |stem: &String| self.others.iter().any(|word| word.stem == *stem);
        let fields = request.words.iter().filter(|(_, stem, _)| self.fields.contains(stem) && !is_own(stem)).count();
        NAMED_FIRST * f64::from(is_named_first)
            + THING_NAMED * thing
            + self.others.iter().map(of_other).sum::<f64>()
            + FIELD_NAMED * fields.min(2) as f64
    }

    fn fit_of_deed(&self, request: &Request) -> f64 {
        if let Some(verb) = &self.verb {
            if request.verb.as_ref() == Some(verb) {
                return OWN_VERB_SAID + SAME_DEED;
            }
            if request.words.iter().any(|(_, stem, _)| stem == verb) && request.deed != Some(Deed::Get) {
                return OWN_VERB_SAID;
            }
        }
        let unsaid = if self.verb.is_some() { OWN_WORD_UNSAID } else { 0.0 };
        let is_plural = self.things.iter().filter_map(|thing| thing.last()).any(|word| request.says_in_plural(word));
        unsaid
            + match (request.deed, self.deed) {
                (Some(Deed::Get), Deed::List) => SAME_DEED + if is_plural { NUMBER_FITS } else { -NUMBER_FITS },
                (Some(Deed::Get), Deed::Get) => SAME_DEED + if is_plural { -NUMBER_FITS } else { 0.0 },
                (None, Deed::List) if is_plural => NUMBER_FITS,
                (Some(Deed::Get), _) | (Some(_), Deed::Get | Deed::List) => READ_FOR_WRITE,
                (Some(asked), own) if asked == own => SAME_DEED,
                (Some(Deed::Delete), _) | (Some(_), Deed::Delete) => READ_FOR_WRITE,
                (Some(_), Deed::Other) => 0.0,
                (Some(_), _) | (None, Deed::Delete) => OTHER_DEED,
                // An order with a verb of the user's own is more likely for a change than for a look.
                (None, Deed::Get | Deed::List) if request.verb.is_some() => OTHER_DEED / 2.0,
                (None, _) => 0.0,
            }
    }

    fn fit_of_ids(&self, request: &Request) -> f64 {
        let pair = match (self.has_pair, request.has_pair) {
            (true, true) => -ID_LACKING,
            (true, false) => ID_LACKING,
            (false, true) => ID_LEFT_OVER,
            (false, false) => 0.0,
        };
        // Any word that the operation has no other use for may be a name.
        let unexplained = request.words.iter().filter(|(typed, stem, _)| !self.has_word(typed, stem) && is_noun(typed));
        let names = unexplained.count()
            + request.numbers
            + request.literals
            + request.texts * usize::from(self.deed != Deed::Create);
        let of_numbered = |(typed, stem): &(String, String)| {
            let is_in = |words: &[Word]| words.iter().any(|word| word.is_spelt_by(typed, stem));
            // "PR 12" is in a title, and only "pull" in the path.
            let is_its_initials = typed.len() == 2
                && is_in(&self.others)
                && self.identified.iter().any(|word| word.stem.starts_with(&typed[..1]));
            match self.ids > 0 {
                true if is_in(&self.identified) || is_its_initials => OWN_ID,
                true if self.has_word(typed, stem) && !self.fields.contains(stem) => ANOTHERS_ID,
                true => ANOTHERS_ID / 2.0,
                false if self.things.iter().any(|thing| is_in(thing)) => ANOTHERS_ID,
                false => 0.0,
            }
        };
        let pair = pair + request.numbered.iter().map(of_numbered).sum::<f64>();
        let lacking = self.ids.saturating_sub(names).max(self.numbers.saturating_sub(request.numbers));
        let is_number_left = request.numbers > self.ids && !(self.takes_a_number && self.deed != Deed::List);
        let fitting = self.ids.min(request.numbers);
        pair + ID_LACKING * lacking as f64 + ID_LEFT_OVER * f64::from(is_number_left) + NUMBER_FITS * fitting as f64
    }
}

impl Request {
    pub fn new(message: &Message<'_>, reader: Option<&Reader>) -> Self {
        let is_dated = |at: usize| {
            let mut moments = message
                .typed
                .iter()
                .filter(|one| matches!(one.shape, Shape::Date | Shape::Time | Shape::DateTime | Shape::Money));
            moments.any(|one| one.span.contains(&at))
        };
        let places = (0..message.tokens.len().min(MOST_WORDS))
            .filter(|at| message.quotation_at(*at).is_none() && !is_dated(*at));
        let tokens: Vec<_> = places.map(|at| (at, &message.tokens[at])).collect();
        let is_number = |token: &Token| token.word.trim_start_matches('#').parse::<u64>().is_ok();
        let is_called = |at: usize| {
            (1..=4).any(|steps| {
                among(message.back(at, steps), "called named titled")
                    && (1..steps).all(|step| !message.tokens[at - step].is_padding())
            })
        };
        let is_word = |(at, token): &&(usize, &Token)| {
            token.class != Class::Function && token.word.chars().all(char::is_alphabetic) && !is_called(*at)
        };
        let words: Vec<_> = tokens
            .iter()
            .filter(is_word)
            .map(|(_, token)| (token.word.clone(), stem(&token.word), gist(reader, &token.word)))
            .collect();
        let opening =
            tokens.iter().map(|(_, token)| *token).find(|token| !token.is_padding() || deed_of(&token.word).is_some());
        let is_question =
            among(message.word(message.skip(0, "so ok and hey")), ASKING) && message.find("you").is_none();
        // "Comment 12 is spam, delete it" has its verb in a later clause.
        let later = tokens
            .iter()
            .filter(|(at, _)| message.is(at.wrapping_sub(1), ", ; - so please"))
            .find_map(|(_, token)| deed_of(&token.word));
        let is_handing_over = message.word(0) == "give" && !message.is(1, "me us");
        let deed = match is_question {
            true => Some(Deed::Get),
            false if message.find("rid of").is_some() => Some(Deed::Delete),
            false if is_handing_over => None,
            false => {
                opening.and_then(|token| deed_of(&token.word)).or(later).or(message.is_question().then_some(Deed::Get))
            }
        };
        let before_number = |(at, _): &(usize, &Token)| message.tokens.get(message.skip_back(*at, "# number no id"));
        let numbered = tokens.iter().filter(|(_, token)| is_number(token)).filter_map(before_number);
        let numbered = numbered.filter(|token| {
            token.class == Class::Content && token.word.chars().all(|letter| letter.is_ascii_alphabetic())
        });
        let is_literal = |token: &Token| {
            token.class == Class::Content
                && !is_pair(token)
                && !is_number(token)
                && !token.word.chars().all(char::is_alphabetic)
        };
        Self {
            plurals: words
                .iter()
                .filter(|(word, ..)| word.ends_with('s') && !word.ends_with("ss"))
                .map(|(_, stem, _)| stem.clone())
                .collect(),
            deed,
            verb: opening.filter(|_| !is_question).map(|token| stem(&token.word)),
            has_pair: tokens.iter().any(|(_, token)| is_pair(token)),
            numbers: tokens.iter().filter(|(_, token)| is_number(token)).count(),
            numbered: numbered.map(|token| (token.word.clone(), stem(&token.word))).collect(),
            literals: tokens.iter().filter(|(at, token)| is_literal(token) && !is_called(*at)).count(),
            texts: tokens.iter().filter(|(at, _)| is_called(*at)).count() + message.quotations.len(),
            likenesses: RefCell::default(),
            is_about_own: tokens
                .iter()
                .any(|(at, token)| among(&token.word, "my mine") || (token.word == "i" && *at > 0)),
            words,
        }
    }

    /// The first word that is neither padding nor its verb. That is most often the thing that is wanted.
    fn first_noun(&self, operation: &Operation) -> Option<&(String, String, Vec<f32>)> {
        let is_its_verb = |stem: &String| self.verb.as_ref() == Some(stem) && operation.verb.is_some();
        self.words.iter().find(|(typed, stem, _)| is_noun(typed) && !is_its_verb(stem))
    }

    /// How surely it has this word, from 0 to 1.
    fn says(&self, word: &Word) -> f64 {
        if self.words.iter().any(|(typed, stem, _)| word.is_spelt_by(typed, stem)) {
            return 1.0;
        }
        if let Some(known) = self.likenesses.borrow().get(&word.stem) {
            return *known;
        }
        let cosine = |gist: &[f32]| f64::from(gist.iter().zip(&word.gist).map(|(one, other)| one * other).sum::<f32>());
        let nearest = self.words.iter().map(|(.., gist)| cosine(gist)).fold(0.0, f64::max);
        let likeness = (2.0 * (nearest - LEAST_LIKENESS)).clamp(0.0, MOST_BY_MEANING);
        self.likenesses.borrow_mut().insert(word.stem.clone(), likeness);
        likeness
    }

    fn says_in_plural(&self, word: &Word) -> bool {
        self.words.iter().any(|(typed, stem, _)| self.plurals.contains(stem) && word.is_spelt_by(typed, stem))
    }
}

impl Word {
    fn is_spelt_by(&self, typed: &str, stem: &str) -> bool {
        is_short_for(stem, &self.stem)
            || is_short_for(&self.stem, stem)
            || self.initials.iter().any(|own| own == typed.trim_end_matches('s'))
    }
}

/// Whether `short` is `long`, or is what people call it for short: "repo", "org".
fn is_short_for(short: &str, long: &str) -> bool {
    short == long || (short.len() >= 3 && long.len() >= 2 * short.len() && long.starts_with(short))
}

/// Whether a word that is in no operation's title could be a noun or a name.
fn is_noun(word: &str) -> bool {
    class_of(word) == Class::Content && deed_of(word).is_none() && !among(word, "all any")
}

/// An operation's log odds, from its `fit` and from what the reader made of it.
pub fn log_odds(fit: f64, reading: f64) -> f64 {
    /// The reader has never seen hundreds of like tools, and is sure of any whose words are said.
    const WEIGHT_OF_READING: f64 = 0.5;
    const MOST_READING: f64 = 7.0;
    /// Below this, the message is in other words than the document's, and differences say little. So more are offered.
    const WEAK: f64 = 2.0;
    const WEIGHT_IF_WEAK: f64 = 0.4;
    let sum = fit + WEIGHT_OF_READING * reading.min(MOST_READING);
    if sum < WEAK { WEAK - WEIGHT_IF_WEAK * (WEAK - sum) } else { sum }
}

/// Whether `word` asks for just the sort of deed that `tool` does.
pub fn is_plain_verb(word: &str, tool: &Tool) -> bool {
    let own = tool.purpose.as_ref().map(|purpose| purpose.deed);
    PLAIN_VERBS.iter().any(|(deed, verbs)| Some(*deed) == own && among(word, verbs))
}

/// The stems of other words for what an operation does, and for its things: "open" for "create", "PR" for "pull request".
pub fn other_words(purpose: &Purpose) -> Vec<String> {
    let verbs = PLAIN_VERBS.iter().filter(|(deed, _)| *deed == purpose.deed).flat_map(|(_, verbs)| verbs.split(' '));
    let words = words_of(&purpose.name);
    let initials = words.windows(2).map(|pair| pair.iter().filter_map(|word| word.chars().next()).collect::<String>());
    let initials =
        initials.filter(|initials| class_of(initials) == Class::Content).flat_map(|own| [format!("{own}s"), own]);
    let of_path = purpose.context.iter().chain([&purpose.noun]).flat_map(|step| words_of(step));
    let of_lists = (purpose.deed == Deed::List).then(|| "all".to_owned());
    verbs.map(str::to_owned).chain(initials).chain(of_path).chain(of_lists).map(|word| stem(&word)).collect()
}

fn deed_of(word: &str) -> Option<Deed> {
    DEEDS.iter().find(|(_, verbs)| among(word, verbs)).map(|(deed, _)| *deed)
}

fn gist(reader: Option<&Reader>, word: &str) -> Vec<f32> {
    reader.map(|reader| reader.gist(word)).unwrap_or_default()
}

/// Whether it is two names with a slash between: `acme/website`.
pub fn is_pair(token: &Token) -> bool {
    let is_name = |name: &str| name.contains(char::is_alphabetic) && !name.contains(['/', ':', '\\']);
    token
        .word
        .split_once('/')
        .is_some_and(|(first, second)| is_name(first) && is_name(second) && token.word != "and/or")
}
