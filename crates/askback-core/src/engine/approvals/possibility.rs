//! Is there anyone who could approve? A call that would wait in vain ends at once.

use super::excluded;
use crate::{call::Call, party::Party, toolset::Toolset, user::User};

/// What is known of who is in which group, beside the toolset's own.
pub enum KnownPeople {
    /// A provider or a service may yet bring someone in any group.
    Incomplete,
    /// These are the members of the groups that were looked up, or enough of them to fill every stage.
    Complete(Vec<User>),
}

fn stages_left(call: &Call) -> Vec<&[Party]> {
    let stages = call.approvals.iter().flat_map(|approvals| &approvals.stages[approvals.given.len()..]);
    stages.map(|stage| &stage.by[..]).collect()
}

/// The groups whose members [`could_be_approved`] needs to know.
pub fn groups_to_look_up(call: &Call) -> Vec<&Party> {
    stages_left(call).into_iter().flatten().filter(|party| matches!(party, Party::Group(_))).collect()
}

/// False only if it is certain that no different person can be found for each stage that is left.
pub fn could_be_approved(toolset: &Toolset, call: &Call, known: &KnownPeople) -> bool {
    let excluded = excluded(call);
    let stages = stages_left(call);
    let members = |party: &Party| -> Option<Vec<Party>> {
        let Party::Group(name) = party else { return Some(vec![party.clone()]) };
        let KnownPeople::Complete(people) = known else { return None };
        let by_profile =
            people.iter().filter(|user| user.parties().contains(party)).map(|user| Party::person(user.id()));
        Some(toolset.groups.get(name).into_iter().flatten().cloned().chain(by_profile).collect())
    };
    let candidates = |by: &&[Party]| {
        let all: Vec<Vec<Party>> = by.iter().map(members).collect::<Option<_>>()?;
        let people: indexmap::IndexSet<_> = all.into_iter().flatten().filter(|it| !excluded.contains(it)).collect();
        // With a candidate for every stage, this one can be filled whoever takes the others.
        (people.len() < stages.len()).then(|| people.into_iter().collect())
    };
    can_all_be_filled(&stages.iter().filter_map(candidates).collect::<Vec<Vec<Party>>>(), &mut Vec::new())
}

fn can_all_be_filled<'a>(stages: &'a [Vec<Party>], taken: &mut Vec<&'a Party>) -> bool {
    let Some((candidates, later)) = stages.split_first() else { return true };
    candidates.iter().any(|candidate| {
        if taken.contains(&candidate) {
            return false;
        }
        taken.push(candidate);
        let is_filled = can_all_be_filled(later, taken);
        taken.pop();
        is_filled
    })
}
