//! A server that lists different tools to different users.

use askback_core::{
    toolset::{Faults, Tool, Toolset},
    user::User,
};
use serde_json::json;

use crate::{
    parse,
    upstream::{command, listed_by},
};

fn tool(name: &str, description: &str) -> Tool {
    Tool { name: name.into(), ..listed_by(command(&[]), json!({"description": description})) }
}

/// `reader` is listed one tool, and `admin` another of that name and one more. `guest` is listed none.
fn served(overrides: &str) -> (Toolset, Option<Faults>) {
    served_beside(Toolset::default(), overrides)
}

fn served_beside(mut toolset: Toolset, overrides: &str) -> (Toolset, Option<Faults>) {
    let source =
        parse(&format!("sources: [{{mcp: {{command: db}}, overrides: {overrides}}}]")).unwrap().sources.remove(0);
    let lists = [
        ("guest".to_owned(), [].into()),
        ("reader".to_owned(), [tool("query", "Query sales.")].into()),
        ("admin".to_owned(), [tool("query", "Query sales or payroll."), tool("drop", "Drop a table.")].into()),
    ];
    let (personal, fault) = source.adopt_personal(&lists.into(), tool("sign_in", "Sign in."));
    toolset.add_personal(personal);
    (toolset, fault)
}

fn names<'a>(toolset: &'a Toolset, user: &str) -> Vec<&'a str> {
    toolset.allowed(&User::new(user)).into_iter().map(|tool| tool.name.as_str()).collect()
}

#[test]
fn each_user_has_only_what_was_listed_to_them() {
    let (toolset, _) = served("{}");
    assert_eq!(names(&toolset, "admin"), ["query", "drop"]);
    assert_eq!(names(&toolset, "reader"), ["query"]);
    assert_eq!(names(&toolset, "newcomer"), ["sign_in"]);
    let description = |user| toolset.tool_of(&User::new(user), "query").map(|tool| tool.description.as_str());
    assert_eq!(
        ["reader", "admin", "newcomer"].map(description),
        [Some("Query sales."), Some("Query sales or payroll."), None]
    );
}

#[test]
fn an_override_may_be_of_a_tool_that_only_some_have() {
    let (toolset, faults) = served("{drop: {allow: [nobody]}, tidy: {from: query}, purge: {from: drop}}");
    assert!(faults.is_none(), "{faults:?}");
    assert_eq!(names(&toolset, "admin"), ["query", "tidy"]);
    assert_eq!(names(&toolset, "reader"), ["query", "tidy"]);
}

#[test]
fn a_misspelt_guard_leaves_no_tool_unguarded() {
    let (toolset, faults) = served("{dorp: {confirm: true}}");
    assert!(faults.unwrap().to_string().contains("no tool called `dorp`"));
    assert_eq!(names(&toolset, "admin"), ["sign_in"]);
}

#[test]
fn whoever_was_listed_nothing_can_sign_in_again_and_a_spent_sign_in_can_still_be_collected() {
    let (toolset, _) = served("{}");
    assert_eq!(names(&toolset, "guest"), ["sign_in"]);
    assert!(toolset.tool_of(&User::new("admin"), "sign_in").is_some());
}

#[test]
fn a_listed_tool_does_not_displace_a_declared_one_of_its_name() {
    let declared = parse("[{name: drop, description: Drop off a parcel., type: template, template: ok}]").unwrap();
    let (toolset, _) = served_beside(declared, "{}");
    assert_eq!(names(&toolset, "admin"), ["drop", "query"]);
    assert_eq!(toolset.tool_of(&User::new("admin"), "drop").unwrap().description, "Drop off a parcel.");
}
