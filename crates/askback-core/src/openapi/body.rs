//! An operation's request body: which of its media types is sent, and the arguments that fill it.

use serde_json::{Value, json};

use super::arguments::Want;
use super::shape::Shape;
use super::{Draft, entries, parameters, schemas};
use crate::declaration::Method;
use crate::file::{self, FileRules};
use crate::request::{Content, Encoding, Slot, Style};
use crate::text::{is_one_of, title_from, words_of};

/// The last word of a name whose value stays with a thing for good.
const IDENTIFIERS: &str = "id uuid guid uid gid pk sku number isbn";

impl<'a> Draft<'_, 'a> {
    pub(super) fn add_body(&mut self, method: Method, operation: &'a Value) -> Result<(), String> {
        let body = self.schemas.document.follow(&operation["requestBody"])?;
        if entries(&body["content"]).next().is_none() {
            return Ok(());
        }
        if matches!(method, Method::Get | Method::Head) {
            return if body["required"] == true { Err("it needs a body, which GET can't have".into()) } else { Ok(()) };
        }
        let offers = entries(&body["content"]).filter_map(|(name, media)| Some((encoding(name)?, name, media)));
        let Some((encoding, media_type, media)) =
            offers.min_by_key(|(encoding, name, _)| (*encoding, name.contains('*')))
        else {
            self.add_file_body(body);
            return Ok(());
        };
        let mut shape = self.schemas.read(&media["schema"])?;
        // Many documents leave `required` out of a body that is plainly needed.
        let is_required = body["required"].as_bool().unwrap_or(!shape.nullable);
        let media_type = match (media_type.contains('*'), encoding) {
            (true, Encoding::Json) => "application/json",
            (true, _) | (_, Encoding::Text) if media_type.starts_with("text/plain") || media_type.contains('*') => {
                "text/plain; charset=utf-8"
            }
            _ => media_type,
        };
        let mut content = Content {
            media_type: media_type.into(),
            encoding,
            slots: Vec::new(),
            blanks: Vec::new(),
            files: Vec::new(),
            takes_other_keys: false,
            is_required,
        };
        if shape.is_file && matches!(encoding, Encoding::Form | Encoding::Multipart) {
            return Err("its body is a form, and the document doesn't name the field for its file".into());
        } else if shape.is_file {
            self.add_file_body(body);
            return Ok(());
        } else if encoding == Encoding::Text && !shape.is_scalar() {
            return Err(format!("its body is `{media_type}`, and askback writes data only as JSON or as a form"));
        } else if !shape.properties.is_empty() {
            self.add_fields(&mut content, shape, &media["encoding"])?;
        } else {
            if let Some(text) = body["description"].as_str() {
                shape.keywords.insert("description".into(), schemas::description(text));
            }
            // An object with nothing declared in it is as often no body at all.
            let is_needed = is_required && (body["required"] == true || !shape.may_be("object"));
            shape.and(match encoding {
                Encoding::Json => Shape::default(),
                Encoding::Text | Encoding::File => Shape::of("string"),
                Encoding::Form | Encoding::Multipart => Shape::of("object"),
            });
            let argument = self.arguments.add_own("body", shape, Want::required_if(is_needed));
            content.slots.push(Slot { argument, name: String::new(), style: Style::Delimited(','), explode: true });
        }
        self.layout.content = Some(content);
        Ok(())
    }

    /// The whole body is one file, of any of the media types that the operation lists.
    fn add_file_body(&mut self, body: &Value) {
        let media_types: Vec<_> = entries(&body["content"]).map(|(name, _)| name.as_str()).collect();
        let mut shape = file_shape(Shape::default(), &media_types);
        if let Some(text) = body["description"].as_str() {
            shape.keywords.insert("description".into(), schemas::description(text));
        }
        let is_required = body["required"] != false;
        let argument = self.arguments.add_own("file", shape, Want::required_if(is_required));
        self.layout.content = Some(Content {
            media_type: if media_types == [file::ANY_BYTES] { file::ANY_BYTES } else { "*/*" }.into(),
            encoding: Encoding::File,
            slots: vec![Slot { argument, name: String::new(), style: Style::Repeated, explode: true }],
            blanks: Vec::new(),
            files: Vec::new(),
            takes_other_keys: false,
            is_required,
        });
    }

    fn add_fields(&mut self, content: &mut Content, shape: Shape, encodings: &Value) -> Result<(), String> {
        let is_json = content.encoding == Encoding::Json;
        content.takes_other_keys = is_json && shape.is_open;
        // With nothing else required, its only file is what the operation is for.
        let is_for_its_file =
            shape.required.is_empty() && shape.properties.values().filter(|field| field.holds_files()).count() == 1;
        for (name, field) in shape.properties.into_iter().filter(|(name, field)| !field.read_only && !name.is_empty()) {
            let is_listed = shape.required.contains(&name);
            if content.encoding == Encoding::Multipart && field.holds_files() {
                let listed = encodings[&name]["contentType"].as_str().unwrap_or("*/*");
                let field = file_shape(field, &listed.split(',').collect::<Vec<_>>());
                let argument = self.arguments.add_own(&name, field, Want::required_if(is_listed || is_for_its_file));
                content.files.push(Slot { argument, name, style: Style::Repeated, explode: true });
                continue;
            }
            if !is_json && field.holds_files() {
                if is_listed {
                    return Err(format!("it uploads a file (`{name}`) in a form that is not multipart"));
                }
                continue;
            }
            let mut want = Want::required_if(is_listed && content.is_required);
            if want == Want::Required && field.nullable && is_json {
                want = Want::Nullable;
                content.blanks.push((name.clone(), Value::Null));
            } else if want == Want::Required && field.types == ["object"] && is_json {
                content.blanks.push((name.clone(), Value::Object(Default::default())));
            }
            let declared = &encodings[&name];
            let (style, explode) = match declared["contentType"].as_str() {
                _ if declared.get("style").or(declared.get("explode")).is_some() => {
                    parameters::style(declared, Style::Delimited(','))
                }
                Some(media_type) if media_type.contains("json") => (Style::Json, false),
                _ => (Style::Repeated, true),
            };
            let argument = self.add_field(&name, field, want, is_listed);
            content.slots.push(Slot { argument, name, style, explode });
        }
        Ok(())
    }

    /// A field with the name of a value in the path is that thing's new name, unless the body must repeat its identifier.
    fn add_field(&mut self, name: &str, shape: Shape, want: Want, is_listed: bool) -> String {
        let is_in_path = self.layout.path.iter().any(|(_, slot)| slot.name == name);
        let described = words_of(shape.keywords.get("description").and_then(Value::as_str).unwrap_or_default());
        let last_word = words_of(&title_from(name)).pop().unwrap_or_default();
        let is_identifier = is_one_of(&last_word, IDENTIFIERS) && !described.iter().any(|word| word == "new");
        if !is_in_path || (is_listed && is_identifier) {
            return self.arguments.add(name, shape, want);
        }
        let argument = self.arguments.add_own(&format!("new_{name}"), shape, want);
        if is_identifier {
            self.arguments.fold(&argument);
        }
        argument
    }
}

