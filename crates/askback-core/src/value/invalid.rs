//! The reasons why a value is refused. Their words are in `messages`.

use serde_json::Value;

/// Why a value can't be used for a field. It never holds the value, which may be a secret.
#[derive(Clone, Debug, PartialEq)]
pub enum Invalid {
    /// Text was wanted.
    NotText,
    /// A boolean was wanted.
    NotYesOrNo,
    /// A number was wanted.
    NotANumber,
    /// An integer was wanted.
    NotAWholeNumber,
    /// Its point may mark thousands or decimals: `12.000`.
    UnclearPoint,
    /// A comma in a list may end an item or be a part of a number: `101,102`.
    UnclearCommas,
    /// No JSON number could hold it without rounding.
    TooManyDigits,
    /// It arrived as a float so large that its last digits may be lost.
    RoundedNumber,
    /// The text does not parse as JSON.
    NotJson,
    /// A file's id was wanted.
    NotAFile,
    /// The user has no file with this id. It may be another's, or have been swept.
    NoSuchFile,
    /// A file is larger than the field allows.
    FileTooLarge {
        /// The file's name.
        name: String,
        /// The most bytes allowed.
        max_size: u64,
    },
    /// A file is of a type that the field does not accept.
    WrongFileType {
        /// The file's name.
        name: String,
        /// The type that it has.
        media_type: String,
        /// The field's `accept`.
        accept: Vec<String>,
    },
    /// A list of objects was wanted.
    NotRows,
    /// A row has a key that is none of the columns.
    UnknownColumn {
        /// From 1.
        row: usize,
        /// That key.
        key: String,
        /// The keys that a row may have.
        columns: Vec<String>,
    },
    /// It is none of the options.
    NotAnOption {
        /// The options' labels. Empty if there are too many, or if commas in them would make a list unclear.
        labels: Vec<String>,
    },
    /// A typed list has separators and nothing else.
    NoItems,
    /// It nests too deeply to be stored.
    TooDeep,
    /// Checking it against its pattern would take too long.
    TooLongForPattern,
    /// The field's schema does not compile, so no value can be checked.
    FaultySchema,
    /// It breaks a rule of the field's schema.
    Breaks {
        /// The rule.
        rule: Rule,
        /// The part of the value that breaks it.
        part: Part,
    },
    /// It breaks a rule that [`Rule`] does not cover.
    BreaksOtherRule {
        /// The validator's own report, with the field's name in place of the value.
        report: String,
    },
}

/// A keyword of JSON Schema, with its setting.
#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// `format`.
    Format(String),
    /// `minimum`.
    Minimum(Value),
    /// `maximum`.
    Maximum(Value),
    /// `exclusiveMinimum`.
    ExclusiveMinimum(Value),
    /// `exclusiveMaximum`.
    ExclusiveMaximum(Value),
    /// `minLength`.
    MinLength(u64),
    /// `maxLength`.
    MaxLength(u64),
    /// `minItems`.
    MinItems(u64),
    /// `maxItems`.
    MaxItems(u64),
    /// `multipleOf`.
    MultipleOf(f64),
    /// `uniqueItems`.
    UniqueItems,
    /// `pattern`.
    Pattern(String),
}

/// The part of a value that breaks a rule.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// The value as a whole.
    Whole,
    /// An item of a list.
    Item,
    /// The part of a JSON value at this JSON pointer.
    At(String),
}
