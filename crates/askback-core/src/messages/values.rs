//! What is said about a value that is refused.

use std::fmt;

use crate::{
    file::size_in_words,
    language::Language,
    nesting::DEEPEST,
    value::{Invalid, Part, Rule},
};

impl Invalid {
    /// Its sentence in `language`.
    pub fn in_words(&self, language: Language) -> String {
        match self {
            Self::NotText => language.text("invalid-text"),
            Self::NotYesOrNo => language.text("invalid-yes-or-no"),
            Self::NotANumber => language.text("invalid-number"),
            Self::NotAWholeNumber => language.text("invalid-whole-number"),
            Self::UnclearPoint => language.text("invalid-unclear-point"),
            Self::UnclearCommas => language.text("invalid-unclear-commas"),
            Self::TooManyDigits => language.text("invalid-too-many-digits"),
            Self::RoundedNumber => language.text("invalid-rounded-number"),
            Self::NotJson => language.text("invalid-json"),
            Self::NotAnOption { labels } if labels.is_empty() => language.text("invalid-option"),
            Self::NotAnOption { labels } => {
                let labels: Vec<_> = labels.iter().map(|label| label.trim_end_matches('.')).collect();
                language.say("invalid-option-of", [("labels", &labels.join(", "))])
            }
            Self::NotAFile => language.text("invalid-file"),
            Self::NoSuchFile => language.text("invalid-no-such-file"),
            Self::FileTooLarge { name, max_size } => {
                language.say("invalid-file-too-large", [("name", name), ("limit", &size_in_words(*max_size))])
            }
            Self::WrongFileType { name, media_type, accept } => {
                let accept = super::files::accepted_types(accept, language);
                language.say("invalid-file-type", [("name", name), ("type", media_type), ("accept", &accept)])
            }
            Self::NotRows => language.text("invalid-rows"),
            Self::UnknownColumn { row, key, columns } => {
                language.say("invalid-column", [("row", row), ("key", key), ("columns", &language.and_list(columns))])
            }
            Self::NoItems => language.text("invalid-no-items"),
            Self::TooDeep => language.say("invalid-too-deep", [("limit", &DEEPEST)]),
            Self::TooLongForPattern => language.text("invalid-too-long-for-pattern"),
            Self::FaultySchema => language.text("invalid-faulty-schema"),
            Self::Breaks { rule, part } => {
                let demand = demand_of(rule, language);
                match part {
                    Part::Whole => language.say("invalid-whole", [("demand", &demand)]),
                    Part::Item => language.say("invalid-item", [("demand", &demand)]),
                    Part::At(pointer) => language.say("invalid-part", [("pointer", pointer), ("demand", &demand)]),
                }
            }
            Self::BreaksOtherRule { report } => language.say("invalid-other-rule", [("report", report)]),
        }
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Language::ENGLISH))
    }
}

/// The words that follow "It must".
fn demand_of(rule: &Rule, language: Language) -> String {
    let with_limit = |id, limit: &dyn fmt::Display| language.say(id, [("limit", limit)]);
    match rule {
        Rule::Format(format) => match format.as_str() {
            "email" | "idn-email" => language.text("demand-email"),
            "date" => language.text("demand-date"),
            "date-time" => language.text("demand-date-time"),
            "time" => language.text("demand-time"),
            "uri" | "iri" => language.text("demand-uri"),
            "phone" => language.text("demand-phone"),
            _ => language.say("demand-format", [("format", format)]),
        },
        Rule::Minimum(limit) => with_limit("demand-minimum", limit),
        Rule::Maximum(limit) => with_limit("demand-maximum", limit),
        Rule::ExclusiveMinimum(limit) => with_limit("demand-more-than", limit),
        Rule::ExclusiveMaximum(limit) => with_limit("demand-less-than", limit),
        Rule::MinLength(limit) => with_limit("demand-min-length", limit),
        Rule::MaxLength(limit) => with_limit("demand-max-length", limit),
        Rule::MinItems(limit) => with_limit("demand-min-items", limit),
        Rule::MaxItems(limit) => with_limit("demand-max-items", limit),
        Rule::MultipleOf(step) => with_limit("demand-multiple", step),
        Rule::UniqueItems => language.text("demand-unique"),
        Rule::Pattern(pattern) => with_limit("demand-pattern", pattern),
    }
}
