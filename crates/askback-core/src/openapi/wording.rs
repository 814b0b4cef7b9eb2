//! Works out an operation's verb and noun, and from those its title.

use std::collections::HashMap;

use super::{Entry, list, shortened};
use crate::{
    text::{is_one_of, singular, title_from, upper_first, words_of},
    toolset::{Deed, Prominence, Purpose, Tool},
};

/// A longer summary is a description.
const MAX_TITLE_CHARS: usize = 80;
const MAX_SUMMARY_CHARS: usize = 160;
/// Steps of a path that name nothing.
const EMPTY_STEPS: &str = "api rest json";
/// Verbs that open a summary, or stand in a path, and say what sort of thing is done.
const DEEDS: [(Deed, &str); 5] = [
    (Deed::List, "list search find query browse"),
    (Deed::Get, "get read retrieve return fetch show view describe"),
    (Deed::Create, "create add new store insert make post register"),
    (Deed::Update, "update edit modify change patch put replace set"),
    (Deed::Delete, "delete remove destroy erase"),
];
/// Words that leave a summary saying nothing: "Delete One", "Get All".
const EMPTY_WORDS: &str = "a an the one all many single specific given existing of by id item items object resource";
const PLUMBING: &str = "autocomplete typeahead suggest suggestions bulk batch many admin internal debug deprecated legacy \
    chart charts insight insights export import migrate migration hook hooks webhook webhooks oauth oauth2 callback";

/// The purpose of an operation, and its title.
pub(super) fn of(entry: &Entry<'_>, gives_list: bool) -> (Purpose, String) {
    let Entry { method, path, operation, .. } = *entry;
    let summary = first_sentence(entry.text("summary")).or_else(|| first_sentence(entry.text("description")));
    let summary = summary.map(|summary| as_an_order(&shortened(summary, MAX_SUMMARY_CHARS))).unwrap_or_default();
    let mut steps = steps_of(path);
    let verb_in_path =
        steps.pop_if(|step| deed_of(step).is_some() && !path.ends_with('}')).filter(|_| method == "post");
    let areas: Vec<String> = list(&operation["tags"]).iter().filter_map(|tag| Some(tag.as_str()?.to_owned())).collect();
    let noun = steps.pop().or_else(|| areas.first().map(|area| area.to_lowercase())).unwrap_or_default();
    let opening = words_of(&summary).first().map(|word| singular(word));
    let is_for_one = path.trim_end_matches('/').trim_end_matches(".json").ends_with('}');
    let deed = match (method, opening.as_deref().or(verb_in_path.as_deref()).map(deed_of)) {
        ("get" | "head", Some(Some(Deed::List))) => Deed::List,
        ("get" | "head", _) if gives_list || (!is_for_one && singular(&noun) != noun) => Deed::List,
        ("get" | "head", _) => Deed::Get,
        ("delete", _) => Deed::Delete,
        ("patch", _) => Deed::Update,
        (_, Some(Some(deed))) => deed,
        (_, Some(None)) => Deed::Other,
        ("put", None) => Deed::Update,
        (_, None) if is_for_one => Deed::Update,
        (_, None) if singular(&noun) == noun && path.contains('}') => Deed::Other,
        (_, None) => Deed::Create,
    };
    let is_telling = is_telling(&summary);
    // `/releases/latest` is about releases.
    let follows_fixed_step = path.trim_end_matches('/').rsplit('/').take(2).all(|step| !step.contains('{'));
    let is_a_view =
        follows_fixed_step && singular(&noun) == noun && steps.last().is_some_and(|step| singular(step) != *step);
    let title = match is_telling && summary.chars().count() <= MAX_TITLE_CHARS && !summary.contains('/') {
        true => summary.clone(),
        false => made_title(deed, &noun, steps.last(), is_a_view),
    };
    let words = [path, &areas.join(" "), &summary].map(|text| words_of(&title_from(text))).concat();
    let is_plumbing = operation["deprecated"] == true
        || words.iter().any(|word| is_one_of(word, PLUMBING))
        || (method == "put" && entry.item.get("patch").is_some());
    let purpose = Purpose {
        name: Purpose::name_from(&title),
        summary: if is_telling { summary } else { title.clone() },
        deed,
        noun: singular(&noun),
        context: steps.iter().map(|step| singular(step)).collect(),
        prominence: if is_plumbing { Prominence::Plumbing } else { Prominence::Everyday },
        areas,
        ..Purpose::default()
    };
    (purpose, title)
}

