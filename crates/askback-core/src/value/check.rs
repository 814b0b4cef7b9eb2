//! Checks a value against its field's schema.

use std::sync::{Arc, OnceLock};

use jsonschema::{PatternOptions, ValidationError, Validator, error::ValidationErrorKind as Fault};
use serde_json::Value;

use super::{Invalid, Part, Rule, Rules};

/// A schema that is compiled on first use: most fields of a large toolset never get a value.
pub(crate) type LazyValidator = Arc<OnceLock<Result<Validator, Invalid>>>;

pub(crate) fn check(rules: &Rules<'_>, value: &Value) -> Result<(), Invalid> {
    super::cost::check(rules, value)?;
    let validator = rules.validator.get_or_init(|| compile(rules.schema)).as_ref().map_err(Clone::clone)?;
    validator.validate(value).map_err(|error| reason_for(rules, &error))
}

pub(crate) fn compile(schema: &Value) -> Result<Validator, Invalid> {
    jsonschema::options()
        .should_validate_formats(true)
        .with_pattern_options(PatternOptions::regex())
        .with_format("phone", is_phone)
        .with_format("time", is_time)
        .with_format("email", is_email)
        .build(schema)
        .map_err(|_| Invalid::FaultySchema)
}

/// Digits with the usual punctuation. Whether the number exists is for the backend to say.
fn is_phone(text: &str) -> bool {
    let text = text.to_lowercase();
    let marked = ["extension", "ext", "x"].iter().find_map(|mark| text.split_once(mark));
    let (number, extension) = marked.unwrap_or((&text, ""));
    let digits = number.chars().filter(char::is_ascii_digit).count();
    (5..=17).contains(&digits)
        && number.chars().chain(extension.chars()).all(|c| c.is_ascii_digit() || " +-./()".contains(c))
}

/// People give times of day without the offset that RFC 3339 asks for.
fn is_time(text: &str) -> bool {
    text.as_bytes().get(2) == Some(&b':') && text.trim_end_matches('Z').parse::<jiff::civil::Time>().is_ok()
}

/// The standard allows `ann@example`, but from a person that is an address cut short.
fn is_email(text: &str) -> bool {
    let options = email_address::Options::default().with_required_tld().without_display_text();
    email_address::EmailAddress::parse_with_options(text, options).is_ok()
}

fn reason_for(rules: &Rules<'_>, error: &ValidationError<'_>) -> Invalid {
    let pointer = error.instance_path().as_str();
    let rule = match error.kind() {
        Fault::Format { format } => Rule::Format(format.clone()),
        Fault::Minimum { limit } => Rule::Minimum(limit.clone()),
        Fault::Maximum { limit } => Rule::Maximum(limit.clone()),
        Fault::ExclusiveMinimum { limit } => Rule::ExclusiveMinimum(limit.clone()),
        Fault::ExclusiveMaximum { limit } => Rule::ExclusiveMaximum(limit.clone()),
        Fault::MinLength { limit } => Rule::MinLength(*limit),
        Fault::MaxLength { limit } => Rule::MaxLength(*limit),
        Fault::MinItems { limit } => Rule::MinItems(*limit),
        Fault::MaxItems { limit } => Rule::MaxItems(*limit),
        Fault::MultipleOf { multiple_of } => Rule::MultipleOf(*multiple_of),
        Fault::UniqueItems => Rule::UniqueItems,
        Fault::Pattern { pattern } => Rule::Pattern(pattern.clone()),
        _ => {
            let report = error.masked_with(format!("{}{pointer}", rules.name)).to_string();
            return Invalid::BreaksOtherRule { report };
        }
    };
    let part = match pointer {
        "" => Part::Whole,
        _ if rules.list => Part::Item,
        _ => Part::At(pointer.to_owned()),
    };
    Invalid::Breaks { rule, part }
}
