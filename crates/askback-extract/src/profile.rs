//! What a tool's declaration says about the words that ask for it and the values it takes.

use std::collections::HashSet;

use askback_core::toolset::{Choice, Field, Kind, Need, Tool};

use crate::Asked;
use crate::english::{self, Side, among, stems_of, words_of};
use crate::operations::other_words;
use crate::parse::{Candidate, Picture, Shape};
use crate::tokens::Token;

/// A tool, prepared for matching.
pub struct Profile<'a> {
    pub tool: &'a Tool,
    /// The stems of its name.
    pub name: HashSet<String>,
    /// The stem of its name's verb: the word that its description opens with, if its name has that, or else its first.
    pub verb: String,
    /// The stems of its fields' names.
    pub labels: HashSet<String>,
    /// The stems of its description's first sentence.
    pub headline: HashSet<String>,
    /// The stems of all its names, descriptions and examples.
    pub vocabulary: HashSet<String>,
    pub fields: Vec<FieldProfile<'a>>,
}

/// A field, prepared for matching.
pub struct FieldProfile<'a> {
    pub declared: &'a Field,
    pub role: Role,
    /// Its own, or those that the user was shown.
    pub options: &'a [Choice],
    /// The stems of its name and title.
    pub label: Vec<String>,
    /// How its description says that a date or time is written.
    pub picture: Option<Picture>,
    pub side: Option<Side>,
    /// What it measures, and in which unit.
    pub unit: Option<(&'static str, &'static str)>,
}

/// The sort of value that a field takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Choice,
    Boolean,
    Number,
    Currency,
    Date,
    Time,
    DateTime,
    Email,
    Phone,
    Url,
    Json,
    Identifier,
    Place,
    /// A sentence or more, in the user's own words.
    Prose,
    Text,
}

/// Words that give away the role of a text field, when its name ends on one.
const ROLE_WORDS: &[(Role, &str)] = &[
    (Role::Email, "email emails"),
    (Role::Phone, "phone telephone mobile fax"),
    (Role::Url, "url urls uri"),
    (Role::Identifier, "id ids identifier code sku key uuid ref reference number version path"),
    (Role::Date, "date deadline birthday dob"),
    (Role::Time, "time"),
    (Role::DateTime, "datetime timestamp"),
    (Role::Currency, "currency"),
    (Role::Place, "city location place country region address street destination origin town"),
    (
        Role::Prose,
        "title description message text note notes comment body query content summary reason question subject prompt \
        feedback answer details problem instructions memo",
    ),
];

impl<'a> Profile<'a> {
    /// The options in `asked` replace the fields' own.
    pub fn new(tool: &'a Tool, asked: &[Asked<'a>]) -> Self {
        let shown = |field: &Field| asked.iter().find(|one| one.field == field.name && !one.options.is_empty());
        let fields = tool
            .fields
            .iter()
            .map(|field| FieldProfile::new(field, shown(field).map_or(&field.options, |one| one.options)));
        let of_fields = tool.fields.iter().flat_map(|field| [&field.name, &field.title, &field.description]);
        let texts = [&tool.name, &tool.title, &tool.description].into_iter().chain(&tool.examples).chain(of_fields);
        let (name, fields): (_, Vec<_>) = (stems_of(tool.spoken_name()), fields.collect());
        let described = stems_of(tool.spoken_description()).into_iter().next().filter(|first| name.contains(first));
        Self {
            tool,
            verb: described.or(name.first().cloned()).unwrap_or_default(),
            labels: fields.iter().flat_map(|field| field.label.clone()).collect(),
            name: name.into_iter().collect(),
            headline: stems_of(tool.spoken_description().split(". ").next().unwrap_or_default()).into_iter().collect(),
            vocabulary: texts
                .flat_map(|text| stems_of(text))
                .chain(tool.purpose.iter().flat_map(|own| other_words(own)))
                .collect(),
            fields,
        }
    }

    /// Whether its name has this word.
    pub fn is_named_by(&self, token: &Token) -> bool {
        token.stems.iter().any(|stem| self.name.contains(stem))
    }

    /// The position of what the tool acts on: the first text that it needs.
    pub fn primary(&self) -> Option<usize> {
        self.fields.iter().position(|field| field.is_required() && field.role.is_worded())
    }
}

