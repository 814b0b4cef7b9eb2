use serde_json::json;

use super::*;
use crate::{call::Topic, lookup::Pager};

const CONTRACTS: &str = r#"
- name: sign
  type: record
  parameters:
    - { name: region, type: string }
    - name: vendor_id
      type: integer
      required: true
      choices: { tool: vendors, arguments: { region: "{{ region }}" }, label: item.name, value: "{{ item.id }}" }
- name: vendors
  type: http
  request: { method: GET, url: "https://shop.example/vendors" }
  parameters: [{ name: region }, { name: q }]
"#;

fn vendors() -> Value {
    json!([
        {"id": 7, "name": "Acme Ltd"}, {"id": 8, "name": "Acme Holdings Europe"}, {"id": 9, "name": "Birch & Sons"},
        {"id": 10, "name": "Twin Oaks"}, {"id": 11, "name": "Twin oaks"},
    ])
}

impl Scenario {
    /// Answers each lookup with one page, made from what it is passed.
    fn list_by(&mut self, page: impl Fn(&Arguments) -> Value) -> &mut Self {
        while let Some(Step::Lookup(search)) = self.step.clone() {
            let mut pager = Pager::new(&search.lookup, &toolset(CONTRACTS).tools[1], search.arguments.clone());
            let rows = pager.read_page(page(&search.arguments), None).map(|_| pager.finish().unwrap());
            self.input(Input::Rows(search, rows));
        }
        self
    }

    fn list(&mut self) -> &mut Self {
        self.list_by(|_| vendors())
    }

    fn offered(&self) -> Vec<&str> {
        self.question().focus().unwrap().options.iter().map(|option| option.label.as_str()).collect()
    }
}

fn named(name: &str) -> Scenario {
    let mut call = Scenario::in_words(CONTRACTS);
    call.state(json!({"vendor_id": name})).list();
    call
}

#[test]
fn a_sole_exact_match_is_taken_whatever_its_case_and_spacing() {
    assert_eq!(named(" acme  LTD").ran_with(), json!({"vendor_id": 7}));
}

#[test]
fn an_unsure_name_is_reviewed_by_its_label() {
    let mut call = Scenario::in_words(CONTRACTS);
    call.hint(json!({"vendor_id": "acme ltd"})).list();
    assert!(call.question().in_words().contains("- Vendor: Acme Ltd (please check)"));
    assert_eq!(call.act(Act::Yes).ran_with(), json!({"vendor_id": 7}));
}

