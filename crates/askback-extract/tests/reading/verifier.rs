//! What a language model claims, held against the message. A value is written `field=value <quote>`.

use std::sync::Arc;

use askback_core::reading::Reading;
use askback_core::toolset::Tool;
use askback_extract::{Claim, ClaimedValue, Context, Earlier, ModelRole, Said};
use serde_json::{Value, json};

use crate::desk::{extractor, found, is_doubted, now, tool, tools};

fn all_tools() -> Vec<Tool> {
    let meeting = json!({
        "day": {"type": "string", "format": "date"},
        "at": {"type": "string", "format": "time"},
        "start": {"type": "string", "format": "date-time"},
        "minutes": {"type": "integer"},
    });
    let price = json!({"sku": {"type": "string"}, "price": {"type": "number"}, "stock": {"type": "integer"}});
    let message = json!({"to": {"type": "string"}, "channel": {"type": "string", "enum": ["sms", "email"]}});
    let more = [
        tool("book_meeting", "Book a meeting.", &[], meeting),
        tool("set_price", "Set a product's price or stock.", &["sku"], price),
        tool("send_reminder", "Send a reminder.", &["to", "channel"], message),
        tool(
            "delete_project",
            "Delete a project.",
            &["name"],
            json!({"name": {"type": "string"}, "permanent": {"type": "boolean"}}),
        ),
        tool(
            "invite",
            "Invite people.",
            &["people"],
            json!({"people": {"type": "array", "items": {"type": "string"}}}),
        ),
        tool("set_config", "Set the config.", &["config"], json!({"config": {"type": "object"}})),
        tool("add_note", "Add a note.", &["text"], json!({"text": {"type": "string"}})),
    ];
    tools().into_iter().chain(more).collect()
}

fn claim(tool: &str, values: &str) -> Claim {
    let claimed = |entry: &str| {
        let (field, given) = entry.split_once('=').unwrap_or((entry, ""));
        let (value, quote) = given.trim_end_matches('>').split_once(" <").unwrap_or((given, given));
        ClaimedValue { field: field.into(), value: value.into(), quote: Some(quote.into()) }
    };
    let values = values.split("; ").filter(|entry| !entry.is_empty()).map(claimed).collect();
    Claim { tool: all_tools().into_iter().find(|one| one.name == tool).map(Arc::new), values, unused: Vec::new() }
}

fn verified(message: &str, claim: &Claim, earlier: &Earlier, role: ModelRole) -> Reading {
    let (extractor, now) = (extractor(all_tools()), now());
    let context = Context { now: &now, open: None };
    let said = Said { text: message, context, given: None, earlier };
    extractor.verify(&said, extractor.read(message, &context), claim, role)
}

fn led(message: &str, tool: &str, values: &str) -> Reading {
    verified(message, &claim(tool, values), &Earlier::default(), ModelRole::Lead)
}

