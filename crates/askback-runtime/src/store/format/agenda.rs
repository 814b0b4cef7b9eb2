//! What waits for a call, and what follows one, as they are stored.

use askback_core::{
    call::{Agenda, NextRequest, Sequel, SetAside},
    reading::LaterRequest,
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{StoredCapabilities, call::StoredEngineCall, each, is_default};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct StoredAgenda {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    later: Vec<StoredLaterRequest>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    set_aside: Option<Box<StoredSetAside>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredLaterRequest {
    text: String,
    said_at: Timestamp,
    #[serde(default, skip_serializing_if = "is_default")]
    needs_review: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredSetAside {
    Call { call: Box<StoredEngineCall>, title: String, values: Vec<(String, String)> },
    Requests(StoredAgenda),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredSequel {
    Next {
        after_call: String,
        agenda: StoredAgenda,
        capabilities: StoredCapabilities,
        zone: Option<String>,
        language: Option<String>,
    },
    Interrupted(StoredSetAside),
    Offer {
        sentence: String,
        set_aside: StoredSetAside,
    },
}

impl StoredAgenda {
    pub fn is_empty(&self) -> bool {
        self.later.is_empty() && self.set_aside.is_none()
    }
}

impl From<Agenda> for StoredAgenda {
    fn from(Agenda { later, set_aside }: Agenda) -> Self {
        Self { later: each(later), set_aside: set_aside.map(|inner| Box::new((*inner).into())) }
    }
}

impl From<StoredAgenda> for Agenda {
    fn from(StoredAgenda { later, set_aside }: StoredAgenda) -> Self {
        Self { later: each(later), set_aside: set_aside.map(|inner| Box::new((*inner).into())) }
    }
}

impl From<LaterRequest> for StoredLaterRequest {
    fn from(LaterRequest { text, said_at, needs_review }: LaterRequest) -> Self {
        Self { text, said_at, needs_review }
    }
}

impl From<StoredLaterRequest> for LaterRequest {
    fn from(StoredLaterRequest { text, said_at, needs_review }: StoredLaterRequest) -> Self {
        Self { text, said_at, needs_review }
    }
}

impl From<SetAside> for StoredSetAside {
    fn from(set_aside: SetAside) -> Self {
        match set_aside {
            SetAside::Call { call, title, values } => Self::Call { call: Box::new((*call).into()), title, values },
            SetAside::Requests(agenda) => Self::Requests(agenda.into()),
        }
    }
}

impl From<StoredSetAside> for SetAside {
    fn from(stored: StoredSetAside) -> Self {
        match stored {
            StoredSetAside::Call { call, title, values } => {
                Self::Call { call: Box::new((*call).into()), title, values }
            }
            StoredSetAside::Requests(agenda) => Self::Requests(agenda.into()),
        }
    }
}

impl From<Sequel> for StoredSequel {
    fn from(sequel: Sequel) -> Self {
        match sequel {
            Sequel::Next(NextRequest { after_call, agenda, capabilities, zone, language }) => Self::Next {
                after_call,
                agenda: agenda.into(),
                capabilities: capabilities.into(),
                zone,
                language: super::stored_language(language),
            },
            Sequel::Interrupted(set_aside) => Self::Interrupted(set_aside.into()),
            Sequel::Offer { sentence, set_aside } => Self::Offer { sentence, set_aside: set_aside.into() },
        }
    }
}

impl From<StoredSequel> for Sequel {
    fn from(stored: StoredSequel) -> Self {
        match stored {
            StoredSequel::Next { after_call, agenda, capabilities, zone, language } => Self::Next(NextRequest {
                after_call,
                agenda: agenda.into(),
                capabilities: capabilities.into(),
                zone,
                language: super::live_language(language),
            }),
            StoredSequel::Interrupted(set_aside) => Self::Interrupted(set_aside.into()),
            StoredSequel::Offer { sentence, set_aside } => Self::Offer { sentence, set_aside: set_aside.into() },
        }
    }
}
