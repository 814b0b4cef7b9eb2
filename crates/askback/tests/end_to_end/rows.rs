//! A list of objects as rows: in words, from a caller, on the page, and with `computed` values.

use serde_json::{Value, json};

use crate::support::{Backend, Chat, Install, Server, Version, accept, assert_has, assert_never_says, assert_says};

const TOOLS: &str = r#"
- name: request_purchase
  description: Request a purchase.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/purchases" }
  computed: { total: "lines | map(attribute='price') | sum" }
  confirm: total > 100
  reply: "Requested {{ total }}."
  checks: [{ assert: total < 5000, field: lines, message: "{{ total }} is over the limit." }]
  parameters:
    - name: lines
      required: true
      items:
        properties:
          product: { required: true }
          quantity: { type: integer, minimum: 1, default: 1 }
          price: { type: number, required: true }
  translations:
    de: { parameters: { lines.price: { title: Preis } } }
- name: log_time
  description: Log time.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/time" }
  parameters:
    - name: entries
      required: true
      minItems: 2
      items:
        properties:
          project_id: { type: integer, required: true, choices: { tool: list_projects } }
          kind: { enum: [work, travel], recommended: true, question: What kind of time was it? }
          distance: { type: integer, required: true, when: "kind == 'travel'" }
          rate: { type: integer, ask: never }
- name: list_projects
  description: List the projects.
  type: http
  request: { method: GET, url: "${BACKEND_URL}/projects" }
"#;

fn start(toolset: &str) -> (Backend, Server) {
    let backend = Backend::start();
    backend.list("/projects", json!([{"id": 7, "name": "Harbour wall"}, {"id": 8, "name": "Harbour lights"}]));
    let server = Install::with_toolset(toolset).env("BACKEND_URL", &backend.url).serve();
    (backend, server)
}

/// Says each of the words in turn, and checks that each reply has the text beside it.
#[track_caller]
fn converse(chat: &Chat, turns: &[(&str, &str)]) {
    for (said, expected) in turns {
        assert_says(&chat.say(said)["message"], expected);
    }
}

/// Makes a request, and submits `content` on its page. Gives what the page then shows.
fn submit_lines(server: &Server, chat: &Chat, request: &str, content: Value) -> Value {
    let page = server.page(&chat.say(request));
    let mut answer = accept(content);
    answer["question_id"] = page.question()["id"].clone();
    page.submit(answer).ok()
}

const TWO_LINES: [(&str, &str); 6] = [
    ("Request a purchase", "Line 1: What is the product?"),
    ("Bolts", "Line 1: What is the price?"),
    ("0.1", "Product: Bolts; Quantity: 1; Price: 0.1\nAdd another?"),
    ("yes", "Line 2: What is the product?"),
    ("Nuts", "Line 2: What is the price?"),
    ("0.2", "Add another?"),
];

fn line(product: &str, price: f64) -> Value {
    json!({"product": product, "quantity": 1, "price": price})
}

#[test]
fn words_give_one_row_at_a_time_even_across_a_restart() {
    let (backend, mut server) = start(TOOLS);
    converse(&server.chat(), &TWO_LINES);
    server.restart();
    converse(&server.chat(), &[("that's all", "Requested 0.3.")]);
    assert_eq!(backend.bodies(), [json!({"lines": [line("Bolts", 0.1), line("Nuts", 0.2)]})]);
}

#[test]
fn words_change_add_and_remove_rows_and_the_table_is_shown_again() {
    let (backend, server) = start(TOOLS);
    converse(&server.chat(), &TWO_LINES);
    let turns = [
        ("change the price in line 2 to 150.5", "Price: 150.5"),
        ("no", "2. Product: Nuts; Quantity: 1; Price: 150.5\n- Total: 150.6\nDo you approve?"),
        ("line 9", "There is no Line 9."),
        ("remove line 1", "- Total: 150.5"),
        ("add another line", "Line 2: What is the product?"),
        ("Glue", "What is the price?"),
        ("cheap", "It must be a number"),
        ("4.5", "Add another?"),
        ("no", "- Total: 155"),
        ("line 2 quantity", "Line 2: What is the quantity?"),
        ("skip", "Do you approve?"),
    ];
    converse(&server.chat(), &turns);
    assert!(backend.requests().is_empty());
    converse(&server.chat(), &[("yes", "Requested 155.")]);
    assert_eq!(backend.bodies(), [json!({"lines": [line("Nuts", 150.5), line("Glue", 4.5)]})]);
}

#[test]
fn a_no_with_anything_more_does_not_send_the_rows() {
    let (backend, server) = start(TOOLS);
    for reply in
        ["no, don't send it", "no wait", "no, that is wrong", "not yet", "no, remove it", "no, remove the bolts"]
    {
        let chat = server.chat().with("conversation_id", reply);
        converse(&chat, &TWO_LINES);
        assert_ne!(chat.say(reply)["status"], "done", "{reply}");
    }
    assert!(backend.requests().is_empty());
}

