//! What "help" lists: a few tools one by one, or many by what they are about.

use indexmap::IndexMap;

use super::memory::names::{nouns_of, singular_words};
use crate::{
    outcome::{Help, ToolGroup, ToolHelp},
    toolset::{Ask, Need, Tool, Toolset},
};

/// With more tools than this, they are grouped.
const MOST_LISTED: usize = 8;
/// The most groups, and the most titles in each.
const MOST_GROUPS: usize = 8;
const MOST_TITLES: usize = 4;

/// Help on the tools that have a word of `topic` in their names, or if none has, on all.
pub(super) fn about(toolset: &Toolset, topic: &[String]) -> Help {
    let all: Vec<&Tool> =
        toolset.tools.values().map(|tool| &**tool).filter(|tool| tool.can_start_from_words()).collect();
    let has_topic =
        |tool: &&Tool| singular_words(&format!("{} {}", tool.name, tool.title)).iter().any(|word| topic.contains(word));
    let on_topic: Vec<&Tool> = all.iter().copied().filter(has_topic).collect();
    let listed = |tools: &[&Tool], most: usize| Help::Tools {
        tools: tools.iter().take(most).map(|tool| describe(tool)).collect(),
        others: tools.len().saturating_sub(most),
    };
    match (on_topic.len(), all.len()) {
        (1.., _) => listed(&on_topic, 2 * MOST_LISTED),
        (_, ..=MOST_LISTED) => listed(&all, MOST_LISTED),
        _ => grouped(&all),
    }
}

fn describe(tool: &Tool) -> ToolHelp {
    let needed = tool
        .fields
        .iter()
        .filter(|field| field.need == Need::Required && field.default.is_none() && field.ask != Ask::Never);
    ToolHelp {
        title: tool.title.clone(),
        example: tool.examples.first().cloned(),
        needs: needed.take(MOST_TITLES).map(|field| field.title.clone()).collect(),
    }
}

/// The largest groups come first.
fn grouped(all: &[&Tool]) -> Help {
    let mut by_noun: IndexMap<String, Vec<&Tool>> = IndexMap::new();
    for tool in all {
        by_noun.entry(nouns_of(tool).into_iter().next().unwrap_or_else(|| tool.name.clone())).or_default().push(tool);
    }
    by_noun.sort_by(|_, one, _, other| other.len().cmp(&one.len()));
    let group = |(topic, tools): (&String, &Vec<&Tool>)| ToolGroup {
        topic: topic.clone(),
        titles: tools.iter().take(MOST_TITLES).map(|tool| tool.title.clone()).collect(),
        others: tools.len().saturating_sub(MOST_TITLES),
    };
    Help::Groups {
        groups: by_noun.iter().take(MOST_GROUPS).map(group).collect(),
        others: by_noun.values().skip(MOST_GROUPS).map(Vec::len).sum(),
        example: all.iter().find_map(|tool| tool.examples.first()).unwrap_or(&all[0].title).clone(),
    }
}
