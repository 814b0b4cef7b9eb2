//! A conversation on `/chat`.

use serde_json::{Map, Value, json};

use super::http::{Request, Response};

/// The open question lives on the server, so a `Chat` holds only who is talking, and with what client.
#[derive(Clone)]
pub struct Chat {
    request: Request,
    always: Map<String, Value>,
}

/// A filled form, for `/chat` and MCP alike.
pub fn accept(content: Value) -> Value {
    json!({"action": "accept", "content": content})
}

/// A form that was left with `decline` or `cancel`.
pub fn choose(action: &str) -> Value {
    json!({"action": action})
}

impl Chat {
    pub fn new(request: Request) -> Self {
        Self { request, always: Map::new() }
    }

    /// Sends this field with every request.
    pub fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.always.insert(field.into(), value.into());
        self
    }

    pub fn with_forms(self) -> Self {
        self.with("client_capabilities", json!({"elicitation": {}}))
    }

    pub fn token(self, token: &str) -> Self {
        Self { request: self.request.token(token), ..self }
    }

    pub fn header(self, name: &'static str, value: &str) -> Self {
        Self { request: self.request.header(name, value), ..self }
    }

    #[track_caller]
    pub fn say(&self, message: &str) -> Value {
        self.try_say(message).ok()
    }

    #[track_caller]
    pub fn try_say(&self, message: &str) -> Response {
        self.send("message", message.into())
    }

    /// Says something in answer to the reply `question`, and to nothing else.
    #[track_caller]
    pub fn say_to(&self, question: &Value, message: &str) -> Response {
        self.clone().with("question_id", question["question_id"].clone()).try_say(message)
    }

    /// Answers the reply `form` with what [`accept`] or [`choose`] made.
    #[track_caller]
    pub fn answer(&self, form: &Value, answer: Value) -> Value {
        self.try_answer(form, answer).ok()
    }

    #[track_caller]
    pub fn try_answer(&self, form: &Value, mut answer: Value) -> Response {
        assert_eq!(form["status"], "form", "{form:#}");
        answer["id"] = form["elicitation_request"]["id"].clone();
        self.send("elicitation_response", answer)
    }

    #[track_caller]
    fn send(&self, field: &str, value: Value) -> Response {
        self.request.send(Value::from(self.clone().with(field, value).always))
    }
}
