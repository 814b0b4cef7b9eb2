//! One call, carried from input to input as the runtime carries it, with the promises checked at each step.

use askback_core::{
    call::Call,
    engine::{self, Capabilities, Context, Input, Step},
    lookup::Pager,
    outcome::Outcome,
    question::Question,
    secret::{PageContent, Secrets},
    toolset::{Action, Tool, render_template},
    user::User,
    value::Arguments,
};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::promises;

/// More lookups than this for one input mean that the engine goes round in a circle.
const MOST_LOOKUPS: usize = 500;

pub struct Dialogue<'a> {
    tool: &'a Tool,
    capabilities: Capabilities,
    now: Timestamp,
    pub call: Call,
    pub question: Option<Box<Question>>,
    pub has_ended: bool,
    approved: Option<Box<Question>>,
    secrets: Secrets,
}

impl<'a> Dialogue<'a> {
    pub fn new(tool: &'a Tool, capabilities: Capabilities, now: Timestamp) -> Self {
        let call = Call::new("id".into(), &tool.name, &User::owner());
        let secrets = Secrets::default();
        Self { tool, capabilities, now, call, question: None, has_ended: false, approved: None, secrets }
    }

    pub fn give(&mut self, input: Input) {
        let is_yes =
            self.question.as_ref().is_some_and(|question| promises::is_yes(&input, question, self.capabilities));
        self.secrets = Secrets::default();
        self.advance(input, is_yes);
    }

    pub fn submit_page(&mut self, content: Arguments) {
        let is_yes = self.question.as_ref().is_some_and(|question| promises::consents(&content, question));
        let content = PageContent::from(content);
        self.secrets = content.secrets(self.tool);
        self.advance(Input::Page(content), is_yes);
    }

    /// Whether the action has run, and may yet refuse its values.
    pub fn has_run(&self) -> bool {
        self.call.round > 0 && self.question.is_none() && !self.has_ended
    }

    fn advance(&mut self, input: Input, is_yes: bool) {
        if let Some(question) = self.question.take().filter(|question| question.approval && is_yes) {
            self.approved = Some(question);
        }
        let context = Context { capabilities: self.capabilities, now: self.now };
        let mut step = engine::advance(self.tool, &mut self.call, input, context);
        for _ in 0..MOST_LOOKUPS {
            let Step::Lookup(search) = step else { break };
            let mut pager = Pager::new(&search.lookup, self.tool, search.arguments.clone());
            let rows = pager.read_page(listing(), None).map(|_| pager.finish().unwrap_or_default());
            step = engine::advance(self.tool, &mut self.call, Input::Rows(search, rows), context);
        }
        match step {
            Step::Ask(question) | Step::KeepWaiting(question) => {
                promises::check_question(&question);
                let again = engine::question(self.tool, &self.call);
                assert_eq!(again.as_ref(), Some(&*question), "showing the question again changes it");
                self.question = Some(question);
            }
            Step::Run(ready) => {
                promises::check_run(self.tool, &self.call, &ready, self.approved.as_deref());
                self.act(ready.arguments);
            }
            Step::End(ending) => {
                assert!(!Outcome::of(Some(&self.tool.name), &ending, self.call.language).message.trim().is_empty());
                self.has_ended = true;
            }
            // There is nobody here to approve it.
            Step::AwaitApproval(_) => self.has_ended = true,
            Step::Lookup(_) | Step::Reread(_) => panic!("the engine came to no decision"),
        }
    }

    /// Everything but the sending.
    fn act(&self, arguments: Arguments) {
        match &self.tool.action {
            Action::Http(request) => {
                if let Ok(prepared) =
                    request.prepare(&self.secrets.added_to(self.tool, &arguments, &User::new("ann")), &User::new("ann"))
                {
                    assert_eq!(prepared.url.origin().ascii_serialization(), request.origin());
                    let mut texts = prepared.headers.iter().flat_map(|(name, value)| [name, value]);
                    assert!(texts.all(|text| !text.contains(['\r', '\n', '\0'])), "{:?}", prepared.headers);
                }
            }
            Action::Template(template) => drop(render_template(self.tool, template, &arguments)),
            Action::Record | Action::ListRecords(_) | Action::Upstream(_) | Action::Function { .. } => {}
        }
        Outcome::done(self.tool, engine::done(self.tool, &self.call, arguments, listing()), self.call.language);
    }
}

/// What every backend replies.
fn listing() -> Value {
    json!([
        {"id": 7, "name": "Acme Ltd"}, {"id": 8, "name": "Acme Holdings"}, {"id": 9, "name": "Birch & Sons"},
        {"id": 10, "name": "Twin Oaks"}, {"id": 11, "name": "Twin oaks"},
    ])
}
