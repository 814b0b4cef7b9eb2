//! How a call ends. An [`Ending`] says why in types, and `messages` words it as an [`Outcome`].

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use crate::{
    call::{Notice, Problem, Sequel, Source},
    file::FileInfo,
    language::Language,
    template::TemplateError,
    value::Arguments,
};

/// The end of a call.
#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
pub struct Outcome {
    /// How it ended.
    pub status: Status,
    /// Fit to show to the user.
    pub message: String,
    /// The tool, if one was chosen.
    pub tool: Option<String>,
    /// Set when the status is [`Status::Done`].
    pub done: Option<Done>,
    /// Another server's whole result, which an MCP client gets in place of `message`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub content: Option<Value>,
    /// What follows it in its conversation.
    #[serde(skip)]
    pub sequel: Option<Box<Sequel>>,
    /// The language of askback's own words in `message`.
    #[serde(skip)]
    pub language: Language,
}

/// The ways in which a call ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The action ran and succeeded.
    Done,
    /// The user, or an approver, said no.
    Declined,
    /// The user, or their client, dropped the question.
    Cancelled,
    /// Nobody answered in time.
    Expired,
    /// No tool fits the request.
    NoMatch,
    /// The action did not run, or was refused.
    Failed,
    /// The action may have run.
    Unknown,
}

/// What a finished action was given and gave back.
#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
pub struct Done {
    /// What it ran with.
    pub arguments: Arguments,
    /// What it gave back.
    pub result: Value,
    /// Where each field's value came from.
    pub provenance: IndexMap<String, Provenance>,
    /// What the user calls the values that were looked up, by field name.
    #[serde(skip)]
    pub labels: IndexMap<String, String>,
    /// The user answered a form on the way.
    pub answered_form: bool,
    /// The call's id, while its tool wants a summary and none has been tried.
    #[serde(skip)]
    pub summary_due: Option<String>,
    /// What its message opens with, however the rest is worded: what was guessed, or that it was only accepted.
    #[serde(skip)]
    pub caveat: Option<String>,
    /// Its result for people to read, if that is a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<Box<ResultTable>>,
}

/// A list, with each cell as text.
#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
pub struct ResultTable {
    /// Their titles.
    pub columns: Vec<String>,
    /// The first thousand at most.
    pub rows: Vec<Vec<String>>,
    /// How many items the list has.
    pub count: usize,
    /// The part of the outcome's message that shows the same. A screen that draws the table leaves that out.
    pub text: String,
}

impl Outcome {
    /// The file that its backend replied with, which every channel offers as a download.
    pub fn file(&self) -> Option<FileInfo> {
        FileInfo::of(&self.done.as_ref()?.result)
    }
}

impl Done {
    /// The kinds of input that its values came through.
    pub fn data_sources(&self) -> &'static [&'static str] {
        if self.answered_form { &["llm_extraction", "mcp_elicitation"] } else { &["llm_extraction"] }
    }

    /// [`Self::data_sources`] in one word.
    pub fn extraction_method(&self) -> &'static str {
        if self.answered_form { "hybrid_elicitation" } else { "llm_only" }
    }
}

/// Where one value came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, schemars::JsonSchema)]
pub struct Provenance {
    /// Who gave it.
    pub source: Source,
    /// From 0 to 1.
    pub confidence: f64,
}

/// Why a call ended with no result.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's members are plain from its own line")]
pub enum Ending {
    /// The user said no.
    Declined,
    /// The user, or their client, dropped the question.
    Cancelled,
    /// Nobody answered in time.
    Expired,
    /// An approver said no. `by` is what to call them.
    Rejected { by: String, comment: Option<String> },
    /// The requester took it back while it waited for an approver.
    Withdrawn,
    /// No approver decided in time.
    NotApprovedInTime,
    /// It needs an approver, and it is certain that there is none.
    NobodyCanApprove,
    /// Its tool changed while it waited for an approver, so that it can't simply be put to them again.
    ChangedWhilePending,
    /// The requester is no longer among those whom the tool allows.
    NotAllowed,
    /// No tool fits the request. These are the titles of some that there are.
    NoMatch { titles: Vec<String>, has_more: bool },
    /// The message asked for no tool, and gets a word back.
    Remark(Remark),
    /// A model called a tool that there isn't.
    NoSuchTool,
    /// The tool left the toolset while its question was open.
    ToolGone,
    /// A template or a condition of the tool failed.
    ToolFault(TemplateError),
    /// The caller's arguments with these names were to make a list of options, and don't.
    OptionsNotAList(Vec<String>),
    /// The caller passed an argument that the tool doesn't have.
    UnknownArgument { name: String, nearest: Option<String> },
    /// The caller passed something else for an object: the one with this name, or all the arguments.
    NotAnObject(Option<String>),
    /// Something is lacking that the user can't be asked for.
    Lacking(Lack),
    /// The same answer kept coming, and something is still lacking.
    NoProgress(Lack),
    /// The action did nothing, for a reason that it has worded itself.
    ActionFailed(String),
    /// The action may have run, for a reason that it has worded itself.
    ActionUnknown(String),
    /// Another server had begun its tool, and the question that it asked got no answer.
    ServerUnanswered,
    /// askback stopped between claiming the action and saving its outcome.
    Interrupted,
    /// askback has no record of a call that it may have started.
    NoTrace,
    /// The database has gone back to a time before this question may have been answered.
    Restored,
    /// The call ended this way so long ago that nothing else is known of it.
    LongAgo(Status),
}

