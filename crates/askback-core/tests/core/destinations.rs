//! What tells one destination from another, and one final request from another.

use askback_core::toolset::{McpServer, Tool, Toolset};
use serde_json::{Value, json};

use crate::openapi::{document, import};
use crate::upstream::{command, listed_by};
use crate::{object, tool};

const PAY: &str = "
- name: pay
  type: http
  request:
    method: POST
    url: '${BASE}/payments?api_key=${MAPS}'
    headers: {Authorization: 'Bearer ${SIGN_IN}', X-Tenant: '${TENANT}', X-User: '{{ user.id }}'}
    body: {invoice: '{{ invoice }}', currency: \"{{ currency | default('USD') }}\", with: '${SHOP_SECRET}'}
  parameters: [{name: invoice}, {name: currency}]
";

/// `PAY`, with one variable set to `value`.
fn pay_with(variable: &str, value: &str) -> Tool {
    let env = |name: &str| match name {
        _ if name == variable => Some(value.to_owned()),
        "BASE" => Some("https://api.test/staging".to_owned()),
        _ => Some("usual".to_owned()),
    };
    Tool::clone(&Toolset::parse("tools.yaml", PAY, &env).unwrap().tools[0])
}

fn pay() -> Tool {
    pay_with("", "")
}

fn final_request(tool: &Tool, arguments: Value) -> String {
    tool.final_request(&object(arguments))
}

fn digests(tool: &Tool) -> (String, String) {
    (tool.destination.clone(), final_request(tool, json!({"invoice": 7})))
}

#[track_caller]
fn assert_both_differ(one: &Tool, other: &Tool) {
    assert_ne!(digests(one).0, digests(other).0, "the destination");
    assert_ne!(digests(one).1, digests(other).1, "the final request");
}

#[test]
fn another_host_path_or_tenant_is_another_destination() {
    assert_both_differ(&pay(), &pay_with("BASE", "https://other.test/staging"));
    assert_both_differ(&pay(), &pay_with("BASE", "https://api.test/production"));
    assert_both_differ(&pay(), &pay_with("TENANT", "globex"));
}

#[test]
fn a_new_credential_changes_neither_digest() {
    for variable in ["MAPS", "SIGN_IN", "SHOP_SECRET"] {
        assert_eq!(digests(&pay()), digests(&pay_with(variable, "rotated")), "{variable}");
    }
}

#[test]
fn a_tool_that_sends_nothing_has_no_destination() {
    assert_eq!(tool("- {name: note, type: record}").destination, "");
}

#[test]
fn an_argument_that_is_sent_only_for_a_group_still_tells_final_requests_apart() {
    let tool = tool(
        r#"
- name: pay
  type: http
  request: {method: POST, url: '${BASE}', body: {invoice: "{{ invoice if 'finance' in user.groups else 0 }}"}}
  parameters: [{name: invoice}]
"#,
    );
    assert_ne!(final_request(&tool, json!({"invoice": 7})), final_request(&tool, json!({"invoice": 8})));
}

#[test]
fn a_templates_default_gives_the_same_final_request_as_the_value_itself() {
    let without = final_request(&pay(), json!({"invoice": 7}));
    assert_eq!(without, final_request(&pay(), json!({"currency": "USD", "invoice": 7.0})));
    assert_ne!(without, final_request(&pay(), json!({"invoice": 7, "currency": "EUR"})));
}

#[test]
fn a_renamed_tool_has_the_same_final_request() {
    assert_eq!(digests(&pay()), digests(&Tool { name: "settle_up".into(), ..pay() }));
}

#[test]
fn the_order_of_arguments_makes_no_difference_in_a_query() {
    let tool = tool("- {name: t, type: http, request: {method: DELETE, url: '${BASE}'}}");
    assert_eq!(final_request(&tool, json!({"a": 1, "b": 2})), final_request(&tool, json!({"b": 2.0, "a": 1})));
}

#[test]
fn an_argument_counts_even_if_it_is_named_like_a_credential() {
    let request = "{method: DELETE, url: '${BASE}?key={{ key }}'}";
    let tool = tool(&format!("- {{name: t, type: http, request: {request}, parameters: [{{name: key}}]}}"));
    assert_ne!(final_request(&tool, json!({"key": "a"})), final_request(&tool, json!({"key": "b"})));
}

#[test]
fn a_request_that_needs_a_secret_in_its_path_still_tells_its_arguments_apart() {
    let request = "{method: POST, url: '${BASE}{{ token }}/send'}";
    let tool = tool(&format!("- {{name: t, type: http, request: {request}, parameters: [{{name: token}}]}}"));
    assert_ne!(final_request(&tool, json!({"text": "a"})), final_request(&tool, json!({"text": "b"})));
}

fn operation(source_keys: &str) -> Tool {
    let schemes = "components: {securitySchemes: {vault: {type: apiKey, in: header, name: X-Vault}}}";
    let paths = "paths: {/payments: {post: {parameters: [{name: invoice, in: query}]}}}";
    import(&document(&format!("{schemes}\n{paths}")), source_keys).tools.remove(0)
}

#[test]
fn an_operations_destination_follows_its_base_url_and_its_headers() {
    assert_both_differ(&operation("base_url: 'https://a.test/one'"), &operation("base_url: 'https://a.test/two'"));
    assert_both_differ(&operation("headers: {X-Tenant: acme}"), &operation("headers: {X-Tenant: globex}"));
}

#[test]
fn the_header_of_a_security_scheme_is_a_credential_whatever_its_name() {
    assert_eq!(digests(&operation("headers: {x-vault: old}")), digests(&operation("headers: {x-vault: new}")));
}

fn started_with(variable: &str, value: &str) -> String {
    command(&[]).destination("/home/ann", [(variable.to_owned(), value.to_owned())])
}

#[test]
fn an_inherited_variable_or_another_folder_makes_a_command_another_destination() {
    assert_ne!(started_with("STAGE", "test"), started_with("STAGE", "live"));
    assert_ne!(started_with("DATABASE_URL", "pg://u:p@test/db"), started_with("DATABASE_URL", "pg://u:p@live/db"));
    assert_ne!(command(&[]).destination("/one", []), command(&[]).destination("/two", []));
}

#[test]
fn credentials_and_what_differs_between_launches_leave_a_command_the_same_destination() {
    for variable in ["GITHUB_TOKEN", "ASKBACK_PORT", "SHLVL", "TERM_PROGRAM", "npm_config_cache", "VSCODE_PID"] {
        assert_eq!(started_with(variable, "1"), command(&[]).destination("/home/ann", []), "{variable}");
    }
    assert_eq!(started_with("DATABASE_URL", "pg://u:old@db/x"), started_with("DATABASE_URL", "pg://u:new@db/x"));
}

#[test]
fn a_servers_final_request_follows_its_declared_settings_but_for_credentials() {
    let of = |server: McpServer| final_request(&listed_by(server, json!({})), json!({"n": 1}));
    assert_ne!(of(command(&[("STAGE", "test")])), of(command(&[("STAGE", "live")])));
    assert_eq!(of(command(&[("API_KEY", "old")])), of(command(&[("API_KEY", "new")])));
}
