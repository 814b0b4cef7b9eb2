//! Rewrites a Swagger 2.0 document as OpenAPI 3. Its `definitions` stay where they are, so its references still hold.

use serde_json::{Map, Value, json};

use super::{Document, METHODS, entries, list};

/// The keys of a parameter that are not part of its schema.
const OWN_KEYS: [&str; 5] = ["name", "in", "description", "required", "collectionFormat"];
const MULTIPART: &str = "multipart/form-data";

impl Document {
    /// Call it once all of its files have been added.
    pub(super) fn upgrade_swagger(&mut self) {
        let paths = entries(&self.root["paths"]).map(|(path, item)| (path.clone(), self.path_item(item))).collect();
        let schemes = entries(&self.root["securityDefinitions"]).map(|(name, own)| (name.clone(), scheme(own)));
        self.root["components"] = json!({ "securitySchemes": schemes.collect::<Value>() });
        self.root["servers"] = json!([{ "url": self.swagger_server() }]);
        self.root["paths"] = paths;
    }

    fn swagger_server(&self) -> String {
        let path = format!("/{}", self.root["basePath"].as_str().unwrap_or_default().trim_start_matches('/'));
        let Some(host) = self.root["host"].as_str().filter(|host| !host.is_empty()) else { return path };
        let schemes = list(&self.root["schemes"]);
        let has = |name: &str| schemes.iter().filter_map(Value::as_str).any(|scheme| scheme.eq_ignore_ascii_case(name));
        let is_served_from_it = self.location.authority() == host;
        let is_only_plain = has("http") && !has("https");
        let is_plain = is_only_plain || (is_served_from_it && self.location.scheme() == "http");
        format!("{}://{host}{path}", if is_plain { "http" } else { "https" })
    }

    /// One whose reference is broken is kept, so that the import can say so.
    fn path_item(&self, item: &Value) -> Value {
        let Ok(item) = self.follow(item) else { return item.clone() };
        let operations = entries(item).filter(|(method, own)| METHODS.contains(&method.as_str()) && own.is_object());
        operations.map(|(method, operation)| (method.clone(), self.operation(item, operation))).collect()
    }

    fn operation(&self, item: &Value, operation: &Value) -> Value {
        let media_types = |key: &str| -> Vec<&str> {
            let declared = list(operation.get(key).unwrap_or(&self.root[key])).iter().filter_map(Value::as_str);
            Some(declared.collect::<Vec<_>>()).filter(|all| !all.is_empty()).unwrap_or(vec!["application/json"])
        };
        let content = |key: &str, schema: &Value| -> Value {
            media_types(key).into_iter().map(|name| (name.to_owned(), json!({ "schema": schema }))).collect()
        };
        let mut upgraded = operation.clone();
        let (mut parameters, mut form) = (Vec::new(), Vec::new());
        for declared in list(&item["parameters"]).iter().chain(list(&operation["parameters"])) {
            match self.follow(declared) {
                Err(_) => parameters.push(declared.clone()),
                Ok(own) if own["in"] == "formData" => form.push(own),
                Ok(own) if own["in"] == "body" => {
                    upgraded["requestBody"] = json!({ "content": content("consumes", &own["schema"]) });
                    for key in ["description", "required"].into_iter().filter(|key| !own[key].is_null()) {
                        upgraded["requestBody"][key] = own[key].clone();
                    }
                }
                Ok(own) => parameters.push(parameter(own)),
            }
        }
        if !form.is_empty() {
            upgraded["requestBody"] = form_body(&form, &media_types("consumes"));
        }
        upgraded["parameters"] = parameters.into();
        let successes = entries(&operation["responses"]).filter(|(status, _)| status.starts_with('2'));
        let response = |(status, own): (&String, &Value)| {
            let schema = self.follow(own).map_or(&Value::Null, |own| &own["schema"]);
            (status.clone(), json!({ "content": content("produces", schema) }))
        };
        upgraded["responses"] = successes.map(response).collect();
        upgraded
    }
}

fn parameter(declared: &Value) -> Value {
    let own = entries(declared).filter(|(key, _)| OWN_KEYS.contains(&key.as_str()));
    let mut upgraded: Map<_, _> = own.map(|(key, value)| (key.clone(), value.clone())).collect();
    upgraded.insert("schema".into(), schema_of(declared));
    upgraded.extend(style_of(declared));
    upgraded.into()
}

fn schema_of(parameter: &Value) -> Value {
    let rules = entries(parameter).filter(|(key, _)| *key == "description" || !OWN_KEYS.contains(&key.as_str()));
    parameter.get("schema").cloned().unwrap_or_else(|| rules.map(|(key, value)| (key.clone(), value.clone())).collect())
}

/// Unlike OpenAPI 3, Swagger joins a list with commas unless it says otherwise.
fn style_of(parameter: &Value) -> Map<String, Value> {
    let mut style = Map::new();
    match parameter["collectionFormat"].as_str() {
        Some("ssv") => style.insert("style".into(), "spaceDelimited".into()),
        Some("tsv") => style.insert("style".into(), "tabDelimited".into()),
        Some("pipes") => style.insert("style".into(), "pipeDelimited".into()),
        _ => None,
    };
    if parameter["type"] == "array" {
        style.insert("explode".into(), (parameter["collectionFormat"] == "multi").into());
    }
    style
}

fn form_body(fields: &[&Value], consumes: &[&str]) -> Value {
    let name = |field: &Value| field["name"].as_str().unwrap_or_default().to_owned();
    let is_multipart = fields.iter().any(|field| field["type"] == "file") || consumes == [MULTIPART];
    let required: Vec<_> = fields.iter().filter(|field| field["required"] == true).map(|field| name(field)).collect();
    let properties: Value = fields.iter().map(|field| (name(field), schema_of(field))).collect();
    let encoding: Value = fields.iter().map(|field| (name(field), Value::from(style_of(field)))).collect();
    let media =
        json!({ "schema": { "type": "object", "properties": properties, "required": required }, "encoding": encoding });
    json!({ "content": { if is_multipart { MULTIPART } else { "application/x-www-form-urlencoded" }: media } })
}

fn scheme(declared: &Value) -> Value {
    match declared["type"].as_str() {
        Some("basic") => json!({ "type": "http", "scheme": "basic" }),
        Some("oauth2") if declared["flow"] == "accessCode" => {
            json!({ "type": "oauth2", "flows": { "authorizationCode": declared } })
        }
        _ => declared.clone(),
    }
}
