//! Bodies that carry files: multipart, a file's own bytes, and JSON with Base64.
//!
//! Such a body is a list of pieces, so that its sender can stream each file and still know the length beforehand.

use indexmap::IndexMap;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Body, style};
use crate::file::FileInfo;

/// A body with at least one file in it.
#[derive(Clone, Debug, PartialEq)]
pub struct BodyWithFiles {
    /// What is sent, in order.
    pub pieces: Vec<Piece>,
    /// The same as data, with each file described. `askback test` compares this.
    pub outline: Value,
}

/// A stretch of a body.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    /// This text.
    Text(String),
    /// The file's bytes.
    Bytes(FileInfo),
    /// The file's bytes in Base64, with padding.
    Base64(FileInfo),
}

/// One part of a multipart body.
pub(super) enum Part {
    Text(String),
    Json(Value),
    File(FileInfo),
}

impl BodyWithFiles {
    /// How many bytes it has.
    pub fn length(&self) -> u64 {
        let length_of = |piece: &Piece| match piece {
            Piece::Text(text) => text.len() as u64,
            Piece::Bytes(file) => file.size,
            Piece::Base64(file) => file.size.div_ceil(3) * 4,
        };
        self.pieces.iter().map(length_of).sum()
    }

    /// The files in it.
    pub fn files(&self) -> impl Iterator<Item = &FileInfo> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Text(_) => None,
            Piece::Bytes(file) | Piece::Base64(file) => Some(file),
        })
    }
}

/// The body that is nothing but this file, and its `Content-Type`.
pub(super) fn raw(file: FileInfo) -> (String, Body) {
    let (media_type, outline) = (file.media_type.clone(), Value::from(&file));
    (media_type, Body::Files(BodyWithFiles { pieces: vec![Piece::Bytes(file)], outline }))
}

/// `value` as a JSON body, with each file as a string of Base64.
pub(super) fn json(value: Value) -> Body {
    if FileInfo::all_in(&value).is_empty() {
        return Body::Json(value);
    }
    let mut pieces = Vec::new();
    write_json(&value, &mut pieces);
    Body::Files(BodyWithFiles { pieces, outline: value })
}

fn write_json(value: &Value, pieces: &mut Vec<Piece>) {
    match (value, FileInfo::of(value)) {
        (_, Some(file)) => {
            write_text("\"", pieces);
            pieces.push(Piece::Base64(file));
            write_text("\"", pieces);
        }
        (Value::Array(items), None) => {
            write_text("[", pieces);
            for (index, item) in items.iter().enumerate() {
                write_text(if index == 0 { "" } else { "," }, pieces);
                write_json(item, pieces);
            }
            write_text("]", pieces);
        }
        (Value::Object(members), None) => {
            write_text("{", pieces);
            for (index, (key, member)) in members.iter().enumerate() {
                write_text(&format!("{}{}:", if index == 0 { "" } else { "," }, json!(key)), pieces);
                write_json(member, pieces);
            }
            write_text("}", pieces);
        }
        (other, None) => write_text(&other.to_string(), pieces),
    }
}

fn write_text(text: &str, pieces: &mut Vec<Piece>) {
    match pieces.last_mut() {
        Some(Piece::Text(so_far)) => so_far.push_str(text),
        _ => pieces.push(Piece::Text(text.to_owned())),
    }
}

/// The parts for one value. A list of files or of plain values repeats its name, and anything deeper is one part of JSON.
pub(super) fn parts_of(name: &str, value: &Value) -> Vec<(String, Part)> {
    let items = crate::value::items(value);
    let mut parts = Vec::new();
    if let Some(files) = items.iter().map(FileInfo::of).collect::<Option<Vec<_>>>() {
        parts.extend(files.into_iter().map(|file| (name.to_owned(), Part::File(file))));
    } else if items.iter().any(|item| item.is_object() || item.is_array()) {
        let mut files = Vec::new();
        parts.push((name.to_owned(), Part::Json(without_files(name, value, &mut files))));
        parts.extend(files);
    } else {
        parts.extend(style::items(value).map(|text| (name.to_owned(), Part::Text(text))));
    }
    parts
}

/// Moves each file inside `value` to a part of its own, such as `lines[0][receipt]`, and leaves that name in its place.
fn without_files(name: &str, value: &Value, files: &mut Vec<(String, Part)>) -> Value {
    if let Some(file) = FileInfo::of(value) {
        files.push((name.to_owned(), Part::File(file)));
        return name.into();
    }
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(index, item)| without_files(&format!("{name}[{index}]"), item, files))
            .collect(),
        Value::Object(members) => members
            .iter()
            .map(|(key, member)| (key.clone(), without_files(&format!("{name}[{key}]"), member, files)))
            .collect(),
        other => other.clone(),
    }
}

/// A multipart body and its `Content-Type`. The boundary is a digest of the parts, so none of them can hold it.
pub(super) fn multipart(parts: Vec<(String, Part)>) -> (String, Body) {
    let outline = outline_of(&parts);
    let boundary = boundary_for(&parts, &outline);
    let mut pieces = Vec::new();
    for (name, part) in parts {
        write_text(
            &format!("--{boundary}\r\nContent-Disposition: form-data; name=\"{}\"", quotable(&name)),
            &mut pieces,
        );
        match part {
            Part::Text(text) => write_text(&format!("\r\n\r\n{text}"), &mut pieces),
            Part::Json(value) => write_text(&format!("\r\nContent-Type: application/json\r\n\r\n{value}"), &mut pieces),
            Part::File(file) => {
                let head =
                    format!("; filename=\"{}\"\r\nContent-Type: {}\r\n\r\n", quotable(&file.name), file.media_type);
                write_text(&head, &mut pieces);
                pieces.push(Piece::Bytes(file));
            }
        }
        write_text("\r\n", &mut pieces);
    }
    write_text(&format!("--{boundary}--\r\n"), &mut pieces);
    let body = match &pieces[..] {
        [Piece::Text(text)] => Body::Text(text.clone()),
        _ => Body::Files(BodyWithFiles { pieces, outline }),
    };
    (format!("multipart/form-data; boundary={boundary}"), body)
}

/// The journal knows a request by a digest of its body, so the boundary of one with only texts must never change.
fn boundary_for(parts: &[(String, Part)], outline: &Value) -> String {
    let text_of = |(name, part): &(String, Part)| match part {
        Part::Text(text) => Some((name.clone(), text.clone())),
        Part::Json(_) | Part::File(_) => None,
    };
    let texts: Option<Vec<_>> = parts.iter().map(text_of).collect();
    let digest = Sha256::digest(texts.map_or_else(|| outline.to_string(), |texts| format!("{texts:?}")));
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The parts by name. A name that is repeated has a list.
fn outline_of(parts: &[(String, Part)]) -> Value {
    let mut by_name: IndexMap<&str, Vec<Value>> = IndexMap::new();
    for (name, part) in parts {
        by_name.entry(name).or_default().push(match part {
            Part::Text(text) => text.as_str().into(),
            Part::Json(value) => value.clone(),
            Part::File(file) => file.into(),
        });
    }
    let one_or_all = |mut values: Vec<Value>| if values.len() == 1 { values.remove(0) } else { values.into() };
    by_name.into_iter().map(|(name, values)| (name, one_or_all(values))).collect()
}

/// A name as browsers escape it between quotes.
fn quotable(name: &str) -> String {
    name.replace('"', "%22").replace('\\', "%5C").replace('\r', "%0D").replace('\n', "%0A")
}
