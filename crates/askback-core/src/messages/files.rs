//! What a file parameter allows, in words that need no knowledge of media types.

use crate::{
    file::{FileRules, size_in_words},
    language::Language,
    toolset::Field,
};

/// A subtype this short is how people name the format: `pdf`, `jpeg`.
const LONGEST_FORMAT_NAME: usize = 4;

/// Help to show under the field: "PDF, images · At most 10 MB". None if it is no field for files.
pub(crate) fn file_hint(field: &Field, language: Language) -> Option<String> {
    let rules = FileRules::of(&field.schema)?;
    let types = (!rules.accept.is_empty()).then(|| accepted_types(&rules.accept, language));
    let size = rules.max_size.map(|most| language.say("file-at-most", [("limit", &size_in_words(most))]));
    Some(types.into_iter().chain(size).collect::<Vec<_>>().join(" \u{b7} "))
}

/// The entries of an `accept`, as a list.
pub(super) fn accepted_types(accept: &[String], language: Language) -> String {
    accept.iter().map(|entry| type_in_words(entry, language)).collect::<Vec<_>>().join(", ")
}

fn type_in_words(entry: &str, language: Language) -> String {
    match entry.split_once('/') {
        Some((family @ ("image" | "audio" | "video" | "text"), "*")) => language.text(&format!("file-family-{family}")),
        Some((_, format)) if format.len() <= LONGEST_FORMAT_NAME && format != "*" => format.to_uppercase(),
        Some(_) => match mime_guess::get_mime_extensions_str(entry) {
            Some([only_extension]) => only_extension.to_uppercase(),
            _ => entry.to_owned(),
        },
        None => entry.trim_start_matches('.').to_uppercase(),
    }
}
