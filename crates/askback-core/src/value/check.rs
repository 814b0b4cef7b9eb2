//! Checks a value against its field's schema, and says in plain words what is wrong.

use jsonschema::{PatternOptions, ValidationError, Validator, error::ValidationErrorKind as Fault};
use serde_json::Value;

use crate::toolset::Field;

pub(super) fn check(field: &Field, value: &Value) -> Result<(), String> {
    super::cost::check(field, value)?;
    let validator = field.validator.get_or_init(|| compile(&field.schema)).as_ref().map_err(Clone::clone)?;
    validator.validate(value).map_err(|error| explain(field, &error))
}

pub(crate) fn compile(schema: &Value) -> Result<Validator, String> {
    jsonschema::options()
        .should_validate_formats(true)
        .with_pattern_options(PatternOptions::regex())
        .with_format("phone", is_phone)
        .with_format("time", is_time)
        .with_format("email", is_email)
        .build(schema)
        .map_err(|_| "It can't be checked, because the tool's rule for it is faulty.".to_owned())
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

fn explain(field: &Field, error: &ValidationError<'_>) -> String {
    let rule = match error.kind() {
        Fault::Format { format } => match format.as_str() {
            "email" | "idn-email" => "be an email address, like name@example.com".into(),
            "date" => "be a date, written as year-month-day, like 2030-12-31".into(),
            "date-time" => "be a date and time with its offset, like 2030-12-31T14:30:00Z".into(),
            "time" => "be a time, like 14:30".into(),
            "uri" | "iri" => "be a web address, like https://example.com".into(),
            "phone" => "be a phone number".into(),
            other => format!("be a valid {other}"),
        },
        Fault::Minimum { limit } => format!("be at least {limit}"),
        Fault::Maximum { limit } => format!("be at most {limit}"),
        Fault::ExclusiveMinimum { limit } => format!("be more than {limit}"),
        Fault::ExclusiveMaximum { limit } => format!("be less than {limit}"),
        Fault::MinLength { limit } => format!("have at least {limit} characters"),
        Fault::MaxLength { limit } => format!("have at most {limit} characters"),
        Fault::MinItems { limit } => format!("have at least {limit} items"),
        Fault::MaxItems { limit } => format!("have at most {limit} items"),
        Fault::MultipleOf { multiple_of } => format!("be a multiple of {multiple_of}"),
        Fault::UniqueItems => "not repeat an item".into(),
        Fault::Pattern { pattern } => format!("match the pattern {pattern}"),
        _ => return format!("It is not valid: {}.", error.masked_with(place(field, error))),
    };
    match error.instance_path().as_str() {
        "" => format!("It must {rule}."),
        _ if field.list => format!("Each item must {rule}."),
        _ => format!("The part at {} must {rule}.", error.instance_path()),
    }
}

fn place(field: &Field, error: &ValidationError<'_>) -> String {
    format!("{}{}", field.name, error.instance_path())
}
