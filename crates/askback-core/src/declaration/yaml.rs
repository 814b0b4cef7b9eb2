//! YAML or JSON text as data, with the place of every key and value.

use std::collections::HashMap;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use serde_saphyr::{DuplicateKeyPolicy, Location, Spanned};

use super::faults::{Pointer, Report};

/// The largest toolset file, and the most text that its aliases may expand to.
pub const MAX_FILE_BYTES: usize = 8 << 20;
/// How deeply lists and mappings may nest.
const MAX_DEPTH: usize = 32;
/// How many keys and values a file may have once its aliases are expanded.
const MAX_NODES: usize = 250_000;

pub(crate) const QUOTE_HELP: &str = "put text in quotes if it starts with `{` or holds `: `";
pub(crate) const NO_BREAK_HELP: &str = "there is a no-break space here: retype the spaces";

pub(crate) type Places = HashMap<Pointer, Place>;

/// Where a value is in the text.
#[derive(Clone)]
pub(crate) struct Place {
    pub key: Option<Range<usize>>,
    pub value: Range<usize>,
    pub is_scalar: bool,
    /// The text of a number or boolean, for where a string was meant.
    pub spelling: Option<String>,
}

enum Node {
    Scalar(Value),
    List(Vec<Spanned<Node>>),
    Mapping(Vec<(Spanned<Node>, Spanned<Node>)>),
}

/// The data in `text`, or None if it isn't YAML.
pub(crate) fn read(text: &str, report: &mut Report) -> Option<Value> {
    let root = Pointer::default();
    if text.len() > MAX_FILE_BYTES {
        report.fault(&root, format!("the file can have at most {} MiB", MAX_FILE_BYTES >> 20));
        return None;
    }
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! { max_depth: MAX_DEPTH, flow_nesting_limit: MAX_DEPTH + 1, max_nodes: MAX_NODES, max_total_scalar_bytes: MAX_FILE_BYTES },
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        reject_unsupported_tags: true,
        with_snippet: false,
    };
    match serde_saphyr::from_str_with_options(text, options) {
        Ok(node) => Some(to_value(node, None, &root, text, report)),
        Err(error) => {
            explain(&error, text, report);
            None
        }
    }
}

fn explain(error: &serde_saphyr::Error, text: &str, report: &mut Report) {
    let said = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
    let said = said.rsplit_once(" at line ").map_or(said.as_str(), |(what, _)| what);
    let message = if error.budget_breach().is_some() || said.contains("recursion limit") {
        format!("the file nests deeper than {MAX_DEPTH} levels, or is too large with its aliases expanded")
    } else if said.contains("single YAML document") {
        "the file must be one YAML document: remove the `---` above".to_owned()
    } else {
        format!("this is not valid YAML: {said}")
    };
    let is_syntax = message.contains("not valid");
    let fault = report.fault(&Pointer::default(), message);
    let Some(location) = error.location() else { return };
    let start = text.char_indices().nth(location.span().offset() as usize).map_or(text.len(), |(start, _)| start);
    fault.on_bytes(start..start + 1);
    let line = text.lines().nth((location.line() as usize).saturating_sub(1)).unwrap_or_default();
    // A line that isn't a key runs on into the next, which is where the parser notices.
    let near = || text.lines().take(location.line() as usize).skip((location.line() as usize).saturating_sub(2));
    let help = if said.contains(" tab") || line.starts_with('\t') {
        "indent with spaces, not tabs"
    } else if line.starts_with("```") {
        "remove the Markdown fence around the file"
    } else if near().any(|line| line.contains('\u{a0}')) {
        NO_BREAK_HELP
    } else if near().any(|line| line.trim_start().starts_with("//")) {
        "a comment starts with `#`"
    } else if line.contains(": {{") || line.contains(": {%") || line.matches(": ").count() > 1 {
        QUOTE_HELP
    } else {
        return;
    };
    if is_syntax {
        fault.help(help);
    }
}

fn bytes(location: &Location) -> Range<usize> {
    let start = location.span().byte_offset().unwrap_or(0) as usize;
    start..start + location.span().byte_len().unwrap_or(0) as usize
}

fn to_value(node: Spanned<Node>, key: Option<Range<usize>>, at: &Pointer, text: &str, report: &mut Report) -> Value {
    let mut span = bytes(&node.defined);
    // A block of text is said to run up to the next key.
    span.end = span.start + text.get(span.clone()).map_or(0, |written| written.trim_end().len());
    let spelling = matches!(node.value, Node::Scalar(Value::Number(_) | Value::Bool(_)))
        .then(|| text.get(span.clone()).map(str::to_owned))
        .flatten();
    let is_scalar = matches!(node.value, Node::Scalar(_));
    report.places.insert(at.clone(), Place { key, value: span, is_scalar, spelling });
    match node.value {
        Node::Scalar(value) => value,
        Node::List(items) => items
            .into_iter()
            .enumerate()
            .map(|(index, item)| to_value(item, None, &at.join(index), text, report))
            .collect(),
        Node::Mapping(entries) => {
            let mut mapping = Map::new();
            for (key, value) in entries {
                let span = bytes(&key.defined);
                let key = match key.value {
                    Node::Scalar(Value::String(key)) => key,
                    Node::Scalar(_) => text.get(span.clone()).unwrap_or_default().to_owned(),
                    // What YAML makes of an unquoted `{{ name }}`.
                    _ => {
                        report.fault(at, "YAML reads this as a mapping").on_bytes(span).help(QUOTE_HELP);
                        report.drop_place(at);
                        continue;
                    }
                };
                let at = at.join(&key);
                if mapping.contains_key(&key) {
                    report.fault(&at, format!("`{key}` is given twice")).on_bytes(span).help("keep one of them");
                } else {
                    mapping.insert(key, to_value(value, Some(span), &at, text, report));
                }
            }
            Value::Object(mapping)
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Node, E> {
            Ok(Node::Scalar(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("text, a number, a list or a mapping")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    /// No JSON number here holds so many digits. Its place keeps its spelling, for where text was meant.
    fn visit_u128<E>(self, value: u128) -> Result<Node, E> {
        Ok(Node::Scalar((value as f64).into()))
    }

    fn visit_i128<E>(self, value: i128) -> Result<Node, E> {
        Ok(Node::Scalar((value as f64).into()))
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Scalar(Value::Null))
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Scalar(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Node::Mapping)
    }
}
