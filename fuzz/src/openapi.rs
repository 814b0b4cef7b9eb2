//! The OpenAPI import. An input is a document, and after a line of `===` the text of each file that it refers to.

use std::{collections::HashSet, sync::LazyLock};

use askback_core::{
    openapi::Document,
    toolset::{Origin, Source, Toolset},
};

use crate::exercise::{MOST_TOOLS, exercise};

const MOST_FILES: usize = 4;

static SOURCE: LazyLock<Source> = LazyLock::new(|| {
    let text = "sources: [{openapi: api.yaml, headers: {X-User: '{{ user.id }}'}}]";
    Toolset::parse("tools.yaml", text, &|_| None).expect("the source loads").sources.remove(0)
});

/// The document gives an error, or each operation gives a tool that can be used or the reason why it doesn't.
pub fn check(text: &str) {
    let (text, other_files) = text.split_once("\n===\n").unwrap_or((text, ""));
    let mut document = match Document::parse("https://api.test/docs/api.yaml".parse().expect("it is a URL"), text) {
        Ok(document) => document,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    for _ in 0..MOST_FILES {
        let Some(file) = document.next_file() else { break };
        assert!(file.as_str().starts_with("https://api.test/docs/"), "{file} is outside the document's folder");
        document.add_file(&file, Ok(other_files.to_owned()));
    }
    let _ = (document.server(), document.has_several_servers(), document.schemes(), document.areas());

    let Origin::OpenApi(api) = &SOURCE.origin else { panic!("the source is a document") };
    let imported = document.import(api, |_, _| true);
    assert!(imported.skipped.iter().all(|(_, reason)| !reason.is_empty()));
    let tools = SOURCE.adopt(imported.tools).expect("the tools can be served");
    assert_eq!(tools.iter().map(|tool| &tool.name).collect::<HashSet<_>>().len(), tools.len());
    tools.iter().take(MOST_TOOLS).for_each(exercise);
}
