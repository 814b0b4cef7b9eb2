//! A whole channel: each line of standard input is `USER: MESSAGE`, as a text-message gateway might pass it on.

use anyhow::Context;
use askback_core::{toolset::Toolset, user::User};
use askback_runtime::{ClientInfo, Input, Next, Runtime, Target, store::Store};

const TOOLS: &str = "
- name: book_table
  description: Book a table.
  type: record
  reply: Booked for {{ guests }}.
  parameters: [{ name: guests, type: integer, required: true, question: For how many? }]";

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let store = Store::sqlite(&folder.path().join("calls.db")).await?;
    let runtime = Runtime::builder(Toolset::parse("tools.yaml", TOOLS, &|_| None)?, store).start().await?;

    for line in std::io::stdin().lines() {
        let line = line?;
        let (sender, message) = line.split_once(": ").context("write USER: MESSAGE")?;
        // A client that declares nothing is asked in words.
        let (user, conversation) = (User::new(sender), Target::Conversation("texts".into()));
        match runtime.submit(&user, conversation, Input::text(message), ClientInfo::default()).await {
            Ok(turn) => {
                turn.earlier.iter().for_each(|outcome| println!("To {sender}: {}", outcome.message));
                let reply = match turn.next {
                    Next::Question(question, _) => question.in_words(),
                    Next::Pending(pending) => pending.message,
                    Next::Outcome(outcome) => outcome.message,
                };
                println!("To {sender}: {reply}");
            }
            Err(refusal) => println!("To {sender}: {refusal}"),
        }
    }
    runtime.finish().await;
    Ok(())
}
