//! What a tool's declaration says about the words that ask for it and the values it takes.

use std::collections::HashSet;
use std::sync::OnceLock;

use askback_core::toolset::{Choice, Field, Kind, Need, Tool};
use serde_json::Value;

use crate::deed::Deed;
use crate::english::{self, Side, among, stems_of, words_of};
use crate::meaning::Meanings;
use crate::nouns;
use crate::recognise::Layout;
use crate::tokens::{self, Token};

/// The most words, such as "could you please", before a request proper.
const LONGEST_OPENING: usize = 12;

/// A tool, prepared for matching.
pub struct Profile {
    pub name: String,
    /// Its description, or else its name.
    pub purpose: String,
    /// Its examples.
    pub requests: Vec<String>,
    pub meanings: OnceLock<Meanings>,
    pub deed: Deed,
    /// The stems of its name, less the verb.
    pub nouns: Vec<String>,
    /// The stems of its name and of its description's first sentence.
    pub subject: HashSet<String>,
    /// The words of its description's first sentence, without articles and marks.
    headline: Vec<Token>,
    /// The stems of each example.
    pub examples: Vec<HashSet<String>>,
    /// The stems of its fields' names.
    pub labels: HashSet<String>,
    /// The stems of all its names and descriptions.
    pub vocabulary: HashSet<String>,
    /// The stems of other words for its nouns and fields.
    pub kindred: HashSet<String>,
    /// Its dates are those of a stay, which starts with an arrival.
    pub is_stay: bool,
    pub harmless: bool,
    pub fields: Vec<FieldProfile>,
}

/// A field, prepared for matching.
pub struct FieldProfile {
    pub name: String,
    pub description: String,
    /// How its description says that a date or time is written.
    pub layout: Option<Layout>,
    pub role: Role,
    pub kind: Kind,
    pub list: bool,
    pub required: bool,
    pub elicited: bool,
    /// It is what the tool's verb acts on: the first text that the tool needs.
    pub primary: bool,
    pub options: Vec<Choice>,
    /// The stems of its name and title.
    pub label: Vec<String>,
    /// The stems of its description that name no other field.
    pub hints: HashSet<String>,
    /// Values that its description or schema gives as examples, in lower case.
    pub samples: Vec<String>,
    /// The word that its description ends on: "the person to send it *to*".
    pub last_word: String,
    pub side: Option<Side>,
    pub unit: Option<(&'static str, &'static str)>,
    pub bounds: (Option<f64>, Option<f64>),
}

/// The sort of value that a field takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Choice,
    Boolean,
    Number,
    Money,
    Year,
    Currency,
    Date,
    Time,
    DateTime,
    Email,
    Phone,
    Url,
    Version,
    Path,
    Identifier,
    Place,
    Person,
    Name,
    /// A sentence or more, in the user's own words.
    Prose,
    Text,
    Json,
}

/// The words of a field's name that give away its role. The last such word decides, as in `city_name`.
const ROLE_WORDS: &[(Role, &str)] = &[
    (Role::Email, "email emails mail"),
    (Role::Phone, "phone telephone mobile fax tel"),
    (Role::Url, "url urls uri link website endpoint"),
    (Role::Version, "version"),
    (Role::Path, "path file filename directory folder dir"),
    (Role::Identifier, "id ids identifier code sku key uuid ref reference barcode serial plate isbn"),
    (Role::Date, "date day deadline birthday dob"),
    (Role::Time, "time"),
    (Role::DateTime, "datetime timestamp"),
    (Role::Year, "year"),
    (Role::Currency, "currency"),
    (Role::Money, "amount price cost budget fee salary balance payment"),
    (Role::Number, "count quantity length duration age"),
    (
        Role::Place,
        "city location place country region address street destination origin town area state where venue loc",
    ),
    (
        Role::Person,
        "person assignee owner author recipient receiver artist manager user username contact who employee patient student driver holder visitor candidate attendee doctor",
    ),
    (
        Role::Prose,
        "title description message text note notes comment body query content summary reason question \
        subject prompt feedback answer details problem instructions memo caption remarks",
    ),
];

