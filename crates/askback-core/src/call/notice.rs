//! What askback says before a question. Its words are in `messages`.

use super::Source;

/// Something to say before a question. A `title` is a field's.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's members are plain from its own line")]
pub enum Notice {
    /// Nothing could be made of the last answer.
    NotUnderstood,
    /// A form came back with nothing in it.
    EmptyForm,
    /// An approval came back with no yes or no.
    NoExplicitYes,
    /// Some questions of a batch were answered, and the rest follow.
    AnswersKept,
    /// A call is picked up again with these titles and values, which the user had entered in its form.
    ValuesKept { values: Vec<(String, String)> },
    /// The user tried to skip this required field, or with none, a tool's own question.
    CanNotSkip { title: Option<String> },
    /// An answer that had to be for this question was another request.
    OtherRequest,
    /// An answer was for a question that has since been replaced.
    StaleAnswer,
    /// The user asked why they must choose a tool.
    WhyChoose,
    /// The user asked why they must check the call.
    WhyReview,
    /// The user asked why this field is wanted.
    WhyField { tool_title: String, title: String, description: String, is_required: bool, example: Option<String> },
    /// The user said no to a review, and is asked for what was in doubt.
    Correcting,
    /// The user said no to the rows that were offered.
    GiveAnotherName,
    /// The rows to offer could not be listed.
    LookupFailed { title: String, reason: String },
    /// A number is one option's place in the list, and a part of another's label.
    AmbiguousNumber { number: String, by_place: String, by_label: String },
    /// The tool's declaration changed while the question was open.
    ToolChanged,
    /// The action would now go somewhere else, or with other settings.
    DestinationChanged { host: Option<String> },
    /// It is not on record where the action was to go when the question was asked.
    DestinationNotRecorded,
    /// A caller passed a new value while the action, which has begun, waited for an answer.
    TooLateToChange,
    /// A message had values in it while a secret was asked for, and one of them may have been that secret.
    NotReadAtSecret,
    /// An earlier attempt at the same request may have run.
    MayHaveRun,
    /// These fields have values that a `when` keeps out of the call.
    LeftOut { titles: Vec<String> },
    /// Two sources disagree. Each has its value as a person would say it, and the first is the one that is filled in.
    Disagreement { title: String, first: (Source, String), second: (Source, String) },
    /// These fields have values from earlier in the conversation.
    Remembered { titles: Vec<String> },
    /// The user named a row that the table doesn't have.
    NoSuchRow { row: String },
    /// A remembered id, which alone would tell the user nothing.
    StandsFor { id: String, name: String },
    /// These fields have values that may have been misread.
    Unsure { titles: Vec<String> },
    /// A field's words may mean the second value, and not the first, which is the one that is filled in.
    OtherReading { title: String, first: String, second: String },
    /// These words of the user's are in no value.
    Unused { phrases: Vec<String> },
    /// The user pointed back to any of these things.
    CouldMean { labels: Vec<String>, has_more: bool },
    /// These requests wait for this call to end.
    Later { requests: Vec<String> },
    /// These requests came with a repeat of this call, and don't wait for it.
    NotStarted { requests: Vec<String> },
    /// The user said hello, or thanks, in place of an answer.
    SmallTalk,
    /// The user said "undo" before this call has done anything.
    NothingToUndoYet,
    /// A sentence that the user has already been shown.
    Worded(String),
}