/// `declared` as a file, or a list of files, of one of these media types.
fn file_shape(mut declared: Shape, media_types: &[&str]) -> Shape {
    if let Some(items) = declared.items.take().filter(|items| items.is_file) {
        return Shape { items: Some(Box::new(file_shape(*items, media_types))), ..declared };
    }
    let essence = |listed: &&str| listed.split(';').next().unwrap_or_default().trim().to_lowercase();
    let mut accept: Vec<_> = media_types.iter().map(essence).collect();
    if accept.iter().any(|entry| entry == file::ANY_BYTES || !FileRules::is_entry(entry)) {
        accept.clear();
    }
    let mut shape = Shape::of("string");
    shape.keywords.extend(declared.keywords.into_iter().filter(|(key, _)| key == "description"));
    shape.keywords.insert(file::KEYWORD.into(), json!(FileRules { accept, max_size: None }));
    shape
}

/// None for what can only be a file.
fn encoding(media_type: &str) -> Option<Encoding> {
    match media_type.split(';').next()?.trim().to_lowercase().as_str() {
        _ if media_type.contains(char::is_control) => None,
        "application/x-www-form-urlencoded" => Some(Encoding::Form),
        "multipart/form-data" => Some(Encoding::Multipart),
        "*/*" | "application/*" => Some(Encoding::Json),
        name if name.ends_with("/json") || name.ends_with("+json") => Some(Encoding::Json),
        name if name.starts_with("text/") => Some(Encoding::Text),
        name => ["xml", "yaml", "ndjson", "graphql", "sql", "jwt"]
            .iter()
            .any(|end| name.ends_with(end))
            .then_some(Encoding::Text),
    }
}
