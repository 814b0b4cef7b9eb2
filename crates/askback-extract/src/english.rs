//! What the extractor knows of English words. Nothing here belongs to a domain.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::verbs;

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
    Change,
    Look,
    Compute,
    Send,
    Acquire,
    Release,
    Start,
    Stop,
    Accept,
    Refuse,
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
    right oh ah um uh hmm want wants wanted wanting wanna need needs needed needing like love wish prefer preferred \
    help assist assistance try trying looking interested hoping hope going go gonna planning plan just really now \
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

/// Everyday words that talk about a request, and are seldom a value or a condition of one.
const ORDINARY: &str = "leave leaving stay staying visit visiting travel traveling travelling arrive arriving come \
    coming head heading eat say says saying said mentioning containing matching regarding speak thinking live living located based available nearby online kind kinds \
    sort type types mood same different particular certain interesting fun best better suitable options option place \
    places area group total only all whole other else done made happy glad bored friend friends family way lot bit \
    little record entry profile item asap immediately away soon sir name names value enjoy spend keep \
    checking finding searching getting making booking watching playing listening found used told heard home \
    point category included including similar \
    ideal ideally preferably suffice considered willing require fly flying drive driving worth lives lived goes least";

const VERBS: &[(Verb, &str)] = &[
    (
        Verb::Create,
        "create add new make register open raise file log insert generate set setup onboard enter put draft",
    ),
    (Verb::Remove, "delete remove erase drop destroy purge cancel wipe clear unregister archive terminate discard"),
    (
        Verb::Change,
        "update change edit modify rename amend restore restart renew extend adjust alter replace move \
        reschedule merge",
    ),
    (
        Verb::Look,
        "get find search look lookup list show fetch retrieve check view display tell give browse locate \
        query read describe discover explore suggest recommend provide identify verify obtain",
    ),
    (Verb::Compute, "calculate calc compute estimate determine convert solve predict analyze analyse evaluate"),
    (Verb::Send, "send transfer forward notify share pay"),
    (Verb::Acquire, "book reserve buy purchase order rent schedule hire arrange"),
    (Verb::Release, "deploy push ship release publish promote roll"),
    (Verb::Start, "start run play launch enable activate resume begin execute listen watch hear"),
    (Verb::Stop, "stop close disable deactivate pause suspend halt resolve undo revert rollback undeploy kill"),
    (Verb::Accept, "approve accept grant allow"),
    (Verb::Refuse, "reject deny decline revoke refuse block"),
];

/// Words that a schema and a speaker use for the same thing. The first stands for the rest.
const SYNONYMS: &[&str] = &[
    "phone telephone tel mobile",
    "email e-mail mail",
    "number num count quantity qty",
    "person people passenger guest adult traveler traveller rider",
    "identifier id",
    "automatic auto automatically",
    "maximum max",
    "minimum min",
    "description desc",
    "assign assignee",
    "photo picture image",
    "movie film",
    "taxi cab",
    "song track tune",
    "price cost",
    "depart departure leave",
    "arrive arrival",
    "yearly annual annually",
    "complete done finish",
    "vacation holiday",
    "nonstop direct",
    "child children kid",
    "color colour",
    "catalog catalogue",
    "enroll enrol",
    "liter litre",
    "meter metre",
    "center centre",
    "license licence",
    "organization organisation org",
    "database db",
    "appointment appt",
    "repository repo",
    "apartment apt",
    "temperature temp",
    "message msg",
    "document doc",
    "reference ref",
    "address addr",
    "account acct",
    "amount amt",
    "department dept",
    "environment env",
    "configuration config",
    "coupon voucher",
    "package parcel",
    "doctor physician",
    "lawyer attorney solicitor",
    "bicycle bike",
    "truck lorry",
    "trash rubbish garbage",
    "postcode zipcode zip",
    "surname lastname",
    "salary wage",
    "error fault",
    "weight weigh",
    "company firm",
    "ship shipment",
    "pay payment",
    "subscribe subscription",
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
static CANONICAL: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let groups = SYNONYMS.iter().filter_map(|group| group.split_once(' '));
    groups.flat_map(|(first, rest)| rest.split(' ').map(move |word| (root(word), root(first)))).collect()
});

