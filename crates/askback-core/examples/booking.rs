//! The engine as a library: it decides, and this program does the asking and the acting.
//!
//! Run it with `cargo run -p askback-core --example booking`.

use std::{error::Error, io::stdin};

use askback_core::{
    call::Call,
    engine::{self, Capabilities, Context, Input, Step},
    outcome::Outcome,
    toolset::Toolset,
    user::User,
    value::Arguments,
};
use jiff::Timestamp;
use serde_json::json;

const TOOLSET: &str = r#"
- name: book_table
  type: record
  reply: "Table {{ result.table }} is booked for {{ guest }}, a party of {{ seats }}."
  parameters:
    - { name: guest, type: string, description: The guest's name, required: true }
    - { name: seats, type: integer, question: 'For how many people?', minimum: 1, maximum: 8, required: true }
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let toolset = Toolset::parse("booking.yaml", TOOLSET, &|_| None)?;
    let tool = &toolset.tools[0];
    let mut call = Call::new("1".into(), &tool.name, &User::owner());
    let mut input = Input::Message { arguments: Arguments::new(), words: None };
    let outcome = loop {
        let context = Context { capabilities: Capabilities::default(), now: Timestamp::now() };
        match engine::advance(tool, &mut call, input, context) {
            Step::Ask(question) | Step::KeepWaiting(question) => {
                println!("{}", question.prompt());
                let answer = stdin().lines().next().transpose()?;
                input = question.focus().zip(answer).map_or(Input::Cancel, |(field, answer)| Input::Message {
                    arguments: Arguments::from_iter([(field.name.clone(), answer.into())]),
                    words: None,
                });
            }
            // Your own action goes here. Its arguments are complete and valid.
            Step::Run(ready) => {
                break Outcome::done(
                    tool,
                    engine::done(tool, &call, ready.arguments, json!({"table": 4})),
                    call.language,
                );
            }
            Step::End(ending) => break Outcome::of(Some(&tool.name), &ending, call.language),
            Step::Lookup(_) => return Err("only a parameter with `choices` leads to a lookup".into()),
            Step::AwaitApproval(_) | Step::Reread(_) => {
                return Err("only a choice between tools leads to a rereading".into());
            }
        }
    };
    println!("{}", outcome.message);
    Ok(())
}
