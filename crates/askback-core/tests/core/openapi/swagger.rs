//! Swagger 2.0.

use askback_core::{openapi::Document, request::Body, toolset::Action, user::User};
use serde_json::json;

const DOCUMENT: &str = r##"
swagger: "2.0"
host: api.test
basePath: /v1
schemes: [http, https]
parameters: { id: { name: id, in: path, type: integer, required: true } }
definitions: { Pet: { required: [name], properties: { name: { type: string } } } }
paths:
  /pets/{id}:
    parameters: [$ref: "#/parameters/id"]
    get:
      produces: [text/csv]
      parameters:
        - { name: tags, in: query, type: array, items: { type: string } }
        - { name: ids, in: query, type: array, items: { type: integer }, collectionFormat: multi }
      responses: { 200: { description: A pet. } }
    put: { parameters: [{ name: pet, in: body, schema: { $ref: "#/definitions/Pet" } }] }
    patch: { parameters: [{ name: mood, in: formData, type: string, required: true }] }
    post: { parameters: [{ name: photo, in: formData, type: file }] }
"##;

#[test]
fn its_parameters_bodies_and_replies_mean_what_they_do_in_openapi_3() {
    let tools = super::import(&Document::parse("file:///api.yaml".parse().unwrap(), DOCUMENT).unwrap(), "").tools;
    let sent = |at: usize, arguments: serde_json::Value| {
        let Action::Http(request) = &tools[at].action else { panic!() };
        request.prepare(arguments.as_object().unwrap(), &User::owner()).unwrap()
    };
    let read = sent(0, json!({"id": 7, "tags": ["a", "b"], "ids": [1, 2]}));
    assert_eq!(read.url.as_str(), "https://api.test/v1/pets/7?tags=a%2Cb&ids=1&ids=2");
    assert_eq!(read.headers, [("Accept".to_owned(), "text/csv, application/json;q=0.5".to_owned())]);
    assert_eq!(sent(1, json!({"id": 7, "name": "Rex"})).body, Some(Body::Json(json!({"name": "Rex"}))));
    assert_eq!(sent(2, json!({"id": 7, "mood": "very glad"})).body, Some(Body::Text("mood=very+glad".into())));
    assert!(tools[3].field("photo").unwrap().takes_files());
}
