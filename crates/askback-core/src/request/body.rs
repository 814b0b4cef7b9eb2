//! A request's body and query, built as data so that no value needs escaping by hand.

use serde_json::{Map, Value};

use super::text::{Compiler, Text};
use super::{Body, RequestError, files, pairs};
use crate::declaration::{Method, Pointer, Request, require_quotes};
use crate::file::FileInfo;
use crate::template::{Scope, text_of};

const FORM: &str = "application/x-www-form-urlencoded";
const MULTIPART: &str = "multipart/form-data";
const JSON: &str = "application/json";
const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

/// What a request carries, and how it is written.
pub(super) struct Payload {
    /// Without it, the arguments that have no other place are sent.
    pub declared: Option<Tree>,
    encoding: Encoding,
    /// The tool has a parameter that takes files.
    takes_files: bool,
}

#[derive(PartialEq)]
enum Encoding {
    Query,
    Json,
    Form,
    Multipart,
    /// Text or a file as it is, and anything else as JSON.
    Plain,
}

/// Data whose texts are templates.
pub(super) enum Tree {
    Fixed(Value),
    /// A key of a query or a form that is declared with no value.
    Omitted,
    Text(Text),
    List(Vec<Tree>),
    Mapping(Vec<(String, Tree)>),
}

impl Payload {
    pub fn compile(request: &Request, content_type: Option<String>, at: &Pointer, compiler: &mut Compiler) -> Self {
        let media = content_type.as_deref();
        let (is_json, is_form) = (media.is_some_and(|media| media.ends_with("json")), media == Some(FORM));
        let (is_multipart, takes_files) = (media == Some(MULTIPART), !compiler.names.files.is_empty());
        let declared = request.body.as_ref().map(|body| Tree::compile(body, is_form || is_multipart, at, compiler));
        let encoding = match (&declared, request.method) {
            (None, Some(Method::Get | Method::Head | Method::Delete)) => Encoding::Query,
            (Some(_), Some(Method::Get | Method::Head)) => {
                compiler.report.fault(at, "a GET or HEAD request has no body").on_key().help("use `query`");
                Encoding::Plain
            }
            (Some(Tree::Text(text)), _) if text.is_fixed() && text.environment.is_empty() => Encoding::Plain,
            (Some(Tree::Text(text)), _) if !text.template.is_lone() => {
                let source = request.body.as_ref().and_then(Value::as_str).unwrap_or_default().trim_start();
                let is_markup =
                    source.starts_with(['{', '[', '<']) && !source.starts_with("{{") && !source.starts_with("{%");
                if media.map_or(is_markup, |media| !matches!(media, "text/plain" | "text/markdown")) {
                    let fault = compiler.report.fault(at, "a value could break out of its place in this text");
                    fault.help("write the body as a mapping, or send it with `Content-Type: text/plain`");
                }
                Encoding::Plain
            }
            (None | Some(Tree::Mapping(_)), _) if is_multipart => Encoding::Multipart,
            (None, _) if takes_files && media.is_none() => Encoding::Multipart,
            _ if is_json => Encoding::Json,
            _ if is_form => Encoding::Form,
            (Some(Tree::Text(_)), _) => Encoding::Plain,
            _ => {
                if let Some(media) = media {
                    compiler.report.fault(at, format!("data can be sent as JSON or as a form, but not as `{media}`"));
                }
                Encoding::Json
            }
        };
        if let Some(file) =
            compiler.names.files.first().filter(|_| matches!(encoding, Encoding::Query | Encoding::Form))
        {
            let fault =
                compiler.report.fault(at, format!("`{file}` takes a file, which a query or a form can't carry"));
            fault.help("send it with POST or PUT, and leave out `body` and `Content-Type` for multipart");
        }
        Self { declared, encoding, takes_files }
    }

    /// Its `Content-Type` must name its boundary, so a declared one won't do.
    pub fn is_multipart(&self) -> bool {
        self.encoding == Encoding::Multipart
    }

