//! What the user says while the agent's form is open reaches the agent.

use serde_json::json;

use crate::{
    agent::{harbour, scripted},
    support::{Install, Turn, assert_ends, assert_says, calls},
};

#[test]
fn a_side_question_is_answered_and_the_form_stays_open() {
    let turns =
        [Turn::calls("create_vendor", json!({})), Turn::writes("Someone you buy from."), Turn::writes("All set.")];
    let (model, server, web) = scripted(Install::demo(), turns);
    web.say("Add a vendor");
    let items = web.say("What counts as a vendor, anyway?");
    assert_ends(&items, json!({"kind": "model", "text": "Someone you buy from."}));
    assert_says(&model.last_prompt()["messages"].to_string().into(), "What counts as a vendor, anyway?");

    assert_ends(&web.answer(&calls(&items)[0], harbour()), json!({"kind": "model", "text": "All set."}));
    assert_eq!(server.install.records("create_vendor").len(), 1);
}

#[test]
fn a_side_question_that_the_model_fails_on_leaves_the_form_to_be_answered() {
    let (model, server, web) = scripted(Install::demo(), [Turn::calls("create_vendor", json!({}))]);
    web.say("Add a vendor");
    let items = web.say("What counts as a vendor, anyway?");
    assert_says(&items.last().unwrap()["text"], "The model gave no answer");
    model.next(Turn::writes("All set."));
    assert_ends(&web.answer(&calls(&items)[0], harbour()), json!({"kind": "model", "text": "All set."}));
    assert_eq!(server.install.records("create_vendor").len(), 1);
}

#[test]
fn never_mind_with_another_wish_cancels_the_form_and_goes_to_the_model() {
    for text in ["Never mind, tell me a joke", "Forget it. How do I say invoice in French?"] {
        let (model, _server, web) =
            scripted(Install::demo(), [Turn::calls("create_vendor", json!({})), Turn::writes("Gladly.")]);
        web.say("Add a vendor");
        let items = web.say(text);
        assert_eq!(calls(&items)[0]["outcome"]["status"], "cancelled");
        assert_ends(&items, json!({"kind": "model", "text": "Gladly."}));
        assert_says(&model.last_prompt()["messages"].to_string().into(), text);
    }
}

#[test]
fn cancel_is_an_answer_where_the_question_offers_it() {
    for (question, status) in
        [("Cancel or keep it?", "done"), ("Which colour?", "cancelled"), ("Which one shall I cancel?", "cancelled")]
    {
        let turns = [Turn::calls("ask_user_question", json!({"question": question})), Turn::writes("Right.")];
        let (model, _server, web) = scripted(Install::demo(), turns);
        web.say("Look at my order");
        assert_eq!(calls(&web.say("Cancel"))[0]["outcome"]["status"], status);
        assert_says(&model.last_prompt()["messages"].as_array().unwrap().last().unwrap()["content"], "ancel");
    }
}

#[test]
fn a_name_in_a_side_question_vouches_for_no_call() {
    let turns = [
        Turn::calls("create_user", json!({"full_name": "Ann", "role": "admin"})),
        Turn::writes("It is not."),
        Turn::calls("create_vendor", json!({"vendor_name": "Medway"})),
    ];
    let (_model, server, web) = scripted(Install::demo(), turns);
    web.say("Add the user Ann as an admin");
    let items = web.say("Is Medway a vendor of ours?");
    let items = web.answer(&calls(&items)[0], json!({"full_name": "Ann", "role": "admin", "email": "ann@example.com"}));
    assert_eq!(calls(&items).last().unwrap()["question"]["tool"], "create_vendor");
    assert!(server.install.records("create_vendor").is_empty());
}