impl Profile {
    pub fn new(tool: &Tool) -> Self {
        let name = words_of(&format!("{} {}", tool.name, tool.title));
        let headline = tool.description.split(". ").next().unwrap_or_default();
        let deed = Deed::new(tool, &name, headline);
        let mut nouns: Vec<String> =
            name.iter().filter(|word| Some(*word) != deed.common.as_ref()).flat_map(|word| stems_of(word)).collect();
        nouns.sort();
        nouns.dedup();

        let subject: HashSet<String> = name.iter().flat_map(|word| stems_of(word)).chain(stems_of(headline)).collect();
        let labels: HashSet<String> = tool.fields.iter().flat_map(label_of).collect();
        let mut fields: Vec<_> = tool.fields.iter().map(FieldProfile::new).collect();
        let mut vocabulary: HashSet<String> = stems_of(&tool.description).into_iter().collect();
        vocabulary.extend(subject.iter().chain(&labels).chain(fields.iter().flat_map(|field| &field.hints)).cloned());
        for field in &mut fields {
            field.hints.retain(|stem| !labels.contains(stem) && !nouns.contains(stem));
        }
        let is_stay = order_stay(&mut fields);
        let kindred = nouns.iter().chain(&labels).flat_map(nouns::kindred).cloned().collect();
        if let Some(first) = fields.iter_mut().find(|field| field.required && field.role.is_worded()) {
            first.primary = true;
        }
        Self {
            headline: tokens::split(headline).into_iter().filter(carries_meaning).collect(),
            kindred,
            is_stay,
            name: tool.name.clone(),
            purpose: if tool.description.is_empty() { &tool.name } else { &tool.description }.clone(),
            requests: tool.examples.clone(),
            meanings: OnceLock::new(),
            examples: tool.examples.iter().map(|example| stems_of(example).into_iter().collect()).collect(),
            harmless: tool.read_only
                || (!deed.families.is_empty() && deed.families.iter().all(|verb| verb.is_harmless())),
            deed,
            nouns,
            subject,
            labels,
            vocabulary,
            fields,
        }
    }

    /// How many words the first sentence of its description has, if `tokens` open with them all. Otherwise 0.
    pub fn quoted_by(&self, tokens: &[Token]) -> usize {
        let is_quoted_from = |start: usize| {
            let mut said = tokens[start..].iter().filter(|token| carries_meaning(token));
            // "Places an order" is asked for as "place an order".
            let rest_of = |own: &Token, token: &Token| matches!(own.word.strip_prefix(&token.word), Some("" | "s"));
            self.headline.iter().all(|own| said.next().is_some_and(|token| rest_of(own, token)))
        };
        let padding = tokens.iter().take(LONGEST_OPENING).take_while(|token| token.is_padding()).count();
        if self.headline.len() > 1 && (0..=padding).any(is_quoted_from) { self.headline.len() } else { 0 }
    }
}

fn carries_meaning(token: &Token) -> bool {
    token.class != english::Class::Mark && !among(&token.word, "a an the")
}

impl FieldProfile {
    /// Whether its declaration gives `value` as an example.
    pub fn has_sample(&self, value: &Value) -> bool {
        value.as_str().is_some_and(|text| self.samples.iter().any(|sample| sample.eq_ignore_ascii_case(text)))
    }

    fn new(field: &Field) -> Self {
        let name = words_of(&field.name);
        let (meaning, samples) = split_samples(&field.description);
        let described = words_of(meaning);
        let listed = field.schema["examples"].as_array().into_iter().flatten().chain(&field.default);
        let in_or_out = name.windows(2).find_map(|pair| match (pair[0].as_str(), pair[1].as_str()) {
            ("check", "in") => Some(Side::Start),
            ("check", "out") => Some(Side::End),
            _ => None,
        });
        let unit_in = |words: &[String], after: &str| {
            words.windows(2).find_map(|pair| among(&pair[0], after).then(|| english::unit_of(&pair[1])).flatten())
        };
        let is_free = field.kind == Kind::Text && field.format.is_none() && field.options.is_empty();
        let layout = is_free.then(|| Layout::of(&field.description)).flatten();
        Self {
            name: field.name.clone(),
            description: field.description.clone(),
            role: layout.as_ref().map_or_else(|| role_of(field, &name, &described), |layout| layout.role),
            layout,
            kind: field.kind,
            list: field.list,
            required: field.need == Need::Required,
            elicited: field.elicited.is_some(),
            primary: false,
            options: field.options.clone(),
            label: label_of(field),
            hints: stems_of(meaning).into_iter().collect(),
            samples: samples.into_iter().chain(listed.filter_map(|v| v.as_str().map(str::to_lowercase))).collect(),
            last_word: described.last().cloned().unwrap_or_default(),
            side: in_or_out.or(name.iter().find_map(|word| english::side_of(word))),
            unit: unit_in(&described, "in of a as")
                .or(name.iter().filter(|w| w.len() > 3).find_map(|w| english::unit_of(w)))
                .or(name
                    .last()
                    .filter(|last| name.len() > 1 && *last != "min")
                    .and_then(|last| english::unit_of(last))),
            bounds: (field.schema["minimum"].as_f64(), field.schema["maximum"].as_f64()),
        }
    }
}

