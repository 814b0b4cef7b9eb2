//! `askback chat` with piped input.

use crate::{
    agent::asking,
    support::{End, Install, ModelServer, Turn},
};

#[test]
fn with_no_model_a_question_is_asked_and_its_outcome_printed() {
    let printed = Install::demo().run_with_input("chat", "Add a vendor\nHarbour Paints\n").stdout;
    assert_eq!(printed.matches("vendor's name?").count(), 1, "{printed}");
    assert!(printed.ends_with("Vendor 'Harbour Paints' created successfully!\n\n"), "{printed}");
}

#[test]
fn the_models_call_pauses_for_an_answer_and_its_text_is_printed_once() {
    let model = ModelServer::scripted(asking());
    let install = model.behind("openai", Install::demo());
    let printed = install.run_with_input("chat", "Add a vendor\nHarbour Paints\n").stdout;
    assert!(printed.ends_with(": done]\nAll set.\n\n"), "{printed}");
    assert_eq!(install.records("create_vendor").len(), 1);
}

#[test]
fn an_empty_line_retries_a_cut_stream() {
    let model = ModelServer::scripted([Turn::streams("Good", &[], End::Cut), Turn::writes("Good morning.")]);
    let printed = model.behind("openai", Install::demo()).run_with_input("chat", "Hello\n\n").stdout;
    assert!(printed.ends_with("cut off. Press Enter to try again.\n\nGood morning.\n\n"), "{printed}");
}
