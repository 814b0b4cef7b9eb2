//! A call as it is stored.

use askback_core::{
    call::{
        Addressee, Approach, Call, Consent, History, Medium, Notice, OpenQuestion, Phase, ServerQuestion, ToolChoice,
        ToolVersion, Topic, Understanding, Wait,
    },
    engine::Capabilities,
    user::User,
    value::Arguments,
};
use indexmap::IndexMap;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    StoredChoice, StoredOutcome, Trail, agenda::StoredAgenda, each, is_default, live_language,
    parameter::StoredParameter, same_variants, stored_language,
};

/// The `state` column of a call.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StoredState {
    Open(Box<StoredCall>),
    Pending(Box<StoredCall>),
    Running {
        tool: String,
        deadline: Timestamp,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        later: Vec<String>,
    },
    Ended(Box<StoredOutcome>),
}

/// A call that waits for an answer, with what is needed to carry it on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredCall {
    pub call: StoredEngineCall,
    pub capabilities: StoredCapabilities,
    #[serde(default, skip_serializing_if = "is_default")]
    pub conversation: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub client_name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub zone: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trail: Option<Trail>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<StoredOpening>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_row: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sealed_secrets: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredOpening {
    pub key: String,
    pub is_page: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredCapabilities {
    #[serde(skip_serializing_if = "is_default")]
    forms: bool,
    #[serde(skip_serializing_if = "is_default")]
    own_form: bool,
    #[serde(skip_serializing_if = "is_default")]
    links: bool,
    #[serde(rename = "relayed", skip_serializing_if = "is_default")]
    through_model: bool,
    #[serde(rename = "on_page", skip_serializing_if = "is_default")]
    only_page: bool,
    #[serde(skip_serializing_if = "is_default")]
    prefers_words: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredEngineCall {
    pub(super) id: String,
    pub(super) tool: String,
    pub(super) requester: String,
    /// Only a call with approvals keeps it, since that goes on while its requester is away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) profile: Option<Box<super::StoredProfile>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) approvals: Option<Box<super::people::StoredApprovals>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) language: Option<String>,
    pub(super) round: u32,
    pub(super) phase: StoredPhase,
    pub(super) parameters: IndexMap<String, StoredParameter>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) files: Vec<super::file::StoredFile>,
    /// None if the user must review the whole call.
    pub(super) confidence: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) may_not_guess: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) approval: StoredApproval,
    pub(super) approach: Option<StoredApproach>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) answered_form: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) recent_answers: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) unused: Vec<String>,
    #[serde(default, skip_serializing_if = "StoredAgenda::is_empty")]
    pub(super) agenda: StoredAgenda,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredPhase {
    New,
    ChoosingTool {
        request: String,
        tools: Vec<StoredChoice>,
        question: StoredQuestion,
    },
    Asking(StoredQuestion),
    Pending {
        asked_at: Timestamp,
        expires_at: Timestamp,
    },
    Running,
    AskingForServer {
        ticket: String,
        message: String,
        form: Value,
        arguments: Arguments,
        answering: Box<StoredEngineCall>,
    },
    Ended,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StoredQuestion {
    pub addressee: String,
    pub medium: StoredMedium,
    pub topic: StoredTopic,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_approval: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_asked_again: bool,
    /// The sentence that the user was shown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reaction: Option<String>,
    pub fingerprint: String,
    pub destination: Option<String>,
    pub expires_at: Timestamp,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredTopic {
    Tool,
    Field(String),
    Change,
    Review,
    Secret,
    Approval,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredApproval {
    #[default]
    NotGiven,
    Waived,
    NeededToRepeat {
        request: String,
        earlier_call: String,
    },
    Given {
        request: String,
        earlier_call: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StoredMedium {
    Form,
    Words,
    Page,
}
same_variants!(StoredMedium, Medium: Form, Words, Page);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StoredApproach {
    LlmOnly,
    LlmFollowup,
    McpElicitation,
}
same_variants!(StoredApproach, Approach: LlmOnly, LlmFollowup, McpElicitation);

impl From<Capabilities> for StoredCapabilities {
    fn from(Capabilities { forms, own_form, links, through_model, only_page, prefers_words }: Capabilities) -> Self {
        Self { forms, own_form, links, through_model, only_page, prefers_words }
    }
}

impl From<StoredCapabilities> for Capabilities {
    fn from(stored: StoredCapabilities) -> Self {
        let StoredCapabilities { forms, own_form, links, through_model, only_page, prefers_words } = stored;
        Self { forms, own_form, links, through_model, only_page, prefers_words }
    }
}

impl From<Call> for StoredEngineCall {
    fn from(mut call: Call) -> Self {
        call.put_into_words();
        let Call {
            id,
            tool,
            requester,
            language,
            round,
            phase,
            parameters,
            files,
            understanding,
            consent,
            approvals,
            history,
            unused,
            agenda,
        } = call;
        Self {
            id,
            tool,
            profile: approvals.as_ref().and(requester.profile()).map(|profile| Box::new(profile.clone().into())),
            requester: requester.id().to_owned(),
            approvals: approvals.map(|approvals| Box::new((*approvals).into())),
            language: stored_language(language),
            round,
            phase: phase.into(),
            files: super::each(files),
            parameters: parameters.into_iter().map(|(name, parameter)| (name, parameter.into())).collect(),
            confidence: (understanding != Understanding::NeedsReview).then(|| understanding.confidence()),
            may_not_guess: matches!(understanding, Understanding::Read { may_guess: false, .. }),
            approval: match consent {
                Consent::Waived => StoredApproval::Waived,
                Consent::NotGiven => StoredApproval::NotGiven,
                Consent::NeededToRepeat { request, earlier_call } => {
                    StoredApproval::NeededToRepeat { request, earlier_call }
                }
                Consent::Given { request, earlier_call } => StoredApproval::Given { request, earlier_call },
            },
            approach: history.approach.map(Into::into),
            answered_form: history.answered_form,
            recent_answers: history.recent_answers,
            unused,
            agenda: agenda.into(),
        }
    }
}

impl From<StoredEngineCall> for Call {
    fn from(stored: StoredEngineCall) -> Self {
        Self {
            id: stored.id,
            tool: stored.tool,
            requester: match stored.profile {
                Some(profile) => User::new(&stored.requester).with_profile((*profile).into()),
                None => User::new(&stored.requester),
            },
            approvals: stored.approvals.map(|approvals| Box::new((*approvals).into())),
            language: live_language(stored.language),
            round: stored.round,
            phase: stored.phase.into(),
            files: super::each(stored.files),
            parameters: stored.parameters.into_iter().map(|(name, parameter)| (name, parameter.into())).collect(),
            understanding: match stored.confidence {
                Some(confidence) => Understanding::Read { confidence, may_guess: !stored.may_not_guess },
                None => Understanding::NeedsReview,
            },
            consent: match stored.approval {
                StoredApproval::Waived => Consent::Waived,
                StoredApproval::NotGiven => Consent::NotGiven,
                StoredApproval::NeededToRepeat { request, earlier_call } => {
                    Consent::NeededToRepeat { request, earlier_call }
                }
                StoredApproval::Given { request, earlier_call } => Consent::Given { request, earlier_call },
            },
            history: History {
                approach: stored.approach.map(Into::into),
                answered_form: stored.answered_form,
                recent_answers: stored.recent_answers,
            },
            unused: stored.unused,
            agenda: stored.agenda.into(),
        }
    }
}

impl From<Phase> for StoredPhase {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::New => Self::New,
            Phase::ChoosingTool(ToolChoice { request, tools }, question) => {
                Self::ChoosingTool { request, tools: each(tools), question: question.into() }
            }
            Phase::Asking(question) => Self::Asking(question.into()),
            Phase::Pending(Wait { asked_at, expires_at }) => Self::Pending { asked_at, expires_at },
            Phase::Running => Self::Running,
            Phase::AskingForServer { asked, answering } => {
                let ServerQuestion { ticket, message, form, arguments } = *asked;
                Self::AskingForServer { ticket, message, form, arguments, answering: Box::new((*answering).into()) }
            }
            Phase::Ended => Self::Ended,
        }
    }
}

impl From<StoredPhase> for Phase {
    fn from(stored: StoredPhase) -> Self {
        match stored {
            StoredPhase::New => Self::New,
            StoredPhase::ChoosingTool { request, tools, question } => {
                Self::ChoosingTool(ToolChoice { request, tools: each(tools) }, question.into())
            }
            StoredPhase::Asking(question) => Self::Asking(question.into()),
            StoredPhase::Pending { asked_at, expires_at } => Self::Pending(Wait { asked_at, expires_at }),
            StoredPhase::Running => Self::Running,
            StoredPhase::AskingForServer { ticket, message, form, arguments, answering } => Self::AskingForServer {
                asked: Box::new(ServerQuestion { ticket, message, form, arguments }),
                answering: Box::new((*answering).into()),
            },
            StoredPhase::Ended => Self::Ended,
        }
    }
}

impl From<OpenQuestion> for StoredQuestion {
    fn from(open: OpenQuestion) -> Self {
        Self {
            addressee: open.addressee.user_id,
            medium: open.medium.into(),
            topic: match open.topic {
                Topic::Tool => StoredTopic::Tool,
                Topic::Field(name) => StoredTopic::Field(name),
                Topic::Change => StoredTopic::Change,
                Topic::Review => StoredTopic::Review,
                Topic::Secret => StoredTopic::Secret,
                Topic::Approval => StoredTopic::Approval,
            },
            is_approval: open.is_approval,
            is_asked_again: open.is_asked_again,
            reaction: open.reaction.map(|notice| notice.to_string()),
            fingerprint: open.tool_version.fingerprint,
            destination: open.tool_version.destination,
            expires_at: open.expires_at,
        }
    }
}

impl From<StoredQuestion> for OpenQuestion {
    fn from(stored: StoredQuestion) -> Self {
        Self {
            addressee: Addressee { user_id: stored.addressee },
            medium: stored.medium.into(),
            topic: match stored.topic {
                StoredTopic::Tool => Topic::Tool,
                StoredTopic::Field(name) => Topic::Field(name),
                StoredTopic::Change => Topic::Change,
                StoredTopic::Review => Topic::Review,
                StoredTopic::Secret => Topic::Secret,
                StoredTopic::Approval => Topic::Approval,
            },
            is_approval: stored.is_approval,
            is_asked_again: stored.is_asked_again,
            reaction: stored.reaction.map(Notice::Worded),
            tool_version: ToolVersion { fingerprint: stored.fingerprint, destination: stored.destination },
            expires_at: stored.expires_at,
        }
    }
}
