//! Where a toolset's `translations` are shown.

use serde_json::json;

use super::{chat_in, contract_to_approve, install};
use crate::support::{assert_has, assert_says};

#[test]
fn questions_the_review_and_the_outcome_use_the_translation() {
    let server = install().serve();
    let chat = chat_in(&server, "de", "");
    assert_says(&chat.say("Create a contract")["message"], "Mit wem ist der Vertrag?");
    assert_says(&chat.say("Acme")["message"], "Was soll ich für „Betrag“ eintragen? (In Euro)");
    chat.say("12,5");
    assert_says(&chat.say("3.4.2031")["message"], "1. Kurz\n2. Lang");
    chat.say("lang");
    chat.say("nein");
    let review = "Ich führe gleich „Vertrag anlegen“ aus, mit:\n- Lieferant: Acme\n- Betrag: 12,5\n- Start: 2031-04-03\n\
        - Laufzeit: Lang\n- Renews: nein";
    assert_says(&chat.say("überspringen")["message"], review);
    assert_has(&chat.say("ja"), json!({"message": "Vertrag mit Acme angelegt.", "arguments": {"term": "long"}}));
}

#[test]
fn help_lists_of_records_and_undo_use_the_translation() {
    let server = install().serve();
    let chat = chat_in(&server, "de", "");
    assert_says(&chat.say("Hilfe")["message"], "Vertrag anlegen, etwa „Create a contract“");
    assert_says(&chat.say("Hilfe zu contract")["message"], "Vertrag anlegen");
    contract_to_approve(&chat);
    chat.say("ja");
    assert_says(&chat.say("rückgängig")["message"], "Ich kann „Vertrag anlegen“ nicht rückgängig machen");
    assert_says(&chat.say("List the contracts")["message"], "Acme (Betrag: 12,5, Start: 2031-04-03, Laufzeit: Lang");
}

#[test]
fn a_language_with_no_translation_shows_the_tools_own_words() {
    let server = install().serve();
    assert_says(&chat_in(&server, "es", "").say("Create a contract")["message"], "¿Qué debo poner en «Vendor»?");
}
