//! What the extractor knows of English words. Nothing here belongs to a domain.

use std::collections::HashMap;
use std::sync::LazyLock;

/// The part that a word plays in a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Punctuation.
    Mark,
    /// Grammar: articles, pronouns, prepositions, auxiliaries.
    Function,
    /// Courtesy and padding, which change nothing about a request.
    Filler,
    Negation,
    /// Makes a request depend on something else.
    Condition,
    /// Shows doubt.
    Hedge,
    Content,
}

/// A family of verbs that ask for the same kind of thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Create,
    Remove,
    Cancel,
    Change,
    Look,
}

/// An end of a range or a journey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Start,
    End,
}

const FUNCTION: &str = "a an the this that these those i me my mine myself we us our ours you your he him his she her \
    it its they them their there here is am are was were be been being do does did have has had having can could will \
    would shall should must may to of in on at by for from with into onto as about and or so also too then than what \
    which who whom whose where when how why some any one ones 's im ive i'm i'd i'll i've we're we'd we'll we've \
    you're you'd you'll they're they'll they've he'll she'll it'll that'll it'd that'd let lets up out over per via \
    near around between through within under during using called named titled entitled but because since while such \
    both very much many well given following whats thats against toward towards across along there'll there'd";
const FILLER: &str = "please pls plz kindly thanks thank thx cheers hi hello hey ok okay yes yeah yep yup sure alright \
    right oh ah um uh hmm hmmm lol brb want wants wanted wanting wanna need needs needed needing like love wish prefer preferred \
    help assist assistance try trying looking interested hoping hope going go gonna planning plan only just really now \
    actually definitely certainly absolutely exactly good great fine nice perfect cool awesome excellent wonderful \
    something someone somewhere anything thing things stuff able possible ahead sounds sound works work use new \
    know see sorry mean meant instead rather course quick quickly currently current specific specifically \
    information info details appreciate wondering feel today's got take";
const NEGATION: &str = "no not never none nor neither without dont doesnt didnt cant cannot wont isnt shouldnt non \
    except excluding nothing nope nah avoid hardly barely scarcely nobody nowhere";
const CONDITION: &str = "if unless until till after before once provided providing assuming whenever pending awaiting \
    otherwise later wait hold depending suppose supposing hypothetically already yesterday every each again";
const HEDGE: &str = "maybe perhaps probably possibly might guess think unsure roughly approximately approx either \
    somewhat likely ish whichever whatever dunno idk tbd unknown everything everyone everybody";

/// The first of each stands for the rest.
const VERBS: &[(Verb, &str)] = &[
    (Verb::Create, "create add new make register set setup"),
    (Verb::Remove, "delete remove erase"),
    (Verb::Cancel, "cancel"),
    (Verb::Change, "update change edit modify"),
    (Verb::Look, "get find search look lookup list show fetch view display"),
];

static CLASSES: LazyLock<HashMap<&str, Class>> = LazyLock::new(|| {
    table(&[
        (Class::Function, FUNCTION),
        (Class::Filler, FILLER),
        (Class::Negation, NEGATION),
        (Class::Condition, CONDITION),
        (Class::Hedge, HEDGE),
    ])
});
static FAMILIES: LazyLock<HashMap<&str, Verb>> = LazyLock::new(|| table(VERBS));

