//! The action of a `template` tool.

use serde_json::Value;

use super::Tool;
use crate::{
    template::{Scope, Template, TemplateError},
    value,
};

/// Carries out a `template` tool. If the user both picked and typed, and it shows only one, the other is added.
pub fn render_template(tool: &Tool, template: &Template, arguments: &Scope) -> Result<String, TemplateError> {
    let rendered = template.render(arguments)?;
    let mut message = rendered.clone();
    for (choice, typed) in tool.fields.iter().filter_map(|field| Some((field, tool.own_answer_beside(field)?))) {
        let (Some(picked), Some(written)) = (arguments.get(&choice.name), arguments.get(&typed.name)) else { continue };
        let is_hidden = |name: &str| {
            // A stand-in rather than a removal, since `{% if a %}{{ a }}{% else %}{{ b }}` would then show the other.
            let mut other = arguments.clone();
            other.insert(name.to_owned(), Value::String("\u{fffc}".into()));
            template.render(&other).is_ok_and(|text| text == rendered)
        };
        match (is_hidden(&choice.name), is_hidden(&typed.name)) {
            (false, true) => message.extend(["\n\n", &value::text(written)]),
            (true, false) => message.extend(["\n\n", &value::text(picked)]),
            _ => {}
        }
    }
    Ok(message)
}
