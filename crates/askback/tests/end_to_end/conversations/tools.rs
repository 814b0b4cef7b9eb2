//! The tools that the user calls. All have the same three parameters.

use std::collections::BTreeMap;

use serde_json::Value;

/// Required, and at least 1.
pub const AMOUNT: &str = "amount";
/// Optional, with no default.
pub const EMAIL: &str = "email";
/// Optional, with a default.
pub const CURRENCY: &str = "currency";
pub const FIELDS: [&str; 3] = [AMOUNT, EMAIL, CURRENCY];

pub const INVALID_AMOUNT: u64 = 0;
/// They are few, so that requests often turn out the same.
pub const AMOUNTS: [u64; 4] = [30, 45, 120, 640];
pub const EMAILS: [&str; 3] = ["ann@paints.example", "bob@ropes.example", "cy@glass.example"];
pub const CURRENCIES: [&str; 3] = ["USD", "EUR", "GBP"];

/// Values by field. A null is a field that is empty, and a missing key one that the user has not seen or touched.
pub type Values = BTreeMap<&'static str, Value>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Payment,
    /// It needs approval.
    Refund,
    /// Its questions expire at once.
    Bid,
}

/// What is in force on a server.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// It comes from the environment, so it can differ where the toolset's text is the same.
    pub origin: &'static str,
    pub base_path: &'static str,
    pub default_currency: &'static str,
    pub is_renamed: bool,
}

impl Tool {
    const ALL: [Self; 3] = [Self::Payment, Self::Refund, Self::Bid];

    /// Its title, which is also how a user asks for it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Payment => "Send a payment",
            Self::Refund => "Issue a refund",
            Self::Bid => "Place a bid",
        }
    }

    fn noun(self) -> &'static str {
        self.title().rsplit(' ').next().unwrap()
    }
}

impl Setup {
    pub fn name_of(&self, tool: Tool) -> String {
        let name = tool.title().to_lowercase().replace(" a ", "_");
        if self.is_renamed { format!("{name}_now") } else { name }
    }

    pub fn destination_of(&self, tool: Tool) -> String {
        format!("{}{}/{}s", self.origin, self.base_path, tool.noun())
    }

    pub fn toolset(&self) -> String {
        Tool::ALL.map(|tool| self.declare(tool)).concat()
    }

    fn declare(&self, tool: Tool) -> String {
        let Self { base_path, default_currency, .. } = self;
        let (name, title, noun) = (self.name_of(tool), tool.title(), tool.noun());
        let own_key = match tool {
            Tool::Payment => "confirm: false",
            Tool::Refund => "confirm: true",
            Tool::Bid => "timeout: 0.001",
        };
        format!(
            r#"
- name: {name}
  title: {title}
  description: {title}.
  type: http
  {own_key}
  request: {{ method: POST, url: "${{BACKEND_ORIGIN}}{base_path}/{noun}s" }}
  parameters:
    - {{ name: amount, type: integer, description: The amount, required: true, minimum: 1 }}
    - {{ name: email, type: string, description: Contact email, format: email }}
    - {{ name: currency, enum: {CURRENCIES:?}, default: {default_currency} }}
"#
        )
    }
}

/// A value as a person writes it.
pub fn in_words(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
