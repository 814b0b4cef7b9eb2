//! Loading the reader, and choosing a tool by what a message means.

use askback_extract::Reader;
use serde_json::json;

use crate::desk::{read, tool};

#[test]
fn a_folder_without_the_model_is_an_error_that_names_the_file() {
    let error = Reader::load("no-such-folder".as_ref()).err().expect("it can't load");
    assert!(format!("{error:#}").contains("model.safetensors"), "{error}");
}

#[test]
#[ignore = "needs the reader"]
fn a_tool_is_chosen_by_meaning_though_no_word_is_shared() {
    let tools = vec![
        tool("find_recipes", "Find recipes to cook.", &[], json!({})),
        tool("find_physicians", "Find a physician or a clinic.", &[], json!({})),
    ];
    let reading = read(tools, "find me a pediatrician", None);
    assert_eq!(reading.tools.first().map(|guess| guess.tool.as_str()), Some("find_physicians"));
}
