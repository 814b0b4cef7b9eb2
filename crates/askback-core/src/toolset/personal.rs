//! The tools of an MCP server that lists them only to those who have signed in. Each user has their own list.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use indexmap::IndexMap;

use super::{Faults, RepeatedTool, Source, Tool, Toolset};
use crate::user::User;

/// What a server has listed to each user, by their id. Users whose lists are alike share one.
pub type PersonalLists = BTreeMap<String, Arc<[Tool]>>;

type Tools = IndexMap<String, Arc<Tool>>;

/// Who has which of one source's tools.
#[derive(Debug)]
pub struct PersonalTools {
    /// One tool of each name that anyone has.
    all: Tools,
    /// None is empty.
    by_user: HashMap<String, Arc<Tools>>,
    sign_in_tool: Arc<Tool>,
}

impl PersonalTools {
    /// Whether anyone has a tool but the one that signs in.
    pub fn has_any(&self) -> bool {
        !self.by_user.is_empty()
    }
}

impl Source {
    /// Gives each user the tools that were listed to them, and whoever has none `sign_in_tool`.
    ///
    /// A list that doesn't fit the overrides is left out, and the first such fault is given.
    pub fn adopt_personal(&self, lists: &PersonalLists, sign_in_tool: Tool) -> (PersonalTools, Option<Faults>) {
        let mut users_by_list = IndexMap::<_, (&[Tool], Vec<_>)>::new();
        for (user, list) in lists {
            users_by_list.entry(Arc::as_ptr(list)).or_insert((list, Vec::new())).1.push(user);
        }
        let listed: HashSet<&str> =
            users_by_list.values().flat_map(|(list, _)| *list).map(|tool| tool.name.as_str()).collect();

        let sign_in_tool = Arc::new(sign_in_tool);
        let mut all = Tools::from([(sign_in_tool.name.clone(), sign_in_tool.clone())]);
        let (mut by_user, mut first_fault) = (HashMap::new(), None);
        for (list, users) in users_by_list.into_values() {
            match self.adopt_part(list, &listed) {
                Ok(tools) if tools.is_empty() => {}
                Ok(tools) => {
                    let tools: Tools = tools.into_iter().map(|tool| (tool.name.clone(), Arc::new(tool))).collect();
                    all.extend(tools.clone());
                    let tools = Arc::new(tools);
                    by_user.extend(users.into_iter().map(|user| (user.clone(), tools.clone())));
                }
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        (PersonalTools { all, by_user, sign_in_tool }, first_fault)
    }

    /// Adopts one user's `list`. The source may also speak of the tools that were `listed` only to others.
    fn adopt_part(&self, list: &[Tool], listed: &HashSet<&str>) -> Result<Vec<Tool>, Faults> {
        let own: HashSet<&str> = list.iter().map(|tool| tool.name.as_str()).collect();
        let mut others: Vec<&str> = listed.difference(&own).copied().collect();
        let mut source = self.clone();
        for (name, from) in self.derivations() {
            if let Some(overrides) = source.overrides.as_object_mut().filter(|_| others.contains(&from)) {
                overrides.shift_remove(name);
                others.push(name);
            }
        }
        source.adopt_among(list.to_vec(), &others)
    }
}

impl Toolset {
    /// Adds a source's personal tools. One whose name is taken is left out, so that no user's list can stop a load.
    pub fn add_personal(&mut self, mut personal: PersonalTools) -> Option<RepeatedTool> {
        let repeated = personal.all.keys().find(|name| self.tools.contains_key(*name)).cloned();
        personal.all.retain(|name, _| !self.tools.contains_key(name));
        self.tools.extend(personal.all.clone());
        self.personal.push(Arc::new(personal));
        repeated.map(RepeatedTool)
    }

    /// The tool with this name as `user` has it, whether or not its `allow` admits them.
    pub fn tool_of(&self, user: &User, name: &str) -> Option<&Arc<Tool>> {
        match self.personal.iter().find(|personal| personal.all.contains_key(name)) {
            None => self.tools.get(name),
            Some(personal) if personal.sign_in_tool.name == name => Some(&personal.sign_in_tool),
            Some(personal) => personal.by_user.get(user.id())?.get(name),
        }
    }

    pub(super) fn is_personal(&self, name: &str) -> bool {
        self.personal.iter().any(|personal| personal.all.contains_key(name))
    }

    /// Whether `tool` signs in where `user` has done so. It is no longer shown, but their call of it can still be collected.
    pub(super) fn is_spent_sign_in(&self, user: &User, tool: &Arc<Tool>) -> bool {
        let signs_in_to = |personal: &&Arc<PersonalTools>| Arc::ptr_eq(&personal.sign_in_tool, tool);
        self.personal.iter().find(signs_in_to).is_some_and(|personal| personal.by_user.contains_key(user.id()))
    }
}
