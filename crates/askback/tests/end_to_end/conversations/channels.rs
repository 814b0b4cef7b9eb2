//! One user's client, which carries requests and answers through a channel.

use reqwest::Method;
use serde_json::{Value, json};

use super::{
    replies::{Medium, Question, Reply},
    tools::{AMOUNT, CURRENCY, EMAIL, Tool, Values, in_words},
    world::Site,
};
use crate::support::{Web, calls};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Channel {
    ChatForms,
    ChatWords,
    /// Forms travel with a `requestState`.
    McpForms,
    /// Questions are follow-ups with a continuation, and approvals are on the page.
    McpWords,
    Web,
}

/// What the user does about a question.
#[derive(Clone, Debug)]
pub enum Answer {
    /// Submits a form with these keys, and with a yes if the form has a place for one. A null is a blank.
    Submit(Values),
    /// Gives one value in words. A null removes it.
    Say(&'static str, Value),
    SayYes,
    Decline,
    Cancel,
    /// While the page is open or after it, the calling model comes back with the continuation and these arguments.
    CallAgain(Values),
}

pub struct Client {
    pub channel: Channel,
    token: String,
    web: Option<Web>,
}

impl Channel {
    pub const ALL: [Self; 5] = [Self::ChatForms, Self::ChatWords, Self::McpForms, Self::McpWords, Self::Web];

    /// Whether a request is a model's arguments, and not the user's words.
    pub fn is_mcp(self) -> bool {
        matches!(self, Self::McpForms | Self::McpWords)
    }
}

impl Answer {
    /// Its part of a line in the dialogue.
    pub fn describe(&self) -> String {
        match self {
            Self::Submit(content) => format!("Submit {}", json!(content)),
            Self::Say(field, value) => format!("Say that the {field} is {value}"),
            Self::CallAgain(arguments) => format!("Call again with {}", json!(arguments)),
            Self::SayYes | Self::Decline | Self::Cancel => format!("{self:?}"),
        }
    }
}

impl Client {
    pub fn new(channel: Channel, token: String, site: &Site) -> Self {
        let web = (channel == Channel::Web).then(|| {
            let created = site.server.post("/api/conversations").token(&token).send("");
            let mut web = Web::start(&site.server).token(&token);
            web.id = created.body["id"].as_str().unwrap().into();
            web
        });
        Self { channel, token, web }
    }

    pub fn request(&self, site: &Site, tool: Tool, values: &Values) -> Reply {
        let words = request_in_words(tool, values);
        match self.channel {
            Channel::ChatForms | Channel::ChatWords => self.chat(site, json!({"message": words})),
            Channel::McpForms | Channel::McpWords => {
                self.call_tool(site, json!({"name": site.setup.name_of(tool), "arguments": values}))
            }
            Channel::Web => {
                let web = self.web(site);
                let calls_before = calls(&web.at_rest()).len();
                let items = web.say(&words);
                match calls(&items).get(calls_before) {
                    Some(call) => Reply::from_view(call, Medium::OwnForm),
                    None => Reply::Refusal(items.last().unwrap().to_string()),
                }
            }
        }
    }

    pub fn answer(&self, site: &Site, question: &Question, answer: &Answer) -> Reply {
        let mut params = question.mcp_params.clone();
        if let Answer::CallAgain(arguments) = answer {
            for (field, value) in arguments {
                params["arguments"][field] = value.clone();
            }
            return self.call_tool(site, params);
        }
        let is_in_words = question.medium == Medium::Words || matches!(answer, Answer::Say(..) | Answer::SayYes);
        if is_in_words {
            let words = answer_in_words(question, answer);
            if self.channel.is_mcp() {
                params["arguments"]["user_message"] = words.into();
                return self.call_tool(site, params);
            }
            return self.chat(site, json!({"message": words, "question_id": question.id}));
        }
        let mut form = answer_in_form(question, answer);
        match question.medium {
            Medium::Page => {
                form["question_id"] = json!(question.id);
                let reply = self.page(site, question.id.as_ref().unwrap(), Some(form));
                with_mcp_params(reply, params)
            }
            Medium::OwnForm => {
                form["question_id"] = json!(question.id);
                self.answer_on_the_web(site, question, form)
            }
            _ if self.channel.is_mcp() => {
                let responses = params["inputResponses"].as_object_mut().unwrap();
                *responses.values_mut().next().unwrap() = form;
                self.call_tool(site, params)
            }
            _ => {
                form["id"] = json!(question.id);
                self.chat(site, json!({"elicitation_response": form}))
            }
        }
    }

    fn chat(&self, site: &Site, mut body: Value) -> Reply {
        if self.channel == Channel::ChatForms {
            body["client_capabilities"] = json!({"elicitation": {}});
        }
        let response = site.server.post("/chat").token(&self.token).send(body);
        match response.status {
            200 => Reply::from_chat(&response.body),
            409 if response.body["question"].is_object() => Reply::from_chat(&response.body["question"]),
            status => refusal(status, &response.body),
        }
    }