fn table<T: Copy>(lists: &[(T, &'static str)]) -> HashMap<&'static str, T> {
    lists.iter().flat_map(|&(kind, words)| words.split_whitespace().map(move |word| (word, kind))).collect()
}

/// Whether `word` is in a list of words separated by spaces.
pub fn among(word: &str, list: &str) -> bool {
    // On words this short, a split by bytes is the quicker.
    !word.is_empty() && list.as_bytes().split(|byte| *byte == b' ').any(|other| other == word.as_bytes())
}

/// The class of a lower-case word.
pub fn class_of(word: &str) -> Class {
    if !word.chars().any(char::is_alphanumeric) {
        Class::Mark
    } else if word.ends_with("n't") {
        Class::Negation
    } else {
        CLASSES.get(word).copied().unwrap_or(Class::Content)
    }
}

/// The family of a common verb in its plain form.
pub fn verb_of(word: &str) -> Option<Verb> {
    FAMILIES.get(word).copied()
}

/// The end of a range that a word points to.
pub fn side_of(word: &str) -> Option<Side> {
    const START: &str = "from start starts starting begin begins beginning since origin source \
        pickup pick between effective checkin initial min minimum base";
    const END: &str = "to until till through thru end ends ending destination target return returns returning back \
        dropoff drop expires expiring expiry checkout final max maximum into";
    among(word, START).then_some(Side::Start).or(among(word, END).then_some(Side::End))
}

/// One form for a lower-case word and its inflections, or for a family of verbs.
pub fn stem(word: &str) -> String {
    let family = verb_of(word).and_then(|verb| VERBS.iter().find(|(family, _)| *family == verb));
    root(family.and_then(|(_, verbs)| verbs.split(' ').next()).unwrap_or(word))
}

fn root(word: &str) -> String {
    const SHORTEST: usize = 3;
    let cut = |word: &'_ str, suffix: &str, least: usize| {
        word.strip_suffix(suffix).filter(|rest| rest.len() >= least).map(str::to_owned)
    };
    let singular = cut(word, "ies", SHORTEST)
        .or_else(|| cut(word, "ie", SHORTEST))
        .map(|rest| rest + "y")
        .or_else(|| cut(word, "s", SHORTEST).filter(|rest| !rest.ends_with(['s', 'u'])))
        .unwrap_or_else(|| word.to_owned());
    let endings = [("ation", 4), ("ing", 3), ("ment", 5), ("ion", 5), ("ed", 3), ("ly", 4), ("al", 5), ("or", 5)];
    let mut root = endings.iter().find_map(|&(suffix, least)| cut(&singular, suffix, least)).unwrap_or(singular);
    root = cut(&root, "e", SHORTEST).unwrap_or(root);
    root = cut(&root, "at", SHORTEST + 1).unwrap_or(root);
    if matches!(root.as_bytes(), [_, _, .., a, b] if a == b && b.is_ascii_alphabetic()) {
        root.pop();
    }
    // A tool for notes must not explain a "not" away.
    if root == "not" && word != "not" { "note".to_owned() } else { root }
}

/// The lower-case words of prose or of an identifier such as `dueDate`.
pub fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(text.len());
    let mut last = ' ';
    for letter in text.replace("'s", "").chars() {
        if (letter.is_uppercase() || letter.is_numeric()) && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The stems of the words in `text` that carry meaning.
pub fn stems_of(text: &str) -> Vec<String> {
    let words = words_of(text);
    words.iter().filter(|word| class_of(word) != Class::Function).map(|word| stem(word)).collect()
}

/// A unit of measure by any of its spellings, as what it measures and its usual name.
pub fn unit_of(word: &str) -> Option<(&'static str, &'static str)> {
    const UNITS: &[(&str, &str)] = &[
        (
            "time",
            "millisecond ms|second sec|minute min minuten minuto minuti|hour hr h|day night d|week wk|month mo|year yr",
        ),
        ("length", "millimeter millimetre mm|centimeter centimetre cm|meter metre m|kilometer kilometre km"),
        ("length", "inch inches|foot feet ft|mile mi"),
        ("mass", "milligram mg|gram g|kilogram kg kilo|lb|ounce oz|ton tonne"),
        ("volume", "milliliter millilitre ml|liter litre l|gallon"),
        ("data", "byte|kilobyte kb|megabyte mb meg|gigabyte gb gig|terabyte tb"),
        ("share", "percent percentage %"),
    ];
    let singular = word.strip_suffix('s').filter(|rest| rest.len() > 1).unwrap_or(word);
    UNITS.iter().find_map(|&(measure, units)| {
        let spellings = units.split('|').find(|unit| among(word, unit) || among(singular, unit))?;
        Some((measure, spellings.split(' ').next()?))
    })
}

/// The ISO code of a currency's sign, name or code.
pub fn currency_of(word: &str) -> Option<&'static str> {
    const CURRENCIES: &[(&str, &str)] = &[
        ("USD", "$ usd dollar dollars buck bucks"),
        ("EUR", "€ eur euro euros"),
        ("GBP", "£ gbp pound pounds quid sterling"),
        ("JPY", "¥ jpy yen"),
        ("INR", "₹ inr rupee rupees"),
        ("CHF", "chf franc francs"),
        ("CNY", "cny rmb yuan"),
        ("CAD", "cad"),
        ("AUD", "aud"),
    ];
    CURRENCIES.iter().find(|(_, spellings)| among(word, spellings)).map(|(code, _)| *code)
}

/// The number of a month, from its name or the usual short form.
pub fn month_of(word: &str) -> Option<i16> {
    const MONTHS: &str = "january february march april may june july august september october november december";
    let is_short = word.len() == 3 || word == "sept";
    let index = MONTHS.split(' ').position(|month| month == word || (is_short && month.starts_with(word)))?;
    Some(index as i16 + 1)
}
