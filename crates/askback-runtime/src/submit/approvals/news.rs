//! Notes what people are to hear of a call, and when that is due, works out who they are and what they are told.

use askback_core::{
    call::{Call, Person},
    engine::approvals,
    notification::{News, Notification},
    outcome::{Ending, Outcome},
    party::Party,
    toolset::Notify,
    user::User,
};
use indexmap::IndexSet;
use jiff::Timestamp;

use crate::{
    notify,
    store::{
        ApprovalChanges, CallState, OutboxItem,
        format::outbox::{Carrier, NewsKind, Outgoing, StoredMessage, StoredNews},
    },
    submit::{Refusal, Runtime},
};

/// The most members of one group who get mail.
const MOST_MAILED: i64 = 200;

impl Runtime {
    /// What the move of `call` to this state changes for approvers. `is_told` says whether its requester hears of it now.
    pub(in crate::submit) fn approval_changes(&self, call: &Call, to: &CallState, is_told: bool) -> ApprovalChanges {
        let now = Timestamp::now();
        let mut changes = match to {
            CallState::Pending(_) | CallState::Open(_) => ApprovalChanges::listing(call),
            CallState::Running { .. } | CallState::Ended(_) => ApprovalChanges::default(),
        };
        let Some(approvals) = call.approvals.as_ref().filter(|_| !self.whole_toolset().notify.is_empty()) else {
            return changes;
        };
        let due = match (to, approvals.current()) {
            (CallState::Pending(_), Some(stage)) if stage.remind_after < stage.timeout => {
                vec![(NewsKind::Asked, now), (NewsKind::Reminder, now + stage.remind_after)]
            }
            (CallState::Pending(_), _) => vec![(NewsKind::Asked, now)],
            _ if is_told => Vec::new(),
            (CallState::Open(_), _) => vec![(NewsKind::NeedsAnswer, now)],
            // If this process is lost during the action, the requester still hears.
            (CallState::Running { deadline, .. }, _) => vec![(NewsKind::Ended, *deadline)],
            (CallState::Ended(_), _) => vec![(NewsKind::Ended, now)],
        };
        changes.news = due.into_iter().map(|(kind, due_at)| news(call, kind, due_at)).collect();
        changes
    }

    /// The messages that tell of `news`. There are none if its call has moved on.
    pub(super) async fn messages_for(&self, id: &str, news: &StoredNews) -> Result<Vec<OutboxItem>, Refusal> {
        let Some(state) = self.store.anyones_call(&news.call_id).await? else { return Ok(Vec::new()) };
        let Some(notification) = self.notification(news, &state) else { return Ok(Vec::new()) };
        let toolset = self.whole_toolset();
        let mut carriers = Vec::new();
        for (place, (url, _)) in notify::webhooks(&toolset).enumerate() {
            let mut payload = notification.payload();
            payload["timestamp"] = format!("{:.0}", Timestamp::now()).into();
            carriers.push(Carrier::Webhook { place, host: notify::host_of(url), payload });
        }
        if toolset.notify.iter().any(|notify| matches!(notify, Notify::Email { .. })) {
            let addresses = match &state {
                CallState::Pending(active) => self.addresses_of_approvers(&active.call, &notification.to).await?,
                _ => news.address.iter().cloned().collect(),
            };
            carriers.extend(addresses.into_iter().map(|to| Carrier::Email { to, body: notification.body() }));
        }
        let message = |by| {
            let message = StoredMessage { call_id: news.call_id.clone(), subject: notification.subject(), by };
            OutboxItem::new(format!("{id}-{}", crate::random::id()), Outgoing::Message(message), Timestamp::now())
        };
        Ok(carriers.into_iter().map(message).collect())
    }

    fn notification(&self, news: &StoredNews, state: &CallState) -> Option<Notification> {
        let base = &self.reach.get()?.base_url;
        let requester = Person::from(news.requester.clone());
        let mut to = vec![Party::person(&requester.id)];
        let mut link = format!("{base}/#/requests/{}", news.call_id);
        let tool = self.own_tool(&User::new(&requester.id), &news.tool);
        let (told, language) = match (news.kind, state) {
            (NewsKind::Asked | NewsKind::Reminder, CallState::Pending(active)) if active.call.round == news.round => {
                let requester = self.whole_toolset().with_its_groups(&active.call.requester);
                let call = Call { requester, language: self.language, ..active.call.clone() };
                let request = Box::new(approvals::request(&tool.as_ref()?.in_language(self.language), &call)?);
                to.clone_from(&call.approvals?.current()?.by);
                link = format!("{base}/#/inbox/{}", request.id);
                (
                    if news.kind == NewsKind::Asked { News::Asked(request) } else { News::Reminder(request) },
                    self.language,
                )
            }
            (NewsKind::NeedsAnswer, CallState::Open(active)) if active.call.round == news.round => {
                (News::NeedsAnswer, active.call.language)
            }
            (NewsKind::Ended, CallState::Ended(outcome)) => (News::Ended(outcome.clone()), outcome.language),
            (NewsKind::Ended, CallState::Running { deadline, .. }) if *deadline <= Timestamp::now() => {
                let outcome = Outcome::of(Some(&news.tool), &Ending::Interrupted, self.language);
                (News::Ended(Box::new(outcome)), self.language)
            }
            _ => return None,
        };
        let title = tool.map_or_else(|| news.tool.clone(), |tool| tool.in_language(language).title.clone());
        let (call_id, tool) = (news.call_id.clone(), news.tool.clone());
        Some(Notification { news: told, call_id, tool, title, requester, to, link, language })
    }

    /// If none is known there is one empty address, whose failure shows owners that nobody got mail.
    async fn addresses_of_approvers(&self, call: &Call, asked: &[Party]) -> Result<Vec<String>, Refusal> {
        let (toolset, excluded) = (self.whole_toolset(), approvals::excluded(call));
        let groups = asked.iter().filter(|party| matches!(party, Party::Group(_)));
        let members = groups.filter_map(|group| toolset.groups.get(group.name())).flatten();
        let parties: Vec<_> = asked.iter().chain(members).filter(|party| !excluded.contains(party)).collect();
        let mut addresses = IndexSet::new();
        for party in parties {
            addresses.extend(party.email().map(str::to_owned));
            for user in self.store.people_of(party, MOST_MAILED).await? {
                if approvals::may_decide(call, &toolset.with_its_groups(&user)) {
                    addresses.extend(user.email().map(str::to_lowercase));
                }
            }
        }
        Ok(if addresses.is_empty() { vec![String::new()] } else { addresses.into_iter().collect() })
    }
}

fn news(call: &Call, kind: NewsKind, due_at: Timestamp) -> OutboxItem {
    // A call has one of each kind at a time, so that its latest takes the place of one that is not due yet.
    let id = format!("{}-{}", call.id, serde_json::json!(kind).as_str().unwrap_or_default());
    let requester = &call.requester;
    let address =
        requester.email().map(str::to_owned).or_else(|| Party::person(requester.id()).email().map(str::to_owned));
    let (call_id, tool) = (call.id.clone(), call.tool.clone());
    let news =
        StoredNews { kind, call_id, round: call.round, tool, requester: Person::from(requester).into(), address };
    OutboxItem::new(id, Outgoing::News(news), due_at)
}