    /// `tools/call` in MCP 2026-07-28, which needs no session.
    fn call_tool(&self, site: &Site, mut params: Value) -> Reply {
        let (name, arguments) = (params["name"].clone(), params["arguments"].clone());
        let capabilities = if self.channel == Channel::McpForms { json!({"elicitation": {}}) } else { json!({}) };
        params["_meta"] = json!({
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientInfo": {"name": "test-client", "version": "1"},
            "io.modelcontextprotocol/clientCapabilities": capabilities,
        });
        let request = (site.server.post("/mcp").token(&self.token))
            .header("accept", "application/json, text/event-stream")
            .header("content-type", "application/json")
            .header("mcp-protocol-version", "2026-07-28")
            .header("mcp-method", "tools/call")
            .header("mcp-name", name.as_str().unwrap());
        let response = request.send(json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}));
        let message = last_event(response.body);
        let result = &message["result"];

        if let Some((key, form)) = result["inputRequests"].as_object().and_then(|forms| forms.iter().next()) {
            let state = &result["requestState"];
            let retry =
                json!({"name": name, "arguments": arguments, "requestState": state, "inputResponses": {key: null}});
            return with_mcp_params(Reply::Question(Question::from_mcp_form(&form["params"])), retry);
        }
        let structured = &result["structuredContent"];
        let reply = match structured["status"].as_str() {
            None => refusal(response.status, &message),
            Some("page") => self.page(site, structured["question_id"].as_str().unwrap(), None),
            Some(_) => Reply::from_chat(structured),
        };
        with_mcp_params(reply, json!({"name": name, "arguments": {"continuation": structured["continuation"]}}))
    }

    /// Opens the page, or submits it. A page that has moved on is opened again.
    fn page(&self, site: &Site, question_id: &str, form: Option<Value>) -> Reply {
        let page = site.server.post(&format!("/questions/{question_id}")).token(&self.token);
        let page = page.header("accept", "application/json").header("content-type", "application/json");
        let response = match &form {
            Some(form) => page.send(form),
            None => page.method(Method::GET).send(""),
        };
        match response.status {
            200 => Reply::from_view(&response.body, Medium::Page),
            409 if form.is_some() => self.page(site, question_id, None),
            status => refusal(status, &response.body),
        }
    }

    fn answer_on_the_web(&self, site: &Site, question: &Question, form: Value) -> Reply {
        let web = self.web(site);
        let response = web.try_post("/answers", form);
        if !matches!(response.status, 204 | 409) {
            return refusal(response.status, &response.body);
        }
        let call = calls(&web.at_rest()).into_iter().find(|call| call["id"].as_str() == question.call_id());
        Reply::from_view(&call.unwrap(), Medium::OwnForm)
    }

    fn web(&self, site: &Site) -> Web {
        self.web.as_ref().unwrap().through(&site.server)
    }
}

fn refusal(status: u16, body: &Value) -> Reply {
    assert!(status < 500, "askback failed with status {status}: {body}");
    Reply::Refusal(body.to_string())
}

fn with_mcp_params(reply: Reply, mcp_params: Value) -> Reply {
    match reply {
        Reply::Question(question) => Reply::Question(Question { mcp_params, ..question }),
        other => other,
    }
}

/// The last message in a stream of events. A body in JSON is that message already.
fn last_event(body: Value) -> Value {
    let Some(stream) = body.as_str() else { return body };
    let data = stream.lines().filter_map(|line| line.strip_prefix("data:")).next_back();
    serde_json::from_str(data.unwrap_or_else(|| panic!("no message in {stream:?}"))).unwrap()
}

fn request_in_words(tool: Tool, values: &Values) -> String {
    let mut words = tool.title().to_owned();
    for (field, lead_in) in [(AMOUNT, "of"), (CURRENCY, "in"), (EMAIL, "with email")] {
        if let Some(value) = values.get(field) {
            words += &format!(" {lead_in} {}", in_words(value));
        }
    }
    words
}

fn answer_in_words(question: &Question, answer: &Answer) -> String {
    match answer {
        Answer::Say(field, Value::Null) => format!("Remove the {field}"),
        Answer::Say(AMOUNT, amount) if question.value_of(AMOUNT).is_null() => in_words(amount),
        Answer::Say(field, value) => format!("Change the {field} to {}", in_words(value)),
        Answer::SayYes => "Yes".into(),
        Answer::Decline if question.is_approval => "No".into(),
        Answer::Decline | Answer::Cancel => "Never mind".into(),
        Answer::Submit(_) | Answer::CallAgain(_) => panic!("{answer:?} can't be said"),
    }
}

fn answer_in_form(question: &Question, answer: &Answer) -> Value {
    match answer {
        Answer::Submit(values) => {
            let mut content = json!({});
            for (field, value) in values {
                content[field] = if value.is_null() { "".into() } else { value.clone() };
            }
            if let Some(consent) = &question.consent {
                content[consent] = true.into();
            }
            json!({"action": "accept", "content": content})
        }
        Answer::Decline => json!({"action": "decline"}),
        Answer::Cancel => json!({"action": "cancel"}),
        Answer::Say(..) | Answer::SayYes | Answer::CallAgain(_) => panic!("{answer:?} doesn't go in a form"),
    }
}
