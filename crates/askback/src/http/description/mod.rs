//! `GET /openapi.json`: the HTTP API in OpenAPI 3.1. A channel describes its routes beside their handlers.

mod operation;
mod routes;

use std::sync::{Arc, LazyLock};

use axum::{
    body::Bytes,
    http::header::CONTENT_TYPE,
    routing::{MethodRouter, get},
};
use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};

pub use operation::Operation;

use super::{Shared, problem::Document};

const ABOUT: &str = "askback reads what a person said, keeps the arguments it is sure of, asks for the rest and acts \
    once. A request's body is read as JSON whatever its content type, except on `/mcp`. A faulty request gets a \
    problem document (RFC 9457), but one whose address can't be decoded may get plain text.";
const TOKENS: &str = "A token of askback's, or an access token of its OpenID Connect provider. A browser can send the \
    cookie that `POST /api/session` sets instead.";

/// The description, while it is written.
pub struct Api {
    paths: Value,
    /// The group of the operations that are added next.
    tag: &'static str,
    /// Refers to the schema of a problem document.
    problem: Schema,
    replies: SchemaGenerator,
    requests: SchemaGenerator,
}

/// The route that serves what `describe` gives. That is called once, at the first request.
pub(super) fn route(describe: fn() -> Value) -> MethodRouter<Shared> {
    let text = Arc::new(LazyLock::new(move || Bytes::from(describe().to_string())));
    get(move || std::future::ready(([(CONTENT_TYPE, "application/json")], Bytes::clone(&text))))
}

impl Api {
    /// A description with no operation yet. `Question` is the type of the open question in a problem document.
    pub fn new<Question: JsonSchema>() -> Self {
        let settings = SchemaSettings::draft2020_12().with(|it| it.definitions_path = "/components/schemas".into());
        let mut replies = settings.clone().for_serialize().into_generator();
        let problem = replies.subschema_for::<Document<Question>>();
        Self { paths: json!({}), tag: "", problem, replies, requests: settings.for_deserialize().into_generator() }
    }

    /// Adds the server's own routes, and gives the OpenAPI document.
    pub fn finish(mut self) -> Value {
        routes::signing_in(self.group("signing in"));
        routes::health(self.group("server"));
        let mut schemas = self.replies.take_definitions(true);
        for (name, schema) in self.requests.take_definitions(true) {
            debug_assert!(schemas.get(&name).is_none_or(|other| *other == schema), "two schemas are named {name}");
            schemas.insert(name, schema);
        }
        json!({
            "openapi": "3.1.0",
            "info": {
                "title": "askback",
                "version": env!("CARGO_PKG_VERSION"),
                "description": ABOUT,
                "license": {"name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE")},
            },
            "paths": self.paths,
            "components": {
                "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer", "description": TOKENS}},
                "schemas": schemas,
            },
        })
    }

    /// Puts the operations that are added next under `tag`.
    pub fn group(&mut self, tag: &'static str) -> &mut Self {
        self.tag = tag;
        self
    }

    /// Adds an operation that needs a user. `route` is a method and a path, such as `GET /api/tools`.
    pub fn for_users(&mut self, route: &str, id: &str, summary: &str) -> Operation<'_> {
        self.for_anyone(route, id, summary)
            .with("security", json!([{"bearer": []}]))
            .header("Askback-User", "The user whom a service token acts for. No other token may send it.")
            .refuses(401, "No token, or a wrong one.")
            .refuses(403, "The request comes from another site's page, or its user may not do this.")
    }

    /// Adds an operation that needs no user.
    pub fn for_anyone(&mut self, route: &str, id: &str, summary: &str) -> Operation<'_> {
        let (method, path) = route.split_once(' ').unwrap_or_default();
        let problem = self.problem.clone();
        let value = &mut self.paths[path][method.to_lowercase()];
        *value = json!({"operationId": id, "summary": summary, "tags": [self.tag], "security": []});
        Operation { value, problem, replies: &mut self.replies, requests: &mut self.requests }.at(path)
    }
}
