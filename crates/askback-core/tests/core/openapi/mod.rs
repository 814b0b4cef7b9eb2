//! OpenAPI documents as tools.

mod documents;
mod meanings;
mod requests;
mod swagger;

use askback_core::openapi::{Document, Imported};
use askback_core::toolset::{Origin, Tool};

use crate::parse;

/// A document on `https://api.test`, with these top-level keys too.
pub fn document(keys: &str) -> Document {
    Document::parse("https://api.test/docs/api.yaml".parse().unwrap(), &format!("openapi: 3.1.0\n{keys}")).unwrap()
}

/// Imports it under a source that has these keys too.
pub fn import(document: &Document, keys: &str) -> Imported {
    let toolset = parse(&format!("sources: [{{openapi: api.yaml, {keys}}}]")).unwrap();
    let Origin::OpenApi(api) = &toolset.sources[0].origin else { panic!() };
    document.import(api, |_, _| true)
}

/// The tool of a POST to `path`, which has these keys.
fn post(path: &str, keys: &str) -> Tool {
    let mut imported = import(&document(&format!("paths: {{'{path}': {{post: {{{keys}}}}}}}")), "");
    imported.tools.pop().unwrap_or_else(|| panic!("{:?}", imported.skipped))
}

fn body(media_type: &str, schema: &str) -> String {
    format!("requestBody: {{content: {{'{media_type}': {{schema: {schema}}}}}}}")
}