/// Whether a summary says more than its method does.
pub(super) fn is_telling(summary: &str) -> bool {
    words_of(summary).iter().any(|word| deed_of(&singular(word)).is_none() && !is_one_of(word, EMPTY_WORDS))
}

/// Adds to each title that several tools have what their things belong to: "Delete a hook (org)".
pub(super) fn tell_apart(tools: &mut [Tool]) {
    let mut uses = HashMap::<String, usize>::new();
    tools.iter().for_each(|tool| *uses.entry(tool.title.to_lowercase()).or_default() += 1);
    for tool in tools.iter_mut().filter(|tool| uses[&tool.title.to_lowercase()] > 1) {
        let Some(purpose) = &tool.purpose else { continue };
        let said: Vec<_> = words_of(&tool.title).iter().map(|word| singular(word)).collect();
        let is_unsaid = |step: &&String| !step.is_empty() && !words_of(step).iter().all(|word| said.contains(word));
        let unsaid: Vec<_> = purpose.context.iter().chain([&purpose.noun]).filter(is_unsaid).cloned().collect();
        if !unsaid.is_empty() {
            tool.title = format!("{} ({})", tool.title, unsaid.join(", "));
        }
    }
}

/// The fixed steps of a path, as words in lower case.
pub(super) fn steps_of(path: &str) -> Vec<String> {
    let is_version = |step: &str| step.trim_start_matches('v').starts_with(|letter: char| letter.is_ascii_digit());
    let fixed = path.split(['/', '#']).filter(|step| !step.contains('{') && !is_version(step));
    let steps = fixed.map(|step| words_of(&title_from(step.trim_end_matches(".json"))).join(" "));
    steps.filter(|step| !step.is_empty() && !is_one_of(step, EMPTY_STEPS)).collect()
}

fn deed_of(verb: &str) -> Option<Deed> {
    DEEDS.iter().find(|(_, verbs)| is_one_of(verb, verbs)).map(|(deed, _)| *deed)
}

/// "Get a blob" from "gets a blob".
fn as_an_order(summary: &str) -> String {
    let (first, rest) = summary.split_once(' ').unwrap_or((summary, ""));
    let verb = singular(&first.to_lowercase());
    upper_first(if deed_of(&verb).is_some() { format!("{verb} {rest}") } else { summary.to_owned() }.trim_end())
}

fn first_sentence(text: &str) -> Option<&str> {
    let line = text.lines().map(str::trim).find(|line| !line.is_empty())?;
    Some(line.split(". ").next().unwrap_or(line).trim_end_matches('.'))
}

fn made_title(deed: Deed, noun: &str, owner: Option<&String>, is_a_view: bool) -> String {
    let (one, owner) = (singular(noun), owner.map_or("", String::as_str));
    let title = match deed {
        Deed::List if is_a_view => format!("list {noun} {owner}"),
        Deed::Get if is_a_view => format!("get {noun} {}", singular(owner)),
        Deed::List => format!("list {noun}"),
        Deed::Get => format!("get {one}"),
        Deed::Create => format!("create {one}"),
        Deed::Update => format!("update {one}"),
        Deed::Delete => format!("delete {one}"),
        // The last step of its path is the verb.
        Deed::Other => format!("{noun} {}", singular(owner)),
    };
    upper_first(&shortened(&title, MAX_TITLE_CHARS))
}