    /// The arguments that have no other place go in the query.
    pub fn is_query(&self) -> bool {
        self.encoding == Encoding::Query
    }

    /// The body, if there is one, with the `Content-Type` that it needs.
    pub fn fill(
        &self,
        scope: &Scope,
        rest: Map<String, Value>,
    ) -> Result<Option<(Option<String>, Body)>, RequestError> {
        let value = match &self.declared {
            Some(tree) => tree.fill(scope)?,
            None => (!self.is_query()).then_some(Value::Object(rest)),
        };
        Ok(value.map(|value| self.encode(value)))
    }

    fn encode(&self, value: Value) -> (Option<String>, Body) {
        let (media_type, body) = match (&self.encoding, FileInfo::of(&value).filter(|_| self.takes_files)) {
            (Encoding::Form, _) => (FORM.to_owned(), form(pairs(&value))),
            (Encoding::Multipart, _) => {
                let members = value.as_object().into_iter().flatten();
                files::multipart(members.flat_map(|(name, member)| files::parts_of(name, member)).collect())
            }
            (Encoding::Plain, Some(file)) => files::raw(file),
            (Encoding::Plain, _) if !value.is_object() && !value.is_array() => {
                (PLAIN_TEXT.to_owned(), Body::Text(text_of(&value)))
            }
            _ if self.takes_files => (JSON.to_owned(), files::json(value)),
            _ => return (None, Body::Json(value)),
        };
        (Some(media_type), body)
    }
}

pub(super) fn form(pairs: Vec<(String, String)>) -> Body {
    Body::Text(url::form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish())
}

impl Tree {
    /// With `is_text`, numbers keep their spelling: `version: 1.10` in a query is not 1.1. JSON tells text from
    /// numbers, so there the author has to say which is meant.
    fn compile(value: &Value, is_text: bool, at: &Pointer, compiler: &mut Compiler) -> Self {
        match value {
            Value::String(source) => compiler.text(source, at).map_or(Self::Fixed(Value::Null), Self::Text),
            Value::Array(items) => {
                let item = |(index, item)| Self::compile(item, is_text, &at.join(index), compiler);
                Self::List(items.iter().enumerate().map(item).collect())
            }
            Value::Object(entries) => Self::mapping(entries.iter(), is_text, at, compiler),
            Value::Null if is_text => Self::Omitted,
            _ if is_text => Self::Fixed(compiler.report.spelling(at, value).into()),
            _ => {
                require_quotes(value, at, compiler.report);
                Self::Fixed(value.clone())
            }
        }
    }

    pub fn mapping<'a>(
        entries: impl Iterator<Item = (&'a String, &'a Value)>,
        is_text: bool,
        at: &Pointer,
        compiler: &mut Compiler,
    ) -> Self {
        let entry = |(key, value): (&String, _)| {
            let at = at.join(key);
            if ["{{", "{%", "${"].iter().any(|opening| key.contains(opening)) {
                compiler.report.fault(&at, "a key can't be a template").on_key();
            }
            (key.clone(), Self::compile(value, is_text, &at, compiler))
        };
        Self::Mapping(entries.map(entry).collect())
    }

    pub fn has_key(&self, key: &str) -> bool {
        matches!(self, Self::Mapping(entries) if entries.iter().any(|(own, _)| own == key))
    }

    /// Its value, without the keys and items whose values are absent.
    pub fn fill(&self, scope: &Scope) -> Result<Option<Value>, RequestError> {
        match self {
            Self::Fixed(value) => Ok(Some(value.clone())),
            Self::Omitted => Ok(None),
            Self::Text(text) => text.fill(scope),
            Self::List(items) => {
                items.iter().filter_map(|item| item.fill(scope).transpose()).collect::<Result<_, _>>().map(Some)
            }
            Self::Mapping(entries) => entries
                .iter()
                .filter_map(|(key, tree)| Some(tree.fill(scope).transpose()?.map(|value| (key.clone(), value))))
                .collect::<Result<_, _>>()
                .map(|entries| Some(Value::Object(entries))),
        }
    }
}