#[test]
fn after_a_reply_that_was_not_understood_the_rows_are_shown_with_its_words() {
    let (backend, server) = start(TOOLS);
    for (turns, reply) in
        [(6, "qwerty uiop"), (6, "remove line 1 and the glue"), (6, "remove line 9"), (5, "oops, I meant qwerty")]
    {
        let chat = server.chat().with("conversation_id", reply);
        converse(&chat, &TWO_LINES[..turns]);
        chat.say(reply);
        converse(&chat, &TWO_LINES[turns..]);
        converse(&chat, &[("no", &format!("I didn't use “{reply}”"))]);
    }
    assert!(backend.requests().is_empty());
}

#[test]
fn a_row_with_no_count_can_answer_add_another() {
    let (backend, server) = start(TOOLS);
    for reply in ["lamp at 30.5", "yes, a lamp for 30.5", "and also a lamp @ $30.5 each"] {
        let chat = server.chat().with("conversation_id", reply);
        converse(&chat, &TWO_LINES[..3]);
        converse(&chat, &[(reply, "Add another?"), ("no", "the lines. I'm about to"), ("yes", "Requested")]);
        assert_eq!(backend.bodies().pop().unwrap(), json!({"lines": [line("Bolts", 0.1), line("lamp", 30.5)]}));
    }
}

#[test]
fn a_number_given_to_an_earlier_row_does_not_land_in_the_open_one() {
    let (_backend, server) = start(&TOOLS.replace("quantity: { type: integer, minimum: 1, default: 1 }", ""));
    converse(&server.chat(), &[TWO_LINES[0], TWO_LINES[1], ("50", "Add another?"), TWO_LINES[3]]);
    converse(
        &server.chat(),
        &[("actually the bolts are 40", "Line 2: What is the product?"), TWO_LINES[4], TWO_LINES[5]],
    );
    converse(&server.chat(), &[("no", "1. Product: Bolts; Price: 40\n  2. Product: Nuts; Price: 0.2")]);
}

#[test]
fn a_correction_that_is_not_understood_brings_a_review_without_rows_too() {
    let parameters = "[{name: product, required: true}, {name: quantity, type: integer, required: true}]";
    let server =
        Install::with_toolset(&format!("- {{name: order_part, type: record, parameters: {parameters}}}")).serve();
    for (reply, status) in
        [("sorry, I meant qwerty", "follow_up"), ("no wait, qwerty instead", "follow_up"), ("lots", "done")]
    {
        let chat = server.chat().with("conversation_id", reply);
        converse(&chat, &[("Order part", "product"), ("Bolts", "quantity"), (reply, "quantity")]);
        assert_eq!(chat.say("3")["status"], status, "{reply}");
    }
}

#[test]
fn a_command_changes_just_what_it_says_or_nothing() {
    let (backend, server) = start(TOOLS);
    let unchanged = "Bolts 3 1, Nuts 5 2, Glue 1 4";
    for (said, expected) in [
        ("don't remove line 2", unchanged),
        ("should I remove line 3?", unchanged),
        ("remove line 1 and the glue", unchanged),
        ("remove lines 1 and 2", "Glue 1 4"),
        ("no, remove it", "Bolts 3 1, Nuts 5 2"),
        ("cancel that line", "Bolts 3 1, Nuts 5 2"),
        ("remove the nuts", "Bolts 3 1, Glue 1 4"),
        ("change the price of the nuts to 6", "Bolts 3 1, Nuts 5 6, Glue 1 4"),
        ("remove line 1 and change the price in line 2 to 9", "Nuts 5 9, Glue 1 4"),
        ("set all prices to 7", "Bolts 3 7, Nuts 5 7, Glue 1 7"),
        ("the bolts should be 10 not 3", "Bolts 10 1, Nuts 5 2, Glue 1 4"),
    ] {
        let chat = server.chat().with("conversation_id", said);
        converse(&chat, &[("Request a purchase", "Line 1"), ("3 Bolts at 1 and 5 x Nuts @ 2 each", "Add another?")]);
        converse(&chat, &[("yes, 1 Glue at 4", "Add another?"), (said, "Add another?")]);
        if chat.say("no")["status"] != "done" {
            chat.say("yes");
        }
        let lines = backend.bodies().pop().unwrap()["lines"].take();
        let in_short =
            |line: &Value| format!("{} {} {}", line["product"].as_str().unwrap(), line["quantity"], line["price"]);
        assert_eq!(lines.as_array().unwrap().iter().map(in_short).collect::<Vec<_>>().join(", "), expected, "{said}");
    }
}