impl<'a> FieldProfile<'a> {
    fn new(field: &'a Field, options: &'a [Choice]) -> Self {
        let (name, described) = (words_of(field.spoken_name()), words_of(&field.description));
        let is_free = field.kind == Kind::Text && field.format.is_none() && options.is_empty();
        let picture = is_free.then(|| Picture::of(&field.description)).flatten();
        let described_unit = |pair: &[String]| english::unit_of(&pair[1]).filter(|_| among(&pair[0], "in of a as"));
        // A short word is a unit only at the end of a name, and "min" is more often a minimum.
        let is_a_length_of_time =
            name.iter().any(|word| among(word, "duration duree durée dauer delay interval timeout"));
        let last_word =
            name.last().filter(|last| (name.len() > 1 || last.len() > 1) && (*last != "min" || is_a_length_of_time));
        let named_unit =
            name.iter().filter(|word| word.len() > 3).chain(last_word).find_map(|word| english::unit_of(word));
        let checks = |direction: &str| name.windows(2).any(|pair| pair[0] == "check" && pair[1] == direction);
        let of_stay = checks("in").then_some(Side::Start).or(checks("out").then_some(Side::End));
        let mut label = stems_of(&format!("{} {}", field.name, field.title));
        label.sort();
        label.dedup();
        Self {
            declared: field,
            role: picture.as_ref().map_or_else(|| role_of(field, options, &name), |picture| picture.role),
            options,
            label,
            picture,
            side: of_stay.or(name.iter().find_map(|word| english::side_of(word))),
            unit: described.windows(2).find_map(described_unit).or(named_unit),
        }
    }

    pub fn is_required(&self) -> bool {
        self.declared.need == Need::Required
    }

    /// Whether its name or title has this word.
    pub fn is_named_by(&self, token: &Token) -> bool {
        token.stems.iter().any(|stem| self.label.contains(stem))
    }

    /// Whether it takes any text, whatever its name suggests.
    pub fn takes_any_text(&self) -> bool {
        let is_text = matches!(self.declared.kind, Kind::Text | Kind::Any) && self.role != Role::Choice;
        self.role.is_worded() || (is_text && self.declared.format.is_none() && self.picture.is_none())
    }

    /// Whether `candidate` is of the type that this field, at `position`, takes.
    pub fn takes(&self, position: usize, candidate: &Candidate) -> bool {
        match candidate.field {
            Some(owner) => owner == position,
            None => matches!(
                (self.role, candidate.shape),
                (Role::Number, Shape::Number | Shape::Money)
                    | (Role::Currency, Shape::Currency)
                    | (Role::Date, Shape::Date)
                    | (Role::Time, Shape::Time)
                    | (Role::DateTime, Shape::DateTime)
                    | (Role::Email, Shape::Email)
                    | (Role::Phone, Shape::Phone)
                    | (Role::Url, Shape::Url | Shape::Path)
            ),
        }
    }
}

impl Role {
    /// Whether its values are words, which no parser tells from the words around them.
    pub fn is_worded(self) -> bool {
        matches!(self, Self::Identifier | Self::Place | Self::Prose | Self::Text)
    }

    /// Whether its value is one of a few, which the words may only imply.
    pub fn is_picked(self) -> bool {
        matches!(self, Self::Choice | Self::Boolean)
    }
}

fn role_of(field: &Field, options: &[Choice], name: &[String]) -> Role {
    // In `date_of_birth`, the word that tells is the one before "of".
    let head = name.split(|word| word == "of").next().unwrap_or(name);
    let role = |word: &String| ROLE_WORDS.iter().find(|(_, words)| among(word, words)).map(|(role, _)| *role);
    match (field.kind, field.format.as_deref()) {
        (Kind::Boolean, _) => Role::Boolean,
        _ if !options.is_empty() => Role::Choice,
        (Kind::Json, _) => Role::Json,
        (Kind::Integer | Kind::Number, _) => Role::Number,
        (_, Some("date")) => Role::Date,
        (_, Some("time")) => Role::Time,
        (_, Some("date-time")) => Role::DateTime,
        (_, Some("email" | "idn-email")) => Role::Email,
        (_, Some("uri" | "url" | "iri")) => Role::Url,
        (_, Some("phone")) => Role::Phone,
        (_, Some("uuid" | "hostname" | "ipv4")) => Role::Identifier,
        _ if field.elicited.is_some() => Role::Prose,
        _ if head.len() < name.len() && head == ["number"] => Role::Number,
        // In `email_address` and `phone_number`, it is the first word.
        _ => match head {
            [.., first, last] if among(last, "address number") && among(first, "email phone telephone mobile") => {
                role(first)
            }
            _ => head.last().and_then(role),
        }
        .unwrap_or(Role::Text),
    }
}
