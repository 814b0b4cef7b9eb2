//! Who may see and call a tool: `allow`, and the toolset's own `groups`.

use std::{borrow::Cow, collections::HashMap, sync::Arc};

use indexmap::IndexMap;

use super::{Tool, Toolset};
use crate::{
    declaration::{self, Condition, Names, Pointer, Report, Texts},
    party::Party,
    template::{Expression, Scope},
    user::User,
    value::Arguments,
};

/// One `allow`. A source's is shared by all its tools.
#[derive(Debug)]
pub enum Allow {
    /// Those whom any of these names.
    Parties(Vec<Party>),
    /// Those for whom this certainly holds.
    When(Expression),
}

/// The members of each of the toolset's groups.
pub type Groups = IndexMap<String, Vec<Party>>;

impl Allow {
    pub(super) fn compile(declared: &declaration::Allow, at: &Pointer, report: &mut Report) -> Arc<Self> {
        let nobody = || Self::Parties(Vec::new());
        Arc::new(match declared {
            declaration::Allow::Parties(entries) => Self::Parties(fixed_parties(entries, at, report)),
            declaration::Allow::Condition(Condition::When(entry)) if matches!(Party::parse(entry), Party::Group(_)) => {
                Self::Parties(fixed_parties(std::slice::from_ref(entry), at, report))
            }
            declaration::Allow::Condition(Condition::When(entry)) if is_one_name(entry) => {
                report.fault(at, "`allow` is a list, or a condition").help(format!("write `[{entry}]`"));
                nobody()
            }
            declaration::Allow::Condition(condition) => {
                let when =
                    condition.source().and_then(|source| Names::only_user("allow").expression(source, at, report));
                when.map_or_else(nobody, Self::When)
            }
        })
    }

    fn admits(&self, user: &User) -> bool {
        match self {
            Self::Parties(parties) => user.parties().iter().any(|party| parties.contains(party)),
            Self::When(condition) => condition.must_hold(&Scope::from_iter([("user".to_owned(), user.as_json())])),
        }
    }
}

fn is_one_name(entry: &str) -> bool {
    let is_yes_or_no = matches!(Condition::When(entry.to_owned()).source(), None | Some("true"));
    !is_yes_or_no && !entry.starts_with("user.") && entry.chars().all(|it| it.is_alphanumeric() || "@.:_-".contains(it))
}

/// The parties of a list in which no template may stand.
fn fixed_parties(entries: &[String], at: &Pointer, report: &mut Report) -> Vec<Party> {
    for (index, entry) in entries.iter().enumerate() {
        if entry.contains("{{") || entry.contains("${") {
            report.fault(&at.join(index), "this names people as it is written, and can't be a template");
        }
        check_party(entry, &at.join(index), report);
    }
    entries.iter().map(|entry| Party::parse(entry)).collect()
}

pub(super) fn check_party(entry: &str, at: &Pointer, report: &mut Report) {
    if Party::parse(entry).name().is_empty() {
        report.fault(at, "this names nobody").help("write `group:NAME`, a user's id or an email address");
    } else if entry.contains(',') && !entry.contains('{') && !entry.contains('=') {
        report.fault(at, "this is one entry, and would name nobody").help("put the entries between `[` and `]`");
    }
}

pub(super) fn compile_groups(declared: &IndexMap<String, Texts>, at: &Pointer, report: &mut Report) -> Groups {
    let mut groups = Groups::new();
    for (name, members) in declared {
        let members = fixed_parties(members.all(), &at.join(name), report);
        if let Some(index) = members.iter().position(|member| matches!(member, Party::Group(_))) {
            report.fault(&at.join(name).join(index), "a group's members are people, and not other groups");
        }
        groups.insert(Party::group(name).name().to_owned(), members);
    }
    groups
}

impl Toolset {
    /// `user`, in those of its own `groups` that list them now.
    pub fn with_its_groups(&self, user: &User) -> User {
        let own = if self.groups.is_empty() { Vec::new() } else { user.personal_parties() };
        let theirs = self.groups.iter().filter(|(_, members)| own.iter().any(|party| members.contains(party)));
        user.clone().with_toolset_groups(theirs.map(|(name, _)| name.clone()).collect())
    }

    /// Whether `user` may see and call `tool`.
    pub fn allows(&self, user: &User, tool: &Tool) -> bool {
        if tool.allow.is_empty() {
            return true;
        }
        let user = self.with_its_groups(user);
        tool.allow.iter().all(|allow| allow.admits(&user))
    }

    /// The tools that `user` is shown, and may call.
    pub fn allowed(&self, user: &User) -> Vec<&Arc<Tool>> {
        let user = self.with_its_groups(user);
        let mut verdicts = HashMap::new();
        let mut admits =
            |allow: &Arc<Allow>| *verdicts.entry(Arc::as_ptr(allow)).or_insert_with(|| allow.admits(&user));
        let own = self.tools.keys().filter_map(|name| self.tool_of(&user, name));
        own.filter(|tool| !self.is_spent_sign_in(&user, tool) && tool.allow.iter().all(&mut admits)).collect()
    }

    /// Whether every user has every tool.
    pub fn is_alike_for_all(&self) -> bool {
        self.personal.is_empty() && self.tools.values().all(|tool| tool.allow.is_empty())
    }
}

impl Tool {
    /// What its conditions see: `arguments`, and `user` if any of them reads that.
    pub fn scope<'a>(&self, arguments: &'a Arguments, user: &User) -> Cow<'a, Arguments> {
        let whens = self.fields.iter().flat_map(|field| field.columns.iter().chain([field])).map(|field| &field.when);
        let stages = self.approval.iter().map(|stage| &stage.when);
        let mut conditions =
            whens.chain(stages).chain([&self.confirm]).flatten().chain(self.checks.iter().map(|check| &check.assert));
        let is_parameter =
            || self.fields.iter().chain(self.fixed.iter().map(|(field, _)| field)).any(|field| field.path[0] == "user");
        if !conditions.any(|condition| condition.reads().contains("user")) || is_parameter() {
            return Cow::Borrowed(arguments);
        }
        let mut scope = arguments.clone();
        scope.insert("user".into(), user.as_json());
        Cow::Owned(scope)
    }
}
