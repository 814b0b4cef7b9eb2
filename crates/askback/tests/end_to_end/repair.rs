//! Conversation repair. Each dialogue is held through `/chat`, through MCP follow-ups and in the terminal.

use serde_json::json;

use crate::support::{Install, Mcp, Transport, Version, Way};

const DESK: &str = r#"
- name: book_room
  description: Book a meeting room.
  type: record
  reply: "Booked {{ room }} for {{ people }} on {{ day }}{% if organiser %} by {{ organiser }}{% endif %}."
  parameters:
    - { name: room, description: The room to book, enum: [Atrium, Library, Studio], required: true }
    - { name: people, description: Number of people, type: integer, minimum: 1, required: true }
    - { name: day, description: Day of the meeting, format: date, required: true }
    - { name: organiser, description: Email address of the organiser, format: email }
- name: report_fault
  description: Report a fault in the building.
  type: record
  reply: "Reported: {{ summary }} ({{ floor or 'no floor' }})."
  parameters:
    - { name: summary, description: Short description of the fault, type: string, required: true }
    - { name: floor, description: Floor number, type: integer, recommended: true }
- { name: order_lunch, description: Order food., type: record, reply: Lunch is ordered. }
- { name: order_dinner, description: Order food., type: record, reply: Dinner is ordered. }
"#;

/// What the user says, and a part of what they hear back.
type Dialogue<'a> = &'a [(&'a str, &'a str)];

#[track_caller]
fn check(channel: &str, dialogue: Dialogue, heard: &[String]) {
    for (at, (said, expected)) in dialogue.iter().enumerate() {
        assert!(
            heard.get(at).is_some_and(|heard| heard.contains(expected)),
            "{channel}: {said:?} should get {expected:?} in {heard:#?}"
        );
    }
}

#[track_caller]
fn hold_in_words(dialogue: Dialogue) {
    let install = Install::with_toolset(DESK);
    let server = install.serve();
    let heard: Vec<_> =
        dialogue.iter().map(|(said, _)| server.chat().say(said)["message"].as_str().unwrap().into()).collect();
    check("/chat", dialogue, &heard);
    let typed: String = dialogue.iter().map(|(said, _)| format!("{said}\n")).collect();
    let printed = install.run_with_input("chat tools.yaml", &typed).stdout;
    check("terminal", dialogue, &printed.split("\n\n").map(String::from).collect::<Vec<_>>());
}

/// Over MCP the model has chosen the tool, and passes the user's words on.
#[track_caller]
fn hold_over_mcp(tool: &str, dialogue: Dialogue) {
    let mut mcp = Mcp::without_forms(&Install::with_toolset(DESK), Way(Transport::Stdio, Version::November2025));
    let mut results = vec![mcp.call(tool, json!({"user_message": dialogue[0].0})).result()];
    for (said, _) in &dialogue[1..] {
        results.push(mcp.follow_up(&results[results.len() - 1], said).result());
    }
    check(
        "MCP",
        dialogue,
        &results.iter().map(|result| result["content"][0]["text"].as_str().unwrap().into()).collect::<Vec<_>>(),
    );
}

#[track_caller]
fn hold(tool: &str, dialogue: Dialogue) {
    hold_in_words(dialogue);
    hold_over_mcp(tool, dialogue);
}

#[test]
fn several_answers_at_once() {
    hold(
        "book_room",
        &[
            ("Book a room", "What is the room to book?"),
            ("The library, for 6 people on 2031-03-04", "Booked Library for 6 on 2031-03-04."),
        ],
    );
}

#[test]
fn correcting_an_earlier_answer() {
    hold(
        "book_room",
        &[
            ("Book the studio for 6 people", "What is the day of the meeting?"),
            ("actually make it 8 people", "What is the day of the meeting?"),
            ("4 March 2031", "Booked Studio for 8 on 2031-03-04."),
        ],
    );
}

#[test]
fn clearing_an_earlier_answer() {
    hold(
        "book_room",
        &[
            ("Book the studio for 6 people, organiser desk@office.example", "What is the day of the meeting?"),
            ("remove the organiser", "What is the day of the meeting?"),
            ("4 March 2031", "Booked Studio for 6 on 2031-03-04."),
        ],
    );
}

#[test]
fn picking_by_number() {
    for pick in ["2", "the second one"] {
        hold(
            "book_room",
            &[
                ("Book a room for 6 people on 2031-03-04", "1. Atrium\n2. Library\n3. Studio"),
                (pick, "Booked Library for 6"),
            ],
        );
    }
}

#[test]
fn a_recommended_value_can_be_given_or_skipped() {
    for (said, heard) in [("3", "(3)."), ("skip", "(no floor)."), ("I don't know", "(no floor).")] {
        hold(
            "report_fault",
            &[
                ("Report a fault", "What is the short description of the fault?"),
                ("The lift is stuck", "What is the floor number? You can also say \"skip\"."),
                (said, heard),
            ],
        );
    }
}

#[test]
fn not_knowing_is_never_the_answer() {
    hold("report_fault", &[("Report a fault", "What is"), ("I don't know", "I can't go ahead without the summary.")]);
}

#[test]
fn asking_why() {
    hold(
        "book_room",
        &[
            ("Book the atrium for 2 people", "What is the day of the meeting?"),
            ("why do you need that?", "“Book room” can't go ahead without the day."),
            ("2031-03-04", "Booked Atrium for 2"),
        ],
    );
}

#[test]
fn a_refused_answer_gets_its_reason() {
    hold(
        "book_room",
        &[
            ("Book the atrium on 2031-03-04", "What is the number of people?"),
            ("0", "It must be at least 1."),
            ("two", "Booked Atrium for 2"),
        ],
    );
}

#[test]
fn cancelling() {
    hold("book_room", &[("Book a room", "What is"), ("never mind", "The request was cancelled. Nothing was done.")]);
}

#[test]
fn confirming_or_correcting_an_unsure_value() {
    let doubt =
        [("Book the atrium on 2031-03-04", "What is the number of people?"), ("maybe 30", "People: 30 (please check)")];
    hold("book_room", &[doubt[0], doubt[1], ("yes", "Booked Atrium for 30")]);
    hold("book_room", &[doubt[0], doubt[1], ("yes, but only if it is free", "Is that right?")]);
}

#[test]
fn changing_the_subject() {
    hold_in_words(&[
        ("Book a room", "What is the room"),
        ("Report a fault", "What is the short description of the fault?"),
    ]);
    // A host has allowed this call of this tool, so another tool takes a call of its own.
    hold_over_mcp(
        "book_room",
        &[("Book a room", "What is the room"), ("Report a fault", "call `report_fault` afresh")],
    );
}

#[test]
fn choosing_among_likely_tools() {
    hold_in_words(&[("Order food", "Which of these do you mean?"), ("dinner", "Dinner is ordered.")]);
    hold_over_mcp("order_dinner", &[("Order food", "Dinner is ordered.")]);
}
