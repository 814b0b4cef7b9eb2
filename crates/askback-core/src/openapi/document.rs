//! An OpenAPI document with the files that it refers to, and the way from a `$ref` to its target.

use std::collections::{BTreeSet, HashMap};

use serde::de::DeserializeSeed;
use serde_json::Value;
use serde_saphyr::DuplicateKeyPolicy;
use url::Url;

use super::spelling::{self, Respelling, Syntax};
use crate::references::at_fragment;
use crate::template::text_of;

/// The most text that a document and its files may have together.
pub const MAX_BYTES: usize = 64 << 20;
/// How many keys and values a YAML file may have once its aliases are expanded.
const MAX_NODES: usize = 5_000_000;
/// How deeply a YAML file may nest.
const MAX_DEPTH: usize = 64;
/// How many references may lead one to another.
const MAX_HOPS: usize = 32;

/// Why a document can't be used at all.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct DocumentError(String);

/// A parsed document. Give it each file that [`Self::next_file`] names before importing it.
pub struct Document {
    pub(super) location: Url,
    pub(super) root: Value,
    /// By URL: the file, or why it could not be had.
    files: HashMap<String, Result<Value, String>>,
    wanted: BTreeSet<Url>,
    /// The length of its text and its files'.
    pub(super) bytes: usize,
}

impl Document {
    /// Parses JSON or YAML that was read from `location`, a `file:` URL if it is on disk.
    pub fn parse(location: Url, text: &str) -> Result<Self, DocumentError> {
        let mut root = read(text).map_err(DocumentError)?;
        let version = text_of(&root["openapi"]);
        let is_known = matches!(version.split('.').take(2).collect::<Vec<_>>()[..], ["3"] | ["3", "0" | "1" | "2"]);
        if version.is_empty() && root.get("swagger").is_none() {
            return Err(DocumentError("this is not an OpenAPI document: it has no `openapi` or `swagger` key".into()));
        } else if !version.is_empty() && !is_known {
            return Err(DocumentError(format!("this is OpenAPI {version}, and askback reads 3.0 to 3.2")));
        }
        let (files, wanted) = Default::default();
        let mut document = Self { location, root: Value::Null, files, wanted, bytes: text.len() };
        document.anchor(&mut root, &document.location.clone());
        document.root = root;
        document.upgrade_when_whole();
        Ok(document)
    }

    fn upgrade_when_whole(&mut self) {
        if self.wanted.is_empty() && self.root.get("openapi").is_none() {
            self.upgrade_swagger();
            self.root["openapi"] = "3.0.0".into();
        }
    }

