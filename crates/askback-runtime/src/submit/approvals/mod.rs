//! Calls that wait for an approver: the inbox, the requester's side, notifications, and the passing of time.

mod inbox;
mod mentions;
mod news;
mod outbox;
mod requester;
mod upkeep;

use std::sync::Arc;

use askback_core::{
    call::Call,
    engine::{
        self,
        approvals::{self, KnownPeople},
    },
    outcome::Ending,
    toolset::Tool,
    user::User,
};

pub use inbox::Decided;
pub use outbox::FailingNotification;

use super::{CallRunner, Delivery, Next, Refusal, Runtime, Turn};
use crate::store::ActiveCall;

/// With this many members, a group can fill every stage.
const ENOUGH_MEMBERS: i64 = 32;

/// How approvers get to this process.
#[derive(Clone, Debug)]
pub struct Reach {
    /// The address of the web chat, to which notifications link.
    pub base_url: String,
    /// Users sign in at a provider, which may put anyone in any group.
    pub has_provider: bool,
}

impl Runtime {
    /// The requester of a pending call as they are now: with the latest word of whoever vouched for them.
    async fn as_now(&self, requester: &User) -> Result<User, Refusal> {
        let bare = User::new(requester.id());
        let user = match requester.profile().map(|profile| profile.source.as_str()) {
            // A program that embeds askback has given the profile itself.
            None | Some("") => requester.clone(),
            Some(source) => match self.store.profile(&bare, source).await? {
                Some((profile, _)) => bare.with_profile(profile),
                None => bare,
            },
        };
        Ok(self.whole_toolset().with_its_groups(&user))
    }

    /// Gives a pending call an input, as its requester.
    pub(super) async fn give_pending(
        self: &Arc<Self>,
        mut active: Box<ActiveCall>,
        input: engine::Input,
        delivery: Delivery,
    ) -> Result<Turn, Refusal> {
        let requester = self.as_now(&active.call.requester).await?;
        let Some(tool) = self.tool_of(&active.call) else {
            let ending = if active.has_expired() { Ending::NotApprovedInTime } else { Ending::Withdrawn };
            return Box::pin(self.end_unanswered(&requester, active, &ending, None)).await;
        };
        // The requester is away, so whatever must be asked of them waits on the page.
        active.capabilities.only_page |= !delivery.is_awaited;
        Box::pin(CallRunner::new(self, &requester, tool, active, delivery).give(input)).await
    }

    /// Where a pending call stands. One whose time has run out is ended first.
    pub(super) async fn pending_turn(self: &Arc<Self>, active: Box<ActiveCall>) -> Result<Turn, Refusal> {
        if active.has_expired() {
            return Turn::or_later(
                Box::pin(self.give_pending(active, engine::Input::Timeout, Delivery::UNATTENDED)).await,
            );
        }
        let tool = self.tool_of(&active.call).map(|tool| tool.in_language(active.call.language));
        let pending = approvals::pending(tool.as_deref(), &active.call).ok_or(Refusal::Crashed)?;
        Ok(Turn::new(Next::Pending(Box::new(pending)), active.conversation))
    }

    /// Ends a pending call or puts it to its approvers afresh, if its tool or its people have changed. False if not.
    async fn renew_if_outdated(self: &Arc<Self>, active: &ActiveCall) -> Result<bool, Refusal> {
        let Some(tool) = self.tool_of(&active.call) else { return Ok(false) };
        let mut active = Box::new(active.clone());
        active.call.requester = self.as_now(&active.call.requester).await?;
        if let Some(ending) = self.reason_to_stop_waiting(&tool, &active.call).await? {
            let requester = active.call.requester.clone();
            return Turn::or_later(self.end_unanswered(&requester, active, &ending, None).await).map(|_| true);
        }
        if !approvals::is_outdated(&tool, &active.call) {
            return Ok(false);
        }
        Turn::or_later(self.give_pending(active, engine::Input::Outdated, Delivery::UNATTENDED).await).map(|_| true)
    }

    async fn reason_to_stop_waiting(&self, tool: &Tool, call: &Call) -> Result<Option<Ending>, Refusal> {
        if !self.whole_toolset().allows(&call.requester, tool) {
            return Ok(Some(Ending::NotAllowed));
        }
        // An outdated call is about to be put to other people.
        let waits_in_vain = !approvals::is_outdated(tool, call) && !self.could_be_approved(call).await?;
        Ok(waits_in_vain.then_some(Ending::NobodyCanApprove))
    }

    /// False only if it is certain that nobody could approve the call.
    pub(super) async fn could_be_approved(&self, call: &Call) -> Result<bool, Refusal> {
        let toolset = self.whole_toolset();
        if approvals::could_be_approved(&toolset, call, &KnownPeople::Complete(Vec::new())) {
            return Ok(true);
        }
        if self.reach.get().is_some_and(|reach| reach.has_provider) || self.store.may_meet_new_approvers().await? {
            return Ok(approvals::could_be_approved(&toolset, call, &KnownPeople::Incomplete));
        }
        let mut people = Vec::new();
        for group in approvals::groups_to_look_up(call) {
            people.extend(self.store.people_of(group, ENOUGH_MEMBERS).await?);
        }
        Ok(approvals::could_be_approved(&toolset, call, &KnownPeople::Complete(people)))
    }
}
