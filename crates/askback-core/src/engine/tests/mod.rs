//! The engine's rules, as conversations on a simulated clock.

mod asking;
mod callers;
mod choices;
mod deciding;
mod forms;
mod guarded;
mod properties;
mod scripted;
mod words;

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::{Client, Input, Step, Words, advance};
use crate::{
    call::Call,
    outcome::{Arguments, Outcome},
    question::Question,
    reading::{Act, Found, Guess, Reading},
    toolset::{Tool, Toolset},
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
    client: Client,
    now: Timestamp,
    step: Option<Step>,
}

impl Scenario {
    fn in_words(yaml: &str) -> Self {
        let tool = toolset(yaml).tools[0].clone();
        Self { tool, client: Client::default(), now: "2027-03-05T12:00Z".parse().unwrap(), step: None }
    }

    fn with_forms(yaml: &str) -> Self {
        Self { client: Client { forms: true, ..Client::default() }, ..Self::in_words(yaml) }
    }

    /// The call goes through JSON each time, as it does between two requests.
    fn input(&mut self, input: Input) -> &mut Self {
        let call = self.step.as_ref().map_or_else(|| Call::new("id".into(), &self.tool), |step| step.call().clone());
        let call = serde_json::from_str(&serde_json::to_string(&call).unwrap()).unwrap();
        self.step = Some(advance(&self.tool, call, input, self.client, self.now));
        self
    }

    fn pass(&mut self, arguments: Value) -> &mut Self {
        self.input(Input::Message { arguments: object(arguments), words: None })
    }

    fn hear(&mut self, text: &str, mut reading: Reading) -> &mut Self {
        reading.tools = vec![Guess { tool: self.tool.name.clone(), confidence: 0.95 }];
        self.input(Input::Message { arguments: Arguments::new(), words: Some(Words { text: text.into(), reading }) })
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
        self.input(Input::Form { content: object(content), showed_values: false })
    }

    fn wait(&mut self, seconds: i64) -> &mut Self {
        self.now += SignedDuration::from_secs(seconds);
        self
    }

    #[track_caller]
    fn question(&self) -> &Question {
        match &self.step {
            Some(Step::Ask(_, question)) => question,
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
            Some(Step::Run(_, arguments)) => arguments.clone().into(),
            other => panic!("expected a run, got {other:#?}"),
        }
    }

    #[track_caller]
    fn outcome(&self) -> &Outcome {
        match &self.step {
            Some(Step::End(_, outcome)) => outcome,
            other => panic!("expected an ending, got {other:#?}"),
        }
    }
}
