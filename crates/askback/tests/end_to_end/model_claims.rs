//! What a leading model's answer counts for: it runs where the text bears it out, and nowhere else.

use serde_json::{Value, json};

use crate::support::{Chat, Install, Mcp, ModelServer, Server, Turn, Version, assert_has, each_way};

type Values<'a> = &'a [(&'a str, &'a str)];

struct Desk {
    model: ModelServer,
    server: Server,
}

impl Desk {
    fn open() -> Self {
        Self::with(Install::demo())
    }

    fn with(install: Install) -> Self {
        let model = ModelServer::start();
        Self { server: model.behind("openai", install).env("ASKBACK_MODEL_ROLE", "lead").serve(), model }
    }

    /// A conversation of its own.
    fn chat(&self) -> Chat {
        self.server.chat().with("conversation_id", format!("c{}", self.model.requests().len()))
    }

    fn say(&self, chat: &Chat, message: &str, tool: &str, values: Values<'_>) -> Value {
        let answers = || self.server.events("model_answered").len();
        let before = answers();
        self.model.next(Turn::reads(tool, values));
        let reply = chat.say(message);
        assert_eq!(answers(), before + 1, "the model was not heard on {message:?}");
        reply
    }

    #[track_caller]
    fn assert_asks(&self, tool: &str, cases: &[(&str, Values<'_>)]) {
        let runs =
            |(message, values): &&(&str, Values<'_>)| self.say(&self.chat(), message, tool, values)["status"] == "done";
        let ran: Vec<_> = cases.iter().filter(runs).collect();
        assert!(ran.is_empty(), "these ran unasked: {ran:#?}");
    }
}

#[test]
fn a_good_model_lets_clear_requests_run_that_would_be_asked_about() {
    let cases: &[(&str, Values<'_>)] = &[
        ("Add Bank of the North as a vendor", &[("vendor_name", "Bank of the North")]),
        ("Add a vendor called salt and pepper catering", &[("vendor_name", "salt and pepper catering")]),
        (
            "Register supplier Miller and Daughters in Leeds",
            &[("vendor_name", "Miller and Daughters"), ("location", "Leeds")],
        ),
        ("add blue heron dairy farm supplies as a vendor", &[("vendor_name", "blue heron dairy farm supplies")]),
        ("New vendor: Tilbury Rope, Leeds", &[("vendor_name", "Tilbury Rope"), ("location", "Leeds")]),
    ];
    // The learned reader would run them all by itself.
    let install = || Install::demo().env("ASKBACK_EMBEDDINGS", "off");
    let (desk, alone) = (Desk::with(install()), install().serve());
    let mut helped = 0;
    for (number, (message, values)) in cases.iter().enumerate() {
        let arguments: Value = values.iter().copied().collect();
        let reply = desk.say(&desk.chat(), message, "create_vendor", values);
        let unaided = alone.chat().with("conversation_id", format!("c{number}")).say(message);
        assert_has(&reply, json!({"status": "done", "arguments": arguments}));
        helped += usize::from(unaided["status"] != "done");
    }
    assert!(helped > 0, "the built-in extractor reads all of these, so they show nothing");
}

#[test]
fn numbers_dates_options_and_booleans_count_as_the_recognisers_read_them() {
    let desk = Desk::open();
    let message = "Create a contract with Tilbury Rope for €12,500 starting 3 March 2031, with auto-renew";
    let values = [
        ("vendor_name", "tilbury rope"),
        ("amount", "12500.00 <12,500>"),
        ("currency", "EUR <€>"),
        ("start_date", "2031-03-03 <3 March 2031>"),
        ("auto_renew", "true <with auto-renew>"),
        ("end_date", ""),
    ];
    let arguments = json!({
        "vendor_name": "Tilbury Rope", "amount": 12500, "currency": "EUR", "start_date": "2031-03-03", "auto_renew": true,
    });
    let reply = desk.say(&desk.chat(), message, "create_contract", &values);
    assert_has(&reply, json!({"status": "done", "arguments": arguments}));
}

#[test]
fn a_request_in_another_language_runs_with_no_language_set() {
    let desk = Desk::open();
    let message = "Leg bitte einen Vertrag mit Tilbury Rope über 1.250,50 an, ab dem 3.4.2031";
    let values =
        [("vendor_name", "Tilbury Rope"), ("amount", "1250.5 <1.250,50>"), ("start_date", "2031-04-03 <3.4.2031>")];
    let arguments = json!({"vendor_name": "Tilbury Rope", "amount": 1250.5, "start_date": "2031-04-03"});
    assert_has(
        &desk.say(&desk.chat(), message, "create_contract", &values),
        json!({"status": "done", "arguments": arguments}),
    );
}

#[test]
fn words_that_the_model_did_not_use_lead_to_a_review() {
    let desk = Desk::open();
    desk.model.next(Turn::reads_but_for("create_vendor", &[("vendor_name", "Tilbury")], &["und ruf dort an"]));
    assert_eq!(desk.chat().say("Leg den Lieferanten Tilbury an und ruf dort an")["status"], "follow_up");
}

#[test]
fn the_model_can_see_another_request_in_a_reply() {
    let desk = Desk::open();
    let chat = desk.chat();
    desk.say(&chat, "Create a contract with Tilbury", "create_contract", &[("vendor_name", "Tilbury")]);
    let reply = desk.say(&chat, "leg lieber den Lieferanten Medway an", "create_vendor", &[("vendor_name", "Medway")]);
    assert_has(&reply, json!({"status": "done", "arguments": {"vendor_name": "Medway"}}));
}

#[test]
fn a_value_that_the_text_does_not_state_is_asked_about() {
    let desk = Desk::open();
    let name = ("vendor_name", "Tilbury Rope");
    desk.assert_asks(
        "create_vendor",
        &[
            ("Create a vendor", &[name]),
            ("Create a vendor called Tilbury Ropeworks", &[name]),
            ("Create a vendor called Tilbury Rope", &[name, ("email", "info@tilbury.example")]),
            ("Create a vendor called Tilbury Rope", &[name, ("email", "unknown")]),
        ],
    );
    let contract = "Create a contract with Tilbury Rope for 1500 starting 3 March 2031";
    let (amount, start) = (("amount", "1500"), ("start_date", "2031-03-03 <3 March 2031>"));
    desk.assert_asks(
        "create_contract",
        &[
            (contract, &[name, ("amount", "500"), start]),
            (contract, &[name, ("amount", "2031"), start]),
            (contract, &[name, amount, ("start_date", "2031-03-04 <3 March 2031>")]),
            (contract, &[name, amount, start, ("auto_renew", "false")]),
            (contract, &[name, amount, start, ("currency", "USD")]),
            (contract, &[name, amount, start, ("end_date", "2031-03-03 <3 March 2031>")]),
        ],
    );
}

#[test]
fn words_that_are_in_the_text_but_are_not_the_value_are_asked_about() {
    let name = |name| [("vendor_name", name)];
    Desk::open().assert_asks(
        "create_vendor",
        &[
            ("Create a vendor", &name("vendor")),
            ("Create a vendor", &name("Create a vendor")),
            ("Create a new Vendor", &name("Vendor")),
            ("Create a vendor quickly", &name("quickly")),
            ("Create a vendor for me please", &name("me")),
            ("Create a vendor tomorrow", &name("tomorrow")),
            ("Create a vendor in Leeds", &name("Leeds")),
            ("Create a vendor with email sales@rope.example", &name("sales@rope.example")),
            ("Create a vendor, but not Tilbury", &name("Tilbury")),
            ("Create a vendor, maybe Tilbury", &name("Tilbury")),
            ("Create a vendor called Tilbury or Medway", &name("Tilbury")),
            ("Create a vendor called Tilbury, sorry, Medway", &name("Tilbury")),
            ("Create a vendor called Tilbury Rope", &name("Tilbury")),
            ("Create a vendor called Tilbury in Leeds", &name("Tilbury in Leeds")),
            ("Create a vendor called tilbury if the audit passes", &name("tilbury if the audit passes")),
            ("Create a vendor called Tilbury and delete Medway", &name("Tilbury and delete Medway")),
            ("Create a vendor called Tilbury pending approval", &name("Tilbury pending approval")),
            ("Create a vendor called Tilbury", &[("vendor_name", "Tilbury"), ("location", "Tilbury")]),
            ("Create a vendor called Tilbury in Leeds", &[("vendor_name", "Leeds"), ("location", "Tilbury")]),
        ],
    );
}

#[test]
fn right_values_do_not_make_a_doubtful_call_run() {
    let (desk, name) = (Desk::open(), &[("vendor_name", "Tilbury")]);
    desk.assert_asks(
        "create_vendor",
        &[
            ("Don't create a vendor called Tilbury", name),
            ("Create a vendor called Tilbury once the audit is over", name),
            ("Create a vendor called Tilbury and order forty pallets", name),
            ("Delete the vendor called Tilbury", name),
            ("Is there a vendor called Tilbury?", name),
            ("Create a contract with Tilbury", name),
            ("Create a vendor called Tilbury with email sales@rope.example", name),
        ],
    );
    desk.assert_asks("no tool", &[("Create a vendor called Tilbury", &[])]);
}

#[test]
fn the_model_helps_with_a_reply_and_is_told_the_question() {
    let desk = Desk::open();
    let chat = desk.chat();
    desk.say(&chat, "Create a vendor", "create_vendor", &[]);
    let values = [("vendor_name", "salt and pepper catering"), ("location", "Leeds")];
    let reply = desk.say(&chat, "it's called salt and pepper catering, in Leeds", "create_vendor", &values);
    assert_has(&reply, json!({"status": "done", "arguments": values.into_iter().collect::<Value>()}));
    assert!(desk.model.requests()[1]["body"].to_string().contains("about: vendor_name"));
}

#[test]
fn an_invented_value_never_replaces_a_known_one() {
    let desk = Desk::open();
    let chat = desk.chat();
    desk.say(&chat, "Create a vendor in Leeds", "create_vendor", &[("location", "Leeds")]);
    let reply = desk.say(&chat, "Tilbury", "create_vendor", &[("vendor_name", "Tilbury"), ("location", "Paris")]);
    assert_ne!(reply["status"], "done");
    assert_has(
        &chat.say("yes"),
        json!({"status": "done", "arguments": {"vendor_name": "Tilbury", "location": "Leeds"}}),
    );
}

#[test]
fn a_model_cannot_confirm_for_the_user() {
    let (desk, name) = (Desk::open(), &[("vendor_name", "Tilbury")]);
    let chat = desk.chat();
    desk.say(&chat, "Create a vendor called Tilbury once the audit is over", "create_vendor", name);
    for reply in ["finance has to see this first", "yes if Tilbury passed"] {
        assert_ne!(desk.say(&chat, reply, "create_vendor", name)["status"], "done");
    }
}

#[test]
fn plain_replies_do_not_wait_for_the_model() {
    let desk = Desk::open();
    let chat = desk.chat();
    desk.say(&chat, "Create a contract with Tilbury", "create_contract", &[("vendor_name", "Tilbury")]);
    for reply in ["1500", "why do you need that?", "no"] {
        chat.say(reply);
    }
    assert_eq!(chat.say("cancel")["status"], "cancelled");
    assert_eq!(desk.model.requests().len(), 1);
}

const MEETINGS: &str = "
- name: schedule_meeting
  description: Schedule a meeting.
  type: record
  parameters:
    - { name: guests, type: array, items: { type: string, format: email }, description: Who to invite, required: true }
    - { name: start, type: string, format: date-time, description: When it starts, required: true }
    - { name: tenant_code, type: string, ask: never }
";

#[test]
fn lists_and_times_are_checked_and_a_callers_field_is_kept_from_the_model() {
    let desk = Desk::with(Install::with_toolset(MEETINGS));
    let message = "Schedule a meeting with ops@rope.example and hr@rope.example on 3 March 2031 at 3pm";
    let (ops, hr, start) = (
        ("guests", "ops@rope.example"),
        ("guests", "hr@rope.example"),
        ("start", "2031-03-03T15:00 <3 March 2031 at 3pm>"),
    );
    let reply = desk.say(&desk.chat(), message, "schedule_meeting", &[ops, hr, start, ("tenant_code", "rope")]);
    assert_has(&reply, json!({"status": "done", "arguments": {"guests": [ops.1, hr.1], "tenant_code": null}}));
    assert!(!desk.model.requests()[0].to_string().contains("tenant_code"));
    desk.assert_asks(
        "schedule_meeting",
        &[
            (message, &[ops, start]),
            (message, &[ops, hr, ("guests", "ceo@rope.example"), start]),
            (message, &[ops, hr, ("start", "2031-03-03T03:00 <3 March 2031 at 3pm>")]),
        ],
    );
}

#[test]
fn the_model_helps_when_a_caller_chose_the_tool() {
    each_way(Version::ALL, |way| {
        let model = ModelServer::start();
        model.next(Turn::reads("create_vendor", &[("vendor_name", "salt and pepper catering")]));
        let arguments = json!({"user_message": "Add a vendor called salt and pepper catering", "location": "Leith"});
        let reply = Mcp::with_forms(&model.behind("openai", Install::demo()).env("ASKBACK_MODEL_ROLE", "lead"), way)
            .call("create_vendor", arguments)
            .reply();
        assert_eq!(reply["arguments"], json!({"vendor_name": "salt and pepper catering", "location": "Leith"}));
    });
}
