//! An operation's request body: which of its media types is sent, and the arguments that fill it.

use serde_json::Value;

use super::arguments::Want;
use super::shape::Shape;
use super::{Draft, entries, parameters, schemas};
use crate::declaration::Method;
use crate::request::{Content, Encoding, Slot, Style};

const UPLOAD: &str = "it uploads a file";

impl<'a> Draft<'_, 'a> {
    pub(super) fn add_body(&mut self, method: Method, operation: &'a Value) -> Result<(), String> {
        let body = self.schemas.document.follow(&operation["requestBody"])?;
        let Some((first, _)) = entries(&body["content"]).next() else { return Ok(()) };
        if matches!(method, Method::Get | Method::Head) {
            return if body["required"] == true { Err("it needs a body, which GET can't have".into()) } else { Ok(()) };
        }
        let offers = entries(&body["content"]).filter_map(|(name, media)| Some((encoding(name)?, name, media)));
        let Some((encoding, media_type, media)) =
            offers.min_by_key(|(encoding, name, _)| (*encoding, name.contains('*')))
        else {
            return Err(format!("{UPLOAD} (`{first}`)"));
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
        let mut content =
            Content { media_type: media_type.into(), encoding, slots: Vec::new(), blanks: Vec::new(), is_required };
        if shape.is_file {
            return Err(UPLOAD.into());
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
                Encoding::Text => Shape::of("string"),
                Encoding::Form | Encoding::Multipart => Shape::of("object"),
            });
            let argument = self.arguments.add_own("body", shape, Want::required_if(is_needed));
            content.slots.push(Slot { argument, name: String::new(), style: Style::Delimited(','), explode: true });
        }
        self.layout.content = Some(content);
        Ok(())
    }

    fn add_fields(&mut self, content: &mut Content, shape: Shape, encodings: &Value) -> Result<(), String> {
        let is_json = content.encoding == Encoding::Json;
        let (mut has_files, mut needs_text) = (false, false);
        for (name, field) in shape.properties.into_iter().filter(|(name, field)| !field.read_only && !name.is_empty()) {
            let is_listed = shape.required.contains(&name);
            if !is_json && field.holds_files() {
                has_files = true;
                if is_listed {
                    return Err(format!("{UPLOAD} (`{name}`)"));
                }
                continue;
            }
            needs_text |= is_listed;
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
            content.slots.push(Slot { argument: self.arguments.add(&name, field, want), name, style, explode });
        }
        // With nothing else required, the file is what the operation is for.
        if has_files && !needs_text { Err(UPLOAD.into()) } else { Ok(()) }
    }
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