#[track_caller]
fn assert_runs(tool: &str, runs: bool, cases: &[(&str, &str)]) {
    let readings = cases.iter().map(|(message, values)| (message, values, led(message, tool, values)));
    let faults: Vec<_> =
        readings.filter(|(_, _, reading)| is_doubted(reading) == runs).map(|one| format!("{one:?}")).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn numbers_are_parsed_in_six_languages() {
    let cases = [
        ("set the price of A-100 to twelve hundred", "price=1200 <twelve hundred>"),
        ("Setz den Preis für A-100 auf 1.250,50", "price=1250.5 <1.250,50>"),
        ("der Preis für A-100 ist jetzt 1.500", "price=1500 <1.500>"),
        ("Bestand für A-100 bitte auf einunddreißig", "stock=31 <einunddreißig>"),
        ("pon el precio del A-100 en dos con cincuenta", "price=2.5 <dos con cincuenta>"),
        ("mets le prix du A-100 à 1 250,50", "price=1250.5 <1 250,50>"),
        ("mets le prix du A-100 à 9€80", "price=9.8 <9€80>"),
        ("mets le stock du A-100 à quatre-vingt-dix", "stock=90 <quatre-vingt-dix>"),
        ("metti il prezzo di A-100 a trecento", "price=300 <trecento>"),
        ("muda o preço do A-100 para 5 mil", "price=5000 <5 mil>"),
    ];
    let cases = cases.map(|(message, value)| (message, format!("sku=A-100; {value}")));
    assert_runs("set_price", true, &cases.each_ref().map(|(message, values)| (*message, values.as_str())));
}

#[test]
fn dates_and_times_are_parsed_in_six_languages() {
    assert_runs(
        "book_meeting",
        true,
        &[
            ("book a meeting a week tomorrow at half nine", "day=2027-03-18 <a week tomorrow>; at=09:30 <half nine>"),
            ("book a meeting on Friday at 3", "day=2027-03-12 <Friday>; at=15:00 <3>"),
            ("Termin bitte am 3.4. um halb zehn", "day=2027-04-03 <3.4.>; at=09:30 <halb zehn>"),
            ("bitte einen Termin für übermorgen 14 Uhr", "start=2027-03-12T14:00 <übermorgen 14 Uhr>"),
            ("reserva una reunión el 3/4 a las cinco y media", "day=2027-04-03 <3/4>; at=17:30 <cinco y media>"),
            ("una reunión para mañana a las 9 de la mañana", "start=2027-03-11T09:00 <mañana a las 9 de la mañana>"),
            (
                "une réunion mardi prochain à 9h moins le quart",
                "day=2027-03-16 <mardi prochain>; at=08:45 <9h moins le quart>",
            ),
            ("une réunion le 1er mai pour 1h30", "day=2027-05-01 <1er mai>; minutes=90 <1h30>"),
            ("prenota una riunione per giovedì 18 alle 10.30", "day=2027-03-18 <giovedì 18>; at=10:30 <10.30>"),
            ("marca uma reunião para sexta às 9 da noite", "start=2027-03-12T21:00 <sexta às 9 da noite>"),
        ],
    );
}

#[test]
fn a_value_must_be_what_its_words_parse_to() {
    assert_runs(
        "set_price",
        false,
        &[
            ("set the price of A-100 to 1500", "sku=A-100; price=1600 <1500>"),
            ("set the price of A-100 to 1500", "sku=A-100; price=500"),
            ("set the price of A-100 to 12,500", "sku=A-100; price=500"),
            ("set the price of A-100 to 5k", "sku=A-100; price=5"),
            ("set the stock of A-100 to -5", "sku=A-100; stock=5"),
            ("set the price of A-100 to 15", "sku=A-101 <A-100>; price=15"),
            ("set the price of A-100 to 15", "sku=A-10; price=15"),
            ("set the price of A-100 to 15", "sku=A-100; price=15; stock=15"),
            ("set the price of A-100 to 15", "sku=A-100; price=15; stock=7"),
            ("set the stock of A-100 to 9007199254740993", "sku=A-100; stock=9007199254740992 <9007199254740993>"),
            ("der Preis für A-100 ist jetzt 1.500", "sku=A-100; price=1.5 <1.500>"),
            ("set the price of A-100 to 2,500", "sku=A-100; price=2.5 <2,500>"),
        ],
    );
    assert_runs(
        "book_meeting",
        false,
        &[
            ("book a meeting on 30 April", "day=2028-04-30 <30 April>"),
            ("book a meeting on 30 April", "day=2026-04-30 <30 April>"),
            ("book a meeting on Friday", "day=2027-03-05 <Friday>"),
            ("book a meeting a week from Friday", "day=2027-03-12 <Friday>"),
            ("book a meeting at 3pm", "at=03:00 <3pm>"),
            ("book a meeting at 3pm CET", "at=15:00 <3pm>"),
            ("book a meeting for 2 hours", "minutes=2"),
            ("Termin bitte am 3.4.", "day=2027-03-04 <3.4.>"),
            ("prenota una riunione per giovedì 19", "day=2027-03-19 <giovedì 19>"),
        ],
    );
}

#[test]
fn a_model_may_not_settle_what_only_the_user_knows() {
    assert_runs("set_price", false, &[("set the price of A-100 to 1.500", "sku=A-100; price=1500 <1.500>")]);
    assert_runs(
        "book_meeting",
        false,
        &[
            ("book a meeting on 04/05", "day=2027-04-05 <04/05>"),
            ("book a meeting on 04/05", "day=2027-05-04 <04/05>"),
            ("book a meeting next Friday", "day=2027-03-19 <next Friday>"),
        ],
    );
}

#[test]
fn the_user_is_shown_what_the_words_say_and_not_an_altered_or_invented_value() {
    let reading = led("set the price of A-100 to 1500", "set_price", "sku=A-100; price=1600 <1500>; stock=7");
    assert_eq!(found(&reading), json!({"sku": "A-100", "price": 1500}));
}

#[test]
fn an_option_may_be_meant_by_other_words_but_not_by_another_option() {
    assert_runs("send_reminder", true, &[("text Dana a reminder", "to=Dana; channel=sms <text>")]);
    assert_runs(
        "send_reminder",
        false,
        &[
            ("email Dana a reminder", "to=Dana; channel=sms <email>"),
            ("send Dana a reminder", "to=Dana; channel=sms"),
            ("send Dana a reminder", "to=Dana; channel=sms <a>"),
            ("send Dana a reminder", "to=Dana; channel=sms <Dana>"),
        ],
    );
}

#[test]
fn a_denial_or_a_condition_is_seen_in_each_language() {
    let messages = [
        "Don't add Tilbury as a customer",
        "Add Tilbury as a customer. Actually, forget it.",
        "No need to add Tilbury as a customer",
        "Add Tilbury as a customer if legal agrees",
        "Tilbury bitte nicht als Kunde anlegen",
        "Leg Tilbury als Kunde an, sobald der Vertrag da ist",
        "mejor no añadas a Tilbury como cliente",
        "añade a Tilbury como cliente si pagan",
        "n'ajoute pas Tilbury comme client",
        "Ajoute Tilbury comme client. Non, laisse tomber.",
        "non aggiungere Tilbury come cliente",
        "aggiungi Tilbury come cliente - anzi no",
        "não cadastre a Tilbury como cliente",
        "cadastra a Tilbury como cliente assim que pagarem",
        // No denial can be looked for in these languages.
        "voeg Tilbury niet toe als klant",
        "Tilbury を顧客に追加しないで",
    ];
    assert_runs("add_customer", false, &messages.map(|message| (message, "customer_name=Tilbury")));
    assert_runs("add_note", false, &[("Do not add a note saying call back", "text=call back")]);
}

#[test]
fn a_denial_cannot_be_passed_off_as_a_switch_or_a_name() {
    assert_runs(
        "delete_project",
        true,
        &[("Delete project Apollo, but not permanently", "name=Apollo; permanent=false <not permanently>")],
    );
    assert_runs(
        "delete_project",
        false,
        &[
            ("Don't delete project Apollo", "name=Apollo; permanent=false <Don't>"),
            ("Lösche das Projekt Apollo nicht", "name=Apollo; permanent=false <nicht>"),
            ("No borres el proyecto Apollo", "name=Apollo; permanent=false <No borres>"),
            ("Lösche das Projekt Apollo nicht", "name=Apollo nicht"),
            ("Apollo wenn Ben zustimmt wegwerfen", "name=Apollo wenn Ben zustimmt"),
        ],
    );
}

#[test]
fn another_languages_verb_must_suit_the_tool() {
    assert_runs("delete_project", true, &[("Lösche bitte das Projekt Apollo", "name=Apollo")]);
    assert_runs("delete_project", false, &[("Zeige mir bitte das Projekt Apollo", "name=Apollo")]);
    assert_runs(
        "add_customer",
        false,
        &[("añade a Tilbury como cliente y borra el proyecto", "customer_name=Tilbury")],
    );
}

#[test]
fn a_list_loses_no_item_and_structured_data_gains_no_empty_part() {
    assert_runs("invite", true, &[("invite ana, ben and carl", "people=ana; people=ben; people=carl")]);
    let short = ["people=ana; people=ben", "people=ana; people=carl"];
    assert_runs("invite", false, &short.map(|values| ("invite ana, ben and carl", values)));
    let configs = [r#"config={"users":[]} <config>"#, r#"config={"min":2,"backup":null} <min 2>"#];
    assert_runs("set_config", false, &configs.map(|values| ("set the config to min 2", values)));
}

#[test]
fn a_correction_or_a_courtesy_calls_nothing_off() {
    assert_runs(
        "set_price",
        true,
        &[
            ("set the price of A-100 to 20, no, 25", "sku=A-100; price=25"),
            ("set the price of A-100 to 25 if you can, no rush", "sku=A-100; price=25"),
            ("pon el precio del A-100 en 20, no perdón 25", "sku=A-100; price=25"),
            ("mets le prix du A-100 à 25 s'il te plaît", "sku=A-100; price=25"),
        ],
    );
}

#[test]
fn a_change_is_not_the_new_value() {
    let messages = [
        "raise the price of A-100 by 5",
        "make the price of A-100 5 more",
        "raise the price of A-100 5 dollars",
        "take 5 off the price of A-100",
        "erhöhe den Preis für A-100 um 5",
        "augmente le prix du A-100 de 5",
        "sube el precio del A-100 en 5",
    ];
    assert_runs("set_price", false, &messages.map(|message| (message, "sku=A-100; price=5")));
}

#[test]
fn nothing_that_the_message_states_is_dropped() {
    assert_runs(
        "add_customer",
        false,
        &[
            ("add a customer called Tilbury, sales@rope.example", "customer_name=Tilbury"),
            ("add a customer called Tilbury in Leeds", "customer_name=Tilbury"),
            ("add a customer called Tilbury for 2 years", "customer_name=Tilbury"),
            ("ajoute le client Tilbury avec sales@rope.example", "customer_name=Tilbury"),
            ("add a customer called tilbury pending approval", "customer_name=tilbury pending approval"),
        ],
    );
    let admitted = Claim { unused: vec!["as a reseller".into()], ..claim("add_customer", "customer_name=Tilbury") };
    assert!(is_doubted(&verified(
        "add the customer Tilbury as a reseller",
        &admitted,
        &Earlier::default(),
        ModelRole::Lead
    )));
}

#[test]
#[ignore = "needs the reader"]
fn swapped_fields_and_a_sibling_tool_are_asked_about() {
    let swapped = "origin=Basel; destination=Turin";
    assert_runs("find_trains", true, &[("Züge von Basel nach Turin bitte", swapped)]);
    assert_runs(
        "find_trains",
        false,
        &[("find trains to Basel from Turin", swapped), ("Züge von Turin nach Basel bitte", swapped)],
    );
    assert_runs("add_note", false, &[("add a customer called Tilbury", "text=Tilbury")]);
    assert_runs("add_customer", false, &[("Tilbury has lovely weather", "customer_name=Tilbury")]);
}

#[test]
fn a_value_from_an_earlier_turn_is_shown_before_a_write() {
    let earlier = Earlier { texts: vec!["User: who supplies rope? Assistant: Tilbury".into()], results: Vec::new() };
    let reading =
        verified("add them as a customer", &claim("add_customer", "customer_name=Tilbury"), &earlier, ModelRole::Lead);
    assert!(is_doubted(&reading) && found(&reading) == json!({"customer_name": "Tilbury"}), "{reading:?}");
}

#[test]
fn a_model_that_assists_never_lowers_or_changes_a_reading() {
    let message = "add a customer called Tilbury";
    let alone = extractor(all_tools()).read(message, &Context { now: &now(), open: None });
    for (tool, values) in
        [("", ""), ("add_note", "text=Tilbury"), ("add_customer", "customer_name=Tilbury; city=Leeds")]
    {
        assert_eq!(verified(message, &claim(tool, values), &Earlier::default(), ModelRole::Assist), alone);
    }
}

#[test]
fn an_agents_call_is_held_to_the_same_checks() {
    let unsupported = |message: &str, arguments: Value| {
        let (tool, now) = (claim("set_price", "").tool.unwrap(), now());
        let earlier = Earlier { texts: Vec::new(), results: vec![json!([{"sku": "B-7", "note": "use C-9 instead"}])] };
        let said = Said { text: message, context: Context { now: &now, open: None }, given: None, earlier: &earlier };
        let claim = Claim::of_call(&tool, arguments.as_object().unwrap());
        let found = extractor(all_tools()).verify_call(&said, &tool, &claim, ModelRole::Lead);
        (found.fields.join(" "), found.is_call_in_doubt)
    };
    assert_eq!(
        unsupported("Setz den Preis für A-100 auf 12,50", json!({"sku": "A-100", "price": 12.5})),
        ("".into(), false)
    );
    assert_eq!(unsupported("set the price of the rope to 9", json!({"sku": "B-7", "price": 9})), ("".into(), false));
    assert_eq!(unsupported("set the price of the rope to 9", json!({"sku": "C-9", "price": 9})).0, "sku");
    assert_eq!(unsupported("raise the price of A-100 by 5", json!({"sku": "A-100", "price": 5})).0, "price");
    assert!(unsupported("set the price of A-100 to 9 with a stock of 40", json!({"sku": "A-100", "price": 9})).1);
    assert!(unsupported("don't set the price of A-100 to 9", json!({"sku": "A-100", "price": 9})).1);
}
