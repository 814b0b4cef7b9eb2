//! May this action be claimed? The journal of attempts says whether the same request may have run already.

use std::collections::HashSet;

use jiff::{SignedDuration, Timestamp};

use crate::{
    call::{Call, Consent},
    outcome::{Ending, Status},
};

/// How long an attempt that may have run makes the same request need approval.
pub const DOUBT_LASTS: SignedDuration = SignedDuration::from_hours(24);

/// One entry of the journal. Entries are only ever added.
#[derive(Clone, Debug, PartialEq)]
pub struct JournalEntry {
    /// The call that it is about.
    pub call_id: String,
    /// What happened.
    pub event: Event,
    /// The call that the user was warned of before they approved this one, if any.
    pub repeats_call: Option<String>,
    /// When it happened.
    pub at: Timestamp,
}

/// What happened to a call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Its action was claimed, and is about to be sent.
    Claimed {
        /// If no later entry is there by then, whoever claimed it is taken to be gone.
        deadline: Timestamp,
    },
    /// Its action has begun, and waits for the user to answer its server, until then.
    ServerAsked {
        /// When that question expires.
        deadline: Timestamp,
    },
    /// Its action refused the values or the credentials and did nothing, so the user is asked again.
    Refused,
    /// It ended.
    Ended(Status),
}

/// The call whose attempt the user must be warned of before `call` is claimed. With none, it may be claimed.
///
/// `journal` has the user's latest entries for the same final request, the newest first.
pub fn attempt_to_warn_of<'a>(call: &Call, journal: &'a [JournalEntry], now: Timestamp) -> Option<&'a str> {
    let in_doubt = attempt_in_doubt(&call.id, journal, now)?;
    (repeated_call(call) != Some(in_doubt)).then_some(in_doubt)
}

/// The earlier call that the user has been, or is being, warned of.
pub fn repeated_call(call: &Call) -> Option<&str> {
    match &call.consent {
        Consent::NotGiven | Consent::Waived => None,
        Consent::NeededToRepeat { earlier_call, .. } => Some(earlier_call),
        Consent::Given { earlier_call, .. } => earlier_call.as_deref(),
    }
}

fn attempt_in_doubt<'a>(own_call: &str, journal: &'a [JournalEntry], now: Timestamp) -> Option<&'a str> {
    let mut seen = HashSet::from([own_call]);
    // A call's newest entry says where it stands.
    for entry in journal.iter().filter(|entry| seen.insert(&entry.call_id)) {
        let in_doubt_since = match entry.event {
            // The user knew of the doubt, and the request has since been seen to work.
            Event::Ended(Status::Done) if entry.repeats_call.is_some() => return None,
            Event::Ended(Status::Unknown) => entry.at,
            Event::Claimed { deadline } if deadline <= now => deadline,
            Event::ServerAsked { deadline } => deadline,
            Event::Claimed { .. } | Event::Refused | Event::Ended(_) => continue,
        };
        if now.duration_since(in_doubt_since) < DOUBT_LASTS {
            return Some(&entry.call_id);
        }
    }
    // So many approved repeats may have failed that the attempt in doubt is no longer among the latest entries.
    let oldest = journal.last().filter(|oldest| now.duration_since(oldest.at) < DOUBT_LASTS)?;
    oldest.repeats_call.as_deref().filter(|repeated| !repeated.is_empty() && !seen.contains(repeated))
}

/// How a call ended of which only this, its newest journal entry, is left. None if it never acted or ended.
pub fn ending_in_journal(newest: &JournalEntry) -> Option<Ending> {
    match newest.event {
        Event::Ended(status) => Some(Ending::LongAgo(status)),
        Event::Claimed { .. } => Some(Ending::Interrupted),
        Event::ServerAsked { .. } => Some(Ending::ServerUnanswered),
        Event::Refused => None,
    }
}
