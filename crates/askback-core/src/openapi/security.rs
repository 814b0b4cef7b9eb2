//! What an operation's security schemes need: nothing if the source's headers meet them, else the user's secrets.

use heck::ToSnakeCase;
use serde_json::Value;

use super::arguments::Want;
use super::shape::Shape;
use super::{Document, Draft, entries, list};
use crate::request::{Authorization, Slot, SourceHeaders, Style, is_header_name};

/// The most security schemes whose names are kept out of digests. Each is compared for every operation.
const MOST_SCHEMES: usize = 64;

/// How a credential is sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scheme<'a> {
    /// A token, in `Authorization`.
    Bearer,
    /// A user name and password, in `Authorization`.
    Basic,
    /// A key, in the header of this name.
    Header(&'a str),
    /// A key, in the query.
    Query(&'a str),
    /// A key, in the cookie of this name.
    Cookie(&'a str),
}

impl<'a> Scheme<'a> {
    fn named(name: &str, document: &'a Document) -> Option<Self> {
        let scheme = document.follow(&document.root["components"]["securitySchemes"][name]).ok()?;
        let word = |key: &str| scheme[key].as_str().unwrap_or_default().to_lowercase();
        match (word("type").as_str(), word("scheme").as_str(), word("in").as_str()) {
            ("oauth2" | "openidconnect", ..) | ("http", "bearer", _) => Some(Self::Bearer),
            ("http", "basic", _) => Some(Self::Basic),
            ("apikey", _, "header") => scheme["name"].as_str().filter(|name| is_header_name(name)).map(Self::Header),
            ("apikey", _, "query") => scheme["name"].as_str().map(Self::Query),
            ("apikey", _, "cookie") => scheme["name"].as_str().map(Self::Cookie),
            _ => None,
        }
    }

    fn is_met_by(self, headers: &SourceHeaders) -> bool {
        match self {
            Self::Bearer | Self::Basic => headers.has("authorization"),
            Self::Header(name) => headers.has(name),
            Self::Cookie(_) => headers.has("cookie"),
            Self::Query(_) => false,
        }
    }
}

impl Document {
    /// The first of its security schemes that askback can use.
    pub fn scheme(&self) -> Option<Scheme<'_>> {
        entries(&self.root["components"]["securitySchemes"]).find_map(|(name, _)| Scheme::named(name, self))
    }

    /// The headers and query keys that its security schemes send credentials in.
    pub(super) fn credential_names(&self) -> Vec<String> {
        let schemes = entries(&self.root["components"]["securitySchemes"]);
        let sent_as = |scheme| match scheme {
            Scheme::Header(name) | Scheme::Query(name) => Some(name.to_owned()),
            Scheme::Bearer | Scheme::Basic | Scheme::Cookie(_) => None,
        };
        schemes.filter_map(|(name, _)| Scheme::named(name, self)).filter_map(sent_as).take(MOST_SCHEMES).collect()
    }
}

impl<'a> Draft<'_, 'a> {
    pub(super) fn add_credentials(&mut self, operation: &'a Value) -> Result<(), String> {
        let (document, headers) = (self.schemas.document, self.headers);
        let ways = list(operation.get("security").unwrap_or(&document.root["security"]));
        let lacking = |way: &'a Value| -> Option<Vec<_>> {
            let schemes = entries(way).map(|(name, _)| Some((name, Scheme::named(name, document)?)));
            schemes.filter(|found| found.is_none_or(|(_, scheme)| !scheme.is_met_by(headers))).collect()
        };
        match ways.iter().filter_map(lacking).min_by_key(Vec::len) {
            Some(schemes) => schemes.into_iter().for_each(|(name, scheme)| self.add_credential(name, scheme)),
            None if ways.is_empty() || !headers.is_empty() => {}
            None => {
                let name = ways.iter().flat_map(entries).next().map_or("", |(name, _)| name);
                return Err(format!("askback can't sign in by `{name}`: give the source `headers` that do"));
            }
        }
        Ok(())
    }

    fn add_credential(&mut self, name: &str, scheme: Scheme) {
        let service = self.schemas.document.title().map_or("this service".into(), |title| super::shortened(title, 60));
        let mut secret = |ending: &str, what: &str| {
            let mut shape = Shape::of("string");
            shape.keywords.insert("title".into(), what.into());
            shape.keywords.insert("description".into(), format!("{what} for {service}").into());
            let name = name.to_snake_case();
            let name = if name.ends_with(ending) { name } else { format!("{name}_{ending}") };
            self.arguments.add_own(&name, shape, Want::Credential)
        };
        let layout = &mut self.layout;
        let (slots, sent_as) = match scheme {
            Scheme::Bearer | Scheme::Basic if layout.authorization.is_some() => return,
            Scheme::Bearer => {
                return layout.authorization = Some(Authorization::Bearer(secret("token", "Access token")));
            }
            Scheme::Basic => {
                let (user, password) = (secret("user", "User name"), secret("password", "Password"));
                return layout.authorization = Some(Authorization::Basic { user, password });
            }
            Scheme::Header(name) => (&mut layout.headers, name),
            Scheme::Query(name) => (&mut layout.query, name),
            Scheme::Cookie(name) => (&mut layout.cookies, name),
        };
        let argument = secret("key", "API key");
        slots.push(Slot { argument, name: sent_as.to_owned(), style: Style::Repeated, explode: false });
    }
}
