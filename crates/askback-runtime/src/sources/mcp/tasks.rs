//! Leaves out the tools that can only be called as tasks, which askback does not pass on.
//!
//! rmcp's types drop the key that says so, so this is done to the text of a message.

use serde_json::Value;

/// The message without such tools. None if it lists none.
pub(super) fn without_tools_that_need_them(message: &[u8]) -> Option<String> {
    let text = str::from_utf8(message).ok().filter(|text| text.contains("\"taskSupport\""))?;
    let mut message: Value = serde_json::from_str(text).ok()?;
    let tools = message.pointer_mut("/result/tools")?.as_array_mut()?;
    tools.retain(|tool| tool["execution"]["taskSupport"] != "required");
    Some(message.to_string())
}