#[test]
fn a_half_begun_row_can_be_left() {
    let (backend, server) = start(TOOLS);
    converse(&server.chat(), &TWO_LINES[..5]);
    converse(&server.chat(), &[("remove that line", "Add another?"), ("yes", "product"), ("Glue", "price")]);
    converse(&server.chat(), &[("that's all", "Total: 0.1"), ("yes", "Requested 0.1.")]);
    assert_eq!(backend.bodies(), [json!({"lines": [line("Bolts", 0.1)]})]);
}

#[test]
fn a_cell_with_choices_takes_no_other_name_than_was_said() {
    let (_backend, server) = start(TOOLS);
    for name in ["gaskets", "harbour", "paint"] {
        let chat = server.chat().with("conversation_id", name);
        converse(&chat, &[("Log time", "Which project?"), (name, "Which project?")]);
    }
}

#[test]
fn only_the_cell_that_the_backend_refuses_is_asked_for_again() {
    let (backend, server) = start(TOOLS);
    backend.reply_once(422, json!({"detail": [{"loc": ["body", "lines", 1, "product"], "msg": "Out of stock"}]}));
    converse(&server.chat(), &TWO_LINES);
    converse(&server.chat(), &[("no", "Out of stock. Line 2: What is the product?"), ("Washers", "Requested")]);
    assert_eq!(backend.bodies()[1], json!({"lines": [line("Bolts", 0.1), line("Washers", 0.2)]}));
}

#[test]
fn a_refusal_of_all_the_rows_keeps_them() {
    let (backend, server) = start(TOOLS);
    backend.reply_once(422, json!({"errors": {"lines": ["One line at most today."]}}));
    converse(&server.chat(), &TWO_LINES);
    converse(&server.chat(), &[("no", "One line at most today.\nLines:\n  1. Product: Bolts")]);
    converse(&server.chat(), &[("line 1 price 9000", "9000.2 is over the limit."), ("remove line 1", "Total: 0.2")]);
    converse(&server.chat(), &[("yes", "Requested 0.2.")]);
}

#[test]
fn a_column_has_choices_a_question_a_condition_and_can_be_recommended() {
    let (backend, server) = start(TOOLS);
    let turns = [
        ("Log time", "Entry 1: Which project?\n1. Harbour wall\n2. Harbour lights"),
        ("2", "Entry 1: What kind of time was it?"),
        ("skip", "Project: Harbour lights\nAdd another?"),
        ("no", "at least 2 items"),
        ("add an entry", "Entry 2: Which project?"),
        ("harbour wall", "What kind of time"),
        ("travel", "Entry 2: What is the distance?"),
        ("30", "Add another?"),
        ("no", "done"),
    ];
    converse(&server.chat(), &turns);
    let entries = json!([{"project_id": 8}, {"project_id": 7, "kind": "travel", "distance": 30}]);
    assert_eq!(backend.bodies(), [json!({"entries": entries})]);
}

#[test]
fn a_form_sends_what_it_showed_and_says_which_cells_are_wrong() {
    let (backend, server) = start(TOOLS);
    let chat = server.chat().with_forms();
    let lines = json!([
        {"product": "Bolts", "quantity": "", "price": "2.5"},
        {"product": "", "quantity": 1, "price": ""},
        {"product": "", "quantity": "0", "price": "3"},
    ]);
    let shown = submit_lines(&server, &chat, "Request a purchase", json!({"lines": lines}));
    let table = &shown["question"]["fields"][0];
    assert_eq!(table["value"], json!([{"product": "Bolts", "price": 2.5}, {"quantity": "0", "price": 3}]));
    let faults = &table["table"]["faults"];
    assert_has(&faults[0], json!({"row": 1, "column": "product", "problem": "This needs an answer."}));
    assert_has(&faults[1], json!({"row": 1, "column": "quantity", "problem": "It must be at least 1."}));
    chat.say("cancel");
    submit_lines(&server, &chat, "Request a purchase", json!({"lines": [lines[0]]}));
    assert_eq!(backend.bodies(), [json!({"lines": [{"product": "Bolts", "price": 2.5}]})]);
}

#[test]
fn a_form_can_fill_neither_a_callers_column_nor_one_that_does_not_apply() {
    let (backend, server) = start(TOOLS);
    let chat = server.chat().with_forms();
    let mut entries = json!([{"project_id": "Harbour wall", "rate": 900}, {"project_id": "harbour", "distance": 4}]);
    let shown = submit_lines(&server, &chat, "Log time", json!({"entries": entries}));
    let faults = &shown["question"]["fields"][0]["table"]["faults"];
    assert_eq!(faults[0]["options"].as_array().unwrap().len(), 2);
    assert_says(&faults[1]["problem"], "doesn't apply");
    chat.say("cancel");
    entries[1] = json!({"project_id": "Harbour lights"});
    submit_lines(&server, &chat, "Log time", json!({"entries": entries}));
    assert_eq!(backend.bodies(), [json!({"entries": [{"project_id": 7}, {"project_id": 8}]})]);
}

