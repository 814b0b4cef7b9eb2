//! What `--help` says below the flags: the settings that have no flag, and examples.

/// What an example does, and its command line.
type Example = (&'static str, &'static str);

const FIRST_STEPS: &[Example] = &[
    ("Try the built-in tools in your browser", "askback demo"),
    ("Write a toolset of your own, and serve it", "askback init && askback serve tools.yaml"),
    ("See a command's flags and examples", "askback serve --help"),
];

/// Each is shown in the help of every command that it runs.
const EXAMPLES: &[Example] = &[
    ("Serve the demo, and print a link that signs you in", "askback demo"),
    ("On a free port, with no token and no download", "askback demo --port 0 --no-auth --embeddings off"),
    ("Serve the web chat, MCP and the HTTP API", "askback serve tools.yaml"),
    ("As the command in an MCP client's settings", "askback serve --stdio /path/to/tools.yaml"),
    ("With a language model", "askback serve tools.yaml --model ollama/qwen3:8b"),
    ("Behind a proxy", "askback serve tools.yaml --host 0.0.0.0 --public-url https://ask.example.com"),
    ("In an MCP client's settings, before the server's command", "askback wrap -- python server.py"),
    ("A server at a URL, with the web chat in front", "askback wrap --http https://example.com/mcp"),
    ("Talk to the demo's tools", "askback chat"),
    ("Talk to your own", "askback chat tools.yaml"),
    ("See what is understood of a message", "askback extract 'Add a vendor called Northwind Traders'"),
    ("Read many messages against your own tools", "askback extract --jsonl tools.yaml < cases.jsonl"),
    ("Score a file of cases", "askback eval cases.jsonl tools.yaml"),
    ("Keep every verdict", "askback eval cases.jsonl tools.yaml --json > scores.json"),
    ("Fail in CI if any case would act wrongly", "askback eval cases.jsonl tools.yaml --max-wrong-runs 0%"),
    ("See whether a local model may lead", "askback examine --model ollama/qwen3:8b"),
    ("Write tools.yaml", "askback init"),
    ("Start from your API's description", "askback init --openapi openapi.json --base-url http://localhost:3000"),
    ("Check tools.yaml", "askback check"),
    ("Check toolsets that are served together", "askback check sales.yaml support.yaml"),
    ("Play your dialogues against your tools", "askback test flows.yaml tools.yaml"),
    ("With no download", "askback test flows.yaml tools.yaml --embeddings off"),
    ("Print the demo's vendors", "askback records create_vendor"),
    ("Save them for a spreadsheet", "askback records create_vendor --format csv > vendors.csv"),
    ("Print the audit trail", "askback audit"),
    (
        "One user's part since a day, for a spreadsheet",
        "askback audit --user buyer --since 2027-01-01 --format csv > audit.csv",
    ),
    ("Show the figures of all tools", "askback stats"),
    ("One tool's last week, for a program", "askback stats --days 7 --tool create_vendor --format json"),
    ("Get advice for each tool", "askback tune tools.yaml"),
    ("Where a wrong value is costly, from the last month", "askback tune tools.yaml --wrong-cost 25 --days 30"),
    ("Let a user in", "askback token add buyer"),
    ("Let in an approver, who gets mail", "askback token add manager --group managers --email manager@example.com"),
    ("Let a program act for its own users", "askback token add portal --service"),
    ("See who has a token", "askback token list"),
    ("End all of a user's tokens", "askback token revoke buyer"),
    ("Get the link, when an MCP client started askback over SSH", "askback open"),
    ("Save a file under its own name", "askback download file_k7m2p9x4c3vq8d5h"),
    ("Forget everyone's secrets", "askback forget"),
    ("Forget one user's secrets for one host", "askback forget api.example.com --user buyer"),
    ("Copy the database", "askback backup saved.db"),
    ("With the backup in place, and before any server starts", "askback after-restore"),
    ("In ~/.bashrc", "source <(askback completions bash)"),
    ("In ~/.zshrc, after compinit", "source <(askback completions zsh)"),
    ("For fish, once", "askback completions fish > ~/.config/fish/completions/askback.fish"),
];

/// They hold secrets, which a flag would show in the list of processes.
const VARIABLES: &str = "\
Environment:
  ASKBACK_TOKENS        Users, as NAME:TOKEN,NAME:TOKEN [default: a token in the data folder]
  ASKBACK_DATABASE_URL  PostgreSQL in place of the data folder, as postgres://USER:PASSWORD@HOST/DB
  ASKBACK_SECRET_KEY    The key that encrypts cookies and remembered secrets; PostgreSQL needs it";

pub fn first_steps() -> String {
    listed(FIRST_STEPS.iter())
}

pub fn examples(command: &str) -> String {
    let start = format!("askback {command}");
    listed(EXAMPLES.iter().filter(|(_, line)| line.contains(&start)))
}

/// For a command that serves.
pub fn variables_and_examples(command: &str) -> String {
    format!("{VARIABLES}\n\n{}", examples(command))
}

fn listed<'a>(examples: impl Iterator<Item = &'a Example>) -> String {
    let examples: Vec<_> = examples.map(|(purpose, line)| format!("  # {purpose}\n  {line}")).collect();
    format!("Examples:\n{}", examples.join("\n\n"))
}

#[cfg(test)]
mod tests {
    use clap::{Command, CommandFactory, Parser, error::ErrorKind};

    use super::{EXAMPLES, FIRST_STEPS};
    use crate::commands::Cli;

    /// Each command, with the words that run it.
    fn commands(command: &Command, path: &str) -> Vec<(String, Command)> {
        let below = command.get_subcommands().flat_map(|sub| commands(sub, &format!("{path} {}", sub.get_name())));
        below.chain([(path.to_owned(), command.clone())]).collect()
    }

    #[test]
    fn every_example_parses() {
        for (_, line) in FIRST_STEPS.iter().chain(EXAMPLES) {
            let runs: Vec<_> =
                line.split(['&', '<', '>', '(', ')']).filter(|part| part.trim().starts_with("askback ")).collect();
            assert_eq!(runs.len(), line.matches("askback ").count(), "{line}");
            for run in runs {
                if let Err(error) = Cli::try_parse_from(shlex::split(run).unwrap()) {
                    assert_eq!(error.kind(), ErrorKind::DisplayHelp, "{line}\n{error}");
                }
            }
        }
    }

    #[test]
    fn every_command_shows_an_example_of_itself() {
        for (path, mut command) in commands(&Cli::command(), "askback") {
            let help = command.render_help().to_string();
            assert!(help.split_once("Examples:").is_some_and(|(_, examples)| examples.contains(&path)), "{help}");
        }
    }

    #[test]
    fn every_argument_is_explained_and_none_hides_among_the_flags() {
        for (path, command) in commands(&Cli::command(), "askback") {
            for argument in command.get_arguments() {
                assert!(argument.get_help().is_some(), "{path}: {}", argument.get_id());
                assert!(!argument.is_positional() || argument.get_help_heading().is_none(), "{path}");
            }
        }
    }
}
