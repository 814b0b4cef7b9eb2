//! What replies are understood, and that none which is unclear runs a tool.

use jiff::{
    Timestamp,
    civil::{Date, Weekday},
    tz::TimeZone,
};
use serde_json::{Value, json};

use super::{chat_in, contract_to_approve, install};
use crate::support::{Server, accept, assert_has, assert_never_says, assert_says};

/// What comes of a request and one answer, in a conversation of their own.
fn answered(server: &Server, code: &str, request: &str, answer: &str) -> Value {
    let chat = chat_in(server, code, answer).with("timezone", "UTC");
    chat.say(request);
    chat.say(answer)
}

#[test]
fn a_whole_dialogue_can_be_held_in_each_language() {
    let server = install().serve();
    for (code, [why, unknown, amount, start, no, skip, yes], approval) in [
        ("en", ["why?", "I don't know", "1,234.50", "3 April 2031", "no", "skip", "yes"], "Do you approve?"),
        (
            "de",
            ["warum?", "weiß ich nicht", "1.234,50", "3. April 2031", "nein", "überspringen", "ja"],
            "Stimmen Sie zu?",
        ),
        (
            "es",
            ["¿qué pongo aquí?", "no lo sé", "1.234,50", "3 de abril de 2031", "no", "omitir", "sí"],
            "¿Lo aprueba?",
        ),
        (
            "fr",
            ["pourquoi ?", "je ne sais pas", "1 234,50", "le 3 avril 2031", "non", "passer", "oui"],
            "Approuvez-vous",
        ),
        ("it", ["perché?", "non lo so", "1.234,50", "03/04/2031", "no", "salta", "va bene"], "Approva?"),
        ("pt", ["por quê?", "não sei", "1.234,50", "3 de abril de 2031", "não", "pular", "sim"], "Aprova?"),
    ] {
        let chat = chat_in(&server, code, "");
        chat.say("Create a contract");
        for no_answer in [why, unknown] {
            assert_eq!(chat.say(no_answer)["missing_fields"][0], "vendor", "{no_answer}");
        }
        for answer in ["Acme", amount, start, "2", no] {
            chat.say(answer);
        }
        assert_says(&chat.say(skip)["message"], approval);
        let arguments =
            json!({"vendor": "Acme", "amount": 1234.5, "start": "2031-04-03", "term": "long", "renews": false});
        assert_eq!(chat.say(yes)["arguments"], arguments, "{code}");
    }
}

#[test]
fn numbers_are_read_as_the_language_writes_them() {
    let server = install().serve();
    for (code, typed, amount) in [
        ("de", "1.234", json!(1234)),
        ("de", "-1.234", json!(-1234)),
        ("de", "1.234.567,89", json!(1_234_567.89)),
        ("de", "12,5", json!(12.5)),
        ("de", "12.5", json!(12.5)),
        ("de", "1.500 Euro", json!(1500)),
        ("de", "zwölf", json!(12)),
        ("de", "zwölf Komma fünf", json!(12.5)),
        ("de", "twelve", json!(12)),
        ("es", "doscientos cincuenta", json!(250)),
        ("es", "1,234.50", json!(1234.5)),
        ("fr", "1\u{202f}234,50 €", json!(1234.5)),
        ("fr", "quatre-vingt-dix", json!(90)),
        ("it", "sei", json!(6)),
        ("pt", "vinte e cinco", json!(25)),
    ] {
        let reply = answered(&server, code, "Pay an invoice", typed);
        assert_eq!((&reply["status"], &reply["arguments"]["amount"]), (&json!("done"), &amount), "{typed}: {reply:#}");
    }
}

#[test]
fn a_number_that_is_unclear_or_qualified_never_runs() {
    let server = install().serve();
    for (code, typed) in [
        ("es", "1,234"),
        ("de", "10 und 20"),
        ("de", "nicht 500"),
        ("de", "500 oder 600"),
        ("de", "vielleicht zwölf"),
        ("de", "500 weniger"),
        ("de", "keine 500"),
        ("de", "bis zu 500"),
        ("de", "500 netto plus Steuer"),
        ("it", "oltre 500"),
        ("fr", "500 si possible demain"),
        ("it", "sì, ma 500"),
    ] {
        let reply = answered(&server, code, "Pay an invoice", typed);
        assert_eq!(reply["status"], "follow_up", "{typed}: {reply:#}");
    }
    assert_eq!(answered(&server, "de", "Book a room", "nach dem 3.4.")["review"], true);
}

#[test]
fn in_an_english_request_a_number_of_two_meanings_is_shown_first() {
    let server = install().serve();
    for request in ["Pay an invoice with amount 1.234", "Pay an invoice with amount 1,234"] {
        assert_says(&chat_in(&server, "de", request).say(request)["message"], "Amount: 1234 (bitte prüfen)");
    }
}