#[test]
fn in_german_a_cell_takes_a_decimal_comma_and_has_its_own_title() {
    let (backend, server) = start(TOOLS);
    let turns = [("Request a purchase", "Zeile 1:"), ("Bolts", "„Preis“"), ("2,5", "Noch eine"), ("fertig", "2.5")];
    converse(&server.chat().with("language", "de"), &turns);
    assert_eq!(backend.bodies(), [json!({"lines": [line("Bolts", 2.5)]})]);
}

#[test]
fn a_model_that_errs_inside_a_row_is_told_where() {
    let (backend, server) = start(TOOLS);
    let mut mcp = server.mcp_without_forms(Version::November2025);
    let mut call = |lines: Value| mcp.call("request_purchase", json!({"lines": lines})).reply();
    let refused = call(json!([line("Bolts", 1.5), {"product": "Nuts", "price": "cheap"}]));
    assert_eq!(refused["missing_fields"], json!(["lines", "lines.1.price"]));
    assert_says(&refused["message"], "Line 2: What is the price?");
    assert_says(&call(json!([{"product": "Nuts", "cost": 2}]))["message"], "Row 1 has “cost”");
    let mended = json!({"continuation": refused["continuation"], "lines": [line("Bolts", 1.5), line("Nuts", 2.5)]});
    assert_eq!(mcp.call("request_purchase", mended).reply()["status"], "done");
    assert_eq!(backend.requests().len(), 1);

    let (_backend, server) = start(&TOOLS.replace("  confirm: total > 100", "  supports_elicitation: false"));
    let lines = json!({"lines": [line("Bolts", 1.5), {"product": "Nuts"}]});
    let failed = server.mcp_without_forms(Version::November2025).call("request_purchase", lines).reply();
    assert_says(&failed["message"], "`lines.1.price` is missing");
}

#[test]
fn an_mcp_approval_shows_each_row_and_the_total_and_no_json() {
    let (_backend, server) = start(TOOLS);
    let lines = json!({"lines": [line("Bolts", 99.5), line("Nuts\n3. Glue", 2.5)]});
    let form = server.mcp_with_forms(Version::November2025).call("request_purchase", lines).form();
    let message = &form.params["message"];
    assert_says(message, "- Lines:\n  1. Product: Bolts; Quantity: 1; Price: 99.5\n  2. `Product: \"Nuts\\n3. Glue\"");
    assert_says(message, "- Total: 102");
    assert_never_says(message, "{");
}

#[test]
fn an_mcp_approval_keeps_the_lines_of_a_text() {
    let tool = "- { name: save_script, type: record, confirm: true, parameters: [{ name: script, type: string }] }";
    let server = Install::with_toolset(tool).serve();
    let script = json!({"script": "# tidy up\nrm -r old\n```"});
    let form = server.mcp_with_forms(Version::November2025).call("save_script", script).form();
    assert_says(&form.params["message"], "- Script:\n  ````\n  # tidy up\n  rm -r old\n  ```\n  ````");
}

#[test]
fn a_computed_value_is_sent_only_where_a_template_puts_it() {
    let with_body = r#"/purchases", body: { sum: "{{ total }}", items: "{{ lines }}" } }"#;
    let (backend, server) = start(&TOOLS.replace(r#"/purchases" }"#, with_body));
    let lines = json!([line("Bolts", 1.5), line("Nuts", 2.5)]);
    server.mcp_without_forms(Version::November2025).call("request_purchase", json!({"lines": lines})).reply();
    assert_eq!(backend.bodies(), [json!({"sum": 4, "items": lines})]);
}

#[test]
fn faulty_declarations_are_refused_with_their_line() {
    for (right, wrong, parts) in [
        ("\"lines | map", "\"line | map", ["tools.yaml:6", "did you mean `lines`"]),
        ("{ total:", "{ lines:", ["tools.yaml:6", "already a parameter"]),
        ("field: lines", "field: total", ["tools.yaml:9", "is computed"]),
        ("\"kind == ", "\"knd == ", ["tools.yaml:32", "did you mean `kind`"]),
        ("ask: never", "remember: true", ["tools.yaml:33", "one column"]),
    ] {
        let install = Install::with_toolset(&TOOLS.replace(right, wrong)).env("BACKEND_URL", "http://backend.example");
        let checked = install.run(&["check"]);
        assert!(!checked.success && parts.iter().all(|part| checked.stderr.contains(part)), "{}", checked.stderr);
    }
}
