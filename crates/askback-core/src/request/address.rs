//! A request's URL, whose host and path structure are fixed when it is loaded.

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use url::Url;

use super::RequestError;
use super::text::{Compiler, Text};
use crate::declaration::Pointer;
use crate::template::{Piece, Scope, pieces, text_of};

/// All but RFC 3986's unreserved characters.
const IN_VALUE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// The environment may give several steps of a path, but not end it.
const IN_PATH: &AsciiSet = &CONTROLS.add(b'?').add(b'#');

pub(super) struct Address {
    /// Each value, with the fixed text before it.
    values: Vec<(String, Text)>,
    end: String,
    pub origin: String,
}

#[derive(PartialEq)]
enum Section {
    Host,
    Path,
    Query,
}

/// The section that the next character of a URL would fall in.
fn section(start: &str) -> Section {
    match start.split_once("://") {
        Some((_, rest)) if rest.contains('?') => Section::Query,
        Some((_, rest)) if rest.trim_start_matches(['/', '\\']).contains('/') => Section::Path,
        _ => Section::Host,
    }
}

impl Address {
    pub fn compile(source: &str, at: &Pointer, compiler: &mut Compiler) -> Option<Self> {
        let whole = compiler.text(source.trim(), at)?;
        let Some(pieces) = pieces(&whole.template) else {
            compiler
                .report
                .fault(at, "a URL can't hold `{% blocks %}`")
                .help("use `{{ a if condition else b }}`, or `query`");
            return None;
        };
        // `sample` is the URL so far, with a letter for each value.
        let (mut values, mut fixed, mut sample) = (Vec::new(), String::new(), String::new());
        let mut follows_variable = false;
        for piece in pieces {
            let text = match piece {
                // A base URL works with or without its last slash.
                Piece::Text(text) if std::mem::take(&mut follows_variable) && sample.ends_with('/') => {
                    text.strip_prefix('/').unwrap_or(&text).to_owned()
                }
                Piece::Text(text) => text,
                Piece::Value(template) => match template.reads().iter().find_map(|name| whole.environment.get(name)) {
                    Some(value) => {
                        follows_variable = true;
                        match section(&sample) {
                            Section::Host => text_of(value).trim().to_owned(),
                            Section::Path => utf8_percent_encode(&text_of(value), IN_PATH).to_string(),
                            Section::Query => utf8_percent_encode(&text_of(value), IN_VALUE).to_string(),
                        }
                    }
                    None if section(&sample) == Section::Host => {
                        let fault = compiler.report.fault(at, "a value could change this URL's host");
                        fault.help("values go in the path or query: start with `https://host/` or `${BASE_URL}/`");
                        return None;
                    }
                    None => {
                        let fields = compiler.names.read_by(&template);
                        values.push((std::mem::take(&mut fixed), Text { template, fields, environment: Scope::new() }));
                        sample.push('x');
                        continue;
                    }
                },
            };
            fixed.push_str(&text);
            sample.push_str(&text);
        }
        let problem = match Url::parse(&sample) {
            Ok(url) if url.fragment().is_some() => "what follows `#` would never be sent".to_owned(),
            Ok(url) if matches!(url.scheme(), "http" | "https") => {
                return Some(Self { values, end: fixed, origin: url.origin().ascii_serialization() });
            }
            Ok(_) | Err(url::ParseError::RelativeUrlWithoutBase) => "it must start with http:// or https://".to_owned(),
            Err(error) => error.to_string(),
        };
        let fault = compiler.report.fault(at, format!("this URL can't be used: {problem}"));
        if !whole.environment.is_empty() {
            fault.help("check the environment variables that it reads");
        }
        None
    }

    /// The fields whose values go in its path.
    pub fn names_in_path(&self) -> Vec<&str> {
        let in_path = self.values.iter().take_while(|(before, _)| !before.contains('?'));
        in_path.flat_map(|(_, text)| &text.fields).map(String::as_str).collect()
    }

    /// The fixed text that it ends with. None if it has no values.
    pub fn after_last_value(&self) -> Option<&str> {
        (!self.values.is_empty()).then_some(&self.end)
    }

    pub fn fill(&self, scope: &Scope) -> Result<Url, RequestError> {
        let mut url = String::new();
        let mut in_path = Vec::new();
        for (before, text) in &self.values {
            url.push_str(before);
            let value = text_of(&text.fill(scope)?.unwrap_or_default());
            if section(&url) == Section::Path {
                if let Some((is_bad, reason)) = step_fault(&value) {
                    return Err(text.refuse(scope, is_bad, reason));
                }
                in_path.push((url.len(), text));
            }
            url.push_str(&escape(&value));
        }
        url.push_str(&self.end);
        match in_path.into_iter().find(|(start, _)| is_dots_at(&url, *start)) {
            Some((_, text)) => Err(text.refuse(scope, is_dots, ONLY_DOTS)),
            None => parse(&url),
        }
    }
}

/// A test that a value fails, and the reason to give.
type Rule = (fn(&str) -> bool, &'static str);

pub(super) const ONLY_DOTS: &str = "can't be only dots";
const DOTS_BETWEEN_SLASHES: &str = "can't have only dots, or nothing, before or after a slash";

/// The rule that keeps a value from being a step of a path, if one does.
pub(super) fn step_fault(value: &str) -> Option<Rule> {
    let rules: [Rule; 3] = [
        // Many servers decode `%2F` before they route, and would then take such a part for a step back.
        (|value| value.contains(['/', '\\']) && value.split(['/', '\\']).any(is_no_step), DOTS_BETWEEN_SLASHES),
        (|value| value.trim().is_empty(), "can't be left empty"),
        (super::headers::has_control, super::headers::ONE_LINE),
    ];
    rules.into_iter().find(|(is_bad, _)| is_bad(value))
}

/// The whole step around `start` is looked at, since `.` and `.` side by side make `..` too.
pub(super) fn is_dots_at(url: &str, start: usize) -> bool {
    let step = url[url[..start].rfind('/').map_or(0, |slash| slash + 1)..].split(['/', '?']).next();
    is_dots(&percent_decode_str(step.unwrap_or_default()).decode_utf8_lossy())
}

fn is_no_step(part: &str) -> bool {
    part.trim().is_empty() || is_dots(&percent_decode_str(part).decode_utf8_lossy())
}

fn is_dots(step: &str) -> bool {
    matches!(step.split(';').next().map(str::trim), Some("." | ".."))
}

pub(super) fn escape(value: &str) -> String {
    utf8_percent_encode(value, IN_VALUE).to_string()
}

pub(super) fn parse(url: &str) -> Result<Url, RequestError> {
    Url::parse(url).map_err(|error| RequestError { field: None, message: format!("The URL is not valid: {error}.") })
}