    /// Whether it says all that `other` does, and no more.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.location == other.location && self.root == other.root && self.files == other.files
    }

    /// A file that is referred to and not yet added. It is in the document's folder, or below it.
    pub fn next_file(&self) -> Option<Url> {
        self.wanted.first().cloned()
    }

    /// Adds a file's text, or the reason why there is none. That only matters to the operations that need it.
    pub fn add_file(&mut self, location: &Url, text: Result<String, String>) {
        self.bytes += text.as_ref().map_or(0, String::len);
        let mut file = text.and_then(|text| read(&text));
        if let Ok(file) = &mut file {
            self.anchor(file, location);
        }
        self.wanted.remove(location);
        self.files.insert(location.to_string(), file);
        self.upgrade_when_whole();
    }

    /// The name that the document gives its service.
    pub fn title(&self) -> Option<&str> {
        self.root["info"]["title"].as_str()
    }

    /// Makes each reference in a file mean the same from anywhere, and notes the files that they need.
    fn anchor(&mut self, value: &mut Value, file: &Url) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.anchor(item, file)),
            Value::Object(entries) => entries.iter_mut().for_each(|(key, value)| match value {
                Value::String(reference) if key == "$ref" => self.anchor_one(reference, file),
                _ => self.anchor(value, file),
            }),
            _ => {}
        }
    }

    fn anchor_one(&mut self, reference: &mut String, file: &Url) {
        let (path, pointer) = reference.split_once('#').unwrap_or((reference, ""));
        if path.is_empty() && *file == self.location {
            return;
        }
        let (Ok(target), Ok(folder)) = (file.join(path), self.location.join(".")) else { return };
        // An escaped slash would be a step of its own once it is a path on disk.
        let is_beside = target.as_str().strip_prefix(folder.as_str()).map(str::to_lowercase);
        if target == self.location {
            *reference = format!("#{pointer}");
        } else if is_beside.is_some_and(|rest| !rest.contains("%2f") && !rest.contains("%5c")) {
            *reference = format!("{target}#{pointer}");
            if !self.files.contains_key(target.as_str()) {
                self.wanted.insert(target);
            }
        }
    }

    /// What one reference points at.
    pub(super) fn target(&self, reference: &str) -> Result<&Value, String> {
        let (path, pointer) = reference.split_once('#').unwrap_or((reference, ""));
        let name = || self.location.make_relative(&Url::parse(path).ok()?).filter(|_| self.files.contains_key(path));
        let name = || name().unwrap_or_else(|| path.to_owned());
        let file = match self.files.get(path) {
            _ if path.is_empty() => &self.root,
            Some(Ok(file)) => file,
            Some(Err(reason)) => return Err(format!("it refers to `{}`: {reason}", name())),
            None => return Err(format!("it refers to `{}`, which is outside the document's folder", name())),
        };
        let found = at_fragment(file, pointer);
        found.ok_or_else(|| format!("it refers to `{}#{pointer}`, which is not there", name()))
    }

    /// `value` itself, or what its references lead to.
    pub(super) fn follow<'a>(&'a self, mut value: &'a Value) -> Result<&'a Value, String> {
        for _ in 0..MAX_HOPS {
            let Some(reference) = value["$ref"].as_str() else { return Ok(value) };
            value = self.target(reference)?;
        }
        Err("its references go round in a circle".into())
    }
}

fn read(text: &str) -> Result<Value, String> {
    let text = text.trim_start_matches('\u{feff}');
    match text.trim_start().chars().next() {
        Some('<') => Err("this is a web page or XML, not JSON or YAML".into()),
        Some('{') if crate::nesting::Nesting::of(text.as_bytes()).nodes > MAX_NODES => {
            Err(format!("it has more than {MAX_NODES} keys and values"))
        }
        Some('{') => read_json(text).map_err(|error| format!("this is not valid JSON: {error}")),
        _ => read_yaml(text),
    }
}

fn read_json(text: &str) -> serde_json::Result<Value> {
    let mut value = serde_json::from_str(text)?;
    // A repeated key can make the second reading fail, which then only leaves some spellings as they were.
    if spelling::is_lost_in(&value) {
        Respelling::of(&mut value, Syntax::Json).deserialize(&mut serde_json::Deserializer::from_str(text)).ok();
    }
    Ok(value)
}

fn read_yaml(text: &str) -> Result<Value, String> {
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH, max_nodes: MAX_NODES, max_events: 2 * MAX_NODES, max_total_scalar_bytes: MAX_BYTES,
            enforce_alias_anchor_ratio: false,
        },
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        with_snippet: false,
    };
    let mut value = serde_saphyr::from_str_with_options(text, options.clone()).map_err(|error| {
        let said = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
        match error.budget_breach().is_some() || said.contains("recursion limit") {
            true => format!("it nests deeper than {MAX_DEPTH} levels, or is too large with its aliases expanded"),
            false => format!("this is not valid YAML: {said}"),
        }
    })?;
    if spelling::is_lost_in(&value) {
        let respelling = Respelling::of(&mut value, Syntax::Yaml);
        serde_saphyr::with_deserializer_from_str_with_options(text, options, |text| respelling.deserialize(text)).ok();
    }
    Ok(value)
}
