//! A dialogue over MCP, with a model that passes on the user's exact words.

use serde_json::{Value, json};

use super::client::{Client, FormAnswer, Seen};
use crate::support::{Form, Mcp, Server, Step, choose};

pub struct McpClient<'a> {
    server: &'a Server,
    mcp: Mcp,
    open: Open,
}

/// The question that waits for the user.
#[derive(Clone)]
enum Open {
    Nothing,
    Form(Box<Form>),
    /// The result that asked it.
    InWords(Value),
    /// The result that links to it.
    OnPage(Value),
}

impl<'a> McpClient<'a> {
    pub fn start(server: &'a Server, mcp: Mcp) -> Box<dyn Client + 'a> {
        Box::new(Self { server, mcp, open: Open::Nothing })
    }

    fn look_at(&mut self, step: Step) -> Seen {
        if let Step::Form(form) = step {
            let seen = Seen::of_mcp_form(&form.params);
            self.open = Open::Form(form);
            return seen;
        }
        let result = step.result();
        let reply = result.get("structuredContent").unwrap_or_else(|| panic!("refused: {result:#}")).clone();
        self.open = match reply["status"].as_str().unwrap() {
            "follow_up" => Open::InWords(result),
            "page" => Open::OnPage(result),
            _ => Open::Nothing,
        };
        match self.open {
            Open::OnPage(_) => Seen::of_question(&self.server.page(&reply).question()),
            _ => Seen::of_reply(&reply),
        }
    }

    fn follow_up(&mut self, result: &Value, words: &str) -> Seen {
        let step = self.mcp.follow_up(result, words);
        self.look_at(step)
    }
}

impl Client for McpClient<'_> {
    fn request(&mut self, tool: &str, words: &str) -> Seen {
        // A client's form must be closed before its user can say anything else.
        if let Open::Form(form) = &self.open {
            assert_eq!(self.mcp.answer(form, choose("cancel")).reply()["status"], "cancelled");
        }
        let step = self.mcp.call(tool, json!({"user_message": words}));
        self.look_at(step)
    }

    fn say(&mut self, words: &str) -> Seen {
        match self.open.clone() {
            Open::InWords(result) | Open::OnPage(result) => self.follow_up(&result, words),
            Open::Form(_) => panic!("an MCP form takes no words, so the step needs `fill` or `press`"),
            Open::Nothing => panic!("no question is open, so the step needs `tool`"),
        }
    }

    fn shows_form(&self) -> bool {
        matches!(self.open, Open::Form(_) | Open::OnPage(_))
    }

    fn submit(&mut self, answer: &FormAnswer) -> Seen {
        match self.open.clone() {
            Open::Form(form) => {
                let step = self.mcp.answer(&form, answer.for_mcp_form(&form.params));
                self.look_at(step)
            }
            Open::OnPage(result) => {
                let page = self.server.page(&result["structuredContent"]);
                answer.submit_on(&page).unwrap_or_else(|| self.follow_up(&result, "done"))
            }
            Open::InWords(_) | Open::Nothing => panic!("no form is open"),
        }
    }
}
