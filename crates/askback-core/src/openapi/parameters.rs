//! An operation's parameters: those in its path, its query, its headers and its cookies.

use indexmap::IndexMap;
use serde_json::Value;

use super::arguments::Want;
use super::shape::Shape;
use super::{Draft, allowance, entries, list, schemas};
use crate::request::{Slot, Style, is_header_name};
use crate::text::{is_one_of, title_from, words_of};

/// The most that one operation may have outside its body.
const MOST_PARAMETERS: usize = 1000;
/// Headers that belong to the connection or to askback, whatever a document says.
const RESERVED: [&str; 9] = [
    "accept",
    "authorization",
    "connection",
    "content-length",
    "content-type",
    "cookie",
    "host",
    "idempotency-key",
    "transfer-encoding",
];

/// The words in the names of parameters for paging, sorting and shaping a result.
const MECHANICS: &str = "page per size limit offset skip take top cursor token number sort sorting order ordering \
    orderby by direction dir fields include expand embed select pretty opt null position pagination seed max results";

impl<'a> Draft<'_, 'a> {
    pub(super) fn add_parameters(&mut self, path: &str, item: &'a Value, operation: &'a Value) -> Result<(), String> {
        let mut declared = IndexMap::new();
        for parameter in list(&item["parameters"]).iter().chain(list(&operation["parameters"])) {
            let parameter = self.schemas.document.follow(parameter)?;
            self.schemas.allowance.spend(allowance::of_texts(parameter))?;
            let key = parameter["in"].as_str().zip(parameter["name"].as_str());
            declared.insert(key.ok_or("one of its parameters has no `name` or no `in`")?, parameter);
        }
        if declared.len().max(path.matches('{').count()) > MOST_PARAMETERS {
            return Err(format!("it has more than {MOST_PARAMETERS} parameters"));
        }
        // Some documents tell operations apart by a fragment, which is never sent.
        let mut rest = path.split('#').next().unwrap_or(path);
        while let Some((before, (name, after))) =
            rest.split_once('{').and_then(|(before, others)| Some((before, others.split_once('}')?)))
        {
            let slot = self.slot(name, declared.get(&("path", name)).unwrap_or(&&Value::Null), Style::Simple, true)?;
            self.layout.path.push((before.to_owned(), slot));
            rest = after;
        }
        rest.clone_into(&mut self.layout.path_end);
        for ((place, name), parameter) in declared {
            self.add_parameter(place, name, parameter)?;
        }
        Ok(())
    }

    fn add_parameter(&mut self, place: &str, name: &str, parameter: &'a Value) -> Result<(), String> {
        let is_required = parameter["required"] == true;
        let is_among = |slots: &[Slot]| slots.iter().any(|slot| slot.name == name);
        let is_set = RESERVED.into_iter().chain(self.layout.headers.iter().map(|slot| slot.name.as_str()));
        let is_set = { is_set }.any(|other| other.eq_ignore_ascii_case(name)) || self.headers.has(name);
        match place {
            "path" => {}
            "query" if is_among(&self.layout.query) => {}
            "cookie" if is_among(&self.layout.cookies) => {}
            "header" if is_set => {}
            "header" if !is_header_name(name) => {
                return if is_required { Err(format!("`{name}` can't be a header's name")) } else { Ok(()) };
            }
            "header" => {
                let slot = self.slot(name, parameter, Style::Simple, is_required)?;
                self.arguments.fold(&slot.argument);
                self.layout.headers.push(slot);
            }
            "query" | "cookie" => {
                let slot = self.slot(name, parameter, Style::Delimited(','), is_required)?;
                if place == "cookie" || is_mechanical(name) {
                    self.arguments.fold(&slot.argument);
                }
                if place == "query" { &mut self.layout.query } else { &mut self.layout.cookies }.push(slot);
            }
            _ => return Err(format!("its parameter `{name}` is `in: {place}`, which askback does not send")),
        }
        Ok(())
    }

    fn slot(&mut self, name: &str, parameter: &'a Value, usual: Style, is_required: bool) -> Result<Slot, String> {
        let content = entries(&parameter["content"]).next();
        let mut shape = self.schemas.read(&content.map_or(parameter, |(_, media)| media)["schema"])?;
        if shape.types.is_empty() && shape.options.is_empty() && content.is_none() {
            shape.and(Shape::of("string"));
        }
        if let Some(text) = parameter["description"].as_str().filter(|text| !text.trim().is_empty()) {
            shape.keywords.insert("description".into(), schemas::description(text));
        }
        let (style, explode) = match content {
            Some((media_type, _)) if media_type.contains("json") => (Style::Json, false),
            _ => style(parameter, usual),
        };
        let argument = self.arguments.add(name, shape, Want::required_if(is_required));
        Ok(Slot { argument, name: name.to_owned(), style, explode })
    }
}

fn is_mechanical(name: &str) -> bool {
    let words = words_of(&title_from(name));
    let is_ambiguous = matches!(&words[..], [word] if is_one_of(word, "number token position size by direction dir"));
    let is_an_order = words.contains(&"order".to_owned()) && words.contains(&"number".to_owned());
    !is_ambiguous && !is_an_order && words.iter().all(|word| is_one_of(word, MECHANICS))
}

/// The `style` and `explode` of a parameter, or of a form field's encoding.
pub(super) fn style(declared: &Value, usual: Style) -> (Style, bool) {
    let style = match declared["style"].as_str() {
        Some("label") => Style::Label,
        Some("matrix") => Style::Matrix,
        Some("spaceDelimited") => Style::Delimited(' '),
        Some("tabDelimited") => Style::Delimited('\t'),
        Some("pipeDelimited") => Style::Delimited('|'),
        Some("deepObject") => Style::Deep,
        _ => usual,
    };
    (style, declared["explode"].as_bool().unwrap_or(style == Style::Delimited(',')))
}