impl Role {
    /// Whether its values are words, which no pattern tells from the words around them.
    pub fn is_worded(self) -> bool {
        matches!(self, Self::Place | Self::Person | Self::Name | Self::Prose | Self::Text | Self::Identifier)
    }
}

/// Whether the dates are those of a stay. A journey departs and then arrives, but a stay starts with the arrival.
fn order_stay(fields: &mut [FieldProfile]) -> bool {
    let place = |word: &str| {
        let stem = english::stem(word);
        fields.iter().position(|field| matches!(field.role, Role::Date | Role::DateTime) && field.label.contains(&stem))
    };
    let (Some(arrival), departure) = (place("arrive"), place("depart")) else {
        return place("check").or(place("checkin")).is_some();
    };
    let is_stay = departure.is_none_or(|departure| arrival < departure);
    if is_stay {
        fields[arrival].side = Some(Side::Start);
        departure.into_iter().for_each(|departure| fields[departure].side = Some(Side::End));
    }
    is_stay
}

fn label_of(field: &Field) -> Vec<String> {
    let mut stems = stems_of(&format!("{} {}", field.name, field.title));
    stems.sort();
    stems.dedup();
    stems
}

/// A description without its examples, and the examples.
fn split_samples(description: &str) -> (&str, Vec<String>) {
    let markers = ["e.g", "E.g", "such as", "or example", "Example", " like ", "include", "Default", "ossible values"];
    let Some((at, marker)) = markers.iter().filter_map(|marker| Some((description.find(marker)?, marker))).min() else {
        return (description, Vec::new());
    };
    let listed = description[at + marker.len()..].to_lowercase().replace(" or ", ",").replace(" and ", ",");
    let samples = listed.split([',', '\'', '"', '(', ')', '.', ':']).map(str::trim).filter(|sample| sample.len() > 2);
    (&description[..at], samples.map(str::to_owned).collect())
}

fn role_of(field: &Field, name: &[String], described: &[String]) -> Role {
    const LEADING_WORDS: usize = 4;
    let role = |word: &String| ROLE_WORDS.iter().find(|(_, words)| among(word, words)).map(|(role, _)| *role);
    let head = name.split(|word| word == "of").next().unwrap_or(name);
    let named = head.iter().rev().find_map(role);
    let hinted = described.iter().take(LEADING_WORDS).find_map(role);
    let says = |list: &str| name.iter().any(|word| among(word, list));
    match (field.kind, field.format.as_deref()) {
        (Kind::Boolean, _) => Role::Boolean,
        _ if !field.options.is_empty() => Role::Choice,
        (Kind::Json, _) => Role::Json,
        (Kind::Integer | Kind::Number, _) => {
            named.filter(|role| matches!(role, Role::Money | Role::Year)).unwrap_or(Role::Number)
        }
        (_, Some("date")) => Role::Date,
        (_, Some("time")) => Role::Time,
        (_, Some("date-time")) => Role::DateTime,
        (_, Some("email" | "idn-email")) => Role::Email,
        (_, Some("uri" | "url" | "iri")) => Role::Url,
        (_, Some("uuid" | "hostname" | "ipv4")) => Role::Identifier,
        _ if field.elicited.is_some() => Role::Prose,
        _ if named.is_none()
            && !says("name")
            && matches!(described, [_, last] if last == "number")
            && hinted.is_none() =>
        {
            Role::Identifier
        }
        // A cost centre is no amount.
        _ if named == Some(Role::Money) && head.last().and_then(role).is_none() => Role::Text,
        _ if name.last().is_some_and(|last| among(last, "type kind format")) => Role::Text,
        _ if name.len() > 1 && among(&name[0], "number num") => Role::Number,
        _ if name.last().is_some_and(|last| among(last, "number no")) && named.is_none() => Role::Identifier,
        _ if name.last().is_some_and(|last| last == "address") && says("email") => Role::Email,
        _ if says("name") => {
            let is_person = says("first last full") || hinted == Some(Role::Person);
            let kept = named.filter(|role| matches!(role, Role::Person | Role::Path) || says("city country"));
            kept.unwrap_or(if is_person { Role::Person } else { Role::Name })
        }
        _ => named
            .or(hinted.filter(|role| {
                matches!(role, Role::Place | Role::Person | Role::Date | Role::Email | Role::Identifier)
            }))
            .unwrap_or_else(|| {
                if described.iter().take(LEADING_WORDS).any(|word| word == "name") { Role::Name } else { Role::Text }
            }),
    }
}
