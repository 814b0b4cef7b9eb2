//! The approver's side: what waits for them, and their decision.
//!
//! No tool or model can come here. A channel must let in only a person, or a service that may approve.

use std::sync::Arc;

use askback_core::{
    approval::{ApprovalRequest, Decision, Verdict},
    call::Call,
    engine::{self, approvals},
    language::Language,
    outcome::Status,
    party::Party,
    user::User,
};
use jiff::Timestamp;

use crate::{
    store::{ActiveCall, AuditEvent, CallState},
    submit::{Delivery, Refusal, Runtime},
};

/// The most bytes in an approver's comment.
const LONGEST_COMMENT: usize = 2000;

/// Where a call stands after an approver's decision. Its result is the requester's alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decided {
    /// It waits for the next stage, for its requester, or for its action to end.
    GoesOn,
    /// It has ended.
    Ended(Status),
}

impl Decided {
    /// What to tell the approver.
    pub fn in_words(self, language: Language) -> String {
        language.text(match self {
            Self::GoesOn => "decided-goes-on",
            Self::Ended(Status::Done) => "decided-done",
            Self::Ended(Status::Declined) => "decided-declined",
            Self::Ended(Status::Unknown) => "decided-unknown",
            Self::Ended(Status::Failed | Status::Cancelled | Status::Expired | Status::NoMatch) => "decided-failed",
        })
    }
}

impl Runtime {
    /// A page of what `user` is asked to decide, the latest first. The next starts `before` its last `asked_at`.
    pub async fn inbox(
        self: &Arc<Self>,
        user: &User,
        before: Option<Timestamp>,
        language: Language,
    ) -> Result<Vec<ApprovalRequest>, Refusal> {
        let user = self.whole_toolset().with_its_groups(user);
        let mut requests = Vec::new();
        for mut active in self.store.inbox(&user, before.unwrap_or(Timestamp::MAX)).await? {
            active.call.requester = self.whole_toolset().with_its_groups(&active.call.requester);
            let is_outdated = self.tool_of(&active.call).is_some_and(|it| approvals::is_outdated(&it, &active.call));
            if is_outdated && self.renew_if_outdated(&active).await? {
                let Some(CallState::Pending(renewed)) = self.store.anyones_call(&active.call.id).await? else {
                    continue;
                };
                active = renewed;
            }
            requests.extend(self.request_for(&user, &mut active, language));
        }
        Ok(requests)
    }

    /// How many calls `user` is asked to decide.
    pub async fn count_inbox(&self, user: &User) -> Result<u64, Refusal> {
        let counts = self.store.count_inbox(&self.whole_toolset().with_its_groups(user)).await?;
        Ok(counts.iter().filter(|(tool, _)| self.any_tool(tool).is_some()).map(|(_, count)| count.unsigned_abs()).sum())
    }

    /// The request with this id, if it waits for `user`.
    pub async fn approval_request(
        self: &Arc<Self>,
        user: &User,
        id: &str,
        language: Language,
    ) -> Result<ApprovalRequest, Refusal> {
        let user = self.whole_toolset().with_its_groups(user);
        let (call_id, round) = Call::parse_question_id(id).ok_or(Refusal::NoSuchApproval)?;
        let waiting = self.waiting_for(&user, call_id, round).await?;
        match waiting.and_then(|mut active| self.request_for(&user, &mut active, language)) {
            Some(request) => Ok(request),
            None => Err(self.why_not_waiting(&user, call_id, round).await?),
        }
    }

