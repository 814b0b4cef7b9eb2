//! The command line: `demo`'s welcome, `init`, `check` and `records`.

use serde_json::{Value, json};

use crate::support::{Install, accept, assert_has};

#[test]
#[cfg(unix)]
fn the_curl_line_that_demo_prints_works_and_shows_no_token() {
    for install in [Install::demo(), Install::demo().two_users(), Install::demo().flag("--no-auth")] {
        if !install.shell("command -v curl").success {
            return eprintln!("skipped: curl is not installed");
        }
        let server = install.serve();
        let (welcome, token) = (server.welcome(), install.token());
        assert!(token.is_empty() || !welcome.contains(&token), "{welcome}");
        let ran = install.shell(welcome.lines().find(|line| line.trim_start().starts_with("curl ")).unwrap());
        let reply: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
        assert_has(&reply, json!({"tool": "create_vendor", "conversation_id": "default"}));
    }
}

#[test]
fn what_init_writes_passes_check() {
    let install = Install::demo();
    assert!(install.run(&["init"]).success);
    let checked = install.run(&["check"]);
    assert!(checked.success && checked.stdout.contains("tools.yaml: ok"), "{checked:?}");
}

#[test]
fn init_leaves_an_existing_file_alone() {
    let install = Install::with_toolset("# mine");
    assert!(!install.run(&["init"]).success);
    assert_eq!(std::fs::read_to_string(install.path("tools.yaml")).unwrap(), "# mine");
}

#[test]
fn a_broken_toolset_is_refused_with_each_fault_its_line_and_a_suggestion() {
    let install = Install::with_toolset(
        "- name: note\n  type: record\n  descripton: Keep a note.\n  parameters:\n    - { name: text, requird: true }\n",
    );
    for command in [&["check", "tools.yaml"][..], &["serve", "tools.yaml", "--port", "0"]] {
        let ended = install.run(command);
        assert!(!ended.success);
        for part in ["tools.yaml:3", "`description`", "tools.yaml:5", "`required`"] {
            assert!(ended.stderr.contains(part), "no {part} in {}", ended.stderr);
        }
    }
}

#[test]
fn records_as_csv_have_every_column_and_no_formula() {
    let server = Install::demo().serve();
    let chat = server.chat().with_forms();
    for vendor in [json!({"vendor_name": "Paints, \"Ltd\""}), json!({"vendor_name": "=1+1", "location": "Leith"})] {
        chat.answer(&chat.say("Create a vendor"), accept(vendor));
    }
    let printed = server.install.run(&["records", "create_vendor", "--format", "csv"]).stdout;
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(printed.as_bytes()).into_records();
    let rows: Vec<_> = rows.map(Result::unwrap).map(|row| [row[0].to_owned(), row[1].to_owned()]).collect();
    assert_eq!(rows, [["vendor_name", "location"], ["Paints, \"Ltd\"", ""], ["'=1+1", "Leith"]]);
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_flags_and_their_values() {
    let install = Install::demo();
    install.write("askback.bash", install.run(&["completions", "bash"]).stdout);
    for (typed, offered) in [("rec", "records"), ("serve --std", "--stdio"), ("records --format c", "csv")] {
        let script = format!(
            "source askback.bash; COMP_WORDS=(askback {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _askback askback ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo ${{COMPREPLY[@]}}"
        );
        let ran = install.shell(&format!("bash -c '{script}'"));
        assert_eq!(ran.stdout.trim(), offered, "{ran:?}");
    }
}
