//! Files: what is known of one, and what a parameter allows. Their bytes never come into this crate.
//!
//! A user or a caller gives a file by its id, and a call holds that id. An action's arguments hold a [`FileInfo`] in its
//! place, as a JSON object. So templates can read `receipt.name`, and records and outcomes can name the file.

mod access;
mod media_type;
mod name;
mod rules;

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use access::{Access, Reader};
pub use media_type::{ANY_BYTES, BYTES_THAT_TELL_THE_TYPE, is_file_reply, media_type_of, usual_extension};
pub use name::{content_disposition, name_in_content_disposition, safe_name};
pub use rules::FileRules;
pub(crate) use rules::{KEYWORD, Refusal, holds_files, with_files};

/// Every file's id starts with this, so that one can be told from other text.
pub const ID_PREFIX: &str = "file_";
/// How many letters and digits follow the prefix.
pub const ID_LETTERS: usize = 16;

/// What is known of a stored file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FileInfo {
    /// The value to give for a parameter of `type: file`. It is no credential.
    pub id: String,
    /// Its name, with no folder.
    pub name: String,
    /// Its media type, such as `application/pdf`.
    #[serde(rename = "type")]
    pub media_type: String,
    /// In bytes.
    pub size: u64,
    /// The hash of its bytes, in hexadecimal.
    pub sha256: String,
}

impl FileInfo {
    /// The file that `value` describes, if it describes one.
    pub fn of(value: &Value) -> Option<Self> {
        value.get("id")?.as_str().filter(|id| is_id(id))?;
        Self::deserialize(value).ok()
    }

    /// Every file that `value` describes, however deep.
    pub fn all_in(value: &Value) -> Vec<Self> {
        match value {
            Value::Array(items) => items.iter().flat_map(Self::all_in).collect(),
            Value::Object(members) => match Self::of(value) {
                Some(file) => vec![file],
                None => members.values().flat_map(Self::all_in).collect(),
            },
            _ => Vec::new(),
        }
    }
}

impl From<&FileInfo> for Value {
    fn from(file: &FileInfo) -> Self {
        serde_json::json!(file)
    }
}

/// As people are shown it: `taxi.pdf (48.2 kB)`.
impl fmt::Display for FileInfo {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} ({})", self.name, size_in_words(self.size))
    }
}

/// A number of bytes for people: `10 MB`, `48.2 kB`.
pub fn size_in_words(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().si().to_string().replace(".0 ", " ")
}

/// The bytes in a size such as `10MB`, `512 KiB` or `2000`.
pub fn parse_size(text: &str) -> Option<u64> {
    text.trim().parse::<bytesize::ByteSize>().ok().map(|size| size.as_u64()).filter(|bytes| *bytes > 0)
}

/// Whether `text` has the form of a file's id.
pub fn is_id(text: &str) -> bool {
    let is_random = |rest: &str| rest.len() == ID_LETTERS && rest.bytes().all(|byte| byte.is_ascii_alphanumeric());
    text.strip_prefix(ID_PREFIX).is_some_and(is_random)
}

/// The ids that stand in `text` as words of their own.
pub fn ids_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| is_id(word))
}

/// Whether `text` is one or more ids, and no other word.
pub fn is_only_ids(text: &str) -> bool {
    let mut parts = text.split([' ', ',', ';', '\n']).map(str::trim).filter(|part| !part.is_empty()).peekable();
    parts.peek().is_some() && parts.all(is_id)
}

/// Each file in `value` as people are shown it. None unless it is one file, or a list of nothing but files.
pub fn in_words(value: &Value) -> Option<String> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let files: Vec<_> = items.iter().map(|item| Some(FileInfo::of(item)?.to_string())).collect::<Option<_>>()?;
    (!files.is_empty()).then(|| files.join(", "))
}

/// `value` for showing to people, with each of `files` described where its id stands.
pub fn described(value: &Value, files: &[FileInfo]) -> Value {
    match value {
        Value::String(id) => files.iter().find(|file| file.id == *id).map_or_else(|| value.clone(), Value::from),
        Value::Array(items) => items.iter().map(|item| described(item, files)).collect(),
        Value::Object(members) => members.iter().map(|(key, member)| (key.clone(), described(member, files))).collect(),
        _ => value.clone(),
    }
}

/// `value`, with each file that it describes as its id, which is how its schema has it.
pub(crate) fn by_id(value: &Value) -> Value {
    match (value, FileInfo::of(value)) {
        (_, Some(file)) => file.id.into(),
        (Value::Array(items), None) => items.iter().map(by_id).collect(),
        (Value::Object(members), None) => members.iter().map(|(key, member)| (key.clone(), by_id(member))).collect(),
        (other, None) => other.clone(),
    }
}

/// Gives every file in `value` the same id. Two uploads of one file then make the same request.
pub(crate) fn blank_out_ids(value: &mut Value) {
    if FileInfo::of(value).is_some() {
        value["id"] = format!("{ID_PREFIX}{}", "0".repeat(ID_LETTERS)).into();
        return;
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(blank_out_ids),
        Value::Object(members) => members.values_mut().for_each(blank_out_ids),
        _ => {}
    }
}
