//! Knows an update that would change nothing if it were given only its required values.
//!
//! A tool that is taken for such an update can't run without one of its optional values. So every doubt here ends in
//! "it is none".

use heck::ToSnakeCase;

use super::{Action, Ask, Field, Kind, Need, Tool};
use crate::declaration::Method;
use crate::request::Request;

const UPDATING_VERBS: [&str; 6] = ["update", "edit", "modify", "patch", "amend", "change"];
/// After one of these, an updating word is a noun: `apply_patch`, `approve_change`, `post_status_update`.
const OTHER_VERBS: &str = "abandon accept ack acknowledge add apply approve archive assign cancel check close commit \
    complete confirm create decline delete deploy disable discard dismiss download enable execute fetch finish get \
    install list lock log mark merge open post publish push rebase record refresh reject remove reopen request reset \
    resolve restore retry revert review rollback run schedule search send start stop submit sync toggle trigger undo \
    unlock upload";
/// The last word of a name that identifies something.
const IDENTIFIERS: [&str; 9] = ["id", "iid", "number", "key", "slug", "uuid", "index", "owner", "repo"];
/// These identify something only if nothing else does. Beside an id, they are its new value.
const SOLE_IDENTIFIERS: [&str; 3] = ["name", "username", "email"];
/// Options that say how a tool works. One that has no others, such as `update_packages`, has no values to set.
const MODES: &str = "all async dry_run expand fields force format include pretty prune quiet recursive timeout verbose \
    wait";
/// Keys whose fixed values belong to a protocol, such as GraphQL, JSON-RPC or JSON:API.
const ENVELOPE: &str = "_method api_version id jsonrpc kind method operation_name query type";

impl Tool {
    /// The fields of which at least one must be given, if this is an update whose required fields only say which thing
    /// to change. Otherwise it is empty.
    pub fn changes(&self) -> Vec<&Field> {
        if self.read_only || self.question.is_some() {
            return Vec::new();
        }
        let request = match &self.action {
            Action::Http(request) => Some(request),
            _ => None,
        };
        let method = request.map(Request::method);
        let verb = updating_verb(&self.name, method).or_else(|| updating_verb(&self.title, method));
        let is_update = method == Some(Method::Patch) || (verb.is_some() && method != Some(Method::Delete));
        if !is_update {
            return Vec::new();
        }

        let in_path = request.map(Request::names_in_path).unwrap_or_default();
        let is_in_path = |field: &Field| in_path.contains(&field.name.as_str());
        if self.fixed.iter().any(|(field, _)| !is_in_path(field) && !field.is_folded && !only_identify(&[field], None))
        {
            return Vec::new();
        }
        let others = self.fields.iter().filter(|field| !field.sensitive && !field.is_folded && !is_in_path(field));
        let (required, optional): (Vec<_>, Vec<_>) = others.partition(|field| field.need == Need::Required);
        // Once the path has said which thing it is, any other required value is the change.
        let only_identifies = if in_path.is_empty() { only_identify(&required, verb) } else { required.is_empty() };
        if !only_identifies || request.is_some_and(|request| holds_the_change(request, verb.is_some())) {
            return Vec::new();
        }
        if verb.is_none() && optional.iter().any(|field| field.default.is_some()) {
            return Vec::new();
        }
        // What only a caller can give may be the whole change.
        if optional.iter().any(|field| field.ask == Ask::Never) {
            return Vec::new();
        }
        if optional.iter().all(|field| is_among(&field.name.to_snake_case(), MODES)) {
            return Vec::new();
        }
        // A switch such as `force` is no change.
        let is_switch = |field: &Field| field.kind == Kind::Boolean && is_among(&field.name.to_snake_case(), MODES);
        optional.into_iter().filter(|field| !is_switch(field)).collect()
    }
}

/// The first verb in a name or a title, if it is one of updating.
fn updating_verb(name: &str, method: Option<Method>) -> Option<&'static str> {
    let name = name.to_snake_case();
    // FastAPI ends every name with its method.
    let name = name.strip_suffix("_patch").filter(|_| method == Some(Method::Patch)).unwrap_or(&name);
    let verb = name.split('_').find(|word| UPDATING_VERBS.contains(word) || is_among(word, OTHER_VERBS))?;
    UPDATING_VERBS.into_iter().find(|known| *known == verb)
}

/// Whether these required fields say which thing to change, and nothing more.
fn only_identify(required: &[&Field], verb: Option<&str>) -> bool {
    let identifies = |field: &&Field| {
        let name = field.name.to_snake_case();
        let last_word = name.rsplit('_').next().unwrap_or_default();
        field.lookup.is_some()
            || IDENTIFIERS.contains(&last_word)
            || (required.len() == 1 && SOLE_IDENTIFIERS.contains(&last_word))
    };
    // `change_assignee` takes two ids, and the second is the change.
    let may_hold_new_value = verb == Some("change") && required.len() > 1;
    required.iter().all(identifies) && !may_hold_new_value
}

/// Whether the request changes something even with no optional value, as `body: {state: closed}` does.
fn holds_the_change(request: &Request, has_updating_verb: bool) -> bool {
    let is_change = |key: &str| {
        let key = key.to_snake_case();
        !is_among(&key, ENVELOPE) && !key.ends_with("_by")
    };
    // `PATCH /issues/7/close` and `PATCH /issues/7?state=closed`.
    let is_in_address = !has_updating_verb && request.has_constants_after_its_values();
    is_in_address || request.constant_body_keys().into_iter().any(is_change)
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|other| other == word)
}
