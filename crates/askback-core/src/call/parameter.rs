//! What a call knows of one parameter.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::Problem;
use crate::lookup::Finding;

/// What a call knows of one parameter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameter {
    /// Where it stands.
    pub state: ParameterState,
    /// What a caller last passed for it. Models repeat their arguments, and a repeat is no correction.
    pub last_argument: Option<Value>,
    /// What has been looked up for it, if it has `choices`.
    pub looked_up: LookedUp,
}

/// Where one parameter stands.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ParameterState {
    /// Nobody has said anything about it. Its default applies.
    #[default]
    Unset,
    /// It came with the request, or from a caller. The user has not been asked about it.
    Proposed(KnownValue),
    /// It was read from the user's answer in words.
    Answered(KnownValue),
    /// The user sent it in a form, or saw it and said yes.
    Confirmed(KnownValue),
    /// It is used only once the user has seen it, however sure its source is.
    ToReview(KnownValue),
    /// Two sources disagree, so the user is shown both.
    Disputed {
        /// What is used if the user says yes.
        known: KnownValue,
        /// What the other source says.
        other: KnownValue,
    },
    /// A later value seems to correct one that it may not replace unseen. The user is shown both.
    Corrected {
        /// The later value, which is used if the user says yes.
        known: KnownValue,
        /// What it replaces.
        earlier: KnownValue,
    },
    /// A client's form came back without this value. The user may have emptied the field, or never seen it filled.
    CameBackEmpty(KnownValue),
    /// A value was given that can't be used.
    Rejected {
        /// Why not.
        problem: Problem,
        /// Where that value came from.
        source: Source,
        /// The good value that it was to replace.
        earlier: Option<KnownValue>,
    },
    /// Nobody gave a value, and the action refused to run without one.
    Demanded(Problem),
    /// The user said that its value was wrong, or that they want to change it, and has yet to give a new one.
    Wanted,
    /// The user was asked, and gave nothing. Its default applies.
    Skipped,
    /// The user emptied it. Nothing is sent for it, not even its default.
    Cleared,
    /// Its secret came with the latest input. A call never holds the secret itself.
    SecretSupplied,
    /// Its secret was kept from an earlier call.
    SecretRemembered {
        /// How often in this call the backend refused credentials that it was a part of.
        refusals: u8,
    },
}

/// A value, and how it came to be known.
#[derive(Clone, Debug, PartialEq)]
pub struct KnownValue {
    /// For a field with `choices`, a name or a list of names.
    pub value: Value,
    /// Who first gave it.
    pub source: Source,
    /// Where the user said or confirmed it, if they have. A caller's argument may be their word too.
    pub users_word: Option<Source>,
    /// From 0 to 1.
    pub confidence: f64,
    /// What its words could mean besides, as 03/04 can.
    pub other_reading: Option<Value>,
    /// If it is a remembered id, the name of the thing that it stands for.
    pub stands_for: Option<String>,
    /// If it is a table, what is left to do in it.
    pub rows: RowProgress,
}

/// What is left to do in a table, besides filling its required cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowProgress {
    /// The user is giving its rows in words, and has yet to say that there are no more.
    pub is_unfinished: bool,
    /// The cells that are asked for again although their values are valid.
    pub reopened: Vec<ReopenedCell>,
}

/// A cell that the backend refused, or that the user wants to change.
#[derive(Clone, Debug, PartialEq)]
pub struct ReopenedCell {
    /// From 0.
    pub row: usize,
    /// The column's name.
    pub column: String,
    /// The backend's sentence.
    pub reason: Option<String>,
}

/// Where a value came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// Read from the user's request.
    Message,
    /// Read from the user's answer in words.
    FollowUp,
    /// Sent in a form.
    Form,
    /// Sent from the page.
    Page,
    /// An argument from the calling program or model, taken at its word.
    Caller,
    /// Remembered from an earlier call of the conversation.
    Conversation,
    /// The parameter's default.
    Default,
}

/// What has been looked up for one field.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LookedUp {
    /// The values of the other fields that the lookup was made with.
    pub made_with: Vec<Value>,
    /// By name. The empty name has what is offered while there is none.
    pub findings: IndexMap<String, Finding>,
}

impl KnownValue {
    pub(crate) fn new(value: Value, source: Source, confidence: f64) -> Self {
        let users_word = (!matches!(source, Source::Caller | Source::Conversation | Source::Default)).then_some(source);
        Self {
            value,
            source,
            users_word,
            confidence,
            other_reading: None,
            stands_for: None,
            rows: RowProgress::default(),
        }
    }

    /// A value that needed no reading.
    pub(crate) fn certain(value: Value, source: Source) -> Self {
        Self::new(value, source, 1.0)
    }

    /// Whether it is from earlier in the conversation, and the user has yet to see it here.
    pub(crate) fn is_only_remembered(&self) -> bool {
        self.source == Source::Conversation && self.users_word.is_none()
    }

    /// The same value, now that the user has said or confirmed it `there`.
    pub(crate) fn vouched_for(&self, there: Source) -> Self {
        Self { users_word: Some(there), confidence: 1.0, other_reading: None, ..self.clone() }
    }
}

impl Source {
    /// Whether the user gave it in answer to a question.
    pub(crate) fn is_answer(self) -> bool {
        matches!(self, Self::FollowUp | Self::Form | Self::Page)
    }
}

impl ParameterState {
    /// The state of a value that has just been given, by where it came from.
    pub(crate) fn given(known: KnownValue, by: Source) -> Self {
        match by {
            Source::Message | Source::Caller | Source::Conversation | Source::Default => Self::Proposed(known),
            Source::FollowUp => Self::Answered(known),
            Source::Form | Source::Page => Self::Confirmed(known),
        }
    }

    /// Its valid value, sure or not.
    pub fn known(&self) -> Option<&KnownValue> {
        match self {
            Self::Proposed(known)
            | Self::Answered(known)
            | Self::Confirmed(known)
            | Self::ToReview(known)
            | Self::Disputed { known, .. }
            | Self::Corrected { known, .. } => Some(known),
            Self::Rejected { earlier, .. } => earlier.as_ref(),
            _ => None,
        }
    }

    pub(crate) fn known_mut(&mut self) -> Option<&mut KnownValue> {
        match self {
            Self::Proposed(known)
            | Self::Answered(known)
            | Self::Confirmed(known)
            | Self::ToReview(known)
            | Self::Disputed { known, .. }
            | Self::Corrected { known, .. } => Some(known),
            Self::Rejected { earlier, .. } => earlier.as_mut(),
            _ => None,
        }
    }

    /// How far its value can be relied on, if it has one.
    pub fn confidence(&self) -> Option<f64> {
        match self {
            Self::ToReview(_) | Self::Disputed { .. } | Self::Corrected { .. } => Some(0.0),
            other => other.known().map(|known| known.confidence),
        }
    }

    /// The value that it holds and the one that contradicts it, if the user must be shown both.
    pub(crate) fn both_sides(&self) -> Option<[&KnownValue; 2]> {
        match self {
            Self::Disputed { known, other } | Self::Corrected { known, earlier: other } => Some([known, other]),
            _ => None,
        }
    }

    /// Whether the user has had their say on it.
    pub(crate) fn was_answered(&self) -> bool {
        matches!(self, Self::Answered(_) | Self::Confirmed(_) | Self::Skipped | Self::Cleared)
    }

    pub(crate) fn has_secret(&self) -> bool {
        matches!(self, Self::SecretSupplied | Self::SecretRemembered { .. })
    }
}
