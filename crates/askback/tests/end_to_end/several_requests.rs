//! Two complete requests in one message: each runs or is named.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::support::{Chat, Install, SECRET, Server, assert_has, assert_never_says};

const JOINTS: [&str; 10] =
    [" and ", ", then ", ". ", " and then ", "; ", ", and also ", "\n", ". After that, ", " & ", ", "];
const PAIRS: usize = 60;

/// A request for one of the demo's tools, and a word that is in no other request.
fn request(random: &mut StdRng, name: &str) -> (String, String) {
    let amount = random.random_range(100..9000);
    let requests = [
        format!("create a vendor called {name}"),
        format!("Add a supplier named {name} with email sales@example.com"),
        format!("register the vendor {name}"),
        format!("create a contract with {name} for ${amount} starting tomorrow"),
        format!("Draw up an agreement with {name} worth {amount} euros from 2031-05-01"),
        format!("create a user called Dana {name} with email dana@example.com and role viewer"),
    ];
    (requests.choose(random).unwrap().clone(), name.to_owned())
}

/// The arguments of the calls that a reply reports as done.
fn done_in(reply: &Value) -> Vec<String> {
    let calls = reply["earlier"].as_array().into_iter().flatten().chain([reply]);
    calls.filter(|call| call["status"] == "done").map(|call| call["arguments"].to_string()).collect()
}

/// The replies to a user who says `message`, and then takes the first tool offered and says yes to each review.
fn agree_to_all(chat: &Chat, message: &str) -> Vec<Value> {
    let next = |reply: &Value| match reply["status"].as_str().unwrap() {
        "follow_up" if reply["missing_fields"] == json!(["tool"]) => Some(chat.say("1")),
        "follow_up" if reply["review"] == true => Some(chat.say("yes")),
        "follow_up" => Some(chat.say("cancel")),
        _ => None,
    };
    std::iter::successors(Some(chat.say(message)), next).take(8).collect()
}

#[test]
fn of_two_joined_requests_each_runs_or_is_named() {
    let server = Install::demo().serve();
    let mut random = StdRng::seed_from_u64(7);
    for number in 0..PAIRS {
        let names = [["Acme", "Harbour", "Nimbus"], ["Globex", "Quartz", "Tilbury"]];
        let [(first, first_name), (second, second_name)] = names.map(|names| {
            let name = names.choose(&mut random).unwrap();
            request(&mut random, name)
        });
        let message = format!("{first}{}{second}", JOINTS.choose(&mut random).unwrap());
        let replies = agree_to_all(&server.chat().with("conversation_id", number.to_string()), &message);
        let done: Vec<_> = replies.iter().flat_map(done_in).collect();
        let shown = json!(replies.iter().map(|reply| &reply["message"]).collect::<Vec<_>>());
        for name in [&first_name, &second_name] {
            let has_run = done.iter().any(|call| call.contains(name));
            assert!(has_run || shown.to_string().contains(name), "{message:?} lost {name}: {shown:#}");
        }
        let has_both = |call: &String| call.contains(&first_name) && call.contains(&second_name);
        assert!(!done_in(&replies[0]).iter().any(has_both), "{message:?} ran unasked as one request: {shown:#}");
    }
}

#[test]
fn the_calls_that_finished_first_are_in_earlier() {
    let server = Install::demo().serve();
    let reply = server.chat().say("Create a vendor called Umbrella and a contract with them for $5000 from today");
    assert_has(&reply, json!({"status": "follow_up", "tool": "create_contract", "review": true}));
    assert_has(&reply["earlier"][0], json!({"status": "done", "arguments": {"vendor_name": "Umbrella"}}));
}

#[test]
fn a_later_request_survives_a_restart_and_runs_once() {
    let mut server = Install::demo().serve();
    server.chat().say("Create a vendor, then create a vendor called Globex");
    server.restart();
    assert_eq!(server.chat().say("Acme")["status"], "done");
    server.chat().say("yes");
    assert_eq!(server.install.records("create_vendor").len(), 2);
}

const TICKETS: &str = "
- name: close_ticket
  description: Close a ticket.
  type: record
  parameters: [{ name: ticket_id, type: integer, required: true }]
- name: add_customer
  description: Add a customer.
  type: record
  parameters: [{ name: name, type: string, required: true }]
- name: set_password
  description: Set a password.
  type: http
  request: { method: POST, url: 'http://backend.example/passwords' }
  parameters: [{ name: password, type: string, required: true }]
";

/// The tickets that are closed after each list of messages, in a conversation of its own.
fn closed_by(server: &Server, messages: &[&str]) -> Vec<i64> {
    let chat = server.chat().with("conversation_id", messages.join("|"));
    let replies: Vec<_> = messages.iter().map(|message| chat.say(message)).collect();
    let done = replies.iter().flat_map(done_in).map(|arguments| serde_json::from_str::<Value>(&arguments).unwrap());
    done.filter_map(|arguments| arguments["ticket_id"].as_i64()).collect()
}

#[test]
fn only_what_was_meant_runs_unasked() {
    let server = Install::with_toolset(TICKETS).serve();
    let cases: [(&[&str], &[i64]); 11] = [
        (&["Close tickets 1, 2, 3 and 4"], &[1, 2, 3, 4]),
        (&["Close ticket 3, oops, close ticket 4"], &[]),
        (&["Close ticket 3. Correction: close ticket 4"], &[]),
        (&["Close ticket 3, make that ticket 4"], &[]),
        (&["keep ticket 4"], &[]),
        (&["Close ticket 3 and close ticket 4, both as duplicates"], &[]),
        (&["Add a customer and close ticket 4", "Acme, and close ticket 4"], &[4]),
        (&["Add a customer and close ticket 4", "don't close the ticket", "Acme"], &[]),
        (&["Add a customer", "Close ticket 3", "no, close ticket 9", "yes"], &[3, 9]),
        (&["Add a customer", "Close ticket 3", "yes, and close ticket 9", "Acme", "yes"], &[3, 9]),
        (&["Add customers Smith and Sons"], &[]),
    ];
    for (messages, closed) in cases {
        assert_eq!(closed_by(&server, messages), closed, "{messages:?}");
    }
    assert!(!closed_by(&server, &["Close ticket 3 and leave ticket 4"]).contains(&4));
    assert!(server.install.records("add_customer").iter().all(|customer| customer["name"] == "Acme"));
}

#[test]
fn a_password_in_a_later_request_is_neither_repeated_nor_stored() {
    let server = Install::with_toolset(TICKETS).serve();
    for later in [format!("set {SECRET} as the password"), format!("close ticket 4 with my password {SECRET}")] {
        let reply =
            server.chat().with("conversation_id", later.len().to_string()).say(&format!("Add a customer and {later}"));
        assert_never_says(&reply["message"], SECRET);
    }
    server.install.assert_in_no_file(SECRET);
}
