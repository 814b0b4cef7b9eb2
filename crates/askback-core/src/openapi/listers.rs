//! Finds, for each id that an operation takes, the operation that lists those things by name.

use std::collections::HashMap;

use super::{Document, Entry, responses::Listing, wording::steps_of};
use crate::{
    text::{is_one_of, singular, title_from, words_of},
    toolset::{Field, Kind, Lister, Prominence, Tool},
};

const IDS: &str = "id uuid gid pk";
/// The most collections of one noun that are tried for an id.
const MOST_TRIED: usize = 32;

/// An operation whose reply is a list of things with names.
struct Collection<'a> {
    tool: &'a Tool,
    /// Its path, with `{}` for each value.
    route: String,
    listing: Listing<'a>,
    label: String,
}

/// For each of `tools`, the listers of its fields. `entries` are their operations.
pub(super) fn of(document: &Document, tools: &[Tool], entries: &[&Entry<'_>]) -> Vec<Vec<Lister>> {
    let mut by_noun = HashMap::<&str, Vec<Collection<'_>>>::new();
    for (tool, entry) in tools.iter().zip(entries).filter(|(_, entry)| entry.method == "get") {
        if let Some(purpose) = tool.purpose.as_ref().filter(|purpose| purpose.prominence != Prominence::Plumbing)
            && let Some(listing) = document.listing(entry.operation)
            && let Some(label) = document.label_in(&listing)
        {
            by_noun.entry(&purpose.noun).or_default().push(Collection {
                tool,
                route: route(entry.path),
                listing,
                label,
            });
        }
    }
    let listers_of = |(tool, entry): (&Tool, &&Entry<'_>)| {
        tool.fields.iter().filter_map(|field| lister(document, &by_noun, tool, entry.path, field)).collect()
    };
    tools.iter().zip(entries).map(listers_of).collect()
}

fn lister(
    document: &Document,
    by_noun: &HashMap<&str, Vec<Collection<'_>>>,
    tool: &Tool,
    path: &str,
    field: &Field,
) -> Option<Lister> {
    let mut words = words_of(&title_from(field.path.last()?));
    let id = words.pop().filter(|word| is_one_of(word, IDS))?;
    let is_plain = matches!(field.kind, Kind::Text | Kind::Integer) && field.options.is_empty();
    if !is_plain || field.sensitive || field.is_folded || field.path.len() > 1 {
        return None;
    }
    let own_values = in_path(tool);
    let place = own_values.iter().position(|name| *name == field.name);
    let own_route = route(path);
    // In a path, an id is for the step before it. Anywhere else, its name must say what it is for.
    let before = place.map(|place| own_route.split("{}").take(place + 1).collect::<Vec<_>>().join("{}"));
    let noun = match &before {
        Some(before) => singular(&steps_of(before).pop()?),
        None => words.join(" "),
    };
    let is_reachable = |collection: &&Collection<'_>| {
        let values = in_path(collection.tool).len();
        let start = collection.route.rfind("{}").map_or("", |last| &collection.route[..last]);
        values <= place.unwrap_or(own_values.len()) && own_route.starts_with(start) && collection.tool.name != tool.name
    };
    let reachable: Vec<_> = by_noun.get(noun.as_str())?.iter().take(MOST_TRIED).filter(is_reachable).collect();
    let is_parent = |collection: &&&Collection<'_>| {
        before.as_deref().map(|before| before.trim_end_matches('/')) == Some(&collection.route)
    };
    // Two lists of one noun may hold different things, and the wrong one would give the wrong id.
    let only =
        reachable.first().filter(|only| reachable.len() == 1 && (place.is_none() || in_path(only.tool).is_empty()));
    let Collection { tool: lister, listing, label, .. } = reachable.iter().find(is_parent).or(only)?;
    let value = [id.as_str(), field.name.as_str(), "id"].into_iter().find(|key| document.row_has(listing, key))?;
    Some(Lister {
        field: field.name.clone(),
        tool: lister.name.clone(),
        noun,
        arguments: in_path(lister).iter().cloned().zip(own_values.iter().cloned()).collect(),
        search: lister.purpose.as_ref().and_then(|purpose| purpose.search.clone()),
        items: listing.key.map(str::to_owned),
        label: label.clone(),
        value: value.to_owned(),
    })
}

fn in_path(tool: &Tool) -> &[String] {
    tool.purpose.as_ref().map_or(&[], |purpose| &purpose.in_path)
}

fn route(path: &str) -> String {
    let fixed = path.split('{').map(|piece| piece.split_once('}').map_or(piece, |(_, after)| after));
    fixed.collect::<Vec<_>>().join("{}").trim_end_matches(".json").trim_end_matches('/').to_owned()
}
