//! The names under which providers are shown tools and parameters.
//!
//! One name that a provider dislikes, such as `vendors.list` or `filter[name]`, makes it reject the whole request.
//! Such a name gets an alias: its letters, and a digest of it. An alias depends on nothing but the name, so it is the
//! same in every request, whichever other tools are shown.

use std::collections::HashMap;

use serde_json::Value;
use sha2::{Digest, Sha256};

const LONGEST_NAME: usize = 64;
const BEFORE_DIGEST: &str = "__";
const DIGEST_DIGITS: usize = 8;
/// OpenAI keeps these names for its own tools, and rejects a request that declares one.
const RESERVED: [&str; 1] = ["python"];

/// A tool's name as every provider takes it.
pub(super) fn of_tool(name: &str) -> String {
    alias(name, |letter| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-'))
}

/// A parameter's name as every provider takes it.
fn of_parameter(name: &str) -> String {
    alias(name, |letter| letter.is_ascii_alphanumeric() || letter == '_')
}

fn alias(name: &str, is_allowed: impl Fn(char) -> bool) -> String {
    let starts_well = |name: &str| name.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_');
    // A name that looks like an alias gets one too, or it could be another name's.
    let is_taken = RESERVED.contains(&name) || looks_like_alias(name);
    if starts_well(name) && name.len() <= LONGEST_NAME && name.chars().all(&is_allowed) && !is_taken {
        return name.to_owned();
    }
    let words: Vec<_> = name.split(|letter| !is_allowed(letter)).filter(|word| !word.is_empty()).collect();
    let mut stem = words.join("_");
    if !starts_well(&stem) {
        stem.insert(0, '_');
    }
    stem.truncate(LONGEST_NAME - BEFORE_DIGEST.len() - DIGEST_DIGITS);
    let digest: String = Sha256::digest(name)[..DIGEST_DIGITS / 2].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{stem}{BEFORE_DIGEST}{digest}")
}

fn looks_like_alias(name: &str) -> bool {
    let is_digest = |end: &str| end.len() == DIGEST_DIGITS && end.bytes().all(|byte| byte.is_ascii_hexdigit());
    name.rsplit_once(BEFORE_DIGEST).is_some_and(|(_, end)| is_digest(end))
}

/// The aliases of one tool's parameters, at any depth.
#[derive(Default)]
pub(super) struct ParameterAliases {
    by_name: HashMap<String, String>,
    by_alias: HashMap<String, String>,
}

impl ParameterAliases {
    /// The name to show for this parameter, which is remembered if it differs.
    pub fn add(&mut self, name: &str) -> String {
        let alias = of_parameter(name);
        if alias != name {
            self.by_name.insert(name.to_owned(), alias.clone());
            self.by_alias.insert(alias.clone(), name.to_owned());
        }
        alias
    }

    /// Arguments as the provider knows them.
    pub fn apply(&self, arguments: Value) -> Value {
        renamed(arguments, &self.by_name)
    }

    /// The model's arguments as the tool knows them.
    pub fn undo(&self, arguments: Value) -> Value {
        renamed(arguments, &self.by_alias)
    }
}

fn renamed(value: Value, names: &HashMap<String, String>) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(|item| renamed(item, names)).collect(),
        Value::Object(members) => {
            let rename = |(name, member)| (names.get(&name).cloned().unwrap_or(name), renamed(member, names));
            members.into_iter().map(rename).collect()
        }
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use serde_json::json;

    use super::*;

    #[test]
    fn a_name_that_providers_take_is_left_alone() {
        for name in ["create_vendor", "web_search", "get-order", "_private", "job_20270101"] {
            assert_eq!(of_tool(name), name);
        }
    }

    #[test]
    fn a_name_that_a_provider_reserves_gets_an_alias() {
        assert!(of_tool("python").starts_with("python__"));
    }

    #[test]
    fn names_that_differ_have_aliases_that_differ() {
        let (long, longer, an_alias) = ("a".repeat(70), "a".repeat(71), of_tool("vendors.list"));
        let names = ["vendors.list", "vendors_list", "vendors..list", &an_alias, &long, &longer, "2fa", "größe", ""];
        let aliases: HashSet<_> = names.iter().map(|name| of_tool(name)).collect();
        assert_eq!(aliases.len(), names.len());
        for alias in aliases {
            assert!(alias.len() <= LONGEST_NAME && alias.is_ascii(), "{alias}");
            assert!(!alias.contains('.') && !alias.starts_with(char::is_numeric), "{alias}");
        }
    }

    #[test]
    fn arguments_are_renamed_at_any_depth_and_their_values_are_not() {
        let mut aliases = ParameterAliases::default();
        let alias = aliases.add("filter[name]");
        let own = json!({"rows": [{"filter[name]": "filter[name]"}]});
        let shown = json!({"rows": [{alias: "filter[name]"}]});
        assert_eq!(aliases.apply(own.clone()), shown);
        assert_eq!(aliases.undo(shown), own);
    }
}
