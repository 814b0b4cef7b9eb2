//! Whether an action may be claimed, given the journal of attempts at the same request.

use serde_json::json;

use super::*;
use crate::{
    engine::claiming::{Event, JournalEntry, attempt_to_warn_of},
    outcome::Status,
};

const UNKNOWN: Event = Event::Ended(Status::Unknown);
const DONE: Event = Event::Ended(Status::Done);

fn ready() -> Scenario {
    let mut call = Scenario::in_words(BOOKING);
    call.pass(json!({"guest": "Ann", "nights": 2}));
    call
}

/// The events are given oldest first.
fn journal(call: &Scenario, events: &[(&str, Event)]) -> Vec<JournalEntry> {
    let entry =
        |&(id, event): &(&str, Event)| JournalEntry { call_id: id.into(), event, repeats_call: None, at: call.now };
    events.iter().rev().map(entry).collect()
}

fn warns(call: &Scenario, journal: &[JournalEntry]) -> Option<String> {
    attempt_to_warn_of(&call.call, journal, call.now).map(str::to_owned)
}

#[test]
fn an_attempt_is_in_doubt_if_it_ended_unknown_was_abandoned_or_waits_on_its_servers_question() {
    let call = ready();
    let claimed = |seconds| Event::Claimed { deadline: call.now + SignedDuration::from_secs(seconds) };
    for event in [UNKNOWN, claimed(-1), Event::ServerAsked { deadline: call.now }] {
        assert_eq!(warns(&call, &journal(&call, &[("a", claimed(-9)), ("a", event)])).as_deref(), Some("a"));
    }
    for event in [DONE, claimed(1), Event::Refused, Event::Ended(Status::Failed)] {
        assert_eq!(warns(&call, &journal(&call, &[("a", claimed(-9)), ("a", event)])), None);
    }
}

#[test]
fn only_a_success_that_the_user_approved_knowingly_ends_the_doubt() {
    let call = ready();
    let mut entries = journal(&call, &[("a", UNKNOWN), ("b", Event::Ended(Status::Failed)), ("c", DONE)]);
    assert_eq!(warns(&call, &entries).as_deref(), Some("a"));
    entries[0].repeats_call = Some("a".into());
    assert_eq!(warns(&call, &entries), None);
}

#[test]
fn the_doubt_lasts_a_day() {
    let mut call = ready();
    let entries = journal(&call, &[("a", UNKNOWN)]);
    assert!(warns(call.wait(24 * 3600 - 1), &entries).is_some());
    assert!(warns(call.wait(1), &entries).is_none());
}

#[test]
fn an_approval_covers_the_attempt_that_it_warned_of_and_no_later_one() {
    let mut call = ready();
    assert!(
        call.input(Input::MayRepeat { earlier_call: "a".into() }).question().in_words().contains("may already have")
    );
    assert_eq!(call.act(Act::Yes).ran_with()["nights"], 2);
    assert_eq!(warns(&call, &journal(&call, &[("a", UNKNOWN)])), None);
    assert_eq!(warns(&call, &journal(&call, &[("a", UNKNOWN), ("b", UNKNOWN)])).as_deref(), Some("b"));
}

#[test]
fn the_doubt_stands_when_only_failed_repeats_of_its_attempt_are_read() {
    let call = ready();
    let mut repeats = journal(&call, &[("b", Event::Ended(Status::Failed)), ("c", Event::Ended(Status::Failed))]);
    repeats.iter_mut().for_each(|entry| entry.repeats_call = Some("a".into()));
    assert_eq!(warns(&call, &repeats).as_deref(), Some("a"));
}
