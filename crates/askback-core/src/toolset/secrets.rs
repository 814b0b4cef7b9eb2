//! Which fields are secrets, and what a declaration may not do with one.

use serde_json::Value;

use super::{Ask, Control, Field};
use crate::declaration::{self, NOT_SECRET_HELP, Parameter, Pointer, Report, ToolType};

/// A name that ends in one of these holds a secret.
const SECRETS: &[&str] = &[
    "password",
    "passwd",
    "pwd",
    "passphrase",
    "passcode",
    "secret",
    "credential",
    "apikey",
    "apitoken",
    "accesstoken",
    "authtoken",
    "clientsecret",
    "privatekey",
    "secretkey",
    "cvv",
    "cvc",
    "otp",
    "totp",
];
/// The words that make a secret of the `key` or `token` after them. Most keys and tokens only name things.
const KEYS: &[&str] = &["api", "access", "secret", "private", "auth", "signing", "encryption", "master", "license"];
const TOKENS: &[&str] =
    &["api", "access", "secret", "private", "auth", "oauth", "refresh", "bearer", "session", "bot", "id", "jwt"];
/// Words at the end of a name that leave its meaning as it is: `password_confirmation`.
const ENDINGS: &[&str] = &["value", "confirm", "confirmation", "again", "repeat", "pem", "new", "old"];

/// Whether a value is a secret unless its declaration says otherwise. One that is asked for whole is, if a part is.
pub(super) fn by_default(path: &[String], schema: &Value) -> bool {
    if crate::file::FileRules::of(schema).is_some() {
        return false;
    }
    let is_named = (1..=path.len()).any(|steps| is_secret_name(&path[..steps].join(".")));
    let mut parts = schema["properties"].as_object().into_iter().flatten();
    schema["format"] == "password"
        || (is_named && crate::value::type_of(schema) != Some("boolean"))
        || parts.any(|(name, part)| by_default(std::slice::from_ref(name), part))
        || schema.get("items").is_some_and(|items| by_default(&[], items))
}

/// Takes the optional secrets out of each list or object that is asked for whole, since one would make a secret of all of it.
pub(super) fn drop_optional_in_wholes(schema: &mut Value, is_in_whole: bool) {
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    if let Some(parts) = schema.get_mut("properties").and_then(Value::as_object_mut) {
        for part in parts.values_mut() {
            drop_optional_in_wholes(part, is_in_whole || !super::field::is_flattened(part));
        }
        parts.retain(|name, part| {
            !is_in_whole || required.iter().any(|other| other == name) || !by_default(std::slice::from_ref(name), part)
        });
    }
    if let Some(items) = schema.get_mut("items") {
        drop_optional_in_wholes(items, true);
    }
}

/// Whether a parameter with this name is a secret by default.
pub fn is_secret_name(name: &str) -> bool {
    let spaced = heck::AsSnakeCase(name).to_string();
    let words = spaced.split('_').map(|word| word.trim_end_matches(|letter: char| letter.is_ascii_digit()));
    let mut words = words.rev().skip_while(|word| word.is_empty() || ENDINGS.contains(word));
    let (last, before) = (words.next().unwrap_or_default(), words.next());
    match last {
        "key" | "keys" => before.is_some_and(|word| KEYS.contains(&word)),
        "token" => before.is_none_or(|word| TOKENS.contains(&word)),
        "phrase" => before.is_some_and(|word| ["pass", "seed", "recovery"].contains(&word)),
        _ => SECRETS.contains(&last.trim_end_matches('s')),
    }
}

