//! A call's moves into and out of waiting for an approver, and what the audit trail keeps of each move.

use askback_core::{
    approval::{Decision, Pending},
    call::{Consent, Person, Phase},
    engine::{
        self, Input, Step,
        joining::{self, Reached},
    },
    outcome::{Ending, Outcome},
    party::Party,
    secret::Secrets,
    value::Arguments,
};
use jiff::Timestamp;

use super::{CallRunner, saving::Change};
use crate::{
    insights,
    store::{CallState, Happening, NewEntry, format::AuditDetails},
    submit::{Next, Refusal, Turn},
};

impl CallRunner {
    /// Saves the call as pending, unless nobody could approve it.
    pub(super) async fn await_approval(mut self, pending: Box<Pending>) -> Result<Turn, Refusal> {
        if !self.runtime.could_be_approved(&self.active.call).await? {
            let outcome = Outcome::of(Some(&self.tool.name), &Ending::NobodyCanApprove, self.active.call.language);
            return self.end(outcome, None).await;
        }
        if self.is_fresh() && self.delivery.may_join {
            self.runtime.make_room(&self.user).await?;
        }
        self.seal_secrets()?;
        self.active.has_row = true;
        let insight =
            self.runtime.recorder.is_on().then(|| insights::Step::pending(&mut self.active, self.answered.take()));
        let call = &self.active.call;
        for file in &call.files {
            self.runtime.store.keep_file(&self.user, &file.id, pending.expires_at).await?;
        }
        let approvals = call.approvals.as_ref().ok_or(Refusal::Crashed)?;
        let asked = approvals.current().iter().flat_map(|stage| &stage.by).map(Party::key).collect();
        let requested =
            NewEntry::new(Happening::Requested, &call.tool, AuditDetails { asked, ..self.audit_details(true) });
        self.unsaved_entries.push(requested);
        let change = Change {
            to: CallState::Pending(self.active.clone()),
            joinable_until: joining::joinable_until(Reached::Question(call), self.is_told(), Timestamp::now()),
            request_key: Some(approvals.request.clone()),
            event: None,
            is_unreported: false,
            record: None,
        };
        if !self.save(change).await? {
            return self.lose().await;
        }
        log::info!(call = call.id, stage = approvals.given.len() + 1; "{}_pending", call.tool);
        insight.into_iter().for_each(|insight| self.runtime.recorder.note(insight));
        Ok(Turn::new(Next::Pending(pending), self.active.conversation))
    }

    /// Applies an approver's decision, and notes it for the audit trail if it has counted.
    pub(super) fn decide(&mut self, decision: Box<Decision>) -> Step {
        let Decision { approver, verdict, comment } = (*decision).clone();
        let approver = Some(Person::from(&approver).into());
        let details = AuditDetails { approver, comment, ..self.audit_details(true) };
        let step = self.advance(Input::Decision(decision));
        let is_passed = self.active.call.approvers().len() > details.approved_by.len();
        if is_passed || matches!(step, Step::End(Ending::Rejected { .. })) {
            self.unsaved_entries.push(NewEntry::new(Happening::Decided(verdict), &self.tool.name, details));
        }
        step
    }

    pub(super) fn audit_details(&self, has_final_values: bool) -> AuditDetails {
        let call = &self.active.call;
        let consent = match call.consent {
            Consent::Given { .. } => Some("given"),
            Consent::Waived => Some("waived"),
            Consent::NotGiven | Consent::NeededToRepeat { .. } => None,
        };
        AuditDetails {
            approved_by: call.approvers(),
            consent: consent.map(str::to_owned),
            host: self.tool.host().map(str::to_owned),
            values: has_final_values
                .then(|| self.sent.clone().or_else(|| engine::arguments_of(&self.tool, call)))
                .flatten(),
            ..AuditDetails::of(&self.user)
        }
    }

    /// They open only for this call, and only while its tool sends to the same host.
    fn secrets_binding(&self) -> [&[u8]; 4] {
        let host = self.tool.host().unwrap_or_default();
        [b"pending secrets", self.user.id().as_bytes(), self.active.call.id.as_bytes(), host.as_bytes()]
    }

    fn seal_secrets(&mut self) -> Result<(), Refusal> {
        let remembered: Vec<_> = self.active.call.remembered_secrets().collect();
        let typed = self.secrets.expose().filter(|(name, _)| !remembered.contains(name));
        let typed: Arguments = typed.map(|(name, secret)| (name.clone(), secret.clone())).collect();
        if !typed.is_empty() {
            let sealed = self.runtime.sealer.seal(&typed, &self.secrets_binding()).map_err(|_| Refusal::Crashed)?;
            self.active.sealed_secrets = Some(sealed);
        }
        Ok(())
    }

    /// Takes the secrets off a pending call. Only a move that leaves it pending puts them back.
    pub(super) fn unseal_secrets(&mut self) {
        let Some(sealed) = self.active.sealed_secrets.take() else { return };
        let mut secrets = Secrets::default();
        for (name, secret) in
            self.runtime.sealer.open::<Arguments>(&sealed, &self.secrets_binding()).unwrap_or_default()
        {
            secrets.add(&name, secret);
        }
        engine::note_kept_secrets(&mut self.active.call, &secrets);
        self.secrets = secrets;
    }

    /// A question that already asks for a yes is answered as it was put.
    pub(super) async fn recall_waiver(&mut self) -> Result<(), Refusal> {
        let call = &self.active.call;
        let is_being_asked =
            call.open_question().is_some_and(|open| open.is_approval) || matches!(call.phase, Phase::Pending(_));
        if self.tool.is_waivable && !is_being_asked && matches!(call.consent, Consent::NotGiven | Consent::Waived) {
            let has_waived = Box::pin(self.runtime.has_waived(&self.user, &self.tool)).await?;
            self.active.call.consent = if has_waived { Consent::Waived } else { Consent::NotGiven };
        }
        Ok(())
    }
}
