//! Random conversations with the real binary, held against a simple model of what the user last saw.
//!
//! The backend gets exactly what the user saw and entered, where it was going when they saw it, once or not at all.
//! Every outcome that the user hears is true of the backend's log.
//!
//! `ASKBACK_TEST_SEED` and `ASKBACK_TEST_CONVERSATIONS` make another run, or a longer one. The seed fixes the moves,
//! but not who wins a race.

mod channels;
mod checks;
mod model;
mod moves;
mod replies;
mod tools;
mod world;

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::support::at_once;
use moves::Conversation;
use world::World;

const USUAL_SEED: u64 = 1;
const USUAL_CONVERSATIONS: u64 = 160;
/// The conversations that share one database, each with a user of its own.
const USERS_IN_A_WORLD: u64 = 20;
/// Much of a conversation's time goes in waiting for a reload, so worlds run side by side.
const THREADS: usize = 4;
/// Each of these must be reached by one conversation in fifty, or the test would prove little.
const MILESTONES: [&str; 17] = [
    "done",
    "declined",
    "cancelled",
    "expired",
    "failed",
    "unknown",
    "sent from ChatForms",
    "sent from ChatWords",
    "sent from McpForms",
    "sent from McpWords",
    "sent from Web",
    "sent from the page",
    "sent after an approval",
    "sent after a race",
    "sent after a refused field",
    "sent without a cleared default",
    "asked again after a change",
];

/// What one conversation came to.
struct Report {
    milestones: BTreeSet<String>,
    fault: Option<String>,
    dialogue: Vec<String>,
}

fn setting(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |text| text.parse().unwrap())
}

fn converse_in_one_world(seed: u64, first_number: u64, users: u64) -> Vec<Report> {
    let mut random = StdRng::seed_from_u64(seed);
    let mut world = World::start(users, random.random());
    let converse = |user| Conversation::new(&mut world, user, first_number + user, random.random()).play();
    (0..users).map(converse).collect()
}

fn converse(seed: u64, count: u64) -> Vec<Report> {
    let mut random = StdRng::seed_from_u64(seed);
    let worlds: Vec<(u64, u64)> =
        (0..count).step_by(USERS_IN_A_WORLD as usize).map(|first_number| (random.random(), first_number)).collect();
    let reports = at_once(THREADS, |thread| {
        let own_worlds = worlds.iter().skip(thread).step_by(THREADS);
        let play = |&(seed, first)| converse_in_one_world(seed, first, USERS_IN_A_WORLD.min(count - first));
        own_worlds.flat_map(play).collect::<Vec<_>>()
    });
    reports.into_iter().flatten().collect()
}

/// How often each fault came up, and the shortest dialogue that shows each.
fn describe_faults(reports: &[Report]) -> String {
    let mut by_fault: BTreeMap<&str, Vec<&Report>> = BTreeMap::new();
    for report in reports {
        if let Some(fault) = &report.fault {
            by_fault.entry(fault.lines().next().unwrap()).or_default().push(report);
        }
    }
    let mut text = String::new();
    for (fault, reports) in &by_fault {
        text += &format!("{} times: {fault}\n", reports.len());
    }
    for reports in by_fault.values() {
        let shortest = reports.iter().min_by_key(|report| report.dialogue.len()).unwrap();
        text += &format!("\n{}\nFAULT: {}\n", shortest.dialogue.join("\n"), shortest.fault.as_ref().unwrap());
    }
    text
}

#[test]
fn the_backend_gets_what_the_user_last_saw_and_every_outcome_is_true() {
    let seed = setting("ASKBACK_TEST_SEED", USUAL_SEED);
    let count = setting("ASKBACK_TEST_CONVERSATIONS", USUAL_CONVERSATIONS);
    println!("ASKBACK_TEST_SEED={seed} ASKBACK_TEST_CONVERSATIONS={count}");
    let reports = converse(seed, count);
    let reached =
        MILESTONES.map(|name| (name, reports.iter().filter(|report| report.milestones.contains(name)).count()));
    println!("Conversations that reached each milestone: {reached:?}");

    let faults = describe_faults(&reports);
    assert!(faults.is_empty(), "with the seed {seed}:\n{faults}");
    for (name, conversations) in reached {
        assert!(conversations >= reports.len() / 50, "with the seed {seed}, only {conversations} reached {name:?}");
    }
}
