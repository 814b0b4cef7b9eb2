//! What a conversation has yet to do once a call has ended.

use super::{Call, Capabilities};
use crate::{language::Language, reading::LaterRequest};

/// What waits for a call to end. The call carries it, so it is saved whenever the call is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Agenda {
    /// The other requests of the same message, in order.
    pub later: Vec<LaterRequest>,
    /// What the user left for that message. It is offered again when they have all ended.
    pub set_aside: Option<Box<SetAside>>,
}

/// Something that the user left for another request.
#[derive(Clone, Debug, PartialEq)]
pub enum SetAside {
    /// A call whose question was open.
    Call {
        /// As it was then, with its own agenda.
        call: Box<Call>,
        /// Its tool's title.
        title: String,
        /// The titles of its fields that had values, and those as a person would say them.
        values: Vec<(String, String)>,
    },
    /// Requests that had not got as far as a tool.
    Requests(Agenda),
}

/// What follows a call that has ended. Its outcome carries it.
#[derive(Clone, Debug, PartialEq)]
pub enum Sequel {
    /// The first of the later requests is to start.
    Next(NextRequest),
    /// The call was left for another request, which is to take this on its agenda.
    Interrupted(SetAside),
    /// The outcome's message ends with an offer to go back to something, and a yes takes it up.
    Offer {
        /// That offer.
        sentence: String,
        /// What it offers.
        set_aside: SetAside,
    },
}

/// The rest of a message, once one of its requests is done.
#[derive(Clone, Debug, PartialEq)]
pub struct NextRequest {
    /// The id of the call that was done.
    pub after_call: String,
    /// It has at least one later request.
    pub agenda: Agenda,
    /// What the client that sent the message can do.
    pub capabilities: Capabilities,
    /// The user's time zone, by its IANA name.
    pub zone: Option<String>,
    /// The language to speak to the user in.
    pub language: Language,
}

impl Agenda {
    /// The words of the later requests.
    pub fn later_texts(&self) -> Vec<String> {
        self.later.iter().map(|request| request.text.clone()).collect()
    }
}
