//! Data as an indented list, for a result whose tool has no `reply`.

use serde_json::Value;

/// Deeper data stays JSON, so that indentation can't multiply a result's size.
const DEEPEST: usize = 5;

/// Every value of `data`, one to a line, under the backend's own names.
pub(crate) fn of(data: &Value) -> String {
    let mut text = String::new();
    write(data, 0, &mut text);
    text.trim_start().to_owned()
}

fn write(data: &Value, depth: usize, text: &mut String) {
    if let Some(file) = crate::file::FileInfo::of(data) {
        return text.extend([" ", &file.to_string()]);
    }
    let mut line = |label: String, value| {
        text.extend(["\n", &"  ".repeat(depth), &label]);
        write(value, depth + 1, text);
    };
    match data {
        Value::Object(members) if !members.is_empty() && depth < DEEPEST => {
            members.iter().for_each(|(name, member)| line(format!("- {name}:"), member));
        }
        Value::Array(items) if !items.is_empty() && depth < DEEPEST => {
            items.iter().enumerate().for_each(|(at, item)| line(format!("{}.", at + 1), item));
        }
        // A line break stays escaped, or a value could pass for further entries.
        Value::String(said) if !said.is_empty() && !said.contains(char::is_control) => text.extend([" ", said]),
        Value::Null => text.push_str(" none"),
        other => text.extend([" ", &other.to_string()]),
    }
}
