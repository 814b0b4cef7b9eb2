//! YAML or JSON text as data, with the place of every key and value.

use std::collections::HashMap;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use serde_saphyr::{DuplicateKeyPolicy, Location, Spanned};

use super::faults::{Pointer, Report};

/// The largest toolset file, and the most text that its aliases may expand to.
const MAX_BYTES: usize = 8 << 20;
/// How deeply lists and mappings may nest.
const MAX_DEPTH: usize = 32;
/// How many keys and values a file may have once its aliases are expanded.
const MAX_NODES: usize = 250_000;

pub(super) type Places = HashMap<Pointer, Place>;

/// Where a value is in the text.
#[derive(Clone)]
pub(super) struct Place {
    pub key: Option<Range<usize>>,
    pub value: Range<usize>,
    pub is_scalar: bool,
    /// The text of a number or boolean, for where a string was meant.
    pub spelling: Option<String>,
}

enum Node {
    Scalar(Value),
    List(Vec<Spanned<Node>>),
    Mapping(Vec<(Spanned<String>, Spanned<Node>)>),
}

/// The data in `text`, or None if it isn't YAML.
pub(super) fn read(text: &str, report: &mut Report) -> Option<Value> {
    let root = Pointer::default();
    if text.len() > MAX_BYTES {
        report.fault(&root, format!("a toolset file can have at most {} MiB", MAX_BYTES >> 20));
        return None;
    }
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! { max_depth: MAX_DEPTH, max_nodes: MAX_NODES, max_total_scalar_bytes: MAX_BYTES },
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        strict_booleans: true,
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
    let message = match error.budget_breach() {
        Some(_) => format!("the file nests deeper than {MAX_DEPTH} levels, or is too large with its aliases expanded"),
        None => format!("this is not valid YAML: {said}"),
    };
    let fault = report.fault(&Pointer::default(), message);
    let Some(location) = error.location() else { return };
    let start = text.char_indices().nth(location.span().offset() as usize).map_or(text.len(), |(start, _)| start);
    fault.on_bytes(start..start + 1);
    let line = text.lines().nth((location.line() as usize).saturating_sub(1)).unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    if indent.chars().any(|letter| letter != ' ') {
        fault.help("indent with plain spaces, not tabs or no-break spaces");
    } else if line.contains(": {{") || line.contains(": {%") || line.matches(": ").count() > 1 {
        fault.help("put text in quotes if it starts with `{` or holds `: `");
    }
}

fn bytes(location: &Location) -> Range<usize> {
    let start = location.span().byte_offset().unwrap_or(0) as usize;
    start..start + location.span().byte_len().unwrap_or(0) as usize
}

fn to_value(node: Spanned<Node>, key: Option<Range<usize>>, at: &Pointer, text: &str, report: &mut Report) -> Value {
    let span = bytes(&node.defined);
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
                let (at, span) = (at.join(&key.value), bytes(&key.defined));
                if mapping.contains_key(&key.value) {
                    report
                        .fault(&at, format!("`{}` is given twice", key.value))
                        .on_bytes(span)
                        .help("keep one of them");
                } else {
                    mapping.insert(key.value, to_value(value, Some(span), &at, text, report));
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
