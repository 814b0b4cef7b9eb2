//! A tool's `approval`: when someone else must say yes, and who that can be.

use jiff::SignedDuration;

use super::access::{Groups, check_party};
use crate::{
    declaration::{self, Names, Pointer, Report, Seconds},
    party::Party,
    template::{Expression, Scope, Template},
    user::{PROVIDER_PREFIX, User},
    value,
};

const DEFAULT_TIMEOUT: SignedDuration = SignedDuration::from_hours(3 * 24);
const USUAL_REMINDER: SignedDuration = SignedDuration::from_hours(24);
const MOST_STAGES: usize = 8;
/// The most people or groups that one template can name.
const MOST_NAMED: usize = 100;

/// One stage as it is declared.
#[derive(Clone, Debug)]
pub struct ApprovalRule {
    /// The stage is left out only if this is certainly false.
    pub when: Option<Expression>,
    /// How long its approvers have.
    pub timeout: SignedDuration,
    /// When they are reminded.
    pub remind_after: SignedDuration,
    by: Vec<Approver>,
}

/// An entry of `by`. Its own text says whether it is a group, so that no claim can turn a person into one.
#[derive(Clone, Debug)]
enum Approver {
    Fixed(Party),
    GroupFrom(Template),
    PersonFrom(Template),
}

impl ApprovalRule {
    /// Who may approve a call of `requester`. A template that comes to nothing names nobody.
    pub(crate) fn parties_for(&self, requester: &User) -> Vec<Party> {
        let mut parties = indexmap::IndexSet::new();
        for approver in &self.by {
            match approver {
                Approver::Fixed(party) => parties.extend([party.clone()]),
                Approver::GroupFrom(template) => {
                    parties.extend(names(template, requester).iter().map(|name| Party::group(name)));
                }
                Approver::PersonFrom(template) => {
                    parties.extend(names(template, requester).iter().flat_map(|name| people_called(name, requester)));
                }
            }
        }
        parties.into_iter().collect()
    }
}

fn names(template: &Template, requester: &User) -> Vec<String> {
    let user = requester.as_json();
    // `{{ user.claims.team }}-leads` must not name "-leads" for someone who has no team.
    let is_absent = |path: &String| path.split('.').skip(1).fold(&user, |inner, key| &inner[key]).is_null();
    if !template.is_lone() && template.paths().iter().all(is_absent) {
        return Vec::new();
    }
    let named = template.evaluate(&Scope::from_iter([("user".to_owned(), user.clone())])).unwrap_or_default();
    let names = value::items(&named).iter().filter(|name| name.is_string() || name.is_number()).map(value::text);
    names.filter(|name| !name.trim().is_empty()).take(MOST_NAMED).collect()
}

/// A provider's claim names another of its users by their subject, which lacks askback's prefix.
fn people_called(name: &str, requester: &User) -> Vec<Party> {
    let mut parties = vec![Party::person(name)];
    if requester.id().starts_with(PROVIDER_PREFIX) && !name.starts_with(PROVIDER_PREFIX) {
        parties.push(Party::person(&format!("{PROVIDER_PREFIX}{}", name.trim())));
    }
    let is_requester = parties.iter().any(|party| requester.personal_parties().contains(party));
    if is_requester { Vec::new() } else { parties }
}

pub(super) fn compile(
    declared: &declaration::Approval,
    names: &Names,
    at: &Pointer,
    report: &mut Report,
) -> Vec<ApprovalRule> {
    match declared {
        declaration::Approval::One(stage) => rule(stage, names, at, report).into_iter().collect(),
        declaration::Approval::Stages(stages) => {
            if stages.len() > MOST_STAGES {
                report.fault(at, format!("an approval can have at most {MOST_STAGES} stages")).on_key();
            }
            stages.iter().enumerate().filter_map(|(index, stage)| rule(stage, names, &at.join(index), report)).collect()
        }
    }
}

/// None if it has a fault, or is never needed.
fn rule(declared: &declaration::Stage, names: &Names, at: &Pointer, report: &mut Report) -> Option<ApprovalRule> {
    let entries = declared.by.as_ref()?.all();
    if entries.is_empty() {
        report.fault(&at.join("by"), "this names nobody").help("write `group:NAME`, a user's id or an email address");
    }
    let by =
        entries.iter().enumerate().filter_map(|(index, entry)| approver(entry, &at.join("by").join(index), report));
    let by = by.collect();
    let duration = |Seconds(seconds)| SignedDuration::from_secs_f64(seconds);
    let timeout = declared.timeout.map_or(DEFAULT_TIMEOUT, duration);
    let remind_after = declared.remind.map_or(USUAL_REMINDER.min(timeout / 2), duration);
    let when = match &declared.when {
        Some(condition) => Some(names.expression(condition.source()?, &at.join("when"), report)?),
        None => None,
    };
    if when.as_ref().is_some_and(|when| when.reads().contains("user")) && names.has_field_called("user") {
        let fault = report.fault(&at.join("when"), "`user` is a parameter here, so the requester would choose it");
        fault.help("give the parameter another name");
    }
    Some(ApprovalRule { when, timeout, remind_after, by })
}

/// Reports each entry that has a group's name and lacks its `group:`, which would wait for a person of that name.
pub(super) fn check_groups_are_marked(rules: &[ApprovalRule], groups: &Groups, at: &Pointer, report: &mut Report) {
    for approver in rules.iter().flat_map(|rule| &rule.by) {
        if let Approver::Fixed(person @ Party::Person(name)) = approver
            && groups.get(Party::group(name).name()).is_some_and(|members| !members.contains(person))
        {
            report.fault(at, format!("`{name}` is a group")).on_key().help(format!("write `group:{name}`"));
        }
    }
}

fn approver(entry: &str, at: &Pointer, report: &mut Report) -> Option<Approver> {
    check_party(entry, at, report);
    if entry.contains("${") {
        report.fault(at, "`${NAME}` can't be used here").help("name a group, and list its members under `groups`");
        return None;
    }
    if !entry.contains("{{") && !entry.contains("{%") {
        return Some(Approver::Fixed(Party::parse(entry)));
    }
    // The requester chooses the arguments, and must not choose who approves them.
    let mut template = |source: &str| Names::only_user("by").template(source.trim(), at, report);
    match entry.trim().strip_prefix("group:") {
        Some(group) => template(group).map(Approver::GroupFrom),
        None => template(entry).map(Approver::PersonFrom),
    }
}
