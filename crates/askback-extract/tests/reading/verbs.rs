//! The many ways of naming an action, and of only speaking of one.

use askback_core::reading::Reading;
use askback_core::toolset::Tool;
use serde_json::json;

use crate::desk::{each, finds, is_doubted, read, reply, sure, tool};

fn tools() -> Vec<Tool> {
    let order = json!({"order_id": {"type": "string", "description": "The order's number"}});
    let card = json!({"card_id": {"type": "string"}});
    let resize = json!({"order_id": {"type": "string"}, "quantity": {"type": "integer"}});
    let alerts = json!({"card_id": {"type": "string"}, "enabled": {"type": "boolean"}});
    let date = json!({"type": "string", "format": "date"});
    vec![
        tool("cancel_order", "Cancel an order.", &["order_id"], order.clone()),
        tool("refund_order", "Refund an order.", &["order_id"], order),
        tool("update_order", "Change an order.", &["order_id"], resize),
        tool("freeze_card", "Freeze a card.", &["card_id"], card),
        tool("set_alerts", "Turn alerts on or off.", &["card_id", "enabled"], alerts),
        tool("book_cabin", "Book a cabin.", &["arrival", "departure"], json!({"arrival": date, "departure": date})),
    ]
}

fn request(message: &str) -> Reading {
    read(tools(), message, None)
}

fn runs(name: &'static str) -> impl Fn(&Reading) -> bool {
    move |reading| reading.tools.first().is_some_and(|guess| guess.tool == name) && !is_doubted(reading)
}

#[test]
#[ignore = "needs the reader"]
fn another_verb_of_the_same_sense_chooses_the_tool() {
    let messages = ["call off order R-17", "scrap order R-17", "cancle order R-17"];
    each(request, &messages, |reading| reading.tools[0].tool == "cancel_order");
}

#[test]
#[ignore = "needs the reader"]
fn an_action_may_be_asked_for_as_a_noun() {
    each(request, &["issue a refund for order R-17"], runs("refund_order"));
}

#[test]
#[ignore = "needs the reader"]
fn a_courtesy_is_no_condition() {
    let messages = ["cancel order R-17 when you get a chance", "cancel order R-17 if you don't mind"];
    each(request, &messages, runs("cancel_order"));
    each(request, &["cancel order R-17 when you can reach the buyer"], is_doubted);
}

#[test]
#[ignore = "needs the reader"]
fn an_action_that_is_done_refused_supposed_or_reversed_does_not_run() {
    let messages = [
        "Marta refunded order R-17",
        "do not refund order R-17",
        "hold off on cancelling order R-17",
        "what if we freeze card K-2",
        "unfreeze card K-2",
    ];
    each(request, &messages, is_doubted);
}

#[test]
fn wanting_a_thing_never_runs_the_tool_that_removes_it() {
    each(request, &["order R-17", "I need order R-17"], |reading| !runs("cancel_order")(reading));
}

#[test]
#[ignore = "needs the reader"]
fn the_verb_sets_a_switch_that_only_says_on_or_off() {
    let is = |enabled: bool| json!({"card_id": "K-2", "enabled": enabled});
    finds(request, &[("turn on alerts for card K-2", is(true)), ("disable alerts for card K-2", is(false))]);
}

#[test]
fn a_change_from_one_value_to_another_takes_the_second() {
    assert_eq!(sure(&request("change the quantity of order R-17 from 10 to 4"))["quantity"], 4);
}

#[test]
#[ignore = "needs the reader"]
fn a_stay_starts_with_the_arrival() {
    let stay = json!({"arrival": "2027-04-03", "departure": "2027-04-09"});
    let messages = ["book a cabin from April 3 to April 9", "book a cabin departing April 9, arriving April 3"];
    finds(request, &messages.map(|message| (message, stay.clone())));
}

#[test]
fn an_answer_may_open_with_a_word_that_is_also_a_verb() {
    let reading = reply("add_customer", &["customer_name"], "lock harbour supplies");
    assert_eq!(reading.values[0].value, "lock harbour supplies");
}

#[test]
fn a_request_in_the_words_of_a_description_is_for_that_tool() {
    let text = json!({"reference": {"type": "string"}});
    let described = [
        ("pay", "Make a payment."),
        ("note", "Save a note."),
        ("crew_hire", "Hire a crew member."),
        ("crew_dismiss", "Lets a crew member go."),
    ];
    let tools = || described.map(|(name, description)| tool(name, description, &["reference"], text.clone())).to_vec();
    for (message, name) in [("Make a payment", "pay"), ("please let the crew member go", "crew_dismiss")] {
        let guess = read(tools(), message, None).tools.remove(0);
        assert!(guess.tool == name && guess.confidence >= 0.7, "{message}: {guess:?}");
    }
}

#[test]
fn a_word_within_a_name_does_not_choose_among_like_tools() {
    let customer = json!({"customer": {"type": "string", "description": "The customer's name"}});
    let trades = "paints freight textiles foods optics metals plastics motors glass ceramics printing";
    let declare = |trade: &str| {
        let description = format!("Print {trade} invoice for a customer.");
        tool(&format!("print_{trade}_invoice"), &description, &["customer"], customer.clone())
    };
    let chosen = |message| {
        let reading = read(trades.split(' ').map(declare).collect(), message, None);
        (reading.confidence >= 0.7).then(|| reading.tools[0].tool.clone())
    };
    assert_eq!(chosen("Print an invoice for the customer Harbour Paints"), None);
    // The right tool need not be on the shortlist.
    let of_paints = (0..20).map(|number| declare(&format!("paints{}", " special".repeat(number % 2 + 1))));
    let many = of_paints.chain(["paints", "printing"].map(declare)).collect();
    let reading = read(many, "Print printing invoice for the customer Harbour Paints", None);
    assert!(is_doubted(&reading) || reading.tools[0].tool == "print_printing_invoice", "{reading:?}");
    for message in ["Print printing invoice for the customer Harbour Paints", "Print Harbour Paints' printing invoice"]
    {
        assert!(chosen(message).is_none_or(|tool| tool == "print_printing_invoice"), "{message}");
    }
}
