//! Random tools and answers, replayed and raced against a real store.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use askback_core::{
    engine::{Client, Input},
    outcome::{Arguments, Status},
};
use futures_util::{TryStreamExt, future::join_all};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;

use super::*;
use crate::{random, user::User};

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
        2..5 => Input::Message { arguments: random_arguments(random), words: None },
        _ => Input::Form { content: random_arguments(random), showed_values: false },
    }
}

fn random_tool(random: &mut StdRng, name: &str, backend: &str) -> Toolset {
    let parameters =
        ["a", "b", "c"].map(|name| json!({"name": name, "type": "integer", "required": random.random_bool(0.7)}));
    let mut tool = json!({"name": name, "type": "record", "parameters": parameters});
    if random.random() {
        (tool["type"], tool["request"]) = ("http".into(), json!({"method": "POST", "url": backend}));
    }
    Toolset::from_value(name, json!([tool]), &|_| None).unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn no_action_runs_twice_and_every_answer_hears_the_same_ending() {
    static POSTS: AtomicUsize = AtomicUsize::new(0);
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let backend = format!("http://{}/", listener.local_addr().unwrap());
    let count = hyper::service::service_fn(async |_| {
        Ok::<_, std::convert::Infallible>(hyper::Response::new(POSTS.fetch_add(1, SeqCst).to_string()))
    });
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let stream = hyper_util::rt::TokioIo::new(stream);
            tokio::spawn(hyper::server::conn::http1::Builder::new().serve_connection(stream, count));
        }
    });
    let scratch = crate::store::tests::Scratch::new().await;
    let store = scratch.open().await.unwrap();
    let mut random = StdRng::seed_from_u64(1);
    let tools = (0..CASES).map(|case| random_tool(&mut random, &format!("tool{case}"), &backend));
    let toolset = tools.reduce(|all, tool| all.merge(tool).unwrap()).unwrap();
    let (runtime, user) = (
        Runtime::new(
            toolset,
            Arc::default(),
            Models::none(),
            store,
            Sealer::new(&random::secret()).unwrap(),
            Limits::default(),
            Recorder::default(),
        ),
        User::owner(),
    );

    let mut runs = 0;
    for tool in runtime.toolset().tools.values() {
        let client = Client { forms: random.random(), ..Client::default() };
        let mut turns = vec![runtime.call(&user, tool, Arguments::new(), None, (String::new(), client)).await];
        let (mut rounds, mut endings) = (Vec::new(), Vec::new());
        for _ in 0..8 {
            for turn in turns {
                match turn {
                    Ok(Turn::Asked(held, _)) | Err(Refusal::Stale(Turn::Asked(held, _))) => rounds.push(held),
                    Ok(Turn::Ended(outcome)) => endings.push(outcome),
                    Err(refusal) => panic!("{refusal}"),
                }
            }
            // The latest round twice and any earlier one, all at once.
            let answered = [rounds.last(), rounds.last(), rounds.choose(&mut random)].into_iter().flatten();
            turns = join_all(answered.map(|held| runtime.answer(&user, held.clone(), random_input(&mut random)))).await;
        }
        let is_done = endings.first().is_some_and(|outcome| outcome.status == Status::Done);
        assert!(endings.iter().all(|outcome| *outcome == endings[0]), "{endings:#?}");
        let records: Vec<_> = runtime.store.records(&tool.name).try_collect().await.unwrap();
        let effects = records.len() + POSTS.swap(0, SeqCst);
        let ends_last =
            turns.iter().any(|turn| matches!(turn, Ok(Turn::Ended(outcome)) if outcome.status == Status::Done));
        assert_eq!(effects, usize::from(is_done || ends_last), "{}", tool.name);
        runs += effects;
    }
    assert!(runs > 10, "only {runs} cases got as far as a run");
}
