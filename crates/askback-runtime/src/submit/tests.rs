//! The entrance, as a program that embeds the runtime uses it, against a real store.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use askback_core::{
    engine::{Capabilities, FormKind},
    outcome::Status,
    toolset::{Tool, Toolset},
    user::User,
    value::Arguments,
};
use futures_util::{TryStreamExt, future::join_all};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;

use super::*;
use crate::{FunctionError, FunctionResult, store::tests::Scratch};

const CASES: u64 = 120;

fn random_arguments(random: &mut StdRng) -> Arguments {
    let values = [json!(1), json!(2), json!("3"), json!("many"), json!("")];
    let names = ["a", "b", "c"].into_iter().filter(|_| random.random_bool(0.6)).collect::<Vec<_>>();
    names.into_iter().map(|name| (name.to_owned(), values.choose(random).unwrap().clone())).collect()
}

fn random_input(random: &mut StdRng) -> Input {
    match random.random_range(0..12) {
        0 => Input::Decline,
        1 => Input::Unseen,
        2..5 => Input::Message { arguments: random_arguments(random), text: None },
        _ => Input::Form { content: random_arguments(random), kind: FormKind::Prefilled },
    }
}

fn random_tool(random: &mut StdRng, name: &str) -> Tool {
    let required: Vec<_> = ["a", "b", "c"].into_iter().filter(|_| random.random_bool(0.7)).collect();
    let whole = json!({"type": "integer"});
    Tool::from_schema(name, "", json!({"properties": {"a": whole, "b": whole, "c": whole}, "required": required}))
}

async fn call(runtime: &Arc<Runtime>, tool: &str, capabilities: Capabilities) -> Result<Turn, Refusal> {
    let input = Input::Message { arguments: Arguments::new(), text: None };
    runtime.submit(&User::owner(), Target::Tool(tool.into()), input, capabilities.into()).await
}

#[tokio::test(flavor = "multi_thread")]
async fn no_action_runs_twice_and_every_answer_hears_the_same_ending() {
    static FUNCTION_RUNS: AtomicUsize = AtomicUsize::new(0);
    let scratch = Scratch::new().await;
    let mut random = StdRng::seed_from_u64(1);
    let tools: Vec<_> = (0..CASES).map(|case| random_tool(&mut random, &format!("tool{case}"))).collect();
    let (recording, with_functions) = tools.split_at(tools.len() / 2);
    let tools = recording.iter().map(|tool| (tool.name.clone(), Arc::new(tool.clone()))).collect();
    let mut builder = Runtime::builder(Toolset { tools, ..Toolset::default() }, scratch.open().await.unwrap());
    for tool in with_functions {
        builder = builder.function(tool.clone(), async |_| Ok(FUNCTION_RUNS.fetch_add(1, SeqCst).into()));
    }
    let runtime = builder.models(Models::none()).start().await.unwrap();
    let user = User::owner();

    let mut runs = 0;
    for tool in runtime.whole_toolset().tools.values() {
        let mut turns =
            vec![call(&runtime, &tool.name, Capabilities { forms: random.random(), ..Default::default() }).await];
        let mut tokens = Vec::new();
        let mut endings = Vec::new();
        for rounds_left in (0..8).rev() {
            for turn in std::mem::take(&mut turns) {
                match Turn::or_later(turn).unwrap().next {
                    Next::Question(_, token) => tokens.push(token),
                    Next::Pending(pending) => panic!("{pending:?}"),
                    Next::Outcome(outcome) => endings.push(outcome),
                }
            }
            // The latest round twice and any earlier one, all at once.
            let answered = [tokens.last(), tokens.last(), tokens.choose(&mut random)].into_iter().flatten();
            let answer = |token: &CallToken| {
                runtime.submit(&user, Target::Token(token.clone()), random_input(&mut random), ClientInfo::default())
            };
            turns = join_all(answered.filter(|_| rounds_left > 0).map(answer)).await;
        }
        assert!(endings.iter().all(|outcome| *outcome == endings[0]), "{endings:#?}");
        let is_done = endings.first().is_some_and(|outcome| outcome.status == Status::Done);
        let records: Vec<_> = runtime.store.records(&tool.name).try_collect().await.unwrap();
        let effects = records.len() + FUNCTION_RUNS.swap(0, SeqCst);
        assert_eq!(effects, usize::from(is_done), "{}", tool.name);
        runs += effects;
    }
    assert!(runs > 10, "only {runs} cases got as far as a run");
}

async fn with_function(scratch: &Scratch, function: fn() -> FunctionResult) -> Arc<Runtime> {
    let tool = Tool::from_schema("act", "", json!({"properties": {"a": {"type": "integer"}}}));
    let builder = Runtime::builder(Toolset::default(), scratch.open().await.unwrap()).models(Models::none());
    builder.function(tool, move |_| async move { function() }).start().await.unwrap()
}

#[tokio::test]
async fn after_a_function_panics_its_call_is_unknown_and_the_same_request_needs_approval() {
    let scratch = Scratch::new().await;
    let runtime = with_function(&scratch, || panic!("half way")).await;
    assert_eq!(call(&runtime, "act", Default::default()).await.unwrap().outcome().unwrap().status, Status::Unknown);
    assert!(call(&runtime, "act", Default::default()).await.unwrap().question().unwrap().approval);
}

#[tokio::test]
async fn a_value_that_a_function_refuses_is_asked_for() {
    let scratch = Scratch::new().await;
    let runtime =
        with_function(&scratch, || Err(FunctionError::Refused { field: "a".into(), reason: "Give one.".into() })).await;
    assert_eq!(call(&runtime, "act", Default::default()).await.unwrap().question().unwrap().missing_fields(), ["a"]);
}

#[tokio::test]
async fn only_a_questions_addressee_can_answer_it_even_with_its_token() {
    let scratch = Scratch::new().await;
    let runtime =
        with_function(&scratch, || Err(FunctionError::Refused { field: "a".into(), reason: String::new() })).await;
    let Next::Question(_, token) = call(&runtime, "act", Default::default()).await.unwrap().next else { panic!() };
    let answer = runtime.submit(&User::new("other"), Target::Token(token), Input::Cancel, ClientInfo::default()).await;
    assert!(matches!(answer, Err(Refusal::NoSuchQuestion)));
}