/// What the declarations on a field's path say of it. The innermost counts.
#[derive(Default)]
struct Declared {
    sensitive: Option<bool>,
    remember: Option<(bool, Pointer)>,
    /// Each key that a secret can't have, with its place.
    unfit: Vec<(&'static str, Pointer)>,
    /// Where the field itself is declared.
    at: Pointer,
}

impl Declared {
    fn of(field: &Field, tool: &declaration::Tool, at: &Pointer) -> Self {
        let mut declared = Self { at: at.clone(), ..Self::default() };
        // An override may name a nested parameter, with dots.
        for depth in 1..=field.path.len() {
            let name = field.path[..depth].join(".");
            let mut parameters = tool.parameters.iter().flatten().enumerate();
            let mut next = parameters
                .find(|(_, parameter)| parameter.name.as_ref() == Some(&name))
                .map(|(index, parameter)| (parameter, at.join("parameters").join(index)));
            let mut steps = field.path[depth..].iter();
            while let Some((parameter, at)) = next {
                declared.add(parameter, steps.as_slice(), &at);
                next = steps.next().and_then(|step| {
                    Some((parameter.properties.as_ref()?.get(step)?, at.join("properties").join(step)))
                });
            }
        }
        let mut elicited = tool.elicitation_config.iter().flat_map(|config| config.fields.iter().flatten()).enumerate();
        if let Some((index, own)) = elicited.find(|(_, own)| own.field_name.as_ref() == Some(&field.name)) {
            declared.at = at.join("elicitation_config").join("fields").join(index);
            declared.unfit.extend(own.enum_values.as_ref().map(|_| ("enum_values", declared.at.join("enum_values"))));
            declared.sensitive =
                declared.sensitive.or((own.control_type == Some(Control::PasswordField)).then_some(true));
        }
        declared
    }

    /// `below` is the way from this parameter down to the field.
    fn add(&mut self, parameter: &Parameter, below: &[String], at: &Pointer) {
        let reaches_field = |default: &Value| !below.iter().fold(default, |value, step| &value[step]).is_null();
        self.sensitive = parameter.sensitive.or(self.sensitive);
        self.remember = parameter.remember.map(|remember| (remember, at.join("remember"))).or(self.remember.take());
        if parameter.ask.is_some() {
            self.unfit.retain(|(what, _)| *what != "ask: never");
        }
        let has_options = parameter.r#enum.is_some() || parameter.items.iter().any(|items| items.r#enum.is_some());
        let keys = [
            ("default", "default", parameter.default.as_ref().is_some_and(reaches_field)),
            ("enum", "enum", has_options),
            ("ask: never", "ask", parameter.ask == Some(Ask::Never)),
        ];
        self.unfit.extend(keys.iter().filter(|(.., is_given)| *is_given).map(|(what, key, _)| (*what, at.join(key))));
        self.at = at.clone();
    }
}

/// Marks which of a tool's fields are secrets and which are remembered.
pub(super) fn mark(fields: &mut [Field], tool: &declaration::Tool, at: &Pointer, report: &mut Report) {
    for field in fields {
        let declared = Declared::of(field, tool, at);
        field.sensitive = declared.sensitive.unwrap_or(field.sensitive);
        field.remember &= field.sensitive && declared.remember.is_none();
        let name = &field.name;
        if let Some((true, at)) = &declared.remember {
            field.remember = field.sensitive;
            if !field.sensitive {
                report.fault(at, "only a secret can be remembered").help(format!("give `{name}` `sensitive: true`"));
            } else if tool.r#type.is_some_and(|kind| kind != ToolType::Http) {
                report.fault(at, "`remember` keeps a secret for a request's host, so it needs `type: http`").on_key();
            }
        }
        if !field.sensitive {
            continue;
        }
        for (what, at) in &declared.unfit {
            report.fault(at, format!("`{name}` is a secret, so it can't have `{what}`")).on_key().help(NOT_SECRET_HELP);
        }
        let is_only_named = declared.sensitive.is_none() && field.format.as_deref() != Some("password");
        if tool.supports_elicitation == Some(false) {
            let message = format!("`{name}` is a secret, which only the user can give, and this tool never asks");
            report.fault(&declared.at, message).help(NOT_SECRET_HELP);
        } else if is_only_named && tool.r#type == Some(ToolType::Record) {
            let fault = report.fault(&declared.at, format!("`{name}` looks like a secret, and no record holds one"));
            fault.help("give its parameter `sensitive: false` to save it, or `sensitive: true` to ask and not save it");
        }
    }
}
