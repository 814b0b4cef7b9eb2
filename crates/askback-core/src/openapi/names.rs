//! Names that clients and models accept, made from whatever a document has.

use std::collections::{HashMap, HashSet};

use crate::toolset::MAX_NAME_BYTES;

/// A name for each operation, given its `operationId` if it has one, its method and its path.
pub(super) fn of_tools<'a>(
    operations: impl Iterator<Item = (Option<&'a str>, &'a str, &'a str)> + Clone,
) -> Vec<String> {
    // An id that is already a name is not lost to an earlier one that only becomes it.
    let mut reserved: HashSet<_> = operations.clone().filter_map(|(id, ..)| id).collect();
    let (mut taken, mut numbers) = (HashSet::new(), Numbers::default());
    let name = |(id, method, path): (Option<&str>, &str, &str)| {
        let made = id.and_then(|id| valid(id, "_-.")).or_else(|| valid(&format!("{method} {path}"), "_-"));
        let made = made.unwrap_or_default();
        if id == Some(&made) {
            reserved.remove(made.as_str());
        }
        let name = numbers.unique(&made, |name| taken.contains(name) || reserved.contains(name));
        taken.insert(name.clone());
        name
    };
    operations.map(name).collect()
}

/// `text` with one `_` for each run of characters that are not ASCII letters, digits or `marks`.
pub(super) fn valid(text: &str, marks: &str) -> Option<String> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !marks.contains(letter));
    let mut name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    name.truncate(MAX_NAME_BYTES);
    Some(name).filter(|name| !name.is_empty())
}

/// The last number that each name was given, so that its thousandth use does not try them all again.
#[derive(Default)]
pub(super) struct Numbers(HashMap<String, usize>);

impl Numbers {
    /// A valid name, with the next number after it that makes it free.
    pub fn unique(&mut self, name: &str, is_taken: impl Fn(&str) -> bool) -> String {
        if !is_taken(name) {
            return name.to_owned();
        }
        let last = self.0.entry(name.to_owned()).or_insert(1);
        let numbered = (*last + 1..=usize::MAX).map(|number| {
            *last = number;
            let end = format!("_{number}");
            format!("{}{end}", &name[..name.len().min(MAX_NAME_BYTES - end.len())])
        });
        { numbered }.find(|name| !is_taken(name)).unwrap_or_default()
    }
}