    /// Decides the request with this id. After the last yes, its action runs as the requester.
    ///
    /// Of several decisions on one request only the first counts. A repeat of that one is answered like it.
    pub async fn decide(
        self: &Arc<Self>,
        user: &User,
        id: &str,
        verdict: Verdict,
        comment: Option<&str>,
    ) -> Result<Decided, Refusal> {
        let approver = self.whole_toolset().with_its_groups(user);
        let (call_id, round) = Call::parse_question_id(id).ok_or(Refusal::NoSuchApproval)?;
        let comment = comment.map(str::trim).filter(|comment| !comment.is_empty()).map(str::to_owned);
        if comment.as_ref().is_some_and(|comment| comment.len() > LONGEST_COMMENT) {
            return Err(Refusal::MessageTooLong(LONGEST_COMMENT));
        }
        if let Some(active) = self.waiting_for(&approver, call_id, round).await? {
            let decision = Box::new(Decision { approver: approver.clone(), verdict, comment });
            crate::Turn::or_later(
                self.give_pending(active, engine::Input::Decision(decision), Delivery::UNATTENDED).await,
            )?;
        }
        // The journal knows whose decision counted, even if two raced.
        let [_, next_round] = self.store.audit_of_round(call_id, round).await?;
        let event = if verdict == Verdict::Approve { AuditEvent::Approved } else { AuditEvent::Rejected };
        let mut deciders = next_round.iter().filter(|entry| entry.event == event).filter_map(|it| it.approver.as_ref());
        if !deciders.any(|decider| decider.id == user.id()) {
            return Err(self.why_not_waiting(&approver, call_id, round).await?);
        }
        Ok(match self.store.anyones_call(call_id).await? {
            Some(CallState::Ended(outcome)) => Decided::Ended(outcome.status),
            Some(CallState::Running { deadline, .. }) if deadline <= Timestamp::now() => {
                Decided::Ended(Status::Unknown)
            }
            Some(_) => Decided::GoesOn,
            None => return Err(Refusal::AlreadyDecided),
        })
    }

    /// Whether a call that `user` is asked to decide holds this file.
    pub(in crate::submit) async fn is_asked_about_file(&self, user: &User, file: &str) -> Result<bool, Refusal> {
        let user = self.whole_toolset().with_its_groups(user);
        let calls = self.store.pending_with_file(file).await?;
        let requests = calls.into_iter().filter_map(|mut active| self.request_for(&user, &mut active, self.language));
        Ok(requests.flat_map(|request| request.fields).flat_map(|entry| entry.files).any(|held| held.id == file))
    }

    /// The call, if this round of it still waits for `user` to decide.
    async fn waiting_for(
        self: &Arc<Self>,
        user: &User,
        call_id: &str,
        round: u32,
    ) -> Result<Option<Box<ActiveCall>>, Refusal> {
        let Some(CallState::Pending(active)) = self.store.anyones_call(call_id).await? else { return Ok(None) };
        if active.call.round != round || active.has_expired() || !approvals::may_decide(&active.call, user) {
            return Ok(None);
        }
        if self.tool_of(&active.call).is_none() {
            return Err(Refusal::NotServedHere);
        }
        Ok((!self.renew_if_outdated(&active).await?).then_some(active))
    }

    /// Only someone who was asked learns that there was such a request.
    async fn why_not_waiting(&self, user: &User, call_id: &str, round: u32) -> Result<Refusal, Refusal> {
        let [that_round, _] = self.store.audit_of_round(call_id, round).await?;
        let was_asked = that_round.iter().any(|entry| {
            let is_excluded = entry.user.id == user.id() || entry.approved_by.iter().any(|id| id == user.id());
            !is_excluded && entry.asked.iter().any(|party| user.parties().contains(&Party::parse(party)))
        });
        Ok(if was_asked { Refusal::AlreadyDecided } else { Refusal::NoSuchApproval })
    }

    fn request_for(&self, user: &User, active: &mut ActiveCall, language: Language) -> Option<ApprovalRequest> {
        let call = &mut active.call;
        call.requester = self.whole_toolset().with_its_groups(&call.requester);
        call.set_language(language);
        let tool = self.tool_of(call).filter(|_| approvals::may_decide(call, user))?;
        approvals::request(&tool.in_language(language), call)
    }
}