fn table<T: Copy>(lists: &[(T, &'static str)]) -> HashMap<&'static str, T> {
    lists.iter().flat_map(|&(kind, words)| words.split_whitespace().map(move |word| (word, kind))).collect()
}

/// Whether `word` is in a list of words separated by spaces.
pub fn among(word: &str, list: &str) -> bool {
    // Much of a reading is spent here, and on words this short a split by bytes is the quicker.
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

/// Whether a word is so common that it says little.
pub fn is_ordinary(word: &str) -> bool {
    static WORDS: LazyLock<HashMap<&str, ()>> = LazyLock::new(|| table(&[((), ORDINARY)]));
    WORDS.contains_key(word)
}

/// The family of a verb in its plain or "-ing" form. A past tense reports, and asks for nothing.
pub fn verb_of(word: &str) -> Option<Verb> {
    let family = |word: &str| FAMILIES.get(word).copied();
    family(word).or_else(|| {
        word.ends_with("ing").then(|| verbs::plain_forms(word, "ing").iter().find_map(|plain| family(plain))).flatten()
    })
}

/// The common verb that `word` is a slip for: two letters swapped, or a lone vowel dropped.
pub fn mistyped_verb(word: &str) -> Option<&'static str> {
    const MIN_LETTERS: usize = 5;
    let is_vowel = |letter: &u8| b"aeiou".contains(letter);
    let is_slip = |verb: &&str| {
        let (own, typed) = (verb.as_bytes(), word.as_bytes());
        let at = own.iter().zip(typed).take_while(|(a, b)| a == b).count();
        if at == 0 || at >= own.len() {
            return false;
        }
        let is_swap = own.len() == typed.len() && at + 1 < own.len() && [own[at + 1], own[at]] == typed[at..at + 2];
        let is_lone_vowel = is_vowel(&own[at]) && !is_vowel(&own[at - 1]) && !own.get(at + 1).is_some_and(is_vowel);
        (is_swap && own[at + 2..] == typed[at + 2..]) || (is_lone_vowel && own[at + 1..] == typed[at..])
    };
    let mut verbs = VERBS.iter().flat_map(|(_, verbs)| verbs.split_whitespace());
    (word.len() >= MIN_LETTERS && verb_of(word).is_none()).then(|| verbs.find(is_slip)).flatten()
}

impl Verb {
    /// Whether it only reads.
    pub fn is_harmless(self) -> bool {
        matches!(self, Self::Look | Self::Compute)
    }

    /// Whether it takes something away, stops it or refuses it.
    pub fn undoes(self) -> bool {
        matches!(self, Self::Remove | Self::Stop | Self::Refuse)
    }

    /// Whether someone who says `self` can't want a tool that does `other`.
    pub fn opposes(self, other: Self) -> bool {
        self.undoes() != other.undoes() || (self, other) == (Self::Change, Self::Create)
    }
}

/// The end of a range that a word points to.
pub fn side_of(word: &str) -> Option<Side> {
    const START: &str = "from start starts starting begin begins beginning since origin source depart departs \
        departing departure pickup pick between effective checkin initial min minimum base";
    const END: &str = "to until till through thru end ends ending destination target return returns returning back \
        arrive arrives arriving arrival dropoff drop expires expiring expiry checkout final max maximum into";
    among(word, START).then_some(Side::Start).or(among(word, END).then_some(Side::End))
}

/// Whether two stems are opposites, so that saying one turns off a switch named for the other.
pub fn are_opposite(one: &str, other: &str) -> bool {
    const PAIRS: &str = "private public|visible hidden|active inactive|delete keep|remove keep|required optional|\
        ascending descending|internal external|remote onsite|automatic manual|permanent temporary|\
        online offline|indoor outdoor|paid free|include exclude";
    static STEMS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
        PAIRS.split('|').filter_map(|pair| pair.split_once(' ')).map(|(a, b)| (stem(a), stem(b))).collect()
    });
    STEMS.iter().any(|(a, b)| (a == one && b == other) || (a == other && b == one))
}

/// One form for a lower-case word, its inflections and its synonyms.
pub fn stem(word: &str) -> String {
    let root = root(word);
    CANONICAL.get(&root).cloned().unwrap_or(root)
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
    root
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
        ("time", "millisecond ms|second sec|minute min|hour hr h|day night d|week wk|month mo|year yr"),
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
