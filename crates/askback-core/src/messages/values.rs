//! What is said about a value that is refused.

use std::fmt;

use crate::{
    nesting::DEEPEST,
    value::{Invalid, Part, Rule},
};

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotText => f.write_str("It must be text."),
            Self::NotYesOrNo => f.write_str("It must be yes or no."),
            Self::NotANumber => f.write_str("It must be a number, like 1250.50."),
            Self::NotAWholeNumber => f.write_str("It must be a whole number."),
            Self::UnclearPoint => f.write_str(
                "Its point could mark thousands or decimals. Write it with no thousands separator and no needless zero, like 2500 or 2.5.",
            ),
            Self::UnclearCommas => f.write_str(
                "Its commas could separate items or be part of a number. Put a space after each comma between items, and no comma inside a number, like 1000, 2500.",
            ),
            Self::TooManyDigits => f.write_str("It has too many digits to be sent as a number without rounding."),
            Self::RoundedNumber => {
                f.write_str("It came as a number so large that digits may be lost. Pass all its digits as text, in quotes.")
            }
            Self::NotJson => f.write_str("It must be written as JSON."),
            Self::NotAnOption { labels } if labels.is_empty() => f.write_str("It must be one of the options."),
            Self::NotAnOption { labels } => {
                let labels: Vec<_> = labels.iter().map(|label| label.trim_end_matches('.')).collect();
                write!(f, "It must be one of: {}.", labels.join(", "))
            }
            Self::NoItems => f.write_str("It must have at least one item."),
            Self::TooDeep => write!(f, "It must nest less than {DEEPEST} levels deep."),
            Self::TooLongForPattern => f.write_str("It is too long to be checked against its pattern."),
            Self::FaultySchema => f.write_str("It can't be checked, because the tool's rule for it is faulty."),
            Self::Breaks { rule, part } => match part {
                Part::Whole => write!(f, "It must {}.", demand_of(rule)),
                Part::Item => write!(f, "Each item must {}.", demand_of(rule)),
                Part::At(pointer) => write!(f, "The part at {pointer} must {}.", demand_of(rule)),
            },
            Self::BreaksOtherRule { report } => write!(f, "It is not valid: {report}."),
        }
    }
}

/// The words that follow "It must".
fn demand_of(rule: &Rule) -> String {
    match rule {
        Rule::Format(format) => match format.as_str() {
            "email" | "idn-email" => "be an email address, like name@example.com".into(),
            "date" => "be a date, written as year-month-day, like 2030-12-31".into(),
            "date-time" => "be a date and time with its offset, like 2030-12-31T14:30:00Z".into(),
            "time" => "be a time, like 14:30".into(),
            "uri" | "iri" => "be a web address, like https://example.com".into(),
            "phone" => "be a phone number".into(),
            other => format!("be a valid {other}"),
        },
        Rule::Minimum(limit) => format!("be at least {limit}"),
        Rule::Maximum(limit) => format!("be at most {limit}"),
        Rule::ExclusiveMinimum(limit) => format!("be more than {limit}"),
        Rule::ExclusiveMaximum(limit) => format!("be less than {limit}"),
        Rule::MinLength(limit) => format!("have at least {limit} characters"),
        Rule::MaxLength(limit) => format!("have at most {limit} characters"),
        Rule::MinItems(limit) => format!("have at least {limit} items"),
        Rule::MaxItems(limit) => format!("have at most {limit} items"),
        Rule::MultipleOf(step) => format!("be a multiple of {step}"),
        Rule::UniqueItems => "not repeat an item".into(),
        Rule::Pattern(pattern) => format!("match the pattern {pattern}"),
    }
}
