//! What an operation's security schemes need: nothing if the source's headers meet them, else the user's secrets.

use std::sync::Arc;

use heck::ToSnakeCase;
use serde_json::Value;
use url::Url;

use super::arguments::Want;
use super::shape::Shape;
use super::{Document, Draft, entries, list};
use crate::request::{Authorization, Slot, SourceHeaders, Style, is_header_name};
use crate::toolset::{OpenApi, Provider, SignIn};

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

    /// The lower, the better for a user to hand over: a token can be limited and revoked, and a password can't.
    fn risk(self) -> usize {
        match self {
            Self::Bearer => 0,
            Self::Header(name) if name.eq_ignore_ascii_case("authorization") => 1,
            Self::Header(_) => 2,
            Self::Query(_) => 3,
            Self::Cookie(_) => 4,
            Self::Basic => 5,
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
    /// Those of its security schemes that askback can use, by name, the safest first.
    pub fn schemes(&self) -> Vec<(&str, Scheme<'_>)> {
        let all = entries(&self.root["components"]["securitySchemes"]).take(MOST_SCHEMES);
        let mut usable: Vec<_> = all.filter_map(|(name, _)| Some((&**name, Scheme::named(name, self)?))).collect();
        usable.sort_by_key(|(_, scheme)| scheme.risk());
        usable
    }

    /// Whether it says that users can sign in by OAuth.
    pub fn offers_sign_in(&self) -> bool {
        self.oauth_scheme(None).is_some()
    }

    fn oauth_scheme(&self, chosen: Option<&str>) -> Option<&Value> {
        let all = entries(&self.root["components"]["securitySchemes"]).take(MOST_SCHEMES);
        let mut schemes = all
            .filter(|(name, _)| chosen.is_none_or(|chosen| chosen == *name))
            .filter_map(|(_, own)| self.follow(own).ok());
        schemes
            .find(|scheme| scheme["flows"]["authorizationCode"].is_object() || scheme["openIdConnectUrl"].is_string())
    }

    /// `declared`, with the document's provider if it names none itself.
    pub(super) fn with_endpoints(&self, declared: &Arc<SignIn>, chosen: Option<&str>, server: &Url) -> Arc<SignIn> {
        let scheme = self.oauth_scheme(chosen).filter(|_| declared.provider == Provider::OfBackend);
        let Some(scheme) = scheme else { return declared.clone() };
        let url = |given: &Value| server.join(given.as_str()?).ok().map(String::from);
        let flow = &scheme["flows"]["authorizationCode"];
        let endpoints = url(&flow["authorizationUrl"]).zip(url(&flow["tokenUrl"]));
        let provider = endpoints.map(|(authorization, token)| Provider::Endpoints { authorization, token });
        let provider = provider.or_else(|| url(&scheme["openIdConnectUrl"]).map(Provider::Issuer));
        Arc::new(SignIn { provider: provider.unwrap_or(Provider::OfBackend), ..SignIn::clone(declared) })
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
    pub(super) fn add_credentials(&mut self, operation: &'a Value, api: &'a OpenApi) -> Result<(), String> {
        let (document, headers) = (self.schemas.document, self.headers);
        let ways = list(operation.get("security").unwrap_or(&document.root["security"]));
        if api.sign_in.is_some() {
            return Ok(());
        }
        if let Some(chosen) = &api.scheme {
            let is_open = operation["security"].as_array().is_some_and(Vec::is_empty);
            // A way that has the chosen scheme may need others beside it.
            let beside = ways.iter().find(|way| way.get(chosen).is_some()).into_iter().flat_map(entries);
            let names = [chosen].into_iter().chain(beside.map(|(name, _)| name).filter(|name| *name != chosen));
            for (name, scheme) in names.filter_map(|name| Some((name, Scheme::named(name, document)?))) {
                if !is_open && !scheme.is_met_by(headers) {
                    self.add_credential(name, scheme);
                }
            }
            return Ok(());
        }
        let lacking = |way: &'a Value| -> Option<Vec<_>> {
            let schemes = entries(way).map(|(name, _)| Some((name, Scheme::named(name, document)?)));
            schemes.filter(|found| found.is_none_or(|(_, scheme)| !scheme.is_met_by(headers))).collect()
        };
        let cost = |schemes: &Vec<(_, Scheme)>| (schemes.len(), schemes.iter().map(|(_, scheme)| scheme.risk()).max());
        match ways.iter().filter_map(lacking).min_by_key(cost) {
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
        // It may say what must stand before the key.
        let declared = &self.schemas.document.root["components"]["securitySchemes"][name];
        let advice = declared["description"].as_str().filter(|_| matches!(scheme, Scheme::Header(_)));
        let advice = advice.map(|advice| format!(". {}", super::shortened(advice, 200))).unwrap_or_default();
        let mut secret = |ending: &str, what: &str| {
            let mut shape = Shape::of("string");
            shape.keywords.insert("title".into(), what.into());
            shape.keywords.insert("description".into(), format!("{what} for {service}{advice}").into());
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
