//! Searching, paging and downloading records.

use serde_json::{Value, json};

use crate::support::{Install, Server, Version, assert_has};

const ORDERS: &str = "
- name: create_vendor
  type: record
  parameters: [{ name: vendor_name, type: string, required: true }]
- { name: list_vendors, type: list_records, of: create_vendor }
- name: place_order
  type: record
  translations: { de: { parameters: { speed: { title: Versand, options: { x1: Über Nacht } } } } }
  parameters:
    - { name: note, type: string }
    - { name: vendor_id, title: Vendor, type: string, choices: { tool: list_vendors } }
    - { name: speed, enum: [{ value: x1, label: Overnight }, { value: x2, label: By sea }] }
    - { name: discount, type: number }
    - { name: paid, type: boolean }
    - name: lines
      type: array
      items: { type: object, properties: { product: { type: string }, unit_price: { type: number } } }
";
const TABLE: &str = "/api/tools/place_order/records/table";
const DOWNLOAD: &str = "/api/tools/place_order/records/download";

fn start() -> Server {
    Install::with_toolset(ORDERS).two_users().serve()
}

fn get(server: &Server, user: &str, path: &str) -> Value {
    server.get(path).token(&format!("{user}-token")).send("").ok()
}

/// Saves `count` records of `user`, whose notes are `USER 1` and so on. Each two share a position, as on replicas.
fn fill(server: &Server, user: &str, count: usize) {
    server.install.sql(&format!(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})
         INSERT INTO records (id, tool, user_id, fields, created_at, position)
         SELECT '{user}' || (1000000 + n), 'place_order', '{user}', '{{\"note\":\"{user} ' || n || '\"}}', n, n / 2
         FROM numbers"
    ));
}

fn notes(page: &Value) -> Vec<String> {
    page["rows"].as_array().unwrap().iter().map(|row| row["cells"][0][0].as_str().unwrap().to_owned()).collect()
}

fn place_full_order(server: &Server, note: &str) {
    let mut client = server.mcp_without_forms(Version::July2026);
    client.call("create_vendor", json!({"vendor_name": "Müller Ropes"})).reply();
    let lines = json!([{"product": "Rope", "unit_price": 12.5}, {"product": "=Oar", "unit_price": 30}]);
    let order =
        json!({"note": note, "vendor_id": "müller ropes", "speed": "x1", "discount": -5, "paid": true, "lines": lines});
    assert_has(&client.call("place_order", order).reply(), json!({"status": "done"}));
}

#[test]
fn cells_hold_labels_and_words_in_the_readers_language() {
    let server = start();
    place_full_order(&server, "Urgent");
    let page = get(&server, "first", TABLE);
    let rows = ["Product: Rope, Unit price: 12.5", "Product: =Oar, Unit price: 30"];
    assert_eq!(page["rows"][0]["cells"], json!([["Urgent"], ["Müller Ropes"], ["Overnight"], ["-5"], ["Yes"], rows]));
    let german = server.get(TABLE).token("first-token").header("accept-language", "de").send("").ok();
    assert_eq!(german["columns"][2], json!({"name": "speed", "title": "Versand"}));
    assert_eq!(german["rows"][0]["cells"][2], json!(["Über Nacht"]));
}

#[test]
fn a_search_finds_what_the_table_shows_and_nothing_else() {
    let server = start();
    fill(&server, "second", 3);
    place_full_order(&server, "50% \"off\"");
    let found = |search: &str| {
        let query = url::form_urlencoded::Serializer::new(String::new()).append_pair("search", search).finish();
        notes(&get(&server, "first", &format!("{TABLE}?{query}"))).len()
    };
    for search in ["MULLER", "overnight müller", "oar", "unit price: 12.5", "%", "\"off\"", "yes", "first"] {
        assert_eq!(found(search), 1, "{search}");
    }
    for search in ["x1", "note", "_", "overnight sea", "' OR 1=1 --", "\0"] {
        assert_eq!(found(search), 0, "{search}");
    }
}

#[test]
fn pages_give_each_record_once_and_only_an_owner_gets_other_users() {
    let server = start();
    fill(&server, "first", 7);
    fill(&server, "second", 60);
    let all_pages = |user: &str| {
        let mut page = get(&server, user, TABLE);
        let (total, mut all) = (page["total"].clone(), notes(&page));
        while let Some(next) = page["next"].as_str() {
            page = get(&server, user, &format!("{TABLE}?after={next}"));
            all.extend(notes(&page));
        }
        assert_eq!(total, all.len());
        all
    };
    assert_eq!(all_pages("second"), (1..=60).rev().map(|n| format!("second {n}")).collect::<Vec<_>>());
    assert_eq!(all_pages("first").len(), 67);
    assert_eq!(get(&server, "first", TABLE)["rows"][0]["user"], "second");
    assert_eq!(get(&server, "second", &format!("{TABLE}?search=first"))["rows"], json!([]));
    assert_eq!(["first", "second"].map(|user| get(&server, user, DOWNLOAD).as_array().unwrap().len()), [67, 60]);
    server.get(&format!("{TABLE}?after=x")).token("first-token").send("").assert_problem(400, "`after`");
}

#[test]
fn the_oldest_of_many_records_is_found_and_all_are_downloaded_in_pieces() {
    let server = start();
    fill(&server, "second", 100_000);
    fill(&server, "first", 1);
    assert_eq!(notes(&get(&server, "first", &format!("{TABLE}?search=first"))), ["first 1"]);
    let file = server.get(&format!("{DOWNLOAD}?format=csv&search=99")).token("second-token").send("");
    assert_eq!(file.headers["transfer-encoding"], "chunked");
    let expected = (1..=100_000).filter(|n| n.to_string().contains("99")).count();
    assert_eq!(file.body.as_str().unwrap().lines().count(), 1 + expected);
}

#[test]
fn csv_reads_as_the_table_does_with_no_formula_and_json_has_what_was_saved() {
    let server = start();
    place_full_order(&server, "=1+1");
    let file = server.get(&format!("{DOWNLOAD}?format=csv")).token("first-token").send("");
    assert_eq!(file.headers["content-disposition"], "attachment; filename=\"place_order.csv\"");
    let first_row = |csv: &str| csv::Reader::from_reader(csv.as_bytes()).into_records().next().unwrap().unwrap();
    let rows = "Product: Rope, Unit price: 12.5\nProduct: =Oar, Unit price: 30";
    let downloaded = first_row(file.body.as_str().unwrap());
    assert_eq!(
        downloaded.iter().take(6).collect::<Vec<_>>(),
        ["'=1+1", "Müller Ropes", "Overnight", "-5", "Yes", rows]
    );
    let printed = first_row(&server.install.run(&["records", "place_order", "--format", "csv"]).stdout);
    assert_eq!([&printed[0], &printed[2], &printed[5]], ["'=1+1", "x1", rows]);
    assert_eq!(get(&server, "first", DOWNLOAD), Value::from(server.install.records("place_order")));
}
