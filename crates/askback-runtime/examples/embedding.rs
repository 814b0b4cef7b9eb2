//! askback inside your own program, with a closure as a tool's action.
//!
//! Run it with `cargo run -p askback-runtime --example embedding`.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use anyhow::Context;
use askback_core::{engine::FormKind, toolset::Tool, user::User};
use askback_runtime::{ClientInfo, Input, Next, Runtime, Target, store::Store};
use serde_json::json;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let store = Store::sqlite(&folder.path().join("calls.db")).await?;

    let schema = json!({"properties": {"amount": {"type": "integer", "minimum": 1}}, "required": ["amount"]});
    let refunds = Arc::new(AtomicU32::new(0));
    let counter = refunds.clone();
    let runtime = Runtime::builder(Default::default(), store)
        .function(Tool::from_schema("refund", "Refunds a customer", schema), move |call| {
            let number = counter.fetch_add(1, Ordering::SeqCst) + 1;
            async move { Ok(format!("Refund {number} is for {}.", call.arguments["amount"]).into()) }
        })
        .start()
        .await?;

    // The call has no amount, so askback asks for one.
    let user = User::new("clerk");
    let request = Input::Message { arguments: Default::default(), text: None };
    let turn = runtime.submit(&user, Target::Tool("refund".into()), request, ClientInfo::default()).await?;
    let Next::Question(question, token) = turn.next else { anyhow::bail!("it did not ask") };
    println!("{}", question.prompt());

    // The answer arrives three times at once. Each hears the outcome, and the closure runs once.
    let answer = Input::Form { content: serde_json::from_value(json!({"amount": 40}))?, kind: FormKind::Own };
    let send = || runtime.submit(&user, Target::Token(token.clone()), answer.clone(), ClientInfo::default());
    for turn in futures_util::future::try_join_all([send(), send(), send()]).await? {
        println!("{}", turn.outcome().context("it asked again")?.message);
    }
    println!("Refunds made: {}", refunds.load(Ordering::SeqCst));
    runtime.finish().await;
    Ok(())
}