fn named_where_new_is_allowed(name: &str) -> Scenario {
    let file = CONTRACTS.replace("integer", "string").replace(r#"value: "{{ item.id }}""#, "allow_new: true");
    let mut call = Scenario::in_words(&file);
    call.state(json!({"vendor_id": name})).list();
    call
}

#[test]
fn a_new_name_that_only_shares_a_word_with_a_row_is_used_as_it_is() {
    for name in ["Globex", "Europe Rockets", "Twin Peaks"] {
        assert_eq!(named_where_new_is_allowed(name).ran_with(), json!({"vendor_id": name}));
    }
}

#[test]
fn a_name_that_starts_several_rows_is_asked_about_and_may_be_kept() {
    assert_eq!(named_where_new_is_allowed("Acme").offered(), ["Acme Ltd", "Acme Holdings Europe", "Acme (new)"]);
    assert_eq!(named_where_new_is_allowed("Acme").type_text("1").ran_with()["vendor_id"], "Acme Ltd");
    assert_eq!(named_where_new_is_allowed("Acme").type_text("3").ran_with()["vendor_id"], "Acme");
}

#[test]
fn near_matches_are_offered_best_first() {
    for name in ["Acme", "Amce Ltd", "Acme Limited"] {
        assert_eq!(named(name).offered(), ["Acme Ltd", "Acme Holdings Europe"], "{name}");
    }
    assert_eq!(named("Acme").type_text("2").ran_with()["vendor_id"], 8);
    assert_eq!(named("birch").act(Act::Yes).ran_with()["vendor_id"], 9);
}

#[test]
fn rows_with_one_label_are_told_apart() {
    let mut call = named("Twin Oaks");
    assert_eq!(call.offered(), ["Twin Oaks (10)", "Twin oaks (11)"]);
    assert_eq!(call.type_text("Twin Oaks").list().offered().len(), 2);
    assert_eq!(call.type_text("2").ran_with()["vendor_id"], 11);
}

#[test]
fn a_number_that_is_one_rows_place_and_anothers_id_is_asked_about() {
    let issues = |_: &Arguments| json!([{"id": 2, "name": "Login fails"}, {"id": 8, "name": "Footer broken"}, {"id": 9, "name": "Login fails"}]);
    let mut call = Scenario::in_words(CONTRACTS);
    assert_eq!(call.pass(json!({})).list_by(issues).offered(), ["Login fails (2)", "Footer broken", "Login fails (9)"]);
    for reply in ["2", "number 2", "Two, please", "I'll take 2"] {
        let note = call.type_text(reply).question().note().unwrap();
        assert!(note.contains("Footer broken") && note.contains("Login fails (2)"), "{reply}: {note}");
    }
    assert_eq!(call.type_text("1").ran_with()["vendor_id"], 2);
}

#[test]
fn a_callers_id_agrees_with_the_row_that_the_user_picks() {
    let mut call = named("Acme");
    assert_eq!(call.pass_with(json!({"vendor_id": 8}), "2", Reading::default()).list().ran_with()["vendor_id"], 8);
}

#[test]
fn another_name_can_be_given_in_words_and_in_a_form() {
    assert_eq!(named("Acme").type_text("birch & sons").list().ran_with()["vendor_id"], 9);
    let mut call = Scenario::with_forms(CONTRACTS);
    call.state(json!({"vendor_id": "Acme"})).list();
    assert_eq!(call.submit(json!({"vendor_id_other": "Birch & Sons"})).list().ran_with()["vendor_id"], 9);
}

#[test]
fn a_reply_that_only_begins_like_an_offer_is_not_taken_for_it() {
    let mut read = reading(json!({"vendor_id": "Acme Ltd"}), 0.95);
    read.values[0].evidence = Some(0..4);
    assert_eq!(named("Acme").hear("Acme Ltd Asia", read.clone()).question().topic, Topic::Review);
    assert_eq!(named("Acme").hear("Acne", read.clone()).list().asked_for(), ["vendor_id"]);
    assert!(named("Acme").hear("Acme Asia", read).list().question().in_words().contains("Acme Asia"));
}

#[test]
fn a_list_keeps_its_own_rules() {
    let mut call = Scenario::in_words(&CONTRACTS.replace("type: integer", "minItems: 2"));
    assert!(call.pass(json!({"vendor_id": ["Acme Ltd", "7"]})).list().question().in_words().contains("at least 2"));
}

#[test]
fn no_match_is_said_and_a_failed_lookup_can_be_tried_again() {
    assert!(named("Zenith").question().in_words().contains("nothing called \u{201c}Zenith\u{201d}"));
    let mut call = Scenario::in_words(CONTRACTS);
    call.state(json!({"vendor_id": "Acme Ltd"})).list_by(|_| json!({}));
    assert!(call.question().in_words().contains("I could not look up the vendor."));
    assert_eq!(call.type_text("Acme Ltd").list().ran_with()["vendor_id"], 7);
}

#[test]
fn an_id_is_taken_from_a_caller_and_only_offered_to_a_user() {
    assert_eq!(Scenario::in_words(CONTRACTS).pass(json!({"vendor_id": 11})).list().ran_with()["vendor_id"], 11);
    assert_eq!(Scenario::in_words(CONTRACTS).pass(json!({"vendor_id": 99})).list().asked_for(), ["vendor_id"]);
    assert_eq!(named("9").offered(), ["Birch & Sons"]);
}

#[test]
fn an_id_that_a_user_marks_as_one_is_taken() {
    for name in ["#9", "vendor 9", "Vendor #9"] {
        assert_eq!(named(name).ran_with()["vendor_id"], 9, "{name}");
    }
}

#[test]
fn a_marked_id_that_is_in_another_rows_name_is_only_offered() {
    let rows = |_: &Arguments| json!([{"id": 4, "name": "Acme"}, {"id": 17, "name": "V-004"}]);
    let mut call = Scenario::in_words(CONTRACTS);
    assert_eq!(call.state(json!({"vendor_id": "#4"})).list_by(rows).offered(), ["Acme", "V-004"]);
    let rows = |_: &Arguments| json!([{"id": 4, "name": "Acme"}, {"id": 17, "name": "Vendor 4"}]);
    assert_eq!(
        Scenario::in_words(CONTRACTS).state(json!({"vendor_id": "#4"})).list_by(rows).ran_with()["vendor_id"],
        17
    );
}

#[test]
fn a_short_list_is_offered_whole_and_a_long_one_stays_out_of_the_call() {
    assert_eq!(Scenario::in_words(CONTRACTS).pass(json!({})).list().offered().len(), 5);
    let many = |_: &Arguments| (1..=5000).map(|id| json!({"id": id, "name": format!("Depot {id}")})).collect();
    let mut call = Scenario::in_words(CONTRACTS);
    assert!(call.pass(json!({})).list_by(many).question().in_words().ends_with("Which vendor?"));
    assert_eq!(call.type_text("Depot").list_by(many).offered().len(), 8);
    assert!(format!("{:?}", call.call).len() < 3000);
    assert_eq!(call.type_text("depot 4321").list_by(many).ran_with()["vendor_id"], 4321);
}

#[test]
fn an_exact_match_in_part_of_the_list_is_only_offered() {
    let mut call = Scenario::in_words(CONTRACTS);
    call.state(json!({"vendor_id": "Acme Ltd"})).list_by(|_| json!({"data": vendors(), "total": 40}));
    assert_eq!(call.offered(), ["Acme Ltd"]);
    assert_eq!(call.type_text("1").ran_with()["vendor_id"], 7);
}

#[test]
fn a_lookup_is_made_again_when_what_it_was_passed_changes() {
    let by_region = |given: &Arguments| json!([{"id": if given["region"] == "north" { 1 } else { 2 }, "name": "Acme"}]);
    let mut call = Scenario::in_words(&CONTRACTS.replace("type: record", "type: record\n  confirm: true"));
    call.state(json!({"region": "north", "vendor_id": "Acme"})).list_by(by_region);
    assert!(call.question().in_words().contains("- Vendor: Acme\n"));
    assert_eq!(call.state(json!({"region": "south"})).list_by(by_region).question().topic, Topic::Approval);
    assert_eq!(call.act(Act::Yes).ran_with(), json!({"region": "south", "vendor_id": 2}));
}

#[test]
fn a_list_is_asked_about_one_name_at_a_time() {
    let mut call = Scenario::in_words(&CONTRACTS.replace("type: integer", "items: { type: integer }"));
    call.state(json!({"vendor_id": ["Birch & Sons", "Acme", "Twin Oaks"]})).list();
    assert_eq!(call.type_text("1").type_text("2").ran_with()["vendor_id"], json!([9, 7, 11]));
}

#[test]
fn what_a_backends_own_search_misses_is_sought_in_the_whole_list() {
    let yaml = CONTRACTS.replace(r#"region: "{{ region }}""#, r#"q: "{{ text }}""#);
    let search = |given: &Arguments| if given["q"].is_null() { vendors() } else { json!([]) };
    assert_eq!(Scenario::in_words(&yaml).pass(json!({"vendor_id": 9})).list_by(search).ran_with()["vendor_id"], 9);
    assert_eq!(
        Scenario::in_words(&yaml).state(json!({"vendor_id": "Brich"})).list_by(search).offered(),
        ["Birch & Sons"]
    );
}

#[test]
fn a_caller_that_repeats_its_name_does_not_undo_the_users_pick() {
    let mut call = Scenario::in_words(&CONTRACTS.replace("region, type: string", "region, required: true"));
    call.pass(json!({"region": "north", "vendor_id": "Acme"})).list();
    let words = Some(Words { text: "2".into(), reading: Reading::default() });
    call.input(Input::Message { arguments: object(json!({"vendor_id": "Acme"})), words });
    assert_eq!(call.ran_with()["vendor_id"], 8);
}

#[test]
fn a_lookup_that_can_not_work_is_refused_at_load() {
    let fault =
        |from, to| Toolset::parse("test.yaml", &CONTRACTS.replace(from, to), &|_| None).unwrap_err().to_string();
    assert!(fault("GET", "POST").contains("must be read-only"));
    assert!(fault("{ region: ", "{ area: ").contains("`area` is not a parameter of `vendors`"));
    assert!(fault("{ name: q }", "{ name: q, required: true }").contains("needs `q`"));
    let absent = toolset(&CONTRACTS.replace("tool: vendors", "tool: sellers")).check_choices(true);
    assert!(absent.unwrap_err().to_string().contains("no tool called `sellers`"));
}
