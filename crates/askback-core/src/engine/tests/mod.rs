//! The engine's rules, as conversations on a simulated clock.

mod asking;
mod callers;
mod choices;
mod claiming;
mod deciding;
mod disagreements;
mod empty_values;
mod forms;
mod guarded;
mod guessing;
mod joining;
mod properties;
mod repetition;
mod routing;
mod scripted;
mod words;

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::{Capabilities, Context, FormKind, Input, Step, advance, choose_tool};
use crate::{
    call::Call,
    outcome::Outcome,
    question::Question,
    reading::{Act, Found, Guess, Reading, Words},
    toolset::{Tool, Toolset},
    user::User,
    value::Arguments,
};

const BOOKING: &str = r#"
- name: book_room
  type: record
  timeout: 60
  parameters:
    - { name: guest, description: The guest's name, type: string, required: true }
    - { name: nights, description: Number of nights, type: integer, minimum: 1, required: true }
    - { name: email, format: email }
    - { name: view, enum: [sea, garden, street] }
    - { name: breakfast, type: boolean, default: false }
"#;

fn toolset(yaml: &str) -> Toolset {
    Toolset::parse("test.yaml", yaml, &|_| None).unwrap_or_else(|faults| panic!("{faults}"))
}

fn object(value: Value) -> Arguments {
    value.as_object().unwrap().clone()
}

/// What an extractor might make of a message: these values, each with this confidence.
fn reading(values: Value, confidence: f64) -> Reading {
    let found = |(field, value)| Found { field, value, confidence, evidence: None };
    Reading { confidence: 0.95, values: object(values).into_iter().map(found).collect(), ..Reading::default() }
}

struct Scenario {
    tool: Arc<Tool>,
    capabilities: Capabilities,
    now: Timestamp,
    call: Call,
    step: Option<Step>,
}

impl Scenario {
    fn in_words(yaml: &str) -> Self {
        let tool = toolset(yaml).tools[0].clone();
        Self::of(tool)
    }

    fn of(tool: Arc<Tool>) -> Self {
        let call = Call::new("id".into(), &tool.name, &User::owner());
        Self {
            tool,
            capabilities: Capabilities::default(),
            now: "2027-03-05T12:00Z".parse().unwrap(),
            call,
            step: None,
        }
    }

    /// A call of whichever tool the request is for.
    fn from_request(yaml: &str, words: Words) -> Result<Self, Box<Outcome>> {
        let (tool, call, input) = choose_tool(&toolset(yaml), "id".into(), &User::owner(), words, Default::default())
            .map_err(|ending| Box::new(Outcome::of(None, &ending, Default::default())))?;
        let mut scenario = Self { call, ..Self::of(tool) };
        scenario.input(input);
        Ok(scenario)
    }

    fn with_forms(yaml: &str) -> Self {
        Self { capabilities: Capabilities { forms: true, ..Capabilities::default() }, ..Self::in_words(yaml) }
    }

    fn input(&mut self, input: Input) -> &mut Self {
        let context = Context { capabilities: self.capabilities, now: self.now };
        self.step = Some(advance(&self.tool, &mut self.call, input, context));
        self
    }

    fn pass(&mut self, arguments: Value) -> &mut Self {
        self.input(Input::Message { arguments: object(arguments), words: None })
    }

    fn hear(&mut self, text: &str, mut reading: Reading) -> &mut Self {
        reading.tools = vec![Guess { tool: self.tool.name.clone(), confidence: 0.95 }];
        self.input(Input::Message { arguments: Arguments::new(), words: Some(Words { text: text.into(), reading }) })
    }

    /// A caller's arguments, and what the extractor makes of the user's words beside them.
    fn pass_with(&mut self, arguments: Value, text: &str, reading: Reading) -> &mut Self {
        self.input(Input::Message { arguments: object(arguments), words: Some(Words { text: text.into(), reading }) })
    }

    fn submit_own_form(&mut self, content: Value) -> &mut Self {
        self.input(Input::Form { content: object(content), kind: FormKind::Own })
    }

    fn submit_page(&mut self, content: Value) -> &mut Self {
        self.input(Input::Page(object(content).into()))
    }

    fn state(&mut self, values: Value) -> &mut Self {
        self.hear("...", reading(values, 0.9))
    }

    fn hint(&mut self, values: Value) -> &mut Self {
        self.hear("...", reading(values, 0.5))
    }

    fn act(&mut self, act: Act) -> &mut Self {
        self.hear("...", Reading { act: Some(act), confidence: 0.95, ..Reading::default() })
    }

    /// Says something in which the extractor finds nothing.
    fn type_text(&mut self, text: &str) -> &mut Self {
        self.hear(text, Reading::default())
    }

    fn submit(&mut self, content: Value) -> &mut Self {
        self.input(Input::Form { content: object(content), kind: FormKind::Prefilled })
    }

    fn wait(&mut self, seconds: i64) -> &mut Self {
        self.now += SignedDuration::from_secs(seconds);
        self
    }

    #[track_caller]
    fn question(&self) -> &Question {
        match &self.step {
            Some(Step::Ask(question)) => question,
            other => panic!("expected a question, got {other:#?}"),
        }
    }

    #[track_caller]
    fn asked_for(&self) -> Vec<&str> {
        self.question().missing_fields()
    }

    #[track_caller]
    fn ran_with(&self) -> Value {
        match &self.step {
            Some(Step::Run(ready)) => ready.arguments.clone().into(),
            other => panic!("expected a run, got {other:#?}"),
        }
    }

    #[track_caller]
    fn outcome(&self) -> Outcome {
        match &self.step {
            Some(Step::End(ending)) => Outcome::of(Some(&self.tool.name), ending, self.call.language),
            other => panic!("expected an ending, got {other:#?}"),
        }
    }
}