#[test]
fn dates_are_read_with_the_day_first_and_in_the_languages_words() {
    let server = install().serve();
    let day = |code, typed| {
        let chat = chat_in(&server, code, typed).with("timezone", "UTC");
        chat.say("Book a room");
        let mut reply = chat.say(typed);
        // "Next Monday" has two meanings on some days of the week.
        if reply["review"] == true && typed.contains("lunes") {
            reply = chat.say("sí");
        }
        reply["arguments"]["day"].as_str().unwrap_or_else(|| panic!("{typed}: {reply:#}")).parse::<Date>().unwrap()
    };
    for (code, typed) in [("de", "3.4.2031"), ("fr", "03/04/2031"), ("it", "3 aprile 2031"), ("pt", "2031-04-03")] {
        assert_eq!(day(code, typed).to_string(), "2031-04-03");
    }
    assert!(day("de", "3. April").to_string().ends_with("-04-03"));
    assert_eq!(day("es", "el próximo lunes").weekday(), Weekday::Monday);
    let tomorrow = || Timestamp::now().to_zoned_datetime(TimeZone::UTC).date().tomorrow().unwrap();
    for (code, typed) in [("de", "morgen"), ("es", "mañana"), ("fr", "demain"), ("it", "domani"), ("pt", "amanhã")] {
        let (before, read) = (tomorrow(), day(code, typed));
        assert!((before..=tomorrow()).contains(&read), "{typed}: {read}");
    }
}

#[test]
fn a_yes_with_a_rider_approves_nothing() {
    let server = install().serve();
    for (code, reply) in [
        ("de", "ja, aber erst nach der Prüfung"),
        ("de", "ok, aber nicht jetzt"),
        ("fr", "oui mais 500"),
        ("es", "sí, no"),
        ("en", "ja, aber"),
        ("en", "oui mais 500"),
    ] {
        let chat = chat_in(&server, code, reply);
        contract_to_approve(&chat);
        assert_ne!(chat.say(reply)["status"], "done", "{reply}");
    }
}

#[test]
fn an_english_yes_works_in_german_and_a_german_one_in_english() {
    let server = install().serve();
    for (code, yes) in [("de", "yes"), ("en", "ja"), ("en", "Oui"), ("en", "sí")] {
        let chat = chat_in(&server, code, yes);
        contract_to_approve(&chat);
        assert_eq!(chat.say(yes)["status"], "done", "{yes}");
    }
}

#[test]
fn a_no_or_a_cancel_is_never_taken_for_the_text_that_was_asked_for() {
    let server = install().serve();
    for (code, word) in [("de", "Nein"), ("fr", "non merci"), ("pt", "Não"), ("en", "Non"), ("de", "Danke")] {
        assert_eq!(answered(&server, code, "Add a vendor", word)["missing_fields"], json!(["name"]), "{word}");
    }
    for (code, word) in
        [("de", "Abbrechen"), ("de", "cancel"), ("es", "olvídalo"), ("it", "annulla"), ("en", "annuler")]
    {
        assert_eq!(answered(&server, code, "Add a vendor", word)["status"], "cancelled", "{word}");
    }
}

#[test]
fn in_english_a_foreign_yes_may_be_the_name_that_was_asked_for() {
    let server = install().serve();
    let chat = chat_in(&server, "en", "");
    chat.say("Add a vendor");
    // The learned reader takes so odd a name only when it is given again.
    let review = (0..2).map(|_| chat.say("Ja")).find(|reply| reply["review"] == true).unwrap();
    assert_says(&review["message"], "Name: Ja (please check)");
}

#[test]
fn an_offer_to_go_back_is_taken_up_or_turned_down() {
    let server = install().serve();
    for (reply, says) in
        [("ja, bitte", "„Betrag“"), ("weitermachen", "„Betrag“"), ("nein danke", "das habe ich verworfen")]
    {
        let chat = chat_in(&server, "de", reply);
        chat.say("Create a contract");
        chat.say("Acme");
        assert_says(&chat.say("List the contracts")["message"], "Soll ich zu „Vertrag anlegen“ mit Lieferant „Acme“");
        assert_says(&chat.say(reply)["message"], says);
    }
}

#[test]
fn greetings_and_thanks_are_answered() {
    let server = install().serve();
    assert_says(&chat_in(&server, "es", "").say("¡Buenos días!")["message"], "¡Hola!");
    let thanks = chat_in(&server, "it", "").say("grazie mille");
    assert_has(&thanks, json!({"status": "no_match", "message": "Prego."}));
}

#[test]
fn text_in_a_form_is_read_as_the_language_writes_it() {
    let server = install().serve();
    let chat = chat_in(&server, "de", "").with_forms();
    let content = json!({"vendor": "Nein", "amount": "1.234,50", "start": "3.4.2031", "term": "Lang", "renews": "ja"});
    let approval = chat.answer(&chat.say("Create a contract"), accept(content));
    let message = &approval["message"];
    for line in ["Lieferant: Nein", "Betrag: 1234,5", "2031-04-03", "Laufzeit: Lang", "Renews: ja"] {
        assert_says(&approval.to_string().into(), line);
    }
    assert_never_says(message, "nicht verwenden");
}

#[test]
fn a_number_that_a_form_sends_back_unchanged_keeps_its_meaning() {
    let server = install().serve();
    let chat = chat_in(&server, "de", "").with_forms();
    let review = chat.answer(&chat.say("Pay an invoice"), accept(json!({"amount": "1,125"})));
    let done = chat.answer(&review, accept(json!({"amount": "1.125"})));
    assert_has(&done, json!({"status": "done", "arguments": {"amount": 1.125}}));
}
