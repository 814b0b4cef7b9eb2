//! A file's faults: gathered by their place in its data, and shown by their place in its text.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::LoadOptions;
use super::yaml::Places;
use crate::{template::TemplateError, text::did_you_mean};

/// More than anyone reads. The rest are counted.
const MAX_SHOWN: usize = 100;

/// Everything that is wrong with a toolset, in the order of its file.
#[derive(Clone)]
pub struct Faults {
    file_name: String,
    text: String,
    faults: Vec<Fault>,
}

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    message: String,
    help: Option<String>,
    at: Pointer,
    focus: Focus,
    span: Option<Range<usize>>,
}

#[derive(Clone, Debug)]
enum Focus {
    Value,
    Key,
    Excerpt(String),
}

/// A place in a toolset's data: `/tools/0/name`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pointer(String);

/// Collects faults while a toolset is read.
#[derive(Default)]
pub(crate) struct Report {
    /// What the toolset is being loaded with.
    pub(crate) options: LoadOptions,
    pub(crate) places: Places,
    faults: Vec<Fault>,
    /// Places whose data was dropped. What follows from that is no fault of the author's.
    dropped: HashSet<String>,
    /// Stands in for a fault that is not reported, so that callers needn't care.
    unreported: Option<Fault>,
}

impl Pointer {
    pub(crate) fn join(&self, step: impl ToString) -> Self {
        Self(format!("{}/{}", self.0, step.to_string().replace('~', "~0").replace('/', "~1")))
    }

    /// Itself, then each place that holds it.
    fn ancestors(&self) -> impl Iterator<Item = &str> {
        std::iter::successors(Some(self.0.as_str()), |path| path.rsplit_once('/').map(|(parent, _)| parent))
    }
}

impl Fault {
    pub(crate) fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help.get_or_insert(help.into());
        self
    }

    /// Helps with the nearest of `known`, if one is near. The first help given is kept.
    pub(crate) fn suggest<'a>(&mut self, word: &str, known: impl IntoIterator<Item = &'a str>) -> &mut Self {
        self.help = self.help.take().or_else(|| did_you_mean(word, known));
        self
    }

    /// Points at the key, not its value.
    pub(crate) fn on_key(&mut self) -> &mut Self {
        self.focus = Focus::Key;
        self
    }

    /// Points at these words within the value.
    pub(crate) fn on(&mut self, excerpt: &str) -> &mut Self {
        self.focus = Focus::Excerpt(excerpt.to_owned());
        self
    }

    pub(crate) fn on_bytes(&mut self, span: Range<usize>) -> &mut Self {
        self.span = Some(span);
        self
    }

    fn locate(&self, places: &Places, text: &str) -> Option<Range<usize>> {
        let place = self.at.ancestors().find_map(|path| places.get(&Pointer(path.to_owned())))?;
        let key = || place.key.clone().unwrap_or(place.value.clone());
        Some(match &self.focus {
            Focus::Excerpt(excerpt) => match text.get(place.value.clone()).and_then(|value| find(value, excerpt)) {
                Some(start) => place.value.start + start..place.value.start + start + excerpt.len(),
                None => place.value.clone(),
            },
            Focus::Value if place.is_scalar && !place.value.is_empty() => place.value.clone(),
            Focus::Key | Focus::Value => key(),
        })
    }
}

impl Report {
    pub(crate) fn new(options: LoadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    pub(crate) fn fault(&mut self, at: &Pointer, message: impl Into<String>) -> &mut Fault {
        let fault = Fault { message: message.into(), help: None, at: at.clone(), focus: Focus::Value, span: None };
        if at.ancestors().any(|path| self.dropped.contains(path)) {
            return self.unreported.insert(fault);
        }
        self.faults.push_mut(fault)
    }

    /// What compiled, or a fault at `at`.
    pub(crate) fn compiled<T>(&mut self, at: &Pointer, result: Result<T, TemplateError>) -> Option<T> {
        let failed = |error: TemplateError| {
            let fault = self.fault(at, error.to_string());
            fault.focus = error.excerpt.map_or(Focus::Value, Focus::Excerpt);
            fault.help = error.help;
        };
        result.map_err(failed).ok()
    }

    /// Reports nothing more at or under `at`.
    pub(crate) fn drop_place(&mut self, at: &Pointer) {
        self.dropped.insert(at.0.clone());
    }

    pub(crate) fn is_dropped(&self, at: &Pointer) -> bool {
        self.dropped.contains(&at.0)
    }

    /// A number or boolean as the file spells it: `1.10`, `007`, `True`.
    pub(crate) fn spelling(&self, at: &Pointer, value: &serde_json::Value) -> String {
        self.places.get(at).and_then(|place| place.spelling.clone()).unwrap_or_else(|| value.to_string())
    }

    /// `built`, unless anything was reported.
    pub(crate) fn finish<T>(mut self, file_name: &str, text: &str, built: Option<T>) -> Result<T, Faults> {
        if let Some(built) = built.filter(|_| self.faults.is_empty()) {
            return Ok(built);
        }
        for fault in &mut self.faults {
            let span = fault.span.take().or_else(|| fault.locate(&self.places, text));
            fault.span = span.map(|span| text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end));
        }
        self.faults.sort_by_key(|fault| fault.span.as_ref().map(|span| span.start));
        // An alias repeats the faults of its anchor.
        self.faults.dedup_by(|a, b| a.span.is_some() && a.span == b.span && a.message == b.message);
        Err(Faults { file_name: file_name.to_owned(), text: text.to_owned(), faults: self.faults })
    }
}

impl Faults {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.faults.len()
    }

    /// What `Display` gives, with ANSI colours.
    pub fn coloured(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let one = |fault: &Fault| {
            let group = Group::with_title(Level::ERROR.primary_title(&fault.message));
            let group = match fault.span.clone() {
                Some(span) => group.element(
                    Snippet::source(&self.text).path(&self.file_name).annotation(AnnotationKind::Primary.span(span)),
                ),
                None => group.element(Level::NOTE.message(format!("in {}{}", self.file_name, fault.at.0))),
            };
            renderer.render(&[group.elements(fault.help.iter().map(|help| Level::HELP.message(help)))])
        };
        let mut shown: Vec<_> = self.faults.iter().take(MAX_SHOWN).map(one).collect();
        if self.count() > MAX_SHOWN {
            shown.push(format!("and {} more", self.count() - MAX_SHOWN));
        }
        shown.join("\n\n")
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl fmt::Debug for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Faults {}

/// Where `excerpt` stands as whole words, by preference between Jinja's braces.
fn find(text: &str, excerpt: &str) -> Option<usize> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut whole = text
        .match_indices(excerpt)
        .map(|(start, _)| start)
        .filter(|&start| !text[..start].ends_with(is_word) && !text[start + excerpt.len()..].starts_with(is_word));
    let first = whole.clone().next();
    whole.find(|&start| text[..start].rfind('{') > text[..start].rfind('}')).or(first)
}