/// What askback says to a message that asks for no tool. A `title` is a tool's.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's members are plain from its own line")]
pub enum Remark {
    /// What it can do.
    Help(Help),
    /// Hello, with a request to try.
    Greeting { example: Option<String> },
    /// The user said thanks.
    Welcome,
    /// What was done stays done, though another tool may reverse it.
    CanNotUndo { title: String, reversing_title: Option<String> },
    /// The user said "undo", and no call that changed anything is remembered.
    NothingToUndo,
    /// The user asked how their latest call went, and this was its outcome's message.
    Recap(String),
    /// The user said "yes" or "cancel" to nothing.
    NoQuestionOpen,
    /// The user doesn't want to go back to what they had left.
    OfferDeclined,
}

/// What askback can do. `others` counts the tools that are left out.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's members are plain from its own line")]
pub enum Help {
    /// A few tools, one by one.
    Tools { tools: Vec<ToolHelp>, others: usize },
    /// Many tools by what they are about, and one request to try.
    Groups { groups: Vec<ToolGroup>, others: usize, example: String },
}

/// How to ask for one tool.
#[derive(Clone, Debug, PartialEq)]
pub struct ToolHelp {
    /// Its title.
    pub title: String,
    /// A request for it.
    pub example: Option<String>,
    /// The titles of the fields that it needs.
    pub needs: Vec<String>,
}

/// The tools that are about one kind of thing.
#[derive(Clone, Debug, PartialEq)]
pub struct ToolGroup {
    /// That kind of thing.
    pub topic: String,
    /// The titles of the first few.
    pub titles: Vec<String>,
    /// How many more there are.
    pub others: usize,
}

/// What keeps a call from running.
#[derive(Clone, Debug, PartialEq)]
pub enum Lack {
    /// These fields. With none, the request as a whole is in doubt.
    Values(Vec<LackingValue>),
    /// An update has none of the fields with these names.
    Change(Vec<String>),
    /// The user's yes.
    Approval {
        /// An earlier attempt may have run.
        is_repeat: bool,
    },
}

/// A field that keeps a call from running.
#[derive(Clone, Debug, PartialEq)]
pub struct LackingValue {
    /// The field's name.
    pub name: String,
    /// What is wrong with it.
    pub reason: LackReason,
    /// The labels of the rows that its name may stand for.
    pub candidates: Vec<String>,
}

/// What is wrong with a field.
#[derive(Clone, Debug, PartialEq)]
pub enum LackReason {
    /// It has no value, and this says why it needs one, if that is not plain.
    Missing(Option<Problem>),
    /// Its value was refused.
    Refused(Problem),
    /// Its value is in doubt, and this says so if two sources disagree.
    Unsure(Option<Notice>),
}

impl Ending {
    /// The status of a call that ends this way.
    pub fn status(&self) -> Status {
        match self {
            Self::Declined | Self::Rejected { .. } => Status::Declined,
            Self::Cancelled | Self::Withdrawn => Status::Cancelled,
            Self::Expired | Self::NotApprovedInTime => Status::Expired,
            Self::NoMatch { .. } | Self::Remark(_) => Status::NoMatch,
            Self::NoSuchTool
            | Self::ToolGone
            | Self::NobodyCanApprove
            | Self::ChangedWhilePending
            | Self::NotAllowed
            | Self::ToolFault(_)
            | Self::OptionsNotAList(_)
            | Self::UnknownArgument { .. }
            | Self::NotAnObject(_)
            | Self::Lacking(_)
            | Self::NoProgress(_)
            | Self::ActionFailed(_) => Status::Failed,
            Self::ActionUnknown(_) | Self::ServerUnanswered | Self::Interrupted | Self::NoTrace | Self::Restored => {
                Status::Unknown
            }
            Self::LongAgo(status) => *status,
        }
    }
}

impl From<TemplateError> for Ending {
    fn from(error: TemplateError) -> Self {
        Self::ToolFault(error)
    }
}
