//! Opening messages.

use askback_core::toolset::{Control, Elicited};
use serde_json::json;

use crate::desk::{each, finds, is_doubted, named, read, request, sure, tool, tools, understands};

#[test]
#[ignore = "needs the reader"]
fn finds_a_name_however_it_is_introduced() {
    let name = |name: &str| json!({"customer_name": name});
    understands(
        request,
        &[
            ("Add a customer called 'Fern & Flint'", name("Fern & Flint")),
            ("please register D'Arcy's Boats as a customer", name("D'Arcy's Boats")),
            ("new customer: Bank of the Isles", name("Bank of the Isles")),
            ("add a customer named blue heron books", name("blue heron books")),
            ("add customer tidewater", name("tidewater")),
            ("ADD A CUSTOMER CALLED OAKLINE", name("OAKLINE")),
            ("Add a customer called Studio 54", name("Studio 54")),
            ("Add a customer called Pier One Imports", name("Pier One Imports")),
            ("Add a customer called 3M", name("3M")),
            ("Add a customer called \"Delete Me If Not\"", name("Delete Me If Not")),
        ],
    );
    finds(request, &[("Add a customer called Quarry, sorry, Quarrel", name("Quarrel"))]);
}

#[test]
fn a_bare_request_names_its_tool_and_no_value() {
    each(request, &["Add a customer", "could you set up a new customer for me?"], |reading| {
        reading.tools[0].tool == "add_customer" && reading.values.is_empty() && !is_doubted(reading)
    });
}

#[test]
fn sorts_several_values_into_their_fields() {
    understands(
        request,
        &[
            (
                "Add a customer Oakline in Porto, ap@oakline.example, (020) 7946 0011",
                json!({
                    "customer_name": "Oakline", "email": "ap@oakline.example",
                    "phone": "(020) 7946 0011", "city": "Porto",
                }),
            ),
            (
                "create a lease with Oakline for £1.2k from April 1 until 30 June, not furnished",
                json!({
                    "tenant": "Oakline", "amount": 1200, "currency": "GBP",
                    "start_date": "2027-04-01", "end_date": "2027-06-30", "furnished": false,
                }),
            ),
            (
                "find trains to Ghent from Lille, 4 seats",
                json!({"origin": "Lille", "destination": "Ghent", "seats": 4}),
            ),
            (
                "file an urgent ticket \"Scanner jams\" with labels hardware, office and q2",
                json!({"summary": "Scanner jams", "priority": "urgent", "labels": ["hardware", "office", "q2"]}),
            ),
        ],
    );
}

#[test]
fn reads_fields_given_by_name() {
    finds(
        request,
        &[
            ("add customer customer_name=oakline city=porto", json!({"customer_name": "oakline", "city": "porto"})),
            (
                "file a ticket, summary: the lift is stuck on two, priority: minor",
                json!({"summary": "the lift is stuck on two", "priority": "minor"}),
            ),
        ],
    );
}

#[test]
fn evidence_is_the_words_that_state_the_value() {
    let message = "Add a customer called Čapek Knihy";
    assert_eq!(request(message).values[0].evidence.clone().map(|bytes| &message[bytes]), Some("Čapek Knihy"));
}

#[test]
#[ignore = "needs the reader"]
fn offers_no_tool_for_what_none_does() {
    let messages = [
        "Remove the customer Oakline",
        "do not add a customer called Oakline",
        "Rename the customer Oakline",
        "Which customers are in Porto?",
        "Did you add a customer called Oakline?",
        "show me the customer Oakline",
        "good morning",
        "",
    ];
    each(request, &messages, |reading| reading.tools.is_empty());
}

#[test]
fn doubts_a_call_with_words_that_nothing_explains() {
    let messages = [
        "Add a customer called Oakline, but only once legal agrees",
        "Add a customer called Oakline when I say so",
        "Add a customer called Oakline tomorrow",
        "Add a customer called Oakline and file a ticket",
        "Add a customer called Oakline and delete it",
        "Add a customer called Oakline with a discount",
        "Add a customer called Oakline. Actually, don't",
        "Add a customer called Oakline, never mind",
        "Add a customer called Oakline, no, cancel that",
        "Add customers Oakline and Tidewater",
        "Add two customers called Oakline",
        "add email ap@oakline.example to customer Oakline",
        "I will add a customer called Oakline",
        "file an urgent ticket about the lift if it sticks",
        "Add all customers called Oakline",
        "create a lease with Oakline for 900 yen from tomorrow",
        "Add customers called Oakline and Tidewater",
        "Add a customer overseas",
        "Add a customer for Marta",
        "Add a customer by Marta",
        "Add a customer at Porto",
        "Add a customer like Oakline",
        "maybe add a customer called Oakline",
        "I added a customer called Oakline",
        "Oakline is a terrible customer",
        "Oakline is a customer",
        "the customer Oakline called",
        "Can I add a customer called Oakline without an email?",
        "Add a customer called Oakline. Should I?",
    ];
    each(request, &messages, is_doubted);
}

#[test]
fn doubts_a_value_that_could_be_another() {
    let messages = [
        "create a lease with Oakline for 30 or 35 from tomorrow",
        "create a lease with Oakline for about 900 from tomorrow",
        "create a lease with Oakline for 900 from 03/04",
        "create a lease with Oakline for €1.500 from tomorrow",
        "create a lease with Oakline for 900 from Wednesday",
        "find trains, Ghent",
    ];
    each(request, &messages, is_doubted);
}

#[test]
fn doubts_a_language_it_does_not_know() {
    let messages = ["Lösche den customer Oakline", "no crear customer llamado Oakline", "不要 add customer Oakline"];
    each(request, &messages, is_doubted);
}

#[test]
fn leaves_elicited_fields_to_the_user() {
    let mut ticket = named("file_ticket");
    ticket.fields[1].elicited = Some(Elicited { control: Control::RadioButton, label: None, options: None });
    assert_eq!(sure(&read(vec![ticket], "file an urgent ticket 'No heat'", None)), json!({"summary": "No heat"}));
}

#[test]
fn a_tool_is_chosen_by_its_examples() {
    let mut lights = tool("scene_7", "", &[], json!({}));
    lights.examples = vec!["dim the lights".into()];
    let reading = read([tools(), vec![lights]].concat(), "dim the lights please", None);
    assert!(reading.tools[0].tool == "scene_7" && !is_doubted(&reading), "{reading:?}");
}

#[test]
fn finds_its_tool_among_hundreds() {
    let others = (0..500).map(|n| tool(&format!("add_part{n}"), "Add a part for a customer.", &[], json!({})));
    let reading = read(others.chain(tools()).collect(), "add a customer called Oakline", None);
    assert_eq!(reading.tools[0].tool, "add_customer");
}
